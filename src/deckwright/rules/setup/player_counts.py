"""Runs a game's setup and claims at every player count, and gathers what fails into findings."""

from __future__ import annotations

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
from deckwright.rules.proof.card_flow import Effort
from deckwright.rules.setup import claims, maps, secrecy, setup_lint
from deckwright.rules.setup.dealer import Dealer, Ledger
from deckwright.rules.setup.instructions import Speaker


class Trial:
    def __init__(self, book: RuleValues, supply: Mapping[str, int]) -> None:
        self._book, self._game, self._supply = book, book.game, supply
        self._calculator, self._effort = Calculator(), Effort()
        self._verdicts, self._speaker = FindingsByPlayers(book.game), Speaker(book, supply)
        self._dealers: list[Dealer] = []
        self._spare: list[dict[Card, int]] = []  # for each count whose setup can be finished
        self._claims: dict[str, Claim] = {}  # those whose selectors are sound

    @property
    def ledgers(self) -> dict[int, Ledger]:
        return {dealer.players: dealer.ledger for dealer in self._dealers if self._game.play.setup}

    def run(self) -> Iterator[Finding]:
        slips = Findings(setup_lint.check_steps(self._game, self._calculator))
        yield from maps.check_map(self._game)
        yield from setup_lint.check_pile_names(self._game)
        yield from slips
        yield from self._review_claims()
        self._try_every_count(deal=not slips.failed)
        yield from self._verdicts.findings()
        yield from secrecy.check_named_backs(self._game, self.shuffles)
        yield from self._review_use()

    def _review_claims(self) -> Iterator[Finding]:
        game = self._game
        for name, claim in game.play.claims.items():
            yield from setup_lint.check_counts(game, claim.players, game.where("claims", name, "players"))
            if claim.cards and (
                faults := setup_lint.check_cards(game, claim.cards, game.where("claims", name, "cards"))
            ):
                yield from faults
            else:
                self._claims[name] = claim

    def _try_every_count(self, deal: bool) -> None:
        last_good, failed = None, False
        for players in self._book.counts:
            dealer = Dealer(
                self._book, self._supply, players, self._calculator, self._effort, last_good=last_good
            )
            self._dealers.append(dealer)
            if deal:
                self._try_setup(dealer)
            self._try_claims(dealer)
            failed = failed or not dealer.ledger.complete or Findings(dealer.findings).failed
            last_good = last_good if failed else players
            dealer.piles.clear()
            if self._effort.exhausted:
                break

    def _catching(self, dealer: Dealer) -> AbstractContextManager[None]:
        # A rule's own fault is reported at the rule, with the counts at which it holds.
        return self._verdicts.catching(dealer.players, known=self._book.findings)

    def _try_setup(self, dealer: Dealer) -> None:
        unfilled: list[Finding] = []
        with self._catching(dealer):
            if dealer.run().complete:
                unfilled += maps.check_filled(self._game, dealer.piles)
                self._spare.append(dealer.spare())
        for finding in (*dealer.findings, *unfilled):
            self._verdicts.add(dealer.players, finding, topic="")
        for row in dealer.ledger.rows:
            with self._catching(dealer):
                self._speaker.said(row, dealer.ledger)

    def _try_claims(self, dealer: Dealer) -> None:
        for name, claim in self._claims.items():
            if not self._effort.exhausted and (not claim.players or dealer.players in claim.players):
                with self._catching(dealer):
                    for finding in claims.check_claim(name, claim, dealer, self._speaker):
                        self._verdicts.add(dealer.players, finding, topic=name)

    def _review_use(self) -> Iterator[Finding]:
        ledgers = list(self.ledgers.values())
        yield from setup_lint.check_idle(self._game, ledgers, self._calculator)
        if ledgers and len(self._spare) == len(self._book.counts):  # the setup works at every count
            used = reduce(or_, (dealer.used for dealer in self._dealers))
            yield from setup_lint.check_unused(self._book.card_sets, used, self._spare)

    @cached_property
    def shuffles(self) -> list[secrecy.Shuffle]:
        """Each different shuffle once, at the first step that makes it."""
        seen: dict[int, tuple[int, str, dict[int, None]]] = {}
        for dealer in self._dealers:
            for index, pile, copies in dealer.shuffles:
                seen.setdefault(copies, (index, pile, {}))[2][dealer.players] = None
        return [
            secrecy.Shuffle(
                self._game.where("setup", index),
                pile,
                tuple(self._book.card_sets.cards(copies)),
                () if len(players) == len(self._book.counts) else tuple(players),
            )
            for copies, (index, pile, players) in seen.items()
        ]
