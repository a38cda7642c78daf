"""Sums count every copy of a card, however it was picked."""

import pytest

from deckwright.templating.printing import printed

# Three copies of each five but the star's, which make 35 in all.
FIVES = """\
edit: [{cards: {id: [sun-5, moon-5]}, set: {count: 3, cost: {gold: 2}, price: 0.10}}]
rules:
  fives: select(rank=5)
  some: select(rank=5) | selectattr('suit', 'ne', 'star')
  numbers: fives | map(attribute='value')
"""


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("total(fives)", 35),
        ("total(select(id='sun-5') + select(id='moon-5'))", 30),
        ("total(some + select(id='star-5'))", 35),
        ("total(rules.some)", 30),
        ("total(fives[:2])", 30),
        ("total(fives * 2)", 70),
        ("total(fives + ['sun-1', 2])", 38),
        ("total(fives | list | reverse)", 35),
        ("total(fives | sort(attribute='id'))", 35),
        ("total(fives | rejectattr('suit', 'eq', 'sun'))", 20),
        ("total((fives + fives) | unique)", 35),
        ("total(fives | batch(2) | first)", 30),
        ("total(game.cards | selectattr('rank', 'eq', 5))", 35),
        ("total(fives | map(attribute='id'))", 35),
        ("total(numbers)", 35),
        ("numbers | sum", 35),
        ("numbers | map('float') | select('gt', 1) | sort | sum", 35),
        ("fives | sum(attribute='value')", 35),
        ("some | sum('price')", 0.6),
        ("some | map(attribute='cost') | sum(attribute='gold')", 12),
        ("fives | groupby('rank') | map(attribute='list') | map('sum', attribute='value') | max", 35),
        # `count` is of all the copies already.
        ("fives | sum(attribute='count')", 7),
        ("fives | map(attribute='count') | sum", 7),
        ("total(fives, 'count')", 7),
        # One card, or one number.
        ("total(['sun-5', card('moon-5')])", 10),
        ("total([numbers | max, numbers | first, numbers[0], min(numbers), fives[0].value])", 25),
        ("numbers | unique | sum", 5),
        ("fives | map(attribute='id') | list | length", 3),
        ("select(rank=4) | length", 3),
    ],
)
def test_a_sum_counts_every_copy(attempt, text, value):
    tried = attempt(f'{FIVES}  it: "{text}"')
    assert (tried.findings, tried.analysis.rules.value("it")) == ([], value)


def test_a_claim_about_joined_selections_is_not_passed_on_one_copy_of_each(attempt):
    finding = attempt(FIVES + "claims:\n  it: total(select(id='sun-5') + select(id='moon-5')) <= 10").only
    assert (finding.code, finding.detail) == ("claim-fails", "it comes to 30 <= 10")


def test_cards_that_a_loop_picked_keep_their_copies(attempt):
    loop = "{% for one in select(rank=5) %}{% set kept.cards = kept.cards + [one] %}{% endfor %}"
    say = "{% set kept = namespace(cards=[]) %}" + loop + "{{ total(kept.cards) }}"
    assert attempt(f'{FIVES}setup: [{{say: "{say}"}}]').instructions()[0].text == "35"


def test_picked_values_print_as_they_were_typed(attempt):
    rules = "  typed: some | map(attribute='price')\n  worked: numbers | map('float')"
    values = attempt(FIVES + rules).analysis.rules
    assert [printed(values.value(name)) for name in ("typed", "worked")] == ["0.10, 0.10", "5, 5, 5"]


@pytest.mark.parametrize("lines", ["  it: fives | length", "claims: {it: fives | count <= 3}"])
def test_a_length_that_leaves_out_copies_is_a_warning(attempt, lines):
    finding = attempt(FIVES + lines).only
    assert (finding.code, finding.severity, finding.where.line) == ("copies-uncounted", "warning", 11)
    assert finding.detail == "it gives 3, and there are 7 copies"
