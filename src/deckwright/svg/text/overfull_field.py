"""Finds the field whose words make up a text that does not fit."""

import re
from collections.abc import Mapping
from typing import Any

_WORD = re.compile(r"\w+")
_LEAST_PRINTED = 0.6  # of a field; the rest may be markup, or the names of icons
_LEAST_SHARE = 0.25  # of the text; with less, it is the layout's own words that are too long


def overfull_field(text: str, fields: Mapping[str, Any]) -> str:
    """The one that gives most of `text`, or nothing."""
    printed = _WORD.findall(text.casefold())
    known, letters = set(printed), {}
    for name, value in fields.items():
        words = _WORD.findall(_written(value).casefold())
        found = sum(len(word) for word in words if word in known)
        if name != "id" and found >= _LEAST_PRINTED * sum(map(len, words)):
            letters[name] = found
    most = max(letters, key=lambda name: (letters[name], name != "name"), default="")
    return most if letters.get(most, 0) > _LEAST_SHARE * sum(map(len, printed)) else ""


def text_of(field: str) -> str:
    """How a finding names the text."""
    return f"the field `{field}`" if field else "text"


def _written(value: Any) -> str:
    if isinstance(value, list | tuple | Mapping):
        return " ".join(map(_written, value.values() if isinstance(value, Mapping) else value))
    return str(value)
