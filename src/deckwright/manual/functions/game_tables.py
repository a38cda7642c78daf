"""Turns the game file into tables: of suits, ranks, roles, cards and pile sizes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deckwright.findings import Problem, error, suggest
from deckwright.game.entries import default_name
from deckwright.game.model import Card, Entry
from deckwright.manual import phrases
from deckwright.manual.source.context import ManualContext, flattened, id_of, known
from deckwright.manual.spans import Align, Span, Text, bold, plain
from deckwright.manual.tree import Block, Table

Column = tuple[Any, Sequence[Any]]  # a heading and its cells, each a value or a text


def suit_table(context: ManualContext, /, *fields: Any, **headings: Any) -> list[Block]:
    suits = _used(context.game.suits, (card.suit for card in context.game.cards), "suits")
    names = (context.word("Suit"), [_suit(context, suit) for suit in suits])
    return _table(context, names, *_columns(context, suits, "suit", _headed(fields, headings)))


def rank_table(context: ManualContext, /, *fields: Any, **headings: Any) -> list[Block]:
    ranks = _used(context.game.ranks, (card.rank for card in context.game.cards), "ranks")
    names = _names(context, "Rank", ranks)
    return _table(context, names, *_columns(context, ranks, "rank", _headed(fields, headings)))


def role_table(context: ManualContext, /, *fields: Any, **headings: Any) -> list[Block]:
    roles = _used(context.game.roles, (card.role for card in context.game.cards), "roles")
    held = [[card for card in context.game.cards if card.role == role.id] for role in roles]
    which = (context.word("Which"), [_which(context, cards) for cards in held])
    columns = _columns(context, roles, "role", _headed(fields, headings))
    return _table(context, _names(context, "Role", roles), _counts(context, held), which, *columns)


def card_table(context: ManualContext, /, cards: Any, *fields: Any, **headings: Any) -> list[Block]:
    if not (chosen := [context.card(card) for card in flattened([cards])]):
        raise Problem(error("empty-selector", "there is no card to list", None, "name at least one card"))
    names = _names(context, "Card", chosen)
    return _table(context, names, *_columns(context, chosen, "card", _headed(fields, headings)))


def pull_list(context: ManualContext, /, *roles: Any, order: Any = ()) -> list[Block]:
    game = context.game
    first = [known(id_of(rank), game.ranks, "rank").id for rank in flattened([order])]
    suited = [card for card in game.cards if card.suit is not None]
    suits = _used(game.suits, (card.suit for card in suited), "suits")
    present = [id for id in (*game.roles, None) if any(card.role == id for card in suited)]
    chosen = [known(role, game.roles, "role").id for role in flattened(roles)] or present
    held = [[card for card in suited if card.suit == suit.id and card.role in chosen] for suit in suits]
    columns: list[Column] = [(context.word("Suit"), [_suit(context, suit) for suit in suits])]
    for id in chosen:
        cells = [_ranks(context, [card for card in cards if card.role == id], first) for cards in held]
        columns.append((context.word("Which") if id is None else game.roles[str(id)].name, cells))
    return _table(context, *columns, _counts(context, held))


def setup_table(context: ManualContext, /, *names: Any, **headings: Any) -> list[Block]:
    context.players(None)
    filled = [name for name in context.pile_names if any(context.by_count(name, piles=True).values())]
    rows = _headed(names, headings) or _headed(filled, {})
    values = [context.by_count(name, piles=not (names or headings)) for name in rows]
    labels = [bold(context.caption(label)) for label in rows.values()]
    columns = [(n or context.word("Cards"), [row[n] for row in values]) for n in context.analysis.ledgers]
    return _table(context, (context.word("Players") if context.game.players else "", labels), *columns)


def _used(entries: Mapping[Any, Entry], ids: Iterable[Any], section: str) -> list[Entry]:
    """Those that some card of this game has."""
    present = set(ids)
    if not (used := [entry for id, entry in entries.items() if id in present]):
        hint = f"add `{section}` to the game file, or delete this table"
        raise Problem(error("missing-key", f"the game's cards have no {section} to list", None, hint))
    return used


def _headed(fields: Sequence[Any], headings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: default_name(name) for name in map(str, flattened(fields))} | dict(headings)


def _names(context: ManualContext, word: str, entries: Sequence[Entry | Card]) -> Column:
    return context.word(word), [bold(context.text(it.name, it.where)) for it in entries]


def _counts(context: ManualContext, groups: Sequence[Sequence[Card]]) -> Column:
    return context.word("Cards"), [sum(card.count for card in cards) for cards in groups]


def _symbol(context: ManualContext, suit: Entry) -> Text:
    return (Span(str(suit.id), "icon"), Span("\xa0")) if suit.id in context.game.icons else ()


def _suit(context: ManualContext, suit: Entry) -> Text:
    return (*_symbol(context, suit), *bold(context.text(suit.name, suit.where)))


def _columns(
    context: ManualContext, entries: Sequence[Entry | Card], kind: str, headings: Mapping[str, Any]
) -> Iterator[Column]:
    every = context.game.cards if kind == "card" else entries
    names = dict.fromkeys(name for entry in every for name in entry.fields)
    for field, heading in headings.items():
        if field not in names:
            summary = f"no {kind} has the field `{field}`"
            raise Problem(error("unknown-field", summary, None, suggest(field, names)))
        yield heading, [_cell(context, field, entry) for entry in entries]


def _cell(context: ManualContext, field: str, entry: Entry | Card) -> Text:
    value: Any = entry.fields.get(field)
    if field == "suit" and value in context.game.suits:
        return _suit(context, context.game.suits[value])
    sections: dict[str, Mapping[Any, Entry]] = {"rank": context.game.ranks, "role": context.game.roles}
    if field in sections and (named := sections[field].get(value)):
        return context.text(named.name, named.where)
    return (context.text if field in ("id", "name") else context.inlines.rich)(value, entry.where)


def _ranks(context: ManualContext, cards: Sequence[Card], first: Sequence[Any] = ()) -> str:
    """Those named `first`, then the others in the game file's order, then cards that have no rank."""
    ranks = context.game.ranks
    order = [*first, *ranks, None]
    ranked = sorted(cards, key=lambda card: order.index(card.rank))
    names = ((card.name if card.rank is None else ranks[card.rank].name, card.count) for card in ranked)
    return phrases.spans(f"{name} ×{count}" if count > 1 else name for name, count in names)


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
        joined = [span for name in names for span in (*name, between)]
        lines.append((*joined, *context.text(ranks, cards[0].where)))
    if others := [card for card in cards if card.suit is None or card.rank is None]:
        lines.append(context.text(", ".join(dict.fromkeys(card.name for card in others)), others[0].where))
    return tuple(span for line in lines for span in (Span("", "break"), *line))[1:]


def _table(context: ManualContext, *columns: Column) -> list[Block]:
    header = [context.caption(heading) for heading, _ in columns]
    cells = [[it if isinstance(it, tuple) else context.text(it) for it in values] for _, values in columns]
    return [Table(header, list(zip(*cells, strict=True)), ["left", *map(_align, cells[1:])])]


def _align(cells: Sequence[Text]) -> Align:
    numbers = all(plain(cell).lstrip("-−+").replace(".", "").isdecimal() for cell in cells if cell)
    return "center" if numbers else "left"


PARTS = (suit_table, rank_table, role_table, card_table, pull_list, setup_table)
