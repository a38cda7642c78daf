"""Any header gives a field, and `tables` settles what the headers leave open."""

import re

import pytest
from support import check, make_game, run

TABLE = "cards: [{table: t.csv}]\n"


def cards(load, text, more=""):
    return load.cards(TABLE + more, {"cards/t.csv": text})


def advised(finding):
    """The line that a hint says to add to the game file."""
    return re.search("`(tables: .*?)`", finding.hint)[1]


@pytest.mark.parametrize("header", ["Title", "Card Name", "Nom", "名前", "Spell name", "Label"])
def test_a_title_is_the_name_and_keeps_its_field(load, header):
    card = cards(load, f"{header},Subtitle,Cost\nOld Elm,A tree,2\n")["old-elm"]
    assert card["name"] == card[header.lower().replace(" ", "_")] == "Old Elm"
    assert (card["subtitle"], card["cost"]) == ("A tree", 2)


def test_a_table_with_ids_and_titles_keeps_its_ids_as_names(load):
    card = cards(load, "id,title\ne1,Elm\n")["e1"]
    assert (card["name"], card["title"]) == ("e1", "Elm")


def test_columns_settles_another_choice(load):
    more = "tables: {t.csv: {columns: {Subtitle: name, column_c: price}}}"
    card = cards(load, "Title,Subtitle,Cost\nElm,A tree,2\n", more)["a-tree"]
    assert (card["name"], card["title"], card["price"]) == ("A tree", "Elm", 2)


@pytest.mark.parametrize(
    ("header", "field"),
    [("1-roll", "column_1_roll"), ("🔥", "fire"), ("❤️", "heavy_black_heart"), ("@image", "image"),
     ("+", "plus_sign"), ("Cost, gold", "cost_gold"), ("2", "column_2")],
)  # fmt: skip
def test_any_header_gives_a_field(load, header, field):
    assert cards(load, f'Name,"{header}"\nElm,x\n')["elm"][field] == "x"


@pytest.mark.parametrize("header", ["@count", "Copies"])
def test_other_headers_give_the_count(load, header):
    assert cards(load, f"Name,{header}\nElm,3\n")["elm"]["count"] == 3


def test_copies_stays_a_field_and_yields_to_a_count(load):
    assert cards(load, "Name,Copies\nElm,3\n")["elm"]["copies"] == 3
    card = cards(load, "Name,Copies,Qty\nElm,3,2\n")["elm"]
    assert (card["count"], card["copies"]) == (2, 3)


@pytest.mark.parametrize(
    "header",
    ["Anzahl", "Qté", "item-count", "CardCount", "# in deck", "Count (base)", "How many?", "No. of each",
     "Number in the box"],
)  # fmt: skip
def test_a_count_under_another_header_is_pointed_out(load, header):
    text = f"Name,{header}\nUlme,3\n"
    finding = load.finding(TABLE, {"cards/t.csv": text})
    assert finding.code == "unread-count"
    assert cards(load, text, advised(finding))["ulme"]["count"] == 3


@pytest.mark.parametrize(
    "header", ["Player count", "Countdown", "jewel_count", "Draw cards", "How many coins"]
)
def test_other_things_that_are_counted_are_no_copies(load, header):
    assert cards(load, f"Name,{header}\nElm,3\n")["elm"]["count"] == 1


def test_a_count_may_have_a_times_sign(load):
    assert [card["count"] for card in cards(load, "Name,Qty\nA,2x\nB,x3\nC,× 4\n").values()] == [2, 3, 4]


def test_a_french_cost_is_no_slip_for_count(load):
    assert cards(load, "Nom,Cout\nOrme,3\n")["orme"]["cout"] == 3
    assert load.table("Name,Cout\nElm,3\n")[1] == [("misspelt-field", 1)]


def test_a_back_that_is_no_layout_names_the_column_and_its_remedy(load):
    text = "Name,Back\nElm,Old Elm\nAsh,Old Ash\n"
    finding = load.finding(TABLE, {"cards/t.csv": text})
    assert (finding.severity, finding.where.line) == ("error", 2)
    assert "column B (`Back`)" in finding.summary
    assert cards(load, text, advised(finding))["elm"]["back_text"] == "Old Elm"


def test_a_column_in_which_no_cell_fits_is_one_fault(load):
    finding = load.finding(TABLE, {"cards/t.csv": "Name,Layout\nA,tech\nB,faces.svg\nC,event\n"})
    assert "2 more rows" in finding.detail


def test_columns_that_are_spelt_nearly_alike_are_both_meant(load):
    assert list(cards(load, "Name,Attack,Attacks\nElm,1,\nAsh,,2\nOak,3,\n")) == ["elm", "ash", "oak"]


def test_a_table_without_a_header_keeps_its_first_row(load):
    text = "Elm,1,Draw a new card.\nAsh,2,Lose your next turn.\n"
    finding = load.finding(TABLE, {"cards/t.csv": text})
    assert finding.code == "unsure-header"
    assert [card["column_a"] for card in cards(load, text, advised(finding)).values()] == ["Elm", "Ash"]


@pytest.mark.parametrize(
    ("settings", "code", "hint"),
    [
        ("{t.csv: {columns: {Titel: name}}}", "unknown-field", "`Title`"),
        ("{tt.csv: {header: 1}}", "unknown-key", "`t.csv`"),
        ("{t.csv: {columns: {Title: name, Text: name}}}", "repeated-key", "field of its own"),
        ("{t.csv: {header: 9}}", "bad-table", "is 1"),
    ],
)
def test_a_setting_that_fits_nothing_is_an_error_at_its_line(load, settings, code, hint):
    finding = load.finding(f"{TABLE}tables: {settings}", {"cards/t.csv": "Title,Text\nElm,x\n"})
    assert (finding.code, finding.where.file, finding.where.line) == (code, "cards/game.yaml", 5)
    assert hint in finding.hint


def test_check_lists_the_fields(tmp_path):
    make_game(tmp_path, TABLE, files={"cards/t.csv": "Title,1-roll,Copies\nElm,x,2\n"})
    assert "card.column_1_roll" in run(tmp_path, "check", "--columns").output
    (note,) = check(tmp_path, "--columns")["findings"]
    assert re.search(
        r"A +Title +card.title, card.name\n.*\nC +Copies +card.copies, card.count", note["detail"]
    )
    assert check(tmp_path)["findings"] == []


def test_numbers_under_no_header_are_row_numbers_only_if_they_rise(load):
    assert load.table(",Name,Cost\n0,Ash,1\n1,Elm,1\n5,Oak,2\n")[1] == []
    text = ",Name,Cost\n20,Ash,1\n10,Elm,1\n10,Oak,2\n"
    finding = load.finding(TABLE, {"cards/t.csv": text})
    assert finding.code == "skipped-column"
    assert [card["count"] for card in cards(load, text, advised(finding)).values()] == [20, 10, 10]
