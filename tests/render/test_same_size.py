"""One fitted size of type for a whole deck."""

import json

import pytest
from support import check, make_game, svg, write

import deckwright
from deckwright.display.digest import Digests
from deckwright.findings import Findings
from deckwright.pieces.inventory import Inventory
from deckwright.render.renderer import Renderer

TEXT = 'font-size="12" min-font-size="6" same-size="rules">{{ card.text }}</text>'
BOX = f'<text x="20" y="30" width="140" height="60" {TEXT}'
COLUMN = f'<column x="20" y="30" width="140" height="60"><text {TEXT}</column>'


def cards(**words):
    return "cards: " + json.dumps([{"name": name, "text": "word " * count} for name, count in words.items()])


def sizes(root, previous=None):
    renderer = Renderer(
        Inventory(deckwright.load("game", root=root), {}), Findings(), previous, bool(previous)
    )
    faces = {id: renderer.face(card, "colour") for id, card in renderer.inventory.cards.items()}
    return {id: round(face.texts[0].size, 3) for id, face in faces.items()}, renderer


@pytest.mark.parametrize("body", [BOX, COLUMN], ids=["box", "column"])
def test_every_card_takes_the_size_at_which_the_longest_fits(tmp_path, body):
    game = cards(short=1, longer=35, longest=60)
    own, _ = sizes(make_game(tmp_path / "own", game, svg(body.replace('same-size="rules"', ""))))
    assert own["short"] == 12 > own["longer"] > own["longest"]
    shared, _ = sizes(make_game(tmp_path, game, svg(body)))
    assert set(shared.values()) == {int(own["longest"] * 10) / 10}

    (note,) = check(tmp_path)["findings"]
    assert (note["severity"], note["code"], note["cards"]) == ("note", "same-size", ["longest"])
    assert [line.split(" fit")[0] for line in note["detail"].splitlines()] == [
        "`longest`",
        "`longer`",
        "the other cards",
    ]


def test_a_deck_that_fits_is_untouched_and_has_no_note(tmp_path):
    assert sizes(make_game(tmp_path, cards(a=1, b=9), svg(BOX)))[0] == {"a": 12, "b": 12}
    assert check(tmp_path)["findings"] == []


def test_only_the_card_that_cannot_fit_has_an_error(tmp_path):
    assert sizes(make_game(tmp_path, cards(a=1, b=400), svg(BOX)))[0] == {"a": 6, "b": 6}
    assert [it["cards"] for it in check(tmp_path)["findings"] if it["severity"] == "error"] == [["b"]]


def test_it_follows_another_cards_text_and_another_cards_layout(tmp_path):
    game = f"cards: [{{name: a, text: word}}, {{name: b, layout: other.svg, text: {'word ' * 60}}}]"
    halved = svg(f'<g transform="scale(.5)">{BOX.replace("12", "24").replace("60", "240")}</g>')
    before, renderer = sizes(make_game(tmp_path, game, svg(BOX), {"layouts/other.svg": halved}))
    assert 6 < before["a"] == before["b"] < 12

    after, renderer = sizes(write(tmp_path, {"layouts/other.svg": halved.replace("140", "200")}), renderer)
    assert before["a"] < after["a"] == after["b"]

    make_game(tmp_path, game.replace("word " * 60, "word"), svg(BOX))
    assert sizes(tmp_path, renderer)[0] == {"a": 12, "b": 12}


def test_a_stored_build_follows_another_cards_text(tmp_path):
    def first_card(words):
        make_game(tmp_path, cards(a=1, b=words), svg(BOX))
        deckwright.build("game", root=tmp_path, targets=["png"])
        return min((tmp_path / "build/game/png").glob("*.png")).read_bytes()

    assert first_card(1) == first_card(2) != first_card(60)


def test_a_card_is_the_same_whichever_is_drawn_first(tmp_path):
    _, forwards = sizes(make_game(tmp_path, cards(a=1, b=60), svg(COLUMN)))
    backwards = Renderer(forwards.inventory, Findings())
    for card in reversed(forwards.inventory.cards.values()):
        assert Digests().of(backwards.face(card, "colour")) == Digests().of(forwards.face(card, "colour"))


def test_each_deck_has_a_size_of_its_own(tmp_path):
    make_game(tmp_path, cards(a=1, b=60) + "\ndecks: {other: {cards: {id: b}}}", svg(BOX))
    found, _ = sizes(tmp_path)
    assert found["b"] < found["a"] == 12
