"""Turns a face's text into warnings: outside the safe area, or too small to read."""

from collections.abc import Iterator

from deckwright.display.face import Face, Glyphs, PrintedText
from deckwright.findings import warning
from deckwright.geometry import Box, transformed, union
from deckwright.pieces.cuts import Cut
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.placing import Placed, Point, flatten, points_along
from deckwright.units import MM

SMALLEST_TYPE = 6.0
_SLACK = 0.5  # text set right on the safe line has serifs and curves that lean over it


def check_texts(face: Face, cut: Cut) -> Iterator[Flaw]:
    inset = cut.safe_inset
    safe = face.trim.grown(-inset)
    for text in face.texts:
        if text.size < SMALLEST_TYPE - 0.05:
            summary = f"type is as small as {text.size:.1f} pt; under {SMALLEST_TYPE:g} pt it is hard to read"
            hint = "raise its `font-size` or `min-font-size`; the size in print counts, after any scaling"
            yield Flaw(warning("small-type", summary, text.where, hint, detail=_quoted(text)), -text.size)
        if cut.fills_box and safe.contains(text.ink, _SLACK):
            continue
        over = max((cut.distance(*point) + inset for point in _ink(face, text, cut)), default=0.0)
        if over > _SLACK:
            summary = f"text lies up to {over / MM:.1f} mm outside the safe area, where the cut may take it"
            hint = f"keep it {inset:.3g} pt ({inset / MM:.1f} mm) inside the trim; `-t proof` draws the line"
            yield Flaw(warning("outside-safe-area", summary, text.where, hint, detail=_quoted(text)), over)


def _quoted(text: PrintedText) -> str:
    words = " ".join(text.text.split())
    return f"the text: {words[:50]}{'...' * (len(words) > 50)}"


def _ink(face: Face, text: PrintedText, cut: Cut) -> Iterator[Point]:
    """Points around what the text shows. Its box is too generous where it is turned or clipped."""
    runs = [
        (part, part.item, box)
        for part in flatten(map(Placed, face.items), lambda part: _touches(part, text.ink))
        if isinstance(part.item, Glyphs) and part.item.bounds
        if text.ink.contains(box := part.item.bounds.transformed(part.matrix), 0.01)
    ]
    letters = union(box for _, _, box in runs)
    slanted = any(part.matrix[0] and part.matrix[1] for part, _, _ in runs)
    if not letters or not (slanted or letters.contains(text.ink, 0.01)):
        # Icons, or letters that became shapes or pixels, make up the rest.
        yield from points_along(text.ink.outline())
        return
    for part, run, _ in runs:
        if not (seen := part.bounds):
            continue
        if cut.fills_box and not slanted:
            yield from points_along(seen.outline())
            continue
        for x, y in points_along(transformed(run.outline(), part.matrix)):
            yield min(max(x, seen.left), seen.right), min(max(y, seen.top), seen.bottom)


def _touches(part: Placed, box: Box) -> Box | None:
    return part.item.bounds and part.item.bounds.transformed(part.matrix).overlap(box)
