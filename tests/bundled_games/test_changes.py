"""Each name, range and rule of the two games is changed in turn, and nothing prints the old one."""

import json
import random
import re

import pytest
from support import REPOSITORY, build, page_texts, write

import deckwright
from deckwright import rules
from deckwright.api.game_tools import GameTools
from deckwright.cache.store import Cache
from deckwright.findings import Findings
from deckwright.manual.output.plain_text import section_texts
from deckwright.manual.phrases import words
from deckwright.pieces.inventory import SIDES
from deckwright.stale_text.check import check_stale_text
from deckwright.stale_text.typed_text import of_markdown

GAMES = {name: deckwright.load(name, root=REPOSITORY) for name in ("renown", "scions")}
PLACES = {
    "renown": {"court": "Court", "altar": "Altar", "hall": "Hall", "den": "Den"},
    "scions": {"coins-0": "Earth", "spades-monster": "Castle of Amber", "hearts-monster": "Courts of Chaos"},
}
# A name of its own, which merely has a rank in it.
NAMESAKES = r"Castle of Amber"
TURNS = 4
FACES = ["jack", "princess", "queen", "king", "hero", "fool"]


def invented(seed):
    dice = random.Random(seed)
    return "".join(dice.choice("bdgklmrtz") + dice.choice("aiou") for _ in range(3)).title()


def renamings(game):
    """Each as a pattern of the old name, and the keys of a variant."""
    for section in ("suits", "ranks", "roles"):
        for id, entry in getattr(GAMES[game], section).items():
            if isinstance(id, str) and id not in (
                "potential",
                "place",
            ):  # those print by their `plural`, or not
                old = f"(?i:{entry.name})" if section == "roles" else entry.name
                yield rf"\b{old}(e?s)?\b", {section: {id: {"name": invented(id)}}}
    for id, old in PLACES[game].items():
        field = "place" if game == "scions" else "name"
        yield rf"\b{old}\b", {"edit": [{"cards": {"id": id}, "set": {field: invented(id)}}]}
    if game == "renown":
        yield r"(?i:gem cards?)", {"roles": {"potential": {"plural": "Jewels"}}}
    else:
        for suit, old in (("spades", "Pattern"), ("hearts", "Logrus")):
            yield old, {"edit": [{"cards": {"walk": old}, "set": {"walk": invented(suit)}}]}


class Variant:
    """A variant in a project of its own, which finds the game among the bundled ones."""

    def __init__(self, root, game, keys):
        write(root, {"cards/mine.yaml": json.dumps({"extends": game, **keys})})
        self.game = deckwright.load("mine", root=root)
        self.findings = Findings()
        self.tools = GameTools(self.game, rules.analyse(self.game), self.findings, Cache())
        self.manual = " ".join(section_texts(self.tools.analysis, self.tools.renderer, "").values())

    @property
    def aid(self):
        return self.words_on("aid")

    def words_on(self, *ids):
        renderer = self.tools.renderer
        faces = (
            renderer.drawn(renderer.inventory.cards[id], side, "colour").face for id in ids for side in SIDES
        )
        return " ".join(text.text for face in faces for text in face.texts)

    def stale(self):
        folder = REPOSITORY / "layouts" / self.game.manual.path.stem
        return check_stale_text(self.tools.analysis, [*folder.glob("*.svg"), *folder.glob("parts/*")])


def together(changes):
    keys = {}
    for _, change in changes:
        for section, part in change.items():
            keys[section] = (
                keys.get(section, []) + part if section == "edit" else keys.get(section, {}) | part
            )
    return keys


@pytest.mark.parametrize("turn", range(TURNS))
@pytest.mark.parametrize("game", GAMES)
def test_no_old_name_is_left(tmp_path, game, turn):
    """Each name changes in one turn, in which most of the others stay."""
    changes = list(renamings(game))
    random.Random(game).shuffle(changes)
    variant = Variant(tmp_path, game, together(changes[turn::TURNS]))
    text = f"{variant.manual} {variant.aid}"
    plain = re.sub(NAMESAKES, "", text)
    assert [old for old, _ in changes[turn::TURNS] if re.search(old, text if "Amber" in old else plain)] == []
    assert variant.stale() == []


@pytest.mark.parametrize("game", GAMES)
def test_no_old_name_is_left_on_a_card_the_box_or_a_picture_of_the_manual(tmp_path, game):
    keys = {"extends": game, **together(renamings(game))}
    write(tmp_path, {"cards/mine.yaml": json.dumps(keys)})
    out = build(tmp_path, "mine", "-t", "bw", "-t", "manual", "--paper", "a4")
    printed = [*out.glob("mine/bw/*.pdf"), out / "mine/manual/mine-manual-a4.pdf"]
    text = " ".join(" ".join(page for pdf in printed for page in page_texts(pdf)).split())
    text = text.replace("hidden lineage", "")  # in the tagline
    left = (re.search(f".{{0,40}}{old}.{{0,40}}", text) for old, _ in renamings(game) if re.search(old, text))
    assert [found[0] for found in left] == []


