"""What is asked of a game that was made from a table: its styles, and a fresh copy of the table."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from deckwright.api.checking import PathOrName, each_game, locate
from deckwright.api.report import Report
from deckwright.findings import Location, Problem, note
from deckwright.game.design.stock import STYLES
from deckwright.game.yaml.extends import read_source
from deckwright.game.yaml.nodes import Loading


class StockStyle(NamedTuple):
    """One of the stock styles. The one that a game uses has `where`: the line `style: NAME`."""

    name: str
    description: str
    in_use: bool
    where: Location | None


def styles(game: PathOrName | None = None, *, root: PathOrName = ".") -> list[StockStyle]:
    """The stock styles. Raises Problem if the game's file cannot be found or read."""
    used, where = "", None
    if game is not None:
        project, path = locate(game, root)
        line = read_source(Loading(project), path).root.section("style")
        used, where = line.text, line.where
    return [
        StockStyle(name, text, name == used, where if name == used else None) for name, text in STYLES.items()
    ]


def pull(*games: PathOrName, root: PathOrName = ".") -> Report:
    """Download each table that has a `source`. One that fails leaves its earlier copy, and stops no other."""
    from deckwright.importing.pulling import pull_table, sources

    report, done = Report(False), set[Path]()
    for project, game in each_game(games, root, report):
        try:
            tables = dict(sources(project, game))
        except Problem as problem:
            report.add(project, list(problem.findings))
            continue
        for path in (path for path in tables if path not in done):
            done.add(path)
            try:
                unchanged = pull_table(project, path, tables[path])
                report.add(project, unchanged)
                report.files += [] if unchanged else [path]
            except Problem as problem:
                report.add(project, list(problem.findings))
    if not done and report.ok:
        hint = "give its link in the game file, as in `tables: {cards.xlsx: {source: LINK}}`"
        report.add(project, [note("no-source", "no table has a `source`, so nothing was fetched", hint=hint)])
    return report
