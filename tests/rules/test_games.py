"""The bundled games, their variants, and well-known games that the engine has never heard of."""

from collections import Counter
from pathlib import Path

import pytest
from support import REPOSITORY, write

from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.report.sample_deal import sample

FIXTURES = Path(__file__).with_name("games")


@pytest.fixture
def bundled(load):
    def rules_of(name):
        tried = load(REPOSITORY, REPOSITORY / f"cards/{name}.yaml")
        # Art and manuals have tests of their own.
        tried.findings = [finding for finding in tried.findings if finding.code != "missing-file"]
        return tried

    return rules_of


@pytest.fixture
def variant(load, tmp_path):
    def extend(parent, body):
        write(tmp_path, {"cards/mine.yaml": f"format: 1\nextends: {parent}\nmanual: none\n{body}\n"})
        return load(tmp_path, tmp_path / "cards/mine.yaml")

    return extend


def row(tried, pile):
    return [ledger.piles[pile] for ledger in tried.analysis.ledgers.values()]


@pytest.mark.parametrize("name", ["renown", "variants/renown-low-ranks"])
def test_renown(bundled, name):
    tried = bundled(name)
    assert tried.analysis.roles == {"potential": 60, "place": 4, "aid": 6}
    assert (row(tried, "hierarchy"), row(tried, "den")) == ([6, 8, 10, 12], [51, 48, 45, 42])
    rules = RuleValues(tried.game)
    assert list(rules.by_players("rounds").values()) == [10, 7, 6, 5]
    assert list(rules.by_players("last_row").values()) == [3, 8, 5, 6]
    assert [ledger.given["black_favor"] for ledger in tried.analysis.ledgers.values()] == [27, 36, 45, 54]
    assert [(one.code, one.players) for one in tried.waived] == [("claim-fails", (3,))]
    assert tried.findings == []


def test_scions(bundled):
    tried = bundled("scions")
    assert tried.analysis.roles == {"realm": 13, "lineage": 10, "agenda": 12, "resource": 90, "aid": 6}
    assert (row(tried, "hands"), row(tried, "draw")) == ([10, 15, 20, 20, 24], [28, 23, 18, 18, 14])
    assert row(tried, "stock") == [52] * 5
    assert len(tried.game.play.map.links) == 22
    deal = sample(tried.game, 4, seed=7)
    assert Counter(card.fields["faction"] for card in deal.piles["stock"].parts["earth"]) == {
        "amber": 2,
        "chaos": 2,
    }
    assert deal == sample(tried.game, 4, seed=7)
    assert deal.piles != sample(tried.game, 4, seed=8).piles
    assert tried.findings == []


def test_scions_as_published_has_five_located_errors(bundled):
    tried = bundled("variants/scions-as-published")
    assert {one.where.file for one in tried.findings} == {"cards/variants/scions-as-published.yaml"}
    assert [(one.code, one.where.line, one.players) for one in tried.findings] == [
        ("two-roles", 11, ()),
        ("role-total", 9, ()),
        ("claim-fails", 16, ()),
        ("claim-fails", 20, ()),
        ("claim-fails", 24, (5, 6)),
    ]
    assert "40 >= 45" in tried.findings[-1].detail


def test_variants_follow_their_rules(variant):
    rich = variant("renown", "rules: {favor: 37}")
    assert (rich.findings, rich.analysis.supply["white_favor"]) == ([], 222)
    assert any("37 white" in step.text for step in rich.instructions())
    small = variant("scions", "rules: {hand: 3, stock: 5, objectives: [20, 40]}\nplayers: 2..7")
    assert (small.findings, small.piles(7)["draw"], small.piles(7)["stock"]) == ([], 4, 65)
    large = variant("scions", "rules: {hand: 7}")
    assert ("pile-runs-out", (6,)) in [(one.code, one.players) for one in large.findings]


@pytest.mark.parametrize(
    ("name", "players", "piles"),
    [
        ("holdem", 10, {"deck": 24, "hands": 20, "burn": 3, "board": 5}),
        ("klondike", 1, {"deck": 0, "hidden": 21, "showing": 7, "stock": 24}),
        ("hanabi", 3, {"deck": 35, "hands": 15}),
        ("hanabi", 4, {"deck": 34, "hands": 16}),
        ("pandemic", 3, {"deck": 0, "epidemics": 1, "hands": 9, "stacks": 0, "draw": 47, "first_turn": 2}),
        ("kittens", 2, {"deck": 35, "hands": 16, "defuses": 0, "out": 5}),
        ("kittens", 5, {"deck": 16, "hands": 40, "defuses": 0, "out": 0}),
        ("resistance", 10, {"identities": 0, "secrets": 10}),
        ("dominion", 4, {"coppers": 32, "estates": 12, "curses": 30, "decks": 20, "hands": 20}),
    ],
)
def test_other_games(load, name, players, piles):
    tried = load(FIXTURES, FIXTURES / f"{name}.yaml")
    assert (tried.findings, tried.piles(players)) == ([], piles)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "found"),
    [
        ("pandemic", "epidemics: 5", "epidemics: 7", [("pile-runs-out", ())]),
        ("pandemic", "deal: 2, from: draw", "deal: 11, from: draw", [("depends-on-shuffle", ())]),
        ("kittens", "kitten, count: 4", "kitten, count: 3", [("pile-runs-out", (5,))]),
        ("kittens", "count: players - 1", "count: players - 2", [("claim-fails", ())]),
        ("resistance", "rebel, count: 6", "rebel, count: 5", [("pile-runs-out", (9, 10))]),
        ("resistance", "spy, count: 4", "spy, count: 5", [("cards-vanish", ())]),
        ("resistance", "  - {shuffle: identities}\n", "", [("never-shuffled", ())]),
        ("dominion", "curse, count: 30", "curse, count: 29", [("pile-runs-out", (4,))]),
        ("dominion", "deal: 5", "deal: 4", [("depends-on-shuffle", ())]),
    ],
)
def test_other_games_with_one_slip(load, tmp_path, name, right, wrong, found):
    text = (FIXTURES / f"{name}.yaml").read_text(encoding="utf-8")
    write(tmp_path, {"cards/game.yaml": text.replace(right, wrong)})
    tried = load(tmp_path, tmp_path / "cards/game.yaml")
    assert [(one.code, one.players) for one in tried.findings] == found
