"""Turns changes on disk into word of what must be loaded again."""

import threading
from pathlib import Path

import watchfiles

from deckwright.findings import warning
from deckwright.game.design.pictures import PICTURE_SUFFIXES
from deckwright.preview.scheduler import Scheduler
from deckwright.project import FOLDERS

_DATA = {".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods", ".md"}
_SETTLED = 15  # milliseconds of quiet that end a save


def watch(scheduler: Scheduler, stop: threading.Event) -> None:
    project = scheduler.project
    batches = watchfiles.watch(
        project.root,
        watch_filter=None,
        step=_SETTLED,
        debounce=300,
        stop_event=stop,
        rust_timeout=50,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    try:
        for number, batch in enumerate(batches):
            paths = {Path(name) for _, name in batch}
            read = _read(scheduler, paths)
            kinds = {path: kind for path in paths if (kind := _kind(project.root, path, path in read))}
            # The first drawing waits until the watch is up, so that no save can slip between them.
            if number == 0 or kinds:
                scheduler.saved("art" in kinds.values(), kinds.keys() if number else ())
    except (OSError, RuntimeError) as fault:
        hint = "start the preview again with WATCHFILES_FORCE_POLLING=1 in the environment"
        scheduler.warn(warning("not-watching", f"saves cannot be followed: {fault}", hint=hint))


def _read(scheduler: Scheduler, paths: set[Path]) -> set[Path]:
    """Files that the games have read, under their own names and those that they link to."""
    if not paths:
        return set()
    read = scheduler.files_read()
    return read if paths <= read else read | {path.resolve() for path in read}


def _kind(root: Path, path: Path, read: bool) -> str | None:
    """`art` if any card may look different, `data` if only what is loaded may, else None."""
    parts = path.relative_to(root).parts if path.is_relative_to(root) else ()
    top, suffix = parts[0] if parts else "", path.suffix.lower()
    scratch = any(part.startswith((".", "~", "#")) or part.endswith(("~", ".tmp")) for part in parts)
    if not read and (scratch or top == "build"):
        return None
    if top in ("layouts", "fonts") or suffix in PICTURE_SUFFIXES or (read and suffix not in _DATA):
        return "art"
    return "data" if read or top in FOLDERS or suffix in _DATA else None
