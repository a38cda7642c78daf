"""What a manual takes from the game file."""

import re

import pytest
from pdfs import opened, page_marks, streams
from support import build, page_texts, write

EXTRA = """
components:
  dice: {name: Die, plural: Dice, count: 2 * game.max_players, text: Roll **one**.}
rulings:
  ties: {topic: Ties, text: "With two, a hand of {{ rules.at(2).hand }} *wins*; see {{ see('sell') }}."}
  passing: {topic: Passing, text: Anyone may pass.}
map:
  places:
    home: {x: 0, y: 0, holds: 0, name: Home farm}
    mill: {x: 1, y: 0, holds: 0, name: Old mill}
    town: {x: 1, y: 1, holds: 0}
  paths: [[home, mill, town]]
"""
SALE = "## Playing {.rules}\n\n1. {#sell} Sell.\n\n"


def test_values_and_filters(market):
    expected = {
        "card('sun-king')": "King of Sun",
        "card('sun-king').value": "15",
        "select(suit='sun', rank='1..3') | listing": "1 of Sun, 2 of Sun and 3 of Sun",
        "copies(role='goods')": "24",
        "'exact' if total([0.1, 0.2]) == 0.3 == 0.1 * 3 else 'off'": "exact",
        "total(['sun-3', card('moon-king'), 2])": "20",
        "addition(['sun-3', 'sun-9', -2])": "3 + 9 − 2 = 10",
        "by_players('hand')": "5 with 2 or 3 players, 4 with 4",
        "piles(4).draw": "2",
        "supply.dice": "8",
        "42 | words": "forty-two",
        "3 | plural('copy')": "3 copies",
        "1 | plural('die', 'dice')": "1 die",
        "['a', 'b'] | listing('or')": "a or b",
        "[1, 2, 3, 5, 'King'] | spans": "1–3, 5, King",
        "7 / 2 ~ ' ' ~ 6 // 2": "3.5 3",
        "6 / 2": "3",
    }
    game = market(SALE + "".join(f"is {{{{ {source} }}}};\n\n" for source in expected), EXTRA).build()
    for text in (game.text, game.web.text):
        assert re.findall(r"\bis (.*?);", text) == list(expected.values())


@pytest.mark.parametrize(
    ("part", "holds"),
    [
        ("components()", ["24 goods cards", "2 crown cards", "3 event cards", "8 dice", "Roll one."]),
        ("setup()", ["Lay three stalls face up in a row.", "Shuffle", "With 4 players, make that 4 cards."]),
        ("setup(4)", ["4 cards"]),
        ("setup_table(hand='Hand', draw='Left')", ["Players 2 3 4 Hand 5 5 4 Left 8 3 2"]),
        (
            "suit_table(text='Effect')",
            ["Suit Effect Sun Sell for 1 a point. Moon Swap with any card on a stall."],
        ),
        ("rank_table('value')", ["Rank Value 1 1 2 2", "King 15"]),
        ("role_table()", ["Role Cards Which Goods 24 1–12 Crown 2 King"]),
        ("pull_list('goods', 'crown')", ["Suit Goods Crown Cards Sun 1–12 King 13 Moon 1–12 King 13"]),
        ("pull_list('goods', order=[12, ranks[5]])", ["Sun 12, 5, 1–4, 6–11 12"]),
        ("card_table(select(rank='king'), 'value')", ["King of Sun 15 King of Moon 15"]),
        ("rulings()", ["H1 Ties. With two, a hand of 5 wins; see rule 1.1.", "H2 Passing. Anyone may pass."]),
        ("ruling('passing')", ["House ruling H2: Passing Anyone may pass."]),
    ],
)
def test_generated_parts(market, part, holds):
    game = market(f"{SALE}{{{{ {part} }}}}", EXTRA).build()
    for text in (game.text, game.web.text):
        assert [phrase for phrase in holds if phrase not in text] == [], text


def test_a_sum_counts_each_card_once_as_its_picture_does_and_a_rule_counts_every_copy(market):
    swap = {"{value: 15,": "{value: 15, count: 3,", "total: 2}": "total: 6}"}
    swap["rules:\n"] = "rules:\n  crowns: total(select(rank='king'))\n"
    manual = "{{ addition(select(rank='king')) }}; {{ total(select(rank='king')) }}; {{ rules.crowns }}."
    assert "15 + 15 = 30; 30; 90." in market(manual, swap=swap).build().text


