"""Turns a face's text into warnings: outside the safe area, or too small to read."""

from collections.abc import Iterator

from deckwright.display.face import Face, Glyphs, PrintedText
from deckwright.findings import note, warning
from deckwright.geometry import Box, Point, transformed, union
from deckwright.pieces.cuts import Cut
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.placing import Placed, flatten, points_along
from deckwright.units import MM

SMALLEST_TYPE = 6.0
_LOST_IN_A_FOLD = 14.0  # points; larger type reads across one
_FOLD = 1.5 * MM
_SLACK = 0.5  # text set right on the safe line has serifs and curves that lean over it


def check_texts(face: Face, cut: Cut) -> Iterator[Flaw]:
    inset = cut.safe_inset
    safe = face.trim.grown(-inset)
    for text in face.texts:
        if text.size < SMALLEST_TYPE - 0.05:
            summary = f"type is as small as {text.size:.1f} pt; under {SMALLEST_TYPE:g} pt it is hard to read"
            hint = "raise its `font-size` or `min-font-size`; the size in print counts, after any scaling"
            yield Flaw(warning("small-type", summary, text.where, hint, detail=_quoted(text)), -text.size)
        yield from _check_cutout(face, text, cut)
        yield from _check_folds(text, cut)
        if cut.fills_box and safe.contains(text.ink, _SLACK):
            continue
        over = max((cut.distance(*point) + inset for point in _ink(face, text, cut)), default=0.0)
        if over > _SLACK:
            summary = f"text lies up to {over / MM:.1f} mm outside the safe area, where the cut may take it"
            hint = f"keep it {inset:.3g} pt ({inset / MM:.1f} mm) inside the trim; `-t proof` draws the line"
            yield Flaw(warning("outside-safe-area", summary, text.where, hint, detail=_quoted(text)), over)


def _check_cutout(face: Face, text: PrintedText, cut: Cut) -> Iterator[Flaw]:
    if not (cut.cutout and (shared := cut.cutout.margin.grown(-_SLACK).overlap(text.ink))):
        return
    name, hole, margin = cut.cutout
    slanted = any(part.matrix[0] and part.matrix[1] for part, _, _ in _runs(face, text))
    if slanted and not any(shared.contains(Box(*point, *point)) for point in _ink(face, text, cut)):
        return
    depth, edge = (margin.bottom, "top") if hole.top <= 0 else (cut.size.height - margin.top, "foot")
    summary = f"text lies where The Game Crafter cuts the {name}, which may take it"
    hint = (
        f"in the middle, keep it {depth:.0f} pt ({depth / MM:.1f} mm) from the {edge}; `-t proof` shows where"
    )
    finding = warning("outside-safe-area", summary, text.where, hint, detail=_quoted(text))
    yield Flaw(finding, shared.height, name)


def _check_folds(text: PrintedText, cut: Cut) -> Iterator[Flaw]:
    """Only a note: a board that is kept flat has no fold."""
    if text.size < _LOST_IN_A_FOLD and any(Box(*fold).grown(_FOLD).overlap(text.ink) for fold in cut.folds):
        summary = "small text lies where the board folds, and the crease may hide some of it"
        hint = f"keep it {_FOLD / MM:.1f} mm from the fold; `-t proof` draws the line"
        yield Flaw(note("text-on-fold", summary, text.where, hint, detail=_quoted(text)), -text.size)


def _quoted(text: PrintedText) -> str:
    words = " ".join(text.text.split())
    return f"the text: {words[:50]}{'...' * (len(words) > 50)}"


def _runs(face: Face, text: PrintedText) -> list[tuple[Placed, Glyphs, Box]]:
    return [
        (part, part.item, box)
        for part in flatten(map(Placed, face.items), lambda part: _touches(part, text.ink))
        if isinstance(part.item, Glyphs) and part.item.bounds
        if text.ink.contains(box := part.item.bounds.transformed(part.matrix), 0.01)
    ]


def _ink(face: Face, text: PrintedText, cut: Cut) -> Iterator[Point]:
    """Points around what the text shows. Its box is too generous where it is turned or clipped."""
    runs = _runs(face, text)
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
