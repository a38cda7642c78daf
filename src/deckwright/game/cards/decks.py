"""Turns `decks` into the game's further decks, and puts each draft in its own."""

from dataclasses import replace

from deckwright import limits
from deckwright.findings import Problem, Subject, error, listing, slip_of, warning
from deckwright.game.cards.draft import Draft, Inheritance
from deckwright.game.cards.row_ids import check_chosen
from deckwright.game.entries import default_name, locations_of, make_field_set
from deckwright.game.ids import file_key, unsafe
from deckwright.game.model import Deck
from deckwright.game.selectors import Selector, check_selector
from deckwright.game.spec.keys import GameFile
from deckwright.game.spec.trims import trim_of
from deckwright.game.yaml.nodes import Loading, Node
from deckwright.units import Size

MAIN = "main"  # the field `deck` of a card that is in no further deck


def give_decks(
    loading: Loading, inheritance: Inheritance, drafts: list[Draft], file: GameFile, section: Node, main: Size
) -> dict[str, Deck]:
    """It follows the roles, so that a deck can pick its cards by role."""
    if len(file.decks) * len(drafts) > limits.MATCHES:
        summary = f"decks times cards is above the limit of {limits.MATCHES:,}"
        raise Problem(error("limit", summary, section.where, "use fewer decks"))
    decks: dict[str, Deck] = {}
    chosen: dict[Draft, list[str]] = {}
    for id, spec in file.decks.items():
        node = section.mapping[id]
        _check_id(loading, id, node, decks)
        size = trim_of(spec.shape, spec.size or main, spec.orientation)
        decks[id] = Deck(id, spec.name or default_name(id), spec.shape, size, node.where)
        nodes = node.only("layout", "back").mapping
        fields = {key: child.text for key, child in nodes.items()}
        inheritance.decks[id] = make_field_set(loading, fields, locations_of(nodes))
        selector, where = spec.cards or Selector.of("deck", id), node.section("cards").where
        members = [draft for draft in drafts if selector.matches(draft.fields)]
        for draft in members:
            chosen.setdefault(draft, []).append(id)
        if loading.broken:
            continue
        if spec.cards:
            check_chosen(loading, selector, members, where)
            if check_selector(selector, members, where, hints=False):
                loading.report(*check_selector(selector, drafts, where))
        elif not members:
            hint = f"give it a selector, as in `cards: {{kind: item}}`, or give cards the field `deck: {id}`"
            loading.report(error("empty-selector", f"no card is in the deck `{id}`", where, hint))

    by_field = [id for id, spec in file.decks.items() if not spec.cards]
    _check_slips(loading, [draft for draft in drafts if draft not in chosen], by_field)
    # A field `deck` that says anything else is the designer's own.
    own = (draft for draft in drafts if "deck" in draft.fields)
    labelled = bool(decks) and all(draft.fields["deck"] in chosen.get(draft, [MAIN]) for draft in own)
    for draft in drafts:
        if draft in chosen:
            draft.deck = decks[chosen[draft][0]]
            inheritance.inherit(draft, draft.fields.get("role"))
        if labelled and (draft.deck or MAIN not in decks):
            draft.fields["deck"] = draft.deck.id if draft.deck else MAIN
    _check_overlaps(loading, section, chosen)
    return decks


def _check_id(loading: Loading, id: str, node: Node, earlier: dict[str, Deck]) -> None:
    twin = any(file_key(id) == file_key(other) for other in earlier)
    reason = "another differs from it only by case" if twin else unsafe(id)
    if reason or not id:
        summary = f"the id `{id}` cannot name a file: {reason or 'it is empty'}"
        loading.report(error("bad-id", summary, node.where, "choose another; its `name` can stay"))


def _check_slips(loading: Loading, main: list[Draft], ids: list[str]) -> None:
    """A card with `deck: evnets` would be printed at the size of the main deck."""
    for draft in main:
        named = draft.fields.get("deck")
        if isinstance(named, str) and len(named) > 2 and (meant := slip_of(named, ids)):
            summary = f"there is no deck `{named}`, so it is printed with the main deck"
            hint = f"did you mean `{meant}`?"
            loading.report(warning("misspelt-value", summary, draft.where, hint, card=draft))


def _check_overlaps(loading: Loading, section: Node, chosen: dict[Draft, list[str]]) -> None:
    overlaps: dict[tuple[str, ...], list[Subject]] = {}
    for draft, ids in chosen.items():
        if len(ids) > 1:
            overlaps.setdefault(tuple(ids), []).append(Subject(draft.id, draft.name))
    for ids_at_once, cards in overlaps.items():
        summary = f"in the decks {listing([f'`{id}`' for id in ids_at_once])} at once"
        where = section.section(ids_at_once[-1]).section("cards").where
        finding = error("two-decks", summary, where, "a card is in one deck: narrow one of the selectors")
        loading.report(replace(finding, cards=tuple(cards)))
