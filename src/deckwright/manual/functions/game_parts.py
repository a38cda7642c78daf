"""Turns the game file into parts of a manual: its components, setup steps and house rulings."""

from collections.abc import Sequence
from typing import Any

from deckwright.findings import Problem, error
from deckwright.game.ids import slug
from deckwright.game.model import Card, Component, Fields, Ruling
from deckwright.manual import phrases, tree
from deckwright.manual.figures import sketches
from deckwright.manual.source.context import ManualContext, known
from deckwright.manual.spans import Span, Text, bold
from deckwright.manual.theme import Sketch, Theme
from deckwright.manual.tree import Block
from deckwright.rules.setup import instructions


def components(context: ManualContext, /) -> list[Block]:
    game, entries = context.game, list[tuple[tree.Figure | None, Text, Text]]()
    for role in (*game.roles.values(), None):
        if cards := [card for card in game.cards if card.role == (role and role.id)]:
            count, fields = sum(card.count for card in cards), role.fields if role else {}
            name = _cards_named(
                context, count, role.name if role else context.word("other") * bool(entries), fields
            )
            where = role.where if role else context.where
            about = context.inlines.rich(fields.get("text"), where)
            entries.append((_sample(cards, name), context.text(name, where), about))
    for component in game.components.values():
        if count := context.analysis.supply.get(component.id, 0):
            name = phrases.counted(component, count, context.language)
            about = context.inlines.rich(component.fields.get("text"), component.where)
            entries.append((_few(component, count, name), context.text(name, component.where), about))
    return [tree.PictureList(entries)]


def _cards_named(context: ManualContext, count: int, name: str, fields: Fields) -> str:
    name, several = (
        phrases.uncapitalised(str(it or ""), context.language) for it in (name, fields.get("plural"))
    )
    if several or name.endswith(context.word("card")):
        return phrases.plural(count, name, several)
    noun = context.word("card") if count == 1 else context.word("cards")
    return f"{count}\xa0{context.word('{kind} {cards}', kind=name, cards=noun)}"


def _sample(cards: Sequence[Card], name: str) -> tree.Figure:
    shown = sketches.assortment(cards, 3)
    shown = shown * min(shown[0].count, 3) if len(shown) == 1 else shown
    fan = sketches.Fan(tuple(map(sketches.CardSide, shown)))
    return tree.Figure(lambda theme, *room: sketches.draw(theme, fan, 2.9 * theme.em).within(*room), name)


def _few(component: Component, count: int, name: str) -> tree.Figure:
    def draw(theme: Theme, width: float, height: float) -> Sketch:
        return sketches.component(theme, component, min(count, 3), 4.2 * theme.em).within(width, height)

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
    for name, keyword in sorted(context.game.vocabulary.keywords.items(), key=lambda it: slug(it[0])):
        where = context.game.where("keywords", name)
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
