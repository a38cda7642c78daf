"""The odds of one question at one player count, and their words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from deckwright.templating.decimals import as_fraction

_SURE_95, _SURE_99_9 = 1.96, 3.29  # standard deviations
_LONGEST_FRACTION = 10**100


@dataclass(frozen=True)
class Odds:
    """The share of all deals that gives each value. Those of a chance are True and False."""

    shares: Mapping[Any, Fraction]  # from the lowest value up; none is 0
    is_chance: bool
    deals: int = 0  # that an estimate rests on; 0 if it is exact
    assumed: tuple[str, ...] = ()

    @property
    def exact(self) -> bool:
        return not self.deals

    @property
    def mean(self) -> Fraction:
        """Or the chance."""
        return sum((as_fraction(value) * share for value, share in self.shares.items()), Fraction(0))

    @property
    def margin(self) -> float:
        """How far the true mean or chance may be from an estimate, 19 times in 20."""
        if self.exact:
            return 0.0
        mean = float(self.mean)
        if self.is_chance:
            return max(abs(end - mean) for end in self._interval(_SURE_95))
        variance = sum(float(share) * (value - mean) * (value - mean) for value, share in self.shares.items())
        return _SURE_95 * math.sqrt(variance / self.deals)

    def reaches(self, least: Fraction) -> bool | None:
        """Whether the chance is at least this. None if an estimate is too close to call."""
        low, high = (self.mean, self.mean) if self.exact else self._interval(_SURE_99_9)
        return True if low >= least else False if high < least else None

    def _interval(self, deviations: float) -> tuple[float, float]:
        """Wilson's, which keeps a width even if every deal went one way."""
        chance, pull = float(self.mean), deviations**2 / self.deals
        reach = math.sqrt(pull * chance * (1 - chance) + pull**2 / 4)
        return (chance + pull / 2 - reach) / (1 + pull), (chance + pull / 2 + reach) / (1 + pull)

    def figure(self, places: int | None = None) -> str:
        """`42.6%` or `1.67`, with no word of whether it is exact."""
        write, usual = (percent, 1) if self.is_chance else (decimal, 2)
        return write(self.mean, usual if places is None else places)

    def __str__(self) -> str:
        """`42.6%`, or for an estimate, `about 42.6% ± 1%`."""
        return self.figure() if self.exact else f"about {self.figure()} ± {self.margin_words}"

    @property
    def margin_words(self) -> str:
        return percent(self.margin) if self.is_chance else decimal(self.margin)

    def to_json(self) -> dict[str, Any]:
        answer: dict[str, Any] = {"chance" if self.is_chance else "mean": float(self.mean)}
        if not self.is_chance:
            answer["distribution"] = {str(value): float(share) for value, share in self.shares.items()}
        answer["exact"] = self.exact
        if not self.exact:
            answer |= {"margin": self.margin, "deals": self.deals}
        elif self.mean.denominator < _LONGEST_FRACTION:
            answer["fraction"] = str(self.mean)
        return answer | ({"assumed": list(self.assumed)} if self.assumed else {})


def percent(share: Fraction | float, places: int = 1) -> str:
    """It has more places near either end, so that only never is 0% and only always is 100%."""
    nearest = 100 * (share if share < 0.5 else 1 - share)
    if 0 < nearest < Fraction(1, 10**6):
        return "under 0.000001%" if share < 0.5 else "over 99.999999%"
    if 0 < nearest < 1:
        places = max(places, 1 - math.floor(math.log10(nearest)))
    return _trimmed(Fraction(share) * 100, places) + "%"


def decimal(number: Fraction | float, places: int = 2) -> str:
    """A small number keeps two digits."""
    if 0 < abs(float(number)) < 0.1:
        places = max(places, 1 - math.floor(math.log10(abs(float(number)))))
    return _trimmed(number if isinstance(number, Fraction) else as_fraction(number), places)


def _trimmed(number: Fraction, places: int) -> str:
    """A half rounds up, as people expect."""
    whole, part = divmod(math.floor(abs(number) * 10**places + Fraction(1, 2)), 10**places)
    sign = "-" if number < 0 and (whole or part) else ""
    return sign + f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")
