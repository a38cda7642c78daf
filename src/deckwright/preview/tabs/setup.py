"""Turns a game's analysis into the tables of the Setup tab."""

from typing import Any

from deckwright.game.model import Game
from deckwright.rules import Analysis
from deckwright.rules.report import ledger_tables


def ledgers(game: Game | None, analysis: Analysis | None) -> list[dict[str, Any]]:
    """A table of the steps at each player count, after one that compares the counts."""
    if not (game and analysis and analysis.ledgers):
        return []
    made = [(None, ledger_tables.summary(game, analysis), True)] if len(analysis.ledgers) > 1 else []
    return [
        {"players": players, "title": table.title, "header": table.header, "rows": table.rows, "ok": ok}
        for players, table, ok in (
            *made,
            *((n, ledger_tables.steps(game, analysis, n), it.complete) for n, it in analysis.ledgers.items()),
        )
    ]
