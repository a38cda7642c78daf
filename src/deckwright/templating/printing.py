"""Turns a template's value into text. Layouts, manuals, names and `say` all print through this."""

from collections.abc import ItemsView, Iterator, KeysView, ValuesView

from jinja2 import Undefined

from deckwright.findings import Problem, error
from deckwright.templating.records import name_one_key

_SEQUENCES = (list, tuple, range, Iterator, KeysView, ValuesView)


def printed(value: object) -> str:
    """A value as a reader should see it, and never as Python would show it."""
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    if isinstance(value, float) and type(value).__str__ is float.__str__:  # not one that keeps its spelling
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, int | float | Undefined):
        return str(value)
    if value is None:
        return ""
    if isinstance(value, _SEQUENCES):
        return ", ".join(map(printed, value))
    if isinstance(value, dict | ItemsView):
        hint = f'{name_one_key(dict(value))}; if it is text with `: ` in it, put it in quotes ("...")'
        raise Problem(error("bad-template", "this value is a mapping, and cannot be printed", hint=hint))
    if callable(value):
        raise TypeError("a macro or function is named without its ( )")
    if type(value).__str__ is object.__str__:
        raise TypeError("this value has no words to print")
    return str(value)


def printed_if_several(value: object) -> object:
    """For `~` and the filters of text, which keep all the digits of a number."""
    return printed(value) if isinstance(value, (*_SEQUENCES, dict, ItemsView)) else value
