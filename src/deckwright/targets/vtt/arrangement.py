"""Lays out the table for one player count: seats at the top, piles in the middle, hands at the foot."""

import math
from collections.abc import Mapping, Sequence

from deckwright import printers
from deckwright.game.model import Card
from deckwright.game.spec.play import Map
from deckwright.rules.proof.piles import PilePart
from deckwright.rules.setup import maps
from deckwright.targets.vtt import furniture
from deckwright.targets.vtt.piles import PilePlaces
from deckwright.targets.vtt.routines import id_of
from deckwright.targets.vtt.seats import PAD, Seating
from deckwright.targets.vtt.zones import Zone, flowed, one_under_another, side_by_side, together

WIDTH, HEIGHT = printers.VTT_TABLE
CONTROLS = (270, 150)  # pixels at the bottom left
_MARGIN = 14  # where the numbers on piles may jut out
_ROAD = 6


def arranged(places: PilePlaces, seats: int, names: Mapping[str, str], strict: bool) -> Zone | None:
    """None if it does not fit. `names` label the map. Unless `strict`, piles may lie beside the map."""
    seating, width = Seating(places, seats), WIDTH - 2 * _MARGIN
    hands = seating.hands(WIDTH - CONTROLS[0] - 2 * PAD)
    mats = seating.mats(WIDTH - 2 * PAD, 0)
    foot = max(hands.height + PAD, CONTROLS[1])
    room = HEIGHT - foot - mats.height - PAD - 2 * _MARGIN
    if mats.width > WIDTH or hands.width > WIDTH - CONTROLS[0]:
        return None
    middles = _Middle(places, names).choices(width)
    fitting = [it for it in middles[: 1 if strict else None] if it.width <= width and it.height <= room]
    if not fitting:
        return None
    spare = min((room - fitting[0].height) * 0.4, places.card.height / 2)
    mats = seating.mats(WIDTH - 2 * PAD, spare).centred(WIDTH, 0).at(0, PAD)
    middle = fitting[0].centred(WIDTH, HEIGHT - foot - mats.height).at(0, mats.height)
    return together([mats, middle, hands.at(CONTROLS[0] + PAD, HEIGHT - PAD - hands.height)])


