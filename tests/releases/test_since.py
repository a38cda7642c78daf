import json
import shutil
from pathlib import Path

import pytest
from support import REPOSITORY, build, make_game, page_texts, run, svg, write

import deckwright

FIXTURE = Path(__file__).parent / "format-1"
LAYOUT = svg(
    '<text x="20" y="60" font-size="12">{{ card.name }} {{ card.text }}</text>\n'
    '<text x="20" y="200" font-size="8">v{{ game.version }}</text>\n'
    '<image href="{{ card.art }}" x="40" y="80" width="60" height="60"/>'
)
GAME = """\
version: "0.1"
back: back.svg
players: 2..3
rules: {hand: 1}
cards:
  - {name: Ant, text: one, art: a.svg, count: 2}
  - {name: Bee, text: two, art: b.svg}
  - {name: Cat, text: three, art: a.svg, count: 3}
"""


def art(fill):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4" fill="{fill}"/></svg>'


def edit(root, old, new, name="cards/game.yaml"):
    text = (root / name).read_text("utf-8")
    assert old in text
    write(root, {name: text.replace(old, new)})


def since(root, target="svg"):
    """The ids that are printed, and the note."""
    folder = build(root, "--since", "0.1", "-t", target) / "game" / target
    return sorted(path.stem for path in folder.glob("*.svg")), (folder / "game-changes.txt").read_text(
        "utf-8"
    )


@pytest.fixture
def root(tmp_path):
    back = svg('<rect x="40" y="40" width="50" height="50" fill="navy"/>')
    files = {"layouts/a.svg": art("red"), "layouts/b.svg": art("blue"), "layouts/back.svg": back}
    make_game(tmp_path, GAME, LAYOUT, files)
    assert deckwright.release("game", root=tmp_path).files == [tmp_path / "releases/game/0.1.txt"]
    return tmp_path


def test_a_new_version_stamp_alone_prints_nothing_and_clears_old_sheets(root):
    build(root, "-t", "svg")
    edit(root, '"0.1"', '"0.2 beta"')
    result = run(root, "build", "--since", "0.1", "-t", "svg")
    assert result.exit_code == 0
    assert "nothing has changed" in result.output
    assert [path.name for path in (root / "build/game/svg").rglob("*.*")] == ["game-changes.txt"]


def test_the_note_says_what_to_print_and_remove_and_which_rules_changed(root):
    edit(root, '"0.1"', '"0.2"')
    edit(root, "text: one", "text: uno")
    edit(root, "name: Bee", "name: Wasp")
    edit(root, "count: 3", "count: 1")
    edit(root, "hand: 1", "hand: 2")
    assert since(root) == (
        ["ant", "wasp"],
        """\
Test Game 0.2, since version 0.1: 3 cards to print, 5 to remove, 1 change to the rules.

Take out of the deck:
  2 x Ant (ant): face changed (text one → uno)
  1 x Bee (bee): face changed (name Bee → Wasp)
  2 x Cat (cat): copies 3 → 1

Print and add:
  2 x Ant (ant): face changed (text one → uno)
  1 x Wasp (wasp): face changed (name Bee → Wasp)

Rules that changed:
  rule "hand": 1 → 2
""",
    )
    assert "2 x Cat (cat): copies 3 → 1" in run(root, "build", "--since", "0.1", "-t", "svg").output


def test_sheets_hold_only_the_extra_copies_with_the_new_stamp(root):
    edit(root, '"0.1"', '"0.2"')
    edit(root, "count: 3", "count: 5")
    out = build(root, "--since", "0.1", "-t", "home", "--paper", "a4")
    text = "".join(page_texts(out / "game/home/game-home-a4.pdf"))
    assert (text.count("Cat three"), text.count("Ant"), text.count("Bee")) == (2, 0, 0)
    assert "v0.1" not in text


