import base64
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image
from support import build, make_game, run, svg, write

import deckwright

LAYOUT = svg(
    '<rect x="-9" y="-9" width="198" height="60" fill="{{ card.colour }}"/>\n'
    '<text x="20" y="80" width="140" height="99" font-size="9">{{ card.name }} {{ card.cost }} {{ card.text }}</text>'
)
GAME = """\
version: "0.1"
manual: rules.md
players: 2..3
cards:
  - {name: Ant, cost: 2, colour: red, text: Draw two cards and then pass., count: 4}
  - {name: Bee, cost: 1, colour: red, text: Sting the player on your left., count: 3}
  - {name: Cat, cost: 3, colour: red, text: Sleep until your next turn., count: 3}
  - {name: Dog, cost: 4, colour: red, text: Fetch a card from the discards., count: 2}
rules: {hand: 2, limit: 9}
setup:
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
questions:
  ant: {ask: "count('hands.1', id='ant') >= 1", say: A hand has an Ant}
  sure: count('deck') >= 1
"""
MANUAL = "# Rules\n\n## Playing\n\nHold at most {{ rules.limit }} cards.\n\nBe kind.\n"


def edit(root, *pairs):
    text = (root / "cards/game.yaml").read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    write(root, {"cards/game.yaml": text})


def pictures(page):
    """The colour at the top of each picture, by its description."""
    found = re.findall(r'<img src="data:image/webp;base64,([^"]+)" alt="([^"]+)"', page.read_text("utf-8"))
    pixels = {alt: Image.open(io.BytesIO(base64.b64decode(data))).getpixel((99, 9)) for data, alt in found}
    return {alt: "red" if pixel[0] > 200 else "blue" for alt, pixel in pixels.items()}


@pytest.fixture
def root(tmp_path):
    make_game(tmp_path, GAME, LAYOUT, {"manual/rules.md": MANUAL})
    assert deckwright.release("game", root=tmp_path).ok
    return tmp_path


@pytest.fixture
def changed(root):
    edit(
        root,
        ('"0.1"', '"0.2"'),
        ("cost: 2, colour: red, text: Draw two", "cost: 5, colour: blue, text: Draw three"),
        ("name: Bee", "name: Wasp"),
        (
            "name: Dog, cost: 4, colour: red, text: Fetch a card from the discards.",
            "name: Eel, cost: 7, colour: blue, text: Shock.",
        ),
        ("hand: 2, limit: 9", "hand: 3 if players == 2 else 2, limit: 8"),
    )
    return root


def test_it_says_what_changed_field_by_field(changed):
    result = run(changed, "diff", "game", "--since", "0.1", "--no-page")
    # An Ant is missed by C(8,2)/C(12,2) = 28/66 of hands of two, and by 56/220 of hands of three.
    assert result.output.splitlines()[1:] == [
        "",
        "Cards that changed:",
        "  Ant (ant)",
        "    cost 2 → 5",
        "    colour red → blue",
        "    text: Draw [-two-]{+three+} cards and then pass.",
        "  Wasp (wasp): name Bee → Wasp",
        "",
        "New cards:",
        "  2 x Eel (eel)",
        "",
        "Cards that are gone:",
        "  2 x Dog (dog)",
        "",
        "The deck and the table:",
        '  pile "deck": 8 → 6 with 2 players',
        '  pile "hands": 4 → 6 with 2 players',
        "",
        "Rules that changed:",
        '  rule "hand": 2 → 3 with 2 players',
        '  rule "limit": 9 → 8',
        "",
        "Odds that moved:",
        "  A hand has an Ant: 57.6% → 74.5% with 2 players",
        "",
        "In the rulebook:",
        '  manual "Playing": Hold at most [-9-]{+8+} cards.',
        "",
    ]
    assert not (changed / "build").exists()


def test_the_page_has_the_faces_as_they_were_and_as_they_are(changed):
    assert run(changed, "diff", "game").exit_code == 0
    page = changed / "build/game/diff/game-since-0.1.html"
    assert pictures(page) == {
        "Ant, 0.1": "red",
        "Ant, 0.2": "blue",
        "Wasp, 0.1": "red",
        "Wasp, 0.2": "red",
        "Eel, 0.2": "blue",
        "Dog, 0.1": "red",
    }
    assert "Draw <del>two</del><ins>three</ins> cards" in page.read_text("utf-8")


def test_a_lost_or_damaged_picture_leaves_a_gap_and_no_error(changed):
    first, *others = (changed / "releases/game/faces").iterdir()
    first.unlink()
    for path in others:
        path.write_bytes(path.read_bytes()[:99])
    assert run(changed, "diff", "game").exit_code == 0
    page = changed / "build/game/diff/game-since-0.1.html"
    assert (len(pictures(page)), page.read_text("utf-8").count("No picture was kept")) == (3, 3)


def test_a_release_keeps_only_the_pictures_that_are_new(changed):
    assert deckwright.release("game", root=changed).ok
    assert len(list((changed / "releases/game/faces").iterdir())) == 4 + 3
    assert "version 0.2: nothing has changed" in run(changed, "diff", "game").output


def test_the_note_of_a_reprint_uses_the_same_words(changed):
    note = (build(changed, "--since", "0.1", "-t", "svg") / "game/svg/game-changes.txt").read_text("utf-8")
    for words in ("cost 2 → 5", "[-two-]{+three+}", "name Bee → Wasp", '"limit": 9 → 8', "57.6% → 74.5%"):
        assert words in note


