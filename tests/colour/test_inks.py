"""Which inks a colour takes, on each side of the bounds that docs/printing.md gives."""

import numpy
import pytest
from pdfs import opened, page_marks, plates, streams
from PIL import Image
from press import FULL, WORDS, as_seen, face_inks, press_file, project
from support import as_png, build, make_game, page_images, run, svg

RICH, PLAIN = [60, 40, 40, 100], [0, 0, 0, 100]
# Two grounds, so that nothing see-through that lies across them can become one flat colour.
HALVES = '<rect width="90" height="252" fill="#79b"/><rect x="90" width="90" height="252" fill="#db6"/>'


def painted(pdf):
    """The inks of each thing on the first face, in percent."""
    return [[round(100 * ink) for ink in mark.colour] for mark in page_marks(pdf)[1]]


def look(inks):
    return as_seen(numpy.array([[inks]], float))[0, 0]


def gradient(root, first, last, more=""):
    """Its inks at each of 180 points."""
    drawing = (
        f'<linearGradient id="g"><stop stop-color="{first}"/><stop offset="1" stop-color="{last}"/>'
        '</linearGradient><rect width="180" height="20" fill="url(#g)"/>'
    )
    return face_inks(press_file(project(root, drawing, more)))[10, :180]


def test_black_is_rich_from_a_quarter_inch_long_and_a_sixteenth_thick_as_printed(tmp_path):
    cases = {
        '<rect width="17" height="17"/>': PLAIN,
        '<rect y="20" width="19" height="19"/>': RICH,
        '<rect y="50" width="99" height="4"/>': PLAIN,
        '<rect y="60" width="99" height="6"/>': RICH,
        '<path d="M0 80h99" stroke="#000" fill="none" stroke-width="4"/>': PLAIN,
        '<path d="M0 90h99" stroke="#000" fill="none" stroke-width="5"/>': RICH,
        '<path d="M0 999h990" stroke="#000" fill="none" stroke-width="40" transform="scale(.1)"/>': PLAIN,
        '<path d="M0 22h20" stroke="#000" fill="none" stroke-width="1" transform="scale(5)"/>': RICH,
    }
    assert painted(press_file(project(tmp_path, "".join(cases)))) == list(cases.values())


def test_text_in_a_dark_or_a_pale_tint_is_not_taken_for_grey(tmp_path):
    drawing = WORDS.format('fill="rgb(70,80,90)"') + WORDS.format('fill="rgb(236,236,230)"')
    slate, ivory = map(look, painted(press_file(project(tmp_path, drawing))))
    assert slate == pytest.approx([70, 80, 90], abs=4)
    assert ivory[0] - ivory[2] == pytest.approx(6, abs=3)


def test_text_takes_exact_inks_for_a_colour_and_an_exact_k_for_a_grey(tmp_path):
    drawing = WORDS.format('fill="#c03"') + WORDS.format('fill="#808080"')
    more = 'press: {cmyk: {"#cc0033": [0, 100, 30, 30], "#808080": [0, 0, 0, 50]}}'
    assert painted(press_file(project(tmp_path, drawing, more))) == [[0, 100, 30, 30], [0, 0, 0, 50]]


@pytest.mark.parametrize(("black", "refused"), [(60, False), (61, True)])
def test_exact_inks_may_reach_the_limit_and_not_pass_it(tmp_path, black, refused):
    more = f'press: {{cmyk: {{"#102030": [70, 60, 50, {black}]}}}}'
    result = run(project(tmp_path, f'<rect {FULL} fill="#102030"/>', more), "build", "-t", "drivethru")
    assert (result.exit_code, "error[ink-limit]" in result.output) == (int(refused), refused)


def test_a_gradient_from_heavy_exact_inks_keeps_the_limit(tmp_path):
    inks = gradient(tmp_path, "#a04030", "#000", 'press: {cmyk: {"#a04030": [45, 95, 95, 5]}}')
    assert 230 < inks.sum(axis=1).max() <= 240.5


def test_a_gradient_blends_as_light_does_and_not_as_inks_do(tmp_path):
    inks = gradient(tmp_path, "rgb(200,60,50)", "rgb(60,170,200)")
    assert look(inks[90]) == pytest.approx([130, 115, 125], abs=5)


def test_exact_inks_fade_out_from_their_own_end_of_a_gradient(tmp_path):
    inks = gradient(tmp_path, "#c03", "#fff", 'press: {cmyk: {"#cc0033": [0, 100, 20, 40]}}')
    assert inks[15] == pytest.approx([0, 92, 18, 37], abs=12)  # a twelfth of the way to bare paper
    assert inks[165].max() < 15


def test_a_grey_darker_than_solid_k_deepens_evenly_to_rich_black(tmp_path):
    solid = round(look(PLAIN).mean())
    inks = gradient(tmp_path, "#000", f"rgb({solid},{solid},{solid})")
    assert inks[45] == pytest.approx([45, 30, 30, 100], abs=3)
    assert inks[135] == pytest.approx([15, 10, 10, 100], abs=3)


@pytest.mark.parametrize(("dpi", "stored"), [(600, 600), (890, 890), (910, 455)])
def test_a_picture_is_halved_only_from_900_dpi(tmp_path, dpi, stored):
    files = {"layouts/art.png": as_png(Image.new("L", (dpi, dpi), 128))}
    pdf = press_file(project(tmp_path, '<image href="art.png" width="72" height="72"/>', files=files))
    with opened(pdf) as document:
        assert [image.Width for image in streams(document, "/Image")] == [stored]


