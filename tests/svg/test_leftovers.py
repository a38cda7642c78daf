"""What editors leave in a file. Only what would change the card is an error."""

import pytest
from pictures import BLUE, RED, WHITE, near
from pytest import approx
from support import svg

NAMES = (
    'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'inkscape:version="1.2"'
)
BLOCK = '<rect x="40" y="40" width="40" height="40" fill="red" {}/>'
MASKED = '<mask id="m"><rect width="180" height="252" fill="#fff"/></mask><g mask="url(#m)">{}</g>'
PLACED = '<image href="art.svg" width="180" height="252"/>'
REGION = '<flowRegion><rect x="{}" y="100" width="{}" height="{}"/></flowRegion>'


@pytest.fixture(params=["layout", "bitmap in a layout", "art", "bitmap art"])
def saved(request, draw):
    """Draws a body in each of the four ways that SVG is drawn."""

    def saved(body, root=""):
        file = svg(MASKED.format(body) if "bitmap" in request.param else body, f"{NAMES} {root}")
        return draw(PLACED, files={"layouts/art.svg": file}) if "art" in request.param else draw(layout=file)

    return saved


def faults(card):
    return [finding["code"] for finding in card.findings if finding["severity"] != "note"]


HARMLESS = """
<text x="20" y="150" font-family="Gone"> <tspan rotate="9"/></text>
<text x="-300" y="150" font-family="Gone">A note beside the page</text>
<text x="20" y="400" rotate="9">龍</text>
<text x="20" y="150" font-family="Gone" visibility="hidden">Hidden</text>
<g display="none"><text x="20" y="150" font-family="Gone">Hidden</text></g>
<g opacity="0"><image href="gone.png" width="50" height="50"/></g>
<flowRoot><flowRegion><path d="M0 0h9v9z"/></flowRegion><flowPara/></flowRoot>
<flowRoot><flowRegion><rect x="400" width="9" height="9"/></flowRegion><flowPara>Too long</flowPara></flowRoot>
<image href="file:///C:/sketch.png" x="300" width="50" height="50"/>
<defs><text font-family="Gone">Unused</text><image href="gone.png"/><meshgradient id="mesh"/>
  <filter id="old"><feBlend in2="BackgroundImage"/></filter></defs>
<rect x="-90" width="20" height="20" fill="url(#mesh)"/>
<g filter="url(#old)"><rect x="-90" width="20" height="20"/></g>
<path id="path1234"/><use xlink:href="#path4321"/><foreignObject width="9" height="9"/>
<rect x="100" y="100" width="20" height="20" fill="url(#linearGradient4321)"/>
<rect x="100" y="130" width="20" height="20" fill="url(#SVGID_2_)"/>
"""


def test_what_would_not_show_is_no_fault(saved):
    leftovers = 'clip-path="url(#clipPath77)" transform="translate(0)" style="transform-box:fill-box;solid-color:#000"'
    card = saved(HARMLESS + BLOCK.format(leftovers))
    assert faults(card) == []
    assert card.png.box(RED) == approx((40, 40, 80, 80), abs=0.5)
    assert not card.png.where().any()


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ('<text x="-60" y="150" font-family="Gone">It reaches the card</text>', "unknown-font"),
        (
            '<text id="t" x="420" y="150" font-family="Gone">Clone</text><use xlink:href="#t" x="-400"/>',
            "unknown-font",
        ),
        (
            '<filter id="f" x="-20" width="40"><feOffset dx="-400"/></filter>'
            '<g filter="url(#f)"><text x="420" y="150" font-family="Gone">Moved</text></g>',
            "unknown-font",
        ),
        ('<text x="20" y="150" rotate="0 30">Turned</text>', "unsupported-svg"),
        ('<image href="gone.png" x="170" width="50" height="50"/>', "missing-file"),
        ('<foreignObject width="90" height="90"><p>Words</p></foreignObject>', "unsupported-svg"),
    ],
    ids=["reaching", "cloned", "moved", "turned", "picture", "html"],
)
def test_what_would_show_is_still_an_error(saved, body, code):
    assert set(faults(saved(body))) == {code}


def test_text_beside_the_page_of_a_typed_layout_is_pointed_out(draw):
    assert draw('<text x="20" y="1500">Lost</text>').codes == ["outside-safe-area"]


def test_a_stand_in_font_is_reported_wherever_it_is(saved):
    assert faults(saved('<text x="20" y="150" font-family="Gone, serif">Words</text>')) == ["font-stand-in"]


def test_a_mistyped_id_is_not_taken_for_a_leftover(draw):
    assert draw(layout=svg(BLOCK.format('clip-path="url(#window)"'), NAMES)).codes == ["bad-svg"]


def test_text_needs_only_the_fonts_that_its_letters_use(draw):
    card = draw(
        '<text x="20" y="60" font-family="Gone"><tspan font-family="serif" rotate="0 0">Elm</tspan> <tspan font-family="serif">Oak</tspan></text>'
    )
    assert card.codes == [] and "Elm Oak" in card.text


def test_a_clip_takes_its_rule_from_the_root(saved):
    ring = '<clipPath id="c"><path d="M40 40h40v40H40zM50 50h20v20H50z"/></clipPath>'
    card = saved(ring + BLOCK.format('clip-path="url(#c)"'), 'style="clip-rule:evenodd"')
    assert (card.png.at(45, 45), card.png.at(60, 60)) == (RED, WHITE)


