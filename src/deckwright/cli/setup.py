"""The `setup` command."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from deckwright.game.model import Game
    from deckwright.rules import Analysis


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option("--players", type=int, metavar="N", help="Show this player count step by step.")
@click.option("--seed", type=int, metavar="N", help="Show the cards of one real deal.")
def setup(games: tuple[str, ...], players: int | None, seed: int | None) -> None:
    """Show the setup as a ledger of pile sizes.

    Without --players it shows every player count. Games that you name together are shown side by side.
    """
    from deckwright.api.checking import setups
    from deckwright.api.report import Report
    from deckwright.cli.tables import show_table
    from deckwright.cli.terminal import harmless, show_report
    from deckwright.rules.report import ledger_tables

    report, ready = Report(), []
    for game, analysis in setups(games, players, report):
        if analysis.ledgers:
            ready.append((game, analysis))
        else:
            click.echo(f"{harmless(game.id)} has no `setup`.\n")
    if players is not None:
        ready = _seating(ready, players, every=bool(games))
    together = len(games) > 1 and len(ready) > 1
    if together:
        show_table(ledger_tables.side_by_side(ready, players))
    for game, analysis in ready:
        if not together:
            _show_ledgers(game, analysis, players)
        if seed is not None:
            _show_deal(game, analysis, players, seed)
    show_report(report, always=bool(report.waived))
    raise SystemExit(0 if report.ok else 1)


def _seating(games: list[tuple[Game, Analysis]], players: int, every: bool) -> list[tuple[Game, Analysis]]:
    from deckwright.rules.expressions.findings_by_players import counts

    seated = [(game, analysis) for game, analysis in games if players in game.players]
    for game, _ in games if every or not seated else ():
        if players not in game.players:
            known = f"is for {counts(game.players)} players" if game.players else "gives no `players`"
            raise click.BadParameter(f"{game.id} {known}", param_hint="--players")
    return [(game, analysis) for game, analysis in seated if players in analysis.ledgers]


def _show_ledgers(game: Game, analysis: Analysis, players: int | None) -> None:
    from deckwright.cli.tables import column_widths, screen_width, show_table
    from deckwright.rules.report import ledger_tables

    if players is None and len(analysis.ledgers) > 1:
        show_table(ledger_tables.summary(game, analysis))
        return
    count = players or next(iter(analysis.ledgers))
    table = ledger_tables.steps(game, analysis, count)
    fits = sum(width + 2 for width in column_widths(table)) <= screen_width()
    show_table(table if fits else ledger_tables.changes(game, analysis, count))


def _show_deal(game: Game, analysis: Analysis, players: int | None, seed: int) -> None:
    from deckwright.cli.tables import show_table
    from deckwright.findings import Problem
    from deckwright.rules.report import ledger_tables, sample_deal

    try:
        show_table(
            ledger_tables.dealt(game, sample_deal.sample(game, players or next(iter(analysis.ledgers)), seed))
        )
    except Problem:  # the analysis has the same findings
        click.echo("No deal can be shown until the setup works.\n")
