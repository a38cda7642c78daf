"""`compute` in edits, and fields that look as if they did the same."""

import pytest
from support import check, make_game, svg

CARDS = """
players: 2..5
rules: {tax: 2, hand: 7 - players}
suits: {sun: {bonus: 10}}
cards: [{name: A, cost: 3, power: 1, suit: sun}, {name: B, cost: 0.3, power: 2}, {name: Aid}]
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("card.cost - 1", 2),
        ("card.cost + tax + rules.tax + suit.bonus", 17),
        ("game.max_players", 5),
        ("card('b').cost - 0.1", 0.2),
        ("\"'Deal ' ~ card.cost\"", "Deal 3"),
        ('"[card.cost, copies()]"', (3, 3)),
        ("4", 4),
    ],
)
def test_an_expression_reads_its_card_and_the_game(load, expression, value):
    cards = load.cards(CARDS + f"edit: [{{cards: {{id: a}}, compute: {{cost: {expression}}}}}]")
    assert (cards["a"]["cost"], cards["b"]["cost"]) == (value, 0.3)


def test_expressions_see_the_cards_as_they_were_before_their_edit(load):
    edits = """edit:
      - {cards: {id: a}, set: {name: Z}, compute: {cost: card.power, power: card.cost, was: card.name}}
      - {cards: {id: a}, compute: {count: card.power * 2}}"""
    card = load.cards(CARDS + edits)["a"]
    assert [card[key] for key in ("cost", "power", "was", "name", "count")] == [1, 3, "A", "Z", 6]


@pytest.mark.parametrize(
    ("compute", "code", "cards", "hint"),
    [
        ("cost: card.cost - 1", "bad-template", ["aid"], "default(0)"),
        ("cost: card.cots", "unknown-field", ["a", "b", "aid"], "`cost`"),
        ("name: name", "unknown-field", ["a", "b", "aid"], "`card.name`"),
        ("cost: hand", "varying-rule", ["a", "b", "aid"], "rules.at(5).hand"),
        ("cost: card", "bad-value", ["a", "b", "aid"], "one of its fields"),
        ("count: card.cost or 1", "bad-value", ["b"], "whole number"),
        ('cost: "{{ card.cost }}"', "bad-expression", [], "without {{ }}"),
    ],
)
def test_a_fault_names_its_line_and_its_cards(load, compute, code, cards, hint):
    finding = load.finding(CARDS + f"edit: [{{cards: all, compute: {{{compute}}}}}]")
    assert (finding.code, finding.where.line, [card.id for card in finding.cards]) == (code, 8, cards)
    assert hint in finding.hint


@pytest.mark.parametrize(
    ("typed", "value"),
    [("{{ card.cost - 1 }}", 2), ("card.cost - 1", 2), ("Pay {{ card.cost + 1 }} now", "Pay 4 now")],
)
def test_a_sum_under_set_warns_and_its_hint_works(load, typed, value):
    finding = load.finding(CARDS + f'edit: [{{cards: {{id: a}}, set: {{cost: "{typed}"}}}}]')
    assert (finding.severity, finding.code) == ("warning", "ignored-field")
    mended = finding.hint.split("`")[-2]
    assert load.cards(CARDS + f"edit: [{{cards: {{id: a}}, {mended}}}]")["a"]["cost"] == value


def test_braces_in_a_card_warn_only_if_they_read_the_game(load):
    assert "compute" in load.finding('cards: [{name: A, text: "Draw {{ rules.hand }}"}]').hint
    assert load.cards('cards: [{name: A, text: "Pay {{G}}"}]')["a"]["text"] == "Pay {{G}}"


def test_a_table_under_a_component_warns(load):
    assert "`decks: " in load.finding("cards: [{name: A}]\ncomponents: {land: {table: lands.csv}}").hint
    assert load.game("cards: [{name: A}]\ncomponents: {chair: {table: round}}").components


@pytest.mark.parametrize(
    ("field", "layout", "warns"),
    [
        ("size: mini", "", True),
        ("size: 41x63mm", "", True),
        ("orientation: landscape", "", True),
        ("size: mini", "{{ card.size }}", False),
        ("size: mini", "{{ card['size'] }}", False),
        ("size: huge", "", False),
        ("size: poker", "", False),
    ],
)
def test_a_size_on_a_card_warns_if_it_names_another_and_no_layout_reads_it(tmp_path, field, layout, warns):
    make_game(tmp_path, f"cards: [{{name: A, {field}}}]", svg(f'<text x="50" y="50">A{layout}</text>'))
    found = [(one["code"], "decks: " in one["hint"]) for one in check(tmp_path)["findings"]]
    assert found == [("ignored-field", True)] * warns


@pytest.mark.parametrize("typed", ["[card.cost, 1]", "{gold: card.cost}"])
def test_an_expression_that_yaml_reads_as_a_list_or_a_mapping_is_refused(load, typed):
    finding = load.finding(CARDS + f"edit: [{{cards: {{id: a}}, compute: {{price: {typed}}}}}]")
    assert (finding.severity, finding.code) == (
        "error",
        "bad-value",
    ) and "quotes" in finding.message + finding.hint
