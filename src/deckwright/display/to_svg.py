"""Turns a face into SVG that needs no font or file beside it."""

import base64
from collections.abc import Iterable
from html import escape

from deckwright.display import jpeg_encoder, png_encoder
from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Colour, Face, Glyphs, Group, Item, Paint, Picture, Shape
from deckwright.display.pictures.fitting import PictureFitter
from deckwright.geometry import IDENTITY, Matrix, Outline

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def to_svg(face: Face, bleed: float = 0.0, prefix: str = "", fitter: PictureFitter | None = None) -> str:
    """`prefix` starts every id, so that several faces can lie in one page."""
    box = face.trim.grown(bleed)
    writer = SvgWriter(prefix)
    body = writer.items(fitter.items(face.items, box) if fitter else face.items)
    area = f'x="{_number(box.left)}" y="{_number(box.top)}" width="{_number(box.width)}"'
    return (
        f'<svg {NAMESPACES} width="{_number(box.width)}pt" height="{_number(box.height)}pt" '
        f'viewBox="{_numbers((box.left, box.top, box.width, box.height))}">\n{writer.defs()}\n'
        f'<rect {area} height="{_number(box.height)}" fill="#fff"/>\n{body}\n</svg>\n'
    )


def path_data(outline: Outline) -> str:
    return "".join([verb + _numbers(points) for verb, points in outline])


def matrix_text(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{value:.7g}' for value in matrix)})"


def hex_colour(colour: Colour) -> str:
    return "#" + bytes(round(channel * 255) for channel in colour[:3]).hex()


class SvgWriter:
    """Writes items as markup. Glyphs, pictures and shared art are defined once, in `defs`."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._ids: dict[object, str] = {}
        self._defs: list[str] = []

    def defs(self) -> str:
        return "<defs>" + "\n".join(self._defs) + "</defs>"

    def items(self, items: Iterable[Item]) -> str:
        return "\n".join([self._item(item) for item in items])

    def name(self, group: Group) -> str:
        """The id of the group among the definitions."""
        return self._ids.get(group) or self._define(group, "g", self._group(group))

    def _item(self, item: Item) -> str:
        if isinstance(item, Shape):
            return self._shape(item)
        if isinstance(item, Glyphs):
            return self._glyphs(item)
        if isinstance(item, Picture):
            return self._picture(item)
        if not item.shared:
            return f"<g{self._group(item)}"
        return f'<use xlink:href="#{self.name(item)}"/>'

    def _define(self, key: object, tag: str, rest: str) -> str:
        name = self._ids[key] = f"{self._prefix}d{len(self._ids)}"
        self._defs.append(f'<{tag} id="{name}"{rest}')
        return name

    def _group(self, group: Group) -> str:
        attributes = f' transform="{matrix_text(group.matrix)}"' if group.matrix != IDENTITY else ""
        if clip := group.clip:
            rule = ' clip-rule="evenodd"' if clip.even_odd else ""
            name = self._ids.get(clip) or self._define(
                clip, "clipPath", f'><path d="{path_data(clip.outline)}"{rule}/></clipPath>'
            )
            attributes += f' clip-path="url(#{name})"'
        if group.opacity < 1:
            attributes += f' opacity="{_number(group.opacity)}"'
        if group.blend != "normal":
            attributes += f' style="mix-blend-mode:{group.blend}"'
        return f"{attributes}>{self.items(group.items)}</g>"

    def _shape(self, shape: Shape) -> str:
        attributes = self._paint("fill", shape.fill) + (' fill-rule="evenodd"' if shape.even_odd else "")
        if stroke := shape.stroke:
            attributes += f'{self._paint("stroke", stroke.paint)} stroke-width="{_number(stroke.width)}"'
            for name, value, usual in (
                ("linecap", stroke.cap, "butt"),
                ("linejoin", stroke.join, "miter"),
                ("miterlimit", _number(stroke.miter_limit), "4"),
                ("dasharray", _numbers(stroke.dashes), ""),
                ("dashoffset", _number(stroke.dash_offset), "0"),
            ):
                attributes += f' stroke-{name}="{value}"' if value != usual else ""
        return f'<path d="{path_data(shape.outline)}"{attributes}/>'

    def _paint(self, use: str, paint: Paint | None) -> str:
        if paint is None:
            return f' {use}="none"'
        opacity = f' {use}-opacity="{_number(paint.alpha)}"' if paint.alpha < 1 else ""
        if isinstance(paint, Colour):
            return f' {use}="{hex_colour(paint)}"{opacity}'
        if paint not in self._ids:
            linear = len(paint.points) == 4
            tag = "linearGradient" if linear else "radialGradient"
            names = ("x1", "y1", "x2", "y2") if linear else ("fx", "fy", "fr", "cx", "cy", "r")
            points = "".join(
                f' {name}="{value:.6g}"' for name, value in zip(names, paint.points, strict=True)
            )
            stops = "".join(
                f'<stop offset="{at:.5g}" stop-color="{hex_colour(c)}"/>' for at, c in paint.stops
            )
            space = f'gradientUnits="userSpaceOnUse" gradientTransform="{matrix_text(paint.matrix)}"'
            self._define(paint, tag, f"{points} {space}>{stops}</{tag}>")
        return f' {use}="url(#{self._ids[paint]})"{opacity}'

    def _glyphs(self, run: Glyphs) -> str:
        scale = run.size / run.font.units
        uses = []
        for glyph, x, y in run.placed():
            if outline := run.font.outline(glyph):
                key = (run.font, glyph)
                name = self._ids.get(key) or self._define(key, "path", f' d="{path_data(outline)}"/>')
                rise = f' y="{(y - run.y) / scale:.0f}"' if y != run.y else ""
                uses.append(f'<use xlink:href="#{name}" x="{(x - run.x) / scale:.0f}"{rise}/>')
        says = escape("".join(text for word in run.words for text in word.texts))
        matrix = matrix_text((scale, 0, 0, scale, run.x, run.y))
        return (
            f'<g aria-label="{says}" transform="{matrix}"{self._paint("fill", run.fill)}>{"".join(uses)}</g>'
        )

    def _picture(self, picture: Picture) -> str:
        bitmap = picture.bitmap
        width, height = bitmap.size
        if bitmap.digest not in self._ids:
            kind, data = _file(bitmap)
            source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
            self._define(
                bitmap.digest, "image", f' width="{width}" height="{height}" xlink:href="{source}"/>'
            )
        matrix = matrix_text(picture.placing)
        return f'<use xlink:href="#{self._ids[bitmap.digest]}" transform="{matrix}"/>'


def _file(bitmap: Bitmap) -> tuple[str, bytes]:
    if bitmap.jpeg:
        return "jpeg", bitmap.jpeg()
    if bitmap.lossy and not bitmap.transparent:
        return "jpeg", jpeg_encoder.encode(bitmap.image)
    return "png", png_encoder.encode(bitmap.image)


def _number(value: float) -> str:
    return f"{round(value, 4) + 0.0:.6g}"


def _numbers(values: Iterable[float]) -> str:
    return " ".join([_number(value) for value in values])
