"""Paintings in the press file: their ink after decoding, their likeness, and their seams."""

import numpy
import pytest
from pdfs import image_inks, opened, page_marks, plates, streams
from pictures import painting, saved
from PIL import Image
from press import FULL, as_seen, press_file, project
from support import page_texts, run

from deckwright import printers
from deckwright.colour.ink_limit import jpeg_within_limit
from deckwright.display import jpeg_encoder

PAINTING = f'<image href="art.png" {FULL} preserveAspectRatio="none"/>'
PANEL = """<filter id="soft"><feGaussianBlur stdDeviation="1.5"/></filter>
<rect x="14" y="14" width="150" height="24" opacity="0.6" filter="url(#soft)"/>
<rect x="12.3" y="120.4" width="156" height="120" rx="20" fill="white" fill-opacity="0.8"/>
<text x="30" y="180" font-size="9">Draw a card</text>"""


def built(root, image, drawing=PAINTING + PANEL, more=""):
    return press_file(
        project(root, drawing, more, {"layouts/art.png": saved(image, "PNG", compress_level=1)})
    )


@pytest.mark.parametrize("dark", [False, True])
def test_jpeg_keeps_the_limit_and_looks_like_lossless_with_no_seam(tmp_path, dark):
    image = painting(size=(1100, 1500), dark=dark)
    jpeg = built(tmp_path / "jpeg", image)
    lossless = built(tmp_path / "lossless", image, more="press: {pictures: lossless}")
    with opened(jpeg) as document:
        images = streams(document, "/Image")
        assert {str(it.Filter) for it in images} == {"/DCTDecode"}
        assert max(image_inks(it).sum(axis=2).max() for it in images) <= 2.4 * 255
    assert page_texts(jpeg)[1] == "Draw a card"
    assert jpeg.stat().st_size < lossless.stat().st_size * 0.6

    ours, exact = (as_seen(plates(pdf, 300)[1]) for pdf in (jpeg, lossless))
    error = ours - exact
    assert abs(error).mean() < 2.5
    # A seam is a row or a column that is off along its length.
    assert max(abs(error.mean(axis=axis)).max() for axis in (0, 1)) < 2


def test_a_patch_repeats_the_paintings_own_pixels_at_its_rim(tmp_path):
    pdf = built(tmp_path, painting(size=(1100, 1500)), more="press: {pictures: lossless}")
    with opened(pdf) as document:
        ground, _, patch = map(image_inks, streams(document, "/Image"))
    width, _, _, height, left, bottom = page_marks(pdf, "image")[1][2].matrix.shorthand
    assert (width * 300 / 72, height * 300 / 72) == pytest.approx(patch.shape[1::-1], abs=0.02)
    corner = (left * 300 / 72, (270 - bottom - height) * 300 / 72)
    x, y = map(round, corner)
    assert corner == pytest.approx((x, y), abs=0.02)
    under = ground[y : y + patch.shape[0], x : x + patch.shape[1]]
    for rim in numpy.s_[0], numpy.s_[-1], numpy.s_[:, 0], numpy.s_[:, -1], numpy.s_[:15, :15]:
        assert (patch[rim] == under[rim]).all()


@pytest.mark.parametrize("size", [(200, 200), (203, 77), (5, 3)])
def test_even_noise_at_the_limit_stays_within_it(size):
    shares = numpy.random.default_rng(0).dirichlet([2, 2, 2], size[::-1])
    inks = numpy.dstack([(shares * 400).clip(0, 255), numpy.full(size[::-1], 207)]).astype(numpy.uint8)
    data = jpeg_within_limit(Image.frombytes("CMYK", size, inks.tobytes()))
    decoded = numpy.asarray(jpeg_encoder.decode(data), int)
    assert decoded.sum(axis=2).max() <= 2.4 * 255
    assert abs(decoded - inks).mean() < 10


@pytest.mark.parametrize(
    "drawing",
    [
        f'<circle cx="90" cy="90" r="50" fill="teal"/><g opacity="0.2">{PAINTING}</g>',
        f'<circle cx="90" cy="90" r="50" fill="teal"/><g style="mix-blend-mode:multiply">{PAINTING}</g>',
        f'{PAINTING}<text x="30" y="180">Draw</text><rect {FULL} fill="gold" opacity="0.2"/>',
    ],
)
def test_vector_art_under_a_texture_and_flattened_text_stay_lossless(tmp_path, drawing):
    with opened(built(tmp_path, painting(size=(825, 1125)), drawing)) as document:
        assert [image.Filter for image in streams(document, "/Image")] == ["/FlateDecode"]


def test_a_grey_photograph_stays_on_the_black_plate(tmp_path):
    image = painting(size=(1100, 1500)).convert("L").point(lambda level: 70 + level // 2).convert("RGB")
    with opened(built(tmp_path, image, PAINTING)) as document:
        [stored] = streams(document, "/Image")
        assert (stored.Filter, image_inks(stored)[:, :, :3].max()) == ("/DCTDecode", 0)


@pytest.mark.parametrize(
    ("press", "remedy"),
    [("{}", "--only"), ("{pictures: lossless}", "pictures: lossless"), ("{dpi: 400}", "dpi")],
)
def test_a_file_above_the_shops_limit_gets_a_warning(tmp_path, monkeypatch, press, remedy):
    files = {"layouts/art.png": saved(painting(size=(825, 1125)), "PNG")}
    project(tmp_path, PAINTING, f"press: {press}", files)
    assert "too-large" not in run(tmp_path, "build", "-t", "drivethru").output
    monkeypatch.setattr(printers, "DRIVETHRU_MOST_BYTES", 100_000)
    result = run(tmp_path, "build", "-t", "drivethru")
    assert result.exit_code == 0
    assert "warning[too-large]" in result.output
    assert remedy in " ".join(result.output.split())
