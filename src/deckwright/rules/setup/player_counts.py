"""Runs a game's setup and claims at every player count, and gathers what fails into findings."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from functools import cached_property, reduce
from operator import or_

from deckwright.findings import Finding, Findings
from deckwright.game.model import Card
from deckwright.game.spec.play import Claim
from deckwright.rules.expressions.calculator import Calculator
from deckwright.rules.expressions.findings_by_players import FindingsByPlayers
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.proof.card_flow import WorkLimit
from deckwright.rules.setup import claims, maps, secrecy, setup_lint
from deckwright.rules.setup.dealer import Dealer, Ledger
from deckwright.rules.setup.instructions import StepWording
from deckwright.templating.records import Record


class SetupCheck:
    """The check of a game's map, setup and claims, with a dealer for each player count."""

    def __init__(self, rules: RuleValues, supply: Mapping[str, int]) -> None:
        self._rules, self._game, self._supply = rules, rules.game, supply
        self._calculator, self._work = Calculator(), WorkLimit()
        self._faults, self._wording = FindingsByPlayers(rules.counts), StepWording(rules, supply)
        self._dealers: list[Dealer] = []
        self._spare: list[dict[Card, int]] = []  # for each count whose setup can be finished
        self._claims: dict[str, Claim] = {}  # those whose selectors are sound
        self.ledgers: dict[int, Ledger] = {}

    def run(self) -> Iterator[Finding]:
        game = self._game
        step_faults = Findings(setup_lint.check_steps(game, self._calculator))
        yield from maps.check_map(self._rules)
        yield from setup_lint.check_pile_names(game)
        yield from step_faults
        yield from self._lint_claims()
        self._try_every_count(deal=not step_faults.failed)
        yield from self._faults.findings()
        yield from self._calculator.warnings
        yield from secrecy.check_named_backs(game, self.shuffles)
        yield from setup_lint.check_idle(game, list(self.ledgers.values()), self._calculator)
        if self.ledgers and len(self._spare) == len(self._rules.counts):  # the setup works at every count
            used = reduce(or_, (dealer.used for dealer in self._dealers))
            yield from setup_lint.check_unused(self._rules.card_sets, used, self._spare)

    def _lint_claims(self) -> Iterator[Finding]:
        game = self._game
        for name, question in game.play.questions.items():
            where = game.where("questions", name, "players")
            yield from setup_lint.check_counts(game, question.players, where)
        for name, claim in game.play.claims.items():
            yield from setup_lint.check_counts(game, claim.players, game.where("claims", name, "players"))
            where = game.where("claims", name, "cards")
            if claim.cards and (faults := setup_lint.check_cards(game, claim.cards, where)):
                yield from faults
            else:
                self._claims[name] = claim

    def _try_every_count(self, deal: bool) -> None:
        last_good, failed = None, False
        for players in self._rules.counts:
            dealer = Dealer(self._rules, self._supply, players, self._calculator, self._work, last_good)
            if self._dealers:
                dealer.table.too_hard = self._dealers[0].table.too_hard
            self._dealers.append(dealer)
            if self._game.play.setup:
                self.ledgers[players] = dealer.ledger
            if deal:
                self._try_setup(dealer)
            self._try_claims(dealer)
            self._try_questions(dealer)
            failed = failed or not dealer.ledger.complete or Findings(dealer.findings).failed
            last_good = last_good if failed else players
            dealer.piles.clear()
            if self._work.exhausted:
                break

    def _catching(self, dealer: Dealer) -> AbstractContextManager[None]:
        # A rule's own fault is reported at the rule, with the counts at which it holds.
        return self._faults.catching(dealer.players, known=self._rules.findings)

    def _try_setup(self, dealer: Dealer) -> None:
        unfilled: list[Finding] = []
        with self._catching(dealer):
            if dealer.run().complete:
                unfilled += maps.check_filled(self._game, dealer.piles)
                self._spare.append(dealer.spare())
        for finding in (*dealer.findings, *unfilled):
            self._faults.add(dealer.players, finding)
        for row in dealer.ledger.rows:
            with self._catching(dealer):
                self._wording.said(row, dealer.players)

    def _try_claims(self, dealer: Dealer) -> None:
        for name, claim in self._claims.items():
            if not self._work.exhausted and (not claim.players or dealer.players in claim.players):
                with self._catching(dealer):
                    for finding in claims.check_claim(name, claim, dealer, self._wording):
                        self._faults.add(dealer.players, finding, topic=name)

    def _try_questions(self, dealer: Dealer) -> None:
        """A variant need not be able to answer the questions that it inherits."""
        for name, question in self._game.play.questions.items() if dealer.ledger.complete else ():
            own = not self._game.inherits("questions", name, "ask")
            if own and (not question.players or dealer.players in question.players):
                with self._catching(dealer):
                    where = self._game.where("questions", name, "ask")
                    dealer.table.try_out(self._calculator.parse(question.ask, where), dealer.scope, where)
                    values = {"piles": Record("piles", dealer.ledger.piles)}
                    where = self._game.where("questions", name, "say")
                    self._wording.plain(question.say or "", dealer.players, where, values)

    @cached_property
    def shuffles(self) -> list[secrecy.Shuffle]:
        """Each different shuffle once, at the first step that makes it."""
        shuffles = []
        for copies in dict.fromkeys(copies for dealer in self._dealers for copies in dealer.shuffles):
            dealers = [dealer for dealer in self._dealers if copies in dealer.shuffles]
            index, pile = dealers[0].shuffles[copies]
            players = () if len(dealers) == len(self._rules.counts) else tuple(one.players for one in dealers)
            cards = tuple(self._rules.card_sets.cards(copies))
            shuffles.append(secrecy.Shuffle(self._game.where("setup", index), pile, cards, players))
        return shuffles
