"""The `vtt` target: the file, and what its buttons do."""

import itertools
import json
import re
import zlib

import pytest
from support import build, check, make_game, run, svg, write
from virtual_table import VirtualTable

import deckwright
from deckwright.rules.report.sample_deal import sample

PLAIN = svg('<rect x="-9" y="-9" width="198" height="270" fill="rgb({{ card.rank or 0 }}0,0,0)"/>')
GREEN = '<rect x="-9" y="-9" width="2000" height="2000" fill="rgb(0,150,0)"/>'
ANY_SIZE = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}in" height="{1}in">' + GREEN + "</svg>"
CARDS = """
back: back.svg
players: 2..4
suits: [apple, pear]
ranks: [1..12]
cards: [{each: {suit: all, rank: all}}, {id: gold, count: 4}]
"""
SIMPLE = """
setup:
  - {gather: {suit: [apple, pear]}, into: deck}
  - {shuffle: deck}
  - {deal: 3, from: deck, to: hands, per: player}
  - {deal: 1, from: deck, to: roles, per: player}
  - {deal: 1, from: deck, to: reserves, per: player, players: 2..3}
  - {deal: 1, from: deck, to: reserves, per: player, players: 2..3}
  - {deal: 4, from: deck, to: market, face: up}
"""
TWISTED = """
components: {coin: {count: 30}, pawn: {count: 4}, dice: {count: 2}}
map: {places: {mill: {x: 0, y: 0, name: The Mill}, ford: {x: 1, y: 0.5}}, paths: [[mill, ford]]}
setup:
  - {gather: {suit: [apple, pear]}, into: deck}
  - {shuffle: deck}
  - {gather: {suit: pear}, count: 2, from: deck, into: map, face: up}
  - {gather: {id: gold}, count: 3, into: gold}
  - {deal: 2, from: deck, to: packs, per: 3}
  - {deal: 1, from: gold, to: packs, per: 3}
  - {shuffle: packs}
  - {deal: rest, from: packs, to: events}
  - {deal: 2, from: deck, to: decks, per: player}
  - {deal: 1, from: decks, to: hands, per: player}
  - {deal: 2, from: deck, to: stalls, face: up}
  - {deal: 1, from: deck, to: wares, per: stalls}
  - {deal: 1, from: deck, to: loot, per: place}
  - {deal: 2, from: events, to: events, under: true}
  - {give: coin, count: 1 + part, per: player}
  - {give: coin, count: 2, at: ford}
  - {give: coin, count: 3, per: stalls}
  - {give: pawn, per: player}
  - {say: "The **youngest** starts, with ${5} <b>."}
"""


def table(root, body, *arguments, files=None):
    make_game(root, body, PLAIN, {"layouts/back.svg": svg(GREEN), **(files or {})})
    return VirtualTable(build(root, "-t", "vtt", *arguments) / "game/vtt/game.vtt")


def sizes(table):
    totals = {name: sum(map(len, parts.values())) for name, parts in table.piles().items()}
    return {name: size for name, size in totals.items() if size}


def assert_tidy(table):
    """All is on the table, and no two holders share a spot unless one is meant to lie under the other."""
    for it in table.shown():
        if not it.get("rotation") and "width" in it:
            assert 0 <= it["x"] <= 1600 - it["width"] and 0 <= it["y"] <= 1000 - it["height"], it["id"]
    level = [it for it in table.shown() if it.get("type") in ("holder", "button", "seat") and not it.get("z")]
    for one, other in itertools.combinations(level, 2):
        if len({it["onlyVisibleForSeat"] for it in (one, other) if "onlyVisibleForSeat" in it}) < 2:
            assert any(
                a[at] + a[size] <= b[at] + 1
                for a, b in ((one, other), (other, one))
                for at, size in (("x", "width"), ("y", "height"))
            ), (one["id"], other["id"])


