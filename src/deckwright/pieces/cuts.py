"""The line along which a piece is cut out, with the bleed outside it and the safe area inside it."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from deckwright.geometry import Box, Outline
from deckwright.units import BLEED, SAFE, Size


@dataclass(frozen=True)
class Cut(ABC):
    """A piece's trim, in points from the top left of the box around it. Each shape is a subclass."""

    size: Size
    bleed: float = BLEED
    shape: ClassVar[str]

    @property
    def box(self) -> Box:
        return Box(0.0, 0.0, *self.size)

    @property
    def safe_inset(self) -> float:
        """Less on a thin panel or a tiny token, which would otherwise have no safe area at all."""
        return min(SAFE, min(self.size) / 4)

    @property
    def fills_box(self) -> bool:
        """Whether its edges are those of its box, so that four straight cuts make it."""
        return False

    @abstractmethod
    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        """The line that lies `offset` outside the trim, with any corners rounded by that radius."""

    @abstractmethod
    def distance(self, x: float, y: float) -> float:
        """How far a point lies outside the trim. Inside it, this is below zero."""


class RectangularCut(Cut):
    """Of a card, a square token or a panel of the box."""

    shape = "rect"

    @property
    def fills_box(self) -> bool:
        return True

    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        return self.box.grown(offset).outline(corner)

    def distance(self, x: float, y: float) -> float:
        return max(-x, x - self.size.width, -y, y - self.size.height)


class RoundCut(Cut):
    """Of a round token."""

    shape = "round"

    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        box = self.box.grown(offset)
        return box.outline(box.width / 2)

    def distance(self, x: float, y: float) -> float:
        radius = self.size.width / 2
        return math.hypot(x - radius, y - radius) - radius
