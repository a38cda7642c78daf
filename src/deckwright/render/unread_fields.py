"""Finds cards whose `size` or `orientation` is meant to change their trim, and does nothing."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from deckwright.findings import Finding, warning
from deckwright.pieces.inventory import SIDES, Piece
from deckwright.units import CARD_SIZES, Size, parse_size

if TYPE_CHECKING:  # so that a missing cairo is a finding, where the renderer is first made
    from deckwright.render.renderer import Renderer


def check_unread_fields(renderer: Renderer) -> Iterator[Finding]:
    cards = renderer.inventory.cards.values()
    for field in ("size", "orientation"):
        groups: dict[str, list[Piece]] = {}
        for card in cards:
            if _asks_for_another(field, card.fields.get(field), card.cut.size):
                groups.setdefault(card.fields[field], []).append(card)
        if not groups or _is_read(field, renderer):
            continue
        for value, group in groups.items():
            summary = (
                f"`{field}: {value}` is a field that no layout reads, and the card stays {group[0].cut.size}"
            )
            line = f"decks: {{other: {{cards: {{{field}: {value}}}, {field}: {value}}}}}"
            finding = warning("ignored-field", summary, group[0].where, f"give such cards a deck: `{line}`")
            yield from (finding.about(card) for card in group)


def _asks_for_another(field: str, value: Any, size: Size) -> bool:
    if not isinstance(value, str):
        return False
    if field == "orientation":
        return value.lower() == ("portrait" if size.landscape else "landscape")
    try:
        named = CARD_SIZES.get(value.lower()) or parse_size(value)
    except ValueError:
        return False
    return any(abs(one - other) > 0.1 for one, other in zip(named.upright(), size.upright(), strict=True))


def _is_read(field: str, renderer: Renderer) -> bool:
    return any(
        field in lint.names
        for card in renderer.inventory.cards.values()
        for side in filter(card.layout, SIDES)
        for lint in renderer.drawn(card, side, "colour").inputs.lints.values()
    )
