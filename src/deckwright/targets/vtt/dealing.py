"""Turns the validator's script of a setup into the routine that deals it, and says where cards end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.game.model import Card
from deckwright.rules import Analysis
from deckwright.rules.odds.script import Move, Script
from deckwright.rules.proof.card_flow import may_hold
from deckwright.rules.proof.piles import WHOLE, PilePart
from deckwright.rules.setup import maps
from deckwright.rules.setup.dealer import Ledger
from deckwright.targets.vtt.routines import Operation, Routine, for_each, if_equal, variables

IN_SLOT = "${slots.$value}"  # the card in a slot, within a loop over slots


class Heap(NamedTuple):
    """A pile, or one part of it, once the setup is done."""

    slots: tuple[int, ...]  # of the script, top first
    cards: tuple[Card, ...]  # all that may be in it


@dataclass(frozen=True)
class Outcome:
    """What is the same in every deal for one player count, and the routine that makes a deal."""

    players: int
    routine: Routine = field(default_factory=list)  # it leaves the id of each slot's card in `slots`
    piles: Mapping[str, Mapping[PilePart, Heap]] = field(default_factory=dict)
    face_up: frozenset[str] = frozenset()
    taken: frozenset[str] = frozenset()  # the ids of the cards that leave the box
    given: Mapping[str, Mapping[PilePart, int]] = field(default_factory=dict)  # by component

    def size(self, pile: str) -> int:
        return sum(len(heap.slots) for heap in self.piles.get(pile, {}).values())


def outcome(analysis: Analysis, players: int, ids: Sequence[str]) -> Outcome:
    """`ids` has the widget of each copy, in the order of the box."""
    dealer = analysis.odds.dealer(players)
    piles = {
        name: {
            part: Heap(
                tuple(slot for packet in stack for slot in packet.slots),
                tuple(dealer.card_sets.cards(may_hold(stack) or pile.seen)),
            )
            for part, stack in pile.parts.items()
        }
        for name, pile in dealer.piles.items()
    }
    copies = dealer.script.deal(0)  # the box is never shuffled, so every deal takes the same cards from it
    heaps = (heap for parts in piles.values() for heap in parts.values())
    taken = frozenset(ids[copies[slot]] for heap in heaps for slot in heap.slots)
    face_up = frozenset(name for name, pile in dealer.piles.items() if pile.face_up)
    given = _given(analysis, dealer.ledger)
    return Outcome(players, _routine(dealer.script, ids), piles, face_up, taken, given)


def _given(analysis: Analysis, ledger: Ledger) -> dict[str, dict[PilePart, int]]:
    play, given = analysis.rules.game.play, dict[str, dict[PilePart, int]]()
    for row in ledger.rows:
        if (step := play.setup[row.index]).give:
            keys: Sequence[int | str] = range(1, len(row.shares) + 1)
            if row.per == "place" and play.map:
                keys = maps.places(play.map, step.at)
            shares = given.setdefault(step.give, {})
            for key, share in zip(keys, row.shares, strict=True):
                part = PilePart(row.per, key) if row.per else WHOLE
                shares[part] = shares.get(part, 0) + share
    return given


def _routine(script: Script, ids: Sequence[str]) -> Routine:
    """It does as `Script.deal` does."""
    routine = [variables(slots=list(ids))]
    for move in script.moves:
        routine.append(variables(cards=[]))
        for slots in move.sources:
            routine.append(f"var some = ${{slots}} slice {slots.start} {slots.stop}")
            routine.append("var cards = ${cards} concatArray ${some}")
        if move.kind == "shuffle":
            routine.append("var cards = shuffle ${cards}")
        elif move.kind == "search":
            routine += _search(move, ids)
        routine.append("var slots = ${slots} concatArray ${cards}")
    return routine


def _search(move: Move, ids: Sequence[str]) -> list[Operation]:
    """Brings the first cards that match to the front."""
    wanted = [id for copy, id in enumerate(ids) if move.wanted >> copy & 1]
    return [
        variables(wanted=wanted, found=[], left=[]),
        for_each(
            "${cards}",
            "var matches = ${wanted} includes ${value}",
            "var number = ${found} length",
            f"var short = ${{number}} < {move.found}",
            "var take = ${matches} && ${short}",
            if_equal("${take}", True, ["var found = push ${value}"], ["var left = push ${value}"]),
        ),
        "var cards = ${found} concatArray ${left}",
    ]
