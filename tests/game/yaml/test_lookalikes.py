"""What a designer who is no programmer types into a game file."""

import pytest

ONE = "\ncards: [{name: One}]"


@pytest.mark.parametrize(
    ("body", "code", "remedy"),
    [
        ("ranks: {1-12: {}}" + ONE, "read-as-one", "`1..12`"),
        ("ranks: [1 to 9, king]" + ONE, "read-as-one", "`1..9`"),
        ("ranks: A..K" + ONE, "read-as-one", "only whole numbers"),
        ("ranks: 13" + ONE, "read-as-one", "`1..13`"),
        ("ranks: 1..10, king" + ONE, "read-as-one", "`[1..10, king]`"),
        ("suits: sun, moon" + ONE, "read-as-one", "`[sun, moon]`"),
        ("suits:\n  -sun\n  -moon" + ONE, "read-as-one", "`[sun, moon]`"),
        ("cards: [{each: {rank: 1-3}}]", "read-as-one", "`1..3`"),
        ("cards: [{name: One, setup: [{gather: all, into: deck}]}]", "misspelt-field", "left margin"),
        ("cards: [Ace]", "bad-value", "`- name: Ace`"),
        ("cards: deck.csv", "bad-value", "`- table: deck.csv`"),
        ("table: deck.csv" + ONE, "unknown-key", "`cards: [{table: ...}]`"),
        ("size: 63x88" + ONE, "bad-value", "63x88mm"),
        ("size: [63, 88]" + ONE, "bad-value", "63x88mm"),
        ("edit: [{cards: one, set: {cost: 1}}]" + ONE, "bad-value", "`{id: the-bell}`"),
        ("back: no" + ONE, "missing-file", "`none`"),
        ("back: layouts/face.svg" + ONE, "missing-file", "`face.svg`"),
        ("back: x.svg" + ONE, "missing-file", "put the file in `layouts/`"),
    ],
)
def test_a_slip_has_its_line_and_its_own_remedy(load, body, code, remedy):
    finding = load.finding(body)
    assert (finding.code, finding.where.line) == (code, 4)
    assert remedy in finding.hint


@pytest.mark.parametrize(
    "body", ["ranks: {1-2: {name: One or two}}", "ranks: 1 .. 3", "suits: [dark elf]", "suits: sun"]
)
def test_what_is_meant_as_one_passes(load, body):
    assert len(load.game(body + ONE).cards) == 1


def test_a_file_in_another_folder_is_found_for_the_hint(load):
    finding = load.finding("cards: [{table: deck.csv}]", {"deck.csv": "name\nOne"})
    assert finding.hint == "did you mean `../deck.csv`?"


def test_a_list_in_a_name_prints_as_words(load):
    cards = load.cards("naming: '{{ card.tags }}'\ncards: [{each: {rank: 1}, tags: [red, hot]}]")
    assert cards["1"]["name"] == "red, hot"
