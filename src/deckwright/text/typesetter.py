"""Turns styled spans into lines. Cards, manuals and the captions of sheets are all set through this."""

import itertools
import math
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from deckwright.text import bidi
from deckwright.text.break_points import Break, good_breaks, letter_breaks, unicode_breaks
from deckwright.text.fragments import Fragment, TextSpan, plain_text, shape_spans
from deckwright.text.line_break import TextLine, wrap

# Old-style figures would make 0 look like o, and 1 like I, in a text full of ranks.
LINING_FIGURES = (("lnum", 1),)


class ShapedText:
    """Text that is shaped once, and can then be broken into lines of any width.

    Without `rtl`, each paragraph runs the way its first letter does. Raises MissingGlyphs.
    """

    def __init__(self, spans: Sequence[TextSpan], rtl: bool | None = None) -> None:
        text = plain_text(spans)
        if not text.isascii():
            spans = [_composed(span) for span in spans]
            text = plain_text(spans)
        self._spans, self._text = spans, text
        self._directions, self._levels = _ordered(text, rtl)
        self.starts_rtl = self._directions[0]
        self._breaks = dict.fromkeys(good_breaks(text), Break.GOOD)
        within_words = {at for at in self._breaks if text[at - 1] not in " \n"}
        self._fragments = shape_spans(spans, self._levels, within_words)

    def lines(self, width: float = math.inf) -> list[TextLine]:
        """A word that is wider than `width` is left whole, on a line that is too wide."""
        return wrap(self._fragments, self._breaks, self._directions, width)

    def by_span(self) -> list[list[Fragment]]:
        """The fragments of each span."""
        starts = itertools.accumulate((len(plain_text([span])) for span in self._spans), initial=0)
        return [
            [self._fragments[at] for at in range(start, end) if at in self._fragments]
            for start, end in itertools.pairwise(starts)
        ]

    def widths(self) -> tuple[float, float]:
        """The least width that breaks no word, and the most that the text can use."""
        least, most = (max((it.width for it in self.lines(width)), default=0.0) for width in (0.0, math.inf))
        return least, most

    def lines_with_last_resorts(self, width: float) -> list[TextLine]:
        """Like `lines`, but a word that is too wide is broken where Unicode allows."""
        return self._at_unicode_breaks(width)

    def flowed(self, width: float, balanced: bool, shortest_last: float) -> list[TextLine]:
        """For a column: a word that is too wide is broken, and a short last line takes a word from above."""
        lines = self.lines(width)
        if any(line.width > width + 0.01 for line in lines):
            return self._broken(width)
        if len(lines) > 1 and balanced:
            return self._balanced(lines, width)
        if len(lines) > 1 and lines[-2].wrapped and lines[-1].width < shortest_last:
            for share in (0.98, 0.96, 0.94, 0.92):
                narrower = self.lines(width * share)
                if len(narrower) == len(lines) and narrower[-1].width > lines[-1].width:
                    return narrower
        return lines

    def _balanced(self, lines: list[TextLine], width: float) -> list[TextLine]:
        """As many lines, but of more even length."""
        for step in range(19, 9, -1):
            narrower = self.lines(width * step / 20)
            if len(narrower) > len(lines):
                break
            lines = narrower
        return lines

    @cached_property
    def _at_unicode_breaks(self) -> Callable[[float], list[TextLine]]:
        return self._with_last_resorts(unicode_breaks(self._text))

    def _with_last_resorts(self, offsets: set[int]) -> Callable[[float], list[TextLine]]:
        """Like `lines`, but a word that is too wide is broken at these offsets."""
        breaks = dict.fromkeys(offsets, Break.LAST_RESORT) | self._breaks
        return partial(wrap, shape_spans(self._spans, self._levels, breaks), breaks, self._directions)

    def _broken(self, width: float) -> list[TextLine]:
        """Where Unicode allows, and then between the letters of whatever is still too wide."""
        offsets = unicode_breaks(self._text)
        fragments = shape_spans(self._spans, self._levels, offsets)
        for start, end in itertools.pairwise([0, *sorted(offsets), len(self._text)]):
            word = self._text[start:end].rstrip(" \n")
            if sum(fragments[at].width for at in range(start, start + len(word)) if at in fragments) > width:
                offsets.update(start + at for at in letter_breaks(word))
        return self._with_last_resorts(offsets)(width)


def _composed(span: TextSpan) -> TextSpan:
    content, type_ = span
    return TextSpan(unicodedata.normalize("NFC", content), type_) if isinstance(content, str) else span


def _ordered(text: str, rtl: bool | None) -> tuple[list[bool], list[int]]:
    """Whether each paragraph runs right to left, and each character's level, unless all are 0."""
    if not rtl and bidi.is_one_way(text):
        return [False] * (text.count("\n") + 1), []
    # A paragraph without letters, such as a row of numbers and icons, goes with the one before it.
    direction = bool(bidi.runs_right_to_left(text)) if rtl is None else rtl
    directions, levels = [], []
    for paragraph in text.split("\n"):
        if rtl is None and (own := bidi.runs_right_to_left(paragraph)) is not None:
            direction = own
        directions.append(direction)
        levels += [*bidi.levels(paragraph, direction), int(direction)]
    return directions, levels
