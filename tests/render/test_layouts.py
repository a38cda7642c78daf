"""Layouts as templates, and as Inkscape saves them."""

import pytest
from fontmaker import bar_font
from pytest import approx
from support import svg

RED = (255, 0, 0)
MM = 72 / 25.4
BARS = {"fonts/bars.ttf": bar_font("Bars", {"a": 500})}
INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9" version="1.1" xml:space="preserve"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns="http://www.w3.org/2000/svg" xmlns:svg="http://www.w3.org/2000/svg"><sodipodi:namedview
     id="view" pagecolor="#ffffff" /><defs><rect x="40" y="40" width="100" height="200" id="frame" /></defs><g
     inkscape:label="Layer 1" inkscape:groupmode="layer">TEXT</g></svg>
"""
TYPE = "font-family:Bars;-inkscape-font-specification:'Bars, Normal';line-height:1.25;stroke:none"


def inkscape(draw, text, name="aaa aaa aaa"):
    return draw(game=f"cards: [{{name: {name}}}]", files=BARS, layout=INKSCAPE.replace("TEXT", text))


def test_inkscape_text_is_styled_and_anchored(draw):
    drawn = inkscape(
        draw,
        f'<text style="font-size:4px;{TYPE}" x="30" y="20"><tspan sodipodi:role="line" '
        'style="text-align:center;text-anchor:middle;fill:#ff0000" x="30" y="20">{{ card.name }}</tspan></text>',
        "aaa",
    )
    assert drawn.findings == []
    assert drawn.pdf.box(RED) == approx((24.4 * MM, 18 * MM, 33.2 * MM, 20 * MM), abs=0.4)


def test_inkscape_flowed_text_wraps_in_its_frame_though_the_tag_was_cut(draw):
    drawn = inkscape(
        draw,
        f'<text transform="scale(0.25)" style="font-size:16px;{TYPE};white-space:pre;shape-inside:url(#frame)">'
        '<tspan x="40" y="55">{{ card.name | </tspan><tspan x="40" y="75">default(&quot;a&quot;) }}</tspan></text>',
    )
    assert drawn.findings == []
    assert [bottom for _, bottom in drawn.pdf.bands()] == approx(
        [y * MM for y in (13.7, 18.7, 23.7)], abs=0.4
    )


def test_inkscape_inline_size_wraps_from_its_first_baseline(draw):
    drawn = inkscape(
        draw,
        f'<text style="font-size:4px;{TYPE};white-space:pre;inline-size:30" x="10" y="20">'
        '<tspan x="10" y="20">{{ card.name }}</tspan></text>',
    )
    assert [bottom for _, bottom in drawn.pdf.bands()] == approx([20 * MM, 25 * MM], abs=0.4)


def test_a_layout_with_its_own_bleed_is_centred_on_the_card(draw):
    root = '<svg xmlns="http://www.w3.org/2000/svg" width="2.75in" height="3.75in" viewBox="0 0 275 375">'
    drawn = draw(layout=f'{root}<rect x="112.5" y="162.5" width="50" height="50" fill="red"/></svg>')
    assert drawn.pdf.box(RED) == approx((72, 108, 108, 144), abs=0.3)


def test_macros_are_shared_and_a_fault_is_found_in_the_file_that_has_it(draw):
    parts = '{% macro dot(r) %}\n\n<circle cx="90" cy="90" r="{{ r }}" fill="red"/>{% endmacro %}'
    use = '{{% from "parts.svg" import dot %}}{{{{ dot({}) }}}}'
    assert draw(use.format(10), files={"layouts/parts.svg": parts}).png.box(RED) == approx(
        (80, 80, 100, 100), abs=0.3
    )
    (finding,) = draw(use.format("'wide'"), files={"layouts/parts.svg": parts}).findings
    assert (finding["code"], finding["file"], finding["line"]) == ("bad-svg", "layouts/parts.svg", 3)


def test_a_dot_reads_a_field_and_a_call_reads_a_mapping(draw):
    loop = "{% for id, suit in suits.items() %}{{ id }}{% endfor %}"
    body = f"<text x='20' y='40'>{{{{ card.items }}}} {loop} {{{{ {{'a': 1}}.get('b', 7) }}}}</text>"
    assert "rope sun 7" in draw(body, "suits: {sun: {}}\ncards: [{name: One, suit: sun, items: rope}]").text


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("<text>{{ card.nmae }}</text>", "unknown-field", "`name`"),
        ("<text>{{ crad.name }}</text>", "unknown-field", "`card`"),
        ("<text>{{ suit.name }}</text>", "unknown-field", "no suit"),
        ("<text>{{ card.name }</text>", "bad-template", "closed"),
        ("<text>{{ card.name | rihc }}</text>", "bad-template", "rihc"),
        ("<text>{{ 1 / 0 }}</text>", "bad-template", "zero"),
        ("<text>Salt & iron</text>", "bad-svg", "&amp;"),
        ('<rect width="9" height="9" fill="#12"/>', "bad-svg", "colour"),
        ('<rect width="9" height="9" fill="url(#gone)"/>', "bad-svg", "gone"),
        ('<path d="M0 0 L5"/>', "bad-svg", "path data"),
        ('<g transform="rotat(4)"/>', "bad-svg", "rotate"),
        ('<cirle r="4"/>', "unsupported-svg", "`circle`"),
        ("<text><rect/></text>", "unsupported-svg", "<tspan>"),
        ('<circle cx="90" cy="90" r="4" fil="red"/>', "unknown-attribute", "`fill`"),
        ('{% include "gone.svg" %}', "missing-file", "gone.svg"),
    ],
)
def test_a_fault_has_its_line_and_a_remedy(draw, body, code, words):
    (finding,) = draw("\n\n" + body).findings
    assert (finding["code"], finding["file"], finding["line"]) == (code, "layouts/face.svg", 4)
    assert words in finding["message"] + finding["hint"]


def test_a_layout_saved_on_windows_reads_the_same(draw):
    layout = ("\ufeff" + svg('<text x="20" y="40">Épée\n of {{ card.name }}</text>')).replace("\n", "\r\n")
    assert "Épée of One" in draw(layout=layout.encode()).text


def test_a_typed_decimal_keeps_its_places_and_a_worked_one_is_rounded(draw):
    game = "cards: [{table: t.csv, typed: 3.14159}]"
    files = {"cards/t.csv": "name;odds;tiny;third\nOne;0,0625;0,0004;0,333333333333333\n"}
    body = '<text x="12" y="40" font-size="7">{{ card.typed }} {{ card.odds }} {{ card.tiny }} {{ card.third }}</text>'
    assert "3.14159 0.0625 0.0004 0.333" in draw(body, game, files).text.splitlines()


def test_a_tag_whose_name_ends_its_line_is_located(draw):
    (finding,) = draw('<rect width="5" height="5"/>\n<text\n  font-family="Nowhere">a</text>').findings
    assert (finding["file"], finding["line"]) == ("layouts/face.svg", 3)


def test_values_are_escaped_unless_the_layout_says_otherwise(draw):
    game = """cards: [{name: '<rect x="60" y="60" width="9" height="9" fill="red"/>'}]"""
    raw = draw("{% autoescape false %}{{ card.name }}{% endautoescape %}", game)
    assert raw.png.at(64, 64) == RED
    assert "<rect" in draw('<text x="12" y="30" font-size="6">{{ card.name }}</text>', game).text


def test_a_picture_linked_by_a_field_in_inkscape(draw):
    art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/></svg>'
    link = '<image href="art/%7B%7B%20card.id%20%7D%7D.svg" x="10" y="10" width="10" height="10"/>'
    drawn = draw(files={"layouts/art/one.svg": art}, layout=INKSCAPE.replace("TEXT", link))
    assert drawn.png.at(15 * MM, 15 * MM) == RED


@pytest.mark.parametrize(("name", "printed"), [("A", "Pay two coins now"), ("B", "Pay now")])
def test_a_condition_may_wrap_in_flowed_text(draw, name, printed):
    text = (
        '<text style="font-size:4px;white-space:pre;inline-size:50" x="6" y="20"><tspan\n x="6"\n y="20">'
        'Pay {% if card.name == &quot;A&quot; %}two </tspan><tspan x="6" y="25"><tspan style="font-weight:bold">'
        'coins </tspan></tspan><tspan x="6" y="30">{% endif %}now</tspan></text>'
    )
    assert printed in inkscape(draw, text, name).text


@pytest.mark.parametrize(
    ("colours", "seen"),
    [
        ("'red', 'white', 0.8", (255, 204, 204)),
        ("'red', 'transparent'", (127, 0, 127)),
        ("'transparent', 'red', 0.25", (64, 0, 191)),
        ("'#ff000080', '#00ff0080'", (64, 64, 127)),
        ("'red', 'transparent', 1", (0, 0, 255)),
    ],
)
def test_a_mix_is_as_see_through_as_its_colours(draw, colours, seen):
    square = '<rect x="40" y="40" width="50" height="50" fill="{}"/>'
    drawn = draw(square.format("blue") + square.format("{{ mix(" + colours + ") }}"))
    assert drawn.pdf.at(60, 60) == pytest.approx(seen, abs=2)
