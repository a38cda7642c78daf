"""Where lines end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import make_game, python

from deckwright.text.break_points import good_breaks, unicode_breaks
from deckwright.text.paragraphs import ShapedParagraph, TextBlock


def texts(lines):
    return "|".join("".join(it.text for it in line.fragments) for line in lines).replace("\ufffc", "@")


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("deux cartes : gagnez !", "deux|cartes :|gagnez !"),
        ("dit « oui » ; puis ( ou )", "dit|« oui » ;|puis|( ou )"),
        ("三ヶ月、「龍」ー。", "三ヶ|月、|「龍」ー。"),
        ("𠀀𠀁。 a b", "𠀀|𠀁。|a|b"),
        ("a\xa0b c\u200bd", "a\xa0b|c\u200b|d"),
        ("well-known and/or this—that", "well-|known|and/|or|this—|that"),
        ("2–4 +1/+1 -2 {T}{G}", "2–4|+1/+1|-2|{T}{G}"),
        ("카드를 뽑는다", "카드를|뽑는다"),
        ("จั่วการ์ดและเล่น", "จั่วการ์ด|และ|เล่น"),
        ("ຈົ່ວໄພ້ແລະ", "ຈົ່ວ|ໄພ້|ແລະ"),
        ("pay 2 @, then @ or @@", "pay|2 @,|then|@|or|@@"),
        ("+1 @ X @ 2x @ 1.5 @", "+1 @|X @|2x @|1.5 @"),
        ("@ 2 @ 3 more", "@ 2|@ 3|more"),
        ("@ 2 @ more", "@|2 @|more"),
        ("d6 @ MAX @", "d6|@|MAX|@"),
        ("金を2@払う", "金|を|2@|払|う"),
    ],
)
def test_the_pieces_that_stay_together(shaped, text, pieces):
    assert texts(shaped(text).lines(0)) == pieces


def test_a_word_that_cannot_fit_a_box_breaks_where_unicode_allows(shaped):
    text = TextBlock([ShapedParagraph(shaped("a 12-sided b 2–4"))])
    assert texts(text.fitted(6, 100, 1).lines) == "a|12-|sided|b 2–4"
    assert texts(text.fitted(6, 100, 0.5).lines) == "a|12-sided|b 2–4"  # shrinking comes first


def test_a_number_leaves_its_icon_only_in_a_box_too_narrow_for_both(shaped):
    assert texts(TextBlock([ShapedParagraph(shaped("12 @"))]).fitted(2, 100, 1).lines) == "12|@"


def test_a_column_breaks_a_long_word_between_letters_and_keeps_its_direction(shaped):
    lines = shaped("אבגדהו12").flowed(4, False, 0)
    assert texts(lines) == "אבגד|הו12"
    assert [fragment.level for fragment in lines[1].fragments] == [1, 1, 2, 2]


@given(st.text([chr(code) for code in range(32, 127)] + list("   \naa11"), max_size=12))
def test_plain_text_breaks_after_just_the_spaces_that_unicode_says(text):
    def after_spaces(offsets):
        return {at for at in offsets if text[at - 1] == " " and text[at : at + 1].strip()}

    assert after_spaces(good_breaks(text)) == after_spaces(unicode_breaks(text))


def test_plain_text_does_not_load_icu(tmp_path):
    code = "import deckwright, sys; deckwright.check(); print('uharfbuzz' in sys.modules, 'icu4py' in sys.modules)"
    assert python(make_game(tmp_path), code).stdout.split() == ["True", "False"]


@pytest.mark.parametrize(
    ("text", "last_line"), [("Piochez deux **cartes** :", "cartes :"), ("Piochez, then pay 2 [dot]", "2")]
)
def test_what_belongs_together_moves_down_together_on_a_card(draw_fields, text, last_line):
    one_line = draw_fields("{{ card.text | rich }}", text=text.rpartition(" ")[0])
    width = one_line.pdf.box()[2] - 20 + 1.5
    drawn = draw_fields("{{ card.text | rich }}", f'width="{width}" height="100"', text=text)
    assert last_line in [line.strip() for line in drawn.text.splitlines()]
