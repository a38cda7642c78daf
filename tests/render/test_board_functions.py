"""Grids, tracks and the map, as a layout gets them."""

import math
from itertools import combinations, pairwise

import pytest
from support import build, check, make_game, page_texts, svg

from deckwright.render import board_functions as boards


def centres(cells):
    return [(cell["x"], cell["y"]) for cell in cells]


def test_a_square_grid_is_labelled_as_a_spreadsheet_is():
    cells = boards.square_grid(27, 2, 10, x=5, gap=2)
    assert [(it["label"], it["x"], it["y"]) for it in (cells[0], cells[26], cells[27])] == [
        ("A1", 10, 5),
        ("AA1", 322, 5),
        ("A2", 10, 17),
    ]
    assert cells[0]["path"] == "M5 0L15 0L15 10L5 10Z"


@pytest.mark.parametrize("pointy", [False, True])
@pytest.mark.parametrize(
    ("make", "cells", "joins"),
    [
        (lambda **it: boards.hex_grid(3, 3, 20, **it), 9, 16),
        (lambda **it: boards.hex_rings(2, 20, **it), 19, 42),
    ],
)
def test_hexagons_lie_edge_to_edge(make, cells, joins, pointy):
    made = make(pointy=pointy, gap=1)
    apart = [math.dist(*pair) for pair in combinations(centres(made), 2)]
    nearest = 10 * math.sqrt(3) + 1
    assert (len(made), sum(distance < nearest + 0.01 for distance in apart)) == (cells, joins)
    assert min(apart) == pytest.approx(nearest, abs=0.01)
    assert (made[0]["height"] == 20) == pointy


@pytest.mark.parametrize(("track", "spaces"), [(boards.edge_track, 14), (boards.snake_track, 20)])
def test_each_space_of_a_track_adjoins_the_next(track, spaces):
    cells = track(5, 4, 0, 0, 50, 40, first=0)
    assert [cell["number"] for cell in cells] == list(range(spaces))
    assert {math.dist(*pair) for pair in pairwise(centres(cells))} == {10}


def test_a_track_follows_a_line_round_its_corners():
    corners = [(0, 0), (20, 0), (20, 20), (0, 20)]
    assert centres(boards.path_track(4, corners[:3]))[::3] == [(0, 0), (20, 20)]
    assert centres(boards.path_track(8, corners, closed=True))[1::2] == [(10, 0), (20, 10), (10, 20), (0, 10)]


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("square_grid(900, 900, 1)", "limit"),
        ("hex_grid(2.5, 2, 1)", "bad-template"),
        ("game_map(0, 0, 9, 9)", "unknown-field"),
    ],
)
def test_a_faulty_call_is_an_error_at_its_line(tmp_path, call, code):
    (finding,) = check(make_game(tmp_path, layout=svg(f"{{{{ {call} | length }}}}")))["findings"]
    assert (finding["code"], finding["line"]) == (code, 2)


def test_a_layout_draws_the_map_and_follows_a_change_to_it(tmp_path):
    layout = svg("""{% set map = game_map(20, 30, 100, 100) %}<text x="12" y="99" font-size="8">
    {%- for place in map.places %}{{ place.label }} {{ place.x | int }} {{ place.y | int }}, {% endfor %}
    {%- for path in map.paths %}{{ path.start.id }}-{{ path.end.id }}{% endfor %}</text>""")
    for name in ("Mill", "Well"):
        places = f"{{a: {{x: -1, y: 0, name: {name}}}, inn: {{x: 3, y: 0}}}}"
        make_game(tmp_path, f"cards: [{{name: A}}]\nmap: {{places: {places}, paths: [[a, inn]]}}", layout)
        (text,) = page_texts(build(tmp_path, "-t", "bw", "--paper", "a4") / "game/bw/game-bw-a4.pdf")
        assert f"{name} 20 80, Inn 120 80, a-inn" in text
