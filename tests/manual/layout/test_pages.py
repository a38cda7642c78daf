"""How text falls onto pages, and how a reader finds a place among them."""

import re

import pypdfium2
import pytest
from pdfs import opened
from support import page_images, page_texts

PROSE = "Buy low and sell high, and keep an eye on what your neighbour is gathering. "
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
SINGLE_PAGES = ("manual-a4.pdf", "manual-letter.pdf", "manual-bw-a4.pdf", "booklet-print-rgb.pdf")
LONG = "# Market\n\n## Quick start {.page}\n\nBegin. {{ see('part-nine', page=true) }}\n\n"
LONG += "## Reference {.back}\n\nLast words.\n\n" + "".join(
    f"## Part {name}\n\nOpening {name}.\n\n{PROSE * (3 + n * 7 % 11)}\n\n"
    f"### Detail {name}\n\nInside {name}. {PROSE * (2 + n * 5 % 9)}\n\n"
    for n, name in enumerate(NUMBERS)
)


@pytest.fixture(scope="module")
def long(market):
    return market(LONG).build("-t", "manual")


def page_of(pages, words):
    [number] = [number for number, text in enumerate(pages, 1) if words in text]
    return number


def target(pdf, destination):
    return [page.objgen for page in pdf.pages].index(destination[0].objgen) + 1


@pytest.mark.parametrize("edition", SINGLE_PAGES)
def test_the_contents_and_references_give_true_page_numbers(long, edition):
    pages = long.pages(edition)
    for name in NUMBERS:
        assert f"Part {name} {page_of(pages, f'Opening {name}.')} " in " ".join(pages[1:3])
        assert f"Detail {name} {page_of(pages, f'Inside {name}.')} " in " ".join(pages[1:3])
    assert f"Reference {len(pages)} " in " ".join(pages[1:3])
    assert f"Part nine (page {page_of(pages, 'Opening nine.')})" in pages[page_of(pages, "Begin.") - 1]


@pytest.mark.parametrize("edition", SINGLE_PAGES)
def test_the_cover_comes_first_and_the_back_page_last_and_a_quick_start_stands_alone(long, edition):
    pages = long.pages(edition)
    assert "2–4 players · Version 0.3" in pages[0]
    assert pages[-1].startswith("Reference Last words.")
    assert "Opening" not in pages[page_of(pages, "Begin.") - 1]
    assert [int(text.split()[-1]) for text in pages[1:]] == list(range(2, len(pages) + 1))


def test_a_running_head_names_the_section_that_a_page_continues(long):
    section, continued = None, 0
    for text in long.pages("booklet-print-rgb.pdf")[1:]:
        if section and not re.match("Part|Notes|Reference", text):
            assert re.search(rf"Market Part {section} \d+$", text)
            continued += 1
        section = [section, *re.findall(r"Opening (\w+)", text)][-1]
    assert continued > 3


def test_bookmarks_nest_and_lead_to_their_headings(long):
    pages = long.pages()
    with opened(long.file()) as pdf, pdf.open_outline() as outline:
        assert [it.title for it in outline.root] == [
            "Quick start",
            *(f"Part {n}" for n in NUMBERS),
            "Reference",
        ]
        for name, item in zip(NUMBERS, outline.root[1:], strict=False):
            assert target(pdf, item.destination) == page_of(pages, f"Opening {name}.")
            assert [(it.title, target(pdf, it.destination)) for it in item.children] == [
                (f"Detail {name}", page_of(pages, f"Inside {name}."))
            ]


def test_links_lead_to_their_pages(long):
    pages = long.pages()
    with opened(long.file()) as pdf:
        quick = pdf.pages[page_of(pages, "Begin.") - 1]
        assert {target(pdf, link.Dest) for link in quick.Annots} == {page_of(pages, "Opening nine.")}
        assert [target(pdf, link.Dest) for link in pdf.pages[1].Annots][1:25:2] == [
            page_of(pages, f"Opening {name}.") for name in NUMBERS
        ]


