"""Turns an expression about the piles into all the values that it can take, over every shuffle."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any, Literal, NamedTuple

from deckwright import limits
from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.selectors import parse_selector
from deckwright.rules.expressions.calculator import Expression, Scope, as_truth, shown, usage
from deckwright.rules.expressions.card_sets import CardSets
from deckwright.rules.proof.card_flow import Effort, Lot, bounds
from deckwright.rules.proof.piles import Pile, PilePart
from deckwright.templating.records import Record

TABLE_NAMES = frozenset(("piles", "given", "count", "count_each", "fewest", "most"))


class Proof(NamedTuple):
    verdict: Literal["true", "false", "depends"]
    detail: str = ""
    hint: str = ""


class _Count(NamedTuple):
    """How many copies of a set are in some lots?"""

    lots: tuple[Lot, ...]
    wanted: int


# What an expression asks that has several answers: a count, or which of these parts is meant.
_Question = _Count | frozenset[PilePart]
_Answers = dict[_Question, Any]
_TOGETHER = 6  # the most counts whose sums are bounded; the work doubles with each


@dataclass
class Prover:
    """Runs an expression once for each combination of answers to its questions.

    Some combinations may be impossible. What holds for them all is certain; the converse is true of an
    expression with one uncertain count.
    """

    piles: Mapping[str, Pile]
    given: Mapping[str, int]
    card_sets: CardSets
    effort: Effort

    def __post_init__(self) -> None:
        self._answers: _Answers = {}
        self._untried: list[_Answers] = []
        self._bounds: dict[_Count, tuple[int, int]] = {}
        self._spans: dict[_Count, str] = {}  # in words, for each uncertain count

    def scope(self, outer: Scope) -> Scope:
        own = {
            "piles": lambda: _Sizes("piles", {name: pile.size for name, pile in self.piles.items()}),
            "given": lambda: Record("given", dict(self.given)),
            "count": usage(self._count, "count('deck', suit='plum')"),
            "count_each": usage(self._count_each, "count_each('hands', suit='plum')"),
            "fewest": usage(self._fewest, "fewest('deck', suit='plum')"),
            "most": usage(self._most, "most('deck', suit='plum')"),
        }
        return ChainMap({"piles": own["piles"]}, outer, own)  # type: ignore[arg-type]

    def certain(self, expression: Expression, scope: Scope, where: Location) -> Any:
        """The value of an expression that must have only one."""
        first, *others = (value for _, value in self._outcomes(expression, self.scope(scope), where))
        if any(value != first for value in others):
            hint = "a step must move the same number of cards in every deal; use `fewest(...)` or a number"
            summary = "what this step does depends on the shuffle"
            raise Problem(
                error("depends-on-shuffle", summary, where, hint, detail=self._uncertainty(self._answers))
            )
        return first

    def prove(self, expression: Expression, outer: Scope, where: Location) -> Proof:
        scope = self.scope(outer)
        outcomes = [(one, as_truth(value, where)) for one, value in self._outcomes(expression, scope, where)]
        if all(holds for _, holds in outcomes):
            return Proof("true")
        passing = {_parts(answers) for answers, holds in outcomes if holds}
        for answers, _ in outcomes:
            # It is false if some choice of parts fails in every deal.
            if (parts := _parts(answers)) in passing:
                continue
            self.effort.spend(len(passing))
            if not any(all(answers.get(asked, part) == part for asked, part in other) for other in passing):
                detail = [self._uncertainty(answers), self._figures(expression, scope, where, answers)]
                owners = " and ".join(str(part) for _, part in parts if part.per)
                return Proof("false", f"for {owners}, " * bool(owners) + "; ".join(filter(None, detail)))
        failing = next(answers for answers, holds in outcomes if not holds)
        hint = "set those cards aside before the shuffle, or claim less"
        if len(failing) - len(_parts(failing)) > 1:
            hint += "; if these counts limit each other, try to say it with one"
        return Proof("depends", self._uncertainty(failing), hint)

    def _outcomes(self, expression: Expression, scope: Scope, where: Location) -> list[tuple[_Answers, Any]]:
        self._untried, self._spans = [{}], {}
        outcomes: list[tuple[_Answers, Any]] = []
        while self._untried:
            self.effort.spend(5)
            self._answers = self._untried.pop()
            outcomes.append((self._answers, expression.value(scope, where)))
            if len(outcomes) + len(self._untried) > limits.OUTCOMES:
                summary = f"this has more than {limits.OUTCOMES:,} outcomes to try"
                raise Problem(
                    error("limit", summary, where, "split it, or use `fewest(...)` and `most(...)`")
                )
        return [outcome for outcome in outcomes if self._possible(outcome[0])]

    def _possible(self, answers: _Answers) -> bool:
        counts = [question for question in answers if isinstance(question, _Count)]
        for group, whole in _sums(counts[:_TOGETHER]):
            self.effort.spend(1)
            low, high = self._span(whole)
            if not low <= sum(answers[count] for count in group) <= high:
                return False
        return True

    def _figures(self, expression: Expression, scope: Scope, where: Location, answers: _Answers) -> str:
        self._answers = dict(answers)
        try:
            if expression.sides:
                sides = (sign + shown(side.value(scope, where)) for sign, side in expression.sides)
                return f"it comes to {''.join(sides)}"
            return ", ".join(f"{name} is {shown(one.value(scope, where))}" for name, one in expression.reads)
        except Problem:  # a part that the expression itself never reached
            return ""

    def _uncertainty(self, answers: _Answers) -> str:
        return "; ".join([words for count, words in self._spans.items() if count in answers][:3])

    def _choose(self, question: _Question, answers: Sequence[Any]) -> Any:
        if question not in self._answers:
            self.effort.spend(len(answers))
            self._untried += [self._answers | {question: other} for other in answers[:0:-1]]
            self._answers[question] = answers[0]
        return self._answers[question]

    def _count(self, piles: Any, /, **fields: Any) -> int:
        names = [piles] if isinstance(piles, str) else piles
        lots = self._lots(piles)
        return self._some(lots, fields, " and ".join(f"`{name}`" for name in names))

    def _count_each(self, name: Any, /, **fields: Any) -> int:
        """Piles with the same parts are read together, so that a hand goes with its owner's deck."""
        pile = self._pile(name)
        if not pile.parts:
            return 0
        part: PilePart = self._choose(frozenset(pile.parts), list(pile.parts))
        return self._some(pile.parts[part], fields, f"`{name}` for {part}" if part.per else f"`{name}`")

    def _fewest(self, piles: Any, /, **fields: Any) -> int:
        return self._span(_Count(tuple(self._lots(piles)), self.card_sets.asked(fields)))[0]

    def _most(self, piles: Any, /, **fields: Any) -> int:
        return self._span(_Count(tuple(self._lots(piles)), self.card_sets.asked(fields)))[1]

    def _some(self, lots: Sequence[Lot], fields: Mapping[str, Any], place: str) -> int:
        count = _Count(tuple(lots), self.card_sets.asked(fields))
        low, high = self._span(count)
        if low == high:
            return low
        if count not in self._spans:
            self._spans[count] = (
                f"the number of {parse_selector(fields)} in {place} can be from {low} to {high}"
            )
        return int(self._choose(count, range(low, high + 1)))

    def _span(self, count: _Count) -> tuple[int, int]:
        if count not in self._bounds:
            self._bounds[count] = bounds(*count, self.effort)
        return self._bounds[count]

    def _lots(self, piles: Any) -> list[Lot]:
        """The lots of piles, or of parts written `hands.1` and `map.mill`."""
        lots: dict[Lot, None] = {}
        for spelt in piles if isinstance(piles, list | tuple) else [piles]:
            name, _, key = spelt.partition(".") if isinstance(spelt, str) else (spelt, "", "")
            pile = self._pile(name)
            stacks = [stack for part, stack in pile.parts.items() if key in ("", str(part.key))]
            places = self.card_sets.game.play.map.places if self.card_sets.game.play.map else {}
            if key and not stacks and key not in places:
                keys = [part.key for part in pile.parts if part.per]
                hint = suggest(key, keys) or "it was not dealt `per` anything"
                raise Problem(error("unknown-pile", f"`{name}` has no part `{key}`", None, hint))
            lots |= dict.fromkeys(lot for stack in stacks for lot in stack)
        self.effort.spend(len(lots))
        return list(lots)

    def _pile(self, name: Any) -> Pile:
        if not isinstance(name, str):
            raise TypeError
        if name not in self.piles:
            raise _no_pile(name, self.piles)
        return self.piles[name]


