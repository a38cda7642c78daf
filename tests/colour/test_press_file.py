"""The press file: its pages, and the ink on its rendered plates."""

import io

import numpy
import pytest
from pdfs import opened, page_marks, plates, streams
from PIL import Image, ImageCms, ImageDraw
from press import FULL, WORDS, as_seen, face_inks, press_file, project
from support import as_png, build, make_game, page_images, page_texts, run, svg

from deckwright.colour import cmyk
from deckwright.pdf.conformance import faults
from deckwright.printers import PRESS_PROFILE

PROFILE = PRESS_PROFILE.read_bytes()


def every_colour(alpha=False):
    """Noise over the whole RGB cube, with the dark corner favoured."""
    values = numpy.random.default_rng(1).random((54, 40, 4 if alpha else 3)) ** 2
    return as_png(
        Image.fromarray((values * 255).astype(numpy.uint8)).resize((840, 1134), Image.Resampling.NEAREST)
    )


def glow():
    """Orange that fades to nothing before the picture's edge."""
    image = Image.new("RGB", (256, 256), "orange")
    image.putalpha(Image.radial_gradient("L").point(lambda level: max(150 - level, 0)))
    return as_png(image.resize((768, 768), Image.Resampling.BILINEAR))


def test_pages_go_back_then_face_for_every_copy(tmp_path):
    back = svg('<text x="20" y="50">behind {{ card.name }}</text>')
    body = "back: back.svg\ncards: [{name: Ant, count: 2}, {name: Bee, back: none}]"
    pdf = press_file(make_game(tmp_path, body, files={"layouts/back.svg": back}))
    assert page_texts(pdf) == ["behind Ant", "Ant", "behind Ant", "Ant", "", "Bee"]
    with opened(pdf) as document:
        for page in document.pages:
            assert (list(page.MediaBox), list(page.TrimBox)) == ([0, 0, 198, 270], [9, 9, 189, 261])
        assert document.pdf_version == "1.4"
        assert document.docinfo.GTS_PDFXVersion == "PDF/X-1a:2003"
        [intent] = document.Root.OutputIntents
        assert (intent.OutputConditionIdentifier, intent.DestOutputProfile.read_bytes()) == (
            "FOGRA39",
            PROFILE,
        )
    first = pdf.read_bytes()
    assert press_file(tmp_path).read_bytes() == first


def test_a_game_without_a_back_gets_a_blank_one_and_a_warning(tmp_path):
    result = run(make_game(tmp_path), "build", "-t", "drivethru")
    assert (result.exit_code, "warning[no-back]" in result.output) == (0, True)
    assert page_texts(tmp_path / "build/game/drivethru/game-drivethru.pdf") == ["", "One"]


def test_landscape_cards_are_turned_opposite_ways_on_upright_pages(tmp_path):
    layout = svg('<text x="60" y="126">Up</text>')
    pdf = press_file(make_game(tmp_path, "size: 3.5x2.5in\nback: face.svg\ncards: [{name: A}]", layout))
    assert page_images(pdf)[0].size == (198, 270)
    assert [numpy.sign(page[0].matrix.c) for page in page_marks(pdf, "text")] == [-1, 1]


def test_a_size_that_is_not_offered_lists_those_that_are(tmp_path):
    result = run(project(tmp_path, "", "size: 50x50mm"), "build", "-t", "drivethru")
    assert (result.exit_code, "euro poker" in " ".join(result.output.split())) == (1, True)


def test_no_colour_gradient_or_picture_passes_the_ink_limit(tmp_path):
    darks = ["#000", "#001", "#200", "#002040", "#1a0033", "#031", "#321", "#00f", "#111"]
    drawing = f'<image href="art.png" {FULL} preserveAspectRatio="none"/>'
    for index, colour in enumerate(darks):
        drawing += (
            f'<linearGradient id="g{index}"><stop stop-color="{colour}"/>'
            f'<stop offset="1" stop-color="{darks[index - 1]}"/></linearGradient>'
            f'<rect x="{20 * index}" width="20" height="20" fill="{colour}"/>'
            f'<rect y="{20 + 5 * index}" width="180" height="5" fill="url(#g{index})"/>'
        )
    inks = plates(press_file(project(tmp_path, drawing, files={"layouts/art.png": every_colour()})), 150)[1]
    assert 235 < inks.sum(axis=2).max() <= 240.5


