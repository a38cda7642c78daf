"""Drawing gives a face, its findings and its inputs, and a face is drawn again when an input changes."""

import hashlib

import pytest
from support import make_game, svg, write

import deckwright
from deckwright.display.digest import Digests
from deckwright.findings import Findings
from deckwright.pieces.inventory import Inventory
from deckwright.render.renderer import Renderer

CARDS = "cards: [{name: One, cost: 1}, {name: Two, cost: 2}]"
STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="{}"/></svg>'
ART = svg('<image href="{{ card.id }}.svg" x="20" y="20" width="50" height="50"/>')


def text(words):
    return svg(f'<text x="20" y="60" font-size="14">{words}</text>')


def renderer(root, previous=None):
    return Renderer(Inventory(deckwright.load("game", root=root), {}), Findings(), previous, bool(previous))


def drawn(renderer, card):
    return renderer.drawn(renderer.inventory.cards[card], "face", "colour")


def test_the_inputs_are_the_digests_of_the_files_that_this_face_read(tmp_path):
    make_game(tmp_path, CARDS, ART, {"layouts/one.svg": STAR.format(1), "layouts/two.svg": STAR.format(2)})
    both = renderer(tmp_path)
    drawn(both, "one")
    files = {path.name: digest for path, digest in drawn(both, "two").inputs.files.items() if digest}
    assert set(files) == {"face.svg", "two.svg", "fonts"}
    assert hashlib.sha256(STAR.format(2).encode()).hexdigest().startswith(files["two.svg"])


def test_the_result_does_not_depend_on_what_was_drawn_before(tmp_path):
    shared = '<image href="star.svg" width="9" height="9"/><text x="20" y="60" font-size="14">\u2603</text>'
    make_game(tmp_path, CARDS, svg(shared), {"layouts/star.svg": STAR.format(1)})
    alone, after = renderer(tmp_path), renderer(tmp_path)
    drawn(after, "one")
    first, second = drawn(alone, "two"), drawn(after, "two")
    assert [finding.code for finding in first.findings] == ["missing-glyph"]
    assert (first.findings, first.inputs.key()) == (second.findings, second.inputs.key())
    assert Digests().of(first.face) == Digests().of(second.face)


def test_only_the_face_whose_art_changed_is_drawn_again(tmp_path):
    make_game(tmp_path, CARDS, ART, {"layouts/one.svg": STAR.format(1), "layouts/two.svg": STAR.format(2)})
    before = renderer(tmp_path)
    one, two = drawn(before, "one"), drawn(before, "two")
    after = renderer(write(tmp_path, {"layouts/two.svg": STAR.format(3)}), before)
    assert drawn(after, "one") is one
    assert Digests().of(drawn(after, "two").face) != Digests().of(two.face)


@pytest.mark.parametrize(
    ("words", "changed"),
    [
        ("{{ game.cards[1].cost }}", CARDS.replace("2", "3")),
        ("{{ game.cards | length }}", CARDS.replace("]", ", {name: Three}]")),
        ("{{ game.copies }}", CARDS.replace("cost: 2", "cost: 2, count: 4")),
    ],
)
def test_a_card_that_reads_other_cards_follows_them(tmp_path, words, changed):
    before = renderer(make_game(tmp_path, CARDS, text(words)))
    old = Digests().of(drawn(before, "one").face)
    make_game(tmp_path, changed, text(words))
    warm, cold = drawn(renderer(tmp_path, before), "one"), drawn(renderer(tmp_path), "one")
    assert Digests().of(warm.face) == Digests().of(cold.face) != old


@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("{{ card.cost }}", "cards: [{name: One, cost: COST}]"),
        ("{{ game.cards[1].cost }}", "cards: [{name: One}, {name: Two, cost: COST}]"),
        ("{{ suit.cost }}", "suits: {sun: {cost: COST}}\ncards: [{name: One, suit: sun}]"),
    ],
)
@pytest.mark.parametrize(("was", "now"), [("1", "+1"), ("7", "007"), ("1.5", "1.50")])
def test_a_number_that_is_typed_in_another_way_prints_anew(tmp_path, words, game, was, now):
    before = renderer(make_game(tmp_path, game.replace("COST", was), text(words)))
    assert drawn(before, "one").face.texts[0].text == was
    make_game(tmp_path, game.replace("COST", now), text(words))
    assert drawn(renderer(tmp_path, before), "one").face.texts[0].text == now


def test_a_card_that_asks_whether_a_file_exists_follows_its_coming_and_going(tmp_path):
    make_game(tmp_path, CARDS, text("{{ 'Drawn' if exists('one.svg') else 'To do' }}"))
    latest = None
    for words in ("To do", "Drawn", "To do"):
        (tmp_path / "layouts/one.svg").unlink(missing_ok=True)
        write(tmp_path, {"layouts/one.svg": STAR.format(1)} if words == "Drawn" else {})
        latest = renderer(tmp_path, latest)
        assert drawn(latest, "one").face.texts[0].text == words


def test_a_counter_in_an_imported_file_starts_again_for_each_card(tmp_path):
    counter = """{% set count = namespace(steps=0) %}
        {% macro step() %}{% set count.steps = count.steps + 1 %}{{ count.steps }}{% endmacro %}"""
    layout = text('{% from "steps.svg" import step %}{{ step() }} {{ step() }}')
    both = renderer(make_game(tmp_path, CARDS, layout, {"layouts/steps.svg": counter}))
    assert [drawn(both, card).face.texts[0].text for card in ("one", "two")] == ["1 2", "1 2"]
