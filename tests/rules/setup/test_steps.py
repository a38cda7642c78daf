"""Setup steps: what they move, and how they fail."""

import textwrap

import pytest
from support import svg

from deckwright.rules.report.sample_deal import sample
from deckwright.rules.setup import secrecy

START = "setup:\n- {gather: all, into: deck}\n- {shuffle: deck}\n"  # further steps start on line 9
HANDS = "- {deal: 6, from: deck, to: hands, per: player}\n"


def test_thirty_cards_deal_six_each_and_a_market_for_four_but_not_five(attempt):
    tried = attempt(START + HANDS + "- {deal: 4, from: deck, to: market}")
    assert [tried.piles(players)["deck"] for players in (2, 3, 4)] == [14, 8, 2]
    finding = tried.only
    assert (finding.code, finding.players, finding.where.line) == ("pile-runs-out", (5,), 10)
    assert finding.message == "`deck` has 0 cards left, and this step deals 4 (34 needed in all, 30 held)"
    assert finding.detail == "with 5 players: 30 gathered - 30 to hands = 0, for a deal of 4"
    assert finding.hint == "add 4 cards to `deck`, or end `players` at 4"
    assert "5" not in tried.analysis.to_json()["setup"]


def test_each_count_is_reported_once_at_its_first_failing_step(attempt):
    tried = attempt(START + HANDS + "- {deal: 4, from: deck, to: market}", players="4..7")
    assert [(f.where.line, f.players) for f in tried.findings] == [(10, (5,)), (9, (6, 7))]
    assert "with 7 players: 30 gathered, for a deal of 42" in tried.findings[1].detail


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        ("{deal: 1, from: dekc, to: x}", "unknown-pile", "did you mean `deck`?"),
        ("{shuffle: hands}\n" + HANDS, "unknown-pile", "a later step makes it"),
        ("{deal: 1, from: deck, to: x, per: playr}", "unknown-pile", "did you mean `player`?"),
        ("{expect: piles.dekc > 0}", "unknown-pile", "did you mean `deck`?"),
        ("{gather: {rank: 3}, into: x}", "gathered-twice", "from: deck"),
        ("{gather: {suit: son}, from: deck, into: x}", "unknown-value", "did you mean `sun`?"),
        ("{gather: {rank: 3}, count: 4, from: deck, into: x}", "pile-runs-out", "takes 4"),
        ("{deal: 7 / 2, from: deck, to: x}", "bad-amount", "is 3.5"),
        ("{deal: 1 - players, from: deck, to: x}", "bad-amount", "with 2 players, `1 - players` is -1"),
        ("{deal: -1, from: deck, to: x}", "bad-value", "0 or more"),
        ("{deal: true, from: deck, to: x}", "bad-value", "not an amount"),
        ("{deal: all, from: deck, to: x}", "unknown-field", "deal: rest"),
        ("{deal: rules.hand, from: deck, to: x}", "unknown-field", "no field `hand`"),
        ("{deal: '{{ 3 }}', from: deck, to: x}", "bad-expression", "without {{ }}"),
        ("{deal: 1, from: deck, into: x}", "bad-value", "write `to`"),
        ("{deal: 1, form: deck, to: x}", "unknown-key", "did you mean `from`?"),
        ("{deal: 1, to: x}", "bad-value", "needs `from`"),
        ("{deal: 1, from: deck, to: draw pile}", "bad-value", "cannot name a pile"),
        ("{deal: 1, from: deck, to: x, shuffle: x}", "bad-value", "a step for each"),
        ("{deal: 1, from: deck, to: dekc}", "misspelt-pile", "did you mean `deck`?"),
        ("{deal: 1, from: deck, to: x, at: mill}", "unknown-place", "no map"),
        ("{deal: 1, from: deck, to: x, players: 9}", "never-applies", "2 to 5"),
        ("{deal: 1, from: deck, to: x, per: 10 ** 9}", "limit", "above the limit"),
        ("{give: dice}", "unknown-component", "`dice`"),
        ("{expect: piles.deck == 29}", "expect-fails", "30 == 29"),
        ("{expect: not piles.deck}", "expect-fails", "piles.deck is 30"),
        ("{expect: piles.deck = 30}", "bad-expression", "`==`"),
        ("{expect: piles.deck - 5}", "bad-expression", "neither true nor false"),
        ("{expect: deck > 5}", "unknown-field", "`piles.deck`"),
        ("{expect: count_each('deck') == 3}", "expect-fails", "false it comes to 30 == 3"),
        ("{shuffle: deck, when: 2}", "bad-expression", "neither true nor false"),
        ("{shuffle: deck, when: players == 1}", "never-applies", "2 to 5"),
        ("{deal: 1, from: deck, to: x, per: place}", "unknown-pile", "needs a `map:`"),
        ("{deal: '{2: 5}', from: deck, to: x}", "bad-amount", "[players]"),
        ("{gather: all, into: x}", "gathered-twice", "gather `all` first"),
        ("{say: '{{ rules.x }}'}", "unknown-field", "no field `x`"),
    ],
)
def test_a_faulty_step_gets_one_finding_at_its_line(attempt, step, code, words):
    finding = attempt(f"{START}- {step}").only
    assert (finding.code, finding.where.line, finding.players) == (code, 9, ())
    assert words in f"{finding.message} {finding.detail} {finding.hint}"


