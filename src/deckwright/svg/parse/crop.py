"""Turns a picture's `focus` and `zoom` into a placing that always covers its frame."""

from collections.abc import Mapping
from typing import NamedTuple

from deckwright.geometry import Box, Matrix
from deckwright.svg.parse import values
from deckwright.units import Size

_MOST_ZOOM = 20
_MIDDLE = dict.fromkeys(("center", "centre", "middle"), 0.5)
_ACROSS, _DOWN = {"left": 0.0, "right": 1.0}, {"top": 0.0, "bottom": 1.0}
_FOCUS = "a place in the picture, such as `top`, `bottom left`, or `30% 20%` from its left and top"


class Crop(NamedTuple):
    """The point of a picture to keep in view, as shares of its sides, and how far to enlarge it."""

    x: float
    y: float
    zoom: float

    def fit(self, picture: Size, frame: Box) -> Matrix:
        """The point comes as near to the frame's middle as it can without leaving a gap."""
        scale = max(frame.width / picture.width, frame.height / picture.height) * self.zoom
        left = _offset(self.x, picture.width * scale, frame.width)
        top = _offset(self.y, picture.height * scale, frame.height)
        return (scale, 0.0, 0.0, scale, frame.left + left, frame.top + top)


def read_crop(attributes: Mapping[str, str]) -> Crop | None:
    """Either may be empty, as a card's field is."""
    if "focus" not in attributes and "zoom" not in attributes:
        return None
    text = attributes.get("zoom", "").strip() or "1"
    zoom = values.length("zoom", text, whole=1.0)
    if not 1 <= zoom <= _MOST_ZOOM:
        expected = f"a number from 1, which just covers the frame, to {_MOST_ZOOM}, or one such as 150%"
        raise values.bad("zoom", text, expected)
    return Crop(*_focus(attributes.get("focus", "")), zoom)


def _offset(share: float, picture: float, frame: float) -> float:
    return min(max(frame / 2 - share * picture, frame - picture), 0.0)


def _focus(text: str) -> tuple[float, float]:
    words = values.split(text.lower())
    if len(words) > 2 or (len(words) == 1 and not words[0].isalpha()):
        raise values.bad("focus", text, _FOCUS)
    across, down = [*words, "center", "center"][:2]
    if across in _DOWN or down in _ACROSS:
        across, down = down, across
    try:
        x, y = (
            sides[word] if word in sides else values.length("focus", word, whole=1.0)
            for word, sides in ((across, _ACROSS | _MIDDLE), (down, _DOWN | _MIDDLE))
        )
    except values.BadValue:
        raise values.bad("focus", text, _FOCUS) from None
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise values.bad("focus", text, _FOCUS)
    return x, y
