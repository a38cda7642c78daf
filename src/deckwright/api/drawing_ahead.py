"""Draws, checks and encodes a game's pieces on every core, and leaves the results in the cache.

The check and the targets then run in order, and find their work done. So neither their findings nor their
files depend on which process did what.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from deckwright.api.game_tools import GameTools
from deckwright.cache.store import Cache
from deckwright.findings import Finding, Problem
from deckwright.pieces.inventory import Piece
from deckwright.workers import Progress, share

Prepare = Callable[[GameTools, Sequence[Piece]], None]

_BATCHES = 40  # enough to keep every core busy to the end
_SMALLEST_BATCH = 4


_Result = tuple[list[Finding], set[Path]]  # of the manual's check, with the files that it read


def draw_ahead(tools: GameTools, prepare: Prepare | None, jobs: int, progress: Progress) -> list[Finding]:
    """The manual is checked meanwhile, and its findings come back."""
    findings = []
    for found, files in share(_Work(tools, prepare), jobs, progress):
        findings += found
        tools.game.project.files_read |= files
    return findings


@dataclass
class _Work:
    tools: GameTools
    prepare: Prepare | None  # does what the targets will want for some cards

    @property
    def cache(self) -> Cache:
        return self.tools.cache

    def steps(self) -> list[Callable[[Progress], _Result]]:
        # Cards of one rank are compared with each other, so they stay together.
        pieces = sorted(self.tools.renderer.inventory.pieces, key=lambda piece: str(piece.fields.get("rank")))
        size = max(len(pieces) // _BATCHES, _SMALLEST_BATCH)
        steps: list[Callable[[Progress], _Result]] = [
            partial(self._batch, pieces, start, start + size) for start in range(0, len(pieces), size)
        ]
        if self.tools.game.manual:  # it is long, so it must not come last
            steps.insert(1, self._manual)
        return steps

    def _manual(self, progress: Progress) -> _Result:
        return self.tools.check_manual(), self.tools.game.project.files_read

    def _batch(self, pieces: Sequence[Piece], start: int, end: int, progress: Progress) -> _Result:
        tools, renderer = self.tools, self.tools.renderer.aside()

        def preparing(batch: Sequence[Piece]) -> Iterator[Piece]:
            """Each card as soon as it is checked, while its pictures are still decoded."""
            for piece in batch:
                yield piece
                failed = renderer.findings.failed or tools.renderer.findings.failed
                if self.prepare and piece.kind == "card" and not failed:
                    self.prepare(tools, [piece])

        with contextlib.suppress(Problem):  # it is met again in its turn
            tools.preflight.inspect(renderer, preparing, pieces[start:end])
        progress(f"{tools.game.id}: draw", min(end, len(pieces)), len(pieces))
        return [], set()
