"""Turns mixed left-to-right and right-to-left text into its order on the line.

This is the implicit part of Unicode's bidirectional algorithm: direction marks work, and explicit
embeddings and isolates are ignored.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")
# A letter for each class lets the rules be written as substitutions. E and A are European and
# Arabic numbers, B is an Arabic letter, M a mark, and N is neutral.
_CLASSES = {"L": "L", "R": "R", "AL": "B", "EN": "E", "AN": "A", "ES": "+", "ET": "%", "CS": ",", "NSM": "M"}


def starts_right_to_left(text: str) -> bool:
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def levels(paragraph: str, rtl: bool) -> list[int]:
    """Each character's level: odd ones run right to left."""
    base = "R" if rtl else "L"
    kinds = base + "".join(_CLASSES.get(unicodedata.bidirectional(c), "N") for c in paragraph)
    kinds = re.sub(r"(.)M+", lambda run: run[1] * len(run[0]), kinds)
    kinds = re.sub(r"B[^LR]*", lambda run: run[0].replace("E", "A").replace("B", "R"), kinds)
    kinds = re.sub(r"(?<=A),(?=A)", "A", re.sub(r"(?<=E)[+,](?=E)", "E", kinds))
    kinds = re.sub(r"%+(?=E)|(?<=E)%+", lambda run: "E" * len(run[0]), kinds)
    kinds = re.sub(r"L[^R]*", lambda run: run[0].replace("E", "L"), re.sub(r"[+,%]", "N", kinds))
    kinds = base + _pair_brackets(paragraph, kinds[1:], base) + base
    kinds = re.sub(r"(?<=[REA])N+(?=[REA])", lambda run: "R" * len(run[0]), kinds)
    kinds = re.sub(r"(?<=L)N+(?=L)", lambda run: "L" * len(run[0]), kinds).replace("N", base)
    level = {"L": 2 if rtl else 0, "R": 1, "E": 2, "A": 2}
    return [level[kind] for kind in kinds[1:-1]]


def _pair_brackets(text: str, kinds: str, base: str) -> str:
    """Both brackets of a pair take one direction, so that they face each other."""
    resolved = list(kinds)
    strong = kinds.replace("E", "R").replace("A", "R")
    for pair in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", text):
        start, end = pair.start(), pair.end() - 1
        inside = strong[start:end].replace("N", "")
        if inside:
            before = (base + strong[:start].replace("N", ""))[-1]
            resolved[start] = resolved[end] = base if base in inside else before
    return "".join(resolved)


def reorder(items: Sequence[T], item_levels: Sequence[int]) -> list[T]:
    """A line's items from left to right."""
    order = list(range(len(items)))
    for level in range(max(item_levels, default=0), 0, -1):
        marks = "".join("x" if item_levels[index] >= level else " " for index in order)
        for run in re.finditer("x+", marks):
            order[run.start() : run.end()] = reversed(order[run.start() : run.end()])
    return [items[index] for index in order]
