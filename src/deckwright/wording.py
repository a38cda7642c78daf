"""The fixed words that Deckwright prints for players, in English or in a manual's own translation."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from deckwright.findings import listing

GAP = re.compile(r"( ?)\{(\w+)\}")  # as in `Shuffle {piles}.`


@dataclass(frozen=True)
class Wording:
    """Gives each English phrase as it is to be printed. `manual/words.yaml` lists them all."""

    translations: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, english: str, /, **values: object) -> str:
        """An empty value takes the space before it away."""

        def filled(gap: re.Match[str]) -> str:
            return f"{gap[1]}{values[gap[2]]}" if values[gap[2]] != "" else ""

        return GAP.sub(filled, self.translations.get(english, english)).lstrip(" ")

    def translates(self, english: str) -> bool:
        return self.translations.get(english, english) != english

    def listing(self, items: Iterable[object], last: str = "and") -> str:
        return listing(list(items), last=self(last))

    def counted(self, number: object, one: str, several: str) -> str:
        return f"{number} {self(one if number in (1, '1') else several)}"


ENGLISH = Wording()
