"""`style` and `design` in a game file."""

import re

import pytest
from support import REPOSITORY, build, check, make_game, page_texts, run, svg, write

import deckwright
from deckwright.game.design.motifs import choose_looks, icon_for
from deckwright.game.design.pictures import PictureIndex
from deckwright.game.design.stock import STYLES, stock_icons
from deckwright.game.spec.design import DesignSpec

PAGE = (REPOSITORY / "docs/styles.md").read_text(encoding="utf-8")


def printed(root):
    return " ".join(
        page_texts(build(root, "-t", "bw", "--paper", "a4") / "game/bw/game-bw-a4.pdf")[0].split()
    )


def test_the_page_lists_the_real_keys_and_styles_and_its_example_prints(tmp_path):
    names = re.findall(r"^\| `([\w-]+)` \|", PAGE.split("## What `new`")[0], re.MULTILINE)
    assert sorted(names) == sorted([*STYLES, *DesignSpec.model_fields])
    write(tmp_path, {"cards/game.yaml": re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[0]})
    assert check(tmp_path)["findings"] == []
    assert "Upgrade: Draw a card." in printed(tmp_path)


def test_stock_icons_are_only_for_games_that_ask(tmp_path):
    layout = svg('<text x="20" y="40">{{ card.text | rich }}</text>')
    cards = 'cards: [{name: One, text: "Take [sword] now"}]'
    assert "Take [sword] now" in printed(make_game(tmp_path / "stored", cards, layout))
    assert "Take now" in printed(make_game(tmp_path / "styled", cards + "\nstyle: modern", layout))


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        ("style: clasic", "bad-value", "did you mean `classic`?"),
        ("design: {stats: powr}", "unknown-field", "did you mean `power`?"),
        ("design: {stats: 3}", "bad-value", "[attack, health]"),
        ('design: {stats: {power: "[swrod] Power"}}', "bad-value", "did you mean `sword`?"),
        ("design: {stats: power, accent: blue}", "bad-value", "#cc3333"),
        ("design: {stats: power, art: ../../..}", "outside-project", "copy the file"),
        ("design: {stats: power, kind: name, kinds: {Oxx: {}}}", "misspelt-value", "did you mean `Ox`?"),
        ("design: {title: name}", "unplaced-field", "`left_off`"),
        ("design: {picture: power}", "no-picture", "`layouts/art/`"),
        ("design: {colour: power}", "not-a-colour", "`red`"),
    ],
)
def test_a_slip_gives_one_finding(tmp_path, lines, code, words):
    style = "" if lines.startswith("style") else "style: prototype\n"
    write(tmp_path, {"cards/game.yaml": f"cards: [{{name: Ox, power: 3}}]\n{style}{lines}\n"})
    (finding,) = check(tmp_path)["findings"]
    assert (finding["code"], words in finding["hint"]) == (code, True), finding


def test_labels_truths_dashes_and_names_of_kinds(tmp_path):
    game = """\
    style: prototype
    cards: [{name: Ox, kind: Beast - Big, rare: "Yes", slow: "No", level: 2, luck: "-"}]
    design:
      subtitle: {rare: Rare, slow: Slow, level: Level}
      stats: luck
      kinds: {beast: {name: Tier}}
    """
    text = printed(write(tmp_path, {"cards/game.yaml": game})).replace(" ", "")
    assert ("TIER-BIG·RARE·LEVEL2" in text, "LUCK" in text) == (True, False)


def test_styles_are_listed_and_a_copy_stands_in_for_the_bundled_one(tmp_path):
    write(tmp_path, {"cards/game.yaml": "cards: [{name: Ox}]\nstyle: modern\n"})
    used = [(it.name, str(it.where)) for it in deckwright.styles("game", root=tmp_path) if it.in_use]
    assert used == [("modern", "cards/game.yaml:2")]
    assert re.search(r"^modern .*in use", run(tmp_path, "styles").stdout, re.MULTILINE)
    assert run(tmp_path, "styles", "--copy", "modern").exit_code == 0
    face = tmp_path / "layouts/stock/modern/face.svg"
    face.write_text(face.read_text("utf-8").replace("{{ parts.title |", "My {{ parts.title |"), "utf-8")
    assert "file-exists" in run(tmp_path, "styles", "--copy", "modern").stderr
    assert "My Ox" in printed(tmp_path)


