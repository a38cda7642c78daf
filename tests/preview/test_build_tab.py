"""Building from the page."""

import multiprocessing

import click
from selenium.webdriver.support.select import Select
from support import page_texts


def test_a_designer_chooses_builds_and_opens_the_files(page, monkeypatch):
    page.click("[name=tab][value=build]")
    page.click("[name=make][value=manual]")
    Select(page.find("#build [name=paper]")).select_by_visible_text("US Letter")
    page.click("#start")
    page.until(lambda: page.is_on_top("#running progress"))
    page.until(lambda: page.texts("#outcome h2") == ["Your files are ready"])
    assert sorted(path.name for path in page.root.glob("build/market/[!.]*")) == ["home", "manual"]
    assert not list(page.root.glob("build/market/home/*a4*"))

    browser, own = page.browser, page.browser.current_window_handle
    link = browser.find_element("link text", "market-home-letter.pdf").get_dom_attribute("href")
    assert page.site.get(link) == (200, (page.root / "build/market/home/market-home-letter.pdf").read_bytes())
    browser.find_element("link text", "market-manual.html").click()
    (other,) = page.until(lambda: set(browser.window_handles) - {own})
    browser.switch_to.window(other)
    page.until(lambda: "Buy low" in page.find("main").text)
    assert page.run("return fetch('/build').then(() => 'read', () => 'refused')") == "refused"
    browser.close()
    browser.switch_to.window(own)

    shown = []
    monkeypatch.setattr(click, "launch", shown.append)
    page.click("#outcome .made button")
    assert page.until(lambda: shown) == [str(page.root.resolve() / "build/market/home")]
    assert page.texts("#outcome .notice") == []
    page.edit("cards/events.csv", "Rain & Mud", "Hail")
    page.until(lambda: "Build again" in page.find("#outcome").text)


def test_an_unfinished_game_builds_only_as_a_draft_and_never_for_a_shop(page):
    page.edit("cards/events.csv", "sells for double", "sells for double " * 60)
    page.until_status("1 error")
    page.click("[name=tab][value=build]")
    page.click("[name=make][value=drivethru]")
    page.click("#start")
    page.until(lambda: page.texts("#outcome h2") == ["Nothing was made"])
    assert "do not stop a draft" in page.find("#outcome").text
    assert not (page.root / "build").exists()
    page.click("[name=draft]")
    assert not page.find("[name=make][value=drivethru]").is_enabled()
    page.click("#start")
    page.until(lambda: page.texts("#outcome h2") == ["Your draft is ready"])
    (sheets,) = page.root.glob("build/market/*/market-home-[al]*.pdf")
    assert "too long" in "".join(page_texts(sheets))


def test_a_site_that_was_built_works_from_its_link(page):
    page.click("[name=tab][value=build]")
    page.click("[name=make][value=home]")
    page.click("[name=make][value=web]")
    page.click("#start")
    link = page.until(lambda: page.browser.find_element("link text", "index.html"))
    page.browser.get(link.get_attribute("href"))
    page.until(lambda: page.find("main img").get_property("naturalWidth"))
    page.click("main img")
    page.until(lambda: page.find("dialog[open] img").get_property("naturalWidth"))


def test_a_build_outlasts_a_reload_and_can_be_cancelled(visit, market, save):
    slow = "  - each: {suit: all, rank: all}\n" + "".join(
        f"  - {{name: N{n}, suit: sun, value: 1, text: T}}\n" for n in range(400)
    )
    game = (market / "cards/market.yaml").read_text().partition("roles:")[0].replace("manual: market.md", "")
    save(market, "cards/market.yaml", game.replace("  - each: {suit: all, rank: all}\n", slow))
    page = visit(market, status=None)
    page.click("[name=tab][value=build]")
    page.click("[name=make][value=web]")  # which is still at work long after the first file is staged
    page.click("#start")
    page.until(lambda: page.find("#running progress").get_property("value") > 0)
    page.browser.refresh()
    page.until(lambda: list(market.glob("build/market/.deckwright-staging-*/*/*")))
    page.click("#cancel")
    page.until(lambda: page.texts("#outcome h2") == ["Cancelled"])
    assert multiprocessing.active_children() == []
    assert [path for path in market.glob("build/**/*") if path.is_file()] == []
