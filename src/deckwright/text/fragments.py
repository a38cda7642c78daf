"""Turns styled text into fragments: shaped words, spaces, icons and breaks, which lines are made of."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from deckwright.text.break_points import ICON
from deckwright.text.font import Features, Font, Word
from deckwright.text.hyphenation import Hyphenator

ICON_HEIGHT, ICON_DROP, ICON_MARGIN = 0.95, 0.15, 0.04  # in ems; the drop is below the baseline

_SEPARATORS = re.compile("([ \n])")


class MissingGlyphs(Exception):
    """Characters that none of a style's fonts has."""

    def __init__(self, characters: Iterable[str], fonts: Sequence[Font]) -> None:
        self.characters, self.fonts = list(dict.fromkeys(characters)), fonts


@dataclass(eq=False)
class TextStyle:
    """How a stretch of text is set. Lengths are in the layout's units, before any shrinking."""

    fonts: tuple[Font, ...]  # the first, then its fallbacks
    size: float
    line_height: float
    letter_spacing: float = 0.0
    word_spacing: float = 0.0
    rise: float = 0.0
    features: Features = ()
    language: str = ""
    splits_words: bool = True  # if not, a word is shaped whole, and no line ends within it
    paint: Any = None  # the caller's own: colour, outline and the like
    hyphenator: Hyphenator | None = None  # lets a line end within a word

    def __post_init__(self) -> None:
        # As in CSS: the font's own height is centred in the line.
        font = self.fonts[0]
        self.above = (self.line_height + (font.ascent + font.descent) * self.size / font.units) / 2
        self.below = self.line_height - self.above
        self._shaped: dict[tuple[str, int], tuple[Fragment, ...]] = {}

    def shape(self, token: str, level: int) -> tuple[Fragment, ...]:
        """A word, a space or a line's end. Words recur, so each is shaped once."""
        if (token, level) not in self._shaped:
            self._shaped[token, level] = _shape_token(token, self, level)
        return self._shaped[token, level]


class Icon(NamedTuple):
    """A small picture that is set as a letter."""

    name: str
    aspect: float  # width over height


class TextSpan(NamedTuple):
    """A stretch of text in one style."""

    content: str | Icon  # in text, each space counts and "\n" ends a line
    type: TextStyle


@dataclass(eq=False, slots=True)
class Fragment:
    """The least that a line can take: a word or part of one in one font, a space, an icon or a break."""

    type: TextStyle
    text: str
    width: float
    font: Font | None = None
    word: Word | None = None
    icon: Icon | None = None
    level: int = 0


def shape_spans(
    spans: Sequence[TextSpan], levels: Sequence[int] = (), cuts: Collection[int] = ()
) -> dict[int, Fragment]:
    """The fragments in order, each under its offset in the plain text.

    A fragment starts at each of `cuts`. `levels` has each character's, or is empty if all are 0.
    Raises MissingGlyphs with every character that no font of its span has.
    """
    fragments: dict[int, Fragment] = {}
    missing: list[MissingGlyphs] = []
    at = 0
    for content, type_ in spans:
        if isinstance(content, Icon):
            width = (ICON_HEIGHT * content.aspect + 2 * ICON_MARGIN) * type_.size
            fragments[at] = Fragment(type_, ICON, width, icon=content, level=levels[at] if levels else 0)
            at += 1
            continue
        tokens: Iterable[str] = filter(None, _SEPARATORS.split(content))
        if levels or cuts:
            tokens = _cut(tokens, at, levels, cuts if type_.splits_words else ())
        for token in tokens:
            try:
                for fragment in type_.shape(token, levels[at] if levels else 0):
                    fragments[at] = fragment
                    at += len(fragment.text)
            except MissingGlyphs as fault:
                missing.append(fault)
                at += len(token)
    if missing:
        raise MissingGlyphs((c for fault in missing for c in fault.characters), missing[0].fonts)
    return fragments


def hyphen(after: Fragment) -> Fragment:
    return after.type.shape("-", after.level)[0]


def hyphenated(word: Fragment, room: float) -> tuple[Sequence[Fragment], Fragment] | None:
    """As much of a word as fits with a hyphen, and the rest. Each is shaped anew, so that it kerns."""
    hyphenator = word.type.hyphenator
    for at in reversed(hyphenator.breaks(word.text)) if hyphenator else ():
        head, tail = (word.type.shape(part, word.level) for part in (word.text[:at] + "-", word.text[at:]))
        if len(tail) == 1 and sum(part.width for part in head) <= room:
            return head, tail[0]
    return None


def widened(space: Fragment, by: float) -> Fragment:
    assert space.font and space.word
    advance = space.word.width + by * space.font.units / space.type.size
    return replace(
        space, width=space.width + by, word=replace(space.word, advances=(advance,), width=advance)
    )


def plain_text(spans: Iterable[TextSpan]) -> str:
    return "".join([span.content if isinstance(span.content, str) else ICON for span in spans])


def _cut(tokens: Iterable[str], offset: int, levels: Sequence[int], cuts: Collection[int]) -> list[str]:
    """The tokens, parted at the cuts and wherever the level changes."""
    parts = []
    for token in tokens:
        start = 0
        for index in range(1, len(token)):
            at = offset + index
            if at in cuts or (levels and levels[at] != levels[at - 1]):
                parts.append(token[start:index])
                start = index
        parts.append(token[start:])
        offset += len(token)
    return parts


def _shape_token(token: str, type_: TextStyle, level: int) -> tuple[Fragment, ...]:
    if token == "\n":
        return (Fragment(type_, token, 0.0, level=level),)
    fragments = []
    for font, text in _by_font(token, type_.fonts):
        scale = type_.size / font.units
        spacing = type_.letter_spacing + (type_.word_spacing if text == " " else 0.0)
        word = font.shape(text, level % 2 == 1, type_.features, spacing / scale, type_.language)
        fragments.append(Fragment(type_, text, word.width * scale, font, word, level=level))
    return tuple(fragments)


def _by_font(text: str, fonts: tuple[Font, ...]) -> list[tuple[Font, str]]:
    """Split text where it needs another font. A letter and its marks stay in one."""
    if all(map(fonts[0].glyph, text)):
        return [(fonts[0], text)]
    clusters: list[str] = []
    for character in text:
        if clusters and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            clusters[-1] += character
        else:
            clusters.append(character)
    # Shaping knows more than the character map: it composes accents, and makes thin spaces.
    chosen = [next((font for font in fonts if all(font.shape(c).glyphs)), None) for c in clusters]
    if None in chosen:
        lacking = "".join(cluster for cluster, font in zip(clusters, chosen, strict=True) if not font)
        unknown = [c for c in lacking if not any(all(font.shape(c).glyphs) for font in fonts)]
        raise MissingGlyphs(unknown or lacking, fonts)
    runs = itertools.groupby(zip(chosen, clusters, strict=True), lambda pair: pair[0])
    return [(font, "".join(cluster for _, cluster in run)) for font, run in runs if font]
