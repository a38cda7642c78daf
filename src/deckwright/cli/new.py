"""The `new` command."""

import textwrap
from pathlib import Path

import click

from deckwright.game.design.stock import STYLES


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--table", metavar="FILE", help="Make a deck of this spreadsheet, or of a link to one.")
@click.option("--art", metavar="DIR", type=click.Path(path_type=Path), help="The table's pictures.")
@click.option("--style", type=click.Choice(list(STYLES), case_sensitive=False), help="The table's style.")
@click.option("--from", "game", metavar="GAME", help="Copy this bundled game instead.")
def new(folder: Path, table: str | None, art: Path | None, style: str | None, game: str | None) -> None:
    """Start a project in DIR, from your spreadsheet or with a small game to change.

    It never overwrites a file.
    """
    from deckwright import api
    from deckwright.cli import terminal

    if table is None and (art or style):
        raise click.UsageError("--art and --style go with --table.")
    if table is not None and game:
        raise click.UsageError("Give --table or --from, not both.")
    with terminal.exit_on_problem():
        files = api.new(folder, game=game, table=table, art=art, style=style, decided=show_decision)
    if table is not None:
        click.echo("\nTo change any of this, edit `design` in the game file.\n")
        with terminal.progress_bar() as progress:
            report = api.check("game", root=folder, progress=progress)
        terminal.show_report(report, err=True)
    place = str(folder) if all(char.isalnum() or char in "-_./" for char in str(folder)) else f'"{folder}"'
    click.echo(f"Wrote {len(files)} files. The game is in cards/{game or 'game'}.yaml. Next:\n")
    click.echo(f"  cd {place}\n  deckwright preview\n  deckwright build")


def show_decision(heading: str, sentence: str) -> None:
    from deckwright.cli import terminal

    lines = textwrap.wrap(terminal.harmless(sentence), 86, break_long_words=False, break_on_hyphens=False)
    click.echo(click.style(f"{heading:>11}  ", bold=True) + f"\n{'':13}".join(lines))