def test_a_group_clips_as_in_inkscape(saved):
    clip = '<clipPath id="c"><g transform="translate(40 40)"><rect width="20" height="20"/></g></clipPath>'
    assert saved(clip + BLOCK.format('clip-path="url(#c)"')).png.box(RED) == approx((40, 40, 60, 60), abs=0.5)


def test_an_older_inkscapes_blend_mode_blends(saved):
    blend = (
        '<filter id="f" inkscape:collect="always"><feBlend mode="multiply" in2="BackgroundImage"/></filter>'
    )
    under = '<rect x="40" y="40" width="40" height="40" fill="#f0f"/>'
    card = saved(f'{blend}{under}<rect x="60" y="40" width="40" height="40" fill="#0ff" filter="url(#f)"/>')
    assert (card.png.at(70, 60), card.png.at(90, 60)) == (near(BLUE), near((0, 255, 255)))


def test_a_clone_gives_its_text_its_own_colour(saved):
    card = saved(
        '<defs><text id="t" x="40" y="90" font-size="60">H</text></defs><use xlink:href="#t" fill="red"/>'
    )
    assert card.png.where(RED).any() and not card.png.where().any()


def test_figmas_wide_gamut_colour_gives_way_to_its_srgb_one(draw):
    assert draw(BLOCK.format('style="fill:#00f;fill:color(display-p3 0 0 .96)"')).png.at(60, 60) == BLUE


@pytest.mark.parametrize(("version", "pitch"), [("1.2", 20), ("0.91", 14)])
@pytest.mark.parametrize("line", ["flowPara", "flowLine"])
def test_flowed_lines_are_spaced_as_that_inkscape_spaced_them(draw, version, pitch, line):
    lines = f'<{line} style="font-size:10px;line-height:140%">HH</{line}>' * 2
    body = (
        f'<flowRoot style="font-size:16px;line-height:125%">{REGION.format(20, 100, 100)}{lines}</flowRoot>'
    )
    first, second = draw(layout=svg(body, NAMES.replace("1.2", version))).png.bands()
    assert second[0] - first[0] == approx(pitch, abs=0.4)


@pytest.mark.parametrize(("height", "codes"), [(37, []), (35, ["text-overflow"])])
def test_a_frame_holds_as_much_as_in_inkscape(draw, height, codes):
    text = f'<flowRoot style="font-size:20px;line-height:2">{REGION.format(20, 100, height)}<flowPara>Elm</flowPara></flowRoot>'
    assert draw(layout=svg(text, NAMES)).codes == codes


@pytest.mark.parametrize("size", ["", 'style="font-size:medium"'])
def test_inkscapes_default_type_is_12_pixels(saved, size):
    plain, given = (saved(f'<text x="20" y="60" {it}>Hall</text>') for it in (size, 'font-size="12"'))
    assert (plain.png.pixels == given.png.pixels).all()


def test_a_frames_alignment_may_be_on_its_words(draw):
    frame = '<defs><rect id="r" x="20" y="100" width="140" height="60"/></defs>'
    words = '<tspan x="99" y="110"><tspan style="text-align:end;text-anchor:end">HH</tspan></tspan>'
    card = draw(layout=svg(f'{frame}<text style="shape-inside:url(#r)">{words}</text>', NAMES))
    assert card.png.box()[2] == approx(160, abs=1)


def test_each_flowed_paragraph_has_its_own_alignment(draw):
    lines = '<flowPara style="text-align:end">HH</flowPara><flowPara/><flowPara>HH</flowPara>'
    left, _, right, _ = draw(
        layout=svg(f"<flowRoot>{REGION.format(20, 140, 90)}{lines}</flowRoot>", NAMES)
    ).png.box()
    assert (left, right) == approx((20, 160), abs=1)


def test_text_on_a_path_forgets_where_it_stood(saved):
    text = '<path id="p" d="M30 80h120"/><text x="60" y="9"><textPath xlink:href="#p">HH</textPath></text>'
    assert saved(text).png.box()[0] == approx(30, abs=1)


ILLUSTRATOR = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg">
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
  <!ENTITY st0 "fill:#F00;font-family:'Cinzel';">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" baseProfile="basic" x="0px" y="0px" viewBox="0 0 180 252">
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self"><rect x="40" y="40" width="40" height="40" style="&st0;"/>%s</g></switch></svg>"""


@pytest.mark.parametrize(
    "layout", [None, svg(PLACED), svg('{% include "art.svg" %}')], ids=["layout", "art", "part"]
)
def test_illustrators_entities_are_read_and_lines_keep_their_numbers(draw, layout):
    def card(more):
        return draw(layout=layout or ILLUSTRATOR % more, files={"layouts/art.svg": ILLUSTRATOR % more})

    assert card("").codes == []
    assert card("").png.box(RED) == approx((40, 40, 80, 80), abs=0.5)
    assert [finding["line"] for finding in card("<blink/>").findings] == [9]


@pytest.mark.parametrize(
    ("entities", "code"),
    [('<!ENTITY b "x"><!ENTITY a "&b;&b;">', "bad-svg"), (f'<!ENTITY a "{"x" * 30_000}">', "limit")],
    ids=["nested", "long"],
)
def test_entities_cannot_multiply(draw, entities, code):
    assert draw(layout=f"<!DOCTYPE svg [{entities}]>" + svg(f"<desc>{'&a;' * 1000}</desc>")).codes == [code]
