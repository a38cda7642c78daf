"""The `diff` command."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from deckwright.releases.comparison import Comparison
    from deckwright.releases.marked_words import Marked

_COLOURS = {"cut": "red", "added": "green"}


@click.command()
@click.argument("game")
@click.argument("other", metavar="[GAME]", required=False)
@click.option("--since", metavar="VERSION", help="Compare with this release.  [default: the latest]")
@click.option("-o", "--out", type=click.Path(file_okay=False), help="The output folder.  [default: build]")
@click.option("--no-page", is_flag=True, help="Write nothing.")
@click.option("--json", "as_json", is_flag=True, help="Give the result as JSON.")
def diff(
    game: str, other: str | None, since: str | None, out: str | None, no_page: bool, as_json: bool
) -> None:
    """Show what has changed since a release, or from one game to another.

    It also writes a page with the old and new cards side by side, to send to playtesters.

    \b
      deckwright diff market --since 0.3
      deckwright diff market market-short
    """
    from deckwright.api import comparing
    from deckwright.api.report import Report
    from deckwright.cli import terminal

    if other is not None and since is not None:
        raise click.UsageError("name a second game or give --since, but not both")
    report = Report()
    comparison = comparing.diff(game, other, report, since=since, out=out, page=not no_page)
    if as_json:
        result = comparison.to_json() if comparison else {"findings": report.to_json()["findings"]}
        click.echo(json.dumps(result | {"files": [file.as_posix() for file in report.files]}, indent=2))
    else:
        if comparison:
            _show(comparison)
        terminal.show_report(report, err=True)
        terminal.show_files(report.files)
    raise SystemExit(0 if report.ok else 1)


def _show(comparison: Comparison) -> None:
    from deckwright.cli.terminal import harmless
    from deckwright.releases.comparison import HEADINGS

    title = f"{comparison.new_title}, against {comparison.old_title}: {comparison.summary()}."
    click.secho(harmless(title), bold=True)
    if comparison.caveat:
        click.echo(comparison.caveat)
    for id, heading in HEADINGS.items():
        items = [(group.title, group.lines) for group in comparison.groups(id)]
        items += [(subject, tuple(it.words for it in some)) for subject, some in comparison.about(id).items()]
        if items:
            click.secho(f"\n{heading}:", bold=True)
        for subject, lines in items:
            joint = ": " if len(lines) == 1 else "\n    "
            click.echo(joint.join([f"  {harmless(subject)}", *map(_line, lines)]))
    if comparison.cards or comparison.others:
        click.echo()


def _line(runs: Marked) -> str:
    from deckwright.cli.terminal import harmless
    from deckwright.releases.marked_words import abridged, plain_runs

    runs = abridged(runs)
    texts = (
        click.style(harmless(text), fg=_COLOURS.get(run.mark))
        for run, text in zip(runs, plain_runs(runs), strict=True)
    )
    line = "".join(texts)
    return line if "→".encode(sys.stdout.encoding or "ascii", "ignore") else line.replace("→", "->")
