"""The well-known figures for hands of a 52-card pack."""

from fractions import Fraction
from math import comb, factorial

import pytest

PACK = """
players: 4
suits: [clubs, diamonds, hearts, spades]
ranks:
  2..10: {{}}
  jack: {{points: 1, low: 11}}
  queen: {{points: 2, low: 12}}
  king: {{points: 3, low: 13}}
  ace: {{points: 4, low: 1}}
cards: [{{each: {{suit: all, rank: all}}}}]
edit: [{lows}]
setup:
  - {{gather: all, into: deck}}
  - {{shuffle: deck}}
  - {{deal: {hand}, from: deck, to: hands, per: player}}
"""
LOWS = ", ".join(f"{{cards: {{rank: {rank}}}, set: {{low: {rank}}}}}" for rank in range(2, 11))
STRAIGHT = "(longest_run('hands.1') >= 5 or longest_run('hands.1', 'low') >= 5)"
FLUSH = "(largest_set('hands.1', 'suit') >= 5)"
STRAIGHT_FLUSH = "(longest_run('hands.1', 'rank', 'suit') >= 5 or longest_run('hands.1', 'low', 'suit') >= 5)"


@pytest.fixture
def dealt(asker):
    return lambda hand: asker(PACK.format(hand=hand, lows=LOWS))


@pytest.mark.parametrize(
    ("hand", "question", "hands"),
    [
        (5, "largest_set('hands.1') == 2 and sets('hands.1', 2) == 1", 1_098_240),
        (5, "largest_set('hands.1') == 2 and sets('hands.1', 2) == 2", 123_552),
        (5, "largest_set('hands.1') == 3 and sets('hands.1', 2) == 1", 54_912),
        (5, f"{STRAIGHT} and not {FLUSH}", 10_200),
        (5, f"{FLUSH} and not {STRAIGHT}", 5_108),
        (5, "sets('hands.1', 3) == 1 and sets('hands.1', 2) == 2", 3_744),
        (5, "largest_set('hands.1') == 4", 624),
        (5, STRAIGHT_FLUSH, 40),
        (5, f"largest_set('hands.1') == 1 and not {FLUSH} and not {STRAIGHT}", 1_302_540),
        (7, "largest_set('hands.1') == 4", 224_848),
        (7, "largest_set('hands.1') == 3 and sets('hands.1', 2) >= 2", 3_473_184),
        (7, STRAIGHT_FLUSH, 41_584),
    ],
)
def test_poker_hands(dealt, hand, question, hands):
    odds = dealt(hand)(question)
    assert (odds.exact, odds.assumed, odds.mean * comb(52, hand)) == (True, (), hands)


def test_bridge_hands(dealt):
    ask, every = dealt(13), comb(52, 13)
    assert ask("sets('hands.1', 3, 'suit') == 4").mean * every == 66_905_856_160  # 4-3-3-3
    four_four_three_two = "sets('hands.2', 4, 'suit') == 2 and sets('hands.2', 3, 'suit') == 3"
    assert ask(f"{four_four_three_two} and sets('hands.2', 2, 'suit') == 4").mean * every == 136_852_887_600
    assert ask("count('hands.1', rank='2..9') == 13").mean * every == 347_373_600  # a Yarborough
    points = ask("total_in('hands.1', 'points')")
    assert (points.exact, points.mean, max(points.shares)) == (True, 10, 37)
    assert [points.shares[it] * every for it in (0, 10, 37)] == [2_310_789_600, 59_723_754_816, 4]
    assert ask("count_each('hands', rank='ace') == 1").mean == Fraction(2197, 20825)
    every_deal = factorial(52) // factorial(13) ** 4
    assert ask("largest_set(each('hands'), 'suit') == 13").mean == Fraction(24, every_deal)
