"""Finds the earlier versions of a game: its latest release, and the games that it extends."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from deckwright import rules
from deckwright.findings import Problem
from deckwright.game.model import Game
from deckwright.loading import load_game
from deckwright.project import Project
from deckwright.releases import record
from deckwright.releases.facts import FactKey, Facts, facts_of
from deckwright.releases.first_format import with_facts
from deckwright.releases.pairing import renamed


@dataclass(frozen=True)
class EarlierVersion:
    """What a game was, beside what it is."""

    label: str  # as it ends the words `it was 5 in`
    old: Facts
    new: Facts
    is_parent: bool

    @cached_property
    def _renamed(self) -> dict[FactKey, FactKey]:
        return renamed(self.old, self.new)

    def successor(self, key: FactKey) -> FactKey | None:
        """What a thing has become, if it is still in the game."""
        return key if key in self.new else self._renamed.get(key)


def earlier_versions(game: Game, facts: Facts) -> Iterator[EarlierVersion]:
    """One that cannot be read is passed over: the commands that need it say what is wrong with it."""
    for version in list(record.serials(game))[-1:]:
        try:
            release = record.require(game, version)
        except Problem:
            continue
        yield EarlierVersion(f"release {version}", with_facts(release, game).facts, facts, False)
    for file in game.extends:
        parent, _ = load_game(Project(game.project.root), game.project.path_of(file))
        if parent:
            label = f"`{file}`, which this game extends"
            yield EarlierVersion(label, facts_of(rules.analyse(parent)), facts, True)
