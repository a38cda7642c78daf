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
        ("{a: copies(rank='1..99999')}", "limit"),
        ("{a: playrs}", "unknown-field"),
        ("{a: 3 +}", "bad-expression"),
        ("{a: '" + "(" * 900 + "1" + ")" * 900 + "'}", "limit"),
        ("{a: 'players" + " | abs" * 300 + "'}", "limit"),
        ("{a: card.__globals__}", "unknown-field"),
        ("{at: 1}", "bad-name"),
    ],
)
def test_a_faulty_rule_is_one_finding_even_when_setup_reads_it(attempt, rules, code):
    name = rules[1:].partition(":")[0]
    steps = f"[{{gather: all, into: deck}}, {{deal: {name}, from: deck, to: x}}]"
    finding = attempt(f"rules: {rules}\nsetup: {steps}").only
    assert (finding.code, finding.where.line) == (code, 6)


@pytest.mark.parametrize("spelling", ["r", "rules.r", "rules.at(2).r"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_long_chain_of_rules_works_in_either_order(attempt, spelling, step):
    chain = ["r0: 0", *(f"r{number + 1}: {spelling}{number} + 1" for number in range(300))]
    tried = attempt(f"rules: {{{', '.join(chain[::step])}}}", players=2)
    assert (tried.findings, tried.analysis.rules.value("r300")) == ([], 300)


@pytest.mark.parametrize("step", [1, -1])
def test_a_long_circle_of_rules_is_called_a_circle(attempt, step):
    circle = [f"r{number}: r{(number + 1) % 60}" for number in range(60)]
    assert attempt(f"rules: {{{', '.join(circle[::step])}}}").codes == ["rule-cycle"]


@pytest.mark.parametrize("base", [2, 5])
def test_a_rule_may_read_itself_at_another_count(attempt, base):
    tried = attempt(f"rules: {{a: 1 if players == {base} else rules.at({base}).a + 1}}")
    assert (tried.findings, tried.analysis.rules.value("a", 3)) == ([], 2)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("+".join(["1"] * 1000), 1000),
        ("900" + "-2*x+1" * 300, 0),
        ("1" + "*x/x" * 400, 1),
        ("0 or " * 390 + "x or 1/0", 2),
        ("x and " * 300 + "0 and 1/0", 0),
    ],
    ids=["sum", "mixed", "product", "or", "and"],
)
def test_a_long_plain_expression_is_worked_out(attempt, text, value):
    tried = attempt(f"rules: {{x: 2, a: {text}}}")
    assert (tried.findings, tried.analysis.rules.value("a")) == ([], value)


def test_an_expression_that_nests_too_deeply_is_told_so(attempt):
    assert "within one another" in attempt("rules: {a: 'players" + " | abs" * 300 + "'}").only.summary


def test_rules_that_double_a_list_end_at_a_limit(attempt):
    doubled = [f'{name}{n + 1}: "({name}{n}, {name}{n})"' for name in "ab" for n in range(60)]
    tried = attempt(f"rules: {{same: a60 == b60, a0: 1, b0: 1, {', '.join(doubled)}}}")
    assert set(tried.codes) == {"limit"}


def test_a_list_equals_itself_however_it_was_made(attempt):
    assert not attempt("""
        rules: {made: "[1, [2]]", given: [1, [2]]}
        claims: {same: "made == given == [1, [2]]", joined: "made + [3] == given + [3]"}
    """).findings


@pytest.mark.parametrize(
    "claim",
    [
        "total(select(rank=1, suit=['sun', 'moon'])) == 0.3",
        "total([0.1, 0.2]) == 0.3 and [0.1, 0.2] | sum == 0.3",
        "worst(2) == 0.3 and best(2, rank=1) == 1.2",
        "not 0.1 + 0.2 > 0.3",
        "0.3 - 0.1 == 0.2 and 1.1 * 1.1 == 1.21 == 1.1 ** 2 and 0.3 / 0.1 == 3",
        "0.3 // 0.1 == 3 and 0.3 % 0.1 == 0 and 0.3 is divisibleby 0.1",
        "third * 3 == 1 and third + 1 / 6 == 0.5 and 1 / 49 * 49 == 1",
        "4 / 52 * 3 / 51 * 2 / 50 * 1 / 49 == 1 / 270725",
        "(0.29 * 100) | int == 29 and ceil(1.1 * 100) == 110 and 1.1 | round(2, 'ceil') == 1.1",
        "tiny > 0 and 1 + tiny > 1 and root == 2",
    ],
)
def test_decimals_are_exact(attempt, claim):
    assert not attempt(f"""
        edit: [{{cards: {{id: sun-1}}, set: {{value: 0.1}}}}, {{cards: {{id: moon-1}}, set: {{value: 0.2}}}}]
        rules: {{third: 1 / 3, tiny: 1 / 10 ** 10, root: (2 ** 0.5) ** 2}}
        claims: {{it: "{claim}"}}
    """).findings


def test_a_rule_that_fails_at_one_count_names_it(attempt):
    assert attempt("rules: {a: 6 // (players - 3)}").only.players == (3,)
