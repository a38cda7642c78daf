"""Turns `{suit: [sun, moon], rank: 1..12}` into a test of cards, and finds the slips in one."""

import operator
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Protocol

from pydantic_core import core_schema

from deckwright.findings import Finding, Location, error, suggest
from deckwright.game.scalars import Scalar, as_text, is_number, range_hint, read_range, read_scalar

_FORMS = "this is not a selector; write `all`, `{id: the-bell}`, `{suit: sun, rank: 1..5}`, or a list of such"
ENTRY_FIELDS = ("suit", "rank", "role")  # in any other field, `all` is a value like any other

_COMPARISONS = {"at_least": operator.ge, "at_most": operator.le, "above": operator.gt, "below": operator.lt}
_SIGNS = {">=": "at_least", "<=": "at_most", ">": "above", "<": "below"}
TESTS = (*_COMPARISONS, "has")
# A letter of a script that puts spaces between its words. In any other, a word may start anywhere.
_LETTER = r"[^\W\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff]"


class HasFields(Protocol):
    """A card, finished or not."""

    @property
    def fields(self) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class FieldTest:
    """Comparisons that a number must pass, or words that a text must have: `{at_least: 2, below: 5}`."""

    tests: tuple[tuple[str, Any], ...]

    @property
    def words(self) -> str | None:
        return next((as_text(given) for name, given in self.tests if name == "has"), None)

    def accepts(self, value: Any) -> bool:
        return all(
            has_words(as_text(value), as_text(given))
            if name == "has"
            else is_number(value) and _COMPARISONS[name](value, given)
            for name, given in self.tests
        )

    def __str__(self) -> str:
        return "{" + ", ".join(f"{name}: {as_text(given)}" for name, given in self.tests) + "}"


def has_words(text: str, words: str) -> bool:
    """Whole words, in any case."""
    words = words.casefold().strip()
    before = f"(?<!{_LETTER})" if re.match(_LETTER, words[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, words[-1]) else ""
    return bool(re.search(before + r"\s+".join(map(re.escape, words.split())) + after, text.casefold()))


def as_test(name: str, given: Any) -> dict[str, Any]:
    """What `at_least(3)` and its like give in an expression or a manual."""
    return {name: given}


@dataclass(frozen=True, eq=False)
class Condition:
    """One field, and the values, ranges and tests of which it must meet one."""

    field: str
    values: tuple[Scalar | range | FieldTest, ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Condition) and self._spelling == other._spelling

    def __hash__(self) -> int:
        return hash(self._spelling)

    @cached_property
    def _spelling(self) -> str:
        """To Python, 1.1 equals 1.10 and 1 equals true. They select different cards."""
        return repr((self.field, self.values))

    @cached_property
    def _texts(self) -> frozenset[str]:
        return frozenset(as_text(value) for value in self.values if isinstance(value, Scalar))

    @cached_property
    def _ranges(self) -> tuple[range, ...]:
        return tuple(value for value in self.values if isinstance(value, range))

    @cached_property
    def _tests(self) -> tuple[FieldTest, ...]:
        return tuple(value for value in self.values if isinstance(value, FieldTest))

    def accepts(self, value: Any) -> bool:
        if type(value) is str and value in self._texts:
            return True
        if isinstance(value, tuple | list):
            return any(map(self.accepts, value))
        if value is None:
            return "" in self._texts
        if self._tests and any(test.accepts(value) for test in self._tests):
            return True
        if as_text(value) in self._texts or (self.field in ENTRY_FIELDS and "all" in self._texts):
            return True
        if isinstance(value, str) and self._ranges:  # an id is always text, yet `id: 1..3` should find it
            number = read_scalar(value)
            return is_number(number) and any(number in span for span in self._ranges)
        if not is_number(value):
            return False
        in_range = any(span.start <= value <= span[-1] for span in self._ranges)
        return in_range or any(one == value and is_number(one) for one in self.values)

    def __str__(self) -> str:
        return f"{self.field}: {_one_or_list([_spelt(value) for value in self.values])}"


@dataclass(frozen=True)
class Selector:
    """A union of clauses. A card matches a clause if it meets every condition in it."""

    clauses: tuple[tuple[Condition, ...], ...]

    @classmethod
    def of(cls, field: str, id: str) -> "Selector":
        """The cards whose field names a role or a deck. An id such as `1..3` is no range."""
        return cls(((Condition(field, (id,)),),))

    @property
    def everything(self) -> bool:
        return () in self.clauses

    def matches(self, fields: Mapping[str, Any]) -> bool:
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
        return _one_or_list(["{" + ", ".join(map(str, clause)) + "}" for clause in self.clauses])

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(parse_selector)

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: object) -> dict[str, Any]:
        tests = {name: {"type": ["string", "number"] if name == "has" else "number"} for name in TESTS}
        test = {"type": "object", "properties": tests, "additionalProperties": False}
        one = {"anyOf": [{"type": ["string", "number", "boolean"]}, test]}
        clause = {"type": "object", "additionalProperties": {"anyOf": [one, {"type": "array", "items": one}]}}
        return {"anyOf": [{"const": "all"}, clause, {"type": "array", "items": clause}]}


