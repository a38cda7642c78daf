"""Keywords and named styles, on cards and in the manual."""

import json

import pytest
from pictures import BLUE, RED
from support import build, make_game, page_texts, svg

import deckwright
from deckwright.display.digest import Digests
from deckwright.findings import Findings
from deckwright.game.vocabulary import Keyword, Vocabulary, WordStyle
from deckwright.pieces.inventory import Inventory
from deckwright.render.renderer import Renderer
from deckwright.text import rich_text

GAME = """keywords:
  Swift: {reminder: Acts *at once*.}
  Guard: {colour: red, reminder: Hit this first.}
  Brave:
styles: {cool: {colour: "#00f", weight: bold}}
"""
NAMES = {"Guard": ("Guards",), "Guard Post": (), "hero's oath": (), "+1 Card": (), "守護": ()}
WORDS = Vocabulary(
    {name: Keyword(name, forms, "", WordStyle(weight=700)) for name, forms in NAMES.items()},
    {"hurt": WordStyle("#ff0000")},
)


def card(draw, text, filter="rich", game=GAME):
    body = f'<text x="15" y="30" width="150" height="200" font-size="8">{{{{ card.text | {filter} }}}}</text>'
    return draw(body, game + f"cards: [{json.dumps({'name': 'One', 'text': text})}]")


def marked(source):
    """A keyword as <...>, a colour as {...}, an icon as @."""
    parts = []
    for token in rich_text.parse(source, ["dot"], WORDS):
        text = "@" if token.kind == "icon" else token.text
        text = f"<{text}>" if token.keyword else text
        parts.append(f"{{{text}}}" if token.style.colour else text)
    return "".join(parts)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Guard, GUARD; Guards (Guard)", "<Guard>, <GUARD>; <Guards> (<Guard>)"),
        ("guard, Guardian, Vanguard, éGuard", "guard, Guardian, Vanguard, éGuard"),
        ("Guard Post, Guard\xa0Post, Guard Poster", "<Guard Post>, <Guard\xa0Post>, <Guard> Poster"),
        ("Hero’s oath, hero's oath", "<Hero’s oath>, <hero's oath>"),
        ("+1 Card, +1 Cards, [Guard]", "<+1 Card>, +1 Cards, [<Guard>]"),
        ("これは守護を持つ", "これは<守護>を持つ"),
        ("a [b]{hurt} [2 [dot]]{hurt} [dot]{hurt}", "a {b} {2 }{@} {@}"),
        ("[Guard]{hurt} **[a]{hurt}**", "{<Guard>} {a}"),
        (r"\[a]{hurt} [T]{G} [a] {hurt}", "[a]{hurt} [T]{G} [a] {hurt}"),
    ],
)
def test_what_is_found(text, meant):
    assert marked(text) == meant


def test_they_print_as_the_same_words_styled_by_hand(draw):
    by_hand = '<text x="15" y="30" width="150" height="200" font-size="8">a <tspan fill="red" font-weight="bold">Guard</tspan> <tspan fill="blue" font-weight="bold" font-style="italic">b</tspan></text>'
    drawn = card(draw, "a Guard *[b]{cool}*")
    assert drawn.findings == [] and (drawn.png.pixels == draw(by_hand).png.pixels).all()
    assert drawn.png.where(RED).any() and drawn.png.where(BLUE).any()
    assert not card(draw, "Guard", "rich(colours=false)").png.where(RED).any()


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Guard\nGive Guard.", "Guard (Hit this first.) Give Guard."),
        ("Guard, Brave, Swift", "Guard, Brave, Swift (Guard: Hit this first. Swift: Acts at once.)"),
    ],
)
def test_a_reminder_prints_once_and_only_on_request(draw, text, printed):
    assert printed in " ".join(card(draw, text, "paragraphs(reminders=true)").text.split())
    assert "first" not in card(draw, text).text


def test_a_game_without_styles_prints_the_braces_and_one_with_them_warns_of_a_slip(draw):
    plain = card(draw, "[a]{cool}", game="")
    assert plain.findings == [] and "[a]{cool}" in plain.text
    assert card(draw, "[a]{col}").codes == ["unknown-style"]


def test_a_style_that_is_printed_without_rich_warns(draw):
    assert card(draw, "[a]{cool}", "string").codes == ["needs-rich"]


@pytest.mark.parametrize(
    "section",
    [
        "styles: {a: {colour: reddish}}",
        "styles: {a: {weight: heavy}}",
        "styles: {a b: {}}",
        "keywords: {'**a**': {}}",
        "keywords: {a: {remindr: b}}",
    ],
)
def test_a_slip_in_the_game_file_is_an_error_at_its_line(draw, section):
    (finding,) = card(draw, "a", game=section + "\n").findings
    assert (finding["severity"], finding["file"], finding["line"]) == ("error", "cards/game.yaml", 4)


@pytest.mark.parametrize("change", [("colour: red", "colour: navy"), ("#00f", "#008"), ("Hit", "Strike")])
def test_a_face_is_drawn_again_when_they_change(tmp_path, change):
    def drawn(game, previous=None):
        layout = svg('<text x="20" y="40">{{ "Guard [a]{cool}" | rich(reminders=true) }}</text>')
        make_game(tmp_path, game + "cards: [{name: One}]", layout)
        renderer = Renderer(Inventory(deckwright.load("game", root=tmp_path), {}), Findings(), previous)
        return renderer, Digests().of(renderer.face(renderer.inventory.cards["one"], "colour"))

    renderer, before = drawn(GAME)
    assert drawn(GAME.replace(*change), renderer)[1] != before


def test_the_glossary_lists_them_in_order_and_can_be_linked_to(tmp_path):
    manual = (
        '# Rules\n\n{{ "[Two]{cool}" | rich }} [up](#term-guard).\n\n::: glossary\n{{ keywords() }}\n:::\n'
    )
    make_game(tmp_path, GAME + "manual: rules.md\ncards: [{name: One}]", files={"manual/rules.md": manual})
    out = build(tmp_path, "-t", "manual", "--paper", "a4") / "game/manual"
    words = " ".join(" ".join(page_texts(out / "game-manual-a4.pdf")).split())
    assert "Two up." in words and "Brave Guard Hit this first. Swift Acts at once." in words
