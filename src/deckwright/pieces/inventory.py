"""Turns a game into the list of all that it prints."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from deckwright import printers
from deckwright.findings import Location
from deckwright.game.model import Card, Component, Deck, Fields, Game, Reference
from deckwright.geometry import Box
from deckwright.pieces.cuts import CUTS, Cut, Cutout, RectangularCut
from deckwright.pieces.forms import Form, folds_of, form_of
from deckwright.pieces.nets import NetPanel
from deckwright.pieces.packaging import Packaging
from deckwright.units import SAFE, Size

Side = Literal["face", "back"]
SIDES: tuple[Side, ...] = ("face", "back")

DIE_FACES = range(1, 7)


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """Something that is printed and cut out: its outline, the layouts of its sides, and its copies."""

    kind: Literal["card", "token", "panel", "page"]  # a tile is a card, and any component a token
    id: str
    name: str
    cut: Cut
    face: Reference | None  # None only in a game that names no layout at all
    back: Reference | None
    copies: int
    fields: Fields  # what its layouts read
    where: Location
    file_name: str = ""  # a card's, whose id may hold what a file's name cannot
    deck: Deck | None = None  # a card's, unless it is in the main deck
    component: Component | None = None  # a token's. A die is six pieces, one for each face

    @property
    def form(self) -> Form:
        """What a player would call it."""
        if self.component:
            return form_of(self.component)
        return "tile" if self.deck and self.deck.shape != "rect" else self.kind

    def layout(self, side: Side) -> Reference | None:
        """A token or standee with no back of its own shows its face's layout on both sides."""
        if side == "face" or (not self.back and self.form in ("token", "standee")):
            return self.face
        return self.back


class Inventory:
    """A game's pieces. `supply` says how many of each component the box holds."""

    def __init__(self, game: Game, supply: Mapping[str, int]) -> None:
        self.game, self.supply = game, supply
        self._cuts: dict[Deck | None, Cut] = {None: RectangularCut(game.size)}
        self._cuts |= {deck: CUTS[deck.shape](deck.size) for deck in game.decks.values()}
        self.cards = {card.id: self._card(card) for card in game.cards}
        self.components = {
            id: _pieces_of(component, supply.get(id, 0))
            for id, component in game.components.items()
            if component.layout
        }
        self.tokens = {piece.id: piece for pieces in self.components.values() for piece in pieces}

    @cached_property
    def card_cut(self) -> Cut:
        """That of the main deck, or else of the first that has cards. Pictures are scaled by it."""
        return self._cuts[next(iter(by_deck(self.cards.values())), None)]

    @cached_property
    def is_one_deck(self) -> bool:
        """Whether it prints no more than one deck, with round or square tokens and a tuck box."""
        game = self.game
        plain = all(game.components[id].shape in ("round", "square") for id in self.components)
        return bool(game.cards) and plain and not game.decks and game.packaging != "two-piece"

    @cached_property
    def packaging(self) -> Packaging:
        return Packaging(self.game, self.supply, self.is_one_deck)

    @cached_property
    def panels(self) -> list[Piece]:
        """Those of the boxes that a build most likely prints, each once."""
        found = map(self.panel, self.packaging.usual_panels()) if self.game.box else ()
        return list({(piece.name, piece.cut): piece for piece in found}.values())

    @property
    def pieces(self) -> list[Piece]:
        return [*self.cards.values(), *self.tokens.values(), *self.panels]

    def panel(self, panel: NetPanel) -> Piece:
        box = self.game.box
        assert box, "only a game with a box has panels"
        name, cut = panel.name, RectangularCut(panel.size, cutout=panel.cutout)
        fields = {"name": name, "width": cut.size.width, "height": cut.size.height}
        return Piece("panel", name, name, cut, box, None, 1, fields, box.where)

    def _card(self, card: Card) -> Piece:
        about = card.layout, card.back, card.count, card.fields, card.where, card.file_name
        return Piece("card", card.id, card.name, self._cuts[card.deck], *about, card.deck)


def page(layout: Reference, size: Size) -> Piece:
    """A page that has a layout of its own, such as a manual's cover."""
    fields = {"width": size.width, "height": size.height}
    return Piece("page", "page", "page", RectangularCut(size), layout, None, 1, fields, layout.where)


def by_deck(cards: Iterable[Piece]) -> dict[Deck | None, list[Piece]]:
    """The decks that have any of these cards: the main one, and then the others as they are written."""
    decks: dict[Deck | None, list[Piece]] = {}
    for card in cards:
        decks.setdefault(card.deck, []).append(card)
    order = sorted(decks, key=lambda deck: (deck.where.file, deck.where.line or 0) if deck else ("", 0))
    return {deck: decks[deck] for deck in order}


def _pieces_of(thing: Component, copies: int) -> list[Piece]:
    assert thing.trim, "a component with a layout has a size"
    cut = CUTS[thing.shape](thing.trim, cutout=_slot(thing.trim) if thing.shape == "standee" else None)
    if thing.shape == "rect" and not printers.product_for(thing.trim, printers.GAMECRAFTER_MATS):
        cut = replace(cut, folds=folds_of(thing.trim))
    about = thing.layout, thing.back, copies, thing.fields, thing.where
    piece = Piece("token", thing.id, thing.name, cut, *about, component=thing)
    if thing.shape != "die":
        return [piece]
    return [
        replace(piece, id=f"{thing.id}-{side}", fields={**thing.fields, "side": side}) for side in DIE_FACES
    ]


def _slot(size: Size) -> Cutout | None:
    """A standee that The Game Crafter makes has a slot in its foot, for the base."""
    if size.landscape or not (product := printers.product_for(size, printers.GAMECRAFTER_STANDEES)):
        return None
    half, top = printers.GAMECRAFTER_STANDEE_SLOT / 2, size.height - size.width / 4
    hole = Box(product.size.width / 2 - half, top, product.size.width / 2 + half, size.height)
    return Cutout("slot for its base", hole, hole.grown(SAFE))
