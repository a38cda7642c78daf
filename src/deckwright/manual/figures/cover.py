"""Turns a game's title and a hand of its cards into the manual's cover."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from deckwright.display.face import BLACK, WHITE, Clip, Colour, Face, Group, Item, Shape, Stroke
from deckwright.display.shapes import diamond, disc, mix, moved, polygon, rule
from deckwright.game.model import Game
from deckwright.geometry import Box
from deckwright.manual.figures import sketches
from deckwright.manual.spans import Span, Text, plain, unlinked
from deckwright.manual.theme import Colours, DrawnText, ManualAssets, Sketch, Theme, TypeStyle
from deckwright.manual.tree import Figure
from deckwright.pieces.inventory import page
from deckwright.units import BLEED, Ink, Size

_GOLD, _CREAM = Colour(0.89, 0.76, 0.47), Colour(0.99, 0.97, 0.91)
_RAYS = 28


def subtitle(assets: ManualAssets) -> str:
    given = assets.settings.subtitle
    return str(assets.renderer.game.about.get("tagline") or "") if given is None else given


def facts(assets: ManualAssets) -> str:
    """`2–4 players · Version 0.3`."""
    game, word = assets.renderer.game, assets.settings.word
    counts = game.players
    players = ", ".join(map(str, counts))
    if len(counts) > 1 and len(counts) == max(counts) - min(counts) + 1:
        players = f"{min(counts)}–{max(counts)}"
    players = players and f"{players} {word('player' if counts == (1,) else 'players')}"
    return " · ".join(filter(None, (players, game.version and f"{word('Version')} {game.version}")))


def hand(game: Game, ids: Sequence[str]) -> sketches.Fan | None:
    by_id = {card.id: card for card in game.cards}
    cards = [by_id[id] for id in ids] or sketches.assortment(game.cards, 5)
    return sketches.Fan(tuple(map(sketches.CardSide, cards)), wide=True) if cards else None


class CoverColours(NamedTuple):
    """The colours that are drawn on the cover's ground."""

    letters: Colour
    trim: Colour
    ray: Colour
    glow: Colour


def cover_colours(colours: Colours) -> CoverColours:
    ground = colours.ground
    if ground.grey().red < 0.55:
        letters, trim, shade = _CREAM, mix(_GOLD, ground, 0.1), BLACK
    else:
        letters, trim, shade = BLACK, mix(colours.accent, BLACK, 0.4), WHITE
    return CoverColours(letters, trim, mix(ground, shade, 0.13), mix(ground, shade, 0.3))


def cover(assets: ManualAssets, title: Text, size: Size, ink: Ink, inset: float) -> Face:
    """`inset` is the least distance from the trim at which a line may lie."""
    if not isinstance(layout := assets.settings.cover, str):
        return assets.renderer.face(page(layout, size), ink)
    width, height = size
    unit = min(width, height / 1.35)
    theme = assets.theme(ink, unit / 36)
    letters, trim, ray, glow = cover_colours(theme.colours)
    frame = Box(0.0, 0.0, width, height).grown(-max(inset, 0.05 * unit))
    inner = frame.grown(-0.012 * unit)
    room = inner.width - 0.12 * unit

    small_caps = TypeStyle("label", 1.25, colour=trim, bold=True, caps=True)
    word = theme.block(assets.settings.word("Rulebook"), small_caps, room, "center")
    name = _title(theme, title, letters, room, 0.17 * height, 4.4)
    italic = TypeStyle(size=1.5, leading=1.2, colour=letters, italic=True)
    under = theme.block(subtitle(assets), italic, room, "center")
    foot = theme.block(facts(assets), small_caps._replace(size=1.1, bold=False), room, "center")

    words: list[Item] = []
    y, left, centre = inner.top + 0.07 * height, (width - room) / 2, width / 2
    for line, after in ((word, 0.025 * unit), (name, 0.03 * unit)):
        words.append(moved(line.items, left, y))
        y += line.height + after
    words += _ornament(centre, y, 0.2 * unit, 0.009 * unit, trim)
    words.append(moved(under.items, left, y + 0.035 * unit))
    top = y + under.height + 0.09 * unit
    bottom = inner.bottom - 0.05 * unit - foot.height
    words.append(moved(foot.items, left, bottom))

    middle = (top + bottom - 0.04 * unit) / 2
    radius = max(min(0.37 * unit, (bottom - top) / 2 - 0.02 * unit), 0.05 * unit)
    items: list[Item] = []
    if ink == "colour":
        items.append(Shape(Box(0.0, 0.0, width, height).grown(BLEED).outline(), theme.colours.ground))
        items.append(Group(_rays(centre, middle, width + height, ray), clip=Clip(inner.outline())))
    items += _medallion(centre, middle, radius, glow if ink == "colour" else None, trim)
    items += _frame(frame, inner, unit, trim)
    if fan := hand(assets.renderer.game, assets.settings.cover_cards):
        cards = sketches.draw(theme, fan, 0.29 * unit).within(inner.width - 0.06 * unit, 1.7 * radius)
        items.append(cards.centred(centre, middle))
    return Face(size, (*items, *words))