def assert_deals_as_the_ledger_says(table, root, name):
    ledgers = check(root, name)["games"][name]["setup"]
    game = deckwright.load(name, root=root)
    for players, ledger in ledgers.items():
        table.random.seed(7)
        table.set_up(players)
        assert sizes(table) == {pile: size for pile, size in ledger.items() if size}
        # With the same shuffles, it is the validator's own deal, card for card.
        dealt = {
            (pile.name, key): [card.id for card in cards]
            for pile in sample(game, int(players), 7).piles.values()
            for key, cards in pile.parts.items()
        }
        found = {(pile, key): cards for pile, parts in table.piles().items() for key, cards in parts.items()}
        assert {k: v for k, v in found.items() if v} == {k: v for k, v in dealt.items() if v}
        assert_tidy(table)


@pytest.mark.parametrize("setup", [SIMPLE, TWISTED], ids=["simple", "twisted"])
def test_the_button_deals_as_the_ledger_says(tmp_path, setup):
    assert_deals_as_the_ledger_says(table(tmp_path, CARDS + setup), tmp_path, "game")


@pytest.mark.parametrize("name", ["renown", "scions"])
def test_the_bundled_setups_are_dealt_as_their_ledgers_say(tmp_path, name):
    """In plain layouts, which are quick to draw."""
    plain = "edit: [{cards: all, set: {layout: plain.svg, back: plain.svg}}]\nbox: null\nmanual: null"
    write(tmp_path, {"cards/plain.yaml": f"extends: {name}\n{plain}", "layouts/plain.svg": svg("")})
    dealt = VirtualTable(build(tmp_path, "-t", "vtt") / "plain/vtt/plain.vtt")
    assert_deals_as_the_ledger_says(dealt, tmp_path, "plain")


def test_each_deal_is_fresh_and_puts_the_last_away(tmp_path):
    played = table(tmp_path, CARDS + SIMPLE)
    played.run(played.widgets["Set up"], "gameStartRoutine")
    first = played.piles()
    assert len(first["hands"]) == 4
    played.run(played.widgets["Set up"], "gameStartRoutine")
    assert played.piles() == first
    played.widgets["card/apple-1/1"].update(parent=None, activeFace=1, rotation=90)
    played.set_up(4)
    assert played.piles() != first
    assert played.widgets["card/apple-1/1"]["rotation"] == 0
    shown = {it["id"] for it in played.shown()}
    assert all(it["parent"] in shown for it in played.widgets.values() if it.get("type") == "card")


def test_a_seat_sees_only_its_own_secrets(tmp_path):
    played = table(tmp_path, CARDS + SIMPLE)
    played.set_up(3)
    piles = played.piles()
    for seat in (1, 2, 3):
        own = [*piles["hands"][seat], *piles["roles"][seat], *piles["market"][None]]
        assert played.faces_seen_from(f"seat/{seat}") == {f"card/{id}/1" for id in own}
        assert played.widgets[f"count/{seat}"]["text"] == "3 in hand"
    assert len(played.faces_seen_from("a spectator")) == 4

    held, open_ = (
        played.widgets[f"card/{cards[0]}/1"] for cards in (piles["hands"][1], piles["market"][None])
    )
    played.click(held["id"])
    played.click(open_["id"])
    assert (held["activeFace"], open_["activeFace"]) == (0, 0)


def test_a_player_has_one_seat_and_keeps_it_while_it_is_at_the_table(tmp_path):
    played = table(tmp_path, CARDS + SIMPLE)
    for seat, player in ((1, "Ann"), (2, "Ann"), (4, "Bo")):
        played.click(f"seat/{seat}", player)
    played.set_up(4)
    assert [played.get(played.widgets[f"seat/{n}"], "player") for n in (1, 2, 3, 4)] == ["", "Ann", "", "Bo"]
    played.set_up(2)
    assert [it["player"] for it in played.shown() if it.get("type") == "seat"] == ["", "Ann"]
    assert played.widgets["seat/4"]["player"] == ""


