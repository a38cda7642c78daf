import io
import shutil

import pytest
from PIL import Image
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait
from support import REPOSITORY


class Page:
    def __init__(self, browser, root, save):
        self.browser, self.root, self.save = browser, root, save

    def until(self, holds):
        return WebDriverWait(self.browser, 90, 0.05, [StaleElementReferenceException]).until(
            lambda _: holds()
        )

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
        return self.browser.execute_script(script, selector)

    def pixel(self, across, down):
        """What is on the screen at that share of the first card's frame."""
        self.until(lambda: self.find("#cards img").get_property("complete"))
        image = Image.open(io.BytesIO(self.find("#cards .frame").screenshot_as_png)).convert("RGB")
        return image.getpixel((int(across * image.width), int(down * image.height)))

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        self.save(self.root, name, text.replace(old, new))


@pytest.fixture
def page(tmp_path, browser, preview, save):
    root = shutil.copytree(REPOSITORY / "tests/example", tmp_path / "market")
    browser.get(preview(root).address)
    page = Page(browser, root, save)
    page.until(lambda: page.texts("#status") == ["Up to date"])
    yield page
    browser.get("about:blank")


def test_filters_and_switches(page):
    assert page.texts("#count") == ["29 cards"]
    Select(page.find("[name=suit]")).select_by_value("sun")
    Select(page.find("[name=role]")).select_by_value("crown")
    assert page.texts("#cards .name") == ["King of Sun"]
    page.browser.refresh()
    page.until(lambda: page.texts("#count") == ["1 of 29 cards"])

    edge = (0.02, 0.5)
    page.until(lambda: page.pixel(*edge) == (0xD9, 0x8E, 0x04))
    page.find("[value=bw]").click()
    page.until(lambda: page.pixel(*edge) == (255, 255, 255))
    face = page.find("#cards img").get_attribute("src")
    page.find("[value=back]").click()
    assert page.find("#cards img").get_attribute("src") != face

    for switch, part, inset in (("trim", "::before", 9), ("safe", "::after", 18)):
        page.find(f"[name={switch}]").click()
        frame = page.find("#cards .frame")
        left = page.browser.execute_script(
            "return getComputedStyle(arguments[0], arguments[1]).left", frame, part
        )
        assert float(left.removesuffix("px")) == pytest.approx(frame.size["width"] * inset / 198, abs=0.1)


def test_it_follows_saves_good_and_bad(page):
    page.edit("cards/market.yaml", "#d98e04", "#008000")
    page.until(lambda: page.pixel(0.02, 0.5) == (0, 128, 0))
    page.edit("cards/market.yaml", "players: 2..4", "players: [2")
    page.until(lambda: "last good cards" in page.find("#alarm").text)
    assert "cards/market.yaml:" in page.find("#alarm").text
    page.until(lambda: page.pixel(0.02, 0.5) == (0, 128, 0))
    page.edit("cards/market.yaml", "players: [2", "players: 2..4")
    page.edit("cards/events.csv", "sells for double", "sells for double " * 60)
    (message,) = page.until(lambda: page.texts('[data-id="fête"] .finding.error'))
    assert page.texts("#cards .finding.error") == [message]
    assert not page.find("#alarm").is_displayed()
    page.find("[name=flagged]").click()
    page.find("#cards .frame").click()
    assert "Hint:" in page.find("#closeup").text


def test_the_changed_filter_follows_the_card_being_edited(page):
    page.find("[name=changed]").click()
    assert page.texts("#cards .name") == []
    page.edit("cards/events.csv", "sells for double", "sells for triple")
    page.until(lambda: page.texts("#cards .name") == ["Fête"])
    page.edit("cards/events.csv", "Rain & Mud", "Hail")
    page.until(lambda: page.texts("#cards .name") == ["Hail"])


def test_the_status_leads_to_a_finding_and_that_to_its_card(page):
    page.edit("cards/events.csv", "sells for double", "sells for double " * 60)
    page.until(
        lambda: (
            page.texts("#status") == ["1 error"] and page.find("body").get_attribute("aria-busy") == "false"
        )
    )
    page.find("#status").click()
    page.find("#findings .error .frame").click()
    assert page.texts("#closeup h2") == ["Fête"]
    page.find("#closeup [value='-1']").click()
    assert page.texts("#closeup h2") == ["Rain & Mud"]


def test_a_setup_that_fails_says_so_in_the_first_table(page):
    page.find("[value=setup]").click()
    page.edit("cards/market.yaml", "players: 2..4", "players: 2..9")
    page.until(lambda: page.texts("#setup .ledger:first-child .finding.error"))
    failing = page.texts("#setup .ledger:first-child th.error")
    assert "9" in failing
    assert "4" not in failing


def test_names_stay_text_and_the_setup_and_manual_show(page):
    names = ["Salt & Iron <2>", "{{ 7*7 }} <b>x</b>"]
    page.edit("cards/events.csv", "Rain & Mud", names[0])
    page.edit("cards/events.csv", "Fête", names[1])
    page.until(lambda: page.texts("#cards .name")[-2:] == names)

    page.find("[value=setup]").click()
    rows = page.until(lambda: page.texts("#setup .ledger:last-child tbody tr"))
    assert len(rows) >= 7
    assert "4 players" in page.texts("#setup h2")[-1]

    page.find("[value=manual]").click()
    manual = "return document.querySelector('iframe').contentDocument.body?.innerText ?? ''"
    page.until(lambda: "Buy low" in page.browser.execute_script(manual))
    page.edit("manual/market.md", "Buy low", "Read {{ game.cards[-1].name }}")
    page.until(lambda: f"Read {names[1]}" in page.browser.execute_script(manual))
