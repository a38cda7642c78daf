"""One workbook with German number formats, as LibreOffice Calc saved it in three forms."""

from pathlib import Path

import pytest

SAVED = Path(__file__).parent / "libreoffice"


def cards(load, kind, options=""):
    files = {f"cards/t.{kind}": (SAVED / f"potions.{kind}").read_bytes()}
    return list(load.cards(f"cards: [{{table: t.{kind}, {options}}}]", files).values())


@pytest.mark.parametrize("kind", ["xlsx", "ods", "csv"])
def test_each_form_gives_the_same_cards(load, kind):
    potions = cards(load, kind, "" if kind == "csv" else "sheet: Potions")

    def printed(field):
        return [str(card.get(field, "")) for card in potions]

    # Two more rows hold only formulas that give empty text.
    assert printed("name") == ["Ember Tonic", "Moth Dust", "Crème de Lune", "Nettle Tea"]
    assert printed("count") == ["2", "3", "1", "1"]
    assert printed("no") == ["001", "002", "003", "004"]
    assert printed("cost") == ["3", "3", "-1", "0"]
    assert printed("weight") == ["1.25", "0.5", "2", "3.3"]
    assert printed("half") == ["1 1/2", "1/4", "", ""]
    assert printed("brew_time") == ["1:30", "0:45", "", ""]
    assert printed("rules_text")[:3] == ["Gain 3 [star].", 'Draw   two; then discard one.\nSay "hush".', ""]
    assert printed("stock")[2] == ("12,000" if kind == "xlsx" else "12.000")
    assert [card["stock"] for card in potions[:3]] == [1200, 15, 12000]
    assert [bool(card["rare"]) for card in potions] == [True, False, False, True]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_second_worksheet_with_dates_and_formulas_that_read_the_first(load, kind):
    guests = cards(load, kind, "sheet: Guests, as_text: added")
    assert [
        [card[name] for name in ("guild", "wants", "added", "cost_gold", "number")] for card in guests
    ] == [
        ["Town", "Ember Tonic", "2024-03-09", 1, 1],
        ["Town", "Moth Dust", "2024-11-23", 1, 2],
    ]


@pytest.mark.parametrize(("cells", "truths"), [("VRAI FAUX", [True, False]), ("FAUX SUEDE", [True, True])])
def test_a_word_for_false_counts_only_in_a_column_of_truth_values(load, cells, truths):
    table = "name;rare\nA;{}\nB;{}\n".format(*cells.split())
    found = load.cards("cards: [{table: t.csv}]", {"cards/t.csv": table})
    assert [bool(card["rare"]) for card in found.values()] == truths
