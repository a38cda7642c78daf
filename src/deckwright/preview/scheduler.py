"""Turns saves and requests into work for one thread, and hands out what that thread has made.

A renderer may be used by only one thread. Faces are immutable, so any thread may paint them.
"""

import secrets
import threading
import time
import traceback
from collections.abc import Collection
from pathlib import Path
from typing import Any

from deckwright.api.checking import PathOrName
from deckwright.cache.store import Cache
from deckwright.findings import Finding
from deckwright.preview.gallery import Gallery
from deckwright.preview.game_files import GameFiles
from deckwright.preview.screen import Screen, TabChoice
from deckwright.preview.thumbnails import Thumbnails
from deckwright.preview.watched_games import PreviewTask, WatchedGame, next_task
from deckwright.project import Project

_POLL = 20.0  # seconds for which a page's request is held when there is no news
_BREATH = 0.2  # seconds in which the page fetches its pictures, before slower work competes with it


class _Overtaken(BaseException):
    """There is fresher work. No handler of errors on the way may catch this."""


class Scheduler:
    """Decides which game is drawn or checked next, and holds what each page is to show."""

    def __init__(self, game: PathOrName | None, root: PathOrName, cache: Cache | None = None) -> None:
        self._cache, self._files = cache or Cache(), GameFiles(game, root)
        self.project, self.pictures = self._files.project, Thumbnails()
        self.saves = 0  # nothing is drawn before the first, which says that the watch is up
        self._news = threading.Condition()
        self._run = secrets.token_hex(4)  # so that a page left open notices a new server
        self._revision = 0
        self._games: dict[tuple[str, str], WatchedGame] = {}  # by a game's name, and a style being tried
        self._statuses: list[dict[str, Any]] = []
        self._warnings: list[Finding] = []
        self._task: PreviewTask | None = None
        self._closed = False
        for name in self._files.paths:
            self._game(name)
        self._game("").asked = time.monotonic()

    def saved(self, art: bool, paths: Collection[Path] = ()) -> None:
        """A sound game that no page shows is left alone, if the `paths` are only other games' files."""
        with self._news:
            self.saves += 1
            self._follow_renames()
            known = paths and not art and self.files_read().issuperset(paths)
            for game in self._games.values():
                if not known or game.errors or self._is_shown(game) or game.reads(paths):
                    game.saved, game.new_art = self.saves, game.new_art or art
            self._news.notify_all()

    def files_read(self) -> set[Path]:
        with self._news:
            return {path for game in self._games.values() for path in game.gallery.project.files_read.copy()}

    def warn(self, finding: Finding) -> None:
        self._warnings.append(finding)
        self.saved(art=False)

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify_all()

    def view(self, name: str, after: str, screen: Screen, style: str = "") -> dict[str, Any] | None:
        """What the page shows of a game, once that is newer than the revision `after`."""
        with self._news:
            self._game(name, style).look(screen)
            self._news.notify_all()
            self._news.wait_for(lambda: self._closed or self._game(name, style).news(after), _POLL)
            return self._game(name, style).news(after)

    def page(self, name: str, tab: str, style: str = "") -> str | None:
        """The manual or the balance report, as a web page."""
        game = self._games.get((name, style))
        content = game.gallery.tabs.made.get(TabChoice(tab)) if game else None
        return content.page if content else None

    def path(self, name: str) -> Path | None:
        return self._files.paths.get(name)

    def run(self) -> None:
        """Draw whatever a save has touched, and then check it."""
        while True:
            with self._news:
                self._news.wait_for(lambda: self._closed or self._next())
                self._task = task = self._next()
                if self._closed or not task:
                    return
                if not task.urgent and self._news.wait_for(self._overtaken, _BREATH):
                    continue
                work = task.game.begin(task)
            try:
                work()
            except _Overtaken:
                continue
            except Exception as fault:  # a fault of ours must not end the preview: the next save may pass
                traceback.print_exc()
                task.game.gallery.crashed(fault)
            with self._news:
                task.game.finish(task)

    def _next(self) -> PreviewTask | None:
        games = sorted(self._games.values(), key=lambda game: -game.asked)
        shown = [game for game in games if game is games[0] or self._is_shown(game)]
        return next_task(shown, [game for game in self._listed().values() if game not in shown])

    def _is_shown(self, game: WatchedGame) -> bool:
        return time.monotonic() - game.asked < 2 * _POLL

    def _listed(self) -> dict[str, WatchedGame]:
        return {name: self._games[name, ""] for name in self._files.paths if self._files.exists(name)}

    def _overtaken(self) -> bool:
        task, due = self._task, self._next()
        return self._closed or not (task and due and task.is_same_work(due))

    def _give_way(self) -> None:
        self.pictures.wait()
        with self._news:
            if self._overtaken():
                raise _Overtaken

    def _follow_renames(self) -> None:
        renames = self._files.refresh()
        self._games = {(renames.get(name, name), style): it for (name, style), it in self._games.items()}
        for (name, _), game in self._games.items():
            game.gallery.path = self._files.paths[name]
        for name in self._files.paths:
            self._game(name)

    def _game(self, name: str, style: str = "") -> WatchedGame:
        name = self._files.name(name)
        if (name, style) not in self._games:
            project, path = Project(self.project.root), self._files.paths[name]
            project.style = style

            def publish(view: dict[str, Any]) -> None:
                self._publish(game, view | {"trying": style})

            gallery = Gallery(
                project, path, self.pictures, self._warnings, publish, self._give_way, self._cache
            )
            self._games[name, style] = game = WatchedGame(gallery, self.saves)
        return self._games[name, style]

    def _publish(self, changed: WatchedGame, view: dict[str, Any]) -> None:
        """Every page hears of it if the status of a game has changed."""
        with self._news:
            changed.show(view)
            before = self._statuses
            self._statuses = [game.status(name) for name, game in sorted(self._listed().items())]
            for (name, _), game in self._games.items():
                if game.view and (game is changed or before != self._statuses):
                    games = sorted({name, *(status["id"] for status in self._statuses)})
                    self._revision += 1
                    common = {"games": games, "statuses": self._statuses, "saves": self.saves}
                    game.view = game.view | common | {"revision": f"{self._run}-{self._revision}"}
            self._news.notify_all()
