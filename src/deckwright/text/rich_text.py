"""Turns `**bold**`, `*italic*`, line breaks and `[icon]` into styled tokens."""

import itertools
import re
from collections.abc import Container
from typing import Literal, NamedTuple

from deckwright.text.stars import markup_stars

_TYPED_BREAK = r"\\r\\n|\\n|(?i:<br ?/?>)"
_REAL_BREAK = r"\r\n|[\r\n\v\u2028\u2029]"
_ESCAPE = r"\\(?:[*\[\]\\]|<(?=(?i:br ?/?>)))"
# A typed break at the end of a line is that line's end, and not a second one.
_BREAK = re.compile(rf"(?:{_TYPED_BREAK})(?: *(?:{_REAL_BREAK}))?|{_REAL_BREAK}")
_MARKUP = re.compile(rf"({_ESCAPE}|\*{{1,3}}|{_BREAK.pattern}|\[(?:(?!{_TYPED_BREAK})[^\[\]\n])+\])")


class RichToken(NamedTuple):
    """A stretch of rich text in one weight and slant, an icon, or the end of a line."""

    kind: Literal["text", "icon", "brackets", "break"]  # brackets that name no icon are text too
    text: str
    bold: bool = False
    italic: bool = False


def parse(source: str, icons: Container[str]) -> list[RichToken]:
    """Line ends before and after the text are left out, unless they are all that there is."""
    tokens = _MARKUP.split(source.strip("\r\n") or source)  # markup at the odd places
    toggles = _toggles(tokens) if "*" in source else {}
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
        elif _BREAK.match(token):
            parsed.append(RichToken("break", "\n"))
        elif token[0] == "\\":
            parsed.append(RichToken("text", token[1], bold, italic))
        elif token[1:-1] in icons:
            parsed.append(RichToken("icon", token[1:-1]))
        else:
            parsed.append(RichToken("brackets", token, bold, italic))
    return parsed


def _toggles(tokens: list[str]) -> dict[int, int]:
    """For each token that is a run of stars, how many of them are markup."""
    texts = ["\n" if index % 2 and _BREAK.match(token) else token for index, token in enumerate(tokens)]
    starts = list(itertools.accumulate(map(len, texts), initial=0))
    stars = {starts[index]: index for index in range(1, len(texts), 2) if texts[index][0] == "*"}
    used = markup_stars("".join(texts), {at: len(texts[index]) for at, index in stars.items()})
    return {stars[at]: count for at, count in used.items()}
