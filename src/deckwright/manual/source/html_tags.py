"""Finds HTML's tags and elements within Markdown. No tag is ever passed on as markup."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from deckwright.manual.source import source_map

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
WRAPPERS = (
    *("div", "p", "center", "section", "article", "aside", "header", "footer", "main", "nav", "figure"),
    *("details", "dl", "dd", "html", "body", "li", "thead", "tbody", "tfoot", "tr", "td", "th"),
)
TITLES = ("summary", "dt", "legend", "caption", "figcaption")
WORDLESS = ("script", "style", "head", "svg")
BLOCKS = (*HEADINGS, *WRAPPERS, *TITLES, *WORDLESS, "table", "ul", "ol", "blockquote", "pre", "hr", "form")
EMPTY = ("br", "hr", "img", "input", "wbr", "source", "meta", "link", "col", "embed")

_ATTRIBUTE = r"""([^\s"'<>/=]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+))?"""
_TAG = re.compile(r"""<(/?)([A-Za-z][A-Za-z0-9-]*)((?:\s(?:[^"'<>]|"[^"<]*"|'[^'<]*')*)?/?)>""")
_TAG_OR_ASIDE = re.compile(rf"<!--.*?-->|```.*?```|`[^`\n]*`|\\.|{_TAG.pattern}", re.DOTALL)
# An element that may leave out its closing tag ends where one of these starts.
_ENDED_BY = {
    "li": ("li",),
    "dt": ("dt", "dd"),
    "dd": ("dt", "dd"),
    "tr": ("tr",),
    "td": ("td", "th"),
    "th": ("td", "th"),
}
_NESTS = ("table", "ul", "ol", "dl")


class Tag(NamedTuple):
    """An opening or closing tag, and where it lies in its text."""

    name: str
    closes: bool
    attributes: dict[str, str]
    start: int
    end: int
    empty: bool  # it has no content, and no closing tag

    @property
    def styles(self) -> dict[str, str]:
        pairs = (part.lower().partition(":") for part in self.attributes.get("style", "").split(";"))
        return {name.strip(): value.strip() for name, _, value in pairs if value}

    @property
    def anchor(self) -> str:
        """The name under which a link may lead to it."""
        return self.attributes.get("id") or (self.attributes.get("name", "") if self.name == "a" else "")


class HtmlElement(NamedTuple):
    """An opening tag with its content, which runs from the tag's end to `content_end`."""

    tag: Tag
    content_end: int
    end: int


def tag_at(text: str, position: int = 0) -> Tag | None:
    found = _TAG.match(text, position)
    return _tag(found) if found else None


def element(text: str, tag: Tag) -> HtmlElement:
    """One that is never closed has no content, unless HTML lets it end by itself."""
    nothing = HtmlElement(tag, tag.end, tag.end)
    if tag.closes or tag.empty:
        return nothing
    if tag.name in WORDLESS:
        end = re.compile(rf"</{tag.name}\s*>", re.IGNORECASE).search(text, tag.end)
        return HtmlElement(tag, *end.span()) if end else nothing
    depth = nested = 0
    for other in _tags(text, tag.end):
        step = 0 if other.empty else -1 if other.closes else 1
        if tag.name in _ENDED_BY:
            nested += step * (other.name in _NESTS)
            if nested < 0 or (not nested and not other.closes and other.name in _ENDED_BY[tag.name]):
                return HtmlElement(tag, other.start, other.start)
        if other.name == tag.name and not nested:
            depth += step
            if depth < 0:
                return HtmlElement(tag, other.start, other.end)
    return HtmlElement(tag, len(text), len(text)) if tag.name in _ENDED_BY else nothing


def children(text: str, *names: str) -> Iterator[HtmlElement]:
    """The outermost elements with those names."""
    position = 0
    while tag := next((it for it in _tags(text, position) if it.name in names and not it.closes), None):
        found = element(text, tag)
        position = found.end
        yield found


def _tags(text: str, position: int) -> Iterator[Tag]:
    return (_tag(found) for found in _TAG_OR_ASIDE.finditer(text, position) if found[2])


def _tag(found: re.Match[str]) -> Tag:
    name, pairs = found[2].lower(), re.findall(_ATTRIBUTE, found[3].removesuffix("/"))
    attributes = {key.lower(): source_map.restored(unescape(value.strip("\"'"))) for key, value in pairs}
    return Tag(name, bool(found[1]), attributes, *found.span(), name in EMPTY or found[3].endswith("/"))
