"""Turns an expression about the piles into all the values that it can take, over every shuffle."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from deckwright import limits
from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.nodes import shortened
from deckwright.game.selectors import parse_selector
from deckwright.game.templates import Record
from deckwright.rules.census import Census
from deckwright.rules.expressions import Expression, Scope, shown
from deckwright.rules.lots import Effort, Lot, bounds, size_of
from deckwright.rules.piles import Part, Pile

TABLE_NAMES = frozenset(("piles", "given", "count", "count_each", "fewest", "most"))


class Proof(NamedTuple):
    verdict: Literal["true", "false", "depends"]
    detail: str = ""
    hint: str = ""


class _Question(NamedTuple):
    """Something that an expression asks which has several answers: a count, or which part is meant."""

    words: str
    is_part: bool


@dataclass
class Prover:
    """Runs an expression once for each combination of answers to its questions.

    Each count is bounded on its own, so some combinations may be impossible. What holds for them all is
    certain; the converse is true of an expression with one uncertain count.
    """

    piles: Mapping[str, Pile]
    given: Mapping[str, int]
    census: Census
    effort: Effort

    def __post_init__(self) -> None:
        self._answers: dict[_Question, Any] = {}
        self._untried: list[dict[_Question, Any]] = []
        self._bounds: dict[tuple[tuple[Lot, ...], int], tuple[int, int]] = {}
        self._spans: dict[str, tuple[int, int]] = {}

    def scope(self, outer: Scope) -> Scope:
        own = {
            "piles": lambda: _Sizes("piles", {name: pile.size for name, pile in self.piles.items()}),
            "given": lambda: Record("given", dict(self.given)),
            "count": lambda: self._count,
            "count_each": lambda: self._count_each,
            "fewest": lambda: lambda piles, /, **fields: self._span(self._lots(piles), fields)[0],
            "most": lambda: lambda piles, /, **fields: self._span(self._lots(piles), fields)[1],
        }
        return ChainMap({"piles": own["piles"]}, outer, own)  # type: ignore[arg-type]

    def certain(self, expression: Expression, scope: Scope, where: Location) -> Any:
        """The value of an expression that must have only one."""
        (_, first), *others = self._outcomes(expression, self.scope(scope), where)
        if any(value != first for _, value in others):
            hint = "a step must move the same number of cards in every deal; use `fewest(...)` or a number"
            summary = "what this step does depends on the shuffle"
            raise Problem(error("depends-on-shuffle", summary, where, hint, detail=self._uncertainty()))
        return first

    def prove(self, expression: Expression, outer: Scope, where: Location) -> Proof:
        scope = self.scope(outer)
        by_part: dict[tuple[Any, ...], list[tuple[dict[_Question, Any], bool]]] = {}
        for answers, value in self._outcomes(expression, scope, where):
            if isinstance(value, str):
                summary = f"this is the text `{shortened(value)}`, which is neither true nor false"
                raise Problem(error("bad-expression", summary, where, "compare it with something"))
            parts = tuple(answer for question, answer in answers.items() if question.is_part)
            by_part.setdefault(parts, []).append((answers, bool(value)))
        for parts, outcomes in by_part.items():
            if not any(holds for _, holds in outcomes):
                detail = [self._uncertainty(), self._figures(expression, scope, where, outcomes[0][0])]
                owner = f"for {' and '.join(map(str, parts))}, " if parts else ""
                return Proof("false", owner + "; ".join(filter(None, detail)))
        if all(holds for outcomes in by_part.values() for _, holds in outcomes):
            return Proof("true")
        hint = "set those cards aside before the shuffle, or claim less"
        if len(self._spans) > 1 and len(by_part) == 1:
            hint += "; counts are bounded one by one, so ask about several piles at once: count(['a', 'b'])"
        return Proof("depends", self._uncertainty(), hint)

    def _outcomes(
        self, expression: Expression, scope: Scope, where: Location
    ) -> list[tuple[dict[_Question, Any], Any]]:
        self._untried, self._spans = [{}], {}
        outcomes: list[tuple[dict[_Question, Any], Any]] = []
        while self._untried:
            self.effort.spend(5)
            self._answers = self._untried.pop()
            outcomes.append((self._answers, expression.value(scope, where)))
            if len(outcomes) + len(self._untried) > limits.OUTCOMES:
                summary = f"this has more than {limits.OUTCOMES:,} outcomes to try"
                raise Problem(
                    error("limit", summary, where, "split it, or use `fewest(...)` and `most(...)`")
                )
        return outcomes

    def _figures(self, expression: Expression, scope: Scope, where: Location, answers: Any) -> str:
        self._answers = answers
        try:
            if expression.sides:
                sides = (sign + shown(side.value(scope, where)) for sign, side in expression.sides)
                return f"it comes to {''.join(sides)}"
            return ", ".join(f"{name} is {shown(one.value(scope, where))}" for name, one in expression.reads)
        except Problem:  # a part that the expression itself never reached
            return ""

    def _uncertainty(self) -> str:
        spans = [f"{words} can be from {low} to {high}" for words, (low, high) in self._spans.items()]
        return "; ".join(spans[:3])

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
        pile = self._pile(name)
        if not pile.parts:
            return 0
        part: Part = self._choose(_Question(name, is_part=True), list(pile.parts))
        return self._some(pile.parts[part], fields, f"`{name}` for {part}" if part.per else f"`{name}`")

    def _some(self, lots: Sequence[Lot], fields: Mapping[str, Any], place: str) -> int:
        low, high = self._span(lots, fields)
        if low == high:
            return low
        words = f"the number of {parse_selector(fields)} in {place}"
        self._spans[words] = low, high
        return int(self._choose(_Question(words, is_part=False), range(low, high + 1)))

    def _span(self, lots: Sequence[Lot], fields: Mapping[str, Any]) -> tuple[int, int]:
        if not fields:
            return size_of(lots), size_of(lots)
        key = (tuple(lots), self.census.asked(fields))
        if key not in self._bounds:
            self._bounds[key] = bounds(*key, self.effort)
        return self._bounds[key]

    def _lots(self, piles: Any) -> list[Lot]:
        """The lots of piles, or of parts written `hands.1` and `map.mill`."""
        lots: dict[Lot, None] = {}
        for spelt in piles if isinstance(piles, list | tuple) else [piles]:
            name, _, key = spelt.partition(".") if isinstance(spelt, str) else (spelt, "", "")
            pile = self._pile(name)
            stacks = [stack for part, stack in pile.parts.items() if key in ("", str(part.key))]
            places = self.census.game.play.map.places if self.census.game.play.map else {}
            if key and not stacks and key not in places:
                keys = [part.key for part in pile.parts if part.per]
                hint = suggest(key, keys) or "it was not dealt `per` anything"
                raise Problem(error("unknown-pile", f"`{name}` has no part `{key}`", None, hint))
            lots |= dict.fromkeys(lot for stack in stacks for lot in stack)
        self.effort.spend(len(lots))
        return list(lots)

    def _pile(self, name: Any) -> Pile:
        if not isinstance(name, str):
            raise Problem(
                error("unknown-pile", "a pile is named in quotes here", None, "write count('deck')")
            )
        if name not in self.piles:
            raise _no_pile(name, self.piles)
        return self.piles[name]


class _Sizes(Record):
    def __getitem__(self, key: Any) -> Any:
        if key not in self:
            raise _no_pile(key, self)
        return super().__getitem__(key)


def _no_pile(name: str, piles: Mapping[str, Any]) -> Problem:
    hint = suggest(name, piles) or "make it with a `gather` step first"
    return Problem(error("unknown-pile", f"there is no pile `{name}` at this point", None, hint))
