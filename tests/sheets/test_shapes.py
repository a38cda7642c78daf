"""Every shape lies once and apart with its back behind it, and the sheets of a board rejoin to the whole."""

import math
from itertools import combinations

import numpy
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw
from support import build, make_game, page_images, page_texts, run

from deckwright.game.spec.trims import trim_of
from deckwright.geometry import Box, apply, inverse, transformed
from deckwright.pieces.cuts import CUTS, PolygonCut
from deckwright.preflight.placing import points_along
from deckwright.printers import HOME_MARGIN
from deckwright.sheets.cut_marks import long_cuts
from deckwright.sheets.imposition import DoesNotFit, impose, pack
from deckwright.sheets.splitting import split
from deckwright.sheets.tessellation import straight_cuts, tessellate
from deckwright.units import INCH, MM, PAPERS, Size

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=25)
papers = st.sampled_from([*PAPERS.values(), Size(13 * INCH, 19 * INCH), Size(148 * MM, 210 * MM)])
any_backs = st.sampled_from(["none", "long-edge", "short-edge", "fold"])
gaps = st.sampled_from([0, 0, 2 * MM, 8 * MM])
PIECE = """<svg xmlns="http://www.w3.org/2000/svg" width="{{ piece.width }}pt" height="{{ piece.height }}pt"
 viewBox="0 0 {{ piece.width }} {{ piece.height }}">%s</svg>"""


def cut_of(shape, across, turned=False):
    given = Size(across, 1.4 * across) if shape == "rect" else across
    size = trim_of(shape, given)
    return CUTS[shape](size.turned() if turned and shape in ("hex", "rect") else size)


def cuts(shapes, largest=250):
    return st.builds(cut_of, st.sampled_from(shapes), st.floats(50, largest), st.booleans())


def rim(outline):
    """Points along a path, on its straight edges too."""
    corners = list(points_along(outline))
    edges = zip(corners, [*corners[1:], corners[0]], strict=True)
    return [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in edges for t in (0, 0.25, 0.5, 0.75)]


def assert_sound(sheets, cuts, paper, backs):
    assert [slot.piece for sheet in sheets for slot in sheet.fronts] == list(range(len(cuts)))
    for sheet in sheets:
        assert len(sheet.backs) == (0 if backs == "none" else len(sheet.fronts))
        for page in [sheet.fronts + sheet.backs] if backs == "fold" else [sheet.fronts, sheet.backs]:
            for slot in page:
                assert Box(0, 0, *paper).grown(-6 * MM).contains(slot.trim, 1e-3)
                assert cuts[slot.piece].box.transformed(slot.matrix) == pytest.approx(slot.trim)
            near = (pair for pair in combinations(page, 2) if pair[0].window.overlap(pair[1].window))
            for one, other in (way for pair in near for way in (pair, pair[::-1])):
                # Neither a piece nor its bleed comes onto another.
                to_other, cut = inverse(other.matrix), cuts[other.piece]
                points = rim(one.shape or one.window.outline())
                points += rim(transformed(cuts[one.piece].outline(-1), one.matrix))
                assert min(cut.distance(*apply(to_other, *point)) for point in points) > -0.01
        sideways = sheet.axis == "upright"
        assert backs == "fold" or sideways == (backs != "short-edge")
        for front, back in zip(sheet.fronts, sheet.backs, strict=False):
            cut = cuts[front.piece]
            for x, y in points_along(cut.outline()):
                assert cut.distance(cut.size.width - x, y) == pytest.approx(0, abs=0.1)
                page_x, page_y = apply(front.matrix, x, y)
                pin = (paper.width - page_x, page_y) if sideways else (page_x, paper.height - page_y)
                assert apply(back.matrix, cut.size.width - x, y) == pytest.approx(pin)


@pytest.mark.parametrize("shape", ["rect", "round", "hex", "triangle"])
@seeded
@given(st.data(), st.integers(1, 30), papers, any_backs, gaps)
def test_every_tile_lies_once_and_apart_with_its_back_behind_it(shape, data, count, paper, backs, gap):
    cut = data.draw(cuts([shape], 180))
    if shape == "rect":
        sheets = impose(count, cut.size, paper, backs, gap)
    else:
        sheets = tessellate(count, cut, paper, backs, gap)
    assert_sound(sheets, [cut] * count, paper, backs)
    for one, other in combinations(sheets[0].fronts[:8] if gap else (), 2):
        points = rim(transformed(cut.outline(), one.matrix))
        assert min(cut.distance(*apply(inverse(other.matrix), *point)) for point in points) > 0.49 * gap


