"""Turns an earlier version of a game into the numbers that have changed, each with the words that name it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from deckwright.releases.facts import Fact, FactKey, Facts
from deckwright.stale_text.versions import EarlierVersion
from deckwright.stale_text.words import split, stem, stems_of

QUALIFIERS = ("start", "max", "min")
_FILLERS = (
    "siz",
    "count",
    "number",
    "num",
    "n",
    "amount",
    "total",
    "per",
    "of",
    "to",
    "a",
    "the",
    "each",
    "for",
)
_COMMON = ("card", "player", "valu", "point")  # these name a rule only if it has no other word
_SMALLEST_TOTAL = 8  # `3 cards` is seldom the size of a deck or a pile


@dataclass(frozen=True)
class Quantity:
    """A number of the game, and how a sentence would name it."""

    key: FactKey
    path: tuple[str, ...]  # the field of a card, or the place within a rule's list or table
    values: Mapping[str, float]  # by player count, or under `any`
    words: tuple[str, ...] = ()  # as stems
    subject: str = ""  # the name of a card or suit, which the sentence must have as well
    unit: tuple[str, ...] = ()  # one of these stems must follow the number
    upper: float | None = None  # it is a range, which ends here


@dataclass(frozen=True)
class OldNumber:
    """A value that a quantity no longer has."""

    value: float
    upper: float | None
    now: Quantity
    origin: str

    @property
    def holds_at_some_tables(self) -> bool:
        return self.upper is None and self.value in self.now.values.values()


def changed_numbers(version: EarlierVersion, now: Mapping[Any, Quantity]) -> Iterator[OldNumber]:
    for old in quantities(version.old).values():
        if not (new := now.get((version.successor(old.key) or old.key, old.path))):
            continue
        lost = {value for seats, value in old.values.items() if new.values.get(seats, value) != value}
        lost |= set(old.values.values()) - set(new.values.values())
        if old.upper != new.upper:
            lost = set(old.values.values())
        for value in lost:
            if new.unit != ("card",) or value >= _SMALLEST_TOTAL:
                yield OldNumber(value, old.upper, new, version.label)


def quantities(facts: Facts) -> dict[tuple[FactKey, tuple[str, ...]], Quantity]:
    found = [*_of_rules(facts), *_of_ranks(facts)]
    for key, fact in facts.items():
        kind, id = key
        if kind == "game":
            found += _of_game(key, fact)
        elif kind == "step":
            found.append(Quantity(key, (), _numbers(fact)))
        elif kind == "pile":
            found.append(Quantity(key, (), _numbers(fact), tuple(stems_of(id)), unit=("card",)))
        elif kind == "total":
            nouns = _nouns(id, facts.get(("role", id), {}))
            found.append(Quantity(key, (), _numbers({"any": fact.get("copies")}), unit=nouns))
        elif kind in ("suit", "rank", "role", "component", "card"):
            found += _of_fields(key, fact)
    return {(quantity.key, quantity.path): quantity for quantity in found if quantity.values}


def _of_rules(facts: Facts) -> Iterator[Quantity]:
    rules = {id: _naming(id) for kind, id in facts if kind == "rule"}
    cores = {id: tuple(word for word in words if word not in QUALIFIERS) for id, words in rules.items()}
    shared = Counter(cores.values())
    for id, words in rules.items():
        # `hand` alone names `max_hand`, unless there is a `start_hand` too.
        words = cores[id] if cores[id] and shared[cores[id]] == 1 else words
        leaves: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
        for seats, value in facts["rule", id].items():
            for path, number in _leaves(value):
                leaves[path][seats] = number
        yield from (Quantity(("rule", id), path, values, words) for path, values in leaves.items())


def _naming(identifier: str) -> tuple[str, ...]:
    words = stems_of(identifier)
    for weak in (_FILLERS, _COMMON):
        kept = [word for word in words if word not in weak]
        words = kept if set(kept) - set(QUALIFIERS) else words
    return tuple(words)


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], float]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, str(key)))
    else:
        yield from ((path, number) for number in _numbers({"": value}).values())


def _of_game(key: FactKey, fact: Fact) -> Iterator[Quantity]:
    yield Quantity(key, ("copies",), _numbers({"any": fact.get("copies")}), unit=("card",))
    fewest, most = (_numbers({"any": fact.get(name)}) for name in ("min_players", "max_players"))
    if fewest and most:
        yield Quantity(key, ("players",), fewest, ("player",), upper=most["any"])
        yield Quantity(key, ("max_players",), most, ("max",), unit=("player",))
    for field, value in fact.items():
        if field.startswith("about."):
            yield Quantity(key, (field,), _numbers({"any": value}), _naming(field.removeprefix("about.")))


def _of_fields(key: FactKey, fact: Fact) -> Iterator[Quantity]:
    name = str(fact.get("name", key[1]))
    for field, value in fact.items():
        if field != "rank" and (values := _numbers({"any": value})):
            if field != "count":
                yield Quantity(key, (field,), values, _naming(field), name)
            elif key[0] == "component":
                yield Quantity(key, (field,), values, unit=_nouns(key[1], fact))
            else:
                yield Quantity(key, (field,), values, (), name, ("copy", *map(stem, split(name)[-1:])))


def _of_ranks(facts: Facts) -> Iterator[Quantity]:
    """The run of numbers among all the ranks, and among those of each role."""
    ranks: dict[str, list[float]] = defaultdict(list)
    for (kind, _), fact in facts.items():
        if kind == "card" and type(rank := fact.get("rank")) is int:
            for role in {"", str(fact.get("role", ""))}:
                ranks[role].append(rank)
    for role, numbers in sorted(ranks.items()):
        yield Quantity(("ranks", role), (), {"any": min(numbers)}, upper=max(numbers))


def _nouns(id: str, fact: Fact) -> tuple[str, ...]:
    words = (word for text in (id, fact.get("name"), fact.get("plural")) for word in split(str(text or "")))
    return tuple(dict.fromkeys(stem(word) for word in words if stem(word) not in (*_FILLERS, *_COMMON)))


def _numbers(values: Mapping[str, Any]) -> dict[str, float]:
    return {seats: value for seats, value in values.items() if type(value) in (int, float)}
