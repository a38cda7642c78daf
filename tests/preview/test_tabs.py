"""The Manual, Balance and Sheets tabs, and trying styles."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from support import build, page_images, write

RULES = "\n".join(f"1. Keep rule {word} in mind.\n" for word in range(100, 170))
MANUAL = f"""\
# Market

## Cards {{.rules}}

{{{{ cards(select(suit='sun', rank=1)) }}}}

## Playing {{.rules}}

{RULES}
"""
RULE = "const rule = [...page.querySelectorAll('main p')].find((it) => it.textContent.includes('rule 140'));"


def test_a_web_link_opens_in_a_new_tab_and_the_updates_go_on(page):
    browser, link = page.browser, f"{page.site.address}icon.svg"
    page.edit("manual/market.md", "Buy low", f"[Our site]({link}) says buy low")
    page.click("[name=tab][value=manual]")
    page.until(lambda: "Our site" in page.framed_text())
    own = browser.current_window_handle
    browser.switch_to.frame(page.find("#manual iframe"))
    browser.find_element("link text", "Our site").click()
    browser.switch_to.default_content()
    (other,) = page.until(lambda: set(browser.window_handles) - {own})
    browser.switch_to.window(other)
    page.until(lambda: browser.current_url == link)
    browser.close()
    browser.switch_to.window(own)
    page.edit("manual/market.md", "buy low", "sell high")
    page.until(lambda: "says sell high" in page.framed_text())


def test_the_rule_being_read_stays_in_view(visit, market, save):
    save(market, "manual/market.md", MANUAL)
    page = visit(market)
    page.click("[name=tab][value=manual]")
    page.until(lambda: "rule 140" in page.framed_text())

    def place():
        return page.in_frame(f"{RULE} return [rule.getBoundingClientRect().top, page.defaultView.scrollY]")

    page.in_frame(f"{RULE} rule.scrollIntoView()")
    page.settle()
    top, scrolled = place()
    page.edit(
        "manual/market.md", "select(suit='sun', rank=1)) }}", "select(suit='sun')) }}\n\n" + "More.\n\n" * 9
    )
    page.until(lambda: "More." in page.framed_text())
    assert place()[0] == pytest.approx(top, abs=2)
    assert abs(place()[1] - scrolled) > 50

    page.edit("manual/market.md", "rule 140 in mind", "rule 140 in sight")
    page.until(lambda: "in sight" in page.framed_text())
    assert place()[0] == pytest.approx(top, abs=2)
    page.browser.refresh()
    assert page.until(place)[0] == pytest.approx(top, abs=2)

    page.click("[name=tab][value=cards]")
    page.edit("manual/market.md", "More.", "More and more.\n\nStill more.")
    page.click("[name=tab][value=manual]")
    page.until(lambda: "Still more." in page.framed_text())
    assert place()[0] == pytest.approx(top, abs=2)


def test_the_balance_tab_charts_the_deck_and_follows_a_save(page):
    def titles():
        return " ".join(
            page.in_frame("return [...page.querySelectorAll('figure')].map((it) => it.ariaLabel)") or []
        )

    page.click("[name=tab][value=balance]")
    assert "By suit" in page.until(titles)
    assert page.in_frame("return page.querySelector('svg').getBoundingClientRect().width") > 700
    page.edit("cards/market.yaml", "Market Day", "Salt & <Iron>")
    page.until(lambda: "Salt & <Iron>: balance" in titles())


def test_the_sheets_can_be_leafed_through_and_lead_to_the_build(page):
    page.click("[name=tab][value=sheets]")
    Select(page.find("header [name=paper]")).select_by_visible_text("A4")
    page.until(lambda: "4 sheets in all" in page.find(".viewer p").text)
    assert (page.texts(".viewer b"), len(page.texts(".viewer .frame"))) == (["Cards: sheet 1 of 4"], 2)
    page.click(".viewer [value='1']")
    page.press(Keys.RIGHT)
    assert page.texts(".viewer b") == ["Cards: sheet 3 of 4"]
    page.click(".rail figure:last-child .frame")
    page.edit("cards/events.csv", "moon,0,2", "moon,0,12")
    page.until(lambda: page.texts(".viewer b") == ["Cards: sheet 4 of 5"])
    page.click("[name=ink][value=bw]")
    page.until(lambda: len(page.texts(".viewer .frame")) == 1)
    page.click("#to-build")
    page.until(lambda: page.texts("#targets :checked + b") == ["Sheets in one ink"])


@pytest.mark.parametrize(("ink", "target", "backs"), [("colour", "home", ""), ("bw", "bw", "fold")])
def test_each_page_of_the_sheets_is_that_of_the_pdf(market, preview, save, ink, target, backs):
    size = 'width="{{ panel.width }}pt" height="{{ panel.height }}pt" viewBox="0 0 {{ panel.width }} {{ panel.height }}"'
    box = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><circle r="30" fill="teal"/></svg>'
    save(market, "layouts/box.svg", box)
    extras = "box: box.svg\ncomponents: {coin: {count: 5, size: 1in, layout: market/back.svg}}\n"
    save(market, "cards/market.yaml", (market / "cards/market.yaml").read_text() + extras)
    site, name = preview(market), f"sheets/{ink}/letter/{backs}"
    view = site.view(lambda view: name in view["tabs"], tab="sheets", ink=ink, paper="letter", backs=backs)
    out = build(market, "-t", target, "--paper", "letter", *(["--backs", backs] if backs else []))
    files = view["tabs"][name]["files"]
    assert [file["title"] for file in files] == ["Cards", "Tokens", "Box"]
    for file, part in zip(files, ("", "-tokens", "-box"), strict=True):
        pages = [page for sheet in file["sheets"] for page in sheet]
        printed = page_images(out / f"market/{target}/market-{target}{part}-letter.pdf", 144)
        for page, wanted in zip(pages, printed, strict=True):
            shown = Image.open(io.BytesIO(site.get(f"/pictures/{page['picture']}-800.png")[1])).convert("RGB")
            bleed, small = 9 * shown.width / (page["size"][0] + 18), [side // 8 for side in wanted.size]
            shown = shown.resize(small, box=(bleed, bleed, shown.width - bleed, shown.height - bleed))
            assert max(ImageStat.Stat(ImageChops.difference(shown, wanted.resize(small))).mean) < 1.5


def test_a_style_is_tried_with_a_click_and_kept_with_one_line(visit, tmp_path):
    game = "format: 1\nname: Moat\nstyle: classic\ncards: [{name: Moat, text: Attackers lose 1.}]\n"
    page = visit(write(tmp_path, {"cards/game.yaml": game}))

    def picture():
        return page.find("#cards img").get_attribute("src")

    classic = picture()
    assert page.find("#styles :checked").get_attribute("value") == "classic"
    page.click("[name=style][value=prototype]")
    page.until(lambda: picture() != classic)
    tried = picture()
    assert "write style: prototype on line 3 of cards/game.yaml" in page.find("#trial").text
    assert [(it.name, it.read_text()) for it in tmp_path.rglob("*") if it.is_file()] == [("game.yaml", game)]
    page.click("[name=tab][value=build]")
    assert "built in your saved style, classic" in page.find("#trial").text
    page.click("[name=tab][value=cards]")
    page.edit("cards/game.yaml", "classic", "prototype")
    page.until(lambda: "style" not in page.browser.current_url)
    page.until_status()
    assert (picture(), page.find("#trial").is_displayed()) == (tried, False)


def test_a_game_with_layouts_of_its_own_is_offered_no_styles(page):
    assert not page.find("#styles").is_displayed()
