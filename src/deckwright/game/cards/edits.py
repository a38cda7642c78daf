"""Applies `edit` to the drafts, in order."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from deckwright import limits
from deckwright.findings import Location, Problem, error, shortened, slip_of, suggest, warning
from deckwright.game.cards.draft import Draft, Inheritance
from deckwright.game.entries import locations_of
from deckwright.game.fields import TOOL_FIELDS, read_fields
from deckwright.game.selectors import Selector, check_selector
from deckwright.game.spec.keys import Edit
from deckwright.game.spreadsheets.card_table import read_table
from deckwright.game.yaml.nodes import Loading, Node


def apply_edits(
    loading: Loading,
    inheritance: Inheritance,
    drafts: list[Draft],
    edits: Sequence[tuple[Edit, Node]],
    superseded: Collection[str],
) -> list[Draft]:
    """An edit written in a `superseded` file may find its cards gone, and that is no fault."""
    if len(edits) * len(drafts) > limits.MATCHES:
        summary = f"edits times cards is above the limit of {limits.MATCHES:,}"
        raise Problem(error("limit", summary, edits[0][1].where, "put the changes in a table keyed by id"))
    editor = _Editor(loading, inheritance, drafts)
    for edit, node in edits:
        strict = not loading.broken and node.where.file not in superseded
        chosen = editor.choose(edit.cards, node.section("cards").where, strict)
        if edit.remove:
            gone = set(chosen)
            editor.drafts = [draft for draft in editor.drafts if draft not in gone]
        elif edit.table is not None:
            editor.apply_table(edit, node, chosen, strict)
        else:
            nodes = node.section("set").mapping
            editor.apply(chosen, read_fields(loading, nodes, removing=True), locations_of(nodes))
    return editor.drafts


class _Editor:
    def __init__(self, loading: Loading, inheritance: Inheritance, drafts: list[Draft]) -> None:
        self.loading, self.inheritance, self.drafts = loading, inheritance, drafts
        self.known: dict[str, None] | None = None  # the names of the deck's fields, in order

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
        return chosen

    def apply(self, drafts: list[Draft], fields: dict[str, Any], locations: dict[str, Location]) -> None:
        change = self.inheritance.field_set(fields, locations)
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
            self.inheritance.inherit(draft)
            draft.id_where = locations.get("id", draft.id_where)

    def apply_table(self, edit: Edit, node: Node, chosen: list[Draft], strict: bool) -> None:
        try:
            rows = read_table(self.loading, edit, node, keyed=True)
        except Problem as problem:
            self.loading.fail(*problem.findings)
            return
        every = {draft.id for draft in self.drafts}
        by_id = {draft.id: draft for draft in chosen}
        seen: dict[str, Location] = {}
        unknown = 0
        for fields, where in rows:
            if (id := fields.pop("id", None)) is None:
                hint = "fill in the id of the card that it amends"
                self.loading.report(error("missing-id", "this row has no `id`", where, hint))
            elif id in seen:
                summary = f"`{id}` has two rows; the first is at {seen[id]}"
                self.loading.report(error("repeated-id", summary, where, "keep one of them"))
            elif id in by_id:
                seen[id] = where
                self.apply([by_id[id]], fields, dict.fromkeys(fields, where))
            elif strict and id not in every:
                unknown += 1
                hint = suggest(id, by_id if unknown <= 20 else (), "correct the id, or delete the row")
                self.loading.report(error("unknown-value", f"no card has `id: {shortened(id)}`", where, hint))
