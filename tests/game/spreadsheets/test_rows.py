"""Every row of a table is a card with an id, and those that may not be meant are reported."""

import pytest
from support import build, make_game, run, write

TABLE = "cards: [{table: t.csv}]\n"


def names(load, text):
    return {card.id: card.name for card in load.game(TABLE, {"cards/t.csv": text}).cards}


def test_rows_without_names_go_by_their_place(load):
    game = load.game("cards: [{table: events.csv}]", {"cards/events.csv": "Effect,Points\nDraw,1\nPass,2\n"})
    assert [(card.id, card.name) for card in game.cards] == [
        ("events-1", "Events 1"),
        ("events-2", "Events 2"),
    ]


def test_a_row_with_only_a_count_gives_blank_cards(load):
    printed, findings = load.table("Effect,Points,Count\nDraw,1,1\n,,5\n")
    assert (printed[1], findings) == ({"count": "5", "name": "T 2"}, [])


def test_a_nameless_row_among_named_ones_warns_and_prints_no_name(load):
    printed, findings = load.table("Name,Text\nElm,x\n,y\n")
    assert ([card["name"] for card in printed], findings) == (["Elm", ""], [("missing-id", 3)])


@pytest.mark.parametrize(
    ("text", "id"), [("Effect,Points\na,1\nb,2\n", "t-2"), ("Name,Text\nElm,a\nElm,b\n", "elm-2")]
)
def test_an_edit_by_an_id_from_a_place_warns(load, text, id):
    game, findings = load(
        TABLE + f"edit: [{{cards: {{id: {id}}}, set: {{count: 3}}}}]", {"cards/t.csv": text}
    )
    assert [card.count for card in game.cards] == [1, 3]
    assert [(finding.code, finding.where.line) for finding in findings] == [("place-id", 5)]


def test_quoted_cells_between_semicolons(load):
    assert names(load, '"Card";"Text"\n"Elm";"Draw."\n') == {"elm": "Elm"}


def test_repeated_names_are_numbered_past_ids_that_are_taken(load):
    assert names(load, "Name,Text\nElm,a\nElm,b\n") == {"elm": "Elm", "elm-2": "Elm"}
    assert list(names(load, "Name,Text\nElm,a\nElm,b\nElm 2,c\n")) == ["elm", "elm-3", "elm-2"]


def test_rows_that_are_alike_warn(load):
    printed, findings = load.table("Name,Text\nElm,a\nElm,a\n")
    assert (len(printed), findings) == (2, [("repeated-row", 3)])


@pytest.mark.parametrize("other", ["{name: Elm}", "{table: t.csv}"])
def test_a_repeat_in_the_game_file_stays_an_error(load, other):
    finding = load.finding(f"cards: [{{name: Elm}}, {other}]", {"cards/t.csv": "Name\nElm\n"})
    assert (finding.code, finding.severity) == ("repeated-id", "error")


def test_an_odd_id_prints_as_typed_and_its_file_has_a_safe_name(load, tmp_path):
    text = "ID,Name\n4/9,Elm\n4-9,Ash\n../x,Oak\ncon,Yew\n"
    assert list(names(load, text)) == ["4/9", "4-9", "../x", "con"]
    make_game(tmp_path, TABLE, files={"cards/t.csv": text})
    build(tmp_path, "--target", "svg")
    assert {file.stem for file in (tmp_path / "build").rglob("*.svg")} == {"4-9-2", "4-9", "x", "card-con"}


@pytest.mark.parametrize(
    ("cell", "warns"), [("#Elm", True), ("# 2 Elm", True), ("#c33", False), ("#12", False)]
)
def test_a_row_that_starts_with_a_hash_warns_unless_colour_or_number(load, cell, warns):
    _, findings = load(TABLE, {"cards/t.csv": f"Tag,Name\nx,Ash\n{cell},Elm\n"})
    assert [(one.code, "count of 0" in one.hint) for one in findings] == [("comment-row", True)] * warns


def test_a_count_of_zero_leaves_a_struck_row_out_in_silence(load):
    assert names(load, "Name,Count\nAsh,1\n#Elm,0\n") == {"ash": "Ash"}


def test_a_row_of_totals_is_not_printed(load):
    printed, findings = load.table("Name,Count\nAsh,1\nElm,2\nOak,2\n,5\n")
    assert (len(printed), findings) == (3, [("ambiguous-table", 5)])


def test_a_row_that_is_called_a_total_and_adds_up_passes_a_strict_check(tmp_path):
    write(tmp_path, {"cards/game.yaml": "style: prototype\ncards: [{table: t.csv}]"})
    write(tmp_path, {"cards/t.csv": "Name,Count\nAsh,1\nElm,2\nTOTAL,3\nOak,2\n"})
    result = run(tmp_path, "check", "--strict")
    assert (result.exit_code, "5 cards" in result.stdout) == (0, True)
    assert "adds up" in result.stdout + result.stderr


@pytest.mark.parametrize(
    "text", ["Name,Cost\nstring,int\nElm,1\n", "| Name | Cost |\n|---|--:|\n| Elm | 1 |\n"]
)
def test_types_or_a_rule_under_the_header_are_no_card(load, text):
    assert names(load, text) == {"elm": "Elm"}


@pytest.mark.parametrize(
    ("rows", "cards", "findings"),
    [
        ("float,string\nboat,rope\n", 1, [("skipped-row", 2)]),
        ("boat,rope\nfloat,string\n", 2, []),
        ("string,string\nboat,rope\n", 1, []),
        ("text,number\nboat,3\n", 1, []),
    ],
)
def test_a_card_whose_words_name_types_is_not_lost_in_silence(load, rows, cards, findings):
    printed, found = load.table(f"Name,Clue\n{rows}")
    assert (len(printed), found) == (cards, findings)


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        ("Name,Cost,Weight\nof card,gold,kg\nA,1,2\nB,2,3\nC,3,4\n", [("unsure-header", 2)]),
        ("Effect,Cost,Weight\n,$,%\nA,1,2\nB,2,3\nC,3,4\n", [("unsure-header", 2)]),
        ("Name,Cost,Weight\nWild,X,-\nA,1,2\nB,2,3\nC,3,4\n", []),
        ("Name,Elm,Ash\nCost,1,2\nText,a,b\nCount,1,2\n", [("ambiguous-table", 1)]),
        ("Name,Text,Cost\nPower,a,2\nArt,b,1\nHealth,c,2\n", []),
        ("Name,Text\n// Elm,a\nAsh,b\n", [("comment-row", 2)]),
    ],
)
def test_rows_that_may_be_no_cards_warn(load, text, findings):
    assert load.table(text)[1] == findings


@pytest.mark.parametrize("first", ["Warm soup.", "Who stole ___?"])
def test_a_bare_list_of_sentences_keeps_its_first(load, first):
    printed, findings = load.table(f"{first}\nCold feet.\nA long walk.\n")
    assert (printed[0]["column_a"], findings) == (first, [("unsure-header", 1)])


def test_an_unfinished_list_under_notes_has_its_header_and_names(load):
    text = "Notes on the guild\nThey trade\nDone,Card Name,Cost,Effect\nY,Elm,2,Draw\nN\nN\nN\nN\n"
    printed, findings = load.table(text)
    assert [card["name"] for card in printed] == ["Elm", "", "", "", ""]
    assert findings == [("missing-id", row) for row in (5, 6, 7, 8)]