def parse_selector(value: Any) -> Selector:
    """A selector as YAML gives it. Raises ValueError, in words meant for the author."""
    if value == "all":
        return Selector(((),))
    clauses = value if isinstance(value, list | tuple) else [value]
    if not clauses or not all(isinstance(clause, Mapping) for clause in clauses):
        raise ValueError(_FORMS)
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
    if not all(isinstance(value, Scalar | Mapping) for value in values):
        raise ValueError(f"`{field}` must be a value, a list of values, or a range such as 1..5")
    read = (_test(field, it) if isinstance(it, Mapping) else read_range(it) or it for it in values)
    return Condition(str(field), tuple(read))


def _test(field: Any, given: Mapping[Any, Any]) -> FieldTest:
    if not given or not all(name in TESTS for name in given):
        forms = "`{at_least: 3}`, `{at_most: 3}`, `{above: 3}`, `{below: 3}` and `{has: word}`"
        raise ValueError(f"`{field}` must be a value, a list, a range or a test; the tests are {forms}")
    for name, value in given.items():
        if name == "has" and not (isinstance(value, Scalar) and as_text(value).strip()):
            raise ValueError('`has` needs a word; an icon goes in quotes, as in `{has: "[coin]"}`')
        if name != "has" and not is_number(value):
            raise ValueError(f"`{name}` needs a number; write it like `{{{name}: 3}}`")
    return FieldTest(tuple(given.items()))


def _one_or_list(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"[{', '.join(words)}]"


def _spelt(value: Scalar | range | FieldTest) -> str:
    return f"{value[0]}..{value[-1]}" if isinstance(value, range) else as_text(value)


def check_selector(
    selector: Selector, cards: Iterable[HasFields], where: Location | None, hints: bool = True
) -> list[Finding]:
    """Errors for each field or value that no card has, or else for each clause that matches nothing."""
    deck = [card.fields for card in cards]
    findings: list[Finding] = []
    for clause in selector.clauses:
        faults = [fault for condition in clause for fault in _check_condition(condition, deck, where, hints)]
        alone = Selector((clause,))
        if clause and not faults and not any(map(alone.matches, deck)):
            hint = "a card must match every field of a selector; for either one, write a list of selectors"
            faults.append(error("empty-selector", f"no card matches `{alone}`", where, hint))
        findings += faults
    return list(dict.fromkeys(findings))


def _check_condition(
    condition: Condition, deck: Sequence[Mapping[str, Any]], where: Location | None, hints: bool
) -> Iterator[Finding]:
    field = condition.field
    held = [fields[field] for fields in deck if field in fields]
    if not held:
        known = dict.fromkeys(name for fields in deck for name in fields)
        hint = suggest(field, known) or "give the game some cards"
        yield error("unknown-field", f"no card has the field `{field}`", where, hint)
        return
    seen = {as_text(one): one for value in held for one in (value if isinstance(value, tuple) else [value])}
    singles = (Condition(field, (one,)) for one in condition.values if one != "" and as_text(one) not in seen)
    unmatched = (single for single in singles if not any(map(single.accepts, seen.values())))
    for single in islice(unmatched, 10 if hints else 1):
        (value,), summary = single.values, f"no card has `{single}`"
        if not isinstance(value, FieldTest):
            text = _spelt(value)
            hint = (range_hint(text) or _sign_hint(text) or suggest(text, seen)) if hints else ""
            yield error("unknown-value", summary, where, hint)
        elif value.words:
            words = dict.fromkeys(re.findall(r"\w+", " ".join(seen).casefold()))
            yield error("unknown-value", summary, where, suggest(value.words, words, "it finds whole words"))
        elif not any(map(is_number, seen.values())):  # else it is sound, though no number passes it
            yield error("unknown-value", summary, where, f"no card has a number as its `{field}`")


def _sign_hint(text: str) -> str:
    if not (match := re.fullmatch(r"([<>]=?) *(-?[\d.]+)", text)):
        return ""
    name, number = _SIGNS[match[1]], match[2]
    return f"write `{{{name}: {number}}}`, or in an expression `{name}({number})`"
