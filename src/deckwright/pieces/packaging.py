"""Chooses a game's box: one to make on some paper at home, and one of The Game Crafter's."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from deckwright import printers
from deckwright.game.model import Game
from deckwright.pieces import tray_nets, tuck_nets
from deckwright.pieces.contents import CARD_THICKNESS, BoxContents, BoxRoom, PieceStack, contents_of
from deckwright.pieces.nets import Net, NetPanel
from deckwright.printers import PIXEL, TuckBox, TwoPieceBox
from deckwright.units import CARD_SIZES, PAPERS, USUAL_PAPERS, Size

_THICKEST_TUCK = 600  # cards


class HomeBox(NamedTuple):
    """A box to cut out and fold."""

    nets: Mapping[str, Net]  # `box`, or else `lid` and `base`
    room: BoxRoom | None = None  # of a two-piece box


class ShopBox(NamedTuple):
    """One of The Game Crafter's boxes."""

    template: TuckBox | TwoPieceBox
    nets: Mapping[str, Net]  # by the names of their images
    holds_booklet: bool


class Packaging:
    """Without a `packaging` of its own, a game gets a tuck box if that holds it, and else a two-piece one.

    The tuck box of a game that `is_one_deck` holds that deck, and not its tokens.
    """

    def __init__(self, game: Game, supply: Mapping[str, int], is_one_deck: bool) -> None:
        self._game, self._contents = game, contents_of(game, supply)
        self._tucked = BoxContents(self._contents.decks, (), ()) if is_one_deck else self._contents
        only_cards = not game.components and all(deck.shape == "rect" for deck in game.decks.values())
        self._empty = self._contents == BoxContents((), (), ())
        self._may_tuck = game.packaging == "tuck" or (not game.packaging and (is_one_deck or only_cards))

    def at_home(self, paper: Size) -> HomeBox | None:
        """A tuck box that was asked for comes back even if it is larger than the paper."""
        if self._empty:
            return None
        if self._may_tuck:
            net = tuck_nets.home_net(self._tucked.footprint, self._tucked.as_cards)
            if self._game.packaging:
                return HomeBox({"box": net}) if self._tucked.as_cards <= _THICKEST_TUCK else None
            if tuck_nets.sheet_for(net.size, paper):
                return HomeBox({"box": net})
        if not (room := self._snug_room):
            return None
        return HomeBox(dict(zip(("lid", "base"), tray_nets.home_trays(room), strict=True)), room)

    def at_shop(self, booklet: Size | None = None, pages: int = 0) -> ShopBox | None:
        """The smallest that holds the game, with the booklet if that kind of box can."""
        if self._empty:
            return None
        book = PieceStack(booklet, CARD_THICKNESS, booklet_thickness(pages)) if booklet else None
        if self._may_tuck:
            boxed = bool(book and book.fits(self._tucked.footprint))
            cards = self._tucked.as_cards + (book.copies if book and boxed else 0)
            whole = PieceStack(self._tucked.footprint, CARD_THICKNESS, cards)
            tucks = sorted(printers.GAMECRAFTER_TUCK_BOXES, key=lambda box: (math.prod(box.card), box.cards))
            for tuck in tucks:
                if cards <= tuck.cards and whole.fits(Size(tuck.card.width + 0.7, tuck.card.height + 0.7)):
                    return ShopBox(tuck, {"box": tuck_nets.template_net(tuck)}, boxed)
        if self._game.packaging == "tuck":
            return None
        for extra in ((book,), ()) if book else ((),):
            contents = replace(self._contents, flat=(*self._contents.flat, *extra))
            for box in printers.GAMECRAFTER_TWO_PIECE_BOXES:
                if contents.fit_in(room_in(box)):
                    nets = zip(("box-top", "box-bottom"), tray_nets.template_trays(box), strict=True)
                    return ShopBox(box, dict(nets), bool(extra))
        return None

    def usual_panels(self) -> Iterator[NetPanel]:
        """Those of the boxes that a build most likely prints."""
        boxes = [*(self.at_home(PAPERS[name]) for name in USUAL_PAPERS), self.at_shop()]
        if self._game.manual and self._may_tuck:
            thickest = self.at_shop(CARD_SIZES["poker"], printers.GAMECRAFTER_BOOKLET_MOST_PAGES)
            boxes += [thickest] if thickest and isinstance(thickest.template, TuckBox) else []
        for box in filter(None, boxes):
            for net in box.nets.values():
                yield from net.panels

    @cached_property
    def _snug_room(self) -> BoxRoom | None:
        return self._contents.snug_room()


def booklet_thickness(pages: int) -> int:
    """How many cards take as much room in a box as a booklet."""
    return math.ceil(pages / printers.GAMECRAFTER_PAGES_PER_CARD)


def room_in(box: TwoPieceBox) -> BoxRoom:
    left, top, right, bottom = (pixels * PIXEL for pixels in box.base)
    wall = printers.GAMECRAFTER_BOX_BOARD
    return BoxRoom(Size(right - left - 2 * wall, bottom - top - 2 * wall), box.wall * PIXEL - wall)
