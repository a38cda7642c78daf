"""The piles on the table while a setup runs, and the arithmetic of each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.rules.proof.card_flow import Packet, may_hold, size_of


class PilePart(NamedTuple):
    """Whose share of a pile: `("player", 2)`, `("place", "mill")`, or `("stalls", 3)` for a pile's card."""

    per: str | None
    key: int | str | None

    def __str__(self) -> str:
        if self.per == "place":
            return f"the place `{self.key}`"
        if self.per in ("player", "part"):
            return f"{self.per} {self.key}"
        return f"card {self.key} of `{self.per}`"


WHOLE = PilePart(None, None)


@dataclass(eq=False)
class Pile:
    """A named pile, in one stack or in parts, with what has come and gone."""

    name: str
    parts: dict[PilePart, list[Packet]] = field(default_factory=dict)  # each a stack, top first
    size: int = 0
    received: int = 0
    seen: int = 0  # the copies that may ever have been in it
    face_up: bool = False
    _moves: dict[tuple[str, str], int] = field(default_factory=dict)

    @property
    def packets(self) -> list[Packet]:
        return [packet for stack in self.parts.values() for packet in stack]

    @property
    def arithmetic(self) -> str:
        """`28 gathered - 20 to hands = 8`."""
        terms = [f"{sign} {number} {words}" for (sign, words), number in self._moves.items() if number]
        text = " ".join(terms).removeprefix("+ ") or "0 gathered"
        return f"{text} = {self.size}" if len(terms) > 1 else text

    @property
    def numbered(self) -> bool:
        """Whether it was all dealt `per` a number, which gives its parts an order."""
        return {part.per for part in self.parts} == {"part"}

    def has_own(self, parts: Sequence[PilePart]) -> bool:
        """Whether a deal to these parts is `per` the same thing as the pile."""
        own = [part for part in self.parts if part.per and part.per == parts[0].per]
        return len(own) == len(parts) if parts[0].per == "part" else bool(own)

    def pooled(self, merge: Callable[[Sequence[Packet]], Packet]) -> list[Packet]:
        """The pile as one stack. Numbered parts go first on top; nothing gives the order of any others."""
        if self.numbered:
            self.parts = {WHOLE: self.packets}
        elif self.parts.keys() != {WHOLE}:
            self.parts = {WHOLE: [merge(self.packets)] if self.size else []}
        return self.parts[WHOLE]

    def reset_if_empty(self, per: str | None) -> None:
        """Before a step adds to it, an emptied pile forgets parts of another kind."""
        if not self.size:
            self.parts = {part: [] for part in self.parts if part.per == per and per != "part"}

    def put(self, part: PilePart, packets: Sequence[Packet], origin: str, under: bool) -> None:
        stack = self.parts.get(part, [])
        self.parts[part] = [*stack, *packets] if under else [*packets, *stack]
        self.received += size_of(packets)
        self.seen |= may_hold(packets)
        self._note("+", origin, size_of(packets))

    def leave(self, part: PilePart, packets: Iterable[Packet], target: str) -> None:
        """Keep only these packets in a part; the others went to `target`."""
        before, self.parts[part] = size_of(self.parts.get(part, ())), list(packets)
        self._note("-", f"to {target}", before - size_of(self.parts[part]))

    def _note(self, sign: str, words: str, number: int) -> None:
        self._moves[sign, words] = self._moves.get((sign, words), 0) + number
        self.size += number if sign == "+" else -number
