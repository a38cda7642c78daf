"""Turns a finished build into files in the output folder, all at once or not at all.

Targets write into a staging folder. A list of what each one wrote lets the next build remove what
has gone stale, and nothing else.
"""

import contextlib
import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from deckwright.findings import Problem, error

_MANIFEST = ".deckwright-files.json"
_STAGING = ".deckwright-staging-"
_ABANDONED = 3600  # seconds after which a staging folder is that of a build that was killed


def fingerprint(paths: Iterable[Path]) -> str:
    return hashlib.sha256("".join(sorted(map(_digest, paths))).encode()).hexdigest()[:20]


@contextlib.contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A folder on the same disk as `out`, so that moving files out of it needs no space."""
    existed = out.exists()
    out.mkdir(parents=True, exist_ok=True)
    for old in out.glob(f"{_STAGING}*"):
        if time.time() - old.lstat().st_mtime > _ABANDONED:
            shutil.rmtree(old, ignore_errors=True)
    try:
        with tempfile.TemporaryDirectory(prefix=_STAGING, dir=out) as folder:
            yield Path(folder)
    finally:
        if not existed and not any(out.iterdir()):
            out.rmdir()


def publish(staged: Path, out: Path, game: str, targets: Iterable[str], inputs: str) -> list[Path]:
    """Move each target's staged files to `out/game/target`, and give their paths.

    Earlier files that were made from the same `inputs`, such as those for the other paper, stay.
    """
    folder = out / game
    manifest = _read(_inside(out, folder / _MANIFEST))
    moves: list[tuple[Path | None, Path]] = []  # with no source, the file is removed
    for target in targets:
        files = sorted((path for path in (staged / target).rglob("*") if path.is_file()), key=Path.as_posix)
        new = {path.relative_to(staged / target).as_posix(): _digest(path) for path in files}
        moves += [(staged / target / name, _inside(out, folder / target / name)) for name in new]
        earlier = manifest.get(target, {})
        for name, digest in earlier.get("files", {}).items():
            path = folder / target / name
            if name in new or not _is_ours(folder, path, digest):
                continue
            if earlier.get("inputs") == inputs:
                new[name] = digest
            else:
                moves.insert(0, (None, path))
        manifest[target] = {"inputs": inputs, "files": new}
    written = [destination for source, destination in moves if source]
    (staged / _MANIFEST).write_bytes(json.dumps(manifest, indent=1, sort_keys=True).encode())
    _move([*moves, (staged / _MANIFEST, folder / _MANIFEST)], staged)
    for source, path in moves:
        if source is None and not any(path.parent.glob("*")):
            with contextlib.suppress(OSError):
                path.parent.rmdir()
    return written


def _move(moves: list[tuple[Path | None, Path]], spare: Path) -> None:
    done: list[tuple[Path, Path]] = []
    try:
        for number, (source, destination) in enumerate(moves):
            destination.parent.mkdir(parents=True, exist_ok=True)
            if destination.is_dir():
                raise IsADirectoryError(0, "a folder has that name", str(destination))
            steps = [(destination, spare / f".earlier-{number}")] if os.path.lexists(destination) else []
            for step in (*steps, *([(source, destination)] if source else [])):
                done.append(step)
                os.replace(*step)
    except BaseException:
        for origin, now in reversed(done):
            if os.path.lexists(now) and not os.path.lexists(origin):
                os.replace(now, origin)
        raise


def _inside(out: Path, path: Path) -> Path:
    if not path.parent.resolve().is_relative_to(out.resolve()):
        summary = f"`{path.parent.relative_to(out).as_posix()}` is a link that leaves the output folder"
        raise Problem(error("cannot-write", summary, hint="remove the link, or choose another `--out`"))
    return path


def _is_ours(folder: Path, path: Path, digest: str) -> bool:
    """Whether it is still the file that was written. One that the user has changed is theirs."""
    inside = path.resolve().is_relative_to(folder.resolve()) and not path.is_symlink()
    return inside and path.is_file() and _digest(path) == digest


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def _read(path: Path) -> dict[str, dict[str, Any]]:
    """A list that is missing or damaged names no file, so nothing is removed."""
    try:
        listed = {} if path.is_symlink() else json.loads(path.read_bytes())
        return {name: {"inputs": it["inputs"], "files": dict(it["files"])} for name, it in listed.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}
