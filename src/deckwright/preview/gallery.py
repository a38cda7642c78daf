"""Turns one game into what its page shows: first the cards, and then all that takes longer."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckwright import rules
from deckwright.api.checking import examine
from deckwright.api.verdicts import verdict
from deckwright.cache.store import Cache
from deckwright.findings import Finding, Findings, Location, Problem, error
from deckwright.game.model import Game
from deckwright.loading import load_game
from deckwright.pieces.inventory import Inventory
from deckwright.preview.last_save import LastSave
from deckwright.preview.screen import Screen, TabChoice
from deckwright.preview.tabs.on_demand import OnDemand
from deckwright.preview.tabs.setup import ledgers
from deckwright.preview.tabs.styles import styles
from deckwright.preview.thumbnails import Thumbnails
from deckwright.preview.tiles import GalleryTile, PrintedWords, ShownSide
from deckwright.project import Project
from deckwright.units import BLEED, INKS, SAFE, Ink

if TYPE_CHECKING:
    from deckwright.preflight.inspection import Preflight
    from deckwright.render.renderer import Renderer

_INSTALMENT = 0.15  # seconds of drawing after which the page is shown what there is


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
        self.project, self.path = project, path
        self.screen = Screen()
        self.tabs = OnDemand(pictures, give_way)
        self.files_changed = False  # whether a layout, art or a font may have, since the last drawing
        self._pictures, self._warnings = pictures, warnings
        self._publish, self._give_way, self._cache = publish, give_way, cache
        self._game: Game | None = None  # the last that loaded
        self._tiles: dict[str, GalleryTile] = {}  # its cards and tokens
        self._renderer: Renderer | None = None
        self._last_save, self._words = LastSave(), PrintedWords()
        self._broken = self._busy = False
        self._quick = Findings()  # from loading and drawing
        self._slow: list[Finding] = []  # from the last full check
        self._ledgers: list[dict[str, Any]] = []
        self._supply: dict[str, int] = {}  # the count of a token may be an expression
        self._lines: dict[Location, str | None] = {}

    def draw(self) -> None:
        """Load the game, and show its cards. Only those that changed are drawn again."""
        self._lines = {}
        self.tabs.outdate()
        try:
            game, found = load_game(self.project, self.path)
            self._quick, self._broken = Findings(found), game is None
            if game:
                self._draw(game)
        except Problem as problem:
            self._quick, self._broken = Findings(problem.findings), True
        if self._broken:
            self._slow = []
        self._show(busy=not self._broken)

    def check(self) -> None:
        """Run every check of `deckwright check`, and fill the Setup tab."""
        if self._broken or self._game is None:
            return
        examined = examine(
            self.project, self.path, lambda *_: self._give_way(), self._follow, self._preflight
        )
        self._give_way()
        quick = {_fault(finding) for finding in self._quick}
        self._slow = [finding for finding in examined.findings if _fault(finding) not in quick]
        self._quick = Findings(finding for finding in examined.findings if _fault(finding) in quick)
        self._ledgers = ledgers(examined.game, examined.analysis)
        self._supply |= examined.analysis.supply if examined.analysis else {}
        self._show(busy=False)
        self._cache.flush()

    def make(self, choice: TabChoice) -> None:
        """Fill a tab that is filled only when a page looks at it."""
        if self._game and not self._broken:
            analysis = rules.analyse(self._game)
            self.tabs.make(choice, analysis, self._follow(Inventory(self._game, analysis.supply), Findings()))
            self._show(self._busy)

    def crashed(self, fault: Exception) -> None:
        summary = f"Deckwright failed on this save: {type(fault).__name__}: {fault}"
        self._quick = Findings(
            [error("preview-failed", summary, hint="the terminal has the details to report")]
        )
        self._renderer, self._broken = None, True
        self._show(busy=False)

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
        before = {key: tile.piece.fields for key, tile in self._tiles.items()}
        self._game = game
        self._supply |= {id: it.count for id, it in game.components.items() if isinstance(it.count, int)}
        pieces = [*inventory.cards.values(), *inventory.tokens.values()]
        self._tiles = tiles = self._last_save.follow(self._tiles, pieces)
        edited = {tile.piece.id for key, tile in tiles.items() if before.get(key) != tile.piece.fields}
        self._keep_slow_findings({piece.id for piece in pieces} - edited)

        screen = self.screen
        if screen.choice.tab == "setup":
            self._ledgers = ledgers(game, rules.analyse(game))
            self._show(busy=True)
        due = time.monotonic() + _INSTALMENT
        order = sorted(
            tiles.values(), key=lambda it: (it.piece.id not in screen.ids, it.piece.id not in edited)
        )
        for ink in sorted(INKS, key=lambda ink: ink != screen.ink):
            for tile in order:
                if self._draw_sides(renderer, tile, ink):
                    self._last_save.mark(tile.key)
                if time.monotonic() > due:
                    self._show(busy=True)
                    due = time.monotonic() + 2 * _INSTALMENT
        self._renderer, self.files_changed = renderer, False
        self._last_save.end()

    def _keep_slow_findings(self, unchanged: set[str]) -> None:
        """They stay until they are checked again, or the page would flicker on every save."""
        left = [replace(it, cards=tuple(c for c in it.cards if c.id in unchanged)) for it in self._slow]
        self._slow = [now for now, old in zip(left, self._slow, strict=True) if now.cards or not old.cards]

    def _draw_sides(self, renderer: Renderer, tile: GalleryTile, ink: Ink) -> bool:
        """Whether a picture that it had looks different now."""
        faces, sides = (renderer.face(tile.piece, ink), renderer.back(tile.piece, ink)), tile.sides
        before = {name: side.picture for name, side in sides.items()}
        for name, face in zip((f"face-{ink}", f"back-{ink}"), faces, strict=True):
            tile.stale.discard(name)
            if face is None:
                sides.pop(name, None)
            elif not face.items and name in sides and sides[name].face.items and self._quick.failed:
                tile.stale.add(name)  # a layout that fails draws nothing
            else:
                sides[name] = ShownSide(*self._pictures.keep(face), self._words.of(face) * (ink == "colour"))
        return any(name not in sides or sides[name].picture != old for name, old in before.items())

    def _show(self, busy: bool) -> None:
        game, self._busy = self._game, busy
        found = list(Findings([*self._warnings, *self._quick, *self._slow]))
        kept, waived = verdict(game, found, not busy) if game and not self._broken else (found, [])
        manual = self.tabs.made.get(TabChoice("manual"))
        has_manual = bool(game and game.manual)
        self._publish(
            {
                "id": self.path.stem,
                "name": game.name if game else self.path.stem,
                "version": game.version if game else "",
                "busy": busy,
                "loaded": not self._broken,
                "broken": self._broken or any(tile.stale for tile in self._tiles.values()),
                "bleed": BLEED,
                "safe": SAFE,
                "suits": [(id, suit.name) for id, suit in game.suits.items()] if game else [],
                "roles": [(id, role.name) for id, role in game.roles.items()] if game else [],
                "decks": [(id, deck.name) for id, deck in game.decks.items()] if game else [],
                "pieces": [self._describe(tile) for tile in self._tiles.values()],
                "removed": [tile.describe(None) for tile in self._last_save.removed.values()],
                "renamed": self._last_save.renamed,
                "findings": [self._explain(finding) for finding in kept],
                "waived": len(waived),
                "ledgers": self._ledgers,
                "styles": styles(game),
                "tabs": self.tabs.describe(),
                "hasSetup": bool(game and ("setup",) in game.locations),
                "hasManual": has_manual,
                "manualDue": has_manual and not self._broken and self.tabs.is_due(TabChoice("manual")),
                "manual": manual and manual.digest,
            }
        )

    def _describe(self, tile: GalleryTile) -> dict[str, Any]:
        piece, change = tile.piece, self._last_save.marks.get(tile.key, "")
        count = self._supply.get(piece.component.id) if piece.component else piece.copies
        return tile.describe(count) | {"changed": bool(change), "change": change}

    def _explain(self, finding: Finding) -> dict[str, Any]:
        if (where := finding.where) and where not in self._lines:
            self._lines[where] = self.project.line(where)
        source = self._lines[where] if where else None
        return finding.to_json() | {"summary": finding.summary, "source": source and source[:200]}


def _fault(finding: Finding) -> Finding:
    return replace(finding, cards=())
