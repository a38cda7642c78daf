"""Fits a name into an English sentence, so that prose can follow a card or suit that is renamed."""

import re

from deckwright.templating.printing import printed
from deckwright.templating.records import Record

_VOWEL_SOUND = re.compile(r"(?!uni[^nmd]|u[bkrst][aeiou]|eu|one\b)[aeiou]|hour|hon[eo]|heir|8|1[18]\b", re.I)


def plural_of(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    takes_es = noun.lower().endswith(("s", "x", "ch", "sh", "hero", "echo", "volcano", "torpedo"))
    return noun + ("es" if takes_es else "s")


def with_article(name: object) -> str:
    """`an Ace`, `a Unicorn`."""
    text = printed(name)
    return f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"


def many(name: object) -> str:
    """`Heroes`. A record with a `plural` field gives that."""
    return printed(name.get("plural") if isinstance(name, Record) else "") or plural_of(printed(name))


def short(name: object) -> str:
    """`The Den of Thieves` as `Den`."""
    return re.sub(r"^[Tt]he | of .*", "", printed(name))


FILTERS = {"a": with_article, "A": lambda name: "A" + with_article(name)[1:], "many": many, "short": short}
