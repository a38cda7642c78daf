"""Turns a command line into calls of the API, and their results into text.

Commands import the engine when they run, so that `--help` is quick.
"""

import atexit
import gc
import io
import os
import signal
import sys

import click

from deckwright.cli.build import build, check
from deckwright.cli.new import new
from deckwright.cli.preview import preview
from deckwright.cli.release import release
from deckwright.cli.schema import schema
from deckwright.cli.setup import setup


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="deckwright")
def main() -> None:
    """Take a card game from YAML to print.

    Run it in a project's folder. GAME is a name (`market` is cards/market.yaml) or a path to a game
    file. With no GAME, build, check and setup take every game directly in cards/.
    """


for command in (build, check, setup, preview, release, schema, new):
    main.add_command(command)


def run() -> None:
    """The installed command: `main`, with settings that suit a process of its own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a card's letters
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that staged files are cleared away
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # finding them means reading every installed package's list
    gc.set_threshold(1_000_000, 50, 100)  # a build makes many small objects and few cycles
    atexit.register(gc.freeze)  # freeing them one by one at exit takes longer than writing the files
    try:
        main(prog_name="deckwright")
    except OSError as fault:  # such as output sent to a full disk, or a folder that has been deleted
        raise SystemExit(f"error: {fault}") from fault
