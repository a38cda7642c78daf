"""Turns the findings that the stages gave into those that a designer is shown."""

from collections.abc import Iterable
from dataclasses import replace

from deckwright.findings import Finding, Findings, Location
from deckwright.game.model import Game
from deckwright.rules import waivers

_MOST_PLACES = 10  # with more texts too long for one box, it is the box that wants mending


def verdict(
    game: Game, findings: Iterable[Finding], complete: bool = True
) -> tuple[list[Finding], list[Finding]]:
    """The findings that stand, and those that the game waives. Every check has run if `complete`."""
    kept, waived = waivers.apply(game, findings, complete)
    return _where_typed(game, kept), waived


def _where_typed(game: Game, findings: list[Finding]) -> list[Finding]:
    """A fault that a layout met in a field moves to the row or line that holds that field."""
    if not any(finding.field for finding in findings):
        return findings
    cards = {card.id: card for card in game.cards}

    def typed(id: str, field: str) -> Location:
        card = cards.get(id)
        return card.typed.get(field, card.where) if card else game.where("components", id, field)

    places: dict[Location | None, set[Location]] = {}
    for finding in findings:
        if finding.field:
            places.setdefault(finding.where, set()).update(
                typed(it.id, finding.field) for it in finding.cards
            )
    moved = Findings()
    for finding in findings:
        if finding.field and finding.cards and len(places[finding.where]) <= _MOST_PLACES:
            shown = replace(finding, detail=f"it is printed by {finding.where}")
            moved.add(*(replace(shown, where=typed(it.id, shown.field), cards=(it,)) for it in finding.cards))
        else:
            moved.add(finding)
    return list(moved)
