"""Turns two releases into the cards to print and to remove, and the note that says so."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from deckwright.findings import counted
from deckwright.releases.card_differences import CardDifference, card_differences, card_title, changed_sides
from deckwright.releases.record import Release, SideHashes
from deckwright.releases.rule_differences import rule_differences
from deckwright.units import Ink


class CardChange(NamedTuple):
    """Copies of one card that go into the deck, or come out of it."""

    id: str
    name: str
    copies: int
    why: str

    def __str__(self) -> str:
        return f"{self.copies} x {card_title(self.id, self.name)}: {self.why}"


@dataclass(frozen=True)
class Changes:
    """What differs between two releases."""

    add: tuple[CardChange, ...]
    remove: tuple[CardChange, ...]
    rules: tuple[str, ...]
    odds: tuple[str, ...]
    pieces: tuple[str, ...]  # components and the box
    tokens: tuple[tuple[str, int], ...] = ()  # the copies of those to print, by id
    box: bool = False

    def summary(self) -> str:
        add, remove = (sum(move.copies for move in moves) for moves in (self.add, self.remove))
        if not (add or remove or self.rules or self.pieces):
            return "nothing has changed, so there is nothing to print"
        parts = [f"{counted(add, 'card') if add else 'no cards'} to print"]
        if others := len(self.tokens) + self.box:
            parts = [
                f"{counted(add, 'card') if add else 'no cards'} and {counted(others, 'other piece')} to print"
            ]
        parts += [f"{remove} to remove"] * bool(remove)
        parts += [f"{counted(len(self.rules), 'change')} to the rules"] * bool(self.rules)
        return ", ".join(parts)

    def lines(self) -> list[str]:
        sections = {
            "Take out of the deck:": self.remove,
            "Print and add:": self.add,
            "Rules that changed:": self.rules,
            "Odds that moved:": self.odds,
            "Other pieces:"
            if self.tokens or self.box
            else "To print these, build without --since:": self.pieces,
        }
        return [
            line
            for title, items in sections.items()
            if items
            for line in (title, *(f"  {item}" for item in items))
        ]


def compare(old: Release, new: Release, ink: Ink, with_pieces: bool = False) -> Changes:
    """A card on the table is known by its look, so one that only has a new id is not printed again.

    Components and the box are always listed, and are to be printed only `with_pieces`.
    """
    spare = {id: card.copies for id, card in old.cards.items()}
    wanted = {id: card.copies for id, card in new.cards.items()}

    def look(release: Release, id: str) -> tuple[SideHashes, str]:
        """Hashes hold a card's size, but not its shape."""
        return release.cards[id].looks[ink], release.rules.get(("card outline", id), "").partition(", ")[2]

    alike: dict[object, list[str]] = defaultdict(list)
    for id in old.cards:
        alike[look(old, id)].append(id)

    def keep(before: str, now: str) -> None:
        kept = min(spare[before], wanted[now])
        spare[before] -= kept
        wanted[now] -= kept

    for id in new.cards:
        if id in old.cards and look(old, id) == look(new, id):
            keep(id, id)
    for id in new.cards:
        stock = alike[look(new, id)]
        while stock and wanted[id]:
            keep(stock[-1], id)
            if not spare[stock[-1]]:
                stock.pop()

    differences = list(card_differences(old, new))
    by_new_id = {it.id: it for it in differences if it.now}
    by_old_id = {it.old_id: it for it in differences if it.before}

    def moves(
        release: Release, copies: Mapping[str, int], known: Mapping[str, CardDifference]
    ) -> tuple[CardChange, ...]:
        return tuple(
            CardChange(id, card.name, copies[id], _why(old, new, known.get(id), id, ink))
            for id, card in release.cards.items()
            if copies[id]
        )

    rest = rule_differences(old, new)
    return Changes(
        add=moves(new, wanted, by_new_id),
        remove=moves(old, spare, by_old_id),
        rules=tuple(str(it) for it in rest if it.topic in ("rules", "manual")),
        odds=tuple(str(it) for it in rest if it.topic == "odds"),
        pieces=tuple(str(it) for it in rest if it.topic == "pieces"),
        tokens=tuple(_tokens_to_print(old.rules, new.rules)) if with_pieces else (),
        box=with_pieces and ("box", "") in new.rules and _box_differs(old.rules, new.rules),
    )


def _tokens_to_print(
    old: Mapping[tuple[str, str], str], new: Mapping[tuple[str, str], str]
) -> Iterator[tuple[str, int]]:
    for (kind, id), now in new.items():
        if kind == "copies":
            outline = new["outline", id]
            same = old.get(("token", id)) == new["token", id] and old.get(("outline", id), outline) == outline
            had = old.get(("copies", id)) or old.get(("component", id), "")
            if (copies := int(now) - (int(had) if same and had.isdecimal() else 0)) > 0:
                yield id, copies


def _box_differs(old: Mapping[tuple[str, str], str], new: Mapping[tuple[str, str], str]) -> bool:
    sizes = {rules["box size", ""] for rules in (old, new) if ("box size", "") in rules}
    return old.get(("box", "")) != new["box", ""] or len(sizes) > 1


def _why(old: Release, new: Release, difference: CardDifference | None, id: str, ink: Ink) -> str:
    """A card with no `difference` is the same in colour."""
    if difference and difference.status != "changed":
        return "new" if difference.status == "new" else "no longer in the game"
    was, now = (difference.old_id, difference.id) if difference else (id, id)
    fields = "; ".join(map(str, difference.fields if difference else ()))
    if sides := " and ".join(changed_sides(old.cards[was].looks[ink], new.cards[now].looks[ink])):
        return f"{sides} changed ({fields})" if fields else f"{sides} changed"
    if old.cards[was].copies != new.cards[now].copies:
        return fields
    reshaped = old.rules.get(("card outline", was)) != new.rules.get(("card outline", now))
    return "shape changed" if reshaped else "a card that looks the same has other copies"
