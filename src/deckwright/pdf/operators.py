"""Turns the items of a face into PDF operators, with y down. What items share is written once."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from weakref import WeakKeyDictionary

from deckwright.colour.palette import Palette
from deckwright.display.face import Colour, Glyphs, Gradient, Group, Item, Paint, Picture, Shape, Stroke
from deckwright.geometry import IDENTITY, Box, Matrix, Outline
from deckwright.pdf.fonts import EmbeddedFont
from deckwright.pdf.images import PackedImages, add_image
from deckwright.pdf.objects import ObjectTable, number, numbers, precise
from deckwright.text.font import Font
from deckwright.units import INCH

BLENDS = "/B"  # starts the name of each resource that blends with what lies under it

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
        self.images = PackedImages()
        self._paths: WeakKeyDictionary[Shape | Group, str] = WeakKeyDictionary()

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

    def __init__(self, objects: ObjectTable, palette: Palette, shared: SharedEncodings) -> None:
        self._objects, self._palette, self._shared = objects, palette, shared
        self._known: defaultdict[int, dict[Item, str]] = defaultdict(dict)
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._colours: dict[tuple[Colour, bool], str] = {}
        self._text_starts: dict[tuple[Font, float, Colour], str] = {}
        self._shadings: dict[tuple[object, ...], int] = {}
        self._images: dict[tuple[str, int], str] = {}

    def items(self, items: Iterable[Item], scale: float = 1.0) -> str:
        """`scale` is how much the items are magnified in print, where the palette minds."""
        known, parts = self._known[round(2 * math.log2(scale))], []  # in steps, so that art stays shared
        for item in items:
            text = known.get(item)
            if text is None:
                text = known[item] = self._item(item, scale)
            elif len(text) > _WORTH_A_FORM and item.bounds:
                text = known[item] = self._call(text, item.bounds)
            parts.append(text)
        return "\n".join(parts)

    def embed_fonts(self) -> None:
        for font in self._fonts.values():
            font.embed()

    def colour(self, colour: Colour, broad: bool = False) -> str:
        """The operator that fills with a colour. In upper case it strokes."""
        key = (colour, broad)
        if key not in self._colours:
            self._colours[key] = f"{numbers(self._palette.colour(colour, broad))} {self._palette.operator} "
        return self._colours[key]

    def _item(self, item: Item, scale: float) -> str:
        if isinstance(item, Glyphs):
            return self._glyphs(item)
        if isinstance(item, Shape):
            return self._shape(item, scale) if item.bounds else ""
        if isinstance(item, Group):
            return self._group(item, scale)
        return self._picture(item, scale)

    def _glyphs(self, run: Glyphs) -> str:
        font = self._fonts.get(run.font)
        if font is None:
            font = self._fonts[run.font] = EmbeddedFont(run.font, self._objects)
        key = (run.font, run.size, run.fill)
        start = self._text_starts.get(key)
        if start is None:
            size = precise([run.size])
            start = self._text_starts[key] = f"BT {self.colour(run.fill)}{font.name} 1 Tf {size} 0 0 -{size}"
        return self._faded(
            f"{start} {run.x:.3f} {run.y:.3f} Tm[{font.array(run.words)}]TJ ET", run.fill.alpha
        )

    def _shape(self, shape: Shape, scale: float) -> str:
        box, fill = shape.bounds, shape.fill
        assert box
        outline = self._shared.path(shape, shape.outline)
        stroke = shape.stroke if shape.stroke and shape.stroke.width > 0 else None
        broad = self._palette.is_broad(shape, scale)
        rule = "*" if shape.even_odd else ""
        parts = []
        if isinstance(fill, Colour):
            parts.append(self._faded(f"{self.colour(fill, broad)}{outline} f{rule}", fill.alpha))
        elif fill:
            shading = self._objects.name("Shading", self._shading(fill))
            parts.append(
                self._faded(f"q {outline} W{rule} n {transform(fill.matrix)}{shading} sh Q", fill.alpha)
            )
        if stroke:
            broad = (broad and stroke.paint == fill) or self._palette.is_broad_line(stroke, scale)
            text = f"{self._stroke_paint(stroke.paint, broad)}{_line_style(stroke)}{outline} S"
            if isinstance(stroke.paint, Gradient):  # a pattern lies in the space of the form that uses it
                text = self._call(text, box)
            parts.append(self._faded(f"q {text} Q" if stroke.dashes else text, stroke.paint.alpha))
        return " ".join(parts)

    def _stroke_paint(self, paint: Paint, broad: bool) -> str:
        if isinstance(paint, Colour):
            return self.colour(paint, broad).upper()
        pattern = f"<</PatternType 2/Shading {self._shading(paint)} 0 R/Matrix[{precise(paint.matrix)}]>>"
        return f"/Pattern CS {self._objects.name('Pattern', self._objects.add(pattern))} SCN "

    def _shading(self, gradient: Gradient) -> int:
        key = (gradient.points, gradient.stops)
        if key not in self._shadings:
            stops = self._palette.stops(gradient)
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
            function = self._objects.add(
                f"<</FunctionType 3/Domain[0 1]/Functions[{functions}]/Encode[{'0 1 ' * len(spans)}]"
                f"/Bounds[{precise(start[0] for start, _ in spans[1:])}]>>"
            )
            self._shadings[key] = self._objects.add(
                f"<</ShadingType {len(gradient.points) // 2}/ColorSpace{self._palette.space}"
                f"/Coords[{precise(gradient.points)}]/Extend[true true]/Function {function} 0 R>>"
            )
        return self._shadings[key]

    def _picture(self, picture: Picture, scale: float) -> str:
        bitmap, box = picture.bitmap, picture.bounds
        if not (box.width and box.height):
            return ""
        dpi = INCH * min(bitmap.size[0] / box.width, bitmap.size[1] / box.height) / scale
        key = (bitmap.digest, self._palette.reduction(dpi))
        if key not in self._images:
            index = add_image(self._objects, self._palette.bitmap(bitmap, key[1]), self._shared.images)
            self._images[key] = self._objects.name("XObject", index)
        matrix = (box.width, 0.0, 0.0, -box.height, box.left, box.bottom)
        return f"q {transform(matrix)}{self._images[key]} Do Q"

    def _group(self, group: Group, scale: float) -> str:
        if self._palette.minds_size:
            scale = max(scale * max(math.hypot(*group.matrix[:2]), math.hypot(*group.matrix[2:4])), 1e-9)
        text = self.items(group.items, scale)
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
            state = self._objects.add(f"<</BM/{group.blend.title().replace('-', '')}>>")
            text = f"q {self._objects.name('ExtGState', state, BLENDS[1])} gs {text} Q"
        return self._faded(text, group.opacity)

    def _call(self, text: str, bounds: Box, entries: str = "") -> str:
        """Store operators as a form, and give the operator that draws it."""
        box = bounds.grown(max(bounds.width, bounds.height, 1) / 2)  # bounds leave out the tips of mitres
        index = self._objects.form(text, box, entries)
        return f"{self._objects.name('XObject', index, BLENDS[1] if BLENDS in text else '')} Do"

    def _faded(self, text: str, alpha: float) -> str:
        if alpha >= 1:
            return text
        state = self._objects.add(f"<</ca {number(alpha)}/CA {number(alpha)}>>")
        return f"q {self._objects.name('ExtGState', state)} gs {text} Q"


def _line_style(stroke: Stroke) -> str:
    style = f"{precise([stroke.width])} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j "
    if stroke.join == "miter":
        style += f"{number(max(stroke.miter_limit, 1))} M "
    if any(stroke.dashes):
        period = 2 * sum(stroke.dashes)  # PDF has no negative offset
        style += f"[{precise(stroke.dashes)}]{precise([stroke.dash_offset % period])} d "
    return style
