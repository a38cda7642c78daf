"""Claims, proved over every shuffle."""

import pytest

# The three 1s are shuffled into the bottom nine cards. A claim added after this is on line 15.
STACKED = """\
setup:
- {gather: {rank: 2..10}, into: deck}
- {gather: {rank: 1}, into: bottom}
- {shuffle: deck}
- {deal: 6, from: deck, to: bottom}
- {shuffle: bottom}
- {deal: rest, from: bottom, to: deck, under: true}
- {deal: 5, from: deck, to: hands, per: player}
claims:
"""


@pytest.mark.parametrize(
    ("claim", "code", "players"),
    [
        ("count('deck', rank=1) == 3", "depends-on-shuffle", (5,)),
        ("count('hands', rank=1) == 3", None, ()),
        ("count(['hands', 'deck'], suit='sun') == 10", "", ()),
        ("count_each('hands', suit='sun') <= 5", "", ()),
        ("count_each('hands', suit='sun') <= 4", "depends-on-shuffle", ()),
        ("count_each('hands') == 4", "claim-fails", ()),
        ("count('hands', suit='sun') + count('deck', suit='sun') == 10", "", ()),
        ("count('hands', suit='sun') + count('deck', suit='sun') == 9", "claim-fails", ()),
        ("count('hands.1', suit='sun') + count('hands.1', suit='moon') <= 5", "", ()),
        ("count('hands.1', suit='sun') + count('hands.1', rank=2) <= 5", "depends-on-shuffle", ()),
        ("count('hands.1', suit='sun') > 0 or count_each('hands') == 4", "depends-on-shuffle", ()),
        ("count('hands.1', suit='sun') > 0 and count_each('hands') == 5", "depends-on-shuffle", ()),
        ("count('hands.2') == 5", "", ()),
        ("most('hands', rank=1) == 0", "claim-fails", (5,)),
        ("fewest('hands', suit='sun') == 0", "claim-fails", (4, 5)),
        ("count('hands', suit='snu') == 0", "unknown-value", ()),
        ("count('hands.9') == 0", "unknown-pile", ()),
        ("best(4) == 39 and worst(4, suit='sun') == 10", "", ()),
        ("best(players) >= 39", "claim-fails", (2, 3)),
        ("best(31) > 0", "bad-amount", ()),
        ("total(['sun-3', card('moon-4'), 5]) == 12", "", ()),
        ("copies(rank='1..3') == select(rank=[1, 2, 3]) | length", "", ()),
    ],
)
def test_claims_hold_for_every_shuffle_or_say_why_not(attempt, claim, code, players):
    found = [(f.code, f.players, f.where.line) for f in attempt(f'{STACKED}  it: "{claim}"').findings]
    if code is None:  # impossible until the deal reaches the bottom nine, and a matter of luck then
        assert found == [("claim-fails", (2, 3, 4), 15), ("depends-on-shuffle", (5,), 15)]
    else:
        assert found == ([(code, players, 15)] if code else [])


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("total(['sun-3', 'sun-4'])", "neither true nor false"),
        ("count('deck', 'sun') == 0", "write it like count('deck', suit='plum')"),
        ("count(deck) == 0", "as in count('deck')"),
        ("count('deck', suit=sun) == 0", "put text in quotes: 'sun'"),
        ("count('deck', value > 3) == 0", "value=at_least(4)"),
        ("total('hands') > 0", "total_in('hands', 'value')"),
        ("best('deck') > 0", "write it like best(5"),
        ("piles.hands.1 == 5", "count('hands.1')"),
        ("[7, 6][players] > 0", "the list [7, 6] has no entry 2"),
        ("[7, 6][players - 3] > 0", "entry -1"),
    ],
)
def test_a_misused_function_is_answered_with_the_right_form(attempt, claim, words):
    finding = attempt(f'{STACKED}  it: "{claim}"', players=2).only
    assert words in f"{finding.message} {finding.hint}"


def test_a_claim_can_speak_of_its_card_and_the_piles(attempt):
    claim = "  it: {cards: {rank: 9..10}, expect: card.value < 10, say: '{{ card.name }}, {{ piles.hands }}'}"
    assert attempt(STACKED + claim, players=2).only.summary == "the claim `it` is false: 10 of Sun, 10"


def test_a_claim_about_each_card_names_those_that_fail(attempt):
    finding = attempt("""
        claims:
          low:
            cards: {suit: sun}
            expect: card.value < card('moon-9').value
            say: every {{ suits.sun.name }} card is low
    """).only
    assert [card.id for card in finding.cards] == ["sun-9", "sun-10"]
    assert finding.summary == "the claim `low` is false: every Sun card is low"
