"""Turns numbers and lists into words, for a manual's filters and its generated parts."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from deckwright import findings
from deckwright.game.model import Component
from deckwright.templating.names import plural_of
from deckwright.templating.printing import printed
from deckwright.wording import ENGLISH, Wording

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def words(number: Any, word: Wording = ENGLISH) -> str:
    """Once `two` is translated, a number that is not prints in figures."""
    if not isinstance(number, int | float):
        raise ValueError(f"`words` takes a number, not `{number}`")
    if number not in range(100):
        return printed(number)
    tens, units = divmod(int(number), 10)
    english = _SMALL[int(number)] if tens < 2 else _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")
    return word.translations.get(english, printed(number) if word.translates("two") else english)


def plural(count: Any, noun: str, several: str = "", *, one: str = "one") -> str:
    """`count` may be a number, or one that `words` has spelt out."""
    single = count in (1, one, one.capitalize())
    return f"{printed(count)}\xa0{noun if single else several or plural_of(str(noun))}"


def counted(component: Component, count: int, language: str) -> str:
    several = str(component.fields.get("plural") or "")
    return plural(count, uncapitalised(component.name, language), uncapitalised(several, language))


def uncapitalised(name: str, language: str) -> str:
    """`Player aid` loses its capital within a phrase. `Hall of Fame`, `VP chip` and German keep theirs."""
    return name.lower() if name[1:] == name[1:].lower() and not capitalises_nouns(language) else name


def capitalises_nouns(language: str) -> bool:
    return language.lower().partition("-")[0] == "de"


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
