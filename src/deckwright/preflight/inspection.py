"""Runs every check on every side of every piece, in both inks, and gathers what they find.

All faces are drawn here, so the renderer's own errors show in `check` too.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from deckwright.display.face import Face
from deckwright.display.raster import Rasteriser
from deckwright.findings import Finding, Subject, listing
from deckwright.pieces.cuts import Cut
from deckwright.pieces.inventory import SIDES, Piece
from deckwright.preflight.bleed import BleedCheck
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.legibility import check_texts
from deckwright.preflight.resolution import ResolutionCheck
from deckwright.preflight.suits import SuitCheck
from deckwright.render.renderer import Renderer
from deckwright.units import Ink


class Preflight:
    """Keeps the flaws of the faces that it has seen, so that the preview checks only what a save changed."""

    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Face, dict[Cut, tuple[Flaw, ...]]] = WeakKeyDictionary()
        self._rasteriser = Rasteriser()
        self._resolution, self._suits = ResolutionCheck(), SuitCheck(self._rasteriser)

    def inspect(
        self, renderer: Renderer, track: Callable[[Sequence[Piece]], Iterable[Piece]] = iter
    ) -> list[Finding]:
        """The warnings. Errors in drawing go to the renderer's findings."""
        inventory, tally, bleed = renderer.inventory, _Tally(), BleedCheck(self._rasteriser)
        for piece in track([*inventory.cards.values(), *inventory.tokens.values(), *inventory.panels]):
            for face, ink in _faces(renderer, piece):
                known, cut = self._known.setdefault(face, {}), piece.cut
                if cut not in known:
                    known[cut] = (
                        *check_texts(face, cut),
                        *self._resolution.check(face),
                        *bleed.check(face, cut),
                    )
                tally.add(known[cut], piece, ink)
        return [*tally.findings(), *self._suits.check(renderer)]


def _faces(renderer: Renderer, piece: Piece) -> Iterator[tuple[Face, Ink]]:
    if not piece.face:
        renderer.face(piece, "colour")  # which reports that
    for side in filter(piece.layout, SIDES):
        drawn = renderer.drawn(piece, side, "colour")
        yield drawn.face, "colour"
        if drawn.inputs.ink:  # a grey copy has no flaw of its own
            yield renderer.drawn(piece, side, "bw").face, "bw"


class _Tally:
    """Gathers a flaw that many pieces share into one finding, which gives the worst case."""

    def __init__(self) -> None:
        self._worst: dict[object, Flaw] = {}
        self._pieces: dict[object, dict[Piece, None]] = {}
        self._inks: dict[object, set[Ink]] = {}

    def add(self, flaws: Iterable[Flaw], piece: Piece, ink: Ink) -> None:
        for flaw in flaws:
            key = (flaw.finding.code, flaw.finding.where, flaw.topic, piece.kind == "panel")
            if key not in self._worst or flaw.degree > self._worst[key].degree:
                self._worst[key] = flaw
            self._pieces.setdefault(key, {})[piece] = None
            self._inks.setdefault(key, set()).add(ink)

    def findings(self) -> Iterator[Finding]:
        for key, flaw in self._worst.items():
            pieces = self._pieces[key]
            summary = ("in one ink, " if self._inks[key] == {"bw"} else "") + flaw.finding.summary
            if panels := list(dict.fromkeys(f"`{it.name}`" for it in pieces if it.kind == "panel")):
                yield replace(flaw.finding, summary=f"the box's {listing(panels)}: {summary}")
            else:
                cards = tuple(Subject(piece.id, piece.name) for piece in pieces)
                yield replace(flaw.finding, summary=summary, cards=cards)
