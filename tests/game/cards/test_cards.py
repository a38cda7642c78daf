"""Products, fields, ids, edits, roles and `extends`."""

import pytest
from support import NAME_LAYOUT, REPOSITORY, run

from deckwright.loading import find_game, load_game
from deckwright.project import Project
from deckwright.units import MM

DECK = """\
suits: {sun: {side: day, text: suit}, moon: {side: night}}
ranks: {1..3: {}, king: {value: 10, text: rank}}
cards:
  - each: {suit: all, rank: all}
"""
PARENT = {"cards/parent.yaml": DECK + "edit: [{cards: {id: sun-1}, set: {text: first, mark: x}}]\n"}


def test_the_example_loads():
    project = Project(REPOSITORY / "tests/example")
    game, findings = load_game(project, find_game(project, "market"))
    assert (game.copies, findings) == (29, [])


def test_a_product_has_ids_names_and_values(load):
    cards = load.cards(DECK)
    assert list(cards) == [f"{suit}-{rank}" for suit in ("sun", "moon") for rank in (1, 2, 3, "king")]
    assert [cards[id]["name"] for id in ("sun-2", "moon-king")] == ["2 of Sun", "King of Moon"]
    assert [cards[id]["value"] for id in ("sun-2", "moon-king")] == [2, 10]


def test_a_product_of_free_fields_with_its_own_naming(load):
    cards = load.cards(
        'cards: [{each: {metal: [Old Gold], worth: 1..2}, naming: "{{ card.worth }}p", count: 3}]'
    )
    assert [(id, card["name"], card["count"]) for id, card in cards.items()] == [
        ("old-gold-1", "1p", 3),
        ("old-gold-2", "2p", 3),
    ]


def test_own_fields_lie_over_role_rank_and_suit(load):
    cards = load.cards(
        DECK
        + "  - {id: own, suit: sun, rank: king, text: own}\n"
        + "roles: {top: {name: Top, cards: {id: [moon-king, own]}, total: 2, text: role}}\nunassigned: keep"
    )
    texts = [cards[id]["text"] for id in ("sun-1", "sun-king", "moon-king", "own")]
    assert texts == ["suit", "rank", "role", "own"]
    assert cards["moon-king"]["name"] == "King of Moon"
    assert not {"cards", "total"} & cards["moon-king"].keys()


@pytest.mark.parametrize(
    ("name", "id"),
    [("Rain & Mud", "rain-mud"), ("Fe\u0302te!", "fête"), ("{{ 7*7 }}", "7-7"), ("火の 鳥", "火の-鳥")],
)
def test_an_id_comes_from_the_name_before_edits(load, name, id):
    assert list(load.cards(f'cards: [{{name: "{name}"}}]\nedit: [{{cards: all, set: {{name: X}}}}]')) == [id]


def test_edits_apply_in_order_and_before_roles(load):
    game = load.game(
        DECK
        + """\
edit:
  - {cards: {rank: 2..3}, remove: true}
  - {cards: {id: sun-1}, set: {side: night, text: null}}
  - {table: fr.csv}
roles: {dark: {cards: {side: night}}}
unassigned: omit
""",
        {"cards/fr.csv": "id,name,text\nmoon-king,Roi,\n"},
    )
    assert [card.name for card in game.cards] == ["1 of Sun", "1 of Moon", "Roi"]
    assert [card.fields.get("text", "") for card in game.cards] == ["", "", "rank"]
    assert [card.id for card in game.omitted] == ["sun-king"]


def test_a_card_may_have_its_own_layout_and_no_back(load):
    files = {"layouts/b.svg": NAME_LAYOUT}
    one, two = load.game("back: b.svg\ncards: [{name: A}, {name: B, layout: b.svg, back: none}]", files).cards
    assert (one.layout.path.name, one.back.path.name) == ("face.svg", "b.svg")
    assert (two.layout.path.name, two.back) == ("b.svg", None)


def test_size_and_orientation(load):
    game = load.game("size: 63x88mm\norientation: landscape\ncards: [{name: A}]")
    assert game.size == pytest.approx((88 * MM, 63 * MM))


def test_extends_merges_expanded_ranges_and_follows_edits(load):
    cards = load.cards(
        """\
        extends: parent
        suits: {moon: null, sun: {side: noon}}
        ranks: {2: null, 3..4: {text: high}}
        edit: [{cards: {id: sun-1}, set: {text: second}}]
        """,
        PARENT,
    )
    assert list(cards) == ["sun-1", "sun-3", "sun-king", "sun-4"]
    assert [cards["sun-1"][key] for key in ("side", "text", "mark")] == ["noon", "second", "x"]
    assert cards["sun-3"]["text"] == "high"


def test_replace_discards_the_parents_section(load):
    assert list(load.cards("extends: parent\nreplace: [ranks]\nranks: [ace]", PARENT)) == [
        "sun-ace",
        "moon-ace",
    ]


