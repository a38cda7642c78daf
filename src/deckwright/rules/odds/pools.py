"""Turns a setup's moves into pools: well-mixed heaps, of which every slot is a random draw.

Whatever the setup leaves to the players is taken as random too, and is noted as an assumption.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

from deckwright.rules.odds.script import Move, Script


@dataclass(frozen=True, eq=False)
class Pool:
    """Known copies, mixed with so many draws from other pools. One that a search fills has neither."""

    size: int
    may: int  # the set of copies that can be in it
    copies: int
    draws: Mapping[Pool, int]
    depth: int  # above that of every pool that it draws from
    search: int | None = None  # its place in `Pools.searches`


class Search(NamedTuple):
    """A search among cards that differ from deal to deal."""

    source: Pool
    wanted: int
    found: Pool
    left: Pool


class Assumption(NamedTuple):
    """A choice among some copies that the setup leaves open."""

    step: int
    words: str
    among: int


@dataclass(frozen=True, eq=False)
class _Block:
    """Consecutive slots that one move made."""

    slots: range
    pool: Pool
    assumed: frozenset[Assumption]  # of which cards are in it
    order: Assumption | None  # None if a shuffle gave it its order


class Pools:
    """The pool of each slot, as the setup stands."""

    def __init__(self, script: Script) -> None:
        self.copies = script.copies
        self.searches: list[Search] = []
        box = _mixed((1 << script.copies) - 1, {})
        self._blocks, self._starts = [_Block(range(script.copies), box, frozenset(), None)], [0]
        for move in script.moves:
            self._follow(move)

    def of(self, slot: int) -> Pool:
        return self._block(slot).pool

    def assumed(self, slots: Iterable[int]) -> frozenset[Assumption]:
        """What is assumed of which cards lie in these slots."""
        return _assumed(Counter(map(self._block, slots)))

    def _block(self, slot: int) -> _Block:
        return self._blocks[bisect_right(self._starts, slot) - 1]

    def _add(
        self, slots: range, pool: Pool, assumed: frozenset[Assumption], order: Assumption | None
    ) -> None:
        if slots:
            self._blocks.append(_Block(slots, pool, assumed, order))
            self._starts.append(slots.start)

    def _follow(self, move: Move) -> None:
        blocks, draws = Counter[_Block](), Counter[Pool]()
        for slots in move.sources:
            blocks[self._block(slots.start)] += len(slots)
            draws[self.of(slots.start)] += len(slots)
        whole, assumed = _mixed(0, draws), _assumed(blocks)
        words = f"step {move.step + 1} leaves the order of some cards open, so it is taken as random"
        order = next(iter(blocks)).order if len(blocks) == 1 else Assumption(move.step, words, whole.may)
        if move.kind != "search":
            self._add(move.slots, _plainest(whole), assumed, None if move.kind == "shuffle" else order)
            return
        found, left = self._searched(whole, move.wanted, move.found)
        if move.chosen:
            choice = f"step {move.step + 1} lets the players choose cards, so they are taken at random"
            assumed |= {Assumption(move.step, choice, found.may)}
        self._add(move.slots[: move.found], found, assumed, Assumption(move.step, words, found.may))
        self._add(move.slots[move.found :], left, assumed, order)

    def _searched(self, whole: Pool, wanted: int, size: int) -> tuple[Pool, Pool]:
        """The pool of the cards that are found, and that of the rest."""
        matching = {pool: number for pool, number in whole.draws.items() if pool.may & wanted}
        if any(pool.may & ~wanted for pool in matching):
            depth, place = whole.depth + 1, len(self.searches)
            found = Pool(size, whole.may & wanted, 0, {}, depth, place)
            left = Pool(whole.size - size, whole.may, 0, {}, depth, place)
            self.searches.append(Search(whole, wanted, found, left))
            return found, left
        candidates = _mixed(whole.copies & wanted, matching)
        rest = Counter({pool: number for pool, number in whole.draws.items() if pool not in matching})
        found = _plainest(candidates)
        rest[found] += candidates.size - size
        return found, _plainest(_mixed(whole.copies & ~wanted, +rest))


def _assumed(taken: Mapping[_Block, int]) -> frozenset[Assumption]:
    """The order of a block matters only if some of it is taken, and not all."""
    orders = (block.order for block, number in taken.items() if number < len(block.slots))
    return frozenset(filter(None, orders)).union(*(block.assumed for block in taken))


def _mixed(copies: int, given: Mapping[Pool, int]) -> Pool:
    """A pool that is taken whole is replaced by what it was made of."""
    draws = Counter(given)
    while whole := [pool for pool, number in draws.items() if number == pool.size and pool.search is None]:
        for pool in whole:
            del draws[pool]
            copies |= pool.copies
            draws.update(pool.draws)
    size, may = copies.bit_count() + draws.total(), reduce(or_, (pool.may for pool in draws), copies)
    return Pool(size, may, copies, draws, 1 + max((pool.depth for pool in draws), default=0))


def _plainest(pool: Pool) -> Pool:
    """To draw from some of a pool's cards is to draw from that pool."""
    return next(iter(pool.draws)) if len(pool.draws) == 1 and not pool.copies else pool
