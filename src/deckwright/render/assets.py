"""Turns references into fonts, layouts and art, each loaded once."""

from __future__ import annotations

import base64
import binascii
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from deckwright.display.bitmaps import Bitmap
from deckwright.display.grey import Greys
from deckwright.findings import Location, Problem, error
from deckwright.game.model import Reference
from deckwright.project import Project
from deckwright.render.layouts import Layouts
from deckwright.svg.draw.art import Art, BitmapArt, VectorArt
from deckwright.svg.parse.cascade import InheritedStyle
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.parse.values import BadValue
from deckwright.text.font_library import FontLibrary
from deckwright.units import Ink


class Assets:
    """All that cards share. It stays good for as long as no layout, art or font file changes."""

    def __init__(
        self, project: Project, icons: Mapping[str, Reference], fallback_fonts: tuple[str, ...]
    ) -> None:
        self.project, self.icons, self.fallback_fonts = project, icons, fallback_fonts
        self.fonts = FontLibrary(project)
        self.layouts = Layouts(project, icons)
        self.style = InheritedStyle({}, 16.0, (1.0, 1.0))
        self.greys = Greys()
        self.label = cache(project.label)
        self._art: dict[tuple[Path, Ink | None], Art] = {}
        self._referenced: dict[tuple[str | None, Path, str, Ink], Art] = {}
        self._stand_ins: dict[Path, Path] = {}
        self._has_stand_ins = False
        self._icons: dict[tuple[str, Ink], Art] = {}

    def icon(self, name: str, ink: Ink) -> Art:
        if (name, ink) not in self._icons:
            if name not in self.icons:
                raise BadValue(
                    f"there is no icon `{name}`", "write [name] in text, and pass it through `rich`"
                )
            self._icons[name, ink] = self.art(*self.icons[name], ink)
        return self._icons[name, ink]

    def art(self, path: Path, where: Location | None, ink: Ink) -> Art:
        path = self.for_ink(path, ink)
        if (path, None) not in self._art and (path, ink) not in self._art:
            label = self.project.label(path)
            if path.suffix.lower() != ".svg":
                self._art[path, None] = BitmapArt(
                    Bitmap.from_file(self.project.read_bytes(path, where), label, where)
                )
            else:
                # Art is the same in both inks, unless it places other art that has a stand-in.
                text = self.project.read_text(path, where)
                self._art[path, ink if "<image" in text else None] = VectorArt(self, text, path, label, ink)
        return self._art.get((path, None)) or self._art[path, ink]

    def for_ink(self, path: Path, ink: Ink) -> Path:
        """In one ink, `NAME.bw.svg` stands in for `NAME.svg`."""
        if path not in self._stand_ins:
            stand_in = self.project.lookup(path.parent, f"{path.stem}.bw{path.suffix}")
            self._stand_ins[path] = stand_in or path
            self._has_stand_ins |= bool(stand_in)
        return path if ink == "colour" else self._stand_ins[path]

    @property
    def minds_ink(self) -> bool:
        """Whether anything drawn so far could differ in one ink, other than by being grey."""
        return self._has_stand_ins or self.layouts.read_ink

    def referenced(self, link: str | None, document: SvgDocument, where: Location, ink: Ink) -> Art:
        """The art that an `<image>` names."""
        key = (link, document.path, where.file, ink)
        if key not in self._referenced:
            link = (link or "").strip()
            if link.startswith("data:"):
                self._referenced[key] = self._embedded(link, document, where, ink)
            else:
                self._referenced[key] = self.art(self._find(link, document, where), where, ink)
        return self._referenced[key]

    def _find(self, link: str, document: SvgDocument, where: Location) -> Path:
        if not link or link.endswith("/"):
            hint = "fill in the card's field, or put the <image> inside {% if ... %}"
            raise Problem(error("missing-file", f'<image href="{link}"> names no file', where, hint))
        if "://" in link:
            summary = f"`{link}` is an address, and only files named from the layout's folder are read"
            hint = "save the picture under `layouts/`, and name it by a relative path"
            raise Problem(error("outside-project", summary, where, hint))
        beside = self.project.path_of(where.file).parent
        for folder in dict.fromkeys((beside, document.path.parent)):
            for name in dict.fromkeys((link, unquote(link))):
                if path := self.project.lookup(folder, name, where):
                    return path
        # A suit's `symbol` is written from layouts/, and may be placed as it stands.
        from_top = ".." not in link and self.project.lookup("layouts", link, where)
        return from_top or self.project.find(beside, link, where, "picture")

    def _embedded(self, link: str, document: SvgDocument, where: Location, ink: Ink) -> Art:
        kind, _, payload = link.partition(",")
        try:
            data = unquote_to_bytes(payload)
            data = base64.b64decode(data) if kind.endswith(";base64") else data
            if "svg" in kind:
                return VectorArt(self, data.decode(), document.path, where.file, ink)
        except (binascii.Error, UnicodeDecodeError) as fault:
            raise BadValue(
                "this embedded picture is damaged", "embed it again, or link to its file"
            ) from fault
        return BitmapArt(Bitmap.from_file(data, where.file, where))
