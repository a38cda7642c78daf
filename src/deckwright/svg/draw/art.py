"""Turns an art file into an item that any number of cards can place."""

from __future__ import annotations

import math
import re
from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING

from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Clip, Group, Item, Picture
from deckwright.findings import Finding, Location, Problem, error, note
from deckwright.geometry import Box, Matrix, compose, magnification, scaling
from deckwright.svg.draw import bitmap_fallback
from deckwright.svg.draw.elements import Drawing, DrawingTooLarge
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle
from deckwright.svg.parse.svg_document import SvgDocument, mark_lines
from deckwright.svg.parse.values import BadValue, NeedsBitmap
from deckwright.units import DPI, INCH, Ink, Size

if TYPE_CHECKING:
    from deckwright.render.assets import Assets

_LARGEST_BITMAP = 6000  # pixels a side
_TEMPLATE_TAG = re.compile(r"\{\{ *(card|suit|rank|role|game|rules)\.\w|\{% *(if|for) ")


class Art(ABC):
    size: Size  # in CSS pixels
    colour: str | None = None  # its own `color`, which the element that places it overrides

    def __init__(self) -> None:
        self._placed: dict[object, tuple[Item, list[Finding]]] = {}

    def placed(
        self,
        box: Box,
        aspect: str,
        ctm: Matrix,
        colour: str | None,
        findings: list[Finding],
        where: Location | None,
    ) -> Item:
        key = (box, aspect, ctm[:4], colour, where)
        if key not in self._placed:
            natural = Box(0.0, 0.0, *self.size)
            matrix = values.fit(natural, box, aspect)
            found: list[Finding] = []
            across = max(self.size) * max(matrix[0], matrix[3]) * magnification(ctm)
            item: Item = Group((self._item(across * DPI / INCH, colour, found, where),), matrix)
            if not box.contains(natural.transformed(matrix), 1e-6):
                item = Group((item,), clip=Clip(box.outline()))
            self._placed[key] = item, found
        item, found = self._placed[key]
        findings += found
        return item

    @abstractmethod
    def _item(
        self, pixels: float, colour: str | None, findings: list[Finding], where: Location | None
    ) -> Item:
        """The art at its own size. `pixels` is what its longer side covers in print."""


class BitmapArt(Art):
    def __init__(self, bitmap: Bitmap) -> None:
        super().__init__()
        self._bitmap = bitmap
        self.size = Size(*bitmap.size)

    def _item(
        self, pixels: float, colour: str | None, findings: list[Finding], where: Location | None
    ) -> Item:
        return Picture(self._bitmap, Box(0.0, 0.0, *self.size), where)


