"""Turns `{suit: [sun, moon], rank: 1..12}` into a test of cards, and finds the slips in one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

from pydantic_core import core_schema

from deckwright.findings import Finding, Location, error, suggest
from deckwright.game.scalars import Scalar, as_text, is_number, range_hint, read_range, read_scalar

if TYPE_CHECKING:
    from deckwright.game.model import Fields

_SHAPE = "this is not a selector; write `all`, `{id: the-bell}`, `{suit: sun, rank: 1..5}`, or a list of such"
_DECLARED = ("suit", "rank", "role")  # in any other field, `all` is a value like any other


class HasFields(Protocol):
    @property
    def fields(self) -> Fields: ...


@dataclass(frozen=True)
class Condition:
    """One field, and the values and ranges of which it must have one."""

    field: str
    values: tuple[Scalar | range, ...]

    @cached_property
    def _texts(self) -> frozenset[str]:
        return frozenset(as_text(value) for value in self.values if not isinstance(value, range))

    @cached_property
    def _spans(self) -> tuple[tuple[Any, Any], ...]:
        ranges = [(value[0], value[-1]) for value in self.values if isinstance(value, range)]
        return (*ranges, *((value, value) for value in self.values if is_number(value)))

    @cached_property
    def _has_range(self) -> bool:
        return any(isinstance(value, range) for value in self.values)

    def accepts(self, value: Any) -> bool:
        if type(value) is str and value in self._texts:
            return True
        if isinstance(value, tuple | list):
            return any(map(self.accepts, value))
        if value is None:
            return "" in self._texts
        if as_text(value) in self._texts or (self.field in _DECLARED and "all" in self._texts):
            return True
        if isinstance(value, str):  # an id is always text, yet `id: 1..3` should find it
            if not self._has_range:
                return False
            value = read_scalar(value)
            return is_number(value) and any(value in one for one in self.values if isinstance(one, range))
        return is_number(value) and any(first <= value <= last for first, last in self._spans)

    def __str__(self) -> str:
        words = [_spelt(value) for value in self.values]
        return f"{self.field}: {words[0] if len(words) == 1 else '[' + ', '.join(words) + ']'}"


@dataclass(frozen=True)
class Selector:
    """A union of clauses. A card matches a clause if it meets every condition in it."""

    clauses: tuple[tuple[Condition, ...], ...]

    @property
    def everything(self) -> bool:
        return () in self.clauses

    def matches(self, fields: Fields) -> bool:
        for clause in self.clauses:
            for condition in clause:
                if not condition.accepts(fields.get(condition.field)):
                    break
            else:
                return True
        return False

    def __str__(self) -> str:
        if self.everything:
            return "all"
        words = ["{" + ", ".join(map(str, clause)) + "}" for clause in self.clauses]
        return words[0] if len(words) == 1 else f"[{', '.join(words)}]"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        as_string = core_schema.to_string_ser_schema(when_used="json")
        return core_schema.no_info_plain_validator_function(parse_selector, serialization=as_string)

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: object) -> dict[str, Any]:
        one = {"type": ["string", "number", "boolean"]}
        clause = {"type": "object", "additionalProperties": {"anyOf": [one, {"type": "array", "items": one}]}}
        return {"anyOf": [{"const": "all"}, clause, {"type": "array", "items": clause}]}


def parse_selector(value: Any) -> Selector:
    """A selector as YAML gives it. Raises ValueError, in words meant for the author."""
    if isinstance(value, Selector):
        return value
    if value == "all":
        return Selector(((),))
    clauses = value if isinstance(value, list | tuple) else [value]
    if not clauses or not all(isinstance(clause, Mapping) for clause in clauses):
        raise ValueError(_SHAPE)
    return Selector(tuple(tuple(_condition(*pair) for pair in clause.items()) for clause in clauses))


def parse_selector_text(text: str) -> Selector:
    """A selector from the command line: `suit=sun,moon,rank=1..3`. Raises ValueError."""
    if text.strip() == "all":
        return parse_selector("all")
    clause: dict[str, list[Scalar]] = {}
    field = ""
    for part in text.split(","):
        name, equals, value = part.partition("=")
        field, value = (name.strip(), value) if equals else (field, part)
        if not field or not value.strip():
            raise ValueError(f"`{text}` is not a selector such as suit=sun or suit=sun,moon,rank=1..3")
        clause.setdefault(field, []).append(read_scalar(value.strip()))
    return parse_selector(clause)


def _condition(field: Any, given: Any) -> Condition:
    values = given if isinstance(given, list | tuple) else [given]
    if not values or None in values:
        raise ValueError(f"`{field}` has no value; several values go in brackets, as in `suit: [sun, moon]`")
    if not all(isinstance(value, Scalar) for value in values):
        raise ValueError(f"`{field}` must be a value, a list of values, or a range such as 1..5")
    return Condition(str(field), tuple(read_range(value) or value for value in values))


def _spelt(value: Scalar | range) -> str:
    return f"{value[0]}..{value[-1]}" if isinstance(value, range) else as_text(value)


def check_selector(
    selector: Selector, cards: Iterable[HasFields], where: Location | None, hints: bool = True
) -> list[Finding]:
    """Errors for each field or value that no card has, or else for each clause that matches nothing."""
    deck = [card.fields for card in cards]
    findings: list[Finding] = []
    for clause in selector.clauses:
        slips = [slip for condition in clause for slip in _slips(condition, deck, where, hints)]
        alone = Selector((clause,))
        if clause and not slips and not any(map(alone.matches, deck)):
            hint = "a card must match every field of a selector; for either one, write a list of selectors"
            slips.append(error("empty-selector", f"no card matches `{alone}`", where, hint))
        findings += slips
    return list(dict.fromkeys(findings))


def _slips(
    condition: Condition, deck: Sequence[Fields], where: Location | None, hints: bool
) -> Iterator[Finding]:
    field = condition.field
    held = [fields[field] for fields in deck if field in fields]
    if not held:
        known = dict.fromkeys(name for fields in deck for name in fields)
        hint = suggest(field, known) or "give the game some cards"
        yield error("unknown-field", f"no card has the field `{field}`", where, hint)
        return
    values = {as_text(one): one for value in held for one in (value if isinstance(value, tuple) else [value])}
    singles = (
        Condition(field, (one,)) for one in condition.values if one != "" and as_text(one) not in values
    )
    strays = (single for single in singles if not any(map(single.accepts, values.values())))
    for single in islice(strays, 10 if hints else 1):
        value = single.values[0]
        hint = (range_hint(_spelt(value)) or suggest(_spelt(value), values)) if hints else ""
        yield error("unknown-value", f"no card has `{single}`", where, hint)
