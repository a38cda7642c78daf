"""Proposes where else a line of a game file may have been meant to start."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from deckwright.findings import slip_of
from deckwright.game.spec.keys import KEYS, SECTIONS
from deckwright.game.yaml.mends import Likelihood, Mend
from deckwright.game.yaml.reader import margin_of

_LINES_BEFORE, _LINES_AFTER = 12, 2
_MOST_COLUMNS = 4


class Margins:
    """How a file is indented. `lines` has no blank lines or comments, and a place is an index of it."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.indents = [len(line) - len(line.lstrip(" ")) for line in lines]
        self.columns = Counter(self.indents)
        self.columns.update(len(dash[0]) for line in lines if (dash := re.match(" *- +", line)))
        self.item_keys = {key[1] for line in lines if (key := re.match(r" *- +(\w+):", line))}
        steps = Counter(lower - upper for upper, lower in pairwise(self.indents) if lower > upper)
        self.usual_step = max(steps, key=lambda step: steps[step], default=2)

    def suspects(self, place: int) -> list[int]:
        """The lines around an error, the nearest first, and those that it is indented under."""
        top = place - _LINES_BEFORE
        near = [*range(place, top - 1, -1), *range(place + 1, place + _LINES_AFTER + 1)]
        found = [other for other in near if 0 <= other < len(self.lines)]
        least = min((self.indents[other] for other in found if other <= place), default=0)
        for other in range(top - 1, -1, -1):
            if self.indents[other] < least:
                least = self.indents[other]
                found.append(other)
        return found

    def section_mends(self) -> Iterator[tuple[int, Mend]]:
        """A section of the game that is indented into the one above it is missed far from its line."""
        for section in sorted({f"{name}:" for name in SECTIONS} - set(self.lines)):
            for place, line in enumerate(self.lines):
                if line.strip() == section:
                    yield place, _moved(section, self.indents[place], 0, Likelihood.SURE)

    def mends(self, place: int) -> Iterator[Mend]:
        line, indent = self.lines[place], self.indents[place]
        text, key = line[indent:], line.strip().partition(":")[0]
        above = self.lines[place - 1] if place else ""
        has_children = place + 1 < len(self.lines) and self.indents[place + 1] > indent
        is_game_key = not indent and (key in KEYS or slip_of(key, KEYS))
        if line == above or (is_game_key and not (has_children and re.search(r": +[^\s#]", line))):
            return
        if not text.startswith("-"):
            odds = (
                Likelihood.LIKELY
                if key in self.item_keys or has_children or text[0] in "[{"
                else Likelihood.UNLIKELY
            )
            for column in (indent - 2, indent) if indent >= 2 else (indent,):
                yield Mend(odds, " " * column + "- " + text, "this item of a list has no dash")
        usual = margin_of(above) + self.usual_step
        if re.search(r":( [|>][+-]?)?$", above) and indent > usual:
            yield _moved(text, indent, usual, Likelihood.SURE)
        odds = (
            Likelihood.LIKELY
            if self.columns[indent] == 1 or not re.match(r"- |\S+:", text)
            else Likelihood.POSSIBLE
        )
        columns = sorted({0, *self.columns} - {indent}, key=lambda column: abs(column - indent))
        yield from (_moved(text, indent, column, odds) for column in columns[:_MOST_COLUMNS])


def _moved(text: str, indent: int, column: int, odds: Likelihood) -> Mend:
    return Mend(
        odds, " " * column + text, f"this line is indented too {'far' if column < indent else 'little'}"
    )