def constants(game):
    dice = random.Random(game)
    for name, value in GAMES[game].rules.items():
        if isinstance(value, int):
            room = {"stock": -1, "side_castles": 0, "max_power": -1, "start_power": 1}
            if change := room.get(name, dice.choice([1, 2])):
                yield game, name, value + change


@pytest.fixture(scope="module")
def unchanged(tmp_path_factory):
    return {game: Variant(tmp_path_factory.mktemp(game), game, {}) for game in GAMES}


@pytest.mark.parametrize(("game", "rule", "value"), [change for game in GAMES for change in constants(game)])
def test_each_rule_reaches_the_manual(tmp_path, unchanged, game, rule, value):
    variant = Variant(tmp_path, game, {"rules": {rule: value}})
    before, now = (re.findall(r"\w+", it.manual) for it in (unchanged[game], variant))
    assert now != before
    assert {str(value), words(value)} & set(now)


@pytest.mark.parametrize("game", GAMES)
def test_no_figure_is_typed_into_the_rules(game):
    steps, rulings = GAMES[game].play.setup, GAMES[game].rulings.values()
    sources = [path.read_text("utf-8") for path in REPOSITORY.glob(f"manual/**/{game}*.md")]
    sources += [step.say or "" for step in steps] + [ruling.text for ruling in rulings]
    typed = " ".join(text for source in sources for _, text in of_markdown(source.split("\n---\n")[-1]))
    # The shape of the map, the steps of a pictured route, and what the published rules say.
    fixed = r"2 by 2|[Ss]tep \d|marked 2|a 1 and a 2|and a 1 are|count 12|says 14"
    assert re.findall(r".{0,20}\d.{0,20}", re.sub(fixed, "", " ".join(typed.split()))) == []


@pytest.mark.parametrize("highest", [7, 10])
def test_the_range_of_resources_reaches_the_straights_and_the_aid(tmp_path, highest):
    cards = {"faction": ["amber", "chaos"], "rank": [f"1..{highest}", *FACES]}
    variant = Variant(tmp_path, "scions", {"players": "2..4", "roles": {"resource": {"cards": cards}}})
    assert f"{highest} joins Jack" in variant.aid
    assert f"Straights run 1–{highest}, Jack" in variant.manual
    assert f"It is worth {highest} + 10 + 10 + 0 + 10 + 10" in variant.manual


def test_an_example_that_is_no_longer_legal_stops_the_build(tmp_path):
    straight = "{% import 'parts/scions-examples.md' as it %}{{ it.play(['clubs-8', 'clubs-jack'], '', 'straight') }}"
    write(tmp_path, {"manual/mine.md": straight})
    with pytest.raises(deckwright.Problem, match="no longer a straight"):
        Variant(tmp_path, "scions", {"manual": "mine.md"})


def test_renown_takes_a_suit_in_one_line_and_eight_players(tmp_path):
    suits = {
        "umbrae": {"side": "villainous", "potential": 1, "sacrifice": "swap", "opposite": "lucis"},
        "lucis": {
            "colour": "#e0c020",
            "side": "heroic",
            "potential": 1,
            "sacrifice": "swap",
            "opposite": "umbrae",
        },
    }
    variant = Variant(
        tmp_path, "renown", {"players": "3..8", "suits": suits, "about": {"testers": ["A", "B"]}}
    )
    assert variant.tools.analysis.roles == {"potential": 80, "place": 4, "aid": 8}
    for phrase in (
        "Sacrifice Umbrae, and they must hand you Lucis",
        "Lucis demands Umbrae",
        "Playtesters: A and B",
    ):
        assert phrase in variant.manual
    assert "swap for 7 points of Lucis" in variant.words_on("umbrae-7")
    assert list(variant.findings) == []


def test_scions_takes_a_suit_in_one_line_a_role_and_eight_players(tmp_path):
    relic = {"cards": {"rank": 20, "faction": "independent"}}
    keys = {"players": "2..8", "suits": {"wands": {"faction": "amber"}}, "roles": {"relic": relic}}
    variant = Variant(tmp_path, "scions", keys)
    counts = {"realm": 13, "lineage": 10, "agenda": 14, "resource": 105, "aid": 8, "relic": 4}
    assert variant.tools.analysis.roles == counts
    for phrase in ("pull these 146 cards", "Every suit but Wands has", "A relic", "8 six-sided dice"):
        assert phrase in variant.manual
    assert "Your plays need Wands" in variant.words_on("wands-wizard", "wands-3")
    assert list(variant.findings) == []


def test_no_testers_are_credited_until_there_are_some(unchanged):
    assert "Playtesters" not in unchanged["renown"].manual