def test_colours_that_the_press_can_print_come_out_alike_flat_and_in_pictures(tmp_path):
    colours = [
        (200, 60, 50),
        (60, 130, 90),
        (70, 100, 160),
        (235, 215, 170),
        (90, 50, 30),
        (30, 40, 70),
        (128,) * 3,
    ]
    strip = Image.fromarray(numpy.array([colours], numpy.uint8)).resize((700, 100), Image.Resampling.NEAREST)
    drawing = '<image href="art.png" y="20" width="140" height="20"/>' + "".join(
        f'<rect x="{20 * index}" width="20" height="20" fill="rgb{colour}"/>'
        for index, colour in enumerate(colours)
    )
    seen = as_seen(
        face_inks(press_file(project(tmp_path, drawing, files={"layouts/art.png": as_png(strip)})))
    )
    for row in (10, 30):
        assert abs(seen[row, 10:140:20] - colours).max() <= 9
    assert seen[200, 100].tolist() == [255, 255, 255]


@pytest.mark.parametrize(("fill", "black"), [("black", 100), ("#231f20", 98), ("#808080", 63), ("#ccc", 27)])
def test_black_and_grey_text_and_lines_are_k_alone(tmp_path, fill, black):
    drawing = WORDS.format(f'fill="{fill}"') + f'<path d="M20 20H160" stroke="{fill}" stroke-width="2"/>'
    inks = face_inks(press_file(project(tmp_path, drawing)))
    assert inks[:, :, :3].max() == 0
    assert inks[:, :, 3].max() == pytest.approx(black, abs=3)


def test_a_black_ground_is_rich_and_a_black_symbol_is_not(tmp_path):
    files = {
        "layouts/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">'
        '<rect width="512" height="512"/></svg>'
    }
    drawing = (
        '<image href="dot.svg" width="90" height="90"/><image href="dot.svg" y="100" width="10" height="10"/>'
    )
    inks = face_inks(press_file(project(tmp_path, drawing, files=files)))
    assert inks[40, 40] == pytest.approx([60, 40, 40, 100], abs=0.5)
    assert inks[105, 5] == pytest.approx([0, 0, 0, 100], abs=0.5)


@pytest.mark.parametrize(
    "over", ["", f'<image href="glow.png" {FULL} opacity=".001"/>'], ids=["vector", "flattened"]
)
def test_a_border_of_black_strips_is_rich_and_a_thin_frame_is_not(tmp_path, over):
    drawing = (
        '<rect x="-9" y="-9" width="17" height="270"/><rect x="-9" y="200" width="198" height="61"/>'
        '<path d="M20 20h140v160H20zM23 23v154h134V23z" fill="#010101"/>'
    )
    inks = face_inks(press_file(project(tmp_path, drawing + over, files={"layouts/glow.png": glow()})))
    assert inks[100, 3] == pytest.approx([60, 40, 40, 100], abs=0.5)
    assert inks[230, 90] == pytest.approx([60, 40, 40, 100], abs=0.5)
    assert inks[100, 21] == pytest.approx([0, 0, 0, 100], abs=0.5)


@pytest.mark.parametrize(
    ("ground", "more"),
    [("#808080", ""), ("#ccc", ""), ("#c03", 'press: {cmyk: {"#cc0033": [0, 100, 30, 30]}}')],
)
def test_no_plate_has_an_edge_where_a_glow_fades_into_its_ground(tmp_path, ground, more):
    drawing = f'<rect {FULL} fill="{ground}"/><image href="glow.png" x="10" y="10" width="160" height="160"/>'
    across = plates(press_file(project(tmp_path, drawing, more, {"layouts/glow.png": glow()})), 300)[1][412]
    assert numpy.ptp(across, axis=0).max() > 20
    assert abs(numpy.diff(across[5:-5], axis=0)).max() < 8


