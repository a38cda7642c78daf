"""Turns a game into the room that it takes, and says whether a box has that room."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deckwright import printers
from deckwright.game.model import Game
from deckwright.pieces.forms import folded, form_of
from deckwright.units import MM, Size

CARD_THICKNESS = 0.37 * MM  # what The Game Crafter's templates allow for each card
PLAY = 1.5 * MM  # between the contents and the box
_BOARD_THICKNESS = 2.2 * MM  # of a tile or token too, bought or mounted at home
_UNSIZED = 16 * MM  # a component that gives no size is taken for a cube as large as a die
_LOOSELY = 1.6  # times their own volume, which is what things take in a bag
_SHALLOWEST, _DEEPEST = 15 * MM, 120 * MM
_MOST_STACKS = 60


class PieceStack(NamedTuple):
    """Flat things of one size."""

    size: Size  # upright
    thickness: float  # of each
    copies: int

    @property
    def height(self) -> float:
        return self.thickness * self.copies

    def fits(self, floor: Size) -> bool:
        return all(side <= room + 0.1 for side, room in zip(self.size, floor.upright(), strict=True))


class BoxRoom(NamedTuple):
    """The inside of a box."""

    floor: Size
    depth: float


@dataclass(frozen=True)
class BoxContents:
    """Decks stand in stacks, small things lie loose between them, and boards lie flat on top."""

    decks: tuple[PieceStack, ...]
    loose: tuple[PieceStack, ...]
    flat: tuple[PieceStack, ...]

    @property
    def footprint(self) -> Size:
        """The smallest floor on which each thing can lie."""
        sizes = [stack.size for stack in (*self.decks, *self.loose, *self.flat)]
        return Size(max(size.width for size in sizes), max(size.height for size in sizes))

    @property
    def as_cards(self) -> int:
        """How many cards are as thick as all of it, in one stack."""
        stacked = sum(stack.height for stack in (*self.decks, *self.flat))
        return math.ceil((stacked + self._loose_volume / math.prod(self.footprint)) / CARD_THICKNESS - 1e-6)

    def fit_in(self, room: BoxRoom) -> bool:
        floor, depth = room.floor, room.depth - sum(stack.height for stack in self.flat)
        under = (*self.decks, *self.loose)
        if depth < max((stack.thickness for stack in under), default=0.0):
            return False
        if not all(stack.fits(floor) for stack in (*under, *self.flat)):
            return False
        parts = [(deck.size, math.ceil(deck.copies / (depth // deck.thickness))) for deck in self.decks]
        if sum(number for _, number in parts) > _MOST_STACKS:
            return False
        sizes = sorted((size for size, number in parts for _ in range(number)), key=math.prod, reverse=True)
        spare = (math.prod(floor) - sum(map(math.prod, sizes))) * depth
        return spare + 1 >= self._loose_volume and any(_lie_in(sizes, way) for way in (floor, floor.turned()))

    def snug_room(self) -> BoxRoom | None:
        """The box that takes the least card to make, unless none of a sane size will do."""
        rooms = filter(None, map(self._shallowest, dict.fromkeys(self._floors())))
        return min(rooms, key=lambda it: math.prod(side + 2 * it.depth for side in it.floor), default=None)

    @property
    def _loose_volume(self) -> float:
        return _LOOSELY * sum(math.prod(stack.size) * stack.height for stack in self.loose)

    def _floors(self) -> Iterator[Size]:
        width, height = self.footprint
        for across in (1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6):
            for down in (1, 1.25, 1.5, 2, 3, 4):
                yield Size(width * across, height * down).upright()

    def _shallowest(self, floor: Size) -> BoxRoom | None:
        deepest = min(_DEEPEST, max(floor.width, 2 * _SHALLOWEST))
        if not self.fit_in(BoxRoom(floor, deepest)):
            return None
        depths = (_SHALLOWEST + step * MM for step in range(math.ceil((deepest - _SHALLOWEST) / MM)))
        depth = next((depth for depth in depths if self.fit_in(BoxRoom(floor, depth))), deepest)
        return BoxRoom(Size(floor.width + PLAY, floor.height + PLAY), depth + PLAY)


def contents_of(game: Game, supply: Mapping[str, int]) -> BoxContents:
    copies = Counter[str | None]()
    for card in game.cards:
        copies[card.deck.id if card.deck else None] += card.count
    decks = [PieceStack(game.size.upright(), CARD_THICKNESS, copies[None])]
    for id, deck in game.decks.items():
        sold_as_cards = printers.product_for(deck.size, printers.GAMECRAFTER_CARDS, "rect")
        sold_as_tiles = printers.product_for(deck.size, printers.GAMECRAFTER_TILES, "rect")
        thick = deck.shape != "rect" or (sold_as_tiles and not sold_as_cards)
        decks.append(
            PieceStack(deck.size.upright(), _BOARD_THICKNESS if thick else CARD_THICKNESS, copies[id])
        )
    loose, flat = [], []
    for id, thing in game.components.items():
        size, count = thing.trim or Size(_UNSIZED, _UNSIZED), supply.get(id, 0)
        leaf = folded(size)
        if form_of(thing) == "board" or leaf != size:
            flat.append(
                PieceStack(leaf.upright(), _BOARD_THICKNESS * math.prod(size) / math.prod(leaf), count)
            )
        elif thing.shape == "die" or not (thing.layout or thing.trim):
            loose.append(PieceStack(size, size.width, count))
        else:
            loose.append(PieceStack(size.upright(), _BOARD_THICKNESS, count))
    return BoxContents(*(tuple(stack for stack in kind if stack.copies) for kind in (decks, loose, flat)))


def _lie_in(sizes: Sequence[Size], floor: Size) -> bool:
    """Each takes the corner of the smallest free rectangle that holds it, and leaves two others."""
    free = [floor]
    for size in sizes:
        places = [
            (space, way)
            for space in free
            for way in (size, size.turned())
            if way.width <= space.width + 0.1 and way.height <= space.height + 0.1
        ]
        if not places:
            return False
        space, way = min(places, key=lambda place: math.prod(place[0]))
        free.remove(space)
        free += [Size(space.width - way.width, way.height), Size(space.width, space.height - way.height)]
    return True
