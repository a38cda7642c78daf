"""The order of mixed left-to-right and right-to-left text, read back from real PDFs."""

import json

import pypdfium2
import pytest
from fontmaker import bar_font
from pytest import approx

HEIGHTS = {"א": 200, "ב": 300, "a": 400, "b": 500, "(": 600, ")": 700, "[": 800, "]": 900}
FILES = {"fonts/he.ttf": bar_font("He", HEIGHTS)}
BOX = '<text x="15" y="40" width="150" height="100" font-family="He" font-size="16">{{ card.text | rich }}</text>'


@pytest.mark.parametrize(
    ("typed", "seen"), [("א a (b)", "a(b)א"), ("א a [b]", "a[b]א"), ("a א (ב)", "a(ב)א")]
)
def test_both_brackets_of_a_pair_run_one_way(draw, typed, seen):
    bars = draw(BOX, f"cards: [{{name: A, text: {json.dumps(typed)}}}]", FILES).pdf.bars()
    assert [height for _, _, height in bars] == approx([HEIGHTS[it] * 16 / 1000 for it in seen], abs=0.5)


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
