"""Turns a face into pixels, with cairo."""

import contextlib
import math
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary

from PIL import Image

from deckwright.display.bitmaps import Bitmap
from deckwright.display.cairo import CairoPath
from deckwright.display.cairo import cairocffi as cairo
from deckwright.display.face import BLACK, Colour, Face, Glyphs, Group, Item, Paint, Picture, Shape
from deckwright.display.pictures.fitting import PictureFitter, PictureNeeds
from deckwright.display.pictures.recent import RecentPixels
from deckwright.geometry import IDENTITY, Box, Outline
from deckwright.text.font import Font, Word
from deckwright.units import DPI, INCH

_MOST_KEPT = 2_000_000  # pixels in a surface that is used again: a tarot card has fewer


class Rasteriser:
    """Draws faces as pixels. It keeps the paths and pictures that they share, and threads may share it."""

    def __init__(self) -> None:
        self._paths: WeakKeyDictionary[Shape | Group, CairoPath] = WeakKeyDictionary()
        self._word_path = lru_cache(maxsize=8192)(_word_path)
        self._resampled = RecentPixels[bytearray](32)
        self._fitter = PictureFitter(PictureNeeds(lossy=False, paintings_only=True))
        self._spare: list[Any] = []  # surfaces that no thread is drawing on

    def face(
        self, face: Face, dpi: float = DPI, bleed: float = 0.0, pixels: tuple[int, int] | None = None
    ) -> Image.Image:
        """The face on white. With `pixels`, the trim and bleed are stretched to exactly that size."""
        box = face.trim.grown(bleed)
        pixels = pixels or (max(1, round(box.width * dpi / INCH)), max(1, round(box.height * dpi / INCH)))
        return self.items(self._fitter.for_pixels(face.items, box, pixels), box, pixels)

    def items(
        self, items: Iterable[Item], box: Box, pixels: tuple[int, int], alpha: bool = False
    ) -> Image.Image:
        """What lies in `box`, as RGB on white or as RGBA on nothing."""
        surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, *pixels) if alpha else self._opaque_surface(pixels)
        context = cairo.Context(surface)
        if not alpha:
            context.set_source_rgb(1, 1, 1)
            context.paint()
        context.scale(pixels[0] / box.width, pixels[1] / box.height)
        context.translate(-box.left, -box.top)
        self._draw(context, items)
        surface.flush()
        mode, layout = ("RGBA", "BGRa") if alpha else ("RGB", "BGRX")
        image = Image.frombytes(mode, pixels, surface.get_data(), "raw", layout, surface.get_stride())
        if not alpha and pixels[0] * pixels[1] <= _MOST_KEPT:
            self._spare.append(surface)
        return image

    def _opaque_surface(self, pixels: tuple[int, int]) -> Any:
        """The last one again if it fits, since fresh memory for each card costs a quarter of its time."""
        with contextlib.suppress(IndexError):
            surface = self._spare.pop()
            if (surface.get_width(), surface.get_height()) == pixels:
                return surface
        return cairo.ImageSurface(cairo.FORMAT_RGB24, *pixels)

    def _add_path(self, context: Any, item: Shape | Group, outline: Outline) -> None:
        path = self._paths.get(item) or self._paths.setdefault(item, CairoPath(outline))
        path.add_to(context)

    def _draw(self, context: Any, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Shape):
                self._add_path(context, item, item.outline)
                _paint_path(context, item)
                continue
            context.save()
            if isinstance(item, Group):
                self._draw_group(context, item)
            elif isinstance(item, Glyphs):
                self._draw_glyphs(context, item)
            else:
                self._draw_picture(context, item)
            context.restore()

    def _draw_group(self, context: Any, group: Group) -> None:
        if group.matrix != IDENTITY:
            context.transform(cairo.Matrix(*group.matrix))
        if group.clip:
            self._add_path(context, group, group.clip.outline)
            _set_fill_rule(context, group.clip.even_odd)
            context.clip()
        if not group.is_layer:
            self._draw(context, group.items)
            return
        context.push_group()
        self._draw(context, group.items)
        context.pop_group_to_source()
        if group.blend != "normal":
            name = group.blend.upper().replace("-", "_")
            operator = getattr(cairo, f"OPERATOR_{name}", None) or getattr(cairo, f"OPERATOR_HSL_{name}")
            context.set_operator(operator)
        context.paint_with_alpha(group.opacity)

    def _draw_glyphs(self, context: Any, run: Glyphs) -> None:
        scale = run.size / run.font.units
        context.transform(cairo.Matrix(scale, 0, 0, scale, run.x, run.y))
        behind = 0.0  # every call of cairo makes threads take turns, so spaces make none
        for word in run.words:
            if word.ink:
                context.translate(behind, 0)
                self._word_path(run.font, word).add_to(context)
                behind = 0.0
            behind += word.width
        context.set_source_rgba(*run.fill)
        _set_fill_rule(context, even_odd=False)
        context.fill()

    def _draw_picture(self, context: Any, picture: Picture) -> None:
        box = picture.bounds
        across = math.hypot(*context.user_to_device_distance(box.width, 0))
        down = math.hypot(*context.user_to_device_distance(0, box.height))
        width = max(1, min(picture.bitmap.size[0], round(across)))
        height = max(1, min(picture.bitmap.size[1], round(down)))
        bitmap, size = picture.bitmap, (width, height)
        pixels = self._resampled.get((bitmap.digest, size), partial(_resampled, bitmap, size))
        context.transform(cairo.Matrix(box.width / width, 0, 0, box.height / height, box.left, box.top))
        # A surface of its own for each use: cairo's may not be shared between threads.
        kind = cairo.FORMAT_ARGB32 if bitmap.transparent else cairo.FORMAT_RGB24
        context.set_source_surface(cairo.ImageSurface(kind, width, height, pixels, 4 * width))
        context.get_source().set_extend(cairo.EXTEND_PAD)
        context.rectangle(0, 0, width, height)
        context.fill()


