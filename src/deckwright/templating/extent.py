"""Measures all that a value holds, before Python compares, hashes or prints it.

A list that holds another list twice is small in memory, but those operations visit every path through it,
in one call that nothing can interrupt.
"""

from collections.abc import Collection, ItemsView, Iterable, KeysView, ValuesView
from itertools import chain
from typing import Any

from jinja2.runtime import LoopContext

from deckwright.templating.records import Record

CHARACTERS_AN_ITEM = 100
TEXTS = (str, bytes)
CONTAINERS = (list, tuple, dict, set, range, KeysView, ValuesView, ItemsView)
# The common types that hold nothing to measure. A record holds only what the game file's limits allow.
SIMPLE = frozenset((int, float, bool, type(None), Record))


def levels(value: Any) -> Iterable[int]:
    """How many items lie at each depth. Each is yielded before it is visited, so that a caller can stop."""
    holders: list[Collection[Any]] = [value]
    while holders:
        yield sum(map(len, holders))
        items = list(chain.from_iterable(map(_contents, holders)))
        kinds = set(map(type, items)) - SIMPLE
        holders = []
        if LoopContext in kinds:
            raise whole_loop()
        if texts := {kind for kind in kinds if issubclass(kind, TEXTS)}:
            length = sum([len(item) for item in items if type(item) in texts])
            if length >= CHARACTERS_AN_ITEM:
                yield length // CHARACTERS_AN_ITEM
        if nested := {kind for kind in kinds - texts if issubclass(kind, CONTAINERS)}:
            holders = [item for item in items if type(item) in nested]


def whole_loop() -> TypeError:
    """`loop` hands out items that cannot be measured, as they have not come yet."""
    return TypeError("`loop` is no value in itself; name a part of it, such as `loop.index`")


def _contents(holder: Collection[Any]) -> Iterable[Any]:
    return chain(holder, holder.values()) if isinstance(holder, dict) else holder
