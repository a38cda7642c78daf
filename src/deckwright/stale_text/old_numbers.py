"""Finds a number that the game has changed, in a sentence that names what it counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from deckwright.releases.facts import Facts
from deckwright.stale_text.changed_numbers import QUALIFIERS, OldNumber, Quantity, changed_numbers, quantities
from deckwright.stale_text.passages import Passage
from deckwright.stale_text.versions import EarlierVersion
from deckwright.stale_text.words import Numeral, ProseWord, numerals, split, stem, stems_of

_REFERENCES = (
    "rule",
    "step",
    "page",
    "section",
    "figure",
    "version",
    "chapter",
    "example",
    "number",
    "h",
    "p",
)
_BEFORE_PRONOUN = (
    "no",
    "the",
    "this",
    "that",
    "each",
    "any",
    "which",
    "every",
    "some",
    "last",
    "new",
    "your",
)
_AFTER_PRONOUN = (
    "of",
    "another",
    "for",
    "after",
    "at",
    "by",
    "or",
    "that",
    "who",
    "which",
    "is",
    "to",
    "on",
    "",
)
_DIFFERENCES = ("less", "more", "fewer", "extra", "additional", "further")
_RANK_WORDS = {"rank", "number", "run", "valu", "suit", "straight"}
_HISTORY = re.compile(
    r"\b(instead of|rather than|not|was|were|used to|previously|formerly|from)\W+(\w+\W+)?$"
)
_CLAUSE_END = re.compile(r"[,;(]|\b(and|or|but|then|if|when|unless|while|to)\b")
_RANGE_SIGN = re.compile(r"\s*(-|--|–|\.\.|to|through)\s*")
_AS_A_PLACE = re.compile(r"\b(from|in|into|to|on|of)\s+(your|their|the|a|his|her|its)\s+\W*$")
_LEAD_IN = re.compile(r"[\s|*-]*\*\*[^*]+\*\*")
_NEAR = 3  # words from a number to its unit


class NumberUse(NamedTuple):
    """An old number in a sentence, by the places of its first and last word."""

    old: OldNumber
    first: int
    last: int


class OldNumbers:
    """The old numbers of one game."""

    def __init__(self, facts: Facts, versions: Sequence[EarlierVersion]) -> None:
        now = quantities(facts) if versions else {}
        self._old: dict[float, list[OldNumber]] = defaultdict(list)
        for version in versions:
            for old in changed_numbers(version, now):
                self._old[old.value].append(old)
        self._current: dict[float, list[Quantity]] = defaultdict(list)
        for quantity in now.values():
            for value in set(quantity.values.values()) & self._old.keys():
                self._current[value].append(quantity)
        self._units = {"point", "turn", "round", "tim", "step", "spac", "plac"}
        self._units |= {word for it in now.values() for word in (*it.words[-1:], *it.unit)} - {"card", "max"}

    def __bool__(self) -> bool:
        return bool(self._old)

    def uses(
        self, passage: Passage, words: list[ProseWord], named: Callable[[], set[int]]
    ) -> Iterator[NumberUse]:
        """`named` gives the places of words within names, such as the 5 of `5 of Stars`."""
        sentence = _Sentence(passage, words, self._units)
        for numeral in sentence.numerals:
            if numeral.value not in self._old or not sentence.is_amount(numeral) or numeral.first in named():
                continue
            end = sentence.range_end(numeral)
            scored = [
                (sentence.fit(old.now, numeral), old)
                for old in self._old[numeral.value]
                if old.upper == (end and end.value) and not sentence.excuses(old, numeral)
            ]
            best, old = max(scored, key=lambda pair: pair[0], default=(0, None))
            if old and best:
                rivals = (it for it in self._current[numeral.value] if it is not old.now)
                if not any(it.upper == old.upper and sentence.fit(it, numeral) >= best for it in rivals):
                    yield NumberUse(old, numeral.first, (end or numeral).last)


class _Sentence:
    def __init__(self, passage: Passage, words: list[ProseWord], units: set[str]) -> None:
        self._passage, self._words, self._units = passage, words, units
        self.numerals = list(numerals(words))

    @cached_property
    def _stems(self) -> list[str]:
        return [stem(word.text) for word in self._words]

    @cached_property
    def _source(self) -> str:
        """Its stems in a row, with those of its code, where `card('dragon')` names a card as well."""
        last = self._passage.text.find(".", self._words[-1].end)
        text = self._passage.source[self._words[0].start : last if last >= 0 else None]
        return f" {' '.join(stem(word) for word in split(text))} "

    def _word(self, at: int) -> str:
        return self._words[at].lower if 0 <= at < len(self._words) else ""

    def _between(self, one: int, other: int) -> str:
        first, last = sorted((one, other))
        return self._passage.text[self._words[first].end : self._words[last].start]

    def _after(self, numeral: Numeral, most: int) -> list[str]:
        """The stems that follow a number, up to the next stop or number."""
        stems = []
        for at in range(numeral.last + 1, min(numeral.last + 1 + most, len(self._words))):
            if _CLAUSE_END.search(self._between(numeral.last, at)) or self._word(at)[0].isdigit():
                break
            stems.append(self._stems[at])
        return stems

    def range_end(self, numeral: Numeral) -> Numeral | None:
        later = next((it for it in self.numerals if it.first > numeral.last), None)
        return later if later and _RANGE_SIGN.fullmatch(self._between(numeral.last, later.first)) else None

    def is_amount(self, numeral: Numeral) -> bool:
        """Whether it counts something, unlike those of `rule 3`, `no one`, `six-sided` and `2 to 4`'s end."""
        word, before, after = (
            self._words[numeral.first],
            self._word(numeral.first - 1),
            self._word(numeral.last + 1),
        )
        if any(self.range_end(other) == numeral for other in self.numerals):
            return False
        if before in _REFERENCES and self._between(numeral.first - 1, numeral.first).isspace():
            return False
        if after == "sided" or self._passage.text[word.end : word.end + 1] == "%":
            return False
        if word.lower == "one" and not self.range_end(numeral):
            return (
                before not in _BEFORE_PRONOUN
                and after not in _AFTER_PRONOUN
                and bool(self._after(numeral, 1))
            )
        return True

    def excuses(self, old: OldNumber, numeral: Numeral) -> bool:
        """Whether the sentence tells of the change, or of the tables at which the number still holds."""
        others = set(old.now.values.values()) - {old.value}
        has_new = any(it.value in others for it in self.numerals if it != numeral)
        if old.holds_at_some_tables:
            return has_new or "player" in self._stems
        lead = self._passage.text[self._words[0].start : self._words[numeral.first].start]
        return (has_new or "\ufffc" in lead) and bool(_HISTORY.search(lead))

    def fit(self, quantity: Quantity, numeral: Numeral) -> int:
        """How well the sentence shows that the number is this quantity's. 0 if it does not."""
        if quantity.key[0] == "step":
            counts_players = self._after(numeral, 1) == ["player"]
            return 2 * (self._passage.about == quantity.key and not counts_players)
        if quantity.key[0] == "ranks":
            role = set(stems_of(quantity.key[1]))
            if "player" in self._stems or (_RANK_WORDS | role).isdisjoint(self._stems):
                return 0
            return 2 if not role else 1 if role.isdisjoint(self._stems) else 3
        if quantity.unit and not set(quantity.unit) & set(self._after(numeral, _NEAR)):
            return 0
        if quantity.subject and not self._is_about(quantity):
            return 0
        if quantity.words and not self._names(quantity, numeral):
            return 0
        return len(quantity.words) + bool(quantity.unit) + bool(quantity.subject)

    def _is_about(self, quantity: Quantity) -> bool:
        names = (quantity.subject.removeprefix("The "), quantity.key[1])
        named = any(f" {' '.join(map(stem, split(name)))} " in self._source for name in names)
        return named or self._passage.about == quantity.key

    def _names(self, quantity: Quantity, numeral: Numeral) -> bool:
        """One of its words is in the sentence, and the others at least in the paragraph."""
        places = [at for at, word in enumerate(self._stems) if word in quantity.words]
        if not places and quantity.key[0] == "rule" and "hand" in quantity.words[-1:]:
            to_players = not {"player", "everyon"}.isdisjoint(self._stems)
            return "deal" in self._stems and to_players and "card" in self._after(numeral, 2)
        if not places or not self._own_stems(quantity).issuperset(quantity.words):
            return False
        if quantity.unit or quantity.upper is not None:
            return all(word in self._stems for word in quantity.words)
        following = self._after(numeral, 2)
        if following[:1] == ["player"] and "player" not in stems_of(quantity.key[1]):
            return False
        clause = [at for at in places if not _CLAUSE_END.search(self._between(at, numeral.first))]
        if quantity.subject:
            changes = self._word(numeral.first - 1) == "by" or self._word(numeral.last + 1) in _DIFFERENCES
            limit = self._word(numeral.last + 1) == "or" and self._word(numeral.last + 2) in _DIFFERENCES
            signed = self._passage.text[: self._words[numeral.first].start].endswith(("+", "-", "−"))
            reach = 2 if self._passage.about == quantity.key else 8
            return not (changes or limit or signed) and any(abs(at - numeral.first) <= reach for at in clause)
        if numeral.value <= 2:  # any sentence may have these, so the rule must be what it speaks of
            near = any(not self._is_a_place(at) and abs(at - numeral.first) <= 2 * _NEAR for at in clause)
            return near or (self._is_lead_in(places[0]) and numeral is self.numerals[0])
        counts_another = self._units.difference(quantity.words).intersection(following[:1])
        return bool(clause) or not counts_another

    def _own_stems(self, quantity: Quantity) -> set[str]:
        """Those of the paragraph, but for one that qualifies another rule, as in `starting hand`."""
        others = self._units.difference(quantity.words)
        pairs = pairwise([*self._passage.stems, ""])
        return {word for word, following in pairs if not (word in QUALIFIERS and following in others)}

    def _is_lead_in(self, at: int) -> bool:
        """Whether a word is within the bold words that open its paragraph."""
        lead = _LEAD_IN.match(self._passage.text)
        return bool(lead and self._words[at].end <= lead.end())

    def _is_a_place(self, at: int) -> bool:
        return bool(_AS_A_PLACE.search(self._passage.text[self._words[0].start : self._words[at].start]))
