"""Says what sort of thing a component is, and where a large one folds."""

import math
from typing import Literal

from deckwright.game.model import Component
from deckwright.geometry import LineEnds
from deckwright.units import INCH, Size

Form = Literal["card", "tile", "token", "board", "standee", "die", "panel", "page"]

_SMALLEST_BOARD = Size(4 * INCH, 5.5 * INCH)  # a piece with either side so long is a board or mat
_LARGEST_LEAF = 10.5 * INCH


def form_of(component: Component) -> Form:
    if component.shape in ("standee", "die"):
        return "die" if component.shape == "die" else "standee"
    sides = zip(component.trim.upright(), _SMALLEST_BOARD, strict=True) if component.trim else ()
    large = any(side >= least - 0.1 for side, least in sides)
    return "board" if large and component.shape not in ("round", "square") else "token"


def folded(size: Size) -> Size:
    """A large board folds into equal leaves."""
    return Size(*(side / math.ceil(side / _LARGEST_LEAF - 1e-6) for side in size))


def folds_of(size: Size) -> tuple[LineEnds, ...]:
    leaf = folded(size)
    xs = [leaf.width * step for step in range(1, round(size.width / leaf.width))]
    ys = [leaf.height * step for step in range(1, round(size.height / leaf.height))]
    return (*((x, 0.0, x, size.height) for x in xs), *((0.0, y, size.width, y) for y in ys))
