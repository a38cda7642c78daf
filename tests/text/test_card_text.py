"""Text on cards, measured on the real PDF and PNG."""

import json

import pytest
from fontmaker import bar_font
from pytest import approx

RED = (255, 0, 0)
SQUARE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0h10v10H0z" fill="red"/></svg>'
)
FILES = {"layouts/dot.svg": SQUARE, "fonts/bars.ttf": bar_font("Bars", {"a": 300, "b": 500, "c": 700})}


def card(text):
    return f"icons: {{dot: dot.svg}}\ncards: [{{name: One, text: {json.dumps(text, ensure_ascii=False)}}}]"


def box(attributes, size='width="120" height="100"'):
    return f'<text x="30" y="40" {size} {attributes}>{{{{ card.text | rich }}}}</text>'


def test_a_misspelt_font_is_an_error_with_its_near_match(draw):
    (finding,) = draw('\n<text x="20" y="40" font-family="Alegrya">Hello</text>').findings
    assert (finding["code"], finding["file"], finding["line"]) == ("unknown-font", "layouts/face.svg", 3)
    assert "`Alegreya`" in finding["hint"]


def test_a_system_font_is_never_used(draw):
    assert draw('<text x="20" y="40" font-family="DejaVu Sans">Hello</text>').codes == ["unknown-font"]


def test_a_missing_character_names_card_field_and_character(draw):
    (finding,) = draw(box('font-size="9"'), card("Gain a 龍."), FILES).findings
    assert (finding["severity"], finding["code"]) == ("error", "missing-glyph")
    assert all(part in finding["message"] for part in ("`one`", "`text`", "龍", "U+9F8D"))


def test_a_fallback_font_supplies_a_missing_character(draw):
    files = FILES | {"fonts/han.ttf": bar_font("Han", {"龍": 700})}
    drawn = draw(box('font-size="20"'), "fallback_fonts: [Han]\n" + card("龍"), files)
    assert [bar[2] for bar in drawn.pdf.bars()] == [approx(14, abs=0.5)]
    assert "龍" in drawn.text


SMALL_BOX = 'width="141.73" height="42.52"'  # 50 x 15 mm


def test_ten_lines_overflow_and_the_error_gives_the_height_needed(draw):
    text = "\n".join(["ab"] * 10)
    (finding,) = draw(box('font-size="9" min-font-size="7"', SMALL_BOX), card(text), FILES).findings
    assert finding["code"] == "text-overflow"
    assert all(part in finding["message"] for part in ("`one`", "84.0 pt", "29.6 mm", "15.0 mm"))


def test_five_lines_fit_at_the_largest_size_and_icons_shrink_too(draw):
    body = box('font-family="Bars" font-size="9" min-font-size="7"', SMALL_BOX)
    drawn = draw(body, card("c\nc\nc\nc\nc [dot]"), FILES)
    size = 42.52 / 5 / 1.2
    lines = drawn.pdf.bands()
    assert drawn.findings == [] and len(lines) == 5
    assert (lines[4][1] - lines[0][1]) / 4 == approx(1.2 * size, abs=0.06)
    _, top, _, bottom = drawn.pdf.box(RED)
    assert bottom - top == approx(0.95 * size, abs=0.3)


@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
@pytest.mark.parametrize(("text", "line"), [("[dot]", 0), ("a [dot] b", 0), ("aaaaaaaaaaa [dot] b", 1)])
def test_an_icon_sits_the_same_on_the_baseline_everywhere(draw, text, line, anchor):
    drawn = draw(box(f'font-family="Bars" font-size="10" text-anchor="{anchor}"'), card(text), FILES)
    left, top, right, bottom = drawn.png.box(RED)
    baseline = 40 + 9 + 12 * line
    assert (top, bottom) == approx((baseline - 8, baseline + 1.5), abs=0.3)
    assert left >= 29.8 and right <= 150.2
    if text == "[dot]":
        assert (left + right) / 2 == approx({"start": 35.15, "middle": 90, "end": 144.85}[anchor], abs=0.3)


def test_a_word_wider_than_its_box_is_an_error(draw):
    (finding,) = draw(box('font-family="Bars" font-size="10"'), card("a" * 13), FILES).findings
    assert finding["code"] == "text-overflow" and "130.0 pt" in finding["message"]


@pytest.mark.parametrize("name", ["Salt & Iron <2>", "{{ 7*7 }}", "&amp; <tspan>x</tspan>", "2*3*4 [x]"])
@pytest.mark.parametrize("expression", ["card.name", "card.name | rich"])
def test_a_name_prints_as_typed(draw, name, expression):
    body = f'<text x="20" y="40" font-size="9">{{{{ {expression} }}}}</text>'
    assert name in draw(body, f"cards: [{{id: a, name: {json.dumps(name)}}}]").text


def test_text_is_kerned_and_ligatures_stay_searchable(draw):
    text = '<text x="20" y="60" font-size="24" style="{}">AVATAR office</text>'
    kerned, plain = draw(text.format("")), draw(text.format("font-kerning:none"))
    assert kerned.pdf.box()[2] < plain.pdf.box()[2] - 2
    assert "AVATAR office" in kerned.text


