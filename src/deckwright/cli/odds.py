"""The `odds` command."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from deckwright.game.model import Game
    from deckwright.rules.questions import Answered


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("expression", required=False)
@click.option("--players", type=int, metavar="N", help="Only this player count.")
@click.option("--json", "as_json", is_flag=True, help="Give the result as JSON.")
def odds(name: str, expression: str | None, players: int | None, as_json: bool) -> None:
    """Give the chance of a comparison, or the spread of a number, once the game is set up.

    EXPRESSION is written as in a claim, or is the name of one of the game's `questions`. Without it, all of
    those are answered.

    \b
      deckwright odds market "count('hands.1', suit='sun') >= 2"
    """
    from deckwright.api.checking import loaded_games
    from deckwright.api.report import Report
    from deckwright.cli.terminal import show_report
    from deckwright.findings import Findings
    from deckwright.rules.analysis import odds_of
    from deckwright.rules.expressions.findings_by_players import counts

    report, result = Report(), dict[str, object]()
    for game in loaded_games([name], report):
        if players is not None and players not in game.players:
            known = f"is for {counts(game.players)} players" if game.players else "gives no `players`"
            raise click.BadParameter(f"{game.id} {known}", param_hint="--players")
        asker = odds_of(game)
        answers = list(asker.named(players)) if expression is None else [asker.ask(expression, players)]
        report.add(game.project, list(Findings(it for answered in answers for it in answered.findings)))
        if not as_json:
            _show(game, answers, in_full=expression is not None)
        elif expression is None:
            result["questions"] = {it.name: it.to_json() for it in answers}
        else:
            result["odds"] = answers[0].to_json()["odds"]
    if as_json:
        faults = {"findings": report.to_json()["findings"]} if report.findings else {}
        click.echo(json.dumps(result | faults, indent=2))
    else:
        show_report(report)
    raise SystemExit(0 if report.ok else 1)


def _show(game: Game, answers: list[Answered], in_full: bool) -> None:
    from deckwright.cli.tables import show_table
    from deckwright.cli.terminal import harmless
    from deckwright.rules.report import odds_tables

    if not answers:
        click.echo(f"{harmless(game.id)} has no `questions`. Give an expression after its name.")
    elif in_full:
        for table in odds_tables.tables(answers[0]):
            show_table(table)
    else:
        show_table(odds_tables.summary(f"{game.name}: chances and means", answers))
    for answered in answers:
        for words in odds_tables.assumptions(answered):
            click.echo(harmless(f"Assumed{'' if in_full else f' for {answered.name}'}: {words}."))
