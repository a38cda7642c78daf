"""The index that is built from the glossary."""

import re

import pytest

MANUAL = """\
## Buying {.rules}

1. {#buy} Take what lies there. A stallion is no ware.

## Stalls {.new-page}

Fill them.

## Selling {.new-page}

{{ "Sell high and buy low, and watch what your neighbour gathers. " * 110 }} Pay **éclats** to the Hall.

## Glossary {.new-page}

::: glossary
**Stall** A place for wares.

**Purchase** See {{ see('buy') }}.

**Éclat** Money.

**Hall of Fame** The discards.

**Zenith** Found nowhere else.
:::

## Index

{{ index() }}
"""


@pytest.fixture(scope="module")
def game(market):
    return market(MANUAL).build()


@pytest.mark.parametrize("edition", ["manual-a4.pdf", "booklet-print-rgb.pdf", "booklet-lulu-inside.pdf"])
def test_it_gives_the_page_of_the_word_itself(game, edition):
    pages = game.pages(edition)
    index = [page for page in pages if "Zenith" in page][-1].rpartition("Index")[2]
    places = {
        "Éclat": "éclats",
        "Hall of Fame": "Hall.",
        "Purchase": "stallion",
        "Stall": "Fill them",
        "Zenith": "nowhere",
    }
    wanted = [
        (term, next(str(n) for n, page in enumerate(pages, 1) if words in page))
        for term, words in places.items()
    ]
    assert [f"{term} {page} " in index for term, page in wanted] == [True] * 5, index


def test_the_web_page_links_to_rules_and_sections(game):
    web = game.web
    assert "Éclat Selling Hall of Fame Selling Purchase rule 1.1 Stall Stalls Zenith" in " ".join(
        re.sub("<[^>]*>", " ", re.search('<dl class="index">.*</dl>', web.source, re.DOTALL)[0]).split()
    )
    assert {link[1:] for link in web.values("href") if link.startswith("#")} <= set(web.values("id"))


def test_a_term_is_found_though_it_holds_another(market):
    glossary = "::: glossary\n**Draw** Take.\n\n**Draw pile** Cards.\n:::\n\n{{ index() }}"
    web = market(f"## Setup\n\nShuffle the draw pile.\n\n## Words\n\n{glossary}").build().web
    assert re.findall("<dd>(?:<a [^>]*>)?([^<]*)", web.source) == ["Setup", "Setup"]
