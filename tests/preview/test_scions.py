"""A copy of a bundled game that extends another, and has many piles."""

import pytest

from deckwright import api
from deckwright.preview import serve


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    api.new(root := tmp_path_factory.mktemp("copy"), game="scions")
    with serve(root=root) as address:
        yield root, address


@pytest.fixture
def page(visit, running):
    page = visit(*running, status=None)
    page.until(lambda: page.texts("#cards .name"))
    return page


def test_it_opens_the_game_and_not_the_deck_that_it_extends(page):
    assert page.find("[name=game]").get_property("value") == "scions"
    assert page.texts("[name=game] option") == ["badger", "scions"]


def test_a_name_that_the_layout_prints_is_found(page):
    page.find("[name=search]").send_keys("Earth")
    page.until(lambda: page.texts('#cards [data-id="coins-0"]'))
    assert len(page.texts("#cards .name")) < 10


@pytest.mark.parametrize("width", [1280, 900, 390])
def test_the_setup_fits_and_its_headings_stay(page, width):
    page.resize(width, 600)
    page.click("[value=setup]")
    page.until(lambda: page.texts("#setup table"))
    rights = (
        "return [...document.querySelectorAll('#setup td')].map((it) => it.getBoundingClientRect().right)"
    )
    assert max(page.run(rights)) < width
    last = "#setup .ledger:last-child"
    page.run("arguments[0].scrollIntoView({block: 'end'})", page.find(f"{last} tr:last-child td"))
    assert page.box(last)["top"] < page.box("#setup")["top"]
    assert page.is_on_top(f"{last} h2")
    if page.find(f"{last} table").get_attribute("class") == "listed":
        label = "return getComputedStyle(arguments[0], '::before').content"
        assert width < 1280
        assert page.run(label, page.find(f"{last} td + td:not(.same)")) not in ("none", "normal")
    else:
        assert page.is_on_top(f"{last} th:last-child")
