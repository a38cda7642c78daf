"""The `web` target, opened from its folder in a browser."""

import re
from urllib.parse import unquote

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select
from support import build, make_game, page_texts, svg
from virtual_table import VirtualTable

GAME = """
about: {tagline: "Tea & <cake>"}
back: back.svg
manual: rules.md
suits: [apple, pear]
cards:
  - {name: Épée, suit: apple, text: Draw two, notes: too strong}
  - {name: "</script><b>Bold", id: "bold", suit: pear, text: Draw one, count: 3}
  - {name: Shield, suit: pear, text: Block}
components: {coin: {count: 9, shape: round, size: 1in, layout: coin.svg}}
"""
FACE = svg('<text x="90" y="126" font-size="14" text-anchor="middle">{{ card.text }}</text>')
FILES = {
    "layouts/back.svg": svg('<rect x="-9" y="-9" width="198" height="270" fill="teal"/>'),
    "layouts/coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="1in" height="1in"/>',
    "manual/rules.md": "# Playing\n\nTake turns.",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(make_game(tmp_path_factory.mktemp("web"), GAME, FACE, FILES), "-t", "web") / "game/web"


@pytest.fixture
def page(browser, site):
    browser.get("about:blank")
    browser.get((site / "index.html").as_uri())
    return browser


def names(page):
    return [it.text for it in page.find_elements(By.CSS_SELECTOR, "li b") if it.is_displayed()]


def test_every_link_leads_into_the_folder_and_notes_stay_private(site):
    text = (site / "index.html").read_text(encoding="utf-8")
    links = set(re.findall(r'(?:src|href|data-back)="([^"#]+)"', text)) - {"https://virtualtabletop.io"}
    files = {path.relative_to(site).as_posix() for path in site.rglob("*.*")}
    assert set(map(unquote, links)) == files - {"index.html"}
    assert {"rules.html", "game.vtt", "game-kit-a4.pdf", "game-kit-letter.pdf"} < files
    assert "Take turns" in "".join(page_texts(site / "game-kit-a4.pdf"))
    assert "too strong" not in text


def test_search_reads_names_and_printed_text(page):
    assert names(page) == ["Épée", "</script><b>Bold", "Shield", "Coin"]
    assert page.find_element(By.CLASS_NAME, "subtitle").text == "Tea & <cake>"
    search = page.find_element(By.NAME, "words")
    for words, found in (("EPEE", ["Épée"]), ("two draw", ["Épée"]), ("zebra", [])):
        search.clear()
        search.send_keys(words)
        assert names(page) == found
    assert page.find_element(By.ID, "nothing").is_displayed()
    search.clear()
    search.send_keys("draw")
    Select(page.find_element(By.NAME, "suit")).select_by_visible_text("Pear")
    assert (names(page), page.find_element(By.TAG_NAME, "output").text) == (["</script><b>Bold"], "1 of 4")


def test_a_card_opens_with_both_sides_and_can_be_linked_to(page):
    page.find_element(By.CSS_SELECTOR, "li a").click()
    page.switch_to.active_element.send_keys(Keys.RIGHT)
    address = page.current_url
    page.get("about:blank")
    page.get(address)
    assert page.find_element(By.ID, "open-name").text == "</script><b>Bold ×3"
    face, back = (page.find_element(By.ID, side) for side in ("face", "back"))
    assert (page.find_element(By.ID, "kinds").text, face.get_property("alt")) == ("Pear", "Draw one")
    assert face.get_property("src") != back.get_property("src")
    assert face.get_property("naturalWidth") == back.get_property("naturalWidth") == 550


def test_it_fits_a_phone_and_the_rules_lead_back(page):
    phone = {"width": 340, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    assert page.execute_script("return document.documentElement.scrollWidth") <= 340
    page.find_element(By.LINK_TEXT, "Read the rules").click()
    assert "Take turns." in page.find_element(By.TAG_NAME, "main").text
    page.find_element(By.CLASS_NAME, "home").click()
    assert len(names(page)) == 4
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_draft_with_no_manual_has_a_site(tmp_path):
    layout = svg('<image href="lost.png" x="20" y="20" width="100" height="100"/>')
    folder = build(make_game(tmp_path, layout=layout), "-t", "web", "-t", "tts", "--draft") / "game"
    assert "rules.html" not in (folder / "web/index.html").read_text(encoding="utf-8")
    assert (folder / "web/game.vtt").is_file() and (folder / "tts/game.json").is_file()


def test_a_game_with_no_cards_has_all_three(tmp_path):
    root = make_game(tmp_path, "components: {coin: {count: 9, size: 1in, layout: coin.svg}}", files=FILES)
    folder = build(root, "-t", "web", "-t", "tts") / "game"
    assert "Coin" in (folder / "web/index.html").read_text(encoding="utf-8")
    assert (folder / "tts/game.json").read_text(encoding="utf-8").count('"Custom_Tile"') == 9
    table = VirtualTable(folder / "web/game.vtt")
    table.set_up()
    assert [len(table.held(it)) for it in table.shown() if it.get("type") == "holder"] == [9]
