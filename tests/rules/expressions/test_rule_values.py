"""Rules: their values at each player count, and their faults."""

import pytest

from deckwright.findings import Problem
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.templating.sandbox import Sandbox


def test_rules_read_players_and_each_other_in_any_order(attempt):
    game = attempt(
        "rules: {all: hand * players, hand: 5 if players < 4 else 4, half: rules.x / 2, x: 6}"
    ).game
    sandbox = Sandbox()

    def render(text):
        return sandbox.from_string(text).render(rules=RuleValues(game).view())

    assert render("{{ rules.at(3).all }} {{ rules.at(5).all }} {{ rules.half }}") == "15 20 3"
    with pytest.raises(Problem, match="varies with the number of players: it is 5 or 4"):
        render("{{ rules.hand }}")
    with pytest.raises(Problem, match="does not have"):
        render("{{ rules.at(6).hand }}")


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ("{a: b + 1, b: rules.a}", "rule-cycle"),
        ("{a: rules.at(2).a}", "rule-cycle"),
        ("{a: 9 ** (9 ** 9)}", "limit"),
        ("{a: \"'x' * 10 ** 9\"}", "limit"),
        ("{a: 1 / 0}", "bad-template"),
        ("{a: 5 if players > 9}", "bad-template"),
        ("{a: playrs}", "unknown-field"),
        ("{a: 3 +}", "bad-expression"),
        ("{a: '" + "(" * 900 + "1" + ")" * 900 + "'}", "bad-expression"),
        ("{a: card.__globals__}", "unknown-field"),
        ("{at: 1}", "bad-name"),
    ],
)
def test_a_faulty_rule_is_one_finding_even_when_setup_reads_it(attempt, rules, code):
    name = rules[1:].partition(":")[0]
    steps = f"[{{gather: all, into: deck}}, {{deal: {name}, from: deck, to: x}}]"
    finding = attempt(f"rules: {rules}\nsetup: {steps}").only
    assert (finding.code, finding.where.line) == (code, 6)


def test_a_long_chain_of_rules_ends_in_a_finding(attempt):
    chain = ", ".join(f"r{number}: r{number + 1}" for number in range(500))
    assert set(attempt(f"rules: {{{chain}, r500: 1}}").codes) == {"limit"}


def test_a_rule_that_fails_at_one_count_names_it(attempt):
    assert attempt("rules: {a: 6 // (players - 3)}").only.players == (3,)


def test_the_total_of_a_selection_counts_every_copy(attempt):
    assert not attempt("""
        edit: [{cards: {id: sun-5}, set: {count: 3}}]
        rules: {fives: select(rank=5)}
        claims: {all: total(fives) == 25, one: "total(['sun-5']) == 5"}
    """).findings
