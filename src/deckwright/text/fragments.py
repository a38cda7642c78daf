"""Turns styled text into fragments: shaped words, spaces, icons and breaks, which lines are made of."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from deckwright.text import bidi
from deckwright.text.font import Features, Font, Word

ICON_HEIGHT, ICON_DROP, ICON_MARGIN = 0.95, 0.15, 0.04  # in ems; the drop is below the baseline
SOFT_HYPHEN = "\xad"

_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_NEVER_FIRST = (
    "、。，．・：；？！ー）」』】〉》〕］｝ぁぃぅぇぉっゃゅょァィゥェォッャュョ々…,.:;?!)\\]”’\u3099\u309a"
)
_NEVER_LAST = "（「『【〈《〔［｛(\\[“‘"
_AFTER_DASH = r"(?<=[^\W\d][-‐–—/])(?=[^\W\d])"
# These are compiled on first use, which takes as long as drawing a dozen cards.
_BREAKS = (
    _AFTER_DASH + rf"|(?<=[\u200b{SOFT_HYPHEN}])(?=.)"
    rf"|(?:(?<=[{_UNSPACED}])|(?=[{_UNSPACED}]))(?<=[^{_NEVER_LAST}])(?=[^{_NEVER_FIRST}])"
    # Thai and Lao words cannot be found without a dictionary, but a syllable starts at these vowels.
    r"|(?<=[\u0e01-\u0e3f\u0e45-\u0ebf\u0ec5-\u0eff])(?=[\u0e40-\u0e44\u0ec0-\u0ec4])"
)
_ENDS_OPEN = rf"(?![{_NEVER_LAST}])[{_UNSPACED}\u200b]\Z"
_STARTS_TIED = rf"[{_NEVER_FIRST}]"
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
    splits_words: bool = True  # whether a line may end within a word, as after a hyphen
    paint: Any = None  # the caller's own: colour, outline and the like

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
    ends_word: bool = False  # a line may end after it,
    tied: bool = False  # unless the next fragment may not start one


def shape_spans(spans: Sequence[TextSpan], rtl: bool = False) -> list[Fragment]:
    """Raises MissingGlyphs with every character that no font of its span has."""
    fragments: list[Fragment] = []
    missing: list[MissingGlyphs] = []
    for (content, type_), level in _by_level(spans, rtl):
        if isinstance(content, Icon):
            width = (ICON_HEIGHT * content.aspect + 2 * ICON_MARGIN) * type_.size
            fragments.append(Fragment(type_, "\ufffc", width, icon=content, level=level))
            continue
        for token in filter(None, _SEPARATORS.split(content)):
            try:
                fragments += type_.shape(token, level)
            except MissingGlyphs as fault:
                missing.append(fault)
    if missing:
        raise MissingGlyphs((c for fault in missing for c in fault.characters), missing[0].fonts)
    return fragments


def hyphen(after: Fragment) -> Fragment:
    return after.type.shape("-", after.level)[0]


def widened(space: Fragment, by: float) -> Fragment:
    assert space.font and space.word
    advance = space.word.width + by * space.font.units / space.type.size
    return replace(
        space, width=space.width + by, word=replace(space.word, advances=(advance,), width=advance)
    )


def plain_text(spans: Iterable[TextSpan]) -> str:
    return "".join([span.content if isinstance(span.content, str) else "\ufffc" for span in spans])


def _by_level(spans: Sequence[TextSpan], rtl: bool) -> Iterable[tuple[TextSpan, int]]:
    text = plain_text(spans)
    if not rtl and (text.isascii() or not bidi.RIGHT_TO_LEFT.search(text)):
        return [(span, 0) for span in spans]
    levels = (level for line in text.split("\n") for level in (*bidi.levels(line, rtl), int(rtl)))
    parts = []
    for span in spans:
        if isinstance(span.content, Icon):
            parts.append((span, next(levels)))
            continue
        for level, run in itertools.groupby(span.content, lambda _: next(levels)):
            parts.append((TextSpan("".join(run), span.type), level))
    return parts


def _shape_token(token: str, type_: TextStyle, level: int) -> tuple[Fragment, ...]:
    if token == "\n":
        return (Fragment(type_, token, 0.0, level=level),)
    fragments = []
    plain = token.isascii()
    word_text = unicodedata.normalize("NFC", token)
    parts = re.split(_AFTER_DASH if plain else _BREAKS, word_text) if type_.splits_words else [word_text]
    for number, part in enumerate(parts, 1):
        for font, text in _by_font(part, type_.fonts):
            scale = type_.size / font.units
            spacing = type_.letter_spacing + (type_.word_spacing if text == " " else 0.0)
            word = font.shape(text, level % 2 == 1, type_.features, spacing / scale, type_.language)
            fragments.append(Fragment(type_, text, word.width * scale, font, word, level=level))
        fragments[-1].ends_word = (
            number < len(parts) or part == " " or bool(not plain and re.search(_ENDS_OPEN, part))
        )
    fragments[0].tied = bool(not plain and re.match(_STARTS_TIED, token))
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
