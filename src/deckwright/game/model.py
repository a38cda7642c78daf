"""The loaded game: typed, frozen, and aware of where each part was written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deckwright.findings import Location
from deckwright.game.design.parts import Design
from deckwright.game.selectors import Selector
from deckwright.game.spec.play import Play
from deckwright.game.spec.trims import ComponentShape, TileShape
from deckwright.game.vocabulary import Vocabulary
from deckwright.project import Project
from deckwright.units import DPI, Size

Fields = Mapping[str, Any]  # text, numbers, booleans, and tuples and mappings of those
KeyPath = tuple[str | int, ...]


class Reference(NamedTuple):
    """A file that the game names, already found, and the line that names it."""

    path: Path
    where: Location


@dataclass(frozen=True, eq=False)
class Entry:
    """A suit, rank or role. Its `fields` include `id` and `name`."""

    id: str | int
    name: str
    fields: Fields
    where: Location


@dataclass(frozen=True, eq=False)
class Role(Entry):
    """A part that cards play, and the selector that picks them."""

    selector: Selector
    total: int | None


@dataclass(frozen=True)
class Deck:
    """Cards or tiles that are printed apart from the main deck, at a size of their own."""

    id: str
    name: str
    shape: TileShape
    size: Size  # of the box around the trim
    where: Location


@dataclass(frozen=True, eq=False, slots=True)
class Card:
    """One face of the deck. `fields` has all that it owns or inherits, `id` and `name` too."""

    id: str
    name: str
    suit: str | None
    rank: str | int | None
    role: str | None
    count: int
    layout: Reference | None  # None only in a game that names no layout at all
    back: Reference | None
    fields: Fields
    where: Location
    file_name: str  # its id, unless a table gave it one that cannot name a file
    deck: Deck | None = None  # None in the main deck
    typed: Mapping[str, Location] = field(default_factory=dict)  # where each field was written


@dataclass(frozen=True, eq=False)
class Component:
    """Something in the box that is not a card. With a layout, it is printed."""

    id: str
    name: str
    count: int | str  # a number, or an expression; `Analysis.supply` has its value
    shape: ComponentShape
    size: float | None  # across, in points
    layout: Reference | None
    back: Reference | None
    fields: Fields
    where: Location
    trim: Size | None = None  # the box around its outline


@dataclass(frozen=True)
class Ruling:
    """A decision of this edition, where the published rules are silent or slip."""

    id: str
    topic: str
    text: str  # Markdown, and a template
    where: Location


@dataclass(frozen=True)
class PressSettings:
    """How colours become inks in a CMYK file, and how paintings are stored in any file."""

    profile: Reference | None = None
    condition: str | None = None
    cmyk: Mapping[tuple[int, int, int], tuple[float, float, float, float]] = field(default_factory=dict)
    """Exact inks, each from 0 to 1, for sRGB colours, each channel from 0 to 255."""
    pictures: Literal["jpeg", "lossless"] = "jpeg"
    dpi: int = DPI  # the most that a painting keeps


@dataclass(frozen=True, eq=False)
class Game:
    """All that a game file says, with the files that it extends and the tables that it names."""

    project: Project
    path: Path
    id: str  # the file's stem, which names the output
    name: str
    version: str  # empty if the file gives none
    about: Fields
    size: Size  # the main deck's trim; wider than high for landscape cards
    players: tuple[int, ...]  # empty if the file gives none
    suits: Mapping[str, Entry]
    ranks: Mapping[str | int, Entry]
    roles: Mapping[str, Role]
    cards: tuple[Card, ...]  # in order; those that print
    omitted: tuple[Card, ...]  # left out by `count: 0` or `unassigned: omit`
    icons: Mapping[str, Reference]  # with every suit that has a symbol
    fallback_fonts: tuple[str, ...]
    rules: Mapping[str, Any]  # constants, or expressions as text
    components: Mapping[str, Component]
    play: Play  # setup, claims, questions, map and waivers
    rulings: Mapping[str, Ruling]
    manual: Reference | None
    box: Reference | None
    press: PressSettings
    locations: Mapping[KeyPath, Location]
    decks: Mapping[str, Deck] = field(default_factory=dict)  # besides the main one
    packaging: Literal["tuck", "two-piece"] | None = None  # None for the simplest that holds the game
    vocabulary: Vocabulary = field(default_factory=Vocabulary)  # its keywords and styles
    design: Design | None = None  # in a game that has `style` or `design`
    extends: tuple[str, ...] = ()  # the labels of the files that it builds on, nearest first

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def title(self) -> str:
        """The name with the version."""
        return f"{self.name} {self.version}".strip() or self.id

    def inherits(self, *keys: str | int) -> bool:
        """Whether a key was written in a game that this one extends."""
        return self.where(*keys).file != self.project.label(self.path)

    def where(self, *keys: str | int) -> Location:
        """Where a key such as `("setup", 3, "deal")` was written, or else its nearest parent."""
        for length in range(len(keys), 0, -1):
            if location := self.locations.get(keys[:length]):
                return location
        return Location(self.project.label(self.path), 1)
