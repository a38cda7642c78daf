"""Turns references into fonts, layouts and art, each loaded once."""

import base64
import binascii
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from deckwright.cache.store import Cache
from deckwright.display.grey import Greys
from deckwright.display.picture_files import BitmapReader
from deckwright.findings import Location, Problem, error
from deckwright.game.model import Game
from deckwright.render.layouts import Layouts
from deckwright.svg.draft_marks import Placeholder
from deckwright.svg.draw.art import Art, BitmapArt
from deckwright.svg.draw.context import SharedParts
from deckwright.svg.draw.draw_log import DrawLog, LoggedResults
from deckwright.svg.draw.vector_art import VectorArt
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.parse.values import BadValue
from deckwright.text.font_library import FontLibrary
from deckwright.units import INKS, Ink


class Assets:
    """All that faces share. It stays good for as long as no layout, art or font file changes."""

    def __init__(self, game: Game, cache: Cache) -> None:
        project, icons = game.project, game.icons
        self.cache, self.vocabulary = cache, game.vocabulary
        self.project, self.icons, self.fallback_fonts = project, icons, game.fallback_fonts
        self.fonts = FontLibrary(project)
        self.layouts = Layouts(project, icons, game.vocabulary, cache)
        self.shared = SharedParts()
        self.greys = Greys()
        self._pictures = BitmapReader(self.shared.pixels, cache)
        self._files = LoggedResults[dict[Ink, Art]]()
        self._links = LoggedResults[Art]()
        self._stand_ins = LoggedResults[Path]()

    def icon(self, name: str, ink: Ink, log: DrawLog) -> Art:
        if name not in self.icons:
            raise BadValue(f"there is no icon `{name}`", "write [name] in text, and pass it through `rich`")
        return self.art(*self.icons[name], ink, log)

    def art(self, path: Path, where: Location | None, ink: Ink, log: DrawLog) -> Art:
        path = self.for_ink(path, ink, log)
        return self._files.get(path, log, partial(self._load, path, where))[ink]

    def linked(self, link: str, document: SvgDocument, where: Location, ink: Ink, log: DrawLog) -> Art:
        """The art that an `<image>` names."""

        def follow(log: DrawLog) -> Art:
            if link.strip().startswith("data:"):
                return self._embedded(link.strip(), document, where, ink, log)
            return self.art(self._find(link.strip(), document, where, log), where, ink, log)

        return self._links.get((link, document.path, where.file, ink), log, follow)

    def for_ink(self, path: Path, ink: Ink, log: DrawLog) -> Path:
        """In one ink, `NAME.bw.svg` stands in for `NAME.svg`."""

        def look(log: DrawLog) -> Path:
            stand_in = log.lookup(path.parent, f"{path.stem}.bw{path.suffix}")
            if stand_in:
                log.minds_ink = True
                log.read_bytes(stand_in, None)  # so that its going away is a change in colour too
            return stand_in or path

        stand_in = self._stand_ins.get(path, log, look)
        return path if ink == "colour" else stand_in

    def _load(self, path: Path, where: Location | None, log: DrawLog) -> dict[Ink, Art]:
        """Art is the same in both inks, unless it places other art, which may have a stand-in."""
        label = self.project.label(path)
        if self.project.draft and not log.lookup(path.parent, path.name):
            return dict.fromkeys(INKS, Placeholder(path.name, self.fonts))
        if path.suffix.lower() != ".svg":
            again = partial(self.project.read_bytes, path, where)
            return dict.fromkeys(INKS, self._bitmap(log.read_bytes(path, where), again, label, where, log))
        text = log.read_text(path, where)
        if "<image" in text or ":image" in text:
            return {ink: VectorArt(self, text, path, label, ink) for ink in INKS}
        return dict.fromkeys(INKS, VectorArt(self, text, path, label, "colour"))

    def _find(self, link: str, document: SvgDocument, where: Location, log: DrawLog) -> Path:
        if not link or link.endswith("/"):
            hint = "fill in the card's field, or put the <image> inside {% if ... %}"
            unnamed = error("missing-file", f'<image href="{link}"> names no file', where, hint)
            if not self.project.draft:
                raise Problem(unnamed)
            log.findings.append(unnamed.as_warning())
            return document.path.with_name("no picture")
        if "://" in link:
            summary = f"`{link}` is an address, and only files named from the layout's folder are read"
            hint = "save the picture under `layouts/`, and name it by a relative path"
            raise Problem(error("outside-project", summary, where, hint))
        beside = self.project.path_of(where.file).parent
        for folder in dict.fromkeys((beside, document.path.parent)):
            for name in dict.fromkeys((link, unquote(link))):
                if path := log.lookup(folder, name, where):
                    return path
        # A suit's `symbol` is written from layouts/, and may be placed as it stands.
        if ".." not in re.split(r"[/\\]", link) and (path := log.lookup("layouts", link, where)):
            return path
        path, missing = self.project.find_picture(beside, link, where)
        log.findings += missing
        return path

    def _embedded(self, link: str, document: SvgDocument, where: Location, ink: Ink, log: DrawLog) -> Art:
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
        return self._bitmap(data, lambda: data, where.file, where, log)

    def _bitmap(
        self, data: bytes, again: Callable[[], bytes], label: str, where: Location | None, log: DrawLog
    ) -> Art:
        bitmap, warnings = self._pictures.read(data, label, where, again)
        log.findings += warnings
        return BitmapArt(bitmap)
