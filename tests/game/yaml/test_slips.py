"""One slip in a game file gives one finding, at its line, with a hint that loses nothing."""

import re
import shutil
from pathlib import Path

import pytest
import yaml
from typing_slips import slips

import deckwright
from deckwright.loading import load_game
from deckwright.project import Project

GAMES = {
    "starter": Path(deckwright.__file__).parent / "starter",
    "tutorial": Path(__file__).parents[3] / "docs/tutorial",
}
LONG_HAND = Path(__file__).with_name("long_hand.yaml").read_text(encoding="utf-8")
# These leave a sound file, or one whose fault only the rules can see.
UNSEEN = re.compile(r"\d #1 if|^  - expect: |\[ship omen\]|Emoji DejaVu")


def findings_of(root, text):
    (root / "cards/game.yaml").write_text(text, encoding="utf-8")
    return load_game(Project(root), root / "cards/game.yaml")[1]


def as_typed(text):
    return yaml.load(text, yaml.BaseLoader)


def typed_line(slip):
    return slip.text.split("\n")[slip.line - 1]


@pytest.fixture(params=GAMES)
def game(request, tmp_path):
    """The folder of a copy, and the text of its game file."""
    root = shutil.copytree(GAMES[request.param], tmp_path / "copy")
    return root, (root / "cards/game.yaml").read_text(encoding="utf-8")


def test_the_first_middle_and_last_slip_of_each_kind_give_one_finding_at_their_line(game):
    root, text = game
    by_kind = {}
    for slip in slips(text):
        if not UNSEEN.search(typed_line(slip)):
            by_kind.setdefault(slip.kind, []).append(slip)
    assert len(by_kind) > 20
    for alike in by_kind.values():
        for slip in {alike[0], alike[len(alike) // 2], alike[-1]}:
            findings = findings_of(root, slip.text)
            is_harmless = not findings and as_typed(slip.text) == as_typed(text)
            assert is_harmless or [one.where.line for one in findings] == [slip.line], typed_line(slip)
            assert not any("delete" in one.hint for one in findings)


def test_every_unclosed_quote_is_named_and_the_hint_restores_its_line(game):
    root, text = game
    unclosed = [slip for slip in slips(text) if slip.kind == 'lost closing "']
    assert len(unclosed) > 3
    for slip in unclosed:
        [finding] = findings_of(root, slip.text)
        meant = text.split("\n")[slip.line - 1].strip()
        assert (finding.severity, finding.where.line) == ("error", slip.line)
        assert (finding.summary, finding.hint) == ("this quote is never closed", f"write `{meant}`")


@pytest.mark.parametrize(
    ("meant", "typed", "code", "hint"),
    [
        ('"Pay 1, gain 2.", cost', "Pay 1, gain 2., cost", "no-value", '"Pay 1, gain 2.", cost: 3}'),
        ('"Pay 1, gain 2."', "On play: gain 2.", "bad-yaml", '"On play: gain 2.", cost: 3}'),
        ("name: Thief", "name: 'Thief's Cat'", "bad-yaml", '{name: "Thief\'s Cat", suit'),
        ("moon, text", "moon text", "bad-yaml", "suit: moon, text"),
        ("- name: Herald", "  name: Herald", "bad-yaml", "- name: Herald"),
        ("- name: 'Old", "  name: 'Old", "repeated-key", "- name: 'Old Guard'"),
        ("- moon", "  moon", "bad-yaml", "`- moon`"),
        ("  cost: 1", "    cost: 1", "swallowed-line", "indent it less"),
        ("    Look at", "      Look at", "bad-yaml", "4 spaces"),
        ('"Block one attack."', 'Block one attack."', "never-opened", "open it"),
        ("[slow, armed]", "slow, armed]", "never-opened", "open it"),
        ('"Block one attack."', "Block it if it is on the left".replace(" ", "\xa0"), "no-break-spaces", "retype"),
        ("  cost: 2", "  cost:", "no-value", "empty text"),
    ],
)  # fmt: skip
def test_a_slip_in_a_list_of_cards(load, meant, typed, code, hint):
    finding = load.finding("", {"cards/game.yaml": LONG_HAND.replace(meant, typed).encode()})
    assert (finding.code, finding.where.line) == (code, LONG_HAND.partition(meant)[0].count("\n") + 1)
    assert hint in finding.hint


def test_a_quote_that_a_later_inch_mark_closes_does_not_swallow_a_card(load):
    finding = load.finding('cards:\n- name: A\n  text: "Rest.\n- name: B\n  text: Move 6"\n')
    assert (finding.summary, finding.where.line) == ("this quote is never closed", 6)


def test_a_comment_as_other_languages_write_it_is_named(load):
    finding = load.finding("// The base set\ncards: [{name: A}]\n")
    assert (finding.where.line, finding.summary) == (4, "`//` does not start a comment")


def test_values_that_look_alike_but_for_a_non_breaking_space_are_told_apart(load):
    finding = load.finding("cards: [{name: A, kind: Old Guard}, {name: B, kind: Old\xa0Guard}]")
    assert finding.code == "misspelt-value" and "non-breaking space" in finding.hint


def test_of_two_slips_the_first_is_told(load):
    finding = load.finding("cards:\n- {name: A, cost: 1\n- {name: B}\n- name: C, cost: 3}\n")
    assert (finding.where.line, finding.hint) == (5, "write `- {name: A, cost: 1}`")


def test_a_slip_in_an_extended_game_is_told_in_that_file(load):
    finding = load.finding("extends: base", {"cards/base.yaml": b"cards:\n- {name A}\n"})
    assert (finding.where, finding.hint) == (("cards/base.yaml", 2), "write `- {name: A}`")


def test_a_misspelt_key_is_not_hidden_in_quotes(load):
    finding = load.finding("players: 2\ncards: [{name: A}]\nsetup:\n- {gather: all, into: deck, zork: up}")
    assert "no key `zork`" in finding.summary


def test_a_section_that_is_indented_into_the_rules_is_named(load):
    finding = load.finding("cards: [{name: A}]\nrules:\n  hand: 1\n  setup:\n  - {gather: all, into: deck}")
    assert (finding.code, finding.where.line) == ("misspelt-field", 7)


def test_a_colour_in_curly_quotes_is_still_the_colour(load):
    game, [finding] = load("cards: [{name: A, colour: “#2c6449”}]")
    assert (finding.code, game.cards[0].fields["colour"]) == ("curly-quotes", "#2c6449")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('Move 6"', 'Move 6"'),
        ("It is the players'", "It is the players'"),
        ('He said "go."', 'He said "go."'),
        ("Pay [coin]", "Pay [coin]"),
        ('"Choose one:\n- draw\n- pass"', "Choose one: - draw - pass"),
        ('"Flying.\n  Note: it lands."', "Flying. Note: it lands."),
        ("|\n    Choose:\n    - draw\n    note: once", "Choose:\n- draw\nnote: once"),
        ("Draw a card\n    - or two", "Draw a card - or two"),
    ],
)
def test_text_that_only_looks_like_a_slip_is_kept_without_a_word(load, typed, text):
    assert load.cards(f"cards:\n- name: A\n  text: {typed}\n")["a"]["text"] == text
