"""Art saved by Inkscape, against the PNG that Inkscape exports from it."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SAVED = Path(__file__).parent / "inkscape"
PLACED = '<image href="art.svg" x="15" y="15" width="96" height="96"/>'


@pytest.mark.parametrize("name", ["rough", "glossy", "inks", "mirrored", "turned"])
def test_filtered_art_looks_as_inkscape_exports_it(draw, name):
    ours = draw(PLACED, files={"layouts/art.svg": (SAVED / f"{name}.svg").read_bytes()}).png.pixels
    with Image.open(SAVED / f"{name}.png") as image:
        theirs = np.asarray(image.convert("RGB"), dtype=int)
    assert (np.abs(ours[100:500, 100:500] - theirs).max(axis=2) > 25).mean() < 0.03


@pytest.mark.parametrize(("scale", "shift"), [(20, 10), (-20, -10)])
def test_a_translucent_map_displaces_by_its_colour(draw, scale, shift):
    card = draw(
        '<filter id="f" x="-1" y="-1" width="3" height="3">'
        '<feFlood flood-color="red" flood-opacity="0.5" result="map"/><feOffset in="SourceGraphic" dx="5"/>'
        f'<feDisplacementMap in2="map" scale="{scale}" xChannelSelector="R" yChannelSelector="G"/></filter>'
        '<rect x="60" y="60" width="40" height="40" filter="url(#f)"/>'
    )
    assert card.png.box()[:2] == pytest.approx((65 - shift, 60 + shift), abs=0.6)


def test_one_filter_keeps_its_relief_at_two_scales(draw):
    light = '<feDiffuseLighting surfaceScale="9"><feDistantLight elevation="30"/></feDiffuseLighting>'
    disc = '<circle cx="20" cy="20" r="14" filter="url(#f)"/>'
    card = draw(
        f'<filter id="f"><feGaussianBlur stdDeviation="3"/>{light}</filter>'
        f'<g opacity="0.99">{disc}<g transform="translate(0 100) scale(3)">{disc}</g></g>'
    ).png
    assert card.at(33, 20) == pytest.approx(card.at(99, 160), abs=10)
    assert card.at(33, 20)[0] > card.at(20, 20)[0] + 40


@pytest.mark.parametrize("in_layout", [False, True])
@pytest.mark.parametrize(
    ("body", "named"),
    [
        ('<defs><meshgradient id="p"/></defs><rect width="9" height="9" fill="url(#p)"/>', "mesh gradient"),
        (
            '<defs><hatch id="p"/><filter id="f"><feOffset/></filter></defs>'
            '<rect width="9" height="9" filter="url(#f)"/>'
            '<g filter="url(#f)" stroke="url(#p)"><rect width="9" height="9"/></g>',
            "hatch",
        ),
        (
            '<filter id="f"><feBlend in2="BackgroundImage"/></filter><circle r="9" filter="url(#f)"/>',
            "BackgroundImage",
        ),
    ],
)
def test_what_only_an_editor_draws_is_an_error(draw, body, named, in_layout):
    art = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">{body}</svg>'
    card = draw(body if in_layout else PLACED, files={"layouts/art.svg": art})
    (fault,) = [finding for finding in card.findings if finding["severity"] == "error"]
    assert fault["code"] == "unsupported-svg" and named in fault["message"]
