"""A filter is drawn in seconds, or refused."""

import pytest
from pytest import approx


def filtered(steps, shape='<rect x="70" y="100" width="40" height="50"/>'):
    region = 'filterUnits="userSpaceOnUse" x="-9" y="-9" width="198" height="270"'
    return f'<filter id="f" {region}>{steps}</filter><g filter="url(#f)">{shape}</g>'


@pytest.mark.parametrize(
    ("step", "box"),
    [
        ('operator="dilate" radius="40"', (30, 60, 150, 190)),
        ('operator="dilate" radius="4 12"', (66, 88, 114, 162)),
        ('radius="10"', (80, 110, 100, 140)),
    ],
)
def test_a_wide_morphology_is_drawn(draw, step, box):
    assert draw(filtered(f"<feMorphology {step}/>")).png.box() == approx(box, abs=0.6)


def test_octaves_too_faint_to_see_are_left_out(draw):
    deep, usual = (
        draw(filtered(f'<feTurbulence baseFrequency=".05" numOctaves="{n}"/>')).png for n in (100_000, 9)
    )
    assert abs(deep.pixels - usual.pixels).mean() < 1 < deep.pixels.std()


@pytest.mark.parametrize(
    "steps",
    [
        '<feMorphology radius="900"/>',
        f'<feConvolveMatrix order="60" kernelMatrix="{"1 " * 3600}"/>',
        '<feGaussianBlur stdDeviation="2"/>' * 900,
    ],
    ids=["radius", "kernel", "steps"],
)
def test_a_filter_that_would_take_minutes_is_refused(draw, steps):
    (finding,) = draw(filtered(steps)).findings
    assert (finding["code"], finding["line"]) == ("limit", 2)
