"""The ways in which editors and web pages name a font."""

import pytest
from fontmaker import bar_font


def text(family, more=""):
    return f'<text x="20" y="60" font-size="30" font-family="{family}" {more}>Hall</text>'


def same(one, other):
    return (one.png.pixels == other.png.pixels).all()


def test_the_first_family_that_exists_is_used_with_a_warning(draw):
    card = draw(text("Helvetica, Arial, sans-serif"))
    (finding,) = card.findings
    assert (finding["severity"], finding["code"], finding["line"]) == ("warning", "font-stand-in", 2)
    assert "`Helvetica`" in finding["message"] and "`Alegreya Sans`" in finding["message"]
    assert same(card, draw(text("Alegreya Sans")))


def test_a_slip_in_a_list_is_given_its_near_match(draw):
    (finding,) = draw(text("Cinzle, serif")).findings
    assert "`Cinzel`" in finding["hint"]


def test_a_style_whose_file_is_missing_is_pointed_out(draw):
    files = {"fonts/bars.ttf": bar_font("Bars", dict.fromkeys("Hal", 700))}
    assert draw(text("Bars-Light, Bars"), files=files).codes == ["font-stand-in"]
    assert draw(text("Bars-Bold"), files=files).codes == ["missing-font-style"]


@pytest.mark.parametrize(
    "family", ["Helvetica", "Helvetica, Arial", "monospace", "Lato-Bold", "", "Cinzel Decorative"]
)
def test_a_list_with_no_family_that_exists_is_an_error(draw, family):
    assert draw(text(family)).codes == ["unknown-font"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (text("Cinzel, Georgia, 'Times, New', monospace"), text("Cinzel")),
        (text("Sans"), text("sans-serif")),
        (text("Cinzel-Bold"), text("Cinzel", 'font-weight="bold"')),
        (text("'Cinzel-Bold', 'Cinzel', serif", 'font-weight="700"'), text("Cinzel", 'font-weight="700"')),
        (text("Alegreya-BoldItalic, Alegreya"), text("Alegreya", 'font-weight="bold" font-style="italic"')),
        (text("AlegreyaSans-Bold"), text("Alegreya Sans", 'font-weight="bold"')),
        (text("AlegreyaSans-Regular", 'font-weight="bold"'), text("Alegreya Sans", 'font-weight="bold"')),
    ],
)
def test_another_name_for_a_font_gives_that_font_without_a_word(draw, written, meant):
    card = draw(written)
    assert card.codes == []
    assert same(card, draw(meant))
