"""Turns a game into the list of all that it prints."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from deckwright import printers
from deckwright.findings import Location
from deckwright.game.model import Card, Component, Deck, Fields, Game, Reference
from deckwright.geometry import Box, LineEnds
from deckwright.pieces import box_nets
from deckwright.pieces.cuts import CUTS, Cut, Cutout, RectangularCut
from deckwright.units import INCH, SAFE, Size

Side = Literal["face", "back"]
SIDES: tuple[Side, ...] = ("face", "back")
Form = Literal["card", "tile", "token", "board", "standee", "die", "panel", "page"]

DIE_FACES = range(1, 7)
_SMALLEST_BOARD = Size(4 * INCH, 5.5 * INCH)  # a rectangle with either side so long is a board or mat
_LARGEST_UNFOLDED = 10.5 * INCH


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
    def panels(self) -> list[Piece]:
        """Those of every box that a target may print."""
        game = self.game
        found = box_nets.possible_panels(self.card_cut.size, game.copies, bool(game.manual))
        return [self.panel(panel.name, panel.size) for panel in found] if game.box else []

    @property
    def pieces(self) -> list[Piece]:
        return [*self.cards.values(), *self.tokens.values(), *self.panels]

    @property
    def home_net(self) -> box_nets.Net:
        return box_nets.home_net(self.card_cut.size, self.game.copies)

    def panel(self, name: str, size: Size) -> Piece:
        box = self.game.box
        assert box, "only a game with a box has panels"
        fields = {"name": name, "width": size.width, "height": size.height}
        return Piece("panel", name, name, RectangularCut(size), box, None, 1, fields, box.where)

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


def form_of(component: Component) -> Form:
    if component.shape in ("standee", "die"):
        return "die" if component.shape == "die" else "standee"
    sides = zip(component.trim.upright(), _SMALLEST_BOARD, strict=True) if component.trim else ()
    large = any(side >= least - 0.1 for side, least in sides)
    return "board" if large and component.shape not in ("round", "square") else "token"


def folded(size: Size) -> Size:
    """A large board folds into equal leaves."""
    return Size(*(side / math.ceil(side / _LARGEST_UNFOLDED - 1e-6) for side in size))


def _pieces_of(thing: Component, copies: int) -> list[Piece]:
    assert thing.trim, "a component with a layout has a size"
    cut = CUTS[thing.shape](thing.trim, cutout=_slot(thing.trim) if thing.shape == "standee" else None)
    if thing.shape == "rect" and not printers.product_for(thing.trim, printers.GAMECRAFTER_MATS):
        cut = replace(cut, folds=_folds(thing.trim))
    about = thing.layout, thing.back, copies, thing.fields, thing.where
    piece = Piece("token", thing.id, thing.name, cut, *about, component=thing)
    if thing.shape != "die":
        return [piece]
    return [
        replace(piece, id=f"{thing.id}-{side}", fields={**thing.fields, "side": side}) for side in DIE_FACES
    ]


def _folds(size: Size) -> tuple[LineEnds, ...]:
    leaf = folded(size)
    xs = [leaf.width * step for step in range(1, round(size.width / leaf.width))]
    ys = [leaf.height * step for step in range(1, round(size.height / leaf.height))]
    return (*((x, 0.0, x, size.height) for x in xs), *((0.0, y, size.width, y) for y in ys))


def _slot(size: Size) -> Cutout | None:
    """A standee that The Game Crafter makes has a slot in its foot, for the base."""
    if size.landscape or not (product := printers.product_for(size, printers.GAMECRAFTER_STANDEES)):
        return None
    half, top = printers.GAMECRAFTER_STANDEE_SLOT / 2, size.height - size.width / 4
    hole = Box(product.size.width / 2 - half, top, product.size.width / 2 + half, size.height)
    return Cutout("slot for its base", hole, hole.grown(SAFE))
