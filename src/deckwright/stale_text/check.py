"""Reads a game's prose for the names and numbers that the game has changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from deckwright.findings import Finding, Findings, counted
from deckwright.releases.facts import facts_of
from deckwright.rules import Analysis
from deckwright.stale_text import hints
from deckwright.stale_text.old_names import OldNames
from deckwright.stale_text.old_numbers import OldNumbers
from deckwright.stale_text.passages import Passage, Prose
from deckwright.stale_text.versions import earlier_versions
from deckwright.stale_text.words import ProseWord


def check_stale_text(analysis: Analysis, layouts: Iterable[Path], most: int = 20) -> list[Finding]:
    """`layouts` are the templates that draw the pieces. `most` caps each change's warnings."""
    game, facts = analysis.rules.game, facts_of(analysis)
    versions = list(earlier_versions(game, facts))
    prose = Prose(game, layouts)
    names, numbers = OldNames(game, facts, versions, cache(prose.code)), OldNumbers(facts, versions)
    if not (names or numbers):
        return []
    found: dict[object, Findings] = defaultdict(Findings)
    for passage in prose.passages(lambda words: bool(numbers) or names.may_be_among(words)):
        for sentence in passage.sentences:
            for name, first, last in names.uses(passage, sentence):
                where = passage.place_of(sentence[first], prose.project)
                found[name].add(
                    hints.of_name(name, _typed(passage, sentence[first : last + 1]), passage, where)
                )
            named = partial(names.current_in, passage, sentence)
            for number, first, last in numbers.uses(passage, sentence, named) if numbers else ():
                where = passage.place_of(sentence[first], prose.project)
                typed = _typed(passage, sentence[first : last + 1])
                found[number.now.key, number.now.path].add(hints.of_number(number, typed, passage, where))
    return [finding for alike in found.values() for finding in _first_few(list(alike), most)]


def _typed(passage: Passage, words: list[ProseWord]) -> str:
    return " ".join(passage.text[words[0].start : words[-1].end].split())


def _first_few(findings: list[Finding], most: int) -> Iterator[Finding]:
    *kept, last = findings[:most]
    yield from kept
    if more := len(findings[most:]):
        last = replace(
            last, detail=f"{last.detail}\nand {counted(more, 'more place')}, shown once these are mended"
        )
    yield last
