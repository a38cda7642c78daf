"""Turns `**bold**`, `*italic*`, line breaks and `[icon]` into styled tokens."""

import re
from collections.abc import Container
from typing import Literal, NamedTuple

_MARKUP = re.compile(r"(\\[*\[\]\\]|\*{1,3}|\[[^\[\]\n]+\]|\r\n|[\r\n\v\u2028\u2029])")


class RichToken(NamedTuple):
    """A stretch of rich text in one weight and slant, an icon, or the end of a line."""

    kind: Literal["text", "icon", "brackets", "break"]  # brackets that name no icon are text too
    text: str
    bold: bool = False
    italic: bool = False


def parse(source: str, icons: Container[str]) -> list[RichToken]:
    tokens = _MARKUP.split(source.strip("\r\n"))  # markup at the odd places
    toggles = _pair_stars(tokens)
    parsed = []
    bold = italic = False
    for index, token in enumerate(tokens):
        if used := toggles.get(index, 0):
            bold, italic = bold ^ (used >= 2), italic ^ (used != 2)
            token = token[used:]
        if not token:
            continue
        if index % 2 == 0 or token[0] == "*":
            parsed.append(RichToken("text", token, bold, italic))
        elif token[0] == "\\":
            parsed.append(RichToken("text", token[1], bold, italic))
        elif token[0] != "[":
            parsed.append(RichToken("break", "\n"))
        elif token[1:-1] in icons:
            parsed.append(RichToken("icon", token[1:-1]))
        else:
            parsed.append(RichToken("brackets", token, bold, italic))
    return parsed


def _pair_stars(tokens: list[str]) -> dict[int, int]:
    """How many stars of each run are markup. Stars with no partner, and `2*3`, stay text."""
    used: dict[int, int] = {}
    open_at: dict[int, int] = {}
    for index in range(1, len(tokens), 2):
        if tokens[index][0] != "*":
            continue
        before = "".join(tokens[max(index - 2, 0) : index])[-1:] or " "
        after = "".join(tokens[index + 1 : index + 3])[:1] or " "
        if tokens[index] == "*" and before.isdigit() and after.isdigit():
            continue
        for stars in {1: (1,), 2: (2,), 3: (2, 1)}[len(tokens[index])]:
            if stars in open_at and not before.isspace():
                for end in (open_at.pop(stars), index):
                    used[end] = used.get(end, 0) + stars
            elif not after.isspace():
                open_at[stars] = index
    return used
