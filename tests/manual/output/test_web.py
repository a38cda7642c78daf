"""The web page, as a file and in Chromium. `test_reading_on_screen.py` has Firefox too."""

import io
import re

import pytest
from fontmaker import bar_font
from PIL import Image
from support import as_png

MANUAL = """\
# Market

## Components

{{ components() }}

## Setup

{{ setup() }}

{{ setup_picture(4) }}

## Playing {.rules}

1. {#sell} Sell a [sun] card, as in {{ see('setup') }}. {{ 'x' * 90 }}

{{ cards(select(suit='sun')) }}

![Board](board.png)

## Tables

{{ suit_table('text') }}

|{% for n in range(7) %} Incomprehensibilities |{% endfor +%}
|-|-|-|-|-|-|-|

See {{ see('sell') }}.

{{ lines(40) }}
"""


@pytest.fixture(scope="module")
def game(market):
    return market(MANUAL, files={"manual/board.png": as_png(Image.new("RGB", (2000, 500), "red"))}).build()


def show(browser, game, width):
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get(game.file("manual.html").as_uri())
    browser.execute_script("return document.fonts.ready.then(() => null)")


def test_it_refers_to_nothing_outside_itself_and_every_reference_leads_somewhere(game):
    web = game.web
    ids = web.values("id")
    assert len(ids) == len(set(ids))
    addresses = [*web.values("href"), *web.values("xlink:href"), *web.values("src")]
    addresses += re.findall(r"url\(([^)]*)\)", web.source)
    assert [it for it in addresses if not it.startswith("data:") and it[1:] not in ids] == []
    assert {it.split(";")[0] for it in addresses if ";" in it} == {"data:font/woff", "data:image/png"}
    assert web.values("src") == [] and "@import" not in web.source


@pytest.mark.parametrize("width", [320, 390, 768, 1280])
def test_it_fits_the_screen_in_its_own_fonts(browser, game, width):
    show(browser, game, width)
    script = browser.execute_script
    assert script("const page = document.documentElement; return page.scrollWidth - page.clientWidth") == 0
    assert script("return parseFloat(getComputedStyle(document.querySelector('main p')).fontSize)") >= 16
    states = script("return [...document.fonts].map((font) => font.status)")
    assert "loaded" in states and "error" not in states
    shown = "[...figure.querySelectorAll('svg')].filter((it) => it.getBoundingClientRect().height > 20)"
    assert (
        script(f"return [...document.querySelectorAll('figure')].map((figure) => {shown}.length)") == [1] * 3
    )
    assert browser.get_log("browser") == []


def test_a_reference_scrolls_to_its_rule(browser, game):
    show(browser, game, 390)
    browser.find_element("link text", "rule 1.1").click()
    assert (
        0 <= browser.execute_script("return document.getElementById('sell').getBoundingClientRect().top") < 40
    )


def test_an_icon_keeps_to_its_name_and_its_full_stop(browser, market):
    lines = "".join(f"{'i ' * n}[coin]&nbsp;**coins** and [coin]*.*\n\n" for n in range(15, 45))
    show(browser, market(lines).build(), 320)
    script = """return [...document.querySelectorAll('main p')].flatMap((p) => {
        const [first, second] = p.querySelectorAll('.icon'), top = (it) => it.getBoundingClientRect().top;
        return [top(p.querySelector('strong')) - top(first), top(p.querySelector('em')) - top(second)]})"""
    assert max(map(abs, browser.execute_script(script))) < 10


def test_a_card_is_drawn_in_its_colours(browser, market):
    show(browser, market("{{ cards('sun-3', size='actual') }}").build(), 800)
    card = Image.open(io.BytesIO(browser.find_element("css selector", "figure svg").screenshot_as_png))
    assert card.convert("RGB").getpixel((card.width // 40, card.height // 2)) == (0xD9, 0x8E, 0x04)


@pytest.mark.parametrize("kind", ["ttf", "otf", "variable"])
def test_each_kind_of_font_is_used(browser, market, kind):
    font = {f"fonts/bars.{'otf' if kind == 'otf' else 'ttf'}": bar_font("Bars", {"i": 700}, kind)}
    show(browser, market("---\nfont: Bars\n---\n*iiii*", files=font).build(), 800)
    word = browser.find_element("css selector", "main em")
    size = float(word.value_of_css_property("font-size").removesuffix("px"))
    assert word.rect["width"] == pytest.approx(4 * size, abs=3)
