"""Turns a game into its names, fields and numbers as plain data, which a record keeps and later is compared.

A fact is a mapping, found by its kind and id:

| Kind | Holds |
|---|---|
| `game` | The name, the size, the fewest and most players, the number of cards, and `about` |
| `suit`, `rank`, `role`, `card`, `component`, `place`, `keyword` | Its fields; a card's inherited ones too |
| `rule`, `pile`, `step` | A value for each player count: a pile's final size, and what a step hands out |
| `total` | The `copies` of a role |
| `question` | Its odds, as `odds --json` gives them |
| `section` | The `text` of a part of the manual, as it prints |
| `token` | The hashes of its `face` and `back` |
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from deckwright.findings import Problem
from deckwright.game.model import Entry, Game
from deckwright.game.scalars import WrittenNumber
from deckwright.rules import Analysis
from deckwright.rules.expressions.findings_by_players import ANY
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.setup import maps
from deckwright.templating.records import Record
from deckwright.units import MM

FactKey = tuple[str, str]
Fact = Mapping[str, Any]
Facts = Mapping[FactKey, Fact]

NAMED_KINDS = ("suit", "rank", "role", "component", "place", "keyword", "card")


def facts_of(analysis: Analysis) -> dict[FactKey, Fact]:
    """All but the odds, the manual and the tokens, which are slow to work out."""
    game = analysis.rules.game
    facts: dict[FactKey, Fact] = {("game", ""): _of_game(game)}
    entries: dict[str, Mapping[Any, Entry]] = {"suit": game.suits, "rank": game.ranks, "role": game.roles}
    for kind, of_kind in entries.items():
        facts |= {(kind, str(id)): _fields(entry.fields) for id, entry in of_kind.items()}
    facts |= {("total", id): {"copies": copies} for id, copies in analysis.roles.items()}
    for id, component in game.components.items():
        own = {"name": component.name, "count": analysis.supply.get(id, 0)}
        facts["component", id] = _fields({**component.fields, **own})
    facts |= {("place", id): {"name": name} for id, name in maps.names(analysis.rules).items() if name}
    for name, keyword in game.vocabulary.keywords.items():
        facts["keyword", name] = _fields({"name": name, "reminder": keyword.reminder})
    facts |= {("card", card.id): _fields(card.fields) for card in game.cards}
    return facts | rule_facts(analysis.rules) | _of_setup(analysis)


def rule_facts(rules: RuleValues) -> dict[FactKey, Fact]:
    """A rule that cannot be worked out is left out."""
    facts: dict[FactKey, Fact] = {}
    for name in rules.game.rules:
        with suppress(Problem):
            values = rules.by_players(name)
            facts["rule", name] = {_seats(players): _plain(value) for players, value in values.items()}
    return facts


def step_ids(game: Game) -> Iterator[str]:
    """For each step of the setup, a name that survives a change of its amount or of its neighbours."""
    seen = Counter[str]()
    for step in game.play.setup:
        words = " ".join(str(word) for word in (step.kind, step.give, step.source, step.target) if word)
        seen[words] += 1
        yield words if seen[words] == 1 else f"{words} {seen[words]}"


def _of_game(game: Game) -> Fact:
    size = f"{game.size.width / MM:.3g} x {game.size.height / MM:.3g} mm"
    players = {"min_players": min(game.players), "max_players": max(game.players)} if game.players else {}
    about = {f"about.{key}": value for key, value in game.about.items()}
    return _fields({"name": game.name, "size": size, **players, "copies": game.copies, **about})


def _of_setup(analysis: Analysis) -> dict[FactKey, dict[str, int]]:
    facts: dict[FactKey, dict[str, int]] = {}
    ids = list(step_ids(analysis.rules.game))
    for players, ledger in analysis.ledgers.items():
        if ledger.complete:
            amounts = {("step", ids[row.index]): max(row.shares) for row in ledger.rows if row.shares}
            sizes = {("pile", name): size for name, size in ledger.piles.items()}
            for key, number in (amounts | sizes).items():
                facts.setdefault(key, {})[_seats(players)] = number
    return facts


def _seats(players: int) -> str:
    return "any" if players == ANY else str(players)


def _fields(fields: Mapping[str, Any]) -> Fact:
    """A blank field and a missing one print alike, so neither is kept."""
    return {key: _plain(value) for key, value in fields.items() if key != "id" and value not in (None, "")}


def _plain(value: Any) -> Any:
    """What JSON reads back unchanged. A number that is spelt unusually, as `1.10` is, stays as typed."""
    if type(value) in (str, int, bool) or value is None:
        return value
    if isinstance(value, float) and math.isfinite(value) and str(value) == repr(float(value)):
        return float(value)
    if isinstance(value, Record) and "name" in value:
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return value.text if isinstance(value, WrittenNumber) else str(value)
