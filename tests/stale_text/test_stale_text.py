"""Prose that a change has left behind is found at its line, and other prose is left alone."""

import shutil
from pathlib import Path

import pytest
from support import REPOSITORY, check, make_game, run, svg, write

import deckwright
from deckwright import rules
from deckwright.stale_text.check import check_stale_text

BASE = """\
version: "0.1"
manual: rules.md
players: 2..4
keywords: {Guard: {reminder: Attack this first.}}
suits:
  sun: {power: 3}
  moon: {}
ranks: {1..9: {}, king: {value: 15}}
cards:
  - each: {suit: all, rank: all}
  - {name: Old Dragon, cost: 5, damage: 4, type: Beast, text: Burn the field.}
  - {name: Pass, cost: 1, type: Trick, text: Do nothing at all., count: 3}
roles:
  goods: {cards: {rank: 1..9}}
unassigned: keep
components: {coin: {count: 30}}
rules: {hand: 5, start_gold: 7, max_gold: 12, goals: [15, 21], bid: 1, market: 4}
setup:
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
"""
DRAGON = "edit: [{cards: {id: old-dragon}, set: {%s}}]"


def found(root, change, manual):
    write(root, {"cards/new.yaml": f"extends: game\n{change}\n"})
    make_game(root, BASE, files={"manual/rules.md": manual})
    return check_stale_text(rules.analyse(deckwright.load("new", root=root)), [])


@pytest.mark.parametrize(
    ("change", "prose", "typed", "expression"),
    [
        ("suits: {sun: {name: Dawn}}", "Sun beats Moon.", "Sun", "{{ suits.sun.name }}"),
        ("suits: {sun: {name: Dawn}}", "Count your *suns*.", "suns", "{{ suits.sun.name }}"),
        ("suits: {sun: {name: Dawn}}", "Lead the 3 of Sun.", "3 of Sun", "{{ card('sun-3').name }}"),
        ("suits: {sun: {name: Dawn}}", "{{ cards('sun-1', caption='A Sun card') }}", "Sun", "suits.sun"),
        ("ranks: {king: {name: Duke}}", "| KING | high |", "KING", "{{ ranks.king.name }}"),
        ("roles: {goods: {name: Wares}}", "Sell the Goods' suit.", "Goods", "{{ roles.goods.name }}"),
        (DRAGON % "name: Wyrm", "Beware of Old\nDragons.", "Old Dragons", "{{ card('old-dragon').name }}"),
        (DRAGON % "type: Monster", "A Beast never sleeps.", "Beast", "{{ card('old-dragon').type }}"),
        ("edit: [{cards: {id: pass}, remove: true}]", "Play a Pass.", "Pass", "take it out"),
        ("keywords: {Guard: null}", "Cards with **Guard** block.", "Guard", "take it out"),
        ("rules: {hand: 6}", "Draw a hand of five cards.", "five", "{{ rules.hand | words }}"),
        ("rules: {hand: 6}", "**Hand size.** Keep 5 cards.", "5", "{{ rules.hand }}"),
        ("rules: {hand: 6}", "Deal 5 cards to each player.", "5", "{{ rules.hand }}"),
        ("rules: {hand: 5 if players < 4 else 4}", "Your hand is 5.", "5", "{{ by_players('hand') }}"),
        ("rules: {start_gold: 8}", "You begin with seven gold.", "seven", "rules.start_gold"),
        ("rules: {goals: [15, 25]}", "The goal is twenty-one.", "twenty-one", "rules.goals[1] | words"),
        ("rules: {bid: 2}", "Bid one coin.", "one", "rules.bid"),
        ("players: 2..3", "For 2–4 players.", "2–4", "{{ game.min_players }} to {{ game.max_players }}"),
        ("components: {coin: {count: 40}}", "The box has 30 coins.", "30", "{{ supply.coin }}"),
        ("ranks: {10: {}}", "Shuffle all 24 cards.", "24", "{{ game.copies }}"),
        ("ranks: {10: {}}", "Suits are ranked 1 to 9.", "1 to 9", "spans"),
        ("ranks: {9: {count: 2}}", "There are eighteen goods.", "eighteen", "copies(role='goods')"),
        (DRAGON % "cost: 6", "The Old Dragon costs 5.", "5", "{{ card('old-dragon').cost }}"),
        (DRAGON % "cost: 6", "{{ card('old-dragon') }} has a cost of 5.", "5", "card('old-dragon').cost"),
        ("ranks: {king: {value: 13}}", "A King is worth 15.", "15", "{{ ranks.king.value }}"),
    ],
)
def test_an_old_value_is_found_with_what_to_write(tmp_path, change, prose, typed, expression):
    (finding,) = found(tmp_path, change, f"# Rules\n\nPlay fairly.\n{prose}\n")
    assert (finding.severity, finding.code) == ("warning", "stale-text")
    assert finding.where == ("manual/rules.md", 4)
    assert f"still says `{typed}`" in finding.summary
    assert expression in finding.hint


