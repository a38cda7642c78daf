"""Turns a spreadsheet and a folder of pictures into the files of a project."""

import os
import re
import tempfile
from dataclasses import replace
from importlib import resources
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.design.stock import STYLES
from deckwright.importing.art_folder import pictures_beside, pictures_in
from deckwright.importing.download import download, is_link
from deckwright.importing.game_text import game_text
from deckwright.importing.proposal import Proposal
from deckwright.importing.worksheets import TABLE_SUFFIXES
from deckwright.project import Project

_SAYS_NOTHING = re.compile(r"(cards?|deck|data|game|sheet|table|book|export|edit|out|new|src|)\W*\d*", re.I)


class TableProject(NamedTuple):
    """A project that is not yet written."""

    files: dict[Path, bytes | Path]  # each one's content, or the file to copy
    decisions: list[tuple[str, str]]


def project_from_table(
    folder: Path, table: str, art: str | os.PathLike[str] | None, style: str | None
) -> TableProject:
    """`table` is a path or a link."""
    if style is not None and style not in STYLES:
        raise Problem(error("bad-value", f"there is no style `{style}`", hint=suggest(style, STYLES)))
    pictures = pictures_in(Path(art)) if art is not None else {}
    file, data, title = _fetched(table) if is_link(table) else _read(Path(table))
    if art is None and not is_link(table):
        pictures = pictures_beside(Path(table))
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "cards").mkdir()
        Path(scratch, "cards", file).write_bytes(data)
        try:
            proposal = Proposal(Project(scratch), file, _game_name(folder, title), pictures, style)
        except Problem as problem:  # whose findings point into a project that will not exist
            own = f"cards/{file}"
            raise Problem(
                *(
                    replace(
                        it,
                        summary=it.summary.replace(own, file),
                        where=Location(table, it.where.line) if it.where and it.where.file == own else None,
                    )
                    for it in problem.findings
                )
            ) from None
    files: dict[Path, bytes | Path] = {
        Path("cards/game.yaml"): game_text(proposal, table if is_link(table) else None).encode(),
        Path("cards", file): data if is_link(table) else Path(table),
        Path("manual/rules.md"): resources.files("deckwright.importing").joinpath("rules.md").read_bytes(),
    }
    files |= {Path("layouts/art", name): path for name, path in proposal.pictures.items()}
    decisions = [it for it in proposal.decisions() if art is not None or it[0] != "Not copied"]
    return TableProject(files, decisions)


def _read(path: Path) -> tuple[str, bytes, str]:
    """The name of its copy, its content, and words that may name the game."""
    if path.suffix.lower() not in TABLE_SUFFIXES and path.exists():
        summary = f"`{path}` is not a kind of table that can be read"
        raise Problem(error("bad-table", summary, hint="save it as .xlsx, .ods or .csv"))
    try:
        return path.name, path.read_bytes(), path.stem
    except FileNotFoundError:
        others = [it.name for it in path.parent.glob("*") if it.suffix.lower() in TABLE_SUFFIXES]
        hint = suggest(path.name, others) or "name an .xlsx, .ods or .csv file, or a link to one"
        raise Problem(error("missing-file", f"there is no table `{path}`", hint=hint)) from None
    except OSError as fault:
        summary, hint = f"`{path}` cannot be read: {fault.strerror}", "check that you may open it"
        raise Problem(error("unreadable-file", summary, hint=hint)) from fault


def _fetched(link: str) -> tuple[str, bytes, str]:
    data, name = download(link, None, None)
    if data.startswith(b"PK"):
        suffix = ".ods" if b"opendocument" in data[:200] else ".xlsx"
    else:
        suffix = ".tsv" if name.lower().endswith(".tsv") else ".csv"
    return f"cards{suffix}", data, PurePosixPath(name).stem


def _game_name(folder: Path, title: str) -> str:
    """`skerry-light` as `Skerry Light`."""
    names = (folder.resolve().name.removesuffix("-deck"), title)
    name = next((name for name in names if not _SAYS_NOTHING.fullmatch(name)), "My Game")
    return " ".join(word[:1].upper() + word[1:] for word in re.split(r"[-_\s]+", name)).strip()
