"""Turns two texts into one in which the words that were cut and added are marked."""

import difflib
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_TOKEN = re.compile(r"\[[^][\s]+\]|\d+(?:[.,]\d+)*|\w+(?:['’]\w+)*|\s+|.")
_LONGEST = 2000  # tokens; matching takes the square of that
_CONTEXT = 8  # words that are kept on each side of a change


class MarkedRun(NamedTuple):
    """Words that both texts have, or only the old one, or only the new. `became` is a whole value's arrow."""

    text: str
    mark: Literal["same", "cut", "added", "became"] = "same"


Marked = tuple[MarkedRun, ...]


def became(old: str, new: str) -> Marked:
    """`2 → 5`."""
    return MarkedRun(old, "cut"), MarkedRun(" → ", "became"), MarkedRun(new, "added")


def marked(old: str, new: str) -> Marked:
    before, now = _TOKEN.findall(old), _TOKEN.findall(new)
    if max(len(before), len(now)) > _LONGEST:
        return MarkedRun(old, "cut"), MarkedRun(new, "added")
    spans: list[tuple[bool, str, str]] = []
    for tag, i, j, k, m in difflib.SequenceMatcher(None, before, now, autojunk=False).get_opcodes():
        cut, added = "".join(before[i:j]), "".join(now[k:m])
        # Changes with only a space between them read better as one.
        differs = tag != "equal" or (cut.isspace() and bool(spans) and j < len(before))
        if differs and spans and spans[-1][0]:
            _, earlier_cut, earlier_added = spans.pop()
            cut, added = earlier_cut + cut, earlier_added + added
        spans.append((differs, cut, added))
    runs: list[MarkedRun] = []
    for differs, cut, added in spans:
        runs += [MarkedRun(cut, "cut"), MarkedRun(added, "added")] if differs else [MarkedRun(cut)]
    return tuple(run for run in runs if run.text)


def changed_lines(old: str, new: str) -> Iterator[Marked]:
    """Each paragraph that differs, held against the one that it is most like."""
    before, now = old.splitlines(), new.splitlines()
    for tag, i, j, k, m in difflib.SequenceMatcher(None, before, now, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        if j - i == m - k:
            yield from map(marked, before[i:j], now[k:m])
            continue
        left = before[i:j]
        for line in now[k:m]:
            if like := difflib.get_close_matches(line, left[:20], n=1, cutoff=0.5):
                at = left.index(like[0])
                yield from (marked(gone, "") for gone in left[:at])
                left = left[at + 1 :]
            yield marked("".join(like), line)
        yield from (marked(gone, "") for gone in left)


def abridged(runs: Marked) -> Marked:
    """Without the words that lie far from any change."""
    if not any(run.mark != "same" for run in runs):
        return runs
    short = []
    for place, run in enumerate(runs):
        words = run.text.split(" ")
        head = words[:_CONTEXT] if place else []
        tail = words[-_CONTEXT:] if place < len(runs) - 1 else []
        far = run.mark == "same" and len(words) > len(head) + len(tail) + 3
        short.append(MarkedRun(" ".join([*head, "…", *tail])) if far else run)
    return tuple(short)


def plain_runs(runs: Marked) -> list[str]:
    """Each run with signs for its mark. A whole value has its arrow, and needs none."""
    whole = any(run.mark == "became" for run in runs)
    forms = {} if whole else {"cut": "[-{}-]", "added": "{{+{}+}}"}
    return [forms.get(run.mark, "{}").format(re.sub(r"\s+", " ", run.text)) for run in runs]


def as_plain(runs: Marked) -> str:
    """`cost 2 → 5`, or `Draw [-two-]{+three+} cards`."""
    return "".join(plain_runs(runs))
