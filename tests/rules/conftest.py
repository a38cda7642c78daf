import textwrap

import pytest
from support import write

from deckwright.loading import load_game
from deckwright.project import Project
from deckwright.rules import analyse, waivers
from deckwright.rules.setup.instructions import instructions

# Thirty cards. Whatever a test adds starts on line 6.
DECK = """\
format: 1
players: {players}
suits: [sun, moon, star]
ranks: [1..10]
cards: [{{each: {{suit: all, rank: all}}}}]
"""


class Checked:
    def __init__(self, root, path):
        self.game, found = load_game(Project(root), path)
        self.analysis = analyse(self.game) if self.game else None
        self.findings, self.waived = found, []
        if self.game:
            self.findings, self.waived = waivers.apply(self.game, [*found, *self.analysis.findings])

    @property
    def codes(self):
        return [finding.code for finding in self.findings]

    @property
    def only(self):
        assert len(self.findings) == 1, self.findings
        return self.findings[0]

    def instructions(self, players=None):
        return instructions(self.analysis.rules, self.analysis.supply, self.analysis.ledgers, players)

    def piles(self, players):
        return self.analysis.to_json()["setup"][str(players)]


@pytest.fixture
def load():
    """Load and analyse a game file."""
    return Checked


@pytest.fixture
def attempt(tmp_path):
    """Analyse the thirty-card game with these lines added."""

    def run(body, players="2..5", files=None):
        text = DECK.format(players=players) + textwrap.dedent(body).lstrip("\n")
        write(tmp_path, {"cards/game.yaml": text, **(files or {})})
        return Checked(tmp_path, tmp_path / "cards/game.yaml")

    return run
