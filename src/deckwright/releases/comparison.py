"""Holds all that differs between two versions of a game, for `diff` to print or to make a page of."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from deckwright.findings import counted, listing
from deckwright.releases.card_differences import CardDifference, card_differences
from deckwright.releases.marked_words import Marked, as_plain, marked
from deckwright.releases.record import Release
from deckwright.releases.rule_differences import RuleDifference, rule_differences

HEADINGS = {
    "changed": "Cards that changed",
    "new": "New cards",
    "removed": "Cards that are gone",
    "game": "The deck and the table",
    "rules": "Rules that changed",
    "odds": "Odds that moved",
    "pieces": "Other pieces",
    "manual": "In the rulebook",
}
FORMAT_1 = (
    "This release was recorded before fields, odds and pictures were kept, so its cards can be compared only "
    "by their names, copies and looks."
)
_SMALLEST_GROUP = 3


@dataclass(frozen=True)
class CardGroup:
    """One card, or several that changed in the same way."""

    cards: tuple[CardDifference, ...]
    lines: tuple[Marked, ...]

    @property
    def title(self) -> str:
        first, *others = self.cards
        if others:
            names = listing([card.name or card.id for card in self.cards], most=3)
            return f"{len(self.cards)} cards ({names})"
        return first.title if first.status == "changed" else f"{first.copies} x {first.title}"


@dataclass(frozen=True)
class Comparison:
    """How the game titled `new_title` differs from the one titled `old_title`."""

    old_title: str
    new_title: str
    old: Release
    new: Release
    cards: tuple[CardDifference, ...]
    others: tuple[RuleDifference, ...]

    @classmethod
    def of(cls, old_title: str, new_title: str, old: Release, new: Release) -> "Comparison":
        differences = tuple(card_differences(old, new)), tuple(rule_differences(old, new))
        return cls(old_title, new_title, old, new, *differences)

    @property
    def caveat(self) -> str:
        return "" if self.old.facts else FORMAT_1

    def summary(self) -> str:
        cards, topics = Counter(it.status for it in self.cards), Counter(it.topic for it in self.others)
        parts = {
            f"{counted(cards['changed'], 'card')} changed": cards["changed"],
            counted(cards["new"], "new card"): cards["new"],
            f"{counted(cards['removed'], 'card')} gone": cards["removed"],
            f"{counted(topics['rules'], 'change')} to the rules": topics["rules"],
            f"{counted(topics['odds'], 'change')} to the odds": topics["odds"],
            f"{counted(topics['manual'], 'change')} to the rulebook": topics["manual"],
        }
        said = listing([words for words, number in parts.items() if number])
        return said or ("no card or rule has changed" if self.others else "nothing has changed")

    def groups(self, status: str) -> Iterator[CardGroup]:
        cards = [card for card in self.cards if card.status == status]
        alike: dict[tuple[Marked, ...], list[CardDifference]] = defaultdict(list)
        for card in cards:
            alike[_shared_lines(card)].append(card)
        many = {lines: some for lines, some in alike.items() if lines and len(some) >= _SMALLEST_GROUP}
        grouped = {card.id for some in many.values() for card in some}
        yield from (CardGroup((card,), tuple(card.lines)) for card in cards if card.id not in grouped)
        yield from (CardGroup(tuple(some), lines) for lines, some in many.items())

    def about(self, topic: str) -> dict[str, list[RuleDifference]]:
        """The differences of one topic, by their subject."""
        by_subject = defaultdict(list)
        for difference in self.others:
            if difference.topic == topic:
                by_subject[difference.subject].append(difference)
        return dict(by_subject)

    def to_json(self) -> dict[str, Any]:
        cards = [
            {
                "id": card.id,
                "name": card.name,
                "status": card.status,
                "old_id": card.old_id or None,
                "fields": {it.field: {"old": it.old, "new": it.new} for it in card.fields},
                "sides": card.sides,
            }
            for card in self.cards
        ]
        others = [
            {"topic": it.topic, "about": it.subject, "change": as_plain(it.words)} for it in self.others
        ]
        return {"old": self.old_title, "new": self.new_title, "cards": cards, "others": others}


def _shared_lines(card: CardDifference) -> tuple[Marked, ...]:
    """Its lines without its own part of its name, so that all the cards of a renamed suit are alike."""
    lines = card.lines
    for place, change in enumerate(card.fields):
        if change.field == "name" and change.old and change.new:
            runs = marked(str(change.old), str(change.new))
            kept = (
                run._replace(text="… " if run is runs[0] else " … ") if run.mark == "same" else run
                for run in runs
            )
            lines[place] = (lines[place][0], *kept)
    return tuple(lines)