def test_opaque_shapes_keep_their_order_on_a_face_that_is_flattened(tmp_path):
    drawing = (
        f'{HALVES}<rect x="70" y="20" width="40" height="40" opacity=".5"/>'
        '<rect x="20" y="20" width="99" height="40" fill="#fff"/>'
        '<rect x="30" y="30" width="20" height="20"/>'
    )
    inks = face_inks(press_file(project(tmp_path, drawing)))
    assert inks[40, 40] == pytest.approx(RICH, abs=0.5)
    assert inks[40, 100].max() == 0


@pytest.mark.parametrize(
    "tint",
    [
        '<rect {} fill-opacity=".25"/>',
        '<g opacity=".5"><rect {} fill-opacity=".5"/></g>',
    ],
    ids=["alone", "in a group"],
)
def test_a_quarter_tint_shows_three_quarters_of_each_card_s_own_ground(tmp_path, tint):
    drawing = f'<rect {FULL} fill="{{{{ card.ground }}}}"/>' + tint.format(
        'x="9" y="9" width="40" height="40"'
    )
    body = 'back: back.svg\ncards: [{name: A, ground: "#c88c50"}, {name: B, ground: "#78a0c8"}]'
    pdf = press_file(make_game(tmp_path, body, svg(drawing), {"layouts/back.svg": svg("")}))
    first, second = (look(inks[39, 39]) for inks in plates(pdf, 72)[1::2])
    assert first == pytest.approx([150, 105, 60], abs=5)
    assert second == pytest.approx([90, 120, 150], abs=5)


def test_each_patch_has_its_own_pixels_at_600_dpi(tmp_path):
    drawing = (
        f'{HALVES}<rect x="70" y="20" width="40" height="40" fill="#fff" opacity=".5"/>'
        '<rect x="70" y="120" width="40" height="40" opacity=".5"/>'
    )
    pdf = press_file(project(tmp_path, drawing))
    seen = as_seen(face_inks(pdf))
    assert seen[40, 80] == pytest.approx([187, 204, 221], abs=5)
    assert seen[140, 80] == pytest.approx([60, 77, 94], abs=5)
    with opened(pdf) as document:
        sizes = zip(streams(document, "/Image"), page_marks(pdf, "image")[1], strict=True)
        assert [round(72 * image.Width / abs(mark.matrix.a)) for image, mark in sizes] == [600, 600]


def test_black_text_that_goes_into_a_patch_is_still_k_alone(tmp_path):
    drawing = WORDS.format("") + '<path d="M10 100h99v9H10zM10 150h99v2H10z" fill="#c84" opacity=".5"/>'
    pdf = press_file(project(tmp_path, drawing))
    assert [mark.operator for mark in page_marks(pdf)[1]] == ["image"]
    letters = face_inks(pdf)[115:140, 20:100]
    solid = letters[letters[:, :, 3] > 99]
    assert len(solid) > 100
    assert numpy.median(solid, axis=0) == pytest.approx(PLAIN, abs=0.5)


def test_the_mitre_of_a_see_through_line_is_not_cut_off(tmp_path):
    # The corner's half angle has a sine of 1 in 8, so its point lies 40 above it.
    drawing = (
        '<rect y="170" width="180" height="40" fill="#79b"/><path d="M77.4 200L90 100L102.6 200" '
        'fill="none" stroke="#000" stroke-width="10" stroke-miterlimit="9" opacity=".5"/>'
    )
    inks = face_inks(press_file(project(tmp_path, drawing)))
    assert look(inks[80, 90]) == pytest.approx([128] * 3, abs=5)


def test_a_dark_near_grey_keeps_its_tint_as_a_ground_and_is_k_alone_as_text(tmp_path):
    fill = 'fill="rgb(106,100,100)"'
    ground, text = painted(press_file(project(tmp_path, f"<rect {FULL} {fill}/>" + WORDS.format(fill))))
    assert look(ground) == pytest.approx([106, 100, 100], abs=2)
    assert text[:3] == [0, 0, 0]


@pytest.mark.parametrize(
    ("style", "wanted"),
    [
        ('fill="#ccc" style="mix-blend-mode:multiply"', [160, 112, 64]),
        ('fill="#fff" stroke="#000" stroke-width="4" opacity=".5"', [228, 198, 168]),
    ],
    ids=["multiplied", "outlined"],
)
def test_a_shape_over_one_colour_is_not_taken_for_a_plain_tint(tmp_path, style, wanted):
    drawing = f'<rect {FULL} fill="#c88c50"/><rect x="20" y="20" width="40" height="40" {style}/>'
    assert look(face_inks(press_file(project(tmp_path, drawing)))[40, 40]) == pytest.approx(wanted, abs=5)


def test_a_proof_shows_a_picture_in_the_press_s_colours(tmp_path):
    files = {"layouts/art.png": as_png(Image.new("RGB", (600, 600), "#0f0"))}
    root = project(tmp_path, '<image href="art.png" x="30" y="60" width="120" height="120"/>', files=files)
    printed = look(face_inks(press_file(root))[120, 90])
    [page, *_] = page_images(build(root, "-t", "proof") / "game/proof/game-proof.pdf")
    assert page.getpixel((110, 140)) == pytest.approx(printed, abs=3)
    assert printed[1] < 200
