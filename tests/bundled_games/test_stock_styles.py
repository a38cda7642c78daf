"""Each stock style, at each size, with cards that are bare, usual and crammed."""

import numpy as np
import pytest
from PIL import Image
from support import as_png, build, check, page_images, page_texts, write

from deckwright.game.design.stock import STYLES, stock_icons

RULES = "When this enters play, draw two cards, then discard one. "
GAME = f"""\
name: The Quite Long Name of a Game
players: 2..4
about: {{tagline: A line for the box}}
cards:
  - {{name: Bare}}
  - {{name: Wide, kind: Spell, cost: 2, text: "Deal 3 [burst].", flavour: Warm regards., attack: 1}}
  - {{name: Upright, kind: Beast, tint: "#ffee88", cost: 10, text: "- One\\n- Two", attack: 12, health: 2d6+1}}
  - name: Her Most Serene Highness, the Keeper of the Keys
    kind: Legendary Creature - Elf Warrior
    cost: 2T/R
    text: {RULES * 5}
    attack: 1
    health: 2
    speed: 3
    range: 4
    artist: Drawn by a script
design:
  colour: tint
  stats: {{attack: "[sword] Attack", health: "[heart] Health", speed: Initiative, range: Longest range}}
  footer: artist
  numbered: true
"""


def project(root, *lines):
    pictures = {
        "wide": Image.new("RGB", (2600, 1700), "teal"),
        "upright": Image.new("RGB", (1300, 1700), "navy"),
    }
    art = {f"layouts/art/{name}.png": as_png(image) for name, image in pictures.items()}
    return write(root, {"cards/game.yaml": GAME + "\n".join(lines), **art})


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "size", ["size: mini", "size: tarot", "size: square", "orientation: landscape", "  art: none"]
)
def test_every_shape_is_free_of_findings(tmp_path, style, size):
    less = "edit: [{cards: {speed: 3}, set: {text: Draw two cards., cost: 2}}]" * ("mini" in size)
    findings = check(project(tmp_path, size, less, f"style: {style}"))["findings"]
    assert [finding["message"] for finding in findings] == []


@pytest.mark.parametrize("style", STYLES)
def test_one_ink_is_line_art_and_has_every_word(tmp_path, style):
    out = build(project(tmp_path, f"style: {style}"), "-t", "bw", "--paper", "a4", "--strict")
    sheet = out / "game/bw/game-bw-a4.pdf"
    text = "".join(page_texts(sheet)[0].lower().split())
    assert [
        it for it in ("bare", "warmregards", "2d6+1", "2t/r", "elfwarrior", "4/4") if it not in text
    ] == []
    grey = np.asarray(page_images(sheet, 300)[0].convert("L"))
    four_cards = 4 * 750 * 1050
    assert (grey < 128).sum() < 0.17 * four_cards
    flat_grey = (grey > 20) & (grey < 245) & (grey == np.roll(grey, 3, 0)) & (grey == np.roll(grey, 3, 1))
    assert flat_grey.sum() < 0.002 * four_cards


def test_every_icon_prints_and_stays_vector(tmp_path):
    icons = stock_icons()
    text = " ".join(f"[{name}]" for name in icons)
    write(tmp_path, {"cards/game.yaml": f'style: prototype\ncards: [{{name: All, text: "{text}"}}]'})
    assert (len(icons) >= 60, check(tmp_path)["findings"]) == (True, [])
    assert "[" not in page_texts(build(tmp_path, "-t", "bw", "--paper", "a4") / "game/bw/game-bw-a4.pdf")[0]


def test_a_blurred_picture_is_blamed_and_not_the_stock_layout(tmp_path):
    picture = as_png(Image.new("RGB", (200, 150), "teal"))
    write(
        tmp_path, {"cards/game.yaml": "style: classic\ncards: [{name: Fog}]", "layouts/art/fog.png": picture}
    )
    (finding,) = check(tmp_path)["findings"]
    assert (finding["code"], finding["file"]) == ("low-resolution", "layouts/art/fog.png")
    assert "place it smaller" not in finding["hint"]


def test_an_upright_picture_keeps_its_head(tmp_path):
    picture = Image.new("RGB", (900, 1400), "navy")
    picture.paste("#ff00ff", (300, 200, 600, 300))
    game = "style: classic\ncards: [{name: Salt, text: Draw a card.}]"
    write(tmp_path, {"cards/game.yaml": game, "layouts/art/salt.png": as_png(picture)})
    sheet = build(tmp_path, "-t", "home", "--paper", "a4") / "game/home/game-home-a4.pdf"
    pixels = np.asarray(page_images(sheet, 70)[0].convert("RGB")).astype(int)
    assert (np.abs(pixels - (255, 0, 255)).max(axis=2) < 40).sum() > 600


@pytest.mark.parametrize("style", STYLES)
def test_eight_stats_fit_when_a_label_can_break_at_a_slash(tmp_path, style):
    labels = dict.fromkeys("abcdefg", "Total moves") | {"h": "Opportunities/Player"}
    card = {"name": "Tally", **dict.fromkeys(labels, 12)}
    game = f"style: {style}\nname: Sums\ncards: [{card}]\ndesign: {{stats: {labels}}}"
    assert check(write(tmp_path, {"cards/game.yaml": game}))["findings"] == []
