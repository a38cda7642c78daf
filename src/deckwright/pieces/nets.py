"""The net, a flat shape that folds into something; and the nets of a die and a standee."""

from collections.abc import Iterator
from typing import NamedTuple

from deckwright.geometry import (
    Box,
    Matrix,
    Outline,
    Point,
    compose,
    polygon,
    rotation,
    straight_lines,
    transformed,
    translation,
)
from deckwright.pieces.cuts import Cut, Cutout
from deckwright.units import MM, Size


class NetPanel(NamedTuple):
    """One wall, flap or face, in its place on a net."""

    name: str  # of a box: front, back, side, top, bottom or flap
    box: Box
    inverted: bool = False  # it lies upside down on the net, and reads rightly once folded
    cutout: Cutout | None = None

    @property
    def size(self) -> Size:
        """Rounded, so that panels of one size are drawn once."""
        return Size(round(self.box.width, 2), round(self.box.height, 2))

    @property
    def matrix(self) -> Matrix:
        turn = rotation(180 * self.inverted, self.size.width / 2, self.size.height / 2)
        return compose(translation(self.box.left, self.box.top), turn)


class Net(NamedTuple):
    """Something laid flat."""

    size: Size
    panels: tuple[NetPanel, ...]
    cuts: Outline = ()
    folds: Outline = ()
    glued: tuple[Box, ...] = ()  # left bare, since glue holds badly on ink


def die_net(side: float) -> Net:
    """A cross of six faces, named from 1 to 6, with seven tabs. Opposite faces add up to seven."""
    tab = min(0.4 * side, 10 * MM)
    xs, (top, bottom) = [side * column for column in range(5)], (side, 2 * side)
    places = {1: (0, 1), 2: (1, 1), 6: (2, 1), 5: (3, 1), 3: (1, 0), 4: (1, 2)}
    panels = tuple(
        NetPanel(str(face), Box(x * side, y * side, (x + 1) * side, (y + 1) * side))
        for face, (x, y) in places.items()
    )

    def edge(y: float, outwards: int) -> Iterator[Point]:
        for column, left in enumerate(xs[:4]):
            reach, taper = (side, 0.0) if column == 1 else (tab, tab / 2)
            yield from ((left, y), (left + taper, y + outwards * reach))
            yield left + side - taper, y + outwards * reach
        yield xs[4], y

    end = (xs[4] + tab, top + tab / 2), (xs[4] + tab, bottom - tab / 2)
    cuts = polygon([*edge(top, -1), *end, *reversed(list(edge(bottom, 1)))])
    folds = straight_lines(
        [*((0.0, y, xs[4], y) for y in (top, bottom)), *((x, top, x, bottom) for x in xs[1:])]
    )
    return Net(Size(xs[4] + tab, 3 * side), panels, cuts, folds)


def standee_net(cut: Cut) -> Net:
    """The face and the back, foot to foot. What lies between folds into a base of two layers."""
    width, height = cut.size
    reach = max(0.4 * width, 0.2 * height)  # of the base, to the front and to the rear
    length = 2 * height + 4 * reach
    panels = (
        NetPanel("face", cut.box),
        NetPanel("back", Box(0.0, length - height, width, length), inverted=True),
    )
    arch = cut.outline()[:-1]
    (_, foot), *other = transformed(arch, panels[1].matrix)
    ys = (height + reach * step for step in (0, 1, 3, 4))
    folds = straight_lines((0.0, y, width, y) for y in ys)
    return Net(Size(width, length), panels, (*arch, ("L", foot), *other, ("Z", ())), folds)
