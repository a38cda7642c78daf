"""Turns the name of a game into a loaded, analysed and drawn one, with all its findings."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from deckwright import rules
from deckwright.api.drawing_ahead import Prepare, draw_ahead
from deckwright.api.game_tools import GameTools
from deckwright.api.report import Report
from deckwright.api.verdicts import verdict
from deckwright.cache.store import Cache, opened_cache
from deckwright.display.digest import Digests
from deckwright.findings import Finding, Findings, Problem, error, out_of_memory
from deckwright.game.model import Card, Game, PressSettings
from deckwright.game.yaml.extends import SUFFIXES, game_names, spellings
from deckwright.loading import find_game, load_game
from deckwright.pieces.inventory import Inventory
from deckwright.project import Project
from deckwright.render.unread_fields import check_unread_fields
from deckwright.rules import waivers
from deckwright.rules.setup.secrecy import check_drawn_backs
from deckwright.targets import TARGETS
from deckwright.workers import Progress, no_progress

if TYPE_CHECKING:
    from deckwright.preflight.inspection import Preflight
    from deckwright.render.renderer import Renderer

T = TypeVar("T")
PathOrName = str | os.PathLike[str]


def load(game: PathOrName, *, root: PathOrName = ".") -> Game:
    """The game with this name or path. Raises Problem if its file has errors."""
    loaded, findings = load_game(*locate(game, root))
    if loaded is None or Findings(findings).failed:
        raise Problem(*findings)
    return loaded


def check(
    *games: PathOrName,
    root: PathOrName = ".",
    strict: bool = False,
    columns: bool = False,
    progress: Progress = no_progress,
    cache: bool = True,
    jobs: int = 1,
) -> Report:
    """Run every check on these games, or on all that lie directly in `cards/`. The project is only read."""
    report = Report(strict)
    with opened_cache(cache) as results:
        for project, path in each_game(games, root, report):
            if columns:
                _, found = load_game(project, path, columns=True)
                report.add(project, [finding for finding in found if finding.code == "columns"])
            examine(project, path, progress, cache=results, jobs=jobs).report_to(report)
    return report


def setups(
    games: Iterable[PathOrName], players: int | None, report: Report
) -> Iterator[tuple[Game, rules.Analysis]]:
    """Each game that has ledgers, or is sound without any. Nothing is drawn.

    Findings go to the report, but for those that hold only at other counts than `players`.
    """
    for project, path in each_game(games, ".", report):
        game, found = load_game(project, path)
        if game:
            analysis = rules.analyse(game)
            found, waived = waivers.apply(game, Findings([*found, *analysis.findings]), complete=False)
            report.waived += waived
            if analysis.ledgers or not Findings(found).failed:
                yield game, analysis
        report.add(project, [one for one in found if not (players and one.players) or players in one.players])


def loaded_games(games: Iterable[PathOrName], report: Report) -> Iterator[Game]:
    """Each game whose file has no errors. The errors of the others go to the report."""
    for project, path in each_game(games, ".", report):
        game, found = load_game(project, path)
        report.add(project, errors := [finding for finding in found if finding.severity == "error"])
        if game and not errors:
            yield game


@dataclass
class Examined:
    """A game as far as its checks could take it."""

    project: Project
    findings: Findings = field(default_factory=Findings)
    game: Game | None = None
    analysis: rules.Analysis | None = None
    tools: GameTools | None = None

    def verdict(self) -> tuple[list[Finding], list[Finding]]:
        """The findings that stand, and those that the game waives."""
        found = list(self.findings)
        return verdict(self.game, found) if self.game else (found, [])

    def report_to(self, report: Report) -> None:
        kept, waived = self.verdict()
        report.add(self.project, kept)
        report.waived += waived
        if self.game and self.analysis:
            report.games[self.game.id] = self.analysis.to_json()


def examine(
    project: Project,
    path: Path,
    progress: Progress = no_progress,
    make_renderer: Callable[[Inventory, Findings], Renderer] | None = None,
    preflight: Preflight | None = None,
    *,
    cache: Cache | None = None,
    jobs: int = 1,
    prepare: Prepare | None = None,
) -> Examined:
    """The stages in order. Each runs even if an earlier one found errors, so that all show together."""
    result = Examined(project)
    try:
        game, found = load_game(project, path)
        result.findings.add(*found)
        if game is None:
            return result
        result.game = game
        result.analysis = rules.analyse(game)
        result.findings.add(*result.analysis.findings)

        tools = GameTools(game, result.analysis, result.findings, cache or Cache())
        if make_renderer and preflight:  # the preview's, which last from save to save
            tools.renderer = make_renderer(Inventory(game, result.analysis.supply), result.findings)
            tools.preflight = preflight
        renderer, result.tools = tools.renderer, tools
        of_manual = draw_ahead(tools, prepare, jobs, progress) if jobs > 1 else None

        def track(items: Sequence[T]) -> Iterator[T]:
            for done, item in enumerate(items, 1):
                yield item
                progress(f"{path.stem}: check", done, len(items))

        result.findings.add(*tools.preflight.inspect(renderer, track))
        result.findings.add(*check_unread_fields(renderer))
        result.findings.add(*check_drawn_backs(game, result.analysis.shuffles, _back_looks(renderer)))
        if game.press != PressSettings():
            from deckwright.pdf import pdfx

            result.findings.add(*pdfx.check_settings(game))
        result.findings.add(*(tools.check_manual() if of_manual is None else of_manual))
        result.findings.add(*tools.check_stale_text())
    except Problem as problem:
        result.findings.add(*problem.findings)
    except MemoryError:
        result.findings.add(out_of_memory(project.label(path)))
    return result


def _back_looks(renderer: Renderer) -> Callable[[Card], str | None]:
    digests, cards = Digests(), renderer.inventory.cards

    def look(card: Card) -> str | None:
        back = renderer.back(cards[card.id], "colour")
        return known(back) if back else None

    known = functools.cache(lambda back: renderer.kept(back, "digest", lambda: digests.of(back)))
    return look


def locate(game: PathOrName, root: PathOrName = ".") -> tuple[Project, Path]:
    """A game's project and file. A path into another project's `cards/` means that project."""
    project = Project(root)
    for spelling in spellings(os.fspath(game)):
        given = Path(os.path.abspath(project.root / spelling))
        home = next((folder.parent for folder in given.parents if folder.name == "cards"), None)
        if home and not given.is_relative_to(project.root / "cards") and os.path.isfile(given):
            return Project(home), find_game(Project(home), given.relative_to(home))
    return project, find_game(project, os.fspath(game))


def _why_no_games(project: Project) -> str:
    if hidden := sorted((project.root / "cards").glob("*.y*ml.txt")):  # as Notepad and TextEdit save
        return f"rename `{hidden[0].name}` to `{hidden[0].stem}`"
    for steps, folder in enumerate(project.root.parents[:3], 1):
        if game_names(folder / "cards"):
            return f"run this in the project's folder: `cd {'/'.join(['..'] * steps)}`"
    return "run this in a project's folder, or start one with `deckwright new my-game`"


def each_game(
    games: Iterable[PathOrName], root: PathOrName, report: Report
) -> Iterator[tuple[Project, Path]]:
    """Those that cannot be found go to the report."""
    top = Project(root)
    if not (games := list(games)):
        files = sorted((top.root / "cards").glob("[!.]*"), key=Path.as_posix)
        games = [top.label(file) for file in files if file.suffix.lower() in SUFFIXES and not file.is_dir()]
    if not games:
        report.add(top, [error("no-games", "there is no game file in `cards/`", hint=_why_no_games(top))])
    seen: dict[str, Path] = {}
    for game in games:
        try:
            project, path = locate(game, root)
        except Problem as problem:
            aside = f"a target follows `-t`, as in `deckwright build -t {game}`"
            report.add(
                top, [replace(one, hint=aside) if game in TARGETS else one for one in problem.findings]
            )
            continue
        if (name := path.stem.casefold()) not in seen:
            seen[name] = path
            yield project, path
        elif seen[name] != path:
            summary = f"`{top.label(seen[name])}` and `{top.label(path)}` would share one output folder"
            report.add(top, [error("same-name", summary, hint="rename one of the two files")])
