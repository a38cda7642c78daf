"""A value prints in a manual as it does in a layout, and never in Python's notation."""

import pytest
from support import build, check, make_game, page_texts, svg

GAME = """
manual: rules.md
suits: {sun: {}, moon: {}}
cards: [{id: a, name: A, suit: sun, cost: {gold: 2}}, {id: b, name: B, suit: moon, cost: {gold: 1}}]
"""


def game(root, in_layout, in_manual):
    layout = svg(f'<text x="20" y="126" font-size="9">is {{{{ {in_layout} }}}};</text>')
    return make_game(root, GAME, layout, {"manual/rules.md": f"# Rules\n\nis {{{{ {in_manual} }}}};\n"})


@pytest.mark.parametrize("value", ["suits.keys()", "suits.keys() ~ ''", "suits.keys() | list"])
def test_the_keys_of_a_mapping_print_as_a_list(tmp_path, value):
    out = build(game(tmp_path, value, value), "-t", "manual", "-t", "bw", "--paper", "a4")
    for pdf in (next(out.glob("game/bw/*.pdf")), out / "game/manual/game-manual-a4.pdf"):
        assert "is sun, moon;" in " ".join(page_texts(pdf))


@pytest.mark.parametrize("more", ["", " ~ '!'", " | upper"])
def test_a_mapping_is_the_same_error_in_both(tmp_path, more):
    [in_layout] = check(game(tmp_path / "a", f"card.cost{more}", "1"))["findings"]
    [in_manual] = check(game(tmp_path / "b", "1", f"card('a').cost{more}"))["findings"]
    assert (in_manual["file"], in_manual["line"]) == ("manual/rules.md", 3)
    assert "is a mapping" in in_manual["message"] and in_layout["message"].endswith(in_manual["message"])
    assert (in_manual["code"], in_manual["hint"]) == (in_layout["code"], in_layout["hint"])
