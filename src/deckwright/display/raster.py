"""Turns a face into pixels, with cairo."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from PIL import Image

from deckwright.display.bitmaps import Bitmap
from deckwright.display.cairo import cairocffi as cairo
from deckwright.display.face import Colour, Face, Glyphs, Group, Item, Paint, Picture, Shape
from deckwright.geometry import IDENTITY, Box, Outline
from deckwright.text.font import Font, Word
from deckwright.units import DPI, INCH

_VERBS = {
    "M": cairo.PATH_MOVE_TO,
    "L": cairo.PATH_LINE_TO,
    "C": cairo.PATH_CURVE_TO,
    "Z": cairo.PATH_CLOSE_PATH,
}
# Naming these types would run a C parser.
_PATH = cairo.ffi.typeof(cairo.cairo.cairo_append_path).args[1]
_PATH_DATA = dict(_PATH.item.fields)["data"].type


def rasterise(
    face: Face, dpi: float = DPI, bleed: float = 0.0, pixels: tuple[int, int] | None = None
) -> Image.Image:
    """The face on white. With `pixels`, the trim and bleed are stretched to exactly that size."""
    box = face.trim.grown(bleed)
    pixels = pixels or (max(1, round(box.width * dpi / INCH)), max(1, round(box.height * dpi / INCH)))
    return rasterise_items(face.items, box, pixels)


def rasterise_items(
    items: Iterable[Item], box: Box, pixels: tuple[int, int], alpha: bool = False
) -> Image.Image:
    """What lies in `box`, as RGB on white or as RGBA on nothing."""
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32 if alpha else cairo.FORMAT_RGB24, *pixels)
    context = cairo.Context(surface)
    if not alpha:
        context.set_source_rgb(1, 1, 1)
        context.paint()
    context.scale(pixels[0] / box.width, pixels[1] / box.height)
    context.translate(-box.left, -box.top)
    _draw(context, items)
    surface.flush()
    mode, layout = ("RGBA", "BGRa") if alpha else ("RGB", "BGRX")
    image = Image.new(mode, pixels, None)  # `Image.frombytes` would first fill it with black
    image.frombytes(surface.get_data(), "raw", layout, surface.get_stride())
    return image


class _Path:
    """An outline in cairo's own memory layout, so that one call adds all of it."""

    def __init__(self, outline: Outline) -> None:
        data = b"".join(
            struct.pack(f"ii8x{len(points)}d", _VERBS[verb], len(points) // 2 + 1, *points)
            for verb, points in outline
        )
        self._data = cairo.ffi.from_buffer(_PATH_DATA, data)
        self._path = cairo.ffi.new(_PATH, {"data": self._data, "num_data": len(data) // 16})

    def add_to(self, context: Any) -> None:
        cairo.cairo.cairo_append_path(context._pointer, self._path)


_paths: WeakKeyDictionary[Shape | Group, _Path] = WeakKeyDictionary()


def _path_of(item: Shape | Group, outline: Outline) -> _Path:
    return _paths.get(item) or _paths.setdefault(item, _Path(outline))


@lru_cache(maxsize=8192)
def _word_path(font: Font, word: Word) -> _Path:
    return _Path(Glyphs(font, font.units, 0.0, 0.0, (word,), Colour(0, 0, 0), None).outline())


def _draw(context: Any, items: Iterable[Item]) -> None:
    for item in items:
        if isinstance(item, Shape):
            _draw_shape(context, item)
            continue
        context.save()
        if isinstance(item, Group):
            _draw_group(context, item)
        elif isinstance(item, Glyphs):
            _draw_glyphs(context, item)
        else:
            _draw_picture(context, item)
        context.restore()


def _draw_group(context: Any, group: Group) -> None:
    if group.matrix != IDENTITY:
        context.transform(cairo.Matrix(*group.matrix))
    if group.clip:
        _path_of(group, group.clip.outline).add_to(context)
        context.set_fill_rule(cairo.FILL_RULE_EVEN_ODD if group.clip.even_odd else cairo.FILL_RULE_WINDING)
        context.clip()
    if group.opacity == 1 and group.blend == "normal":
        _draw(context, group.items)
        return
    context.push_group()
    _draw(context, group.items)
    context.pop_group_to_source()
    if group.blend != "normal":
        name = group.blend.upper().replace("-", "_")
        context.set_operator(
            getattr(cairo, f"OPERATOR_{name}", None) or getattr(cairo, f"OPERATOR_HSL_{name}")
        )
    context.paint_with_alpha(group.opacity)


def _draw_shape(context: Any, shape: Shape) -> None:
    _path_of(shape, shape.outline).add_to(context)
    if shape.fill:
        _set_paint(context, shape.fill)
        context.set_fill_rule(cairo.FILL_RULE_EVEN_ODD if shape.even_odd else cairo.FILL_RULE_WINDING)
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
    pattern = (cairo.LinearGradient if len(paint.points) == 4 else cairo.RadialGradient)(*paint.points)
    for offset, colour in paint.stops:
        pattern.add_color_stop_rgba(offset, *colour[:3], paint.alpha)
    pattern.set_matrix(cairo.Matrix(*paint.matrix).inverted())
    context.set_source(pattern)


def _draw_glyphs(context: Any, run: Glyphs) -> None:
    scale = run.size / run.font.units
    context.transform(cairo.Matrix(scale, 0, 0, scale, run.x, run.y))
    # Every call of cairo makes threads take turns, so spaces make none, and `fill` checks for all.
    pointer, behind = context._pointer, 0.0
    for word in run.words:
        if word.ink:
            if behind:
                cairo.cairo.cairo_translate(pointer, behind, 0)
            _word_path(run.font, word).add_to(context)
            behind = 0.0
        behind += word.width
    context.set_source_rgba(*run.fill)
    context.set_fill_rule(cairo.FILL_RULE_WINDING)
    context.fill()


def _draw_picture(context: Any, picture: Picture) -> None:
    box = picture.bounds
    across = math.hypot(*context.user_to_device_distance(box.width, 0))
    down = math.hypot(*context.user_to_device_distance(0, box.height))
    width, height = picture.bitmap.size
    size = (max(1, min(width, round(across))), max(1, min(height, round(down))))
    # A surface of its own for each use: cairo's may not be shared between threads.
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, *size, _pixels(picture.bitmap, size), 4 * size[0])
    context.transform(cairo.Matrix(box.width / size[0], 0, 0, box.height / size[1], box.left, box.top))
    context.set_source_surface(surface)
    context.get_source().set_extend(cairo.EXTEND_PAD)
    context.rectangle(0, 0, *size)
    context.fill()


@lru_cache(maxsize=16)
def _pixels(bitmap: Bitmap, size: tuple[int, int]) -> bytearray:
    image = bitmap.image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    return bytearray(image.convert("RGBA").tobytes("raw", "BGRa"))
