"""The Game Crafter, MakePlayingCards and the tuck box."""

import re
from functools import reduce

import numpy
import pytest
from pdfs import page_marks
from PIL import Image, ImageChops
from support import REPOSITORY, build, check, make_game, page_images, page_texts, run, svg, write

# Black bleed around a red card, with a blue mark at its top left, whatever the card's size.
MARKED = """<svg xmlns="http://www.w3.org/2000/svg" width="{0}pt" height="{1}pt" viewBox="0 0 {0} {1}">
<rect x="-9" y="-9" width="999" height="999"/><rect width="{0}" height="{1}" fill="red"/>
<rect width="20" height="20" fill="blue"/></svg>"""
NUMBERED = svg('<rect x="-9" y="-9" width="198" height="270" fill="rgb({{ card.n }},0,0)"/>')
BOX = """<svg xmlns="http://www.w3.org/2000/svg" width="{{ panel.width }}pt" height="{{ panel.height }}pt"
 viewBox="0 0 {{ panel.width }} {{ panel.height }}">
{% set colours = {"front": "red", "back": "blue", "side": "lime", "top": "yellow",
  "bottom": "cyan", "flap": "magenta"} %}
<rect x="-9" y="-9" width="{{ panel.width + 18 }}" height="{{ panel.height + 18 }}"
 fill="{{ colours[panel.name] }}"/>
{% if panel.name == "top" %}<rect x="8" y="8" width="8" height="8"/>{% endif %}</svg>"""
RED, BLUE, LIME, YELLOW, CYAN = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 0), (0, 255, 255)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
THREE = "cards: [{id: a, n: 1, count: 4}, {id: b, n: 2, count: 2}, {id: c, n: 3}]"


def picture(path):
    with Image.open(path) as image:
        assert (image.mode, [round(dpi) for dpi in image.info["dpi"]]) == ("RGB", [300, 300])
        return image.copy()


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def order(folder):
    return " ".join((folder / "order.txt").read_text(encoding="utf-8").split())


def span(image, colour):
    """The box around all pixels of a colour."""
    bands = [
        band.point(lambda v, want=want: 255 * (v == want))
        for band, want in zip(image.split(), colour, strict=True)
    ]
    return Image.merge("RGB", bands).convert("L").point(lambda v: 255 * (v == 255)).getbbox()


def boxed(root, copies, more=""):
    return make_game(
        root, f"box: box.svg\ncards: [{{name: A, count: {copies}}}]\n{more}", files={"layouts/box.svg": BOX}
    )


def test_three_faces_are_three_images_with_their_counts_and_seven_cards_at_home(tmp_path):
    make_game(tmp_path, f"back: back.svg\n{THREE}", NUMBERED, {"layouts/back.svg": MARKED.format(180, 252)})
    folder = build(tmp_path, "-t", "gamecrafter") / "game/gamecrafter"
    faces = ["cards/a[face,4].png", "cards/b[face,2].png", "cards/c[face,1].png"]
    assert names(folder) == ["back.png", *faces, "order.txt"]
    assert [picture(folder / name).getpixel((400, 500))[0] for name in faces] == [1, 2, 3]
    assert "Cards: 7, from 3 faces Sheets: 1, at 18 cards each, with 11 free slots on the last" in order(
        folder
    )

    make_game(tmp_path, "cards: [{name: Ant, count: 4}, {name: Bee, count: 2}, {name: Cat}]")
    (text,) = page_texts(build(tmp_path, "-t", "home", "--paper", "a4") / "game/home/game-home-a4.pdf")
    assert [text.count(name) for name in ("Ant", "Bee", "Cat")] == [4, 2, 1]


