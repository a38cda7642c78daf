"""Turns what goes wrong at each player count into one finding that lists all its counts."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from deckwright.findings import Finding, Problem
from deckwright.wording import ENGLISH, Wording

ANY = 0  # the one player count of a game that gives none
_FIGURES = re.compile(r"-?\d+(\.\d+)?")


def counts(players: Iterable[int], word: Wording = ENGLISH) -> str:
    """`2 to 4`, `5 or 6`, `2, 4 or 6`."""
    numbers = sorted(players)
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return word("{first} to {last}", first=numbers[0], last=numbers[-1])
    return word.listing(numbers, "or")


def with_players(players: Iterable[int], word: Wording = ENGLISH) -> str:
    listed = counts(players, word)
    return word("with 1 player") if listed == "1" else word("with {counts} players", counts=listed)


def grouped(texts: Mapping[int, str]) -> dict[str, list[int]]:
    """The player counts that have each text."""
    groups: dict[str, list[int]] = {}
    for players, text in texts.items():
        groups.setdefault(text, []).append(players)
    return groups


class FindingsByPlayers:
    """The findings of every player count, merged where they are one fault."""

    def __init__(self, counts: Sequence[int]) -> None:
        self._counts = counts
        self._cases: dict[object, dict[int, Finding]] = {}

    def add(self, players: int, finding: Finding, topic: str = "") -> None:
        """Findings of one code, line and `topic` are one fault, though their figures differ."""
        key = (finding.code, finding.where, topic)
        self._cases.setdefault(key, {}).setdefault(players, finding)

    @contextmanager
    def catching(self, players: int, known: Iterable[Finding] = ()) -> Iterator[None]:
        """Adds a Problem's findings, but for those that are `known` already."""
        try:
            yield
        except Problem as problem:
            for finding in problem.findings:
                if not any((finding.code, finding.where) == (one.code, one.where) for one in known):
                    self.add(players, finding, topic=_FIGURES.sub("", finding.summary))

    def findings(self) -> list[Finding]:
        return [self._merged(cases) for cases in self._cases.values()]

    def _merged(self, cases: dict[int, Finding]) -> Finding:
        first, last = cases[min(cases)], cases[max(cases)]
        everywhere = len(cases) == len(self._counts)
        details = grouped({players: case.detail for players, case in cases.items()})
        lines = [f"{with_players(some)}: {detail}" for detail, some in details.items() if detail]
        differ = any(case.summary != first.summary for case in cases.values())
        return replace(
            first,
            summary=f"{with_players([min(cases)])}, {first.summary}" if differ else first.summary,
            detail=first.detail if everywhere and len(details) == 1 else "\n".join(lines),
            hint=last.hint,  # the largest table usually asks the most
            players=() if everywhere else tuple(sorted(cases)),
            cards=tuple(dict.fromkeys(card for case in cases.values() for card in case.cards)),
        )
