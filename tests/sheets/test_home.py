"""Home sheets, read back from the PDF."""

import io
import subprocess
import sys

import numpy
import pytest
from pdfs import opened, page_marks, streams
from PIL import Image
from support import as_png, build, make_game, page_images, page_texts, run, svg

MM = 72 / 25.4
# The type size says which card it is, and the text stands at a point that a back mirrors.
FACE = svg('<text x="30" y="60" font-size="{{ 20 + card.value }}">{{ card.value }}</text>')
BACK = svg('<text x="150" y="60" font-size="{{ 20 + card.value }}" text-anchor="start">.</text>')
FLOOD = svg('<rect x="-9" y="-9" width="198" height="270" fill="#c00"/>')


def numbered(root, count, more=""):
    cards = ", ".join(f"{{id: c{n}, value: {n}}}" for n in range(1, count + 1))
    return make_game(root, f"back: back.svg\ncards: [{cards}]\n{more}", FACE, {"layouts/back.svg": BACK})


def sheets(root, *options, target="home", paper="a4", part=""):
    return (
        build(root, "-t", target, "--paper", paper, *options)
        / f"game/{target}/game-{target}{part}-{paper}.pdf"
    )


def numbers_on(page):
    """For each card: where its text stands, and which way is up."""
    found = {}
    for mark in page:
        size = round(numpy.hypot(mark.matrix.c, mark.matrix.d))
        if size > 20:
            found.setdefault(size - 20, []).append(
                (mark.matrix.e, mark.matrix.f, mark.matrix.c, mark.matrix.d)
            )
    return found


@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 210 * MM, 297 * MM), ("letter", 612, 792)])
def test_each_back_lies_upright_behind_its_front(tmp_path, edge, paper, width, height):
    pdf = sheets(numbered(tmp_path, 10), "--backs", f"{edge}-edge", paper=paper)
    pages = [numbers_on(page) for page in page_marks(pdf, "text")]
    assert [sorted(page) for page in pages] == [list(range(1, 10))] * 2 + [[10]] * 2
    for fronts, backs in (pages[:2], pages[2:]):
        for number, [(x, y, right, up)] in fronts.items():
            behind = (width - x, y, -right, up) if edge == "long" else (x, height - y, right, -up)
            assert backs[number] == [pytest.approx(behind, abs=0.01)]
    assert all(f"flip on {edge} edge" in text for text in page_texts(pdf))


def test_a_gutterfold_mirrors_each_back_on_the_same_page(tmp_path):
    pdf = sheets(numbered(tmp_path, 5), "--backs", "fold")
    pages = [numbers_on(page) for page in page_marks(pdf, "text")]
    assert [sorted(page) for page in pages] == [[1, 2, 3, 4], [5]]
    for (x, y, right, up), back in (sides for page in pages for sides in page.values()):
        assert back == pytest.approx((210 * MM - x, y, -right, up), abs=0.01)
    assert "fold on the dashed line" in page_texts(pdf)[0]
    cut_marks = page_marks(pdf, "S")[0][0]
    assert max(x for x, _ in cut_marks.points) <= 105 * MM + 0.01  # none strays onto the backs


def test_an_offset_moves_only_the_backs_and_their_marks(tmp_path):
    root = numbered(tmp_path, 4)
    front, back = page_marks(sheets(root))
    same_front, moved = page_marks(sheets(root, "--back-offset", "1.5mm,-0.5mm"))
    assert same_front == front
    shifts = []
    for before, after in zip(back, moved, strict=True):
        is_caption = before.operator == "text" and abs(before.matrix.d) < 10
        shifts.append((before.operator, is_caption))
        expected = (0, 0) if is_caption else (1.5 * MM, 0.5 * MM)
        assert (after.matrix.e - before.matrix.e, after.matrix.f - before.matrix.f) == pytest.approx(
            expected, abs=1e-4
        )
    assert set(shifts) == {("text", False), ("text", True), ("S", False)}


def test_an_offset_in_the_wrong_unit_is_refused(tmp_path):
    result = run(numbered(tmp_path, 1), "build", "-t", "home", "--back-offset", "1.5in,0")
    assert (result.exit_code, "bad-offset" in result.output) == (1, True)