@pytest.mark.parametrize(
    ("change", "prose"),
    [
        (
            "suits: {sun: {name: Dawn}}",
            "On Sunday, play [sun] or {{ card('sun-3') }} ([so](#sun)). {# Sun #}",
        ),
        (
            "suits: {sun: {name: Dawn}}",
            "1. {#sun} Go. <!-- Sun -->{% if suits.sun.name == 'Sun' %}!{% endif %}",
        ),
        ("suits: {sun: {name: Dawn}}", "Dawn was called Sun before."),
        ("suits: {sun: {name: Moon}, moon: {name: Sun}}", "Sun beats Moon."),
        ("suits: {sun: {name: High Sun}}", "High Sun wins."),
        ("edit: [{cards: {id: pass}, set: {name: Skip}}]", "You may pass, and play passes left."),
        ("rules: {hand: 6}", "Hands are secret. The game takes five minutes."),
        ("rules: {hand: 6}", "5. With five players, hands are open: see rule 5."),
        ("rules: {hand: 6}", "Keep the 5 of Moon in your hand."),
        ("rules: {hand: 6}", "Discard your hand, and gain 5 coins."),
        ("rules: {hand: 6}", "A hand has 6 cards instead of 5."),
        ("rules: {hand: 6}", "A hand of 15 or 5.5 or 50."),
        ("rules: {hand: 5 if players < 4 else 4}", "With two or three players, a hand is 5."),
        ("rules: {start_gold: 8}", "Gain 7 gold."),
        ("rules: {start_gold: 8}", "Sell your starting hand for 7 gold."),
        ("rules: {bid: 2}", "No one may bid twice, and one of the bids wins."),
        ("rules: {market: 3}", "The market is for 2 to 4 players."),
        (DRAGON % "cost: 6", "A Pass costs 5. The Old Dragon makes spells cost 5 less."),
        ("name: Other Game", "Test Game is fun, and Sun beats Moon with a hand of 5."),
    ],
)
def test_other_prose_is_left_alone(tmp_path, change, prose):
    assert found(tmp_path, change, prose) == []


def test_an_id_gives_the_old_name_with_no_release_and_no_parent(tmp_path):
    game = "manual: rules.md\nsuits: {sun: {name: Dawn}, draw: {name: Lure}}\ncards: [each: {suit: all}]"
    manual = "The sun rises. Draw a card.\n\nThen play a Sun.\n"
    (finding,) = check(make_game(tmp_path, game, files={"manual/rules.md": manual}))["findings"]
    assert (finding["code"], finding["line"]) == ("stale-text", 3)


RELEASED = """\
version: "0.1"
manual: rules.md
players: 2
suits: {fire: {name: Ember}}
cards:
  - table: cards.csv
  - name: Imp
    suit: fire
    damage: 3
    text: Deal 3 damage.
rules: {hand: 4}
setup:
  - {gather: all, into: deck}
  - {shuffle: deck}
  - deal: rules.hand
    from: deck
    to: hands
    per: player
    say: >
      Take the deck, and
      give everyone four.
rulings:
  ties:
    text: >
      A tie goes to
      the most Embers.
"""
FILES = {
    "cards/cards.csv": "name,text,count\nOgre,Eats a lot.,5\nElf,Hides from the Ogre.,6\n",
    "manual/rules.md": '---\nsubtitle: Ember days\n---\n# Rules\n\n{% include "end.md" %}\n',
    "manual/end.md": "Play.\r\n\r\nRefill your hand to 4.\r\n",
    "layouts/foot.svg": '{# Ember #}\n<text id="Ember" x="20" y="200" font-size="9">Ember edition</text>',
}
LAYOUT = svg(
    '<text x="20" y="60" font-size="9">{{ card.name }} {{ card.text }}</text>{% include "foot.svg" %}'
)


