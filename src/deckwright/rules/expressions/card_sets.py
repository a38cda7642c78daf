"""Turns a game's cards into sets of copies, and into the functions by which expressions ask about them.

A set is an integer with a bit for each printed copy, so that unions and counts are cheap.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import Any

from deckwright import limits
from deckwright.findings import Problem, error, suggest
from deckwright.game.model import Card, Game
from deckwright.game.scalars import PastLimit, is_number
from deckwright.game.selectors import TESTS, Selector, as_test, check_selector, parse_selector
from deckwright.game.template_data import Records
from deckwright.rules.expressions.calculator import Scope, Selection, shown, usage
from deckwright.rules.expressions.every_copy import PickedCard, single, times_copies
from deckwright.templating.decimals import exact_sum
from deckwright.templating.records import Record


def members(copies: int) -> list[int]:
    """The number of each copy in a set, from the lowest up."""
    return [bit for bit, digit in enumerate(reversed(f"{copies:b}")) if digit == "1"]


class CardSets:
    """A game's copies, as the sets that selectors match."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._sets: dict[Selector, int] = {}
        self._checked: set[Selector] = set()
        self._sorted: dict[tuple[int, str], list[Any]] = {}

    @cached_property
    def copies(self) -> list[Card]:
        """The card of each bit."""
        return [card for card in self.game.cards for _ in range(card.count)]

    @cached_property
    def records(self) -> Records:
        return Records(self.game)

    @cached_property
    def field_names(self) -> frozenset[str]:
        """Those that read as empty on a card that lacks them."""
        return frozenset(("suit", "rank", "role")).union(*(card.fields for card in self._by_id.values()))

    @cached_property
    def _game_record(self) -> Record:
        cards = [self._picked(card) for card in self.game.cards]
        return Record("game", {**self.records.of_game()["game"], "cards": cards})

    @cached_property
    def _by_id(self) -> dict[str, Card]:
        return {card.id: card for card in (*self.game.omitted, *self.game.cards)}

    def matching(self, selector: Selector) -> int:
        if selector not in self._sets:
            if len(self._sets) * len(self.game.cards) > limits.MATCHES:
                summary = f"selectors times cards is above the limit of {limits.MATCHES:,}"
                raise Problem(error("limit", summary, None, "ask about fewer different sets of cards"))
            cards = reversed(self.game.cards)  # the first card has the lowest bits
            bits = (("1" if selector.matches(card.fields) else "0") * card.count for card in cards)
            self._sets[selector] = int("".join(bits) or "0", 2)
        return self._sets[selector]

    def each_copy(self, copies: int) -> list[Card]:
        return [self.copies[copy] for copy in members(copies)]

    def cards(self, copies: int) -> list[Card]:
        """The different cards in a set."""
        return list(dict.fromkeys(self.each_copy(copies)))

    def asked(self, fields: Mapping[str, Any]) -> int:
        """The set that a function's keywords select. A misspelt one must not pass as a count of 0."""
        try:
            selector = parse_selector(fields)
        except PastLimit as fault:
            raise Problem(error("limit", str(fault), None, "use a shorter range")) from None
        except ValueError as fault:
            summary, _, hint = str(fault).partition("; ")
            raise Problem(error("bad-expression", summary, None, hint)) from None
        found = self.matching(selector)
        plain = found and all(len(condition.values) == 1 for condition in selector.clauses[0])
        if not plain and selector not in self._checked:
            faults = check_selector(selector, self._by_id.values(), None)
            if faults := [fault for fault in faults if fault.code != "empty-selector"]:
                raise Problem(*faults)
            self._checked.add(selector)
        return found

    @cached_property
    def scope(self) -> Scope:
        return {
            "game": lambda: self._game_record,
            "suits": lambda: self.records.suits,
            "ranks": lambda: self.records.ranks,
            "roles": lambda: self.records.roles,
            "card": usage(self.card, "card('plum-3')"),
            "select": usage(self._select, "select(suit='plum', rank='1..3')"),
            "copies": usage(self._copies, "copies(suit='plum')"),
            "total": usage(self._total, "total(['plum-3', 'pear-4']) or total(select(suit='plum'), 'cost')"),
            "best": usage(self._best, "best(5, suit='plum')"),
            "worst": usage(self._worst, "worst(5, suit='plum')"),
            **{name: usage(partial(as_test, name), f"{name}(3)") for name in TESTS},
            "has": usage(partial(as_test, "has"), "has('draw')"),
        }

    def card(self, id: object) -> Record:
        if str(id) not in self._by_id:
            raise Problem(error("unknown-value", f"no card has `id: {id}`", None, suggest(id, self._by_id)))
        return self.records.card(self._by_id[str(id)].fields)

    def about(self, card: Card) -> dict[str, Any]:
        """`card`, `suit`, `rank` and `role`, for an expression that is worked out for each of some cards."""
        return self.records.of_card(card.fields) | {"card": _CallableCard(card, self)}

    def _select(self, /, **fields: Any) -> Selection:
        return Selection(map(self._picked, self.cards(self.asked(fields))))

    def _picked(self, card: Card) -> PickedCard:
        return PickedCard(card.fields, self.field_names, card.count)

    def _copies(self, /, **fields: Any) -> int:
        return self.asked(fields).bit_count()

    def _total(self, cards: Iterable[Any], field: str = "value") -> Any:
        if isinstance(cards, str) and cards not in self._by_id:
            hint = f"for the cards in a pile, write total_in('{cards}', '{field}')"
            raise Problem(error("bad-expression", "`total` takes a list of cards", None, hint))
        if isinstance(cards, str | Mapping):
            raise TypeError
        return exact_sum(self._term(item, field) for item in cards)

    def _term(self, item: Any, field: str) -> Any:
        given = single(item)
        if is_number(given):
            return times_copies(given, item)
        value = _number(self.card(given) if isinstance(given, str) else given, field)
        return value if field == "count" else times_copies(value, item)

    def _best(self, size: int, field: str = "value", /, **fields: Any) -> Any:
        values = self._values(size, field, fields)
        return exact_sum(values[len(values) - size :])

    def _worst(self, size: int, field: str = "value", /, **fields: Any) -> Any:
        return exact_sum(self._values(size, field, fields)[:size])

    def _values(self, size: int, field: str, fields: Mapping[str, Any]) -> list[Any]:
        """The field of each matching copy, from the lowest up."""
        if not is_number(size):
            raise TypeError
        copies = self.asked(fields)
        if not isinstance(size, int) or not 0 <= size <= copies.bit_count():
            summary = f"there is no hand of {shown(size)} among the {copies.bit_count()} cards that match"
            raise Problem(error("bad-amount", summary, None, "ask for fewer cards, or widen the selector"))
        if (copies, field) not in self._sorted:
            cards = self.cards(copies)
            valued = [card for card in cards if card.fields.get(field) not in (None, "")] or cards
            values = [_number(card.fields, field) for card in valued for _ in range(card.count)]
            self._sorted[copies, field] = sorted(values + [0] * (copies.bit_count() - len(values)))
        return self._sorted[copies, field]


class _CallableCard(Record):
    """One card's fields, where `card('id')` must still work."""

    def __init__(self, card: Card, card_sets: CardSets) -> None:
        super().__init__("card", card.fields, card_sets.field_names)
        self._lookup = card_sets.card

    def __call__(self, id: object) -> Record:
        return self._lookup(id)


def _number(card: Mapping[str, Any], field: str) -> Any:
    if not is_number(value := card.get(field)):
        hint = f"give it a `{field}`, or name another field"
        raise Problem(error("unknown-field", f"`{card['id']}` has no number as its `{field}`", None, hint))
    return value
