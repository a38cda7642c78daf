"""Turns a setup and a seed into one concrete deal."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from deckwright.findings import Findings, Problem, error
from deckwright.game.model import Card, Game
from deckwright.rules.analysis import read_supply
from deckwright.rules.expressions.findings_by_players import counts
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.proof.piles import Pile
from deckwright.rules.setup import setup_lint
from deckwright.rules.setup.dealer import Dealer


@dataclass(frozen=True)
class DealtPile:
    name: str
    per: str | None  # `player`, `place`, `part` or a pile's name; None if it is in one piece
    parts: Mapping[int | str | None, tuple[Card, ...]]  # by number or place, each top first
    face_up: bool

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for part in self.parts.values() for card in part)


@dataclass(frozen=True)
class Deal:
    players: int
    seed: int
    piles: Mapping[str, DealtPile]


def sample(game: Game, players: int, seed: int = 1) -> Deal:
    """The same seed gives the same deal. Raises Problem if the setup cannot be finished."""
    book = RuleValues(game)
    if players not in book.counts:
        hint = f"it is for {counts(game.players)} players" if game.players else "give it `players`"
        raise Problem(error("bad-value", f"the game has no setup for {players} players", None, hint))
    slips = Findings()
    dealer = Dealer(book, read_supply(book, slips), players, random=Random(seed))
    slips.add(*setup_lint.check_steps(game, dealer.calculator))
    if slips.failed:
        raise Problem(*slips)
    if not dealer.run().complete:
        raise Problem(dealer.findings[-1])
    return Deal(
        players, seed, {name: _dealt(pile, book.card_sets.copies) for name, pile in dealer.piles.items()}
    )


def _dealt(pile: Pile, copies: list[Card]) -> DealtPile:
    per = next((part.per for part in pile.parts if part.per), None)
    parts = {
        part.key if part.per in (per, None) else f"{part.per} {part.key}": tuple(
            copies[bit] for lot in stack for bit in lot.cards
        )
        for part, stack in pile.parts.items()
        if stack or part.per or not per
    }
    return DealtPile(pile.name, per, parts or {None: ()}, pile.face_up)
