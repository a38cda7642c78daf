"""Runs every check on every side of every piece, in both inks, and gathers what they find.

All faces are drawn here, so the renderer's own errors show in `check` too.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from deckwright.display.face import Face
from deckwright.display.raster import Rasteriser
from deckwright.findings import Finding, Subject, listing
from deckwright.pieces.cuts import Cut
from deckwright.pieces.inventory import SIDES, Piece
from deckwright.preflight.face_checks import FaceChecks, FaceFlaws
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.suits import SuitCheck
from deckwright.render.renderer import Renderer
from deckwright.units import Ink

_Inks = tuple[Ink, ...]


class Preflight:
    """Keeps the flaws of the faces that it has seen, so that the preview checks only what a save changed."""

    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Face, dict[tuple[Cut, _Inks], FaceFlaws]] = WeakKeyDictionary()
        self._rasteriser = Rasteriser()
        self._suits = SuitCheck(self._rasteriser)

    def inspect(
        self,
        renderer: Renderer,
        track: Callable[[Sequence[Piece]], Iterable[Piece]] = iter,
        pieces: Sequence[Piece] = (),
    ) -> list[Finding]:
        """The warnings of these pieces, or else of all. Errors in drawing go to the renderer's findings."""
        pieces, tally, checks = pieces or renderer.inventory.pieces, _Tally(), FaceChecks(self._rasteriser)
        for piece in track(pieces):
            flaws: list[tuple[Flaw, Ink]] = []
            for face, inks in _faces(renderer, piece):
                known, key = self._known.setdefault(face, {}), (piece.cut, inks)
                if key not in known:
                    known[key] = renderer.kept(face, ("flaws", key), partial(checks.flaws, face, *key))
                flaws += known[key]
            tally.add(flaws, piece)
        return [*tally.findings(), *self._suits.check(renderer, pieces)]


def _faces(renderer: Renderer, piece: Piece) -> Iterator[tuple[Face, _Inks]]:
    """Each with the inks that print it. A face that one ink only turns grey is not drawn again."""
    if not piece.face:
        renderer.face(piece, "colour")  # which reports that
    for side in filter(piece.layout, SIDES):
        drawn = renderer.drawn(piece, side, "colour")
        if drawn.inputs.ink:
            yield drawn.face, ("colour",)
            yield renderer.drawn(piece, side, "bw").face, ("bw",)
        else:
            yield drawn.face, ("colour", "bw")


class _Tally:
    """Gathers a flaw that many pieces share in the same inks into one finding, which gives the worst case."""

    def __init__(self) -> None:
        self._worst: dict[tuple[object, str], Flaw] = {}
        self._pieces: dict[object, list[Piece]] = {}

    def add(self, flaws: Iterable[tuple[Flaw, Ink]], piece: Piece) -> None:
        """All the flaws of one piece."""
        alike: dict[object, list[tuple[Flaw, Ink]]] = {}
        for flaw, ink in flaws:
            place = (flaw.finding.code, flaw.finding.where, flaw.topic, piece.kind == "panel")
            alike.setdefault(place, []).append((flaw, ink))
        for kind, found in alike.items():
            worst = max((flaw for flaw, _ in found), key=lambda flaw: flaw.degree)
            key = (kind, _inks_named(worst, {ink for _, ink in found}))
            if key not in self._worst or worst.degree > self._worst[key].degree:
                self._worst[key] = worst
            self._pieces.setdefault(key, []).append(piece)

    def findings(self) -> Iterator[Finding]:
        for (kind, inks), flaw in self._worst.items():
            pieces, summary = self._pieces[kind, inks], inks + flaw.finding.summary
            if panels := list(dict.fromkeys(f"`{it.name}`" for it in pieces if it.kind == "panel")):
                yield replace(flaw.finding, summary=f"the box's {listing(panels)}: {summary}")
            else:
                cards = tuple(Subject(piece.id, piece.name) for piece in pieces)
                yield replace(flaw.finding, summary=summary, cards=cards)


def _inks_named(flaw: Flaw, inks: set[Ink]) -> str:
    if not flaw.depends_on_ink:
        return "in one ink, " if inks == {"bw"} else ""
    if len(inks) > 1:
        return "in colour and in one ink, "
    return "in one ink (`bw`), " if "bw" in inks else "in colour, "
