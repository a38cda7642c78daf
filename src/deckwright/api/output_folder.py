"""Turns a finished build into files in the output folder, each target all at once or not at all.

Targets write into a staging folder, and then take the place of their earlier folders. A list of what
each one wrote lets the next build drop what has gone stale, and keep everything else.
"""

import contextlib
import errno
import hashlib
import json
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from deckwright.findings import Problem, error
from deckwright.project import Project
from deckwright.staging import clear_up, staging_folder, swap

_MANIFEST = ".deckwright-files.json"


class _Listed(NamedTuple):
    """What the list says of one target."""

    inputs: str
    files: dict[str, str]  # each name with its digest
    earlier: dict[str, str]  # the files that are being replaced, while either lot may be on the disk


def located(root: Path, out: str | os.PathLike[str] | None) -> Path:
    """The output folder, which is `build` unless given."""
    folder = root / ("build" if out is None else out)
    if out is None and not Path(os.path.realpath(folder)).is_relative_to(root.resolve()):
        hint = "remove the link, or name the folder that you mean with `--out`"
        raise Problem(error("cannot-write", "`build` is a link that leaves the project", hint=hint))
    return folder


def fingerprint(project: Project) -> str:
    """It changes with the content or the name of any file that the project has read."""
    files = sorted((project.label(path), _digest(path)) for path in project.files_read)
    return hashlib.sha256(json.dumps(files).encode()).hexdigest()[:20]


@contextlib.contextmanager
def staging(out: Path, game: str) -> Iterator[Path]:
    """A folder for the game's targets to write in. An OSError leaves with the name that the user knows."""
    folder = out / game
    with contextlib.suppress(FileNotFoundError):
        folder.stat()  # fails with the true cause where a link leads to itself, or a file is in the way
    if not folder.resolve().is_relative_to(out.resolve()):
        raise _linked(game, "that leaves the output folder")
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        clear_up(out)
        folder.mkdir(parents=True, exist_ok=True)
        with staging_folder(folder) as staged:
            yield staged
    except OSError as fault:
        path = Path(fault.filename) if isinstance(fault.filename, str | Path) else folder
        if path.is_relative_to(folder) and (parts := path.relative_to(folder).parts) and parts[0][0] == ".":
            path = folder.joinpath(*parts[1:])
        fault.filename = str(path)
        raise
    finally:
        for path in made:
            with contextlib.suppress(OSError):
                path.rmdir()


def publish(staged: Path, targets: Iterable[str], inputs: str) -> list[Path]:
    """Move each target's staged files into place, and give their paths.

    Earlier files that were made from the same `inputs`, such as those for the other paper, stay.
    """
    folder = staged.parent
    before = _read(folder / _MANIFEST)
    during, after = dict(before), dict(before)
    written: list[Path] = []
    changed = []
    for target in targets:
        old, new = folder / target, staged / target
        listed = before.get(target, _Listed("", {}, {}))
        files = {name: _digest(path) for name, path in _entries(new).items() if path.is_file()}
        if not files and not listed.files and not listed.earlier:
            continue
        if old.is_symlink():
            raise _linked(f"{folder.name}/{target}", "where a folder should be")
        written += [old / name for name in files]
        ours = _still_ours(old, listed)
        current = {name: digest for name, digest in ours.items() if listed.inputs == inputs}
        _carry_over(old, new, stale=ours.keys() - current.keys())
        during[target] = _Listed("", current | files, ours)
        after[target] = _Listed(inputs, current | files, {})
        changed.append(target)
    try:
        _write(staged, during)
        swap(staged, changed)
    except BaseException:
        _write(staged, before)
        raise
    _write(staged, after)
    return written


def _entries(folder: Path) -> dict[str, Path]:
    """Every file, link and empty folder, by its name under `folder`. No link is followed."""
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir()) if os.path.lexists(folder) else ():
        inner = _entries(path) if path.is_dir() and not path.is_symlink() else {}
        found |= {f"{path.name}/{name}": entry for name, entry in inner.items()} or {path.name: path}
    return dict(sorted(found.items()))


def _still_ours(folder: Path, listed: _Listed) -> dict[str, str]:
    """The files that are as they were written. One that the user has changed is theirs."""
    ours = {}
    for name, path in _entries(folder).items():
        digests = {listed.files.get(name), listed.earlier.get(name)} - {None}
        if digests and path.is_file() and not path.is_symlink() and (digest := _digest(path)) in digests:
            ours[name] = digest
    return ours


def _carry_over(old: Path, new: Path, stale: set[str]) -> None:
    """Give the new folder all that is to stay of the old one, and make sure that the rest may go."""
    for name, path in _entries(old).items():
        twin = new / name
        if not os.access(path.parent, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path.parent))
        if any((new / parent).is_file() for parent in Path(name).parents):
            raise IsADirectoryError(errno.EISDIR, "a folder has that name", str(path.parent))
        if path.is_dir() and not path.is_symlink():
            twin.mkdir(parents=True, exist_ok=True)
        elif twin.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, "a file or link has this folder's name", str(path))
        elif name not in stale and not twin.exists():
            _link(path, twin)
        elif path.is_file() and not path.is_symlink():
            path.open("r+b").close()  # fails for a file that is read-only, or that a viewer has locked
    if old.exists() and new.exists():
        new.chmod(old.stat().st_mode | stat.S_IRWXU)


def _link(path: Path, twin: Path) -> None:
    twin.parent.mkdir(parents=True, exist_ok=True)
    if not path.is_symlink():
        with contextlib.suppress(OSError):  # a memory stick has no hard links
            os.link(path, twin)
            return
    shutil.copy2(path, twin, follow_symlinks=False)


def _linked(name: str, where: str) -> Problem:
    hint = "remove the link, or choose another `--out`"
    return Problem(error("cannot-write", f"`{name}` is a link {where}", hint=hint))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def _read(path: Path) -> dict[str, _Listed]:
    """A list that is missing or damaged names no file, so nothing is removed."""
    try:
        listed = json.loads(path.read_bytes()) if path.is_file() and not path.is_symlink() else {}
        return {
            name: _Listed(it["inputs"], _texts(it["files"]), _texts(it.get("earlier", {})))
            for name, it in listed.items()
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def _texts(digests: dict[str, object]) -> dict[str, str]:
    return {name: str(digest) for name, digest in digests.items()}


def _write(staged: Path, manifest: dict[str, _Listed]) -> None:
    if not manifest:
        (staged.parent / _MANIFEST).unlink(missing_ok=True)
        return
    listed = {name: it._asdict() for name, it in manifest.items()}
    (staged / _MANIFEST).write_bytes(json.dumps(listed, indent=1, sort_keys=True).encode())
    os.replace(staged / _MANIFEST, staged.parent / _MANIFEST)
