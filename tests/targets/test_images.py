"""The `png`, `svg` and `tts` targets."""

import io
import json
import random
from pathlib import Path
from urllib.request import url2pathname

import pytest
import resvg_py
from PIL import Image, ImageChops
from support import build, make_game, page_texts, run, svg

from deckwright.display import png_encoder

# Each card's number is its red, and each back's its blue, so that any image says which it shows.
FACE = svg('<rect x="-9" y="-9" width="198" height="270" fill="rgb({{ card.n }},0,0)"/>')
OWN_BACK = svg('<rect x="-9" y="-9" width="198" height="270" fill="rgb(0,0,{{ card.n }})"/>')
BACK = svg('<rect x="-9" y="-9" width="198" height="270" fill="rgb(0,99,0)"/>')
BACKS = {"layouts/own.svg": OWN_BACK, "layouts/back.svg": BACK, "layouts/other/back.svg": OWN_BACK}


def deck(root, cards, head=""):
    rows = "".join(f"  - {{id: c{n}, name: Card {n}, n: {n}}}\n" for n in range(1, cards + 1))
    return make_game(root, f"{head}\ncards:\n{rows}", FACE, BACKS)


def picture(path):
    with Image.open(path) as image:
        return image.copy()


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_png_has_each_face_with_bleed_at_300_dpi(tmp_path):
    folder = build(deck(tmp_path, 9, "back: back.svg"), "-t", "png") / "game/png"
    assert names(folder) == ["backs/back.png", *(f"c{n}.png" for n in range(1, 10))]
    for n in range(1, 10):
        image = picture(folder / f"c{n}.png")
        assert (image.size, image.getcolors()) == ((825, 1125), [(825 * 1125, (n, 0, 0))])
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (7, 64), (33, 131)])
def test_the_png_encoder_loses_nothing(mode, size):
    image = Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))
    data = png_encoder.encode(image)
    Image.open(io.BytesIO(data)).verify()
    assert Image.open(io.BytesIO(data)).tobytes() == image.tobytes()


def test_backs_that_differ_go_by_their_cards_whichever_are_built(tmp_path):
    folder = build(deck(tmp_path, 3, "back: own.svg"), "-t", "png", "--only", "id=c2") / "game/png"
    assert names(folder) == ["backs/c2.png", "c2.png"]
    assert picture(folder / "backs/c2.png").getpixel((0, 0)) == (0, 0, 2)


def test_back_layouts_of_one_name_do_not_share_a_file(tmp_path):
    cards = """
    cards:
      - {id: a, n: 1, back: back.svg}
      - {id: b, n: 2, back: other/back.svg}
      - {id: own, n: 3, back: back.svg}
      - {id: d, n: 4, back: own.svg}
    """
    folder = build(make_game(tmp_path, cards, FACE, BACKS), "-t", "png") / "game/png/backs"
    colours = {name: picture(folder / name).getpixel((0, 0)) for name in names(folder)}
    assert colours == {"a.png": (0, 99, 0), "b.png": (0, 0, 2), "own.png": (0, 99, 0), "d.png": (0, 0, 4)}


@pytest.mark.parametrize("ids", [["../up"], ["a/b"], ["con"], ["a:b"], ["a."], ["Ace", "ace"], ["x" * 300]])
def test_an_id_that_some_system_cannot_store_writes_nothing(tmp_path, ids):
    make_game(tmp_path, f"cards: {json.dumps([{'id': id, 'n': 1} for id in ids])}", FACE)
    result = run(tmp_path, "build", "-t", "png")
    assert result.exit_code == 1
    assert "cards/game.yaml:4" in result.output
    assert not list(tmp_path.rglob("*.png"))


def test_svg_stands_alone_and_looks_like_the_png(tmp_path):
    layout = svg(
        '<image href="art.svg" x="40" y="30" width="99" height="99"/>'
        '<text x="20" y="180" font-size="16">{{ card.name }}</text>'
    )
    art = svg('<circle cx="90" cy="126" r="90" fill="teal"/>')
    make_game(tmp_path, "cards: [{name: 'Épée & Iron <2>'}]", layout, {"layouts/art.svg": art})
    out = build(tmp_path, "-t", "png", "-t", "svg") / "game"
    text = (out / "svg/épée-iron-2.svg").read_text(encoding="utf-8")
    drawn = resvg_py.svg_to_bytes(text, skip_system_fonts=True, dpi=300)
    theirs, ours = (
        Image.open(io.BytesIO(drawn)).convert("L"),
        picture(out / "png/épée-iron-2.png").convert("L"),
    )
    assert theirs.size == ours.size
    assert ours.crop((0, 700, 825, 820)).getextrema() == (0, 255)
    assert ImageChops.difference(theirs, ours).getextrema()[1] < 110


def saved_object(root, *arguments):
    folder = build(root, "-t", "tts", *arguments) / "game/tts"
    (saved,) = json.loads((folder / "game.json").read_bytes())["ObjectStates"]
    return saved


def local(address):
    assert address.startswith("file:///")
    return Path(url2pathname(address.removeprefix("file://")))


def shown(sheet, key, slot, images):
    """The colours in one slot of a sheet, cut out as the simulator does."""
    image = images.setdefault(sheet[key], None) or picture(local(sheet[key]))
    images[sheet[key]] = image
    assert max(image.size) <= 4096
    if key == "FaceURL" or sheet["UniqueBack"]:
        width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
        assert width / height == pytest.approx(2.5 / 3.5, abs=0.005)
        row, column = divmod(slot, sheet["NumWidth"])
        image = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
    return [colour for _, colour in image.getcolors()]


