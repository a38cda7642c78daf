"""Finds which card, suit or role of one version is which of another, though its id has changed."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Mapping

from deckwright.releases.facts import NAMED_KINDS, Fact, FactKey, Facts

_LIKE_ENOUGH = 0.6
_LIKE_NAMES = 0.8
_MOST_RIVALS = 50  # a value that more cards share suggests none of them


def renamed(old: Facts, new: Facts) -> dict[FactKey, FactKey]:
    """For each thing that has lost its id, the new one that it has most likely become."""
    pairs: dict[FactKey, FactKey] = {}
    for kind in NAMED_KINDS:
        before, now = ({id: fact for (its, id), fact in it.items() if its == kind} for it in (old, new))
        pairs |= {(kind, one): (kind, other) for one, other in _paired(before, now).items()}
    return pairs


def _paired(old: Mapping[str, Fact], new: Mapping[str, Fact]) -> dict[str, str]:
    gone, added = [id for id in old if id not in new], [id for id in new if id not in old]
    if not (gone and added):
        return {}
    uses = Counter(mark for fact in old.values() for mark in _marks(fact))
    holders: dict[tuple[str, str], list[str]] = defaultdict(list)
    for id in added:
        for mark in _marks(new[id]):
            holders[mark].append(id)
    scores = []
    for id in gone:
        rare = (holders[mark] for mark in _marks(old[id]) if len(holders[mark]) <= _MOST_RIVALS)
        rivals = added if len(added) <= _MOST_RIVALS else dict.fromkeys(it for some in rare for it in some)
        scores += [(_likeness(old[id], new[other], uses, len(old)), id, other) for other in rivals]
    pairs: dict[str, str] = {}
    taken = set()
    for score, id, other in sorted(scores, key=lambda scored: -scored[0]):
        if score >= _LIKE_ENOUGH and id not in pairs and other not in taken:
            pairs[id] = other
            taken.add(other)
    return pairs


def _marks(fact: Fact) -> list[tuple[str, str]]:
    return [(key, str(value)) for key, value in fact.items()]


def _likeness(old: Fact, new: Fact, uses: Counter[tuple[str, str]], among: int) -> float:
    """From 0 to a little over 1. A field counts for more, the fewer of the old cards shared its value."""
    if old.get("rank") != new.get("rank"):
        return 0.0
    names = _ratio(str(old.get("name", "")), str(new.get("name", "")))
    weights = {
        key: 1 / uses[key, value]
        for key, value in _marks(old)
        if key not in ("name", "count", "layout", "back") and (uses[key, value] < among or among == 1)
    }
    same = sum(weight * _alike(old[key], new.get(key)) for key, weight in weights.items())
    fields = same / sum(weights.values()) if weights else 0.0
    if names == 1:
        return 1 + fields
    if names >= _LIKE_NAMES:  # a name that is only respelt needs less support
        return (1 + fields) / 2 if weights else names
    return fields + names / 100


def _alike(old: object, new: object) -> float:
    if isinstance(old, str) and isinstance(new, str) and " " in old:
        return difflib.SequenceMatcher(None, old.split(), new.split()).ratio()
    return float(old == new)


def _ratio(old: str, new: str) -> float:
    return difflib.SequenceMatcher(None, old.casefold(), new.casefold()).ratio() if old and new else 0.0
