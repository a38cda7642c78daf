"""Starts and stops the page's builds, one at a time, and knows the files that the last one wrote."""

import secrets
import threading
from pathlib import Path
from typing import Any
from urllib.parse import quote

from deckwright import crashes
from deckwright.preview.building.choices import TARGET_NAMES, BuildOrder
from deckwright.preview.building.process import BuildOutcome, run_build
from deckwright.project import Project


class Builder:
    """`state` is what the Build tab shows. It is replaced whole, so any thread may read it."""

    def __init__(self, project: Project) -> None:
        self._project, self._out = project, project.root / "build"
        self.state: dict[str, Any] = {"state": "idle"}
        self._files: dict[str, Path] = {}  # by their addresses
        self._secret = secrets.token_urlsafe(16)  # in those addresses, since any site may embed them
        self._starting, self._stop = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, path: Path, order: BuildOrder, saves: int) -> bool:
        """False if one is running. `saves` lets the page tell when the files have gone out of date."""
        with self._starting:
            if self.state["state"] == "running":
                return False
            self._stop, self._files = threading.Event(), {}
            about = {"game": order.game, "draft": order.options.draft, "saves": saves}
            self.state = about | {"state": "running", "doing": "Starting", "share": 0.0}
            self._thread = threading.Thread(target=self._run, args=(path, order), daemon=True)
            self._thread.start()
        return True

    def cancel(self) -> None:
        self._stop.set()

    def close(self) -> None:
        self.cancel()
        if self._thread:
            self._thread.join()

    def file(self, address: str) -> Path | None:
        path = self._files.get(address)
        return path if path and self._project.holds(path) else None

    def folder(self, target: object) -> Path | None:
        """That of one of the last build's targets."""
        made = [it["id"] for it in self.state.get("targets", ())]
        return self._out / self.state["game"] / str(target) if target in made else None

    def _run(self, path: Path, order: BuildOrder) -> None:
        def progress(doing: str, done: int, total: int) -> None:
            """The checks count as one step, and each target as another."""
            step = doing.rpartition(": ")[2]
            number = order.targets.index(step) + 1 if step in order.targets else 0
            share = (number + min(done / total, 1.0) * 0.95 if total else number) / (len(order.targets) + 1)
            words = f"Making: {TARGET_NAMES[step]}" if number else "Checking the game"
            self.state = self.state | {"doing": words, "share": max(share, self.state["share"])}

        try:
            outcome = run_build(self._project, path, order, progress, self._stop)
            ending = self._ending(outcome, order) if outcome else {"state": "cancelled"}
        except Exception as fault:  # the page must hear that the build is over, and why
            ending = self._ending(BuildOutcome([crashes.of_exception(fault)], []), order)
        self.state = self.state | ending

    def _ending(self, outcome: BuildOutcome, order: BuildOrder) -> dict[str, Any]:
        listed: dict[str, list[dict[str, Any]]] = {}
        for path in outcome.files:
            _, target, *rest = parts = path.relative_to(self._out).parts
            address = "/".join(("/files", self._secret, *parts))
            self._files[address] = path
            size = path.stat().st_size if path.exists() else 0
            listed.setdefault(target, []).append(
                {"name": "/".join(rest), "link": quote(address), "size": size}
            )
        failed = any(finding.severity == "error" for finding in outcome.findings)
        return {
            "state": "failed" if failed else "done",
            "folder": str(self._out / order.game),
            "findings": [finding.to_json() for finding in outcome.findings],
            "targets": [{"id": id, "name": TARGET_NAMES[id], "files": files} for id, files in listed.items()],
        }
