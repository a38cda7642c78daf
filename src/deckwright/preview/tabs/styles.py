"""Turns a game on a stock style into the styles that its page offers to try."""

from typing import Any

from deckwright.game.design.stock import SIDES, STYLES
from deckwright.game.model import Game


def styles(game: Game | None) -> dict[str, Any] | None:
    """None unless the style draws some card."""
    if not (game and game.design and game.design.style in STYLES):
        return None
    drawn = (file.path for card in game.cards for file in (card.layout, card.back) if file)
    if not any(path.parent.name in STYLES and path.name in SIDES.values() for path in drawn):
        return None
    where = game.where("style")
    own = not game.inherits("style")
    return {
        "saved": game.design.style,
        "file": where.file if own else game.project.label(game.path),
        "line": where.line if own else None,
        "choices": list(STYLES.items()),
    }