def test_components_are_handed_out(tmp_path):
    played = table(tmp_path, CARDS + TWISTED)
    played.set_up(3)
    coins = [(it.get("part"), len(played.held(it))) for it in played.shown() if it.get("component") == "coin"]
    assert sorted(coins, key=str) == [("ford", 2), (1, 2), (1, 3), (2, 3), (2, 3), (3, 4), (None, 13)]
    loose = {it["id"]: it for it in played.shown() if it.get("boxed")}
    assert set(loose) == {"piece/pawn/1", "piece/pawn/2", "piece/pawn/3", "piece/dice/1", "piece/dice/2"}
    for seat in (1, 2, 3):
        mat, pawn = played.widgets[f"mat/{seat}"], f"piece/pawn/{seat}"
        assert mat["x"] < loose[pawn]["x"] < mat["x"] + mat["width"]
        colour = tuple(bytes.fromhex(played.widgets[f"seat/{seat}"]["color"][1:]))
        assert played.side(pawn, 1).getpixel((128, 50))[:3] == pytest.approx(colour, abs=8)
    assert "<strong>youngest</strong> starts, with &#36;{5} &lt;b&gt;." in played.meta["info"]["helpText"]


def test_the_file_is_as_the_server_wants_it_and_the_same_each_time(tmp_path):
    played = table(tmp_path, CARDS + SIMPLE)
    assert (played.meta["version"], played.meta["info"]["name"]) == (16, "Test Game")
    assets = set(played.archive.namelist()) - {"0.json"}
    assert set(re.findall(r"assets/[-\d_]+", played.archive.read("0.json").decode())) == assets
    for name in assets:
        data = played.archive.read(name)
        assert name == f"assets/{(zlib.crc32(data) + 2**31) % 2**32 - 2**31}_{len(data)}"
    assert any("-" in name for name in assets)
    for rank in (3, 12):
        face, back = (played.side(f"card/pear-{rank}/1", side) for side in (1, 0))
        assert face.getpixel((99, 99)) == pytest.approx((10 * rank, 0, 0, 255), abs=3)
        assert back.getpixel((99, 99)) == pytest.approx((0, 150, 0, 255), abs=3)
        assert face.getpixel((0, 0))[3] == 0
    before = (tmp_path / "build/game/vtt/game.vtt").read_bytes()
    assert (build(tmp_path, "-t", "vtt", "--no-cache") / "game/vtt/game.vtt").read_bytes() == before


def test_the_table_follows_the_manuals_picture_and_has_its_pages(tmp_path):
    picture = "setup_picture(2, rows=[['deck', 'market']], labels={'deck': 'The ${Well}'})"
    played = table(
        tmp_path,
        f"{CARDS}{SIMPLE}manual: rules.md",
        files={"manual/rules.md": f"# Rules\n\n{{{{ {picture} }}}}"},
    )
    played.set_up(2)
    deck, market = played.widgets["stack/deck"], played.widgets["row/market"]
    assert deck["y"] == market["y"] and deck["x"] < market["x"]
    assert "The ${Well}" in [it.get("text") for it in played.shown()]
    assert "${Well" not in json.dumps(played.widgets["Set up"])
    (page,) = re.findall(r'src="(.*?)"', played.widgets["Rules/text"]["html"])
    assert played.picture(page).convert("L").getextrema()[0] < 60
    for button, player in (("Rules", "Ann"), ("Rules", "Bo"), ("Help", "Ann")):
        played.click(button, player)
    assert (played.widgets["Rules/panel"]["owner"], played.widgets["Help/panel"]["owner"]) == (
        ["Bo"],
        ["Ann"],
    )