@pytest.mark.parametrize(
    ("target", "size", "points", "pixels", "bleed"),
    [
        ("gamecrafter", "poker", (180, 252), (825, 1125), 37.5),
        ("gamecrafter", "bridge", (162, 252), (750, 1125), 37.5),
        ("gamecrafter", "tarot", (198, 342), (900, 1500), 37.5),
        ("gamecrafter", "mini", (126, 180), (600, 825), 37.5),
        ("gamecrafter", "square", (252, 252), (1125, 1125), 37.5),
        ("gamecrafter", "63x88mm", (178.58, 249.45), (825, 1125), (40.5, 43)),
        ("gamecrafter", "2.05x3.43in", (147.6, 246.96), (750, 1125), (67.5, 48)),
        ("gamecrafter", "3.5x5.5in", (252, 396), (1125, 1725), 37.5),
        ("mpc", "square", (252, 252), (1122, 1122), 36),
        ("mpc", "poker", (180, 252), (822, 1122), 36),
        ("mpc", "63x88mm", (178.58, 249.45), (816, 1110), 36),
        ("mpc", "bridge", (162, 252), (747, 1122), 36),
        ("mpc", "tarot", (198, 342), (897, 1497), 36),
        ("mpc", "mini", (126, 180), (597, 822), 36),
    ],
)
def test_exact_pixels_and_bleed(tmp_path, target, size, points, pixels, bleed):
    make_game(tmp_path, f"size: {size}\nback: face.svg\ncards: [{{name: A}}]", MARKED.format(*points))
    files = list((build(tmp_path, "-t", target) / "game" / target).rglob("*.png"))
    assert len(files) == 2
    for image in map(picture, files):
        assert image.size == pixels
        x, y = bleed if isinstance(bleed, tuple) else (bleed, bleed)
        assert span(image, RED) == pytest.approx((x, y, pixels[0] - x, pixels[1] - y), abs=1)


def test_both_sides_of_a_landscape_card_have_their_top_along_one_edge(tmp_path):
    make_game(tmp_path, "size: 3.5x2.5in\nback: face.svg\ncards: [{name: A}]", MARKED.format(252, 180))
    folder = build(tmp_path, "-t", "gamecrafter") / "game/gamecrafter"
    face, back = picture(folder / "cards/a[face,1].png"), picture(folder / "back.png")
    assert face.size == back.size == (825, 1125)
    assert face.getpixel((760, 60)) == back.getpixel((60, 1060)) == BLUE


@pytest.mark.parametrize(("target", "size"), [("gamecrafter", "60x80mm"), ("mpc", "50x50mm")])
def test_a_size_that_is_not_offered(tmp_path, target, size):
    result = run(make_game(tmp_path, f"size: {size}\ncards: [{{name: A}}]", svg("")), "build", "-t", target)
    assert result.exit_code == 1
    assert all(word in result.output for word in ("cards/game.yaml:4", "poker", "bridge", "tarot", "mini"))
    assert not (tmp_path / "build/game").exists()


@pytest.mark.parametrize(("target", "offered"), [("drivethru", 3), ("gamecrafter", 14), ("mpc", 11)])
def test_each_size_that_the_hint_offers_can_be_typed(tmp_path, target, offered):
    def attempt(size):
        return run(make_game(tmp_path, f"size: {size}\ncards: [{{name: A}}]", svg("")), "build", "-t", target)

    sizes = re.findall(r"`(.*?)`", attempt("50x50mm").output.split("that it offers:")[1])
    assert [attempt(size).exit_code for size in sizes] == [0] * offered


def test_backs_that_differ_lie_beside_their_faces(tmp_path):
    game = "back: face.svg\ncards: [{id: a, n: 1, count: 4}, {id: b, n: 2, back: none}]"
    out = build(make_game(tmp_path, game, NUMBERED), "-t", "gamecrafter", "-t", "mpc") / "game"
    assert picture(out / "gamecrafter/cards/a[back,4].png").getpixel((9, 9)) == (1, 0, 0)
    assert picture(out / "gamecrafter/cards/b[back,1].png").getpixel((9, 9)) == WHITE
    assert names(out / "mpc/backs") == names(out / "mpc/faces")
    backs = [picture(out / "mpc/backs" / name).getpixel((9, 9)) for name in names(out / "mpc/backs")]
    assert backs == [(1, 0, 0)] * 4 + [WHITE]


def test_a_game_without_a_back_gets_a_blank_one_and_a_warning(tmp_path):
    result = run(make_game(tmp_path), "build", "-t", "mpc")
    assert "warning[no-back]" in result.output
    assert picture(tmp_path / "build/game/mpc/backs/back.png").getcolors() == [(822 * 1122, WHITE)]


def test_mpc_has_a_file_for_each_slot(tmp_path):
    folder = build(make_game(tmp_path, THREE, NUMBERED), "-t", "mpc") / "game/mpc"
    reds = [picture(folder / "faces" / name).getpixel((9, 9))[0] for name in names(folder / "faces")]
    assert reds == [1, 1, 1, 1, 2, 2, 3]
    assert "deck size 18 Cards: 7, which leaves 11 free slots" in order(folder)
    assert "1-4 4 a" in order(folder)


