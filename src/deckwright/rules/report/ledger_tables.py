"""Turns ledgers and deals into tables of plain text, for the terminal and the preview."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from deckwright.findings import Problem, counted, listing, shortened
from deckwright.game.model import Game
from deckwright.game.spec.play import Step
from deckwright.rules.expressions.calculator import shown
from deckwright.rules.expressions.findings_by_players import ANY

if TYPE_CHECKING:
    from deckwright.rules.analysis import Analysis
    from deckwright.rules.report.sample_deal import Deal
    from deckwright.rules.setup.dealer import LedgerRow

FAILS = "fails"


class TextTable(NamedTuple):
    """The first column holds labels."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def steps(game: Game, analysis: Analysis, players: int) -> TextTable:
    """A row for each step, and a column for each pile. A cell is blank until its pile is made."""
    ledger = analysis.ledgers[players]
    rows = [
        (
            _label(row.index, game.play.setup[row.index], row),
            *(str(row.piles.get(name, "")) for name in ledger.piles),
        )
        for row in ledger.rows
        if game.play.setup[row.index].kind != "say"
    ]
    return TextTable(
        _title(game, players), ("step", *ledger.piles), (*rows, *_failure(game, analysis, players))
    )


def changes(game: Game, analysis: Analysis, players: int) -> TextTable:
    """`steps` for a setup with too many piles for columns: a row names those that changed."""
    table, before = steps(game, analysis, players), dict[str, str]()
    rows = []
    for label, *cells in table.rows:
        sizes = {name: cell for name, cell in zip(table.header[1:], cells, strict=True) if cell}
        rows.append(
            (label, ", ".join(f"{name} {size}" for name, size in sizes.items() if before.get(name) != size))
        )
        before = sizes
    return TextTable(table.title, ("step", "piles after it"), tuple(rows))


def summary(game: Game, analysis: Analysis) -> TextTable:
    """A row for each pile, component and varying rule, and a column for each player count."""
    return side_by_side([(game, analysis)])


def side_by_side(games: Sequence[tuple[Game, Analysis]], players: int | None = None) -> TextTable:
    """As `summary`. With several games, each count has a column a game, and rules that differ have rows."""
    columns = [
        (count, game, _figures(game, analysis, count))
        for count in sorted({count for _, analysis in games for count in analysis.ledgers})
        for game, analysis in games
        if count in analysis.ledgers and players in (None, count)
    ]
    rows = []
    for kind in range(3):
        in_order = (figures[kind] for game, _ in games for _, owner, figures in columns if owner is game)
        for label in dict.fromkeys(label for labels in in_order for label in labels):
            cells = [figures[kind].get(label, "") for *_, figures in columns]
            if kind < 2 or len(set(cells) - {""}) > 1:
                rows.append((label, *cells))
    heads = ["any" if count == ANY else str(count) for count, *_ in columns]
    if len(games) == 1:
        return TextTable(f"{games[0][0].name}: after setup", ("players", *heads), tuple(rows))
    letters = {game: _letter(number) for number, (game, _) in enumerate(games)}
    title = "After setup: " + listing([f"{letter} is {game.id}" for game, letter in letters.items()])
    heads = [f"{head} {letters[game]}" for head, (_, game, _) in zip(heads, columns, strict=True)]
    return TextTable(title, ("players", *heads), tuple(rows))


def dealt(game: Game, deal: Deal) -> TextTable:
    """A row for each pile or part, with its cards from the top down."""
    rows = [
        (name if key is None else f"{name}.{key}", str(len(cards)), ", ".join(card.id for card in cards))
        for name, pile in deal.piles.items()
        for key, cards in pile.parts.items()
        if cards
    ]
    return TextTable(
        f"{_title(game, deal.players)}, seed {deal.seed}", ("pile", "size", "cards, top first"), tuple(rows)
    )


def _letter(number: int) -> str:
    return chr(ord("A") + number % 26) * (number // 26 + 1)


def _title(game: Game, players: int) -> str:
    return game.name if players == ANY else f"{game.name}, {counted(players, 'player')}"


def _figures(game: Game, analysis: Analysis, players: int) -> tuple[dict[str, str], ...]:
    ledger, rules = analysis.ledgers[players], {}
    names = dict.fromkeys(step.target for step in game.play.setup if step.target)
    piles = {name: str(ledger.piles[name]) if ledger.complete else FAILS for name in names}
    given = {
        f"{name} (of {analysis.supply[name]})": str(ledger.given[name]) if ledger.complete else FAILS
        for name in dict.fromkeys(step.give for step in game.play.setup)
        if name in analysis.supply
    }
    for name in game.rules:
        try:
            rules[f"rules.{name}"] = shown(analysis.rules.value(name, players))
        except Problem:
            rules[f"rules.{name}"] = FAILS
    return piles, given, rules


def _failure(game: Game, analysis: Analysis, players: int) -> list[tuple[str, ...]]:
    ledger = analysis.ledgers[players]
    return [] if ledger.complete else [("(the setup stops here)", *[""] * len(ledger.piles))]


def _label(index: int, step: Step, row: LedgerRow) -> str:
    same = len(set(row.shares)) == 1
    amount = f"{len(row.shares)} x {row.shares[0]}" if same and len(row.shares) > 1 else str(sum(row.shares))
    source = f" from {step.source}" if step.source else ""
    words = {
        "gather": f"gather {amount}{source} into {step.target}",
        "deal": f"deal {amount}{source} to {step.target}",
        "give": f"give {amount} {step.give}",
        "shuffle": f"shuffle {', '.join(step.shuffle)}",
        "expect": f"expect {shortened(step.expect or '')}",
    }
    return f"{index + 1}. {words[step.kind]}"
