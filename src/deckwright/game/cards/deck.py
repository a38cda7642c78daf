"""Turns `cards` (single cards, products and tables) into drafts, each with a name and an id."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from jinja2 import Template

from deckwright import limits
from deckwright.findings import Location, Problem, error, nearest, shortened, slip_of, suggest, warning
from deckwright.game.cards.draft import Draft, Inheritance
from deckwright.game.cards.table_fields import RowChecker
from deckwright.game.entries import FieldSet, default_name, locations_of
from deckwright.game.fields import check_name, read_fields
from deckwright.game.ids import slug
from deckwright.game.scalars import as_text
from deckwright.game.spec.keys import TableOptions
from deckwright.game.spreadsheets.card_table import CardTable, TableReader
from deckwright.game.yaml.lookalikes import check_single
from deckwright.game.yaml.nodes import Loading, Node, range_of
from deckwright.game.yaml.validation import validate
from deckwright.templating.hints import explain
from deckwright.templating.records import Record, absent
from deckwright.templating.sandbox import Sandbox

_DEFAULT_NAMING = "{{ rank.name }} of {{ suit.name }}"
_NAMING_VARIABLES = ("card", "suit", "rank")
_OPTIONS = tuple(TableOptions.model_fields)


def read_cards(loading: Loading, root: Node, inheritance: Inheritance, tables: TableReader) -> list[Draft]:
    naming = _Naming(loading, inheritance, root.mapping.get("naming"))
    reader = _DeckReader(loading, inheritance, naming, tables)
    for item in root.section("cards").sequence:
        try:
            if "each" in item.mapping:
                reader.product(item)
            elif "table" in item.mapping:
                reader.table(item)
            else:
                reader.single(item)
        except Problem as problem:
            loading.fail(*problem.findings)
            if any(finding.code == "limit" for finding in problem.findings):
                break
    return reader.drafts


class _Naming:
    """Names cards by a template, or by the default after its first fault, which is thus told once."""

    def __init__(self, loading: Loading, inheritance: Inheritance, node: Node | None) -> None:
        self.loading, self.kinds, self.node = loading, inheritance.kinds, node
        self.template: Template | None = None
        self.characters = 0
        if node and not node.text:
            hint = f'write it in quotes, as in `naming: "{_DEFAULT_NAMING}"`'
            loading.report(error("bad-value", f"`naming` must be text, and is {node.kind}", node.where, hint))
        elif node and node.text != _DEFAULT_NAMING:
            self.blank = {
                kind: frozenset[str]().union(*(entry.fields for entry in entries.entries.values()))
                for kind, entries in self.kinds.items()
            }
            try:
                self.template = Sandbox().from_string(node.text)
            except Exception as fault:
                loading.report(*explain(fault, node.where, _NAMING_VARIABLES))

    def name(self, draft: Draft, axes: Sequence[str]) -> str:
        """`axes` are the fields that tell this card from the others of its product."""
        fields = draft.fields
        kinds = [kind for kind in ("rank", "suit") if kind in fields]
        entries = {kind: self.kinds[kind].entries[fields[kind]] for kind in kinds}
        if self.template and self.node:
            context: dict[str, Any] = {"suit": absent("suit"), "rank": absent("rank")}
            context |= {kind: Record(kind, entry.fields, self.blank[kind]) for kind, entry in entries.items()}
            try:
                name = self.template.render(context, card=Record("card", fields)).strip()
                self.characters += len(name)
                if self.characters > limits.TEXT_BYTES:
                    raise OverflowError("this template makes names that are too long")
                return name
            except Exception as fault:
                self.loading.report(*explain(fault, self.node.where, _NAMING_VARIABLES))
                self.template = None
        others = [default_name(as_text(fields[key])) for key in axes if key not in entries]
        return " ".join([*others, " of ".join(entry.name for entry in entries.values())]).strip()


class _DeckReader:
    def __init__(
        self, loading: Loading, inheritance: Inheritance, naming: _Naming, tables: TableReader
    ) -> None:
        self.loading, self.inheritance, self.naming, self.tables = loading, inheritance, naming, tables
        self.drafts: list[Draft] = []

    def field_set(self, item: Node, *keys: str) -> FieldSet:
        """The fields of an item, which are all its keys but `keys`."""
        nodes = item.without(*keys).mapping
        return self.inheritance.field_set(read_fields(self.loading, nodes), locations_of(nodes))

    def check_limit(self, cards: int, where: Location) -> None:
        if len(self.drafts) + cards > limits.CARDS:
            summary = f"this takes the game past the limit of {limits.CARDS:,} different cards"
            raise Problem(error("limit", summary, where, "for copies of one card, use `count`"))

    def single(self, item: Node) -> None:
        self.check_limit(1, item.where)
        for key, node in item.mapping.items():
            match = nearest(key, ("each", "table")) if "name" not in item.mapping else None
            if match and (slip_of(key, [match]) or not {"id", "suit", "rank"} & item.mapping.keys()):
                summary = f"there is no key `{shortened(key)}` in `cards`"
                raise Problem(error("unknown-key", summary, node.where, f"did you mean `{match}`?"))
        self.add(Draft(self.field_set(item), item.where, item.section("id").where))

    def table(self, item: Node) -> None:
        for key, node in item.mapping.items():
            if match := slip_of(key, _OPTIONS) or {"worksheet": "sheet", "tab": "sheet"}.get(key):
                summary = f"a table has no key `{key}`"
                raise Problem(error("unknown-key", summary, node.where, f"did you mean `{match}`?"))
        options, damaged = validate(self.loading, TableOptions, item.only(*_OPTIONS))
        shared = self.field_set(item, *_OPTIONS)
        if damaged:
            raise Problem
        if options.table is None:
            raise Problem(error("no-value", "`table` has no value", item.where, "write `table: cards.csv`"))
        if item.section("columns").mapping:
            summary = "`columns` beside `table` is a field of each card, and renames no column"
            hint = f"move it to the top level, as in `tables: {{{options.table}: {{columns: ...}}}}`"
            self.loading.report(warning("misspelt-field", summary, item.mapping["columns"].where, hint))
        table = self.tables.read(options, item)
        self.check_limit(len(table.rows), item.where)
        checker = RowChecker(self.inheritance, table)
        for place, (fields, where) in enumerate(table.rows, 1):
            draft = Draft(shared.overlaid(checker.field_set(fields, where)), where, where, table=table)
            self.add_row(draft, table, place, typed_id="id" in fields)
        checker.report()

    def add_row(self, draft: Draft, table: CardTable, place: int, typed_id: bool) -> None:
        """A row with nothing to make an id from goes by its place in the table."""
        fields = draft.own.fields
        draft.id_from = "cell" if typed_id else "name"
        if not self.identify(draft):
            draft.id_from = "place"
            fields["id"] = f"{slug(table.title) or 'card'}-{place}"
            if not fields["name"] and not table.fields.has("name"):  # a blank among names stays blank
                fields["name"] = f"{default_name(table.title)} {place}"
        draft.fields.update(id=fields["id"], name=fields["name"])
        self.drafts.append(draft)

    def product(self, item: Node) -> None:
        each = item.mapping["each"]
        if not each.mapping:
            summary = f"`each` maps fields to their values, and is {each.kind}"
            raise Problem(error("bad-value", summary, each.where, "write `each: {suit: all, rank: all}`"))
        axes = {key: list(self.axis(key, node)) for key, node in each.mapping.items()}
        self.check_limit(math.prod(map(len, axes.values())), each.where)
        shared = self.field_set(item, "each", "naming")
        own_naming = item.mapping.get("naming")
        naming = _Naming(self.loading, self.inheritance, own_naming) if own_naming else self.naming
        order = sorted(axes, key=lambda key: {"suit": 0, "rank": 1}.get(key, 2))
        prefix = [shared.fields["id"]] if shared.fields.get("id") else []
        for values in itertools.product(*axes.values()):
            own = shared.overlaid(*values)
            parts = [_id_part(key, own.fields[key]) for key in order]
            own.fields["id"] = "-".join([*prefix, *parts])
            draft = Draft(own, item.where, item.where)
            self.inheritance.inherit(draft)
            if "name" not in own.fields:
                own.fields["name"] = draft.fields["name"] = naming.name(draft, order)
            self.drafts.append(draft)

    def axis(self, key: str, node: Node) -> Iterator[FieldSet]:
        """A field set for each value that a product gives to one field."""
        entries = self.inheritance.kinds.get(key)
        if not check_name(self.loading, key, node.where, "field"):
            raise Problem
        if node.text == "all" and not (entries and (entries.declared or entries.lenient)):
            if entries:
                summary, hint = f"`{key}: all` needs `{key}s`", f"list the game's {key}s under `{key}s:`"
                raise Problem(error("missing-key", summary, node.where, hint))
            summary = f"`all` stands only for every suit or rank, not for every `{key}`"
            hint = suggest(key, ("suit", "rank"), "list its values, as in `[red, blue]`")
            raise Problem(error("unknown-key", summary, node.where, hint))
        if match := {"suits": "suit", "ranks": "rank"}.get(key) or slip_of(key, ("suit", "rank")):
            summary = f"`each` has no key `{key}`"
            raise Problem(error("unknown-key", summary, node.where, f"did you mean `{match}`?"))
        if entries and node.text == "all":
            yield from (FieldSet({key: id}, {}) for id in entries.entries)
            return
        for number, value in enumerate(_values(key, node)):
            self.check_limit(number, node.where)
            if entries and not entries.declared:
                check_single(self.loading, key, value.text, value.where)
            elif not entries and value is node:
                check_single(self.loading, "value", value.text, value.where)
            fields = read_fields(self.loading, {key: value}, ["id"])
            field_set = self.inheritance.field_set(fields, {key: value.where})
            if field_set.fields.get(key) is not None:
                yield field_set
            else:
                self.loading.broken = True

    def identify(self, draft: Draft) -> bool:
        """Give the card its name and its id, if there is anything to make one from."""
        fields = draft.own.fields
        self.inheritance.inherit(draft)
        axes = [key for key in ("suit", "rank") if fields.get(key) is not None]
        if not fields.get("id"):
            named = bool(fields.get("name"))
            fields["id"] = slug(fields["name"]) if named else "-".join(str(fields[key]) for key in axes)
        if "name" not in fields:
            fields["name"] = self.naming.name(draft, axes) if len(axes) == 2 else fields["id"]
        return bool(fields["id"])

    def add(self, draft: Draft) -> None:
        fields, where = draft.own.fields, draft.where
        if self.identify(draft):
            draft.fields.update(id=fields["id"], name=fields["name"])
            self.drafts.append(draft)
        elif fields["name"]:
            summary = f"the name `{shortened(fields['name'])}` has no letter or digit to make an id from"
            self.loading.fail(error("missing-id", summary, where, "give the card an `id`"))
        elif not {"suit", "rank"} & fields.keys():  # an unknown suit or rank is already reported
            summary = "this card has neither a `name` nor an `id`"
            hint = "add `name:`; if these fields belong to the card above, delete the dash before them"
            self.loading.fail(error("missing-id", summary, where, hint))
        else:
            self.loading.broken = True


def _values(key: str, node: Node) -> Iterator[Node]:
    for item in node.sequence or [node]:
        if not item.text:
            summary = f"in `each`, `{key}` takes a value, a list, a range or `all`"
            raise Problem(error("bad-value", summary, item.where, "write for example `[1..9, king]`"))
        if span := range_of(item.value, item.where):
            yield from (Node(number, item.where, str(number)) for number in span)
        else:
            yield item


def _id_part(key: str, value: Any) -> str:
    return str(value) if key in ("suit", "rank") or not isinstance(value, str) else slug(value)
