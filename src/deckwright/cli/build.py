"""The `build` and `check` commands."""

import contextlib
import json
from pathlib import Path
from typing import Any

import click

from deckwright.targets import DEFAULT_TARGETS, TARGETS
from deckwright.units import INCH, PAPERS, USUAL_PAPERS, paper_size, parse_length
from deckwright.workers import usable_cores

_games = click.argument("games", nargs=-1, metavar="[GAME]...")
_strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
_no_cache = click.option(
    "--no-cache",
    "cache",
    is_flag=True,
    flag_value=False,
    default=True,
    help="Neither read nor write the cache.",
)
_jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=usable_cores,
    metavar="N",
    help="The most processes to work in. [default: one for each core]",
)


def _offset(context: click.Context, option: click.Parameter, text: str) -> tuple[float, float]:
    try:
        right, down = map(parse_length, text.split(","))
    except ValueError:
        raise click.BadParameter("give two lengths with units, right and down, as in 1.5mm,-0.5mm") from None
    return right, down


def _paper(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    name = "".join(text.lower().replace("×", "x").split())
    try:
        paper_size(name)
    except ValueError as fault:
        raise click.BadParameter(str(fault)) from None
    return name


def _gap(context: click.Context, option: click.Parameter, text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (gap := parse_length(text)) <= INCH:
            return gap
    raise click.BadParameter("give a length of up to an inch, with its unit, as in 6mm")


def _selectors(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    for text in texts:
        from deckwright.game.selectors import parse_selector_text

        try:
            parse_selector_text(text)
        except ValueError as fault:
            raise click.BadParameter(str(fault)) from None
    return texts


@click.command()
@_games
@click.option(
    "-t",
    "--target",
    "targets",
    multiple=True,
    type=click.Choice([*TARGETS, "all"]),
    metavar="TARGET",
    help=f"What to write: {', '.join(TARGETS)} or all. May be repeated. "
    f"[default: {', '.join(DEFAULT_TARGETS)}]",
)
@click.option(
    "--paper",
    callback=_paper,
    metavar="PAPER",
    help=f"{', '.join(PAPERS)}, or a size such as 13x19in. [default: {' and '.join(USUAL_PAPERS)}]",
)
@click.option(
    "--gap",
    default="0",
    callback=_gap,
    metavar="LENGTH",
    help="Room between cards on home sheets, as in 6mm, so that each has its own bleed.",
)
@click.option(
    "--backs",
    type=click.Choice(["none", "long-edge", "short-edge", "fold"]),
    help="How backs go on home sheets. [default: long-edge for home, none for bw]",
)
@click.option(
    "--back-offset",
    default="0,0",
    callback=_offset,
    metavar="RIGHT,DOWN",
    help="Move the backs, as in 1.5mm,-0.5mm. The calibration page measures it.",
)
@click.option(
    "--only",
    multiple=True,
    callback=_selectors,
    metavar="SELECTOR",
    help="Print only some cards, as in suit=sun or id=sun-3. May be repeated.",
)
@click.option("--since", metavar="VERSION", help="Print only the cards that changed since that release.")
@click.option("--draft", is_flag=True, help="Print an unfinished game, with its faults marked on the cards.")
@click.option("--base-url", metavar="URL", help="Where the tts sheets will be hosted.")
@click.option("-o", "--out", type=click.Path(file_okay=False, path_type=Path), help="[default: build]")
@_strict
@_no_cache
@_jobs
def build(
    games: tuple[str, ...], targets: tuple[str, ...], paper: str | None, out: Path | None, **rest: Any
) -> None:
    """Check games, then write their files."""
    from deckwright import api
    from deckwright.cli import terminal
    from deckwright.targets.shared.job import Options

    if announce := click.get_current_context().obj:
        announce(out or Path("build"))
    options = Options(papers=(paper,) if paper else USUAL_PAPERS, **rest)
    with terminal.progress_bar() as progress:
        result = api.build(*games, targets=targets, out=out, options=options, progress=progress)
    terminal.show_report(result, err=True)
    terminal.show_files(result.files)
    raise SystemExit(0 if result.ok else 1)


@click.command()
@_games
@click.option("--json", "as_json", is_flag=True, help="Give the result as JSON.")
@click.option("--columns", is_flag=True, help="List each table's headers, and the fields that they became.")
@_strict
@_no_cache
@_jobs
def check(games: tuple[str, ...], as_json: bool, **rest: Any) -> None:
    """Run every check, and write no output."""
    from deckwright import api
    from deckwright.cli import terminal

    with terminal.progress_bar() as progress:
        result = api.check(*games, progress=progress, **rest)
    if as_json:
        click.echo(json.dumps(result.to_json(), indent=2))
    else:
        terminal.show_games(result)
        terminal.show_report(result, always=True)
    raise SystemExit(0 if result.ok else 1)
