"""Runs one build in a process of its own, so that the preview stays quick and the build can be stopped.

The process is spawned on every system. A fork would copy the server's locks without their threads.
"""

import gc
import multiprocessing
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from deckwright import api, crashes, staging
from deckwright.findings import Finding, error
from deckwright.preview.building.choices import BuildOrder
from deckwright.project import Project
from deckwright.workers import Progress, end_with_parent, tune_for_building

_GLANCE = 0.1  # seconds between words of progress, and between looks for a wish to stop
_GRACE = 1.0  # seconds that a build has to stop by itself


class BuildOutcome(NamedTuple):
    """What a build that ran to its end found and wrote."""

    findings: list[Finding]
    files: list[Path]


def run_build(
    project: Project, path: Path, order: BuildOrder, progress: Progress, stop: threading.Event
) -> BuildOutcome | None:
    """None if it was stopped. Either way its process has ended, and has left nothing half written."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(project.root, path, order, sender))
    with receiver:
        try:
            with sender:
                process.start()
        except OSError as fault:
            return _failed(f"the build could not be started: {fault.strerror}")
        try:
            while not stop.is_set() or receiver.poll():
                if receiver.poll(_GLANCE):
                    if isinstance(news := receiver.recv(), BuildOutcome):
                        process.join(_GRACE)
                        return news
                    progress(*news)
        except (EOFError, OSError):
            return _failed("the build ended before it was done, perhaps for want of memory")
        finally:
            process.terminate()
            process.join(_GRACE)
            process.kill()
            process.join()
            if project.holds(out := project.root / "build"):
                staging.clear_up(out)
    return None


def _failed(summary: str) -> BuildOutcome:
    hint = "close other programs, and try again; the preview's own window may say more"
    return BuildOutcome([error("stopped", summary, hint=hint)], [])


def _work(root: Path, path: Path, order: BuildOrder, server: Connection) -> None:
    """The whole life of the process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the preview, which then stops this
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    multiprocessing.set_start_method(None, force=True)  # its own workers start as a command's do
    tune_for_building()
    end_with_parent()
    due = 0.0

    def progress(doing: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _GLANCE
            server.send((doing, done, total))

    try:
        report = api.build(path, root=root, targets=order.targets, options=order.options, progress=progress)
        server.send(BuildOutcome(report.findings, report.files))
    except Exception as fault:
        server.send(BuildOutcome([crashes.of_exception(fault)], []))
    gc.freeze()  # freeing every object would keep the page waiting
