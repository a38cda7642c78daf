"""The warnings on a single face: safe area, type size, resolution and bleed."""

import random
import shutil

import pytest
from PIL import Image
from support import REPOSITORY, as_png, check, make_game, run, svg

SVG = '<svg xmlns="http://www.w3.org/2000/svg"'
GROUND = '<rect x="-9" y="-9" width="198" height="270" fill="#246"/>'


def findings(root, body, game="cards: [{name: One}]", files=None):
    found = check(make_game(root, game, svg(body), files))["findings"]
    return [finding for finding in found if finding["code"] != "rasterised"]


def codes(*arguments, **keywords):
    return [finding["code"] for finding in findings(*arguments, **keywords)]


def photo(width, height):
    return {"layouts/photo.png": as_png(Image.new("RGB", (width, height), "#a33"))}


def token(body, shape="round"):
    layout = f'{SVG} width="1in" height="1in" viewBox="0 0 72 72">{body}</svg>'
    coin = f"{{count: 2, shape: {shape}, size: 1in, layout: coin.svg}}"
    game = f"cards: [{{name: One}}]\ncomponents:\n  coin: {coin}"
    return {"body": "", "game": game, "files": {"layouts/coin.svg": layout}}


def test_the_example_has_no_findings(tmp_path):
    shutil.copytree(REPOSITORY / "tests/example", tmp_path / "example")
    assert check(tmp_path / "example")["findings"] == []


@pytest.mark.parametrize(
    "text",
    [
        '<text x="5" y="100" font-size="12">Hello</text>',
        '<text x="176" y="100" font-size="12" text-anchor="end">Hello</text>',
        '<text x="50" y="12" font-size="12">Hello</text>',
        '<text x="50" y="242" font-size="12">gypsy</text>',
        '<text x="5" y="100" font-size="12" transform="rotate(180 90 126)">Hello</text>',
        '<text x="400" y="100" font-size="12">Hello</text>',
        '<text x="20" y="20" font-size="12" transform="rotate(-45 20 20)">Hello</text>',
    ],
)
def test_text_outside_the_safe_area(tmp_path, text):
    (finding,) = findings(tmp_path, text)
    assert (finding["code"], finding["severity"]) == ("outside-safe-area", "warning")
    assert (finding["file"], finding["line"], finding["cards"]) == ("layouts/face.svg", 2, ["one"])


@pytest.mark.parametrize(
    "text",
    [
        '<text x="9" y="100" font-size="12">Hello</text>',
        '<text x="0" y="0" font-size="12" opacity="0">Hello</text>',
        '<text x="0" y="100" width="180" height="40" font-size="12" text-anchor="middle">Hello</text>',
        '<text x="13" y="40" font-size="30" transform="rotate(-45 20 30)">o</text>',
        '<clipPath id="c"><rect x="20" y="20" width="140" height="200"/></clipPath>'
        '<g clip-path="url(#c)"><text x="-20" y="200" font-size="200">88</text></g>',
    ],
)
def test_only_ink_that_shows_counts_against_the_safe_area(tmp_path, text):
    assert codes(tmp_path, text) == []


def test_an_icon_counts_as_text(tmp_path):
    icon = f'{SVG} viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'
    game = "icons: {coin: coin.svg}\ncards: [{name: One, text: '[coin] to pay'}]"
    body = '<text x="2" y="100" font-size="12">{{ card.text | rich }}</text>'
    assert codes(tmp_path, body, game, {"layouts/coin.svg": icon}) == ["outside-safe-area"]


def test_one_finding_names_just_the_cards_at_fault_and_the_worst(tmp_path):
    game = "cards: [{name: Fine, x: 20}, {name: Near, x: 6}, {name: Far, x: 0}]"
    (finding,) = findings(
        tmp_path, '<text x="{{ card.x }}" y="99" font-size="9">{{ card.name }}</text>', game
    )
    assert finding["cards"] == ["near", "far"]
    assert "3.0 mm" in finding["message"]
    assert "Far" in finding["detail"]


def test_warnings_fail_only_a_strict_check(tmp_path):
    make_game(tmp_path, layout=svg('<text x="50" y="99" font-size="5">Hello</text>'))
    assert run(tmp_path, "check").exit_code == 0
    assert run(tmp_path, "check", "--strict").exit_code == 1


@pytest.mark.parametrize(
    ("text", "small"),
    [
        ('<text x="50" y="99" font-size="6">Hello</text>', False),
        ('<text x="50" y="99" font-size="5.9">Hello</text>', True),
        ('<text x="50" y="99" font-size="10" transform="scale(0.5)">Hello</text>', True),
        ('<text x="20" y="40" font-size="3" transform="scale(2)">Hello</text>', False),
        ('<text x="50" y="99" font-size="10">Hello <tspan font-size="4">you</tspan></text>', True),
        (
            '<text x="9" y="9" width="30" height="7" font-size="9" min-font-size="3">Hello to you all</text>',
            True,
        ),
        ('<text x="9" y="9" width="90" height="20" font-size="9" min-font-size="3">Hello</text>', False),
    ],
)
def test_type_is_measured_as_it_prints(tmp_path, text, small):
    assert codes(tmp_path, text) == ["small-type"] * small


