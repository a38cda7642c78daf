"""Odds as a designer meets them: on the command line, in claims and in named questions."""

import json
import re
from fractions import Fraction
from math import comb

import pytest
from support import REPOSITORY, run, write

import deckwright
from deckwright.rules.analysis import odds_of
from deckwright.rules.odds.answer import percent
from deckwright.rules.report.sample_deal import sample

DEALT = """\
setup:
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: 4, from: deck, to: hands, per: player}
"""
SUN = "count('hands.1', suit='sun') >= 1"
HAS_SUN = 1 - Fraction(comb(20, 4), comb(30, 4))  # 82.3%
HUNDRED = """
players: 6
cards:
  - {name: Land, kind: land, count: 38}
  - {name: Cheap, kind: spell, cost: 1, count: 14}
  - {name: Dear, kind: spell, cost: 5, count: 46}
  - {name: Plague, kind: plague, count: 2}
"""


def odds_json(root, *arguments):
    return json.loads(run(root, "odds", "game", *arguments, "--json").stdout)


def test_json_has_a_key_for_each_player_count(attempt, tmp_path):
    attempt(DEALT, players="2..3")
    chance = {"chance": float(HAS_SUN), "exact": True, "fraction": str(HAS_SUN)}
    assert odds_json(tmp_path, SUN) == {"odds": {"2": chance, "3": chance}}
    spread = {"mean": 0.4, "distribution": {"0": 0.6, "1": 0.4}, "exact": True, "fraction": "2/5"}
    assert odds_json(tmp_path, "count('hands', id='sun-1')", "--players", 3) == {"odds": {"3": spread}}
    assert run(tmp_path, "odds", "game", SUN, "--players", 9).exit_code == 2


def test_an_estimate_never_passes_for_exact(attempt, tmp_path, monkeypatch):
    monkeypatch.setattr("deckwright.limits.EXACT_WORK", 0)
    attempt(DEALT, players=2)
    answer = odds_json(tmp_path, SUN)["odds"]["2"]
    assert (answer["exact"], answer["deals"], "fraction" in answer) == (False, 10_000, False)
    assert abs(answer["chance"] - HAS_SUN) < answer["margin"] < 0.008
    assert re.search(
        r"about 8\d\.?\d?% ± 0.7\d%  estimated from 10,000", run(tmp_path, "odds", "game", SUN).output
    )
    never = odds_json(tmp_path, "count('hands.1', suit='sun') > 4")["odds"]["2"]
    assert never["chance"] == 0 < never["margin"]


def test_a_count_at_which_the_setup_fails_is_reported_beside_the_others(attempt, tmp_path):
    attempt(DEALT, players="7..8")
    result = odds_json(tmp_path, SUN)
    assert (list(result["odds"]), [it["code"] for it in result["findings"]]) == (["7"], ["pile-runs-out"])
    assert run(tmp_path, "odds", "game", SUN).exit_code == 1


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("count('hand.1')", "did you mean `hands`?"),
        ("count('hands.1', suit='sum')", "did you mean `sun`?"),
        ("count(top('hands', 2))", "top(each('hands'), 3)"),
        ("count(top('deck', -1))", "no top -1 cards"),
        ("total_in('hands.1', 'valeu')", "did you mean `value`?"),
        ("total_in('hands.1', 'suit')", "which is no number"),
        ("sets('hands.1')", "sets('hands.1', 2)"),
        ("top('deck', 3)", "the cards themselves"),
        ("count('deck', value='>=3')", "at_least(3)"),
        ("count('deck', suit=at_least(3))", "no card has a number as its `suit`"),
        ("count('deck', name=has('mon'))", "did you mean `moon`?"),
        ("count('deck', value=at_least('x'))", "needs a number"),
        ("1 / count('hands.1', rank=1) > 0", "by zero"),
        ("erly", "did you mean `early`?"),
        ("count('deck'", "not an expression"),
    ],
)
def test_a_slip_is_named_once(attempt, tmp_path, question, words):
    attempt(f'{DEALT}questions: {{early: "{SUN}"}}')
    (finding,) = odds_json(tmp_path, question)["findings"]
    assert words in f"{finding['message']} {finding['hint']}" and finding["file"] is None