def test_parts_are_dealt_from_apart_and_pooled_by_any_other_deal(attempt):
    steps = """\
- {deal: part, from: deck, to: packs, per: player}
- {deal: 1, from: deck, to: packs, per: player}
- {shuffle: packs}
"""
    apart = attempt(START + steps + "- {deal: 3, from: packs, to: hands, per: player}", players=4)
    assert apart.only.message == "`packs` has 2 cards for player 1, and this step deals 3"
    pooled = attempt(START + steps + "- {deal: 14, from: packs, to: items}", players=4)
    assert pooled.piles(4) == {"deck": 16, "packs": 0, "items": 14}


def test_an_emptied_pile_forgets_its_parts(attempt):
    steps = """\
- {deal: 2, from: deck, to: packs, per: player}
- {deal: rest, from: packs, to: hands, per: player}
- {deal: 10, from: deck, to: packs}
- {deal: 2, from: packs, to: hands, per: player}
"""
    assert attempt(START + steps).piles(5) == {"deck": 10, "packs": 0, "hands": 20}


def test_steps_apply_at_some_counts_and_a_whole_float_is_an_integer(attempt):
    steps = """\
- {deal: 0.1 * 30, from: deck, to: dummy, players: 2}
- {deal: piles.deck / 3, from: deck, to: out, when: players > 4}
"""
    tried = attempt(START + steps)
    assert tried.findings == []
    assert tried.piles(2) == {"deck": 27, "dummy": 3, "out": 0}
    assert tried.piles(5) == {"deck": 20, "dummy": 0, "out": 10}


def test_the_rest_is_all_dealt_and_an_uneven_share_is_a_warning(attempt):
    tried = attempt(START + "- {deal: rest, from: deck, to: hands, per: player}")
    assert (tried.only.code, tried.only.severity, tried.only.players) == ("uneven-deal", "warning", (4,))
    assert [len(hand) for hand in sample(tried.game, 4).piles["hands"].parts.values()] == [8, 8, 7, 7]


def test_a_search_is_refused_only_where_its_result_depends_on_the_shuffle(attempt):
    search = "- {gather: {rank: 1}, from: deck, into: ones}\n"
    assert attempt(START + search + "- {deal: 5, from: deck, to: x}").piles(2)["ones"] == 3
    assert "0 to 3" in attempt(START + "- {deal: 5, from: deck, to: x}\n" + search).only.message
    some = "- {deal: 2, from: deck, to: x}\n- {gather: {rank: 1}, count: 1, from: deck, into: ones}"
    assert attempt(START + some).piles(2) == {"deck": 27, "x": 2, "ones": 1}


def test_taking_some_of_one_kind_leaves_the_others_certain(attempt):
    some = "".join(f"- {{gather: {{suit: {suit}}}, count: 4, into: x}}\n" for suit in ("sun", "moon", "star"))
    tried = attempt(
        f"setup:\n{some}- {{gather: {{suit: sun}}, into: y}}\n- {{gather: {{suit: [moon, star]}}, into: z}}"
    )
    assert (tried.findings, tried.piles(2)) == ([], {"x": 12, "y": 6, "z": 12})
    unsure = attempt(f"setup:\n{some}- {{gather: {{rank: 1}}, into: y}}").only
    assert "which cards an earlier `count` took" in unsure.message


