"""Chooses all the page breaks of a run of rows together, since a good one here may force a bad one later."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from deckwright.manual.layout import page_breaks
from deckwright.manual.layout.page_breaks import Keep, Row

# What each fault costs. The pages with the least total are chosen.
_PAGE, _THRIFTY_PAGE = 0.6, 2.0
_BREAK = {Keep.NO: 0.0, Keep.PREFERABLY: 0.3, Keep.IF_POSSIBLE: 4.0, Keep.ALWAYS: 60.0}
_GAP_IN_SECTION, _GAP_AFTER_SECTION = 14.0, 3.0  # times the square of the share of a page that is empty
_LARGE_GAP = 6.0
_IN_BOX = 1.5  # more, for a break within a box
_SHRINKING = 5.0  # times the square of the share that pictures lose
_STRANDED = 1.5  # for the last few lines of a section, at the top of a page

_MOST_EMPTY = 0.3  # of a page; more is a large gap
_FEW_LINES = 0.11  # of a page
_SMALLEST_PICTURE = 0.78  # of its size


class _Start(NamedTuple):
    """Where a page starts: before a row, and under what is left of the one before, if that was divided."""

    row: int
    rest: Row | None = None


class _Plan(NamedTuple):
    """The cheapest pages that lead to a start."""

    cost: float
    before: _Start | None = None
    divided: Row | None = None  # the part of a divided row that ends the last of them


def paged(rows: Sequence[Row], height: float, thrifty: bool = False) -> list[list[Row]]:
    """If `thrifty`, it puts up with more small faults to save a page."""
    chooser, page = _Chooser(rows, height), _THRIFTY_PAGE if thrifty else _PAGE
    plans = {_Start(0): _Plan(0.0)}
    waiting: list[list[_Start]] = [[_Start(0)], *([] for _ in rows)]
    end = _Start(len(rows))
    for start in (start for starts in waiting for start in starts if start != end):
        for cost, after, divided in chooser.choices(start):
            plan = _Plan(plans[start].cost + page + cost, start, divided)
            if after not in plans:
                waiting[after.row].append(after)
            if plan.cost < plans.setdefault(after, plan).cost:
                plans[after] = plan
    pages = []
    while before := plans[end].before:
        pages.append(chooser.page(before, end, plans[end].divided))
        end = before
    return pages[::-1]


class _Chooser:
    """The ways in which a page may end, with what each costs."""

    def __init__(self, rows: Sequence[Row], height: float) -> None:
        self._rows, self._height = rows, height
        self._places = list(page_breaks.positions(rows))
        self._pictures = [0.0, *accumulate(row.height * bool(row.picture) for row in rows)]
        self._section_ends = [len(rows)] * len(rows)
        for index in range(len(rows) - 2, -1, -1):
            self._section_ends[index] = index + 1 if self._ends(index + 1) else self._section_ends[index + 1]

    def page(self, start: _Start, end: _Start, divided: Row | None) -> list[Row]:
        rows = [*filter(None, [start.rest]), *self._rows[start.row : end.row]]
        rows = page_breaks.continued([*rows[:-1], divided] if divided else rows)
        if page_breaks.height_of(rows) <= self._height:
            return rows
        return page_breaks.squeezed(rows, self._height, 0.3) or rows

    def choices(self, start: _Start) -> Iterator[tuple[float, _Start, Row | None]]:
        first = start.row - bool(start.rest)
        top = start.rest or self._rows[first]
        offset = page_breaks.height_of(page_breaks.continued([top])) - self._places[first].end
        fitted = False
        for index in range(first, len(self._rows)):
            row = top if index == first else self._rows[index]
            over = self._places[index].end + offset - self._height
            if over > 0 and (parts := self._divided(row, row.height - over)):
                empty = (row.height - over - parts[0].height) / self._height
                cost = _BREAK[Keep.PREFERABLY] + _GAP_IN_SECTION * empty**2
                cost += _BREAK[Keep.IF_POSSIBLE] * (parts[1].height < _FEW_LINES * self._height)
                fitted = True
                yield cost, _Start(index + 1, parts[1]), parts[0]
            pictures = self._pictures[index + 1] - self._pictures[first]
            if over > pictures * (1 - _SMALLEST_PICTURE):
                if not fitted:  # it can only be made to fit, or else run over
                    yield _BREAK[Keep.ALWAYS], _Start(index + 1), None
                return
            shrinking = _SHRINKING * (over / pictures) ** 2 if over > 0 else 0.0
            fitted = True
            yield shrinking + self._ending(index + 1, max(-over, 0.0)), _Start(index + 1), None

    def _ends(self, index: int) -> bool:
        """Whether a section ends before this row."""
        heading = self._rows[index].heading
        return bool(heading and heading.level == 1)

    def _ending(self, index: int, room: float) -> float:
        """For a page that ends before this row."""
        if index == len(self._rows):
            return 0.0
        empty, cost = room / self._height, _BREAK[self._rows[index].keep]
        if self._ends(index):
            return cost + _GAP_AFTER_SECTION * empty**2
        cost += _IN_BOX * bool(set(self._rows[index].backdrops) & set(self._rows[index - 1].backdrops))
        left = self._places[self._section_ends[index] - 1].end - self._places[index].top
        cost += _STRANDED * (left < _FEW_LINES * self._height)
        return cost + _GAP_IN_SECTION * empty**2 + _LARGE_GAP * (empty > _MOST_EMPTY)

    def _divided(self, row: Row, room: float) -> tuple[Row, Row] | None:
        """Columns of text may be divided. A table's row is, only if no page could hold it."""
        too_tall = row.columns and page_breaks.height_of(page_breaks.continued([row])) > self._height
        few = _FEW_LINES * self._height
        if not (row.unsplit or too_tall) or room <= few:
            return None
        parts = page_breaks.divided(row, room, self._height)
        if parts and parts[1].height < few:  # more goes over, to keep the last lines company
            return page_breaks.divided(row, room - few, self._height) or parts
        return parts