@pytest.mark.parametrize(("cards", "back"), [(2, "back"), (5, "own"), (71, "back")])
def test_every_card_id_leads_to_its_own_face_and_back(tmp_path, cards, back):
    saved, images = saved_object(deck(tmp_path, cards, f"back: {back}.svg")), {}
    assert (saved["Name"], saved["Nickname"]) == ("DeckCustom", "Test Game")
    assert saved["DeckIDs"] == [card["CardID"] for card in saved["ContainedObjects"]]
    assert len(saved["DeckIDs"]) == cards
    for n, card in enumerate(saved["ContainedObjects"], 1):
        number, slot = divmod(card["CardID"], 100)
        sheet = saved["CustomDeck"][str(number)]
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7 and sheet["BackIsHidden"]
        assert (card["Name"], card["Nickname"]) == ("Card", f"Card {n}")
        assert shown(sheet, "FaceURL", slot, images) == [(n, 0, 0)]
        assert shown(sheet, "BackURL", slot, images) == [(0, 0, n) if back == "own" else (0, 99, 0)]


def test_a_copy_repeats_its_id_and_sheets_have_no_bleed(tmp_path):
    layout = svg('<rect x="-9" y="-9" width="198" height="270"/><rect width="180" height="252" fill="red"/>')
    saved = saved_object(make_game(tmp_path, "cards: [{name: A, count: 3}, {name: B}]", layout))
    assert saved["DeckIDs"] == [100, 100, 100, 101]
    assert shown(saved["CustomDeck"]["1"], "FaceURL", 1, {}) == [(255, 0, 0)]


def test_a_lone_card_is_not_a_deck(tmp_path):
    saved = saved_object(deck(tmp_path, 1))
    assert (saved["Name"], saved["CardID"], list(saved["CustomDeck"])) == ("Card", 100, ["1"])


def test_the_simulator_gets_every_piece_the_rules_and_a_thumbnail(tmp_path):
    body = """
    manual: rules.md
    cards: [{id: one, n: 1, count: 2}, {id: land, n: 2, count: 3}]
    decks: {lands: {cards: {id: land}, size: 2in, shape: hex, layout: hex.svg}}
    components:
      board: {count: 2, shape: rect, size: 10x5in, layout: board.svg}
      fate: {count: 1, shape: die, size: 1in, layout: die.svg}
      chip: {count: 5, shape: round, size: 1in, layout: inch.svg}
      hero: {count: 1, shape: standee, size: 1x2in, layout: tall.svg}
      cube: {count: 1}
      dice: {count: 1}
    """
    layout = '<svg xmlns="http://www.w3.org/2000/svg" width="{}in" height="{}in"><rect x="-20" y="-20" width="2000" height="2000" fill="rgb({},0,0)"/></svg>'
    shapes = {
        "hex": (2, 1.732, 2),
        "board": (10, 5, 3),
        "inch": (1, 1, 4),
        "tall": (1, 2, 5),
        "die": (1, 1, "{{ token.side }}"),
    }
    files = {f"layouts/{name}.svg": layout.format(*shape) for name, shape in shapes.items()}
    root = make_game(
        tmp_path / "my game", body, FACE, files | {"manual/rules.md": "# Playing\n\nTake turns."}
    )
    folder = build(root, "-t", "tts") / "game/tts"
    states = json.loads((folder / "game.json").read_bytes())["ObjectStates"]
    kinds = "DeckCustom DeckCustom Custom_Tile Custom_Tile Custom_Dice Bag Figurine_Custom Custom_Tile Die_6 Custom_PDF"
    assert [state["Name"] for state in states] == kinds.split()
    assert len({(it["Transform"]["posX"], it["Transform"]["posZ"]) for it in states}) == len(states)
    cards, lands, board, _, die, bag, hero, _, _, rules = states
    assert (cards["DeckIDs"], lands["DeckIDs"], lands["CustomDeck"]["2"]["Type"]) == ([100] * 2, [200] * 3, 3)
    assert (cards["Transform"]["scaleX"], lands["Transform"]["scaleX"]) == pytest.approx(
        (1, 1.732 / 3.5), abs=0.01
    )
    chip = bag["ContainedObjects"][0]
    assert (len(bag["ContainedObjects"]), chip["CustomImage"]["CustomTile"]["Type"]) == (5, 2)
    assert board["Transform"]["scaleZ"] == pytest.approx(5 * chip["Transform"]["scaleZ"], rel=0.01)
    for state, red in ((board, 3), (chip, 4), (hero, 5)):
        assert picture(local(state["CustomImage"]["ImageURL"])).getpixel((128, 128))[0] == red
    faces = picture(local(die["CustomImage"]["ImageURL"]))
    assert [faces.getpixel((x, y))[0] for y in (600, 1000) for x in (200, 600, 1000)] == [2, 4, 5, 1, 3, 6]
    assert "Take turns" in "".join(page_texts(local(rules["CustomPDF"]["PDFUrl"])))
    assert picture(folder / "game.png").size == (256, 256)


def test_a_base_url_leads_to_the_sheets_and_changes_with_them(tmp_path):
    def address():
        url = saved_object(tmp_path, "--base-url", "https://example.org/deck/")["CustomDeck"]["1"]["FaceURL"]
        assert (tmp_path / "build/game/tts" / url.removeprefix("https://example.org/deck/")).is_file()
        return url

    deck(tmp_path, 2)
    before = address()
    deck(tmp_path, 3)
    assert address() != before
    assert len(names(tmp_path / "build/game/tts")) == 4


def test_a_base_url_must_be_a_web_address(tmp_path):
    result = run(deck(tmp_path, 2), "build", "-t", "tts", "--base-url", "example.org/deck")
    assert result.exit_code == 1
    assert "bad-url" in result.output
