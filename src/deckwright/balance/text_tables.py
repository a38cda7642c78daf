"""Turns the figures of some decks into tables of plain text, with a column for each deck."""

from collections.abc import Iterator, Mapping, Sequence

from deckwright.balance.figures import DeckFigures, copies_in
from deckwright.rules.odds.answer import decimal
from deckwright.rules.report.ledger_tables import TextTable

_MOST_ROWS = 30


def tables(decks: Sequence[DeckFigures]) -> Iterator[TextTable]:
    heads = tuple(deck.game.id for deck in decks) if len(decks) > 1 else ("cards",)
    sizes = [{"printed": deck.game.copies, "different": len(deck.game.cards)} for deck in decks]
    yield _counted(" and ".join(deck.game.name for deck in decks), "deck", heads, sizes)
    for field in dict.fromkeys(
        name for deck in decks for name in deck.kinds if not deck.repeats_another(name)
    ):
        yield _counted(f"By {field}", field, heads, [_counts(deck, field) for deck in decks])
    if rows := tuple(_number_rows(decks)):
        yield TextTable("Numbers", ("field", "cards", "lowest", "median", "mean", "highest"), rows)
    for deck in decks:
        for relation in (relation for relation in deck.relations if relation.outliers):
            title = f"Outliers in {relation.y} against {relation.x}" + f", {deck.game.id}" * (len(decks) > 1)
            rows = tuple(
                (point.card.name, decimal(point.x), decimal(point.y), decimal(expected, 1))
                for point, expected, _ in relation.outliers
            )
            yield TextTable(title, ("card", relation.x, relation.y, "expected"), rows)
    if any(deck.keywords for deck in decks):
        yield _counted("Keywords", "keyword", heads, [copies_in(deck.keywords) for deck in decks])
    if any(deck.icons for deck in decks):
        yield _counted("Icons in text", "icon", heads, [copies_in(deck.icons) for deck in decks])


def _counts(deck: DeckFigures, field: str) -> Mapping[str, int]:
    if spread := deck.numbers.get(field):  # where the other deck has words in this field
        return {str(value): copies for value, copies in spread.copies.items()} | dict(spread.others)
    return copies_in(deck.having(field))


def _counted(title: str, what: str, heads: tuple[str, ...], counts: Sequence[Mapping[str, int]]) -> TextTable:
    names = list(dict.fromkeys(name for column in counts for name in column))
    rows = [(name, *(str(column.get(name, 0)) for column in counts)) for name in names[:_MOST_ROWS]]
    if rest := names[_MOST_ROWS:]:
        rows.append((f"({len(rest)} more)", *(str(sum(it.get(name, 0) for name in rest)) for it in counts)))
    return TextTable(title, (what, *heads), tuple(rows))


def _number_rows(decks: Sequence[DeckFigures]) -> Iterator[tuple[str, ...]]:
    for field in dict.fromkeys(name for deck in decks for name in deck.numbers):
        for deck in decks:
            if spread := deck.numbers.get(field):
                copies = spread.copies
                figures = sum(copies.values()), min(copies), spread.median, spread.mean, max(copies)
                yield (f"{field}, {deck.game.id}" if len(decks) > 1 else field, *map(decimal, figures))