def test_rules_are_numbered_through_their_section_and_references_follow(market):
    manual = (
        SALE + "### Later\n\n1. Buy.\n   1. Pay.\n   2. {#take} Take.\n\n## Aside\n\n1. Plain.\n\n"
        "## Ending {.rules}\n\n1. {#end} Stop.\n\n"
        "{{ see('take') }}/{{ see('end') }}/[](#end)/{{ see('passing') }}/{{ see('aside') }}\n\n{{ rulings() }}"
    )
    game = market(manual, EXTRA).build()
    for text in (game.text, game.web.text):
        assert (
            "1 Playing 1.1 Sell. Later 1.2 Buy. a. Pay. b. Take. Aside 1. Plain. 2 Ending 2.1 Stop." in text
        )
        assert "rule 1.2b/rule 2.1/2.1/house ruling H2/Aside" in text


def test_a_ruling_that_is_faulty_or_never_printed_is_an_error(market):
    [found] = market(SALE + "{{ see('ties') }}", EXTRA).check()
    assert (found["code"], found["line"]) == ("unknown-reference", 5) and "never printed" in found["message"]
    game = market("{{ rulings() }}", EXTRA)
    [found] = game.check()
    lines = (game.root / found["file"]).read_text("utf-8").splitlines()
    assert found["file"] == "cards/market.yaml" and "topic: Ties" in lines[found["line"] - 1]


def test_a_variant_changes_every_part_of_its_manual(market):
    root = market("Hold {{ rules.at(2).hand }}.\n\n{{ setup() }}\n\n{{ setup_table('draw') }}").root
    write(root, {"cards/short.yaml": "format: 1\nextends: market\nrules: {hand: 3}\n"})
    out = build(root, "short", "-t", "manual", "--paper", "a4")
    text = " ".join(" ".join(page_texts(out / "short/manual/short-manual-a4.pdf")).split())
    assert all(phrase in text for phrase in ("Hold 3.", "3 cards", "Draw 12 9 6"))


def test_cards_are_the_real_faces_as_vectors_at_the_size_asked(market):
    game = market("{{ cards('sun-king', size='actual') }}\n\n{{ fan('moon-1', 'moon-2', 'moon-3') }}").build()
    with opened(game.file()) as pdf:
        assert streams(pdf, "/Image") == []
    assert all(name in game.text for name in ("King of Sun", "1 of Moon", "2 of Moon", "3 of Moon"))
    [marks] = page_marks(game.file(), "S")
    edges = [mark for mark in marks if mark.colour == (0.45, 0.45, 0.45)]
    xs, ys = zip(*edges[0].points, strict=True)
    assert (max(xs) - min(xs), max(ys) - min(ys)) == pytest.approx((180, 252), abs=0.1)
    assert [round(edge.matrix.b, 2) for edge in edges[1:]] == [0.14, 0, -0.14]


def test_every_piece_is_described_to_those_who_cannot_see_it(market):
    pieces = "hand('sun-1', 'sun-2'), '→', pile(back('sun-1'), 9), turned('moon-1'), marked('moon-2')"
    web = market(f"{{{{ cards({pieces}, labels=['Give', '', '', 'Keep']) }}}}").build().web
    assert "1 of Sun, 2 of Sun (Give); A pile face down; 1 of Moon; 2 of Moon (Keep)" in web.values(
        "aria-label"
    )


@pytest.mark.parametrize(("players", "hand", "draw"), [(2, 5, 8), (4, 4, 2)])
def test_the_setup_picture_shows_one_real_deal(market, players, hand, draw):
    game = market(
        f"{{{{ setup_picture({players}, face_up=['stalls'], labels={{'reserve': 'Box'}}) }}}}"
    ).build()
    text = game.text
    assert re.findall(r"Player (\d)", text) == [*map(str, range(2, players + 1)), "1"]
    assert len(set(re.findall(r"\d+ of (?:Sun|Moon)", text))) == 3, "only the stalls are face up"
    assert all(phrase in text for phrase in (f"{hand} Hand", f"{draw} Draw pile", "5 Box", "Beneath: Stock"))