def test_rich_text_uses_the_bold_and_italic_fonts(draw):
    data = draw(box('font-size="9"'), card("a **b** *c* ***d***"), FILES).sheet().read_bytes()
    assert all(f"Alegreya-{style}".encode() in data for style in ("Regular", "Bold", "Italic", "BoldItalic"))


def test_brackets_that_nearly_name_an_icon_warn_and_stay_text(draw):
    drawn = draw(box('font-size="9"'), card("Take [dots] or [something]"), FILES)
    assert drawn.codes == ["unknown-icon"] and "[dot]" in drawn.findings[0]["hint"]
    assert "Take [dots] or [something]" in drawn.text


@pytest.mark.parametrize(("align", "baseline"), [("top", 49), ("middle", 93), ("bottom", 137)])
def test_vertical_alignment(draw, align, baseline):
    drawn = draw(box(f'font-family="Bars" font-size="10" vertical-align="{align}"'), card("a"), FILES)
    assert drawn.png.box()[3] == approx(baseline, abs=0.3)


@pytest.mark.parametrize("height", ["2", "200%", "20px"])
def test_line_height(draw, height):
    drawn = draw(box(f'font-family="Bars" font-size="10" line-height="{height}"'), card("a\na"), FILES)
    first, second = drawn.png.bands()
    assert second[1] - first[1] == approx(20, abs=0.3)


def test_letter_spacing_and_justified_lines(draw):
    spaced = draw(box('font-family="Bars" font-size="10" letter-spacing="5"'), card("abc"), FILES)
    assert [bar[0] for bar in spaced.pdf.bars()] == approx([31, 46, 61], abs=0.3)
    justified = box('font-family="Bars" font-size="10" text-align="justify"')
    assert draw(justified, card("aaaa aaaa aaaa"), FILES).pdf.box()[2] == approx(143, abs=0.3)


def test_outlined_text_keeps_its_whole_fill(draw):
    style = 'font-family="Bars" font-size="40" stroke="red" stroke-width="4" paint-order="stroke"'
    drawn = draw(f'<text x="30" y="80" {style}>c</text>', files=FILES)
    assert drawn.pdf.box() == approx((34, 52, 42, 80), abs=0.4)
    assert drawn.pdf.box(RED) == approx((32, 50, 44, 82), abs=0.4)


@pytest.mark.parametrize(
    ("kind", "weight", "width"), [("otf", 400, 8), ("variable", 400, 8), ("variable", 900, 24)]
)
def test_postscript_and_variable_fonts(draw, kind, weight, width):
    files = {"fonts/own.otf": bar_font("Own", {"a": 500}, kind)}
    drawn = draw(
        f'<text x="30" y="80" font-family="Own" font-size="40" font-weight="{weight}">a</text>', files=files
    )
    for picture in (drawn.pdf, drawn.png):
        assert picture.bars() == [approx((34, width, 20), abs=0.5)]


def test_a_style_that_the_family_lacks_is_reported(draw):
    assert draw(box('font-family="Bars"'), card("**a**"), FILES).codes == ["missing-font-style"]


def test_right_to_left_text_starts_at_the_right_and_keeps_numbers_in_order(draw):
    files = FILES | {"fonts/he.ttf": bar_font("He", {"א": 200, "ב": 400, "1": 600, "2": 800})}
    bars = draw(box('font-family="He" font-size="20"'), card("אב 12"), files).pdf.bars()
    assert [bar[2] for bar in bars] == approx([12, 16, 8, 4], abs=0.5)
    assert bars[-1][0] == approx(132, abs=0.4)


def test_unspaced_text_wraps_and_no_line_starts_with_a_full_stop(draw):
    files = FILES | {"fonts/han.ttf": bar_font("Han", {"龍": 700, "。": 200})}
    drawn = draw(box('font-family="Han" font-size="20"'), card("龍" * 6 + "。"), files)
    assert [bottom - top for top, bottom in drawn.pdf.bands()] == approx([14, 14], abs=0.5)
    assert len(drawn.pdf.bars()) == 5


def test_text_in_a_shrinking_box_needs_both_sides(draw):
    assert draw('<text x="30" y="40" width="100" font-size="9">Hello</text>').codes == ["not-a-box"]


def test_hidden_text_is_neither_drawn_nor_judged(draw):
    drawn = draw('<text x="1" y="40" font-size="3" visibility="hidden">Hello</text>')
    assert drawn.findings == [] and "Hello" not in drawn.text


@pytest.mark.parametrize(("text", "codes"), [("**あ**", ["missing-font-style"]), ("あ", []), ("**♞**", [])])
def test_words_in_a_fallback_font_warn_of_a_style_that_it_lacks(draw, text, codes):
    drawn = draw(
        '<text x="20" y="40" font-size="10">{{ card.text | rich }}</text>',
        f"cards: [{{name: A, text: '{text}'}}]\nfallback_fonts: [Bars]",
        {"fonts/bars.ttf": bar_font("Bars", {"あ": 500, "♞": 500})},
    )
    assert drawn.codes == codes
