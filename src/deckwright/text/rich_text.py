"""Turns `**bold**`, `*italic*`, line breaks, `[icon]`, `[words]{style}` and keywords into styled tokens."""

import itertools
import re
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from deckwright.findings import Finding, nearest, warning
from deckwright.game.vocabulary import Keyword, Vocabulary, WordStyle
from deckwright.text.stars import markup_stars

_TYPED_BREAK = r"\\r\\n|\\n|(?i:<br ?/?>)"
_REAL_BREAK = r"\r\n|[\r\n\v\u2028\u2029]"
_ESCAPE = r"\\(?:[*\[\]\\]|<(?=(?i:br ?/?>)))"
# A typed break at the end of a line is that line's end, and not a second one.
_BREAK = re.compile(rf"(?:{_TYPED_BREAK})(?: *(?:{_REAL_BREAK}))?|{_REAL_BREAK}")
_MARKUP = re.compile(rf"({_ESCAPE}|\*{{1,3}}|{_BREAK.pattern}|\[(?:(?!{_TYPED_BREAK})[^\[\]\n])+\])")
# The words may hold icons. An escape is matched only to be passed over.
_STYLED = re.compile(r"\\.|\[(?P<words>(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])++)\]\{(?P<name>[^{}\s]+)\}")
_UNSTYLED = WordStyle()


class RichToken(NamedTuple):
    """A stretch of rich text in one weight, slant and style, an icon, or the end of a line."""

    kind: Literal["text", "icon", "brackets", "break"]  # brackets that name no icon are text too
    text: str
    bold: bool = False
    italic: bool = False
    style: WordStyle = _UNSTYLED
    keyword: Keyword | None = None


def parse(source: str, icons: Container[str], vocabulary: Vocabulary | None = None) -> list[RichToken]:
    """Line ends before and after the text are left out, unless they are all that there is."""
    vocabulary = vocabulary or Vocabulary()
    pieces = list(_pieces(source.strip("\r\n") or source, icons, vocabulary))
    toggles = _toggles(pieces) if "*" in source else {}
    parsed: list[RichToken] = []
    bold = italic = False
    for index, (text, is_markup, style) in enumerate(pieces):
        if used := toggles.get(index, 0):
            bold, italic = bold ^ (used >= 2), italic ^ (used != 2)
            text = text[used:]
        if not text:
            continue
        like = RichToken("text", text, bold, italic, style)
        if not is_markup or text[0] == "*":
            parsed += _with_keywords(like, vocabulary)
        elif _BREAK.match(text):
            parsed.append(RichToken("break", "\n"))
        elif text[0] == "\\":
            parsed.append(like._replace(text=text[1]))
        elif text[1:-1] in icons:
            parsed.append(RichToken("icon", text[1:-1], style=style))
        else:
            parsed += _with_keywords(like._replace(kind="brackets"), vocabulary)
    return parsed


def check_styles(source: str, vocabulary: Vocabulary) -> Iterator[Finding]:
    """Warns of `[words]{name}` where the name narrowly misses a style's."""
    for name in (match["name"] for match in _STYLED.finditer(source) if match["name"]):
        if name not in vocabulary.styles and (meant := nearest(name, vocabulary.styles)):
            summary = f"`{{{name}}}` names no style, and prints as text"
            yield warning("unknown-style", summary, hint=f"did you mean `{{{meant}}}`?")


class _Piece(NamedTuple):
    text: str
    is_markup: bool
    style: WordStyle


def _pieces(source: str, icons: Container[str], vocabulary: Vocabulary) -> Iterator[_Piece]:
    stretches, start = [], 0
    for match in _STYLED.finditer(source) if vocabulary.styles else ():
        if style := vocabulary.styles.get(match["name"]):
            words = f"[{match['words']}]" if match["words"] in icons else match["words"]
            stretches += [(source[start : match.start()], _UNSTYLED), (words, style)]
            start = match.end()
    for words, style in (*stretches, (source[start:], _UNSTYLED)):
        yield from (_Piece(text, at % 2 == 1, style) for at, text in enumerate(_MARKUP.split(words)))


def _with_keywords(token: RichToken, vocabulary: Vocabulary) -> Iterator[RichToken]:
    for words, keyword in vocabulary.split(token.text):
        if keyword:
            yield token._replace(
                kind="text", text=words, style=token.style.over(keyword.style), keyword=keyword
            )
        else:
            yield token if words == token.text else token._replace(kind="text", text=words)


def _toggles(pieces: list[_Piece]) -> dict[int, int]:
    """For each piece that is a run of stars, how many of them are markup."""
    texts = ["\n" if piece.is_markup and _BREAK.match(piece.text) else piece.text for piece in pieces]
    starts = list(itertools.accumulate(map(len, texts), initial=0))
    stars = {starts[index]: index for index, it in enumerate(pieces) if it.is_markup and it.text[0] == "*"}
    used = markup_stars("".join(texts), {at: len(texts[index]) for at, index in stars.items()})
    return {stars[at]: count for at, count in used.items()}