@pytest.mark.parametrize("edge", ["long", "short"])
def test_the_calibration_page_names_the_offset_that_cancels_a_drift(tmp_path, edge):
    pdf = sheets(numbered(tmp_path, 1), "--backs", f"{edge}-edge", part="-calibration")
    front, back = (page[0].points for page in page_marks(pdf, "S"))
    # This printer shows the front 1.5 mm right of where the back expects it, and 0.5 mm above.
    through = [(210 * MM - x, y) if edge == "long" else (x, 297 * MM - y) for x, y in front]
    through = [(x + 1.5 * MM, y + 0.5 * MM) for x, y in through]
    across = [n for n in range(17) if abs(through[2 * n][0] - back[2 * n][0]) < 0.01]
    down = [n for n in range(17) if abs(through[34 + 2 * n][1] - back[34 + 2 * n][1]) < 0.01]
    readings = [word for word in page_texts(pdf)[1].split("flip on")[1].split() if word[-1].isdigit()]
    assert [readings[2 * n] for n in across] == ["1.5"]
    assert [readings[2 * n + 1] for n in down] == ["-0.5"]


@pytest.mark.parametrize(("count", "expected"), [(1, 1), (8, 1), (9, 1), (10, 2), (18, 2)])
def test_sheets_for_a_deck(tmp_path, count, expected):
    texts = page_texts(sheets(numbered(tmp_path, count, 'version: "0.3"'), "--backs", "none"))
    assert len(texts) == expected
    assert f"Test Game 0.3 · sheet {expected} of {expected}" in texts[-1]


def test_an_empty_deck_is_told_and_writes_nothing(tmp_path):
    result = run(make_game(tmp_path, "cards: []"), "build", "-t", "home")
    assert (result.exit_code, "no cards" in result.output) == (1, True)
    assert not list(tmp_path.rglob("*.pdf"))


def test_a_card_larger_than_the_paper_is_refused_with_both_sizes(tmp_path):
    result = run(make_game(tmp_path, "size: 205x290mm\ncards: [{name: Map}]"), "build", "-t", "home")
    output = " ".join(result.output.split())
    assert result.exit_code == 1
    assert all(part in output for part in ("205 x 290 mm", "198 x 285 mm", "game.yaml:4"))
    assert not list(tmp_path.rglob("*.pdf"))


def test_every_copy_is_printed_and_only_narrows_them(tmp_path):
    root = make_game(tmp_path, "cards: [{name: Ant, count: 4}, {name: Bee, count: 2}, {name: Cat}]")
    [text] = page_texts(sheets(root))
    assert [text.count(name) for name in ("Ant", "Bee", "Cat")] == [4, 2, 1]
    [text] = page_texts(sheets(root, "--only", "id=bee"))
    assert [text.count(name) for name in ("Ant", "Bee", "Cat")] == [0, 2, 0]


