"""Runs a game's setup and claims at every player count, and gathers what fails into findings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from deckwright.findings import Finding, Findings
from deckwright.game.play import Claim
from deckwright.rules import claims, maps, review, secrecy
from deckwright.rules.dealer import Dealer
from deckwright.rules.expressions import Calculator
from deckwright.rules.lots import Effort
from deckwright.rules.values import Rulebook
from deckwright.rules.verdicts import Verdicts
from deckwright.rules.wording import Speaker

if TYPE_CHECKING:
    from deckwright.rules.analysis import Analysis


def try_every_count(book: Rulebook, analysis: Analysis) -> Iterator[Finding]:
    """Fills in the analysis's ledgers and shuffles."""
    game, play = book.game, book.game.play
    calculator, effort, verdicts, speaker = (
        Calculator(),
        Effort(),
        Verdicts(game),
        Speaker(book, analysis.supply),
    )
    yield from maps.check_map(game)
    yield from review.check_pile_names(game)
    slips = Findings()
    for index, step in enumerate(play.setup):
        slips.add(*review.check_step(game, index, step, calculator))
    yield from slips
    sound: dict[str, Claim] = {}
    for name, claim in play.claims.items():
        yield from review.check_counts(game, claim.players, game.where("claims", name, "players"))
        where = game.where("claims", name, "cards")
        faults = review.check_cards(game, claim.cards, where) if claim.cards else []
        yield from faults
        sound |= {} if faults else {name: claim}

    dealers: list[Dealer] = []
    last_good, failed = None, False
    for players in book.counts:
        dealer = Dealer(book, analysis.supply, players, calculator, effort, last_good=last_good)
        dealers.append(dealer)
        # A rule's own fault is reported at the rule, with the counts at which it holds.
        with verdicts.catching(players, known=book.findings):
            if not slips.failed:
                dealer.run()
        for finding in dealer.findings:
            verdicts.add(players, finding, topic="")
        failed = failed or not dealer.ledger.complete or Findings(dealer.findings).failed
        last_good = last_good if failed else players
        if dealer.ledger.complete:
            for finding in maps.check_filled(game, dealer.piles):
                verdicts.add(players, finding, topic="")
        for row in dealer.ledger.rows:
            with verdicts.catching(players, known=book.findings):
                speaker.said(row, dealer.ledger)
        for name, claim in sound.items():
            if not effort.exhausted and (not claim.players or players in claim.players):
                with verdicts.catching(players, known=book.findings):
                    words = speaker.plain(claim.say or "", players, game.where("claims", name, "say"))
                    for finding in claims.check_claim(name, claim, dealer, words):
                        verdicts.add(players, finding, topic=name)
        if play.setup:
            analysis.ledgers[players] = dealer.ledger
        dealer.piles.clear()
        if effort.exhausted:
            break
    yield from verdicts.findings()
    analysis.shuffles = _shuffles(book, dealers)
    yield from secrecy.check_named_backs(game, analysis.shuffles)
    if play.setup and all(dealer.ledger.complete for dealer in dealers):
        used = 0
        for dealer in dealers:
            used |= dealer.used
        yield from review.check_unused(book.census, used)


def _shuffles(book: Rulebook, dealers: list[Dealer]) -> list[secrecy.Shuffle]:
    """Each different shuffle once, at the first step that makes it."""
    seen: dict[int, tuple[int, str, dict[int, None]]] = {}
    for dealer in dealers:
        for index, pile, copies in dealer.shuffles:
            seen.setdefault(copies, (index, pile, {}))[2][dealer.players] = None
    return [
        secrecy.Shuffle(
            book.game.where("setup", index),
            pile,
            tuple(book.census.cards(copies)),
            () if len(players) == len(book.counts) else tuple(players),
        )
        for copies, (index, pile, players) in seen.items()
    ]
