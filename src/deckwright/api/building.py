"""Turns checked games into files."""

import importlib
import os
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import get_args

from deckwright.api import output_folder
from deckwright.api.checking import Examined, PathOrName, each_game, examine
from deckwright.api.faults import unwritten
from deckwright.api.releasing import reprints
from deckwright.api.report import Report, fails
from deckwright.findings import Problem, error, note, out_of_memory, suggest
from deckwright.game.selectors import check_selector, parse_selector_text
from deckwright.pieces.inventory import Inventory, Piece
from deckwright.targets import DEFAULT_TARGETS, TARGETS
from deckwright.targets.shared.job import Backs, Job, NotApplicable, Options
from deckwright.units import PAPERS
from deckwright.workers import Progress, no_progress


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
    _require("paper", options.papers, PAPERS)
    _require("kind of backs", [options.backs or "none"], get_args(Backs))

    report = Report(options.strict)
    for project, path in each_game(games, root, report):
        examined = examine(project, path, progress)
        if not fails(examined.verdict()[0], options.strict):
            try:
                report.files += _write(examined, asked, _folder(Path(root), out), options, progress)
            except Problem as problem:
                examined.findings.add(*problem.findings)
            except (OSError, UnicodeEncodeError) as fault:
                examined.findings.add(unwritten(path.stem, fault))
            except MemoryError:
                examined.findings.add(out_of_memory(project.label(path)))
        examined.report_to(report)
    return report


def _require(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"there is no {kind} `{name}`: {suggest(name, known)}")


def _folder(root: Path, out: PathOrName | None) -> Path:
    folder = root / ("build" if out is None else out)
    if out is None and not Path(os.path.realpath(folder)).is_relative_to(root.resolve()):
        hint = "remove the link, or name the folder that you mean with `--out`"
        raise Problem(error("cannot-write", "`build` is a link that leaves the project", hint=hint))
    return folder


def _write(
    examined: Examined, asked: list[str], out: Path, options: Options, progress: Progress
) -> list[Path]:
    from deckwright.pdf.factory import PdfFactory

    game, analysis, renderer, findings = (
        examined.game,
        examined.analysis,
        examined.renderer,
        examined.findings,
    )
    assert game and analysis and renderer
    renewed = [name for name in TARGETS if "all" in asked or name in (asked or DEFAULT_TARGETS)]
    wanted = [name for name in renewed if name != "manual" or game.manual or name in asked]
    cards = _selected(renderer.inventory, options)
    since = {} if options.since is None else reprints(renderer, options.since, wanted, cards, findings)
    settings = replace(options, papers=(), strict=False)
    inputs = f"{output_folder.fingerprint(game.project)} {settings}"

    pdfs = PdfFactory(game, renderer.cache)
    with output_folder.staging(out, game.id) as staged:
        for name in wanted:
            places = staged / name, (out / game.id / name).absolute()
            job = Job(game, analysis, renderer, pdfs, options, name, cards, findings, *places, progress)
            if name in since:
                job = replace(job, cards=since[name].cards)
                job.write(f"{game.id}-changes.txt", since[name].note.encode())
            if job.cards:
                _run(job, by_name=name in asked)
        if fails(examined.verdict()[0], options.strict):
            return []
        return output_folder.publish(staged, renewed, inputs)


def _run(job: Job, by_name: bool) -> None:
    try:
        importlib.import_module(f"deckwright.targets.{job.target}").write(job)
    except Problem as problem:
        job.findings.add(*problem.located(job.game.where()))
    except NotApplicable as why:
        where = job.game.where(why.key)
        if by_name:
            job.findings.add(error("target-unavailable", f"no `{job.target}`: {why.reason}", where, why.hint))
        else:
            job.findings.add(note("target-skipped", f"`{job.target}` skipped: {why.reason}", where, why.hint))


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
        cards = tuple(card for card in cards if any(selector.matches(card.fields) for selector in selectors))
    return cards
