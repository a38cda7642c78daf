"""Lets a template use what a macro printed as ordinary text, and still print it as Markdown."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from deckwright.manual.source import source_map


class MacroOutput(str):
    """What a macro or block printed. It is its plain text, and keeps its marks aside until it is printed."""

    _marked: str

    def __new__(cls, text: str) -> MacroOutput:
        made = super().__new__(cls, source_map.unescaped(source_map.unmarked(text)))
        made._marked = text
        return made


def marked(value: Any) -> Any:
    """The value, with each output in it replaced by its marked text."""
    if type(value) in (list, tuple):
        return type(value)(map(marked, value))
    if isinstance(value, Iterator):
        return map(marked, value)
    return value._marked if isinstance(value, MacroOutput) else value


def joining(function: Callable[..., Any]) -> Callable[..., Any]:
    """A filter that puts texts together. The marks are kept if they change nothing else."""

    @wraps(function)
    def join(*given: Any, **named: Any) -> Any:
        plain = [list(it) if isinstance(it, Iterator) else it for it in given]
        result = function(*plain, **named)
        if not isinstance(result, str) or not _holds_output(plain):
            return result
        return _if_same(function(*marked(plain), **named), result)

    return join


def formatting(function: Callable[..., Any]) -> Callable[..., Any]:
    """As `joining`, but the format itself is plain: a value put within its marks would be Markdown."""
    join = joining(function)
    return lambda text, *given, **named: join(str(text) if isinstance(text, str) else text, *given, **named)


def replacing(function: Callable[..., str]) -> Callable[..., str]:
    """The filter `replace`. What it puts in is a value, and so is text wherever it lands."""

    @wraps(function)
    def replace(context: Any, value: Any, old: Any, new: Any, count: int | None = None) -> str:
        result = function(context, value, old, new, count)
        if not isinstance(value, MacroOutput):
            return result
        return _if_same(function(context, marked(value), old, source_map.escaped(str(new)), count), result)

    return replace


def cutting(function: Callable[..., str]) -> Callable[..., str]:
    """A filter that takes characters off either end."""

    def cut(value: Any, *given: Any, **named: Any) -> str:
        result = function(value, *given, **named)
        if not isinstance(value, MacroOutput):
            return result
        first = value.find(result)
        return MacroOutput(source_map.sliced(marked(value), first, first + len(result)))

    return cut


def indenting(function: Callable[..., str]) -> Callable[..., str]:
    """The filter `indent`, which must not take a line that holds only marks for one that holds text."""

    def indent(value: Any, *given: Any, **named: Any) -> str:
        result = function(value, *given, **named)
        if not isinstance(value, MacroOutput):
            return result
        lines = zip(value.split("\n"), result.split("\n"), strict=False)
        margins = (source_map.escaped(new.removesuffix(old)) for old, new in lines)
        return _if_same(re.sub("^", lambda _: next(margins, ""), marked(value), flags=re.MULTILINE), result)

    return indent


def recasing(function: Callable[[Any], str]) -> Callable[[Any], str]:
    """A filter that changes letters where they stand."""

    def recase(value: Any) -> str:
        result = function(value)
        if not isinstance(value, MacroOutput):
            return result
        if len(result) != len(value):  # as when ß becomes SS
            return _if_same(function(marked(value)), result)
        return MacroOutput(source_map.edited(marked(value), lambda text, at: result[at : at + len(text)]))

    return recase


def _holds_output(value: Any) -> bool:
    return any(map(_holds_output, value)) if type(value) in (list, tuple) else isinstance(value, MacroOutput)


def _if_same(text: str, plain: str) -> str:
    return output if (output := MacroOutput(text)) == plain else plain
