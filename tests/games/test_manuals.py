"""The shipped rulebooks follow their game files. Each test reads a printed manual back."""

import re
import shutil
import unicodedata

import pytest
from support import REPOSITORY, build, page_texts, write


def printed(root, game, changes=""):
    """The text of each page of the A4 manual of a variant of `game`."""
    for folder in ("cards", "layouts", "manual"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    write(root, {"cards/mine.yaml": f"format: 1\nextends: {game}\n{changes}"})
    out = build(root, "mine", "-t", "manual", "--paper", "a4")
    pages = page_texts(out / "mine/manual/mine-manual-a4.pdf")
    return [" ".join(unicodedata.normalize("NFKC", page).split()) for page in pages]


def lacking(pages, *phrases):
    text = " ".join(pages)
    return [phrase for phrase in phrases if phrase not in text]


@pytest.fixture(scope="module")
def rich_renown(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("renown"), "renown", "rules: {favor: 37}")


@pytest.fixture(scope="module")
def long_scions(tmp_path_factory):
    changes = "rules: {hand: 6 if players <= 3 else 3, objectives: [17, 31, 53]}"
    return printed(tmp_path_factory.mktemp("scions"), "scions", changes)


def test_favor_reaches_the_quick_start_and_the_setup(rich_renown):
    assert not lacking(rich_renown, "Take 37 white and 37 black", "takes 37 white and 37 black")
    assert not re.search(r"\b9 (white|black)", " ".join(rich_renown))


def test_favor_reaches_the_component_list(rich_renown):
    assert not lacking(rich_renown, "222 white favor markers", "222 black favor markers")
    assert not re.search(r"\b54\b", " ".join(rich_renown))


def test_favor_reaches_the_final_reckoning(rich_renown):
    rows = re.findall(r"The \w+ (\d+) (\d+) \d+ − \d+ = (\d+) (\w+)", " ".join(rich_renown))
    purses = [(int(white), int(black)) for white, black, _, _ in rows]
    assert [sum(colour) for colour in zip(*purses, strict=True)] == [3 * 37, 3 * 37]
    assert [(int(renown), side) for _, _, renown, side in rows] == [
        (abs(white - black), "heroic" if white > black else "villainous") for white, black in purses
    ]


def test_hand_size_reaches_the_quick_start_the_setup_and_the_back_page(long_scions):
    sizes = "6 with 2 or 3 players, 3 with 4 to 6"
    assert sizes in long_scions[2]
    assert sizes in long_scions[-1]
    assert not lacking(long_scions, "Starting hand 6 6 3 3 3", "Draw pile 26 20 26 23 20")
    assert "5 with 2" not in " ".join(long_scions)


def test_objectives_reach_every_table(long_scions):
    for page in (long_scions[2], long_scions[-1]):
        assert not lacking([page], "First 17 or more", "Second 31 or more", "Third 53 or more")
    assert not re.search(r"\b(15|30|45) or more", " ".join(long_scions))


def test_objectives_change_the_verdict_on_each_example_play(long_scions):
    assert not lacking(
        long_scions,
        "= 16: short of the 17 that the first objective needs",
        "= 32: enough for the first or second objective, but short of the 53",
        "= 49: enough for the first or second objective, but short of the 53",
    )