def test_a_deck_of_stacked_parts_keeps_its_layers(asker):
    ask = asker(f"""{HUNDRED}setup:
  - {{gather: {{kind: [land, spell]}}, into: deck}}
  - {{gather: {{kind: plague}}, into: plagues}}
  - {{shuffle: deck}}
  - {{deal: 7, from: deck, to: hands, per: player}}
  - {{deal: rest, from: deck, to: layers, per: 2}}
  - {{deal: 1, from: plagues, to: layers, per: 2}}
  - {{shuffle: layers}}
  - {{deal: rest, from: layers, to: draw}}
""")
    assert ask("count(top('draw', 4), kind='plague')").shares == {0: Fraction(25, 29), 1: Fraction(4, 29)}
    assert ask("count(top('draw', 29), kind='plague') == 1").shares == {True: 1}
    assert ask("count(top('draw', 31), kind='plague') == 2").mean == Fraction(2, 29)
    both = ask("count_each('hands', kind='land') >= 2 and count_each('hands', cost=1) >= 1")
    assert both.exact and not both.assumed and 0 < both.mean < ask("count_each('hands', cost=1) >= 1").mean


def test_what_is_left_to_the_players_is_said_only_where_it_matters(asker):
    ask = asker(f"""{HUNDRED}setup:
  - {{gather: {{kind: spell}}, count: 10, into: deck}}
  - {{gather: {{kind: land}}, count: 10, into: deck}}
  - {{deal: 3, from: deck, to: row}}
  - {{shuffle: deck}}
""")
    cheap = ask("count('deck', cost=1)")
    assert cheap.mean == Fraction(14, 6) and len(cheap.assumed) == 1 and "step 1 lets" in cheap.assumed[0]
    assert ask("count(top('deck', 1), kind='land') == 1").assumed == ()


@pytest.mark.parametrize(("least", "codes"), [("0.82", []), ("82.3%", []), ("82.33%", ["claim-fails"])])
def test_a_claim_can_ask_for_a_chance(attempt, least, codes):
    tried = attempt(f'{DEALT}claims: {{it: {{expect: "{SUN}", chance: {least}}}}}')
    assert tried.codes == codes
    assert [it.detail for it in tried.findings] == [
        "it holds in 82.32% of deals, and 82.33% is claimed"
    ] * len(codes)


def test_a_chance_that_is_just_met_holds(attempt):
    claim = "count('hands', id='sun-1') == 1"
    assert attempt(f'{DEALT}claims: {{it: {{expect: "{claim}", chance: 0.4}}}}').only.players == (2,)


@pytest.mark.parametrize("least", ["50", "0", "-0.1", "150%", "often", "true"])
def test_a_chance_is_a_share(attempt, least):
    assert attempt(f'{DEALT}claims: {{it: {{expect: "{SUN}", chance: {least}}}}}').only.code == "bad-value"


@pytest.mark.parametrize(
    ("least", "codes"), [(0.8, []), (0.823, ["too-close-to-call"]), (0.85, ["claim-fails"])]
)
def test_an_estimate_that_is_too_close_to_call_says_so(attempt, monkeypatch, least, codes):
    monkeypatch.setattr("deckwright.limits.EXACT_WORK", 0)
    monkeypatch.setattr("deckwright.limits.DEALS", 2000)
    tried = attempt(f'{DEALT}claims: {{it: {{expect: "{SUN}", chance: {least}}}}}', players=2)
    assert tried.codes == codes and all("about 8" in finding.detail for finding in tried.findings)


@pytest.mark.parametrize("lines", [f'claims: {{it: "{SUN}"}}', f'  - {{expect: "{SUN}"}}'])
def test_what_depends_on_the_shuffle_has_its_chance_and_a_seed_that_fails(attempt, lines):
    tried = attempt(DEALT + lines)
    assert tried.only.detail.endswith("it holds in 82.3% of deals")
    players, seed = re.search(
        r"`deckwright setup game --players (\d) --seed (\d+)`", tried.only.hint
    ).groups()
    hand = sample(tried.game, int(players), int(seed)).piles["hands"].parts[1]
    assert len(hand) == 4 and "sun" not in [card.suit for card in hand]