@pytest.mark.parametrize("ground", ["#322", "#002", "#443"])
def test_a_ground_has_the_same_inks_inside_a_patch_as_beside_it(tmp_path, ground):
    drawing = f'<rect {FULL} fill="{ground}"/><image href="glow.png" x="10" y="10" width="160" height="160"/>'
    inks = face_inks(press_file(project(tmp_path, drawing, files={"layouts/glow.png": glow()})))
    assert inks[15, 15] == pytest.approx(inks[5, 5], abs=0.5)


def test_a_shadow_on_grey_and_a_grey_picture_saved_in_colour_are_k_alone(tmp_path):
    ramp = Image.linear_gradient("L").point(lambda level: 60 + level * 0.7).convert("RGB")
    drawing = (
        f'<rect {FULL} fill="#ccc"/><image href="ramp.png" x="20" y="150" width="60" height="60"/>'
        '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
        '<rect x="40" y="40" width="80" height="80" filter="url(#f)" opacity=".5"/>'
    )
    inks = face_inks(press_file(project(tmp_path, drawing, files={"layouts/ramp.png": as_png(ramp)})))
    assert inks[:, :, :3].max() == 0
    assert min(inks[80, 80, 3], inks[152, 50, 3]) > 60


def test_colours_near_grey_keep_their_tint(tmp_path):
    colours = [
        (248, 244, 236),
        (130, 129, 125),
        (120, 128, 140),
        (190, 200, 192),
        (70, 60, 72),
        (150, 135, 120),
    ]
    drawing = "".join(
        f'<rect x="{20 * index}" width="20" height="20" fill="rgb{colour}"/>'
        for index, colour in enumerate(colours)
    )
    seen = as_seen(face_inks(press_file(project(tmp_path, drawing))))
    assert abs(seen[10, 10:120:20] - colours).max() <= 4


def test_exact_inks_hold_in_fills_gradients_and_flattened_parts(tmp_path):
    drawing = (
        '<linearGradient id="g"><stop offset=".5" stop-color="#c03"/><stop offset="1" stop-color="#fff"/>'
        f'</linearGradient><rect {FULL} fill="#c03"/><rect y="200" width="180" height="20" fill="url(#g)"/>'
        '<g opacity=".5"><circle cx="90" cy="90" r="50"/><circle cx="90" cy="90" r="9" fill="#fff"/></g>'
    )
    pdf = press_file(project(tmp_path, drawing, 'press: {cmyk: {"#cc0033": [0, 100, 70, 10]}}'))
    assert len(page_marks(pdf, "image")[1]) == 1
    inks = face_inks(pdf)
    for row, column in ((10, 10), (210, 30), (44, 44)):
        assert inks[row, column] == pytest.approx([0, 100, 70, 10], abs=0.6)


def test_an_exact_rich_black_leaves_text_in_k(tmp_path):
    drawing = '<rect width="50" height="50"/>' + WORDS.format("")
    pdf = press_file(project(tmp_path, drawing, 'press: {cmyk: {"#000000": [30, 30, 30, 100]}}'))
    assert [mark.colour for mark in page_marks(pdf)[1]] == [(0.3, 0.3, 0.3, 1), (0, 0, 0, 1)]


def test_black_text_over_art_with_alpha_stays_vector_and_k(tmp_path):
    drawing = (
        f'<rect {FULL} fill="#246"/><image href="art.png" {FULL} preserveAspectRatio="none"/>'
        + WORDS.format("")
    )
    result = run(
        project(tmp_path, drawing, files={"layouts/art.png": every_colour(alpha=True)}),
        "build",
        "-t",
        "drivethru",
    )
    assert (result.exit_code, "note[flattened]" in result.output) == (0, True)
    pdf = tmp_path / "build/game/drivethru/game-drivethru.pdf"
    assert [(mark.operator, mark.colour) for mark in page_marks(pdf)[1]] == [
        ("image", ()),
        ("text", (0, 0, 0, 1)),
    ]
    assert page_texts(pdf)[1] == "HI"
    assert not any(word in pdf.read_bytes() for word in (b"/SMask", b"/DeviceRGB", b"/Transparency", b"/ca "))
    with opened(pdf) as document:
        assert [(image.Width, image.Height) for image in streams(document, "/Image")] == [(825, 1125)]
    inks = plates(pdf, 150)[1]
    assert inks.sum(axis=2).max() <= 240.5
    assert (abs(inks - [0, 0, 0, 100]).max(axis=2) < 0.5).sum() > 2000


