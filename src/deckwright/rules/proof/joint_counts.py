"""Decides whether several counts can have certain values in one and the same deal.

The packets that are asked about fall into rows, and the copies into kinds, such that each count is a sum of
cells of that table. A deal fills in the table. If no filling agrees with the counts, the sizes of the rows
and the flow of each kind, there is no such deal.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations, product
from operator import or_
from typing import NamedTuple

from deckwright.rules.proof.card_flow import Packet, WorkLimit, bounds, can_supply, may_hold

_MOST_SUMMED = 6  # the most counts whose sums are bounded; the work doubles with each
_MOST_CELLS = 400
_MOST_KINDS = 4  # the most kinds whose every union is followed through the flow
_EFFORT = 40_000  # moves that one proof may spend on tables, after which anything counts as possible


class Count(NamedTuple):
    """How many copies of a set are in some packets?"""

    packets: tuple[Packet, ...]
    wanted: int


Span = tuple[int, int]  # the lowest and the highest


class _Sum(NamedTuple):
    cells: Sequence[int]
    low: int
    high: int


class _Table(NamedTuple):
    rows: list[tuple[Packet, ...]]
    kinds: list[int]
    unions: list[int]  # the sets of copies whose flow is followed

    def cells(self, count: Count) -> list[int]:
        places = enumerate(product(self.rows, self.kinds))
        return [cell for cell, (row, kind) in places if kind & count.wanted and row[0] in count.packets]


class JointCounts:
    """What is known of counts, alone and together. It calls nothing impossible that a deal can show."""

    def __init__(self, work: WorkLimit) -> None:
        self._work = work
        self._bounds: dict[Count, Span] = {}
        self._effort = _EFFORT

    def restart(self) -> None:
        """Gives a new proof its share of effort."""
        self._effort = _EFFORT

    @property
    def tired(self) -> bool:
        return self._effort < 0

    def spend(self, moves: int) -> None:
        self._effort -= moves
        self._work.spend(moves)

    def bounds(self, count: Count) -> Span:
        if count not in self._bounds:
            self._bounds[count] = bounds(*count, self._work)
        return self._bounds[count]

    def add_up(self, values: Mapping[Count, int]) -> bool:
        """A quick test: counts that add up to one count must keep within its bounds."""
        for group, whole in _sums(list(values)[:_MOST_SUMMED]):
            self._work.spend(1)
            low, high = self.bounds(whole)
            if not low <= sum(values[count] for count in group) <= high:
                return False
        return True

    def possible(self, spans: Mapping[Count, Span]) -> bool:
        """Whether a deal may put each count within its span."""
        if any(low > high for low, high in spans.values()):
            return False
        if len(spans) < 2 or self.tired or not (table := _table(list(spans))):
            return True
        everywhere = tuple(packet for row in table.rows for packet in row)
        sums = [_Sum(table.cells(count), *span) for count, span in spans.items()]
        for row, wanted in [*((row, -1) for row in table.rows), *((everywhere, it) for it in table.unions)]:
            sums.append(_Sum(table.cells(Count(row, wanted)), *self.bounds(Count(row, wanted))))
        cells = [self.bounds(Count(row, kind)) for row, kind in product(table.rows, table.kinds)]
        return self._fill(table, sums, cells)

    def _fill(self, table: _Table, sums: list[_Sum], cells: list[Span]) -> bool:
        """A search that halves the span of one cell at a time."""
        waiting = [cells]
        while waiting and not self.tired:
            cells = waiting.pop()
            if not self._narrow(sums, cells) or not self._flows(table, cells):
                continue
            cell = next((cell for cell, (low, high) in enumerate(cells) if low < high), None)
            if cell is None:
                return True
            low, high = cells[cell]
            halves = ((low + high) // 2 + 1, high), (low, (low + high) // 2)
            waiting += [[*cells[:cell], half, *cells[cell + 1 :]] for half in halves]
        return bool(waiting)

    def _narrow(self, sums: list[_Sum], cells: list[Span]) -> bool:
        """Takes from each cell the values that a sum rules out. False if a sum cannot be met."""
        before = None
        while before != cells and not self.tired:
            before = list(cells)
            self.spend(len(sums) + len(cells))
            for one in sums:
                room = one.high - sum(cells[cell][0] for cell in one.cells)
                slack = sum(cells[cell][1] for cell in one.cells) - one.low
                if room < 0 or slack < 0:
                    return False
                for cell in one.cells:
                    low, high = cells[cell]
                    cells[cell] = max(low, high - slack), min(high, low + room)
        return True

    def _flows(self, table: _Table, cells: list[Span]) -> bool:
        """Whether all the rows at once can get the least that they need of each set."""
        width = len(table.kinds)
        for wanted in table.unions if len(table.rows) > 1 else ():
            columns = [column for column, kind in enumerate(table.kinds) if kind & wanted]
            needs = [
                (row, sum(cells[number * width + column][0] for column in columns))
                for number, row in enumerate(table.rows)
            ]
            before = self._work.spent
            supplied = can_supply(needs, wanted, self._work)
            self._effort -= self._work.spent - before
            if not supplied:
                return False
        return True


def _table(counts: Sequence[Count]) -> _Table | None:
    """None if it would be too large."""
    owners: dict[Packet, tuple[int, ...]] = {}
    for number, count in enumerate(counts):
        owners |= {packet: (*owners.get(packet, ()), number) for packet in count.packets}
    rows: dict[tuple[int, ...], list[Packet]] = {}
    for packet, numbers in owners.items():
        rows.setdefault(numbers, []).append(packet)
    every = may_hold(owners)
    kinds, asked = [every], list(dict.fromkeys(count.wanted & every for count in counts))
    for wanted in asked:
        kinds = [part for kind in kinds for part in (kind & wanted, kind & ~wanted) if part]
        if len(rows) * len(kinds) > _MOST_CELLS:
            return None
    unions: Iterable[int] = [*kinds, *asked, *(every & ~wanted for wanted in asked)]
    if len(kinds) <= _MOST_KINDS:
        unions = (sum(some) for size in range(1, len(kinds)) for some in combinations(kinds, size))
    return _Table([tuple(row) for row in rows.values()], kinds, list(dict.fromkeys(unions)))


def _sums(counts: Sequence[Count]) -> Iterator[tuple[Sequence[Count], Count]]:
    """Counts that add up to one count: of one set in separate piles, or of separate sets in one pile."""
    for size in range(2, len(counts) + 1):
        for group in combinations(counts, size):
            packets = tuple(dict.fromkeys(packet for count in group for packet in count.packets))
            wanted = reduce(or_, (count.wanted for count in group))
            # Each pair of a packet and a copy must be counted exactly once.
            cells = sum(len(count.packets) * count.wanted.bit_count() for count in group)
            apart = not any(
                a.wanted & b.wanted and set(a.packets) & set(b.packets) for a, b in combinations(group, 2)
            )
            if apart and cells == len(packets) * wanted.bit_count():
                yield group, Count(packets, wanted)
