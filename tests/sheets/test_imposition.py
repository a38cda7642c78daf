"""Imposition holds its promises for any card, paper and way of printing backs."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckwright.geometry import Box, apply, union
from deckwright.pieces.cuts import RectangularCut
from deckwright.printers import HOME_MARGIN
from deckwright.sheets.imposition import DoesNotFit, impose, pack
from deckwright.units import CARD_SIZES, MM, PAPERS, Size

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
papers = st.sampled_from(list(PAPERS.values()))
any_backs = st.sampled_from(["none", "long-edge", "short-edge", "fold"])
cards = st.builds(Size, st.floats(90, 360), st.floats(90, 360))


def squares(sides):
    return [RectangularCut(Size(side, side)) for side in sides]


def turned_over(point, paper, backs, sheet):
    """Where a pin through a point of the front comes out."""
    x, y = point
    left_half = all(slot.trim.right < paper.width / 2 for slot in sheet.fronts)
    right_half = all(slot.trim.left > paper.width / 2 for slot in sheet.backs)
    sideways = backs == "long-edge" or (backs == "fold" and left_half and right_half)
    return (paper.width - x, y) if sideways else (x, paper.height - y)


def assert_sound(sheets, sizes, paper, backs):
    assert [slot.piece for sheet in sheets for slot in sheet.fronts] == list(range(len(sizes)))
    printable = Box(0, 0, *paper).grown(-6 * MM)
    for sheet in sheets:
        assert sheet.fronts
        assert len(sheet.backs) == (0 if backs == "none" else len(sheet.fronts))
        for page in [sheet.fronts + sheet.backs] if backs == "fold" else [sheet.fronts, sheet.backs]:
            for slot in page:
                assert printable.contains(slot.trim, 1e-3)
                assert Box(0, 0, *sizes[slot.piece]).transformed(slot.matrix) == pytest.approx(slot.trim)
            for one, other in combinations(page, 2):
                assert not one.window.overlap(other.trim.grown(-1e-6))
                assert not other.window.overlap(one.trim.grown(-1e-6))
        for front, back in zip(sheet.fronts, sheet.backs, strict=False):
            assert back.piece == front.piece
            # The face's top left corner is the back's top right: behind it, and upright.
            width, height = sizes[front.piece]
            for x, y in ((0, 0), (width, 0), (0, height)):
                pin = turned_over(apply(front.matrix, x, y), paper, backs, sheet)
                assert apply(back.matrix, width - x, y) == pytest.approx(pin)


@seeded
@given(st.integers(0, 60), cards, papers, any_backs)
def test_every_card_lies_once_and_apart_with_its_back_behind_it(count, size, paper, backs):
    assert_sound(impose(count, size, paper, backs), [size] * count, paper, backs)


@seeded
@given(st.lists(st.floats(20, 260), max_size=40), papers, any_backs)
def test_so_does_every_token(sides, paper, backs):
    assert_sound(
        pack(squares(sides), 2 * MM, paper, backs), [Size(side, side) for side in sides], paper, backs
    )


@seeded
@given(cards, papers)
def test_a_full_sheet_is_centred_and_holds_the_most(size, paper):
    slots = impose(100, size, paper, "none")[0].fronts
    width, height = (side - 12 * MM for side in paper)
    assert len(slots) >= max((width // a) * (height // b) for a, b in (size, size.turned()))
    block = union(slot.trim for slot in slots)
    assert (block.left + block.right, block.top + block.bottom) == pytest.approx(paper)


@pytest.mark.parametrize(
    ("name", "a4", "letter"),
    [("poker", 9, 9), ("bridge", 9, 9), ("tarot", 4, 4), ("mini", 18, 18), ("square", 6, 6)],
)
def test_cards_to_a_sheet(name, a4, letter):
    for size in (CARD_SIZES[name], CARD_SIZES[name].turned()):
        sheets = [impose(99, size, PAPERS[paper], "none")[0] for paper in ("a4", "letter")]
        assert [len(sheet.fronts) for sheet in sheets] == [a4, letter]


@pytest.mark.parametrize("count", range(1, 10))
def test_a_card_bleeds_on_every_side_that_has_no_neighbour(count):
    [sheet] = impose(count, CARD_SIZES["poker"], PAPERS["letter"], "long-edge")
    for slots in (sheet.fronts, sheet.backs):
        corners = {(round(slot.trim.left), round(slot.trim.top)) for slot in slots}
        for slot in slots:
            x, y = round(slot.trim.left), round(slot.trim.top)
            neighbours = ((x - 180, y), (x, y - 252), (x + 180, y), (x, y + 252))
            sides = zip(slot.trim, (-9, -9, 9, 9), neighbours, strict=True)
            assert list(slot.window) == pytest.approx(
                [side if neighbour in corners else side + bleed for side, bleed, neighbour in sides]
            )


@pytest.mark.parametrize("sides", [[72] * 20, [40, 100, 40] * 8], ids=["alike", "mixed"])
def test_no_token_s_bleed_lies_on_another_s(sides):
    [sheet] = pack(squares(sides), 6, PAPERS["letter"], "none")
    for one, other in combinations(sheet.fronts, 2):
        assert not one.trim.grown(5.99).overlap(other.trim.grown(5.99))


def test_a_card_that_fits_only_unfolded_is_refused_a_fold():
    size = Size(500, 700)
    assert len(impose(1, size, PAPERS["a4"], "long-edge")) == 1
    with pytest.raises(DoesNotFit):
        impose(1, size, PAPERS["a4"], "fold")


def test_cards_that_fill_the_room_exactly_all_fit():
    paper = Size(3 * 180 + 2 * HOME_MARGIN, 3 * 252 + 2 * HOME_MARGIN)
    assert [len(sheet.fronts) for sheet in impose(9, Size(180, 252), paper, "none")] == [9]
