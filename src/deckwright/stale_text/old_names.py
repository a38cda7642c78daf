"""Finds the names that a game has given up, and where prose still uses them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from deckwright.game.entries import default_name
from deckwright.game.model import Game
from deckwright.releases.facts import NAMED_KINDS, Fact, FactKey, Facts
from deckwright.stale_text.passages import Passage
from deckwright.stale_text.versions import EarlierVersion
from deckwright.stale_text.words import ProseWord, split
from deckwright.templating.names import plural_of, short

Phrase = tuple[str, ...]

_OWN_FIELDS = ("name", "suit", "rank", "role")
_ARTICLES = ("the", "a", "an")
_BEFORE_NOUN = (*_ARTICLES, "any", "each", "every", "your", "their", "another", "no", "of")
_AFTER_VERB = (*_ARTICLES, "any", "each", "every", "your", "their", "all", "it", "them", "this", "one", "two")
_AFTER_NAME = ("card", "cards", "suit", "suits")
_HISTORY = re.compile(r"\b(former|previous|renam|called|used to|instead|replac|was|were|becomes?)", re.I)
_NOT_A_NAME = re.compile(
    r"\[[\w -]+\](?![({ ]{2}|[({])|(?<=\])\{\w+\}|`[a-z0-9_-]+`"
)  # icons, styles and ids
_WITHIN_NAME = re.compile(r"[\s*_'’&,:-]*")


class OldName(NamedTuple):
    """A name that something no longer has."""

    text: str
    key: FactKey  # of what it has become
    new: str  # empty if the thing is gone
    origin: str  # where the old name is known from; empty if only from the id
    field: str = "name"
    inherited_only: bool = False  # a variant's own prose may well speak of what the variant leaves out


class NameUse(NamedTuple):
    """An old name in a sentence, by the places of its first and last word."""

    old: OldName
    first: int
    last: int


class OldNames:
    """The old names of one game. `code` gives the templates of one of its files."""

    def __init__(
        self, game: Game, facts: Facts, versions: Sequence[EarlierVersion], code: Callable[[str], str]
    ) -> None:
        self._game, self._facts, self._code = game, facts, code
        self._old: dict[Phrase, OldName] = {}
        if given_up := [*(name for version in versions for name in _changed(version)), *_from_ids(facts)]:
            self._keep_unambiguous(given_up)
        self._index = _by_first_word(self._old)

    def __bool__(self) -> bool:
        return bool(self._old)

    @cached_property
    def _current_forms(self) -> set[Phrase]:
        """A role that only takes its name from its suit's id does not keep that name alive."""
        facts = self._facts
        twins = {("role", id) for kind, id in facts if kind == "suit"}
        twins = {key for key in twins if facts.get(key, {}).get("name") == default_name(key[1])}
        forms = (form for key, fact in facts.items() if key not in twins for form in _forms_of(key, fact))
        return {form for form in forms if not "".join(form).isdecimal()}

    @cached_property
    def _current(self) -> dict[str, list[Phrase]]:
        return _by_first_word(self._current_forms)

    def _keep_unambiguous(self, names: list[OldName]) -> None:
        """A word that is also a name, a type, a tag or a field has not left the game."""
        facts = self._facts
        values = Counter(value.casefold() for fact in facts.values() for value in _labels(fact))
        fields = {field for fact in facts.values() for field in fact}
        for old in names:
            kind, text = old.key[0], old.text.casefold()
            is_own = any(value.casefold() == text for value in _labels(facts.get(old.key, {})))
            is_tag = kind in ("card", "keyword", "role") and values[text] > 1
            if is_own or is_tag or (kind == "role" and text in fields):
                continue
            for form in _forms(old.text):
                letters = "".join(form)
                if form not in self._current_forms and len(letters) > 1 and not letters.isdecimal():
                    self._old.setdefault(form, old)

    def may_be_among(self, words: set[str]) -> bool:
        return any(
            words.issuperset(form) for word in words & self._index.keys() for form in self._index[word]
        )

    def current_in(self, passage: Passage, sentence: list[ProseWord]) -> set[int]:
        """The places of the words that belong to a name which the game has now."""
        return {
            place
            for at in range(len(sentence))
            for place in range(at, at + len(_longest(self._current, passage, sentence, at)))
        }

    def uses(self, passage: Passage, sentence: list[ProseWord]) -> Iterator[NameUse]:
        unprinted = [range(*found.span()) for found in _NOT_A_NAME.finditer(passage.text)]
        at = 0
        while at < len(sentence):
            form = _longest(self._index, passage, sentence, at)
            current = _longest(self._current, passage, sentence, at)
            if len(form) > len(current) and not any(sentence[at].start in span for span in unprinted):
                use = NameUse(self._old[form], at, at + len(form) - 1)
                if self._is_meant(use, passage, sentence) and not self._is_excused(use, passage, sentence):
                    yield use
            at += max(len(form), len(current), 1)

    def _is_meant(self, use: NameUse, passage: Passage, sentence: list[ProseWord]) -> bool:
        """Whether the words are the name, and not the ordinary words that it was made of."""
        old, word = use.old, sentence[use.first]
        before = sentence[use.first - 1].lower if use.first else ""
        after = sentence[use.last + 1].lower if use.last + 1 < len(sentence) else ""
        acts = use.first == use.last and (after in _AFTER_VERB or after.isdecimal())
        if not word.text.islower():
            gap = passage.text[sentence[use.first - 1].end : word.start] if use.first else "."
            return bool(old.origin) or not (acts and re.search(r"[.:|]", gap))
        if after in _AFTER_NAME and old.key[0] != "game":
            return True
        if not old.origin or old.key[0] in ("game", "keyword"):
            return False
        if use.last > use.first:
            return True
        if self._is_computed(old.key, passage.where.file):
            return False
        as_noun = before in _BEFORE_NOUN or before.isdecimal()
        return as_noun if old.key[0] in ("card", "place") else as_noun or not acts

    def _is_computed(self, key: FactKey, file: str) -> bool:
        """A file that prints a name from the game file, and has it typed too, means another thing by it."""
        kind, id = key[0], re.escape(key[1])
        return bool(re.search(rf"""\b{kind}s\.{id}\b|\b{kind}s?[(\[]["']{id}["']""", self._code(file)))

    def _is_excused(self, use: NameUse, passage: Passage, sentence: list[ProseWord]) -> bool:
        """Whether the sentence tells of the change."""
        if use.old.inherited_only and passage.where.file == self._game.project.label(self._game.path):
            return True
        text = passage.text[sentence[0].start : sentence[-1].end]
        has_new = use.old.new and set(split(use.old.new)) <= set(split(text))
        return bool(has_new and _HISTORY.search(text))


