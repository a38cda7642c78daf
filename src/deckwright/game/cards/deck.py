"""Turns `cards` (single cards, products and tables) into drafts, each with a name and an id."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any

from deckwright import limits
from deckwright.findings import Location, Problem, error, nearest, shortened, slip_of, suggest
from deckwright.game.cards.draft import Draft, Heritage
from deckwright.game.cards.naming import Naming
from deckwright.game.entries import Layer, wheres_of
from deckwright.game.fields import check_name, read_fields
from deckwright.game.ids import slug
from deckwright.game.scalars import as_text
from deckwright.game.spec.keys import TableOptions
from deckwright.game.yaml.lookalikes import check_single
from deckwright.game.yaml.nodes import Loading, Node, span_of
from deckwright.game.yaml.validation import conform

_OPTIONS = tuple(TableOptions.model_fields)


def read_cards(loading: Loading, root: Node, heritage: Heritage) -> list[Draft]:
    reader = _DeckReader(loading, heritage, Naming(loading, heritage, root.mapping.get("naming")))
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


class _DeckReader:
    def __init__(self, loading: Loading, heritage: Heritage, naming: Naming) -> None:
        self.loading, self.heritage, self.naming = loading, heritage, naming
        self.drafts: list[Draft] = []

    def layer(self, item: Node, *keys: str) -> Layer:
        """The fields of an item, which are all its keys but `keys`."""
        nodes = {key: node for key, node in item.mapping.items() if key not in keys}
        return self.heritage.layer(read_fields(self.loading, nodes), wheres_of(nodes))

    def make_room(self, cards: int, where: Location) -> None:
        if len(self.drafts) + cards > limits.CARDS:
            summary = f"this takes the game past the limit of {limits.CARDS:,} different cards"
            raise Problem(error("limit", summary, where, "for copies of one card, use `count`"))

    def single(self, item: Node) -> None:
        self.make_room(1, item.where)
        for key, node in item.mapping.items():
            match = nearest(key, ("each", "table")) if "name" not in item.mapping else None
            if match and (slip_of(key, [match]) or not {"id", "suit", "rank"} & item.mapping.keys()):
                summary = f"there is no key `{shortened(key)}` in `cards`"
                raise Problem(error("unknown-key", summary, node.where, f"did you mean `{match}`?"))
        self.add(self.layer(item), item.where, item.section("id").where)

    def table(self, item: Node) -> None:
        from deckwright.game.spreadsheets.card_table import read_table

        for key, node in item.mapping.items():
            if match := slip_of(key, _OPTIONS) or {"worksheet": "sheet", "tab": "sheet"}.get(key):
                summary = f"a table has no key `{key}`"
                raise Problem(error("unknown-key", summary, node.where, f"did you mean `{match}`?"))
        given = Node({key: node for key, node in item.mapping.items() if key in _OPTIONS}, item.where)
        options, damaged = conform(self.loading, TableOptions, given)
        shared = self.layer(item, *_OPTIONS)
        if damaged or options.table is None:
            hint = "write `table: cards.csv`"
            raise Problem(*([] if damaged else [error("no-value", "`table` has no value", item.where, hint)]))
        rows = read_table(self.loading, options, item)
        self.make_room(len(rows), item.where)
        for fields, where in rows:
            own = self.heritage.layer(fields, dict.fromkeys(fields, where))
            self.add(_over(shared, own) if shared.fields else own, where, where)

    def product(self, item: Node) -> None:
        each = item.mapping["each"]
        if not each.mapping:
            summary = f"`each` maps fields to their values, and is {each.kind}"
            raise Problem(error("bad-value", summary, each.where, "write `each: {suit: all, rank: all}`"))
        axes = {key: list(self.axis(key, node)) for key, node in each.mapping.items()}
        self.make_room(math.prod(map(len, axes.values())), each.where)
        shared = self.layer(item, "each", "naming")
        own_naming = item.mapping.get("naming")
        naming = Naming(self.loading, self.heritage, own_naming) if own_naming else self.naming
        order = sorted(axes, key=lambda key: {"suit": 0, "rank": 1}.get(key, 2))
        prefix = [shared.fields["id"]] if shared.fields.get("id") else []
        for layers in itertools.product(*axes.values()):
            own = _over(shared, *layers)
            parts = [_id_part(key, own.fields[key]) for key in order]
            own.fields["id"] = "-".join([*prefix, *parts])
            draft = Draft(own, item.where, item.where)
            self.heritage.inherit(draft)
            if "name" not in own.fields:
                own.fields["name"] = draft.fields["name"] = naming.name(draft, order)
            self.drafts.append(draft)

    def axis(self, key: str, node: Node) -> Iterator[Layer]:
        """A layer for each value that a product gives to one field."""
        entries = self.heritage.kinds.get(key)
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
            yield from (Layer({key: id}, {}) for id in entries.entries)
            return
        for number, value in enumerate(_values(key, node)):
            self.make_room(number, node.where)
            if (not entries or not entries.declared) and (entries or value is node):
                check_single(self.loading, key if entries else "value", value.text, value.where)
            layer = self.heritage.layer(read_fields(self.loading, {key: value}, ["id"]), {key: value.where})
            if layer.fields.get(key) is not None:
                yield layer
            else:
                self.loading.broken = True

    def add(self, own: Layer, where: Location, id_where: Location) -> None:
        fields = own.fields
        draft = Draft(own, where, id_where)
        self.heritage.inherit(draft)
        axes = [key for key in ("suit", "rank") if fields.get(key) is not None]
        if not fields.get("id"):
            named = bool(fields.get("name"))
            fields["id"] = slug(fields["name"]) if named else "-".join(str(fields[key]) for key in axes)
        if "name" not in fields:
            fields["name"] = self.naming.name(draft, axes) if len(axes) == 2 else fields["id"]
        if fields["id"]:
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
        span = span_of(item.value, item.where)
        yield from (Node(number, item.where, str(number)) for number in span) if span else [item]


def _id_part(key: str, value: Any) -> str:
    return str(value) if key in ("suit", "rank") or not isinstance(value, str) else slug(as_text(value))


def _over(*layers: Layer) -> Layer:
    """Later layers over earlier ones."""
    merged = Layer({}, {})
    for layer in layers:
        merged.fields |= layer.fields
        merged.files |= layer.files
    return merged
