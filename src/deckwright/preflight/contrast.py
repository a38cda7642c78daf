"""Turns a face's text into warnings of words that can barely be seen on what lies under them.

The display list clears nearly all text. Only a run that it leaves in doubt is drawn and measured.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from deckwright import limits
from deckwright.display.face import Face, Glyphs, PrintedText
from deckwright.display.raster import Rasteriser
from deckwright.findings import shortened, warning
from deckwright.geometry import union
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.grounds import Grounds
from deckwright.preflight.letter_contrast import Contrasts, measure
from deckwright.preflight.lettering import Lettering, paint_of, run_of
from deckwright.preflight.placing import ItemSearch, Placed, flatten
from deckwright.units import Ink

_READABLE = 40  # grey levels of 255 between letters and their ground
_READABLE_WHEN_LARGE = 24
_VISIBLE = 10  # enough for what need only be noticed
_NONE = 3
_LARGE, _HUGE = 30.0, 48.0  # points
_FADED = 0.5  # of full strength
_PATTERN = 8  # times the same word on one face; more than its corners would hold
_HINTS: dict[Ink, str] = {
    "colour": "make the text or its ground lighter or darker, or give the text an outline",
    "bw": 'make the text or its ground lighter or darker; a layout can choose by `ink == "bw"`',
}


class _FaintWord(NamedTuple):
    says: str
    contrast: int


class _Neighbours:
    """Tells what a run of letters is for, from the others on its face."""

    def __init__(self, runs: list[Lettering]) -> None:
        self._runs = runs
        self._uses = Counter(
            word for letters in runs if isinstance(letters.part.item, Glyphs) for word in letters.says
        )

    def copies(self, letters: Lettering) -> list[Lettering]:
        """The run with its outline, shadows and halos, in painting order."""
        return [it for it in self._runs if it is letters or (it.lies_on(letters) and it.says == letters.says)]

    def contrast_needed(self, letters: Lettering) -> int:
        """A watermark, a pattern or an ornament needs little, and none where it was faded on purpose."""
        says = letters.says
        ornament = not any(character.isalnum() for word in says for character in word)
        pattern = all(self._uses[word] >= _PATTERN for word in says)
        if not (ornament or pattern or letters.size >= _LARGE):
            return _READABLE
        if paint_of(letters.part.item).alpha * letters.part.opacity <= _FADED:
            return 0
        if letters.size >= _LARGE and any(it.lies_on(letters) and it.says != says for it in self._runs):
            return 0
        return _VISIBLE if ornament or pattern or letters.size >= _HUGE else _READABLE_WHEN_LARGE


class ContrastCheck:
    """Cards that have the same letters on the same ground share one measurement."""

    def __init__(self, rasteriser: Rasteriser) -> None:
        self._rasteriser, self._grounds = rasteriser, Grounds()
        self._letters = ItemSearch(run_of)
        self._measured: dict[tuple[object, ...], list[Contrasts | None]] = {}

    def check(self, face: Face, inks: Sequence[Ink]) -> Iterator[tuple[Flaw, Ink]]:
        """A face in colour can be judged for one ink too, as its grey copy would be."""
        if not face.texts:
            return
        parts = list(self._opened(map(Placed, face.items)))
        runs = dict(islice(_runs(parts), limits.CONTRAST_RUNS))
        if not (doubtful := list(self._doubtful(parts, runs))):
            return
        neighbours = _Neighbours(list(runs.values()))
        for letters in doubtful:
            if (needed := neighbours.contrast_needed(letters)) and (text := _text_of(letters, face)):
                for ink, faint in self._faint_words(letters, neighbours, needed, face).items():
                    if faint and ink in inks:
                        yield _flaw(text, faint, ink), ink

    def _opened(self, parts: Iterator[Placed]) -> Iterator[Placed]:
        """Only the groups that hold letters are opened."""
        for part in parts:
            if self._letters.finds_inside(part.item):
                yield from self._opened(part.children())
            else:
                yield part

    def _doubtful(self, parts: list[Placed], runs: dict[int, Lettering]) -> Iterator[Lettering]:
        """Large letters are a ground too, for small ones that lie on them."""
        grounds = [
            at
            for at in range(len(parts))
            if (runs[at].size >= _LARGE if at in runs else not run_of(parts[at].item))
        ]
        veils = [at for at in grounds if self._grounds.may_veil(parts[at])]
        for first, block in _blocks(runs).items():
            under = [parts[at] for at in grounds if at < first]
            over = [parts[at] for at in veils if at > first]
            least = partial(self._grounds.least_contrast, parts[first], under, over)
            if least(union([letters.box for letters in block]) or block[0].box) < _READABLE:
                yield from (letters for letters in block if len(block) == 1 or least(letters.box) < _READABLE)

    def _faint_words(
        self, letters: Lettering, neighbours: _Neighbours, needed: int, face: Face
    ) -> dict[Ink, list[_FaintWord]]:
        """Of a word's copies, one that shows is enough."""
        copies = neighbours.copies(letters)
        measured = [self._measure(copy, copies[:place], face) for place, copy in enumerate(copies)]
        faint: dict[Ink, list[_FaintWord]] = {ink: [] for ink in _HINTS}
        for word, box, *contrasts in zip(letters.says, letters.word_boxes(), *measured, strict=True):
            if not box.transformed(letters.part.matrix).overlap(face.trim):
                continue
            for ink, words in faint.items():
                if (best := max((it[ink] for it in contrasts if it), default=needed)) < needed:
                    words.append(_FaintWord(word, best))
        return faint

    def _measure(self, letters: Lettering, beneath: list[Lettering], face: Face) -> list[Contrasts | None]:
        nearby = flatten(map(Placed, face.items), lambda part: part.touches(letters.box.grown(1)))
        key = (letters.part, tuple(beneath), *nearby)
        if key not in self._measured:
            self._measured[key] = measure(letters, beneath, face.items, self._rasteriser)
        return self._measured[key]


def _runs(parts: list[Placed]) -> Iterator[tuple[int, Lettering]]:
    for at, part in enumerate(parts):
        if (run := run_of(part.item)) and (box := part.bounds):
            yield at, Lettering(part, run, box)


def _blocks(runs: dict[int, Lettering]) -> dict[int, list[Lettering]]:
    """Neighbouring runs that are drawn one after another and alike, by the place of the first."""
    blocks: dict[int, list[Lettering]] = {}
    for at, letters in runs.items():
        if at - 1 not in runs or not letters.continues(runs[at - 1]):
            block = blocks[at] = []
        block.append(letters)
    return blocks


def _text_of(letters: Lettering, face: Face) -> PrintedText | None:
    """The `<text>` that a run belongs to. Lettering in an art file belongs to none."""
    assert letters.run.bounds
    box = letters.run.bounds.transformed(letters.part.matrix)
    said = set(filter(str.isalnum, "".join(letters.says).casefold()))
    around = [
        text for text in face.texts if text.ink.contains(box, 0.01) and said <= set(text.text.casefold())
    ]
    return min(around, key=lambda text: text.ink.area, default=None)


def _flaw(text: PrintedText, faint: list[_FaintWord], ink: Ink) -> Flaw:
    least = min(word.contrast for word in faint)
    summary = f"text {'cannot' if least < _NONE else 'can barely'} be seen on what lies under it"
    detail = f"the text: {shortened(' '.join(word.says for word in faint), 50)}"
    return Flaw(
        warning("low-contrast", summary, text.where, _HINTS[ink], detail=detail), -least, depends_on_ink=True
    )
