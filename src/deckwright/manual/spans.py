"""The text within a manual's paragraph, heading or cell."""

from typing import Literal, NamedTuple

from deckwright.findings import Location

Align = Literal["left", "center", "right"]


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
        )


Text = tuple[Span, ...]


def plain(text: Text) -> str:
    words = (span.text if span.kind == "text" else " " * (span.kind == "break") for span in text)
    return " ".join("".join(words).split())


def bold(text: Text) -> Text:
    return tuple(span._replace(bold=True) for span in text)


def unlinked(text: Text) -> Text:
    return tuple(span._replace(link="") for span in text)
