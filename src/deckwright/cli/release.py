"""The `release` command."""

from pathlib import Path

import click


@click.command()
@click.argument("game")
def release(game: str) -> None:
    """Record what this version prints, for `build --since`.

    The record is releases/GAME/VERSION.txt, named by the game file's `version`. Keep it in git.
    """
    from deckwright import api
    from deckwright.cli import terminal

    with terminal.progress_bar() as progress:
        result = api.release(game, progress=progress)
    terminal.show_report(result, err=True)
    here = Path.cwd().resolve()
    terminal.show_files(
        [file.relative_to(here) if file.is_relative_to(here) else file for file in result.files]
    )
    raise SystemExit(0 if result.ok else 1)
