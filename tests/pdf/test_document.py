"""A face in a PDF looks as it does in pixels, and its text is text."""

import io

import numpy
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from PIL import Image, ImageFilter
from support import as_png, build, make_game, page_images, page_texts, svg

STOPS = "".join(
    f'<stop offset="{offset}" stop-color="{colour}"/>'
    for offset, colour in ((0.2, "#c30"), (0.5, "#eeb"), (0.5, "#037"))
)
BOX = 'x="30" y="40" width="110" height="150"'
DRAWINGS = {
    "dashes": '<path d="M30 40H150V200" fill="none" stroke="teal" stroke-width="9" stroke-dasharray="14 8 3" '
    'stroke-dashoffset="-5"/><path d="M30 90H120" stroke="red" stroke-width="9" stroke-linecap="round"/>',
    "mitre": '<defs><path id="a" d="M60 150L75 90L90 150" fill="none" stroke="navy" stroke-width="12" '
    'stroke-miterlimit="9"/></defs><use href="#a"/><use href="#a" x="50"/>',
    "even-odd": '<path d="M20 20H160V200H20ZM60 60H120V150H60Z" fill-rule="evenodd" fill="purple"/>',
    "linear": f'<linearGradient id="g" x2="1" y2="1">{STOPS}</linearGradient><rect {BOX} fill="url(#g)"/>',
    "radial": f'<radialGradient id="g" fx=".3">{STOPS}</radialGradient><rect {BOX} fill="url(#g)"/>',
    "gradient stroke": f'<linearGradient id="g">{STOPS}</linearGradient><g transform="rotate(9) scale(.9)">'
    f'<rect {BOX} fill="none" stroke="url(#g)" stroke-width="16"/></g>',
    "clip": f'<clipPath id="c"><circle cx="90" cy="90" r="50"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
    "tiny units": '<path transform="scale(20000)" d="M.0012 .0013L.0074 .0031L.0036 .0094Z" fill="green"/>',
    "alpha": f'<rect {BOX} fill="red"/><circle cx="60" cy="60" r="40" fill-opacity=".4" stroke="blue" '
    'stroke-opacity=".5" stroke-width="14"/>',
    "group opacity": f'<g opacity=".5"><rect {BOX} fill="red"/><circle cx="60" cy="60" r="40"/></g>',
    "blend": f'<rect {BOX} fill="gold"/><circle cx="60" cy="60" r="40" fill="teal" '
    'style="mix-blend-mode:difference"/>',
    "picture": f'<rect width="90" height="252" fill="gold"/>'
    f'<image href="art.png" {BOX} transform="rotate(5)"/>',
    "text": '<text x="14" y="80" font-size="30">AVATAR, fifty</text>'
    '<text x="14" y="140" font-size="34" letter-spacing="3" fill="#a00">'
    "To x\u0323\u0301 q\u0308 W\u0303!</text>",
}


def fading_picture():
    ramp = Image.linear_gradient("L").resize((600, 800))
    return as_png(Image.merge("RGBA", [ramp, ramp.rotate(180), ramp.point(lambda _: 90), ramp.rotate(180)]))


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_pdf_matches_the_picture(tmp_path, name):
    files = {"layouts/art.png": fading_picture()} if name == "picture" else {}
    root = make_game(tmp_path, "cards: [{id: one}]", svg(DRAWINGS[name]), files)
    out = build(root, "-t", "home", "-t", "png", "--paper", "letter") / "game"
    sheet = page_images(out / "home/game-home-letter.pdf", 150)[0]
    with Image.open(out / "png/one.png") as png:  # both from 9 pt inside the trim, clear of the marks
        pictures = [png.convert("RGB").crop((75, 75, 750, 1050)), sheet.crop((94, 56, 431, 544))]
    wanted, got = (
        numpy.asarray(p.resize((162, 234)).filter(ImageFilter.BoxBlur(2))).astype(int) for p in pictures
    )
    assert wanted.min() < 150
    assert abs(wanted - got).max() < 55  # readers snap the edges of gradients and pictures to pixels
    assert abs(wanted - got).mean() < 2


def test_ligatures_and_accents_can_be_searched(tmp_path):
    words = "The fifth office, Épée x\u0323\u0301 (a\\b)"
    layout = svg('<text x="12" y="20" width="156" height="60" font-size="9">{{ card.name }}</text>')
    out = build(
        make_game(tmp_path, f"cards: [{{id: a, name: '{words}'}}]", layout), "-t", "bw", "--paper", "a4"
    )
    text = page_texts(out / "game/bw/game-bw-a4.pdf")[0]
    assert "The fifth office, Épée x" in text
    assert all(part in text for part in ("\u0323", "\u0301", "(a\\b)"))


def square_font():
    """A PostScript-flavoured font whose `A` is a square."""
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "A"])
    builder.setupCharacterMap({65: "A"})
    pen = T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    for point in ((1000, 0), (1000, 1000), (0, 1000)):
        pen.lineTo(point)
    pen.closePath()
    builder.setupCFF(
        "Square", {}, {".notdef": T2CharStringPen(0, None).getCharString(), "A": pen.getCharString()}, {}
    )
    builder.setupHorizontalMetrics({".notdef": (0, 0), "A": (1000, 0)})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Square", "styleName": "Regular", "psName": "Square"})
    builder.setupOS2()
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def test_an_otf_font_reaches_the_press_file(tmp_path):
    layout = svg('<text x="40" y="100" font-family="Square" font-size="50">A</text>')
    root = make_game(tmp_path, layout=layout, files={"fonts/square.otf": square_font()})
    card = page_images(build(root, "-t", "drivethru") / "game/drivethru/game-drivethru.pdf")[1]
    assert card.convert("L").point(lambda level: level < 128).getbbox() == (49, 59, 99, 109)
