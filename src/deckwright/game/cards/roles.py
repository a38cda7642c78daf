"""Gives each draft its role, and sets aside those that have none."""

from __future__ import annotations

from dataclasses import replace

from deckwright import limits
from deckwright.findings import Problem, Subject, error, listing, slip_of
from deckwright.game.cards.draft import Draft, Heritage
from deckwright.game.model import Role
from deckwright.game.selectors import Selector, check_selector, parse_selector
from deckwright.game.spec.keys import GameFile, RoleShape
from deckwright.game.yaml.nodes import Loading, Node


def give_roles(
    loading: Loading, heritage: Heritage, drafts: list[Draft], file: GameFile, root: Node
) -> tuple[dict[str, Role], set[Draft]]:
    """The game's roles, and the drafts that `unassigned: omit` leaves out."""
    section = root.section("roles")
    if len(file.roles) * len(drafts) > limits.MATCHES:
        summary = f"roles times cards is above the limit of {limits.MATCHES:,}"
        raise Problem(error("limit", summary, section.where, "give the cards a `role` field instead"))
    roles: dict[str, Role] = {}
    found: dict[Draft, list[str]] = {
        draft: [draft.fields["role"]] if "role" in draft.fields else [] for draft in drafts
    }
    sound = not loading.broken
    for id, entry in heritage.kinds["role"].entries.items():
        shape, node = file.roles.get(id), section.section(id)
        selector = shape.cards if shape else None
        members = [draft for draft in drafts if selector.matches(draft.fields)] if selector else []
        for draft in members:
            found[draft] += [] if id in found[draft] else [id]
        if shape and not loading.broken:
            sound &= _check_role(loading, id, selector, node, drafts, members)
        total = shape.total if shape and (members or not selector) else None
        chooser = selector or parse_selector({"role": id})
        roles[id] = Role(id, entry.name, entry.fields, entry.where, chooser, total)

    overlaps: dict[tuple[str, ...], list[Draft]] = {}
    for draft, ids in found.items():
        if ids:
            heritage.inherit(draft, ids[0])
        if len(ids) > 1:
            overlaps.setdefault(tuple(ids), []).append(draft)
    for names, cards in overlaps.items():
        summary = f"in the roles {listing([f'`{name}`' for name in names])} at once"
        where = section.section(names[-1]).section("cards").where
        finding = error("two-roles", summary, where, "a card has one role: narrow one of the selectors")
        loading.report(replace(finding, cards=_subjects(cards)))

    loose = [draft for draft, ids in found.items() if not ids and draft.fields["count"]] if file.roles else []
    if loose and sound and not file.unassigned:
        hint = "widen a role's selector, or say what to do with `unassigned: omit` or `unassigned: keep`"
        finding = error("no-role", "in no role", section.where, hint)
        loading.report(replace(finding, cards=_subjects(loose)))
    return roles, set(loose) if file.unassigned == "omit" else set()


def _check_role(
    loading: Loading, id: str, selector: Selector | None, node: Node, deck: list[Draft], members: list[Draft]
) -> bool:
    """Whether the role's selector can be trusted."""
    for key, child in node.mapping.items():
        meant = slip_of(key, [name for name in RoleShape.model_fields if name not in node.mapping])
        if meant:
            summary = f"a role has no key `{key}`"
            loading.report(error("unknown-key", summary, child.where, f"did you mean `{meant}`?"))
            if meant == "cards":
                loading.broken = True
                return False
    if selector:
        where = node.section("cards").where
        doubtful = check_selector(selector, members, where, hints=False)
        findings = check_selector(selector, deck, where) if doubtful else []
        loading.report(*findings)
        return not findings
    if not any(draft.fields.get("role") == id for draft in deck):
        hint = "give it a selector, as in `cards: {suit: sun}`, or give cards the field `role`"
        loading.report(error("empty-selector", f"no card has the role `{id}`", node.where, hint))
        return False
    return True


def _subjects(drafts: list[Draft]) -> tuple[Subject, ...]:
    return tuple(Subject(draft.id, draft.name) for draft in drafts)
