"""Finds cards that are shuffled together, but can be told apart from behind."""

from collections.abc import Callable, Hashable, Iterable, Iterator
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
    """By the layouts that the cards name."""
    for shuffle in shuffles:
        groups = _grouped(shuffle, lambda card: card.back and card.back.path)
        if len(groups) > 1:
            backs = [game.project.label(card.back.path) if card.back else "no back" for card, *_ in groups]
            yield _finding(shuffle, groups, backs, "give them the same `back`, or shuffle them apart")


def check_drawn_backs(shuffles: Iterable[Shuffle], look: Callable[[Card], Hashable]) -> Iterator[Finding]:
    """By what one layout draws for each card. `look` gives equal values for backs that look alike."""
    for shuffle in shuffles:
        layouts = {card.back and card.back.path for card in shuffle.cards}
        if len(layouts) == 1 and None not in layouts and len(groups := _grouped(shuffle, look)) > 1:
            hint = "their back's layout draws something of the card: take that out, or waive this"
            yield _finding(shuffle, groups, ["one back", *["another"] * (len(groups) - 1)], hint)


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
