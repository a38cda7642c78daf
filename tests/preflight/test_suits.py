"""Suits that only colour tells apart."""

import pytest
from support import check, make_game, svg

GAME = """
suits:
  sun: {colour: "%s", symbol: disc.svg, d: "M0 0h14v14h-14z"}
  moon: {colour: "%s", symbol: disc.svg, d: "M7 0l7 14h-14z"}
ranks: {1..3: {}}
cards:
  - each: {suit: all, rank: all}
"""
DISC = svg('<circle cx="90" cy="126" r="90" fill="currentColor"/>')
RANK = '<text x="20" y="40" font-size="20" fill="{{ suit.colour }}">{{ card.rank }}</text>'


def findings(root, body, colours=("#d22", "#22d"), game=None):
    make_game(root, game or GAME % colours, svg(RANK + body), {"layouts/disc.svg": DISC})
    return check(root)["findings"]


@pytest.mark.parametrize("colours", [("#d22", "#22d"), ("#fd0", "#003"), ("#ccc", "#000")])
@pytest.mark.parametrize(
    "body",
    [
        "",
        '<text x="20" y="240" font-size="6">Card {{ card.id }} of the first edition</text>',
        '<rect x="-9" y="60" width="198" height="210" fill="{{ suit.colour }}"/>',
        '<image href="disc.svg" x="50" y="80" width="80" height="80" color="{{ suit.colour }}"/>',
        '<text x="20" y="99" font-size="14" color="{{ suit.colour }}">'
        '{{ ("Take [" ~ card.suit ~ "]") | rich }}</text>',
        '{% if card.suit == "sun" %}<circle cx="90" cy="99" r="1"/>{% endif %}',
        '<rect x="{{ 50 if card.suit == "sun" else 50.5 }}" y="80" width="60" height="60"/>',
        '{% if ink == "colour" %}<text x="20" y="99" font-size="14">{{ card.name }}</text>{% endif %}',
    ],
)
def test_suits_that_differ_by_a_shade_or_a_speck(tmp_path, body, colours):
    (finding,) = findings(tmp_path, body, colours)
    assert (finding["code"], finding["severity"]) == ("suits-alike", "warning")
    assert "`sun` and `moon`" in finding["message"]
    assert len(finding["cards"]) == 6


@pytest.mark.parametrize(
    "body",
    [
        '<path transform="translate(20 50)" d="{{ suit.d }}" fill="{{ suit.colour }}"/>',
        '<text x="20" y="99" font-size="8">{{ suit.name }}</text>',
        '<text x="20" y="99" font-size="16">{{ suit.name[0] }}</text>',
        '<circle cx="90" cy="99" r="8" stroke="black" '
        'fill="{{ "black" if card.suit == "sun" else "white" }}"/>',
        '{% for y in range(60, 90, 5) %}<path d="M20 {{ y }}l40 {{ 20 if card.suit == "sun" else 0 }}" '
        'stroke="black" stroke-width=".4"/>{% endfor %}',
    ],
)
def test_suits_that_differ_by_shape_name_or_hatching(tmp_path, body):
    assert findings(tmp_path, body) == []


def test_only_the_ranks_at_fault_are_named(tmp_path):
    body = '{% if card.rank != 2 %}<text x="20" y="99" font-size="12">{{ suit.name }}</text>{% endif %}'
    (finding,) = findings(tmp_path, body)
    assert finding["cards"] == ["sun-2", "moon-2"]


def test_cards_of_one_suit_may_look_alike(tmp_path):
    game = "suits: {sun: {colour: red}}\nranks: {1: {}}\n"
    game += "cards: [{id: a, suit: sun, rank: 1}, {id: b, suit: sun, rank: 1}]"
    assert findings(tmp_path, "", game=game) == []
