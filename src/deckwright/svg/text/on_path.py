"""Turns a straight line of text into letters that follow the path of a `<textPath>`."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckwright.display.face import BLACK, Glyphs
from deckwright.geometry import Matrix, Outline, compose, extent, scaling, transformed, translation
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.parse.outlines import Outlines
from deckwright.svg.parse.properties import SHAPES
from deckwright.svg.parse.svg_document import SvgDocument, href
from deckwright.svg.parse.values import BadValue
from deckwright.svg.text.content import PositionChange
from deckwright.svg.text.positioning import PlacedText
from deckwright.text.font import Word
from deckwright.text.fragments import TextSpan
from deckwright.text.runs import PlacedIcon, Run

_STEPS = 32  # straight pieces for a curve

_Point = tuple[float, float]


class TextPath(NamedTuple):
    """What a `<textPath>` says."""

    outline: Outline
    start: float  # its `startOffset`
    share: float  # the same, where that is a share of the path's length
    backwards: bool


class BentText(NamedTuple):
    """Single letters, each with the matrix that puts it on the path."""

    placed: PlacedText
    poses: list[Matrix]
    spills: bool  # whether a letter falls off the path's end, or meets the first again


def path_of(text: Element, node: StyledElement, document: SvgDocument, outlines: Outlines) -> TextPath | None:
    if (element := text.find("textPath")) is None:
        return None
    if len(text.findall("textPath")) > 1 or _letters_in(text) != _letters_in(element):
        raise BadValue("this text is only partly on a path", "give each part a <text> of its own")
    target = document.find((href(element) or "").removeprefix("#"), "href")
    shape = document.cascade.styled(target, node.style)
    if shape.tag not in SHAPES:
        raise BadValue(f"text cannot follow a <{shape.tag}>", "refer to a <path> or another shape")
    outline, offset = transformed(outlines.of(shape), shape.matrix), element.get("startOffset", "0")
    number, unit = values.quantity("startOffset", offset)
    whole = 100 if unit == "%" else shape.length("pathLength")
    start, share = (0.0, number / whole) if whole else (node.style.length("startOffset", offset), 0.0)
    return TextPath(outline, start, share, element.get("side") == "right")


def in_line(parts: Sequence[TextSpan | PositionChange]) -> list[TextSpan | PositionChange]:
    """On a path `y` means nothing, and a line break is a space."""

    def levelled(part: TextSpan | PositionChange) -> TextSpan | PositionChange:
        if isinstance(part, PositionChange):
            return part._replace(y=None)
        return part._replace(content=" ") if part.content == "\n" else part

    return [levelled(part) for part in parts]


def fitted(line: PlacedText, path: TextPath, least: float) -> BentText:
    """In `line`, x is the distance along the path, and y the distance from it.

    Text that is too long shrinks towards its `startOffset`, as far as the scale `least`.
    """
    track = _Track(path)
    start = path.start + path.share * track.length
    letters = [letter for part in line for letter in (_letters(part) if isinstance(part, Run) else [part])]
    scale = max(_fitting_scale(letters, track, start), least)
    return _bent(letters if scale == 1 else [_scaled(letter, scale) for letter in letters], track, start)


def _fitting_scale(letters: PlacedText, track: "_Track", start: float) -> float:
    left = min((_span(letter)[0] for letter in letters), default=0.0)
    right = max((_span(letter)[1] for letter in letters), default=0.0)
    sides = (
        [(right - left, track.length)] if track.closed else [(-left, start), (right, track.length - start)]
    )
    return min([1.0, *(room / need for need, room in sides if need > 0)])


def _scaled(letter: Run | PlacedIcon, scale: float) -> Run | PlacedIcon:
    if isinstance(letter, PlacedIcon):
        return letter._replace(box=letter.box.transformed(scaling(scale)))
    size, x, y, width = (length * scale for length in (letter.size, letter.x, letter.y, letter.width))
    ink = letter.ink and letter.ink.transformed(scaling(scale))
    return letter._replace(size=size, x=x, y=y, width=width, ink=ink)


def _span(letter: Run | PlacedIcon) -> tuple[float, float]:
    return (letter.x, letter.x + letter.width) if isinstance(letter, Run) else letter.box[::2]


def _bent(letters: PlacedText, track: "_Track", start: float) -> BentText:
    spans = [_span(letter) for letter in letters]
    inked = [span for it, span in zip(letters, spans, strict=True) if isinstance(it, PlacedIcon) or it.ink]
    middles = [start + sum(span) / 2 for span in inked] or [0.0]
    if track.closed:
        spills = max(middles) - min(middles) > track.length
    else:
        spills = min(middles) < 0 or max(middles) > track.length
    poses = [
        compose(track.pose(start + left, start + right), translation(-(left + right) / 2, 0.0))
        for left, right in spans
    ]
    return BentText(letters, poses, spills)


class _Track:
    """A path as straight pieces, measured from its start."""

    def __init__(self, path: TextPath) -> None:
        pieces = [piece for piece in _pieces(path.outline) if math.dist(*piece) > 0]
        if not pieces:
            raise BadValue("the path of this text has no length", "draw the path, or take the text off it")
        self._pieces = [(end, start) for start, end in reversed(pieces)] if path.backwards else pieces
        self._ends = list(accumulate(math.dist(*piece) for piece in self._pieces))
        self.length = self._ends[-1]
        self.closed = math.dist(pieces[0][0], pieces[-1][1]) < self.length / 1000

    def pose(self, left: float, right: float) -> Matrix:
        """For a letter between two distances: the origin moves to its middle, and x turns along the path."""
        middle, reach = (left + right) / 2, max((right - left) / 2, self.length / 1e6)
        (x0, y0), (x1, y1) = self._at(middle - reach), self._at(middle + reach)
        angle = math.atan2(y1 - y0, x1 - x0)
        return (math.cos(angle), math.sin(angle), -math.sin(angle), math.cos(angle), *self._at(middle))

    def _at(self, distance: float) -> _Point:
        """An open path carries straight on past its ends."""
        distance = distance % self.length if self.closed else distance
        index = min(bisect_left(self._ends, distance), len(self._ends) - 1)
        start, end = self._pieces[index]
        back = (self._ends[index] - distance) / math.dist(start, end)
        return end[0] + (start[0] - end[0]) * back, end[1] + (start[1] - end[1]) * back


def _pieces(outline: Outline) -> Iterator[tuple[_Point, _Point]]:
    first = here = (0.0, 0.0)
    for verb, numbers in outline:
        end = (numbers[-2], numbers[-1]) if numbers else first
        if verb == "M":
            first = end
        elif verb == "C":
            xs, ys = (here[0], *numbers[::2]), (here[1], *numbers[1::2])
            yield from pairwise((_cubic(xs, n / _STEPS), _cubic(ys, n / _STEPS)) for n in range(_STEPS + 1))
        else:
            yield here, end
        here = end


def _cubic(controls: tuple[float, ...], t: float) -> float:
    a, b, c, d = controls
    return (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t * t * (1 - t) * c + t**3 * d


def _letters(run: Run) -> Iterator[Run]:
    """A letter keeps its accents."""
    x, unit = run.x, run.size / run.font.units
    for word in run.words:
        starts = [index for index, text in enumerate(word.texts) if text or not index]
        for start, end in pairwise([*starts, len(word.glyphs)]):
            part = slice(start, end)
            advances, offsets = word.advances[part], word.offsets and word.offsets[part]
            letter = Word(word.glyphs[part], advances, offsets, word.texts[part], sum(advances), None)
            letter = _with_ink(letter, run)
            ink = letter.ink and letter.ink.transformed((unit, 0.0, 0.0, unit, x, run.y))
            yield run._replace(x=x, words=(letter,), width=letter.width * unit, ink=ink)
            x += letter.width * unit


def _with_ink(word: Word, run: Run) -> Word:
    glyphs = Glyphs(run.font, run.font.units, 0.0, 0.0, (word,), BLACK, None)
    return replace(word, ink=extent(glyphs.outline()))


def _letters_in(element: Element) -> str:
    return "".join("".join(element.itertext()).split())
