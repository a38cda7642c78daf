"""Turns a setup and a seed into one concrete deal."""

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
    rules = RuleValues(game)
    if players not in rules.counts:
        hint = f"it is for {counts(game.players)} players" if game.players else "give it `players`"
        raise Problem(error("bad-value", f"the game has no setup for {players} players", None, hint))
    faults = Findings()
    dealer = Dealer(rules, read_supply(rules, faults), players, random=Random(seed))
    faults.add(*setup_lint.check_steps(game, dealer.calculator))
    if faults.failed:
        raise Problem(*faults)
    if not dealer.run().complete:
        raise Problem(dealer.findings[-1])
    piles = {name: _dealt(pile, rules.card_sets.copies) for name, pile in dealer.piles.items()}
    return Deal(players, seed, piles)


def _dealt(pile: Pile, copies: list[Card]) -> DealtPile:
    per = next((part.per for part in pile.parts if part.per), None)
    parts = {}
    for part, stack in pile.parts.items():
        if stack or part.per or not per:  # a divided pile has no empty stack beside its parts
            key = part.key if part.per in (per, None) else f"{part.per} {part.key}"
            parts[key] = tuple(copies[bit] for packet in stack for bit in packet.cards)
    return DealtPile(pile.name, per, parts or {None: ()}, pile.face_up)
