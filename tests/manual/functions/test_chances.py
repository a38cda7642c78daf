import pytest

ONE = "count('hands', id='sun-1') == 1"
QUESTIONS = f"""
questions:
  sun_one: "{ONE}"
  held: {{ask: "count('hands')", players: 2}}
"""


def test_a_manual_prints_odds(market):
    game = market(
        f"""{{{{ chance('sun_one') }}}}|{{{{ chance("{ONE}", 3, places=1) }}}}|{{{{ average('held') }}}}""",
        QUESTIONS,
    )
    text = game.build().web.text
    assert "42% with 2 players, 63% with 3, 67% with 4|62.5%|10 with 2 players" in text


def test_an_estimate_is_printed_as_one(market, monkeypatch):
    monkeypatch.setattr("deckwright.limits.EXACT_WORK", 0)
    assert "about 42%" in market("{{ chance('sun_one', players=2) }}", QUESTIONS).build().web.text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("chance('held')", "use `average`"),
        ("chance(\"count('hnads') > 1\")", "`hands`"),
        ("chance(1)", "in quotes"),
    ],
)
def test_a_slip_is_found_at_its_line(market, call, words):
    (finding,) = market(f"# Rules\n\n{{{{ {call} }}}}", QUESTIONS).check()
    assert (finding["file"], finding["line"]) == ("manual/market.md", 3) and words in finding["hint"]


def test_its_player_counts_are_translated(market):
    manual = """\
---
words:
  "with {counts} players": "bei {counts} Spielern"
  "{value} with {counts}": "{value} bei {counts}"
---
{{ chance('sun_one') }}|{{ average('held') }}
"""
    game = market(manual, QUESTIONS)
    assert "42% bei 2 Spielern, 63% bei 3, 67% bei 4|10 bei 2 Spielern" in game.build().web.text