def _changed(version: EarlierVersion) -> Iterator[OldName]:
    labels = {value for fact in version.new.values() for value in _labels(fact)}
    for key, fact in version.old.items():
        kind, name = key[0], str(fact.get("name", ""))
        if kind not in (*NAMED_KINDS, "game") or (kind == "game" and version.is_parent):
            continue
        successor = version.successor(key)
        now = version.new[successor] if successor else {}
        new = str(now.get("name", ""))
        if name and name != new and not (kind == "game" and name in new):
            gone_from_parent = version.is_parent and not successor
            yield OldName(name, successor or key, new, version.label, inherited_only=gone_from_parent)
        for field, value in fact.items():
            changed = isinstance(now.get(field), str) and value != now[field] and field not in _OWN_FIELDS
            if successor and changed and _is_title(value) and value not in labels:
                yield OldName(value, successor, now[field], version.label, field)


def _is_title(value: object) -> bool:
    """Whether a field's value is a name too, such as a `type` or the `place` that a card stands for."""
    if not isinstance(value, str) or not re.fullmatch(r"[\w'’ -]{3,30}", value):
        return False
    first, *others = value.split() or [""]
    return first[:1].isupper() and (len(others) < 2 or (len(others) < 4 and others[-1][0].isupper()))


def _from_ids(facts: Facts) -> Iterator[OldName]:
    """An id is what the thing was first called, unless the game uses that word for something else too."""
    fields = set(split(" ".join({field for fact in facts.values() for field in fact})))
    others = {word for kind, id in facts if kind in ("rule", "pile") for word in split(id)}
    in_names = {word for fact in facts.values() for word in split(str(fact.get("name", "")))}
    for (kind, id), fact in facts.items():
        if kind not in ("suit", "rank", "role", "component", "card") or not (name := fact.get("name")):
            continue
        words, own = split(id), set(split(f"{name} {fact.get('plural', '')} {plural_of(str(name))}"))
        if len(id) < 3 or re.search(r"\d", id) or own.issuperset(words):
            continue
        if len(words) == 1 and (words[0] in fields | others or (kind == "card" and words[0] in in_names)):
            continue
        yield OldName(" ".join(words).capitalize(), (kind, id), str(name), "")


def _labels(fact: Fact) -> Iterator[str]:
    for field, value in fact.items():
        if field not in _OWN_FIELDS:
            yield from (it for it in (value if isinstance(value, list) else [value]) if isinstance(it, str))


def _forms_of(key: FactKey, fact: Fact) -> Iterator[Phrase]:
    if key[0] in (*NAMED_KINDS, "game"):
        for field, value in fact.items():
            if field in ("name", "plural") or (_is_title(value) and " " in value):
                yield from _forms(str(value))


def _forms(name: str) -> Iterator[Phrase]:
    """The name and its plural, without its article; and `Den` for The Den of Thieves."""
    for text in (name, plural_of(name), *([short(name)] if name.startswith("The ") else [])):
        words = split(text)
        if form := words[1:] if len(words) > 1 and words[0] == "the" else words:
            yield form


def _by_first_word(phrases: Iterable[Phrase]) -> dict[str, list[Phrase]]:
    index = defaultdict(list)
    for phrase in sorted(phrases, key=len, reverse=True):
        index[phrase[0]].append(phrase)
    return dict(index)


def _longest(index: dict[str, list[Phrase]], passage: Passage, sentence: list[ProseWord], at: int) -> Phrase:
    for phrase in index.get(sentence[at].lower, ()):
        words = sentence[at : at + len(phrase)]
        if tuple(word.lower for word in words) == phrase and all(
            _WITHIN_NAME.fullmatch(passage.text, one.end, other.start) for one, other in pairwise(words)
        ):
            return phrase
    return ()
