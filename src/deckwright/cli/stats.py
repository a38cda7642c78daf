"""The `stats` command."""

import json

import click


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option("--json", "as_json", is_flag=True, help="Give the result as JSON.")
def stats(games: tuple[str, ...], as_json: bool) -> None:
    """Count the cards by kind, and give the spread of each number.

    Games that you name together are shown side by side. `build -t balance` draws the same as charts.
    """
    from deckwright.api.checking import loaded_games
    from deckwright.api.report import Report
    from deckwright.balance.figures import DeckFigures
    from deckwright.balance.text_tables import tables
    from deckwright.cli.tables import show_table
    from deckwright.cli.terminal import show_report

    report = Report()
    decks = [DeckFigures(game) for game in loaded_games(games, report)]
    for deck in decks:
        report.add(deck.game.project, list(deck.findings))
    if as_json:
        faults = {"findings": report.to_json()["findings"]} if report.findings else {}
        click.echo(json.dumps({"stats": {deck.game.id: deck.to_json() for deck in decks}} | faults, indent=2))
    else:
        for together in [decks] if games and decks else [[deck] for deck in decks]:
            for table in tables(together):
                show_table(table)
        show_report(report)
    raise SystemExit(0 if report.ok else 1)
