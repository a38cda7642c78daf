"""What drawing finds and reads, kept with each result so that reusing the result loses neither."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Generic, TypeVar

from deckwright import limits
from deckwright.findings import Finding, Location
from deckwright.project import Project

T = TypeVar("T")


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class DrawLog:
    """The findings and inputs of one piece of drawing. All its files are found and read through this."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.findings: list[Finding] = []
        self.files: dict[Path, str | None] = {}  # digests; None where a file was looked for in vain
        self.minds_ink = False  # whether one ink could change it, other than by making it grey

    def include(self, other: DrawLog, findings: bool = True) -> None:
        self.files |= other.files
        self.minds_ink |= other.minds_ink
        if findings:
            self.findings += other.findings

    def lookup(self, folder: str | Path, name: str, where: Location | None = None) -> Path | None:
        for path in self.project.candidates(folder, name, where):
            if os.path.isfile(path):
                return path
            self.files[path] = None
        return None

    def read_bytes(self, path: Path, where: Location | None, most: int = limits.ART_BYTES) -> bytes:
        data = self.project.read_bytes(path, where, most)
        self.files[path] = digest_of(data)
        return data

    def read_text(self, path: Path, where: Location | None = None) -> str:
        return self.project.decode(path, self.read_bytes(path, where, limits.TEXT_BYTES))


class LoggedResults(Generic[T]):
    """Results that are made once. Each use adds to its own log all that the making found and read."""

    def __init__(self) -> None:
        self._made: dict[Hashable, tuple[T, DrawLog]] = {}

    def get(self, key: Hashable, log: DrawLog, make: Callable[[DrawLog], T]) -> T:
        if key not in self._made:
            own = DrawLog(log.project)
            try:
                self._made[key] = make(own), own
            finally:
                log.include(own, findings=False)  # a failure has inputs too
        result, own = self._made[key]
        log.include(own)
        return result
