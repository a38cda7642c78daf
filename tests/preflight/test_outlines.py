"""Preflight follows each shape's own outline, and its folds."""

import pytest
from support import check, make_game

PIECE = """<svg xmlns="http://www.w3.org/2000/svg" width="{{ piece.width }}pt" height="{{ piece.height }}pt"
 viewBox="0 0 {{ piece.width }} {{ piece.height }}" text-anchor="middle" font-size="10">%s</svg>"""
SHAPES = ["hex", "triangle", "round", "standee"]


def codes(root, shape, art, size="2in"):
    make_game(root, f"components: {{bit: {{shape: {shape}, size: {size}, layout: face.svg}}}}", PIECE % art)
    return [finding["code"] for finding in check(root)["findings"]]


@pytest.mark.parametrize("shape", SHAPES)
def test_text_in_a_corner_of_the_box_is_off_the_piece(tmp_path, shape):
    assert codes(tmp_path, shape, '<text x="20" y="20">12</text>') == ["outside-safe-area"]
    assert codes(tmp_path, shape, '<text x="{{ piece.x }}" y="{{ piece.y }}">12</text>') == []


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("reach", "found"), [(-6, []), (0, ["short-bleed"]), (3, ["short-bleed"]), (9, [])])
def test_a_ground_of_the_pieces_own_shape_needs_its_bleed(tmp_path, shape, reach, found):
    assert codes(tmp_path, shape, f'<path d="{{{{ piece.outline({reach}) }}}}" fill="teal"/>') == found


@pytest.mark.parametrize("shape", SHAPES)
def test_a_rectangle_with_bleed_serves_any_shape(tmp_path, shape):
    ground = (
        '<rect x="-9" y="-9" width="{{ piece.width + 18 }}" height="{{ piece.height + 18 }}" fill="teal"/>'
    )
    assert codes(tmp_path, shape, ground) == []


def test_only_a_standee_that_the_shop_makes_has_a_slot(tmp_path):
    name = '<text x="36" y="{{ piece.height - 14 }}">Bee</text>'
    assert codes(tmp_path, "standee", name, "1x2.25in") == ["outside-safe-area"]
    assert codes(tmp_path, "standee", name, "1x2in") == []


@pytest.mark.parametrize(
    ("size", "x", "found"), [("18x18in", 648, ["text-on-fold"]), ("18x18in", 600, []), ("10x10in", 360, [])]
)
def test_small_text_on_a_boards_fold_gets_a_note(tmp_path, size, x, found):
    assert codes(tmp_path, "rect", f'<text x="{x}" y="200">Harbour</text>', size) == found
