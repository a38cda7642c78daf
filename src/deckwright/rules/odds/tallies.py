"""What a question can read from some cards: a sum, their sets, or their longest run.

Each is worked out one value at a time and in any order, so that deals which agree so far count as one.
"""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from operator import add, mul
from typing import Any, NamedTuple

from deckwright.templating.decimals import exact_sum, exactly


class Tally:
    """The values of each copy that counts, and how to sum up a number of cards with each value."""

    start: Any
    piecemeal = False  # whether the cards of one value may be added a few at a time

    def __init__(self, values: Mapping[int, tuple[Any, ...]]) -> None:
        self.values = values

    @cached_property
    def order(self) -> dict[Any, int]:
        """Each different value, with its place."""
        different = dict.fromkeys(value for values in self.values.values() for value in values)
        return {value: place for place, value in enumerate(self._sorted(different))}

    def _sorted(self, values: Iterable[Any]) -> Iterable[Any]:
        return values

    def add(self, summary: Any, value: Any, cards: int, waiting: Container[Any]) -> Any:
        """The summary with so many cards of a value. `waiting` are the values that may yet be added."""
        raise NotImplementedError

    def result(self, summary: Any) -> Any:
        return summary

    def of(self, copies: Iterable[int]) -> Any:
        """The result for one real handful."""
        raise NotImplementedError

    def _values_of(self, copies: Iterable[int]) -> list[Any]:
        values = self.values
        return [value for copy in copies if copy in values for value in values[copy]]


class SumTally(Tally):
    """The total of the values. A count is the total of ones."""

    start, piecemeal = 0, True

    @cached_property
    def whole(self) -> bool:
        return all(isinstance(value, int) for value in self.order)

    def add(self, summary: Any, value: Any, cards: int, waiting: Container[Any]) -> Any:
        return exactly(add, summary, exactly(mul, value, cards)) if cards else summary

    def of(self, copies: Iterable[int]) -> Any:
        return (sum if self.whole else exact_sum)(self._values_of(copies))


class SetTally(Tally):
    """How many cards share each value, from the fewest up."""

    start = ()

    def add(self, summary: Any, value: Any, cards: int, waiting: Container[Any]) -> Any:
        return tuple(sorted((*summary, cards))) if cards else summary

    def of(self, copies: Iterable[int]) -> Any:
        return tuple(sorted(Counter(self._values_of(copies)).values()))


class RunTally(Tally):
    """The length of the longest run. A value is a group, such as a suit, and a whole number."""

    start = (0, ())  # the longest so far, and the runs that may still grow: group, first and last

    def _sorted(self, values: Iterable[Any]) -> Iterable[Any]:
        return sorted(values)

    def add(self, summary: Any, value: Any, cards: int, waiting: Container[Any]) -> Any:
        longest, runs = summary
        if cards:
            group, number = value
            beside = [run for run in runs if run[0] == group and number in (run[1] - 1, run[2] + 1)]
            ends = [number, *(end for run in beside for end in run[1:])]
            runs = sorted([*(run for run in runs if run not in beside), (group, min(ends), max(ends))])
            longest = max(longest, max(ends) - min(ends) + 1)
        growing = (run for run in runs if (run[0], run[1] - 1) in waiting or (run[0], run[2] + 1) in waiting)
        return longest, tuple(growing)

    def result(self, summary: Any) -> Any:
        return summary[0]

    def of(self, copies: Iterable[int]) -> Any:
        lengths: dict[tuple[str, int], int] = {}  # of the run that ends at each value
        for group, number in sorted(self._values_of(copies)):
            lengths[group, number] = lengths.get((group, number - 1), 0) + 1
        return max(lengths.values(), default=0)


class Measure(NamedTuple):
    """A tally of the cards in some slots."""

    slots: frozenset[int]
    tally: Tally
