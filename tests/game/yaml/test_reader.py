"""A game file keeps what was typed, and its slips are named."""

import pytest


def field(load, typed):
    return load.cards(f"cards:\n- name: A\n  text: {typed}\n")["a"]["text"]


@pytest.mark.parametrize(
    "typed",
    [
        "No",
        "on",
        "1.10",
        "010",
        "1:30",
        "+1",
        "0x1F",
        "1e3",
        "1_000",
        "2024-01-02",
        ".5",
        "true",
        "None",
        "=",
    ],
)
def test_a_value_prints_as_typed(load, typed):
    assert f"{field(load, typed)}" == typed


def test_numbers_still_count(load):
    assert [field(load, typed) for typed in ("010", "1.10", "+1", "-2")] == [10, 1.1, 1, -2]


def test_a_version_and_an_id_are_text(load):
    game = load.game("version: 1.10\ncards: [{id: 007, name: 1.0}]")
    assert (game.version, game.cards[0].id, game.cards[0].name) == ("1.10", "007", "1.0")


def test_windows_line_ends_and_a_byte_order_mark(load):
    text = "\ufeffcards:\r\n- name: Épée\r\n  text: |\r\n    one\r\n    two\r\n"
    assert load.cards("", {"cards/game.yaml": text.encode()})["épée"]["text"] == "one\ntwo"


def test_anchors_and_merge_keys(load):
    cards = load.cards("cards:\n- &a {name: A, cost: 2, text: x}\n- {<<: *a, name: B, text: y}")
    assert [cards["b"][key] for key in ("cost", "text")] == [2, "y"]


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("  colour: #c33", "no-value", '"#c33"'),
        ("  name: B", "repeated-key", "line 5"),
        ("  text: Take card #3 back", "cut-text", "comment"),
        ("  text: Attack: draw a card", "bad-yaml", "needs quotes"),
        ("  text: [coin] to pay", "bad-yaml", "needs quotes"),
        ("  text: **Flying**", "bad-yaml", "needs quotes"),
        ("  text: {{ card.name }}", "bad-yaml", "needs quotes"),
        ("  text: !Danger", "bad-yaml", "needs quotes"),
        ('  text: "never closed', "bad-yaml", "never closed"),
        ('  art: "art\\icons\\x.png"', "bad-yaml", "backslash"),
        ("  text: “Halt”", "curly-quotes", "straight quotes"),
        ("\ttext: x", "bad-yaml", "tab"),
        ("  text:\xa0Run", "bad-yaml", "non-breaking"),
        ("  text: Pay # of players", "cut-text", "comment"),
        ("  text:", "no-value", "no value"),
        ("  my field: 1", "bad-name", "my_field"),
        ("---\nname: x", "bad-yaml", "second document"),
    ],
)
def test_a_slip_is_named_at_its_line(load, line, code, words):
    finding = load("", {"cards/game.yaml": f"\n\n\ncards:\n- name: A\n{line}\n".encode()})[1][0]
    assert (finding.code, finding.where.line) == (code, 6)
    assert words in f"{finding.message} {finding.hint}"


def test_a_newer_format_is_refused(load):
    assert load.finding("", {"cards/game.yaml": "format: 2\nnovelty: 1"}).code == "newer-format"


def test_aliases_cannot_multiply_without_end(load):
    levels = [f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 30)}]" for n in range(9)]
    assert load.finding("\n".join(["about:", "  a0: &a0 [x]", *levels])).code == "limit"


def test_nesting_has_a_limit(load):
    assert load.finding("about: " + "[" * 200 + "]" * 200).code == "limit"
