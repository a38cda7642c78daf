"""Paragraphs, lists and rules in one box."""

import numpy as np
import pytest
from drawn import SCALE
from pictures import RED
from pytest import approx

FLAVOURED = '{{ card.text | paragraphs }}<hr stroke="red" stroke-width="1"/><p>{{ card.flavour | rich }}</p>'


def baselines(card):
    assert card.findings == []
    bottoms = [bottom for _, bottom in card.png.bands()]
    return [bottom - bottoms[0] for bottom in bottoms]


def extents(card):
    """The left and right of each line."""
    mask = card.png.where()
    lines = (
        np.flatnonzero(mask[round(top * SCALE) : round(end * SCALE)].any(axis=0))
        for top, end in card.png.bands()
    )
    return [(columns[0] / SCALE, columns[-1] / SCALE) for columns in lines]


@pytest.mark.parametrize(
    ("text", "flavour", "rows", "ruled"),
    [
        ("H\nH", "H", [0, 16, 37], True),
        ("H\n\n\nH\n", "", [0, 16], False),
        ("", "H\nH", [0, 12], False),
        ("H\n- H\n* H\nH", "", [0, 16, 30, 46], False),
        ("---\nH\n---\n---\nH\n---", "", None, False),
    ],
)
def test_the_space_between_paragraphs_and_a_rule_only_between_texts(draw_fields, text, flavour, rows, ruled):
    card = draw_fields(FLAVOURED, text=text, flavour=flavour)
    assert baselines(card) == approx(rows or [0, 7.2, 20.5], abs=0.6)
    assert card.png.where(RED).any() == ruled


def test_a_rule_has_its_width_and_colour(draw_fields):
    card = draw_fields('H<hr width="50%" stroke="red" stroke-width="2"/>H')
    assert card.pdf.box(RED) == approx((55, 56, 125, 58), abs=0.4)


def test_a_lists_items_hang_under_their_first_word_and_share_an_indent(draw_fields):
    card = draw_fields("{{ card.text | paragraphs }}", text="9. " + "HHHH " * 6 + "\n10. " + "HHHH " * 6)
    lefts = [left for left, _ in extents(card)]
    assert lefts[0] < 22 and lefts[2] < 22 and 33 < lefts[1] == approx(lefts[3], abs=0.3)
    assert "9. HHHH" in card.text and "10. HHHH" in card.text


def test_what_is_no_list_prints_as_typed_and_rich_alone_makes_none(draw_fields):
    assert "-1 cost" in draw_fields("{{ card.text | paragraphs }}", text="-1 cost").text
    assert "- a" in draw_fields("{{ card.text | rich }}", text="- a\n- b").text


def test_each_paragraph_has_its_own_alignment(draw_fields):
    first, second, third = extents(draw_fields('H<p text-align="right">H</p>H'))
    assert first == approx(third, abs=0.3) and first[0] < 22 and second[1] > 158


def test_all_paragraphs_shrink_together_and_overflow_together(draw_fields):
    fields = {"text": "- " + "word " * 30, "flavour": "word " * 30}
    assert draw_fields(FLAVOURED, **fields).codes == ["text-overflow"]
    card = draw_fields(FLAVOURED, 'width="140" height="100" min-font-size="7"', **fields)
    assert card.codes == [] and 128 < card.png.box()[3] < 140


def test_paragraphs_outside_a_box_say_what_they_need(draw_fields):
    (finding,) = draw_fields("{{ card.text | paragraphs }}", "", text="a").findings
    assert "`width`" in finding["hint"] and finding["line"] == 2


def test_markup_in_a_field_stays_text(draw_fields):
    assert '<p marker="x">&' in draw_fields("{{ card.text | paragraphs }}", text='- <p marker="x">&').text
