"""Turns the game file into tables: of suits, ranks, roles, cards and pile sizes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.entries import default_name
from deckwright.game.model import Card, Entry
from deckwright.manual import phrases
from deckwright.manual.source.context import ManualContext, flattened, id_of, known
from deckwright.manual.spans import Align, Span, Text, plain, styled
from deckwright.manual.tree import Block, Figure, Table
from deckwright.templating.printing import printed

Column = tuple[Text, list[Text]]  # a heading and its cells


def suit_table(context: ManualContext, where: Location, /, *fields: Any, **headings: Any) -> list[Block]:
    suits = _used(context.game.suits, (card.suit for card in context.game.cards), "suits")
    names = (context.text(context.word("Suit"), where), [_suit(context, suit) for suit in suits])
    return [_table([names, *_columns(context, where, suits, "suit", fields, headings)])]


def rank_table(context: ManualContext, where: Location, /, *fields: Any, **headings: Any) -> list[Block]:
    ranks = _used(context.game.ranks, (card.rank for card in context.game.cards), "ranks")
    names = _names(context, where, "Rank", ranks)
    return [_table([names, *_columns(context, where, ranks, "rank", fields, headings)])]


def role_table(context: ManualContext, where: Location, /, *fields: Any, **headings: Any) -> list[Block]:
    roles = _used(context.game.roles, (card.role for card in context.game.cards), "roles")
    held = [[card for card in context.game.cards if card.role == role.id] for role in roles]
    counts = [context.text(sum(card.count for card in cards), where) for cards in held]
    columns = [
        _names(context, where, "Role", roles),
        (context.text(context.word("Cards"), where), counts),
        (context.text(context.word("Which"), where), [_which(context, cards) for cards in held]),
    ]
    return [_table([*columns, *_columns(context, where, roles, "role", fields, headings)])]


def card_table(
    context: ManualContext, where: Location, /, cards: Any, *fields: Any, **headings: Any
) -> list[Block]:
    if not (chosen := [context.card(card) for card in flattened([cards])]):
        raise Problem(error("empty-selector", "there is no card to list", None, "name at least one card"))
    names = _names(context, where, "Card", chosen)
    return [_table([names, *_columns(context, where, chosen, "card", fields, headings)])]


def pull_list(context: ManualContext, where: Location, /, *roles: Any, order: Any = ()) -> list[Block]:
    game = context.game
    first = [known(id_of(rank), game.ranks, "rank").id for rank in flattened([order])]
    cards = [card for card in game.cards if card.suit is not None]
    suits = _used(game.suits, (card.suit for card in cards), "suits")
    chosen: list[Entry | None] = [known(role, game.roles, "role") for role in flattened(roles)]
    chosen = chosen or [
        it for it in (*game.roles.values(), None) if any(c.role == (it and it.id) for c in cards)
    ]
    cards = [card for card in cards if card.role in [role and role.id for role in chosen]]
    columns = [(context.text(context.word("Suit"), where), [_suit(context, suit) for suit in suits])]
    for role in chosen:
        cells = ([c for c in cards if c.suit == suit.id and c.role == (role and role.id)] for suit in suits)
        heading = context.text(role.name if role else context.word("Which"), where)
        columns.append((heading, [context.text(_ranks(context, cell, first), where) for cell in cells]))
    counts = [
        context.text(sum(card.count for card in cards if card.suit == suit.id), where) for suit in suits
    ]
    return [_table([*columns, (context.text(context.word("Cards"), where), counts)])]


def setup_table(context: ManualContext, where: Location, /, *names: Any, **headings: Any) -> list[Block]:
    context.players(None)
    rows = _headed(names, headings) or {
        name: default_name(name)
        for name in context.pile_names
        if any(context.by_count(name, piles=True).values())
    }
    values = [context.by_count(name, piles=not (names or headings)) for name in rows]
    labels = [styled(context.text(label, where), bold=True) for label in rows.values()]
    columns = [(context.text(context.word("Players") if context.game.players else "", where), labels)]
    for count in context.analysis.ledgers:
        columns.append(
            (
                context.text(count or context.word("Cards"), where),
                [context.text(row[count], where) for row in values],
            )
        )
    return [_table(columns)]


def _used(entries: Mapping[Any, Entry], ids: Iterable[Any], section: str) -> list[Entry]:
    """Those that some card of this game has."""
    present = set(ids)
    if not (used := [entry for id, entry in entries.items() if id in present]):
        summary = f"the game's cards have no {section} to list"
        raise Problem(
            error("missing-key", summary, None, f"add `{section}` to the game file, or delete this table")
        )
    return used


def _headed(fields: Sequence[Any], headings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: default_name(name) for name in map(str, flattened(fields))} | dict(headings)


def _names(context: ManualContext, where: Location, word: str, entries: Sequence[Entry | Card]) -> Column:
    return context.text(context.word(word), where), [
        styled(context.text(it.name, it.where), bold=True) for it in entries
    ]


def _symbol(context: ManualContext, suit: Entry) -> Text:
    return (Span(str(suit.id), "icon"), Span("\xa0")) if suit.id in context.game.icons else ()


def _suit(context: ManualContext, suit: Entry) -> Text:
    return (*_symbol(context, suit), *styled(context.text(suit.name, suit.where), bold=True))


def _columns(
    context: ManualContext,
    where: Location,
    entries: Sequence[Entry | Card],
    kind: str,
    fields: Sequence[Any],
    headings: Mapping[str, Any],
) -> list[Column]:
    every = context.game.cards if kind == "card" else entries
    names = dict.fromkeys(name for entry in every for name in entry.fields)
    columns = []
    for field, heading in _headed(fields, headings).items():
        if field not in names:
            raise Problem(
                error("unknown-field", f"no {kind} has the field `{field}`", None, suggest(field, names))
            )
        columns.append((context.text(heading, where), [_cell(context, field, entry) for entry in entries]))
    return columns


def _cell(context: ManualContext, field: str, entry: Entry | Card) -> Text:
    value: Any = entry.fields.get(field)
    if field == "suit" and value in context.game.suits:
        return _suit(context, context.game.suits[value])
    sections: dict[str, Mapping[Any, Entry]] = {"rank": context.game.ranks, "role": context.game.roles}
    if field in sections and (named := sections[field].get(value)):
        return context.text(named.name, named.where)
    return (
        context.text(value, entry.where)
        if field in ("id", "name")
        else context.inlines.rich(printed(value), entry.where)
    )


def _ranks(context: ManualContext, cards: Sequence[Card], first: Sequence[Any] = ()) -> str:
    """Those named `first`, then the others in the game file's order, then cards that have no rank."""
    ranks = context.game.ranks
    order = [*first, *ranks, None]
    ranked = sorted(cards, key=lambda card: order.index(card.rank))
    names = (
        (card.name if card.rank is None else ranks[card.rank].name)
        + (f" ×{card.count}" if card.count > 1 else "")
        for card in ranked
    )
    return phrases.spans(names)


