"""A game's keywords and named styles, and where its keywords stand in a text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class WordStyle(NamedTuple):
    """How some words are set off. What is empty or None is as in the text around them."""

    colour: str = ""  # as `#rrggbb`
    weight: int | None = None
    italic: bool | None = None

    def over(self, outer: "WordStyle") -> "WordStyle":
        italic = outer.italic if self.italic is None else self.italic
        return WordStyle(self.colour or outer.colour, self.weight or outer.weight, italic)


class Keyword(NamedTuple):
    """A word of the rules that is always set off."""

    name: str
    forms: tuple[str, ...]  # its other spellings, such as a plural
    reminder: str  # rich text
    style: WordStyle


@dataclass(frozen=True)
class Vocabulary:
    """What `keywords` and `styles` define."""

    keywords: Mapping[str, Keyword] = field(default_factory=dict)
    styles: Mapping[str, WordStyle] = field(default_factory=dict)

    def split(self, text: str) -> Iterator[tuple[str, Keyword | None]]:
        """The text in stretches, each with the keyword that it is."""
        for index, part in enumerate(self._pattern.split(text) if self.keywords else [text]):
            if part:
                yield part, self._spellings[_plain(part)] if index % 2 else None

    @cached_property
    def _spellings(self) -> dict[str, Keyword]:
        """A keyword may start a sentence or be in capitals, but `Guard` is never the plain word `guard`."""
        typed = [(_plain(form), it) for it in self.keywords.values() for form in it.forms]
        typed += [(_plain(name), keyword) for name, keyword in self.keywords.items()]
        raised = [(case, it) for form, it in typed for case in (form.upper(), form[0].upper() + form[1:])]
        return dict([*raised, *typed])

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(f"({'|'.join(map(_as_word, sorted(self._spellings, key=len, reverse=True)))})")


def _plain(words: str) -> str:
    return re.sub("[ \xa0]+", " ", words).replace("’", "'")


def _as_word(spelling: str) -> str:
    words = "[ \xa0]+".join(map(re.escape, spelling.split(" "))).replace("'", "['’]")
    return r"(?<!\w)" * _needs_gap(spelling[0]) + words + r"(?!\w)" * _needs_gap(spelling[-1])


def _needs_gap(letter: str) -> bool:
    """Chinese, Japanese and Thai have no gaps between words, and Korean joins its particles to them."""
    unspaced = unicodedata.east_asian_width(letter) == "W" or "\u0e00" <= letter <= "\u0eff"
    return letter.isalnum() and not unspaced
