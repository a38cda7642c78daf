"""Keeps what a template prints apart from what its author wrote, so that only the latter is Markdown.

Each stretch of the author's source is wrapped in marks that give its file and line. Whatever lies
outside them came from a value, however it was joined or passed through macros, and has its
punctuation disguised until Markdown has been read. The marks are Unicode's noncharacters.
"""

from __future__ import annotations

import re
import string
from collections.abc import Callable
from typing import NamedTuple

from deckwright.findings import Location
from deckwright.manual.tree import Block, Text

_OPEN, _CLOSE, _THING, _END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
HASH = "\ufdd4"  # in `{#id}`, which Jinja would take for a comment

_SOURCE = re.compile(rf"{_OPEN}(\d+):(\d+):([^{_OPEN}{_CLOSE}]*){_CLOSE}")
THING = re.compile(rf"{_THING}(\d+){_END}")
_STRAY = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufdd0-\ufdef\ufeff]")
_DISGUISE = {ord(sign): 0x10FF00 + ord(sign) for sign in string.punctuation}
_REVEAL = {hidden: sign for sign, hidden in _DISGUISE.items()}
_SPACES = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")

Part = Callable[[Location], list[Block]]  # made once its line is known, so that its errors have one


class Source(NamedTuple):
    """Markdown, with the place that each of its lines came from."""

    text: str
    places: list[Location]


class Marks:
    def __init__(self) -> None:
        self._files: list[str] = []
        self._things: list[Text | Part] = []

    def source(self, text: str, where: Location | None = None) -> str:
        """Marks text as Markdown. With no place of its own, it takes that of what is around it."""
        if where and where.file not in self._files:
            self._files.append(where.file)
        place = f"{self._files.index(where.file)}:{where.line or 1}" if where else "0:0"
        return f"{_OPEN}{place}:{text}{_CLOSE}"

    def hold(self, thing: Text | Part) -> str:
        """A string that stands for spans or blocks."""
        self._things.append(thing)
        return f"{_THING}{len(self._things) - 1}{_END}"

    def thing(self, number: str) -> Text | Part:
        return self._things[int(number)] if int(number) < len(self._things) else ()

    def markdown(self, printed: str, where: Location) -> Source:
        pieces = _SOURCE.split(printed)
        lines, places = [""], [where]

        def add(text: str) -> None:
            if not lines[-1].strip():
                places[-1] = where
            lines[-1] += text

        for index in range(0, len(pieces), 4):
            add(_SPACES.sub(" ", pieces[index]).translate(_DISGUISE))
            if index + 1 < len(pieces):
                file, first, text = int(pieces[index + 1]), int(pieces[index + 2]), pieces[index + 3]
                for number, line in enumerate(text.replace(HASH, "#").split("\n")):
                    if first and file < len(self._files):
                        where = Location(self._files[file], first + number)
                    if number:
                        lines.append("")
                        places.append(where)
                    add(line)
        return Source("\n".join(lines), places)


def unmarked(value: object) -> str:
    """What a macro printed, as plain text."""
    return _SOURCE.sub(r"\3", str(value)).replace(HASH, "#")


def trimmed(value: object, characters: str | None = None) -> str:
    """Jinja's `trim`, which must look through the marks at either end."""
    pieces = _SOURCE.split(str(value))
    texts = [index for index in range(len(pieces)) if index % 4 in (0, 3)]
    for strip, order in ((str.lstrip, texts), (str.rstrip, texts[::-1])):
        for index in order:
            pieces[index] = strip(pieces[index], characters)
            if pieces[index]:
                break
    forms = ("{}", _OPEN + "{}:", "{}:", "{}" + _CLOSE)
    return "".join(forms[index % 4].format(piece) for index, piece in enumerate(pieces))


def revealed(text: str) -> str:
    """Text once Markdown has been read, with its punctuation back."""
    return cleaned(text.translate(_REVEAL))


def cleaned(text: str) -> str:
    return _STRAY.sub("", text)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text)
