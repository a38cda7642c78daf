"""The sizes that editors write on a layout's <svg>."""

import pytest
from pytest import approx


def page(root, width, height):
    """A black block from a quarter to three quarters of each side."""
    block = f'<rect x="{width / 4}" y="{height / 4}" width="{width / 2}" height="{height / 2}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root.format(w=width, h=height)}>{block}</svg>'


VIEW, PIXELS = 'viewBox="0 0 {w} {h}"', 'width="{w}" height="{h}"'


@pytest.mark.parametrize(
    ("root", "width", "height", "bleed"),
    [
        (VIEW, 198, 270, 9),
        (VIEW, 180, 252, 0),
        (VIEW, 63.5, 88.9, 0),
        (VIEW, 69.5, 94.9, 8.5),
        (VIEW, 500, 700, 0),
        (VIEW, 550, 750, 9),
        (VIEW, 63, 88, 0),
        (VIEW, 216, 288, 18),
        (PIXELS, 240, 336, 0),
        (PIXELS, 225, 315, 0),
        (PIXELS, 825, 1125, 9),
        (f"{PIXELS} {VIEW}", 822, 1122, 8.64),
        (f'width="{{w}}px" height="{{h}}px" {VIEW}', 198, 270, 9),
        (f'width="100%" height="100%" {VIEW}', 750, 1050, 0),
        (f'width="2.75in" {VIEW}', 11, 15, 9),
        (f'width="69.85mm" height="95.25mm" {VIEW}', 11, 15, 9),
    ],
)
def test_a_page_with_the_cards_proportions_is_the_card(draw, root, width, height, bleed):
    card = draw(layout=page(root, width, height))
    inset = bleed / 2
    assert card.codes == []
    assert card.png.box() == approx((45 - inset, 63 - inset, 135 + inset, 189 + inset), abs=0.4)


@pytest.mark.parametrize(("side", "left"), [(1050, 63), (1125, 58.5), (270, 58.5)])
def test_a_square_page_is_read_at_a_usual_resolution(draw, side, left):
    card = draw(game="size: square\ncards: [{name: One}]", layout=page(VIEW, side, side))
    assert card.png.box()[0] == approx(left, abs=0.4)


@pytest.mark.parametrize(
    ("size", "root", "width", "height", "cause", "bled"),
    [
        ("square", VIEW, 1000, 1000, "may or may not include bleed", 'width="3.75in" height="3.75in"'),
        ("poker", VIEW, 1050, 750, "proportions", 'width="2.75in" height="3.75in"'),
        ("poker", VIEW, 724, 1000, "proportions", 'width="2.75in" height="3.75in"'),
        ("poker", "", 180, 252, "must give its size", 'width="2.5in" height="3.5in"'),
    ],
)
def test_a_size_in_doubt_is_an_error_that_offers_both_readings(draw, size, root, width, height, cause, bled):
    (finding,) = draw(game=f"size: {size}\ncards: [{{name: One}}]", layout=page(root, width, height)).findings
    assert finding["code"] == "bad-svg" and cause in finding["message"] and bled in finding["hint"]
