"""Turns two releases into the cards to print and to remove, and the note that says so."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from deckwright.findings import counted
from deckwright.releases.record import Release, ReleasedCard, SideHashes
from deckwright.units import Ink

_HASHED = {
    "manual": "manual",
    "token": "token",
    "box": "the box",
    "map": "the map",
    "box size": "the size of the box",
}
_OF_PIECES = ("token", "box", "box size", "outline", "copies")


class CardChange(NamedTuple):
    """Copies of one card that go into the deck, or come out of it."""

    id: str
    name: str
    copies: int
    why: str

    def __str__(self) -> str:
        name = " ".join(self.name.split())
        return f"{self.copies} x {self.id if name in ('', self.id) else f'{name} ({self.id})'}: {self.why}"


@dataclass(frozen=True)
class Changes:
    """What differs between two releases."""

    add: tuple[CardChange, ...]
    remove: tuple[CardChange, ...]
    rules: tuple[str, ...]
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

    def moves(release: Release, copies: Mapping[str, int]) -> tuple[CardChange, ...]:
        return tuple(
            CardChange(id, card.name, copies[id], _why(old.cards.get(id), new.cards.get(id), ink))
            for id, card in release.cards.items()
            if copies[id]
        )

    lines = list(_differences(old.rules, new.rules))
    return Changes(
        add=moves(new, wanted),
        remove=moves(old, spare),
        rules=(*(line for kind, line in lines if kind not in _OF_PIECES), *_setup(old, new)),
        pieces=tuple(line for kind, line in lines if kind in _OF_PIECES),
        tokens=tuple(_tokens_to_print(old.rules, new.rules)) if with_pieces else (),
        box=with_pieces and ("box", "") in new.rules and any(kind.startswith("box") for kind, _ in lines),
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


def _why(old: ReleasedCard | None, new: ReleasedCard | None, ink: Ink) -> str:
    if old is None or new is None:
        return "new" if new else "no longer in the game"
    sides = [s for s, a, b in zip(SideHashes._fields, old.looks[ink], new.looks[ink], strict=True) if a != b]
    if not sides and old.copies == new.copies:
        return "shape changed"
    return f"{' and '.join(sides)} changed" if sides else f"copies went from {old.copies} to {new.copies}"


def _differences(
    old: Mapping[tuple[str, str], str], new: Mapping[tuple[str, str], str]
) -> Iterator[tuple[str, str]]:
    for kind, name in {**new, **old}:
        before, now = old.get((kind, name)), new.get((kind, name))
        if before == now or kind in ("setup", "card outline"):
            continue
        if kind in ("outline", "copies", "box size") and None in (before, now):  # another line says that
            continue
        label = f'{_HASHED.get(kind, kind)} "{name}"' if name else _HASHED.get(kind, kind)
        if kind in _HASHED:
            yield kind, f"{label}: {'new' if before is None else 'removed' if now is None else 'changed'}"
        elif before is None:
            yield kind, f"{label}: new, {now}"
        else:
            yield kind, f"{label}: was {before}; {'now removed' if now is None else f'now {now}'}"


def _setup(old: Release, new: Release) -> Iterator[str]:
    """Steps are matched by content: one put in at the top does not change all that follow."""
    before, now = ([step for (kind, _), step in r.rules.items() if kind == "setup"] for r in (old, new))
    for tag, i, j, k, m in difflib.SequenceMatcher(None, before, now, autojunk=False).get_opcodes():
        if tag == "replace" and j - i == m - k:
            yield from (f"setup step {n + 1}: was {before[i + n - k]}; now {now[n]}" for n in range(k, m))
        elif tag != "equal":
            yield from (f"setup step {n + 1}: was {before[n]}; now removed" for n in range(i, j))
            yield from (f"setup step {n + 1}: new, {now[n]}" for n in range(k, m))
