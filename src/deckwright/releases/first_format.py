"""Works out what facts it can from a record of format 1, which has none."""

from dataclasses import replace

from deckwright.game.model import Game
from deckwright.game.scalars import read_scalar
from deckwright.releases.facts import Fact, FactKey, rule_facts
from deckwright.releases.record import Release
from deckwright.rules.expressions.rule_values import RuleValues

_OF_CARDS = ("card", "select", "copies", "total", "best", "worst", "game", "suits", "ranks", "roles")


def with_facts(release: Release, game: Game) -> Release:
    """The cards' names and copies, the players, and the rules that need nothing else."""
    if release.facts:
        return release
    facts: dict[FactKey, Fact] = {
        ("card", id): {"name": card.name, "count": card.copies} for id, card in release.cards.items()
    }
    texts = {
        kind: {name: text for (its, name), text in release.rules.items() if its == kind}
        for kind in ("players", "rule", "component")
    }
    players = tuple(int(it) for it in texts["players"].get("", "").split(", ") if it.isdecimal())
    seats = {"min_players": min(players), "max_players": max(players)} if players else {}
    facts["game", ""] = {**seats, "copies": sum(card.copies for card in release.cards.values())}
    facts |= {
        ("component", id): {"count": int(it)} for id, it in texts["component"].items() if it.isdecimal()
    }
    # A rule that reads the cards would be worked out from today's, so it is left out with all that read it.
    rules = {
        name: read_scalar(text)
        for name, text in texts["rule"].items()
        if not any(f"{word}(" in text or f"{word}." in text or f"{word}[" in text for word in _OF_CARDS)
    }
    facts |= rule_facts(RuleValues(replace(game, rules=rules, players=players, locations={})))
    return replace(release, facts=facts)
