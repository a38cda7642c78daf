"""Counts the work that a template does, and stops one that would run or grow without end."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import wraps
from typing import Any

from jinja2 import TemplateError

from deckwright import limits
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
STRETCHING_METHODS = frozenset(
    ("center", "expandtabs", "join", "ljust", "replace", "rjust", "to_bytes", "translate", "zfill")
)

_STEP = 100  # characters that count as one step
_ITEMS = 10  # that a filter goes through in one step
_WIDEST = 100_000  # a width, count or precision
_BITS = 10_000  # in a whole number
# In a format, a width that is huge or comes from a value.
_WIDTH = re.compile(r"[%:][^\s%{}]{0,4}?(\d{6,}|\*|\{)")
_CONTAINERS = (list, tuple, dict)


class OverBudget(TemplateError):
    """A template has taken too many steps, or made too large a value."""


class Budget:
    """The steps that one run of a template has taken."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > limits.TEMPLATE_STEPS:
            raise OverBudget(f"this template takes more than {limits.TEMPLATE_STEPS:,} steps")

    def counted(self, values: Iterable[Any]) -> Iterable[Any]:
        """What a loop goes through."""
        values = values if isinstance(values, Sized) else list(values)
        self.spend(len(values))
        return values

    def made(self, value: Any) -> Any:
        """A result, paid for by its length."""
        if isinstance(value, (str, list, tuple)) and len(value) > _STEP:
            self.spend(len(value) // _STEP)
        return value

    def weighed(self, value: Any) -> Any:
        """A value that may be written out, paid for with all that it holds."""
        if isinstance(value, _CONTAINERS):
            self.spend(len(value))
            for part in value.items() if isinstance(value, dict) else value:
                self.weighed(part)
            return value
        return self.made(value)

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
            return self.made(function(*given[:first], subject, *rest, **named))

        return guard

    def tolled(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """One of the walking filters."""
        first = hidden_arguments(function)

        @wraps(function)
        def toll(*given: Any, **named: Any) -> Any:
            self.spend(len(given[first]) // _ITEMS if isinstance(given[first], Sized) else 0)
            return function(*given, **named)

        return toll

    def before_stretch(self, subject: Any, arguments: Iterable[Any]) -> None:
        length = len(subject) if isinstance(self.weighed(subject), Sized) else 1
        for argument in map(self.weighed, arguments):
            size = len(argument) if isinstance(argument, Sized) else argument
            if isinstance(size, int):
                _within(abs(size), limits.TEXT_BYTES if size is not argument else _WIDEST)
                _within(abs(size) * length, limits.TEXT_BYTES)

    def before_format(self, text: str, arguments: Iterable[Any]) -> None:
        arguments = self.weighed(list(arguments))
        for width in _WIDTH.findall(text):
            numbers = [len(width) * _WIDEST] if width.isdecimal() else arguments
            _within(max((abs(it) for it in numbers if isinstance(it, int)), default=0), _WIDEST)

    def before_operator(self, operator: str, left: Any, right: Any) -> None:
        if operator == "%" and isinstance(left, str):
            self.before_format(left, right if isinstance(right, tuple) else [right])
        elif operator == "**" and isinstance(left, int) and isinstance(right, int):
            _within(left.bit_length() * right, _BITS)
        elif operator == "*":
            for many, times in ((left, right), (right, left)):
                if isinstance(times, int) and isinstance(many, int):
                    _within(many.bit_length() + times.bit_length(), _BITS)
                elif isinstance(times, int) and isinstance(many, (str, list, tuple)):
                    _within(len(many) * times, limits.TEXT_BYTES)


def _within(size: int, most: int) -> None:
    if size > most:
        raise OverBudget("this template makes a value that is too large")
