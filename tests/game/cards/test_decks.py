"""`decks`, the shapes of components, and games without cards."""

import pytest
from support import NAME_LAYOUT

from deckwright import rules
from deckwright.pieces.inventory import Inventory
from deckwright.rules.setup.instructions import instructions

FILES = {"layouts/item.svg": NAME_LAYOUT, "layouts/own.svg": NAME_LAYOUT}
CARDS = "cards: [{name: A}, {name: B, kind: item}, {name: C, kind: item, layout: own.svg}]\n"


def test_a_deck_gives_its_cards_a_size_a_layout_and_a_field(load):
    decks = "decks: {items: {cards: {kind: item}, size: mini, orientation: landscape, layout: item.svg}}"
    cards = Inventory(load.game(CARDS + decks, FILES), {}).cards.values()
    assert [(tuple(card.cut.size), card.face.path.stem, card.fields["deck"]) for card in cards] == [
        ((180, 252), "face", "main"),
        ((180, 126), "item", "items"),
        ((180, 126), "own", "items"),
    ]


def test_a_field_named_deck_stays_as_it_is_written(load):
    cards = load.game("cards: [{name: A, deck: Red}, {name: B, deck: x}, {name: C}]\ndecks: {x: {}}").cards
    assert [(card.fields.get("deck"), bool(card.deck)) for card in cards] == [
        ("Red", False),
        ("x", True),
        (None, False),
    ]


def test_where_the_field_only_names_decks_the_rest_are_main(load):
    cards = load.cards("cards: [{name: A}, {name: B, deck: x}]\ndecks: {x: {}}")
    assert [card["deck"] for card in cards.values()] == ["main", "x"]


def test_a_step_names_a_deck_of_tiles(load):
    game = load.game("""
        cards: [{name: A, deck: land, count: 3}]
        decks: {land: {shape: hex, size: 2in}}
        setup: [{gather: {deck: land}, into: pile}]
        """)
    analysis = rules.analyse(game)
    (step,) = instructions(analysis.rules, analysis.supply, analysis.ledgers, None)
    assert step.text.startswith("Take the 3 Land tiles")


def test_a_deck_picks_by_role_and_its_cards_keep_the_roles_fields(load):
    game = CARDS + "roles: {loot: {cards: {kind: item}, gold: 2}}\nunassigned: keep\n"
    assert load.cards(game + "decks: {x: {cards: {role: loot}}}", FILES)["b"]["gold"] == 2


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ("shape: hex, size: 2in", (144, 124.71)),
        ("shape: hex, size: 2x1.75in", (144, 124.71)),
        ("shape: hex, size: 2in, orientation: portrait", (124.71, 144)),
        ("shape: triangle, size: 2in", (144, 124.71)),
        ("shape: round, size: 1in", (72, 72)),
        ("size: 1in", (72, 72)),
        ("size: square", (252, 252)),
    ],
)
def test_the_size_of_a_tile(load, keys, size):
    game = load.game(f"cards: [{{name: A}}]\ndecks: {{x: {{cards: all, {keys}}}}}")
    assert game.decks["x"].size == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(
    ("more", "code", "words"),
    [
        ("decks: {x: {cards: all}, y: {cards: {id: b}}}", "two-decks", "narrow"),
        ("decks: {x: {cards: {kind: itme}}}", "unknown-value", "`item`"),
        ("decks: {x: {size: mini}}", "empty-selector", "`deck: x`"),
        ("decks: {x: {cards: all, shape: hex}}", "bad-value", "size: 2in"),
        ("decks: {x: {cards: all, shape: hexagon, size: 2in}}", "bad-value", "`hex`"),
        ("decks: {x: {cards: all, shape: round, size: 2x3in}}", "bad-value", "one length"),
        ("decks: {x: {cards: all, sise: mini}}", "unknown-key", "`size`"),
        ("decks: {a/b: {cards: all}}", "bad-id", "another"),
        ("components: {d: {shape: die, size: 16mm, layout: own.svg, back: own.svg}}", "bad-value", "`side`"),
        ("components: {b: {shape: square, size: 8x10in}}", "bad-value", "shape: rect"),
        ("packaging: {kind: two piece}", "bad-value", "`two-piece`"),
    ],
)
def test_a_slip_has_one_error_at_its_line(load, more, code, words):
    finding = load.finding(CARDS + more, FILES)
    assert (finding.code, finding.where.line) == (code, 5)
    assert words in finding.hint


def test_a_game_may_have_components_alone(load):
    game = load.game("""
        components:
          board: {size: 18x12in, layout: face.svg}
          pawn: {shape: standee, size: 1in, layout: face.svg}
          die: {shape: die, size: 16mm, layout: face.svg, count: 2}
        """)
    pieces = Inventory(game, rules.analyse(game).supply).tokens.values()
    assert [(it.form, it.copies) for it in pieces] == [("board", 1), ("standee", 1), *[("die", 2)] * 6]
    assert load.finding("components: {cube: {count: 5}}").code == "no-cards"


@pytest.mark.parametrize(
    ("keys", "warns"),
    [("size: mini", True), ("size: 2.5in, shape: round", True), ("orientation: landscape", False)],
)
def test_shuffling_sizes_together_gives_them_away(load, keys, warns):
    setup = "\nsetup: [{gather: all, into: pile}, {shuffle: pile}]"
    game = load.game(CARDS + f"decks: {{x: {{cards: {{kind: item}}, {keys}}}}}" + setup, FILES)
    found = [(one.code, "2 different sizes" in one.summary) for one in rules.analyse(game).findings]
    assert found == [("mixed-backs", True)] * warns


@pytest.mark.parametrize("typed", ["evnets", "event"])
def test_a_slip_in_the_name_of_a_cards_deck_is_pointed_out(load, typed):
    cards = f"cards: [{{name: A, deck: events}}, {{name: B, deck: {typed}}}]\n"
    finding = load.finding(cards + "decks: {events: {size: tarot}}")
    assert (finding.code, finding.hint) == ("misspelt-value", "did you mean `events`?")
    assert [card.id for card in finding.cards] == ["b"]


def test_an_id_that_looks_like_a_range_is_not_read_as_one(load):
    game = load.game("cards: [{name: A, role: 5..1}]\nroles: {5..1: {}}")
    assert game.roles["5..1"].selector.matches(game.cards[0].fields)
    assert load.finding("cards: [{name: A, deck: 5..1}]\ndecks: {5..1: {}}").code == "bad-id"
