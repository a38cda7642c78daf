"""Turns saves and requests into work for one thread, and hands out what that thread has made.

A renderer may be used by only one thread. Faces are immutable, so any thread may paint them.
"""

import secrets
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from deckwright.api.checking import PathOrName, each_game, locate
from deckwright.api.report import Report
from deckwright.cache.store import Cache
from deckwright.findings import Finding, Problem
from deckwright.preview.gallery import Gallery, Screen
from deckwright.preview.thumbnails import Thumbnails
from deckwright.project import Project

_POLL = 20.0  # seconds for which a page's request is held when there is no news
_BREATH = 0.2  # seconds in which the page fetches its pictures, before slower work competes with it


class _Overtaken(BaseException):
    """There is fresher work. No handler of errors on the way may catch this."""


class Scheduler:
    """Decides which game is drawn or checked next, and holds what each page is to show."""

    def __init__(self, game: PathOrName | None, root: PathOrName, cache: Cache | None = None) -> None:
        self._cache = cache or Cache()
        self.project = Project(root)
        self._only: Path | None = None
        if game is not None:
            self.project, self._only = locate(game, root)
        self.pictures = Thumbnails()
        self._news = threading.Condition()
        self._run = secrets.token_hex(4)  # so that a page left open notices a new server
        self._revision = 0
        self._galleries: dict[str, Gallery] = {}
        self._views: dict[str, dict[str, Any]] = {}
        self._asked: dict[str, float] = {}  # when a page last asked for each game, the latest last
        self._undrawn: set[str] = set()
        self._unwritten: set[str] = set()  # games whose manual a page is waiting for
        self._unchecked: set[str] = set()
        self._new_art: set[str] = set()
        self._warnings: list[Finding] = []
        self._checking = self._closed = False
        if missing := self._list_games():
            raise Problem(*missing)
        self._asked[next(iter(self._galleries))] = time.monotonic()

    def saved(self, art: bool) -> None:
        with self._news:
            self._list_games()
            self._undrawn |= set(self._galleries)
            self._new_art |= set(self._galleries) if art else set()
            self._news.notify_all()

    def warn(self, finding: Finding) -> None:
        self._warnings.append(finding)
        self.saved(art=False)

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify_all()

    def view(self, name: str, after: str, screen: Screen) -> dict[str, Any] | None:
        """What the page shows of a game, once that is newer than the revision `after`."""
        with self._news:
            name = name if name in self._galleries else next(iter(self._galleries))
            gallery = self._galleries[name]
            if screen.tab == "manual" and gallery.manual_due:
                self._unwritten.add(name)
            gallery.screen = screen
            self._asked.pop(name, None)
            self._asked[name] = time.monotonic()
            self._news.notify_all()

            def fresh() -> bool:
                return name in self._views and self._views[name]["revision"] != after

            self._news.wait_for(lambda: self._closed or fresh(), _POLL)
            return self._views[name] if fresh() else None

    def manual(self, name: str) -> str | None:
        gallery = self._galleries.get(name)
        return gallery.manual if gallery else None

    def run(self) -> None:
        """Draw whatever a save has touched, and then check it."""
        while True:
            with self._news:
                self._news.wait_for(lambda: self._closed or self._next())
                if self._closed or not (name := self._next()):
                    return
                gallery = self._galleries[name]
                self._checking = name not in self._undrawn | self._unwritten
                if name in self._undrawn:
                    if name in self._new_art:
                        gallery.files_changed = True
                    self._new_art.discard(name)
                    self._unchecked.add(name)
                    todo, work = self._undrawn, gallery.draw
                elif name in self._unwritten:
                    todo, work = self._unwritten, gallery.write_manual
                elif self._news.wait_for(partial(self._overtaken, name), _BREATH):
                    continue
                else:
                    todo, work = self._unchecked, gallery.check
                todo.discard(name)
            if not self._attempt(gallery, work):
                with self._news:
                    todo.add(name)

    def _attempt(self, gallery: Gallery, work: Callable[[], None]) -> bool:
        try:
            work()
        except _Overtaken:
            return False
        except Exception as fault:  # a fault of ours must not end the preview: the next save may pass
            traceback.print_exc()
            gallery.crashed(fault)
        return True

    def _next(self, current: str | None = None) -> str | None:
        """Of the games with work to do, the one last looked at. One that no page shows is left for now."""
        for rank, (name, when) in enumerate(reversed(self._asked.items())):
            shown = rank == 0 or time.monotonic() - when < 2 * _POLL
            if name == current or (shown and name in self._undrawn | self._unwritten | self._unchecked):
                return name
        return None

    def _overtaken(self, name: str) -> bool:
        manual_first = self._checking and name in self._unwritten
        return self._closed or name in self._undrawn or manual_first or self._next(name) != name

    def _list_games(self) -> list[Finding]:
        """A game stays once listed: an editor may take its file away for a moment while it saves."""
        report = Report()
        paths = [self._only] if self._only else [p for _, p in each_game((), self.project.root, report)]
        for path in paths:
            if path.stem not in self._galleries:
                self._galleries[path.stem] = self._gallery(path)
            self._galleries[path.stem].path = path
        return [] if paths else report.findings

    def _gallery(self, path: Path) -> Gallery:
        name = path.stem

        def publish(view: dict[str, Any]) -> None:
            with self._news:
                self._revision += 1
                games = [it for it, gallery in self._galleries.items() if it == name or gallery.path.exists()]
                self._views[name] = view | {"games": games, "revision": f"{self._run}-{self._revision}"}
                self._news.notify_all()

        def give_way() -> None:
            self.pictures.wait()
            with self._news:
                if self._overtaken(name):
                    raise _Overtaken

        return Gallery(self.project, path, self.pictures, self._warnings, publish, give_way, self._cache)
