"""Columns, rows and the panels behind them."""

import pytest
from pictures import BLUE, RED
from PIL import Image
from pytest import approx
from support import as_png, run

PANEL = '<backdrop><rect width="100%" height="100%" fill="blue"/></backdrop>'
ROOM = 'x="20" y="30" width="140" height="200"'
FILES = {"layouts/wide.png": as_png(Image.new("RGB", (1600, 800), "red"))}
LONG = "word " * 60


def red(attributes=""):
    return f'<rect fill="red" {attributes}/>'


def blue(attributes=""):
    return f'<rect fill="blue" {attributes}/>'


def white(words, attributes=""):
    return f'<text font-size="10" fill="white" {attributes}>{words}</text>'


@pytest.mark.parametrize(
    ("options", "words", "box"),
    [
        ('padding="5"', "a", (20, 30, 160, 52)),
        ('padding="5" vertical-align="bottom"', "a<p>b</p>", (20, 192, 160, 230)),
        ('padding="1 2 9 4" vertical-align="middle"', "a", (20, 119, 160, 141)),
    ],
)
def test_a_panel_is_as_high_as_its_text(draw, options, words, box):
    card = draw(f"<column {ROOM} {options}>{PANEL}{white(words)}</column>")
    assert card.codes == [] and card.pdf.box(BLUE) == approx(box, abs=0.4)


def test_text_is_measured_in_the_style_that_it_inherits(draw):
    body = f'<style>.big{{font-size:20px}}</style><g class="big" line-height="2"><column {ROOM}>{PANEL}<text fill="white">a</text></column></g>'
    assert draw(body).png.box(BLUE)[3] == approx(70, abs=0.4)


@pytest.mark.parametrize(
    ("tag", "parts", "box"),
    [
        ("column", blue('height="10"') + red('height="20"'), (20, 44, 160, 64)),
        ("column", '<text font-size="10"> </text>' + red('height="20"'), (20, 30, 160, 50)),
        ("column", red('grow="1"') + blue('height="10"'), (20, 30, 160, 216)),
        ("column", red('grow="1"') + blue('grow="3" height="36"'), (20, 30, 160, 70)),
        ("column", '<g grow="1"/>' + red('height="20" width="50%" text-anchor="end"'), (90, 210, 160, 230)),
        ("column", '<image href="wide.png"/>', (20, 30, 160, 100)),
        ("column", '<image href="wide.png" grow="1" focus=""/>' + blue('height="96"'), (20, 30, 160, 130)),
        (
            "column",
            '<svg height="30"><rect y="50%" width="100%" height="50%" fill="red"/></svg>',
            (20, 45, 160, 60),
        ),
        ("column", '<circle cx="-70" cy="5" r="10" fill="red" text-anchor="middle"/>', (80, 30, 100, 50)),
        ("column", blue('height="10" y="-5"') + red('height="20" x="3"'), (23, 44, 163, 64)),
        ("column", f"<row>{PANEL}<text/></row>" + red('height="20"'), (20, 30, 160, 50)),
        ("row", blue('width="10"') + red('width="20" height="20"'), (34, 120, 54, 140)),
        ("row", red('grow="1"') + blue('width="36"'), (20, 30, 120, 230)),
        ("row", '<image href="wide.png" height="10"/>', (20, 125, 40, 135)),
        (
            "row",
            blue('width="36"') + f"<column grow='1'>{red('height=' + repr('20'))}</column>",
            (60, 120, 160, 140),
        ),
    ],
)
def test_where_a_part_lies(draw, tag, parts, box):
    card = draw(f'<{tag} {ROOM} gap="4">{parts}</{tag}>', files=FILES)
    assert card.codes == [] and card.png.box(RED) == approx(box, abs=0.4)


def test_a_row_without_a_width_is_anchored_as_text_is_and_hugs_its_words(draw):
    label = draw(f'<row x="90" y="30" padding="6" text-anchor="middle">{PANEL}{white("HHHH")}</row>').png.box(
        BLUE
    )
    left, _, right, _ = draw('<text x="90" y="50" font-size="10" text-anchor="middle">HHHH</text>').png.box()
    assert label == approx((left - 6, 30, right + 6, 54), abs=0.8)


