"""Turns the picture files that a manual names into figures, or into spans of a line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from deckwright.findings import Location, Problem, error
from deckwright.geometry import Box
from deckwright.manual.source import html_tags, source_map
from deckwright.manual.spans import Span, Text, plain
from deckwright.manual.theme import Sketch, Theme
from deckwright.manual.tree import Figure
from deckwright.render.renderer import Renderer
from deckwright.units import parse_length

_PIXEL = 0.75  # points
_LARGEST_IN_LINE = 36.0  # points; a picture that is given more leaves its line
_LARGE_FILE = 150.0  # points high
_BESIDE_TEXT = 11.0  # ems; the most height for a picture that left its line with no size given
_GAP = 6.0  # points


class NamedPicture(NamedTuple):
    """A picture as Markdown or HTML names it. A size that is not given is 0."""

    path: Path
    words: str  # for those who cannot see it
    share: float  # of the page's text
    width: float
    height: float


class PictureReader:
    """Finds and sizes the pictures of one manual."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._project = renderer, renderer.game.project

    def named(self, token: Token, where: Location) -> NamedPicture:
        """Raises Problem if there is no such file, or its width cannot be read."""
        if token.type == "image":
            name, title = (source_map.restored(str(token.attrs.get(key, ""))) for key in ("src", "title"))
            words = source_map.restored(token.content)
            return NamedPicture(self._find(name, where), words, *_width(title, where), 0.0)
        tag = html_tags.tag_at(token.content)
        assert tag
        given = tag.attributes | tag.styles
        (share, width), (_, height) = (_size(given.get(side, ""), "px") for side in ("width", "height"))
        path = self._find(given.get("src", ""), where)
        return NamedPicture(path, given.get("alt", ""), min(share, 1.0), width, height)

    def span(self, picture: NamedPicture, like: Span) -> Span:
        """It is as high as an icon."""
        label = self._project.label(picture.path)
        return like._replace(text=label, kind="picture", about=picture.words or picture.path.stem)

    def is_large(self, picture: NamedPicture, at_edge: bool) -> bool:
        """Whether it is a figure, though it has words beside it. In mid-sentence, only its author says so."""
        size = self._renderer.art(picture.path, "colour").size
        given = picture.height or picture.width * size.height / size.width
        if given or picture.share:
            return given > _LARGEST_IN_LINE or picture.share > 0.1
        return at_edge and size.height >= _LARGE_FILE and picture.path not in self._icon_files

    @property
    def _icon_files(self) -> set[Path]:
        return {icon.path for icon in self._renderer.game.icons.values()}

    def _find(self, name: str, where: Location) -> Path:
        project = self._project
        if "://" in name or name.startswith(("data:", "//")):
            hint = "save the picture in `manual/`, and name that file"
            raise Problem(error("outside-project", "a manual cannot fetch a picture", where, hint))
        folders = (project.path_of(where.file).parent, "manual", "layouts")
        # On GitHub, `/` is the top of the repository, and `?raw=true` is no part of a name.
        bare = unquote(re.sub(r"[?#].*", "", name))
        if name.startswith("/"):
            tried = [(folder, bare.lstrip("/")) for folder in (project.root, *folders)]
        else:
            tried = [(folder, it) for it in (name, unquote(name), bare) for folder in folders]
        found = next(filter(None, (project.lookup(folder, it, where) for folder, it in tried)), None)
        if not found:
            found, missing = project.find_picture("manual", name, where)
            self._renderer.findings.add(*missing)
        return found


def is_picture(token: Token) -> bool:
    return token.type == "image" or (token.type == "html_inline" and token.content[:4].lower() == "<img")


def figure(pictures: Sequence[NamedPicture], caption: Text = (), small: bool = False) -> Figure:
    """The pictures side by side, in as many rows as they need."""

    def draw(theme: Theme, width: float, height: float) -> Sketch:
        rows: list[list[Sketch]] = []
        for picture in pictures:
            sketch = _drawn(theme, picture, width, height, small)
            if not rows or sum(it.width + _GAP for it in rows[-1]) + sketch.width > 1.25 * width:
                rows.append([])
            rows[-1].append(sketch)
        return _stacked([_in_a_row(row).within(width) for row in rows]).within(width, height)

    words = "; ".join(picture.words or picture.path.stem for picture in pictures)
    return Figure(draw, plain(caption) or words, caption)


def _drawn(theme: Theme, picture: NamedPicture, width: float, height: float, small: bool) -> Sketch:
    art = theme.renderer.art(picture.path, theme.ink)
    aspect = art.size.width / art.size.height
    own = min(art.size.width, _BESIDE_TEXT * theme.em * aspect) if small else art.size.width
    wide = min(
        picture.share * width or picture.width or picture.height * aspect or own, width, height * aspect
    )
    return Sketch((theme.fitted(art, Box(0.0, 0.0, wide, wide / aspect)),), wide, wide / aspect)


def _in_a_row(sketches: list[Sketch]) -> Sketch:
    height, x, items = max(it.height for it in sketches), 0.0, []
    for sketch in sketches:
        items.append(sketch.at(x, height - sketch.height))
        x += sketch.width + _GAP
    return Sketch(tuple(items), x - _GAP, height)


def _stacked(sketches: list[Sketch]) -> Sketch:
    width, y, items = max(it.width for it in sketches), 0.0, []
    for sketch in sketches:
        items.append(sketch.at((width - sketch.width) / 2, y))
        y += sketch.height + _GAP
    return Sketch(tuple(items), width, y - _GAP)


def _size(text: str, unit: str | None = None) -> tuple[float, float]:
    """As a share of the page's text, or else as a length. Both are 0 if it is neither."""
    with suppress(ValueError):
        if text.endswith("%"):
            return max(float(text[:-1]) / 100, 0.0), 0.0
        if found := re.fullmatch(r"([\d.]+) *(px|r?em|)", text):
            scale = {"px": _PIXEL, "": _PIXEL if unit else 0.0}.get(found[2], 12.0)
            return 0.0, float(found[1]) * scale
        return 0.0, max(parse_length(text), 0.0)
    return 0.0, 0.0


def _width(title: str, where: Location) -> tuple[float, float]:
    """A title that does not look like a width is a tooltip, which a page cannot show."""
    share, length = _size(title)
    if re.fullmatch(r"-?[\d.,]+ ?\S{0,3}", title) and not (0.01 <= share <= 1 or length >= 1):
        hint = 'write a width such as "60%" or "40mm" there; the caption goes between the square brackets'
        raise Problem(error("bad-value", f"`{title}` is not a picture's width", where, hint))
    return min(share, 1.0), length
