"""Turns a template's `cards`, `fan` and `labelled_card`, and the pieces that they are given, into figures."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from deckwright import limits
from deckwright.findings import Problem, error, suggest
from deckwright.manual.figures import card_parts, sketches
from deckwright.manual.figures.card_parts import CardPart
from deckwright.manual.figures.sketches import CardPile, CardSide, Fan, Layers, Pictured, Sign, Tokens
from deckwright.manual.source.context import ManualContext, flattened, known
from deckwright.manual.spans import plain
from deckwright.manual.theme import Sketch, Theme
from deckwright.manual.tree import Block, Figure
from deckwright.units import parse_length
from deckwright.wording import Wording

_SIZES = {"tiny": 2.9, "small": 4.3, "medium": 6.2, "large": 9.0}  # a card's width, in ems


def back(context: ManualContext, /, card: Any) -> CardSide:
    return replace(_side(context, card), back=True)


def turned(context: ManualContext, /, card: Any) -> CardSide:
    return replace(_side(context, card), turned=True)


def marked(context: ManualContext, /, card: Any) -> CardSide:
    return replace(_side(context, card), marked=True)


def hand(context: ManualContext, /, *cards: Any) -> Fan:
    return Fan(tuple(_side(context, card) for card in _some(cards)))


def pile(context: ManualContext, /, top: Any, count: int = 10) -> CardPile:
    return CardPile(_side(context, top), _count(count, limits.COPIES))


def stack(context: ManualContext, /, *given: Any) -> Layers:
    layers = (it if isinstance(it, CardPile | Tokens) else _side(context, it) for it in _some(given))
    return Layers(tuple(layers))


def token(context: ManualContext, /, id: Any, count: int = 1, back: bool = False) -> Tokens:
    component = known(id, context.game.components, "component")
    if not component.layout:
        summary = f"the component `{component.id}` has no layout, so there is no picture of it"
        raise Problem(error("missing-key", summary, None, "give it a `layout` and a `size` in the game file"))
    return Tokens(component, _count(count, limits.FIGURE_PIECES), bool(back))


def cards(
    context: ManualContext, /, *given: Any, caption: Any = "", labels: Any = None, size: Any = "medium"
) -> list[Block]:
    shown = [_piece(context, piece) for piece in _some(given)]
    things = [piece for piece in shown if not isinstance(piece, Sign)]
    names = [_name(thing, context.word) for thing in things]
    texts = names if labels is True else list(flattened([labels])) if labels else [""] * len(things)
    if len(texts) != len(things):
        summary = f"`labels` has {len(texts)} texts for {len(things)} pieces"
        hint = "give one for each, with '' for none; a sign takes none"
        raise Problem(error("bad-value", summary, None, hint))
    notes = [context.label(text) for text in texts]
    each = iter(notes)
    under = [() if isinstance(piece, Sign) else next(each) for piece in shown]
    ems, length = _size(context, str(size))

    def draw(theme: Theme, width: float, height: float) -> Sketch:
        words = [context.manual.resolved(text) for text in under]
        return sketches.row(theme, shown, words, length or ems * theme.em, width, height)

    pairs = zip(names, map(plain, notes), strict=True)
    description = "; ".join(name if note in ("", name) else f"{name} ({note})" for name, note in pairs)
    return [Figure(draw, description, context.caption(caption))]


def fan(
    context: ManualContext, /, *given: Any, caption: Any = "", labels: Any = None, size: Any = "medium"
) -> list[Block]:
    return cards(context, hand(context, *given), caption=caption, labels=labels, size=size)


def labelled_card(
    context: ManualContext, /, card: Any, parts: Any, *, caption: Any = "", size: Any = "large"
) -> list[Block]:
    side = replace(_side(context, card), turned=False)
    if not isinstance(parts, Mapping) or not parts:
        hint = "write it as in `{'Cost': [12, 8], 'Name': 'words on the card'}`"
        raise Problem(error("bad-value", "`parts` must give each label its place on the card", None, hint))
    _count(len(parts), limits.FIGURE_PIECES)
    named = [CardPart(context.label(label), *_point(context, side, place)) for label, place in parts.items()]
    ems, length = _size(context, str(size))

    def draw(theme: Theme, width: float, height: float) -> Sketch:
        resolved = [part._replace(label=context.manual.resolved(part.label)) for part in named]
        return card_parts.draw(theme, side, resolved, length or 1.25 * ems * theme.em, width).within(
            width, height
        )

    description = "; ".join([_name(side, context.word), *(plain(part.label) for part in named)])
    return [Figure(draw, description, context.caption(caption))]


def _point(context: ManualContext, side: CardSide, place: Any) -> tuple[float, float]:
    """From percentages across and down, or from words that the card prints."""
    if isinstance(place, list):
        if len(place) == 2 and all(isinstance(it, int | float) and 0 <= it <= 100 for it in place):
            return place[0] / 100, place[1] / 100
        hint = "give how far across and how far down it lies, each from 0 to 100, as in `[12, 8]`"
        raise Problem(error("bad-value", "a label's place is not on the card", None, hint))
    renderer, words = context.assets.renderer, plain(context.text(place))
    face = (renderer.back if side.back else renderer.face)(renderer.inventory.cards[side.card.id], "colour")
    if not (point := face and card_parts.point_beside(face, words)):
        hint = "give a word or two that it prints on one line, or a place such as `[12, 8]`"
        raise Problem(error("bad-value", f"the card `{side.card.id}` does not print `{words}`", None, hint))
    return point


def _some(given: Any) -> list[Any]:
    values = list(flattened(given))
    if not values:
        raise Problem(error("empty-selector", "there is no card to show", None, "name at least one card"))
    _count(len(values), limits.FIGURE_PIECES)
    return values


def _count(count: Any, most: int) -> int:
    if not isinstance(count, int | float) or count not in range(1, most + 1):
        summary = f"a picture cannot show `{count}` pieces"
        raise Problem(error("bad-value", summary, None, f"show from 1 to {most:,} at a time"))
    return int(count)


def _side(context: ManualContext, given: Any) -> CardSide:
    return given if isinstance(given, CardSide) else CardSide(context.card(given))


def _piece(context: ManualContext, given: Any) -> Pictured:
    if isinstance(given, Pictured):
        return given
    if isinstance(given, str) and given in sketches.SIGNS:
        return Sign(sketches.SIGNS[given])
    return _side(context, given)


def _name(piece: Pictured, word: Wording) -> str:
    match piece:
        case CardSide():
            return word("A card face down") if piece.back else piece.card.name
        case Fan():
            return ", ".join(dict.fromkeys(_name(side, word) for side in piece.sides))
        case CardPile():
            return word("A pile face down") if piece.top.back else _name(piece.top, word)
        case Layers():
            return f" {word('on')} ".join(_name(layer, word) for layer in piece.layers)
        case Tokens():
            return piece.component.name
    return piece.sign


def _size(context: ManualContext, size: str) -> tuple[float, float]:
    """In ems, or else in points."""
    if size in _SIZES:
        return _SIZES[size], 0.0
    if size == "actual":
        return 0.0, min(context.assets.renderer.inventory.card_cut.size)
    if size[:1].isdigit() and size[-1:].isalpha() and (length := parse_length(size)) >= 5:
        return 0.0, length
    names = [*_SIZES, "actual"]
    hint = suggest(size, names, f"write {', '.join(names)}, or a length such as 30mm")
    raise Problem(error("bad-value", f"`{size}` is not a size for cards", None, hint))


PIECES = (back, turned, marked, hand, pile, stack, token)
PARTS = (cards, fan, labelled_card)