def test_every_kind_of_piece_is_on_the_table_at_one_scale(tmp_path):
    body = """
    cards: [{id: one, count: 2}, {id: land, count: 3}]
    decks: {lands: {cards: {id: land}, size: 2in, shape: hex, layout: hex.svg}}
    components:
      board: {count: 1, shape: rect, size: 10x5in, layout: board.svg, back: board.svg}
      die: {count: 1, shape: die, size: 1in, layout: inch.svg}
      chip: {count: 5, shape: round, size: 1in, layout: inch.svg}
      hero: {count: 1, shape: standee, size: 1x2in, layout: tall.svg}
    """
    shapes = {"hex": (2, 1.732), "board": (10, 5), "inch": (1, 1), "tall": (1, 2)}
    played = table(tmp_path, body, files={f"layouts/{k}.svg": ANY_SIZE.format(*v) for k, v in shapes.items()})
    played.set_up()
    assert_tidy(played)
    assert sorted(
        len(played.held(it)) for it in played.shown() if it.get("type") == "holder" and "pitch" not in it
    ) == [0, 1, 2, 3, 5]
    ids = "card/one/1", "card/land/1", "piece/board/1", "piece/chip/1"
    widths = [played.get(played.widgets[id], "width") for id in ids]
    assert [2.5 * width / widths[0] for width in widths] == pytest.approx([2.5, 2, 10, 1], rel=0.03)
    land = played.side("card/land/1", 1)
    assert (land.getpixel((30, 30))[3], land.getpixel((220, 30))[3]) == (0, 255)
    assert [len(played.widgets[f"piece/{id}/1"]["faces"]) for id in ("board", "die")] == [2, 6]
    played.widgets["card/land/1"]["movedBy"] = "Ann"
    played.click("Turn")
    assert played.widgets["card/land/1"]["rotation"] == 60


def test_a_players_board_is_on_their_mat_and_one_that_a_map_replaces_is_small(tmp_path):
    body = """
    players: 2..3
    cards: [{id: one}]
    components:
      farm: {count: 3, shape: rect, size: 6x4in, layout: farm.svg}
      cloth: {shape: rect, size: 27x18in, layout: cloth.svg}
    map: {places: {home: {x: 0, y: 0}}}
    setup: [{gather: all, into: map}, {give: farm, per: player}]
    """
    files = {"layouts/farm.svg": ANY_SIZE.format(6, 4), "layouts/cloth.svg": ANY_SIZE.format(27, 18)}
    played = table(tmp_path, body, files=files)
    played.set_up(2)
    boards = {it["id"]: it for it in played.shown() if "faces" in it}
    assert set(boards) == {"piece/farm/1", "piece/farm/2", "piece/cloth/1"}
    mat, farm, cloth = played.widgets["mat/2"], boards["piece/farm/2"], boards["piece/cloth/1"]
    for at, size in (("x", "width"), ("y", "height")):
        assert mat[at] < farm[at] < mat[at] + mat[size] - farm[size]
    assert cloth["width"] < farm["width"] and cloth["width"] * cloth["enlarge"] > 800


def test_a_part_of_the_deck_is_one_shuffled_stack(tmp_path):
    played = table(tmp_path, CARDS + SIMPLE, "--only", "suit=pear")
    played.set_up(2)
    ids = [card["cardType"] for it in played.shown() for card in played.held(it)]
    in_order = [f"pear-{rank}" for rank in range(1, 13)]
    assert sorted(ids) == sorted(in_order) and ids not in (in_order, in_order[::-1])


def test_twenty_players_have_seats_and_a_huge_map_is_refused(tmp_path):
    played = table(tmp_path, "players: 20\ncards: [{id: one}]")
    played.set_up(20)
    assert sum(it.get("type") == "seat" for it in played.shown()) == 20
    assert_tidy(played)
    map_ = "map: {places: {a: {x: 0, y: 0}, b: {x: 90, y: 0}}, paths: [[a, b]]}"
    make_game(tmp_path, f"cards: [{{id: one, count: 2}}]\n{map_}\nsetup: [{{gather: all, into: map}}]")
    result = run(tmp_path, "build", "-t", "vtt")
    assert result.exit_code == 1 and "does not fit" in result.output
