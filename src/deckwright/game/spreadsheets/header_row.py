"""Finds the row of a grid that is its header, or that it has none."""

from __future__ import annotations

import itertools
import re
import statistics
from collections.abc import Collection, Sequence
from typing import NamedTuple

from deckwright.game.fields import TOOL_FIELDS
from deckwright.game.spreadsheets.field_names import COUNT_HEADERS, USUAL_HEADERS, field_name, plain_name
from deckwright.game.spreadsheets.grid import Cell, GridRow, is_comment

TITLE_ROWS = 50  # that may stand above the header
_SAMPLE = 200  # rows that show what a column holds
_NUMBER = re.compile(r"[-+−]?[0-9]+([.,][0-9]+)?")
_CONTENT = re.compile(r"#[0-9a-f]{6}|.*\.(png|jpe?g|svg)|(\S+\s+){2,}\S+[.!]|(\S+\s+){5,}\S+", re.IGNORECASE)

_SENTENCE = re.compile(r".* .*[.!?]|.*___.*", re.DOTALL)


class HeaderGuess(NamedTuple):
    """Which of the rows is the header, and whether the cells leave that beyond doubt."""

    position: int | None  # among the rows; None where the first row is already a card
    sure: bool


def find_header(rows: Sequence[GridRow], keys: Collection[str]) -> HeaderGuess:
    """A row with one of `keys` is preferred. Without one, the top of the table is held against the rest."""
    if (index := keyed_header(rows, keys)) is not None:
        return HeaderGuess(index, True)
    index = _top_row(rows[:TITLE_ROWS])
    top = rows[index].cells
    below = [row.cells for row in rows[index + 1 : _SAMPLE] if row.cells != top]
    columns = (
        [cells[at] for cells in below if at < len(cells) and cells[at] != ""] for at in range(len(top))
    )
    numbered = _counts_up(top)
    votes = [
        _vote(cell, column)
        for cell, column in zip(top, columns, strict=True)
        if cell != "" and not (numbered and _is_number(cell))
    ]
    if sum(votes) < 0:
        return HeaderGuess(None, False)
    return HeaderGuess(index, sum(votes) > 0 and max(votes) > 1)


def keyed_header(rows: Sequence[GridRow], keys: Collection[str]) -> int | None:
    """Of the rows with one of `keys`, the one that reads most like a header."""
    known = {*TOOL_FIELDS, *COUNT_HEADERS, "text", *keys}
    scores: dict[int, tuple[int, int]] = {}
    for index, row in enumerate(rows[:TITLE_ROWS]):
        names = {plain_name(cell) for cell in row.cells}
        if names.intersection(keys):
            scores[index] = len(names & known), len(names - {""})
    if not scores:
        return None
    best = max(scores, key=lambda index: scores[index])
    # A card may be called "Rank", or be of the type "Suit". Its header is then further up.
    for index, row in enumerate(rows[:best]):
        as_full = row.filled >= rows[best].filled or (index in scores and row.filled > 1)
        if as_full and usual_headers(row) and _likeness(row) > _likeness(rows[best]):
            return index if index in scores else None
    return best


def usual_headers(row: GridRow) -> int:
    """How many of the row's cells are words that often head a column."""
    return len(USUAL_HEADERS.intersection(field_name(cell) for cell in row.cells if len(str(cell)) < 30))


def _likeness(row: GridRow) -> float:
    return usual_headers(row) - any(map(_is_number, row.cells)) / 2


def _top_row(rows: Sequence[GridRow]) -> int:
    """The first full row, unless one above it, the next or a far fuller one has more of a header's words."""
    half = statistics.median(row.filled for row in rows) / 2
    full = (index for index, row in enumerate(rows) if row.filled > half and not is_comment(row.cells[0]))
    first = next(full, 0)
    rivals = [index for index in range(first) if rows[index].filled > 1 or not usual_headers(rows[first])]
    if first + 1 < len(rows) and usual_headers(rows[first + 1]) > 1:
        rivals.append(first + 1)
    fuller = (index for index, row in enumerate(rows) if row.filled > 2 * rows[first].filled)
    rivals += [index for index in itertools.islice(fuller, 1) if usual_headers(rows[index]) > 1]
    best = max([first, *rivals], key=lambda index: usual_headers(rows[index]))
    is_title = rows[best].filled == 1 and rows[first].filled > 2
    return first if is_title else best


def _vote(cell: Cell, below: list[Cell]) -> int:
    """Above zero if the cell seems to head those below it, and below zero if it seems one of them."""
    numbers = bool(below) and sum(map(_is_number, below)) >= 0.8 * len(below)
    if _is_number(cell):
        return -3 if numbers else -1
    if cell in below:
        return -2
    if field_name(cell) in USUAL_HEADERS or (numbers and str(cell) not in ("-", "X", "x", "?", "*")):
        return 3
    if _CONTENT.fullmatch(str(cell)[:300]):
        return -2
    if _SENTENCE.fullmatch(str(cell)[:300]) and _share(_SENTENCE, below) >= 0.5:
        return -2
    if _share(_CONTENT, below) >= 0.8:
        return 2 if " " not in str(cell) else 1
    return int(2 * len(set(below)) < len(below))  # a column of a few kinds, of which this is none


def _share(pattern: re.Pattern[str], cells: list[Cell]) -> float:
    return sum(bool(pattern.fullmatch(str(cell)[:300])) for cell in cells) / max(1, len(cells))


def _counts_up(cells: list[Cell]) -> bool:
    """Whether the numbers run as `1, 2, 3` do over columns for levels or player counts."""
    numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,4}", str(cell))]
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_NUMBER.fullmatch(cell))
