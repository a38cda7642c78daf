"""The text within a manual's paragraph, heading or cell."""

import re
from typing import Literal, NamedTuple

from deckwright.findings import Location

Align = Literal["left", "center", "right"]
_QUOTES = (
    (r"(?<=\w)'(?=[^\W\d])", "’"),
    (r"(?<![\w=])'(?=\S)([^']*)(?<=\S)'(?!\w)", r"‘\1’"),
    (r'(?<![\w=])"(?=\S)([^"]*)(?<=\S)"(?!\w)', r"“\1”"),
    (r"(?<=[^\W\d])'", "’"),
)


class Span(NamedTuple):
    """A stretch of a line. The last three kinds stand for words about the target that `text` names.

    A picture's `text` names its file. An anchor prints nothing, and gives its place another id.
    """

    text: str
    kind: Literal["text", "icon", "picture", "anchor", "break", "name", "number", "page"] = "text"
    bold: bool = False
    italic: bool = False
    code: bool = False
    struck: bool = False
    link: str = ""  # `#id`, or an address
    where: Location | None = None
    underlined: bool = False
    script: Literal["", "super", "sub"] = ""
    colour: str = ""  # as `#rrggbb`
    id: str = ""  # under which the index points at it
    about: str = ""  # a picture in words

    @property
    def style(self) -> tuple[bool | str, ...]:
        """All that sets its words apart from their neighbours."""
        return (
            self.bold,
            self.italic,
            self.code,
            self.struck,
            self.link,
            self.underlined,
            self.script,
            self.colour,
            self.id,
        )


Text = tuple[Span, ...]


def plain(text: Text) -> str:
    words = (span.text if span.kind == "text" else " " * (span.kind == "break") for span in text)
    return " ".join("".join(words).split())


def curled(text: Text) -> Text:
    """With typographic apostrophes, and typographic quotes where they come in pairs."""
    words = "".join(span.text if span.kind == "text" and not span.code else "x" for span in text)
    for pattern, marks in _QUOTES:
        words = re.sub(pattern, marks, words)
    spans, at = [], 0
    for span in text:
        own = span.kind == "text" and not span.code
        length = len(span.text) if own else 1
        spans.append(span._replace(text=words[at : at + length]) if own else span)
        at += length
    return tuple(spans)


def bold(text: Text) -> Text:
    return tuple(span._replace(bold=True) for span in text)


def unlinked(text: Text) -> Text:
    return tuple(span._replace(link="") for span in text)
