"""`new --table` and `open`: what is decided, what is said, and what is left alone."""

import re
import subprocess
import sys
import urllib.request

import openpyxl
import pytest
import yaml
from PIL import Image
from support import as_png, build, check, page_texts, run, write

import deckwright

TABLE = """\
Card Name,Type,Mana,ATK,Max Health,Rules Text,Flavor,Copies,Rarity,Notes,Back
Fire Bolt,Spell,1,,,Deal 3 damage. Gain 1 [gold].,Warm regards.,3,Common,too strong,spells
Éclair & Co,Creature - Elf,2,2,3,<script> stays text.,,1,Rare,,creatures
Moat,Building,0,,4,Attackers lose 1 [heart].,,2,Common,,buildings
"""


def picture(colour, size=(1200, 1200), mode="RGB"):
    return as_png(Image.new(mode, size, colour))


def made(root, table, name="cards.csv", **options):
    """The game file as data, and what `new` said."""
    write(root, {name: table} if table else {})
    said = []
    deckwright.new(
        root / "deck", table=root / name, decided=lambda *it: said.append(": ".join(it)), **options
    )
    return yaml.safe_load((root / "deck/cards/game.yaml").read_text(encoding="utf-8")), "\n".join(said)


def test_one_command_gives_a_deck_with_a_back_a_box_and_a_manual(tmp_path):
    art = {"pics/FIRE_BOLT.PNG": picture("red"), "pics/old/02 eclair-co.png": picture("blue")}
    write(tmp_path, {"cards.csv": TABLE, "pics/spare.png": picture("green"), **art})
    result = run(tmp_path, "new", "ember-wars", "--table", "cards.csv", "--art", "pics")
    assert (result.exit_code, result.stderr) == (0, "")
    assert [header for header in TABLE.split("\n")[0].split(",") if header not in result.stdout] == []
    assert re.search(r"generated for 1: Moat\n +Not copied +spare.png", result.stdout)

    out = build(tmp_path / "ember-wars", "--strict", "--paper", "a4") / "game"
    text = " ".join(" ".join(page_texts(out / "home/game-home-a4.pdf")).split())
    assert (text.count("Deal 3 damage"), text.count("Attackers lose")) == (3, 2)
    assert [words in text for words in ("<script> stays text", "Warm regards", "Rare")] == [True] * 3
    assert [words in text for words in ("too strong", "[gold]", "[heart]")] == [False] * 3
    assert "ember wars" in "".join(page_texts(out / "home/game-home-box-a4.pdf")).lower()
    assert "Shuffle the 6 cards" in " ".join("".join(page_texts(out / "manual/game-manual-a4.pdf")).split())
    faces = build(tmp_path / "ember-wars", "-t", "png") / "game/png"
    for id, colour in (("fire-bolt", (255, 0, 0)), ("éclair-co", (0, 0, 255))):
        with Image.open(faces / f"{id}.png") as face:
            assert face.convert("RGB").getpixel((412, 350)) == colour