def test_mpc_splits_a_deck_above_its_largest_size(tmp_path):
    folder = build(make_game(tmp_path, "cards: [{name: A, count: 667}]"), "-t", "mpc") / "game/mpc"
    assert [len(names(folder / f"deck-{n}/faces")) for n in (1, 2)] == [612, 55]
    assert "deck size 55 Cards: 55, which leaves 0 free slots" in order(folder)


def test_round_tokens_are_chits_and_the_rest_are_listed(tmp_path):
    game = """
    players: 2..4
    cards: [{name: A}]
    components:
      coin: {count: 3 * players, size: 0.75in, shape: round, layout: coin.svg}
      tile: {count: 5, size: 0.9in, shape: square, layout: coin.svg}
      dice: {count: 2}
    """
    coin = """<svg xmlns="http://www.w3.org/2000/svg" width="54pt" height="54pt" viewBox="0 0 54 54">
    <rect x="-9" y="-9" width="72" height="72" fill="{{ 'red' if side == 'face' else 'blue' }}"/></svg>"""
    result = run(
        make_game(tmp_path, game, files={"layouts/coin.svg": coin}), "build", "-t", "gamecrafter", "-t", "png"
    )
    assert "note[token-skipped]" in result.output
    folder = tmp_path / "build/game/gamecrafter"
    assert names(folder / "chits") == ["coin[back,12].png", "coin[face,12].png"]
    assert picture(folder / "chits/coin[face,12].png").getcolors() == [(300 * 300, RED)]
    assert picture(folder / "chits/coin[back,12].png").getcolors() == [(300 * 300, BLUE)]
    assert "Not among these files 5 Tile 2 Dice" in order(folder)
    assert picture(tmp_path / "build/game/png/tokens/backs/coin.png").getpixel((9, 9)) == BLUE


@pytest.mark.parametrize(
    ("copies", "pixels", "folds", "body", "lid"),
    [
        (36, (2100, 1800), (37, 202, 961, 1126, 1884), (351, 1409), 186),
        (37, (2325, 1950), (36, 279, 1038, 1281, 2039), (429, 1488), 186),
        (108, (3075, 2250), (75, 556, 1314, 1793, 2552), (672, 1730), 191),
    ],
)
def test_box_panels_lie_between_the_folds_of_the_template(tmp_path, copies, pixels, folds, body, lid):
    image = picture(build(boxed(tmp_path, copies), "-t", "gamecrafter") / "game/gamecrafter/box.png")
    assert image.size == pixels
    for left, right, colour in zip(folds, folds[1:], (LIME, BLUE, LIME, RED), strict=False):
        assert [c for _, c in image.crop((left + 2, body[0] + 2, right - 2, body[1] - 2)).getcolors()] == [
            colour
        ]
    assert image.getpixel((folds[0] - 35, 900)) == LIME
    assert image.getpixel((folds[3] + 300, body[0] - 35)) == RED
    assert (image.getpixel((900, lid + 2)), image.getpixel((folds[3] + 99, body[1] + 99))) == (YELLOW, CYAN)
    # The lid's top left corner lies by the back's far edge, so that it reads from the front.
    assert image.getpixel((folds[2] - 50, body[0] - 50)) == BLACK


def test_no_seam_shows_between_panels_and_no_bleed_shows_through_one(tmp_path):
    layout = BOX.replace("colours[panel.name]", "'none' if panel.name == 'front' else 'black'")
    write(boxed(tmp_path, 36), {"layouts/box.svg": layout})
    image = picture(build(tmp_path, "-t", "gamecrafter") / "game/gamecrafter/box.png").convert("L")
    assert image.crop((0, 0, 1120, 1800)).getextrema()[1] < 3
    assert image.crop((1129, 354, 1881, 1406)).getextrema() == (255, 255)


@pytest.mark.parametrize(("copies", "more"), [(109, "packaging: {kind: tuck}"), (9000, "")])
def test_a_box_without_a_template_is_skipped_with_a_note(tmp_path, copies, more):
    result = run(boxed(tmp_path, copies, more), "build", "-t", "gamecrafter")
    assert result.exit_code == 0
    assert "note[box-skipped]" in result.output
    assert not (tmp_path / "build/game/gamecrafter/box.png").exists()


