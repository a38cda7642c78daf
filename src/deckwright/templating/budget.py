"""Counts the work that a template does, and stops one that would run or grow without end."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import wraps
from typing import Any

from jinja2 import TemplateError
from jinja2.runtime import LoopContext

from deckwright import limits
from deckwright.templating.extent import CONTAINERS, SIMPLE, TEXTS, levels, whole_loop
from deckwright.templating.jinja_internals import hidden_arguments

# Filters and methods whose result can be far larger than all that they are given.
STRETCHING_FILTERS = (
    *("batch", "center", "format", "indent", "join", "pprint"),
    *("replace", "round", "slice", "string", "tojson", "wordwrap"),
)
# Filters that go through all of what they are given, however small their result.
WALKING_FILTERS = (
    *("dictsort", "groupby", "list", "map", "max", "min", "reject", "rejectattr", "select", "selectattr"),
    *("sort", "striptags", "sum", "title", "unique", "urlencode", "urlize", "wordcount"),
)
# Filters that never look inside a list's items. Any other pays for all that it is given.
SHALLOW_FILTERS = frozenset(
    ("abs", "count", "d", "default", "first", "float", "int", "last", "length", "list")
)
STRETCHING_METHODS = frozenset(
    ("center", "expandtabs", "join", "ljust", "replace", "rjust", "to_bytes", "translate", "zfill")
)

_STEP = 100  # characters that count as one step
_ITEMS = 10  # that a filter goes through in one step
_WIDEST = 100_000  # a width, count or precision
_BITS = 10_000  # in a whole number
# In a format, a width that is huge or comes from a value.
_WIDTH = re.compile(r"[%:][^\s%{}]{0,4}?(\d{6,}|\*|\{)")
_DEEPEST = 500  # levels of lists; Python hashes them on the machine's stack
_SEQUENCES = (*TEXTS, list, tuple)


class OverBudget(TemplateError):
    """A template has taken too many steps, or made too large a value."""


class TooDeep(OverBudget):
    """A template or an expression nests more deeply than Jinja2 or Python can read."""

    def __init__(self) -> None:
        super().__init__("this has too many brackets, filters or tags within one another")


class Budget:
    """The steps that one run of a template has taken."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > limits.TEMPLATE_STEPS:
            raise OverBudget(f"this takes more than {limits.TEMPLATE_STEPS:,} steps")

    def counted(self, values: Iterable[Any]) -> Iterable[Any]:
        """What a loop goes through."""
        values = values if isinstance(values, Sized) else list(values)
        self.spend(len(values))
        return values

    def made(self, value: Any) -> Any:
        """A result, paid for by its length."""
        if isinstance(value, _SEQUENCES) and len(value) > _STEP:
            self.spend(len(value) // _STEP)
        return value

    def walked(self, value: Any, items_a_step: int = _STEP) -> Any:
        """A value that may be compared or hashed, paid for with all that it holds."""
        if type(value) in SIMPLE:
            return value
        if isinstance(value, TEXTS):
            return self.made(value) if len(value) > _STEP else value
        if isinstance(value, CONTAINERS):
            inner = 0
            for depth, items in enumerate(levels(value)):
                inner += items if depth else 0
                if inner > limits.NESTED_ITEMS or depth > _DEEPEST:
                    raise OverBudget("this makes lists within lists that hold too much")
                self.spend(items // items_a_step + (depth > 2))
        elif type(value) is LoopContext:
            raise whole_loop()
        return value

    def searched(self, value: Any) -> Any:
        """What follows `in`. A mapping finds a key without going through itself."""
        return value if isinstance(value, dict) else self.walked(value)

    def weighed(self, value: Any) -> Any:
        """A value that may be written out, which costs more."""
        if type(value) in SIMPLE or (isinstance(value, str) and len(value) <= _STEP):
            return value
        return self.walked(value, 1)

    def joined(self, parts: Iterable[str]) -> str:
        """A template's or a macro's output."""
        texts = list(parts)
        _within(sum(map(len, texts)), limits.TEXT_BYTES)
        return "".join(texts)

    def guarded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """One of the stretching filters."""
        first = hidden_arguments(function)

        @wraps(function)
        def guard(*given: Any, **named: Any) -> Any:
            subject, *rest = (list(it) if isinstance(it, Iterator) else it for it in given[first:])
            if name == "format":
                self.before_format(str(self.weighed(subject)), [*rest, *named.values()])
            else:
                self.before_stretch(subject, [*rest, *named.values()])
            result = function(*given[:first], subject, *rest, **named)
            return map(self.walked, result) if name in ("batch", "slice") else self.made(result)

        return guard

    def tolled(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """One of the walking filters."""
        first = hidden_arguments(function)

        @wraps(function)
        def toll(*given: Any, **named: Any) -> Any:
            self.spend(len(given[first]) // _ITEMS if isinstance(given[first], Sized) else 0)
            return function(*given, **named)

        return toll

    def inspected(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Any filter or test that may look inside what it is given."""
        first, walked = hidden_arguments(function), self.walked

        @wraps(function)
        def inspect(*given: Any, **named: Any) -> Any:
            for value in (*given[first:], *named.values()) if named or first else given:
                if type(value) not in SIMPLE:
                    walked(value)
            return function(*given, **named)

        return inspect

    def before_sum(self, terms: list[Any]) -> None:
        """A sum of lists copies all the earlier ones for each."""
        self.spend(len(terms) * sum(len(term) for term in terms if isinstance(term, Sized)) // _STEP**2)

    def before_stretch(self, subject: Any, arguments: Iterable[Any]) -> None:
        length = len(subject) if isinstance(self.weighed(subject), Sized) else 1
        for argument in map(self.weighed, arguments):
            size = len(argument) if isinstance(argument, Sized) else argument
            if isinstance(size, int):
                _within(abs(size), limits.TEXT_BYTES if size is not argument else _WIDEST)
                _within(abs(size) * length, limits.TEXT_BYTES)

    def before_format(self, text: str, arguments: Iterable[Any]) -> None:
        arguments = self.weighed(list(arguments))
        for _ in range(text.count("%(") - 1):  # each may name the same value
            self.weighed(arguments)
        for width in _WIDTH.findall(text):
            numbers = [len(width) * _WIDEST] if width.isdecimal() else arguments
            _within(max((abs(it) for it in numbers if isinstance(it, int)), default=0), _WIDEST)

    def before_operator(self, operator: str, left: Any, right: Any) -> None:
        if operator == "%" and isinstance(left, TEXTS):
            self.before_format(str(left), right if isinstance(right, tuple) else [right])
        elif operator == "**" and isinstance(left, int) and isinstance(right, int):
            _within(left.bit_length() * right, _BITS)
        elif operator == "*":
            for many, times in ((left, right), (right, left)):
                if isinstance(times, int) and isinstance(many, int):
                    _within(many.bit_length() + times.bit_length(), _BITS)
                elif isinstance(times, int) and isinstance(many, _SEQUENCES):
                    _within(len(many) * times, limits.TEXT_BYTES)


def _within(size: int, most: int) -> None:
    if size > most:
        raise OverBudget("this makes a value that is too large")
