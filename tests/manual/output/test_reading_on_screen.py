"""The web page in Chromium and in Firefox: on a phone, in the dark, searched and printed."""

import base64
import io

import pypdfium2
import pytest
from PIL import Image
from selenium.webdriver import Keys
from support import page_images, page_texts

MAP = """
map:
  places:
    north: {x: 0, y: 0, holds: 0}
    heart: {x: 0, y: 1, holds: 0, name: Heart}
    south: {x: 0, y: 2, holds: 0}
    east: {x: 4, y: 1, holds: 0, name: East}
  paths: [[north, heart], [heart, south], [heart, east]]
"""
MANUAL = """\
# Market

## Contents

{{ contents() }}

## Setup

{{ setup() }}

{{ setup_picture(3, labels={'stock': 'Spare wares'}) }}

## Playing {.rules}

1. {#sell} Sell a card ([](#sell)).

{{ cards(select(suit='sun'), labels=true) }}

{{ lines(30) }}

## Feasts {.rules}

1. The traveller's **fête** comes \\<b>last.

{{ lines(30) }}

## Reference {.back}

- Begin here.

| Ware | Price |
|---|---|
{% for n in range(22) %}
| item | {{ n }} |
{% endfor %}

::: columns
{{ map_picture(cards=false) }}

End here.
:::
"""


class Reader:
    """A browser with the manual open."""

    def __init__(self, driver, address):
        self.driver, self.run, self._address = driver, driver.execute_script, address
        self._firefox = driver.name == "firefox"

    def open(self, width, dark=False):
        driver = self.driver
        if self._firefox:
            with driver.context(driver.CONTEXT_CHROME):
                self.run(
                    f"Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', {int(not dark)})"
                )
            driver.browsing_context.set_viewport(
                context=driver.current_window_handle, viewport={"width": width, "height": 800}
            )
        else:
            screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
            driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            driver.execute_cdp_cmd("Emulation.setAutoDarkModeOverride", {"enabled": dark})
            scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
            driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        driver.get("about:blank")
        driver.get(self._address)
        self.run("return document.fonts.ready.then(() => null)")

    def find(self, selector):
        return next(it for it in self.driver.find_elements("css selector", selector) if it.is_displayed())

    def top(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().top", selector)

    def picture(self, selector):
        self.run("arguments[0].scrollIntoView()", element := self.find(selector))
        return Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB")


@pytest.fixture(scope="module")
def game(market):
    return market(MANUAL, MAP).build()


@pytest.fixture(scope="module", params=["browser", "firefox"], ids=["chromium", "firefox"])
def reader(request, game):
    return Reader(request.getfixturevalue(request.param), game.file("manual.html").as_uri())


def test_the_contents_are_at_hand_on_a_phone(reader):
    reader.open(390)
    reader.run("scrollTo(0, 2000)")
    reader.find(".menu").click()
    reader.find(".close").click()
    assert reader.run("return scrollY") == 2000
    reader.find(".menu").click()
    reader.find("aside a[href='#feasts']").click()
    assert 0 <= reader.top("#feasts") < 40
    assert not reader.driver.find_element("css selector", "aside").is_displayed()


@pytest.mark.parametrize("width", [390, 1280])
def test_search_finds_a_rule_whatever_its_accents_and_quotes(reader, width):
    reader.open(width)
    if width < 1000:
        reader.find(".menu").click()
    box = reader.find("input")
    box.send_keys("FETE traveller's")
    assert reader.find(".found").text == "2 Feasts · 2.1\nThe traveller’s fête comes <b>last."
    box.send_keys("x")
    assert reader.find(".found").text == "Nothing found"
    box.send_keys(Keys.BACKSPACE)
    reader.find(".found a").click()
    assert "fête" in reader.find(".reached").text and 300 < reader.top(".reached") < 500


def test_a_phone_has_rows_that_scroll_and_links_for_a_thumb(reader):
    reader.open(320)
    assert (
        reader.run("const page = document.documentElement; return page.scrollWidth - page.clientWidth") == 0
    )
    row = reader.find("svg[aria-label^='1 of Sun']")
    assert row.rect["width"] > 600 and row.rect["height"] < 160
    assert min(reader.find("#sell a").rect[side] for side in ("width", "height")) >= 44


@pytest.mark.parametrize("width", [390, 1280])
def test_the_labels_of_pictures_can_be_read(reader, width):
    reader.open(width)
    script = """const unitsPerEm = 1000;
        return [...document.querySelectorAll('figure g[aria-label]')]
          .filter((it) => /Heart|East|Spare/.test(it.ariaLabel) && it.getBoundingClientRect().width)
          .map((it) => it.getScreenCTM().a * unitsPerEm)"""
    assert len(sizes := reader.run(script)) >= 3 and min(sizes) >= 12


def test_the_dark_theme_has_pale_words_in_text_and_pictures_and_true_cards(reader):
    reader.open(1280, dark=True)
    for selector in ("#sell", ".columns svg", "table"):
        levels = sorted(reader.picture(selector).convert("L").tobytes())
        assert levels[len(levels) // 2] < 60 and levels[-1] > 200, selector
    assert (0xD9, 0x8E, 0x04) in {
        it for _, it in reader.picture("svg[aria-label^='1 of Sun']").getcolors(1 << 20)
    }


def test_it_prints_with_no_backgrounds(reader, tmp_path):
    reader.open(1280, dark=True)
    ground = "return getComputedStyle(document.body).backgroundColor"
    assert reader.run(ground) != "rgb(255, 255, 255)"
    (file := tmp_path / "printed.pdf").write_bytes(base64.b64decode(reader.driver.print_page()))
    last = "".join(page_texts(file)[-1].split())
    assert all(words in last for words in ("Reference", "Beginhere.", "Endhere.")) and "Feasts" not in last
    page = page_images(file, 150)[-1].convert("L")
    with pypdfium2.PdfDocument(file) as pdf:
        text = pdf[len(pdf) - 1].get_textpage()
        letters = text.get_text_range()
        boxes = {word: text.get_charbox(letters.rindex(word[0])) for word in ("Ware", "Begin")}

    def darkest(left, bottom, right, top):
        scale = 150 / 72
        return page.crop(
            (left * scale, page.height - top * scale, right * scale, page.height - bottom * scale)
        ).getextrema()[0]

    left, bottom, _, top = boxes["Begin"]
    assert darkest(*boxes["Ware"]) < 110, "a table's head"
    assert darkest(left - 14, bottom, left - 2, top) < 110, "a bullet"


def test_a_screen_reader_gets_a_players_words(game):
    [table] = {it for it in game.web.values("aria-label") if it.startswith("The table")}
    assert "Hand: 5 cards for each player, face down." in table and "Spare wares: 3 cards" in table


def test_a_label_leaves_the_paths_in_view(game):
    with pypdfium2.PdfDocument(game.file()) as pdf:
        text = pdf[len(pdf) - 1].get_textpage()
        heart, east = (text.get_charbox(text.search(word).get_next()[0]) for word in ("Heart", "East"))
    assert heart[1] > east[3] + 10, "with paths above and below, it lies on its place"
