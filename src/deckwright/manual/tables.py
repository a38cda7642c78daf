"""Turns the game file into tables: of suits, ranks, roles, cards and pile sizes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.entries import default_name
from deckwright.game.model import Card, Entry
from deckwright.manual import phrases
from deckwright.manual.desk import Desk, flattened, id_of, known
from deckwright.manual.output import printed
from deckwright.manual.tree import Align, Block, Figure, Span, Table, Text, plain, styled

Column = tuple[Text, list[Text]]  # a heading and its cells


def suit_table(desk: Desk, where: Location, /, *fields: Any, **headings: Any) -> list[Block]:
    suits = _used(desk.game.suits, (card.suit for card in desk.game.cards), "suits")
    names = (desk.text(desk.word("Suit"), where), [_suit(desk, suit) for suit in suits])
    return [_table([names, *_columns(desk, where, suits, "suit", fields, headings)])]


def rank_table(desk: Desk, where: Location, /, *fields: Any, **headings: Any) -> list[Block]:
    ranks = _used(desk.game.ranks, (card.rank for card in desk.game.cards), "ranks")
    names = _names(desk, where, "Rank", ranks)
    return [_table([names, *_columns(desk, where, ranks, "rank", fields, headings)])]


def role_table(desk: Desk, where: Location, /, *fields: Any, **headings: Any) -> list[Block]:
    roles = _used(desk.game.roles, (card.role for card in desk.game.cards), "roles")
    held = [[card for card in desk.game.cards if card.role == role.id] for role in roles]
    counts = [desk.text(sum(card.count for card in cards), where) for cards in held]
    columns = [
        _names(desk, where, "Role", roles),
        (desk.text(desk.word("Cards"), where), counts),
        (desk.text(desk.word("Which"), where), [_which(desk, cards) for cards in held]),
    ]
    return [_table([*columns, *_columns(desk, where, roles, "role", fields, headings)])]


def card_table(desk: Desk, where: Location, /, cards: Any, *fields: Any, **headings: Any) -> list[Block]:
    if not (chosen := [desk.card(card) for card in flattened([cards])]):
        raise Problem(error("empty-selector", "there is no card to list", None, "name at least one card"))
    names = _names(desk, where, "Card", chosen)
    return [_table([names, *_columns(desk, where, chosen, "card", fields, headings)])]


def pull_list(desk: Desk, where: Location, /, *roles: Any, order: Any = ()) -> list[Block]:
    game = desk.game
    first = [known(id_of(rank), game.ranks, "rank").id for rank in flattened([order])]
    cards = [card for card in game.cards if card.suit is not None]
    suits = _used(game.suits, (card.suit for card in cards), "suits")
    chosen: list[Entry | None] = [known(role, game.roles, "role") for role in flattened(roles)]
    chosen = chosen or [
        it for it in (*game.roles.values(), None) if any(c.role == (it and it.id) for c in cards)
    ]
    cards = [card for card in cards if card.role in [role and role.id for role in chosen]]
    columns = [(desk.text(desk.word("Suit"), where), [_suit(desk, suit) for suit in suits])]
    for role in chosen:
        cells = ([c for c in cards if c.suit == suit.id and c.role == (role and role.id)] for suit in suits)
        heading = desk.text(role.name if role else desk.word("Which"), where)
        columns.append((heading, [desk.text(_ranks(desk, cell, first), where) for cell in cells]))
    counts = [desk.text(sum(card.count for card in cards if card.suit == suit.id), where) for suit in suits]
    return [_table([*columns, (desk.text(desk.word("Cards"), where), counts)])]


def setup_table(desk: Desk, where: Location, /, *names: Any, **headings: Any) -> list[Block]:
    desk.players(None)
    rows = _headed(names, headings) or {
        name: default_name(name) for name in desk.pile_names if any(desk.by_count(name, piles=True).values())
    }
    values = [desk.by_count(name, piles=not (names or headings)) for name in rows]
    labels = [styled(desk.text(label, where), bold=True) for label in rows.values()]
    columns = [(desk.text(desk.word("Players") if desk.game.players else "", where), labels)]
    for count in desk.analysis.ledgers:
        columns.append(
            (desk.text(count or desk.word("Cards"), where), [desk.text(row[count], where) for row in values])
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


def _names(desk: Desk, where: Location, word: str, entries: Sequence[Entry | Card]) -> Column:
    return desk.text(desk.word(word), where), [
        styled(desk.text(it.name, it.where), bold=True) for it in entries
    ]


def _symbol(desk: Desk, suit: Entry) -> Text:
    return (Span(str(suit.id), "icon"), Span("\xa0")) if suit.id in desk.game.icons else ()


def _suit(desk: Desk, suit: Entry) -> Text:
    return (*_symbol(desk, suit), *styled(desk.text(suit.name, suit.where), bold=True))


def _columns(
    desk: Desk,
    where: Location,
    entries: Sequence[Entry | Card],
    kind: str,
    fields: Sequence[Any],
    headings: Mapping[str, Any],
) -> list[Column]:
    every = desk.game.cards if kind == "card" else entries
    names = dict.fromkeys(name for entry in every for name in entry.fields)
    columns = []
    for field, heading in _headed(fields, headings).items():
        if field not in names:
            raise Problem(
                error("unknown-field", f"no {kind} has the field `{field}`", None, suggest(field, names))
            )
        columns.append((desk.text(heading, where), [_cell(desk, field, entry) for entry in entries]))
    return columns


def _cell(desk: Desk, field: str, entry: Entry | Card) -> Text:
    value: Any = entry.fields.get(field)
    if field == "suit" and value in desk.game.suits:
        return _suit(desk, desk.game.suits[value])
    sections: dict[str, Mapping[Any, Entry]] = {"rank": desk.game.ranks, "role": desk.game.roles}
    if field in sections and (named := sections[field].get(value)):
        return desk.text(named.name, named.where)
    return (
        desk.text(value, entry.where)
        if field in ("id", "name")
        else desk.inlines.rich(printed(value), entry.where)
    )


def _ranks(desk: Desk, cards: Sequence[Card], first: Sequence[Any] = ()) -> str:
    """Those named `first`, then the others in the game file's order, then cards that have no rank."""
    ranks = desk.game.ranks
    order = [*first, *ranks, None]
    ranked = sorted(cards, key=lambda card: order.index(card.rank))
    names = (
        (card.name if card.rank is None else ranks[card.rank].name)
        + (f" ×{card.count}" if card.count > 1 else "")
        for card in ranked
    )
    return phrases.spans(names)


def _which(desk: Desk, cards: Sequence[Card]) -> Text:
    """A line for each set of ranks, with the suits that have just those; then any other cards."""
    game = desk.game
    alike: dict[str, list[Entry]] = {}
    for suit in game.suits.values():
        if held := [card for card in cards if card.suit == suit.id and card.rank is not None]:
            alike.setdefault(_ranks(desk, held), []).append(suit)
    lines: list[Text] = []
    for ranks, suits in alike.items():
        names = [_symbol(desk, suit)[:1] or desk.text(suit.name, suit.where) for suit in suits]
        between = Span(" " if all(name[0].kind == "icon" for name in names if name) else ", ")
        lines.append(
            (*(span for name in names for span in (*name, between)), *desk.text(ranks, cards[0].where))
        )
    if others := [card for card in cards if card.suit is None or card.rank is None]:
        lines.append(desk.text(", ".join(dict.fromkeys(card.name for card in others)), others[0].where))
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
