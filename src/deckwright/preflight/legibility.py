"""Turns a face's text into warnings: outside the safe area, or too small to read."""

from __future__ import annotations

import math
from collections.abc import Iterator

from deckwright.display.face import Face, Glyphs, PrintedText
from deckwright.findings import warning
from deckwright.geometry import Box, Outline, transformed, union
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.placing import Placed, flatten
from deckwright.units import MM, SAFE, Size

SMALLEST_TYPE = 6.0
_SLACK = 0.5  # text set right on the safe line has serifs and curves that lean over it
_STEPS = (0.25, 0.5, 0.75, 1.0)

Point = tuple[float, float]


def safe_inset(size: Size) -> float:
    """Less on a thin panel or a tiny token, which would otherwise have no safe area at all."""
    return min(SAFE, min(size) / 4)


def check_texts(face: Face, round: bool) -> Iterator[Flaw]:
    inset = safe_inset(face.size)
    safe = face.trim.grown(-inset)
    for text in face.texts:
        if text.size < SMALLEST_TYPE - 0.05:
            summary = f"type is as small as {text.size:.1f} pt; under {SMALLEST_TYPE:g} pt it is hard to read"
            hint = "raise its `font-size` or `min-font-size`; the size in print counts, after any scaling"
            yield Flaw(warning("small-type", summary, text.where, hint, detail=_quoted(text)), -text.size)
        if not round and safe.contains(text.ink, _SLACK):
            continue
        over = max((_beyond(safe, round, *point) for point in _ink(face, text, round)), default=0.0)
        if over > _SLACK:
            summary = f"text lies up to {over / MM:.1f} mm outside the safe area, where the cut may take it"
            hint = f"keep it {inset:.3g} pt ({inset / MM:.1f} mm) inside the trim; `-t proof` draws the line"
            yield Flaw(warning("outside-safe-area", summary, text.where, hint, detail=_quoted(text)), over)


def _quoted(text: PrintedText) -> str:
    words = " ".join(text.text.split())
    return f"the text: {words[:50]}{'...' * (len(words) > 50)}"


def _beyond(safe: Box, round: bool, x: float, y: float) -> float:
    if round:
        return math.hypot(x - safe.left - safe.width / 2, y - safe.top - safe.height / 2) - safe.width / 2
    return max(safe.left - x, x - safe.right, safe.top - y, y - safe.bottom)


def _ink(face: Face, text: PrintedText, round: bool) -> Iterator[Point]:
    """Points around what the text shows. Its box is too generous where it is turned or clipped."""
    runs = [
        (piece, piece.item, box)
        for piece in flatten(map(Placed, face.items), lambda piece: _touches(piece, text.ink))
        if isinstance(piece.item, Glyphs) and piece.item.bounds
        if text.ink.contains(box := piece.item.bounds.transformed(piece.matrix), 0.01)
    ]
    letters = union(box for _, _, box in runs)
    slanted = any(piece.matrix[0] and piece.matrix[1] for piece, _, _ in runs)
    if not letters or not (slanted or letters.contains(text.ink, 0.01)):
        # Icons, or letters that became shapes or pixels, make up the rest.
        yield from _points(text.ink.outline())
        return
    for piece, run, _ in runs:
        if not (seen := piece.bounds):
            continue
        if not (slanted or round):
            yield from _points(seen.outline())
            continue
        for x, y in _points(transformed(run.outline(), piece.matrix)):
            yield min(max(x, seen.left), seen.right), min(max(y, seen.top), seen.bottom)


def _touches(piece: Placed, box: Box) -> Box | None:
    return piece.item.bounds and piece.item.bounds.transformed(piece.matrix).overlap(box)


def _points(outline: Outline) -> Iterator[Point]:
    x = y = 0.0
    for verb, p in outline:
        if verb == "C":
            for t in _STEPS:
                a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                yield a * x + b * p[0] + c * p[2] + d * p[4], a * y + b * p[1] + c * p[3] + d * p[5]
        elif p:
            yield p[0], p[1]
        if p:
            x, y = p[-2:]
