"""The art of the Badger Deck and of The Scions of Amber, judged from the drawn cards."""

import itertools
import re
import shutil

import pytest
from PIL import ImageChops, ImageStat
from support import REPOSITORY, write

import deckwright
from deckwright.display.face import Group
from deckwright.display.raster import Rasteriser
from deckwright.findings import Findings
from deckwright.geometry import Box
from deckwright.pieces.inventory import Inventory
from deckwright.pieces.nets import NetPanel
from deckwright.render.renderer import Renderer
from deckwright.units import BLEED, Size

rasterise = Rasteriser().face


class Deck:
    """A bundled game with `changes` made to it, and without its manual."""

    def __init__(self, root, name, changes=""):
        for folder in ("cards", "layouts/badger", "layouts/scions"):
            shutil.copytree(REPOSITORY / folder, root / folder)
        write(root, {"cards/copy.yaml": f"format: 1\nextends: {name}\nmanual: null\n{changes}\n"})
        self.game = deckwright.load("copy", root=root)
        self.renderer = Renderer(Inventory(self.game, {}), Findings())
        self.cards = self.renderer.inventory.cards

    def face(self, card, ink="colour"):
        return self.renderer.face(self.cards[card], ink)

    def panel(self, name, size, ink):
        return self.renderer.face(self.renderer.inventory.panel(NetPanel(name, Box(0, 0, *size))), ink)

    def back(self, card, ink="colour"):
        return self.renderer.back(self.cards[card], ink)


@pytest.fixture(scope="module")
def badger(tmp_path_factory):
    return Deck(tmp_path_factory.mktemp("badger"), "badger")


@pytest.fixture(scope="module")
def scions(tmp_path_factory):
    return Deck(tmp_path_factory.mktemp("scions"), "scions")


@pytest.fixture(params=["badger", "scions"])
def deck(request):
    return request.getfixturevalue(request.param)


def ink_share(face):
    return 1 - ImageStat.Stat(rasterise(face, 60).convert("L")).mean[0] / 255


def words(face):
    return " ".join(" ".join(block.text for block in face.texts).split())


def pips(items):
    """The centre and size of each pip: a group that scales the shared drawing of one."""
    for item in items:
        if isinstance(item, Group):
            scale, skew, _, _, x, y = item.matrix
            if 0.2 < abs(scale) < 0.7 and abs(skew) < 1e-6 and has_clipped_body(item):
                yield round(x, 2), round(y - 126, 2), round(abs(scale) * 100, 2)
            else:
                yield from pips(item.items)


def has_clipped_body(group):
    return any(isinstance(item, Group) and (item.clip or has_clipped_body(item)) for item in group.items)


@pytest.mark.parametrize("number", range(21))
def test_a_number_shows_that_many_pips_balanced_and_apart(badger, number):
    found = list(pips(badger.face(f"hearts-{number}").items))
    assert len(found) == number
    centres = {(x, y) for x, y, _ in found}
    assert centres == {(-x, y) for x, y in centres} == {(x, -y) for x, y in centres}
    for (x1, y1, size), (x2, y2, _) in itertools.combinations(found, 2):
        assert max(abs(x1 - x2), abs(y1 - y2)) >= size


@pytest.mark.parametrize(("suit", "turned"), [("pyramids", False), ("bats", False), ("hearts", True)])
def test_lower_pips_are_turned_unless_that_hides_what_they_are(badger, suit, turned):
    card = rasterise(badger.face(f"{suit}-2", "bw"), 72).convert("L")
    upper, lower = card.crop((66, 52, 114, 96)), card.crop((66, 156, 114, 200))
    difference = ImageChops.difference(upper.rotate(180) if turned else upper, lower)
    assert ImageStat.Stat(difference).mean[0] < 1


def test_one_ink_faces_are_all_different_and_light(deck):
    faces = {card: deck.face(card, "bw") for card in deck.cards}
    assert len({rasterise(face, 30).tobytes() for face in faces.values()}) == len(faces)
    faces["back"] = deck.back("spades-king", "bw")
    assert {card: share for card, face in faces.items() if not 0.03 < (share := ink_share(face)) < 0.12} == {}
    assert list(deck.renderer.findings) == []


