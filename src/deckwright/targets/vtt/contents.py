"""Turns a game's pieces into the widgets that players move: a widget for each copy."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from deckwright.display.face import BLACK, WHITE
from deckwright.display.shapes import mix
from deckwright.display.to_svg import hex_colour
from deckwright.game.model import Component
from deckwright.manual.figures.sketches import is_die
from deckwright.manual.theme import ManualAssets
from deckwright.pieces.cuts import Cut, RectangularCut
from deckwright.pieces.inventory import SIDES, Piece, by_deck
from deckwright.targets.shared.job import Job
from deckwright.targets.shared.screen_images import ScreenImage, cut_out, side_of
from deckwright.targets.shared.stand_ins import STAND_IN, colour_of, stand_in
from deckwright.targets.vtt.dealing import Outcome
from deckwright.targets.vtt.routines import ITSELF, Widget, assign, id_of, if_equal, select
from deckwright.units import INCH, Size

BOX = "box"  # an unseen holder, of all that is not on the table
_SMALLEST = {"token": 34.0, "die": 44.0, "board": 0.0}  # pixels; any smaller would be hard to pick up
_SET_ASIDE = 4 * INCH  # on its longer side
_PLAIN_DIE = RectangularCut(Size(0.63 * INCH, 0.63 * INCH))
_ENLARGED = 560.0  # pixels, on the longer side
_MOST_ENLARGED = 5.0
_SHADOW = "filter: drop-shadow(0 1px 2px #0008)"
_KEY = "background: #fffc; color: #222; font: bold 15px/18px sans-serif; text-align: center; cursor: pointer"
_TURNS = {"hex": 60, "triangle": 120}  # degrees; any other shape turns a quarter
_NOTE_WHO_MOVED_IT = [
    if_equal(
        "${value}",
        "${playerName}",
        [
            select("movedBy", "${playerName}"),
            assign("DEFAULT", "movedBy", None),
            assign(ITSELF, "movedBy", "${playerName}"),
        ],
    )
]
_FLIP_UNLESS_IN_A_HAND = [
    select("id", "${PROPERTY parent}"),
    {
        "func": "SELECT",
        "source": "DEFAULT",
        "property": "onlyVisibleForSeat",
        "relation": "!=",
        "value": None,
    },
    {"func": "COUNT", "variable": "hands"},
    if_equal("${hands}", 0, [{"func": "FLIP", "collection": ITSELF}]),
]


class Supply(NamedTuple):
    """All the copies of a component."""

    component: Component
    kind: Literal["token", "die", "board"]
    ids: tuple[str, ...]
    cut: Cut
    set_aside: bool = False  # a board that the setup does without, and that is shown small

    def size(self, scale: float) -> Size:
        """On the table."""
        if self.set_aside:
            return scaled(self.cut.size, scale * _SET_ASIDE / max(self.cut.size))
        scale = max(scale, _SMALLEST[self.kind] / max(self.cut.size))
        return scaled(self.cut.size, scale)


def scaled(size: Size, scale: float) -> Size:
    return Size(round(size.width * scale), round(size.height * scale))


def card_ids(job: Job) -> dict[str, Piece]:
    """The widget of each copy, in the order of the box."""
    return {id_of("card", card.id, n + 1): card for card in job.cards for n in range(card.copies)}


class Contents:
    """All that is in the game's box. Widgets name their pictures as `ScreenImage`s."""

    def __init__(self, job: Job, assets: ManualAssets, outcomes: Sequence[Outcome]) -> None:
        self.pawns = _pawns(outcomes)  # they have the colours of the seats
        self._given = {id for outcome in outcomes for id in outcome.given}
        self._job, self._assets, self._inventory = job, assets, job.renderer.inventory
        self.cards = card_ids(job)
        self.supplies = {thing.id: self._supply(thing) for thing in job.components}

    def widgets(self, scale: float) -> list[Widget]:
        widgets: list[Widget] = [{"id": BOX, "type": "holder", "display": False, "preventPiles": True}]
        widgets[0] |= {"dropLimit": 0, "onEnter": {"activeFace": 0, "rotation": 0, "movedBy": None}}
        for deck, cards in by_deck(self._job.cards).items():
            id, cut = id_of("deck", deck and deck.id), cards[0].cut
            types = {id_of(card.id): self._sides(card) for card in cards}
            widgets.append(_deck(id, cut, scaled(cut.size, scale), types))
        for id, card in self.cards.items():
            deck_id = id_of("deck", card.deck and card.deck.id)
            widgets.append(_card(id, deck_id, id_of(card.id)))
        for id, supply in self.supplies.items():
            size = supply.size(scale)
            if supply.kind == "token":
                widgets += self._tokens(supply, size, id in self.pawns)
            for number, copy in enumerate(supply.ids, 1):
                if supply.kind == "die":
                    widgets += self._die(supply, copy, size, number * (id in self.pawns))
                elif supply.kind == "board":
                    widgets += self._board(supply, copy, size)
        return widgets

    def _supply(self, thing: Component) -> Supply:
        ids = tuple(id_of("piece", thing.id, n + 1) for n in range(self._job.analysis.supply[thing.id]))
        pieces = self._inventory.components.get(thing.id)
        if not pieces:
            cut = _PLAIN_DIE if is_die(thing) else STAND_IN
            return Supply(thing, "die" if is_die(thing) else "token", ids, cut)
        form, play = pieces[0].form, self._job.game.play
        aside = form == "board" and bool(play.map and play.setup) and thing.id not in self._given
        return Supply(thing, form if form in ("die", "board") else "token", ids, pieces[0].cut, aside)

    def _sides(self, piece: Piece) -> dict[str, ScreenImage]:
        return {side: cut_out(side_of(self._job.renderer, piece, side), piece.cut) for side in SIDES}

    def _tokens(self, supply: Supply, size: Size, are_pawns: bool) -> list[Widget]:
        """They are cards of a deck of their own, since only cards stack."""
        thing, id = supply.component, id_of("tokens", supply.component.id)
        seats = range(1, len(supply.ids) + 1) if are_pawns and not thing.layout else [0] * len(supply.ids)
        types = {}
        for seat in dict.fromkeys(seats):
            if thing.layout:
                types[str(seat)] = self._sides(self._inventory.components[thing.id][0])
            else:
                image = cut_out(stand_in(self._assets, thing, seat), STAND_IN)
                types[str(seat)] = dict.fromkeys(SIDES, image)
        deck = _deck(id, supply.cut, size, types)
        pile = {"stacks": id, "handleSize": 22, "handleOffset": 9}
        deck["cardDefaults"] |= {"layer": 2, "sort": "token", "onPileCreation": pile}
        return [deck, *(_card(copy, id, str(seat)) for copy, seat in zip(supply.ids, seats, strict=True))]

    def _die(self, supply: Supply, id: str, size: Size, seat: int) -> list[Widget]:
        die: Widget = {"id": id, "type": "dice", "movable": True, "layer": 3, **_in_box(size)}
        if pieces := self._inventory.components.get(supply.component.id):
            die |= {"faces": [{"image": self._sides(piece)["face"]} for piece in pieces], "imageScale": 1}
        if seat:
            colour = colour_of(seat)
            die |= {"color": hex_colour(colour), "borderColor": hex_colour(mix(colour, BLACK, 0.4))}
            die["pipColor"] = hex_colour(BLACK if colour.grey().red > 0.6 else WHITE)
        return [die, _key(id, "+", size.width - 10, [assign([id], "activeFace", 1, "+")])]

    def _board(self, supply: Supply, id: str, size: Size) -> list[Widget]:
        (piece,) = self._inventory.components[supply.component.id]
        faces = [{"image": image} for image in self._sides(piece).values()][: 2 if piece.back else 1]
        board: Widget = {"id": id, "faces": faces, "layer": -4, "movable": False, "clickable": False}
        if max(size) < _ENLARGED / 2:
            board["enlarge"] = round(1.5 * _ENLARGED / max(size), 2)
        turn = _key(id, "⇄", size.width - 10, [{"func": "FLIP", "collection": [id]}])
        return [board | {"css": _SHADOW} | _in_box(size), *([turn] if piece.back else [])]


