"""Does arithmetic on numbers as they are written, so that 0.1 + 0.2 is 0.3.

Every result is a plain float, the one nearest to the true answer. The decimal or the simple fraction that
it stands for is read back from it for the next operation, so errors do not build up.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, reduce
from operator import add
from typing import Any

from deckwright.templating.sandbox import Sandbox

_DENOMINATOR = 10**8  # the largest that is recognised
_EXPONENT = 64  # the highest power that is worked out exactly


def as_fraction(number: float) -> Fraction:
    """The float 0.1 as 1/10, and 0.3333333333333333 as 1/3."""
    if not isinstance(number, float):
        return Fraction(int(number))
    number = float(number)
    if float(short := f"{number:.12g}") == number:
        return Fraction(short)
    simple = Fraction(number).limit_denominator(_DENOMINATOR)
    return simple if float(simple) == number else Fraction(repr(number))


def exactly(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """`operation(left, right)`, of the type that Python would give."""
    plain = operation(left, right)
    decimal = isinstance(left, float) or isinstance(right, float)
    if not (decimal and isinstance(plain, float) and all(map(math.isfinite, (left, right, plain)))):
        return plain
    return float(operation(as_fraction(left), as_fraction(right)))


def exact_sum(terms: Iterable[Any], start: Any = 0) -> Any:
    return reduce(partial(exactly, add), terms, start)


def _power(base: Any, exponent: Any) -> Any:
    return (
        float(base) ** exponent
        if isinstance(base, Fraction) and abs(exponent) > _EXPONENT
        else base**exponent
    )


class DecimalSandbox(Sandbox):
    """For rules and manuals, whose numbers are a game's. A layout's are mostly geometry, and need speed."""

    intercepted_binops = frozenset(Sandbox.default_binop_table)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        operations = self.binop_table | {"**": _power}
        self.binop_table = {sign: partial(exactly, operation) for sign, operation in operations.items()}
        plain_round = self.filters["round"]

        def rounded(value: Any, precision: int = 0, method: str = "common") -> Any:
            if method != "common" and isinstance(value, float) and math.isfinite(value):
                value = as_fraction(value)
            return plain_round(value, precision, method)

        self.filters["round"] = rounded
        self.tests["divisibleby"] = lambda value, num: self.binop_table["%"](value, num) == 0

    def add_up(self, terms: list[Any], start: Any) -> Any:
        return exact_sum(terms, start)
