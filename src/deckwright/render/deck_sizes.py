"""Turns the size at which each card's text fits into one size for the deck, for each name of `same-size`."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from deckwright.findings import Finding, note
from deckwright.svg.arrange.arranger import FittedSize

_MOST_LISTED = 8


class DeckSizes(NamedTuple):
    """Sizes in points by name, and a note for each card that forces one down, by the card's id."""

    sizes: dict[str, float]
    notes: dict[str, list[Finding]]


def deck_sizes(by_card: Mapping[str, Mapping[str, FittedSize]]) -> DeckSizes:
    result = DeckSizes({}, {})
    for name in dict.fromkeys(name for sizes in by_card.values() for name in sizes):
        fits = {id: sizes[name] for id, sizes in by_card.items() if name in sizes}
        ranked = sorted(((_even(fit), id) for id, fit in fits.items()), key=lambda pair: pair[0])
        result.sizes[name] = least = ranked[0][0]
        shrunk = [(size, id) for size, id in ranked if size < fits[id].full]
        if ranked[-1][0] == least:
            continue
        detail = [f"`{id}` fits at {size:.1f} pt" for size, id in shrunk[:_MOST_LISTED]]
        if len(ranked) > len(detail):
            detail.append(f"the other cards fit at {ranked[len(detail)][0]:.1f} pt")
        for id in (id for size, id in shrunk if size == least):
            summary = f"to fit this text, `{name}` is set at {least:.1f} pt on all {len(fits)} cards"
            hint = "for larger type, shorten the text of the cards at the top of this list"
            found = note("same-size", summary, fits[id].where, hint, detail="\n".join(detail))
            result.notes.setdefault(id, []).append(found)
    return result


def _even(fit: FittedSize) -> float:
    """A size that has shrunk goes down to a tenth of a point, so that a small edit seldom moves the deck."""
    return fit.full if fit.fitted >= fit.full else max(math.floor(fit.fitted * 10 + 1e-6) / 10, fit.least)
