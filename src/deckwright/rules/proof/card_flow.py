"""Follows cards through every shuffle at once.

Dealing splits packets and shuffling merges them, so a setup is a network along which cards flow, and
every way to route them is a deal that can happen. The most cards of a kind that can reach a pile
is therefore a maximum flow.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from deckwright import limits
from deckwright.findings import Problem, error

_SOURCE: Hashable = "source"
_SINK: Hashable = "sink"


class WorkLimit:
    """A count of the moves that one analysis makes, which stops it at the limit."""

    def __init__(self) -> None:
        self.spent = 0

    @property
    def exhausted(self) -> bool:
        return self.spent > limits.SETUP_WORK

    def spend(self, moves: int) -> None:
        self.spent += moves
        if self.exhausted:
            summary = f"checking this setup passes the limit of {limits.SETUP_WORK:,} moves"
            raise Problem(error("limit", summary, None, "use fewer player counts, steps or parts"))


@dataclass(frozen=True, eq=False, slots=True)
class Packet:
    """A known number of cards in an unknown order."""

    size: int
    may: int  # the set of copies that can be in it
    parents: tuple[Packet, ...] = ()
    slot: int = 0  # where its top card lies in the setup's script, once it is in a pile

    @property
    def slots(self) -> range:
        return range(self.slot, self.slot + self.size)

    @property
    def known(self) -> bool:
        return self.may.bit_count() == self.size

    def slice(self, start: int, stop: int) -> Packet:
        whole = stop - start == self.size
        return self if whole else Packet(stop - start, self.may, (self,), self.slot + start)

    def some(self, size: int, among: int) -> Packet:
        """So many of its cards, all of them in a set."""
        may = self.may & among if size else 0
        return self if (size, may) == (self.size, self.may) else Packet(size, may, (self,))


def size_of(packets: Iterable[Packet]) -> int:
    return sum(packet.size for packet in packets)


def may_hold(packets: Iterable[Packet]) -> int:
    return reduce(or_, (packet.may for packet in packets), 0)


def merged(packets: Sequence[Packet]) -> Packet:
    if len(packets) == 1:
        return packets[0]
    return Packet(size_of(packets), may_hold(packets), tuple(packets))


def cut(packets: Sequence[Packet], size: int) -> tuple[list[Packet], list[Packet]]:
    """The top `size` cards of a stack of packets, and the rest."""
    top, rest = [], []
    for packet in packets:
        taken = min(size, packet.size)
        size -= taken
        if taken:
            top.append(packet.slice(0, taken))
        if taken < packet.size:
            rest.append(packet.slice(taken, packet.size))
    return top, rest


def search(packet: Packet, wanted: int, size: int, every: bool, work: WorkLimit) -> tuple[Packet, Packet]:
    """`size` copies of a set taken out of a packet, and what is left. `every` if none of the set is left."""
    candidates, others = [], []
    for piece in pieces(packet, work):
        fewest, most = bounds([piece], wanted, work)
        if fewest < most:
            candidates.append(piece)
            continue
        # Set apart what cannot be taken, so that nothing known of it is lost.
        if most:
            candidates.append(piece.some(most, wanted))
        if most < piece.size:
            others.append(piece.some(piece.size - most, ~wanted))
    pool = merged(candidates)
    if size < pool.size:
        others.append(pool.some(pool.size - size, ~wanted if every else pool.may))
    return pool.some(size, wanted), merged(others)


def pieces(packet: Packet, work: WorkLimit) -> Iterator[Packet]:
    """The packets that were merged to make this one."""
    waiting = [packet]
    while waiting:
        work.spend(1)
        packet = waiting.pop()
        parents = packet.parents
        if not packet.known and size_of(parents) == packet.size and may_hold(parents) == packet.may:
            waiting += parents
        else:
            yield packet


def bounds(packets: Sequence[Packet], wanted: int, work: WorkLimit) -> tuple[int, int]:
    """The fewest and the most copies of a set that these packets can hold between them."""
    return size_of(packets) - _most(packets, ~wanted, work), _most(packets, wanted, work)


def _most(packets: Sequence[Packet], wanted: int, work: WorkLimit) -> int:
    work.spend(len(packets))
    if not may_hold(packets) & wanted:
        return 0
    if not may_hold(packets) & ~wanted:
        return size_of(packets)
    return _flow([(packets, size_of(packets))], wanted, work)


def can_supply(needs: Sequence[tuple[Sequence[Packet], int]], wanted: int, work: WorkLimit) -> bool:
    """Whether separate groups of packets can each hold so many copies of a set, all in one deal."""
    needs = [(packets, need) for packets, need in needs if need]
    return _flow(needs, wanted, work) == sum(need for _, need in needs)


def _flow(needs: Sequence[tuple[Sequence[Packet], int]], wanted: int, work: WorkLimit) -> int:
    """The most copies of a set that can reach these groups, if none takes more than it needs."""
    # Edges lead from the piles back to the packets whose cards are known. A packet is two nodes, so
    # that the edge between them can limit what passes through it.
    network, possible_in_all = _Network(), 0
    waiting: list[tuple[Hashable, Packet]] = []
    for group, (packets, need) in enumerate(needs):
        network.add_edge(_SOURCE, group, need)
        waiting += [(group, packet) for packet in packets]
        possible_in_all |= may_hold(packets) & wanted
    while waiting:
        work.spend(1)
        child, packet = waiting.pop()
        if not (possible := (packet.may & wanted).bit_count()):
            continue
        way_in, way_out = (packet, "in"), (packet, "out")
        if way_in not in network.residual:
            network.add_edge(way_in, way_out, min(packet.size, possible))
            if packet.known:
                network.add_edge(way_out, _SINK, possible)
            else:
                waiting += [(way_out, parent) for parent in packet.parents]
        network.add_edge(child, way_in, packet.size)
    return min(network.maximum_flow(work), possible_in_all.bit_count())


class _Network:
    def __init__(self) -> None:
        self.residual: dict[Hashable, dict[Hashable, int]] = defaultdict(dict)  # capacity left, by edge

    def add_edge(self, tail: Hashable, head: Hashable, capacity: int) -> None:
        self.residual[tail][head] = capacity
        self.residual[head][tail] = 0

    def maximum_flow(self, work: WorkLimit) -> int:
        """Edmonds and Karp's method: fill the shortest path that has room, until there is none."""
        flow = 0
        while path := self._augmenting_path(work):
            bottleneck = min(self.residual[tail][head] for tail, head in path)
            for tail, head in path:
                self.residual[tail][head] -= bottleneck
                self.residual[head][tail] += bottleneck  # so that a later path can reroute these cards
            flow += bottleneck
        return flow

    def _augmenting_path(self, work: WorkLimit) -> list[tuple[Hashable, Hashable]]:
        """The edges of a shortest path from source to sink, by breadth-first search; or none."""
        previous, queue = {_SOURCE: _SOURCE}, deque([_SOURCE])
        while queue and _SINK not in previous:
            tail = queue.popleft()
            for head, capacity in self.residual[tail].items():
                if capacity and head not in previous:
                    previous[head] = tail
                    queue.append(head)
        work.spend(len(previous))
        path, node = [], _SINK
        while node in previous and node != _SOURCE:
            path.append((previous[node], node))
            node = previous[node]
        return path
