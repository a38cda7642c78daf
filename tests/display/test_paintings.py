"""What counts as a painting, and how each target crops, resamples and stores pictures."""

import base64
import io
import re
import sys

import numpy
import pytest
from pdfs import opened, streams
from pictures import halves, line_art, painting, saved
from PIL import Image, ImageChops, ImageDraw, ImageFont
from support import build, check, make_game, page_images, python, svg

from deckwright import api
from deckwright.display.face import leaves
from deckwright.display.pictures.fitting import PictureFitter, PictureNeeds
from deckwright.display.pictures.paintings import is_painting
from deckwright.display.raster import Rasteriser
from deckwright.findings import Findings, Problem
from deckwright.pieces.inventory import Inventory
from deckwright.render.renderer import Renderer

FULL = '<image href="art.{}" x="-9" y="-9" width="198" height="270" preserveAspectRatio="xMidYMid slice"/>'
JPEG, FLATE = "/DCTDecode", "/FlateDecode"


@pytest.fixture(scope="module")
def art():
    return {
        "layouts/art.jpg": saved(painting(), "JPEG", quality=92),
        "layouts/art.png": saved(line_art(), "PNG"),
    }


def home(root):
    return next(build(root, "-t", "home", "--paper", "a4").glob("game/home/*a4.pdf"))


def first_face(game):
    inventory = Inventory(game, {})
    return Renderer(inventory, Findings()).face(inventory.cards["one"], "colour")


def stored(pdf):
    with opened(pdf) as document:
        return [(str(it.Filter), int(it.Width), int(it.Height)) for it in streams(document, "/Image")]


def embedded(markup):
    images = [
        Image.open(io.BytesIO(base64.b64decode(it))) for it in re.findall(r'image/\w+;base64,([^"]+)', markup)
    ]
    return [(image.format, *image.size) for image in images]


def lettered(image):
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 420, 600, 840), "white")
    for top in range(430, 820, 30):
        pen.text(
            (10, top), "Draw two cards, then discard one at random.", "black", ImageFont.load_default(28)
        )
    return image


def test_paintings_are_told_from_line_art_by_their_pixels():
    size = (600, 840)
    cut_out = painting(size=size)
    cut_out.putalpha(Image.radial_gradient("L").resize(size).point(lambda level: 255 * (level < 150)))
    for image in (
        painting(size=size),
        painting(size=size, dark=True),
        painting(size=size).convert("L"),
        cut_out,
    ):
        assert is_painting(image)
    scan = Image.open(io.BytesIO(saved(line_art(size, "ivory"), "JPEG", quality=85)))
    pixel_art = (
        painting(size=(100, 140)).resize((1600, 2240), Image.Resampling.NEAREST).quantize(32).convert("RGB")
    )
    for image in (line_art(size), scan, halves(), pixel_art, lettered(painting(size=size))):
        assert not is_painting(image)


@pytest.mark.parametrize(
    ("press", "kind", "expected"),
    [
        ("{}", "jpg", (JPEG, 825, 1125)),
        ("{pictures: lossless}", "jpg", (FLATE, 825, 1125)),
        ("{dpi: 400}", "jpg", (JPEG, 1100, 1500)),
        ("{dpi: 1200}", "jpg", (JPEG, 1500, 2100)),
        ("{}", "png", (FLATE, 1500, 2100)),
        ("{dpi: 100}", "png", (FLATE, 1500, 2100)),
    ],
)
@pytest.mark.parametrize("target", ["home", "drivethru"])
def test_press_settings_govern_paintings_and_not_line_art(tmp_path, art, target, press, kind, expected):
    make_game(tmp_path, f"press: {press}\ncards: [{{name: One, count: 2}}]", svg(FULL.format(kind)), art)
    pdf = next(build(tmp_path, "-t", target, "--paper", "a4").glob(f"game/{target}/game-*.pdf"))
    assert stored(pdf) == [expected]


@pytest.mark.parametrize("press", ["{pictures: png}", "{dpi: 0}", "{dpi: high}"])
def test_a_wrong_setting_is_an_error_at_its_line(tmp_path, press):
    [finding] = check(make_game(tmp_path, f"press: {press}\ncards: [{{name: One}}]"))["findings"]
    assert (finding["severity"], finding["line"]) == ("error", 4)