def test_a_search_is_an_error_only_if_it_finds_nothing_at_any_count(attempt):
    steps = (
        "- {gather: {rank: 1}, count: %s, from: deck, into: x}\n- {gather: {rank: 1}, from: deck, into: y}"
    )
    assert attempt(START + steps % "players", players="2..3").findings == []
    finding = attempt(START + steps % 3).only
    assert (finding.code, finding.where.line) == ("empty-selector", 10)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (HANDS + "- {deal: 1, from: deck, to: hands}", "the same `per`"),
        (HANDS + "- {deal: 1, from: hands, to: deck, per: player}", "deal them to a new pile"),
    ],
)
def test_a_pile_that_is_divided_two_ways_is_a_warning(attempt, steps, words):
    finding = attempt(START + steps, players="2..4").only
    assert (finding.code, finding.severity, finding.where.line) == ("mixed-parts", "warning", 10)
    assert words in finding.hint


def test_numbered_parts_are_stacked_in_order_for_a_deal_per_another_number(attempt):
    tried = attempt(START + "- {deal: 6, from: deck, to: x, per: 5}\n- {deal: rest, from: x, to: y, per: 3}")
    assert tried.piles(2) == {"deck": 0, "x": 0, "y": 30}
    said = tried.instructions()[-1].text
    assert said.startswith("Stack the parts of the **x**, the first on top. Deal")


def test_a_shortage_promises_no_remedy_that_would_not_work(attempt):
    first = attempt(START + HANDS + "- {deal: 4, from: deck, to: market}", players=6).only
    assert "36 needed so far" in first.message
    assert first.hint == "add at least 6 cards to `deck`, or deal fewer"
    late = attempt(START + "- {deal: rest, from: deck, to: draw}\n" + HANDS).only
    assert late.hint == "an earlier step deals the `rest` of `deck`: put this one before that"
    some = "roles: {goods: {cards: all}}\n" + START.replace("all,", "all, count: 11,") + HANDS
    assert attempt(some, players=2).only.hint.startswith("add 1 card to `deck`")
    gifts = "- {give: coin, count: 4}\n- {give: coin, count: 2}"
    coins = attempt("components: {coin: {count: 3}}\n" + START + gifts).only
    assert (coins.where.line, coins.detail) == (10, "4 + 2 = 6")


def test_cards_and_roles_that_setup_leaves_out_are_reported(attempt):
    tried = attempt("""
        roles: {day: {cards: {suit: sun}}, night: {cards: {suit: [moon, star]}, total: 21}}
        setup: [{gather: {suit: moon}, into: deck}]
    """)
    assert tried.codes == ["role-total", "unused-role", "cards-vanish"]
    assert {card.id for card in tried.findings[2].cards} == {f"star-{rank}" for rank in range(1, 11)}


def test_components_are_held_against_the_box(attempt):
    tried = attempt("""
        rules: {purse: 3}
        components: {coin: {count: 13}, pawn: {count: rules.purse * players}}
        setup:
        - {gather: all, into: deck}
        - {give: pawn, count: rules.purse, per: player}
        - {give: coin, count: 2}
        - {give: coin, count: rules.purse, per: player}
    """)
    assert tried.analysis.supply == {"coin": 13, "pawn": 15}
    assert (tried.only.code, tried.only.players) == ("supply-runs-out", (4, 5))
    assert tried.only.detail.splitlines()[1] == "with 5 players: 2 + 5 x 3 = 17"


def test_cards_shuffled_together_must_share_a_back(attempt):
    files = {"layouts/a.svg": svg(""), "layouts/b.svg": svg("")}
    backs = "back: a.svg\nedit: [{cards: {id: sun-1}, set: {back: b.svg}}]\n"
    finding = attempt(backs + START, files=files).only
    assert (finding.code, finding.where.line) == ("mixed-backs", 10)
    assert "layouts/b.svg: sun-1" in finding.detail
    aside = START.replace("- {shuffle", "- {gather: {id: sun-1}, from: deck, into: first}\n- {shuffle")
    tried = attempt(backs + aside, files=files)
    assert tried.findings == []
    (drawn,) = secrecy.check_drawn_backs(tried.game, tried.analysis.shuffles, lambda card: card.suit)
    assert "3 different backs" in drawn.message


