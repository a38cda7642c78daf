"""The warning of text that can barely be seen on what lies under it."""

import pytest
from PIL import Image
from support import as_png, check, make_game, run, svg

from deckwright import limits

BOTH, COLOUR, ONE_INK = "in colour and in one ink, ", "in colour, ", "in one ink (`bw`), "
FADE = '<linearGradient id="fade"><stop stop-color="white"/><stop offset="1" stop-color="black"/></linearGradient>'
PALE = '<linearGradient id="pale"><stop stop-color="white"/><stop offset="1" stop-color="#eee"/></linearGradient>'


def ground(fill, more=""):
    return f'<rect x="-9" y="-9" width="198" height="270" fill="{fill}" {more}/>'


def text(fill, more="", words="Draw two", x=20, y=100, size=12):
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" {more}>{words}</text>'


def picture(name):
    return f'<image href="{name}.png" x="-9" y="-9" width="198" height="270"/>'


def halves(mode, left, right):
    image = Image.new(mode, (825, 1125), right)
    image.paste(left, (0, 0, 412, 1125))
    return as_png(image)


FILES = {
    "layouts/night-day.png": halves("RGB", (10, 10, 30), (250, 250, 240)),
    "layouts/clear-night.png": halves("RGBA", (0, 0, 0, 0), (10, 10, 30, 255)),
    "layouts/mist.png": halves("RGBA", (255, 255, 255, 240), (255, 255, 255, 40)),
    "layouts/sign.svg": svg(text("white")),
}


def faint(root, body, game="cards: [{name: One}]", files=None):
    found = check(make_game(root, game, svg(body), FILES | (files or {})))["findings"]
    assert [finding for finding in found if finding["severity"] == "error"] == []
    return [finding for finding in found if finding["code"] == "low-contrast"]


def test_white_text_whose_ground_is_left_out_in_one_ink_fails_a_strict_check(tmp_path):
    body = f'{{% if ink != "bw" %}}{ground("navy")}{{% endif %}}\n{text("white")}'
    (finding,) = faint(tmp_path, body)
    assert finding["message"] == f"card `one` (One): {ONE_INK}text cannot be seen on what lies under it"
    assert (finding["severity"], finding["file"], finding["line"]) == ("warning", "layouts/face.svg", 3)
    assert finding["detail"] == "the text: Draw two"
    assert run(tmp_path, "check", "--strict").exit_code == 1


FAINT = {
    "on paper": text("white"),
    "pale grey": text("#ddd"),
    "yellow on paper": text("yellow"),
    "dark on dark": ground("#1a1a2e") + text("black"),
    "off its panel": '<rect x="20" y="120" width="99" height="40"/>' + text("white"),
    "in a disc's corner": '<circle cx="90" cy="160" r="75"/>' + text("white", words="Go"),
    "in a hole": '<path fill-rule="evenodd" d="M9 9H171V243H9ZM15 80H99V120H15Z"/>' + text("white"),
    "in a frame": '<rect x="15" y="80" width="99" height="40" fill="none" stroke="black"/>' + text("white"),
    "on a thick line": '<path d="M15 96H99" stroke="black" stroke-width="20"/>' + text("black"),
    "beside a clip": '<clipPath id="c"><circle cx="90" cy="160" r="75"/></clipPath>'
    + ground("black", 'clip-path="url(#c)"')
    + text("white", words="Go"),
    "on the upper ground": ground("black") + ground("white") + text("white"),
    "at a gradient's end": FADE + ground("url(#fade)") + text("white", words="I", x=10),
    "filled with a gradient": PALE + text("url(#pale)"),
    "on a picture": picture("night-day") + text("black"),
    "where a picture is clear": picture("clear-night") + text("white"),
    "on a faded ground": ground("black", 'opacity=".05"') + text("white"),
    "under a shade": ground("black", 'fill-opacity=".92"') + text("black"),
    "faded": text("black", 'opacity=".08"'),
    "faded with its ground": f'<g opacity=".1">{ground("black")}{text("white")}</g>',
    "veiled": text("black") + ground("white", 'opacity=".92"'),
    "veiled by a picture": text("black") + picture("mist"),
    "blended away": ground("#333") + text("white", 'style="mix-blend-mode:multiply"'),
    "turned": text("white", 'transform="rotate(40 20 100)"'),
    "outlined alike": text("white", 'stroke="white"'),
    "only outlined": text("none", 'stroke="#eee"'),
    "lost under its own outline": text("black", 'stroke="white" stroke-width="3"'),
    "with a pale shadow": text("#eee", x=21, y=101) + text("white"),
    "a symbol": text("white", words="+"),
    "large": text("#f0f0f0", words="Go", size=32),
    "huge": text("white", words="7", size=90),
    "on a black numeral": text(
        "black", words="I", size=200, y=200, x=50, more='stroke="black" stroke-width="40"'
    )
    + text("black", words="Go", x=78, y=140),
}


@pytest.mark.parametrize("body", FAINT.values(), ids=FAINT)
def test_text_that_is_faint_in_both_inks(tmp_path, body):
    found = faint(tmp_path, body)
    assert [BOTH in finding["message"] for finding in found] == [True]


