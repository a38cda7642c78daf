"""The example of docs/board-games.md builds every file, and a release covers every piece."""

import re
import shutil

import pytest
from PIL import Image
from support import REPOSITORY, build, check, make_game, page_texts, run

EXAMPLE = REPOSITORY / "docs/board-game"
PAGE = (REPOSITORY / "docs/board-games.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("example") / "project")
    return build(root, "-t", "all", "--paper", "a4", "--strict") / "clover-hill"


def words(path):
    return " ".join(
        " ".join(page_texts(path) if path.suffix == ".pdf" else [path.read_text("utf-8")]).split()
    )


def test_home_has_a_file_for_each_kind_of_piece(out):
    pages = {pdf.stem[17:-3]: len(page_texts(pdf)) for pdf in (out / "home").glob("*.pdf")}
    assert pages == {
        "": 4,
        "deck-tricks": 2,
        "deck-meadows": 4,
        "tokens": 2,
        "calibration": 2,
        "board-board": 7,
        "board-comb": 2,
        "standees": 1,
        "dice": 1,
        "stickers": 1,
        "box": 10,
    }
    assert words(out / "home/clover-hill-home-standees-a4.pdf").count("Violet") == 2


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("gamecrafter/decks/tricks/tailwind[face,3].png", (600, 825)),
        ("gamecrafter/decks/meadows/poppy-bank[back,3].png", (825, 750)),
        ("gamecrafter/boards/board[face,1].png", (4875, 4875)),
        ("gamecrafter/boards/comb[face,4].png", (1875, 1275)),
        ("gamecrafter/standees/teal[back,1].png", (375, 975)),
        ("gamecrafter/dice/die-6.png", (180, 180)),
        ("gamecrafter/box-bottom.png", (5925, 5925)),
        ("mpc/decks/tricks/faces/012-full-bloom.png", (597, 822)),
        ("png/backs/back-meadows.png", (825, 725)),
    ],
)
def test_each_image_has_its_size(out, name, pixels):
    with Image.open(out / name) as image:
        assert image.size == pixels


def test_each_order_list_accounts_for_the_whole_game(out):
    assert "Not among these files 4 Score cube Order" in words(out / "gamecrafter/order.txt")
    assert "large stout box Holds: the whole game, and a booklet" in words(out / "gamecrafter/order.txt")
    assert "Not among these files 18 Meadows 1 Board" in words(out / "mpc/order.txt")


def test_the_manual_and_the_kit_list_every_piece(out):
    manual, kit = words(out / "manual/clover-hill-manual-a4.pdf"), words(out / "kit/clover-hill-kit-a4.pdf")
    assert all(name in manual for name in ("12 trick cards", "18 meadow tiles", "1 board", "4 comb mats"))
    assert all(part in kit for part in ("18 tiles on 2 sheets", "4 standees on 1 sheet", "Board · sheet B3"))


def test_the_kits_guide_keeps_to_one_page_of_letter_paper(tmp_path):
    root = shutil.copytree(EXAMPLE, tmp_path / "project")
    kit = build(root, "-t", "kit", "--paper", "letter") / "clover-hill/kit/clover-hill-kit-letter.pdf"
    first = " ".join(page_texts(kit)[0].split())
    assert "Rules 2–" in first and "4 score cubes" in first


def test_a_shop_names_its_nearest_size_for_a_deck_that_it_lacks(tmp_path):
    game = "cards: [{name: A}, {name: B, deck: x}, {name: C, deck: y}]\nback: face.svg\n"
    make_game(tmp_path, game + "decks: {x: {size: 2.4x3.4in}, y: {size: 63x88mm}}")
    result = run(tmp_path, "build", "-t", "drivethru")
    assert "leaves out the deck `x`" in result.output and "nearest is `2.48x3.46in`" in result.output
    names = sorted(path.name for path in (tmp_path / "build/game/drivethru").iterdir())
    assert names == ["game-drivethru-y.pdf", "game-drivethru.pdf"]


def test_since_prints_the_pieces_that_changed(tmp_path):
    root = shutil.copytree(EXAMPLE, tmp_path / "project")
    assert run(root, "release", "clover-hill").exit_code == 0
    for name, old, new in (
        ("cards/clover-hill.yaml", "3, 3, 4]", "3, 3, 5]"),
        ("cards/clover-hill.yaml", "name: Poppy drop", "name: Poppy drop, count: 14"),
        ("cards/meadows.csv", "Poppy Bank", "Poppy Ridge"),
    ):
        (root / name).write_text((root / name).read_text("utf-8").replace(old, new), "utf-8")
    folder = build(root, "--since", "1.0", "-t", "kit", "-t", "bw", "--paper", "a4") / "clover-hill"
    names = sorted(path.stem.removeprefix("clover-hill-") for path in (folder / "bw").iterdir())
    assert names == [*(f"bw-{it}-a4" for it in ("deck-meadows", "dice", "stickers", "tokens")), "changes"]
    assert all(
        part in words(folder / "kit/clover-hill-kit-a4.pdf") for part in ("3 tiles", "2 tokens", "1 die")
    )


def test_the_examples_of_the_page_are_sound(tmp_path):
    root = shutil.copytree(EXAMPLE, tmp_path / "project")
    tile, board, _ = re.findall(r"```svg\n(.*?)```", PAGE, re.DOTALL)
    (game,) = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    (root / "cards/short.yaml").write_text(f"extends: clover-hill\n{game}".replace("16x16", "8x8"), "utf-8")
    for name, text in (("meadow", tile), ("board", board)):
        (root / f"layouts/{name}.svg").write_text(text, "utf-8")
    short = root / "cards/short.yaml"
    short.write_text(short.read_text("utf-8") + "replace: [roles, setup, claims, decks, manual]\n", "utf-8")
    # The cards that it inherits still speak of the roles that it drops.
    assert {finding["code"] for finding in check(root, "short")["findings"]} == {"stale-text"}
