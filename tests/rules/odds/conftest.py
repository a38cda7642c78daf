import textwrap

import pytest
from support import write

from deckwright import load
from deckwright.rules.analysis import odds_of


@pytest.fixture
def asker(tmp_path):
    """Gives a function that answers questions about the game with this text."""

    def of(text):
        write(tmp_path, {"cards/game.yaml": "format: 1\n" + textwrap.dedent(text)})
        game_odds = odds_of(load("game", root=tmp_path))

        def ask(question, players=None):
            answered = game_odds.ask(question, players)
            assert answered.findings == []
            (odds,) = answered.odds.values()
            return odds

        return ask

    return of
