"""Turns the faces of a game into warnings of what would print badly.

Every face, back, token and box panel is drawn here in both inks, so the renderer's own errors show
in `check` too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from deckwright.display.face import Face
from deckwright.findings import Finding, Named, Subject, listing
from deckwright.game.model import Card, Game
from deckwright.pieces import box_nets
from deckwright.preflight.bleed import BleedCheck
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.legibility import check_texts
from deckwright.preflight.resolution import check_pictures
from deckwright.preflight.suits import check_suits
from deckwright.render.renderer import Renderer
from deckwright.units import INKS, Ink

__all__ = ["inspect"]

# The preview's renderer keeps the faces that a save leaves unchanged, and so their flaws are kept too.
_known: WeakKeyDictionary[Face, dict[bool, tuple[Flaw, ...]]] = WeakKeyDictionary()


def inspect(
    game: Game, renderer: Renderer, track: Callable[[Sequence[Card]], Iterable[Card]] = iter
) -> list[Finding]:
    """The preflight warnings. Errors in drawing go to the renderer's findings."""
    tally = _Tally()
    for card in track(game.cards):
        for ink in INKS:
            tally.add(renderer.face(card, ink), ink, card)
            if back := renderer.back(card, ink):
                tally.add(back, ink, card)
            if not renderer.minds_ink:  # a grey copy has no flaw of its own
                break
    for token in game.components.values():
        if token.layout:
            for ink in INKS:
                for side in (False, True):
                    tally.add(renderer.token(token, ink, back=side), ink, token, token.shape == "round")
    for panel in box_nets.possible_panels(game.size, game.copies, bool(game.manual)) if game.box else ():
        for ink in INKS:
            tally.add(renderer.panel(panel.name, panel.size, ink), ink, panel.name)
    return [*tally.findings(), *check_suits(game, renderer)]


class _Tally:
    """Gathers a flaw that many cards share into one finding, which gives the worst case."""

    def __init__(self) -> None:
        self._bleed = BleedCheck()
        self._worst: dict[object, Flaw] = {}
        self._subjects: dict[object, dict[Subject | str, None]] = {}
        self._inks: dict[object, set[Ink]] = {}

    def add(self, face: Face, ink: Ink, subject: Named | str, round: bool = False) -> None:
        """`subject` is a card, a token or the name of a panel."""
        known = _known.setdefault(face, {})
        if round not in known:
            known[round] = (*check_texts(face, round), *check_pictures(face), *self._bleed.check(face, round))
        for flaw in known[round]:
            key = (flaw.finding.code, flaw.finding.where, flaw.topic, isinstance(subject, str))
            if key not in self._worst or flaw.degree > self._worst[key].degree:
                self._worst[key] = flaw
            named = subject if isinstance(subject, str) else Subject(subject.id, subject.name)
            self._subjects.setdefault(key, {})[named] = None
            self._inks.setdefault(key, set()).add(ink)

    def findings(self) -> Iterator[Finding]:
        for key, flaw in self._worst.items():
            summary = ("in one ink, " if self._inks[key] == {"bw"} else "") + flaw.finding.summary
            if panels := [f"`{name}`" for name in self._subjects[key] if isinstance(name, str)]:
                summary = f"the box's {listing(panels)}: {summary}"
            cards = tuple(subject for subject in self._subjects[key] if isinstance(subject, Subject))
            yield replace(flaw.finding, summary=summary, cards=cards)
