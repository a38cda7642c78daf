"""Turns a call such as `count(top('deck', 3), suit='plum')` into the measure that it asks for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.findings import Problem, error, suggest
from deckwright.game.model import Card
from deckwright.game.scalars import as_text, as_whole, is_number
from deckwright.rules.expressions.calculator import Scope, shown, usage
from deckwright.rules.expressions.card_sets import members
from deckwright.rules.odds.tallies import Measure, RunTally, SetTally, SumTally, Tally
from deckwright.rules.proof.card_flow import Packet, cut, may_hold
from deckwright.rules.proof.piles import PilePart
from deckwright.rules.proof.prover import Prover

EXAMPLES = {
    "count": "count('deck', suit='plum')",
    "count_each": "count_each('hands', suit='plum')",
    "top": "count(top('deck', 3), suit='plum')",
    "each": "total_in(each('hands'), 'cost')",
    "total_in": "total_in('hands.1', 'cost')",
    "sets": "sets('hands.1', 2) or sets('hands.1', 3, 'suit')",
    "largest_set": "largest_set('hands.1') or largest_set('hands.1', 'suit')",
    "longest_run": "longest_run('hands.1') or longest_run('hands.1', 'rank', 'suit')",
}
# The prover follows only whole piles and counts. These are left to the odds.
BEYOND_PROVER = frozenset(EXAMPLES) - {"count", "count_each"}

Parts = tuple[PilePart, ...]


@dataclass(frozen=True)
class PileCards:
    """A pile, or only the part whose turn it is, or only the top of that."""

    pile: str
    part: PilePart | None = None
    top: int | None = None


class PileFunctions:
    """The functions that read piles. `read` answers a measure, and `whose` says which part `each` means."""

    def __init__(
        self, prover: Prover, read: Callable[[Measure], Any], whose: Callable[[Parts], PilePart]
    ) -> None:
        self._prover, self._card_sets, self._read, self._whose = prover, prover.card_sets, read, whose
        self._measures: dict[str, Measure] = {}
        self._tallies: dict[tuple[Any, ...], Tally] = {}

    @property
    def scope(self) -> Scope:
        return {name: usage(getattr(self, name), example) for name, example in EXAMPLES.items()}

    def top(self, pile: Any, number: Any, /) -> PileCards:
        if not isinstance(pile, str | PileCards) or not is_number(number):
            raise TypeError
        if (size := as_whole(number)) is None or size < 0:
            summary = f"there are no top {shown(number)} cards"
            raise Problem(error("bad-amount", summary, None, "give a whole number, 0 or more"))
        cards = PileCards(pile) if isinstance(pile, str) else pile
        return PileCards(cards.pile, cards.part, size if cards.top is None else min(size, cards.top))

    def each(self, pile: Any, /) -> PileCards:
        if isinstance(pile, PileCards):
            return PileCards(pile.pile, self.each(pile.pile).part, pile.top)
        parts = tuple(self._prover.pile(pile).parts)
        return PileCards(pile, self._whose(parts) if parts else None)

    def count(self, piles: Any, /, **fields: Any) -> Any:
        return self._ask(piles, fields, self._ones)

    def count_each(self, pile: Any, /, **fields: Any) -> Any:
        return self.count(self.each(pile), **fields)

    def total_in(self, piles: Any, field: str = "value", /, **fields: Any) -> Any:
        return self._ask(piles, fields, self._numbers, field)

    def sets(self, piles: Any, size: int, field: str = "rank", /, **fields: Any) -> int:
        if not is_number(size):
            raise TypeError
        return sum(cards >= size for cards in self._ask(piles, fields, self._values, field))

    def largest_set(self, piles: Any, field: str = "rank", /, **fields: Any) -> int:
        return max(self._ask(piles, fields, self._values, field), default=0)

    def longest_run(self, piles: Any, field: str = "rank", same: str | None = None, /, **fields: Any) -> Any:
        return self._ask(piles, fields, self._places, field, *filter(None, [same]))

    def _ask(self, piles: Any, fields: Mapping[str, Any], make: Callable[..., Tally], *names: Any) -> Any:
        call = repr((piles, fields, make.__name__, names))
        if call not in self._measures:
            packets = self._packets(piles)
            counted = self._card_sets.asked(fields) & may_hold(packets)
            key = (make.__name__, counted, *map(self._field, names))
            if key not in self._tallies:
                cards = {copy: self._card_sets.copies[copy] for copy in members(counted)}
                self._tallies[key] = make(cards, *names)
            slots = frozenset(slot for packet in packets for slot in packet.slots)
            self._measures[call] = Measure(slots, self._tallies[key])
        return self._read(self._measures[call])

    def _packets(self, piles: Any) -> Sequence[Packet]:
        if isinstance(piles, list | tuple):
            return [packet for one in piles for packet in self._packets(one)]
        if not isinstance(piles, PileCards):
            return self._prover.packets(piles)
        if piles.part:
            stacks = [self._prover.pile(piles.pile).parts[piles.part]]
        else:
            stacks = self._prover.stacks(piles.pile)
        if piles.top is None:
            return [packet for stack in stacks for packet in stack]
        if len([stack for stack in stacks if stack]) > 1 and not self._prover.pile(piles.pile).numbered:
            hint = f"name a part, as in top('{piles.pile}.1', 3), or write top(each('{piles.pile}'), 3)"
            summary = f"`{piles.pile}` is in parts, so it has no top"
            raise Problem(error("bad-expression", summary, None, hint))
        return cut([packet for stack in stacks for packet in stack], piles.top)[0]

    def _field(self, name: Any) -> str:
        if not isinstance(name, str):
            raise TypeError
        game = self._card_sets.game
        known = dict.fromkeys(key for card in game.cards for key, value in card.fields.items() if value != "")
        if name not in known:
            hint = suggest(name, known, "name a field after the pile, as in largest_set('hands.1', 'kind')")
            raise Problem(error("unknown-field", f"no card has the field `{name}`", None, hint))
        return name

    def _ones(self, cards: Mapping[int, Card]) -> Tally:
        return SumTally(dict.fromkeys(cards, (1,)))

    def _numbers(self, cards: Mapping[int, Card], field: str) -> Tally:
        return SumTally({copy: (_number(card, field),) for copy, card in _having(cards, field).items()})

    def _values(self, cards: Mapping[int, Card], field: str) -> Tally:
        return SetTally({copy: _items(card.fields[field]) for copy, card in _having(cards, field).items()})

    def _places(self, cards: Mapping[int, Card], field: str, same: str | None = None) -> Tally:
        ranks, values = _rank_places(list(self._card_sets.game.ranks)), {}
        for copy, card in _having(_having(cards, field), same or field).items():
            place = ranks[card.rank] if field == "rank" and card.rank in ranks else _number(card, field, True)
            groups = _items(card.fields[same]) if same else ("",)
            values[copy] = tuple((as_text(group), place) for group in groups)
        return RunTally(values)


def _having(cards: Mapping[int, Card], field: str) -> dict[int, Card]:
    return {copy: card for copy, card in cards.items() if card.fields.get(field) not in (None, "")}


def _items(value: Any) -> tuple[Any, ...]:
    items = value if isinstance(value, tuple) else (value,)
    return tuple(dict.fromkeys(item if is_number(item) else as_text(item) for item in items))


def _number(card: Card, field: str, whole: bool = False) -> Any:
    value = card.fields[field]
    if not is_number(value) or (whole and value != int(value)):
        summary = f"the `{field}` of `{card.id}` is `{shown(value)}`, which is no {'whole ' * whole}number"
        hint = f"leave such cards out with a selector, as in {field}=at_least(0)"
        raise Problem(error("bad-value", summary, None, hint))
    return int(value) if value == int(value) else float(value)


def _rank_places(ranks: Sequence[str | int]) -> dict[Any, int]:
    """Ranks run in the order in which they are listed, but not across a gap in their numbers."""
    if all(isinstance(rank, int) for rank in ranks):
        return {rank: int(rank) for rank in ranks}
    places, place = {}, 0
    for before, rank in zip([None, *ranks], ranks, strict=False):
        place += 2 if isinstance(before, int) and isinstance(rank, int) and abs(rank - before) != 1 else 1
        places[rank] = place
    return places
