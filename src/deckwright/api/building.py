"""Turns checked games into files."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from deckwright.api import output_folder
from deckwright.api.checking import Examined, PathOrName, each_game, examine
from deckwright.api.faults import unwritten
from deckwright.api.releasing import reprints
from deckwright.api.report import Report, fails
from deckwright.api.running_targets import TargetRun, only, prepare
from deckwright.cache.store import opened_cache
from deckwright.findings import Problem, out_of_memory, suggest
from deckwright.game.selectors import check_selector, parse_selector_text
from deckwright.pieces.inventory import Inventory, Piece
from deckwright.targets import DEFAULT_TARGETS, SHOP_TARGETS, TARGETS
from deckwright.targets.shared.job import Backs, Options
from deckwright.units import INCH, paper_size
from deckwright.workers import Progress, no_progress, share

_WIDEST_GAP = INCH


def build(
    *games: PathOrName,
    root: PathOrName = ".",
    targets: Iterable[str] = (),
    out: PathOrName | None = None,
    options: Options | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Check these games, or all that lie directly in `cards/`, and write those that pass.

    `out` is taken from `root`, and is `build` unless given. A game with an error writes nothing.
    """
    options = options or Options()
    asked = [targets] if isinstance(targets, str) else list(targets)
    _require("target", asked, (*TARGETS, "all"))
    for paper in options.papers:
        paper_size(paper)
    if not 0 <= options.gap <= _WIDEST_GAP:
        raise ValueError(f"a gap is from 0 to {_WIDEST_GAP:g} points")
    _require("kind of backs", [options.backs or "none"], get_args(Backs))

    wanted = [name for name in TARGETS if "all" in asked or name in (asked or DEFAULT_TARGETS)]
    ahead = None if options.since else partial(prepare, _allowed(wanted, options), options)
    report = Report(options.strict)
    with opened_cache(options.cache) as cache:
        for project, path in each_game(games, root, report):
            project.draft = options.draft
            examined = examine(project, path, progress, cache=cache, jobs=options.jobs, prepare=ahead)
            if not fails(examined.verdict()[0], options.strict):
                try:
                    folder = output_folder.located(Path(root), out)
                    report.files += _write(examined, wanted, asked, folder, options, progress)
                except Problem as problem:
                    examined.findings.add(*problem.findings)
                except (OSError, UnicodeEncodeError) as fault:
                    examined.findings.add(unwritten(path.stem, fault))
                except MemoryError:
                    examined.findings.add(out_of_memory(project.label(path)))
            examined.report_to(report)
    return report


def _allowed(targets: list[str], options: Options) -> list[str]:
    """A draft neither writes a shop's files nor removes them."""
    return [name for name in targets if not (options.draft and name in SHOP_TARGETS)]


def _require(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"there is no {kind} `{name}`: {suggest(name, known)}")


def _write(
    examined: Examined, renewed: list[str], named: list[str], out: Path, options: Options, progress: Progress
) -> list[Path]:
    tools, findings = examined.tools, examined.findings
    assert tools
    game, renderer = tools.game, tools.renderer
    wanted = [name for name in renewed if name != "manual" or game.manual or name in named]
    chosen = _selected(renderer.inventory, options)
    since = {} if options.since is None else reprints(tools, options.since, wanted, chosen, findings)
    pieces = {name: since[name].pieces if name in since else chosen for name in wanted}
    pieces = {name: left for name, left in pieces.items() if left or not (name in since or game.cards)}
    settings = replace(options, papers=(), strict=False, cache=True, jobs=1)
    inputs = f"{output_folder.fingerprint(game.project)} {settings}"

    with output_folder.staging(out, game.id) as staged:
        for name, reprint in since.items():
            (staged / name).mkdir()
            (staged / name / f"{game.id}-changes.txt").write_bytes(reprint.note.encode())
        run = TargetRun(tools, options, pieces, named, staged, (out / game.id).absolute())
        for found in share(run, options.jobs, progress):
            findings.add(*found)
        if fails(examined.verdict()[0], options.strict):
            return []
        return output_folder.publish(staged, _allowed(renewed, options), inputs)


def _selected(inventory: Inventory, options: Options) -> tuple[Piece, ...]:
    game, cards = inventory.game, tuple(inventory.cards.values())
    if options.only:
        selectors = [parse_selector_text(text) for text in options.only]
        faults = [
            fault for selector in selectors for fault in check_selector(selector, game.cards, game.where())
        ]
        if faults:
            raise Problem(
                *(replace(fault, summary=f"--only: {fault.summary}", where=None) for fault in faults)
            )
    return only(cards, options)
