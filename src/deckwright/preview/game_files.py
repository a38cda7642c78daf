"""Turns a project's folder into the games that the preview offers, and follows a file that is renamed."""

import contextlib
import re
from pathlib import Path

from deckwright.api.checking import PathOrName, each_game, locate
from deckwright.api.report import Report
from deckwright.findings import Problem
from deckwright.game.yaml.extends import SUFFIXES
from deckwright.project import Project

_TOP_KEY = re.compile(r"^(\w+) *:", re.MULTILINE)


class GameFiles:
    """A game stays once listed: an editor may take its file away for a moment while it saves."""

    def __init__(self, game: PathOrName | None, root: PathOrName) -> None:
        self.project, only = (Project(root), None) if game is None else locate(game, root)
        self._every = only is None
        self._folder = only.parent if only else self.project.root / "cards"
        self.paths = {only.stem: only} if only else {}
        self._texts: dict[Path, str] = {}  # of each game file in the folder, at the last look
        self._renamed: dict[str, str] = {}
        self.refresh()
        if not self.paths:
            list(each_game((), self.project.root, report := Report()))
            raise Problem(*report.findings)
        self._first = max(self.paths, key=self._standing)

    def name(self, asked: str) -> str:
        """The game that has or had this name, or else the one that the project is about."""
        names = (it for name in (asked, self._first) for it in (name, self._renamed.get(name)))
        return next(name for name in names if name in self.paths)

    def exists(self, name: str) -> bool:
        return self.paths[name] in self._texts

    def refresh(self) -> dict[str, str]:
        """Look again, and give the new name of each game that was renamed."""
        before, self._texts = self._texts, self._read()
        renames = {}
        for name, path in list(self.paths.items()):
            if path not in self._texts and (successor := self._successor(path, before)):
                del self.paths[name]
                self.paths[successor.stem], renames[name] = successor, successor.stem
        self._renamed = {old: renames.get(new, new) for old, new in self._renamed.items()} | renames
        if self._every:
            self.paths |= {path.stem: path for _, path in each_game((), self.project.root, Report())}
        return renames

    def _read(self) -> dict[Path, str]:
        texts = {}
        for path in {*self._folder.glob("[!.]*"), *self.paths.values()}:
            if path.suffix.lower() in SUFFIXES and path.is_file():
                texts[path] = ""
                with contextlib.suppress(Problem):
                    texts[path] = self.project.read_text(path)
        return texts

    def _successor(self, gone: Path, before: dict[Path, str]) -> Path | None:
        """The file with the same text, or else the one that came as this one went."""
        if gone not in before:
            return None
        came = [path for path in self._texts if path not in before]
        went = [path for path in before if path not in self._texts]
        same = [path for path in (*came, *self._texts) if self._texts[path] == before[gone]]
        return same[0] if same else came[0] if len(came) == len(went) == 1 else None

    def _standing(self, name: str) -> tuple[bool, ...]:
        """A game with rules of its own goes before the deck that it extends, and before its variants.

        The keys are picked from the text, so that a game with an error keeps its standing.
        """
        keys = set(_TOP_KEY.findall(self._texts.get(self.paths[name], "")))
        return name == self.project.root.name, "setup" in keys, "rules" in keys, "extends" not in keys