def test_changed_art_changes_the_cards_that_show_it(root):
    write(root, {"layouts/a.svg": art("green")})
    assert since(root)[0] == ["ant", "cat"]


def test_a_changed_back_changes_its_cards(root):
    edit(root, "navy", "maroon", "layouts/back.svg")
    ids, note = since(root)
    assert ids == ["ant", "bee", "cat"]
    assert "(bee): back changed" in note


def test_a_changed_font_file_changes_its_cards(root):
    from fontTools.ttLib import TTFont

    (root / "fonts").mkdir()
    for path in (REPOSITORY / "fonts/alegreya").glob("*.ttf"):
        with TTFont(path) as font:
            width, side = font["hmtx"]["e"]
            font["hmtx"]["e"] = (width + 40, side)
            font.save(root / "fonts" / path.name)
    assert since(root)[0] == ["ant", "bee", "cat"]


def test_art_for_one_ink_changes_only_the_sheets_in_one_ink(root):
    write(root, {"layouts/b.bw.svg": art("black")})
    assert since(root)[0] == []
    assert "1 x Bee (bee): face changed" in since(root, "bw")[1]


def test_a_new_id_a_new_order_or_a_comment_is_no_change(root):
    bee = "  - {name: Bee, text: two, art: b.svg}\n"
    edit(root, bee, "")
    edit(root, "cards:\n", "cards:\n" + bee.replace("{", "{id: drone, unused: 1, "))
    edit(root, "<image", "<!-- the art -->\n<image", "layouts/face.svg")
    assert "nothing has changed" in since(root)[1]


def test_only_narrows_the_sheets_and_the_note_says_so(root):
    write(root, {"layouts/a.svg": art("green")})
    folder = build(root, "--since", "0.1", "--only", "id=ant", "-t", "svg") / "game/svg"
    assert [path.stem for path in folder.glob("*.svg")] == ["ant"]
    assert "off the sheets:\n  3 x Cat" in (folder / "game-changes.txt").read_text("utf-8")


def test_a_record_is_never_overwritten(root):
    record = root / "releases/game/0.1.txt"
    before = record.read_bytes()
    again = run(root, "release", "game")
    assert (again.exit_code, "already released" in again.output) == (0, True)
    edit(root, "text: two", "text: deux")
    refused = run(root, "release", "game")
    assert refused.exit_code == 1
    assert "error[already-released]" in refused.output
    assert "Bee (bee): face changed" in refused.output
    assert record.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('version: "0.1"\n', "", "bad-version"),
        ('"0.1"', "../up", "bad-version"),
        ("b.svg", "c.svg", "missing-file"),
    ],
)
def test_a_game_that_cannot_be_released_writes_nothing(root, old, new, code):
    shutil.rmtree(root / "releases")
    edit(root, old, new)
    assert f"error[{code}]" in run(root, "release", "game").output
    assert not (root / "releases").exists()


@pytest.mark.parametrize("version", ["0.9", "", "../game/0.1"])
def test_an_unknown_version_lists_those_that_exist(root, version):
    result = run(root, "build", "--since", version, "-t", "svg")
    assert result.exit_code == 1
    assert "choose from `0.1`" in result.output
    assert not (root / "build").exists()


@pytest.mark.parametrize(
    ("damage", "line", "words"),
    [
        (lambda lines: [*lines[:5], "<<<<<<< HEAD", *lines[5:]], 6, "merge conflict"),
        (lambda lines: lines[:6], 6, "end is missing"),
        (lambda lines: [], 1, "end is missing"),
        (lambda lines: lines[:5] + lines[6:], 15, "9 of its 10 entries"),
        (lambda lines: [*lines[:5], lines[5][:30], *lines[6:]], 6, "cannot be read"),
        (lambda lines: [*lines[:6], lines[5], *lines[6:]], 7, "repeated"),
        (lambda lines: [*lines[:2], "format 3", "anything else"], 3, "later Deckwright"),
        (lambda lines: [*lines[:3], 'version "0.2"', *lines[4:]], 4, "record of version `0.2`"),
    ],
)
def test_a_damaged_record_is_a_located_error(root, damage, line, words):
    record = root / "releases/game/0.1.txt"
    record.write_text("\n".join(damage(record.read_text("utf-8").splitlines())), "utf-8")
    report = deckwright.build(root=root, targets=["svg"], options=deckwright.Options(since="0.1"))
    (finding,) = [finding for finding in report.findings if finding.severity == "error"]
    assert (finding.code, finding.where) == ("bad-release", ("releases/game/0.1.txt", line))
    assert words in finding.message


