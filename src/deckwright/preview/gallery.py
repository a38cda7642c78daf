"""Turns one game into what its page shows: first the cards, and then all that takes longer."""

from __future__ import annotations

import contextlib
import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deckwright import rules
from deckwright.api.checking import examine
from deckwright.cache.store import Cache
from deckwright.display.face import Face
from deckwright.findings import Finding, Findings, Location, Problem, error
from deckwright.game.model import Game
from deckwright.loading import load_game
from deckwright.pieces.inventory import Inventory, Piece
from deckwright.preview.setup_tab import ledgers
from deckwright.preview.thumbnails import Thumbnails
from deckwright.project import Project
from deckwright.rules import waivers
from deckwright.units import BLEED, INKS, SAFE, Ink

if TYPE_CHECKING:
    from deckwright.preflight.inspection import Preflight
    from deckwright.render.renderer import Renderer

_Key = tuple[str, str]  # a piece's kind and id
_INSTALMENT = 0.15  # seconds of drawing after which the page is shown what there is


class Screen(NamedTuple):
    """What the page has in sight, which is worked on first."""

    tab: str = "cards"
    ink: Ink = "colour"
    ids: frozenset[str] = frozenset()


class Gallery:
    """`publish` is given each new view. `give_way` is called often, and raises if work should stop."""

    def __init__(
        self,
        project: Project,
        path: Path,
        pictures: Thumbnails,
        warnings: Sequence[Finding],
        publish: Callable[[dict[str, Any]], None],
        give_way: Callable[[], None],
        cache: Cache,
    ) -> None:
        self.path = path
        self.screen = Screen()
        self.manual: str | None = None
        self.manual_due = False  # it is written only when a page looks at it
        self.files_changed = False  # whether a layout, art or a font may have, since the last drawing
        self._project, self._pictures, self._warnings = project, pictures, warnings
        self._publish, self._give_way, self._cache = publish, give_way, cache
        self._game: Game | None = None  # the last that loaded
        self._pieces: list[Piece] = []  # its cards and tokens
        self._renderer: Renderer | None = None
        self._sides: dict[_Key, dict[str, tuple[str, Face]]] = {}
        self._stale: set[tuple[_Key, str]] = set()  # sides that show their last good picture
        self._changed: set[_Key] = set()  # by the last save that changed any picture
        self._changing: set[_Key] = set()  # since a drawing last ran to its end
        self._broken = self._busy = False
        self._quick = Findings()  # from loading and drawing
        self._slow: list[Finding] = []  # from the last full check
        self._ledgers: list[dict[str, Any]] = []
        self._supply: dict[str, int] = {}  # the count of a token may be an expression
        self._lines: dict[Location, str | None] = {}

    def draw(self) -> None:
        """Load the game, and show its cards. Only those that changed are drawn again."""
        self._lines = {}
        try:
            game, found = load_game(self._project, self.path)
            self._quick, self._broken = Findings(found), game is None
            if game:
                self._draw(game)
        except Problem as problem:
            self._quick, self._broken = Findings(problem.findings), True
        if self._broken:
            self._slow = []
        self.manual_due = bool(not self._broken and self._game and self._game.manual)
        self._show(busy=not self._broken)

    def check(self) -> None:
        """Run every check of `deckwright check`, and fill the Setup tab."""
        if self._broken or self._game is None:
            return
        examined = examine(
            self._project, self.path, lambda *_: self._give_way(), self._follow, self._preflight
        )
        self._give_way()
        quick = {_fault(finding) for finding in self._quick}
        self._slow = [finding for finding in examined.findings if _fault(finding) not in quick]
        self._quick = Findings(finding for finding in examined.findings if _fault(finding) in quick)
        self._ledgers = ledgers(examined.game, examined.analysis)
        self._supply |= examined.analysis.supply if examined.analysis else {}
        self._show(busy=False)
        self._cache.flush()

    def crashed(self, fault: Exception) -> None:
        summary = f"Deckwright failed on this save: {type(fault).__name__}: {fault}"
        self._quick = Findings(
            [error("preview-failed", summary, hint="the terminal has the details to report")]
        )
        self._renderer, self._broken, self.manual_due = None, True, False
        self._show(busy=False)

    def write_manual(self) -> None:
        if not (self.manual_due and (game := self._game)):
            return
        from deckwright.manual.book import read_book
        from deckwright.manual.output import html

        with contextlib.suppress(Problem):  # the checks report it, and the last good manual stays
            book = read_book(rules.analyse(game), self._follow(Inventory(game, {}), Findings()))
            if not Findings(book.assets.findings).failed:
                self.manual = html.page(book)
        self.manual_due = False
        self._show(self._busy)

    @cached_property
    def _preflight(self) -> Preflight:
        from deckwright.preflight.inspection import Preflight

        return Preflight()

    def _follow(self, inventory: Inventory, findings: Findings) -> Renderer:
        from deckwright.render.renderer import Renderer

        return Renderer(
            inventory, findings, self._renderer, self.files_changed, self._give_way, cache=self._cache
        )

    def _draw(self, game: Game) -> None:
        inventory = Inventory(game, {})
        renderer = self._follow(inventory, self._quick)
        self._renderer = self._renderer or renderer  # if this is cut short, its work so far is kept
        before = {_key(piece): piece.fields for piece in self._pieces}
        self._game = game
        self._supply |= {id: it.count for id, it in game.components.items() if isinstance(it.count, int)}
        self._pieces = pieces = [*inventory.cards.values(), *inventory.tokens.values()]
        edited = {piece.id for piece in pieces if before.get(_key(piece)) != piece.fields}
        # Slower findings stay until they are checked again, or the page would flicker on every save.
        left = [replace(f, cards=tuple(c for c in f.cards if c.id not in edited)) for f in self._slow]
        self._slow = [now for now, old in zip(left, self._slow, strict=True) if now.cards or not old.cards]
        self._sides = {_key(piece): self._sides.get(_key(piece), {}) for piece in pieces}
        self._stale = {entry for entry in self._stale if entry[0] in self._sides}

        screen = self.screen
        if screen.tab == "setup":
            self._ledgers = ledgers(game, rules.analyse(game))
            self._show(busy=True)
        due = time.monotonic() + _INSTALMENT
        order = sorted(pieces, key=lambda piece: (piece.id not in screen.ids, piece.id not in edited))
        for ink in sorted(INKS, key=lambda ink: ink != screen.ink):
            for piece in order:
                if self._draw_sides(renderer, piece, ink) or (before and _key(piece) not in before):
                    self._changing.add(_key(piece))
                    self._changed = self._changing
                if time.monotonic() > due:
                    self._show(busy=True)
                    due = time.monotonic() + 2 * _INSTALMENT
        self._renderer, self._changing, self.files_changed = renderer, set(), False

    def _draw_sides(self, renderer: Renderer, piece: Piece, ink: Ink) -> bool:
        """Whether a picture that it had looks different now."""
        faces = renderer.face(piece, ink), renderer.back(piece, ink)
        key, sides = _key(piece), self._sides[_key(piece)]
        before = {side: name for side, (name, _) in sides.items()}
        for side, face in zip((f"face-{ink}", f"back-{ink}"), faces, strict=True):
            self._stale.discard((key, side))
            if face is None:
                sides.pop(side, None)
            elif not face.items and side in sides and sides[side][1].items and self._quick.failed:
                self._stale.add((key, side))  # a layout that fails draws nothing
            else:
                sides[side] = self._pictures.keep(face)
        return any(side not in sides or sides[side][0] != name for side, name in before.items())

    def _show(self, busy: bool) -> None:
        game, self._busy = self._game, busy
        found = list(Findings([*self._warnings, *self._quick, *self._slow]))
        kept, waived = waivers.apply(game, found, not busy) if game and not self._broken else (found, [])
        stale = {key for key, _ in self._stale}
        self._publish(
            {
                "id": self.path.stem,
                "name": game.name if game else self.path.stem,
                "version": game.version if game else "",
                "busy": busy,
                "broken": self._broken or bool(stale),
                "bleed": BLEED,
                "safe": SAFE,
                "suits": [(id, suit.name) for id, suit in game.suits.items()] if game else [],
                "roles": [(id, role.name) for id, role in game.roles.items()] if game else [],
                "pieces": [self._describe(piece, _key(piece) in stale) for piece in self._pieces],
                "findings": [self._explain(finding) for finding in kept],
                "waived": len(waived),
                "ledgers": self._ledgers,
                "hasManual": bool(game and game.manual),
                "manualDue": self.manual_due,
                "manual": self.manual and hashlib.sha256(self.manual.encode()).hexdigest()[:12],
            }
        )

    def _describe(self, piece: Piece, stale: bool) -> dict[str, Any]:
        sides = {side: name for side, (name, _) in self._sides.get(_key(piece), {}).items()}
        count = piece.copies if piece.kind == "card" else self._supply.get(piece.id)
        common = {"id": piece.id, "name": piece.name, "count": count, "sides": sides, "stale": stale}
        common |= {"where": str(piece.where), "changed": _key(piece) in self._changed}
        if piece.kind == "card":
            kinds = {kind: piece.fields.get(kind) for kind in ("suit", "role")}
            return common | kinds | {"shape": "card", "size": piece.cut.size}
        return common | {
            "shape": "square" if piece.cut.fills_box else piece.cut.shape,
            "size": piece.cut.size,
        }

    def _explain(self, finding: Finding) -> dict[str, Any]:
        if (where := finding.where) and where not in self._lines:
            self._lines[where] = self._project.line(where)
        source = self._lines[where] if where else None
        return finding.to_json() | {"summary": finding.summary, "source": source and source[:200]}


def _key(piece: Piece) -> _Key:
    return piece.kind, piece.id


def _fault(finding: Finding) -> Finding:
    return replace(finding, cards=())
