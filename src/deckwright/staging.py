"""Replaces whole folders with ones that were written beside them, and clears up after a build that died.

The command line uses this with no engine loaded, so it imports nothing slow.
"""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_PREFIX = ".deckwright-staging-"
_LOCK, _EARLIER, _REPLACED = ".lock", ".earlier", ".replaced"
_STARTING = 60  # seconds for which an empty staging folder may be one that is just being made
_WAITS = (0.05, 0.15, 0.3, 0.5)  # seconds; a virus scanner holds a new file for a moment


def write_whole(path: Path, data: bytes) -> None:
    """The file appears whole or not at all."""
    draft = _draft_in(path.parent)
    try:
        draft.write_bytes(data)
        _move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _draft_in(folder: Path) -> Path:
    """A free, hidden name. What `tempfile` makes only its owner may read, on Windows even after a move."""
    return folder / f"{_PREFIX}{os.urandom(4).hex()}"


@contextlib.contextmanager
def staging_folder(folder: Path) -> Iterator[Path]:
    """A folder in `folder`, whose disk and permissions it shares. It is locked while it is in use."""
    staged = _draft_in(folder)
    try:
        staged.mkdir()
        with (staged / _LOCK).open("xb") as lock:
            if sys.platform != "win32":  # there, a file that is open cannot be removed
                with contextlib.suppress(OSError):  # some network disks have no locks
                    fcntl.flock(lock, fcntl.LOCK_EX)
            (staged / _EARLIER).mkdir()
            yield staged
    finally:
        _remove(staged)


def swap(staged: Path, names: Sequence[str]) -> None:
    """Put each named folder of `staged` in place of the one beside it. On any fault, all are put back."""
    moves = []
    for name in names:
        moves += [(staged.parent / name, staged / _EARLIER / name), (staged / name, staged.parent / name)]
    moves.append((staged / _EARLIER, staged / _REPLACED))  # so that a half-removed folder never goes back
    done: list[tuple[Path, Path]] = []
    try:
        for source, destination in moves:
            if source.exists():
                done.append((source, destination))
                _move(source, destination)
    except BaseException:
        for source, destination in reversed(done):
            if not source.exists():
                os.replace(destination, source)
        raise


def clear_up(out: Path) -> None:
    """Remove what dead builds have left in the output folder, and in each game's."""
    for staged in (*out.glob(f"{_PREFIX}*"), *out.glob(f"*/{_PREFIX}*")):
        with contextlib.suppress(OSError):
            is_link = staged.is_symlink() or (staged.parent != out and staged.parent.is_symlink())
            if not is_link and _is_abandoned(staged):
                _remove(staged)


def _is_abandoned(staged: Path) -> bool:
    if set(os.listdir(staged)) <= {_LOCK} and time.time() - staged.stat().st_mtime < _STARTING:
        return False
    try:
        if sys.platform == "win32":
            (staged / _LOCK).unlink()
        else:
            with (staged / _LOCK).open("r+b") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as fault:
        return isinstance(fault, FileNotFoundError)
    return True


def _remove(staged: Path) -> None:
    """A folder that was moved aside, and whose place nothing took, goes back first."""
    aside = staged / _EARLIER
    if os.path.isdir(aside) and not aside.is_symlink():
        for earlier in list(aside.iterdir()):
            if not os.path.lexists(staged.parent / earlier.name):
                os.replace(earlier, staged.parent / earlier.name)
    shutil.rmtree(staged, ignore_errors=True)


def _move(source: Path, destination: Path) -> None:
    for wait in _WAITS:
        with contextlib.suppress(PermissionError):
            return os.replace(source, destination)
        time.sleep(wait)
    try:
        return os.replace(source, destination)
    except PermissionError:
        # Windows moves no folder with an open file in it, and does not say which. It fails this too.
        for path in sorted(source.rglob("*")) if os.access(source, os.W_OK) else ():
            if path.is_file():
                os.replace(path, path)
        raise