def test_every_named_rank_and_creature_has_a_picture_of_its_own(badger):
    named = [card for card in badger.cards if re.fullmatch(r"clubs-\D+", card)]
    cards = [*named, "spades-monster", "hearts-monster", "coins-0"]
    assert len(cards) == 14
    pictures = [
        rasterise(badger.face(card, "bw"), 72).convert("L").crop((45, 20, 135, 195)) for card in cards
    ]
    for first, second in itertools.combinations(pictures, 2):
        assert ImageStat.Stat(ImageChops.difference(first, second)).mean[0] > 25


def test_six_and_nine_are_not_each_other_upside_down(badger):
    six, nine = (rasterise(badger.face(f"moons-{n}", "bw"), 144).convert("L") for n in (6, 9))
    for card in (six, nine):
        bar = card.crop((38, 63, 58, 65))
        assert bar.getextrema() == (0, 0)
    assert (
        rasterise(badger.face("moons-8", "bw"), 144).convert("L").crop((38, 63, 58, 65)).getextrema()[0]
        == 255
    )


@pytest.mark.parametrize("ink", ["colour", "bw"])
def test_the_back_is_shared_and_the_same_upside_down(deck, ink):
    back = deck.back("spades-king", ink)
    assert back is deck.back("hearts-ace", ink) is deck.back("moons-castle", ink)
    picture = rasterise(back, 144, BLEED).convert("L")
    assert ImageStat.Stat(ImageChops.difference(picture, picture.rotate(180))).mean[0] < 0.5


def test_grounds_fill_the_bleed(scions):
    for face in (scions.face("spades-king"), scions.face("bats-castle"), scions.back("spades-king")):
        picture = rasterise(face, 72, BLEED)
        assert picture.getpixel((0, 0)) == picture.getpixel((197, 269)) == picture.getpixel((12, 135))
        assert picture.getpixel((0, 0)) != (255, 255, 255)


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("spades-king", ["King of Spades", "Resource · Amber", "worth 10 13"]),
        ("flowers-7", ["FLOWERS", "Resource · Chaos", "worth 7"]),
        ("hearts-fool", ["Fool of Hearts", "worth 0"]),
        ("bats-ace", ["Lineage · Independent", "Castle of Bats"]),
        ("coins-wizard", ["Agenda · Amber", "need Coins"]),
        ("hearts-monster", ["Courts of Chaos", "Monster of Hearts", "Logrus"]),
        ("coins-0", ["Earth", "0 of Coins", "Realm · Neutral"]),
    ],
)
def test_a_scions_card_says_its_part(scions, card, expected):
    assert [phrase for phrase in expected if phrase not in words(scions.face(card))] == []


def test_a_realm_shows_its_suit_at_both_ends_under_crosswise_cards(scions):
    castles = [rasterise(scions.face(f"{suit}-castle", "bw"), 72).convert("L") for suit in scions.game.suits]
    for symbol in ((27, 9, 46, 36), (134, 216, 153, 243)):
        for first, second in itertools.combinations(castles, 2):
            assert ImageStat.Stat(ImageChops.difference(first, second).crop(symbol)).mean[0] > 10


def test_the_player_aid_follows_the_rules(tmp_path):
    quick = Deck(tmp_path, "scions", "rules: {objectives: [11, 22, 33], walk_look: 7}")
    assert "top 7 cards" in words(quick.face("aid"))
    assert re.findall(r"(\d\d) or more", words(quick.back("aid"))) == ["11", "22", "33"]


@pytest.mark.parametrize("ink", ["colour", "bw"])
def test_the_box_is_titled_on_panels_of_any_depth(scions, ink):
    for name, width, height in (
        ("side", 28, 260),
        ("side", 130, 260),
        ("top", 190, 28),
        ("bottom", 190, 130),
    ):
        assert words(scions.panel(name, Size(width, height), ink)) == scions.game.name
    assert "AMBER" in words(scions.panel("front", Size(190, 260), ink))
    assert "Dennis Bennett" in words(scions.panel("back", Size(190, 260), ink))
    assert words(scions.panel("flap", Size(190, 10), ink)) == ""
    assert list(scions.renderer.findings) == []
