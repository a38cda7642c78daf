"""Loads small games that are written inside the tests."""

import pytest
from support import make_game

from deckwright.loading import load_game
from deckwright.project import Project


class Loader:
    """`body` starts on line 4 of cards/game.yaml."""

    def __init__(self, root):
        self.root = root

    def __call__(self, body, files=None):
        make_game(self.root, body, files=files)
        return load_game(Project(self.root), self.root / "cards/game.yaml")

    def game(self, body, files=None):
        game, findings = self(body, files)
        assert findings == []
        return game

    def cards(self, body, files=None):
        return {card.id: card.fields for card in self.game(body, files).cards}

    def finding(self, body, files=None):
        (finding,) = self(body, files)[1]
        return finding

    def table(self, content, name="t.csv", options=""):
        """What each row prints, and the findings as code and row."""
        game, findings = self(f"cards: [{{table: {name}, {options}}}]", {f"cards/{name}": content})
        rows = [card.fields for card in game.cards] if game else []
        printed = [{key: str(row[key]) for key in row if key not in ("id", "layout")} for row in rows]
        return printed, [(finding.code, finding.where.line) for finding in findings]


@pytest.fixture
def load(tmp_path):
    return Loader(tmp_path)
