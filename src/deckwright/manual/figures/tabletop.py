"""Turns one deal into a picture of the table, for a player to copy."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckwright.display.face import WHITE, Colour, Item, Shape, Stroke
from deckwright.display.shapes import moved
from deckwright.game.model import Card
from deckwright.geometry import Box, translation
from deckwright.manual import phrases
from deckwright.manual.figures import map_diagram, sketches
from deckwright.manual.figures.sketches import CardPile, CardSide, Fan
from deckwright.manual.source.context import ManualContext
from deckwright.manual.spans import Span, Text, bold, plain
from deckwright.manual.theme import UNBOUNDED, Sketch, Theme
from deckwright.rules.report.sample_deal import Deal, DealtPile

Spot = tuple[str | CardSide, ...]  # piles, components and cards, each lying on the next

_LONGEST_ROW = 14  # cards; a larger pile is stacked unless `spread` names it
_LARGEST_FAN = 8
_SMALLEST_CARD = 1.6  # ems; a row that is too long even so has its cards overlap
_SMALLEST_ON_SCREEN = 2.3  # ems; for a card of the map


class _LabelledSketch(NamedTuple):
    drawn: Sketch
    label: Text = ()


@dataclass
class Tabletop:
    """The other players sit along the top; the reader's own place, at the bottom, is labelled."""

    context: ManualContext
    deal: Deal
    labels: Mapping[str, Text]
    places: Mapping[str, Text]
    rows: list[list[Spot]] | None
    face_up: set[str]
    spread: set[str]
    crosswise: set[str]
    on_top: set[str]  # piles that lie on the cards that they were dealt to, and not beneath
    at: Mapping[str, str]  # components that stand on a place of the map
    pips: int  # that dice show

    def draw(self, theme: Theme, width: float, height: float) -> Sketch:
        theme = theme.for_diagram(width)
        if theme.on_screen and (plan := self.context.game.play.map):  # a phone scrolls a wide map
            wanted = map_diagram.width_for(plan, _SMALLEST_ON_SCREEN * theme.em)
            width = max(width, min(wanted, 34 * theme.em))
        pad = min(0.9 * theme.em, 0.025 * width)
        inner, colour = width - 2 * pad, _table_colour(theme)
        rows = self._usual_rows() if self.rows is None else self.rows
        at = next((n for n, row in enumerate(rows) if any(self._is_on_map(spot[0]) for spot in row)), None)
        map_ = self._map(theme, inner, 0.56 * height) if at is not None else None
        card = min(4.2 * theme.em, inner / 6, 2.7 * theme.em if map_ else inner)
        while True:
            last = card * 0.94 < _SMALLEST_CARD * theme.em
            drawn_rows = [self._row(theme, row, card, inner, last) for row in rows]
            drawn_rows.insert(at or 0, map_)
            seats = self._seats(theme, card, inner)
            parts = [*seats[:-1], *filter(None, drawn_rows), *seats[-1:]]
            whole = _column(parts or [sketches.space(theme, card)], pad)
            if last or (whole.height <= height - 2 * pad and whole.width <= inner + 0.01):
                break
            card *= 0.94
        tall = whole.height + 2 * pad
        box = Box(0.0, 0.0, max(whole.width + 2 * pad, width * max(tall / height, 1.0)), tall)
        top = Shape(box.grown(-0.5).outline(theme.em), colour, Stroke(theme.colours.hairline, 1.0))
        items = (top, whole.centred(box.width / 2, tall / 2))
        return Sketch(items, box.width, tall).within(width, height)

    def description(self) -> str:
        """What the picture shows, under the names that it prints."""
        word, listed = self.context.word, [thing for row in self.rows or () for spot in row for thing in spot]
        parts = []
        for pile in (pile for pile in self.deal.piles.values() if pile.cards):
            if self.rows is None or pile.name in listed or pile.per in ("player", "place", *listed):
                sizes = {len(part) for part in pile.parts.values()}
                each = {"player": word("for each player"), "place": word("at each place on the map")}
                everywhere = len(pile.parts) == (
                    len(self.places) if pile.per == "place" else self.deal.players
                )
                whose = each.get(pile.per or "", "") if len(sizes) == 1 and everywhere else ""
                held = f"{word.counted(max(sizes) if whose else len(pile.cards), 'card', 'cards')} {whose}"
                face = word("face up") if pile.name in self.face_up else word("face down")
                parts.append(f"{plain(self._name(pile.name)) or word('Cards')}: {held.strip()}, {face}")
        for player, whose in ((1, word("for each player")), (0, "")):
            given = self._given(player).items() if player <= self.deal.players else ()
            parts += (f"{plain(self._name(id, count))}: {count} {whose}".strip() for id, count in given)
        return " ".join([word("The table after setup."), *(f"{part}." for part in parts)])

    def _usual_rows(self) -> list[list[Spot]]:
        piles = [pile for pile in self.deal.piles.values() if pile.cards and not self._is_tucked(pile)]
        shared = [pile for pile in piles if pile.per not in ("player", "place")]
        stacks = [pile.name for pile in shared if not self._is_spread(pile)]
        given, on_map = self._given(), [pile.name for pile in piles if pile.per == "place"][:1]
        # A board is on the table whether or not a step lays it out, unless the map stands for it.
        printed = self.context.assets.renderer.inventory.components
        boards = [id for id, (piece, *_) in printed.items() if piece.form == "board"]
        unsaid = () if on_map else (id for id in boards if id not in self._handed_out())
        boards = [
            *(id for id in boards if id in given),
            *(id for id in unsaid if self.context.analysis.supply[id]),
        ]
        rows = [
            boards,
            on_map,
            *([pile.name] for pile in shared if self._is_spread(pile)),
            [*stacks, *(id for id in given if id not in (*self.at, *boards))],
        ]
        return [[(name,) for name in row] for row in rows]

    def _row(self, theme: Theme, row: Sequence[Spot], card: float, width: float, last: bool) -> Sketch | None:
        """One row of the table. Only when cards may shrink no further does it overlap or wrap."""
        gap = 0.3 * card + 0.25 * theme.em
        spots = [spot for spot in row if not self._is_on_map(spot[0])]
        room = max(width - (len(spots) - 1) * (1.5 * card + gap), 3 * card) if last else UNBOUNDED
        cells = [self._spot(theme, spot, card, room) for spot in spots]
        wraps = last or self.rows is None
        return _labelled(theme, cells, gap, width if wraps else UNBOUNDED) if cells else None

    def _spot(self, theme: Theme, spot: Spot, card: float, room: float) -> _LabelledSketch:
        drawn = [self._thing(theme, thing, card, room) for thing in spot]
        top = spot[0]
        if isinstance(top, CardSide):
            shadowed = top.card.id in self.deal.piles  # then the label under that name is the pile's
            name = self.context.text(top.card.name, top.card.where)
            label = bold(name) if shadowed else self._name(top.card.id)
        else:
            label = self._name(top, 0 if top in self.deal.piles else self._on_table(top))
            for pile in self._under(top):
                label += (Span("", "break"), *self._beneath(pile))
        return _LabelledSketch(sketches.layered(drawn, card), label)

    def _thing(self, theme: Theme, thing: str | CardSide, card: float, room: float) -> Sketch:
        if isinstance(thing, CardSide):
            return sketches.draw(theme, thing, card, None)
        if not (pile := self.deal.piles.get(thing)):
            left = self._on_table(thing)
            return self._tokens(theme, thing, left, card) if left else sketches.space(theme, card / 2)
        if pile.per is None and self._is_spread(pile):
            under = self._under(thing)
            stacks = [self._covered(theme, pile, (it,), under, n, card) for n, it in enumerate(pile.cards, 1)]
        else:
            stacks = [self._stack(theme, pile, cards, card) for cards in pile.parts.values()]
        return _overlapping(stacks or [sketches.space(theme, card)], 0.09 * card, room)

    def _map(self, theme: Theme, width: float, height: float) -> Sketch:
        assert self.context.game.play.map, "only a game with a map has piles on it"
        piles = [pile for pile in self.deal.piles.values() if pile.per == "place" and pile.cards]
        top, *under = sorted(piles, key=lambda pile: pile.name != "map")
        totals = self._handed_out()

        def content(place: str, card: float) -> Sketch:
            drawn = self._covered(theme, top, top.parts.get(place, ()), under, place, card)
            things = [id for id, at in self.at.items() if at == place for _ in range(totals[id])][:9]
            each = [self._component(theme, id, 0.9 * card) for id in things]
            if not each:
                return drawn
            heap, size = _lines(each, 0.06 * card, 1.65 * card), sketches.card_size(theme, card, top.cards[0])
            return drawn._replace(items=(*drawn.items, heap.centred(size.width / 2, size.height * 0.55)))

        plan, colour = self.context.game.play.map, _table_colour(theme)
        drawn = map_diagram.diagram(
            theme, plan, content, self.places, (), (width, height), 4.2 * theme.em, colour, top.cards[0]
        )
        keys = [self._key(theme, pile, width) for pile in under if self.labels[pile.name]]
        return _column([drawn.within(width), *keys], 2.0)

    def _key(self, theme: Theme, pile: DealtPile, width: float) -> Sketch:
        """What lies under the map's cards. It stands at the left, so as not to seem the label of one."""
        sample = sketches.draw(theme, self._side(pile, pile.cards[0]), 1.3 * theme.em)
        left = sample.width + 0.4 * theme.em
        word = "On each card" if pile.name in self.on_top else "Beneath each card"
        words = theme.block(self._beneath(pile, word), theme.tag, width - left)
        height = max(sample.height, words.height)
        text = moved(words.items, left, (height - words.height) / 2)
        return Sketch((sample.at(0.0, (height - sample.height) / 2), text), width, height)

    def _is_on_map(self, thing: str | CardSide) -> bool:
        pile = self.deal.piles.get(thing) if isinstance(thing, str) else None
        return bool(pile and pile.per == "place" and pile.cards)

    def _is_tucked(self, pile: DealtPile) -> bool:
        """Whether it was dealt to each card of a pile that still has those cards."""
        parent = self.deal.piles.get(pile.per or "")
        return bool(parent and parent.per is None and len(parent.cards) == len(pile.parts) and pile.cards)

    def _under(self, name: str) -> list[DealtPile]:
        listed = [thing for row in self.rows or () for spot in row for thing in spot]
        piles = (pile for pile in self.deal.piles.values() if pile.name not in listed)
        return [pile for pile in piles if pile.per == name and self._is_tucked(pile)]

    def _is_spread(self, pile: DealtPile) -> bool:
        if pile.per or pile.name in self.spread or self._under(pile.name):
            return True
        return pile.name in self.face_up and len(set(pile.cards)) > 1 and len(pile.cards) <= _LONGEST_ROW

    def _side(self, pile: DealtPile, card: Card) -> CardSide:
        return CardSide(card, back=pile.name not in self.face_up, turned=pile.name in self.crosswise)

    def _stack(self, theme: Theme, pile: DealtPile, cards: Sequence[Card], card: float) -> Sketch:
        if not cards:
            return sketches.space(theme, card, card=next(iter(pile.cards), None))
        stack = sketches.draw(theme, CardPile(self._side(pile, cards[0]), len(cards)), card)
        return _counted(theme, stack, len(cards))

    def _covered(
        self, theme: Theme, pile: DealtPile, top: Sequence[Card], under: list[DealtPile], at: Any, card: float
    ) -> Sketch:
        """A card with the parts that were dealt to it, which show from beneath or lie on top."""
        drawn, size = self._stack(theme, pile, top, card), sketches.card_size(theme, card, pile.cards[0])
        badges: list[Item] = []
        for depth, other in enumerate(under, 1):
            if held := other.parts.get(at, ()):
                stack = sketches.draw(theme, CardPile(self._side(other, held[0]), len(held)), card)
                x, y = 0.36 * card * depth, 0.12 * card * depth
                if other.name in self.crosswise:
                    x, y = (size.width - stack.width) / 2, size.height - stack.height + 0.22 * card * depth
                    y = (size.height - stack.height) / 2 if other.name in self.on_top else y
                badges.append(_counted(theme, stack._replace(items=()), len(held)).at(x, y))
                extent = max(drawn.width, x + stack.width), max(drawn.height, y + stack.height)
                layer = len(drawn.items) if other.name in self.on_top else 0
                drawn = Sketch((*drawn.items[:layer], stack.at(x, y), *drawn.items[layer:]), *extent)
        return drawn._replace(items=(*drawn.items, *badges))

    def _beneath(self, pile: DealtPile, word: str = "Beneath") -> Text:
        return (Span(f"{self.context.word(word)}: ", italic=True), *self._name(pile.name))

    def _name(self, id: str, count: int = 0) -> Text:
        if id in self.labels:
            return bold(self.context.manual.resolved(self.labels[id]))
        component = self.context.game.components[id]
        name = phrases.counted(component, count, self.context.language).partition("\xa0")[2]
        return bold(self.context.text(name[:1].upper() + name[1:], component.where))

    def _given(self, player: int = 0) -> dict[str, int]:
        """The components that a player was handed, or else those that were set out for all."""
        counts: Counter[str] = Counter()
        for row in self.context.analysis.ledgers[self.deal.players].rows:
            id = self.context.game.play.setup[row.index].give
            if id and (row.per == "player") == bool(player):
                counts[id] += row.shares[player - 1] if player else sum(row.shares)
        return dict(+counts)

    def _on_table(self, id: str) -> int:
        """How many of a component were set out for all, or else are left in its supply."""
        return self._given().get(id) or self.context.analysis.supply[id] - self._handed_out()[id]

    def _handed_out(self) -> Counter[str]:
        return sum((Counter(self._given(player)) for player in range(self.deal.players + 1)), Counter[str]())

    def _component(self, theme: Theme, id: str, card: float) -> Sketch:
        return sketches.component(theme, self.context.game.components[id], 1, card, self.pips)

    def _tokens(self, theme: Theme, id: str, count: int, card: float, counted: bool = True) -> Sketch:
        one = self._component(theme, id, card)
        step = 0.16 * min(one.width, card)
        heap = sketches.gathered([(one, translation(step * n, -step * n)) for n in range(min(count, 3) or 1)])
        return _counted(theme, heap, count * counted, 0.3 * theme.em)

    def _seats(self, theme: Theme, card: float, width: float) -> list[Sketch]:
        players, word, em = self.deal.players, self.context.word("Player"), theme.em
        if not players or not (own := self._holdings(theme, 1, card, True)):
            return []
        mine = _seat(theme, f"{word} 1", _labelled(theme, own, 0.9 * em, width - 1.4 * em))
        across = max(min(players - 1, int(width / (4.4 * em))), 1)
        room = (width - 0.4 * em * (across - 1)) / across - 1.3 * em
        others = []
        for player in range(2, players + 1):
            held = self._holdings(theme, player, 0.55 * card, False)
            if cells := [_LabelledSketch(it.drawn) for it in held]:
                small = _labelled(theme, cells, 0.1 * card, UNBOUNDED).within(room)
                others.append(_seat(theme, f"{word} {player}", small))
        if not others:
            return [mine]
        spare = (width - sum(seat.width for seat in others)) / (len(others) + 1)
        return [_lines(others, max(0.4 * em, min(spare, 2.5 * em)), width + 0.01), mine]

    def _holdings(self, theme: Theme, player: int, card: float, counted: bool) -> list[_LabelledSketch]:
        held = []
        for id, pile in self.deal.piles.items():
            if pile.per == "player" and (cards := pile.parts.get(player, ())):
                sides = tuple(self._side(pile, one) for one in cards)
                if id in self.spread:
                    each = [sketches.draw(theme, side, card) for side in sides]
                    drawn = _overlapping(each, 0.08 * card, 6 * card)
                else:
                    piece = Fan(sides) if len(sides) <= _LARGEST_FAN else CardPile(sides[0], len(sides))
                    drawn = _counted(theme, sketches.draw(theme, piece, card), len(sides) * counted)
                held.append(_LabelledSketch(drawn, self._name(id)))
        for id, count in self._given(player).items():
            if id not in self.at:
                tokens = self._tokens(theme, id, count, card, counted)
                held.append(_LabelledSketch(tokens, self._name(id, count)))
        return held


