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
    sizes = "6 cards, or 3 cards if there are 4 to 6 players"
    assert sizes in long_scions[2]
    assert sizes in long_scions[-1]
    assert not lacking(long_scions, "Starting hand 6 6 3 3 3", "Draw pile 26 20 26 23 20")
    assert not lacking(long_scions, "a secret hand of 6 cards. With 4 to 6 players, make that 3 cards.")
    assert not re.search(r"\b5 cards", " ".join(long_scions))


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


def test_hand_size_reaches_the_example_of_a_rest(long_scions):
    assert not lacking(long_scions, "your starting hand is 6 cards", "An Independent could draw five")


def test_the_quick_start_has_one_page_and_the_reference_the_last(rich_renown, long_scions):
    for pages in (rich_renown, long_scions):
        assert "quick start" in pages[2].lower()
        assert "components" in pages[3].lower()[:40]
        assert "reference" in pages[-1].lower()[:40]


def test_renowns_examples_add_up(rich_renown):
    assert not lacking(
        rich_renown,
        "2 + 1 = 3 heroic potential, so she bids 1 white marker",
        "who discards the 9 of Vae. That is 2 points too many",
        "3 points short, and pays 3 black markers to the Court",
        "(4 + 2 = 6). That meets the demand exactly",
        "4 points short, and pays 4 black markers to the Chancellor",
        "The Duchess 2 + 2 + 1 + 1 = 6 1 5 heroic",
        "The Envoy 2 + 1 = 3 2 + 1 = 3 nothing",
    )


def test_renowns_other_rules_and_its_ranks_reach_the_prose(tmp_path):
    changes = "rules: {hand: 2, row_per_player: 3, bid: 2, deals: 5, shortfall: 2}"
    pages = printed(tmp_path, "renown", changes + "\nreplace: [ranks]\nranks: {1..5: {count: 2}}")
    assert not lacking(
        pages,
        "two secret cards",
        "Put two markers in the Court",
        "two markers for each point missing",
        "play five deals",
        "ranked 1–5",
        "1 point short, and pays 2 black markers to the Court",
    )
    assert not re.search(
        r"three deals|two cards (a|for each) player|one marker|\b([6-9]|10) of V", " ".join(pages)
    )


def test_scions_other_rules_reach_the_prose(tmp_path):
    changes = (
        "rules: {stock: 3, start_power: 3, max_power: 5, walk_look: 4, flight_steps: 3, achieve_cost: 2}"
    )
    pages = printed(tmp_path, "scions", changes)
    assert not lacking(
        pages,
        "refill every realm to 3 resources",
        "The realm still has 3 resources",
        "You both have 3 power",
        "top four cards",
        "at least three steps",
        "Spend 2 power, which you cannot do with less than 3",
    )
    assert not re.search(r"4 resources|(above|up to|as far as) 6|(two|2) steps|top three", " ".join(pages))


def test_the_leaflet_names_every_suit_and_rank(tmp_path):
    suits = "Spades Clubs Coins Hearts Diamonds Flowers Pyramids Bats Stars Moons"
    named = "Fool Ace Jack Queen King Princess Wizard Sorceress Hero Monster Castle"
    pages = printed(tmp_path, "badger")
    assert len(pages) == 2
    assert not lacking(pages, "320 cards", "0–20", "Dennis Bennett", *suits.split(), *named.split())


def test_the_quick_start_pictures_a_whole_row_and_the_component_list_says_gem_cards(rich_renown):
    assert len(re.findall(r"\d+ of [A-Z]\w*ae", rich_renown[2])) == 6
    assert not lacking(rich_renown, "60 gem cards")


def test_the_pull_list_orders_faces_as_a_straight_does_and_the_back_page_has_the_map(long_scions):
    [page] = [page for page in long_scions if "pull these" in page]
    assert "Jack, Princess, Queen" in page and "Jack, Queen" not in page
    assert "Earth" in long_scions[-1].rpartition("Challenge")[2]
