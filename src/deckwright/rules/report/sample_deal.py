"""Turns a setup and a seed into one concrete deal."""

from collections.abc import Mapping
from dataclasses import dataclass

from deckwright.game.model import Card, Game
from deckwright.rules.analysis import odds_of
from deckwright.rules.proof.piles import Pile


@dataclass(frozen=True)
class DealtPile:
    """The cards that one deal leaves in a pile."""

    name: str
    per: str | None  # `player`, `place`, `part` or a pile's name; None if it is in one piece
    parts: Mapping[int | str | None, tuple[Card, ...]]  # by number or place, each top first
    face_up: bool

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for part in self.parts.values() for card in part)


@dataclass(frozen=True)
class Deal:
    """One real outcome of the setup."""

    players: int
    seed: int
    piles: Mapping[str, DealtPile]


def sample(game: Game, players: int, seed: int = 1) -> Deal:
    """The same seed gives the same deal. Raises Problem if the setup cannot be finished."""
    dealer = odds_of(game).dealer(players)
    cards = [dealer.card_sets.copies[copy] for copy in dealer.script.deal(seed)]
    piles = {name: _dealt(pile, cards) for name, pile in dealer.piles.items()}
    return Deal(players, seed, piles)


def _dealt(pile: Pile, cards: list[Card]) -> DealtPile:
    """`cards` has the card in each slot."""
    per = next((part.per for part in pile.parts if part.per), None)
    parts = {}
    for part, stack in pile.parts.items():
        if stack or part.per or not per:  # a divided pile has no empty stack beside its parts
            key = part.key if part.per in (per, None) else f"{part.per} {part.key}"
            parts[key] = tuple(cards[slot] for packet in stack for slot in packet.slots)
    return DealtPile(pile.name, per, parts or {None: ()}, pile.face_up)
