"""Records a setup as moves of cards between numbered slots, which a seed turns into one deal.

Every pile has the same size in every deal, so dealing only hands slots on. Cards change slots only when
they are shuffled, searched or merged, and each such move makes new slots. The first slots are the box.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple

from deckwright.rules.proof.card_flow import Packet, merged


class Move(NamedTuple):
    """Cards that go from some slots into new ones. A search puts those that it finds first."""

    kind: Literal["shuffle", "merge", "search"]
    step: int  # its index in the setup
    sources: tuple[range, ...]  # top first
    slots: range
    wanted: int = 0
    found: int = 0
    chosen: bool = False  # a search may leave some of the wanted cards behind


class Script:
    """The moves of one setup, at one player count."""

    def __init__(self, copies: int) -> None:
        self.copies = self.size = copies
        self.moves: list[Move] = []

    def mix(self, kind: Literal["shuffle", "merge"], step: int, packets: Sequence[Packet]) -> Packet:
        """The packets as one. A merge leaves their order open."""
        if kind == "merge" and len(packets) == 1:
            return packets[0]
        packet = merged(packets)
        self.moves.append(Move(kind, step, _sources(packets), self._new_slots(packet.size)))
        return replace(packet, slot=self.moves[-1].slots.start)

    def search(
        self, step: int, packets: Sequence[Packet], wanted: int, chosen: bool, found: Packet, left: Packet
    ) -> tuple[Packet, Packet]:
        """Gives slots to what a search of the packets found, and to what it left."""
        slots = self._new_slots(found.size + left.size)
        self.moves.append(Move("search", step, _sources(packets), slots, wanted, found.size, chosen))
        return replace(found, slot=slots.start), replace(left, slot=slots.start + found.size)

    def _new_slots(self, number: int) -> range:
        self.size += number
        return range(self.size - number, self.size)

    def deal(self, seed: int) -> list[int]:
        """The copy in each slot. Only shuffles are random: a search takes the first cards that match."""
        random, copies = Random(seed), list(range(self.copies))
        for move in self.moves:
            cards = [card for slots in move.sources for card in copies[slots.start : slots.stop]]
            if move.kind == "shuffle":
                cards = random.sample(cards, len(cards))
            elif move.kind == "search":
                found = dict.fromkeys([card for card in cards if move.wanted >> card & 1][: move.found])
                cards = [*found, *(card for card in cards if card not in found)]
            copies += cards
        return copies


def _sources(packets: Iterable[Packet]) -> tuple[range, ...]:
    return tuple(packet.slots for packet in packets if packet.size)
