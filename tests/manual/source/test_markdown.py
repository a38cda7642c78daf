"""What a manual's Markdown prints, and what it refuses."""

import pytest
from fontmaker import bar_font
from pdfs import opened, streams
from PIL import Image
from support import as_png, page_images, run, svg

EVERYTHING = """\
# Title

## Basics

A **bold**, *slanted*, ~~struck~~ and `coded` word -- "quoted"... with a [coin].\\
Broken<br>twice. <!-- hidden -->

- apple
  - pip
- pear

3. third
4. fourth

> Quoted words.

> [!WARNING]
> Mind the gap.

::: example A sale
Outer words.

::: tip
Inner words.
:::
:::

---

```
keep  *this*
```

| Left | Right |
|:--|--:|
| one \\| two | three |

::: columns
First column.

Second column.
:::

::: glossary
**Draw pile** Cards to come.
:::

See {{ see('term-draw-pile') }}, or [the site](https://example.com/a?b=1&c=2).

{% include "credits.md" %}
"""


def test_every_construct_reaches_the_page_and_the_web(market):
    game = market(EVERYTHING, files={"manual/credits.md": "Thanks to {{ game.name }}."}).build()
    phrases = [
        "A bold, slanted, struck and coded word – “quoted”… with a",
        "Broken",
        "twice.",
        "apple",
        "pip",
        "pear",
        "3. third",
        "4. fourth",
        "Quoted words.",
        "Warning",
        "Mind the gap.",
        "Example: A sale",
        "Outer words.",
        "Tip",
        "Inner words.",
        "keep *this*",
        "one | two three",
        "First column.",
        "Second column.",
        "Draw pile Cards to come.",
        "See Draw pile, or the site.",
        "Thanks to Market Day.",
    ]
    for text in (game.text, game.web.text):
        assert [phrase for phrase in phrases if phrase.lower() not in text.lower()] == []
        assert "hidden" not in text and "[coin]" not in text
    assert "coin" in game.web.values("aria-label")
    with opened(game.file()) as pdf:
        assert [str(a.A.URI) for a in pdf.pages[0].Annots if "/A" in a] == ["https://example.com/a?b=1&c=2"]


