"""Gives each draft its role, and sets aside those that have none."""

from dataclasses import replace

from deckwright import limits
from deckwright.findings import Finding, Problem, Subject, error, listing, slip_of
from deckwright.game.cards.draft import Draft, Inheritance
from deckwright.game.cards.row_ids import check_chosen
from deckwright.game.model import Role
from deckwright.game.selectors import Selector, check_selector
from deckwright.game.spec.keys import GameFile, RoleSpec
from deckwright.game.yaml.nodes import Loading, Node


def give_roles(
    loading: Loading, inheritance: Inheritance, drafts: list[Draft], file: GameFile, root: Node
) -> tuple[dict[str, Role], set[Draft]]:
    """The game's roles, and the drafts that `unassigned: omit` leaves out."""
    section = root.section("roles")
    if len(file.roles) * len(drafts) > limits.MATCHES:
        summary = f"roles times cards is above the limit of {limits.MATCHES:,}"
        raise Problem(error("limit", summary, section.where, "give the cards a `role` field instead"))
    roles: dict[str, Role] = {}
    roles_of = {draft: [draft.fields["role"]] if "role" in draft.fields else [] for draft in drafts}
    trusted = not loading.broken
    for id, entry in inheritance.kinds["role"].entries.items():
        spec = file.roles.get(id) or RoleSpec.model_construct()
        members = [draft for draft in drafts if spec.cards.matches(draft.fields)] if spec.cards else []
        for draft in members:
            if id not in roles_of[draft]:
                roles_of[draft].append(id)
        if id in file.roles and not loading.broken:
            trusted &= _check_role(loading, id, spec.cards, section.section(id), drafts, members)
        total = None if spec.cards and not members else spec.total  # an empty selector is told already
        selector = spec.cards or Selector.of("role", id)
        roles[id] = Role(id, entry.name, entry.fields, entry.where, selector, total)

    for draft, ids in roles_of.items():
        if ids:
            inheritance.inherit(draft, ids[0])
    _check_overlaps(loading, section, roles_of)
    unassigned = [draft for draft in drafts if file.roles and not roles_of[draft] and draft.fields["count"]]
    if unassigned and trusted and not file.unassigned:
        hint = "widen a role's selector, or say what to do with `unassigned: omit` or `unassigned: keep`"
        loading.report(_about(unassigned, error("no-role", "in no role", section.where, hint)))
    return roles, set(unassigned) if file.unassigned == "omit" else set()


def _check_overlaps(loading: Loading, section: Node, roles_of: dict[Draft, list[str]]) -> None:
    overlaps: dict[tuple[str, ...], list[Draft]] = {}
    for draft, ids in roles_of.items():
        if len(ids) > 1:
            overlaps.setdefault(tuple(ids), []).append(draft)
    for names, drafts in overlaps.items():
        summary = f"in the roles {listing([f'`{name}`' for name in names])} at once"
        where = section.section(names[-1]).section("cards").where
        hint = "a card has one role: narrow one of the selectors"
        loading.report(_about(drafts, error("two-roles", summary, where, hint)))


def _check_role(
    loading: Loading, id: str, selector: Selector | None, node: Node, deck: list[Draft], members: list[Draft]
) -> bool:
    """Whether the role's selector can be trusted."""
    for key, child in node.mapping.items():
        if meant := slip_of(key, [name for name in RoleSpec.model_fields if name not in node.mapping]):
            summary = f"a role has no key `{key}`"
            loading.report(error("unknown-key", summary, child.where, f"did you mean `{meant}`?"))
            if meant == "cards":
                loading.broken = True
                return False
    if selector:
        where = node.section("cards").where
        check_chosen(loading, selector, members, where)
        doubtful = check_selector(selector, members, where, hints=False)
        findings = check_selector(selector, deck, where) if doubtful else []
        loading.report(*findings)
        return not findings
    if not any(draft.fields.get("role") == id for draft in deck):
        hint = "give it a selector, as in `cards: {suit: sun}`, or give cards the field `role`"
        loading.report(error("empty-selector", f"no card has the role `{id}`", node.where, hint))
        return False
    return True


def _about(drafts: list[Draft], finding: Finding) -> Finding:
    return replace(finding, cards=tuple(Subject(draft.id, draft.name) for draft in drafts))
