"""Turns an empty folder into a project: a deck from a table, the starter, or a copy of a bundled game."""

import contextlib
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from deckwright.findings import Problem, error, listing, suggest
from deckwright.game.design.stock import STYLES
from deckwright.game.yaml.extends import game_names
from deckwright.loading import find_game, load_game
from deckwright.project import BUNDLED, Project

_STARTER = Path(__file__).resolve().parents[1] / "starter"
_SCHEMA = "game.schema.json"

Decided = Callable[[str, str], None]  # is given a heading and a sentence


def new(
    folder: str | os.PathLike[str],
    *,
    game: str | None = None,
    table: str | os.PathLike[str] | None = None,
    art: str | os.PathLike[str] | None = None,
    style: str | None = None,
    decided: Decided = lambda heading, sentence: None,
) -> list[Path]:
    """Start a project in `folder`: from a `table`, or as a copy of a bundled `game`. Gives its files.

    Raises Problem, having changed nothing, if one of them exists already.
    """
    from deckwright.game.spec.json_schema import schema_text
    from deckwright.importing.table_project import project_from_table

    if (table is None and (art or style)) or (table is not None and game):
        raise ValueError("`art` and `style` go with `table`, and `game` with none of them")
    files: dict[Path, bytes | Path]
    decisions: list[tuple[str, str]] = []
    if table is None:
        top, sources = (_STARTER, _files_under(_STARTER)) if game is None else (BUNDLED, _needs(game))
        files = {path.relative_to(top): path.read_bytes() for path in sources}
    else:
        files, decisions = project_from_table(Path(folder), os.fspath(table), art, style)
    for name, content in files.items():
        if name.suffix == ".yaml" and isinstance(content, bytes) and b"yaml-language-server" not in content:
            schema = "../" * (len(name.parts) - 1) + _SCHEMA
            files[name] = f"# yaml-language-server: $schema={schema}\n".encode() + content
    files |= {Path(_SCHEMA): schema_text().encode(), Path(".gitignore"): b"build/\n"}
    if os.path.lexists(Path(folder, ".gitignore")):  # as in a repository that was just made
        del files[Path(".gitignore")]
    paths = _write_new(Path(folder), files, "name a new or empty folder")
    for heading, sentence in decisions:
        decided(heading, sentence)
    return paths


def copy_style(root: Path, style: str) -> list[Path]:
    """Copy a stock style into a project, where it stands in for the bundled one. Gives the files."""
    if style not in STYLES:
        raise Problem(error("bad-value", f"there is no style `{style}`", hint=suggest(style, STYLES)))
    if not game_names(root / "cards"):
        hint = "run this in a project's folder"
        raise Problem(error("no-games", "there is no game file in `cards/`", hint=hint))
    own, shared = (_files_under(BUNDLED / "layouts/stock" / folder) for folder in (style, "parts"))
    shared = [path for path in shared if not os.path.lexists(root / path.relative_to(BUNDLED))]
    files = {path.relative_to(BUNDLED): path for path in (*own, *shared)}
    return _write_new(root, files, "delete your copy first, if you want a fresh one")


def _write_new(folder: Path, files: Mapping[Path, bytes | Path], remedy: str) -> list[Path]:
    # A table or picture that already lies where it would be copied to is left there.
    files = {
        name: content
        for name, content in files.items()
        if not (isinstance(content, Path) and content.resolve() == (folder / name).resolve())
    }
    if taken := [f"`{name.as_posix()}`" for name in files if os.path.lexists(folder / name)]:
        summary = f"`{folder}` already holds {listing(taken, most=3)}"
        raise Problem(error("file-exists", summary, hint=f"nothing was written; {remedy}"))
    paths = {folder / name: files[name] for name in sorted(files)}
    try:
        _write(paths)
    except OSError as fault:
        if fault.filename in {str(content) for content in files.values() if isinstance(content, Path)}:
            summary = f"`{fault.filename}` cannot be read: {fault.strerror}"
            raise Problem(error("unreadable-file", summary, hint="check that you may open it")) from fault
        summary = f"`{folder}` cannot be written: {fault.strerror}"
        raise Problem(error("cannot-write", summary, hint="name a folder in which you may write")) from fault
    return list(paths)


def _write(files: Mapping[Path, bytes | Path]) -> None:
    """All of them or none."""
    with contextlib.ExitStack() as undo:
        for path, content in files.items():
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            path.touch(exist_ok=False)
            undo.callback(path.unlink)
            path.write_bytes(content if isinstance(content, bytes) else content.read_bytes())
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
