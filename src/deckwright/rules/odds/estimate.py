"""Turns an inquiry into odds by dealing. The deals are seeded, so an estimate is the same every time."""

from collections import Counter
from random import Random
from typing import Any

from deckwright.rules.expressions.card_sets import members
from deckwright.rules.odds.inquiry import Inquiry
from deckwright.rules.odds.pools import Pool, Pools
from deckwright.rules.odds.tallies import Measure

_BATCH = 100  # deals
_CARDS_A_DEAL = 20  # a question that needs more cards than this gets fewer deals


def estimated_counts(inquiry: Inquiry, pools: Pools, deals: int) -> Counter[Any]:
    """How many deals gave each value. Raises Widened."""
    deal, counts, turns = _Deal(pools), Counter[Any](), list(inquiry.measures)
    for number in range(deals):
        if number and number % _BATCH == 0 and deal.drawn > deals * _CARDS_A_DEAL:
            break
        deal.start()
        if inquiry.is_chance:
            counts[inquiry.holds(deal.read)] += 1
        else:
            counts[inquiry.value(turns[number % len(turns)], deal.read) + 0] += 1
    return counts


class _Deal:
    """A deal in which a card is drawn only when its slot is looked at."""

    def __init__(self, pools: Pools) -> None:
        self._pools, self._random = pools, Random(0)
        self._full: dict[Pool, list[int | Pool]] = {}  # its copies, and a pool for each draw from that
        self._slots: dict[frozenset[int], list[tuple[int, Pool]]] = {}
        self.drawn = 0

    def start(self) -> None:
        self._left: dict[Pool, list[Any]] = {}
        self._copies: dict[int, int] = {}
        self._searched = 0

    def read(self, measure: Measure) -> Any:
        if measure.slots not in self._slots:
            self._slots[measure.slots] = [(slot, self._pools.of(slot)) for slot in sorted(measure.slots)]
        copies = self._copies
        for slot, pool in self._slots[measure.slots]:
            if slot not in copies:
                copies[slot] = self._draw(pool)
        self.drawn += len(measure.slots)
        return measure.tally.of([copies[slot] for slot in measure.slots])

    def _draw(self, source: Pool | int) -> int:
        while not isinstance(source, int):
            left = self._left.get(source) or self._fill(source)
            place = int(self._random.random() * len(left))
            left[place], left[-1] = left[-1], left[place]
            source = left.pop()
        return source

    def _fill(self, pool: Pool) -> list[Any]:
        if pool.search is None:
            if pool not in self._full:
                self._full[pool] = [*members(pool.copies), *Counter(pool.draws).elements()]
            self._left[pool] = list(self._full[pool])
        while pool not in self._left:
            search = self._pools.searches[self._searched]
            self._searched += 1
            self.drawn += search.source.size
            cards = [self._draw(search.source) for _ in range(search.source.size)]
            found = [card for card in cards if search.wanted >> card & 1][: search.found.size]
            taken = set(found)
            self._left[search.found] = found
            self._left[search.left] = [card for card in cards if card not in taken]
        return self._left[pool]