def back(assets: ManualAssets, title: Text, size: Size, inset: float) -> Face:
    """The front's ground and frame, round the title and the back of a card."""
    width, height = size
    unit = min(width, height / 1.35)
    theme = assets.theme("colour", unit / 36)
    letters, trim, _, glow = cover_colours(theme.colours)
    frame = Box(0.0, 0.0, width, height).grown(-max(inset, 0.05 * unit))
    inner = frame.grown(-0.012 * unit)
    room, centre, middle, radius = inner.width - 0.12 * unit, width / 2, 0.42 * height, 0.2 * unit
    items: list[Item] = [Shape(Box(0.0, 0.0, width, height).grown(BLEED).outline(), theme.colours.ground)]
    items += [*_frame(frame, inner, unit, trim), *_medallion(centre, middle, radius, glow, trim)]
    for card in sketches.assortment(assets.renderer.game.cards, 1):
        drawn = sketches.draw(theme, sketches.CardSide(card, back=bool(card.back)), radius, None)
        items.append(drawn.within(1.4 * radius, 1.4 * radius).centred(centre, middle))
    name = _title(theme, title, letters, room, 0.08 * height, 2.0)
    foot = theme.block(facts(assets), TypeStyle("label", 1.1, colour=trim, caps=True), room, "center")
    left, y = (width - room) / 2, middle + radius + 0.08 * unit
    items += [moved(name.items, left, y), moved(foot.items, left, y + name.height + 0.03 * unit)]
    return Face(size, tuple(items))


def title_block(title: Text) -> Figure:
    """The title, for the first page of a manual that has no cover."""

    def draw(theme: Theme, width: float, height: float) -> Sketch:
        assets, em, colours = theme.assets, theme.em, theme.colours
        name = _title(theme, title, colours.accent, width, 0.3 * height, 3.2)
        under = theme.block(subtitle(assets), TypeStyle(size=1.2, italic=True), width, "center")
        muted = theme.small_caps._replace(colour=colours.muted, bold=False)
        foot = theme.block(facts(assets), muted, width, "center")
        y = name.height + 0.6 * em
        items = [*name.items, *_ornament(width / 2, y, 0.22 * width, 0.2 * em, colours.accent)]
        items += [moved(under.items, 0.0, y + 0.7 * em), moved(foot.items, 0.0, y + 0.9 * em + under.height)]
        return Sketch(tuple(items), width, y + 1.5 * em + under.height + foot.height)

    return Figure(draw, plain(title))


def _title(theme: Theme, title: Text, colour: Colour, width: float, height: float, ems: float) -> DrawnText:
    text = unlinked(title) or (Span(" "),)
    style = TypeStyle("heading", ems, 1.06, colour, bold=True)
    while style.size > 1 and (
        theme.widths(text, style)[0] > width or theme.block(text, style, width, "center").height > height
    ):
        style = style._replace(size=style.size * 0.93)
    return theme.block(text, style, width, "center")


def _ornament(x: float, y: float, reach: float, size: float, colour: Colour) -> list[Item]:
    lines = [rule(x + side * 3 * size, x + side * reach, y, colour, size / 5) for side in (-1, 1)]
    return [*lines, diamond(x, y, 1.4 * size, colour)]


def _rays(x: float, y: float, length: float, colour: Colour) -> tuple[Item, ...]:
    def tip(turn: float) -> tuple[float, float]:
        angle = math.tau * turn / _RAYS
        return x + length * math.sin(angle), y - length * math.cos(angle)

    return tuple(polygon((x, y), tip(ray - 0.25), tip(ray + 0.25), fill=colour) for ray in range(_RAYS))


def _medallion(x: float, y: float, radius: float, fill: Colour | None, colour: Colour) -> list[Item]:
    items: list[Item] = [
        disc(x, y, radius, fill, Stroke(colour, radius / 130)),
        disc(x, y, 0.92 * radius, None, Stroke(colour, radius / 330)),
    ]
    for step in range(2 * _RAYS):
        angle, size = math.pi * step / _RAYS, radius * (0.008 if step % 2 else 0.017)
        across, down = 0.96 * radius * math.sin(angle), 0.96 * radius * math.cos(angle)
        items.append(diamond(x + across, y + down, size, colour))
    return items


def _frame(outer: Box, inner: Box, unit: float, colour: Colour) -> list[Item]:
    items: list[Item] = [
        Shape(outer.outline(), None, Stroke(colour, unit / 300)),
        Shape(inner.outline(), None, Stroke(colour, unit / 800)),
    ]
    for x, across in ((inner.left, unit), (inner.right, -unit)):
        for y, down in ((inner.top, unit), (inner.bottom, -unit)):
            items.append(polygon((x, y), (x + 0.03 * across, y), (x, y + 0.03 * down), fill=colour))
            items.append(diamond(x + 0.028 * across, y + 0.028 * down, 0.008 * unit, colour))
    return items
