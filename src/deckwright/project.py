"""Turns a reference into a file, and never into one outside the project or the package."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from deckwright import limits
from deckwright.findings import Finding, Location, Problem, error, nearest

FOLDERS = ("cards", "layouts", "manual", "fonts")
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the four folders inside the package; a checkout has them at its top.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
BUNDLED_LABEL = "<deckwright>/"


class Project:
    """A folder with `cards/`. Every file that a game uses is found and read through this."""

    def __init__(self, root: str | os.PathLike[str] = ".") -> None:
        self.root = Path(root).resolve()
        self.files_read: set[Path] = set()
        self.draft = False  # whether missing pictures and long text are marked on the cards, and not refused
        self.style = ""  # a stock style that stands in for the one in the game file, while it is being tried

    def holds(self, path: Path) -> bool:
        """Whether `path`, with its links followed, lies in the project or among the bundled files."""
        real = Path(os.path.realpath(path))
        return any(real.is_relative_to(top) for top in (self.root, *(BUNDLED / f for f in FOLDERS)))

    def label(self, path: Path) -> str:
        """The name under which findings show `path`."""
        if path.is_relative_to(self.root):
            return path.relative_to(self.root).as_posix()
        if path.is_relative_to(BUNDLED):
            return BUNDLED_LABEL + path.relative_to(BUNDLED).as_posix()
        return path.name

    def path_of(self, label: str) -> Path:
        """The inverse of `label`."""
        if label.startswith(BUNDLED_LABEL):
            return BUNDLED / label.removeprefix(BUNDLED_LABEL)
        return self.root / label

    def lookup(self, folder: str | Path, name: str, where: Location | None = None) -> Path | None:
        """The file `name` under `folder`: the project's, or else the bundled one, or else None.

        `folder` is a name such as `layouts`, or the folder of the file that holds the reference.
        """
        return next((path for path in self.candidates(folder, name, where) if os.path.isfile(path)), None)

    def candidates(self, folder: str | Path, name: str, where: Location | None = None) -> Iterator[Path]:
        """Where `lookup` looks, in order."""
        for base in self._bases(folder):
            path = Path(os.path.normpath(base / name.replace("\\", "/").replace("\0", "")))
            if self.holds(path):
                yield path
            elif base.is_relative_to(self.root):
                hint = "copy the file into the project, and name it by a relative path"
                raise Problem(error("outside-project", f"`{name}` lies outside the project", where, hint))

    def find(self, folder: str | Path, name: str, where: Location | None, kind: str) -> Path:
        """As `lookup`, but a missing file is an error with a near match. `kind` says what it is for."""
        if path := self.lookup(folder, name, where):
            return path
        summary = f"there is no {kind} `{name}`"
        raise Problem(error("missing-file", summary, where, self._seek(folder, name.replace("\\", "/"))))

    def find_picture(
        self, folder: str | Path, name: str, where: Location | None, kind: str = "picture"
    ) -> tuple[Path, list[Finding]]:
        """As `find`. In a draft, a missing one gives the place where it belongs, and a warning."""
        try:
            return self.find(folder, name, where, kind), []
        except Problem as problem:
            if not self.draft or problem.findings[0].code != "missing-file":
                raise
            return next(self.candidates(folder, name, where)), [it.as_warning() for it in problem.findings]

    def files(self, folder: str) -> list[Path]:
        """Every file under `folder`: the project's first, then the bundled ones."""
        return [path for base in self._bases(folder) for path in self._walk(base)]

    def read_bytes(self, path: Path, where: Location | None = None, most: int = limits.ART_BYTES) -> bytes:
        label = self.label(path)
        where = where or Location(label)
        if not self.holds(path):
            hint = "copy the file into the project; a link to it is not enough"
            raise Problem(error("outside-project", f"`{label}` lies outside the project", where, hint))
        self.files_read.add(path)
        try:
            if path.stat().st_size > most:
                summary = f"`{label}` is larger than the limit of {most // 1_000_000} MB"
                raise Problem(error("limit", summary, where, "make the file smaller, or split it"))
            return path.read_bytes()
        except OSError as fault:
            summary = f"`{label}` cannot be read: {fault.strerror}"
            hint = "check that it is a file, and that you may open it"
            raise Problem(error("unreadable-file", summary, where, hint)) from fault

    def read_text(self, path: Path, where: Location | None = None) -> str:
        return self.decode(path, self.read_bytes(path, where, limits.TEXT_BYTES))

    def decode(self, path: Path, data: bytes) -> str:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError as fault:
            label = self.label(path)
            summary = f"`{label}` is not UTF-8; its encoding may be Windows-1252 or UTF-16"
            table = path.suffix.lower() in (".csv", ".tsv")
            hint = 'save it again as "CSV UTF-8" or .xlsx' if table else "save it again as UTF-8"
            line = data.count(b"\n", 0, fault.start) + 1
            raise Problem(error("encoding", summary, Location(label, line), hint)) from fault

    def line(self, where: Location) -> str | None:
        """The text at a location, if it is in a text file."""
        try:
            lines = self.read_text(self.path_of(where.file)).split("\n")
        except Problem:
            return None
        return lines[where.line - 1].rstrip() if where.line and where.line <= len(lines) else None

    def _seek(self, folder: str | Path, name: str) -> str:
        """A hint for a missing file: one of its name in another folder, or else one of a like name."""
        own, *_ = bases = self._bases(folder)
        wanted = PurePosixPath(name)
        places = (self.root / name, *(self.root / top / wanted.name for top in ("", *FOLDERS)))
        for path in (*places, *self._walk(own)):
            if path.name.casefold() == wanted.name.casefold() and self.holds(path) and os.path.isfile(path):
                return f"did you mean `{Path(os.path.relpath(path, own)).as_posix()}`?"
        for base in bases:
            # Without their suffixes, which would make any two short names look alike.
            files = (path for path in self._walk(base) if path.name != "README.md")
            stems = {path.relative_to(base).with_suffix("").as_posix(): path for path in files}
            if match := nearest(name.removesuffix(wanted.suffix), stems):
                return f"did you mean `{match}{stems[match].suffix}`?"
        return f"put the file in `{self.label(own)}/`, or correct its name"

    def _bases(self, folder: str | Path) -> list[Path]:
        base = self.root / folder
        top = self.root if base.is_relative_to(self.root) else BUNDLED
        inner = base.relative_to(top)
        return list(dict.fromkeys([self.root / inner, BUNDLED / inner]))

    def _walk(self, base: Path) -> Iterator[Path]:
        if self.holds(base):
            for path in sorted(base.rglob("*"), key=Path.as_posix):
                if not path.name.startswith(".") and os.path.isfile(path) and self.holds(path):
                    yield path
