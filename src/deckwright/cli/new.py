"""The `new` command."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--from", "game", metavar="GAME", help="Copy this bundled game instead.")
def new(folder: Path, game: str | None) -> None:
    """Start a project in DIR, with a small game to change.

    It never overwrites a file.
    """
    from deckwright import api
    from deckwright.cli import terminal

    with terminal.exit_on_problem():
        files = api.new(folder, game=game)
    place = str(folder) if all(char.isalnum() or char in "-_./" for char in str(folder)) else f'"{folder}"'
    click.echo(f"Wrote {len(files)} files. The game is in cards/{game or 'game'}.yaml. Next:\n")
    click.echo(f"  cd {place}\n  deckwright preview\n  deckwright build")
