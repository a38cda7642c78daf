"""Turns any path that a designer may point at into a project, which for a spreadsheet it first makes."""

import filecmp
import itertools
import os
from pathlib import Path

from deckwright.api.new_project import Decided, new
from deckwright.findings import Problem, error
from deckwright.game.yaml.extends import SUFFIXES, game_names
from deckwright.importing.worksheets import TABLE_SUFFIXES


def project_for(path: Path, decided: Decided) -> tuple[Path, str | None]:
    """The project's folder, and the game if `path` is a game file."""
    path = Path(os.path.abspath(path))
    if game_names(path / "cards"):
        return path, None
    is_table = path.is_file() and path.suffix.lower() in TABLE_SUFFIXES
    for folder in (path, *path.parents):
        if folder.name in ("cards", "layouts", "manual") and game_names(folder.parent / "cards"):
            is_game = folder.name == "cards" and path.suffix.lower() in SUFFIXES
            return folder.parent, str(path) if is_game else None
    if not is_table:
        summary = f"`{path.name}` is neither a project nor a spreadsheet"
        hint = "name a folder that has a game file in `cards/`, or an .xlsx, .ods or .csv file"
        raise Problem(error("no-games", summary, hint=hint))
    return _project_beside(path, decided), None


def _project_beside(table: Path, decided: Decided) -> Path:
    """One that was made earlier is opened as it is: its copy of the table may have been edited."""
    folders = (table.with_name(f"{table.stem}-deck" + f"-{n}" * (n > 1)) for n in itertools.count(1))
    folder = next(it for it in folders if (it / "cards" / table.name).is_file() or not os.path.lexists(it))
    copy = folder / "cards" / table.name
    if not copy.exists():
        new(folder, table=table, decided=decided)
    elif not filecmp.cmp(table, copy, shallow=False):
        decided(
            "Differs", f"{table.name} is not the same as the project's copy; to use it, save it over that"
        )
    decided("Project", f"{folder}; the deck follows its copy of the table, cards/{table.name}")
    return folder
