"""Follows cards through every shuffle at once.

A lot is a known number of cards in an unknown order. Dealing splits lots and shuffling merges them,
so a setup is a network along which cards flow, and every way to route them is a deal that can
happen. The most cards of a kind that can reach a pile is therefore a maximum flow.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from deckwright import limits
from deckwright.findings import Problem, error


class Effort:
    """Bounds the work of one analysis."""

    def __init__(self) -> None:
        self._spent = 0

    @property
    def exhausted(self) -> bool:
        return self._spent > limits.SETUP_WORK

    def spend(self, work: int) -> None:
        self._spent += work
        if self.exhausted:
            summary = f"checking this setup passes the limit of {limits.SETUP_WORK:,} moves"
            raise Problem(error("limit", summary, None, "use fewer player counts, steps or parts"))


@dataclass(frozen=True, eq=False, slots=True)
class Lot:
    size: int
    may: int  # the set of copies that can be in it
    parents: tuple[Lot, ...] = ()
    cards: tuple[int, ...] = ()  # in a concrete deal, the copies that are in it, top first

    @property
    def known(self) -> bool:
        return self.may.bit_count() == self.size

    def slice(self, start: int, stop: int) -> Lot:
        whole = stop - start == self.size
        return self if whole else Lot(stop - start, self.may, (self,), self.cards[start:stop])

    def some(self, size: int, among: int) -> Lot:
        """So many of its cards, all of them in a set."""
        may = self.may & among if size else 0
        return self if (size, may) == (self.size, self.may) else Lot(size, may, (self,))


def size_of(lots: Iterable[Lot]) -> int:
    return sum(lot.size for lot in lots)


def may_hold(lots: Iterable[Lot]) -> int:
    return reduce(or_, (lot.may for lot in lots), 0)


def merged(lots: Sequence[Lot]) -> Lot:
    if len(lots) == 1:
        return lots[0]
    return Lot(size_of(lots), may_hold(lots), tuple(lots), tuple(card for lot in lots for card in lot.cards))


def cut(lots: Sequence[Lot], size: int) -> tuple[list[Lot], list[Lot]]:
    """The top `size` cards of a stack of lots, and the rest."""
    top, rest = [], []
    for lot in lots:
        taken = min(size, lot.size)
        size -= taken
        top += [lot.slice(0, taken)] if taken else []
        rest += [lot.slice(taken, lot.size)] if taken < lot.size else []
    return top, rest


def searched(lot: Lot, wanted: int, size: int, every: bool, effort: Effort) -> tuple[Lot, Lot]:
    """`size` copies of a set taken out of a lot, and what is left. `every` if none of the set is left."""
    candidates, others = [], []
    for piece in pieces(lot, effort):
        fewest, most = bounds([piece], wanted, effort)
        if fewest < most:
            candidates.append(piece)
        else:  # set apart what cannot be taken, so that nothing known of it is lost
            candidates += [piece.some(most, wanted)] if most else []
            others += [piece.some(piece.size - most, ~wanted)] if most < piece.size else []
    pool = merged(candidates)
    others += [pool.some(pool.size - size, ~wanted if every else pool.may)] if size < pool.size else []
    taken = dict.fromkeys([card for card in lot.cards if wanted >> card & 1][:size])
    left = tuple(card for card in lot.cards if card not in taken)
    return replace(pool.some(size, wanted), cards=tuple(taken)), replace(merged(others), cards=left)


def pieces(lot: Lot, effort: Effort) -> Iterator[Lot]:
    """The lots that were merged to make this one."""
    waiting = [lot]
    while waiting:
        effort.spend(1)
        lot = waiting.pop()
        if not lot.known and (size_of(lot.parents), may_hold(lot.parents)) == (lot.size, lot.may):
            waiting += lot.parents
        else:
            yield lot


def bounds(lots: Sequence[Lot], wanted: int, effort: Effort) -> tuple[int, int]:
    """The fewest and the most copies of a set that these lots can hold between them."""
    return size_of(lots) - _most(lots, ~wanted, effort), _most(lots, wanted, effort)


def _most(lots: Sequence[Lot], wanted: int, effort: Effort) -> int:
    effort.spend(len(lots))
    if not may_hold(lots) & wanted:
        return 0
    if not may_hold(lots) & ~wanted:
        return size_of(lots)
    # Searched from the pile back to the lots whose cards are known. A lot is two nodes, an even and
    # an odd one, so that the edge between them can carry its size.
    start, end = 0, 1
    room: dict[int, dict[int, int]] = defaultdict(dict)
    numbers: dict[Lot, int] = {}

    def join(tail: int, head: int, capacity: int) -> None:
        room[tail][head] = capacity
        room[head][tail] = 0

    waiting = [(start, lot) for lot in lots]
    while waiting:
        effort.spend(1)
        child, lot = waiting.pop()
        if not (possible := (lot.may & wanted).bit_count()):
            continue
        if lot not in numbers:
            node = numbers[lot] = 2 * len(numbers) + 2
            join(node, node + 1, min(lot.size, possible))
            if lot.known:
                join(node + 1, end, possible)
            else:
                waiting += [(node + 1, parent) for parent in lot.parents]
        join(child, numbers[lot], lot.size)
    return min(_flow(room, start, end, effort), (may_hold(lots) & wanted).bit_count())


def _flow(room: dict[int, dict[int, int]], start: int, end: int, effort: Effort) -> int:
    """Edmonds and Karp's maximum flow. `room` is used up."""
    total = 0
    while True:
        before, queue = {start: start}, deque([start])
        while queue and end not in before:
            node = queue.popleft()
            for head, capacity in room[node].items():
                if capacity and head not in before:
                    before[head] = node
                    queue.append(head)
        effort.spend(len(before))
        if end not in before:
            return total
        path, node = [], end
        while node != start:
            path.append((before[node], node))
            node = before[node]
        amount = min(room[tail][head] for tail, head in path)
        for tail, head in path:
            room[tail][head] -= amount
            room[head][tail] += amount
        total += amount
