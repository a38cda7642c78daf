"""Turns a game into the records that layouts and manuals read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from deckwright.game.model import Card, Entry, Game
from deckwright.templating.records import Record, absent

_DECK = ("cards", "copies")


class _GameRecord(Record):
    deck_reads = 0

    def __getitem__(self, key: Any) -> Any:
        self.deck_reads += key in _DECK
        return super().__getitem__(key)


class Records:
    """A game as templates see it."""

    def __init__(self, game: Game) -> None:
        every = (*game.cards, *game.omitted)
        self._blank = frozenset(("suit", "rank", "role")).union(*(card.fields for card in every))
        self.suits = _entries("suit", game.suits)
        self.ranks = _entries("rank", game.ranks)
        self.roles = _entries("role", game.roles)
        self.cards = [self.card(card) for card in game.cards]
        facts = {
            "id": game.id,
            "name": game.name,
            "version": game.version,
            "about": Record("game.about", game.about),
            "players": game.players,
            "min_players": min(game.players, default=None),
            "max_players": max(game.players, default=None),
            "width": game.size.width,
            "height": game.size.height,
            "cards": self.cards,
            "copies": game.copies,
        }
        self.game = _GameRecord("game", facts)

    @property
    def deck_reads(self) -> int:
        """How often templates have read the list of cards, or its length."""
        return self.game.deck_reads

    def setting(self) -> str:
        """All that a template can read here but the cards themselves, to compare two games by."""
        facts = {name: value for name, value in self.game._fields.items() if name not in _DECK}
        return repr((facts, self.suits, self.ranks, self.roles, sorted(self._blank)))

    def card(self, card: Card) -> Record:
        return Record("card", card.fields, self._blank)

    def of_game(self) -> dict[str, Any]:
        return {"game": self.game, "suits": self.suits, "ranks": self.ranks, "roles": self.roles}

    def of_card(self, card: Card) -> dict[str, Any]:
        return {
            "card": self.card(card),
            "suit": absent("suit") if card.suit is None else self.suits[card.suit],
            "rank": absent("rank") if card.rank is None else self.ranks[card.rank],
            "role": absent("role") if card.role is None else self.roles[card.role],
        }


def _entries(kind: str, entries: Mapping[Any, Entry]) -> Record:
    blank = frozenset[str]().union(*(entry.fields for entry in entries.values()))
    return Record(f"{kind}s", {key: Record(kind, entry.fields, blank) for key, entry in entries.items()})
