"""A `<text>` once it is set."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.findings import Finding
from deckwright.geometry import Box, Matrix
from deckwright.svg.text.boxes import PlacedRule
from deckwright.svg.text.positioning import Overflow, PlacedText


@dataclass(frozen=True, eq=False)
class LaidOutText:
    """In the layout's units."""

    placed: PlacedText
    poses: Sequence[Matrix]  # for each of `placed`; only text on a path is turned and moved
    rules: Sequence[PlacedRule]
    overflow: Overflow | None
    warnings: list[Finding]
    text: str
    ink: Box | None
    size: float  # of its smallest type