def _parts(answers: _Answers) -> tuple[tuple[_Question, PilePart], ...]:
    return tuple((asked, answer) for asked, answer in answers.items() if not isinstance(asked, _Count))


def _sums(counts: Sequence[_Count]) -> Iterator[tuple[Sequence[_Count], _Count]]:
    """Counts that add up to one count: of one set in separate piles, or of separate sets in one pile."""
    for size in range(2, len(counts) + 1):
        for group in combinations(counts, size):
            lots = tuple(dict.fromkeys(lot for count in group for lot in count.lots))
            wanted = reduce(or_, (count.wanted for count in group))
            # Each pair of a lot and a copy must be counted exactly once.
            cells = sum(len(count.lots) * count.wanted.bit_count() for count in group)
            apart = not any(
                a.wanted & b.wanted and set(a.lots) & set(b.lots) for a, b in combinations(group, 2)
            )
            if apart and cells == len(lots) * wanted.bit_count():
                yield group, _Count(lots, wanted)


class _Sizes(Record):
    def __getitem__(self, key: Any) -> Any:
        if key not in self:
            raise _no_pile(key, self)
        return super().__getitem__(key)


def _no_pile(name: str, piles: Mapping[str, Any]) -> Problem:
    hint = suggest(name, piles) or "make it with a `gather` step first"
    return Problem(error("unknown-pile", f"there is no pile `{name}` at this point", None, hint))