@pytest.mark.parametrize(
    ("claim", "codes"),
    [
        ("count(top('deck', 3), suit='sun') <= count('deck', suit='sun')", []),
        ("count(top('deck', 3), id='sun-1') + count('deck', id='sun-1') < 2", ["depends-on-shuffle"]),
        ("largest_set(each('hands'), 'suit') >= 2", []),
        ("total_in('hands.1') > 39", ["claim-fails"]),
        ("longest_run('hands.1', 'rank', 'suit') < 4", ["depends-on-shuffle"]),
    ],
)
def test_the_new_ways_to_ask_are_proved_too(attempt, claim, codes):
    assert attempt(f'{DEALT}claims: {{it: "{claim}"}}', players=2).codes == codes


def test_no_sample_is_taken_for_a_proof(attempt, monkeypatch):
    monkeypatch.setattr("deckwright.limits.EXACT_WORK", 0)
    monkeypatch.setattr("deckwright.limits.DEALS", 300)
    finding = attempt(DEALT + "claims: {it: \"total_in('hands.1') < 39\"}", players=2).only
    assert finding.code == "depends-on-shuffle" and "none of 300 deals fails" in finding.detail


def test_a_step_may_ask_what_is_certain(attempt):
    step = '  - {{deal: "{}", from: deck, to: row}}'
    assert attempt(DEALT + step.format("count(top('deck', 3))")).piles(2)["row"] == 3
    assert attempt(DEALT + step.format("sets('hands.1', 2)")).codes == ["depends-on-shuffle"]


def test_a_rule_keeps_a_name_that_a_function_has_too(attempt):
    assert not attempt(
        DEALT + "rules: {top: 2, has: 3, sets: 4}\nclaims: {it: top + has + sets == 9}"
    ).findings


def test_a_faulty_question_is_an_error_unless_it_is_inherited(attempt, load, tmp_path):
    finding = attempt(DEALT + "questions: {it: \"count('row')\"}").only
    assert (finding.code, finding.where.line) == ("unknown-pile", 10)
    write(tmp_path, {"cards/variant.yaml": "extends: game"})
    variant = load(tmp_path, tmp_path / "cards/variant.yaml")
    assert variant.findings == [] and [(it.odds, it.findings) for it in variant.analysis.odds.named()] == [
        ({}, [])
    ]


@pytest.mark.parametrize(
    ("selector", "cards"),
    [
        ("{rank: {at_least: 9}}", 6),
        ("{rank: {above: 2, below: 5}, suit: sun}", 2),
        ("{rank: [{at_most: 1.5}, 10]}", 6),
        ("{text: {has: DRAW}}", 2),
        ("{text: {has: a card}}", 1),
        ("{text: {has: '[coin]'}}", 1),
        ("{text: {has: 引く}}", 1),
    ],
)
def test_selectors_compare_numbers_and_find_words(attempt, selector, cards):
    texts = ["**Draw** a\\ncard.", "Withdraw a cardinal.", "Pay 2[coin]: draw.", "カードを引く。"]
    edits = [f'{{cards: {{id: sun-{at + 1}}}, set: {{text: "{text}"}}}}' for at, text in enumerate(texts)]
    tried = attempt(f"edit: [{', '.join(edits)}]\nsetup: [{{gather: {selector}, into: deck}}]")
    assert tried.piles(2)["deck"] == cards and "{" not in tried.instructions()[0].text


def test_only_never_and_always_are_round():
    shares = [0, Fraction(1, 649_740), Fraction(1, 3), Fraction(99_996, 100_000), 1, Fraction(1, 10**30)]
    assert list(map(percent, shares)) == ["0%", "0.00015%", "33.3%", "99.996%", "100%", "under 0.000001%"]


@pytest.mark.parametrize("name", ["renown", "scions", "variants/renown-low-ranks"])
def test_the_bundled_games_have_exact_answers(name):
    game = deckwright.load(name, root=REPOSITORY)
    answers = list(odds_of(game).named(game.players[-1]))
    assert len(answers) >= 5
    assert all(odds.exact and not odds.assumed for it in answers for odds in [it.odds[game.players[-1]]])


def test_a_claim_of_a_chance_keeps_its_odds_beside_a_rule_of_its_name(attempt):
    claim = f'claims: {{opening: {{expect: "{SUN}", chance: 80%}}}}'
    (answered,) = attempt(f"{DEALT}rules: {{opening: 4}}\n{claim}", players=2).analysis.odds.named()
    assert (answered.name, answered.odds[2].mean) == ("opening", HAS_SUN)