@pytest.mark.parametrize(
    ("source", "code", "says"),
    [
        ("a note[^1]", "unknown-reference", "`[^1]:`"),
        ('<a href="javascript:alert(1)">a</a>', "bad-markdown", "cannot lead"),
        ('a <img src="nothing.png"> in a line', "missing-file", "nothing.png"),
        ('![x](market/coin.svg "60")', "bad-value", "width"),
        ("[coin]: money", "bad-markdown", "definition"),
        ("a {{ cards('sun-3') }} in a line", "bad-markdown", "within a line"),
        ("::: note\nnever closed", "bad-markdown", "never closed"),
        ("```\nnever closed\n\n## Swallowed", "bad-markdown", "never closed"),
        ("```\n{{ icon('coin') }}\n```", "bad-markdown", "within code"),
        ("<!-- never closed", "bad-markdown", "never closed"),
        (":::", "bad-markdown", "closes no box"),
        ("::: exmaple\nx\n:::", "bad-markdown", "`example`"),
        ("## Heading {.pgae}", "bad-markdown", "`page`"),
        ("[a](javascript:alert(1))", "bad-markdown", "cannot lead"),
        ("[a](#playng)", "unknown-reference", "`playing`"),
        ("{{ see('playng') }}", "unknown-reference", "`playing`"),
        ("{{ cards('sun-3', labels=[see('nowhere')]) }}", "unknown-reference", "`nowhere`"),
        ("{{ ruling('ties') }}", "unknown-reference", "`ties`"),
        ("{{ by_players('hnad') }}", "unknown-reference", "`hand`"),
        ("{{ icon('con') }}", "unknown-reference", "`coin`"),
        ("{{ setup_picture(3, rows=[['drow']]) }}", "unknown-reference", "`draw`"),
        ("{{ card('sun-33') }}", "unknown-card", "`sun-3`"),
        ("{{ cards('King of Sun') }}", "unknown-card", "`sun-king`"),
        ("{{ card('sun-3').vlaue }}", "unknown-field", "`value`"),
        ("{{ rules.at(3).hnad }}", "unknown-field", "`hand`"),
        ("{{ suit_table('txet') }}", "unknown-field", "`text`"),
        ("{{ rules.hand }}", "varying-rule", "at("),
        ("{{ setup(7) }}", "bad-value", "7 players"),
        ("{{ cards('sun-3', captoin='x') }}", "bad-template", "`caption`"),
        ("{{ cards('sun-3', size='huge') }}", "bad-value", "`huge`"),
        ("{{ cards('sun-3', labels=['a', 'b']) }}", "bad-value", "2 texts"),
        ("{{ index() }}", "unknown-reference", "glossary"),
        ("{{ labelled_card('sun-3', {'A': 'nowhere'}) }}", "bad-value", "does not print `nowhere`"),
        ("{{ labelled_card('sun-3', {'A': [5, 120]}) }}", "bad-value", "0 to 100"),
        ("{{ map_picture() }}", "missing-key", "`map`"),
        ("{{ require(rules.at(2).hand == 6, 'a hand is six') }}", "manual-out-of-date", "a hand is six"),
        ("{% if %}", "bad-template", ""),
        ("![x](nothing.png)", "missing-file", "nothing.png"),
        ("![x](https://example.com/x.png)", "outside-project", "fetch"),
        ("![x](../../x.png)", "outside-project", ""),
        ("## Again {#playing}", "duplicate-id", "market.md:5"),
        ("snow 雪", "missing-glyph", "U+96EA"),
    ],
)
def test_what_cannot_be_set_is_an_error_on_its_line(market, source, code, says):
    head = "---\naccent: navy\n---\n{% set unused = 1 %}\n## Playing {#playing}\n{% for n in range(9) %}\n{{ n }}\n"
    [found] = market(f"{head}{{% endfor %}}\n\n{source}\n").check()
    assert (found["code"], found["severity"]) == (code, "error")
    assert (found["file"], found["line"]) == ("manual/market.md", 10)
    assert says in f"{found['message']} {found['hint']}"


def test_faults_of_tables_and_included_files_have_their_own_lines(market):
    manual = "a | b\n--|--\n1 | 2 | 3\n\na | b\n--|--|--\n\n{% include 'more.md' %}\n"
    found = market(manual, files={"manual/more.md": "fine\nand [not](#here)\n"}).check()
    assert {(it["file"], it["line"]) for it in found} == {
        ("manual/market.md", 3),
        ("manual/market.md", 6),
        ("manual/more.md", 2),
    }


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("acent: red", "unknown-key"),
        ("accent: #6b2d5c", "no-value"),
        ("font: Nowhere", "unknown-font"),
        ("font_size: 2", "bad-value"),
        ("cover_cards: [sun-33]", "unknown-card"),
        ("booklet: 1x1in", "bad-value"),
        ('words: {"Shuffle {pile}.": "Mischt {stapel}."}', "bad-value"),
        ("words: nothing.yaml", "missing-file"),
        ("words: {Contnets: Inhalt}", "unknown-key"),
    ],
)
def test_a_bad_setting_is_an_error_on_its_line(market, setting, code):
    found = market(f"---\nlanguage: en\n{setting}\n---\nText.\n").check()
    assert [(it["code"], it["line"]) for it in found if it["severity"] == "error"] == [(code, 3)]


def test_a_faulty_manual_writes_nothing(market):
    game = market("::: note")
    assert run(game.root, "build", "-t", "manual").exit_code == 1
    assert list(game.root.glob("build/**/*.pdf")) == []


NAMES = ["Salt & Iron <2>", "{{ 7*7 }}", "*a* | [coin] `b`", '<script>x="</script>', "# 1. --- &amp; \\"]


