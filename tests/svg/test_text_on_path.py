"""Text that follows a path."""

import numpy as np
import pytest
from pictures import BLUE, RED
from pytest import approx

DOWN = 'd="M90 30V230"'
RING = '<circle id="p" cx="90" cy="126" r="50"/>'


def on(shape, words="HELM", path="", text=""):
    shape = shape if shape.startswith("<") else f'<path id="p" {shape}/>'
    return f'<defs>{shape}</defs><text font-size="20" {text}><textPath href="#p" {path}>{words}</textPath></text>'


@pytest.mark.parametrize(
    ("bent", "straight"),
    [
        (on(DOWN), 'transform="translate(90 30) rotate(90)"'),
        (on(DOWN, path='startOffset="40"', text='y="70" dy="-5"'), 'transform="translate(95 70) rotate(90)"'),
        (on(DOWN, path='side="right"'), 'transform="translate(90 230) rotate(-90)"'),
        (on('d="M0 0h100" transform="translate(30 80)"'), 'x="30" y="80"'),
        (on('d="M30 80h100" pathLength="10"', path='startOffset="2"'), 'x="50" y="80"'),
        (
            on('d="M30 80h120"', path='startOffset="50%" text-anchor="middle"'),
            'x="90" y="80" text-anchor="middle"',
        ),
    ],
    ids=["down", "offset", "backwards", "moved", "measured", "centred"],
)
def test_on_a_straight_path_it_is_plain_text_turned(draw, bent, straight):
    card, plain = draw(bent), draw(f'<text font-size="20" {straight}>HELM</text>')
    assert card.codes == []
    assert card.png.box() == approx(plain.png.box(), abs=0.5)
    assert card.pdf.box() == approx(plain.png.box(), abs=0.8)


def test_letters_stand_on_a_ring_and_pass_its_start(draw):
    card = draw(on(RING, "H" * 18, 'startOffset="75%"'))
    assert card.codes == [] and card.text.count("H") == 18
    rows, columns = np.nonzero(card.png.where())
    height, width = card.png.where().shape
    radii = np.hypot((columns / width - 0.5) * 180, (rows / height - 0.5) * 252)
    assert (radii.min(), radii.max()) == approx((50, 63.5), abs=1)


@pytest.mark.parametrize(
    "body", [on('d="M30 80h30"'), on(RING, "H" * 30), on(DOWN, path='startOffset="-20"')]
)
def test_text_that_leaves_its_path_is_an_error(draw, body):
    assert [it["code"] for it in draw(body).findings if it["severity"] == "error"] == ["text-overflow"]


@pytest.mark.parametrize(
    "body", [on('d="M30 80"'), on('<g id="p"/>'), on(DOWN).replace("</text>", "and more</text>")]
)
def test_what_cannot_be_followed_is_an_error(draw, body):
    assert draw(body).codes == ["bad-svg"]


def test_a_gradient_runs_across_the_card_and_not_each_letter(draw):
    halves = '<stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/>'
    gradient = f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x2="180">{halves}</linearGradient>'
    png = draw(gradient + on(RING, "H" * 18, text='fill="url(#g)"')).png
    assert png.box(RED)[2] <= 90.5 and png.box(BLUE)[0] >= 89.5


def test_it_clips_and_is_filtered_in_its_place(draw):
    clip = f'<clipPath id="c">{on(DOWN)}</clipPath><rect width="180" height="200" x="0" y="20" clip-path="url(#c)"/>'
    blur = '<filter id="f"><feOffset/></filter>' + on(DOWN, text='filter="url(#f)"')
    for body in (clip, blur):
        assert draw(body).png.box() == approx(draw(on(DOWN)).png.box(), abs=0.5)


def test_preflight_sees_it(draw):
    assert draw(on(RING, text='fill="#fdfdfd"')).codes == ["low-contrast"]
    assert draw(on('d="M170 30V230"')).codes == ["outside-safe-area"]


def test_it_shrinks_to_its_path_as_far_as_it_may(draw):
    line, centred = 'd="M70 80h40"', 'startOffset="50%" text-anchor="middle"'
    card = draw(on(line, path=centred, text='min-font-size="8"'))
    assert card.codes == [] and card.png.box()[::2] == approx((70, 110), abs=1)
    assert draw(on(line, "H" * 9, centred, 'min-font-size="8"')).codes == ["text-overflow"]
