"""Turns a game into its role counts, its supply of components, a ledger a player count, and findings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from deckwright.findings import Finding, Findings, Problem, counted, error, listing
from deckwright.game.model import Game
from deckwright.rules.expressions.calculator import Calculator, as_amount
from deckwright.rules.expressions.findings_by_players import ANY
from deckwright.rules.expressions.rule_values import RuleValues

if TYPE_CHECKING:
    from deckwright.rules.questions import GameOdds
    from deckwright.rules.setup.dealer import Ledger
    from deckwright.rules.setup.secrecy import Shuffle


@dataclass
class Analysis:
    """What the validator knows of a game."""

    cards: int
    roles: dict[str, int]
    rules: RuleValues
    supply: dict[str, int] = field(default_factory=dict)  # what the box holds of each component
    ledgers: dict[int, Ledger] = field(default_factory=dict)  # by player count; ANY if the game gives none
    shuffles: list[Shuffle] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @cached_property
    def odds(self) -> GameOdds:
        from deckwright.rules.questions import GameOdds

        return GameOdds(self.rules, self.supply)

    def to_json(self) -> dict[str, Any]:
        """A count at which the setup cannot be finished has no final sizes."""
        setup = {
            "any" if players == ANY else str(players): ledger.piles
            for players, ledger in self.ledgers.items()
            if ledger.complete
        }
        components = {"components": self.supply} if self.supply else {}
        return {"cards": self.cards, "roles": self.roles, "setup": setup} | components


def analyse(game: Game) -> Analysis:
    copies = Counter[str | None]()
    for card in game.cards:
        copies[card.role] += card.count
    rules = RuleValues(game)
    analysis = Analysis(game.copies, {id: copies[id] for id in game.roles}, rules)
    findings = Findings([*check_totals(game, analysis.roles), *rules.findings])
    analysis.supply = read_supply(rules, findings)
    if game.play.setup or game.play.claims or game.play.questions or game.play.map:
        # Imported here, so that a game without a setup does not wait for it.
        from deckwright.rules.setup.player_counts import SetupCheck

        check = SetupCheck(rules, analysis.supply)
        findings.add(*check.run())
        analysis.ledgers, analysis.shuffles = check.ledgers, check.shuffles
    analysis.findings = list(findings)
    return analysis


def odds_of(game: Game) -> GameOdds:
    """For a caller who wants the odds alone, and no check of the claims."""
    rules = RuleValues(game)
    return Analysis(game.copies, {}, rules, read_supply(rules, Findings())).odds


def read_supply(rules: RuleValues, findings: Findings) -> dict[str, int]:
    """The box serves every table, so a count that varies with the players is taken at its largest."""
    calculator, supply = Calculator(), {}
    for id, component in rules.game.components.items():
        count, where = component.count, rules.game.where("components", id, "count")
        try:
            if isinstance(count, str):
                expression = calculator.parse(count, where)
                values = [expression.value(rules.scope(players), where) for players in rules.counts]
                count = max(as_amount(value, count, where) for value in values)
            supply[id] = count
        except Problem as problem:
            findings.add(*problem.findings)
            supply[id] = 0
    findings.add(*calculator.warnings)
    return supply


def check_totals(game: Game, copies: Mapping[str, int]) -> Iterator[Finding]:
    for id, role in game.roles.items():
        if role.total is None or role.total == copies[id]:
            continue
        cards = [card for card in game.cards if role.selector.matches(card.fields) or card.role == id]
        if sum(card.count for card in cards) == role.total:  # the rest are in two roles, which is reported
            continue
        summary = f"the role `{id}` has {counted(copies[id], 'card')}, and its `total` claims {role.total}"
        ids = [
            f"{card.id} x {card.count}" if card.count > 1 else card.id for card in cards if card.role == id
        ]
        hint = f"write `total: {copies[id]}`, or change the cards or the selector"
        where = game.where("roles", id, "total")
        yield error("role-total", summary, where, hint, detail=f"it has {listing(ids, most=12) or 'none'}")