@pytest.mark.parametrize(("copies", "paper"), [(20, "a4"), (90, "letter")])
def test_the_home_box_holds_the_deck_and_keeps_off_the_margins(tmp_path, copies, paper):
    pdf = (
        build(boxed(tmp_path, copies), "-t", "home", "--paper", paper)
        / f"game/home/game-home-box-{paper}.pdf"
    )
    (page,) = page_images(pdf, dpi=127)  # five pixels a millimetre
    left, _, right, _ = span(page, BLUE)
    _, top, _, bottom = span(page.crop((left + 99, 0, left + 100, page.height)), BLUE)
    assert 63.5 < (right - left) / 5 < 66 and 88.9 < (bottom - top) / 5 < 92
    depth = (span(page.crop((0, top + 99, page.width, top + 100)), RED)[0] - right) / 5
    assert copies * 0.32 < depth < max(11, copies * 0.4)
    inked = page.convert("L").point(lambda level: 255 * (level < 60)).getbbox()
    assert min(inked[0], inked[1], page.width - inked[2], page.height - inked[3]) >= 29

    brightest = reduce(ImageChops.lighter, page.split())  # dark only on the lines: the art is pure colour

    def share_of_line(x):
        rows = [brightest.crop((x - 5, y, x + 5, y + 1)) for y in range(top + 20, bottom - 20)]
        return sum(row.getextrema()[0] < 200 for row in rows) / len(rows)

    assert share_of_line(round(left - depth * 5)) == 1, "the cut is solid"
    assert 0.4 < share_of_line(left) < 0.7, "the fold is dashed"
    assert f"Box for {copies} cards" in page_texts(pdf)[0]


def test_the_proof_shows_each_panel_with_the_safe_area_that_preflight_holds_it_to(tmp_path):
    proof = build(boxed(tmp_path, 10), "-t", "proof") / "game/proof/game-proof.pdf"
    names = [" ".join(text.split()[:2]) for text in page_texts(proof)[1:]]
    assert names == ["box front", "box back", "box side", "box top", "box bottom"]
    trim, safe = (numpy.ptp(mark.points, axis=0)[0] for mark in page_marks(proof, "S")[3][1:4:2])
    assert (trim, safe) == pytest.approx((28.35, 28.35 / 2), abs=0.01)  # a side 10 mm wide


def test_text_on_a_fold_of_the_box_is_a_warning(tmp_path):
    text = '{% if panel.name == "front" %}<text x="2" y="99" font-size="12">Title</text>{% endif %}</svg>'
    boxed(tmp_path, 20)
    (tmp_path / "layouts/box.svg").write_text(BOX.replace("</svg>", text), encoding="utf-8")
    (finding,) = check(tmp_path)["findings"]
    assert finding["code"] == "outside-safe-area"
    assert "the box's `front`" in finding["message"]


@pytest.mark.parametrize(("size", "pixels", "box"), [("small", (825, 1125), 54), ("large", (1575, 2475), 36)])
def test_booklet_pages_and_the_room_that_they_take_in_the_box(tmp_path, size, pixels, box):
    boxed(tmp_path, 36, "manual: rules.md")
    write(
        tmp_path, {"manual/rules.md": f"---\ngamecrafter: {size}\n---\n# Rules\n\n## Play\n\nTake turns.\n"}
    )
    folder = build(tmp_path, "-t", "gamecrafter") / "game/gamecrafter"
    assert names(folder / "booklet") == [f"page-0{number}.png" for number in (1, 2, 3, 4)]
    pages = [picture(folder / "booklet" / name) for name in names(folder / "booklet")]
    assert {page.size for page in pages} == {pixels}
    assert pages[0].convert("L").getextrema()[0] < 128
    assert "Pages: 4" in order(folder)
    assert f"tuck box for {box} cards" in order(folder)


def test_part_of_a_game_is_only_its_cards(tmp_path):
    folder = build(boxed(tmp_path, 3), "-t", "gamecrafter", "--only", "id=a") / "game/gamecrafter"
    assert names(folder) == ["back.png", "cards/a[face,3].png", "order.txt"]
    assert "only a part of the game" in order(folder)


def test_the_documented_box_layout_builds_cleanly(tmp_path):
    page = (REPOSITORY / "docs/board-games.md").read_text(encoding="utf-8")
    write(boxed(tmp_path, 52), {"layouts/box.svg": page.split("```svg\n")[-1].split("```")[0]})
    folder = build(tmp_path, "--strict", "-t", "home", "--paper", "a4") / "game/home"
    assert "Test Game" in page_texts(folder / "game-home-box-a4.pdf")[0]