def test_bleed_goes_around_the_block_and_nothing_touches_the_edge(tmp_path):
    pdf = sheets(make_game(tmp_path, "cards: [{name: A, count: 9}]", FLOOD), paper="letter")
    pixels = numpy.asarray(page_images(pdf, 144)[0]).astype(int)
    rows, columns = numpy.nonzero(pixels[:, :, 0] - pixels[:, :, 1] > 150)
    assert (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == (54, 18, 1170, 1566)
    rows, columns = numpy.nonzero(pixels.min(axis=2) < 255)
    assert min(rows.min(), columns.min(), 1584 - rows.max(), 1224 - columns.max()) >= 16
    with opened(pdf) as document:
        assert document.Root.ViewerPreferences.PrintScaling == "/None"


def test_the_rulers_are_true(tmp_path):
    strokes = page_marks(sheets(make_game(tmp_path)), "S")[0]
    lengths = [numpy.hypot(*numpy.subtract(*mark.points[:2])) for mark in strokes[-2:]]
    assert lengths == pytest.approx([50 * MM, 144], abs=0.01)


def test_a_card_without_a_back_gets_none_of_its_neighbour_s(tmp_path):
    body = "back: back.svg\ncards: [{name: A}, {name: B, back: none}, {name: C}]"
    back = page_images(sheets(make_game(tmp_path, body, files={"layouts/back.svg": FLOOD}), paper="letter"))[
        1
    ]
    assert back.crop((217, 19, 395, 269)).getcolors() == [(178 * 250, (255, 255, 255))]
    assert back.getpixel((215, 100)) == back.getpixel((397, 100)) == (204, 0, 0)


def test_one_ink_holds_only_grey_and_has_no_backs(tmp_path):
    layout = svg(
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
        '<rect x="20" y="20" width="50" height="50" fill="url(#g)" stroke="green"/>'
        '<image href="art.png" x="20" y="90" width="9" height="9"/><text x="20" y="200" fill="red">Red</text>'
    )
    files = {"layouts/art.png": as_png(Image.new("RGB", (50, 50), "orange")), "layouts/back.svg": FLOOD}
    pdf = sheets(make_game(tmp_path, "back: back.svg\ncards: [{name: A}]", layout, files), target="bw")
    [page] = page_marks(pdf, "f", "S", "text")
    assert {len(mark.colour) for mark in page} == {1}
    assert b"DeviceRGB" not in pdf.read_bytes()
    assert numpy.ptp(numpy.asarray(page_images(pdf)[0]), axis=2).max() == 0


@pytest.mark.parametrize(
    ("greys", "at_home", "on_the_press"), [(2, 4000, 1000), (256, 667, 667)], ids=["line art", "painting"]
)
def test_a_picture_that_sixty_cards_share_is_stored_once(tmp_path, greys, at_home, on_the_press):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((4000, 600)).quantize(greys).convert("RGB").save(file, "JPEG")
    layout = svg(
        '<image href="art.jpg" x="10" y="10" width="160" height="24"/>'
        '<text x="20" y="99">{{ card.id }}</text>'
    )
    cards = ", ".join(f"{{id: c{n}}}" for n in range(60))
    root = make_game(tmp_path, f"cards: [{cards}]", layout, {"layouts/art.jpg": file.getvalue()})
    files = sorted(build(root, "-t", "home", "-t", "bw", "-t", "drivethru", "--paper", "a4").rglob("*.pdf"))
    assert len(files) == 3
    for pdf in files:
        with opened(pdf) as document:
            width = on_the_press if pdf.parent.name == "drivethru" else at_home
            assert [image.Width for image in streams(document, "/Image")] == [width]
        assert sum(map(len, page_marks(pdf, "image"))) == 60
    assert (file.getvalue() in files[-1].read_bytes()) == (at_home == 4000)


def test_tokens_are_printed_beside_the_cards_at_their_size(tmp_path):
    body = """
        back: face.svg
        cards: [{name: A}]
        components:
          coin: {count: 7, shape: round, size: 20mm, layout: token.svg, colour: "#c00"}
          tile: {count: 3, shape: square, size: 1in, layout: token.svg, colour: "#00c"}
          die: {count: 2}
    """
    token = svg(
        '<rect width="180" height="252" fill="{{ token.colour }}"/>'
        '<text x="90" y="128" font-size="6" text-anchor="middle">{{ token.id }}-{{ side }}</text>'
    )
    pdf = sheets(make_game(tmp_path, body, svg(""), {"layouts/token.svg": token}), part="-tokens")
    for text, side in zip(page_texts(pdf), ("face", "back"), strict=True):
        assert (text.count(f"coin-{side}"), text.count(f"tile-{side}")) == (7, 3)
    front, back = (numpy.asarray(page).astype(int) for page in page_images(pdf, 254))
    # In square millimetres, with 2 mm of bleed, less the white beside the front's line.
    for page, white in ((front, 0.76), (back, 0)):
        discs = 7 * numpy.pi * (12**2 - (10 + white) ** 2 + 10**2)
        squares = 3 * (29.4**2 - (25.4 + 2 * white) ** 2 + 25.4**2)
        assert (page[:, :, 0] - page[:, :, 1] > 60).sum() / 100 == pytest.approx(discs, rel=0.04)
        assert (page[:, :, 2] - page[:, :, 1] > 60).sum() / 100 == pytest.approx(squares, rel=0.04)
    assert not sheets(tmp_path, "--only", "id=a", part="-tokens").exists()


def test_two_sided_tokens_bring_the_calibration_page_though_no_card_has_a_back(tmp_path):
    body = (
        "cards: [{name: A}]\ncomponents: {coin: {count: 2, size: 20mm, layout: token.svg, back: token.svg}}"
    )
    root = make_game(tmp_path, body, files={"layouts/token.svg": FLOOD})
    assert (
        "flipped on the short edge"
        in page_texts(sheets(root, "--backs", "short-edge", part="-calibration"))[0]
    )
    assert not sheets(root, "--only", "id=a", part="-calibration").exists()


def test_a_name_that_the_caption_cannot_set_is_cut_short_not_boxed(tmp_path):
    root = make_game(tmp_path)
    game = root / "cards/game.yaml"
    game.write_text(game.read_text("utf-8").replace("Test Game", "<(Épée)> 龍 " + "long " * 80), "utf-8")
    [text] = page_texts(sheets(root))
    assert "<(Épée)> ? long" in text
    assert "... · sheet 1 of 1" in text


def test_plain_sheets_are_the_same_bytes_in_any_process_and_need_no_press_library(tmp_path):
    root = numbered(tmp_path, 3)
    first = sheets(root).read_bytes()
    script = (
        "import sys; from deckwright import api; api.build(targets=['home'], out='again');"
        "print([name for name in ('pikepdf', 'PIL.ImageCms', 'fontTools') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip() == "[]"
    assert (root / "again/game/home/game-home-a4.pdf").read_bytes() == first
    assert b"Helvetica" not in first
    assert b"ASCII85" not in first
