"""Runs an expression on whatever answers its measures, and learns which measures it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any

from deckwright import limits
from deckwright.findings import Location, Problem, error
from deckwright.game.scalars import WrittenTruth, is_number
from deckwright.rules.expressions.calculator import Expression, Scope, as_truth, shown
from deckwright.rules.odds.pile_functions import Parts, PileCards, PileFunctions
from deckwright.rules.odds.tallies import Measure
from deckwright.rules.proof.piles import PilePart
from deckwright.rules.proof.prover import Prover

Reader = Callable[[Measure], Any]
Turn = tuple[PilePart, ...]  # the part that `each` means, for each way in which piles are divided


class Widened(BaseException):
    """The expression has asked for something new, so the work must start again. This is no fault."""


@dataclass(slots=True)
class _Branch:
    """What the expression asks next, or else its value. It is run once for each sequence of answers."""

    measure: Measure | None = None
    after: dict[Any, "_Branch"] = field(default_factory=dict)
    value: Any = None


class Inquiry:
    """One expression about one table. A comparison must hold in every turn."""

    def __init__(self, expression: Expression, outer: Scope, where: Location, prover: Prover) -> None:
        self._expression, self._where, self.text = expression, where, expression.text
        functions = PileFunctions(prover, self._ask, self._whose).scope
        self._scope = {**prover.scope(outer), **{it: functions[it] for it in functions if it not in outer}}
        self._divisions: dict[frozenset[PilePart], Parts] = {}
        self._branches: dict[Turn, _Branch] = {}
        self.measures: dict[Turn, dict[Measure, None]] = {(): {}}  # those that each turn is known to ask for
        self.is_chance = False
        self.runs = 0

    def holds(self, read: Reader) -> bool:
        return all(self.is_true(turn, read) for turn in self.measures)

    def is_true(self, turn: Turn, read: Reader) -> bool:
        return as_truth(self.value(turn, read), self._where)

    def try_on(self, copies: Sequence[int]) -> None:
        """Learns from one deal, given as the copy in each slot. Raises Problem."""
        while True:
            try:
                for turn in self.measures:
                    self.is_chance |= isinstance(self.value(turn, reader_of(copies)), bool)
                return
            except Widened:
                continue

    def value(self, turn: Turn, read: Reader) -> Any:
        """Raises Problem, or Widened."""
        branch = self._branches.get(turn)
        while branch and branch.measure:
            branch = branch.after.get(read(branch.measure))
        if branch:
            return branch.value
        self._turn, self._read = turn, read
        self._answers: dict[Measure, Any] = {}
        self.runs += 1
        value = self._plain(self._expression.value(self._scope, self._where))
        branch = self._branches.setdefault(turn, _Branch())
        for measure, answer in self._answers.items():
            branch.measure = measure
            branch = branch.after.setdefault(answer, _Branch())
        branch.value = value
        return value

    def _plain(self, value: Any) -> bool | float:
        if isinstance(value, bool | WrittenTruth):
            return bool(value)
        if not is_number(value):
            what = "the cards themselves" if isinstance(value, PileCards) else f"`{shown(value)}`"
            summary = f"this comes to {what}, which is neither a number nor true or false"
            hint = "count or compare something, as in count('hands.1', suit='plum') >= 1"
            raise Problem(error("bad-expression", summary, self._where, hint))
        return int(value) if value == int(value) else float(value)

    def _ask(self, measure: Measure) -> Any:
        self.measures[self._turn][measure] = None
        if measure not in self._answers:
            self._answers[measure] = self._read(measure)
        return self._answers[measure]

    def _whose(self, parts: Parts) -> PilePart:
        """Piles with the same parts are read together, so that a hand goes with its owner's deck."""
        if (division := frozenset(parts)) in self._divisions:
            return self._turn[list(self._divisions).index(division)]
        self._divisions[division] = parts
        if prod(map(len, self._divisions)) > limits.OUTCOMES:
            summary = f"this has more than {limits.OUTCOMES:,} combinations of parts to try"
            raise Problem(error("limit", summary, None, "ask about one divided pile at a time"))
        self.measures, self._branches = {turn: {} for turn in product(*self._divisions.values())}, {}
        raise Widened


def reader_of(copies: Sequence[int]) -> Reader:
    """For a deal that is given as the copy in each slot."""
    return lambda measure: measure.tally.of([copies[slot] for slot in measure.slots])