@pytest.mark.parametrize("kind", ["jpg", "png"])
@pytest.mark.parametrize(
    "move", ["", "rotate(90 90 126)", "rotate(17 90 126)", "matrix(-1.5 0 0 0.7 230 20)"]
)
def test_a_cropped_picture_lies_where_the_whole_one_did(tmp_path, art, move, kind):
    window = '<clipPath id="c"><rect x="30.3" y="60.7" width="100" height="80"/></clipPath>'
    layout = svg(f'{window}<g clip-path="url(#c)"><g transform="{move}">{FULL.format(kind)}</g></g>')
    make_game(tmp_path, "cards: [{name: One}]", layout, art)
    out = build(tmp_path, "-t", "png", "-t", "svg", "-t", "home", "--paper", "a4")
    [(_, *size)] = stored(next(out.glob("game/home/*a4.pdf")))
    assert size[0] * size[1] < (250_000 if kind == "jpg" else 1_000_000)
    assert embedded((out / "game/svg/one.svg").read_text()) == [({"jpg": "JPEG", "png": "PNG"}[kind], *size)]

    face = first_face(api.load("game", root=tmp_path))
    page = face.trim.grown(9)
    fitted = PictureFitter(PictureNeeds()).items(face.items, page)
    ours, whole = (Rasteriser().items(items, page, (825, 1125)) for items in (fitted, face.items))
    for image in (ours, Image.open(io.BytesIO((out / "game/png/one.png").read_bytes()))):
        error = ImageChops.difference(image.reduce(3), whole.reduce(3)).crop((53, 95, 195, 209))
        assert numpy.mean(error) < (1 if kind == "jpg" else 3)


def test_a_painted_cut_out_keeps_its_soft_edge_without_a_dark_rim(tmp_path):
    image = painting(size=(900, 900)).point(lambda level: 160 + level // 3)
    image.putalpha(Image.radial_gradient("L").resize(image.size).point(lambda level: 255 * (level < 150)))
    image = Image.alpha_composite(Image.new("RGBA", image.size), image)  # black where it is clear
    layout = svg('<image href="art.png" x="20" y="20" width="144" height="144"/>')
    pdf = home(make_game(tmp_path, layout=layout, files={"layouts/art.png": saved(image, "PNG")}))
    assert sorted(kind for kind, *_ in stored(pdf)) == [JPEG, FLATE]
    page = numpy.asarray(page_images(pdf, 200)[0], int)
    rows, columns = numpy.nonzero(page.max(axis=2) - page.min(axis=2) > 15)
    assert page[rows.min() - 5 : rows.max() + 5, columns.min() - 5 : columns.max() + 5].min() > 150


def test_a_manuals_thumbnails_hold_only_the_pixels_that_they_show(tmp_path, art):
    files = {**art, "manual/game.md": "# Rules\n\n{{ cards('one', 'two') }}\n"}
    deck = "manual: game.md\ncards: [{name: One, kind: jpg}, {name: Two, kind: png}]"
    out = build(make_game(tmp_path, deck, svg(FULL.format("{{ card.kind }}")), files), "-t", "manual")
    found = [stored(pdf) for pdf in out.glob("game/manual/*.pdf") if "cover" not in pdf.name]
    found.append(embedded(next(out.glob("game/manual/*.html")).read_text(encoding="utf-8")))
    assert len(found) > 1
    for images in found:
        assert {kind for kind, *_ in images} in ({JPEG, FLATE}, {"JPEG", "PNG"})
        assert max(width for _, width, _ in images) <= 750


def test_a_picture_that_is_saved_during_a_build_is_not_printed_unchecked(tmp_path, art):
    game = api.load("game", root=make_game(tmp_path, layout=svg(FULL.format("jpg")), files=art))
    [(picture, _)] = leaves(first_face(game).items)
    (tmp_path / "layouts/art.jpg").write_bytes(saved(painting(1), "JPEG"))
    with pytest.raises(Problem, match=r"art\.jpg` changed while"):
        picture.bitmap.jpeg()


PEAK = """
import os
from deckwright.cli import main
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # so that one process does it all
try:
    main({})
except SystemExit as end:
    assert not end.code
print(open("/proc/self/status").read())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")
@pytest.mark.parametrize("command", [["check"], ["build", "-t", "home", "--paper", "a4"]])
def test_memory_does_not_grow_with_the_pictures(tmp_path, command):
    file, peaks = saved(painting(size=(900, 1260)), "BMP"), []
    for count in (30, 60):
        files = {f"layouts/art.{number}.bmp": file + bytes([number]) for number in range(count)}
        cards = ", ".join(f"{{name: Card {number}, art: {number}.bmp}}" for number in range(count))
        root = make_game(
            tmp_path / str(count), f"cards: [{cards}]", svg(FULL.format("{{ card.art }}")), files
        )
        peaks.append(
            int(python(root, PEAK.format(command), check=True).stdout.split("VmHWM:")[1].split()[0]) / 1024
        )
    assert peaks[1] - peaks[0] < 45  # MiB; the thirty more files are 97, and their pixels 130
