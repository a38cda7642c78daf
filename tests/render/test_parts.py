"""A card's number, a row of icons and a QR code; and the examples of the docs."""

import json
import re

import pytest
import segno
from pictures import RED
from PIL import Image
from support import REPOSITORY, as_png, svg

IMPORT = '{% from "deckwright/parts.svg" import icons, qr_code %}'
DOT = {
    "layouts/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M2 0h5v9H2z" fill="red"/></svg>'
}
PAGE = (REPOSITORY / "docs/typography.md").read_text(encoding="utf-8")


def line(content):
    return f'{IMPORT}<text x="20" y="60" font-size="14">{content}</text>'


@pytest.mark.parametrize(
    ("options", "printed"),
    [("", "04/12"), ("total=false", "04"), ("digits=3", "004/012"), ('by="colour"', "2/6")],
)
def test_a_cards_number(draw, options, printed):
    game = "cards: [{each: {n: 1..6, colour: [red, blue]}, naming: '{{ card.colour }} {{ card.n }}', count: 2}, {name: Out, count: 0}]"
    card = draw(
        line(f'{{% if card.name == "blue 2" %}}[{{{{ card_number({options}) }}}}]{{% endif %}}'), game
    )
    assert card.text.count(f"[{printed}]") == 2


def test_each_deck_is_numbered_by_itself(draw):
    game = "cards: [{name: A}, {name: B}, {name: C}]\ndecks: {other: {cards: {id: b}}}"
    assert re.findall(r"[AC] \d/\d", draw(line("{{ card.name }} {{ card_number() }}"), game).text) == [
        "A 1/2",
        "C 2/2",
    ]


@pytest.mark.parametrize(
    ("options", "code"),
    [('by="colur"', "unknown-field"), ("digits=99", "bad-template"), ("width=3", "bad-template")],
)
def test_a_wrong_option_of_the_number_is_an_error(draw, options, code):
    assert draw(line(f"{{{{ card_number({options}) }}}}")).codes == [code]


@pytest.mark.parametrize(
    ("cost", "icons", "words"),
    [(3, 3, ""), ("3", 3, ""), (0, 0, ""), ("", 0, ""), (6, 1, "6"), ("X<", 1, "X<"), (1.5, 1, "1.5")],
)
def test_a_row_of_icons(draw, cost, icons, words):
    game = f"icons: {{dot: dot.svg}}\ncards: [{json.dumps({'name': 'A', 'cost': cost})}]"
    card = draw(line('({{ icons("dot", card.cost) }})'), game, DOT)
    red = card.png.where(RED).any(axis=0)
    assert (red[1:] & ~red[:-1]).sum() == icons
    assert re.sub(r"\s", "", re.search(r"\((.*?)\)", card.text, re.DOTALL)[1]) == words


def test_an_icon_that_does_not_exist_is_an_error(draw):
    assert draw(line('{{ icons("gold", 2) }}')).codes == ["bad-svg"]


@pytest.mark.parametrize(
    "setting", ["{% set link = card.link %}", "{% set link %}{{ card.link }}{% endset %}"]
)
def test_a_qr_code_prints_square_for_square_on_its_own_white(draw, setting):
    link = "https://example.org/é?a=1&b=2"
    body = (
        IMPORT
        + setting
        + '<rect width="180" height="200" y="20" x="0"/><g stroke="red">{{ qr_code(link, 40, 50, 100) }}</g>'
    )
    pdf = draw(body, f"cards: [{{name: A, link: '{link}'}}]").pdf
    wanted = [list(row) for row in segno.make_qr(link, error="m", encoding="utf-8").matrix_iter()]
    middles = [(index + 0.5) * 100 / len(wanted) for index in range(len(wanted))]
    assert [[int(pdf.at(40 + x, 50 + y)[1] < 128) for x in middles] for y in middles] == wanted


def test_a_qr_code_of_nothing_is_not_drawn_and_one_of_too_much_is_an_error(draw):
    assert not draw(IMPORT + '{{ qr_code("") }}').png.where().any()
    (finding,) = draw(IMPORT + '{{ qr_code("x" * 5000) }}').findings
    assert "too long for a QR code" in finding["message"]


@pytest.mark.parametrize("example", re.findall(r"```svg\n(.*?)```", PAGE, re.DOTALL), ids=lambda it: it[1:8])
def test_each_example_of_the_docs_has_three_lines_at_most_and_prints(draw, example):
    fields = {"name": "Elm", "text": "Guard\n- [two]{hurt}", "flavour": "Old.", "cost": 2, "picture": "p.png"}
    fields |= {"focus": "top", "zoom": 1.2, "link": "https://example.org"}
    game = (
        re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]
        + f"icons: {{coin: dot.svg}}\ncards: [{json.dumps(fields)}]"
    )
    card = draw(
        game=game, layout=svg(example), files=DOT | {"layouts/p.png": as_png(Image.new("RGB", (1400, 1400)))}
    )
    assert len(example.splitlines()) <= 3 and card.findings == [] and card.png.where().any()