def test_a_record_survives_windows_line_ends_and_any_name(root):
    shutil.rmtree(root / "releases")
    edit(root, "name: Bee", "id: bee, name: " + json.dumps('B "é" \\ # <2>'))
    assert run(root, "release", "game").exit_code == 0
    record = root / "releases/game/0.1.txt"
    record.write_bytes(b"\xef\xbb\xbf" + record.read_bytes().replace(b"\n", b"\r\n"))
    edit(root, "text: two", "text: 2")
    assert since(root)[1].count('1 x B "é" \\ # <2> (bee): face changed') == 2


def test_a_record_is_not_written_through_a_link_that_leaves_the_project(root, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    shutil.rmtree(root / "releases")
    (root / "releases").symlink_to(outside, target_is_directory=True)
    assert "error[cannot-write]" in run(root, "release", "game").output
    assert not list(outside.iterdir())


def test_a_record_of_format_1_still_matches_its_game(tmp_path):
    """If this fails, every user's next `--since` reprints cards that did not change. Keep the record."""
    root = shutil.copytree(FIXTURE, tmp_path / "project")
    ids, note = since(root)
    assert (ids, note) == (
        [],
        "Kept 0.2, since version 0.1: nothing has changed, so there is nothing to print.\n",
    )


def test_changes_to_the_setup_manual_and_tokens_are_named(tmp_path):
    root = shutil.copytree(FIXTURE, tmp_path / "project")
    edit(root, "  - {deal: rules", "  - {shuffle: deck}\n  - {deal: rules")
    edit(root, "Highest", "Lowest", "manual/game.md")
    edit(root, "gold", "silver", "layouts/coin.svg")
    assert since(root)[1].splitlines()[2:] == [
        "Rules that changed:",
        '  manual "Winning": changed',
        "  setup step 2: new, {shuffle: deck}",
        "",
        "To print these, build without --since:",
        '  token "coin": changed',
    ]


def test_a_section_of_the_manual_is_named_as_it_prints(root):
    shutil.rmtree(root / "releases")
    edit(root, "back:", "manual: game.md\nback:")
    write(root, {"manual/game.md": "# {{ game.name }}\n\nBe most.\n\n## Playing {.rules}\n\n1. Take most.\n"})
    assert f"  {Path('releases/game/0.1.txt')}" in run(root, "release", "game").output
    edit(root, "most", "least", "manual/game.md")
    assert since(root)[1].splitlines()[-2:] == [
        '  manual "Test Game": Be [-most-]{+least+}.',
        '  manual "Playing": Take [-most-]{+least+}.',
    ]


def test_a_change_in_a_file_that_the_manual_includes_is_named(root):
    shutil.rmtree(root / "releases")
    edit(root, "back:", "manual: game.md\nback:")
    write(root, {"manual/game.md": '# Rules\n\n{% include "end.md" %}\n', "manual/end.md": "Most wins.\n"})
    assert run(root, "release", "game").exit_code == 0
    write(root, {"manual/end.md": "Most\r\nwins.\r\n"})
    assert "nothing has changed" in since(root)[1]
    write(root, {"manual/end.md": "Least wins.\n"})
    assert 'manual "Rules": [-Most-]{+Least+} wins.' in since(root)[1]
