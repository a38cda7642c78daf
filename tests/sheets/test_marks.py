"""What a knife follows on a home sheet: marks, crosses, the fold, and backs that have been moved."""

import contextlib
from itertools import product

import numpy
import pypdfium2
import pytest
from pdfs import page_marks
from support import build, make_game, page_images, svg

MM = 72 / 25.4
# Nine poker cards fill 540 x 756 of Letter's 612 x 792 points. As in PDF, y runs up the page.
ACROSS, UP = (36, 216, 396, 576), (18, 270, 522, 774)


def sheets(root, count, *options, size=(180, 252), drawing="", more="", part=""):
    """On Letter. Each card has the same drawing on both sides."""
    width, height = size
    layout = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}">{drawing}</svg>'
    )
    body = f"size: {width / 72}x{height / 72}in\nback: face.svg\ncards: [{{name: A, count: {count}}}]\n{more}"
    make_game(root, body, layout, {"layouts/token.svg": svg("")})
    return build(root, "-t", "home", "--paper", "letter", *options) / f"game/home/game-home{part}-letter.pdf"


def flood(colour):
    return f'<rect x="-9" y="-9" width="400" height="400" fill="{colour}"/>'


def black_lines(pdf, page=0):
    """For each black stroke, its lines as rows of left, bottom, right and top."""
    return [
        numpy.sort(numpy.reshape(mark.points, (-1, 2, 2)), axis=1).reshape(-1, 4).round(2).tolist()
        for mark in page_marks(pdf, "S")[page]
        if not any(mark.colour)
    ]


def pointers(lines, across, up):
    """The side and place of each line that lies wholly outside the block."""
    found = []
    for left, bottom, right, top in lines:
        if left == right and (top < up[0] or bottom > up[-1]) and top - bottom > 5:
            found.append(("below" if top < up[0] else "above", left))
        elif bottom == top and (right < across[0] or left > across[-1]) and right - left > 5:
            found.append(("left" if right < across[0] else "right", top))
    return sorted(found)


def every_cut(across, up):
    return sorted([*product(("above", "below"), across), *product(("left", "right"), up)])


def test_a_mark_points_at_each_end_of_every_cut_and_a_cross_stands_on_each_corner(tmp_path):
    lines = black_lines(sheets(tmp_path, 9))[0]
    assert pointers(lines, ACROSS, UP) == every_cut(ACROSS, UP)
    arms = [
        (round((left + right) / 2, 1), round((bottom + top) / 2, 1), left == right)
        for left, bottom, right, top in lines
        if not pointers([(left, bottom, right, top)], ACROSS, UP)
    ]
    assert sorted(arms) == sorted(product(ACROSS, UP, (False, True)))


def test_the_backs_of_a_short_row_have_their_own_marks_and_no_crosses(tmp_path):
    [lines] = black_lines(sheets(tmp_path, 2), page=1)
    across, up = ACROSS[1:], UP[2:]
    assert pointers(lines, across, up) == every_cut(across, up)
    assert len(lines) == 10


@pytest.mark.parametrize("art", ["white", "#8c8c8c", "#17121c"])
@pytest.mark.parametrize("target", ["home", "bw"])
def test_marks_crosses_and_the_lines_around_tokens_show_on_any_art(tmp_path, art, target):
    body = "cards: [{name: A, count: 9}]\ncomponents: {tile: {count: 1, shape: square, size: 1in, layout: face.svg}}"
    folder = (
        build(make_game(tmp_path, body, svg(flood(art))), "-t", target, "--paper", "letter") / "game" / target
    )
    cards, tokens = (folder / f"game-{target}{part}-letter.pdf" for part in ("", "-tokens"))
    left, bottom = numpy.min(page_marks(tokens, "S")[0][0].points, axis=0)
    # A cross's arm, a mark in the bleed, and a token's side: each an upright line.
    for pdf, x, y in ((cards, 216, 272.5), (cards, 216, 14), (tokens, left, bottom + 36)):
        pixels = numpy.asarray(page_images(pdf, 576)[0].convert("L")).astype(int)
        across = pixels[round(8 * (792 - y)), round(8 * (x - 3)) : round(8 * (x + 3))]
        if art == "white":
            assert across.min() < 160
        else:  # enough bare paper that spreading ink leaves some
            assert (across > 240).sum() / 8 >= 1.4


