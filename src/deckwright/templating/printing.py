"""Turns a template's value into text. Layouts, manuals, names and `say` all print through this."""

from __future__ import annotations

from collections.abc import Iterator, KeysView, ValuesView

from jinja2 import Undefined

from deckwright.findings import Problem, error
from deckwright.templating.records import name_one_key


def printed(value: object) -> str:
    """A value as a reader should see it, and never as Python would show it."""
    if isinstance(value, str):
        return value
    if type(value) is float:
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple | range | Iterator | KeysView | ValuesView):
        return ", ".join(map(printed, value))
    if isinstance(value, dict):
        hint = f'{name_one_key(value)}; if it is text with `: ` in it, put it in quotes ("...")'
        raise Problem(error("bad-template", "this value is a mapping, and cannot be printed", hint=hint))
    if callable(value) and not isinstance(value, Undefined):
        raise TypeError("a macro or function is named without its ( )")
    return "" if value is None else str(value)
