"""Finds where a word may be hyphenated, by Liang's method and TeX's patterns for its language."""

import re
from pathlib import Path

LANGUAGES = {"en": "en-us", "en-gb": "en-gb", "de": "de-1996"} | {
    code: code for code in ("da", "es", "fr", "it", "pl", "pt")
}

_SHORTEST_WORD, _LONGEST_WORD = 6, 64
_LEAST_BEFORE, _LEAST_AFTER = 2, 3  # letters
_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"\w[.@/_]\w")
_DIGITS = str.maketrans("", "", "0123456789")


class Hyphenator:
    """For one language. In a pattern, an odd digit between letters allows a break and an even one bars it."""

    def __init__(self, patterns: str) -> None:
        source = re.sub("%.*", "", patterns)
        self._patterns = {pattern.translate(_DIGITS): pattern for pattern in _listed("patterns", source)}
        self._longest = max(map(len, self._patterns))
        self._known = {
            word.replace("-", "").lower(): [
                hyphen.start() - n for n, hyphen in enumerate(re.finditer("-", word))
            ]
            for word in _listed("hyphenation", source)
        }

    def breaks(self, text: str) -> list[int]:
        """The offsets at which a word may break. It may have punctuation around it."""
        if _ADDRESS.search(text):
            return []
        return [
            word.start() + at
            for word in _WORD.finditer(text)
            if _SHORTEST_WORD <= len(word[0]) == len(word[0].lower()) <= _LONGEST_WORD
            for at in self._in_word(word[0].lower())
            if _LEAST_BEFORE <= at <= len(word[0]) - _LEAST_AFTER
        ]

    def _in_word(self, word: str) -> list[int]:
        if word not in self._known:
            edged = f".{word}."
            marks = [0] * (len(edged) + 1)  # the highest digit before each character
            for start in range(len(edged)):
                for end in range(start + 1, min(start + self._longest, len(edged)) + 1):
                    at = start
                    for character in self._patterns.get(edged[start:end], ""):
                        if character.isdigit():
                            marks[at] = max(marks[at], int(character))
                        else:
                            at += 1
            self._known[word] = [at for at in range(1, len(word)) if marks[at + 1] % 2]
        return self._known[word]


class Hyphenators:
    """Reads each language's patterns once."""

    def __init__(self) -> None:
        self._read: dict[str, Hyphenator] = {}

    def of(self, language: str) -> Hyphenator | None:
        """For a code such as `de` or `en-GB`. None if there are no patterns for it."""
        code = language.lower().replace("_", "-")
        if not (name := LANGUAGES.get(code) or LANGUAGES.get(code.partition("-")[0])):
            return None
        if name not in self._read:
            file = Path(__file__).with_name("patterns") / f"hyph-{name}.tex"
            self._read[name] = Hyphenator(file.read_text(encoding="utf-8"))
        return self._read[name]


def _listed(command: str, source: str) -> list[str]:
    return " ".join(re.findall(rf"\\{command}\s*\{{([^}}]*)\}}", source)).split()
