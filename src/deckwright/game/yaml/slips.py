"""Traces a game file's errors back to the one slip that caused them.

YAML shows a slip late, and often as several faults. So the lines near the first error are mended in each
likely way, and the game is loaded again. The mend that cures it gives the line, the cause and the remedy.
"""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from deckwright.findings import Finding, Location, counted, error
from deckwright.game.spec.keys import KEYS, CardSpec, ComponentSpec, DeckSpec, RoleSpec
from deckwright.game.spec.play import Step
from deckwright.game.yaml.margins import Margins
from deckwright.game.yaml.mends import Mend, punctuation_mends
from deckwright.game.yaml.reader import LINE_BREAK

Reload = Callable[[dict[str, str]], list[Finding]]  # loads the game with these texts in place of its files'

# What a line in the wrong place causes. For any other error, moving a line would only hide it.
_MISPLACED = {"bad-yaml", "repeated-key", "unknown-key", "missing-key", "bad-value"}
_MISPLACED |= {"missing-id", "unknown-suit", "unknown-rank"}
_STRUCTURAL = {*_MISPLACED, "no-value"}
_MODELS = (CardSpec, ComponentSpec, DeckSpec, RoleSpec, Step)
_FIELDS = {field.alias or key for model in _MODELS for key, field in model.model_fields.items()}
_KNOWN_KEYS = {*KEYS, *_FIELDS, "text"}
_KEY = re.compile(r"\b(\w+):")
_REACH_OF_MOVE = 12  # lines; a move that breaks the next few has only shifted the fault
_LONGEST_LINE = 1000
_MOST_TRIES, _MOST_LOADS = 150, 12  # a try that is still not YAML ends early, and is no load
_MOST_CHARACTERS = 2_000_000  # in all tries together


def trace_slip(texts: Mapping[str, str], findings: list[Finding], reload: Reload) -> list[Finding] | None:
    """The slip and the findings that it does not explain, or None if no one slip is to blame."""
    errors = [one for one in findings if one.severity == "error" and one.where and one.where.file in texts]
    # A sum that fails for some cards is "cured" by any mend that loses those cards.
    errors = [one for one in errors if not (one.cards and one.code == "bad-template")]
    first = min(errors, key=lambda one: (one.code != "bad-yaml", one.code not in _STRUCTURAL), default=None)
    if not (first and first.where and first.where.line) or first.code == "limit":
        return None
    file = first.where.file
    lines = LINE_BREAK.split(texts[file])
    tries = min(_MOST_TRIES, _MOST_CHARACTERS // (len(texts[file]) + 1))
    cures: list[tuple[int, Mend, list[Finding]]] = []
    loads = 0
    for index, mend in _mends(lines, first, errors)[:tries]:
        left = reload({file: "\n".join([*lines[:index], mend.line, *lines[index + 1 :]])})
        reach = _REACH_OF_MOVE if mend.line.strip() == lines[index].strip() else 0
        if _is_cure(first, findings, left, Location(file, index + 1), reach):
            cures.append((index, mend, left))
        loads += _readable_to(left, file) == math.inf
        if not left or loads == _MOST_LOADS:
            break
    if not cures:
        return None
    index, mend, left = min(cures, key=lambda cure: (-_readable_to(cure[2], file), len(cure[2])))
    slip = _finding(first, Location(file, index + 1), lines[index], mend)
    return [slip, *(one for one in left if one in findings)]


def _readable_to(findings: list[Finding], file: str) -> float:
    """The line at which a file stops being YAML."""
    places = (one.where for one in findings if one.code == "bad-yaml" and one.where)
    return min((where.line or 1 for where in places if where.file == file), default=math.inf)


def _is_cure(
    first: Finding, before: list[Finding], after: list[Finding], mended: Location, reach: int
) -> bool:
    if first.code != "bad-yaml":
        return first not in after and set(after) <= set(before)
    # The rest of the file was never read, so it may have faults of its own.
    further = (
        _readable_to(after, mended.file) > max(_readable_to(before, mended.file), mended.line or 1) + reach
    )
    return further and not any(one.where == mended and one.code in _STRUCTURAL for one in after)


def _finding(first: Finding, where: Location, typed: str, mend: Mend) -> Finding:
    hint = f"write `{mend.line.strip()}`"
    if typed.strip() == mend.line.strip():
        spaces = len(mend.line) - len(mend.line.lstrip(" "))
        hint = f"start it with {counted(spaces, 'space')}" if spaces else "move it to the left margin"
        if not re.match(r" *(-|[a-z\d_]\w*:)", typed):
            hint += ", or, if it continues the text above, put that whole text in quotes"
    if first.code != "bad-yaml" and first.where == where and mend.line.endswith(typed.lstrip()):
        # The file is valid YAML, so the line may also be where it was meant to be.
        return replace(first, hint=f"if this line is out of place, {hint}; if not, {first.hint}")
    if first.where != where:
        return error("bad-yaml", mend.summary, where, hint)
    return replace(first, summary=first.summary if first.code == "cut-text" else mend.summary, hint=hint)


def _mends(lines: list[str], first: Finding, errors: list[Finding]) -> list[tuple[int, Mend]]:
    """Each mend with the index of its line, the likeliest first."""
    assert first.where
    filled = [index for index, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    uses = Counter(key for index in filled for key in _KEY.findall(lines[index]))
    margins = Margins([lines[index] for index in filled])
    blamed = [
        bisect_left(filled, (one.where.line or 1) - 1)
        for one in (first, *errors[:2])
        if one.where and one.where.file == first.where.file
    ]
    may_move = any(one.code in _MISPLACED for one in errors)
    found = list(margins.section_mends())
    for place in dict.fromkeys(near for one in blamed for near in margins.suspects(one)):
        line = margins.lines[place]
        if len(line) <= _LONGEST_LINE:
            keys = _KNOWN_KEYS | set(uses - Counter(_KEY.findall(line)))
            moves = margins.mends(place) if may_move else ()
            found += [(place, mend) for mend in (*punctuation_mends(line, keys), *moves)]
    # YAML stops after a slip, but any other error is most often on the line of its slip.
    found.sort(key=lambda pair: (first.code != "bad-yaml" and pair[0] not in blamed, pair[1].odds))
    return [(filled[place], mend) for place, mend in found]
