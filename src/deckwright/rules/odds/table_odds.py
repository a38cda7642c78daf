"""Answers questions about the piles as they stand: their odds, and whether they hold in every deal."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from operator import ge
from typing import Any

from deckwright import limits
from deckwright.findings import Location, Problem
from deckwright.rules.expressions.calculator import Calculator, Expression, Scope, shown
from deckwright.rules.expressions.card_sets import members
from deckwright.rules.odds.answer import Odds, percent
from deckwright.rules.odds.estimate import estimated_counts
from deckwright.rules.odds.exact import exact_shares
from deckwright.rules.odds.inquiry import Inquiry, Widened, reader_of
from deckwright.rules.odds.pile_functions import BEYOND_PROVER
from deckwright.rules.odds.pools import Pools
from deckwright.rules.odds.script import Script
from deckwright.rules.odds.tallies import Tally
from deckwright.rules.odds.ways import Effort, TooHard
from deckwright.rules.proof.card_flow import WorkLimit
from deckwright.rules.proof.prover import SET_ASIDE, Proof, Prover, uncertain_step

_TRIALS = 8  # deals from which most of an expression's measures are learnt before it is counted
_SEEDS, _SEED_SLOTS = 5_000, 3_000_000  # the most that a search for a failing deal tries, and fills
_CLOSER = 5  # times as many deals, for an estimate that is too close to call


class TableOdds:
    """The odds of one player count's table. Each method raises Problem for a faulty expression."""

    def __init__(self, script: Script, prover: Prover, calculator: Calculator) -> None:
        self._script, self._prover, self._calculator = script, prover, calculator
        # The size at which an expression could not be counted. Tables of one game may share this.
        self.too_hard: dict[str, tuple[int, ...]] = {}

    def odds(self, expression: Expression, scope: Scope, where: Location) -> Odds:
        with self._inquiry(expression, scope, where) as inquiry:
            return self._answer(inquiry)

    def try_out(self, expression: Expression, scope: Scope, where: Location) -> None:
        """Finds the slips in a question, without the work of answering it."""
        with self._inquiry(expression, scope, where, trials=1):
            pass

    def certain(self, expression: Expression, scope: Scope, where: Location) -> Any:
        """The value of an expression that must have only one."""
        if not _beyond_prover(expression, scope):
            return self._prover.certain(expression, scope, where)
        odds = self.odds(expression, scope, where)
        if len(odds.shares) > 1 or not odds.exact:
            raise uncertain_step(where, f"it can be {' or '.join(map(shown, list(odds.shares)[:2]))}")
        return next(iter(odds.shares))

    def prove(self, expression: Expression, scope: Scope, where: Location, explain: bool = True) -> Proof:
        """With `explain`, what depends on the shuffle comes with its chance, and a seed that fails."""
        if _beyond_prover(expression, scope):
            return self._by_odds(expression, scope, where, Proof("depends", "", SET_ASIDE), explain)
        proof = self._prover.prove(expression, scope, where)
        if proof.verdict == "depends" and explain:
            with suppress(Problem):  # such as a limit; the proof stands without its figures
                return self._by_odds(expression, scope, where, proof, explain)
        return proof

    def prove_chance(self, expression: Expression, scope: Scope, where: Location, least: Fraction) -> Proof:
        """Whether it holds in at least this share of deals. `depends` is too close to call."""
        with self._inquiry(expression, scope, where, claimed=True) as inquiry:
            odds = self._answer(inquiry)
            if odds.reaches(least) is None:
                odds = self._estimate(inquiry, Pools(self._script), _CLOSER * limits.DEALS)
        verdict = odds.reaches(least)
        if verdict:
            return Proof("true")
        places = next((it for it in range(1, 9) if odds.figure(it) != percent(least, it)), 1)
        figure = odds.figure(places) if odds.exact else str(odds)
        detail = f"it holds in {figure} of deals, and {percent(least, 6)} is claimed"
        return Proof("depends" if verdict is None else "false", "; ".join([detail, *odds.assumed]))

    def _by_odds(
        self, expression: Expression, scope: Scope, where: Location, proof: Proof, explain: bool
    ) -> Proof:
        """Every deal that can happen has some chance, so an exact 100% is a proof."""
        with self._inquiry(expression, scope, where, claimed=True) as inquiry:
            odds = self._answer(inquiry)
            if odds.exact and len(odds.shares) == 1:
                return Proof("true") if odds.mean else Proof("false", "no deal makes it true")
            words = f"it holds in {odds} of deals"
            if False not in odds.shares:
                words = f"none of {odds.deals:,} deals fails, but there are too many to try them all"
            elif explain:
                seeds = range(1, min(_SEEDS, max(_SEED_SLOTS // self._script.size, 1)) + 1)
                proof = proof._replace(seed=next((it for it in seeds if self._fails(inquiry, it)), None))
                words += "" if proof.seed else f", though no seed up to {len(seeds):,} shows one that fails"
        return proof._replace(detail="; ".join(filter(None, [proof.detail, words, *odds.assumed])))

    def _fails(self, inquiry: Inquiry, seed: int) -> bool:
        inquiry.try_on(copies := self._script.deal(seed))
        return not inquiry.holds(reader_of(copies))

    @contextmanager
    def _inquiry(
        self,
        expression: Expression,
        scope: Scope,
        where: Location,
        claimed: bool = False,
        trials: int = _TRIALS,
    ) -> Iterator[Inquiry]:
        with self._calculator.budget_of_its_own():
            inquiry = Inquiry(expression, scope, where, replace(self._prover, work=WorkLimit()))
            inquiry.is_chance = claimed
            for seed in range(trials):
                inquiry.try_on(self._script.deal(seed))
            yield inquiry

    def _answer(self, inquiry: Inquiry) -> Odds:
        """Counts of kinds are worth a long wait. For sets, runs and totals it seldom helps."""
        pools, size = Pools(self._script), _size(inquiry)
        only_counts = all(len(it.tally.order) < 2 for asked in inquiry.measures.values() for it in asked)
        effort = Effort(limits.EXACT_WORK // (1 if only_counts else 3))
        known = self.too_hard.get(inquiry.text)
        with suppress(TooHard):
            while not (known and all(map(ge, size, known))):
                with suppress(Widened):
                    return _odds(inquiry, pools, exact_shares(inquiry, pools, effort))
        self.too_hard[inquiry.text] = size
        return self._estimate(inquiry, pools, limits.DEALS)

    def _estimate(self, inquiry: Inquiry, pools: Pools, deals: int) -> Odds:
        while True:
            with suppress(Widened):
                counts = estimated_counts(inquiry, pools, deals)
                shares = {value: Fraction(number, counts.total()) for value, number in counts.items()}
                return _odds(inquiry, pools, shares, counts.total())


def _size(inquiry: Inquiry) -> tuple[int, ...]:
    measures = {measure for asked in inquiry.measures.values() for measure in asked}
    sizes, values = [len(it.slots) for it in measures], [len(it.tally.order) for it in measures]
    return len(measures), sum(sizes), max(sizes, default=0), sum(values)


def _beyond_prover(expression: Expression, scope: Scope) -> bool:
    return any(name in BEYOND_PROVER and name not in scope for name in expression.names)


def _odds(inquiry: Inquiry, pools: Pools, shares: dict[Any, Fraction], deals: int = 0) -> Odds:
    measures = {measure for asked in inquiry.measures.values() for measure in asked}
    assumed = {
        (assumption.step, assumption.words)
        for measure in measures
        for assumption in pools.assumed(measure.slots)
        if _tells_apart(measure.tally, assumption.among)
    }
    notes = [words for _, words in sorted(assumed)]
    if len(inquiry.measures) > 1 and not inquiry.is_chance:
        notes.append("the number is that of one part, picked at random")
    return Odds(dict(sorted(shares.items())), inquiry.is_chance, deals, tuple(notes))


def _tells_apart(tally: Tally, copies: int) -> bool:
    return len({tally.values.get(copy) for copy in members(copies)}) > 1
