"""Gives each card its number in its deck, as in `012/110`."""

from collections.abc import Sequence

from deckwright.findings import Problem, error, suggest
from deckwright.game.model import Card
from deckwright.game.template_data import GameRecord


class CardNumbers:
    """Cards count in the game file's order, and the copies of one share its number."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = cards
        self._places: dict[str | None, dict[str, tuple[int, int]]] = {}

    def text(
        self,
        id: str,
        game: GameRecord,
        /,
        by: str | None = None,
        total: bool = True,
        digits: int | None = None,
    ) -> str:
        """A layout's `card_number`. It counts as reading the other cards of its `game`."""
        game.read_deck = True
        if digits not in (None, *range(10)):
            raise ValueError("`digits` is a number up to 9")
        if by not in self._places:
            self._places[by] = self._counted(by)
        number, last = self._places[by][id]
        width = len(str(last)) if digits is None else int(digits)
        return f"{number:0{width}}/{last:0{width}}" if total else f"{number:0{width}}"

    def _counted(self, by: str | None) -> dict[str, tuple[int, int]]:
        """Each card's number and the last, among those of its deck that have the same value of a field."""
        fields = dict.fromkeys(name for card in self._cards for name in card.fields)
        if by is not None and by not in fields:
            summary = f"no card has a field `{by}` to be numbered by"
            raise Problem(error("unknown-field", summary, hint=suggest(by, fields)))
        groups: dict[object, list[str]] = {}
        for card in self._cards:
            value = card.fields.get(by) if by else None
            shared = value if isinstance(value, int | float) else repr(value)  # `01` and `1` count together
            groups.setdefault((card.deck, shared), []).append(card.id)
        return {id: (number, len(ids)) for ids in groups.values() for number, id in enumerate(ids, 1)}
