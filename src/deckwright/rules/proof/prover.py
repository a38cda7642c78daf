"""Turns an expression about the piles into all the values that it can take, over every shuffle."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, Literal, NamedTuple

from deckwright import limits
from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.selectors import parse_selector
from deckwright.rules.expressions.calculator import Expression, Scope, as_truth, shown, usage
from deckwright.rules.expressions.card_sets import CardSets
from deckwright.rules.proof.card_flow import Packet, WorkLimit
from deckwright.rules.proof.joint_counts import Count, JointCounts, Span
from deckwright.rules.proof.piles import Pile, PilePart
from deckwright.templating.records import Record

TABLE_NAMES = frozenset(("piles", "given", "count", "count_each", "fewest", "most"))
SET_ASIDE = "set those cards aside before the shuffle, or claim less"


class Proof(NamedTuple):
    """Whether an expression holds in every deal, and if not, why."""

    verdict: Literal["true", "false", "depends"]
    detail: str = ""
    hint: str = ""
    seed: int | None = None  # of a deal in which it fails


# What an expression asks that has several answers: a count, or which of these parts is meant.
_Question = Count | frozenset[PilePart]
_Answers = dict[_Question, Any]
_Choice = tuple[tuple[_Question, PilePart], ...]  # of parts


class _Outcome(NamedTuple):
    """What an expression comes to, given these answers."""

    answers: _Answers
    value: Any


@dataclass
class Prover:
    """An evaluator that runs an expression once for every combination of answers to its questions.

    Combinations that no deal can show are left out where that can be proved. What holds for all the rest
    is certain.
    """

    piles: Mapping[str, Pile]
    given: Mapping[str, int]
    card_sets: CardSets
    work: WorkLimit

    def __post_init__(self) -> None:
        self._answers: _Answers = {}
        self._untried: list[_Answers] = []
        self._joint = JointCounts(self.work)
        self._uncertain: dict[Count, str] = {}  # in words, for each uncertain count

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
        outcomes = self._outcomes(partial(expression.value, self.scope(scope), where), where)
        first = next(filter(self._possible, outcomes))
        if other := next((it for it in outcomes if it.value != first.value and self._possible(it)), None):
            raise uncertain_step(where, self._uncertainty(first.answers | other.answers))
        return first.value

    def prove(self, expression: Expression, outer: Scope, where: Location) -> Proof:
        scope = self.scope(outer)
        outcomes = self._outcomes(lambda: as_truth(expression.value(scope, where), where), where)
        failing = next((it.answers for it in outcomes if not it.value and self._possible(it)), None)
        if failing is None:
            return Proof("true")
        options = self._options(outcomes)
        for parts, passing in options.items():
            if any(self._joint.possible(_spans([counts])) for counts in passing):
                continue
            # This choice of parts fails in every deal.
            cases = (it for it in outcomes if _parts(it.answers) == parts and not it.value)
            if case := next(filter(self._possible, cases), None):
                figures = self._figures(expression, scope, where, case.answers)
                detail = "; ".join(filter(None, [self._uncertainty(case.answers), figures]))
                owners = " and ".join(str(part) for _, part in parts if part.per)
                return Proof("false", f"for {owners}, {detail}" if owners else detail)
        if not self._all_can_pass(list(options.values())):
            reasons = ["no deal makes it true of every part at once", self._uncertainty(failing)]
            return Proof("false", "; ".join(filter(None, reasons)))
        hint = SET_ASIDE
        if len(_counts(failing)) > 1:
            hint += "; if these counts limit each other, try to say it with one"
        return Proof("depends", self._uncertainty(failing), hint)

    def _outcomes(self, evaluate: Callable[[], Any], where: Location) -> list[_Outcome]:
        """All that pass a quick test. Raises the Problem of one that may come about."""
        self._untried, self._uncertain = [{}], {}
        outcomes: list[_Outcome] = []
        tried = 0
        self._joint.restart()
        while self._untried:
            self.work.spend(5)
            self._answers = self._untried.pop()
            try:
                outcomes.append(_Outcome(self._answers, evaluate()))
            except Problem as problem:
                if any(finding.code == "limit" for finding in problem.findings):
                    raise
                if self._joint.add_up(_counts(self._answers)) and self._possible(
                    _Outcome(self._answers, None)
                ):
                    raise
            tried += 1
            if tried + len(self._untried) > limits.OUTCOMES:
                summary = f"this has more than {limits.OUTCOMES:,} outcomes to try"
                hint = "split it, or use `fewest(...)` and `most(...)`"
                raise Problem(error("limit", summary, where, hint))
        return [it for it in outcomes if self._joint.add_up(_counts(it.answers))]

    def _possible(self, outcome: _Outcome) -> bool:
        return self._joint.possible(_spans([_counts(outcome.answers)]))

    def _options(self, outcomes: list[_Outcome]) -> dict[_Choice, list[dict[Count, int]]]:
        """For each choice of parts, the counts with which the expression holds."""
        passing: dict[_Choice, list[dict[Count, int]]] = {}
        for outcome in outcomes:
            if outcome.value:
                passing.setdefault(_parts(outcome.answers), []).append(_counts(outcome.answers))
        # An outcome that never asked which part is meant serves for every part.
        shapes = dict.fromkeys(frozenset(dict(parts)) for parts in passing)
        options = {}
        for parts in dict.fromkeys(_parts(outcome.answers) for outcome in outcomes):
            chosen = dict(parts)
            alike = list(shapes) == [frozenset(chosen)] and parts in passing
            self.work.spend(1 if alike else len(passing))
            options[parts] = [
                counts
                for other in ([parts] if alike else passing)
                if all(chosen.get(asked, part) == part for asked, part in other)
                for counts in passing[other]
            ]
        return options

    def _all_can_pass(self, options: list[list[dict[Count, int]]]) -> bool:
        """Whether one deal may give every choice of parts one of its options."""
        if not all(options):
            return False
        waiting = [(0, reduce(_both, map(_spans, options)))]
        while waiting and not self._joint.tired:
            settled, spans = waiting.pop()
            if not self._joint.possible(spans):
                continue
            if settled == len(options):
                return True
            self._joint.spend(len(options[settled]))
            waiting += [(settled + 1, _both(spans, _spans([it]))) for it in reversed(options[settled])]
        return bool(waiting)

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
        return self._choose_count(self.packets(piles), fields, " and ".join(f"`{name}`" for name in names))

    def _count_each(self, name: Any, /, **fields: Any) -> int:
        """Piles with the same parts are read together, so that a hand goes with its owner's deck."""
        pile = self.pile(name)
        if not pile.parts:
            return 0
        part: PilePart = self._choose(frozenset(pile.parts), list(pile.parts))
        place = f"`{name}` for {part}" if part.per else f"`{name}`"
        return self._choose_count(pile.parts[part], fields, place)

    def _fewest(self, piles: Any, /, **fields: Any) -> int:
        return min(self._joint.bounds(Count(self.packets(piles), self.card_sets.asked(fields))))

    def _most(self, piles: Any, /, **fields: Any) -> int:
        return max(self._joint.bounds(Count(self.packets(piles), self.card_sets.asked(fields))))

    def _choose_count(self, packets: Sequence[Packet], fields: Mapping[str, Any], place: str) -> int:
        count = Count(tuple(packets), self.card_sets.asked(fields))
        low, high = self._joint.bounds(count)
        if low == high:
            return low
        if count not in self._uncertain:
            cards = parse_selector(fields)
            self._uncertain[count] = f"the number of {cards} in {place} can be from {low} to {high}"
        return int(self._choose(count, range(low, high + 1)))

    def packets(self, piles: Any) -> tuple[Packet, ...]:
        """The packets of a pile, or of a list of them."""
        names = piles if isinstance(piles, list | tuple) else [piles]
        packets = dict.fromkeys(packet for name in names for stack in self.stacks(name) for packet in stack)
        self.work.spend(len(packets))
        return tuple(packets)

    def stacks(self, spelt: Any) -> list[list[Packet]]:
        """Those of a pile, or of a part written `hands.1` or `map.mill`."""
        name, _, key = spelt.partition(".") if isinstance(spelt, str) else (spelt, "", "")
        pile = self.pile(name)
        stacks = [stack for part, stack in pile.parts.items() if key in ("", str(part.key))]
        places = self.card_sets.game.play.map.places if self.card_sets.game.play.map else {}
        if key and not stacks and key not in places:
            keys = [part.key for part in pile.parts if part.per]
            hint = suggest(key, keys) or "it was not dealt `per` anything"
            raise Problem(error("unknown-pile", f"`{name}` has no part `{key}`", None, hint))
        return stacks

    def pile(self, name: Any) -> Pile:
        if not isinstance(name, str):
            raise TypeError
        if name not in self.piles:
            raise _no_pile(name, self.piles)
        return self.piles[name]


