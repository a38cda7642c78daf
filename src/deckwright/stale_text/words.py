"""Splits prose into sentences and words, and reads the numbers among them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deckwright.stale_text.typed_text import VALUE

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts that leave no space between words
_WORD = re.compile(rf"[{_UNSPACED}{VALUE}]|\d+(?:[.,]\d+)+|[^\W_{_UNSPACED}]+")
# A bold lead-in, as in `**Hand limit.** Keep five cards.`, belongs to the sentence after it.
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?][\"'”’)]*\s|[。！？]")
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELT = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SYNONYMS = {
    **dict.fromkeys(("initial", "begin", "beginn", "open"), "start"),
    **dict.fromkeys(("maximum", "most", "limit", "abov", "exceed", "cap", "up"), "max"),
    **dict.fromkeys(("minimum", "least", "below", "fewest"), "min"),
    **dict.fromkeys(("spend", "pay", "pric"), "cost"),
    "worth": "valu",
    "die": "dic",
    "winn": "win",
    "victory": "win",
    "liv": "lif",
    "bidd": "bid",
}


class ProseWord(NamedTuple):
    """A word or number of a passage, and where in it that lies."""

    text: str
    start: int
    end: int

    @property
    def lower(self) -> str:
        return self.text.casefold()


class Numeral(NamedTuple):
    """A number, in digits or words, by the places of its first and last word in their sentence."""

    value: float
    first: int
    last: int


def sentences(text: str) -> Iterator[list[ProseWord]]:
    ends = [found.end() for found in _SENTENCE_END.finditer(text)]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if words := [ProseWord(it[0], *it.span()) for it in _WORD.finditer(text, start, end)]:
            yield words


def split(text: str) -> tuple[str, ...]:
    """The words of a name or an id, in lower case."""
    return tuple(_WORD.findall(text.casefold()))


def stem(word: str) -> str:
    """The same for `costs` and `costing`, and for `maximum` and `most`."""
    word = re.sub(r"(?<=\w{3})our(?=s?$)", "or", word.casefold())
    word = re.sub(r"(?<=\w\w)ies$", "y", word)
    word = re.sub(r"(?<=\w{3})(ing|(?<!e)ed|es|(?<!s)s|e)$", "", word)
    return _SYNONYMS.get(word, word)


def stems_of(identifier: str) -> list[str]:
    """Those of `start_power` or `startPower`."""
    return [stem(word) for word in split(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", identifier))]


def numerals(words: list[ProseWord]) -> Iterator[Numeral]:
    at = 0
    while at < len(words):
        first, text = at, words[at].lower
        if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+|[0-9]{1,15}(\.[0-9]+)?", text):
            yield Numeral(float(text.replace(",", "")), at, at)
        elif text in _SPELT:
            value, following = _SPELT[text], words[at + 1].lower if at + 1 < len(words) else ""
            if value >= 20 and 0 < _SPELT.get(following, 0) < 10:
                value, at = value + _SPELT[following], at + 1
            elif following == "hundred":
                value, at = value * 100, at + 1
            yield Numeral(value, first, at)
        elif text == "dozen":
            yield Numeral(12, at, at)
        at += 1
