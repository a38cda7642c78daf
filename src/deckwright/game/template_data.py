"""Turns a game into the records that layouts and manuals read."""

from collections.abc import Mapping
from typing import Any

from deckwright.game.model import Component, Entry, Fields, Game
from deckwright.game.vocabulary import Vocabulary
from deckwright.templating.records import Record, absent
from deckwright.units import Size

_DECK = ("cards", "copies")


class GameRecord(Record):
    """`game`, for one run of a template. It notes whether that run read the other cards."""

    read_deck = False

    def __getitem__(self, key: Any) -> Any:
        self.read_deck |= key in _DECK
        return super().__getitem__(key)


class Records:
    """A game as templates see it."""

    def __init__(self, game: Game) -> None:
        every = (*game.cards, *game.omitted)
        self._blank = frozenset(("suit", "rank", "role")).union(*(card.fields for card in every))
        self.suits = _entries("suit", game.suits)
        self.ranks = _entries("rank", game.ranks)
        self.roles = _entries("role", game.roles)
        self._vocabulary = game.vocabulary
        self.cards = [self.card(card.fields) for card in game.cards]
        self._design = game.design
        self._styled = {"design": game.design.record()} if game.design else {}
        self._facts = {
            "id": game.id,
            "name": game.name,
            "version": game.version,
            "about": Record("game.about", game.about),
            "players": game.players,
            "min_players": min(game.players, default=None),
            "max_players": max(game.players, default=None),
            "width": game.size.width,
            "height": game.size.height,
            "keywords": _keywords(game.vocabulary),
            "components": _entries("component", game.components),
            "places": list(game.play.map.places) if game.play.map else [],
            "cards": self.cards,
            "copies": game.copies,
        }

    def setting(self) -> str:
        """All that a template can read here but the cards themselves, to compare two games by."""
        facts = {name: value for name, value in self._facts.items() if name not in _DECK}
        entries = self.suits, self.ranks, self.roles
        return repr((facts, *entries, sorted(self._blank), self._vocabulary, self._design))

    def card(self, fields: Fields) -> Record:
        return Record("card", fields, self._blank)

    def of_game(self, card: Size | None = None) -> dict[str, Any]:
        """`card` is the size of the card in hand, so that one layout can serve several decks."""
        facts = self._facts | {"width": card.width, "height": card.height} if card else self._facts
        return {
            "game": GameRecord("game", facts),
            "suits": self.suits,
            "ranks": self.ranks,
            "roles": self.roles,
            **self._styled,
        }

    def of_card(self, fields: Fields) -> dict[str, Any]:
        kinds = {"suit": self.suits, "rank": self.ranks, "role": self.roles}
        own = {
            kind: absent(kind) if fields.get(kind) is None else kinds[kind][fields[kind]] for kind in kinds
        }
        parts = {"parts": self._design.parts(fields)} if self._design else {}
        return {"card": self.card(fields), **own, **parts}


def _keywords(vocabulary: Vocabulary) -> Record:
    records = {
        name: Record("keyword", {"name": name, "reminder": it.reminder, "colour": it.style.colour})
        for name, it in vocabulary.keywords.items()
    }
    return Record("game.keywords", records)


def _entries(kind: str, entries: Mapping[Any, Entry | Component]) -> Record:
    blank = frozenset[str]().union(*(entry.fields for entry in entries.values()))
    return Record(f"{kind}s", {key: Record(kind, entry.fields, blank) for key, entry in entries.items()})