def _which(context: ManualContext, cards: Sequence[Card]) -> Text:
    """A line for each set of ranks, with the suits that have just those; then any other cards."""
    game = context.game
    alike: dict[str, list[Entry]] = {}
    for suit in game.suits.values():
        if held := [card for card in cards if card.suit == suit.id and card.rank is not None]:
            alike.setdefault(_ranks(context, held), []).append(suit)
    lines: list[Text] = []
    for ranks, suits in alike.items():
        names = [_symbol(context, suit)[:1] or context.text(suit.name, suit.where) for suit in suits]
        between = Span(" " if all(name[0].kind == "icon" for name in names if name) else ", ")
        lines.append(
            (*(span for name in names for span in (*name, between)), *context.text(ranks, cards[0].where))
        )
    if others := [card for card in cards if card.suit is None or card.rank is None]:
        lines.append(context.text(", ".join(dict.fromkeys(card.name for card in others)), others[0].where))
    return tuple(span for line in lines for span in (Span("", "break"), *line))[1:]


def _table(columns: Sequence[Column]) -> Table:
    def align(cells: list[Text]) -> Align:
        numbers = all(plain(cell).lstrip("-−+").replace(".", "").isdecimal() for cell in cells if cell)
        return "center" if numbers else "left"

    rows: list[list[Text | Figure]] = [
        list(row) for row in zip(*(cells for _, cells in columns), strict=True)
    ]
    return Table(
        [heading for heading, _ in columns], rows, ["left", *(align(cells) for _, cells in columns[1:])]
    )


PARTS = (suit_table, rank_table, role_table, card_table, pull_list, setup_table)
