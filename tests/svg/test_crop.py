"""A picture's focus and zoom."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pictures import BLUE, RED
from PIL import Image
from pytest import approx
from support import as_png

from deckwright.geometry import Box
from deckwright.svg.parse.crop import Crop
from deckwright.units import Size


def framed(draw, attributes):
    """A blue picture, twice as wide as high, with a red square at 70% 40%."""
    picture = Image.new("RGB", (2000, 1000), "blue")
    picture.paste("red", (1350, 350, 1450, 450))
    body = f'<image href="p.png" x="40" y="50" width="100" height="100" {attributes}/>'
    return draw(body, files={"layouts/p.png": as_png(picture)})


@pytest.mark.parametrize(
    ("attributes", "square"),
    [
        ('focus="" zoom=""', (125, 85, 135, 95)),
        ('focus="70% 40%"', (85, 85, 95, 95)),
        ('focus="0.7, 0.4" zoom="200%"', (80, 90, 100, 110)),
        ('focus="Top Right"', (75, 85, 85, 95)),
    ],
)
def test_the_focus_comes_as_near_to_the_middle_as_it_can(draw, attributes, square):
    card = framed(draw, attributes)
    assert card.codes == [] and card.pdf.box(RED) == approx(square, abs=0.6)
    assert card.pdf.box(BLUE) == approx((40, 50, 140, 150), abs=0.4)


sides = st.floats(1, 5000)


@given(st.floats(0, 1), st.floats(0, 1), st.floats(1, 20), sides, sides, sides, sides)
def test_the_frame_is_always_covered(x, y, zoom, width, height, across, down):
    frame = Box(7, 9, 7 + across, 9 + down)
    matrix = Crop(x, y, zoom).fit(Size(width, height), frame)
    assert Box(0, 0, width, height).transformed(matrix).contains(frame, 1e-6) and matrix[0] == matrix[3]


@pytest.mark.parametrize(
    "attributes",
    ['zoom="0.5"', 'zoom="150"', 'focus="face"', 'focus="30 20"', 'focus="left right"', 'focus="30%"'],
)
def test_a_value_in_doubt_is_an_error(draw, attributes):
    assert framed(draw, attributes).codes == ["bad-svg"]
