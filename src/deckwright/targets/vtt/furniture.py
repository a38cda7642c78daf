"""The fixed things of a table, at one scale: holders of cards and tokens, and the words beside them."""

import math
from collections.abc import Sequence

from deckwright.targets.vtt.routines import ITSELF, Routine, Widget, assign, id_of
from deckwright.targets.vtt.zones import Zone, one_under_another
from deckwright.units import Size

RIM = 3  # pixels of a holder that show round its cards
CREAM = "#f4efe2"
_OUTLINE = "background: #0002; border: 1px solid #fff3"
_UNSEEN = "background: none; border-color: transparent"
_WORDS = f"color: {CREAM}; text-align: center; pointer-events: none; overflow-wrap: anywhere"
_LETTER = 0.56  # ems; rather more than the usual width of one
_LONGEST_LABEL = 8.0  # ems, unless its piece is wider

_COUNT: Routine = [{"func": "COUNT", "holder": "${thisID}", "variable": "number"}]
_CLOSE_UP: Routine = [
    *_COUNT,
    "var gaps = ${number} - 1",
    "var gaps = max ${gaps} 1",
    "var step = ${PROPERTY reach} / ${gaps}",
    "var step = min ${step} ${PROPERTY pitch}",
    assign(ITSELF, "stackOffsetX", "${step}"),
]


def holder(id: str, size: Size, face_up: bool) -> Widget:
    """It turns over what is dropped on it, so that all lies one way."""
    return {
        "id": id,
        "type": "holder",
        "css": _OUTLINE,
        "borderRadius": round(0.07 * min(size)),
        "dropTarget": {"sort": "card"},
        "dropOffsetX": RIM,
        "dropOffsetY": RIM,
        "onEnter": {"activeFace": int(face_up)},
    }


def stack(id: str, size: Size, face_up: bool, **more: object) -> Zone:
    widget = holder(f"stack/{id}", size, face_up) | more
    return Zone.of(widget, size.width + 2 * RIM, size.height + 2 * RIM)


def row(
    id: str, size: Size, face_up: bool, width: float, also: Routine | None = None, **more: object
) -> Zone:
    """Its cards lie side by side, and overlap once they must. `also` runs whenever their `number` changes."""
    width = max(width, size.width + 2 * RIM + 8)
    routine, pitch = [*_CLOSE_UP, *(also or ())], size.width + 2 * RIM
    widget = holder(f"row/{id}", size, face_up)
    widget["onEnter"]["rotation"] = 0
    widget |= {"stackOffsetX": pitch, "pitch": pitch, "reach": math.floor(width - pitch)}
    widget |= {"enterRoutine": routine, "leaveRoutine": routine}
    return Zone.of(widget | more, width, size.height + 2 * RIM)


def bowl(id: str, deck: str, size: Size, **more: object) -> Zone:
    """For the tokens of one kind."""
    return stack(id, size, True, dropTarget={"deck": deck}, borderRadius=round(min(size) / 2), **more)


def tucked(zone: Zone, depth: int, crosswise: bool) -> Zone:
    """A stack that shows from beneath another. A crosswise one turns about its middle."""
    (widget,) = zone.widgets
    widget = widget | {"z": -depth}
    if crosswise:
        css = {"inline": _UNSEEN, " .handle": {"transform": "rotate(-90deg)"}}
        shift = (zone.height - zone.width) / 2
        widget |= {"rotation": 90, "css": css, "x": shift, "y": -shift}
        return Zone(zone.height, zone.width, (widget,))
    return zone._replace(widgets=(widget,))


class TableWords:
    """Words on the table, in a size that suits its scale."""

    def __init__(self, scale: float) -> None:
        self.em = min(max(round(32 * scale), 11), 16)

    def words(self, id: str, text: str, width: float, lines: int = 1, **more: object) -> Zone:
        css = f"{_WORDS}; font-size: {self.em}px; line-height: 1.15"
        widget = {"id": id, "text": text, "css": css, "layer": -2, "movable": False, "clickable": False}
        return Zone.of(widget | more, width, math.ceil(1.15 * self.em * lines))

    def label(self, text: str, least: float, owner: Sequence[Widget], **more: object) -> Zone:
        """Its id has its text, so that no routine ever sets that."""
        length = _LETTER * self.em * sum(1 + (ord(letter) > 0x2E7F) for letter in text)
        width = max(least, min(length, _LONGEST_LABEL * self.em))
        lines = 1 if length <= width else math.ceil(1.15 * length / width)
        return self.words(f"{owner[0]['id']}/{id_of('label', text)}", text, width, lines, **more)

    def labelled(self, zone: Zone, text: str, **more: object) -> Zone:
        if not (text and zone.widgets):
            return zone
        return one_under_another([zone, self.label(text, zone.width, zone.widgets, **more)], 3)