class VectorArt(Art):
    """Stays vector where a second renderer agrees that ours draws it faithfully."""

    def __init__(self, assets: Assets, text: str, path: Path, label: str, ink: Ink) -> None:
        super().__init__()
        self._assets, self._ink, self._label = assets, ink, label
        self._document = SvgDocument(mark_lines(text, label), path, label)
        if tag := _TEMPLATE_TAG.search(text):
            summary = f"`{label}` is placed as art, so its template tags are not run"
            hint = "take its colour from `currentColor`, or draw it with {% include %} in place of <image>"
            where = Location(label, text.count("\n", 0, tag.start()) + 1)
            raise Problem(error("bad-svg", summary, where, hint))
        self._tinted = "currentcolor" in text.lower() or "<image" in text
        root = self._document.root
        self.colour = root.attrib.pop("color", None)
        self.size, self._view = self._measure()
        self._matrix = values.fit(
            self._view, Box(0, 0, *self.size), root.get("preserveAspectRatio", "xMidYMid")
        )
        self._vectors: dict[str | None, tuple[Group | str, list[Finding]]] = {}
        self._verdicts: dict[int, bool] = {}
        self._bitmaps: dict[tuple[str | None, int], Picture] = {}
        self._drawing = False

    def _item(
        self, pixels: float, colour: str | None, findings: list[Finding], where: Location | None
    ) -> Item:
        if self._drawing:
            raise Problem(error("bad-svg", f"`{self._label}` places itself", where, "remove that <image>"))
        colour = (colour or self.colour) if self._tinted else None
        self._drawing = True
        try:
            if colour not in self._vectors:
                self._vectors[colour] = self._vector(colour)
            vector, found = self._vectors[colour]
            findings += found
            if isinstance(vector, Group) and self._faithful(vector, colour, pixels):
                return vector
            cause = (
                vector if isinstance(vector, str) else "something that does not print faithfully as vectors"
            )
            summary = f"`{self._label}` uses {cause}, so it is drawn as a bitmap at print resolution"
            findings.append(
                note("rasterised", summary, self._document.where, "plain shapes would stay vector")
            )
            return self._bitmap(colour, pixels)
        except DrawingTooLarge as fault:
            summary = f"`{self._label}` is too large to draw: {fault}"
            raise Problem(error("limit", summary, self._document.where, "simplify it")) from None
        finally:
            self._drawing = False

    def _measure(self) -> tuple[Size, Box]:
        root = self._document.root
        texts = (root.get(name, "100%") for name in ("width", "height"))
        width, height = (0.0 if text == "auto" else values.length("width", text) for text in texts)
        if "viewBox" not in root.attrib and min(width, height) <= 0:
            raise BadValue(f"`{self._label}` does not say how large it is", "give its <svg> a `viewBox`")
        view = values.view_box(root.get("viewBox", f"0 0 {width:f} {height:f}"))
        width = width if width > 0 else height * view.width / view.height if height > 0 else view.width
        return Size(width, height if height > 0 else width * view.height / view.width), view

    def _style(self, colour: str | None) -> InheritedStyle:
        around = self._assets.style.derive(
            {"color": colour} if colour else {}, (self._view.width, self._view.height)
        )
        return around.node(self._document.root).style

    def _vector(self, colour: str | None) -> tuple[Group | str, list[Finding]]:
        """The art as one shared group, or else what keeps it from being one."""
        drawing = Drawing(self._assets, self._document, self._ink)
        # Art inside this art is drawn as if this filled a large card.
        ctm = compose(scaling(5 * INCH / max(self.size)), self._matrix)
        try:
            items = drawing.children(self._document.root, self._style(colour), ctm)
        except NeedsBitmap as cause:
            return str(cause), []
        except BadValue as fault:
            return f"a value that editors pass over ({fault})", []
        group = Group(items, self._matrix)
        natural = Box(0.0, 0.0, *self.size)
        spills = group.bounds and not natural.contains(group.bounds, 1e-6)
        return Group(
            (group,), clip=Clip(natural.outline()) if spills else None, shared=True
        ), drawing.findings

    def _faithful(self, vector: Group, colour: str | None, pixels: float) -> bool:
        side = 160 if pixels < 300 else 480
        if side not in self._verdicts:
            reference = self._rasterise(colour, side).bitmap.image.convert("RGBA")
            self._verdicts[side] = bitmap_fallback.agree(reference, (vector,), Box(0.0, 0.0, *self.size))
        return self._verdicts[side]

    def _bitmap(self, colour: str | None, pixels: float) -> Picture:
        # Small art gets twice the resolution, and sizes are rounded up so that near ones share a bitmap.
        wanted = max(pixels, min(2 * pixels, 600), 32)
        side = min(math.ceil(2 ** (math.ceil(3 * math.log2(wanted)) / 3)), _LARGEST_BITMAP)
        if (colour, side) not in self._bitmaps:
            self._bitmaps[colour, side] = self._rasterise(colour, side)
        return self._bitmaps[colour, side]

    def _rasterise(self, colour: str | None, side: int) -> Picture:
        width, height = (math.ceil(side * length / max(self.size)) for length in self.size)
        matrix = compose(scaling(width / self.size.width, height / self.size.height), self._matrix)
        drawing = Drawing(self._assets, self._document, self._ink)
        image, placed = bitmap_fallback.rasterise_art(drawing, self._style(colour), matrix, (width, height))
        sources = Group((placed,), scaling(self.size.width / width, self.size.height / height))
        return Picture(Bitmap.from_image(image), Box(0.0, 0.0, *self.size), sources=(sources,))
