"""Finds where a line may end: by Unicode's rules (UAX 14), which ICU applies, and a typesetter's habits."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum

ICON = "\ufffc"  # stands for an icon in plain text
SOFT_HYPHEN = "\xad"

# Without any of these, Unicode's rules come to a break after each space, and ICU need not be loaded.
_NOT_PLAIN = re.compile(r"[^\n -,.0-~]| [!),.:;?\]}]|[(\[{] ")
_SPACES = re.compile(" +")
_IN_COMPOUND = re.compile(r"(?<=[^\W\d][-‐–—/])[^\W\d]")
# Each Thai or Lao syllable that has one of these vowels starts with it.
_LEADING_VOWELS = re.compile("(?<=[\u0e01-\u0e3f\u0e45-\u0ebf\u0ec5-\u0eff])[\u0e40-\u0e44\u0ec0-\u0ec4]")
# Tibetan, Burmese, Ethiopic, Khmer, the Tai scripts, and Chinese, Japanese and Yi.
_UNSPACED = (
    ("\u0f00", "\u109f"),
    ("\u1200", "\u137f"),
    ("\u1780", "\u17ff"),
    ("\u1950", "\u1aaf"),
    ("\u2e80", "\ua4cf"),
    ("\uf900", "\ufaff"),
    ("\uff00", "\uffef"),
    ("\U00020000", "\U0003ffff"),
)
_AMOUNT = r"[-+−×x]?(?:\d++(?:[.,/–-]\d++)*+|(?<![A-Za-z])X)[×x%+]?(?![A-Za-z])"
_AMOUNTS_AND_ICONS = re.compile(rf"(?P<icons>{ICON}+)|(?<![A-Za-z\d]){_AMOUNT}")


class Break(Enum):
    """How well a place suits the end of a line."""

    GOOD = 1
    LAST_RESORT = 2  # for a word that is too wide for a line of its own


def good_breaks(text: str) -> set[int]:
    """The offsets at which a line may start.

    Of Unicode's breaks, this leaves out those that would part what is read as one: `2–4`, `+1/+1`,
    a Korean word, a row of icons, or a number and its icon.
    """
    if not _NOT_PLAIN.search(text):
        return {spaces.end() for spaces in _SPACES.finditer(text)}
    offsets = {at for at in unicode_breaks(text) if _is_between_words(text, at)}
    offsets.update(vowel.start() for vowel in _LEADING_VOWELS.finditer(text))
    return offsets.difference(_between_number_and_icon(text)) if ICON in text else offsets


def unicode_breaks(text: str) -> set[int]:
    """Every offset within the text at which Unicode lets a line start."""
    from icu4py.breakers import LineBreaker

    return _starts(LineBreaker, text)


def letter_breaks(text: str) -> set[int]:
    """Every offset within the text that parts no letter from its marks."""
    from icu4py.breakers import CharacterBreaker

    return _starts(CharacterBreaker, text)


def _starts(breaker: Callable[[str, str], Iterable[str]], text: str) -> set[int]:
    # With no language the rules are strict, so that a small kana never starts a line.
    parts = breaker(text.encode(errors="replace").decode(), "root")
    # ICU's own offsets count a rare Chinese character as two.
    return set(itertools.accumulate(map(len, parts))) - {len(text)}


def _is_between_words(text: str, at: int) -> bool:
    before, after = text[at - 1], text[at]
    if before.isspace() or before in ("\u200b", SOFT_HYPHEN) or _IN_COMPOUND.match(text, at):
        return True
    return any(first <= side <= last for side in (before, after) for first, last in _UNSPACED)


def _between_number_and_icon(text: str) -> Iterator[int]:
    """A number belongs to the icon after it, unless their row reads as `[coin] 2 [wood] 3` does."""
    rows: list[list[re.Match[str]]] = []
    for item in _AMOUNTS_AND_ICONS.finditer(text):
        last = rows[-1][-1] if rows else None
        if last and last.lastgroup != item.lastgroup and not text[last.end() : item.start()].strip(" "):
            rows[-1].append(item)
        else:
            rows.append([item])
    for row in rows:
        if len(row) % 2 and row[0]["icons"]:
            del row[0]
        yield from (second.start() for second in row[1::2])