def _pawns(outcomes: Sequence[Outcome]) -> set[str]:
    """The components of which each player is given one, and nobody else any."""
    given = [(id, shares) for outcome in outcomes for id, shares in outcome.given.items()]
    others = {id for id, shares in given if any((part.per, n) != ("player", 1) for part, n in shares.items())}
    return {id for id, _ in given} - others


def _in_box(size: Size) -> Widget:
    return {"parent": BOX, "boxed": True, "width": size.width, "height": size.height}


def _key(parent: str, sign: str, x: float, routine: Sequence[object]) -> Widget:
    """A small button on a corner of a piece."""
    place = {"parent": parent, "x": x, "y": -8, "width": 18, "height": 18, "borderRadius": 9}
    return {
        "id": f"{parent}/key",
        "text": sign,
        "movable": False,
        "css": _KEY,
        "clickRoutine": routine,
    } | place


def _card(id: str, deck: str, card_type: str) -> Widget:
    return {"id": id, "type": "card", "deck": deck, "cardType": card_type, "parent": BOX, "boxed": True}


def _deck(id: str, cut: Cut, size: Size, types: dict[str, dict[str, ScreenImage]]) -> Widget:
    area = {"width": size.width, "height": size.height}
    picture = {"type": "image", "x": 0, "y": 0, "color": "transparent", **area}
    defaults = area | {
        "sort": "card",
        "enlarge": round(min(_ENLARGED / max(size), _MOST_ENLARGED), 2),
        "turnsBy": _TURNS.get(cut.shape, 90),
        "onPileCreation": {"handleSize": 28, "handleOffset": 10},
        "clickRoutine": _FLIP_UNLESS_IN_A_HAND,
        "draggingChangeRoutine": _NOTE_WHO_MOVED_IT,
    }
    faces = [{"objects": [picture | {"dynamicProperties": {"value": side}}]} for side in ("back", "face")]
    parts = {"cardDefaults": defaults, "cardTypes": types, "faceTemplates": faces}
    return {"id": id, "type": "deck", "display": False, **parts}
