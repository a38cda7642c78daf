"""Cards that `select` picked, and values mapped from them, each of which stands for all its copies.

The number of copies goes with the item and not with its list, so no slice, `+` or filter can lose it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from operator import mul
from typing import Any

from jinja2 import Environment, pass_context, pass_environment
from jinja2.runtime import Context

from deckwright.game.scalars import WrittenFloat, WrittenInt, WrittenNumber, WrittenTruth
from deckwright.templating.decimals import DecimalSandbox, exact_sum, exactly
from deckwright.templating.records import Record


class PickedCard(Record):
    """A card with all its copies."""

    __slots__ = ("_copies",)

    def __init__(self, fields: Mapping[str, Any], blank: frozenset[str], copies: int) -> None:
        super().__init__("card", fields, blank)
        self._copies = copies

    def __hash__(self) -> int:
        return hash(self["id"])


class _PickedValue:
    """A field of a picked card."""

    _plain: Any
    _copies: int


# A picked value is of its field's own type too, so that it compares and prints as that does.
_PICKED: dict[type, Any] = {
    kind: type(kind.__name__, (_PickedValue, kind), {})
    for kind in (int, float, str, dict, WrittenInt, WrittenFloat, WrittenTruth)
}


def copies_of(item: Any) -> int:
    """How many printed cards an item of a list stands for."""
    return item._copies if isinstance(item, PickedCard | _PickedValue) else 1


def single(value: Any) -> Any:
    """A value that was taken out of its list, as by `max`, is just one card's."""
    return value._plain if isinstance(value, _PickedValue) else value


def _for_each_copy(value: Any, copies: int) -> Any:
    value = single(value)
    kind = WrittenTruth if isinstance(value, bool) else type(value)
    if copies == 1 or kind not in _PICKED:
        return value
    picked = _PICKED[kind](value)
    if isinstance(picked, WrittenNumber):
        picked.text = str(value)
    vars(picked).update(_plain=value, _copies=copies)
    return picked


def times_copies(value: Any, item: Any) -> Any:
    """What an item with this value adds to a sum."""
    return (
        value
        if copies_of(item) == 1 or not isinstance(value, int | float)
        else exactly(mul, value, copies_of(item))
    )


class CopiesSandbox(DecimalSandbox):
    """Its sums count every copy of the cards that were picked."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        plain_map, plain_sum, plain_unique = (self.filters[name] for name in ("map", "sum", "unique"))

        @pass_context
        def mapped(context: Context, items: Any, *given: Any, **named: Any) -> Iterator[Any]:
            items = list(items or ())
            values = plain_map(context, items, *given, **named)
            if named.get("attribute") == "count":  # which is of all the copies already
                return iter(list(values))
            return map(_for_each_copy, values, map(copies_of, items))

        @pass_context
        def summed(context: Context, iterable: Any, attribute: Any = None, start: Any = 0) -> Any:
            terms = iterable if attribute is None else list(mapped(context, iterable, attribute=attribute))
            return plain_sum(self, terms, None, start)

        @pass_environment
        def unique(environment: Environment, items: Any, *given: Any, **named: Any) -> Iterator[Any]:
            """Each different number counts once. An id still names a card with all its copies."""
            different = plain_unique(environment, items, *given, **named)
            return (item if isinstance(item, str) else single(item) for item in different)

        self.filters |= {"map": mapped, "sum": summed, "unique": unique}
        self.filters |= {name: giving_single(self.filters[name]) for name in ("first", "last", "min", "max")}

    def getitem(self, obj: Any, argument: Any) -> Any:
        return single(super().getitem(obj, argument))

    def add_up(self, terms: list[Any], start: Any) -> Any:
        return exact_sum((times_copies(single(term), term) for term in terms), start)


def giving_single(function: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(function)(lambda *given, **named: single(function(*given, **named)))
