"""XLSX and ODS files give what the spreadsheet shows."""

import datetime
import io
import zipfile

import openpyxl
import pytest

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
NAMESPACES += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'


def xlsx(rows=None, formats=None, merged=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in (sheets or {"Cards": rows}).items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    for address, code in (formats or {}).items():
        sheet[address].number_format = code
    for span in merged:
        sheet.merge_cells(span)
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as out:
        for name, content in parts.items():
            out.writestr(name, content)
    return file.getvalue()


def patched(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    return archive(parts | {sheet: parts[sheet].replace(old, new)})


def cell(text, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def number(value, shown, kind="float", more=""):
    return cell(shown, f'office:value-type="{kind}" office:value="{value}" {more}')


def ods(*rows):
    """With the empty rest of the sheet spelt out, as LibreOffice does."""
    rest = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(
        f"<table:table-row>{''.join(one if one.startswith('<table:') else cell(one) for one in row)}{rest}"
        "</table:table-row>"
        for row in rows
    )
    content = (
        f"<office:document-content {NAMESPACES}><office:body><office:spreadsheet>"
        f'<table:table table:name="Cards">{body}<table:table-row table:number-rows-repeated="1048000">{rest}'
        "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return archive({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def costs(result):
    rows, findings = result
    return [row.get("cost") for row in rows], findings


def test_a_sheet_with_a_title_and_a_margin(load):
    rows = [[], [None, "My cards"], [], [None, "Name", "Qty", "Card Text"], [None, "Épée ", 2.0, "a\nb"]]
    clean = [{"name": "Épée", "count": "2", "card_text": "a\nb"}]
    assert load.table(xlsx(rows, merged=["B2:D2"]), "t.xlsx") == (clean, [])


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (3, "0.00", "3"),
        (2.5, "0.00", "2.50"),
        (2.5, "0", "3"),
        (0.25, "0%", "25%"),
        (1, "0%", "100%"),
        (0.125, "0.0%", "12.5%"),
        (7, "000", "007"),
        (2, r"\+0;\-0;0", "+2"),
        (-2, r"\+0;\-0;0", "-2"),
        (-2, '0" gold"', "-2 gold"),
        (1200, "#,##0", "1,200"),
        (3, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$3.00"),
        (3, "#,##0 [$€-407]", "3 €"),
        (1.5, "# ?/?", "1 1/2"),
        ("007", "@", "007"),
        ("one_x000D_\ntwo", "General", "one\ntwo"),
        (True, "General", "TRUE"),
        (datetime.time(1, 30), "h:mm", "1:30"),
    ],
)
def test_a_cell_prints_as_the_sheet_shows_it(load, value, code, shown):
    data = xlsx([["name", "cost"], ["A", value]], {"B2": code})
    assert costs(load.table(data, "t.xlsx")) == ([shown], [])


def test_a_formatted_number_still_counts(load):
    data = xlsx([["name", "cost"], ["A", 0.25]], {"B2": "0%"})
    assert load.cards("cards: [{table: t.xlsx}]", {"cards/t.xlsx": data})["a"]["cost"] == 0.25


def test_a_fraction_that_became_a_date_is_an_error(load):
    data = xlsx([["name", "power"], ["A", datetime.date(2025, 1, 2)]], {"B2": "d-mmm"})
    finding = load.finding("cards: [{table: t.xlsx}]", {"cards/t.xlsx": data})
    assert (finding.severity, finding.code, finding.where.line) == ("error", "date-cell", 2)


def test_a_column_of_dates_warns_until_it_is_accepted(load):
    data = xlsx([["name", "cost"], ["A", datetime.date(2025, 1, 2)]])
    assert costs(load.table(data, "t.xlsx")) == (["2025-01-02"], [("date-cell", 2)])
    assert costs(load.table(data, "t.xlsx", "as_text: cost")) == (["2025-01-02"], [])


def test_a_formula_gives_its_saved_result_or_an_error(load):
    data = xlsx([["name", "cost"], ["A", "=1+2"]])
    assert costs(load.table(data, "t.xlsx")) == ([], [("bad-cell", 2)])
    empty = (
        b"<v />"
        if b"<v />" in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
        else b"<v></v>"
    )
    assert costs(load.table(patched(data, empty, b"<v>3</v>"), "t.xlsx")) == (["3"], [])


def test_an_error_cell_is_not_read_as_empty(load):
    assert load.table(xlsx([["name", "qty"], ["A", 1], ["B", "#DIV/0!"]]), "t.xlsx")[1] == [("bad-cell", 3)]


def test_a_cell_merged_down_fills_each_row_and_one_merged_across_warns(load):
    rows = [["name", "cost", "gain"], ["A", 2, 1], ["B", None, 1], ["C", 5]]
    result = load.table(xlsx(rows, merged=["B2:B3", "B4:C4"]), "t.xlsx")
    assert costs(result) == (["2", "2", "5"], [("merged-cells", 4)])


def test_worksheets(load):
    notes, spells, items = [["Remember to shuffle"]], [["name"], ["Zap"]], [["name"], ["Axe"]]
    assert load.table(xlsx(Notes=notes, Spells=spells), "t.xlsx")[0] == [{"name": "Zap", "count": "1"}]
    both = xlsx(Spells=spells, Items=items)
    assert load.table(both, "t.xlsx")[1] == [("ambiguous-table", 4)]
    assert load.table(both, "t.xlsx", "sheet: items")[0] == [{"name": "Axe", "count": "1"}]
    finding = load.finding("cards: [{table: t.xlsx, sheet: Itms}]")
    assert (finding.code, finding.hint) == ("unknown-sheet", "did you mean `Items`?")


def test_ods_cells(load):
    note = "<office:annotation><text:p>too strong?</text:p></office:annotation>"
    data = ods(
        ["Name", "Cost"],
        ["A", number(3, "3")],
        ["B", number(1.5, "1,5")],
        ["C", number(0.25, "25%", "percentage")],
        ["D", cell("one</text:p><text:p>two<text:s/><text:span>three</text:span>")],
        ["E", number(2, "2", more='table:number-rows-spanned="2"')],
        ["F", "<table:covered-table-cell/>"],
        ["G", cell("x").replace("<text:p>", note + "<text:p>")],
        ["H", cell("one<text:line-break/>two")],
    )
    assert costs(load.table(data, "t.ods")) == (
        ["3", "1.5", "25%", "one\ntwo three", "2", "2", "x", "one\ntwo"],
        [],
    )


def test_ods_errors_and_dates(load):
    failed = cell("#DIV/0!", 'office:value-type="string" office:string-value="" calcext:value-type="error"')
    date = cell("01/02/25", 'office:value-type="date" office:date-value="2025-01-02"')
    data = ods(["name", "cost"], ["A", failed], ["B", date], ["C", "3/0"])
    assert load.table(data, "t.ods")[1] == [("bad-cell", 2), ("date-cell", 3)]


def test_repeated_text_cannot_take_all_the_memory(load):
    assert load.table(ods(["name"], ['A<text:s text:c="2000000000"/>']), "t.ods")[1] == [("limit", 2)]


def test_a_far_cell_cannot_take_all_the_memory(load):
    data = patched(xlsx([["name"], ["A"], ["B"]]), b'r="A3"', b'r="XFD1048576"')
    assert load.table(data, "t.xlsx")[1] == [("limit", 1048576)]
    wide = number(1, "1", more='table:number-columns-repeated="999999999"')
    assert load.table(ods(["name"], ["A", wide]), "t.ods")[1] == [("limit", 2)]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"name\nA\n",
        xlsx([["name"], ["A"]])[:-200],
        archive({"word/document.xml": "<a/>"}),
        patched(xlsx([["name"], ["A"]]), b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
    ],
    ids=["empty", "text", "cut short", "another kind", "entities"],
)
def test_what_is_no_workbook_is_refused(load, data):
    assert load.table(data, "t.xlsx")[1] == [("bad-table", 4)]