def _table_colour(theme: Theme) -> Colour:
    return theme.colours.tint if theme.ink == "colour" else WHITE


def _seat(theme: Theme, name: str, held: Sketch) -> Sketch:
    words = theme.block(name, theme.small_caps._replace(size=0.74))
    pad = 0.45 * theme.em
    width = max(held.width, words.width) + 2.8 * pad
    box = Box(0.0, 0.0, width, words.height + held.height + 2.1 * pad)
    mat = Shape(box.outline(0.5 * theme.em), WHITE, Stroke(theme.colours.hairline, 0.5))
    title = moved(words.items, (width - words.width) / 2, 0.6 * pad)
    things = held.at((width - held.width) / 2, words.height + 1.1 * pad)
    return Sketch((mat, title, things), width, box.height)


def _counted(theme: Theme, drawn: Sketch, count: int, out: float = 0.0) -> Sketch:
    """With its number at its lower right corner, unless that is one."""
    if count < 2:
        return drawn
    x, y = drawn.width - 0.3 * theme.em + out, drawn.height - 0.4 * theme.em
    badge = sketches.badge(theme, str(count), x, y)
    return Sketch((*drawn.items, *badge), drawn.width + 0.25 * theme.em + out, drawn.height)


def _labelled(theme: Theme, cells: Sequence[_LabelledSketch], gap: float, width: float) -> Sketch:
    """Side by side, with their labels level."""
    tallest = max(cell.drawn.height for cell in cells)
    columns = []
    for drawn, label in cells:
        level = Sketch((drawn.at(0.0, (tallest - drawn.height) / 2),), drawn.width, tallest)
        words = sketches.label(theme, label, max(drawn.width + theme.em, 4.2 * theme.em))
        columns.append(_column([level, words], 0.35 * theme.em) if label else level)
    return _lines(columns, gap, width)


def _overlapping(cards: Sequence[Sketch], gap: float, width: float) -> Sketch:
    """In one row, overlapping if they must."""
    spare = (width - sum(card.width for card in cards)) / max(len(cards) - 1, 1)
    return _lines(cards, max(min(gap, spare), -0.8 * cards[0].width), UNBOUNDED)


def _column(parts: Sequence[Sketch], gap: float) -> Sketch:
    width, y = max(part.width for part in parts), 0.0
    items: list[Item] = []
    for part in parts:
        items.append(part.at((width - part.width) / 2, y))
        y += part.height + gap
    return Sketch(tuple(items), width, y - gap)


def _lines(parts: Sequence[Sketch], gap: float, width: float) -> Sketch:
    """Side by side with their tops level, in as few lines as fit."""
    lines = []
    for line in sketches.wrapped(parts, gap, width):
        items, x = [], 0.0
        for part in line:
            items.append(part.at(x, 0.0))
            x += part.width + gap
        lines.append(Sketch(tuple(items), x - gap, max(part.height for part in line)))
    return _column(lines, min(gap, 6.0))
