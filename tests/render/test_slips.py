"""What a designer who is no programmer types into a layout."""

import pytest
from PIL import Image
from support import as_png, svg

GAME = """
players: 2..4
suits: {sun: {colour: red}}
cards:
  - {name: One, suit: sun, rank: 3, cost: 1, kind: spell, rare: no, tags: [a, b], text: "**Hi**", by: {x: 1}}
  - {name: Two, suit: sun, rank: 4, worth: 2, count: 0}
"""


def box(text, attributes=""):
    return f'<text x="15" y="20" width="150" height="200" font-size="10" {attributes}>{text}</text>'


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("{{ card.tags }}", "a, b"),
        ("{{ card.tags | rich }}", "a, b"),
        ("{{ card.tags | map('upper') }}", "A, B"),
        ("{{ 'For ' ~ game.players }}", "For 2, 3, 4"),
        ("({{ card.worth | default(7) + 1 }})", "(8)"),
        ("({{ (card.cost - 1) | default(7) }})", "(0)"),
        (
            "{% if card.kind == 'trap' or card.rank == 4 or card.rank == 5 %}{% else %}Other{% endif %}",
            "Other",
        ),
    ],
)
def test_a_value_prints_as_a_reader_expects(draw, typed, printed):
    card = draw(box(typed), GAME)
    assert card.findings == []
    assert printed in card.text.splitlines()


@pytest.mark.parametrize(
    ("body", "code", "remedy"),
    [
        (box("{{ card.by }}"), "bad-template", "such as `x`"),
        (box("{{ card.by | rich }}"), "bad-template", "put it in quotes"),
        (box("{{ cost }}"), "unknown-field", "`card.cost`"),
        (box("{{ card.suit.colour }}"), "unknown-field", "`suit.name`"),
        (box("{{ card.name | rihc }}"), "bad-template", "`rich`"),
        (box("{{ card.rules text }}"), "bad-template", "`_` in place of spaces"),
        (box("{% if card.kind = 'spell' %}{% endif %}"), "bad-template", "`==`"),
        (box("{% if card.kind == “spell” %}{% endif %}"), "bad-template", "straight quotes"),
        (box("{% if card.kind == dragon %}{% endif %}"), "unknown-field", '"dragon" in quotes'),
        (box("{% if {{ card.cost }} > 1 %}{% endif %}"), "bad-template", "without {{ }}"),
        (box("{% if card.cost %}{% else if 1 %}{% endif %}"), "bad-template", "elif"),
        (box("{% if card.cost %}"), "bad-template", "{% endif %}"),
        (box("{% for n in card.cost %}{% endfor %}"), "bad-template", "range("),
        (box("{% if suit == 'sun' %}{% endif %}"), "bad-template", "`card.suit`"),
        (box("{% if card.suit == 'Sun' %}{% endif %}"), "template-slip", '"sun"'),
        (box("{% if card.kind in ['trap', 'spel'] %}{% endif %}"), "template-slip", '"spell"'),
        (box("{% if card.rank == '3' %}{% endif %}"), "template-slip", "3, without quotes"),
        (box("{% if ink == 'color' %}{% endif %}"), "template-slip", '"colour"'),
        (box("{% if card.rare %}{% endif %}"), "template-slip", "write false"),
        (box("{card.name}"), "template-slip", "{{ card.name }}"),
        (box("{{ card.text | rich | rich }}"), "template-slip", "one `| rich`"),
        (box("a&nbsp;b"), "bad-svg", "&#160;"),
        (box("a<br/>b"), "unsupported-svg", "| rich"),
        (box("a", 'font="Cinzel"'), "unknown-attribute", "`font-family`"),
        (box("a", 'style="font-wieght: bold"'), "unknown-attribute", "`font-weight`"),
        (box("a", 'text-align="centre"'), "unknown-attribute", "`center`"),
        (box('<tspan colour="red">a</tspan>'), "unknown-attribute", "`fill`"),
        (box('<p>a <tspan font-wieght="bold">b</tspan></p>'), "unknown-attribute", "`font-weight`"),
        (box('<p text-align="centre">a</p>'), "unknown-attribute", "`center`"),
        (box('<p opacity="0.5">a</p>'), "unknown-attribute", "`fill-opacity`"),
        (box("a", 'font-feature-settings="liga -1"'), "bad-svg", "0 to turn it off"),
        (box("a", 'font-weight="heavy"'), "bad-svg", "bold"),
        (box("a", 'line-height="-1"'), "bad-svg", "above zero"),
        ('<text x="20" y="50" font-size="1e-320">a</text>', "bad-svg", "above zero"),
        ('<text x="20" y="50"/>{{ card.name }}', "not-drawn", "</text>"),
        ("<g>{{ card.name }}</g>", "not-drawn", "</text>"),
        (f'<rect x="20" y="20" width="9" height="9">{box("a")}</rect>', "not-drawn", "/>"),
        ('<circle cx="20" cy="20"/>', "not-drawn", "add one"),
        (box("a", 'style="background: yellow"'), "not-drawn", "<rect>"),
        (box('<tspan style="background-color: yellow">a</tspan>'), "not-drawn", "<rect>"),
        ('<image xlink:href="a.png"/>', "bad-svg", "write `href`"),
    ],
)
def test_a_slip_has_its_line_and_its_own_remedy(draw, body, code, remedy):
    (finding,) = draw(body, GAME).findings
    assert (finding["code"], finding["file"], finding["line"]) == (code, "layouts/face.svg", 2)
    assert remedy in finding["hint"]