def _set_fill_rule(context: Any, even_odd: bool) -> None:
    context.set_fill_rule(cairo.FILL_RULE_EVEN_ODD if even_odd else cairo.FILL_RULE_WINDING)


def _paint_path(context: Any, shape: Shape) -> None:
    if shape.fill:
        _set_paint(context, shape.fill)
        _set_fill_rule(context, shape.even_odd)
        context.fill_preserve()
    if stroke := shape.stroke:
        _set_paint(context, stroke.paint)
        context.set_line_width(stroke.width)
        context.set_line_cap(getattr(cairo, f"LINE_CAP_{stroke.cap.upper()}"))
        context.set_line_join(getattr(cairo, f"LINE_JOIN_{stroke.join.upper()}"))
        context.set_miter_limit(stroke.miter_limit)
        context.set_dash(stroke.dashes, stroke.dash_offset)
        context.stroke_preserve()
    context.new_path()


def _set_paint(context: Any, paint: Paint) -> None:
    if isinstance(paint, Colour):
        context.set_source_rgba(*paint)
        return
    # cairo rounds the points to 1/65536, and takes a very short gradient for one of no length.
    zoom = 1000 if max(map(abs, paint.points)) < 0.1 else 1
    points = [zoom * value for value in paint.points]
    pattern = (cairo.LinearGradient if len(points) == 4 else cairo.RadialGradient)(*points)
    for offset, colour in paint.stops:
        pattern.add_color_stop_rgba(offset, *colour[:3], paint.alpha)
    pattern.set_matrix(cairo.Matrix(*paint.matrix).inverted() * cairo.Matrix(xx=zoom, yy=zoom))
    context.set_source(pattern)


def _word_path(font: Font, word: Word) -> CairoPath:
    return CairoPath(Glyphs(font, font.units, 0.0, 0.0, (word,), BLACK, None).outline())


def _resampled(bitmap: Bitmap, size: tuple[int, int]) -> bytearray:
    image, (mode, layout) = bitmap.image, ("RGBA", "BGRa") if bitmap.transparent else ("RGB", "BGRX")
    if image.size != size:
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    return bytearray((image if image.mode == mode else image.convert(mode)).tobytes("raw", layout))
