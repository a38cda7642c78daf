"""Text that is too long is reported where it was typed."""

import pytest
from support import check, make_game, svg

LONG = "Draw a **card**, then discard it. " * 12
BOX = '<text x="20" y="20" width="140" height="30" font-size="10">{}</text>'
RULES = "{{ card.rules | rich }}"
COLUMN = f'<column x="20" y="20" width="140" height="50"><text font-size="10">{{{{ card.name }}}}</text><text font-size="10">{RULES}</text></column>'


def overflows(root):
    return [it for it in check(root)["findings"] if it["code"] == "text-overflow"]


@pytest.mark.parametrize("body", [BOX.format(RULES), COLUMN])
def test_it_names_the_field_and_the_row_suit_or_edit_that_holds_it(tmp_path, body):
    game = f"""
        suits:
          sun: {{rules: "{LONG}"}}
        cards:
          - {{table: t.csv}}
          - {{id: a, suit: sun}}
          - {{id: b, suit: sun}}
          - {{id: c, rules: Short.}}
        edit:
          - {{cards: {{id: c}}, set: {{rules: "{LONG}"}}}}
    """
    table = f'name,Rules\nAnt,Short.\nBee,"{LONG}"\n'
    found = overflows(make_game(tmp_path, game, svg(body), {"cards/t.csv": table}))
    assert [(it["file"], it["line"], it["cards"]) for it in found] == [
        ("cards/t.csv", 3, ["bee"]),
        ("cards/game.yaml", 5, ["a", "b"]),
        ("cards/game.yaml", 12, ["c"]),
    ]
    assert all("the field `rules` does not fit" in it["message"] for it in found)
    assert {it["detail"] for it in found} == {"it is printed by layouts/face.svg:2"}


def test_the_layouts_own_words_and_a_box_too_small_for_the_deck_point_at_the_layout(tmp_path):
    (own,) = overflows(make_game(tmp_path / "own", layout=svg(BOX.format("{{ card.name }} " + "word " * 80))))
    assert (own["file"], "`name`" in own["message"]) == ("layouts/face.svg", False)
    table = "name,rules\n" + "".join(f'N{n},"{LONG}"\n' for n in range(11))
    root = make_game(
        tmp_path / "deck", "cards: [{table: t.csv}]", svg(BOX.format(RULES)), {"cards/t.csv": table}
    )
    (shared,) = overflows(root)
    assert (shared["file"], len(shared["cards"]), "`rules`" in shared["message"]) == (
        "layouts/face.svg",
        11,
        True,
    )
