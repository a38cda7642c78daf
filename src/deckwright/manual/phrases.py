"""Turns numbers and lists into words, for a manual's filters and its generated parts."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from deckwright import findings
from deckwright.game.model import Component
from deckwright.templating.names import plural_of
from deckwright.templating.printing import printed

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def words(number: Any) -> str:
    if not isinstance(number, int | float):
        raise ValueError(f"`words` takes a number, not `{number}`")
    if number not in range(100):
        return printed(number)
    tens, units = divmod(int(number), 10)
    return _SMALL[int(number)] if tens < 2 else _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def plural(count: Any, noun: str, several: str = "") -> str:
    """`count` may be a number, or one that `words` has spelt out."""
    return f"{printed(count)}\xa0{noun if count in (1, 'one', 'One') else several or plural_of(str(noun))}"


def counted(component: Component, count: int) -> str:
    several = str(component.fields.get("plural") or "")
    return plural(count, uncapitalised(component.name), uncapitalised(several))


def uncapitalised(name: str) -> str:
    """`Player aid` loses its capital within a phrase; `Hall of Fame` and `VP chip` keep theirs."""
    return name.lower() if name[1:] == name[1:].lower() else name


def listing(items: Iterable[Any], last: str = "and") -> str:
    return findings.listing([printed(it) for it in ([items] if isinstance(items, str) else items)], last=last)


def sorting_key(name: str) -> str:
    """Capitals and accents do not count."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spans(items: Iterable[Any]) -> str:
    """`1–3, King`: three or more numbers in a row become a range."""
    runs: list[list[str]] = []
    for name in map(printed, items):
        if runs and name.isdecimal() and runs[-1][-1].isdecimal() and int(name) == int(runs[-1][-1]) + 1:
            runs[-1].append(name)
        else:
            runs.append([name])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)