def test_pictures_answer_to_names_as_people_type_them():
    index = PictureIndex(
        ["Wait....png", "a/elf.png", "b/elf.png", "Orc.JPG", "orc-2.png", "007.png", "1-12.png"]
    )
    assert [index.named(cell) for cell in ("C:\\art\\b\\ELF.jpg", "orc", "7", "11-2")] == ["b/elf.png", "Orc.JPG", "007.png", ""]  # fmt: skip
    assert [index.for_card(*card) for card in (("Orc", "orc-2"), ("Wait…", "x"), ("", ""))] == ["orc-2.png", "Wait....png", ""]  # fmt: skip


def test_kinds_differ_in_colour_and_in_symbol():
    looks = choose_looks(["Spell", "Ritual", "Red", "Fire", *"ABCDEFGH"], {}).values()
    assert len({look.colour for look in looks}) == len({look.symbol for look in looks}) == 12
    assert {look.symbol for look in looks} <= stock_icons().keys()
    assert [icon_for(name) for name in ("Fire Shield", "Fireball", "Zombies", "Xyzzy")] == ["shield", "flame", "skull", ""]  # fmt: skip


def test_a_slip_in_a_kind_is_pointed_out_but_a_kind_without_cards_is_not(load):
    kinds = "design: {kinds: {Creture: {symbol: paw}, Spell: {symbol: wand}}}"
    finding = load.finding("style: modern\ncards: [{name: Rat, kind: Creature}]\n" + kinds)
    assert (finding.code, finding.hint) == ("misspelt-value", "did you mean `Creature`?")


def test_a_card_does_not_take_the_picture_that_is_named_after_another(load):
    files = {f"layouts/art/{name}.svg": svg("") for name in ("5 gold", "01 rat")}
    game = load.game("style: modern\ncards: [{name: Gold}, {name: 5 Gold}, {name: Rat}]", files)
    assert game.design.pictures == {"5-gold": "art/5 gold.svg", "rat": "art/01 rat.svg"}


def test_a_card_does_not_take_the_picture_of_its_opposite(load):
    cards = 'cards: [{id: up, name: "+1"}, {id: down, name: "-1"}]'
    game = load.game(f"style: modern\n{cards}", {"layouts/art/+1.svg": svg("")})
    assert game.design.pictures == {"up": "art/+1.svg"}


def test_a_picture_is_found_through_and_and_through_the_endings_of_drafts(load):
    files = {f"layouts/art/{name}.svg": svg("") for name in ("tea and toast", "noodle_bar_FINAL2_copy")}
    game = load.game("style: modern\ncards: [{name: Tea & Toast}, {name: Noodle Bar}]", files)
    assert list(game.design.pictures.values()) == ["art/tea and toast.svg", "art/noodle_bar_FINAL2_copy.svg"]


@pytest.mark.parametrize(
    ("file", "warned"),
    [("noodel bar", True), ("noodle bar new colours", True), ("goblin 3", False), ("back", False),
     ("noodle bars", False)],
)  # fmt: skip
def test_an_unused_picture_with_nearly_a_cards_name_is_pointed_out(tmp_path, file, warned):
    cards = "cards: [{name: Noodle Bar}, {name: Goblin 4}, {name: Noodle Bars, count: 0}]"
    write(tmp_path, {"cards/game.yaml": f"style: prototype\n{cards}", f"layouts/art/{file}.svg": svg("")})
    found = [(it["code"], f"{file}.svg" in it["message"]) for it in check(tmp_path)["findings"]]
    assert found == [("no-picture", True)] * warned


@pytest.mark.parametrize("style", STYLES)
def test_cutting_a_card_reprints_no_other(tmp_path, style):
    game = "version: '%d'\nstyle: %s\ncards: [%s{name: Ox, text: Pull.}, {name: Elk, text: Run.}]"
    write(tmp_path, {"cards/game.yaml": game % (1, style, "{name: Cat, text: Nap.}, ")})
    assert run(tmp_path, "release", "game").exit_code == 0
    write(tmp_path, {"cards/game.yaml": game % (2, style, "")})
    said = run(tmp_path, "build", "game", "-t", "bw", "--since", "1")
    assert "no cards to print, 1 to remove" in said.stdout + said.stderr