def test_text_seen_through_a_hole_stays_vector_and_covered_text_does_not(tmp_path):
    frame = Image.new("RGBA", (750, 1050), (160, 120, 40, 128))
    ImageDraw.Draw(frame).rectangle((50, 50, 700, 700), (0, 0, 0, 0))
    drawing = (
        WORDS.format("") + '<text x="20" y="220">Under</text><image href="art.png" width="180" height="252"/>'
    )
    pdf = press_file(project(tmp_path, drawing, files={"layouts/art.png": as_png(frame)}))
    assert page_texts(pdf)[1] == "HI"
    assert [mark.operator for mark in page_marks(pdf)[1]] == ["image", "text"]
    assert face_inks(pdf)[210:221, 20:50, 3].max() > 40


def test_what_lies_between_two_transparent_things_and_under_neither_stays_vector(tmp_path):
    drawing = (
        f'<image href="art.png" {FULL} preserveAspectRatio="none"/><rect x="9" y="9" width="9" height="9"/>'
    )
    drawing += WORDS.format('dx="1" dy="1"') + WORDS.format('fill="#fff"')
    drawing += f'<circle cx="90" cy="220" r="9" opacity=".5"/><rect {FULL} fill-opacity="0"/>'
    pdf = press_file(project(tmp_path, drawing, files={"layouts/art.png": every_colour(alpha=True)}))
    assert [mark.operator for mark in page_marks(pdf)[1]] == ["image", "f", "text", "text"]


def test_thousands_of_see_through_specks_become_one_picture(tmp_path):
    specks = (
        '{% for n in range(3000) %}<circle cx="{{ n % 50 * 3 }}" cy="{{ n // 50 * 4 }}" r="1" opacity=".4"/>'
    )
    pdf = press_file(project(tmp_path, specks + "{% endfor %}"))
    assert [mark.operator for mark in page_marks(pdf)[1]] == ["image"]


def test_what_is_see_through_over_one_colour_stays_vector(tmp_path):
    drawing = (
        '<rect width="100" height="60" fill="#c84"/><rect x="9" y="9" width="40" height="40" opacity=".5"/>'
    )
    pdf = press_file(project(tmp_path, drawing + WORDS.format('opacity=".5"')))
    assert [mark.operator for mark in page_marks(pdf)[1]] == ["f", "f", "text"]
    assert page_marks(pdf, "text")[1][0].colour == pytest.approx((0, 0, 0, 0.63), abs=0.03)
    assert abs(as_seen(face_inks(pdf))[30, 30] - (102, 68, 34)).max() <= 6


@pytest.mark.parametrize(
    "drawing",
    [
        '<circle cx="90" cy="90" r="60" fill="#b95" style="mix-blend-mode:multiply"/>',
        '<path d="M60 190L90 60L120 190" fill="none" stroke="#b54" stroke-width="14" '
        'stroke-miterlimit="9" opacity=".6"/>',
        '<clipPath id="c"><circle cx="90" cy="90" r="50"/></clipPath>'
        '<g clip-path="url(#c)" transform="rotate(9)">'
        '<text x="30" y="110" font-size="50" fill="#555">Hello</text><rect x="60" width="60" height="252" '
        'fill="#db6" opacity=".7"/></g><rect x="100" y="80" width="60" height="20" fill="#496"/>',
    ],
)
def test_a_flattened_face_looks_as_it_did(tmp_path, drawing):
    out = build(
        project(tmp_path, '<rect width="90" height="252" fill="#79b"/>' + drawing),
        "-t",
        "drivethru",
        "-t",
        "png",
    )
    seen = Image.fromarray(
        as_seen(plates(out / "game/drivethru/game-drivethru.pdf", 300)[1]).astype(numpy.uint8)
    )
    with Image.open(out / "game/png/one.png") as png:
        wanted, got = (
            numpy.asarray(image.convert("RGB").resize((99, 135))).astype(int) for image in (png, seen)
        )
    assert abs(wanted - got).max() < 22


