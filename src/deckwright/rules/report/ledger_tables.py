"""Turns ledgers and deals into tables of plain text, for the terminal and the preview."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.findings import Problem, counted, listing, shortened
from deckwright.game.model import Game
from deckwright.game.spec.play import Step
from deckwright.rules.analysis import Analysis
from deckwright.rules.expressions.calculator import shown
from deckwright.rules.expressions.findings_by_players import ANY
from deckwright.rules.report.sample_deal import Deal
from deckwright.rules.setup.dealer import LedgerRow
from deckwright.rules.setup.step_errors import as_product

FAILS = "fails"


class TextTable(NamedTuple):
    """A table of plain text, whose first column holds labels."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def steps(game: Game, analysis: Analysis, players: int) -> TextTable:
    """A row for each step, and a column for each pile. A cell is blank until its pile is made."""
    ledger = analysis.ledgers[players]
    rows = []
    for row in ledger.rows:
        if (step := game.play.setup[row.index]).kind != "say":
            rows.append((_label(step, row), *(str(row.piles.get(name, "")) for name in ledger.piles)))
    if not ledger.complete:
        rows.append(("(the setup stops here)", *[""] * len(ledger.piles)))
    return TextTable(_title(game, players), ("step", *ledger.piles), tuple(rows))


def changes(game: Game, analysis: Analysis, players: int) -> TextTable:
    """`steps` for a setup with too many piles for columns: a row names those that changed."""
    table, before = steps(game, analysis, players), dict[str, str]()
    rows = []
    for label, *cells in table.rows:
        sizes = {name: cell for name, cell in zip(table.header[1:], cells, strict=True) if cell}
        changed = (f"{name} {size}" for name, size in sizes.items() if before.get(name) != size)
        rows.append((label, ", ".join(changed)))
        before = sizes
    return TextTable(table.title, ("step", "piles after it"), tuple(rows))


def summary(game: Game, analysis: Analysis) -> TextTable:
    """A row for each pile, component and varying rule, and a column for each player count."""
    return side_by_side([(game, analysis)])


def side_by_side(games: Sequence[tuple[Game, Analysis]], players: int | None = None) -> TextTable:
    """As `summary`. With several games, each count has a column a game, and rules that differ have rows."""
    counts = sorted({n for _, analysis in games for n in analysis.ledgers if players in (None, n)})
    columns = [(game, analysis, n) for n in counts for game, analysis in games if n in analysis.ledgers]
    rows = []
    for section in (_pile_sizes, _components_given, _rule_values):
        figures = [(game, section(game, analysis, count)) for game, analysis, count in columns]
        by_game = (column for game, _ in games for owner, column in figures if owner is game)
        for label in dict.fromkeys(label for column in by_game for label in column):
            cells = [column.get(label, "") for _, column in figures]
            if section is not _rule_values or len(set(cells) - {""}) > 1:
                rows.append((label, *cells))
    heads = ["any" if count == ANY else str(count) for *_, count in columns]
    if len(games) == 1:
        [(game, _)] = games
        return TextTable(f"{game.name}: after setup", ("players", *heads), tuple(rows))
    letters = {game: _letter(number) for number, (game, _) in enumerate(games)}
    title = "After setup: " + listing([f"{letter} is {game.id}" for game, letter in letters.items()])
    heads = [f"{head} {letters[game]}" for head, (game, *_) in zip(heads, columns, strict=True)]
    return TextTable(title, ("players", *heads), tuple(rows))


def dealt(game: Game, deal: Deal) -> TextTable:
    """A row for each pile or part, with its cards from the top down."""
    rows = [
        (name if key is None else f"{name}.{key}", str(len(cards)), ", ".join(card.id for card in cards))
        for name, pile in deal.piles.items()
        for key, cards in pile.parts.items()
        if cards
    ]
    title = f"{_title(game, deal.players)}, seed {deal.seed}"
    return TextTable(title, ("pile", "size", "cards, top first"), tuple(rows))


def _letter(number: int) -> str:
    return chr(ord("A") + number % 26) * (number // 26 + 1)


def _title(game: Game, players: int) -> str:
    return game.name if players == ANY else f"{game.name}, {counted(players, 'player')}"


def _pile_sizes(game: Game, analysis: Analysis, players: int) -> dict[str, str]:
    ledger, names = analysis.ledgers[players], [step.target for step in game.play.setup if step.target]
    return {name: str(ledger.piles[name]) if ledger.complete else FAILS for name in names}


def _components_given(game: Game, analysis: Analysis, players: int) -> dict[str, str]:
    ledger, supply = analysis.ledgers[players], analysis.supply
    names = [step.give for step in game.play.setup if step.give in supply]
    return {f"{id} (of {supply[id]})": str(ledger.given[id]) if ledger.complete else FAILS for id in names}


def _rule_values(game: Game, analysis: Analysis, players: int) -> dict[str, str]:
    values = {}
    for name in game.rules:
        try:
            values[f"rules.{name}"] = shown(analysis.rules.value(name, players))
        except Problem:
            values[f"rules.{name}"] = FAILS
    return values


def _label(step: Step, row: LedgerRow) -> str:
    amount = as_product(row.shares) or sum(row.shares)
    source = f" from {step.source}" if step.source else ""
    words = {
        "gather": f"gather {amount}{source} into {step.target}",
        "deal": f"deal {amount}{source} to {step.target}",
        "give": f"give {amount} {step.give}",
        "shuffle": f"shuffle {', '.join(step.shuffle)}",
        "expect": f"expect {shortened(step.expect or '')}",
    }
    return f"{row.index + 1}. {words[step.kind]}"
