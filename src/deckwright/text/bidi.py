"""Turns mixed left-to-right and right-to-left text into its order on the line.

This is Unicode's bidirectional algorithm (UAX 9). Comments such as W1 name its rules.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_ISOLATES = ("LRI", "RLI", "FSI")
_EMBEDDINGS = ("LRE", "RLE", "LRO", "RLO")
_PASSED_OVER = (*_EMBEDDINGS, "PDF", "BN")
_BLANK = ("WS", "PDI", *_ISOLATES, *_PASSED_OVER)
_TURNING = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))
_JOINERS = "\u200c\u200d"
_DEEPEST, _MOST_OPEN_BRACKETS = 125, 63
# A letter for each class lets the rules be written as substitutions. E and A are European and
# Arabic numbers, B is an Arabic letter, M a mark, and N is neutral.
_LETTERS = {"L": "L", "R": "R", "AL": "B", "EN": "E", "AN": "A", "ES": "+", "ET": "%", "CS": ",", "NSM": "M"}
# Any other bracket is closed by the next character.
_CLOSED_BY = {"[": "]", "{": "}", "［": "］", "｛": "｝", "\u298d": "\u2990", "\u298f": "\u298e"}


class _Embedding(NamedTuple):
    level: int
    override: str = ""
    opened_at: int | None = None  # set for an isolate


def is_one_way(text: str) -> bool:
    """Whether nothing in the text runs right to left."""
    return text.isascii() or _TURNING.isdisjoint(map(unicodedata.bidirectional, text))


def runs_right_to_left(paragraph: str) -> bool | None:
    """The way of its first letter, if it has one."""
    return _first_direction(_classes(paragraph), 0, isolated=False)


def levels(paragraph: str, rtl: bool) -> list[int]:
    """Each character's level: odd ones run right to left."""
    classes, base = _classes(paragraph), int(rtl)
    embedded, letters, isolates = _explicit(classes, base)
    kept = [at for at, kind in enumerate(classes) if kind not in _PASSED_OVER]
    around = [base, *(embedded[at] for at in kept), base]
    resolved = list(embedded)
    for sequence in _run_sequences(kept, embedded, isolates):
        places = [kept[index] for index in sequence]
        level = embedded[places[0]]
        after = base if classes[places[-1]] in _ISOLATES else around[sequence[-1] + 2]
        start, end = ("LR"[max(level, other) % 2] for other in (around[sequence[0]], after))
        text, kinds = ("".join([source[at] for at in places]) for source in (paragraph, letters))
        kinds = _paired(text, _weak(start + kinds), "LR"[level % 2])
        for at, kind in zip(places, _neutral(kinds + end, "LR"[level % 2])[1:-1], strict=True):
            resolved[at] += (kind != "R") if level % 2 else {"L": 0, "R": 1}.get(kind, 2)  # I1, I2
    for at, kind in enumerate(classes):
        if at and kind in _PASSED_OVER:  # a joiner or a soft hyphen must stay in its word
            resolved[at] = resolved[at - 1]
    trailing = True
    for at in reversed(range(len(classes))):  # L1
        trailing = classes[at] in ("S", "B") or (trailing and classes[at] in _BLANK)
        if trailing and paragraph[at] not in _JOINERS:
            resolved[at] = base
    return resolved


def reorder(items: Sequence[T], item_levels: Sequence[int]) -> list[T]:
    """A line's items from left to right."""
    order = list(range(len(items)))
    for level in range(max(item_levels, default=0), 0, -1):
        marks = "".join("x" if item_levels[index] >= level else " " for index in order)
        for run in re.finditer("x+", marks):
            order[run.start() : run.end()] = reversed(order[run.start() : run.end()])
    return [items[index] for index in order]


def _classes(text: str) -> list[str]:
    return [unicodedata.bidirectional(character) or "L" for character in text]


def _first_direction(classes: Sequence[str], start: int, isolated: bool) -> bool | None:
    """P2 and P3."""
    depth = 0
    for at in range(start, len(classes)):
        kind = classes[at]
        if kind in ("L", "R", "AL") and not depth:
            return kind != "L"
        if isolated and (depth > _DEEPEST or (kind == "PDI" and not depth)):
            break
        depth = max(depth + (kind in _ISOLATES) - (kind == "PDI"), 0)
    return None


