"""Turns one real deal into a picture of the table, or of the map, for a player to copy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from deckwright.findings import Location, Problem, error
from deckwright.game.entries import default_name
from deckwright.game.model import Card, Component
from deckwright.game.play import Map
from deckwright.geometry import Box
from deckwright.manual import parts, pieces
from deckwright.manual.chart import chart
from deckwright.manual.desk import Desk, flattened, known
from deckwright.manual.look import Look, mix, moved
from deckwright.manual.pieces import Drawn, Fan, Pile, Side
from deckwright.manual.tree import Block, Figure, Span, Text, plain, styled
from deckwright.render.face import WHITE, Colour, Face, Item, Shape, Stroke
from deckwright.rules.deal import Deal, DealtPile, sample

_LONGEST_ROW = 14  # cards; a larger pile is stacked unless `spread` names it
_LARGEST_FAN = 8


def setup_picture(
    desk: Desk,
    where: Location,
    /,
    players: Any = None,
    *,
    seed: int = 1,
    caption: Any = "",
    rows: Any = None,
    labels: Any = None,
    face_up: Any = (),
    spread: Any = (),
) -> list[Block]:
    deal = sample(desk.game, desk.players(players), int(seed))
    named = {**desk.game.components, **deal.piles}
    texts = {id: desk.text(default_name(id), where) for id in deal.piles}
    texts |= _labels(desk, where, labels, named, "pile or component")
    shown, spread_out = (
        {known(name, deal.piles, "pile").name for name in flattened([it])} for it in (face_up, spread)
    )
    shown |= {pile.name for pile in deal.piles.values() if pile.face_up}
    table = _Table(desk, deal, texts, shown, spread_out, _arranged(desk, deal, rows, named))
    says = "; ".join(
        f"{plain(texts[id]) or id}: {len(pile.cards)}" for id, pile in deal.piles.items() if pile.cards
    )
    return [Figure(table.draw, f"The table after setup. {says}", desk.text(caption, where), where)]


def map_picture(
    desk: Desk,
    where: Location,
    /,
    *,
    seed: int = 1,
    caption: Any = "",
    route: Any = (),
    labels: Any = None,
    cards: bool = True,
) -> list[Block]:
    if not (map_ := desk.game.play.map):
        raise Problem(
            error("missing-key", "the game has no `map`", None, "add its places and paths to the game file")
        )
    ids = {id: id for id in map_.places}
    steps = [known(id, ids, "place") for id in flattened([route])]
    for one, other in pairwise(steps):
        if (one, other) not in map_.links and (other, one) not in map_.links:
            summary = f"no path joins `{one}` to `{other}`"
            raise Problem(error("bad-value", summary, None, "list every place that the route passes through"))
    texts = _place_names(desk, map_) | _labels(desk, where, labels, ids, "place")
    dealt = (
        sample(desk.game, desk.players(None), int(seed)).piles.get("map")
        if cards and desk.game.play.setup
        else None
    )

    def draw(look: Look, width: float, height: float) -> Face:
        def content(id: str, card: float) -> Drawn:
            held = dealt.parts.get(id, ()) if dealt else ()
            return pieces.draw(look, Side(held[0]), card) if held else pieces.space(look, card)

        words = {id: desk.stock.outline.resolved(text) for id, text in texts.items()}
        largest = (5.0 if dealt else 2.4) * look.em
        return chart(look, map_, content, words, steps, (width, height), largest)[0].within(width, height)

    def name(id: str) -> str:
        return plain(texts.get(id, ())) or default_name(id)

    says = "The map. Paths join " + "; ".join(f"{name(one)} and {name(other)}" for one, other in map_.links)
    return [Figure(draw, says, desk.text(caption, where), where)]


def _place_names(desk: Desk, map_: Map) -> dict[str, Text]:
    return {
        id: desk.text(place.name, desk.game.where("map", "places", id)) for id, place in map_.places.items()
    }


def _labels(
    desk: Desk, where: Location, given: Any, names: Mapping[str, object], kind: str
) -> dict[str, Text]:
    if not isinstance(given or {}, Mapping):
        hint = "write a mapping, as in `labels={'draw': 'Draw pile'}`"
        raise Problem(error("bad-value", "`labels` must say what each text is for", None, hint))
    for name in given or {}:
        known(name, names, kind)
    texts = {name: desk.text(text, where) for name, text in (given or {}).items()}
    desk.stock.drawn_texts += texts.values()
    return texts


def _arranged(desk: Desk, deal: Deal, rows: Any, names: Mapping[str, object]) -> list[list[str]] | None:
    if rows is None:
        return None
    arranged = [
        list(flattened([row])) for row in (rows if any(isinstance(r, list) for r in rows) else [rows])
    ]
    for name in flattened(arranged):
        known(name, names, "pile or component")
    return [row for row in arranged if row]


@dataclass
class _Table:
    """The other players sit along the top; the reader's own place, at the bottom, is labelled."""

    desk: Desk
    deal: Deal
    labels: Mapping[str, Text]
    face_up: set[str]
    spread: set[str]
    rows: list[list[str]] | None

    def draw(self, look: Look, width: float, height: float) -> Face:
        colours, pad = look.colours, 0.9 * look.em
        cloth = mix(colours.wash, colours.hairline, 0.14) if look.ink == "colour" else WHITE
        inner = width - 2 * pad
        for step in range(12):
            card = min(4.4 * look.em, inner / 5) * 0.92**step
            seats = self._seats(look, card, inner)
            left = max(height - 2 * pad - sum(seat.height + pad for seat in seats), 0.3 * height)
            middle, wraps = self._middle(look, card, inner, left, cloth)
            whole = _column([*seats[:-1], *middle, *seats[-1:]] or [pieces.space(look, card)], pad)
            if (
                whole.height <= height - 2 * pad
                and whole.width <= inner
                and (not wraps or card < 1.9 * look.em)
            ):
                break
        box = Box(0.0, 0.0, max(whole.width + 2 * pad, width), whole.height + 2 * pad)
        top = Shape(box.grown(-0.5).outline(1.1 * look.em), cloth, Stroke(colours.hairline, 1.0))
        return Drawn((top, whole.centred(box.width / 2, box.height / 2)), box.width, box.height).within(
            width, height
        )

    def _middle(
        self, look: Look, card: float, width: float, height: float, cloth: Colour
    ) -> tuple[list[Drawn], bool]:
        """The shared piles, and whether any row that should be one had to wrap."""
        piles, gap = self.deal.piles, 0.3 * card + 0.3 * look.em
        shared = [
            id
            for id, pile in piles.items()
            if pile.cards and pile.per not in ("player", "place") and not self._tucked(pile)
        ]
        shared += [component.id for component, _ in self._given()]
        on_map = [id for id, pile in piles.items() if pile.per == "place" and pile.cards]
        long = [id for id in shared if id in piles and self._is_row(piles[id])]
        rows = self.rows or [on_map[:1], *([id] for id in long), [id for id in shared if id not in long]]
        drawn, wraps = [], False
        for row in rows:
            cells = [(id, self._shared(look, id, card, width)) for id in row if id not in on_map]
            labelled = [self._labelled(look, id, cell) for id, cell in cells if cell]
            wraps |= any(
                cell and cell.height > 2.2 * pieces.card_size(look, card).height for _, cell in cells
            )
            if labelled:
                drawn.append(_lines(labelled, gap, width))
                wraps |= bool(self.rows) and sum(cell.width + gap for cell in labelled) - gap > width
        at = next((index for index, row in enumerate(rows) if set(row) & set(on_map)), None)
        if at is not None and (map_ := self.desk.game.play.map):
            room = (
                width,
                max(height - sum(it.height + look.em for it in drawn) - 1.5 * look.em, 0.5 * height),
            )
            drawn.insert(at, self._map(look, map_, on_map, room, card, cloth))
        return drawn, wraps

    def _map(
        self, look: Look, map_: Map, ids: list[str], room: tuple[float, float], card: float, cloth: Colour
    ) -> Drawn:
        top, *under = sorted((self.deal.piles[id] for id in ids), key=lambda pile: pile.name != "map")

        def content(place: str, width: float) -> Drawn:
            return self._with_tucked(look, top, top.parts.get(place, ()), under, place, width)

        drawn = chart(look, map_, content, _place_names(self.desk, map_), (), room, 1.1 * card, cloth)[0]
        return _column([drawn, *self._legend(look, under, room[0])], 0.2 * look.em)

    def _shared(self, look: Look, id: str, card: float, width: float) -> Drawn | None:
        if id not in self.deal.piles:
            counts = {component.id: count for component, count in self._given()}
            return self._tokens(look, self.desk.game.components[id], counts.get(id, 0), card)
        pile = self.deal.piles[id]
        if pile.per == "player" or self._tucked(pile):
            return None
        under = [other for other in self.deal.piles.values() if other.per == id and self._tucked(other)]
        if pile.per is None and self._is_row(pile):
            stacks = [
                self._with_tucked(look, pile, (one,), under, n, card) for n, one in enumerate(pile.cards, 1)
            ]
        else:
            stacks = [self._stack(look, pile, cards, card) for cards in pile.parts.values()]
        return _lines(stacks or [pieces.space(look, card)], 0.09 * card, width)

    def _tucked(self, pile: DealtPile) -> bool:
        """Whether it was dealt to each card of a pile that still has those cards."""
        parent = self.deal.piles.get(pile.per or "")
        return bool(parent and parent.per is None and len(parent.cards) == len(pile.parts) and pile.cards)

    def _is_row(self, pile: DealtPile) -> bool:
        if pile.per or pile.name in self.spread:
            return True
        is_parent = any(other.per == pile.name and self._tucked(other) for other in self.deal.piles.values())
        return is_parent or (pile.name in self.face_up and 1 < len(pile.cards) <= _LONGEST_ROW)

    def _stack(self, look: Look, pile: DealtPile, cards: Sequence[Card], card: float) -> Drawn:
        if not cards:
            return pieces.space(look, card)
        drawn = pieces.draw(look, Pile(Side(cards[0], back=pile.name not in self.face_up), len(cards)), card)
        return _counted(look, drawn, len(cards))

    def _with_tucked(
        self,
        look: Look,
        pile: DealtPile,
        cards: Sequence[Card],
        under: Sequence[DealtPile],
        key: Any,
        card: float,
    ) -> Drawn:
        """A card with the parts that were dealt to it, which show from beneath."""
        drawn = self._stack(look, pile, cards, card)
        for depth, other in enumerate(under, 1):
            if held := other.parts.get(key, ()):
                stack = self._stack(look, other, held, card)
                x, y = 0.36 * card * depth, 0.12 * card * depth
                size = max(drawn.width, x + stack.width), max(drawn.height, y + stack.height)
                drawn = Drawn((stack.at(x, y), *drawn.items), *size)
        return drawn

    def _legend(self, look: Look, under: Sequence[DealtPile], width: float) -> list[Drawn]:
        return [_words(look, self._beneath(pile), width) for pile in under if self.labels[pile.name]]

    def _beneath(self, pile: DealtPile) -> Text:
        return (Span(f"{self.desk.word('Beneath')}: ", italic=True), *self._name(pile.name))

    def _name(self, id: str) -> Text:
        return styled(self.desk.stock.outline.resolved(self.labels[id]), bold=True)

    def _labelled(self, look: Look, id: str, drawn: Drawn) -> Drawn:
        text = self._name(id) if id in self.labels else (Span(self.desk.game.components[id].name, bold=True),)
        for other in self.deal.piles.values():
            if other.per == id and self._tucked(other) and self.labels[other.name]:
                text = (*text, Span(". "), *self._beneath(other))
        return _column([drawn, _words(look, text, drawn.width)], 0.3 * look.em) if text else drawn

    def _given(self, player: int = 0) -> list[tuple[Component, int]]:
        """The components that a player was handed, or else those that were set out for all."""
        counts: Counter[str] = Counter()
        for row in self.desk.analysis.ledgers[self.deal.players].rows:
            id = self.desk.game.play.setup[row.index].give
            if id and (row.per == "player") == bool(player):
                counts[id] += row.shares[player - 1] if player else sum(row.shares)
        return [(self.desk.game.components[id], count) for id, count in counts.items() if count]

    def _tokens(self, look: Look, component: Component, count: int, card: float) -> Drawn:
        return _counted(
            look, parts.thing(look, component, max(min(count, 3), 1), card), count, 0.45 * look.em
        )

    def _seats(self, look: Look, card: float, width: float) -> list[Drawn]:
        players, word = self.deal.players, self.desk.word("Player")
        if not players or not self._holdings(look, 1, card, True):
            return []
        own = [self._labelled(look, id, drawn) for id, drawn in self._holdings(look, 1, card, True)]
        mine = _seat(look, f"{word} 1", _lines(own, 0.9 * look.em, width - 1.4 * look.em))
        across = players - 1 if players <= 4 else min(-(-(players - 1) // 2), 4)
        room = (width - 0.5 * look.em * (across - 1)) / max(across, 1) - 1.3 * look.em
        others = []
        for player in range(2, players + 1):
            held = _lines(
                [drawn for _, drawn in self._holdings(look, player, 0.5 * card, False)], 0.1 * card, 1e6
            )
            face = held.within(max(room, look.em), 1e6)
            others.append(_seat(look, f"{word} {player}", Drawn(face.items, *face.size)))
        return [_lines(others, 0.5 * look.em, width), mine] if others else [mine]

    def _holdings(self, look: Look, player: int, card: float, counted: bool) -> list[tuple[str, Drawn]]:
        held = []
        for id, pile in self.deal.piles.items():
            if pile.per == "player" and (cards := pile.parts.get(player, ())):
                sides = tuple(Side(one, back=id not in self.face_up) for one in cards)
                if id in self.spread:
                    held.append(
                        (id, _lines([pieces.draw(look, side, card) for side in sides], 0.08 * card, 1e6))
                    )
                    continue
                drawn = pieces.draw(
                    look, Fan(sides) if len(sides) <= _LARGEST_FAN else Pile(sides[0], len(sides)), card
                )
                held.append((id, _counted(look, drawn, len(sides) * counted)))
        for component, count in self._given(player):
            heap = parts.thing(look, component, min(count, 3), card)
            held.append((component.id, _counted(look, heap, count * counted, 0.45 * look.em)))
        return held


def _seat(look: Look, name: str, held: Drawn) -> Drawn:
    words = look.block(name, look.kicker._replace(size=0.74))
    pad = 0.45 * look.em
    width = max(held.width, words.width) + 2.8 * pad
    box = Box(0.0, 0.0, width, words.height + held.height + 2.1 * pad)
    mat = Shape(box.outline(0.5 * look.em), WHITE, Stroke(look.colours.hairline, 0.5))
    title = moved(words.items, (width - words.width) / 2, 0.6 * pad)
    return Drawn((mat, title, held.at((width - held.width) / 2, words.height + 1.1 * pad)), width, box.height)


def _counted(look: Look, drawn: Drawn, count: int, out: float = 0.0) -> Drawn:
    """With its number at its lower right corner, unless that is one."""
    if count < 2:
        return drawn
    badge = pieces.badge(look, str(count), drawn.width - 0.3 * look.em + out, drawn.height - 0.5 * look.em)
    return Drawn((*drawn.items, *badge), drawn.width + 0.25 * look.em + out, drawn.height)


def _words(look: Look, text: Text, width: float) -> Drawn:
    words, room = pieces.label(look, text, width + look.em)
    return Drawn((moved(words.items, (words.width - room) / 2, 0.0),), words.width, words.height)


def _column(parts: Sequence[Drawn], gap: float) -> Drawn:
    width, y = max(part.width for part in parts), 0.0
    items: list[Item] = []
    for part in parts:
        items.append(part.at((width - part.width) / 2, y))
        y += part.height + gap
    return Drawn(tuple(items), width, y - gap)


def _lines(parts: Sequence[Drawn], gap: float, width: float) -> Drawn:
    """Side by side with their tops level, in as few lines as fit."""
    lines = []
    for line in pieces.wrapped(parts, gap, width):
        items, x = [], 0.0
        for part in line:
            items.append(part.at(x, 0.0))
            x += part.width + gap
        lines.append(Drawn(tuple(items), x - gap, max(part.height for part in line)))
    return _column(lines, gap)


PARTS = (setup_picture, map_picture)