PLAIN = {
    "black": text("black"),
    "light grey": text("#ccc"),
    "on its panel": '<rect x="15" y="85" width="99" height="20" rx="9"/>' + text("white"),
    "on a tight disc": '<circle cx="23" cy="96" r="6"/>' + text("white", words="7"),
    "on a gradient": FADE + ground("url(#fade)") + text("white", x=110),
    "on a picture": picture("night-day") + text("white") + text("black", x=110),
    "on a see-through panel": picture("night-day") + ground("white", 'opacity=".7"') + text("black"),
    "lightly veiled": text("black", x=110) + picture("mist"),
    "crossed by a line": '<path d="M15 96H99" stroke="black"/>' + text("black"),
    "outlined": text("white", 'stroke="black" stroke-width=".4"'),
    "outlined beneath": text("white", 'stroke="black" stroke-width="2" paint-order="stroke"'),
    "with a halo on paper": text("white", 'stroke="white" stroke-width="3"') + text("black"),
    "with a halo on black": ground("black") + text("none", 'stroke="white" stroke-width="3"') + text("black"),
    "with a shadow": text("black", x=20.7, y=100.7) + text("white"),
    "with a shadow that is lost": ground("#111") + text("black", x=21, y=101) + text("white"),
    "with a glow": '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>'
    + text("black", 'stroke="black" stroke-width="2" filter="url(#f)"')
    + text("white"),
    "a faded watermark": text("black", 'opacity=".03"', "DRAFT", size=36),
    "a tinted watermark": text("#f0f0f0", words="7", size=90),
    "a watermark under text": text("#fafafa", words="88", size=120, y=130) + text("black", x=40),
    "a faint ornament": text("#e8e8e8", words="* * *"),
    "a faded ornament": text("black", 'opacity=".03"', "* * *"),
    "a pattern of words": ground("#234") + "".join(text("#345", y=y) for y in range(30, 230, 20)),
    "covered": text("white") + ground("navy"),
    "covered by its ground": text("black") + ground("white"),
    "clipped away": '<clipPath id="c"><circle cx="90" cy="160" r="75"/></clipPath>'
    + text("white", 'clip-path="url(#c)"', "Go"),
    "off the card": text("white", x=300),
    "in an art file": text("black", words="W" * 9, size=20)
    + '<image href="sign.svg" width="180" height="252"/>',
}


@pytest.mark.parametrize("body", PLAIN.values(), ids=PLAIN)
def test_text_that_shows_or_is_not_meant_to(tmp_path, body):
    assert faint(tmp_path, body) == []


@pytest.mark.parametrize(
    ("body", "inks"),
    [
        (ground("green") + text("red"), ONE_INK),
        (ground("#2980b9") + text("#c0392b") + "{{ '' if ink == 'bw' }}", ONE_INK),
        (text("{{ 'black' if ink == 'bw' else 'white' }}"), COLOUR),
    ],
)
def test_only_the_ink_at_fault_is_named(tmp_path, body, inks):
    (finding,) = faint(tmp_path, body)
    assert f": {inks}text" in finding["message"]


def test_only_the_words_that_run_off_their_ground_are_quoted(tmp_path):
    body = '<rect x="15" y="85" width="60" height="20"/>' + text("white", words="Draw two more cards")
    assert [finding["detail"] for finding in faint(tmp_path, body)] == ["the text: more cards"]


@pytest.mark.parametrize("order", [1, -1])
def test_each_card_is_named_with_its_own_inks_whatever_came_before(tmp_path, order):
    cards = [
        "{name: A, tint: white}",
        "{name: B, tint: red}",
        "{name: C, tint: green}",
        "{name: D, tint: red}",
    ]
    found = faint(tmp_path, ground("{{ card.tint }}") + text("red"), f"cards: [{', '.join(cards[::order])}]")
    assert {(*sorted(it["cards"]), ONE_INK in it["message"]) for it in found} == {
        ("b", "d", False),
        ("c", True),
    }


def test_backs_tokens_and_box_panels_are_checked(tmp_path):
    game = """
        back: back.svg
        box: box.svg
        cards: [{name: One}]
        components: {coin: {count: 2, shape: round, size: 2.5in, layout: coin.svg}}
    """
    layout = svg(text("white", x=70, y=130))
    files = {f"layouts/{name}.svg": layout for name in ("back", "box", "coin")}
    assert {finding["file"] for finding in faint(tmp_path, "", game, files)} == set(files)


def test_a_game_that_is_never_printed_in_one_ink_can_waive_that_alone(tmp_path):
    game = "cards: [{name: One}]\nwaive: [{code: low-contrast, about: [bw], reason: colour only}]"
    (finding,) = faint(tmp_path, f"{ground('green')}{text('red')}\n{text('green', y=150)}", game)
    assert finding["line"] == 3


def test_a_face_with_more_runs_than_the_limit_is_checked_up_to_it(tmp_path):
    filler = (
        f"{{% for _ in range({limits.CONTRAST_RUNS - 1}) %}}{text('black', words='a', y=30)}{{% endfor %}}"
    )
    found = faint(tmp_path, f"{filler}\n{text('white')}\n{text('white', y=150)}")
    assert [finding["line"] for finding in found] == [3]
