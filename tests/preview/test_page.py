"""The Cards tab, and what all tabs share."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from support import make_game, svg

LONG = "sells for double " * 60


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
    page.edit("cards/events.csv", "sells for double", LONG)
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
    page.edit("cards/events.csv", "sells for double", LONG)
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
    page.until(lambda: "Buy low" in page.framed_text())
    page.edit("manual/market.md", "Buy low", "Read {{ game.cards[-1].name }}")
    page.until(lambda: f"Read {names[1]}" in page.framed_text())


def test_a_reload_keeps_the_scroll_the_card_and_the_search_and_back_closes_the_card(page):
    card = '[data-id="moon-4"]'
    page.run("arguments[0].scrollIntoView({block: 'center'})", page.find(card))
    page.settle()
    top = page.box(card)["top"]
    page.click(f"{card} .frame")
    page.press(Keys.RIGHT)
    page.browser.refresh()
    page.until(lambda: page.texts("#closeup[open] h2") == ["5 of Moon"])
    page.click("[name=safe]")
    page.browser.back()
    page.until(lambda: page.texts("#closeup[open]") == [])
    assert page.box(card)["top"] == pytest.approx(top, abs=2)
    assert page.find("[name=safe]").is_selected()

    page.browser.forward()
    page.until(lambda: page.texts("#closeup[open] h2") == ["5 of Moon"])
    page.press(Keys.ESCAPE)
    page.until(lambda: page.texts("#closeup[open]") == [])
    page.find("[name=search]").send_keys("king")
    page.browser.refresh()
    page.until(lambda: page.texts("#cards .name") == ["King of Sun", "King of Moon"])
    assert page.find("[name=search]").get_property("value") == "king"


def test_print_switches_work_on_an_open_card(page):
    page.click("#cards .frame")
    frame = "#closeup .frame"
    page.until(lambda: page.pixel(0.02, 0.5, frame) == (0xD9, 0x8E, 0x04))
    page.click("[name=ink][value=bw]")
    page.until(lambda: page.pixel(0.02, 0.5, frame) == (255, 255, 255))
    page.click("[name=trim]")
    box = page.box(frame)
    assert box["width"] / box["height"] == pytest.approx(198 / 270, abs=0.005)
    page.press(Keys.RIGHT)
    assert page.texts("#closeup[open] h2") == ["2 of Sun"]


def test_a_broken_save_shows_over_an_open_card_and_in_every_tab(page):
    page.click("#cards .frame")
    page.edit("cards/market.yaml", "players: 2..4", "players: [2")
    page.until(lambda: "cards/market.yaml:" in page.find("#alarm").text)
    assert page.is_on_top("#alarm .finding")
    assert "Last good picture" in page.find("#closeup").text
    for tab in ("sheets", "setup", "balance", "manual", "build", "cards"):
        page.click(f"[name=tab][value={tab}]")
        assert page.is_on_top("#alarm .finding"), tab
    page.click("[value=findings]")
    assert page.is_on_top("#findings .error")


@pytest.mark.parametrize("slip", [("players: 2..4", "players: [2"), ("{shuffle: deck}", "{shuffle: {a: b}}")])
def test_a_game_with_an_error_is_never_said_to_lack_its_setup_or_manual(visit, market, save, slip):
    save(market, "cards/market.yaml", (market / "cards/market.yaml").read_text().replace(*slip))
    page = visit(market, status=None)
    page.until(lambda: page.texts("body[aria-busy=false] #status.error"))
    page.click("[value=setup]")
    assert page.texts("#setup") == ["The setup cannot be run until the error is mended."]
    page.click("[name=tab][value=manual]")
    assert "no manual" not in page.find("#manual").text


def test_changed_shows_a_count_and_a_deletion_and_the_grid_marks_them(page):
    page.edit("cards/events.csv", "sells for double", "sells for triple")
    page.until(lambda: page.texts("#cards .changed .name") == ["Fête"])
    page.edit("cards/events.csv", "moon,0,2", "moon,0,3")
    page.until(lambda: page.texts("#cards .changed .name") == ["Rain & Mud"])
    assert page.texts("#cards .change") == ["Copies 2 → 3"]
    assert len(page.texts("#cards .name")) == 28
    assert page.find("#cards .changed .frame").value_of_css_property("outline-style") == "solid"
    page.click("[name=changed]")
    page.edit("cards/events.csv", "Fête,event,sun,3,1,Every [sun] card sells for triple.", "")
    page.until(lambda: page.texts("#cards .name") == ["Fête"])
    assert (page.texts("#cards .change"), page.texts("#changes")) == (["Removed"], ["1"])
    page.until(lambda: page.find("#cards img").get_property("naturalWidth"))


def test_a_phone_has_a_small_header_and_one_large_side(page):
    page.resize(390)
    page.settle()
    assert page.box("header")["height"] < 130
    assert all(page.is_on_top(f"nav label:nth-child({number})") for number in range(1, 8))
    first, second = page.box("#cards .frame"), page.box("#cards figure + figure .frame")
    assert first["top"] == second["top"]
    page.click("#cards .frame")
    assert len(page.texts("#closeup .frame")) == 1
    assert page.box("#closeup .frame")["width"] > 2 * first["width"]
    assert page.box("header")["height"] < 130
    face = page.find("#closeup img").get_attribute("src")
    page.click("[name=side][value=back]")
    assert page.find("#closeup img").get_attribute("src") != face
    assert page.run("return document.documentElement.scrollWidth") == 390


def test_any_printed_word_finds_its_card(visit, tmp_path):
    cards = """back: back.svg