@seeded
@given(st.lists(cuts(["rect", "round", "hex", "triangle", "standee"], 120), max_size=25), papers, any_backs)
def test_so_do_tokens_of_mixed_shapes(mixed, paper, backs):
    try:
        sheets = pack(mixed, 2 * MM, paper, backs)
    except DoesNotFit:
        assume(False)
    assert_sound(sheets, mixed, paper, backs)


@seeded
@given(cuts(["hex", "triangle"]), st.integers(1, 30), papers, gaps)
def test_straight_cuts_follow_every_edge_and_cross_no_tile(cut, count, paper, gap):
    assert isinstance(cut, PolygonCut)
    slots = tessellate(count, cut, paper, "none", gap)[0].fronts
    lines = straight_cuts(slots, cut)
    for slot in slots:
        corners = [apply(slot.matrix, *corner) for corner in cut.corners]
        along = 0
        for x0, y0, x1, y1 in lines:
            length = math.hypot(x1 - x0, y1 - y0)
            sides = [((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length for x, y in corners]
            assert min(sides) > -0.02 or max(sides) < 0.02
            along += sum(abs(side) < 0.02 for side in sides) == 2
        assert along == len(corners)


@pytest.mark.parametrize(
    ("shape", "inches", "tiles"), [("hex", 2, 18), ("triangle", 2, 36), ("round", 1, 60)]
)
def test_tiles_to_a_sheet(shape, inches, tiles):
    assert len(tessellate(200, cut_of(shape, inches * INCH), PAPERS["a4"], "none")[0].fronts) >= tiles


@seeded
@given(st.builds(Size, st.floats(300, 2880), st.floats(300, 2880)), papers)
def test_the_parts_of_a_board_cover_it_once_and_each_fits_its_sheet(size, paper):
    leaves = split(size, paper)
    assert sum(leaf.part.width * leaf.part.height for leaf in leaves) == pytest.approx(math.prod(size))
    assert len({leaf.label for leaf in leaves}) == len(leaves)
    for leaf in leaves:
        assert Box(0, 0, *size).contains(leaf.part, 1e-6) and leaf.printed.contains(leaf.part.grown(8))
        assert Box(0, 0, *paper).grown(-6 * MM).contains(leaf.printed.transformed(leaf.matrix), 1e-6)
    for one, other in combinations(leaves, 2):
        assert not one.part.grown(-1e-6).overlap(other.part)
        if (other.row, other.column) == (one.row, one.column + 1):
            assert one.printed.right - other.part.left == pytest.approx(10 * MM)


@pytest.mark.parametrize(("size", "paper"), [(Size(1296, 1296), "a4"), (Size(1500, 500), "letter")])
def test_the_printed_sheets_of_a_board_rejoin_to_its_picture(tmp_path, size, paper):
    art = """{% for cell in square_grid(22, 19, 70, -9, -9) %}
    <path d="{{ cell.path }}" fill="{{ mix('red', 'blue', noise(cell.number)) }}"/>{% endfor %}"""
    game = f"components: {{map: {{size: {size.width}x{size.height}pt, layout: face.svg}}}}"
    out = (
        build(make_game(tmp_path, game, PIECE % art), "-t", "home", "-t", "proof", "--paper", paper) / "game"
    )
    key, *pages = page_images(pdf := out / f"home/game-home-board-map-{paper}.pdf")
    leaves, texts = split(size, PAPERS[paper]), page_texts(pdf)
    whole = Image.new("RGB", (round(size.width), round(size.height)))
    for leaf, page, text in zip(leaves, pages, texts[1:], strict=True):
        assert leaf.label in texts[0] and f"sheet {leaf.label}" in text
        a, b, c, d, e, f = leaf.matrix
        mask = Image.new("1", whole.size)
        ImageDraw.Draw(mask).rectangle(leaf.part, fill=1)
        whole.paste(page.transform(whole.size, Image.Transform.AFFINE, (a, c, e, b, d, f)), mask=mask)
    (proof,) = page_images(out / "proof/game-proof.pdf")
    picture = proof.crop((19, 19, 19 + whole.width, 19 + whole.height))
    # The proof has a press's colours, so compare which of red and blue each pixel is nearer.
    reds = [
        numpy.asarray(ImageChops.subtract(it.split()[0], it.split()[2], 2, 128), float)
        for it in (whole, picture)
    ]
    assert numpy.corrcoef(reds[0].ravel(), reds[1].ravel())[0, 1] > 0.93
    assert key.size == pages[0].size


def test_each_deck_has_its_own_file_with_each_copy_once(tmp_path):
    game = """
        back: face.svg
        cards: [{name: Ant, count: 4}, {name: Bee, count: 30, deck: hexes}, {name: Cat, count: 3, deck: tips}]
        decks: {hexes: {shape: hex, size: 2in}, tips: {shape: triangle, size: 2in, back: none}}
    """
    layout = PIECE % '<text x="{{ piece.x }}" y="{{ piece.y }}" text-anchor="middle">{{ card.name }}</text>'
    folder = build(make_game(tmp_path, game, layout), "-t", "home", "--paper", "13x19in") / "game/home"
    for part, counts in (("", [8, 0, 0]), ("-deck-hexes", [0, 60, 0]), ("-deck-tips", [0, 0, 3])):
        pdf = folder / f"game-home{part}-13x19in.pdf"
        assert [" ".join(page_texts(pdf)).count(name) for name in ("Ant", "Bee", "Cat")] == counts
        assert page_images(pdf)[0].size == (936, 1368)


def test_a_gap_gives_each_card_its_own_bleed(tmp_path):
    layout = (
        PIECE % '<path d="{{ piece.outline(9) }}" fill="red"/><path d="{{ piece.outline() }}" fill="blue"/>'
    )
    root = make_game(tmp_path, "cards: [{name: A, count: 20}]", layout)
    page = page_images(
        build(root, "-t", "home", "--paper", "a3", "--gap", "18pt") / "game/home/game-home-a3.pdf"
    )[0]
    row = "".join(
        {(255, 0, 0): "r", (0, 0, 255): "B"}.get(page.getpixel((x, 250)), "") for x in range(page.width)
    )
    between = [len(reds) for reds in row.split("B") if reds][1:-1]
    assert len(between) == 3 and all(15 <= width <= 18 for width in between)


@pytest.mark.parametrize("option", ["--paper=a9", "--paper=13x19", "--paper=2x3in", "--gap=6", "--gap=3in"])
def test_a_paper_or_gap_that_makes_no_sense_is_refused(tmp_path, option):
    result = run(make_game(tmp_path), "build", option)
    assert result.exit_code == 2 and option.split("=")[0] in result.output


@pytest.mark.parametrize("shape", ["round", "square", "hex", "triangle", "rect", "standee", "die"])
def test_a_game_without_cards_builds_every_target(tmp_path, shape):
    game = f"packaging: {{}}\ncomponents: {{bit: {{shape: {shape}, size: 1in, count: 7, layout: face.svg}}}}"
    make_game(tmp_path, game, PIECE % '<path d="{{ piece.outline(9) }}" fill="red"/>')
    out = build(tmp_path, "-t", "all", "--paper", "a4", "--strict") / "game"
    part = {"standee": "standees", "die": "dice"}.get(shape, "tokens")
    assert sorted(path.name for path in (out / "home").glob("*.pdf") if "stickers" not in path.name) == [
        f"game-home-{name}-a4.pdf" for name in ("box", part)
    ]
    assert (255, 0, 0) in [
        colour for _, colour in page_images(out / f"home/game-home-{part}-a4.pdf")[0].getcolors(9999)
    ]


def test_triangles_that_fill_the_room_exactly_all_fit():
    cut = cut_of("triangle", 100)

    def on_a_sheet(spare):
        paper = Size(2 * min(cut.size) + 2 * HOME_MARGIN + spare, 800)
        return len(tessellate(99, cut, paper, "none")[0].fronts)

    assert on_a_sheet(-1) < on_a_sheet(0) == on_a_sheet(1)


def test_a_slanted_cut_has_a_mark_in_line_beyond_each_end():
    drawn = long_cuts([(100, 100, 130, 140)], Box(0, 0, 300, 300))
    ends = [value for _, point in drawn.items[-1].outline for value in point]
    assert ends == pytest.approx([98.8, 98.4, 86.8, 82.4, 131.2, 141.6, 143.2, 157.6])
