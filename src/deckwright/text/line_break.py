"""Turns fragments and a width into lines."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from deckwright.text.break_points import SOFT_HYPHEN, Break
from deckwright.text.fragments import Fragment, TextStyle, hyphen, hyphenated, widened

_SLACK = 1e-6  # text that fits exactly must not fail by a rounding error
_RAGGED = 2.5  # a word is hyphenated only if its line would otherwise be this many ems short
_MOST_HYPHENS = 2  # on lines in a row


class TextLine(NamedTuple):
    """The fragments of one line, in reading order."""

    fragments: list[Fragment]
    width: float
    above: float  # its height over the baseline
    below: float
    wrapped: bool  # it ends because the box does
    rtl: bool  # its paragraph runs right to left
    paragraph: int = 0  # its place among those of a box


class FittedLines(NamedTuple):
    """Lines, measured at full size, and the scale at which they are to be drawn."""

    lines: list[TextLine]
    scale: float

    @property
    def width(self) -> float:
        return self.scale * max([line.width for line in self.lines])

    @property
    def height(self) -> float:
        return self.scale * sum([line.above + line.below for line in self.lines])

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + _SLACK and self.height <= height + _SLACK


def wrap(
    fragments: Mapping[int, Fragment], breaks: Mapping[int, Break], directions: Sequence[bool], width: float
) -> list[TextLine]:
    """Break lines greedily. A word wider than `width`, with no break in it, makes a line that is too wide.

    Fragments and breaks are under their offsets. `directions` says which paragraphs run right to left.
    """
    lines: list[TextLine] = []
    ordered = list(fragments.values())
    width += _SLACK
    start = good = poor = paragraph = 0  # `good` and `poor` are the latest breaks of each kind
    used = used_at_good = used_at_poor = 0.0
    for index, (offset, fragment) in enumerate(fragments.items()):
        text = fragment.text
        if text == " ":  # a space neither starts a line nor overfills one
            used += fragment.width
            continue
        if text == "\n":
            lines.append(_line(ordered[start:index], fragment.type, False, directions[paragraph]))
            start, used, paragraph = index + 1, 0.0, paragraph + 1
            continue
        if offset in breaks:
            previous = ordered[index - 1]
            if previous.text[-1] != SOFT_HYPHEN or used + hyphen(previous).width <= width:
                if breaks[offset] is Break.GOOD:
                    good, used_at_good = index, used
                else:
                    poor, used_at_poor = index, used
        used += fragment.width
        while used > width:
            parts = None
            if fragment.type.hyphenator and not _has_soft_hyphen(ordered[max(index - 1, 0) : index + 1]):
                is_last = index + 1 == len(ordered) or ordered[index + 1].text == "\n"
                too_short = width - used_at_good > _RAGGED * fragment.type.size
                if good <= start or (too_short and not is_last and not _end_in_hyphens(lines)):
                    parts = hyphenated(fragment, width - used + fragment.width)
            if parts:
                head, fragment = parts
                lines.append(
                    _line([*ordered[start:index], *head], fragment.type, True, directions[paragraph])
                )
                ordered[index], start, used = fragment, index, fragment.width
                continue
            if good <= start and poor <= start:
                break
            end, taken = (good, used_at_good) if good > start else (poor, used_at_poor)
            lines.append(_line(ordered[start:end], fragment.type, True, directions[paragraph]))
            start, used, used_at_poor = end, used - taken, used_at_poor - taken
    if ordered:
        lines.append(_line(ordered[start:], ordered[-1].type, False, directions[paragraph]))
    return lines


def _has_soft_hyphen(fragments: Sequence[Fragment]) -> bool:
    """Whoever types one has said where the word breaks."""
    return any(SOFT_HYPHEN in fragment.text for fragment in fragments)


def _end_in_hyphens(lines: Sequence[TextLine]) -> bool:
    last = lines[-_MOST_HYPHENS:]
    return (
        sum(line.wrapped and line.fragments[-1].text.endswith("-") for line in last if line.fragments)
        == _MOST_HYPHENS
    )


def _line(content: Sequence[Fragment], empty: TextStyle, wrapped: bool, rtl: bool) -> TextLine:
    fragments = list(content)
    while wrapped and fragments and fragments[-1].text == " ":
        fragments.pop()
    if wrapped and fragments and fragments[-1].text[-1] == SOFT_HYPHEN:
        fragments.append(hyphen(fragments[-1]))
    types = {fragment.type for fragment in fragments} or {empty}
    # Spacing follows each letter, but after the last it would push centred text off centre.
    width = sum([fragment.width for fragment in fragments]) - (
        fragments[-1].type.letter_spacing if fragments else 0.0
    )
    tallest = max(types, key=attrgetter("line_height", "above"))
    return TextLine(fragments, width, tallest.above, tallest.below, wrapped, rtl)


def justified(line: TextLine, width: float) -> TextLine:
    spaces = sum(fragment.text == " " for fragment in line.fragments)
    if not (line.wrapped and spaces):
        return line
    extra = (width - line.width) / spaces
    fragments = [
        widened(fragment, extra) if fragment.text == " " else fragment for fragment in line.fragments
    ]
    return line._replace(fragments=fragments, width=width)
