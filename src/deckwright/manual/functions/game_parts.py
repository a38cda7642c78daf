"""Turns the game file into parts of a manual: its components, setup steps and house rulings."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from deckwright.findings import Problem, error
from deckwright.game.ids import slug
from deckwright.game.model import Card, Component, Ruling
from deckwright.manual import phrases, tree
from deckwright.manual.figures import sketches
from deckwright.manual.source.context import ManualContext, known
from deckwright.manual.spans import Span, Text, bold
from deckwright.manual.theme import Sketch, Theme
from deckwright.manual.tree import Block
from deckwright.rules.setup import instructions

_CARD_EMS = 2.9
_BESIDE_ONE_DECK = 4.2  # there, a token is drawn larger than life, to be made out
_LARGEST_IN_LIST = 1.8  # times a card's width

_Entry = tuple[tree.Figure | None, Text, Text]


def components(context: ManualContext, /) -> list[Block]:
    """Everything is pictured to one scale, so a piece that is too large for the list follows it."""
    inventory, entries = context.assets.renderer.inventory, list(_card_entries(context))
    large: list[tuple[Component, Text]] = []
    for component in context.game.components.values():
        if not (count := context.analysis.supply.get(component.id, 0)):
            continue
        name = phrases.counted(component, count, context.language)
        words = context.text(name, component.where)
        about = context.inlines.rich(component.fields.get("text"), component.where)
        side = max(component.trim) / min(inventory.card_cut.size) if component.trim else 0
        if inventory.is_one_deck:
            entries.append((_few(component, min(count, 3), name, _BESIDE_ONE_DECK), words, about))
        elif component.layout and side > _LARGEST_IN_LIST:
            large.append((component, (*bold(words), *([Span("", "break")] if about else []), *about)))
        else:
            entries.append((_few(component, min(count, 3) if side < 1 else 1, name, _CARD_EMS), words, about))
    return [*([tree.PictureList(entries)] if entries else []), *([_side_by_side(large)] if large else [])]


def _card_entries(context: ManualContext) -> Iterator[_Entry]:
    game, first = context.game, True
    for role, deck in product((*game.roles.values(), None), (None, *game.decks.values())):
        if cards := [card for card in game.cards if card.role == (role and role.id) and card.deck == deck]:
            count, fields = sum(card.count for card in cards), role.fields if role else {}
            kind = role.name if role else deck.name if deck else "" if first else context.word("other")
            # A deck is mostly named for many, as in `items`.
            several = fields.get("plural") or (kind if deck and not role and kind.endswith("s") else "")
            noun = "tile" if deck and deck.shape != "rect" else "card"
            name, first = _cards_named(context, count, kind, several, noun), False
            where = role.where if role else deck.where if deck else context.where
            yield (
                _sample(cards, name),
                context.text(name, where),
                context.inlines.rich(fields.get("text"), where),
            )


def _cards_named(context: ManualContext, count: int, name: str, several: object, noun: str) -> str:
    name, many = (phrases.uncapitalised(str(it or ""), context.language) for it in (name, several))
    if many or name.endswith(context.word(noun)):
        return phrases.plural(count, name, many)
    noun = context.word(noun if count == 1 else f"{noun}s")
    return f"{count}\xa0{context.word('{kind} {cards}', kind=name, cards=noun)}"


def _side_by_side(pieces: Sequence[tuple[Component, Text]]) -> tree.Figure:
    def draw(theme: Theme, width: float, height: float) -> Sketch:
        shown, labels = [sketches.Tokens(piece) for piece, _ in pieces], [words for _, words in pieces]
        return sketches.row(theme, shown, labels, _CARD_EMS * theme.em, width, height, shrinks=(1.0,))

    return tree.Figure(draw, "; ".join(piece.name for piece, _ in pieces))


def _sample(cards: Sequence[Card], name: str) -> tree.Figure:
    shown = sketches.assortment(cards, 3)
    shown = shown * min(shown[0].count, 3) if len(shown) == 1 else shown
    fan = sketches.Fan(tuple(map(sketches.CardSide, shown)))
    tiles = cards[0].deck and cards[0].deck.shape != "rect"
    piece = sketches.CardPile(fan.sides[0], sum(card.count for card in cards)) if tiles else fan
    return tree.Figure(
        lambda theme, *room: sketches.draw(theme, piece, _CARD_EMS * theme.em).within(*room), name
    )


def _few(component: Component, count: int, name: str, card_ems: float) -> tree.Figure:
    def draw(theme: Theme, width: float, height: float) -> Sketch:
        return sketches.component(theme, component, count, card_ems * theme.em).within(width, height)

    return tree.Figure(draw, name)


def setup(context: ManualContext, /, players: Any = None) -> list[Block]:
    count = context.players(players)
    items = []
    analysis = context.analysis
    steps = instructions.instructions(
        analysis.rules, analysis.supply, analysis.ledgers, players and count, context.word
    )
    for number, step in enumerate(steps, 1):
        place = step.where or context.where
        blocks = context.markdown(step.text, place)
        if cases := [tree.ListItem(context.markdown(case, place)) for case in step.cases]:
            blocks.append(tree.ItemList(cases, "bullets"))
        name = f"{context.word('step')}\xa0{number}"
        items.append(tree.ListItem(blocks, str(number), name=name, where=place))
    return [tree.ItemList(items, "steps")]


def rulings(context: ManualContext, /) -> list[Block]:
    items = []
    for number, ruling in enumerate(context.game.rulings.values(), 1):
        stop = "" if ruling.topic[-1:] in "?!:" else "."
        topic = bold(context.text(ruling.topic.rstrip(".") + stop, ruling.where))
        blocks = _words_of(context, ruling)
        if blocks and isinstance(blocks[0], tree.Paragraph):
            blocks[0].text = (*topic, Span(" "), *blocks[0].text)
        else:
            blocks.insert(0, tree.Paragraph(topic))
        name = f"{context.word('house ruling')}\xa0H{number}"
        items.append(tree.ListItem(blocks, f"H{number}", f"ruling-{ruling.id}", name, ruling.where))
    return [tree.ItemList(items, "rulings")]


def ruling(context: ManualContext, /, id: Any) -> list[Block]:
    found = known(id, context.game.rulings, "ruling")
    number = list(context.game.rulings).index(found.id) + 1
    title = (Span(f"{context.word('House ruling')} H{number}: "), *context.text(found.topic, found.where))
    return [tree.Container("ruling", _words_of(context, found), title)]


def _words_of(context: ManualContext, ruling: Ruling) -> list[Block]:
    if ruling.id in context.open_rulings:
        summary = f"the ruling `{ruling.id}` prints itself"
        raise Problem(error("bad-template", summary, ruling.where, "refer to a ruling with `see()`"))
    context.open_rulings.append(ruling.id)
    try:
        return context.reader.read(context.templates.run_text(ruling.text, ruling.where))
    except Problem as problem:
        context.assets.findings += problem.findings
        return []
    finally:
        context.open_rulings.pop()


def keywords(context: ManualContext, /) -> list[Block]:
    """An entry for each, in alphabetical order, as a glossary holds them."""
    entries: list[Block] = []
    every = context.game.vocabulary.keywords
    for name in sorted(every, key=lambda name: slug(phrases.sorting_key(name))):
        keyword, where = every[name], context.game.where("keywords", name)
        term = tuple(span._replace(colour=keyword.style.colour) for span in bold(context.text(name, where)))
        entries.append(tree.Paragraph((*term, Span(" "), *context.inlines.rich(keyword.reminder, where))))
    return entries


def contents(context: ManualContext, /) -> list[Block]:
    return [tree.Marker("contents")]


def index(context: ManualContext, /) -> list[Block]:
    return [tree.Index(context.where)]


def page_break(context: ManualContext, /) -> list[Block]:
    return [tree.Marker("page-break")]


def lines(context: ManualContext, /, count: Any = 1) -> list[Block]:
    if count not in range(1, 201):
        raise Problem(error("bad-value", f"`{count}` is not a number of lines", None, "ask for 1 to 200"))
    return [tree.Marker("lines", int(count))]


PARTS = (components, setup, rulings, ruling, keywords, contents, index, page_break, lines)