def edit(root, name, old, new):
    path = root / name
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


@pytest.fixture
def changed(tmp_path):
    make_game(tmp_path, RELEASED, LAYOUT, FILES)
    assert deckwright.release("game", root=tmp_path).findings == []
    for old, new in {"Ember": "Flame", "hand: 4": "hand: 5", "damage: 3": "damage: 2"}.items():
        edit(tmp_path, "cards/game.yaml", old, new)
    edit(tmp_path, "cards/cards.csv", "Ogre", "Troll")
    return tmp_path


def places(report):
    return sorted(str(finding.where) for finding in report.findings if finding.code == "stale-text")


def test_every_kind_of_prose_is_held_against_the_latest_release_with_a_cold_cache_and_a_warm_one(changed):
    for jobs in (2, 1):
        report = deckwright.check(root=changed, jobs=jobs)
        assert places(report) == [
            "cards/cards.csv:3",
            "cards/game.yaml:13",
            "cards/game.yaml:24",
            "cards/game.yaml:29",
            "layouts/foot.svg:2",
            "manual/end.md:3",
            "manual/rules.md:2",
        ]
    renamed = next(finding for finding in report.findings if finding.where.file.endswith(".csv"))
    assert (
        renamed.message
        == "card `elf` (Elf): this still says `Ogre`, but the card `troll` is now called `Troll`"
    )
    assert renamed.detail == "it was `Ogre` in release 0.1"


def test_the_latest_release_is_the_last_made_whatever_its_number(changed):
    edit(changed, "cards/game.yaml", '"0.1"', '"0.05"')
    assert deckwright.release("game", root=changed).ok
    assert places(deckwright.check(root=changed)) == []


def test_a_warning_can_be_waived_by_the_old_word(changed):
    waiver = "waive: [{code: stale-text, about: [Ember, Embers], reason: A pun}]\nrules:"
    edit(changed, "cards/game.yaml", "rules:", waiver)
    assert len(places(deckwright.check(root=changed))) == 4


def test_a_damaged_record_does_not_stop_a_check(changed):
    (changed / "releases/game/0.1.txt").write_text("format 2\nnonsense\n", "utf-8")
    assert run(changed, "check").exit_code == 0


def test_text_that_an_edit_sets_is_found_where_the_edit_has_it(changed):
    write(changed, {"cards/more.csv": "id,text\nimp,Burns.\nelf,Fears Ember.\n"})
    edit(changed, "cards/game.yaml", "rules:", "edit: [table: more.csv]\nrules:")
    assert "cards/more.csv:3" in places(deckwright.check(root=changed))


def test_a_record_of_format_1_knows_its_rules_and_names(tmp_path):
    root = shutil.copytree(Path(REPOSITORY, "tests/releases/format-1"), tmp_path / "project")
    edit(root, "cards/game.yaml", "3 if players == 2 else 2", "2")
    edit(root, "cards/game.yaml", "name: Épée", "id: épée, name: Foil")
    write(root, {"manual/game.md": "Two players hold a hand of three.\n\nAn Épée wins.\n"})
    assert places(deckwright.check(root=root)) == ["manual/game.md:1", "manual/game.md:3"]


def test_a_renamed_role_leaves_its_word_to_the_cards_that_have_it_as_their_kind(tmp_path):
    cards = "cards: [{name: A, kind: Ship, text: Sink a Ship.}, {name: B, kind: Ship}]"
    game = f"{cards}\nroles: {{ship: {{name: Vessel, cards: {{kind: Ship}}}}}}"
    assert check(make_game(tmp_path, game))["findings"] == []