def test_a_flaw_of_the_one_ink_edition_says_so(tmp_path):
    (finding,) = findings(
        tmp_path, "<text x='50' y='99' font-size='{{ 5 if ink == \"bw\" else 9 }}'>Hi</text>"
    )
    assert "in one ink" in finding["message"]


def test_backs_are_checked(tmp_path):
    files = {"layouts/back.svg": svg('<text x="50" y="99" font-size="4">Hello</text>')}
    (finding,) = findings(tmp_path, "", "back: back.svg\ncards: [{name: One}]", files)
    assert (finding["code"], finding["file"]) == ("small-type", "layouts/back.svg")


@pytest.mark.parametrize(
    ("pixels", "attributes", "dpi"),
    [
        ((300, 300), "", None),
        ((299, 299), "", None),
        ((150, 150), "", 150),
        ((300, 300), 'transform="scale(1.5)"', 200),
        ((300, 300), 'transform="rotate(30 60 60)"', None),
        ((300, 100), "", None),
        ((300, 100), 'preserveAspectRatio="xMidYMid slice"', 100),
        ((300, 100), 'preserveAspectRatio="none"', 100),
    ],
)
def test_a_bitmap_is_measured_as_placed(tmp_path, pixels, attributes, dpi):
    body = f'<image href="photo.png" x="30" y="30" width="72" height="72" {attributes}/>'
    found = findings(tmp_path, body, files=photo(*pixels))
    assert [finding["code"] for finding in found] == ["low-resolution"] * bool(dpi)
    if dpi:
        assert f"`layouts/photo.png` prints at {dpi} dpi" in found[0]["message"]
        assert found[0]["line"] == 2


@pytest.mark.parametrize("inside_art", [False, True])
@pytest.mark.parametrize("pixels", [150, 300])
def test_a_masked_bitmap_is_measured(tmp_path, inside_art, pixels):
    body = (
        '<mask id="m"><circle cx="40" cy="40" r="15" fill="white"/></mask><g transform="scale(2)">'
        '<g mask="url(#m)"><image href="photo.png" x="22" y="22" width="36" height="36"/></g></g>'
    )
    files = photo(pixels, pixels) | {"layouts/art.svg": svg(body)}
    body = '<image href="art.svg" width="180" height="252"/>' if inside_art else body
    found = findings(tmp_path, body, files=files)
    assert ["prints at 150 dpi" in finding["message"] for finding in found] == [True] * (pixels == 150)


def test_a_bitmap_inside_vector_art_is_measured(tmp_path):
    art = f'{SVG} viewBox="0 0 9 9"><image href="photo.png" width="9" height="9"/></svg>'
    body = '<image href="art.svg" x="30" y="30" width="72" height="72"/>'
    (finding,) = findings(tmp_path, body, files=photo(72, 72) | {"layouts/art.svg": art})
    assert "72 dpi" in finding["message"]


@pytest.mark.parametrize(
    ("body", "edges"),
    [
        ('<rect width="180" height="252" fill="#246"/>', "at the trim on every edge"),
        ('<rect width="100%" height="100%" rx="9" fill="#eee8dd"/>', "every edge"),
        ('<rect x="-4" y="-4" width="188" height="260" fill="#246"/>', "1.4 mm past the trim"),
        ('<rect x="-9" y="-9" width="189" height="270" fill="#246"/>', "the right edge"),
        ('<rect x="-9" y="0" width="198" height="270" fill="#246"/>', "the top edge"),
        ('<rect x="-9" y="200" width="198" height="52" fill="#246"/>', "the bottom edge"),
        ('<rect x="0" y="100" width="30" height="20" fill="#246"/>', "the left edge"),
        (GROUND + '<rect y="30" width="180" height="30" fill="white"/>', "the right and left edges"),
        (
            GROUND + '<image href="photo.png" width="180" height="99" preserveAspectRatio="none"/>',
            "photo.png",
        ),
        ('<path d="M0 99H180" stroke="black" stroke-width="30"/>', "the right and left edges"),
        ('<path d="M0 99H180" stroke="black" stroke-width="1.5"/>', "the right and left edges"),
        ('<rect width="180" height="252" fill="none" stroke="black" stroke-width="8"/>', "every edge"),
        (
            '<rect x="4" y="4" width="172" height="244" fill="none" stroke="black" stroke-width="8"/>',
            "every edge",
        ),
        (
            '<clipPath id="c"><rect width="180" height="252"/></clipPath>'
            f'<g clip-path="url(#c)">{GROUND}</g>',
            "every",
        ),
        (
            '<g transform="rotate(90)"><rect y="-180" width="252" height="180"/></g>',
            "every",
        ),
        ('<path d="M-9 -9H189V20H-9Z M0 100H50V150H0Z"/>', "the left edge"),
        ('<rect width="180" height="252" fill="#f4f4f4"/>', "every edge"),
        ('<rect x=".7" y="1.25" width="178.6" height="249.5" fill="#246"/>', "edge"),
        ('<path d="M0 0H180V252L90 300L0 252Z" transform="translate(0 -20)"/>', "the right and left edges"),
    ],
)
def test_art_that_stops_short_of_the_bleed(tmp_path, body, edges):
    (finding,) = findings(tmp_path, body, files=photo(800, 500))
    assert finding["code"] == "short-bleed"
    assert edges in finding["message"]


