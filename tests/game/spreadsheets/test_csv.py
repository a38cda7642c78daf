"""CSV and TSV files as people save them."""

import pytest

CLEAN = [
    {"name": "Épée", "count": "2", "card_text": "Cut, thrust", "weight": "1.5"},
    {"name": "Axe", "count": "1", "card_text": "Chop", "weight": "3"},
]
HEAD, ROWS = "name,count,card_text,weight\n", 'Épée,2,"Cut, thrust",1.5\nAxe,,Chop,3\n'


@pytest.mark.parametrize(
    "text",
    [
        HEAD + ROWS,
        "\ufeff" + (HEAD + ROWS).replace("\n", "\r\n"),
        (HEAD + ROWS).replace("\n", "\r"),
        " Name , QTY,Card Text,WEIGHT\n" + ROWS,
        "name,Quantity,card-text,weight\n" + ROWS,
        "My weapons,,,\n\n" + HEAD + ",,,\n" + ROWS + "\n,,,\n",
        HEAD + ROWS.replace("Axe", HEAD + "Axe"),
        HEAD + ROWS.replace("É", "E\u0301"),
        HEAD + 'Épée, 2.0, "Cut, thrust", 1.5\nAxe\xa0,1.0,Chop,3.0',
        "name;count;card_text;weight\nÉpée;2;Cut, thrust;1,5\nAxe;;Chop;3,0\n",
        "sep=;\nname;count;card_text;weight\nÉpée;2;Cut, thrust;1.5\nAxe;;Chop;3\n",
        "name\tcount\tcard_text\tweight\nÉpée\t2\tCut, thrust\t1.5\nAxe\t\tChop\t3\n",
        "," + HEAD + '0,Épée,2,"Cut, thrust",1.5\n1,Axe,,Chop,3\n',
    ],
)
def test_every_way_of_saving_gives_the_same_cards(load, text):
    assert load.table(text.encode()) == (CLEAN, [])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named(load, encoding):
    finding = load.finding("cards: [{table: t.csv}]", {"cards/t.csv": (HEAD + ROWS).encode(encoding)})
    assert (finding.code, finding.where.file) == ("encoding", "cards/t.csv")
    assert "Windows-1252 or UTF-16" in finding.message


@pytest.mark.parametrize("cell", ["007", "+1", "1.10", "1/2", "1-2", "No", "50%", "1e3", "NULL", "=1+1", "X"])
def test_a_cell_prints_as_typed(load, cell):
    assert load.table(f"name,cost\nA,{cell}\n") == ([{"name": "A", "count": "1", "cost": cell}], [])


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        ("name,text\nA,x\nB,Draw 2, then pass\n", "ragged-row", 3),
        ('name,text\nA,"two\nlines"\nB,"open\nC,x\n', "bad-table", 4),
        ("name,text,flavour\nA,Draw 2, then pass,\n", "ragged-row", 2),
        ("name,text,flavour\nA,x,y\nB,1,2,\n", "ragged-row", 3),
        ("name,text,flavour\nA,Draw 2, then pass\n", "cut-text", 2),
        ("name,cost,text\nA,1,x\n\nName,Text,Power\nB,y,2\n", "ambiguous-table", 4),
        ("name,text\n# weapons\nA,x\n", "lone-cell", 2),
        ("name,kind\nA,event\nB,Event\nC,event\n", "misspelt-value", 3),
        ("name\tcount\nA\t1.000\n", "ambiguous-number", 2),
        ("name,count,qty\nA,1,2\n", "repeated-key", 1),
        ("name,count\nA,two\n", "bad-value", 2),
        ('name,cost\nA,"1,234"\n', "ambiguous-number", 2),
        ("name;cost\nA;1.234\n", "ambiguous-number", 2),
        ("name,cost\nA,#REF!\n", "bad-cell", 2),
        ("name,count\nA,1\nB,2\nTotal,3\n", "ambiguous-table", 4),
        ("name,text\nA,x\n,y\n", "missing-id", 3),
        ("name,text,cost\nA,x,1\nSpells,,\nB,y,2\n", "lone-cell", 3),
        ("name,text,\nA,x,note\n", "skipped-column", 2),
        ("A,x,1\nname,text,cost\nB,y,2\n", "skipped-row", 1),
        ("name,text,text\nA,x,y\n", "repeated-key", 1),
    ],
)
def test_what_is_in_doubt_is_reported_with_its_row(load, text, code, row):
    assert load.table(text)[1] == [(code, row)]


@pytest.mark.parametrize(
    ("option", "value"), [("decimal: point", 1234), ("decimal: comma", 1.234), ("as_text: Cost", "1,234")]
)
def test_an_option_settles_a_doubtful_number(load, option, value):
    cards = load.cards(f"cards: [{{table: t.csv, {option}}}]", {"cards/t.csv": 'name,cost\nA,"1,234"\n'})
    assert cards["a"]["cost"] == value


def test_other_numerals_count_as_numbers(load):
    cards = load.cards("cards: [{table: t.csv}]", {"cards/t.csv": "name,cost\nA,１２\nB,1.5E+02\nC,−2\n"})
    assert [card["cost"] for card in cards.values()] == [12, 150, -2]


@pytest.mark.parametrize(("cells", "ids"), [("1.0\n2.0", ["1", "2"]), ("1.0\n1.1", ["1.0", "1.1"])])
def test_ids_lose_a_decimal_only_if_none_needs_it(load, cells, ids):
    assert list(load.cards("cards: [{table: t.csv}]", {"cards/t.csv": f"id\n{cells}"})) == ids


def test_an_empty_cell_inherits_and_keys_beside_the_table_are_shared(load):
    table = {"cards/t.csv": "name,suit,text,kind\nA,sun,,\nB,sun,own,odd\n"}
    cards = load.cards("suits: {sun: {text: warm}}\ncards: [{table: t.csv, kind: event}]", table)
    assert [(card["text"], card["kind"]) for card in cards.values()] == [("warm", "event"), ("own", "odd")]


@pytest.mark.parametrize(
    ("cells", "texts"),
    [
        (['"Go," he said', '"Stay."'], ['"Go," he said', '"Stay."']),
        (['Say "go"', '"Stay."'], ['Say "go"', '"Stay."']),
        (['"Say ""go"""', '"Stay, or go"'], ['Say "go"', "Stay, or go"]),
        (['"Two\nlines"', 'A 6" nail'], ["Two\nlines", 'A 6" nail']),
    ],
)
def test_quotes_between_tabs_are_text_where_no_cell_is_quoted(load, cells, texts):
    printed, findings = load.table(f"name\ttext\nA\t{cells[0]}\nB\t{cells[1]}\n", "t.tsv")
    assert ([card["text"] for card in printed], findings) == (texts, [])
