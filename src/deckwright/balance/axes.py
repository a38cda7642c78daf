"""Chooses the round numbers of an axis, and the columns that the values of a chart fall into."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from deckwright.balance.panel import MUTED, Panel
from deckwright.rules.odds.answer import decimal
from deckwright.templating.decimals import as_fraction


def round_step(least: float) -> Fraction:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this."""
    power = Fraction(10) ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= least)


def ticks(values: Iterable[float], most: int = 6) -> list[float]:
    """Round numbers that span the values. They are whole if the values are."""
    values = list(values)
    low, high = min(values), max(values)
    whole = all(value == int(value) for value in values)
    step = round_step(max((high - low) / most, 1 if whole or low == high else 0))
    first = math.floor(as_fraction(low) / step)
    return [float(it * step) for it in range(first, max(math.ceil(as_fraction(high) / step), first + 1) + 1)]


def signed(number: float | Fraction, places: int = 2) -> str:
    return decimal(number, places).replace("-", "−")


class Columns:
    """Evenly spaced, with one for each value if they are few enough, and else one for each round range."""

    def __init__(self, values: Iterable[float], most: int = 48) -> None:
        exact = sorted(map(as_fraction, set(values)))
        scale = math.lcm(*(value.denominator for value in exact))
        self._low = exact[0]
        self.step = Fraction(math.gcd(*(int((value - self._low) * scale) for value in exact)) or scale, scale)
        self.ranged = exact[-1] - self._low >= most * self.step
        self._grain = self.step
        if self.ranged:
            self.step = round_step(float(exact[-1] - self._low) / (most - 2))
            self._low = self._low // self.step * self.step
        self.number = self.of(float(exact[-1])) + 1

    def of(self, value: float) -> int:
        return int((as_fraction(value) - self._low) // self.step)

    def heights(self, amounts: Mapping[Any, Any]) -> list[float]:
        heights = [0.0] * self.number
        for value, amount in amounts.items():
            heights[self.of(value)] += float(amount)
        return heights

    def across(self, value: float) -> float:
        """Where a value lies, from 0 at the left of the first column to 1 at the right of the last."""
        half = min(self._grain / self.step, Fraction(1)) / 2
        return float(((value - self._low) / self.step + half) / self.number)

    def label(self, panel: Panel, left: float, right: float) -> None:
        """Writes the values under the columns, as many as fit."""
        values = [float(self._low + column * self.step) for column in range(self.number)]
        widest = max(panel.measure(signed(value), 7.5) for value in values) + 4
        if widest * self.number > right - left:
            round_values = ticks([values[0], values[-1]], max(int((right - left) / (widest + 4)), 2))
            values = [value for value in round_values if 0 <= self.across(value) <= 1]
        for value in values:
            panel.text(
                signed(value), left + (right - left) * self.across(value), panel.y + 6.5, 7.5, MUTED, 0.5
            )
        panel.y += 13
