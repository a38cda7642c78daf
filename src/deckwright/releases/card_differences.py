"""Turns two releases into how each card, suit, rank or role differs, field by field."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from deckwright.releases.facts import Fact, Facts
from deckwright.releases.marked_words import Marked, MarkedRun, abridged, as_plain, became, marked
from deckwright.releases.pairing import renamed
from deckwright.releases.record import Release, SideHashes

_LABELS = {"count": "copies"}


class FieldChange(NamedTuple):
    """One value, before and after. It is None where there was or is none."""

    field: str
    old: Any
    new: Any

    @property
    def words(self) -> Marked:
        """`cost 2 → 5`, or a text with its changed words marked."""
        label = _LABELS.get(self.field, self.field.removeprefix("about.").replace("_", " "))
        old, new = value_words(self.old), value_words(self.new)
        is_prose = isinstance(self.old, str) and isinstance(self.new, str) and self.field != "name"
        if is_prose and max(old.count(" "), new.count(" ")) >= 2:
            runs = marked(old, new)
            if any(run.mark == "same" and run.text.strip(" .,") for run in runs):
                return (MarkedRun(f"{label}: "), *runs)
        return (MarkedRun(f"{label} "), *became(old, new))

    def __str__(self) -> str:
        return as_plain(abridged(self.words))


@dataclass(frozen=True)
class CardDifference:
    """A card that is new, removed or not as it was. A card with a new id is still one card."""

    id: str
    name: str
    copies: int
    old_id: str  # empty for a new card
    fields: tuple[FieldChange, ...]
    before: SideHashes | None  # in colour
    now: SideHashes | None

    @property
    def status(self) -> Literal["new", "removed", "changed"]:
        return "new" if self.before is None else "removed" if self.now is None else "changed"

    @property
    def sides(self) -> list[str]:
        """Those that look different."""
        return changed_sides(self.before, self.now) if self.before and self.now else []

    @property
    def title(self) -> str:
        return card_title(self.id, self.name)

    @property
    def lines(self) -> list[Marked]:
        """A face needs no mention if a field explains it."""
        explained = any(change.field not in ("count", "id") for change in self.fields)
        sides = [side for side in self.sides if side != "face" or not explained]
        looks = [(MarkedRun(f"{' and '.join(sides)} changed"),)] if sides else []
        return [*(change.words for change in self.fields), *looks]


def card_differences(old: Release, new: Release) -> Iterator[CardDifference]:
    """In the order of the new deck, and then those that are gone."""
    before, now = _card_facts(old, old), _card_facts(new, old)
    former = {id: id for id in new.cards if id in old.cards}
    alike: dict[SideHashes, list[str]] = defaultdict(list)
    for id in (id for id in old.cards if id not in new.cards):
        alike[old.cards[id].looks["colour"]].append(id)
    for id, card in new.cards.items():
        if id not in former and len(twins := alike[card.looks["colour"]]) == 1:
            former[id] = twins.pop()
    taken = set(former.values())
    for (_, was), (_, id) in renamed(before, now).items():
        if id not in former and was not in taken:
            former[id] = was
    for id, card in new.cards.items():
        was, look = former.get(id, ""), card.looks["colour"]
        if not was:
            yield CardDifference(id, card.name, card.copies, "", (), None, look)
            continue
        fields = tuple(field_changes(before["card", was], now["card", id]))
        outlines = old.rules.get(("card outline", was)), new.rules.get(("card outline", id))
        if None not in outlines and outlines[0] != outlines[1]:
            fields = (*fields, FieldChange("outline", *outlines))
        if was != id and not any(change.field == "name" for change in fields):
            fields = (FieldChange("id", was, id), *fields)
        if fields or old.cards[was].looks["colour"] != look:
            yield CardDifference(
                id, card.name, card.copies, was, fields, old.cards[was].looks["colour"], look
            )
    taken = set(former.values())
    for id, card in old.cards.items():
        if id not in taken:
            yield CardDifference(id, card.name, card.copies, id, (), card.looks["colour"], None)


def _card_facts(release: Release, old: Release) -> Facts:
    """Against a record of format 1, only names and copies can be compared."""
    facts = release.facts if old.facts else {}
    return {
        ("card", id): facts.get(("card", id)) or {"name": card.name, "count": card.copies}
        for id, card in release.cards.items()
    }


def field_changes(old: Fact, new: Fact) -> Iterator[FieldChange]:
    for field in {**new, **old}:
        if old.get(field) != new.get(field):
            yield FieldChange(field, old.get(field), new.get(field))


def changed_sides(old: SideHashes, new: SideHashes) -> list[str]:
    return [side for side, before, now in zip(SideHashes._fields, old, new, strict=True) if before != now]


def card_title(id: str, name: str) -> str:
    name = " ".join(name.split())
    return id if name in ("", id) else f"{name} ({id})"


def value_words(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {value_words(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return ", ".join(map(value_words, value)) or "none"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