def test_a_variant_is_compared_with_its_game_and_like_changes_are_told_once(root):
    write(root, {"cards/blue.yaml": "extends: game\nedit: [{cards: {cost: 1..3}, set: {colour: blue}}]"})
    assert "  3 cards (Ant, Bee and Cat): colour red → blue\n" in run(root, "diff", "game", "blue").output
    shown = pictures(root / "build/blue/diff/blue-against-game.html")
    assert (len(shown), shown["Cat, game"], shown["Cat, blue"]) == (6, "red", "blue")


def test_json_has_the_old_and_new_values(changed):
    cards = json.loads(run(changed, "diff", "game", "--json", "--no-page").stdout)["cards"]
    assert [(it["old_id"], it["id"], it["status"]) for it in cards] == [
        ("ant", "ant", "changed"),
        ("bee", "wasp", "changed"),
        (None, "eel", "new"),
        ("dog", "dog", "removed"),
    ]
    assert cards[0]["fields"]["cost"] == {"old": 2, "new": 5}


def test_a_card_that_is_renamed_and_changed_is_still_one_card(root):
    edit(root, ("name: Cat, cost: 3", "name: Lynx, cost: 3"), ("Sleep until", "Doze until"))
    assert "Lynx (lynx)\n    name Cat → Lynx\n" in run(root, "diff", "game", "--no-page").output


def test_a_new_layout_alone_changes_the_faces(root):
    write(root, {"layouts/face.svg": LAYOUT.replace('y="80"', 'y="90"')})
    assert "4 cards (Ant, Bee, Cat and 1 more): face changed" in run(root, "diff", "game", "--no-page").output


def test_a_picture_of_the_manual_is_told_of_only_when_it_changes(tmp_path):
    def picture(colour):
        return {"manual/table.svg": svg(f'<rect width="99" height="99" fill="{colour}"/>')}

    files = {"manual/rules.md": f"{MANUAL}\n![The table](table.svg)\n", **picture("red")}
    make_game(tmp_path, GAME, LAYOUT, files)
    assert deckwright.release("game", root=tmp_path).ok
    assert "nothing has changed" in run(tmp_path, "diff", "game", "--no-page").output
    write(tmp_path, picture("blue"))
    assert 'manual "manual/table.svg": changed' in run(tmp_path, "diff", "game", "--no-page").output


def test_a_change_to_the_manuals_words_hides_no_picture_or_unprinted_ruling(tmp_path):
    def project(colour, word):
        rulings = f"rulings:\n  ties: {{text: Ties go to the {word}.}}\n"
        manual = f"{MANUAL}\nThe {word} deals.\n\n![The table](table.svg)\n"
        picture = svg(f'<rect width="99" height="99" fill="{colour}"/>')
        make_game(tmp_path, GAME + rulings, LAYOUT, {"manual/rules.md": manual, "manual/table.svg": picture})

    project("red", "eldest")
    assert deckwright.release("game", root=tmp_path).ok
    project("blue", "youngest")
    said = run(tmp_path, "diff", "game", "--no-page").output
    assert ('manual "manual/table.svg": changed' in said, 'ruling "ties"' in said) == (True, True)
    assert said.count("youngest") == 2


def test_the_text_of_a_card_stays_text_in_the_page(root):
    edit(root, ("name: Ant", 'id: ant, name: "<script>A & \\"B\\"</script>"'))
    assert run(root, "diff", "game").exit_code == 0
    assert "<script" not in (root / "build/game/diff/game-since-0.1.html").read_text("utf-8")


def test_a_record_of_format_1_gives_what_it_can(tmp_path):
    root = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "project")
    assert "nothing has changed" in run(root, "diff", "game", "--since", "0.1").output
    edit(root, ("name: Épée", "id: épée, name: Foil"), ("else 2", "else 1"))
    output = run(root, "diff", "game", "--since", "0.1").output
    for words in ("name Épée → Foil", "else 2 → 3 if players == 2 else 1", "recorded before fields"):
        assert words in output
    assert "No picture was kept" in (root / "build/game/diff/game-since-0.1.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["game", "--since", "7"], "choose from `0.1`"),
        (["game", "nothing"], "there is no game `nothing`"),
        (["game", "game", "--since", "0.1"], "not both"),
        (["other"], "has no release to compare with"),
        (["game", "broken"], "missing-file"),
    ],
)
def test_what_cannot_be_compared_is_an_error_that_writes_nothing(root, arguments, words):
    write(root, {"cards/other.yaml": "extends: game", "cards/broken.yaml": "extends: game\nlayout: no.svg"})
    result = run(root, "diff", *arguments)
    assert (result.exit_code > 0, words in result.output, (root / "build").exists()) == (True, True, False)


def test_against_format_1_a_step_shows_its_amount_and_not_the_code_of_its_wording(tmp_path):
    root = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "project")
    edit(
        root,
        ("{deal: rules.hand", "{say: 'Deal {{ n }}.', deal: 1"),
        ("into: deck", "into: deck, say: '{{ n }}'"),
    )
    output = run(root, "diff", "game", "--no-page").output
    assert "setup step 1: reworded" in output
    assert "setup step 2: {deal: [-rules.hand-]{+1+}, from" in output
