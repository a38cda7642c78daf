"""Turns an SVG file that is placed as art into vectors, or else into a bitmap."""

import math
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from deckwright.cache.keys import key_of
from deckwright.display.face import Clip, Group, Item, Picture
from deckwright.findings import Location, Problem, error, note
from deckwright.geometry import Box, compose, scaling
from deckwright.svg.draw import bitmap_fallback
from deckwright.svg.draw.art import Art
from deckwright.svg.draw.context import DrawContext, DrawingTooLarge, Resources
from deckwright.svg.draw.draw_log import DrawLog, LoggedResults, digest_of
from deckwright.svg.draw.elements import Drawing
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle
from deckwright.svg.parse.doctype import without_doctype
from deckwright.svg.parse.line_marks import mark_lines
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.parse.svg_lint import check_background
from deckwright.svg.parse.values import BadValue, NeedsBitmap
from deckwright.units import DPI, INCH, Ink, Size

_LARGEST_BITMAP = 6000  # pixels a side
_TEMPLATE_TAG = re.compile(r"\{\{ *(card|suit|rank|role|game|rules)\.\w|\{% *(if|for) ")


class VectorArt(Art):
    """Stays vector where a second renderer agrees that ours draws it faithfully."""

    def __init__(self, resources: Resources, text: str, path: Path, label: str, ink: Ink) -> None:
        super().__init__()
        self._resources, self._ink, self._label = resources, ink, label
        text = without_doctype(text, label)
        self._document = SvgDocument(mark_lines(text, label), path, label, resources.shared.cascade)
        if tag := _TEMPLATE_TAG.search(text):
            summary = f"`{label}` is placed as art, so its template tags are not run"
            hint = "take its colour from `currentColor`, or draw it with {% include %} in place of <image>"
            where = Location(label, text.count("\n", 0, tag.start()) + 1)
            raise Problem(error("bad-svg", summary, where, hint))
        self._tinted = "currentcolor" in text.lower() or "<image" in text
        self._digest = digest_of(text.encode())
        self._stands_alone = not re.search(r"[<:](image|feImage|text|flowRoot)\b", text)
        root = self._document.root
        self.colour = root.attrib.pop("color", None)
        self.size, self._view = self._measure()
        self._matrix = values.fit(
            self._view, Box(0, 0, *self.size), root.get("preserveAspectRatio", "xMidYMid")
        )
        self._vectors = LoggedResults[Group | str]()
        self._verdicts = LoggedResults[bool]()
        self._bitmaps = LoggedResults[Picture]()
        self._drawing = False

    def _item(self, pixels: float, colour: str | None, log: DrawLog, where: Location | None) -> Item:
        if self._drawing:
            raise Problem(error("bad-svg", f"`{self._label}` places itself", where, "remove that <image>"))
        colour = (colour or self.colour) if self._tinted else None
        log.findings += check_background("svg", self._document.root.attrib, self._document.where)
        self._drawing = True
        try:
            vector = self._vectors.get(colour, log, partial(self._vector, colour))
            if isinstance(vector, Group) and self._faithful(vector, colour, pixels, log):
                return vector
            cause = (
                vector if isinstance(vector, str) else "something that does not print faithfully as vectors"
            )
            summary = f"`{self._label}` uses {cause}, so it is drawn as a bitmap at print resolution"
            log.findings.append(
                note("rasterised", summary, self._document.where, "plain shapes would stay vector")
            )
            return self._bitmap(colour, pixels, log)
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
        return values.page_size(width, height, view), view

    def _context(self, window: Box, colour: str | None, log: DrawLog) -> tuple[DrawContext, InheritedStyle]:
        """With the style of the root."""
        context = DrawContext(self._resources, self._document, self._ink, log, window, colour=colour)
        around = context.outermost_style((self._view.width, self._view.height))
        return context, context.cascade.styled(self._document.root, around).style

    def _vector(self, colour: str | None, log: DrawLog) -> Group | str:
        """The art as one shared group, or else what keeps it from being one."""
        natural = Box(0.0, 0.0, *self.size)
        # Art inside this art is drawn as if this filled a large card.
        scale = scaling(5 * INCH / max(self.size))
        try:
            context, style = self._context(natural.transformed(scale), colour, log)
            items = Drawing(context).children(self._document.root, style, compose(scale, self._matrix))
        except (NeedsBitmap, BadValue) as cause:
            log.findings.clear()
            return f"a value that editors pass over ({cause})" if isinstance(cause, BadValue) else str(cause)
        group = Group(items, self._matrix)
        spills = group.bounds and not natural.contains(group.bounds, 1e-6)
        return Group((group,), clip=Clip(natural.outline()) if spills else None, shared=True)

    def _faithful(self, vector: Group, colour: str | None, pixels: float, log: DrawLog) -> bool:
        side = 160 if pixels < 300 else 480

        def judge(log: DrawLog) -> bool:
            reference = self._rasterised(colour, side, log).bitmap.image.convert("RGBA")
            log.findings.clear()  # they are told of its vectors
            return bitmap_fallback.agree(reference, (vector,), Box(0.0, 0.0, *self.size))

        def kept(log: DrawLog) -> bool:
            key = key_of("faithful", self._digest, colour, side)
            return self._resources.cache.get(key, partial(judge, log))

        # Art that places other files or sets text depends on more than its own content.
        return self._verdicts.get((colour, side), log, kept if self._stands_alone else judge)

    def _bitmap(self, colour: str | None, pixels: float, log: DrawLog) -> Picture:
        # Small art gets twice the resolution, and sizes are rounded up so that near ones share a bitmap.
        wanted = max(pixels, min(2 * pixels, 600), 32)
        side = min(math.ceil(2 ** (math.ceil(3 * math.log2(wanted)) / 3)), _LARGEST_BITMAP)
        return self._bitmaps.get((colour, side), log, partial(self._rasterised, colour, side))

    def _rasterised(self, colour: str | None, side: int, log: DrawLog) -> Picture:
        width, height = (math.ceil(side * length / max(self.size)) for length in self.size)
        matrix = compose(scaling(width / self.size.width, height / self.size.height), self._matrix)
        context, style = self._context(Box(0, 0, width, height).transformed(scaling(INCH / DPI)), colour, log)
        image, placed = bitmap_fallback.rasterise_art(context, style, matrix, (width, height))
        # Text that spills from its frame in a bitmap is the artist's to judge.
        log.findings[:] = [replace(it, severity="warning") for it in log.findings if it.severity != "note"]
        sources = Group((placed,), scaling(self.size.width / width, self.size.height / height))
        return Picture(
            context.shared.bitmap(image, (sources,)), Box(0.0, 0.0, *self.size), sources=(sources,)
        )
