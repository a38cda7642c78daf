"""Turns the items of a face into PDF operators, with y down. The same items always give the same."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from weakref import WeakKeyDictionary

from deckwright.colour.palette import Palette
from deckwright.display.face import Colour, Glyphs, Gradient, Group, Item, Paint, Picture, Shape, Stroke
from deckwright.geometry import IDENTITY, Box, Matrix, Outline
from deckwright.pdf.fonts import spelt
from deckwright.pdf.images import pdf_image
from deckwright.pdf.resources import BLENDS, Form, PdfResources, PlainObject
from deckwright.pdf.syntax import number, numbers, precise
from deckwright.text.font import Font, Word

_WORTH_A_FORM = 600  # characters; shorter operators cost less to repeat than to call
_VERBS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_SEGMENTS = {
    digits: {
        verb: f"%.{digits}f " * count + _VERBS[verb] for verb, count in zip("MLCZ", (2, 2, 6, 0), strict=True)
    }
    for digits in (3, 6)
}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


class SharedEncodings:
    """What is slow to write and alike in every file, such as those for each paper."""

    def __init__(self) -> None:
        self._words: dict[Word, str] = {}
        self._paths: WeakKeyDictionary[Shape | Group, str] = WeakKeyDictionary()

    def words(self, run: Glyphs) -> str:
        known = self._words
        return "|".join([known.get(it) or known.setdefault(it, spelt(run.font, it)) for it in run.words])

    def path(self, item: Shape | Group, outline: Outline) -> str:
        return self._paths.get(item) or self._paths.setdefault(item, path(outline))


def path(outline: Outline) -> str:
    # Art drawn in a tiny viewBox is magnified later, and needs more digits.
    tiny = all(abs(value) < 10 for _, points in outline for value in points)
    formats = _SEGMENTS[6 if tiny else 3]
    text = " ".join([formats[verb] % points for verb, points in outline])
    return text.replace(".000000 " if tiny else ".000 ", " ")


def transform(matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f"{precise(matrix)} cm "


class Operators:
    """Every item sets the colours and line style that it uses, and leaves all else as it was."""

    def __init__(self, resources: PdfResources, palette: Palette, shared: SharedEncodings) -> None:
        self._resources, self.palette, self._shared = resources, palette, shared
        self._known: defaultdict[tuple[float, bool], dict[Item, str]] = defaultdict(dict)
        self._colours: dict[tuple[Colour, bool], str] = {}
        self._text_starts: dict[tuple[Font, float, Colour], tuple[str, str]] = {}
        self._shadings: dict[tuple[object, ...], str] = {}

    def items(self, items: Iterable[Item], scale: float = 1.0, in_art: bool = False) -> str:
        """`scale` is how much the items are magnified in print, where the palette minds.

        Long operators become a form, so that a file holds them once however many faces have them. Those
        `in_art` need not, as the art is a form itself.
        """
        known, parts = self._known[scale, in_art], []
        for item in items:
            text = known.get(item)
            if text is None:
                text = self._item(item, scale, in_art)
                if len(text) > _WORTH_A_FORM and not in_art and "{" not in text and item.bounds:
                    text = self._call(text, item.bounds)
                known[item] = text
            parts.append(text)
        return "\n".join(parts)

    def colour(self, colour: Colour, broad: bool = False) -> str:
        """The operator that fills with a colour. In upper case it strokes."""
        key = (colour, broad)
        if key not in self._colours:
            self._colours[key] = f"{numbers(self.palette.colour(colour, broad))} {self.palette.operator} "
        return self._colours[key]

    def _item(self, item: Item, scale: float, in_art: bool) -> str:
        if isinstance(item, Glyphs):
            return self._glyphs(item)
        if isinstance(item, Shape):
            return self._shape(item, scale) if item.bounds else ""
        if isinstance(item, Group):
            return self._group(item, scale, in_art)
        return self._picture(item)

    def _glyphs(self, run: Glyphs) -> str:
        key = (run.font, run.size, run.fill)
        if key not in self._text_starts:
            font, size = self._resources.add(run.font), precise([run.size])
            self._text_starts[key] = font, f"BT {self.colour(run.fill)}{font} 1 Tf {size} 0 0 -{size}"
        font, start = self._text_starts[key]
        text = f"{start} {run.x:.3f} {run.y:.3f} Tm[{{{font} {self._shared.words(run)}}}]TJ ET"
        return self._faded(text, run.fill.alpha)

    def _shape(self, shape: Shape, scale: float) -> str:
        box, fill = shape.bounds, shape.fill
        assert box
        outline = self._shared.path(shape, shape.outline)
        stroke = shape.stroke if shape.stroke and shape.stroke.width > 0 else None
        broad = self.palette.is_broad(shape, scale)
        rule = "*" if shape.even_odd else ""
        parts = []
        if isinstance(fill, Colour):
            parts.append(self._faded(f"{self.colour(fill, broad)}{outline} f{rule}", fill.alpha))
        elif fill:
            shading = self._resources.add(PlainObject("Shading", self._shading(fill)))
            parts.append(
                self._faded(f"q {outline} W{rule} n {transform(fill.matrix)}{shading} sh Q", fill.alpha)
            )
        if stroke:
            broad = (broad and stroke.paint == fill) or self.palette.is_broad_line(stroke, scale)
            text = f"{self._stroke_paint(stroke.paint, broad)}{_line_style(stroke)}{outline} S"
            if isinstance(stroke.paint, Gradient):  # a pattern lies in the space of the form that uses it
                text = self._call(text, box)
            parts.append(self._faded(f"q {text} Q" if stroke.dashes else text, stroke.paint.alpha))
        return " ".join(parts)

    def _stroke_paint(self, paint: Paint, broad: bool) -> str:
        if isinstance(paint, Colour):
            return self.colour(paint, broad).upper()
        pattern = f"<</PatternType 2/Shading {self._shading(paint)}/Matrix[{precise(paint.matrix)}]>>"
        return f"/Pattern CS {self._resources.add(PlainObject('Pattern', pattern))} SCN "

    def _shading(self, gradient: Gradient) -> str:
        key = (gradient.points, gradient.stops)
        if key not in self._shadings:
            stops = self.palette.stops(gradient)
            stops = [
                (0.0, stops[0][1]),
                *((round(offset, 5), ink) for offset, ink in stops),
                (1.0, stops[-1][1]),
            ]
            spans = [(start, end) for start, end in pairwise(stops) if start[0] < end[0]]
            functions = "".join(
                f"<</FunctionType 2/Domain[0 1]/N 1/C0[{numbers(start[1])}]/C1[{numbers(end[1])}]>>"
                for start, end in spans
            )
            function = (
                f"<</FunctionType 3/Domain[0 1]/Functions[{functions}]/Encode[{'0 1 ' * len(spans)}]"
                f"/Bounds[{precise(start[0] for start, _ in spans[1:])}]>>"
            )
            self._shadings[key] = (
                f"<</ShadingType {len(gradient.points) // 2}/ColorSpace{self.palette.space}"
                f"/Coords[{precise(gradient.points)}]/Extend[true true]/Function{function}>>"
            )
        return self._shadings[key]

    def _picture(self, picture: Picture) -> str:
        bitmap, box = self.palette.bitmap(picture.bitmap), picture.bounds
        if not (box.width and box.height):
            return ""
        name = self._resources.add_image(bitmap.digest, partial(pdf_image, bitmap))
        matrix = (box.width, 0.0, 0.0, -box.height, box.left, box.bottom)
        return f"q {transform(matrix)}{name} Do Q"

    def _group(self, group: Group, scale: float, in_art: bool) -> str:
        if self.palette.minds_size:
            scale = max(scale * max(math.hypot(*group.matrix[:2]), math.hypot(*group.matrix[2:4])), 1e-9)
        text = self.items(group.items, scale, in_art or group.shared)
        if clip := group.clip:
            if not clip.outline:
                return ""
            text = f"{self._shared.path(group, clip.outline)} W{'*' if clip.even_odd else ''} n {text}"
        if group.clip or group.matrix != IDENTITY:
            text = f"q {transform(group.matrix)}{text} Q"
        if not (group.is_layer or group.shared):
            return text
        if not group.bounds:
            return ""
        if not group.is_layer:
            return self._call(text, group.bounds)
        text = self._call(text, group.bounds, "/Group<</S/Transparency/I true>>")
        if group.blend != "normal":
            state = PlainObject("ExtGState", f"<</BM/{group.blend.title().replace('-', '')}>>")
            text = f"q {self._resources.add(state, blends=True)} gs {text} Q"
        return self._faded(text, group.opacity)

    def _call(self, text: str, bounds: Box, entries: str = "") -> str:
        """Store operators as a form, and give the operator that draws it."""
        box = bounds.grown(max(bounds.width, bounds.height, 1) / 2)  # bounds leave out the tips of mitres
        form = Form(f"/BBox[{numbers(box)}]{entries}", text)
        return f"{self._resources.add(form, blends=BLENDS in text)} Do"

    def _faded(self, text: str, alpha: float) -> str:
        if alpha >= 1:
            return text
        state = PlainObject("ExtGState", f"<</ca {number(alpha)}/CA {number(alpha)}>>")
        return f"q {self._resources.add(state)} gs {text} Q"


def _line_style(stroke: Stroke) -> str:
    style = f"{precise([stroke.width])} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j "
    if stroke.join == "miter":
        style += f"{number(max(stroke.miter_limit, 1))} M "
    if any(stroke.dashes):
        period = 2 * sum(stroke.dashes)  # PDF has no negative offset
        style += f"[{precise(stroke.dashes)}]{precise([stroke.dash_offset % period])} d "
    return style
