"""Art as editors save it."""

import base64

import pytest
from pictures import BLUE, GREEN, PLACE, RED, WHITE, halves, near
from pytest import approx
from support import as_png, svg


def art(body, root=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {names} viewBox="0 0 100 100" {root}>{body}</svg>'


WHOLE = 'width="100" height="100"'
DOT = "data:image/png;base64," + base64.b64encode(as_png(halves((500, 500)))).decode()
# Each has whether it can stay vector, and colours at points of its own.
LOOKS = {
    "classes": (
        f'<style>.a{{fill:#f00}} .b .a{{fill:#00f}}</style><rect class="a" {WHOLE}/><g class="b"><circle class="a" r="30"/></g>',
        True,
        {(80, 80): RED, (10, 10): BLUE},
    ),
    "clip": (
        f'<clipPath id="c"><circle cx="50" cy="50" r="30"/></clipPath><rect {WHOLE} fill="red" clip-path="url(#c)"/>',
        True,
        {(50, 50): RED, (25, 25): WHITE},
    ),
    "paint order": (
        '<rect x="30" y="30" width="40" height="40" fill="red" stroke="blue" stroke-width="20" paint-order="stroke"/>',
        True,
        {(35, 50): RED, (25, 50): BLUE},
    ),
    "symbol": (
        f'<symbol id="s" opacity=".5"><rect {WHOLE} fill="red"/></symbol><use xlink:href="#s"/>',
        True,
        {(50, 50): (255, 128, 128)},
    ),
    "gradient in currentColor": (
        '<linearGradient id="g" color="blue"><stop stop-color="red"/><stop offset=".5" stop-color="currentColor"/>'
        f'</linearGradient><rect {WHOLE} fill="url(#g)"/>',
        True,
        {(80, 50): BLUE},
    ),
    "blur": (
        '<filter id="f" x="-1" width="3"><feGaussianBlur stdDeviation="5 0"/></filter>'
        '<rect width="50" height="100" fill="red" filter="url(#f)"/>',
        False,
        {(25, 50): RED, (50, 50): (255, 128, 128), (80, 50): WHITE},
    ),
    "mask": (
        f'<mask id="m"><rect width="50" height="100" fill="#fff"/></mask><rect {WHOLE} fill="red" mask="url(#m)"/>',
        False,
        {(25, 50): RED, (75, 50): WHITE},
    ),
    "pattern": (
        '<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse"><path d="M0 0h10v20H0z" fill="red"/>'
        f'</pattern><rect {WHOLE} fill="url(#p)"/>',
        False,
        {(45, 50): RED, (55, 50): WHITE},
    ),
    "picture as a fill": (
        '<rect width="100" height="100" fill="url(#p)"/><defs><pattern id="p" width="1" height="1" '
        'patternContentUnits="objectBoundingBox"><use xlink:href="#i" transform="scale(.002)"/></pattern>'
        f'<image id="i" width="500" height="500" xlink:href="{DOT}"/></defs>',
        False,
        {(25, 50): RED, (75, 50): BLUE},
    ),
    "picture in a filter": (
        f'<filter id="f" x="0" y="0" width="1" height="1"><feImage xlink:href="{DOT}"/></filter>'
        f'<rect {WHOLE} filter="url(#f)"/>',
        False,
        {(25, 50): RED, (75, 50): BLUE},
    ),
    "isolated blend": (
        f'<rect {WHOLE} fill="red"/><g style="isolation:isolate"><rect width="50" height="100" fill="#ff0"/>'
        f'<rect {WHOLE} fill="#0ff" style="mix-blend-mode:multiply"/></g>',
        False,
        {(25, 50): GREEN, (75, 50): (0, 255, 255)},
    ),
    "fade": (
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="red" stop-opacity="0"/>'
        f'</linearGradient><rect {WHOLE} fill="url(#g)"/>',
        False,
        {(50, 50): (255, 128, 128)},
    ),
}


@pytest.mark.parametrize("in_layout", [False, True], ids=["art file", "layout"])
@pytest.mark.parametrize("look", LOOKS)
def test_svg_looks_as_in_an_editor_and_a_bitmap_is_reported(draw, look, in_layout):
    body, vector, points = LOOKS[look]
    if in_layout:
        drawn = draw(
            layout=svg(
                f'<g transform="translate(40 40)">{body}</g>', 'xmlns:xlink="http://www.w3.org/1999/xlink"'
            )
        )
    else:
        drawn = draw(PLACE.format("a.svg", ""), files={"layouts/a.svg": art(body)})
    assert drawn.codes == ([] if vector else ["rasterised"])
    assert (b"/Image" in drawn.sheet().read_bytes().replace(b"/ImageB /ImageC /ImageI", b"")) != vector
    for (x, y), colour in points.items():
        assert drawn.pdf.at(40 + x, 40 + y) == near(colour)
        assert drawn.png.at(40 + x, 40 + y) == near(colour)


def test_art_that_our_vectors_would_misdraw_becomes_a_bitmap(draw):
    dot = '<path d="M50 50h0" stroke="red" stroke-width="40" stroke-linecap="square"/>'
    drawn = draw(PLACE.format("a.svg", ""), files={"layouts/a.svg": art(dot)})
    assert drawn.codes == ["rasterised"]
    assert drawn.pdf.box(RED) == approx((70, 70, 110, 110), abs=0.5)


def test_icons_that_define_one_id_keep_their_own_looks(draw):
    icon = '<linearGradient id="a"><stop stop-color="{}"/></linearGradient><rect {} fill="url(#a)"/>'
    files = {f"layouts/{name}.svg": art(icon.format(name, WHOLE)) for name in ("red", "blue")}
    body = '<text x="20" y="100" font-size="30">{{ "[red][blue]" | rich }}</text>'
    drawn = draw(body, "icons: {red: red.svg, blue: blue.svg}\ncards: [{name: One}]", files)
    assert (drawn.pdf.at(35, 90), drawn.pdf.at(65, 90)) == (RED, BLUE)


def test_art_takes_the_colour_of_its_place_and_its_root_background(draw):
    files = {"layouts/a.svg": art('<circle r="50" fill="currentColor"/>', 'style="background-color:red"')}
    drawn = draw(PLACE.format("a.svg", 'color="blue"'), files=files)
    assert [drawn.pdf.at(*point) for point in ((50, 50), (130, 130), (150, 150))] == [BLUE, RED, WHITE]


@pytest.mark.parametrize(
    ("style", "codes"),
    [
        ("background: #00f", ["not-drawn"]),
        ("background-image: linear-gradient(red, blue)", ["not-drawn"]),
        ("background: none", []),
        ("enable-background: new 0 0 100 100", []),
    ],
)
def test_a_background_that_art_asks_for_is_not_left_out_in_silence(draw, style, codes):
    files = {"layouts/a.svg": art('<circle r="50" fill="red"/>', f'style="{style}"')}
    drawn = draw(PLACE.format("a.svg", ""), files=files)
    assert [(it["code"], it["file"]) for it in drawn.findings] == [(it, "layouts/a.svg") for it in codes]
    assert [drawn.pdf.at(*point) for point in ((50, 50), (130, 130))] == [RED, WHITE]


def test_one_ink_takes_the_stand_in_and_greys_the_rest(draw):
    files = {"layouts/a.svg": art(f'<rect {WHOLE} fill="red"/>'), "layouts/a.bw.svg": art('<circle r="50"/>')}
    drawn = draw(PLACE.format("a.svg", "") + '<circle cx="90" cy="200" r="9" fill="red"/>', files=files)
    assert (drawn.bw.at(50, 50), drawn.bw.at(130, 130)) == ((0, 0, 0), WHITE)
    assert drawn.bw.at(90, 200) == near((76, 76, 76), 2)


def test_missing_art_names_the_card_and_the_near_match(draw):
    game, files = "cards: [{name: One, art: wolv.png}]", {"layouts/wolf.png": as_png(halves())}
    (finding,) = draw(PLACE.format("{{ card.art }}", ""), game, files).findings
    assert (finding["code"], finding["line"], finding["cards"]) == ("missing-file", 2, ["one"])
    assert "wolf.png" in finding["hint"]