def test_the_setup_picture_shows_what_each_player_takes_and_what_is_left(market):
    swap = {"setup:\n": "setup:\n  - {give: chips, count: 7, per: player}\n"}
    manual = "{{ setup_picture(3, rows=[['chips', ['draw', card('sun-king')]]], crosswise=['draw']) }}"
    text = market(manual, "components: {chips: {name: Chip, count: 40}}\n", swap=swap).build().text
    assert re.findall(r"(\d+) Chip", text) == ["19", "7"]
    assert "King of Sun" in text and "Stalls" not in text


def test_the_map_has_its_places_paths_and_route(market):
    game = market(SALE + "{{ map_picture(cards=false, route=['town', 'mill']) }}", EXTRA).build()
    assert "Home farm" in game.text and "Old mill" in game.text
    [marks] = page_marks(game.file(), "S")
    first, second, route = [mark.points for mark in marks if len(mark.points) == 2][-5:-2]
    assert first[1] == second[0] and set(route) == set(second)
    assert first[0][1] == first[1][1] > second[1][1] and first[0][0] < first[1][0] == second[1][0]
    [found] = market("{{ map_picture(route=['home', 'town']) }}", EXTRA).check()
    assert "no path joins `home` to `town`" in found["message"]


def card_edges(game):
    """Each card's left, top and width, in the order drawn."""
    [marks] = page_marks(game.file(), "S")
    edges = [tuple(zip(*mark.points, strict=True)) for mark in marks if mark.colour == (0.45, 0.45, 0.45)]
    return [(min(xs), -max(ys), max(xs) - min(xs)) for xs, ys in edges]


def test_a_row_that_wraps_anyway_keeps_its_size(market):
    [(_, _, whole)] = card_edges(market("{{ cards('sun-1') }}").build())
    row = card_edges(market("{{ cards(select(suit='sun', rank='1..10')) }}").build())
    assert len({round(top) for _, top, _ in row}) == 2
    assert [width for _, _, width in row] == pytest.approx([whole] * 10)
    row = card_edges(market("{{ cards(select(suit='sun', rank='1..7')) }}").build())
    assert len({round(top) for _, top, _ in row}) == 1, "but it shrinks to keep to one line"


def test_a_stack_leaves_the_card_beneath_in_view(market):
    game = market("{{ cards(stack('sun-1', 'moon-king')) }}").build()
    (_, under, width), (_, over, _) = card_edges(game)
    assert over - under == pytest.approx(0.3 * width)
    assert "1 of Sun on King of Moon" in game.web.values("aria-label")


def test_the_map_shows_chosen_cards(market):
    text = market(SALE + "{{ map_picture(cards={'mill': 'moon-7'}) }}", EXTRA).build().text
    assert re.findall(r"\w+ of (?:Sun|Moon)", text) == ["7 of Moon"]
    [found] = market("{{ map_picture(cards={'mil': 'moon-7'}) }}", EXTRA).check()
    assert found["code"] == "unknown-reference" and "`mill`" in found["hint"]


def test_dice_show_the_pips_asked_for(market):
    def black_spots(pips):
        manual = f"{{{{ setup_picture(2, rows=[['dice']], pips={pips}) }}}}"
        [marks] = page_marks(market(manual, "components: {dice: {count: 1}}\n").build().file(), "f")
        return sum(not any(mark.colour) for mark in marks)

    assert black_spots(6) - black_spots(2) == 4
    [found] = market("{{ setup_picture(2, pips=7) }}").check()
    assert "a die cannot show `7`" in found["message"]


def test_a_keyword_keeps_its_colour_in_rich_text(market):
    web = market("{{ 'Then Guard it' | rich }}", 'keywords: {Guard: {colour: "#b3261e"}}').build().web
    assert '<span class="coloured" style="--own:#b3261e"><strong>Guard' in web.source


def test_keywords_are_in_order_whatever_their_accents(market):
    web = market("{{ keywords() }}", "keywords: {Zeal: {}, Élan: {}, Flight: {}}").build().web
    assert "Élan Flight Zeal" in web.text


def test_one_thing_that_no_step_sets_out_is_labelled_as_one(market):
    more = "components: {pawn: {name: Pawn, count: 1}, cube: {name: Cube, count: 4}}"
    words = market("{{ setup_picture(rows=['pawn', 'cube']) }}", more).build().text.split()
    assert "Pawn" in words and "Cubes" in words


def test_german_nouns_keep_their_capitals_however_the_language_is_typed(market):
    more = "components: {pawn: {name: Figur, count: 1}}"
    assert "1 Figur" in market("---\nlanguage: DE\n---\n{{ components() }}", more).build().web.text