FOLLOWERS = {
    "paragraph": "Follows N. " + PROSE * 3,
    "subheading": "### Below\n\nFollows N.",
    "one line and a list": "Choose.\n\n- Follows N. " + PROSE * 2,
    "table": "| A |\n|---|\n| Follows N. |\n| b |",
    "callout": "::: note\nFollows N. " + PROSE * 3 + "\n:::",
    "picture": "{{ cards('sun-3', caption='Follows N.') }}",
}


@pytest.mark.parametrize("follower", FOLLOWERS)
def test_no_heading_is_stranded_wherever_it_falls(market, follower):
    sections = (
        f"## Filler {{.new-page}}\n\n{'line<br>' * n}end\n\n## Heading {n}.\n\n"
        + FOLLOWERS[follower].replace(" N.", f" {n}.")
        for n in range(18, 42)
    )
    game = market("---\ncontents: false\ncover: none\n---\n" + "\n\n".join(sections)).build()
    for edition in ("manual-a4.pdf", "booklet-print-rgb.pdf"):
        pages = game.pages(edition)
        for n in range(18, 42):
            assert re.search(rf"Heading {n}\..*Follows {n}\.", pages[page_of(pages, f"Follows {n}.") - 1])
    moved = [text.startswith("Heading") for text in game.pages() if "Follows" in text]
    assert not moved[0] and any(moved), "the headings must pass the page's foot"


@pytest.mark.parametrize("box", ["", "note", "columns"])
def test_a_long_table_repeats_its_header_and_loses_no_row(market, box):
    table = (
        "| Ware | Price |\n|---|--:|\n{% for n in range(150) %}\n| item{{ n }} | {{ n }} |\n{% endfor %}\n"
    )
    game = market(f"::: {box}\n{table}:::\n" if box else table).build()
    for edition in ("manual-a4.pdf", "booklet-print-rgb.pdf"):
        pages = [text for text in game.pages(edition) if "item" in text]
        assert len(pages) > 1
        assert all("Ware Price item" in text[: text.index("item") + 4] for text in pages)
        assert re.findall(r"item(\d+)", " ".join(pages)) == [str(n) for n in range(150)]


def test_whatever_is_too_long_or_wide_stays_within_the_margins(market):
    words = " ".join(f"w{n}" for n in range(1500))
    wide = "|" + " Incomprehensibilities |" * 9 + "\n|" + "-|" * 9
    manual = f"{'x' * 300}\n\n{wide}\n\n| A |\n|-|\n| {words} |\n\n{{{{ cards(select(role='goods'), size='actual') }}}}"
    game = market(manual).build()
    assert re.findall(r"\bw\d+", game.text) == words.split()
    for page in page_images(game.file("booklet-print-rgb.pdf")):
        left, top, right, bottom = page.convert("L").point(lambda level: level < 250).getbbox()
        assert min(left, top, page.width - right, page.height - bottom) >= 9 + 36 - 2


def test_a_one_page_section_shrinks_to_fit_or_else_warns(market):
    fits = market(f"## Start {{.page}}\n\n{PROSE * 44}").build()
    assert fits.check() == []
    assert [text.count("Buy") for text in fits.pages("booklet-print-rgb.pdf") if "Buy" in text] == [44]
    long = market(f"\n## Start {{.page}}\n\n{PROSE * 120}")
    assert [(it["code"], it["line"]) for it in long.check()] == [("section-too-long", 2)]
    assert " ".join(long.build().pages("booklet-print-rgb.pdf")).count("Buy") == 120


def test_a_manual_that_starts_with_a_one_page_section_has_no_page_of_title_alone(market):
    pages = market("# Market\n\n## Start {.page}\n\nBegin.\n\n## More\n\nGo on.").build().pages()
    assert ["Begin." in text for text in pages] == [True, False]


def test_a_short_sum_is_not_broken_across_lines(market):
    game = market("".join(f"{'i ' * n}{{{{ addition([1, 3, 5, 7]) }}}}\n\n" for n in range(55, 80))).build()
    assert "".join(page_texts(game.file())).replace("\xa0", " ").count("1 + 3 + 5 + 7 = 16") == 25


