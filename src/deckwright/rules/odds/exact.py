"""Turns an inquiry into exact odds.

Only the slots that are asked about are drawn. Each draw is traced back through the pools to known cards,
which are then taken one kind at a time; a kind is all the copies that the question cannot tell apart.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from deckwright.rules.odds.inquiry import Inquiry, Reader, Turn, Widened
from deckwright.rules.odds.pools import Pool, Pools, Search
from deckwright.rules.odds.tallies import Measure, Tally
from deckwright.rules.odds.ways import Effort, Gains, Ways

_RUN = 150  # the effort of running the expression once


class _Kind(NamedTuple):
    copies: int
    sample: int  # one of them


class _Batch(NamedTuple):
    """Cards that are drawn for one purpose."""

    name: Hashable
    draws: Mapping[Pool, int]
    gains: Callable[[_Kind], Gains]


def exact_shares(inquiry: Inquiry, pools: Pools, effort: Effort) -> dict[Any, Fraction]:
    """The chance of each value. A number is that of a turn picked at random. Raises TooHard, or Widened."""
    turns, places = list(inquiry.measures), dict[Any, int]()

    def passing(turn: Turn, read: Reader) -> int | None:
        return 0 if inquiry.is_true(turn, read) else None

    def numbered(turn: Turn, read: Reader) -> int:
        return places.setdefault(inquiry.value(turn, read) + 0, len(places))

    if inquiry.is_chance:
        chance = sum(_Count(inquiry, pools, effort, turns).outcomes(passing).values(), Fraction(0))
        return {value: share for value, share in ((False, 1 - chance), (True, chance)) if share}
    shares: dict[int, Fraction] = {}
    for turn in turns:
        for place, share in _Count(inquiry, pools, effort, [turn]).outcomes(numbered).items():
            shares[place] = shares.get(place, 0) + share / len(turns)
    return {value: shares[place] for value, place in places.items()}


class _Count:
    """The draws that some turns of an inquiry need, in an order that keeps the states few."""

    def __init__(self, inquiry: Inquiry, pools: Pools, effort: Effort, turns: Sequence[Turn]) -> None:
        self._inquiry, self._pools, self._effort, self._ways = inquiry, pools, effort, Ways(effort)
        self._turns = {turn: list(inquiry.measures[turn]) for turn in turns}
        self._measures = list(dict.fromkeys(it for measures in self._turns.values() for it in measures))
        self._cells = self._cells_of(self._measures)
        self._searches = self._searches_behind(pool for draws in self._cells.values() for pool in draws)
        self._kinds = self._kinds_of({measure.tally: None for measure in self._measures})

    def outcomes(self, verdict: Callable[[Turn, Reader], int | None]) -> dict[int, Fraction]:
        for search in self._searches:
            self._search(search)
        for turn, measures in self._turns.items():
            self._draw_for(measures)
            summaries = {self._ways.counter(("summary", it)): it.tally for it in measures}
            self._ways.judge(summaries, partial(self._judged, verdict, turn))
        return self._ways.outcomes()

    def _judged(
        self, verdict: Callable[[Turn, Reader], int | None], turn: Turn, results: list[Any]
    ) -> int | None:
        answers, runs = dict(zip(self._turns[turn], results, strict=True)), self._inquiry.runs

        def read(measure: Measure) -> Any:
            if measure not in answers:
                raise Widened
            return answers[measure]

        number = verdict(turn, read)
        self._effort.spend((self._inquiry.runs - runs) * _RUN)
        return number

    def _cells_of(self, measures: Sequence[Measure]) -> dict[tuple[Measure, ...], Counter[Pool]]:
        """The slots, grouped by the measures that read them, as so many draws from each pool."""
        readers: dict[int, tuple[Measure, ...]] = {}
        for measure in measures:
            self._effort.spend(len(measure.slots))
            for slot in sorted(measure.slots) if measure.tally.values else ():
                readers[slot] = (*readers.get(slot, ()), measure)
        cells: dict[tuple[Measure, ...], Counter[Pool]] = {}
        for slot, some in readers.items():
            cells.setdefault(some, Counter())[self._pools.of(slot)] += 1
        return cells

    def _searches_behind(self, pools: Iterable[Pool]) -> list[Search]:
        every, places, waiting = self._pools.searches, set[int](), list(pools)
        while new := {pool.search for pool in _behind(waiting) if pool.search is not None} - places:
            self._effort.spend(100 * len(new))
            places |= new
            waiting = [every[place].source for place in new]
        return [every[place] for place in sorted(places)]

    def _kinds_of(self, tallies: Iterable[Tally]) -> list[_Kind]:
        """In the order of the tally with the most values, which can then be summed up as it goes."""
        tallies = sorted(tallies, key=lambda tally: -len(tally.order))
        kinds: dict[tuple[Any, ...], int] = {}
        for copy in range(self._pools.copies):
            self._effort.spend(len(tallies) + len(self._searches))
            places = [tuple(map(tally.order.get, tally.values.get(copy, ()))) for tally in tallies]
            key = (*places, *(search.wanted >> copy & 1 for search in self._searches))
            kinds[key] = kinds.get(key, 0) | 1 << copy
        # The copies that nothing counts go last, where they just fill the slots that are left.
        keys = sorted(kinds, key=lambda key: (not any(key[: len(tallies)]), key))
        return [_Kind(kinds[key], kinds[key].bit_length() - 1) for key in keys]

    def _held(self, pool: Pool, kind: _Kind) -> int:
        """The counter of a pool's own cards of a kind."""
        return self._ways.counter((pool, kind.sample), (pool.copies & kind.copies).bit_count())

    def _search(self, search: Search) -> None:
        """All that is searched is drawn into the pool of what is left, and the finds are taken from that."""
        ways, matching = self._ways, self._ways.counter(("matching", search.found))

        def gains(kind: _Kind) -> Gains:
            return [(self._held(search.left, kind), 1), (matching, search.wanted >> kind.sample & 1)]

        self._draw([_Batch(search.source, {search.source: search.source.size}, gains)])
        owed = ways.counter(("finds", search.found), search.found.size)
        ways.begin_draw(owed, matching)
        elsewhere = search.found.may.bit_count()
        for kind in self._kinds:
            if most := (kind.copies & search.found.may).bit_count():
                elsewhere -= most
                left, found = self._held(search.left, kind), self._held(search.found, kind)
                ways.take(owed, left, elsewhere, [(found, 1)])

    def _draw_for(self, measures: Sequence[Measure]) -> None:
        """Draws the slots that these measures read, and sums up each value as soon as its cards are in."""
        cells = {cell: self._cells.pop(cell) for cell in list(self._cells) if set(cell) & set(measures)}
        unfinished = {measure for cell in self._cells for measure in cell}
        touched = [it for it in dict.fromkeys(chain(*cells)) if not self._ways.adds_directly(it.tally)]
        self._effort.spend(len(self._cells) + len(touched) * len(self._kinds))
        waiting = {
            measure: Counter(value for kind in self._kinds for value in _values(measure, kind))
            for measure in touched
        }

        def gains(cell: Sequence[Measure], kind: _Kind) -> Gains:
            return [self._gain(measure, value) for measure in cell for value in _values(measure, kind)]

        def sum_up(kind: _Kind) -> None:
            for measure in touched:
                for value in _values(measure, kind):
                    waiting[measure] -= Counter([value])
                    finished = measure not in unfinished and value not in waiting[measure]
                    if finished or measure.tally.piecemeal:
                        self._effort.spend(len(waiting[measure]))
                        counters = self._cards(measure, value), self._ways.counter(("summary", measure))
                        self._ways.sum_up(*counters, measure.tally, value, frozenset(waiting[measure]))

        self._draw([_Batch(cell, draws, partial(gains, cell)) for cell, draws in cells.items()], sum_up)

    def _gain(self, measure: Measure, value: Any) -> tuple[int, int]:
        if self._ways.adds_directly(measure.tally):
            return self._ways.counter(("summary", measure)), value
        return self._cards(measure, value), 1

    def _cards(self, measure: Measure, value: Any) -> int:
        return self._ways.counter((measure, None if measure.tally.piecemeal else value))

    def _draw(self, batches: Sequence[_Batch], after: Callable[[_Kind], None] = lambda kind: None) -> None:
        ways = self._ways
        elsewhere: dict[tuple[int, Pool], int] = {}  # by batch and pool: the own cards of later kinds

        def owed(batch: _Batch, pool: Pool) -> int:
            return ways.counter(("owed", batch.name, pool), batch.draws.get(pool, 0))

        for number, batch in enumerate(batches):
            for pool in _behind(batch.draws):
                ways.begin_draw(owed(batch, pool), ways.counter(pool, pool.size))
                later = pool.size
                for source, cards in pool.draws.items():
                    later -= cards
                    held = ways.counter((pool, source), cards)
                    ways.take(owed(batch, pool), held, later, [(owed(batch, source), 1)])
                elsewhere[number, pool] = _own(pool).bit_count()
        for kind in self._kinds:
            self._effort.spend(len(elsewhere))
            for number, pool in elsewhere:
                if most := (_own(pool) & kind.copies).bit_count():
                    elsewhere[number, pool] -= most
                    counters = owed(batches[number], pool), self._held(pool, kind)
                    ways.take(*counters, elsewhere[number, pool], batches[number].gains(kind))
            after(kind)


def _values(measure: Measure, kind: _Kind) -> tuple[Any, ...]:
    return measure.tally.values.get(kind.sample, ())


def _own(pool: Pool) -> int:
    """The copies that a pool may hold itself, and does not draw from another."""
    return pool.copies if pool.search is None else pool.may


def _behind(pools: Iterable[Pool]) -> list[Pool]:
    """These pools and all that they draw from, each before its sources."""
    found, waiting = dict[Pool, None](), list(pools)
    while waiting:
        if (pool := waiting.pop()) not in found:
            found[pool] = None
            waiting += pool.draws
    return sorted(found, key=lambda pool: -pool.depth)