def test_a_selector_is_replaced_whole(load):
    parent = {"cards/parent.yaml": DECK + "roles: {r: {cards: {suit: sun}}}\nunassigned: omit"}
    assert list(load.cards("extends: parent\nroles: {r: {cards: {rank: 1}}}", parent)) == ["sun-1", "moon-1"]


def test_a_table_lies_beside_the_file_that_names_it(load):
    files = {"cards/base/p.yaml": "cards: [{table: t.csv}]", "cards/base/t.csv": "name\nRight\n"}
    assert list(load.cards("extends: base/p.yaml", files | {"cards/t.csv": "name\nWrong\n"})) == ["right"]


@pytest.mark.parametrize(
    ("body", "code", "line", "words"),
    [
        ("plyers: 2\ncards: [{name: A}]", "unknown-key", 4, "`players`"),
        ("size: pokr\ncards: [{name: A}]", "bad-value", 4, "`poker`"),
        ("players: 4..2\ncards: [{name: A}]", "bad-value", 4, "2..4"),
        ("cards:\n- {name: A, text: x}\n- {name: B, text: [Fire, Ice]}", "list-as-text", 6, "quotes"),
        ("cards: []", "no-cards", 4, "no cards"),
        ("cards:\n- {name: A}\n- {name: a}", "repeated-id", 6, "game.yaml:5"),
        ("cards:\n- {id: ../x}", "bad-id", 5, "cannot name a file"),
        ("cards:\n- {id: con}", "bad-id", 5, "Windows"),
        ("cards:\n- {name: A, count: 1.5}", "bad-value", 5, "whole number"),
        ("cards:\n- {name: A, count: -1}", "bad-value", 5, "whole number"),
        ("cards:\n- {name: A, cout: 3}", "misspelt-field", 5, "`count`"),
        ("cards:\n- {name: A, text: Draw 2, then pass}", "no-value", 5, "quotes"),
        ("cards:\n- {name: A, layout: ../../x.svg}", "outside-project", 5, "outside"),
        ("cards:\n- {tabel: t.csv}", "unknown-key", 5, "`table`"),
        ("extends: gam3e-x", "missing-file", 4, "gam3e-x"),
        ("extends: game", "extends-cycle", 4, "circle"),
        (DECK + "  - {name: A, suit: mon}", "unknown-suit", 8, "`moon`"),
        (DECK + "  - {name: A, rank: kng}", "unknown-rank", 8, "`king`"),
        (DECK + "naming: '{{ rank.nme }}'", "unknown-field", 8, "`name`"),
        (DECK + "edit: [{cards: {id: sun-kin}, remove: true}]", "unknown-value", 8, "`sun-king`"),
        (DECK + "edit: [{cards: {sied: day}, remove: true}]", "unknown-field", 8, "`side`"),
        (DECK + "edit: [{cards: all, sett: {a: 1}}]", "unknown-key", 8, "`set`"),
        (DECK + "edit: [{cards: all}]", "bad-value", 8, "remove: true"),
        (DECK + "edit: [{cards: all, set: {txt: x}}]", "misspelt-field", 8, "`text`"),
        (DECK + "roles: {a: {cards: {suit: sun}}}", "no-role", 8, "moon-1"),
        (DECK + "roles: {a: {cards: all}, b: {cards: {rank: 1}}}", "two-roles", 8, "sun-1"),
        (DECK + "roles: {a: {cards: {rank: 1-3}}}", "unknown-value", 8, "1..3"),
        ("ranks: {1..99999: {}}\ncards: [{name: A}]", "limit", 4, "limit"),
        ("players: 2..101\ncards: [{name: A}]", "limit", 4, "100"),
        ("size: 63x88in\ncards: [{name: A}]", "limit", 4, "unit"),
        ("components: {coin: {count: 99999}}\ncards: [{name: A}]", "limit", 4, "50,000"),
        ("cards: [{each: {a: 1..9000, b: 1..9000}}]", "limit", 4, "20,000"),
        ("cards: [{name: A, count: 999999999}]", "limit", 4, "50,000"),
    ],
)
def test_a_slip_has_one_finding_with_its_line_and_remedy(load, body, code, line, words):
    finding = load.finding(body)
    assert (finding.code, finding.where) == (code, ("cards/game.yaml", line))
    assert words in f"{finding.message} {finding.hint}"


def test_slips_are_reported_together(load):
    _, findings = load("sise: poker\nsuits: [sun]\ncards:\n- {name: A, suit: son}\n- {name: B, back: x.svg}")
    assert [finding.code for finding in findings] == ["unknown-key", "unknown-suit", "missing-file"]


def test_a_misspelt_layout_stops_the_command_with_a_suggestion(load):
    load("cards:\n- {name: A, layout: spel.svg}", {"layouts/spell.svg": NAME_LAYOUT})
    result = run(load.root, "build")
    assert result.exit_code == 1
    assert "cards/game.yaml:5" in result.output
    assert "did you mean `spell.svg`?" in result.output
    assert not (load.root / "build").exists()