def _explicit(classes: Sequence[str], base: int) -> tuple[list[int], str, dict[int, int]]:
    """X1 to X8: each character's level and letter, and where each isolate's end has its start."""
    stack, embedded, letters, isolates = [_Embedding(base)], [], [], {}
    excess_isolates = excess_embeddings = 0
    for at, kind in enumerate(classes):
        if kind == "PDI" and excess_isolates:
            excess_isolates -= 1
        elif kind == "PDI" and any(entry.opened_at is not None for entry in stack):
            while (opened_at := stack.pop().opened_at) is None:
                pass
            isolates[at], excess_embeddings = opened_at, 0
        elif kind == "PDF" and not excess_isolates:
            if excess_embeddings:
                excess_embeddings -= 1
            elif len(stack) > 1 and stack[-1].opened_at is None:
                stack.pop()
        elif kind == "B":
            del stack[1:]
        embedded.append(stack[-1].level)
        letters.append(stack[-1].override or _LETTERS.get(kind, "N"))
        if kind in _ISOLATES or kind in _EMBEDDINGS:
            level = stack[-1].level + 1
            if level <= _DEEPEST:
                rtl = _first_direction(classes, at + 1, isolated=True) if kind == "FSI" else kind[0] == "R"
                level += level % 2 != bool(rtl)
            if level <= _DEEPEST and not (excess_isolates or excess_embeddings):
                override = kind[0] if kind[2] == "O" else ""
                stack.append(_Embedding(level, override, at if kind in _ISOLATES else None))
            elif kind in _ISOLATES:
                excess_isolates += 1
            elif not excess_isolates:
                excess_embeddings += 1
    return embedded, "".join(letters), isolates


def _run_sequences(kept: list[int], embedded: list[int], isolates: dict[int, int]) -> list[list[int]]:
    """X10: runs of one level, joined across the isolates that interrupt them, as indexes of `kept`."""
    ending_at: dict[int, list[int]] = {}
    for _, run in itertools.groupby(range(len(kept)), lambda index: embedded[kept[index]]):
        indexes = list(run)
        sequence = ending_at.pop(isolates.get(kept[indexes[0]], -1), [])
        sequence += indexes
        ending_at[kept[indexes[-1]]] = sequence
    return list(ending_at.values())


def _weak(kinds: str) -> str:
    """W1 to W7. The first letter is the direction that comes before the text."""
    kinds = re.sub(r"(.)M+", lambda run: run[1] * len(run[0]), kinds)
    kinds = re.sub(r"B[^LR]*", lambda run: run[0].replace("E", "A").replace("B", "R"), kinds)
    kinds = re.sub(r"(?<=A),(?=A)", "A", re.sub(r"(?<=E)[+,](?=E)", "E", kinds))
    kinds = re.sub(r"(?<!%)%+(?=E)|(?<=E)%+", lambda run: "E" * len(run[0]), kinds)
    return re.sub(r"L[^R]*", lambda run: run[0].replace("E", "L"), re.sub(r"[+,%]", "N", kinds))


def _paired(text: str, kinds: str, own: str) -> str:
    """N0: both brackets of a pair take one direction, so that they face each other."""
    text = " " + text  # to keep step with `kinds`
    resolved = list(kinds)
    strong = list(kinds.replace("E", "R").replace("A", "R"))
    for start, end in sorted(_bracket_pairs(text, kinds)):
        if inside := set(strong[start:end]) - {"N"}:
            before = next(strong[at] for at in reversed(range(start)) if strong[at] != "N")
            for at in (start, end):
                resolved[at] = strong[at] = own if own in inside else before
                while (at := at + 1) < len(text) and unicodedata.bidirectional(text[at]) == "NSM":
                    resolved[at] = strong[at] = strong[at - 1]
    return "".join(resolved)


def _bracket_pairs(text: str, kinds: str) -> Iterator[tuple[int, int]]:
    """BD16."""
    opened: list[tuple[str, int]] = []
    for at, character in enumerate(text):
        if kinds[at] != "N" or not unicodedata.mirrored(character):
            continue
        bracket = unicodedata.normalize("NFC", character)
        if unicodedata.category(bracket) == "Ps":
            if len(opened) == _MOST_OPEN_BRACKETS:
                return
            opened.append((_CLOSED_BY.get(bracket) or chr(ord(bracket) + 1), at))
        elif depths := [depth for depth, (closer, _) in enumerate(opened) if closer == bracket]:
            yield opened[depths[-1]][1], at
            del opened[depths[-1] :]


def _neutral(kinds: str, own: str) -> str:
    """N1 and N2."""
    kinds = re.sub(r"(?<=[REA])N+(?=[REA])", lambda run: "R" * len(run[0]), kinds)
    return re.sub(r"(?<=L)N+(?=L)", lambda run: "L" * len(run[0]), kinds).replace("N", own)