@pytest.mark.parametrize(
    "body",
    [
        GROUND,
        '<rect x="-8.5" y="-8.5" width="197" height="269" fill="#246"/>',
        '<rect width="180" height="252" fill="white"/>',
        GROUND + '<rect width="180" height="252" fill="#246"/>',
        '<rect width="180" height="252" fill="red"/>' + GROUND,
        GROUND + '<rect x="3" y="3" width="174" height="246" fill="white"/>',
        '<rect width="180" height="252" fill="none" stroke="black" stroke-width="20"/>',
        '<circle cx="1" cy="50" r="1"/><rect x="177" y="50" width="3" height="3"/>',
        '<circle cx="16" cy="100" r="20"/><path d="M185 100L160 80V120Z"/>',
        '{% for x in range(-20, 200, 8) %}<path d="M{{ x }} -12l40 280" stroke="black"/>{% endfor %}',
        "{% for x in range(-2, 20) %}{% for y in range(-2, 28) %}"
        '<rect x="{{ x * 10 + 5 }}" y="{{ y * 10 }}" width="10" height="10" '
        'fill="{{ "red" if (x + y) % 2 else "navy" }}"/>'
        "{% endfor %}{% endfor %}",
    ],
)
def test_art_that_bleeds_or_keeps_clear(tmp_path, body):
    assert codes(tmp_path, body) == []


def test_only_the_cards_with_short_art_are_named(tmp_path):
    game = "cards: [{name: Full, x: -9}, {name: Short, x: 0}]"
    (finding,) = findings(tmp_path, '<rect x="{{ card.x }}" y="50" width="99" height="20"/>', game)
    assert finding["cards"] == ["short"]


@pytest.mark.parametrize(
    ("body", "shape", "expected"),
    [
        ('<text x="11" y="20" font-size="10">Hi</text>', "round", ["outside-safe-area"]),
        ('<text x="11" y="20" font-size="10">Hi</text>', "square", []),
        ('<text x="36" y="58" font-size="68" text-anchor="middle">O</text>', "round", []),
        ('<circle cx="36" cy="36" r="36" fill="gold"/>', "round", ["short-bleed"]),
        ('<circle cx="36" cy="36" r="40" fill="gold"/>', "round", ["short-bleed"]),
        ('<rect width="72" height="72" fill="gold"/>', "round", ["short-bleed"]),
        ('<circle cx="36" cy="36" r="45" fill="gold"/><circle cx="36" cy="36" r="33"/>', "round", []),
        ('<rect x="-9" y="-9" width="90" height="90" fill="gold"/>', "round", []),
    ],
)
def test_tokens_are_checked_by_their_shape(tmp_path, body, shape, expected):
    assert codes(tmp_path, **token(body, shape)) == expected


def test_a_busy_picture_may_fill_a_round_token(tmp_path):
    project = token('<image href="noise.png" x="-9" y="-9" width="90" height="90"/>')
    noise = Image.frombytes("L", (75, 75), random.Random(1).randbytes(75 * 75)).resize((375, 375))
    project["files"]["layouts/noise.png"] = as_png(noise)
    assert codes(tmp_path, **project) == []


def test_errors_in_tokens_and_box_panels_show_in_check(tmp_path):
    project = token('<text font-family="Alegrya">1</text>')
    project["game"] += "\nbox: box.svg"
    project["files"]["layouts/box.svg"] = svg(
        '{% if panel.name == "top" and ink == "bw" %}<image href="gone.png" x="85" y="121" width="9" height="9"/>{% endif %}'
    )
    found = findings(tmp_path, **project)
    assert {(f["severity"], f["file"]) for f in found} == {
        ("error", "layouts/coin.svg"),
        ("error", "layouts/box.svg"),
    }


@pytest.mark.parametrize(("x", "expected"), [(0, []), (9, ["short-bleed"])])
def test_a_layout_in_other_units_is_checked_on_the_card(tmp_path, x, expected):
    layout = f"""{SVG} width="2.75in" height="3.75in" viewBox="0 0 1980 2700">
    <rect x="{x * 10}" width="1980" height="2700" fill="teal"/>
    <text x="190" y="900" font-size="60">Hello</text></svg>"""
    assert [finding["code"] for finding in check(make_game(tmp_path, layout=layout))["findings"]] == expected


def test_a_sharp_bitmap_in_a_pattern_is_not_measured_at_its_own_size(tmp_path):
    body = """<rect x="30" y="30" width="72" height="72" fill="url(#p)"/><defs>
    <pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">
    <use href="#i" transform="scale(0.0025)"/></pattern>
    <image id="i" href="photo.png" width="400" height="400"/></defs>"""
    assert codes(tmp_path, body, files=photo(400, 400)) == []
