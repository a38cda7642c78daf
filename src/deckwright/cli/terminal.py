"""Turns findings, progress and written files into text for a terminal."""

from __future__ import annotations

import contextlib
import itertools
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckwright.findings import Finding, Problem, counted, listing
from deckwright.project import Project

if TYPE_CHECKING:
    from deckwright.api import Report
    from deckwright.workers import Progress

_COLOURS = {"error": "red", "warning": "yellow", "note": "blue"}
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_LONG_BUILD = 0.5  # seconds


@contextlib.contextmanager
def exit_on_problem() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        for finding in problem.findings:
            click.echo(format_finding(finding, finding.where and Project().line(finding.where)), err=True)
        raise SystemExit(1) from None


def harmless(text: str) -> str:
    """One line that cannot steer the terminal, whatever a file put in it."""
    return _CONTROLS.sub(" ", text)


def show_report(report: Report, err: bool = False, always: bool = False) -> None:
    """The findings, errors last so that they stay on the screen, and then their count."""
    order = list(reversed(_COLOURS))
    for finding in sorted(report.findings, key=lambda finding: order.index(finding.severity)):
        click.echo(format_finding(finding, report.source_line(finding)), err=err)
    tally = Counter[str](finding.severity for finding in report.findings)
    counts = [counted(tally[severity], severity) for severity in _COLOURS if tally[severity]]
    if counts or always:
        waived = f" ({len(report.waived)} waived)" if report.waived else ""
        strict = " With --strict, warnings fail." if not report.ok and not tally["error"] else ""
        click.secho(f"{listing(counts) or 'No findings'}{waived}.{strict}", bold=True, err=err)


def show_games(report: Report) -> None:
    for name, game in report.games.items():
        counts = list(game.get("setup", ()))
        setup = f"; setup run for {listing(counts)} players" if counts else ""
        click.echo(harmless(f"{name}: {counted(game['cards'], 'card')}{setup}"))


def show_files(files: Sequence[Path]) -> None:
    """Every document by name. A folder of card images takes one line."""
    if files:
        click.secho(f"Wrote {counted(len(files), 'file')}:", bold=True)
    by_kind = sorted(files, key=lambda file: (file.parent.parts, file.suffix))
    for (folder, suffix), group in itertools.groupby(by_kind, lambda file: (file.parent, file.suffix)):
        alike = list(group)
        if len(alike) > 8 and suffix != ".pdf":
            click.echo(f"  {folder / f'*{suffix}'}  ({len(alike)} files, {_size(alike)})")
        else:
            click.echo("\n".join(f"  {file}  ({_size([file])})" for file in alike))


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """It appears only in a terminal, and only once a build has proved long."""
    start = time.monotonic()
    with contextlib.ExitStack() as stack:
        bar = None

        def advance(doing: str, done: int, total: int) -> None:
            nonlocal bar
            if bar is None and time.monotonic() - start > _LONG_BUILD and sys.stderr.isatty():
                from rich import progress
                from rich.console import Console

                label = progress.TextColumn("{task.description}", markup=False)
                columns = (label, progress.BarColumn(), progress.MofNCompleteColumn())
                bar = stack.enter_context(
                    progress.Progress(*columns, console=Console(stderr=True), transient=True)
                )
                bar.add_task(doing)
            if bar:
                bar.update(bar.task_ids[0], description=doing, completed=done, total=total or None)

        yield advance


def format_finding(finding: Finding, source: str | None = None) -> str:
    lines = []
    if finding.where:
        lines.append(f"  --> {finding.where}")
        if source:
            lines.append(f"{finding.where.line} | {source if len(source) < 160 else source[:157] + '...'}")
    lines += [f"  {line}" for line in finding.detail.splitlines()]
    if finding.players and "player" not in finding.detail + finding.summary:
        lines.append(f"  with {listing(finding.players, last='or')} players")
    if finding.hint:
        lines.append(f"  hint: {finding.hint}")
    head = click.style(f"{finding.severity}[{finding.code}]", fg=_COLOURS[finding.severity], bold=True)
    message = click.style(harmless(finding.message), bold=True)
    return "\n".join([f"{head}: {message}", *map(harmless, lines), ""])


def _size(files: Iterable[Path]) -> str:
    size = sum(file.stat().st_size for file in files)
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(round(size / 1e3), 1)} kB"
