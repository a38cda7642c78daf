"""Patterns and gradients lie where their transforms put them, however far off their origin is."""

import pytest
from pictures import near
from pytest import approx
from support import svg

AREA = '<rect x="10" y="20" width="160" height="100" fill="url(#p)"/>'
STRIPES = '<pattern id="{}" width="85" height="85" patternUnits="userSpaceOnUse" {}><rect width="20" height="85"/></pattern>'
FAR = 'patternTransform="matrix(.45 0 0 .45 -8797.5 0)"'


@pytest.mark.parametrize("in_art", [False, True], ids=["layout", "art"])
@pytest.mark.parametrize(
    "body",
    [
        STRIPES.format("p", FAR) + AREA,
        STRIPES.format("q", "") + f'<pattern id="p" href="#q" {FAR}/>' + AREA,
        STRIPES.format("p", 'patternTransform="matrix(0 .45 -.45 0 0 8797.5) rotate(-90)"') + AREA,
        STRIPES.format("p", 'x="-19550"')
        + '<defs><rect id="r" x="20" y="50" width="360" height="200"/></defs><use href="#r" fill="url(#p)" transform="scale(.45)"/>',
    ],
    ids=["far", "inherited", "turned", "clone"],
)
def test_a_far_off_pattern_starts_where_its_tiles_fall(draw, body, in_art):
    placed = '<image href="a.svg" width="180" height="252"/>'
    card = draw(placed if in_art else body, files={"layouts/a.svg": svg(body)})
    assert [bar[0] for bar in card.png.bars()] == approx([38.25, 76.5, 114.75, 153], abs=0.3)


@pytest.mark.parametrize(
    "pattern",
    [
        '<pattern id="p" x="10" width="3.2" height="5" patternUnits="userSpaceOnUse"><rect width="1.6" height="5"/></pattern>',
        '<pattern id="p" width=".02" height=".5" patternContentUnits="objectBoundingBox"><rect width=".01" height="1"/></pattern>',
        '<pattern id="p" width="2%" height="50%" viewBox="0 0 2 1" preserveAspectRatio="none"><rect width="1" height="1"/></pattern>',
    ],
    ids=["user space", "of the box", "view box"],
)
def test_a_fine_pattern_keeps_its_pitch_across_the_card(draw, pattern):
    lefts = [bar[0] for bar in draw(pattern + AREA).png.bars()]
    assert lefts == approx([10 + 3.2 * index for index in range(50)], abs=0.3)


def test_tiles_meet_without_a_seam(draw):
    tile = '<pattern id="p" width="7.3" height="7.3" patternUnits="userSpaceOnUse" patternTransform="rotate(20)"><rect width="7.3" height="7.3"/></pattern>'
    assert draw(tile + AREA).png.pixels[200:500, 150:650].max() < 3


@pytest.mark.parametrize(
    "line",
    [
        'x1="90010" x2="90170" gradientTransform="translate(-90000 70000)"',
        'x1="3000300" x2="3005100" gradientTransform="matrix(.03333333333 0 0 .03333333333 -100000 0)"',
        'x1="0" x2=".001" gradientTransform="matrix(160000 0 0 160000 10 -900000)"',
    ],
)
@pytest.mark.parametrize("fade", ['stop-color="#fff"', 'stop-opacity="0"'], ids=["vector", "bitmap"])
def test_a_far_off_gradient_runs_where_it_should(draw, line, fade):
    card = draw(
        f'<linearGradient id="p" gradientUnits="userSpaceOnUse" {line}><stop/><stop offset="1" {fade}/></linearGradient>{AREA}'
    )
    for picture in (card.png, card.pdf):
        assert [picture.at(x, 60)[0] for x in (50, 90, 130)] == near([64, 128, 191], 3)
