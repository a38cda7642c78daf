"""Keeps track of what is still to be done for each game, and of what comes first."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deckwright.preview.gallery import Gallery
from deckwright.preview.screen import Screen, TabChoice


class PreviewTask(NamedTuple):
    """One step for one game, as of one save."""

    game: WatchedGame
    step: Literal["draw", "check"] | TabChoice
    save: int
    urgent: bool  # a page is waiting to show it

    def is_same_work(self, other: PreviewTask) -> bool:
        return (self.game, self.step, self.save) == (other.game, other.step, other.save)


class WatchedGame:
    """A gallery, its latest view, and the work that it is owed. The scheduler's lock guards it."""

    def __init__(self, gallery: Gallery, saved: int) -> None:
        self.gallery = gallery
        self.view: dict[str, Any] | None = None
        self.asked = -math.inf  # when a page last asked for it
        self.saved = saved  # the number of the last save that concerns it
        self.new_art = False
        self._begun = self._shown = self._drawn = self._checked = 0
        self._wanted: list[TabChoice] = []

    @property
    def errors(self) -> int:
        return sum(it["severity"] == "error" for it in self.view["findings"]) if self.view else 0

    def show(self, view: dict[str, Any]) -> None:
        self.view, self._shown = view, self._begun

    def news(self, after: str) -> dict[str, Any] | None:
        """Its view, unless that is the revision `after`, or is from before the last save."""
        is_news = self.view and self.view["revision"] != after and self._shown == self.saved
        return self.view if is_news else None

    def status(self, id: str) -> dict[str, Any]:
        busy = not self.view or self.view["busy"] or self._shown != self.saved
        return {"id": id, "name": self.view["name"] if self.view else id, "errors": self.errors, "busy": busy}

    def reads(self, paths: Collection[Path]) -> bool:
        return any(path in self.gallery.project.files_read for path in paths)

    def look(self, screen: Screen) -> None:
        self.gallery.screen, self.asked = screen, time.monotonic()
        if self.gallery.tabs.is_due(screen.choice) and screen.choice not in self._wanted:
            self._wanted.append(screen.choice)

    def task(self, shown: bool) -> PreviewTask | None:
        if self._drawn != self.saved:
            return PreviewTask(self, "draw", self.saved, shown)
        if self._wanted and self.saved:
            return PreviewTask(self, self._wanted[-1], self.saved, shown)
        return PreviewTask(self, "check", self.saved, False) if self._checked != self.saved else None

    def begin(self, task: PreviewTask) -> Callable[[], None]:
        """The work, to be done without the lock."""
        if isinstance(task.step, TabChoice):
            return partial(self.gallery.make, task.step)
        if task.step == "check":
            return self.gallery.check
        self.gallery.files_changed |= self.new_art
        self.new_art, self._begun = False, task.save
        return self.gallery.draw

    def finish(self, task: PreviewTask) -> None:
        if isinstance(task.step, TabChoice):
            self._wanted.remove(task.step)
        elif task.step == "check":
            self._checked = task.save
        else:
            self._drawn = task.save


def next_task(shown: Sequence[WatchedGame], others: Sequence[WatchedGame]) -> PreviewTask | None:
    """Games that a page shows come first. The others are all drawn, which finds most errors, then checked."""
    tasks = [game.task(shown=True) for game in shown]
    later = [task for game in others if (task := game.task(shown=False))]
    return next(filter(None, [*tasks, *sorted(later, key=lambda task: task.step != "draw")]), None)
