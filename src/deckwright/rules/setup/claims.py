"""Turns a game's claims into findings for those that do not hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from deckwright.findings import Finding, Problem, Subject, error, warning
from deckwright.game.model import Card
from deckwright.game.spec.play import Claim
from deckwright.rules.expressions.calculator import scope_of
from deckwright.rules.expressions.card_sets import CardSets
from deckwright.rules.odds.pile_functions import BEYOND_PROVER
from deckwright.rules.proof.prover import TABLE_NAMES, Proof
from deckwright.rules.setup.dealer import Dealer
from deckwright.rules.setup.instructions import StepWording
from deckwright.templating.records import Record


def check_claim(name: str, claim: Claim, dealer: Dealer, wording: StepWording) -> Iterator[Finding]:
    """At the dealer's player count. Raises Problem."""
    game, card_sets, where = dealer.game, dealer.card_sets, dealer.game.where("claims", name, "expect")
    expression = dealer.calculator.parse(claim.expect, where)
    of_table = (TABLE_NAMES | BEYOND_PROVER) - game.rules.keys()  # a rule hides a function of its name
    if not dealer.ledger.complete and of_table.intersection(expression.names):
        return

    def words(card: Card | None) -> str:
        if not claim.say or ("piles" in claim.say and not dealer.ledger.complete):
            return ""
        values = {"piles": Record("piles", dealer.ledger.piles), **_values(card, card_sets)}
        return ": " + wording.plain(claim.say, dealer.players, game.where("claims", name, "say"), values)

    cards: Sequence[Card | None] = card_sets.cards(card_sets.matching(claim.cards)) if claim.cards else [None]
    words(cards[0])  # a faulty `say` must not wait until the claim fails
    least = Fraction(1) if claim.chance is None else claim.chance
    failures: dict[str, list[tuple[Card | None, Proof]]] = {}
    for card in cards:
        scope = {**dealer.scope, **scope_of(_values(card, card_sets))}
        try:
            if least < 1:
                proof = dealer.table.prove_chance(expression, scope, where, least)
            else:
                proof = dealer.table.prove(expression, scope, where, explain="depends" not in failures)
        except Problem as problem:
            raise Problem(*(one.about(card) if card else one for one in problem.located(where))) from None
        if proof.verdict != "true":
            failures.setdefault(proof.verdict, []).append((card, proof))
    for verdict, cases in failures.items():
        first, proof = cases[0]
        severity = claim.severity
        if verdict == "false":
            hint = claim.hint or "change the game, or the claim"
            fault = "holds too seldom" if least < 1 else "is false"
            finding = error("claim-fails", f"the claim `{name}` {fault}{words(first)}", where, hint)
        elif least < 1:
            summary, severity = f"the claim `{name}` is too close to call{words(first)}", "warning"
            hint = "its odds can only be estimated; claim a lower `chance`, or ask something simpler"
            finding = warning("too-close-to-call", summary, where, hint)
        else:
            summary = f"the claim `{name}` depends on the shuffle{words(first)}"
            hint = dealer.with_seed(claim.hint or proof.hint, proof.seed)
            finding = error("depends-on-shuffle", summary, where, hint)
        yield replace(
            finding,
            severity=severity,
            detail=f"for `{first.id}`, {proof.detail}" if first and proof.detail else proof.detail,
            cards=tuple(Subject(card.id, card.name) for card, _ in cases if card),
        )


def _values(card: Card | None, card_sets: CardSets) -> dict[str, Any]:
    return card_sets.about(card) if card else {}
