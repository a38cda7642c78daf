"""Counts the ways in which a deal can come to each state, one small draw at a time.

A state is a set of named counters, packed into one integer. A counter is cleared once no later operation
reads it, so that deals which differ only in what no longer matters become one state.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from fractions import Fraction
from math import comb, lcm
from typing import Any, NamedTuple

from deckwright.rules.odds.tallies import SumTally, Tally

_BITS = 24  # of a counter
_FULL = (1 << _BITS) - 1

Gains = Sequence[tuple[int, int]]  # counters, each with what one card adds to it


class TooHard(Exception):
    """The ways are too many to count."""


class Effort:
    """The work that is left for one exact answer."""

    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooHard


class _Operation(NamedTuple):
    run: Callable[[int], None]  # given the mask of the counters that later ones use
    reads: Sequence[int]


class Ways:
    """A list of operations, and then the weight of each state that they lead to."""

    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._shifts: dict[Hashable, int] = {}
        self._operations: list[_Operation] = []
        self._start = self._judgements = 0
        self._summaries: dict[Tally, dict[Any, int]] = {}  # a counter holds a summary's place here
        self._direct: dict[Tally, bool] = {}
        self._weights: dict[int, int] = {}
        self._whole = 1  # the weight of certainty

    def counter(self, name: Hashable, start: int = 0) -> int:
        """Where in a state a counter lies."""
        if name not in self._shifts:
            self._effort.spend(len(self._shifts) // 4)
            self._shifts[name] = len(self._shifts) * _BITS
            self._start += start << self._shifts[name]
        return self._shifts[name]

    def adds_directly(self, tally: Tally) -> bool:
        """Whether a counter can hold the tally's sum itself, so that there is nothing to sum up."""
        if tally not in self._direct:
            whole = isinstance(tally, SumTally) and tally.whole and min(tally.order, default=0) >= 0
            self._direct[tally] = whole and tally.of(tally.values) <= _FULL
        return self._direct[tally]

    def begin_draw(self, owed: int, held: int) -> None:
        """All the ways of taking `owed` cards out of `held` are equally likely."""

        def run(keep: int) -> None:
            draws = {(state >> held & _FULL, state >> owed & _FULL) for state in self._weights}
            ways = {draw: self._choose(*draw) for draw in draws}
            common = lcm(*ways.values())
            factors = {draw: common // number for draw, number in ways.items()}
            after: dict[int, int] = defaultdict(int)
            for state, weight in self._weights.items():
                draw = state >> held & _FULL, state >> owed & _FULL
                after[state - (draw[1] << held) & keep] += weight * factors[draw]
            self._weights, self._whole = after, self._whole * common

        self._operations.append(_Operation(run, (owed, held)))

    def take(self, owed: int, held: int, elsewhere: int, gains: Gains) -> None:
        """Some of the `owed` cards come from `held`, and at most `elsewhere` are left to later takes."""
        change = sum(gain << counter for counter, gain in gains) - (1 << owed) - (1 << held)

        def run(keep: int) -> None:
            options: dict[tuple[int, int], list[tuple[int, int]]] = {}
            after: dict[int, int] = defaultdict(int)
            work, most = 0, self._effort.left // self._cost
            for state, weight in self._weights.items():
                draw = have, need = state >> held & _FULL, state >> owed & _FULL
                if draw not in options:
                    numbers = range(max(need - elsewhere, 0), min(need, have) + 1)
                    options[draw] = [(number * change, self._choose(have, number)) for number in numbers]
                for step, ways in options[draw]:
                    after[state + step & keep] += weight * ways
                if (work := work + len(options[draw])) > most:
                    break
            self._effort.spend(work * self._cost)
            self._weights = after

        self._operations.append(_Operation(run, (owed, held)))

    def sum_up(self, cards: int, summary: int, tally: Tally, value: Any, waiting: Container[Any]) -> None:
        """Adds the `cards` of one value to a `summary`, and clears them."""
        places = self._summaries.setdefault(tally, {tally.start: 0})

        def run(keep: int) -> None:
            known, mask = list(places), _FULL << cards | _FULL << summary
            changes: dict[int, int] = {}
            after: dict[int, int] = defaultdict(int)
            for state, weight in self._weights.items():
                if (own := state & mask) not in changes:
                    self._effort.spend(10)
                    new = tally.add(known[own >> summary & _FULL], value, own >> cards & _FULL, waiting)
                    changes[own] = (places.setdefault(new, len(places)) << summary) - own
                after[state + changes[own] & keep] += weight
            self._weights = after

        self._operations.append(_Operation(run, (cards, summary)))

    def judge(self, summaries: Mapping[int, Tally], verdict: Callable[[list[Any]], int | None]) -> None:
        """`verdict` is given the tallies' results. It drops the state, or gives its outcome a number."""
        outcome = self.counter("outcome")
        self._judgements += 1

        def run(keep: int) -> None:
            self._give_up_early()
            known = {tally: self._known(tally) for tally in summaries.values()}
            mask = sum(_FULL << counter for counter in summaries)
            verdicts: dict[int, int | None] = {}
            after: dict[int, int] = defaultdict(int)
            for state, weight in self._weights.items():
                if (own := state & mask) not in verdicts:
                    self._effort.spend(3 * len(summaries))
                    results = [it.result(known[it][own >> at & _FULL]) for at, it in summaries.items()]
                    verdicts[own] = verdict(results)
                if (number := verdicts[own]) is not None:
                    after[state + (number << outcome) & keep] += weight
            self._weights = after

        self._operations.append(_Operation(run, list(summaries)))

    def outcomes(self) -> dict[int, Fraction]:
        """Runs the operations, and gives the chance of each outcome. Raises TooHard."""
        outcome = self.counter("outcome")
        keep, masks = _FULL << outcome, []
        for operation in reversed(self._operations):
            self._effort.spend(10 + len(self._shifts) // 8)
            masks.append(keep)
            for counter in operation.reads:
                keep |= _FULL << counter
        self._weights, self._left_before = {self._start: 1}, self._effort.left
        for operation in self._operations:
            self._effort.spend(len(self._weights) * self._cost)
            operation.run(masks.pop())
        return {state >> outcome: Fraction(weight, self._whole) for state, weight in self._weights.items()}

    def _known(self, tally: Tally) -> Sequence[Any]:
        """The summary that each value of a counter stands for."""
        return range(_FULL + 1) if self.adds_directly(tally) else [*self._summaries.get(tally, [tally.start])]

    def _give_up_early(self) -> None:
        """The work from one judgement to the next seldom falls, but for the last."""
        self._judgements -= 1
        if (self._left_before - self._effort.left) * (self._judgements - 1) > self._effort.left:
            raise TooHard
        self._left_before = self._effort.left

    @property
    def _cost(self) -> int:
        """Of one change of state, which grows with the size of the numbers."""
        return 1 + len(self._shifts) // 300 + (self._whole.bit_length() // 2000) ** 2

    def _choose(self, have: int, number: int) -> int:
        self._effort.spend(1 + min(number, have - number) ** 2 // 2000)
        return comb(have, number)
