"""Renown's art, judged from its pixels."""

import itertools
import shutil

import pytest
from PIL import ImageChops, ImageStat
from support import REPOSITORY, write

import deckwright
from deckwright.display.raster import Rasteriser
from deckwright.findings import Findings
from deckwright.geometry import Box
from deckwright.pieces.inventory import Inventory
from deckwright.pieces.nets import NetPanel
from deckwright.render.renderer import Renderer
from deckwright.units import BLEED

rasterise = Rasteriser().face
INKS = ("colour", "bw")
WINDOW = (40, 45, 140, 185)  # in points: clear of the index, the emblem and every word


@pytest.fixture(scope="module")
def renderer(tmp_path_factory):
    return variant(tmp_path_factory.mktemp("renown"), "")


def variant(root, changes):
    """Renown with some changes, from its own folder of layouts and nothing else."""
    shutil.copytree(REPOSITORY / "layouts/renown", root / "layouts/renown")
    game = (REPOSITORY / "cards/renown.yaml").read_bytes()
    mine = f"format: 1\nextends: renown\nname: Renown\nmanual: null\n{changes}"
    write(root, {"cards/renown.yaml": game, "cards/mine.yaml": mine})
    return Renderer(Inventory(deckwright.load("mine", root=root), {}), Findings())


def card(renderer, name):
    return renderer.inventory.cards[name]


def grey(face, dpi=72):
    return rasterise(face, dpi).convert("L")


def mean(image):
    return ImageStat.Stat(image).mean[0] / 255


def words(face):
    return " ".join(text.text for text in face.texts)


@pytest.mark.parametrize("ink", INKS)
def test_no_two_windows_are_alike(renderer, ink):
    cards = [card for card in renderer.inventory.cards.values() if card.fields.get("suit")]
    windows = {card.id: grey(renderer.face(card, ink)).crop(WINDOW) for card in cards}
    assert len(windows) == 64
    for (one, first), (other, second) in itertools.combinations(windows.items(), 2):
        assert mean(ImageChops.difference(first, second)) > 0.05, (one, other)


@pytest.mark.parametrize("ink", INKS)
def test_the_back_is_the_same_upside_down(renderer, ink):
    back = rasterise(renderer.back(card(renderer, "vae-1"), ink), 288, BLEED).convert("L").reduce(4)
    assert ImageChops.difference(back, back.rotate(180)).getextrema()[1] < 32


def test_one_ink_is_sparing(renderer):
    sides = (renderer.face, renderer.back)
    shares = [
        1 - mean(grey(side(card, "bw"))) for card in renderer.inventory.cards.values() for side in sides
    ]
    assert min(shares) > 0.04
    assert max(shares) < 0.12
    assert sum(shares) / len(shares) < 0.10


def test_frames_tell_heroes_from_villains(renderer):
    for each in renderer.inventory.cards.values():
        if each.fields.get("rank"):
            foot = mean(grey(renderer.face(each, "colour"), 18).crop((0, 50, 45, 63)))
            assert foot > 0.7 if each.fields["side"] == "heroic" else foot < 0.3, each.id


@pytest.mark.parametrize("ink", INKS)
def test_six_is_not_nine_turned_round(renderer, ink):
    underline = (17, 30, 28, 32)
    shades = {
        rank: mean(grey(renderer.face(card(renderer, f"vae-{rank}"), ink)).crop(underline))
        for rank in (6, 8, 9)
    }
    assert max(shades[6], shades[9]) < 0.4 < shades[8]


@pytest.mark.parametrize("ink", INKS)
def test_markers_and_box_draw_cleanly(renderer, ink):
    white, black = (mean(grey(renderer.face(token, ink))) for token in renderer.inventory.tokens.values())
    assert white > black
    panels = {"front": (184, 256), "back": (184, 256), "side": (28, 256), "top": (184, 66)}
    for name, size in panels.items():
        said = words(renderer.face(renderer.inventory.panel(NetPanel(name, Box(0, 0, *size))), ink))
        assert "players" in said or said == "Renown"
    assert not list(renderer.findings)


def test_words_follow_the_game_file(tmp_path):
    changes = "ranks: {11..13: {}}\nroles: {potential: {total: 78}}\n"
    changes += "suits: {terrae: {potential: 3, sacrifice: up}}\n"
    mine = variant(tmp_path, changes + "rules: {deals: 5, shortfall: 2}\n")
    said = words(mine.face(card(mine, "terrae-13"), "bw"))
    assert "3 villainous potential" in said
    assert "raise a card up to 13 places" in said
    assert "pays 2 markers" in words(mine.face(card(mine, "aid"), "bw"))
    assert "After 5 deals" in words(mine.back(card(mine, "aid"), "bw"))
    assert not list(mine.findings)