def test_an_emoji_may_name_the_file_a_worksheet_or_a_column(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "🃏 Cards"
    for row in (["🐜 Creature", "Text"], ["Ant", "Draw."], ["Bee", "Sting."], ["Cat", "Sleep."]):
        book.active.append(row)
    book.create_sheet("Notes").append(["Too strong"])
    book.save(tmp_path / "🎲.xlsx")
    game, _ = made(tmp_path, None, "🎲.xlsx")
    assert game["cards"] == [{"table": "🎲.xlsx", "sheet": "🃏 Cards"}]
    assert game["tables"]["🎲.xlsx"]["columns"] == {"🐜 Creature": "name"}
    assert deckwright.check("game", root=tmp_path / "deck").findings == []


def test_the_decisions_are_written_down(tmp_path):
    game, _ = made(tmp_path, TABLE)
    design = game["design"]
    assert game["tables"]["cards.csv"]["columns"] == {
        "Back": "back_text",
        "Card Name": "name",
        "Copies": "count",
    }
    assert (design["kind"], design["text"], design["flavour"]) == ("type", "rules_text", "flavor")
    assert design["stats"] == {"atk": "[sword] ATK", "max_health": "[heart] Max Health"}
    assert (design["cost"], design["left_off"]) == ({"mana": "[drop]"}, ["notes", "back_text"])
    assert {kind: look["symbol"] for kind, look in design["kinds"].items()} == {"Spell": "wand", "Creature": "paw", "Building": "castle"}  # fmt: skip
    assert len({look["colour"] for look in design["kinds"].values()}) == 3


@pytest.mark.parametrize(
    ("table", "key", "expected"),
    [
        ("Nom;Coût;Effet;Quantité\nLoup;2;Piochez une carte.;3\n", "cost", {"coût": "[coin]"}),
        ("Nom;Cout\nLoup;2\n", "cost", {"cout": "[coin]"}),
        ("id,title,ops\n1,Asia,2\n2,Europe,3\n", "title", "name"),
        ("Wheel\t1\tDraw two cards now.\nTools\t2\tReturn three cards.\nOars\t2\tScore a card.\n", "title", "name"),
        ("Question\nWhat is the best thing about Tuesday afternoons in the rain?\n", "art", "none"),
        ("name,text\nA,<b>Hit</b> it.\nB,<b>Run</b> for :gold:\n", "read_as", {"<b>": "**", "</b>": "**", ":gold:": "[coin]"}),
        ("name,unique\nFarm,No\nInn,Yes\n", "subtitle", {"unique": "Unique"}),
        ("name,tint\nFarm,#ffee00\nInn,#123\n", "colour", "tint"),
        ("name,image\nFarm,https://example.org/farm.jpg\n", "left_off", ["image"]),
        ("name,count,symbol,role\nFarm,many,x,hub\nInn,few,y,end\n", "title", "name"),
        ('name,"a: {b}, #c",null\nFarm,1,2\n', "stats", {"a_b_c": "A: {b}, #c", "null": "Null"}),
        ('name,price\nFarm,"1,234"\n', "cost", {"price": "[coin]"}),
    ],
)  # fmt: skip
def test_tables_as_people_write_them_pass_check(tmp_path, table, key, expected):
    game, _ = made(tmp_path, table)
    assert game["design"][key] == expected
    assert check(tmp_path / "deck")["findings"] == []


def test_worksheets_become_kinds_and_notes_are_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, row in (
        ("Notes", ["Buy sleeves", "soon"]),
        ("Ships", ["Tern", "Sail."]),
        ("Omens", ["Gale", "Blow."]),
        ("Spares", ["Skua", "Steal."]),
    ):
        sheet = book.create_sheet(name)
        sheet.append(["Name", "Text"])
        sheet.append(row)
    book["Spares"].sheet_state = "hidden"
    book.save(tmp_path / "cards.xlsx")
    game, said = made(tmp_path, None, "cards.xlsx")
    assert "Not read: Spares: hidden in the workbook" in said
    assert (list(game["design"]["kinds"]), "Not read: Notes" in said) == (["Ships", "Omens"], True)
    assert [card.name for card in deckwright.load("game", root=tmp_path / "deck").cards] == ["Tern", "Gale"]


def test_very_long_text_gets_a_larger_card(tmp_path):
    game, said = made(tmp_path, "name,text\nTome," + "Draw a card and then discard one. " * 42 + "\n")
    assert (game["size"], "Size: tarot" in said) == ("tarot", True)
    assert check(tmp_path / "deck")["findings"] == []


def test_pictures_beside_the_table_are_found_and_icons_are_shown_whole(tmp_path):
    write(tmp_path, {"img/a.png": picture((0, 0, 0, 0), mode="RGBA"), "private/b.png": picture("red")})
    game, _ = made(tmp_path, "name,file\nOne,..\\img\\A.jpg\nB,\n")
    assert (game["design"]["picture"], game["design"]["fit"]) == ("file", "whole")
    assert [path.name for path in (tmp_path / "deck/layouts").rglob("*.png")] == ["a.png"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--table", "card.csv"), "did you mean `cards.csv`?"),
        (("--table", "cards.csv", "--art", "nowhere"), "there is no folder `nowhere`"),
        (("--table", "latin.csv"), "--> latin.csv:2"),
        (("--table", "bare.csv"), "has no cards"),
        (("--table", "broken.xlsx"), "not a workbook"),
        (("--table", "notes.pdf"), "save it as .xlsx"),
        (("--table", "cards.csv", "--style", "fancy"), "prototype"),
        (("--art", "."), "go with --table"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, arguments, words):
    files = {
        "latin.csv": b"name\n\xe9t\xe9\n",
        "bare.csv": "name,text\n",
        "broken.xlsx": "no",
        "notes.pdf": "no",
    }
    result = run(write(tmp_path, {"cards.csv": TABLE, **files}), "new", "deck", *arguments)
    assert (result.exit_code > 0, words in result.stderr) == (True, True), result.stderr
    assert not (tmp_path / "deck").exists()


def test_nothing_is_overwritten(tmp_path):
    write(tmp_path, {"cards.csv": TABLE, "deck/cards/cards.csv": "mine"})
    assert "file-exists" in run(tmp_path, "new", "deck", "--table", "cards.csv").stderr
    assert [path.read_text() for path in (tmp_path / "deck").rglob("*.*")] == ["mine"]


def opened(folder, path):
    """What `open` says before it serves the preview."""
    command = [sys.executable, "-m", "deckwright", "open", path, "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            said = ""
            while not (address := re.search(r"http://127.0.0.1:\d+/", said)):
                line = server.stdout.readline()
                assert line, said
                said += line
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address[0]) as page:
                assert b"<html" in page.read()
        finally:
            server.terminate()
    return said


def test_open_makes_a_project_beside_a_spreadsheet_once(tmp_path):
    write(tmp_path, {"heroes.csv": TABLE})
    assert "Card Name" in opened(tmp_path, "heroes.csv")
    assert deckwright.load("game", root=tmp_path / "heroes-deck").name == "Heroes"
    write(tmp_path, {"heroes-deck/cards/heroes.csv": TABLE.replace("Moat", "Ditch")})
    assert "is not the same" in opened(tmp_path, "heroes.csv")
    assert opened(tmp_path, "heroes-deck/cards/heroes.csv").startswith("Preview at")
    assert "Ditch" in (tmp_path / "heroes-deck/cards/heroes.csv").read_text(encoding="utf-8")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["heroes-deck", "heroes.csv"]
    assert "neither a project nor a spreadsheet" in run(tmp_path, "open", ".").stderr


def test_numbered_columns_and_pairs_share_a_line(tmp_path):
    game, _ = made(
        tmp_path,
        """\
Name,gain1_num,gain1_type,gain2_num,gain2_type,Needs1,Needs2,Attack Name,Attack Text,Die 1,Die 2
Mill,2,wood,1,stone,River,Road,Grind:,Draw a card.,1,2
Well,3,,,water,,Road,Soak,Discard one.,3,4
""",
    )
    assert list(game["design"]["stats"]) == ["die_1", "die_2"]
    out = build(tmp_path / "deck", "-t", "home", "--paper", "a4", "--strict")
    text = " ".join(page_texts(out / "game/home/game-home-a4.pdf")[0].split())
    assert "Gain: 2 wood · 1 stone Needs: River · Road Attack: Grind: Draw a card." in text
    assert "Gain: 3 · water Needs: Road Attack: Soak · Discard one." in text


def test_ids_and_the_names_of_missing_icons_are_not_rules(tmp_path):
    game, _ = made(tmp_path, "ID Carta,Name,GameIcon,Text\nN01,Ash,wood-pile,Burn.\nN02,Elm,old-oak,Grow.\n")
    assert (game["design"]["text"], game["design"]["left_off"]) == ("text", ["id_carta", "gameicon"])


@pytest.mark.parametrize(("top", "names"), [("The Fool", ["The Fool"]), ("Name", []), ("Title", [])])
def test_the_top_of_a_plain_list_is_not_lost(tmp_path, top, names):
    made(tmp_path, f"{top}\nThe Tower\nThe Star\nDeath\n")
    cards = deckwright.load("game", root=tmp_path / "deck").cards
    assert [card.name for card in cards] == [*names, "The Tower", "The Star", "Death"]


def test_sums_and_removed_cards_are_not_printed(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in {
        "Deck": [["Name", "Text"], ["Ant", "Draw."]],
        "Per game": [["Players", "Effect Min", "Effect Max"], [2, 1, 3], [3, 2, 5]],
        "Removed Cards": [["Name", "Text"], ["Bee", "Win."]],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "cards.xlsx")
    game, said = made(tmp_path, None, "cards.xlsx")
    assert game["cards"] == [{"table": "cards.xlsx", "sheet": "Deck"}]
    assert "Not read: Per game and Removed Cards" in said


def test_a_number_that_is_part_of_the_game_stays_in_its_label(tmp_path):
    game, _ = made(
        tmp_path, "Name,Level 1,Level 2\nAsh,Draw one card,Draw two and discard\nElm,,Gain a coin at once\n"
    )
    places = game["design"].get("subtitle", {}) | game["design"]["text"]
    assert places == {"level_1": "Level 1", "level_2": "Level 2"}


def test_what_is_taken_for_the_number_of_copies_is_always_said(tmp_path):
    game, said = made(tmp_path / "known", "Card,How many,VP\nAsh,3,1\nElm,0,2\n")
    assert (game["tables"]["cards.csv"]["columns"]["How many"], "Copies: How many" in said) == ("count", True)
    _, said = made(tmp_path / "unknown", "Card,Stock,VP\nAsh,3,1\nElm,0,2\n")
    assert "Copies: one of each card; if one of the stats" in said
