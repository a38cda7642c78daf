"""The order of mixed left-to-right and right-to-left text, in real PDFs and on Unicode's own cases."""

import itertools
import json
import unicodedata
from pathlib import Path

import pypdfium2
import pytest
from fontmaker import bar_font
from pytest import approx

from deckwright.text import bidi

HEIGHTS = {"א": 200, "ב": 300, "a": 400, "b": 500, "(": 600, ")": 700, "[": 800, "]": 900}
HEIGHTS |= {"{": 100, "}": 1000, ".": 150, "1": 250, "2": 350}
UNICODE_DATA = Path("/usr/share/unicode")
FILES = {"fonts/he.ttf": bar_font("He", HEIGHTS)}
BOX = '<text x="15" y="40" width="150" height="100" font-family="He" font-size="16">{{ card.text | rich }}</text>'


def card(draw, typed, body=BOX):
    drawn = draw(body, f"cards: [{{name: A, text: {json.dumps(typed)}}}]", FILES)
    assert drawn.findings == []
    return drawn.pdf


def read(bars):
    """The characters from left to right, by the heights of their bars."""
    return "".join(min(HEIGHTS, key=lambda it: abs(HEIGHTS[it] * 0.016 - height)) for _, _, height in bars)


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("א a (b)", "a(b)א"),
        ("א a [b]", "a[b]א"),
        ("א a {b}", "a{b}א"),
        ("א a ((b))", "a((b))א"),
        ("a א (ב)", "a(ב)א"),
    ],
)
def test_both_brackets_of_a_pair_run_one_way(draw, typed, seen):
    assert read(card(draw, typed).bars()) == seen


@pytest.mark.parametrize(
    ("typed", "seen"),
    [("a \u2067א.\u2069 1", "a.א1"), ("א \u202aa.\u202c ב", "בa.א"), ("\u202eab\u202c", "ba")],
)
def test_isolates_embeddings_and_overrides_work(draw, typed, seen):
    assert read(card(draw, typed).bars()) == seen


def test_each_paragraph_takes_its_own_direction_and_side(draw):
    bars = card(draw, "א.\nab.").bars()
    assert read(bars) == "ab..א"
    assert (bars[0][0], bars[-1][0]) == approx((16.6, 150.6), abs=0.4)


def test_a_direction_in_the_layout_holds_for_every_paragraph(draw):
    assert read(card(draw, "ab.", BOX.replace("<text", '<text direction="rtl"')).bars()) == ".ab"


def test_a_paragraph_without_letters_goes_with_the_one_before(shaped):
    assert [line.rtl for line in shaped("1\nא\n2 @\na\n3").lines()] == [True, True, True, False, False]


@pytest.mark.parametrize("content", ["אב 12.", 'א<tspan dx="-2">ב</tspan> 12.'])
def test_text_outside_a_box_is_ordered_too_and_starts_at_its_x(draw, content):
    bars = card(draw, "", f'<text x="20" y="40" font-family="He" font-size="16">{content}</text>').bars()
    assert read(bars) == ".12בא" and bars[0][0] == approx(21.6, abs=0.4)


def test_a_joiner_stays_in_its_word(shaped):
    (line,) = shaped("a می\u200cرود b").lines()
    assert "می\u200cرود" in [fragment.text for fragment in line.fragments]


def test_a_number_in_a_hebrew_name_keeps_its_order_in_a_sheets_caption(draw):
    game = "format: 1\nname: אב 12\nlayout: face.svg\nfallback_fonts: [He]\ncards: [{name: A}]"
    with pypdfium2.PdfDocument(draw(files=FILES | {"cards/game.yaml": game}).sheet()) as document:
        text = document[0].get_textpage()
        letters = [(text.get_text_range(at, 1), text.get_charbox(at)) for at in range(text.count_chars())]
    # The caption runs up a side margin, and its `print at 100%` is read from left to right.
    edge = dict(letters)["א"][2]
    caption = sorted((box[1], letter) for letter, box in letters if abs(box[2] - edge) < 3)
    seen = "".join(letter for _, letter in caption if letter.isalnum())
    assert seen.startswith("12בא") and "printat100" in seen


def rows_of(name):
    if not (UNICODE_DATA / name).exists():
        pytest.skip("needs Debian's unicode-data")
    lines = (UNICODE_DATA / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and line[0] != "#"]


def assert_levels(text, rtl, expected):
    """An `x` is a character that has no place in the order."""
    found = bidi.levels(text, bool(bidi.runs_right_to_left(text)) if rtl is None else rtl)
    assert ["x" if it == "x" else str(level) for it, level in zip(expected, found, strict=True)] == expected
    return [at for at in bidi.reorder(range(len(text)), found) if expected[at] != "x"]


def test_unicodes_cases_of_characters():
    rows = rows_of("BidiCharacterTest.txt")
    for row in rows[:200] + rows[200::11]:  # the first are written by hand, and the rest are permutations
        codes, direction, _, levels, order = row.split(";")
        text = "".join(chr(int(code, 16)) for code in codes.split())
        seen = assert_levels(text, {"0": False, "1": True, "2": None}[direction], levels.split())
        assert seen == [int(at) for at in order.split()]


def test_unicodes_cases_of_classes():
    examples = {unicodedata.bidirectional(chr(code)): chr(code) for code in reversed(range(0x2070))}
    sampled = itertools.cycle([True] + [False] * 36)
    for row in rows_of("BidiTest.txt"):
        if row.startswith("@Levels"):
            levels = row.split()[1:]
        elif row[0] != "@" and (next(sampled) or len(levels) > 7):
            classes, directions = row.split(";")
            for bit, rtl in ((1, None), (2, False), (4, True)):
                if int(directions) & bit:
                    assert_levels("".join(examples[it] for it in classes.split()), rtl, levels)


def test_every_bracket_of_unicode_finds_its_partner():
    for row in rows_of("BidiBrackets.txt"):
        codes = row.partition("#")[0].replace(" ", "").split(";")
        if codes[2] == "o":
            assert bidi.levels(f"a{chr(int(codes[0], 16))}b{chr(int(codes[1], 16))}", True) == [2] * 4, row
