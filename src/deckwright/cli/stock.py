"""The commands for a game that was made from a table: `pull` and `styles`."""

from pathlib import Path

import click


@click.command()
@click.argument("games", metavar="[GAME]...", nargs=-1)
def pull(games: tuple[str, ...]) -> None:
    """Download each table that has a `source`.

    A download that fails leaves the earlier copy as it was.
    """
    from deckwright import api
    from deckwright.cli import terminal

    report = api.pull(*games)
    terminal.show_report(report, err=True)
    here = Path.cwd().resolve()
    terminal.show_files([it.relative_to(here) if it.is_relative_to(here) else it for it in report.files])
    raise SystemExit(0 if report.ok else 1)


@click.command()
@click.argument("game", required=False)
@click.option("--copy", "name", metavar="STYLE", help="Copy this style's layouts into the project, to edit.")
def styles(game: str | None, name: str | None) -> None:
    """List the stock styles, and mark the one that GAME uses."""
    from deckwright import api
    from deckwright.api.new_project import copy_style
    from deckwright.cli import terminal

    with terminal.exit_on_problem():
        if name:
            files = copy_style(Path(), name)
            click.echo(f"Wrote {len(files)} files. `style: {name}` now draws with layouts/stock/{name}/.")
            return
        for style in api.styles(game or ("game" if Path("cards/game.yaml").is_file() else None)):
            used = f" (in use: {style.where})" if style.in_use else ""
            click.echo(f"{style.name:10} {style.description}{terminal.harmless(used)}")