def test_a_file_that_breaks_a_rule_is_never_written(tmp_path, monkeypatch):
    monkeypatch.setattr(
        cmyk.CmykPalette, "items", lambda _, face, scale: face.items
    )  # as if flattening had missed one
    result = run(project(tmp_path, WORDS.format('fill-opacity=".5"')), "build", "-t", "drivethru")
    assert (result.exit_code, "error[not-pdfx]" in result.output) == (1, True)
    assert not list(tmp_path.rglob("*.pdf"))


def renamed_profile(version=2):
    return PROFILE[:8] + bytes([version]) + PROFILE[9:].replace(b"FOGRA39L Coated", b"Our (own) press")


@pytest.mark.parametrize(
    ("version", "more", "name", "embedded"),
    [(2, "", "Our (own) press", True), (4, ", condition: CGATS TR 001", "CGATS TR 001", False)],
)
def test_a_game_may_name_its_own_profile(tmp_path, version, more, name, embedded):
    files = {"cards/own.icc": renamed_profile(version)}
    pdf = press_file(project(tmp_path, "", f"press: {{profile: own.icc{more}}}", files))
    assert not faults(io.BytesIO(pdf.read_bytes()))
    with opened(pdf) as document:
        [intent] = document.Root.OutputIntents
        assert (intent.OutputConditionIdentifier, "/DestOutputProfile" in intent) == (name, embedded)


@pytest.mark.parametrize(
    ("press", "profile", "says"),
    [
        ("profile: own.icc", b"not a profile", "not an ICC profile"),
        ("profile: own.icc", PROFILE[:4000], "not an ICC profile"),
        (
            "profile: own.icc",
            ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
            "CMYK press",
        ),
        ("profile: own.icc", renamed_profile(4), "version 4"),
        ("condition: CGATS TR 001", b"", "converted for FOGRA39"),
        ('cmyk: {"#102030": [90, 80, 70, 60]}', b"", "300%"),
    ],
    ids=["junk", "cut short", "rgb", "version 4", "false condition", "too much ink"],
)
def test_bad_press_settings_are_told_with_their_line(tmp_path, press, profile, says):
    result = run(
        project(tmp_path, "", f"press: {{{press}}}", {"cards/own.icc": profile}), "build", "-t", "drivethru"
    )
    output = " ".join(result.output.split())
    assert (result.exit_code, says in output, "game.yaml:6" in output) == (1, True, True), output


def test_a_grey_photograph_is_k_alone(tmp_path):
    file = io.BytesIO()
    Image.linear_gradient("L").point(lambda level: 60 + level * 0.7).save(file, "JPEG")
    files = {"layouts/art.jpg": file.getvalue()}
    inks = face_inks(
        press_file(project(tmp_path, '<image href="art.jpg" width="60" height="60"/>', files=files))
    )
    assert (inks[:, :, :3].max(), inks[2, 30, 3] > 80, inks[57, 30, 3] < 20) == (0, True, True)


def test_a_proof_shows_each_side_once_in_press_colours_under_its_guides(tmp_path):
    body = "back: back.svg\ncards: [{name: Ant, count: 3}, {name: Bee}]"
    layout = svg(f'<rect {FULL} fill="#0f0"/><text x="20" y="30">{{{{ card.name }}}}</text>')
    out = build(
        make_game(tmp_path, body, layout, {"layouts/back.svg": svg("")}), "-t", "proof", "-t", "drivethru"
    )
    proof = out / "game/proof/game-proof.pdf"
    texts = [" ".join(text.split()) for text in page_texts(proof)]
    assert texts == ["Ant ant trim safe", "Bee bee trim safe", "back of ant trim safe"]
    printed = as_seen(face_inks(out / "game/drivethru/game-drivethru.pdf"))[120, 90]
    assert abs(printed - page_images(proof)[0].getpixel((110, 140))).max() <= 2
    assert printed[1] < 200
    ground, *guides = page_marks(proof, "f", "S")[0][:5]
    boxes = [numpy.ptp(mark.points, axis=0).tolist() for mark in (ground, *guides[1::2])]
    assert boxes == [[198, 270], [180, 252], [162, 234]]
    assert all(
        numpy.mean(mark.points, axis=0) == pytest.approx(numpy.mean(ground.points, axis=0)) for mark in guides
    )