cards:
  - {id: a, name: A, text: "The traveller’s fête"}
  - {id: b, name: B, text: "Straße “Earth” well–known", secret: fete}
  - {id: c, name: C, text: "A traveller's **œuvre**", sign: true}
"""
    layout = svg("""<text x="20" y="20" width="140" height="90" font-size="12">{{ card.text | rich }}</text>
        {% if card.sign %}<image href="sign.svg" x="40" y="120" width="90" height="30"/>{% endif %}""")
    sign = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><text y="20" font-size="16">Tavern</text></svg>'
    files = {
        "layouts/sign.svg": sign,
        "layouts/back.svg": svg('<text x="30" y="99" font-size="12">Earth Ho</text>'),
    }
    page = visit(make_game(tmp_path, cards, layout, files))
    box = page.find("[name=search]")
    wanted = {"Earth": "B", "fete": "A", "traveller's": "AC", "TRAVELLER’S fêt": "A", "strasse": "B"}
    wanted |= {'"earth"': "B", "well-known": "B", "oeuvre": "C", "tavern": "C", "ho": "ABC", "moon": ""}
    for words, names in wanted.items():
        box.clear()
        box.send_keys(words)
        assert page.texts("#cards .name") == list(names), words


def test_long_text_names_its_field_and_its_row(page):
    page.edit("cards/events.csv", "sells for double", LONG)
    page.until_status("1 error")
    page.click('[data-id="fête"] .frame')
    assert page.texts("#closeup .error p code")[0] == "text"
    assert page.texts("#closeup .error pre")[0].startswith("cards/events.csv:3\n3 | Fête,event")


def test_a_warning_that_the_whole_deck_shares_appears_once(page):
    page.edit("layouts/market/face.svg", "</svg>", '<text x="80" y="120" font-size="3">tiny</text></svg>')
    (shown,) = page.until(lambda: page.texts("[data-tab=cards] .finding.warning"))
    assert "every card: " in shown
    assert page.texts("#cards figure.warning") == []
    page.click("#cards .frame")
    assert len(page.texts("#closeup .finding.warning")) == 1


def test_renaming_the_open_card_and_the_game_file_is_followed(page):
    page.click('[data-id="fête"] .frame')
    page.edit("cards/events.csv", "Fête", "Gala")
    page.until(lambda: page.texts("#closeup[open] h2") == ["Gala"])
    page.edit("cards/events.csv", "Gala,event,sun,3", "Ball,event,sun,4")
    page.until(lambda: page.texts("#closeup[open] h2") == ["Ball"])
    (page.root / "cards/market.yaml").rename(page.root / "cards/fair.yaml")
    page.edit("cards/fair.yaml", "Market Day", "Fair Day")
    page.until(lambda: page.texts("#name") == ["Fair Day"])
    page.until_status()
    page.browser.refresh()
    page.until(lambda: page.texts("#closeup[open] h2") == ["Ball"])
    assert page.texts("[name=game] option") == ["fair"]


def test_the_status_covers_every_game_and_leads_to_the_broken_one(visit, tmp_path):
    files = {"cards/other.yaml": "extends: game\nname: Other\nversion: one\n"}
    page = visit(make_game(tmp_path, files=files))
    assert page.texts("#name") == ["Test Game"]
    page.edit("cards/other.yaml", "version", "vershun")
    page.until_status("1 error in Other")
    page.click("#status")
    page.until(lambda: "vershun" in page.find("#findings").text)
    page.browser.back()
    page.until(lambda: page.texts("#name") == ["Test Game"])
    page.edit("cards/other.yaml", "vershun", "version")
    page.until_status()


def test_no_fault_in_the_page_ends_the_updates(page):
    page.run("""addEventListener("error", () => (window.faults = true));
        Object.defineProperty(document, "title", { configurable: true, set() { throw new Error("a fault"); } });""")
    page.edit("cards/events.csv", "Rain & Mud", "Hail")
    page.until(lambda: "Hail" in page.texts("#cards .name"))
    assert page.run("delete document.title; return window.faults")
    page.edit("cards/market.yaml", "Market Day", "Fair Day")
    page.until(lambda: page.browser.title == "Fair Day · Deckwright")


def test_a_round_token_is_cut_to_its_outline(visit, tmp_path):
    game = "cards: [{name: One}]\ncomponents: {coin: {count: 2, size: 1in, layout: red.svg}}"
    red = svg('<rect x="-99" y="-99" width="400" height="500" fill="red"/>')
    page = visit(make_game(tmp_path, game, files={"layouts/red.svg": red}))
    frame = '[data-id="coin"] .frame'
    assert (page.pixel(0.5, 0.05, frame), page.pixel(0.05, 0.05, frame)) == ((255, 0, 0), (0x2C, 0x2E, 0x32))
