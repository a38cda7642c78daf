"""Keeps what a template prints apart from what its author wrote, so that only the latter is Markdown.

Each stretch of the author's source is wrapped in marks that give its file and line. Whatever lies
outside them came from a value, and has its punctuation escaped until Markdown has been read. The
marks are Unicode's noncharacters, even their digits, so that no edit of the words can alter one.
"""

import re
import string
from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckwright.findings import Location
from deckwright.manual.spans import Text
from deckwright.manual.tree import Block

_OPEN, _CLOSE, _PLACEHOLDER, _END, _COMMA = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
_DIGITS = "".join(map(chr, range(0xFDE0, 0xFDEA)))
_NUMBER = f"[{_DIGITS}]+"
_TO_MARKS, _TO_DIGITS = str.maketrans(string.digits, _DIGITS), str.maketrans(_DIGITS, string.digits)

_SOURCE = re.compile(f"{_OPEN}({_NUMBER}){_COMMA}({_NUMBER}){_COMMA}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
PLACEHOLDER = re.compile(f"{_PLACEHOLDER}({_NUMBER}){_END}")
_STRAY = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufdd0-\ufdef\ufeff]")
_ESCAPES = {ord(sign): 0x10FF00 + ord(sign) for sign in string.punctuation}
_UNESCAPES = {hidden: sign for sign, hidden in _ESCAPES.items()}
_SPACES = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")

GeneratedBlocks = Callable[[Location], list[Block]]  # made once its line is known


class MarkdownSource(NamedTuple):
    """Markdown, with the place that each of its lines came from."""

    text: str
    places: list[Location]


class SourceMap:
    """The files, spans and parts that the marks in a template's output stand for."""

    def __init__(self) -> None:
        self._files: list[str] = []
        self._numbers: dict[Text | GeneratedBlocks, int] = {}
        self._things: list[Text | GeneratedBlocks] = []

    def source(self, text: str, where: Location | None = None) -> str:
        """Marks text as Markdown. With no place of its own, it takes that of what is around it."""
        if where and where.file not in self._files:
            self._files.append(where.file)
        file, line = (self._files.index(where.file), where.line or 1) if where else (0, 0)
        return f"{_OPEN}{_written(file)}{_COMMA}{_written(line)}{_COMMA}{text}{_CLOSE}"

    def placeholder(self, thing: Text | GeneratedBlocks) -> str:
        """A string that stands for spans or blocks. Equal spans get equal strings."""
        if thing not in self._numbers:
            self._numbers[thing] = len(self._things)
            self._things.append(thing)
        return f"{_PLACEHOLDER}{_written(self._numbers[thing])}{_END}"

    def thing(self, number: str) -> Text | GeneratedBlocks:
        index = _read(number)
        return self._things[index] if index < len(self._things) else ()

    def markdown(self, marked: str, where: Location) -> MarkdownSource:
        pieces = _SOURCE.split(marked)
        lines, places = [""], [where]

        def add(text: str) -> None:
            if not lines[-1].strip():
                places[-1] = where
            lines[-1] += text

        for index in range(0, len(pieces), 4):
            add(escaped(pieces[index]))
            if index + 1 < len(pieces):
                file, first, text = _read(pieces[index + 1]), _read(pieces[index + 2]), pieces[index + 3]
                for number, line in enumerate(text.split("\n")):
                    if first and file < len(self._files):
                        where = Location(self._files[file], first + number)
                    if number:
                        lines.append("")
                        places.append(where)
                    add(line)
        return MarkdownSource("\n".join(lines), places)


def _written(number: int) -> str:
    return str(number).translate(_TO_MARKS)


def _read(number: str) -> int:
    return int(number.translate(_TO_DIGITS))


def unmarked(marked: str) -> str:
    return _SOURCE.sub(r"\3", marked)


def edited(marked: str, edit: Callable[[str, int], str]) -> str:
    """Each stretch of text replaced by `edit(text, start)`, where `start` counts no marks."""
    pieces = _SOURCE.split(marked)
    for index, text, start in _stretches(pieces):
        pieces[index] = edit(text, start)
    return _assembled(pieces)


def sliced(marked: str, first: int, last: int) -> str:
    """The text between two positions that count no marks. What is left keeps its line numbers."""
    pieces = _SOURCE.split(marked)
    for index, text, start in _stretches(pieces):
        skipped = max(first - start, 0)
        pieces[index] = text[skipped : max(last - start, 0)]
        if index % 4 and (line := _read(pieces[index - 1])):
            pieces[index - 1] = _written(line + text.count("\n", 0, skipped))
    return _assembled(pieces)


def _stretches(pieces: list[str]) -> Iterator[tuple[int, str, int]]:
    """Split by `_SOURCE`, pieces come in fours: a value's text, a file, a line, and the author's text."""
    start = 0
    for index, text in enumerate(pieces):
        if index % 4 in (0, 3):
            yield index, text, start
            start += len(text)


def _assembled(pieces: list[str]) -> str:
    patterns = ("{}", _OPEN + "{}" + _COMMA, "{}" + _COMMA, "{}" + _CLOSE)
    return "".join(patterns[index % 4].format(piece) for index, piece in enumerate(pieces))


def escaped(text: str) -> str:
    """Text that stays text even among the author's Markdown."""
    return one_line(text).translate(_ESCAPES)


def unescaped(text: str) -> str:
    return text.translate(_UNESCAPES)


def restored(text: str) -> str:
    """Text once Markdown has been read, with its punctuation back."""
    return cleaned(unescaped(text))


def cleaned(text: str) -> str:
    return _STRAY.sub("", text)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text)
