"""Turns the game file into parts of a manual: its components, setup steps and house rulings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from deckwright.findings import Location, Problem, error
from deckwright.game.model import Card, Component, Fields, Ruling
from deckwright.manual import phrases, pieces
from deckwright.manual.desk import Desk, known
from deckwright.manual.tree import (
    Block,
    Division,
    Figure,
    Gallery,
    Item,
    Listing,
    Mark,
    Paragraph,
    Span,
    Text,
    styled,
)
from deckwright.rules import wording


def components(desk: Desk, where: Location, /) -> list[Block]:
    game, entries = desk.game, list[tuple[Figure | None, Text, Text]]()
    for role in (*game.roles.values(), None):
        if cards := [card for card in game.cards if card.role == (role and role.id)]:
            count, fields = sum(card.count for card in cards), role.fields if role else {}
            name = _cards_named(desk, count, role.name if role else "other" * bool(entries), fields)
            about = desk.inlines.rich(fields.get("text"), role.where if role else where)
            entries.append((_sample(cards, name), desk.text(name, role.where if role else where), about))
    for component in game.components.values():
        if count := desk.analysis.supply.get(component.id, 0):
            name = phrases.counted(component, count)
            about = desk.inlines.rich(component.fields.get("text"), component.where)
            entries.append((_few(component, count, name), desk.text(name, component.where), about))
    return [Gallery(entries)]


def _cards_named(desk: Desk, count: int, name: str, fields: Fields) -> str:
    name, several = phrases.uncapitalised(name), phrases.uncapitalised(str(fields.get("plural") or ""))
    if several or name.endswith(desk.word("card")):
        return phrases.plural(count, name, several)
    return phrases.plural(count, *(f"{name} {desk.word(word)}".strip() for word in ("card", "cards")))


def _sample(cards: Sequence[Card], says: str) -> Figure:
    shown = pieces.assortment(cards, 3)
    shown = shown * min(shown[0].count, 3) if len(shown) == 1 else shown
    fan = pieces.Fan(tuple(map(pieces.Side, shown)))
    return Figure(lambda look, *room: pieces.draw(look, fan, 2.9 * look.em).within(*room), says)


def _few(component: Component, count: int, says: str) -> Figure:
    return Figure(
        lambda look, *room: pieces.component(look, component, min(count, 3), 4.2 * look.em).within(*room),
        says,
    )


def setup(desk: Desk, where: Location, /, players: Any = None) -> list[Block]:
    count = desk.players(players)
    items = []
    for number, step in enumerate(wording.instructions(desk.game, desk.analysis, players and count), 1):
        place = step.where or where
        blocks = desk.markdown(step.text, place)
        if step.cases:
            blocks.append(Listing([Item(desk.markdown(case, place)) for case in step.cases], "bullets"))
        items.append(Item(blocks, str(number), name=f"{desk.word('step')}\xa0{number}", where=place))
    return [Listing(items, "steps")]


def rulings(desk: Desk, where: Location, /) -> list[Block]:
    items = []
    for number, ruling in enumerate(desk.game.rulings.values(), 1):
        topic = styled(
            desk.text(ruling.topic.rstrip(".") + "." * (ruling.topic[-1:] not in "?!:"), ruling.where),
            bold=True,
        )
        match _words_of(desk, ruling):
            case [Paragraph() as first, *rest]:
                blocks: list[Block] = [
                    Paragraph((*topic, Span(" "), *first.text), first.id, first.where),
                    *rest,
                ]
            case others:
                blocks = [Paragraph(topic), *others]
        name = f"{desk.word('house ruling')}\xa0H{number}"
        items.append(Item(blocks, f"H{number}", f"ruling-{ruling.id}", name, ruling.where))
    return [Listing(items, "rulings")]


def ruling(desk: Desk, where: Location, /, id: Any) -> list[Block]:
    found = known(id, desk.game.rulings, "ruling")
    number = list(desk.game.rulings).index(found.id) + 1
    title = (Span(f"{desk.word('House ruling')} H{number}: "), *desk.text(found.topic, found.where))
    return [Division("ruling", _words_of(desk, found), title)]


def _words_of(desk: Desk, ruling: Ruling) -> list[Block]:
    if ruling.id in desk.open_rulings:
        summary = f"the ruling `{ruling.id}` prints itself"
        raise Problem(error("bad-template", summary, ruling.where, "refer to a ruling with `see()`"))
    desk.open_rulings.append(ruling.id)
    try:
        return desk.reader.read(desk.templates.run_text(ruling.text, ruling.where))
    except Problem as problem:
        desk.stock.findings += problem.findings
        return []
    finally:
        desk.open_rulings.pop()


def contents(desk: Desk, where: Location, /) -> list[Block]:
    return [Mark("contents")]


def page_break(desk: Desk, where: Location, /) -> list[Block]:
    return [Mark("page-break")]


def lines(desk: Desk, where: Location, /, count: Any = 1) -> list[Block]:
    if count not in range(1, 201):
        raise Problem(error("bad-value", f"`{count}` is not a number of lines", None, "ask for 1 to 200"))
    return [Mark("lines", int(count))]


PARTS = (components, setup, rulings, ruling, contents, page_break, lines)