def test_bleed_gives_way_to_the_ruler_and_the_paper_s_edge(tmp_path):
    pdf = sheets(tmp_path, 9, size=(192.5, 252), drawing=flood("#c00"))  # 17.25 and 18 points to spare
    pixels = numpy.asarray(page_images(pdf, 288)[0]).astype(int)
    rows, columns = (side / 4 for side in numpy.nonzero(pixels[:, :, 0] - pixels[:, :, 1] > 150))
    assert min(columns.min(), 612 - columns.max()) >= 3 * MM - 0.25
    assert 792 - rows.min() < min(bottom for _, bottom, _, _ in black_lines(pdf)[-1])


@pytest.mark.parametrize(
    ("size", "count", "fold", "across", "up"),
    [
        ((180, 252), 4, (0, 306), (45, 297), (36, 216, 396, 576, 756)),
        ((180, 360), 3, (1, 396), ACROSS, (405, 765)),
    ],
    ids=["upright", "level"],
)
def test_a_fold_halves_the_page_an_eighth_of_an_inch_from_the_cards(tmp_path, size, count, fold, across, up):
    marks, [line], *_ = black_lines(sheets(tmp_path, count, "--backs", "fold", size=size))
    axis, middle = fold
    assert line[axis::2] == [middle, middle]
    assert pointers(marks, across, up) == every_cut(across, up)
    ends = numpy.array(marks)[:, axis::2]
    assert ends.max() <= middle or ends.min() >= middle  # none strays onto the backs


def test_an_offset_leaves_folded_backs_where_they_are(tmp_path):
    plain, offset = (
        page_marks(sheets(tmp_path, 4, "--backs", "fold", *options, drawing=flood("#c00")))
        for options in ((), ("--back-offset", "2mm,1mm"))
    )
    assert offset == plain


@pytest.mark.parametrize(("backs", "size"), [("short-edge", (180, 252)), ("long-edge", (252, 180))])
def test_an_offset_goes_right_and_down_the_page_however_the_backs_are_turned(tmp_path, backs, size):
    plain, offset = (
        page_marks(sheets(tmp_path, 1, "--backs", backs, *options, size=size, drawing=flood("#c00")), "f")[1]
        for options in ((), ("--back-offset", "2mm,1mm"))
    )
    moved = numpy.subtract(offset[0].points, plain[0].points)
    assert abs(moved - (2 * MM, -MM)).max() < 0.01


def test_the_line_around_a_token_is_at_its_size_not_its_bleed(tmp_path):
    more = "components: {tile: {count: 1, shape: square, size: 1in, layout: token.svg}}"
    line = page_marks(sheets(tmp_path, 1, more=more, part="-tokens"), "S")[0][0]
    assert numpy.ptp(line.points, axis=0) == pytest.approx((72, 72), abs=0.01)


def test_each_calibration_line_has_its_own_reading_beside_it(tmp_path):
    pdf = sheets(tmp_path, 1, part="-calibration")
    lines, readings = black_lines(pdf, page=1)[0], [f"{half / 2:g}" for half in range(-8, 9)]
    row = sorted(line for line in lines if line[0] == line[2])
    column = sorted((line for line in lines if line[1] == line[3]), reverse=True)
    with contextlib.closing(pypdfium2.PdfDocument(str(pdf))) as document:
        within = document[1].get_textpage().get_text_bounded
        assert [within(x - 10, y, x + 10, y + 14).strip() for _, _, x, y in row] == readings
        assert [within(x, y - 6, x + 26, y + 6).strip() for _, _, x, y in column] == readings
