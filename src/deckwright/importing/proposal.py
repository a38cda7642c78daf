"""Decides how a table becomes a deck, and says so in words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from deckwright.findings import counted, listing, shortened
from deckwright.game.design.motifs import KindLook, choose_looks, icon_for
from deckwright.game.design.parts import PLACES, kind_of
from deckwright.game.design.pictures import PictureIndex
from deckwright.game.ids import slug
from deckwright.importing.art_folder import are_shown_whole
from deckwright.importing.marks import icons_in, marks_in
from deckwright.importing.placing import TableColumn, place_columns
from deckwright.importing.worksheets import read_worksheets
from deckwright.project import Project

_MOST_ON_POKER = 1150  # characters, counting the ends of lines, that fit in type of 6 pt
_LINE_END = re.compile(r"\n|\\n|%n|<br")
_CALLED = {"title": "Title", "kind": "Kind", "subtitle": "Subtitle", "cost": "Cost", "stats": "Stats"}
_CALLED |= {"text": "Rules text", "flavour": "Flavour", "footer": "Small print", "picture": "Picture"}
_CALLED |= {"colour": "Colour", "count": "Copies"}


class Proposal:
    """All that is decided for the table `cards/FILE` of a project. `art` has pictures by their names."""

    def __init__(self, project: Project, file: str, name: str, art: Mapping[str, Path], style: str | None):
        self.file, self.name, self._art = file, name, art
        self.sheets, self.other_sheets = read_worksheets(project, file)
        self._rows = [fields for sheet in self.sheets for fields, _ in sheet.table.rows]
        index = PictureIndex(art, (str(row.get(field, "")) for row in self._rows for field in ("name", "id")))
        self.columns = place_columns(self.sheets, index)
        self._found = list(self._match(index))
        self.pictures = {found: art[found] for found in self._found if found}
        self.shown_whole = are_shown_whole(self.pictures.values())
        self.text_alone = not self.pictures and not self.placed("title") and bool(self.placed("text"))
        self.style = style or ("modern" if self.text_alone else "classic")
        self.size = "poker" if self._longest_card() <= _MOST_ON_POKER else "tarot"
        texts = [cell for place in PLACES for column in self.placed(place) for cell in column.cells.values()]
        self.marks, self.icons = marks_in(texts), icons_in(texts)
        self.kinds = self._kinds()
        usual = next(iter(self.kinds.values()), KindLook(symbol="sparkle"))
        self.emblem = icon_for(name) or usual.symbol

    def placed(self, place: str) -> list[TableColumn]:
        return [column for column in self.columns if column.place == place]

    def _match(self, index: PictureIndex) -> Iterator[str]:
        cells = next((column.cells for column in self.placed("picture")), {})
        seen = Counter[str]()
        for place, fields in enumerate(self._rows):
            name = str(fields.get("name", ""))
            seen[name] += 1
            id = str(fields.get("id", "")) or slug(name) + (f"-{seen[name]}" if seen[name] > 1 else "")
            id = (
                id if name or "id" in fields else "-".join(str(fields.get(it, "")) for it in ("suit", "rank"))
            )
            yield index.named(cells[place]) if place in cells else index.for_card(name, id)

    def _longest_card(self) -> int:
        lengths = Counter[int]()
        for column in (*self.placed("text"), *self.placed("flavour")):
            for card, cell in column.cells.items():
                lengths[card] += len(column.label + cell) + 50 * len(_LINE_END.split(cell))
        for column in self.placed("stats"):
            lengths.update(dict.fromkeys(column.cells, 60))
        return max(lengths.values(), default=0)

    def _kinds(self) -> dict[str, KindLook]:
        spellings: dict[str, str] = {}
        for cell in (cell for column in self.placed("kind") for cell in column.distinct):
            spellings.setdefault(kind_of(cell).casefold(), kind_of(cell))
        return choose_looks(spellings.values(), {})

    def decisions(self) -> Iterator[tuple[str, str]]:
        """A heading and a sentence for each. Every column and every worksheet is in one of them."""
        names = listing([sheet.name for sheet in self.sheets if sheet.name], most=8)
        yield (
            "Cards",
            f"{counted(len(self._rows), 'row')} of {self.file}" + (f", on {names}" if names else ""),
        )
        for reason in dict.fromkeys(self.other_sheets.values()):
            left = [name for name, its_reason in self.other_sheets.items() if its_reason == reason]
            yield "Not read", f"{listing(left)}: {reason}"
        for sheet in (sheet for sheet in self.sheets if sheet.header):
            if sheet.header == "none":
                guess = "there seems to be none, so the first row is a card"
            else:
                guess = f"row {sheet.header}, it seems, so that row is not a card"
            yield "Header", f"on {sheet.name}, {guess}" if sheet.name else guess
        for place, heading in _CALLED.items():
            if columns := self.placed(place):
                kinds = f": {listing(list(self.kinds), most=6)}" if place == "kind" else ""
                yield heading, _headers(columns) + kinds
        if not self.placed("count"):
            yield "Copies", self._without_counts()
        if ids := self.placed("id"):
            yield "Left off", f"{_headers(ids)}: it names the card's files"
        for reason in dict.fromkeys(column.reason for column in self.placed("left_off")):
            yield "Left off", f"{_headers([it for it in self.columns if it.reason == reason])}: {reason}"
        if empty := [column for column in self.placed("") if column.header]:
            yield "Empty", _headers(empty)
        if self.marks:
            yield "Marks", f"{' '.join(self.marks)} in the text are read as bold, italic, breaks or icons"
        if self.icons:
            yield "Icons", ", ".join(f"[{word}] is {Path(file).stem}" for word, file in self.icons.items())
        if self.size != "poker":
            yield "Size", f"{self.size}, since the longest text would not fit a poker card"
        yield from self._about_pictures()

    def _without_counts(self) -> str:
        """No list of headers is complete, so say how to choose one of the columns of whole numbers."""
        whole = [it for it in self.placed("stats") if all(cell.isdecimal() for cell in it.distinct)]
        advice = "; if one of the stats is the number of copies, head it `Count` and start again"
        return "one of each card" + (advice if whole else "")

    def _about_pictures(self) -> Iterator[tuple[str, str]]:
        pairs = zip(self._rows, self._found, strict=True)
        without = [shortened(str(fields.get("name", ""))) for fields, found in pairs if not found]
        if self.text_alone:
            yield "Pictures", "none, since the cards are text alone"
        elif not self.pictures:
            yield "Pictures", "none found, so each card has a generated one"
        else:
            named = f": {listing(without, most=4)}" if all(without) else ""
            rest = f"; generated for {len(without)}{named}" if without else ""
            yield "Pictures", f"found for {counted(len(self._rows) - len(without), 'card')}{rest}"
        if unused := [name for name in self._art if name not in self.pictures]:
            yield "Not copied", f"{listing(unused, most=4)}, which no card's name or cell matches"


def _headers(columns: list[TableColumn]) -> str:
    return ", ".join(column.called for column in columns)
