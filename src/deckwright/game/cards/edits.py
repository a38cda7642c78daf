"""Applies `edit` to the drafts, in order."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from deckwright import limits
from deckwright.findings import Location, Problem, error, shortened, slip_of, suggest, warning
from deckwright.game.cards.draft import Draft, Heritage
from deckwright.game.entries import Layer, wheres_of
from deckwright.game.fields import TOOL_FIELDS, read_fields
from deckwright.game.selectors import Selector, check_selector
from deckwright.game.spec.keys import Edit
from deckwright.game.yaml.nodes import Loading, Node


def apply_edits(
    loading: Loading,
    heritage: Heritage,
    drafts: list[Draft],
    edits: Sequence[tuple[Edit, Node]],
    overtaken: Collection[str],
) -> list[Draft]:
    """An edit written in an `overtaken` file may find its cards gone, and that is no fault."""
    if len(edits) * len(drafts) > limits.MATCHES:
        summary = f"edits times cards is above the limit of {limits.MATCHES:,}"
        raise Problem(error("limit", summary, edits[0][1].where, "put the changes in a table keyed by id"))
    editor = _Editor(loading, heritage, drafts)
    for edit, node in edits:
        strict = not loading.broken and node.where.file not in overtaken
        chosen = editor.choose(edit.cards, node.section("cards").where, strict)
        if edit.remove:
            gone = set(chosen)
            editor.drafts = [draft for draft in editor.drafts if draft not in gone]
        elif edit.table is not None:
            editor.apply_table(edit, node, chosen, strict)
        else:
            nodes = node.section("set").mapping
            wheres = wheres_of(nodes)
            editor.apply(chosen, heritage.layer(read_fields(loading, nodes, removing=True), wheres), wheres)
    return editor.drafts


class _Editor:
    def __init__(self, loading: Loading, heritage: Heritage, drafts: list[Draft]) -> None:
        self.loading, self.heritage, self.drafts = loading, heritage, drafts
        self.known: dict[str, None] | None = None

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

    def apply(self, drafts: list[Draft], change: Layer, wheres: dict[str, Location]) -> None:
        if self.known is None:
            self.known = dict.fromkeys(key for draft in self.drafts for key in draft.fields)
        for key in [key for key in change.fields if key not in self.known and key not in TOOL_FIELDS]:
            if meant := slip_of(key, [name for name in self.known if name not in TOOL_FIELDS]):
                self.loading.misspelt.add(key)
                summary = f"`{key}` is a new field, and leaves `{meant}` as it was"
                self.loading.report(
                    warning("misspelt-field", summary, wheres[key], f"did you mean `{meant}`?")
                )
            self.known[key] = None
        for draft in drafts:
            self.heritage.amend(draft, change)
            draft.id_where = wheres.get("id", draft.id_where)

    def apply_table(self, edit: Edit, node: Node, chosen: list[Draft], strict: bool) -> None:
        from deckwright.game.spreadsheets.card_table import read_table

        try:
            rows = read_table(self.loading, edit, node, keyed=True)
        except Problem as problem:
            self.loading.fail(*problem.findings)
            return
        every = {draft.id for draft in self.drafts}
        by_id = {draft.id: draft for draft in chosen}
        seen: dict[str, Location] = {}
        strays = 0
        for fields, where in rows:
            if (id := fields.pop("id", None)) is None:
                hint = "fill in the id of the card that it amends"
                self.loading.report(error("missing-id", "this row has no `id`", where, hint))
            elif id in seen:
                summary = f"`{id}` has two rows; the first is at {seen[id]}"
                self.loading.report(error("repeated-id", summary, where, "keep one of them"))
            elif id in by_id:
                seen[id] = where
                wheres = dict.fromkeys(fields, where)
                self.apply([by_id[id]], self.heritage.layer(fields, wheres), wheres)
            elif strict and id not in every:
                strays += 1
                hint = suggest(id, by_id if strays <= 20 else (), "correct the id, or delete the row")
                self.loading.report(error("unknown-value", f"no card has `id: {shortened(id)}`", where, hint))
