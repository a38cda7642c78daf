"""Turns an expression about the piles into all the values that it can take, over every shuffle."""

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
from deckwright.rules.proof.card_flow import Packet, WorkLimit, bounds
from deckwright.rules.proof.piles import Pile, PilePart
from deckwright.templating.records import Record

TABLE_NAMES = frozenset(("piles", "given", "count", "count_each", "fewest", "most"))


class Proof(NamedTuple):
    """Whether an expression holds in every deal, and if not, why."""

    verdict: Literal["true", "false", "depends"]
    detail: str = ""
    hint: str = ""


class _Count(NamedTuple):
    """How many copies of a set are in some packets?"""

    packets: tuple[Packet, ...]
    wanted: int


# What an expression asks that has several answers: a count, or which of these parts is meant.
_Question = _Count | frozenset[PilePart]
_Answers = dict[_Question, Any]
_MOST_SUMMED = 6  # the most counts whose sums are bounded; the work doubles with each


@dataclass
class Prover:
    """An evaluator that runs an expression once for every combination of answers to its questions.

    Some combinations may be impossible. What holds for them all is certain; the converse is true of an
    expression with one uncertain count.
    """

    piles: Mapping[str, Pile]
    given: Mapping[str, int]
    card_sets: CardSets
    work: WorkLimit

    def __post_init__(self) -> None:
        self._answers: _Answers = {}
        self._untried: list[_Answers] = []
        self._bounds: dict[_Count, tuple[int, int]] = {}
        self._uncertain: dict[_Count, str] = {}  # in words, for each uncertain count

    def scope(self, outer: Scope) -> Scope:
        own = {
            "piles": lambda: _PileSizes("piles", {name: pile.size for name, pile in self.piles.items()}),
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
            detail = self._uncertainty(self._answers)
            raise Problem(error("depends-on-shuffle", summary, where, hint, detail=detail))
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
            self.work.spend(len(passing))
            if not any(all(answers.get(asked, part) == part for asked, part in other) for other in passing):
                reasons = [self._uncertainty(answers), self._figures(expression, scope, where, answers)]
                detail = "; ".join(filter(None, reasons))
                owners = " and ".join(str(part) for _, part in parts if part.per)
                return Proof("false", f"for {owners}, {detail}" if owners else detail)
        failing = next(answers for answers, holds in outcomes if not holds)
        hint = "set those cards aside before the shuffle, or claim less"
        if sum(isinstance(question, _Count) for question in failing) > 1:
            hint += "; if these counts limit each other, try to say it with one"
        return Proof("depends", self._uncertainty(failing), hint)

    def _outcomes(self, expression: Expression, scope: Scope, where: Location) -> list[tuple[_Answers, Any]]:
        self._untried, self._uncertain = [{}], {}
        outcomes: list[tuple[_Answers, Any]] = []
        while self._untried:
            self.work.spend(5)
            self._answers = self._untried.pop()
            outcomes.append((self._answers, expression.value(scope, where)))
            if len(outcomes) + len(self._untried) > limits.OUTCOMES:
                summary = f"this has more than {limits.OUTCOMES:,} outcomes to try"
                hint = "split it, or use `fewest(...)` and `most(...)`"
                raise Problem(error("limit", summary, where, hint))
        return [(answers, value) for answers, value in outcomes if self._possible(answers)]

    def _possible(self, answers: _Answers) -> bool:
        counts = [question for question in answers if isinstance(question, _Count)]
        for group, whole in _sums(counts[:_MOST_SUMMED]):
            self.work.spend(1)
            low, high = self._bounds_of(whole)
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
        return "; ".join([words for count, words in self._uncertain.items() if count in answers][:3])

    def _choose(self, question: _Question, answers: Sequence[Any]) -> Any:
        if question not in self._answers:
            self.work.spend(len(answers))
            self._untried += [self._answers | {question: other} for other in reversed(answers[1:])]
            self._answers[question] = answers[0]
        return self._answers[question]

    def _count(self, piles: Any, /, **fields: Any) -> int:
        names = [piles] if isinstance(piles, str) else piles
        return self._choose_count(self._packets(piles), fields, " and ".join(f"`{name}`" for name in names))

    def _count_each(self, name: Any, /, **fields: Any) -> int:
        """Piles with the same parts are read together, so that a hand goes with its owner's deck."""
        pile = self._pile(name)
        if not pile.parts:
            return 0
        part: PilePart = self._choose(frozenset(pile.parts), list(pile.parts))
        place = f"`{name}` for {part}" if part.per else f"`{name}`"
        return self._choose_count(pile.parts[part], fields, place)

    def _fewest(self, piles: Any, /, **fields: Any) -> int:
        return min(self._bounds_of(_Count(self._packets(piles), self.card_sets.asked(fields))))

    def _most(self, piles: Any, /, **fields: Any) -> int:
        return max(self._bounds_of(_Count(self._packets(piles), self.card_sets.asked(fields))))

    def _choose_count(self, packets: Sequence[Packet], fields: Mapping[str, Any], place: str) -> int:
        count = _Count(tuple(packets), self.card_sets.asked(fields))
        low, high = self._bounds_of(count)
        if low == high:
            return low
        if count not in self._uncertain:
            cards = parse_selector(fields)
            self._uncertain[count] = f"the number of {cards} in {place} can be from {low} to {high}"
        return int(self._choose(count, range(low, high + 1)))

    def _bounds_of(self, count: _Count) -> tuple[int, int]:
        if count not in self._bounds:
            self._bounds[count] = bounds(*count, self.work)
        return self._bounds[count]

    def _packets(self, piles: Any) -> tuple[Packet, ...]:
        """The packets of piles, or of parts written `hands.1` and `map.mill`."""
        packets: dict[Packet, None] = {}
        for spelt in piles if isinstance(piles, list | tuple) else [piles]:
            name, _, key = spelt.partition(".") if isinstance(spelt, str) else (spelt, "", "")
            pile = self._pile(name)
            stacks = [stack for part, stack in pile.parts.items() if key in ("", str(part.key))]
            places = self.card_sets.game.play.map.places if self.card_sets.game.play.map else {}
            if key and not stacks and key not in places:
                keys = [part.key for part in pile.parts if part.per]
                hint = suggest(key, keys) or "it was not dealt `per` anything"
                raise Problem(error("unknown-pile", f"`{name}` has no part `{key}`", None, hint))
            packets |= dict.fromkeys(packet for stack in stacks for packet in stack)
        self.work.spend(len(packets))
        return tuple(packets)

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
            packets = tuple(dict.fromkeys(packet for count in group for packet in count.packets))
            wanted = reduce(or_, (count.wanted for count in group))
            # Each pair of a packet and a copy must be counted exactly once.
            cells = sum(len(count.packets) * count.wanted.bit_count() for count in group)
            apart = not any(
                a.wanted & b.wanted and set(a.packets) & set(b.packets) for a, b in combinations(group, 2)
            )
            if apart and cells == len(packets) * wanted.bit_count():
                yield group, _Count(packets, wanted)


class _PileSizes(Record):
    def __getitem__(self, key: Any) -> Any:
        if key not in self:
            raise _no_pile(key, self)
        return super().__getitem__(key)


def _no_pile(name: str, piles: Mapping[str, Any]) -> Problem:
    hint = suggest(name, piles) or "make it with a `gather` step first"
    return Problem(error("unknown-pile", f"there is no pile `{name}` at this point", None, hint))