MAP = """\
map:
  places: {mill: {x: 0, y: 0, wet: true}, ford: {x: 1, y: 0, wet: true}, inn: {x: 2, y: 0}}
  paths: [%s]
"""


@pytest.mark.parametrize(
    ("path", "at", "codes"),
    [
        ("[mill, ford, inn]", "all", []),
        ("[mill, ford]", "all", ["map-disconnected"]),
        ("[mill, frod, inn]", "all", ["unknown-place"]),
        ("[mill, ford, inn]", "{wet: true}", ["map-unfilled"]),
        ("[mill, ford, inn]", "[mill, in]", ["unknown-place"]),
    ],
)
def test_a_map_must_be_connected_and_filled(attempt, path, at, codes):
    assert attempt(MAP % path + START + f"- {{deal: 1, from: deck, to: map, at: {at}}}").codes == codes


def test_wording_says_what_differs_by_count_and_keeps_values_as_text(attempt):
    steps = """\
- {deal: 5 if players < 4 else 4, from: deck, to: hands, per: player}
- {deal: players, from: deck, to: row, say: "Lay out {{ n }} cards. Look at them."}
- {deal: 2, from: deck, to: dummy, players: 2}
- {say: "{{ 'Draft' if players > 3 else 'Bid' }}."}
- {say: "**Play** {{ game.name }}."}
- {shuffle: deck, say: ""}
name: "*Star* <2>"
"""
    tried = attempt(START + steps)
    said = tried.instructions()
    assert [one.text for one in said] == [
        "Take all 30 cards to form the **deck**.",
        "Shuffle the **deck**.",
        "Deal 5 cards from the **deck** to each player. With 4 or 5 players, make that 4 cards.",
        "Lay out 2 cards. With 3 players, make that 3 cards; with 4 players, 4 cards; with 5 players, 5 cards."
        " Look at them.",
        "*Only with 2 players:* Deal 2 cards from the **deck** to the **dummy**.",
        "This step depends on the number of players.",
        r"**Play** \*Star\* \<2\>.",
    ]
    assert said[5].cases == ("With 2 or 3 players: Bid.", "With 4 or 5 players: Draft.")
    assert tried.instructions(4)[3].text == "Lay out 4 cards. Look at them."


@pytest.mark.parametrize(
    ("under", "then", "codes"),
    [
        ("false", [], []),
        ("true", [], ["claim-fails"]),
        ("false", ["{deal: rest, from: pair, to: moved}", "{deal: rest, from: moved, to: pair}"], []),
        ("false", ["{shuffle: pair}"], ["depends-on-shuffle"]),
    ],
)
def test_two_cards_keep_their_order_until_they_are_shuffled(attempt, under, then, codes):
    steps = [
        "{gather: all, into: deck}",
        "{gather: {id: sun-1}, from: deck, into: pair}",
        f"{{gather: {{id: sun-2}}, from: deck, into: pair, under: {under}}}",
        *then,
        "{deal: 1, from: pair, to: top}",
    ]
    claim = "claims: {it: \"count('top', id='sun-2') == 1\"}"
    assert attempt(f"setup: [{', '.join(steps)}]\n{claim}", players=2).codes == codes


def test_selectors_whose_values_are_equal_only_as_numbers_take_different_cards(attempt, load):
    game = """
        extends: game
        cards: [{id: 1.1, rare: true}, {id: 1.10, rare: 1, count: 3}]
        rules: {yes: copies(rare=true), one: copies(rare=1)}
        setup: [{gather: {id: 1.1}, into: first}, {gather: {id: 1.10}, into: tenth}]
        claims: {apart: yes == 1 and one == 3}
        """
    root = attempt("", files={"cards/ids.yaml": textwrap.dedent(game)}).game.project.root
    tried = load(root, root / "cards/ids.yaml")
    assert tried.findings == [] and tried.piles(2) == {"first": 1, "tenth": 3}
