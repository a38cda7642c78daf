"""Turns a game's claims into findings for those that do not hold."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from deckwright.findings import Finding, Problem, Subject, error
from deckwright.game.model import Card
from deckwright.game.play import Claim
from deckwright.game.templates import Record
from deckwright.rules.dealer import Dealer
from deckwright.rules.expressions import Scope
from deckwright.rules.proofs import TABLE_NAMES, Proof


def check_claim(name: str, claim: Claim, dealer: Dealer, words: str) -> Iterator[Finding]:
    """At the dealer's player count. `words` is the claim's `say`. Raises Problem."""
    where = dealer.game.where("claims", name, "expect")
    expression = dealer.calculator.parse(claim.expect, where)
    if not dealer.ledger.complete and TABLE_NAMES.intersection(expression.names) - dealer.game.rules.keys():
        return
    census = dealer.census
    failures: dict[str, list[tuple[Card | None, Proof]]] = {}
    for card in census.cards(census.matching(claim.cards)) if claim.cards else [None]:
        try:
            proof = dealer.prover.prove(expression, _about(card, dealer), where)
        except Problem as problem:
            raise Problem(*(one.about(card) if card else one for one in problem.located(where))) from None
        if proof.verdict != "true":
            failures.setdefault(proof.verdict, []).append((card, proof))
    for verdict, cases in failures.items():
        (first, proof), said = cases[0], f": {words}" if words else ""
        if verdict == "false":
            hint = claim.hint or "change the game, or the claim"
            finding = error("claim-fails", f"the claim `{name}` is false{said}", where, hint)
        else:
            summary = f"the claim `{name}` depends on the shuffle{said}"
            finding = error("depends-on-shuffle", summary, where, claim.hint or proof.hint)
        yield replace(
            finding,
            severity=claim.severity,
            detail=f"for `{first.id}`, {proof.detail}" if first and proof.detail else proof.detail,
            cards=tuple(Subject(card.id, card.name) for card, _ in cases if card),
        )


class _Subject(Record):
    """`card` in a claim about each card, where `card('id')` must still work."""

    def __init__(self, card: Record, lookup: Callable[[object], Record]) -> None:
        super().__init__("card", card._fields, card._blank)
        self._lookup = lookup

    def __call__(self, id: object) -> Record:
        return self._lookup(id)


def _about(card: Card | None, dealer: Dealer) -> Scope:
    if card is None:
        return dealer.scope
    values: dict[str, Any] = dealer.census.records.of_card(card)
    values["card"] = _Subject(values["card"], dealer.census.scope["card"]())
    own = {name: lambda value=value: value for name, value in values.items()}
    return ChainMap(own, dealer.scope)  # type: ignore[arg-type]