def sweep(market, section, lines):
    """A section for each number of lines that may come before it."""
    sections = (
        f"## Filler {{.new-page .rules}}\n\n{'line<br>' * n}end\n\n{section.replace('N.', f'{n}.')}"
        for n in lines
    )
    return market("---\ncontents: false\ncover: none\n---\n" + "\n\n".join(sections)).build()


@pytest.fixture(scope="module")
def examples(market):
    section = f"1. Earlier. {PROSE * 3}\n2. Rule N. {PROSE * 3} Ends N.\n\n::: example\n{{{{ cards('sun-3') }}}}\n\nShown N. {PROSE}\n:::\n\n{PROSE * 6}"
    return sweep(market, section, range(10, 34, 2))


@pytest.mark.parametrize("edition", ["manual-a4.pdf", "booklet-print-rgb.pdf"])
def test_an_example_stays_with_its_rule(examples, edition):
    """Either is divided only where moving both whole would leave a third of a page empty."""
    pages = examples.pages(edition)
    found = [[page_of(pages, f"{word} {n}.") for word in ("Rule", "Ends", "Shown")] for n in range(10, 34, 2)]
    assert all(
        f"Ends {n}. Example" in pages[end - 1] for n, (_, end, _) in zip(range(10, 34, 2), found, strict=True)
    )
    assert sum(start != shown for start, _, shown in found) <= 2


@pytest.mark.parametrize("edition", ["manual-a4.pdf", "booklet-print-rgb.pdf"])
def test_no_page_is_left_a_third_empty_or_with_a_line_or_two_in_mid_section(examples, edition):
    pages = examples.pages(edition)
    for image, text, following in zip(page_images(examples.file(edition)), pages, pages[1:], strict=False):
        body = image.convert("L").crop((0, int(0.1 * image.height), image.width, int(0.88 * image.height)))
        filled = body.point(lambda level: level < 250).getbbox()[3] / body.height
        assert "Version" in text or filled > (0.09 if re.match(r"\d+ Filler|Notes", following) else 0.67), (
            text
        )


@pytest.mark.parametrize(
    ("settings", "words", "broken"),
    [
        ("", "international representatives " * 3 + "the", True),
        ("hyphenate: false", "international representatives " * 3 + "the", False),
        ("", "International Representatives " * 3 + "the", False),
        ("language: de", "die Siegpunktleiste weiterschieben", True),
        ("", "die Siegpunktleiste weiterschieben", False),
    ],
)
def test_text_is_hyphenated_in_its_own_language_and_never_across_pages(market, settings, words, broken):
    text = " ".join(f"{words} {'a ' * (n % 11)}" for n in range(90))
    file = market(f"---\n{settings}\n---\n{text}").build().file("booklet-print-rgb.pdf")
    with pypdfium2.PdfDocument(file) as pdf:
        pages = [re.sub("[\ufffe\x02]", "-", page.get_textpage().get_text_range()) for page in pdf]
    heads = set(re.findall(r"(\w+)-", " ".join(pages)))
    syllables = (
        "in inter interna rep repre represen representa Sieg Siegpunkt Siegpunktleis wei weiter weiterschie"
    )
    assert bool(heads) == broken and heads <= set(syllables.split())
    assert not any(re.search(r"-\s*(Market|\d+\s*$)", page) for page in pages)


def test_columns_leave_no_entry_alone_on_a_page(market):
    entries = "".join(f"**Term{n}** Words.\n\n" for n in range(21))
    game = sweep(market, f"::: glossary\n{entries}:::", range(24, 33))
    assert min(count for text in game.pages() if (count := text.count("Words."))) > 4


def test_captions_and_labels_have_typographic_quotes(market):
    game = market(
        """{{ cards('sun-3', caption='The "Sun" of ' ~ "players' '" ~ icon('coin') ~ "' 2\\" wide", labels=["Ann's"]) }}"""
    )
    assert 'Ann’s The “Sun” of players’ ‘ ’ 2" wide' in game.build().text