def test_text_shrinks_to_leave_the_picture_its_least_and_spares_a_title_with_a_height(draw):
    title = '<text height="14" font-size="10" min-font-size="6" fill="blue">H</text>'
    rest = red('grow="1" height="130"') + f'<text font-size="10" min-font-size="6">{LONG}</text>'
    card, alone = draw(f"<column {ROOM}>{title}{rest}</column>"), draw(f"<column {ROOM}>{title}</column>")
    assert card.codes == [] and card.png.box()[3] <= 230.2
    assert card.png.box(RED)[3] == approx(174, abs=8) and card.png.box(RED)[3] > 173.6
    assert card.png.box(BLUE) == alone.png.box(BLUE)


def test_parts_that_cannot_fit_are_one_error_and_a_draft_prints_them_marked(draw):
    card = draw(
        f'\n<column x="20" y="30" width="140" height="30"><text font-size="10">{LONG}</text></column>'
    )
    (finding,) = card.findings
    assert (finding["code"], finding["line"]) == ("text-overflow", 3) and "has 30.0 pt" in finding["message"]
    result = run(card.root, "build", "--draft", "-t", "svg")
    assert result.exit_code == 0 and "warning[text-overflow]" in result.output
    assert "#cc0059" in next((card.root / "build").rglob("*.svg")).read_text()


def test_a_draft_keeps_its_words_legible_where_shrinking_them_would_not_help(draw):
    parts = '<text font-size="20">HHHH</text>' + red('height="210"')
    result = run(draw(f"<column {ROOM}>{parts}</column>").root, "build", "--draft", "-t", "png")
    assert result.exit_code == 0 and "text-overflow" in result.output and "small-type" not in result.output


def test_a_filter_on_a_column_draws_it_in_the_same_place(draw):
    column = f'<column {ROOM} filter="url(#f)">{PANEL}{white("a")}</column>'
    assert draw('<filter id="f"><feOffset/></filter>' + column).png.box(BLUE) == approx(
        (20, 30, 160, 42), abs=0.4
    )


@pytest.mark.parametrize(
    ("part", "code"),
    [
        (red('grow="lots"'), "bad-svg"),
        (red('height="-2"'), "bad-svg"),
        ('<row padding="1 2 3 4 5"><text>a</text></row>', "bad-svg"),
        ('<image href="gone.png"/>', "missing-file"),
        ("<text>\u2603</text>", "missing-glyph"),
        ("<cirle/>", "unsupported-svg"),
        ('<rect height="5" grwo="1"/>', "unknown-attribute"),
    ],
)
def test_a_fault_in_a_part_is_reported_once_at_its_line(draw, part, code):
    findings = draw(f"<column {ROOM}>\n{part}</column>").findings
    assert [(it["code"], it["line"]) for it in findings] == [(code, 3)]


def test_deep_nesting_ends_quickly(draw):
    text = f'<text font-size="10" min-font-size="1">{LONG}</text>'
    nested = f'<row>{text}<column grow="1">' * 14 + text + "</column></row>" * 14
    assert {"limit", "text-overflow"} & set(draw(f"<column {ROOM}>{nested}</column>").codes)


def test_a_part_that_becomes_a_bitmap_is_measured_whole(draw):
    """Before it has its place, most of this disc lies off the card."""
    fade = '<radialGradient id="fade"><stop stop-color="red"/><stop offset="1" stop-color="red" stop-opacity=".9"/></radialGradient>'
    parts = '<circle r="30" fill="url(#fade)"/>' + blue('width="10" height="60"')
    picture = draw(f'{fade}<row x="20" y="30" width="140">{parts}</row>').png
    assert picture.box(RED) == approx((20, 30, 80, 90), abs=0.6)
    assert picture.box(BLUE) == approx((80, 30, 90, 90), abs=0.6)
