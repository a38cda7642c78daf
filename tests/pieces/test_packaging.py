"""Boxes hold what they are for, and nets fold into what they should."""

import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import build, check, make_game, page_texts, run

from deckwright import load, printers
from deckwright.geometry import Box
from deckwright.pieces.contents import BoxContents, BoxRoom, PieceStack
from deckwright.pieces.inventory import Inventory
from deckwright.pieces.nets import die_net
from deckwright.pieces.tray_nets import home_trays
from deckwright.units import CARD_SIZES, INCH, MM, PAPERS, Size

COLOURS = {"front": "red", "back": "blue", "side": "lime", "top": "yellow", "bottom": "cyan", "flap": "black"}
BOX = """<svg xmlns="http://www.w3.org/2000/svg" width="{{ panel.width }}pt" height="{{ panel.height }}pt"
 viewBox="0 0 {{ panel.width }} {{ panel.height }}"><path d="{{ piece.outline(9) }}" fill="{{ COLOURS[panel.name] }}"/>
MORE</svg>""".replace("COLOURS", str(COLOURS))
sizes = st.builds(Size, st.floats(40, 260), st.floats(40, 400)).map(Size.upright)
stacks = st.builds(PieceStack, sizes, st.sampled_from([1.0, 6.0]), st.integers(1, 90))


def boxed(root, game, more=""):
    return make_game(root, f"box: box.svg\n{game}", files={"layouts/box.svg": BOX.replace("MORE", more)})


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(stacks, min_size=1, max_size=3), st.booleans())
def test_a_snug_box_holds_the_volume_and_its_lid_fits_over_it(decks, with_board):
    flat = (PieceStack(Size(500, 600), 25, 1),) * with_board
    room = BoxContents(tuple(decks), (), flat).snug_room()
    volume = sum(math.prod(it.size) * it.height for it in (*decks, *flat))
    assert volume <= math.prod(room.floor) * room.depth
    assert all(it.fits(room.floor) for it in (*decks, *flat))
    lid, base = (net.panels[-1].size for net in home_trays(room))
    assert (lid.width - base.width, lid.height - base.height) == pytest.approx((1.5 * MM,) * 2, abs=0.02)


def test_two_stacks_need_room_side_by_side():
    deck = BoxContents((PieceStack(CARD_SIZES["poker"], 1.0, 100),), (), ())
    assert deck.fit_in(BoxRoom(Size(362, 254), 50)) and deck.fit_in(BoxRoom(Size(182, 254), 100))
    assert not deck.fit_in(BoxRoom(Size(350, 340), 99))


def test_every_panel_of_a_tray_lies_inside_its_cut_and_apart():
    for net in home_trays(BoxRoom(Size(200, 300), 80)):
        corners = [points for _, points in net.cuts if points]
        area = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]))) / 2
        walls = sum(math.prod(panel.size) for panel in net.panels)
        assert walls < area < walls + 4 * 80 * 20 * MM
        assert all(Box(0, 0, *net.size).contains(panel.box, 1e-6) for panel in net.panels)


def test_opposite_faces_of_a_die_add_up_to_seven():
    places = {(panel.box.left, panel.box.top): int(panel.name) for panel in die_net(1).panels}
    opposites = [((0, 1), (2, 1)), ((1, 1), (3, 1)), ((1, 0), (1, 2))]
    assert [places[one] + places[other] for one, other in opposites] == [7, 7, 7]


@pytest.mark.parametrize(
    ("game", "home", "shop"),
    [
        ("cards: [{name: A, count: 54}]", ["box"], "poker"),
        ("cards: [{name: A, count: 54}]\npackaging: {kind: two-piece}", ["lid", "base"], "small pro"),
        ("cards: [{name: A, count: 160}]", ["lid", "base"], "small stout"),
        ("size: tarot\ncards: [{name: A, count: 41}]", ["box"], "tarot"),
        ("cards: [{name: A, count: 30}, {name: B, deck: x}]\ndecks: {x: {size: mini}}", ["box"], "poker"),
        (
            "cards: [{name: A}]\ncomponents: {b: {size: 18x18in, layout: face.svg}}",
            ["lid", "base"],
            "large stout",
        ),
    ],
)
def test_the_simplest_box_that_holds_the_game(tmp_path, game, home, shop):
    packaging = Inventory(load("game", root=boxed(tmp_path, game)), {"b": 1}).packaging
    assert list(packaging.at_home(PAPERS["a4"]).nets) == home
    assert packaging.at_shop().template.name == shop


def test_a_two_piece_box_grows_to_hold_the_booklet(tmp_path):
    game = load("game", root=boxed(tmp_path, "cards: [{name: A, count: 120}]"))
    box = Inventory(game, {}).packaging.at_shop(Size(5 * INCH, 8 * INCH), 12)
    assert (box.template.name, box.holds_booklet) == ("medium stout", True)


def test_a_large_deck_gets_a_lid_and_a_base_between_the_templates_folds(tmp_path):
    root = boxed(tmp_path, "cards: [{name: A, count: 120}]")
    out = build(root, "-t", "gamecrafter", "-t", "home", "--paper", "a4") / "game"
    template = printers.GAMECRAFTER_TWO_PIECE_BOXES[0]
    for name, tray, colour in (("top", template.lid, (255, 0, 0)), ("bottom", template.base, (0, 0, 255))):
        with Image.open(out / f"gamecrafter/box-{name}.png") as image:
            assert image.size == (3450, 2700)
            assert [it for _, it in image.crop(Box(*tray).grown(-3)).getcolors()] == [colour]
            assert image.getpixel((1700, tray[1] - 5)) == image.getpixel((1700, tray[3] + 300)) == (0, 255, 0)
    lid, base = page_texts(out / "home/game-home-box-a4.pdf")
    assert "Box lid" in lid and "Box base" in base


@pytest.mark.parametrize(("x", "y", "warns"), [(91, 22, True), (91, 40, False), (30, 22, False)])
def test_a_title_under_the_thumb_notch_is_a_warning(tmp_path, x, y, warns):
    title = f'<text x="{x}" y="{y}" font-size="12" text-anchor="middle" fill="white">Title</text>'
    boxed(tmp_path, "cards: [{name: A, count: 20}]", f'{{% if panel.name == "front" %}}{title}{{% endif %}}')
    found = [(one["code"], "thumb notch" in one["message"]) for one in check(tmp_path)["findings"]]
    assert found == [("outside-safe-area", True)] * warns


def test_a_box_that_only_another_paper_has_is_checked_when_it_is_built(tmp_path):
    title = '{% if 330 > panel.width > 100 and panel.name == "top" and panel.height > 160 %}TEXT{% endif %}'
    boxed(tmp_path, "cards: [{name: A, count: 160}]", title.replace("TEXT", '<text x="1" y="20">Edge</text>'))
    assert "outside-safe-area" not in run(tmp_path, "build", "-t", "home").output
    assert "outside-safe-area" in run(tmp_path, "build", "-t", "home", "--paper", "a3").output


@pytest.mark.parametrize("kind", ["tuck", "two-piece"])
def test_packaging_without_a_layout_gets_a_plain_box(tmp_path, kind):
    make_game(tmp_path, f"packaging: {{kind: {kind}}}\ncards: [{{name: A, count: 40}}]")
    pdf = build(tmp_path, "-t", "home", "--paper", "a4", "--strict") / "game/home/game-home-box-a4.pdf"
    assert "Test Game" in page_texts(pdf)[0]
