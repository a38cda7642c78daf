import json
import re
from math import comb
from xml.etree import ElementTree

import pytest
from support import build, make_game, page_images, page_texts, run, svg

from deckwright import load
from deckwright.api.checking import examine, locate
from deckwright.balance.axes import Columns, ticks
from deckwright.balance.deck_charts import kind_colours
from deckwright.balance.figures import DeckFigures
from deckwright.balance.report import BalanceReport
from deckwright.findings import Findings
from deckwright.pieces.inventory import Inventory
from deckwright.render.renderer import Renderer
from deckwright.rules import analyse

TABLE = """\
name,kind,cost,attack,count,text,art
Rat,beast,1,1,4,**Quick.** Gain 1 [coin].,rat.png
Cat,beast,1,2,1,**quick**,rat.png
Dog,beast,2,2,1,,rat.png
Fox,beast,2,3,1,"Pay [coin][coin], **only** once.",rat.png
Wolf,beast,3,3,1,,rat.png
Boar,beast,3,4,1,**Guard 2**,rat.png
Bear,beast,4,5,1,,rat.png
Ox,beast,5,5,1,,rat.png
<b>Imp</b>,fiend,1,9,1,,rat.png
Fire,spell,X,,2,,rat.png
"""
GAME = """
players: 2..3
icons: {coin: coin.svg}
cards: [{table: cards.csv}]
setup:
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: 1, from: deck, to: hands, per: player}
questions:
  cheap: {ask: "count('hands.1', cost=1) == 1", say: A cheap first card}
  strength: total_in('hands', 'attack')
"""
FILES = {"cards/cards.csv": TABLE, "layouts/coin.svg": svg('<circle cx="90" cy="126" r="80" fill="#f0f"/>')}
VARIANT = "extends: game\nname: Dearer\nedit: [{cards: {name: Rat}, set: {cost: 2}}]"


def report(root, game="game"):
    (file,) = build(root, game, "-t", "balance", "--strict").glob(f"{game}/balance/*")
    assert file.name == f"{game}-balance.pdf"
    return file, " ".join(" ".join(page_texts(file)).split())


def test_stats_count_every_copy(tmp_path):
    stats = json.loads(run(make_game(tmp_path, GAME, files=FILES), "stats", "--json").stdout)["stats"]["game"]
    assert (stats["cards"], stats["different"]) == (14, 10)
    assert stats["kinds"] == {"kind": {"beast": 11, "spell": 2, "fiend": 1}}
    counts = {"1": 6, "2": 2, "3": 2, "4": 1, "5": 1, "X": 2}
    cost = {"cards": 12, "min": 1, "max": 5, "mean": 25 / 12, "median": 1.5, "counts": counts}
    assert stats["numbers"]["cost"] == cost
    assert (stats["keywords"], stats["icons"]) == ({"Quick": 5, "Guard": 1}, {"coin": 5})
    (relation,) = stats["relations"]
    (outlier,) = relation["outliers"]
    assert (relation["x"], relation["y"], outlier["name"]) == ("cost", "attack", "<b>Imp</b>")
    assert outlier["expected"] == pytest.approx(173 / 111)  # on the line through the other eight


def test_declared_keywords_are_counted_even_if_unused(tmp_path):
    make_game(tmp_path, GAME + "keywords: {Gain: {forms: [Pay]}, Guard: {}, Rat: {}}", files=FILES)
    assert json.loads(run(tmp_path, "stats", "--json").stdout)["stats"]["game"]["keywords"] == {
        "Gain": 5,
        "Guard": 1,
        "Rat": 0,
    }
    assert "Gain 5 Guard 1 Rat 0" in report(tmp_path)[1]


def test_stats_show_games_side_by_side(tmp_path):
    make_game(tmp_path, GAME, files=FILES | {"cards/dear.yaml": VARIANT})
    output = run(tmp_path, "stats", "game", "dear").output
    assert re.search(r"beast +11 +11", output) and re.search(r"cost, dear +12 +1 +2 +2.42 +5", output)


def test_the_report_charts_the_questions_and_the_deck(tmp_path):
    file, text = report(make_game(tmp_path, GAME, files=FILES))
    for words in ("A cheap first card", "42.9%", "Strength", "By kind", "Not shown: 2 with X", "Quick"):
        assert words in text
    assert "<b>Imp</b> attack 9 at cost 1; the trend gives 1.6" in text
    assert any((255, 0, 255) in page.get_flattened_data() for page in page_images(file))  # the icon


def test_a_variant_is_shown_beside_its_game_in_both_reports(tmp_path):
    files = FILES | {"cards/dear.yaml": VARIANT, "cards/third.yaml": "extends: game\nname: Third"}
    make_game(tmp_path, GAME + "balance: {against: dear}", files=files)
    for name, order in (("game", "42.9% 14.3%"), ("dear", "14.3% 42.9%")):
        text = report(tmp_path, name)[1]
        assert order in text and "Cost Dearer" in text and "Cost Test Game" in text
        assert "Attack The same in both" in text
    assert "Dearer" not in report(tmp_path, "third")[1]