class _Middle:
    """The map, the boards and the shared piles."""

    def __init__(self, places: PilePlaces, names: Mapping[str, str]) -> None:
        self._places, self._names, self._gap = places, names, places.gap
        self._piles, self._lettering = places.outcome.piles, places.lettering
        self._boards = places.boards()

    def choices(self, width: float) -> list[Zone]:
        """The manual's arrangement, and then those that save height."""
        places, gap = self._places, self._gap
        plan = places.game.play.map if self._piles or places.outcome.given else None
        large = [
            self._map(plan) if plan else Zone(),
            *(it for copies in self._boards.values() for it in copies),
        ]
        rows, others = self._rows(width)
        at = next((n for n, row in enumerate(places.plan.rows or ()) if self._has_large(row)), 0)
        lines = [side_by_side(row, gap) for row in rows]
        column = [*lines[:at], flowed(large, gap, width), *lines[at:]]
        choices = [one_under_another([*column, flowed(others, gap, width)], gap)]
        for across in range(len(large), 0, -1):
            widest = side_by_side(large[:across], gap).width
            left = flowed(large, gap, widest + 1)
            if left.widgets:
                room = width - left.width - 2 * gap
                in_rows = one_under_another([flowed(row, gap, room) for row in (*rows, others)], gap)
                packed = flowed([zone for row in (*rows, others) for zone in row], gap, room)
                for right in (in_rows, packed):
                    tallest = max(left.height, right.height)
                    choices.append(side_by_side([it.centred(0, tallest) for it in (left, right)], 2 * gap))
        return choices

    def _has_large(self, row: Sequence[Sequence[str | Card]]) -> bool:
        names = [self._named(spot[0]) for spot in row]
        on_map = any(part.per == "place" for name in names for part in self._piles.get(name, ()))
        return on_map or any(name in self._boards for name in names)

    def _rows(self, width: float) -> tuple[list[list[Zone]], list[Zone]]:
        """The manual's rows or the usual ones, and all that they leave out."""
        places = self._places
        piles = [name for name in self._piles if places.outcome.size(name) or "discard" in name.lower()]
        named = [[[self._named(it) for it in spot] for spot in row] for row in places.plan.rows or ()]
        if places.plan.rows is None:
            named = [[[name]] for name in piles if places.is_spread(name, PilePart(None, None))]
        things = [id for id in places.contents.supplies if id not in self._boards]
        left = dict.fromkeys([*self._piles, *things], True)  # each is placed where it is first named
        rows = []
        for row in named:
            spots = [[name for name in spot if left.pop(name, False)] for spot in row]
            rows.append([self._spot(spot, width) for spot in spots if spot])
        wanted = [name for name in left if name in piles or name not in self._piles]
        others = [self._spot([name], width) for name in wanted]
        both = [zone for id in things if id in self._piles for zone in places.set_out(id)]
        return rows, [*others, *both, *places.left_in_box(), places.discards()]

    def _named(self, thing: str | Card) -> str:
        """The manual may show a card in place of the pile that holds only that."""
        if isinstance(thing, str):
            return thing
        for pile, parts in self._piles.items():
            if [card for heap in parts.values() if heap.slots for card in heap.cards] == [thing]:
                return pile
        return ""

    def _spot(self, names: Sequence[str], width: float) -> Zone:
        """Piles that lie one on another, or components."""
        places = self._places
        piles = [name for name in names if name in self._piles]
        layers = []
        for depth, name in enumerate(piles):
            zone = places.shared(name, width)
            sunk = tuple(widget | {"z": widget.get("z", 0) - 10 * depth} for widget in zone.widgets)
            layers.append(zone._replace(widgets=sunk).at(0.4 * places.card.width * depth, 0))
        things = [zone for name in names if name not in piles for zone in places.set_out(name)]
        label = places.name(piles[0]) if piles else ""
        return side_by_side([self._lettering.labelled(together(layers), label), *things], self._gap)

    def _map(self, plan: Map) -> Zone:
        places = self._places
        piles = [name for name, parts in self._piles.items() if any(part.per == "place" for part in parts)]
        top = maps.PILE if maps.PILE in piles or not piles else piles[0]
        size = places.size(card for heap in self._piles.get(top, {}).values() for card in heap.cards)
        cells = {}
        for id in plan.places:
            part = PilePart("place", id)
            stack = places.stack(top, part).centred(size.width + 2 * furniture.RIM, 0)
            cell = places.covering(stack, part, but=top)
            if name := self._names.get(id):
                label = self._lettering.label(name, stack.width, stack.widgets)
                cell = together([cell, label.at((stack.width - label.width) / 2, cell.height + 2)])
            cells[id] = cell
        jut = -min(widget["x"] for cell in cells.values() for widget in cell.widgets)
        jut = max(jut, (size.height - size.width) / 2 if places.plan.crosswise else 0)
        across = (
            max(together(cells.values()).width + jut, size.width)
            + (0.22 if plan.links else 0.02) * size.width
        )
        down = together(cells.values()).height + (0.06 if plan.links else 0.0) * size.height
        left, high = min(it.x for it in plan.places.values()), min(it.y for it in plan.places.values())
        corners = {id: (jut + (it.x - left) * across, (it.y - high) * down) for id, it in plan.places.items()}
        middle = size.width / 2 + furniture.RIM, size.height / 2 + furniture.RIM
        roads = [_road(one, other, corners).at(*middle) for one, other in plan.links]
        return together([*(cell.at(*corners[id]) for id, cell in cells.items()), *roads])


def _road(one: str, other: str, corners: Mapping[str, tuple[float, float]]) -> Zone:
    """A bar that is turned about its middle. It takes no room of its own."""
    (x0, y0), (x1, y1) = corners[one], corners[other]
    length = math.hypot(x1 - x0, y1 - y0)
    widget = {"id": id_of("path", one, other), "layer": -5, "movable": False, "css": "background: #c9b27c"}
    widget |= {"x": (x0 + x1 - length) / 2, "y": (y0 + y1 - _ROAD) / 2, "width": length, "height": _ROAD}
    return Zone(0, 0, (widget | {"rotation": math.degrees(math.atan2(y1 - y0, x1 - x0))},))
