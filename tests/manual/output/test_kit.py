"""The playtest kit."""

import re

import pytest
from pdfs import opened, page_marks
from support import NAME_LAYOUT, build, make_game, page_texts, run, svg, write

GAME = """\
    version: "0.7"
    players: 2..3
    back: back.svg
    manual: rules.md
    cards:
      - {name: Ant, count: 9}
      - {name: Bee, count: 2}
      - {name: Aid, count: 2, back: aid.svg}
    components:
      chip: {count: 5, size: 1in, layout: chip.svg}
      flag: {count: 3, size: 1in, layout: flag.svg, back: down.svg}
      dice: {name: Die, plural: Dice, count: 2}
    """


def words(text):
    return svg(f'<text x="20" y="126" font-size="14">{text}</text>')


def token(text):
    root = 'xmlns="http://www.w3.org/2000/svg" width="1in" height="1in" viewBox="0 0 72 72"'
    return f'<svg {root}><text x="15" y="40" font-size="12">{text}</text></svg>'


@pytest.fixture
def root(tmp_path):
    files = {f"layouts/{name}.svg": token(name.upper()) for name in ("chip", "flag", "down")}
    files |= {"layouts/back.svg": words("Pattern"), "layouts/aid.svg": words("Overleaf")}
    files["manual/rules.md"] = (
        "## Playing\n\n{{ see('ending', page=true) }}\n\n## Ending {.new-page}\n\nStop."
    )
    return make_game(tmp_path, GAME, files=files)


def kit(root, *options):
    file = build(root, "-t", "kit", "--paper", "a4", *options) / "game/kit/game-kit-a4.pdf"
    return file, [" ".join(text.split()) for text in page_texts(file)]


def counts(pages, *names):
    return [len(re.findall(rf"\b{name}\b", " ".join(pages))) for name in names]


def test_the_first_page_and_the_bookmarks_give_the_pages_of_every_part(root):
    file, pages = kit(root)
    parts = {
        "Rules": ("2–3", "Playing Ending (page 3)"),
        "Cards": ("4–5", "Ant"),
        "Two-sided cards": ("6", "Aid"),
        "Tokens": ("7", "CHIP"),
        "Two-sided tokens": ("8", "FLAG"),
        "Scores and notes": ("9", "Round Player 1 Player 2 Player 3 Name"),
        "Feedback form": ("10", "This form is for Test Game, version 0.7."),
    }
    assert len(pages) == 10
    for name, (span, holds) in parts.items():
        assert f"{name} {span} " in pages[0]
        assert holds in pages[int(span.split("–")[0]) - 1]
    assert all(it in pages[0] for it in ("100%", "one side", "63.5 × 88.9 mm", "2 dice"))
    with opened(file) as pdf, pdf.open_outline() as outline:
        numbers = {page.objgen: number for number, page in enumerate(pdf.pages, 1)}
        assert [item.title for item in outline.root] == ["How to print and cut", *parts]
        assert [numbers[item.destination[0].objgen] for item in outline.root] == [1, 2, 4, 6, 7, 8, 9, 10]
        assert [item.title for item in outline.root[1].children] == ["Playing", "Ending"]
    assert {len(mark.colour) for page in page_marks(file) for mark in page} == {1}


def test_backs_that_say_something_are_printed_beside_their_faces_and_the_usual_back_is_not(root):
    _, pages = kit(root)
    assert counts(pages, "Ant", "Bee", "Aid", "Overleaf", "Pattern") == [9, 2, 2, 2, 0]
    assert counts(pages, "CHIP", "FLAG", "DOWN") == [5, 3, 3]
    assert counts(pages[5:6], "Aid", "Overleaf") == [2, 2]
    assert "Fold on the dashed line" in pages[0]


def test_backs_that_differ_with_the_card_are_all_printed(root):
    write(root, {"layouts/back.svg": words("Behind {{ card.id }}")})
    assert counts(kit(root)[1], "Behind ant", "Behind bee", "Overleaf") == [9, 2, 2]


@pytest.mark.parametrize(("backs", "expected"), [("none", [0, 0]), ("fold", [11, 2]), ("long-edge", [11, 2])])
def test_the_backs_option_holds_for_every_card(root, backs, expected):
    assert counts(kit(root, "--backs", backs)[1], "Pattern", "Overleaf", "Aid") == [*expected, 2]


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_a_two_sided_kit_starts_every_part_on_a_fresh_sheet(root, backs):
    file, pages = kit(root, "--backs", backs)
    assert f"flipping on the {backs.split('-')[0]} edge" in pages[0]
    for number, text in enumerate(pages, 1):
        assert not (number % 2 and "Pattern" in text) and not (number % 2 == 0 and "Ant" in text)
    with opened(file) as pdf, pdf.open_outline() as outline:
        numbers = {page.objgen: number for number, page in enumerate(pdf.pages, 1)}
        assert [numbers[item.destination[0].objgen] for item in outline.root] == [1, 3, 5, 9, 11, 13]


def test_only_some_cards(root):
    assert counts(kit(root, "--only", "id=bee")[1], "Ant", "Bee", "Aid", "CHIP") == [0, 2, 0, 0]


def test_a_game_with_no_manual_version_or_players_has_a_kit_but_no_manual(tmp_path):
    root = make_game(
        tmp_path, "back: back.svg\ncards: [{name: One}]", NAME_LAYOUT, {"layouts/back.svg": words("B")}
    )
    _, pages = kit(root)
    assert len(pages) == 4 and "Rules" not in pages[0] and "Learn the game from these" not in pages[0]
    assert "This form is for Test Game." in pages[3]
    result = run(root, "build", "-t", "manual")
    assert result.exit_code == 1 and "has no manual" in result.output
