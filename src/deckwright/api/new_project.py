"""Turns an empty folder into a project: the starter, or a copy of a bundled game."""

import contextlib
import os
import re
from pathlib import Path

from deckwright.findings import Problem, error, listing, suggest
from deckwright.game.yaml.extends import game_names
from deckwright.loading import find_game, load_game
from deckwright.project import BUNDLED, Project

_STARTER = Path(__file__).resolve().parents[1] / "starter"
_SCHEMA = "game.schema.json"


def new(folder: str | os.PathLike[str], *, game: str | None = None) -> list[Path]:
    """Start a project in `folder`, as a copy of the bundled `game` if one is named. Gives its files.

    Raises Problem, having changed nothing, if one of them exists already.
    """
    from deckwright.game.spec.json_schema import schema_text

    top, sources = (_STARTER, _files_under(_STARTER)) if game is None else (BUNDLED, _needs(game))
    files = {path.relative_to(top): path.read_bytes() for path in sources}
    for name, content in files.items():
        if name.suffix == ".yaml" and b"yaml-language-server" not in content:
            schema = "../" * (len(name.parts) - 1) + _SCHEMA
            files[name] = f"# yaml-language-server: $schema={schema}\n".encode() + content
    files |= {Path(_SCHEMA): schema_text().encode(), Path(".gitignore"): b"build/\n"}
    if os.path.lexists(Path(folder, ".gitignore")):  # as in a repository that was just made
        del files[Path(".gitignore")]
    if taken := [f"`{name.as_posix()}`" for name in files if os.path.lexists(folder / name)]:
        summary = f"`{folder}` already holds {listing(taken, most=3)}"
        raise Problem(error("file-exists", summary, hint="nothing was written; name a new or empty folder"))
    paths = {folder / name: content for name, content in sorted(files.items())}
    try:
        _write(paths)
    except OSError as fault:
        summary = f"`{folder}` cannot be written: {fault.strerror}"
        raise Problem(error("cannot-write", summary, hint="name a folder in which you may write")) from fault
    return list(paths)


def _write(files: dict[Path, bytes]) -> None:
    """All of them or none."""
    with contextlib.ExitStack() as undo:
        for path, content in files.items():
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            path.touch(exist_ok=False)
            undo.callback(path.unlink)
            path.write_bytes(content)
        undo.pop_all()


def _needs(game: str) -> list[Path]:
    """The game's files and tables, and each manual or folder of layouts that they lead to.

    Layouts compute the names of their art, so a folder is copied whole.
    """
    names = game_names(BUNDLED / "cards")
    if game not in names:
        raise Problem(error("missing-file", f"there is no bundled game `{game}`", hint=suggest(game, names)))
    project = Project(BUNDLED)
    loaded, _ = load_game(project, BUNDLED / "cards" / f"{game}.yaml")
    if loaded and loaded.play.balance and loaded.play.balance.against:
        load_game(project, find_game(project, loaded.play.balance.against))
    needed = sorted(project.files_read)
    spare = {entry for folder in ("layouts", "manual") for entry in (BUNDLED / folder).iterdir()}
    for path in needed:  # which grows as files name further ones
        words = set(re.findall(r"[\w.-]+/?", path.read_text(encoding="utf-8", errors="replace")))
        for entry in sorted(one for one in spare if one.name + "/" * one.is_dir() in words):
            spare.remove(entry)
            needed += _files_under(entry) if entry.is_dir() else [entry]
    return needed


def _files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("[!.]*") if path.is_file())