def uncertain_step(where: Location, detail: str) -> Problem:
    summary = "what this step does depends on the shuffle"
    hint = "a step must move the same number of cards in every deal; use `fewest(...)` or a number"
    return Problem(error("depends-on-shuffle", summary, where, hint, detail=detail))


def _parts(answers: _Answers) -> _Choice:
    return tuple((asked, answer) for asked, answer in answers.items() if not isinstance(asked, Count))


def _counts(answers: _Answers) -> dict[Count, int]:
    return {asked: answer for asked, answer in answers.items() if isinstance(asked, Count)}


def _spans(options: Sequence[dict[Count, int]]) -> dict[Count, Span]:
    """What is true of the counts whichever of these options comes about."""
    shared = (count for count in options[0] if all(count in option for option in options))
    return {count: (min(it[count] for it in options), max(it[count] for it in options)) for count in shared}


def _both(first: Mapping[Count, Span], second: Mapping[Count, Span]) -> dict[Count, Span]:
    spans = dict(first)
    for count, (low, high) in second.items():
        other_low, other_high = spans.get(count, (low, high))
        spans[count] = max(low, other_low), min(high, other_high)
    return spans


class _PileSizes(Record):
    def __getitem__(self, key: Any) -> Any:
        if key not in self:
            raise _no_pile(key, self)
        return super().__getitem__(key)


def _no_pile(name: str, piles: Mapping[str, Any]) -> Problem:
    hint = suggest(name, piles) or "make it with a `gather` step first"
    return Problem(error("unknown-pile", f"there is no pile `{name}` at this point", None, hint))
