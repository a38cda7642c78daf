"""How counts in one expression limit each other, and how they must not."""

import pytest

DEALT = """\
setup:
- {gather: all, into: deck}
- {shuffle: deck}
- {deal: 2, from: deck, to: hands, per: player}
- {deal: 2, from: deck, to: row}
"""


@pytest.fixture
def verdict(attempt):
    def codes(claim, steps=DEALT):
        return attempt(f'{steps}claims: {{it: "{claim}"}}', players=2).codes

    return codes


@pytest.mark.parametrize(
    "claim",
    [
        # One card may be counted by both.
        "count('row', suit='sun') + count('row', rank=1) <= 2",
        # Neither count reaches what the other asks for.
        "count('row', id='sun-1') + count('deck', id='sun-2') >= 1",
        "count(['row', 'hands.1'], id='sun-1') + count(['deck', 'hands.2'], id='sun-2') >= 1",
        # As many pairs of pile and card as the whole has, but one twice and one never.
        "count(['row', 'deck'], id='sun-1') + count('row', id=['sun-1', 'sun-2']) <= 2",
        "count('row', suit='sun') <= 1",
        "count('row', suit='sun') >= 1",
    ],
)
def test_what_some_deals_break_depends_on_the_shuffle(verdict, claim):
    assert verdict(claim) == ["depends-on-shuffle"]


def test_every_part_is_tried(verdict):
    steps = DEALT.replace("deal: 2", "deal: part", 1)
    assert verdict("count_each('hands') == 1", steps) == ["claim-fails"]
    assert verdict("count_each('hands') == 2", steps) == ["claim-fails"]


def test_a_part_that_only_some_deals_ask_about_is_not_certain_to_fail(verdict):
    assert verdict("count('row', suit='sun') > 0 or count_each('hands') == 9") == ["depends-on-shuffle"]


def test_hands_that_are_pooled_lie_in_no_known_order(verdict):
    steps = """\
setup:
- {gather: all, into: deck}
- {gather: {id: sun-1}, from: deck, into: one}
- {deal: 2 - part, from: one, to: hands, per: player}
- {shuffle: deck}
- {deal: part - 1, from: deck, to: hands, per: player}
- {deal: 1, from: hands, to: top}
"""
    assert verdict("count('top', id='sun-1') == 1", steps) == ["depends-on-shuffle"]


def test_a_step_may_not_move_a_number_of_cards_that_depends_on_the_shuffle(attempt):
    step = "- {deal: \"count('row', suit='sun')\", from: deck, to: x}"
    finding = attempt(DEALT + step, players=2).only
    assert (finding.code, finding.where.line) == ("depends-on-shuffle", 11)
    assert finding.detail == "the number of {suit: sun} in `row` can be from 0 to 2"


def test_too_many_outcomes_are_refused(attempt, monkeypatch):
    monkeypatch.setattr("deckwright.limits.OUTCOMES", 5)
    claim = "count('deck', suit='sun') * count('hands', suit='moon') != 7"
    assert "more than 5 outcomes" in attempt(f'{DEALT}claims: {{it: "{claim}"}}', players=2).only.summary


@pytest.mark.parametrize(
    ("claim", "codes"),
    [
        ("1 / (count(['row', 'hands'], id='sun-1') + count('deck', id='sun-1')) == 1", []),
        ("1 / (count('row', id='sun-1') + count('deck', id='sun-1')) == 1", ["bad-template"]),
        ("[7, 8][count('row', id='sun-1') + count('deck', id='sun-1')] > 6", []),
        ("count('row', id='sun-1') + count('deck', id='sun-1') < 2 or 5", []),
    ],
)
def test_a_fault_counts_only_if_a_deal_can_cause_it(verdict, claim, codes):
    assert verdict(claim) == codes


@pytest.mark.parametrize(
    ("claim", "codes"),
    [
        ("count_each('hands', id='sun-1') >= 1", ["claim-fails"]),
        ("count_each('hands', id=['sun-1', 'sun-2']) >= 1", ["depends-on-shuffle"]),
        ("count_each('hands', rank=1) == 2", ["claim-fails"]),
        ("count_each('hands', id='sun-1') + count_each('hands', id='sun-2') != 1", ["depends-on-shuffle"]),
        ("count_each('hands', id='sun-1') == 1 or count_each('hands', rank=1) == 3", ["claim-fails"]),
        ("count_each('hands', rank=1) >= 1 and count('row', rank=1) == 2", ["claim-fails"]),
    ],
)
def test_all_the_parts_share_one_deal(verdict, claim, codes):
    assert verdict(claim) == codes


def test_too_few_cards_for_every_player_fail_at_just_those_counts(attempt):
    tried = attempt(DEALT + "claims: {it: \"count_each('hands', suit='sun') >= 1\"}", players="9..13")
    assert [(finding.code, finding.players) for finding in tried.findings] == [
        ("depends-on-shuffle", (9, 10)),
        ("claim-fails", (11, 12, 13)),
    ]
    assert "no deal makes it true of every part at once" in tried.findings[1].detail


@pytest.mark.parametrize(
    "claim",
    [
        "count('row', suit='sun') >= count('row', id='sun-1')",
        "count('hands', rank=1) == count('hands.1', rank=1) + count('hands.2', rank=1)",
        "count('hands', rank=1) >= count_each('hands', rank=1)",
        "count('row', suit='sun') + count('row', rank=1) <= 3",
    ],
)
def test_counts_that_overlap_limit_each_other(verdict, claim):
    assert verdict(claim) == []
