"""Turns the odds of a question into tables of plain text."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from deckwright.rules.expressions.calculator import shown
from deckwright.rules.expressions.findings_by_players import ANY, counts, with_players
from deckwright.rules.odds.answer import Odds, percent
from deckwright.rules.questions import Answered
from deckwright.rules.report.ledger_tables import TextTable

_BAR = 30  # characters
_SHORT_FRACTION = 10**9


def alike(by_players: Mapping[int, Odds]) -> list[tuple[list[int], Odds]]:
    """Each different answer, with the player counts that have it."""
    groups: list[tuple[list[int], Odds]] = []
    for players, odds in by_players.items():
        if same := next((some for some, other in groups if other == odds), None):
            same.append(players)
        else:
            groups.append(([players], odds))
    return groups


def assumptions(answered: Answered) -> list[str]:
    return list(dict.fromkeys(words for odds in answered.odds.values() for words in odds.assumed))


def tables(answered: Answered) -> Iterator[TextTable]:
    """One for the chances, and one for each different spread of a number."""
    groups = alike(answered.odds)
    rows = [(seats(some), str(odds), _basis(odds)) for some, odds in groups if odds.is_chance]
    if rows:
        yield TextTable(answered.words, ("players", "chance", "which is"), tuple(rows))
    for some, odds in groups:
        if not odds.is_chance:
            table = "" if some == [ANY] else f", {with_players(some)}"
            basis = "exact" if odds.exact else f"estimated from {odds.deals:,} deals"
            header = ("value", "chance", "or more", "")
            yield TextTable(f"{answered.words}{table}: mean {odds} ({basis})", header, tuple(_spread(odds)))


def summary(title: str, questions: list[Answered]) -> TextTable:
    """A row for each question, and a column for each player count. A number is given by its mean."""
    columns = sorted({players for answered in questions for players in answered.odds})
    rows = (
        (it.name, *(str(it.odds[players]) if players in it.odds else "-" for players in columns))
        for it in questions
    )
    return TextTable(title, ("players", *(seats([players]) for players in columns)), tuple(rows))


def seats(players: list[int]) -> str:
    return "any" if players == [ANY] else counts(players)


def _basis(odds: Odds) -> str:
    if not odds.exact:
        return f"estimated from {odds.deals:,} deals"
    if odds.mean in (0, 1):
        return "every deal" if odds.mean else "no deal"
    words = f"exactly {odds.mean}" if odds.mean.denominator < _SHORT_FRACTION else "exact"
    rare = Fraction(1, 10**12) < odds.mean < Fraction(1, 10) and odds.mean.numerator > 1
    return f"{words}, or about 1 in {round(1 / odds.mean):,}" if rare else words


def _spread(odds: Odds) -> Iterator[tuple[str, ...]]:
    left, tallest, about = Fraction(1), max(odds.shares.values()), "" if odds.exact else "~"
    for value, share in odds.shares.items():
        yield shown(value), about + percent(share), about + percent(left), "#" * round(_BAR * share / tallest)
        left -= share
