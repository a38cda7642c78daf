"""The manual as typed blocks, which both the printed page and the web page are set from."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckwright.findings import Location
from deckwright.game.model import Card
from deckwright.manual.spans import Align, Span, Text
from deckwright.manual.theme import DrawFigure


@dataclass(eq=False)
class Paragraph:
    """A run of text."""

    text: Text
    id: str = ""
    where: Location | None = None
    align: Align = "left"


@dataclass(eq=False)
class Heading:
    """The title of a section or subsection."""

    level: int  # 1 for a section
    text: Text
    id: str = ""
    marks: frozenset[str] = frozenset()
    where: Location | None = None
    number: str = ""


@dataclass(eq=False)
class ListItem:
    """An entry of a list, or a numbered rule."""

    blocks: list[Block]
    label: str = ""  # as it is printed; a bullet has none
    id: str = ""
    name: str = ""  # what a reference calls it
    where: Location | None = None


@dataclass(eq=False)
class ItemList:
    """A list with bullets, numbers or letters."""

    items: list[ListItem]
    kind: Literal["bullets", "numbers", "rules", "letters", "steps", "rulings", "footnotes"]
    tight: bool = True


@dataclass(frozen=True)
class TablePlan:
    """How a picture of the setup arranges the table, for a virtual table to follow."""

    rows: Sequence[Sequence[Sequence[str | Card]]] | None = None  # of spots, each with its layers
    labels: Mapping[str, str] = field(default_factory=dict)
    face_up: Collection[str] = ()
    spread: Collection[str] = ()
    crosswise: Collection[str] = ()
    at: Mapping[str, str] = field(default_factory=dict)  # components that stand on a place of the map
    pips: int = 5


@dataclass(eq=False)
class Figure:
    """A picture that is drawn once its room is known."""

    draw: DrawFigure
    description: str  # for those who cannot see it
    caption: Text = ()
    plan: TablePlan | None = None  # if it shows the setup


@dataclass(eq=False)
class Table:
    """Rows of cells, each a text or a picture."""

    header: Sequence[Text]  # empty if it has none
    rows: Sequence[Sequence[Text | Figure]]
    aligns: list[Align]
    fill_in: bool = False  # to be written in: equal columns, tall rows


@dataclass(eq=False)
class PictureList:
    """Pictures, each with words beside it."""

    entries: list[tuple[Figure | None, Text, Text]]


@dataclass(eq=False)
class Container:
    """Blocks in a callout, a quotation or columns."""

    kind: str  # a kind of callout, `quote`, `columns`, `glossary` or `together`
    blocks: list[Block]
    title: Text = ()


@dataclass(eq=False)
class Code:
    """Lines that print as they were typed."""

    text: str
    where: Location | None = None

    @property
    def is_drawing(self) -> bool:
        """Whether it lines things up, and so needs letters of one width."""
        return bool(re.search(r"\S  +\S|[\u2500-\u259f]|\+--", self.text))


@dataclass(eq=False)
class Marker:
    """A block that has no text of its own."""

    kind: Literal["rule", "contents", "page-break", "lines"]
    count: int = 0


class Mention(NamedTuple):
    """A place to which the index points."""

    id: str
    name: str  # of its rule or section
    main: bool


class IndexEntry(NamedTuple):
    """A term of the glossary, with its id there."""

    term: str
    id: str
    mentions: list[Mention]


@dataclass(eq=False)
class Index:
    """Its entries are filled in once the whole manual is read."""

    where: Location | None
    entries: list[IndexEntry] = field(default_factory=list)


Block = Paragraph | Heading | ItemList | Figure | Table | PictureList | Index | Container | Code | Marker

CALLOUTS = {
    "note": "Note",
    "tip": "Tip",
    "warning": "Warning",
    "example": "Example",
    "ruling": "House ruling",
}


class Target(NamedTuple):
    """What a link can lead to."""

    id: str
    name: Text
    number: str = ""


@dataclass(eq=False)
class ManualText:
    """A whole text, numbered, with all that its links lead to."""

    title: Text
    blocks: list[Block]
    targets: dict[str, Target] = field(default_factory=dict)

    @property
    def headings(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading)]

    @property
    def listed(self) -> list[Heading]:
        """The headings of the contents. An unlisted section hides its subsections too."""
        listed, hidden = [], False
        for heading in self.headings:
            if heading.level == 1:
                hidden = "unlisted" in heading.marks
            if heading.level <= 2 and not hidden and "unlisted" not in heading.marks:
                listed.append(heading)
        return listed

    def resolved(self, text: Text, page: Callable[[str], str] | None = None) -> Text:
        """The text with its references put into words. Without `page`, those to pages are left out."""
        spans: list[Span] = []
        for span in text:
            if span.link.startswith("#"):
                target = self.targets.get(span.link[1:])
                span = span._replace(link=f"#{target.id}" if target else "")
            if span.kind in ("text", "icon", "picture", "break"):
                spans.append(span)
            elif span.kind == "anchor" or not (target := self.targets.get(span.text)):
                continue  # reported when the text was numbered
            elif span.kind == "page":
                spans += [span._replace(kind="text", text=page(target.id))] if page else []
            elif span.kind == "number" and target.number:
                spans.append(span._replace(kind="text", text=target.number))
            else:
                names = [part for part in target.name if part.kind in ("text", "icon", "picture")]
                spans += [span._replace(kind=part.kind, text=part.text, about=part.about) for part in names]
        return tuple(spans)


def walk(blocks: Iterable[Block]) -> Iterator[Block | ListItem]:
    for block in blocks:
        yield block
        if isinstance(block, Container):
            yield from walk(block.blocks)
        elif isinstance(block, ItemList):
            for item in block.items:
                yield item
                yield from walk(item.blocks)
        elif isinstance(block, Table):
            yield from (cell for row in block.rows for cell in row if isinstance(cell, Figure))


def texts_of(block: Block | ListItem) -> list[Text]:
    """The texts of the block itself, and not of the blocks within it."""
    match block:
        case Paragraph() | Heading():
            return [block.text]
        case Figure():
            return [block.caption]
        case Container():
            return [block.title]
        case Table():
            return [*block.header, *(cell for row in block.rows for cell in row if isinstance(cell, tuple))]
        case PictureList():
            return [text for _, *texts in block.entries for text in texts]
    return []
