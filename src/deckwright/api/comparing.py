"""Turns a game and one of its releases, or two games, into their differences and a page that shows them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from deckwright import rules
from deckwright.api import output_folder
from deckwright.api.checking import PathOrName, locate
from deckwright.api.faults import unwritten
from deckwright.api.game_tools import GameTools
from deckwright.api.releasing import release_of
from deckwright.api.report import Report
from deckwright.cache.store import Cache, opened_cache
from deckwright.findings import Findings, Problem, error
from deckwright.loading import load_game
from deckwright.project import Project
from deckwright.releases import pictures, record
from deckwright.releases.comparison import Comparison
from deckwright.releases.diff_page import FindPicture, diff_page

if TYPE_CHECKING:
    from deckwright.releases.record import Release


def diff(
    game: PathOrName,
    other: PathOrName | None,
    report: Report,
    *,
    since: str | None = None,
    out: PathOrName | None = None,
    page: bool = True,
) -> Comparison | None:
    """From `game` to `other`; or else from the release `since`, or the latest, to `game`.

    Only what keeps a game from being read or drawn stops it, and goes to the report.
    """
    with opened_cache(True) as cache:
        games = [_opened(name, report, cache) for name in (game, other) if name is not None]
        if not (first := games[0]) or not (last := games[-1]):
            return None
        try:
            comparison, sides, name, old_picture = (
                _with_variant(first, last) if other else _since(last, since)
            )
            if page and (comparison.cards or comparison.others):
                new_picture = _pictures(last, comparison.new)
                text = diff_page(comparison, sides, lambda face: new_picture(face) or old_picture(face))
                report.files += _write(last, f"{last.game.id}-{name}.html", text, out)
            return comparison
        except Problem as problem:
            report.add(last.game.project, list(problem.findings))
        except (OSError, UnicodeEncodeError) as fault:
            report.add(last.game.project, [unwritten(last.game.id, fault)])
    return None


_Compared = tuple[Comparison, tuple[str, str], str, FindPicture]  # its labels, file name and old pictures


def _since(tools: GameTools, version: str | None) -> _Compared:
    game = tools.game
    if version is None and not (version := next(reversed(record.serials(game)), None)):
        hint = f"name a second game, or record this one with `deckwright release {game.id}` and change it"
        raise Problem(error("no-release", f"`{game.id}` has no release to compare with", None, hint))
    old = record.require(game, version)
    comparison = Comparison.of(f"version {version}", game.title, old, release_of(tools, version))
    sides = version, game.version if game.version not in ("", version) else "Now"
    return comparison, sides, f"since-{version}", lambda face: pictures.kept(game, face)


def _with_variant(first: GameTools, second: GameTools) -> _Compared:
    games = first.game, second.game
    choices = ((it.name for it in games), (it.title for it in games), (it.id for it in games))
    old, new = next((pair for pair in map(tuple, choices) if pair[0] != pair[1]), ("the first", "the second"))
    releases = (release_of(tools, first.game.version) for tools in (first, second))
    comparison = Comparison.of(old, new, *releases)
    return comparison, (old, new), f"against-{first.game.id}", _pictures(first, comparison.old)


def _opened(name: PathOrName, report: Report, cache: Cache) -> GameTools | None:
    try:
        project, path = locate(name)
    except Problem as problem:
        report.add(Project(), list(problem.findings))
        return None
    game, found = load_game(project, path)
    findings, tools = Findings(found), None
    if game:
        tools = GameTools(game, rules.analyse(game), findings, cache)
        for piece in (*tools.renderer.inventory.cards.values(), *tools.renderer.inventory.tokens.values()):
            tools.renderer.face(piece, "colour")
            tools.renderer.back(piece, "colour")
    report.add(project, [finding for finding in findings if finding.severity == "error"])
    return None if findings.failed else tools


def _pictures(tools: GameTools, release: Release) -> FindPicture:
    faces, painter = pictures.faces_by_hash(tools.renderer, release), pictures.FacePictures(tools.renderer)
    return lambda name: painter.of(faces[name]) if name in faces else None


def _write(tools: GameTools, name: str, text: str, out: PathOrName | None) -> list[Path]:
    game = tools.game
    with output_folder.staging(output_folder.located(Path(), out), game.id) as staged:
        (staged / "diff").mkdir()
        (staged / "diff" / name).write_bytes(text.encode())
        return output_folder.publish(staged, ["diff"], output_folder.fingerprint(game.project))