def test_values_stay_text_wherever_they_are_printed(market):
    cards = "".join(f"  - {{id: odd{n}, name: '{name}', kind: odd}}\n" for n, name in enumerate(NAMES))
    manual = """\
        {% macro shown(it) %}**{{ it }}**{% endmacro %}
        {% for it in select(kind='odd') %}
        ## {{ it }}

        {{ it.name }}

        | A | B |
        |---|---|
        | {{ shown(it) }} | end |

        {{ cards(back('sun-1'), labels=[it.name], caption=it.name, size='actual') }}

        {% endfor %}
        {{ card_table(select(kind='odd')) }}
        """
    swap = {
        "  - table: events.csv\n": "  - table: events.csv\n" + cards.replace("}\n", ", layout: plain.svg}\n"),
        "roles:\n": "roles:\n  odd: {cards: {kind: odd}}\n",
        "name: Market Day": "name: '</title><b>Day'",
    }
    plain = svg('<circle r="9" cx="90" cy="90"/>')
    game = market(
        "---\ncontents: false\n---\n" + manual.replace("        ", ""),
        swap=swap,
        files={"layouts/plain.svg": plain},
    ).build()
    for name in NAMES:
        assert game.text.count(name) >= 6, name
        assert game.web.text.count(name) == 5, name
    assert "</title><b>Day" in game.web.text
    assert [tag for tag, _ in game.web.elements if tag in ("script", "b")] == ["script"], "only the search"
    with opened(game.file()) as pdf, pdf.open_outline() as outline:
        assert [item.title for item in outline.root] == NAMES


def test_rich_and_markdown_read_a_value(market):
    web = market("{{ suits.sun.text | rich }}\n\n{{ '*so*' | markdown }} {{ '*not*' }}").build().web
    assert "Sell for <strong>1</strong> <svg" in web.source
    assert "<em>so</em> *not*" in web.source


def test_a_picture_has_its_width_and_is_stored_once(market):
    red = as_png(Image.new("RGB", (800, 400), "#ff0000"))
    game = market('![Board](my%20red.png "2in")\n\n' * 2, files={"manual/my red.png": red}).build()
    [page] = page_images(game.file())
    assert {colour: n for n, colour in page.getcolors(1 << 20)}[255, 0, 0] == pytest.approx(
        2 * 144 * 72, 0.04
    )
    assert game.text.count("Board") == 2
    assert game.web.source.count("data:image/") == 1
    with opened(game.file()) as pdf:
        assert len(streams(pdf, "/Image")) == 1


def bars(game, name="manual-a4.pdf"):
    """The widths of the black bars on the line that has most of them, in thousandths of a 24 pt em."""
    page = page_images(game.file(name), 300)[0].convert("L").point(lambda level: level < 20)
    rows = (page.crop((0, y, page.width, y + 1)).tobytes() for y in range(page.height // 6, page.height // 2))
    return max(([len(run) * 10 for run in row.split(b"\0") if len(run) > 15] for row in rows), key=len)


@pytest.mark.parametrize(("kind", "bold"), [("ttf", 200), ("otf", 200), ("variable", 440)])
def test_each_kind_of_font_is_drawn_and_embedded(market, kind, bold):
    font = {f"fonts/bars.{'otf' if kind == 'otf' else 'ttf'}": bar_font("Bars", {"a": 700}, kind)}
    game = market(
        "---\nfont: Bars\nheading_font: serif\nfont_size: 24\n---\naaaa **aaaa**", files=font
    ).build()
    assert bars(game) == pytest.approx([200] * 4 + [bold] * 4, abs=15)
    assert "aaaa aaaa" in game.text
    with opened(game.file()) as pdf:
        described = [
            o for o in pdf.objects if hasattr(o, "keys") and o._type_name == "dictionary" and "/FontName" in o
        ]
        assert any("Bars" in str(font.FontName) for font in described)
        assert all("/FontFile2" in font or "/FontFile3" in font for font in described)


def test_a_fallback_font_supplies_a_missing_character(market):
    font = {"fonts/bars.ttf": bar_font("Bars", {"雪": 700})}
    assert "snow 雪" in market("snow 雪", "fallback_fonts: [Bars]\n", font).build().text