@pytest.mark.parametrize(
    ("attributes", "typed", "printed"),
    [
        ('text-transform="capitalize"', "**fire**ball of the *king*'s **men**", "Fireball Of The King's Men"),
        ('text-transform="capitalize" lang="tr"', "iki ırmak", "İki Irmak"),
        ('text-transform="uppercase" lang="tr"', "iki ırmak", "İKİ IRMAK"),
        ('text-transform="lowercase" lang="tr-TR"', "İKİ IRMAK", "iki ırmak"),
        ('text-transform="uppercase"', "iki", "IKI"),
    ],
)
def test_capitals_follow_whole_words_and_the_language(draw, attributes, typed, printed):
    assert printed in draw(box(f'{{{{ "{typed}" | rich }}}}', attributes)).text.splitlines()


@pytest.mark.parametrize(
    ("attributes", "codes"),
    [
        ('font-size="10" min-font-size="70%"', []),
        ('font-size="10" min-font-size="95%"', ["text-overflow"]),
        ('style="font: .5em serif"', []),
    ],
)
def test_a_size_may_be_a_share_of_another(draw, attributes, codes):
    assert draw(f'<text x="20" y="20" width="140" height="10" {attributes}>Oak</text>').codes == codes


def test_a_box_may_leave_all_sizes_to_its_parts(draw):
    body = '<text x="20" y="20" width="140" height="99" font-size="0"><tspan font-size="9">Oak</tspan></text>'
    assert "Oak" in draw(body).text


def test_an_imported_macro_is_told_how_to_see_the_card(draw):
    files = {"layouts/parts.svg": "{% macro title() %}" + box("{{ card.name }}") + "{% endmacro %}"}
    (finding,) = draw('{% from "parts.svg" import title %}{{ title() }}', files=files).findings
    assert "`with context`" in finding["hint"]
    assert "One" in draw('{% from "parts.svg" import title with context %}{{ title() }}', files=files).text


def test_art_with_template_tags_is_to_be_included(draw):
    files = {"layouts/part.svg": '<?xml version="1.0"?>\n' + svg(box("{{ card.name }}"))}
    (finding,) = draw('<image href="part.svg" width="180" height="252"/>', files=files).findings
    assert (finding["severity"], finding["file"], finding["line"]) == ("error", "layouts/part.svg", 3)
    assert "One" in draw('{% include "part.svg" %}', files=files).text


def test_a_picture_is_no_layout(draw):
    files = {"layouts/back.png": as_png(Image.new("RGB", (9, 9)))}
    (finding,) = draw(game="back: back.png\ncards: [{name: One}]", files=files).findings
    assert '<image href="back.png"' in finding["hint"]


def test_the_roots_attributes_are_spelt_too(draw):
    (finding,) = draw(layout=svg("").replace("viewBox", "viewbox")).findings
    assert finding["hint"] == "did you mean `viewBox`?"


@pytest.mark.parametrize(
    ("size", "codes"),
    [
        ("tarot", ["layout-size"]),
        ("mini", ["layout-size"]),
        ("88x63mm", ["layout-size"]),
        ("63x88mm", []),
        ("bridge", []),
    ],
)
def test_a_layout_for_another_size_is_pointed_out(draw, size, codes):
    assert draw(game=f"size: {size}\ncards: [{{name: One}}]").codes == codes


def test_a_word_processors_line_ends_are_read(draw):
    card = draw(box("{{ card.name }}: {{ card.name | rich }}"), 'cards: [{name: "Up\\Ldown"}]')
    assert "Up down: Up\ndown" in card.text.replace("\r", "")


def test_filters_in_a_loop_cannot_run_without_end(draw):
    loop = "{% set all = range(99999) | list %}{% for n in all %}{% set top = all | max %}{% endfor %}"
    assert draw(loop).codes == ["limit"]
