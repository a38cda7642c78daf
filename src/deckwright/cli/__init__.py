"""Turns a command line into calls of the API, and their results into text.

Commands import the engine when they run, so that `--help` is quick.
"""

import atexit
import gc
import io
import sys
from typing import NoReturn

import click

from deckwright import crashes
from deckwright.cli.build import build, check
from deckwright.cli.diff import diff
from deckwright.cli.new import new
from deckwright.cli.odds import odds
from deckwright.cli.preview import open_path, preview
from deckwright.cli.release import release
from deckwright.cli.schema import schema
from deckwright.cli.setup import setup
from deckwright.cli.stats import stats
from deckwright.cli.stock import pull, styles
from deckwright.cli.supervisor import EXIT_STATUSES, Announce, supervise
from deckwright.cli.terminal import format_finding
from deckwright.workers import tune_for_building

_SHOW_CURSOR = "\x1b[?25h"  # a progress bar hides it


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="deckwright")
def main() -> None:
    """Take a card game from YAML to print.

    Run it in a project's folder. GAME is a name (`market` is cards/market.yaml) or a path to a game
    file. With no GAME, build, check and setup take every game directly in cards/.
    """


for command in (
    build,
    check,
    setup,
    odds,
    stats,
    preview,
    release,
    diff,
    schema,
    new,
    open_path,
    pull,
    styles,
):
    main.add_command(command)


def run() -> None:
    """The installed command: `main` in a process of its own, which this one supervises."""
    try:
        status = supervise(_command)
    except KeyboardInterrupt:
        if sys.argv[1:2] in ([preview.name], [open_path.name]):  # which have no other way to end
            return
        click.echo(f"{_SHOW_CURSOR * sys.stderr.isatty()}\nAborted!", err=True)
        raise SystemExit(1) from None
    except (OSError, MemoryError) as fault:
        _fail(fault)
    if status not in EXIT_STATUSES:
        _fail(status)
    raise SystemExit(status)


def _command(announce: Announce) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a card's letters
    tune_for_building()
    atexit.register(gc.freeze)  # freeing them one by one at exit takes longer than writing the files
    try:
        main(prog_name="deckwright", obj=announce)
    except Exception as fault:
        _fail(fault)


def _fail(cause: Exception | int) -> NoReturn:
    finding = crashes.of_status(cause) if isinstance(cause, int) else crashes.of_exception(cause)
    click.echo(_SHOW_CURSOR * sys.stderr.isatty() + format_finding(finding), err=True)
    raise SystemExit(1)