@pytest.mark.parametrize(
    ("key", "code"),
    [
        ("against: gone", "no-comparison"),
        ("by: knid", "unknown-field"),
        ("plots: [[cost, text]]", "unknown-field"),
    ],
)
def test_a_slip_in_the_settings_is_named_unless_it_is_inherited(tmp_path, key, code):
    make_game(tmp_path, f"{GAME}balance: {{{key}}}", files=FILES | {"cards/dear.yaml": VARIANT})
    output = run(tmp_path, "build", "game", "-t", "balance").output
    assert f"[{code}]" in output and "cards/game.yaml:14" in output
    assert "42.9%" not in report(tmp_path, "dear")[1]


def test_estimates_claims_and_assumptions_are_marked(tmp_path, monkeypatch):
    monkeypatch.setattr("deckwright.limits.EXACT_WORK", 0)
    monkeypatch.setattr("deckwright.limits.DEALS", 500)
    game = (
        GAME.replace("  - {shuffle: deck}\n", "")
        + "claims: {beast: {expect: \"count('hands.1', kind='beast')\", chance: 50%}}"
    )
    make_game(tmp_path, game + "\nwaive: [{code: never-shuffled, reason: They choose.}]", files=FILES)
    text = report(tmp_path)[1]
    assert re.search(r"about 4\d", text) and "Estimated from 500 deals" in text
    assert "The game claims at least 50%" in text and "Step 1 leaves the order" in text


@pytest.mark.parametrize(
    "cards",
    [
        "[{name: One}]",
        "[{name: A, cost: 0, power: 0.25}, {name: B, cost: -3, power: 999999999}, {name: C, cost: 0, power: 1.1}]",
        "[{name: A, kind: 火, tags: [x, y], cost: {gold: 1}}, {name: B, kind: '', tags: [[1], x]}, {name: C, kind: אש}]",
        f"[{{name: A, kind: {'long ' * 200}, cost: 1, power: 1}}, {{name: B, kind: b, cost: 1, power: 1}}]",
    ],
    ids=["bare", "numbers", "values", "long"],
)
def test_any_deck_has_a_report_that_keeps_to_its_pages(tmp_path, cards):
    plots = "\nbalance: {plots: [[cost, power]]}" if "power" in cards else ""
    file, text = report(make_game(tmp_path, f"cards: {cards}{plots}"))
    assert "Test Game" in text
    for page in page_images(file):
        left, top, right, bottom = page.point(lambda level: 255 - level).getbbox()
        assert min(left, top, page.width - right, page.height - bottom) >= 28


def test_the_charts_are_also_html_in_which_text_stays_text(tmp_path):
    examined = examine(*locate("game", make_game(tmp_path, GAME.replace("A cheap", "A <i>"), files=FILES)))
    html = BalanceReport(examined.analysis, examined.tools.renderer, examined.findings).html()
    page = ElementTree.fromstring(f"<div>{html}</div>")
    labels = [element.get("aria-label") for element in page.iter()]
    assert "<b>Imp</b>" in labels and "The deal; A <i> first card; Strength" in labels
    ids = [element.get("id") for element in page.iter() if element.get("id")]
    assert len(ids) == len(set(ids))


def test_a_kind_called_after_a_colour_has_it_and_row_numbers_are_no_figure(tmp_path):
    rows = "".join(f"Card {at},{at},{('Red', 'Blue', 'Wild')[at % 3]}\n" for at in range(30))
    make_game(tmp_path, "cards: [{table: t.csv}]", files={"cards/t.csv": "name,serial,guild\n" + rows})
    deck = DeckFigures(load("game", root=tmp_path))
    red, blue, wild = kind_colours(deck).values()
    assert deck.numbers == {} and red.red > red.blue and blue.blue > blue.red and wild not in (red, blue)


def test_axes_have_round_numbers():
    assert (ticks([0, 1]), ticks([3, 47]), ticks([0.1, 0.3], 2)) == (
        [0, 1],
        [0, 10, 20, 30, 40, 50],
        [0.1, 0.2, 0.3],
    )
    assert Columns([10, 20, 40]).heights({10: 1, 40: 2}) == [1, 0, 0, 2]
    assert Columns([0.1, 0.3, 0.4]).number == 4
    assert Columns([1, 2, 100]).heights({1: 1, 2: 1, 100: 1}) == [2, *[0] * 19, 1]


def test_a_copy_of_renown_is_compared_with_its_low_ranks(tmp_path):
    assert run(tmp_path, "new", ".", "--from", "renown").exit_code == 0
    analysis, findings = analyse(game := load("renown", root=tmp_path)), Findings()
    html = BalanceReport(analysis, Renderer(Inventory(game, analysis.supply), findings), findings).html()
    assert list(findings) == [] and "Rank: Renown; Rank: Renown, low ranks" in html
    # With three players, an attack of 5 or more: 24 cards of the 60, and with low ranks 8.
    for cards in (24, 8):
        assert f'aria-label="{1 - comb(60 - cards, 3) / comb(60, 3):.1%}"' in html


def test_a_field_that_is_a_kind_in_only_one_game_is_counted_in_both(tmp_path):
    cards = "cards: [{name: A, guild: Owls, count: 7}, {name: B, guild: Bats, count: 5}]\n"
    more = "extends: game\ncards: [{each: {copy: [a, b], guild: [Owls, Bats]}}]"
    make_game(tmp_path, cards + "balance: {against: more}", files={"cards/more.yaml": more})
    assert re.search(r"Owls +7 +2", run(tmp_path, "stats", "game", "more").output)
    assert "By guild Owls 7 2 Bats 5 2" in report(tmp_path)[1]
