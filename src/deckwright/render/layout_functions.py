"""The functions that a layout can call."""

import html
import math
import re
import zlib
from typing import Any

from markupsafe import Markup

from deckwright.display.face import Colour
from deckwright.display.shapes import mix
from deckwright.display.to_svg import hex_colour
from deckwright.render.board_functions import GRIDS_AND_TRACKS
from deckwright.svg.parse import values
from deckwright.templating.printing import printed


def _noise(*keys: object) -> float:
    """A number from 0 to 1 that looks random, and is always the same for the same keys."""
    first = zlib.crc32("/".join(map(str, keys)).encode())
    return zlib.crc32(str(first * 2654435761).encode()) / 2**32


def _mix(first: str, second: str, share: float = 0.5) -> str:
    """The first colour, moved `share` of the way to the second."""
    try:
        start, end = values.colour("colour", str(first)), values.colour("colour", str(second))
    except values.BadValue as fault:
        raise ValueError(f"`mix` takes two colours, not `{first}` and `{second}`") from fault
    alpha = mix(start, end, share).alpha
    # As in CSS, a see-through colour counts for less: `transparent` fades the other, and adds no black.
    weight = share * end.alpha / alpha if alpha > 0 else share
    channels = mix(start, end, weight)._replace(alpha=alpha)
    mixed = Colour(*(min(max(channel, 0.0), 1.0) for channel in channels))
    return hex_colour(mixed) + (f"{round(mixed.alpha * 255):02x}" if mixed.alpha < 1 else "")


def _qr(text: object) -> dict[str, object]:
    """A QR code's `size` in squares, with its margin, and the `path` of the dark ones."""
    import segno

    # What a macro or a {% set %} block has written is escaped already.
    typed = html.unescape(str(text)) if isinstance(text, Markup) else printed(text)
    try:
        code = segno.make_qr(typed.strip(), error="m", encoding="utf-8")
    except segno.DataOverflowError as fault:
        raise ValueError("this text is too long for a QR code") from fault
    rows = ["".join(map(str, row)) for row in code.matrix_iter()]
    bars = ((bar.start(), y, len(bar[0])) for y, row in enumerate(rows) for bar in re.finditer("1+", row))
    return {"size": len(rows), "path": "".join(f"M{x} {y}h{width}v1h-{width}z" for x, y, width in bars)}


FUNCTIONS: dict[str, Any] = {
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "tan": lambda degrees: math.tan(math.radians(degrees)),
    "atan2": lambda y, x: math.degrees(math.atan2(y, x)),
    "sqrt": math.sqrt,
    "pi": math.pi,
    "noise": _noise,
    "mix": _mix,
    **GRIDS_AND_TRACKS,
    "qr": _qr,
}
