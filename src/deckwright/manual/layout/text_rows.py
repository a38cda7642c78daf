"""Turns a text or a figure into rows of one width."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from deckwright.display.shapes import moved
from deckwright.manual.layout.page_breaks import Keep, Row, moved_links
from deckwright.manual.spans import Align, Text
from deckwright.manual.theme import Theme, TypeStyle
from deckwright.manual.tree import Figure, ManualText


class TextArea(NamedTuple):
    """Where text is set across the page, and in what style."""

    left: float
    width: float
    style: TypeStyle

    @property
    def right(self) -> float:
        return self.left + self.width

    def inset(self, left: float, right: float = 0.0) -> Self:
        scale = min(1.0, 0.3 * self.width / max(left + right, 1.0))  # deep nesting must leave room for words
        return self._replace(left=self.left + left * scale, width=self.width - (left + right) * scale)


@dataclass
class TextLayout:
    """Lays out texts and figures, of which lists, boxes and tables are made."""

    theme: Theme
    manual: ManualText
    pages: Mapping[str, int]  # each id's page
    tallest: float  # the height of a page's text
    space: float  # the unit of the gaps between blocks

    @property
    def em(self) -> float:
        return self.theme.em

    def words(self, text: Text) -> Text:
        word = self.theme.settings.word("page")
        return self.manual.resolved(text, lambda id: f" ({word}\xa0{self.pages.get(id, 0)})")

    def text(self, text: Text, area: TextArea, align: Align = "left", keep: Keep = Keep.NO) -> list[Row]:
        """No page starts with a paragraph's last line alone, or ends with its first or within a word."""
        style = area.style if align == "left" else area.style._replace(hyphenated=False)
        lines = self.theme.lines(self.words(text), style, area.width, align)
        stays = {1, len(lines) - 1, *(n for n, line in enumerate(lines, 1) if line.ends_in_hyphen)} - {0}
        return [
            Row(
                line.height,
                (moved(line.items, area.left, 0.0),),
                keep=Keep.ALWAYS if index in stays else keep,
                baseline=line.baseline,
                anchors=line.anchors,
                links=moved_links(line.links, area.left, 0.0),
            )
            for index, line in enumerate(lines)
        ]

    def figure(self, figure: Figure, area: TextArea, tallest: float) -> list[Row]:
        narrower = area.inset(self.em, self.em)._replace(style=self.theme.caption)
        caption = self.text(figure.caption, narrower, "center", Keep.ALWAYS)
        sketch = self.theme.sketch(figure.draw, area.width, tallest)
        picture = Row(sketch.height, picture=(sketch, area.left + area.width / 2))
        return [picture, *with_gap(caption, 0.45 * self.em, Keep.ALWAYS)]


def with_gap(rows: Sequence[Row], gap: float, keep: Keep) -> list[Row]:
    return [replace(rows[0], gap=gap, keep=keep), *rows[1:]] if rows else []
