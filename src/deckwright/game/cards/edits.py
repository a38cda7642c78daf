"""Applies `edit` to the drafts, in order."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from deckwright import limits
from deckwright.findings import Findings, Location, Problem, error, shortened, slip_of, suggest, warning
from deckwright.game.cards import braces
from deckwright.game.cards.draft import Draft, Inheritance
from deckwright.game.cards.row_ids import check_chosen, check_place_ids, has_repeats, number_repeats
from deckwright.game.cards.table_fields import RowChecker
from deckwright.game.entries import FieldSet, locations_of
from deckwright.game.fields import TEXT_FIELDS, TOOL_FIELDS, read_fields
from deckwright.game.scalars import as_text
from deckwright.game.selectors import Selector, check_selector
from deckwright.game.spec.keys import Edit
from deckwright.game.spreadsheets.card_table import TableReader
from deckwright.game.yaml.nodes import Loading, Node

# From the whole deck, the chosen cards and their expressions, to each card's new fields. Raises Problem.
Compute = Callable[[Sequence[Draft], Sequence[Draft], Mapping[str, Node]], Iterable[dict[str, Any]]]


def apply_edits(
    loading: Loading,
    inheritance: Inheritance,
    tables: TableReader,
    drafts: list[Draft],
    edits: Sequence[tuple[Edit, Node]],
    superseded: Collection[str],
    compute: Compute,
) -> list[Draft]:
    """An edit written in a `superseded` file may find its cards gone, and that is no fault."""
    if len(edits) * len(drafts) > limits.MATCHES:
        summary = f"edits times cards is above the limit of {limits.MATCHES:,}"
        raise Problem(error("limit", summary, edits[0][1].where, "put the changes in a table keyed by id"))
    editor = partial(_Editor, loading, inheritance, tables, compute)
    if has_repeats(drafts):
        # Rows that share an id are numbered, unless the edits themselves remove or rename all but one.
        if any(edit.remove or "id" in (edit.set or {}) | (edit.compute or {}) for edit, _ in edits):
            start, broken, misspelt = len(loading.findings), loading.broken, set(loading.misspelt)
            copies = [replace(draft) for draft in drafts]
            edited = editor(copies).run(edits, superseded)
            if not has_repeats(edited) and not Findings(loading.findings[start:]).failed:
                return edited
            loading.take_findings(start)
            loading.broken, loading.misspelt = broken, misspelt
        number_repeats(loading, drafts)
    return editor(drafts).run(edits, superseded)


class _Editor:
    def __init__(
        self,
        loading: Loading,
        inheritance: Inheritance,
        tables: TableReader,
        compute: Compute,
        drafts: list[Draft],
    ) -> None:
        self.loading, self.inheritance, self.tables, self.drafts = loading, inheritance, tables, drafts
        self.compute = compute
        self.known: dict[str, None] | None = None  # the names of the deck's fields, in order

    def run(self, edits: Sequence[tuple[Edit, Node]], superseded: Collection[str]) -> list[Draft]:
        for edit, node in edits:
            strict = not self.loading.broken and node.where.file not in superseded
            chosen = self.choose(edit.cards, node.section("cards").where, strict)
            if edit.remove:
                gone = set(chosen)
                self.drafts = [draft for draft in self.drafts if draft not in gone]
            elif edit.table is not None:
                self.apply_table(edit, node, chosen, strict)
            else:
                computed = self.computed(chosen, node.section("compute").mapping)
                nodes = node.section("set").mapping
                braces.check_set(self.loading, nodes)
                fields, locations = read_fields(self.loading, nodes, removing=True), locations_of(nodes)
                self.apply(chosen, self.inheritance.field_set(fields, locations), locations)
                locations = locations_of(node.section("compute").mapping)
                for draft, change in computed.items():
                    self.apply([draft], change, locations)
        return self.drafts

    def computed(self, chosen: list[Draft], nodes: dict[str, Node]) -> dict[Draft, FieldSet]:
        """Every expression reads the cards as they are before the edit."""
        names = read_fields(self.loading, nodes, removing=True)
        if not (names and chosen) or self.loading.broken:
            return {}
        try:
            results = list(self.compute(self.drafts, chosen, {name: nodes[name] for name in names}))
        except Problem as problem:
            self.loading.fail(*problem.findings)
            return {}
        changes, locations = {}, locations_of(nodes)
        for draft, fields in zip(chosen, results, strict=True):
            start = len(self.loading.findings)
            fields |= {key: as_text(fields[key]) for key in TEXT_FIELDS if fields.get(key) is not None}
            changes[draft] = self.inheritance.field_set(fields, locations)
            self.loading.report(*(one.about(draft) for one in self.loading.take_findings(start)))
        return changes

    def choose(self, selector: Selector | None, where: Location, strict: bool) -> list[Draft]:
        if selector is None:
            return self.drafts
        chosen = [draft for draft in self.drafts if selector.matches(draft.fields)]
        # A value that is among the chosen cards needs no search of the whole deck.
        if strict and check_selector(selector, chosen, where, hints=False):
            findings = check_selector(selector, self.drafts, where)
            if any(condition.field == "role" for clause in selector.clauses for condition in clause):
                hint = "edits come before roles are given: use the role's own selector, or set it on the role"
                findings = [replace(one, hint=hint) if "`role" in one.summary else one for one in findings]
            self.loading.report(*findings)
        check_chosen(self.loading, selector, chosen, where)
        return chosen

    def apply(self, drafts: list[Draft], change: FieldSet, locations: dict[str, Location]) -> None:
        if self.known is None:
            self.known = dict.fromkeys(key for draft in self.drafts for key in draft.fields)
        for key in [key for key in change.fields if key not in self.known and key not in TOOL_FIELDS]:
            if meant := slip_of(key, [name for name in self.known if name not in TOOL_FIELDS]):
                self.loading.misspelt.add(key)
                summary = f"`{key}` is a new field, and leaves `{meant}` as it was"
                hint = f"did you mean `{meant}`?"
                self.loading.report(warning("misspelt-field", summary, locations[key], hint))
            self.known[key] = None
        for draft in drafts:
            draft.own = draft.own.overlaid(change)
            _keep_title_and_name_alike(draft, change)
            self.inheritance.inherit(draft)
            if "id" in locations:
                draft.id_where, draft.id_from = locations["id"], "game file"

    def apply_table(self, edit: Edit, node: Node, chosen: list[Draft], strict: bool) -> None:
        try:
            table = self.tables.read(edit, node, keyed=True)
        except Problem as problem:
            self.loading.fail(*problem.findings)
            return
        every = {draft.id for draft in self.drafts}
        by_id = {draft.id: draft for draft in chosen}
        seen: dict[str, Location] = {}
        unknown = 0
        checker = RowChecker(self.inheritance, table)
        for fields, where in table.rows:
            if (id := fields.pop("id", None)) is None:
                hint = "fill in the id of the card that it amends"
                self.loading.report(
                    error("missing-id", f"this row has no id in {table.fields.label('id')}", where, hint)
                )
            elif id in seen:
                summary = f"`{id}` has two rows; the first is at {seen[id]}"
                self.loading.report(error("repeated-id", summary, where, "keep one of them"))
            elif id in by_id:
                seen[id] = where
                self.apply([by_id[id]], checker.field_set(fields, where), dict.fromkeys(fields, where))
            elif strict and id not in every:
                unknown += 1
                hint = suggest(id, by_id if unknown <= 20 else (), "correct the id, or delete the row")
                self.loading.report(
                    error("unknown-value", f"no card has the id `{shortened(id)}`", where, hint)
                )
        checker.report()
        check_place_ids(self.loading, (by_id[id] for id in seen), node.where)


def _keep_title_and_name_alike(draft: Draft, change: FieldSet) -> None:
    """Where one column gave both, a change to either is a change to the other."""
    title = draft.table.fields.twins.get("name") if draft.table else None
    if title and (title in change.fields) != ("name" in change.fields):
        value = change.fields.get(title, change.fields.get("name"))
        draft.own.fields |= {title: value, "name": None if value is None else str(value)}
