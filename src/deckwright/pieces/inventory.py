"""Turns a game into the list of all that it prints."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deckwright.findings import Location
from deckwright.game.model import Card, Component, Fields, Game, Reference
from deckwright.pieces import box_nets
from deckwright.pieces.cuts import Cut, RectangularCut, RoundCut
from deckwright.units import Size

Side = Literal["face", "back"]
SIDES: tuple[Side, ...] = ("face", "back")
_TOKEN_CUTS = {"round": RoundCut, "square": RectangularCut}


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """Something that is printed and cut out: its outline, the layouts of its sides, and its copies."""

    kind: Literal["card", "token", "panel", "page"]
    id: str
    name: str
    cut: Cut
    face: Reference | None  # None only in a game that names no layout at all
    back: Reference | None
    copies: int
    fields: Fields  # what its layouts read
    where: Location
    file_name: str = ""  # a card's, whose id may hold what a file's name cannot

    def layout(self, side: Side) -> Reference | None:
        """A token with no back of its own shows its face's layout on both sides."""
        if side == "face" or (self.kind == "token" and not self.back):
            return self.face
        return self.back


class Inventory:
    """A game's pieces. `supply` says how many of each component the box holds."""

    def __init__(self, game: Game, supply: Mapping[str, int]) -> None:
        self.game = game
        self.card_cut = RectangularCut(game.size)
        self.cards = {card.id: self._card(card) for card in game.cards}
        printed = (component for component in game.components.values() if component.layout)
        self.tokens = {component.id: _token(component, supply.get(component.id, 0)) for component in printed}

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
        return Piece("card", card.id, card.name, self.card_cut, *about)


def page(layout: Reference, size: Size) -> Piece:
    """A page that has a layout of its own, such as a manual's cover."""
    fields = {"width": size.width, "height": size.height}
    return Piece("page", "page", "page", RectangularCut(size), layout, None, 1, fields, layout.where)


def _token(token: Component, copies: int) -> Piece:
    assert token.size, "a component with a layout has a size"
    cut = _TOKEN_CUTS[token.shape](Size(token.size, token.size))
    return Piece(
        "token", token.id, token.name, cut, token.layout, token.back, copies, token.fields, token.where
    )
