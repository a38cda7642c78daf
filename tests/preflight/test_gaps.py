"""The warning of bare paper beside full-bleed art that was moved, shrunk or turned."""

import pytest
from PIL import Image
from support import as_png, check, make_game, run, svg

SVG = '<svg xmlns="http://www.w3.org/2000/svg"'
FILES = {
    "layouts/photo.png": as_png(Image.new("RGB", (900, 1227), "#a33")),
    "layouts/scene.svg": f'{SVG} viewBox="0 0 198 270"><rect width="198" height="140" fill="skyblue"/>'
    '<rect y="139" width="198" height="131" fill="green"/></svg>',
}


def art(x=-9, y=-9, width=198, height=270, more="", file="photo.png"):
    return f'<image href="{file}" x="{x}" y="{y}" width="{width}" height="{height}" {more}/>'


def rect(x=-9, y=-9, width=198, height=270, more="", fill="#246"):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" {more}/>'


def findings(root, body, game="cards: [{name: One}]", files=None):
    return check(make_game(root, game, svg(body), FILES | (files or {})))["findings"]


def test_a_picture_moved_sideways_fails_a_strict_check(tmp_path):
    (finding,) = findings(tmp_path, "\n" + art(x=11))
    assert (finding["code"], finding["line"], finding["cards"]) == ("short-bleed", 3, ["one"])
    assert "`layouts/photo.png` leaves bare paper on the left edge, up to 3.9 mm inside" in finding["message"]
    assert run(tmp_path, "check", "--strict").exit_code == 1


SLICED = 'preserveAspectRatio="xMidYMid slice"'
SLIPS = {
    "left": (art(x=-29), "the right edge"),
    "down": (art(y=11), "the top edge"),
    "a little": (art(x=3), "the left edge"),
    "far": (art(x=31), "the left edge"),
    "both ways": (art(x=11, y=-29), "the bottom and left edges"),
    "by a transform": (f'<g transform="translate(20)">{art()}</g>', "the left edge"),
    "a ground": (rect(x=11), "the left edge"),
    "vector art": (art(x=11, file="scene.svg"), "the left edge"),
    "on a white ground": (rect(fill="white") + art(x=11), "the left edge"),
    "under a banner": (art(x=11) + rect(y=200, height=30), "the left edge"),
    "in a clipped frame": (
        f'<clipPath id="c">{rect()}</clipPath><g clip-path="url(#c)">{art(x=11)}</g>',
        "the left edge",
    ),
    "shrunk": (art(width=176, height=240), "the right and bottom edges"),
    "narrowed": (art(width=180, more=SLICED), "the right edge"),
    "fitted within its box": (art(x=4, width=172, more=SLICED), "the right and left edges"),
    "turned": (art(more='transform="rotate(8 90 126)"'), "every edge, up to"),
    "turned within the bleed": (art(more='transform="rotate(2 90 126)"'), "every edge, in the bleed"),
    "a turned ground": (rect(more='transform="rotate(-5)"'), "the bottom and left edges"),
    "on its side": (art(more='transform="rotate(90 90 126)"'), "the top and bottom edges"),
    "in one ink": (art(x="{{ 11 if ink == 'bw' else -9 }}"), "the left edge"),
}


@pytest.mark.parametrize(("body", "edges"), SLIPS.values(), ids=SLIPS)
def test_art_that_has_slipped(tmp_path, body, edges):
    (finding,) = findings(tmp_path, body)
    assert finding["code"] == "short-bleed"
    assert edges in finding["message"].partition("leaves bare paper on ")[2]


DESIGNS = {
    "full bleed": art(),
    "upside down": art(more='transform="rotate(180 90 126)"'),
    "turned and large enough": rect(-30, -30, 240, 312, 'transform="rotate(5 90 126)"'),
    "a white border": art(8, 8, 164, 236, SLICED),
    "a border of the card's shape": art(9, 12.6, 162, 226.8, SLICED),
    "an uneven border": rect(6, 6, 168, 215),
    "a border by a clip": f'<clipPath id="c">{rect(8, 8, 164, 236)}</clipPath>'
    + art(x=0, more='clip-path="url(#c)"'),
    "a border drawn on top": art(x=5) + rect(0, 0, 180, 252, 'stroke="white" stroke-width="20"', "none"),
    "a panel below": art(height=190, more=SLICED),
    "a margin below": art(height=235, more=SLICED),
    "a margin at the side": rect(x=24, width=165),
    "even margins": rect(x=9, width=162),
    "a heading above": rect(y=36) + '<text x="20" y="26" font-size="14">Elm</text>',
    "on a coloured ground": rect(fill="wheat") + art(x=11),
    "a white ground": rect(x=11, fill="white"),
    "two bands": f'<g opacity=".9">{rect(height=40)}{rect(y=215, height=30)}</g>',
    "an oval": '<ellipse cx="90" cy="126" rx="110" ry="150" fill="teal" transform="rotate(5 90 126)"/>',
    "a diagonal": rect(more='transform="rotate(35 90 126)"'),
    "a tilted snapshot": art(12, 20, 156, 212, 'transform="rotate(9 90 126)"'),
}


@pytest.mark.parametrize("body", DESIGNS.values(), ids=DESIGNS)
def test_paper_that_is_bare_by_design(tmp_path, body):
    assert findings(tmp_path, body) == []


def test_a_gap_in_the_bleed_is_told_once(tmp_path):
    (finding,) = findings(tmp_path, art(x=-4))
    assert "stops 1.4 mm past the trim on the left edge" in finding["message"]


def test_only_the_cards_whose_gap_shows_are_named(tmp_path):
    game = "cards: [{name: A, under: navy}, {name: B, under: none}, {name: C, under: navy}]"
    (finding,) = findings(tmp_path, rect(fill="{{ card.under }}") + art(x=11), game)
    assert finding["cards"] == ["b"]


@pytest.mark.parametrize(
    ("body", "gap"),
    [
        ('<circle cx="50" cy="36" r="45" fill="gold"/>', True),
        ('<circle cx="41" cy="36" r="45" fill="gold"/>', True),
        (rect(5, -9, 90, 90), True),
        (rect(-9, -9, 90, 90, 'transform="rotate(10 36 36)"'), False),
        ('<circle cx="36" cy="36" r="30" fill="gold"/>', False),
    ],
)
def test_a_round_token_has_its_gap_at_the_rim(tmp_path, body, gap):
    game = "cards: [{name: One}]\ncomponents: {coin: {count: 2, shape: round, size: 1in, layout: coin.svg}}"
    files = {"layouts/coin.svg": f'{SVG} width="1in" height="1in" viewBox="0 0 72 72">{body}</svg>'}
    found = findings(tmp_path, "", game, files)
    assert ["bare paper on the rim" in finding["message"] for finding in found] == [True] * gap
