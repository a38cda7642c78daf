"""Finds cards that are shuffled together, but can be told apart from behind."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from deckwright.findings import Finding, Location, counted, listing, warning
from deckwright.game.model import Card, Game


class Shuffle(NamedTuple):
    """Cards that a step shuffles together."""

    where: Location
    pile: str
    cards: tuple[Card, ...]  # all that may be in it
    players: tuple[int, ...]  # empty if it happens at every count


def check_named_backs(game: Game, shuffles: Iterable[Shuffle]) -> Iterator[Finding]:
    """By their sizes, and by the layouts that they name."""
    for shuffle in shuffles:
        groups = _grouped(shuffle, partial(_outline, game))
        if len(groups) > 1:
            outlines = [_outline(game, card) for card, *_ in groups]
            hint = "anyone can tell them apart unseen: give them one size and shape, or shuffle them apart"
            summary = f"the cards shuffled in `{shuffle.pile}` have {len(groups)} different sizes or shapes"
            yield replace(_finding(shuffle, groups, outlines, hint), summary=summary)
            continue
        groups = _grouped(shuffle, lambda card: card.back and card.back.path)
        if len(groups) > 1:
            backs = [game.project.label(card.back.path) if card.back else "no back" for card, *_ in groups]
            yield _finding(shuffle, groups, backs, "give them the same `back`, or shuffle them apart")


def check_drawn_backs(
    game: Game, shuffles: Iterable[Shuffle], look: Callable[[Card], Hashable]
) -> Iterator[Finding]:
    """By what one layout draws for each card. `look` gives equal values for backs that look alike."""
    for shuffle in shuffles:
        layouts = {card.back and card.back.path for card in shuffle.cards}
        alike = len(layouts) == len({_outline(game, card) for card in shuffle.cards}) == 1
        if alike and None not in layouts and len(groups := _grouped(shuffle, look)) > 1:
            hint = "their back's layout draws something of the card: take that out, or waive this"
            yield _finding(shuffle, groups, ["one back", *["another"] * (len(groups) - 1)], hint)


def _outline(game: Game, card: Card) -> str:
    """The same whichever way up its layout is."""
    size, shape = (card.deck.size, card.deck.shape) if card.deck else (game.size, "rect")
    return str(size.upright()) if shape in ("rect", "square") else f"{shape}, {size.upright()}"


def _grouped(shuffle: Shuffle, key: Callable[[Card], Hashable]) -> list[list[Card]]:
    groups: dict[Hashable, list[Card]] = {}
    for card in shuffle.cards:
        groups.setdefault(key(card), []).append(card)
    return sorted(groups.values(), key=len, reverse=True)


def _finding(shuffle: Shuffle, groups: list[list[Card]], backs: list[str], hint: str) -> Finding:
    summary = f"the cards shuffled in `{shuffle.pile}` have {counted(len(groups), 'different back')}"
    ids = (listing([card.id for card in group], most=4) for group in groups)
    detail = "\n".join(f"{back}: {some}" for back, some in zip(backs[:4], ids, strict=False))
    return warning("mixed-backs", summary, shuffle.where, hint, detail=detail, players=shuffle.players)
