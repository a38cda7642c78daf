"""Markdown as people write it on GitHub."""

import re

import pytest
from PIL import Image, ImageChops
from support import as_png, page_images

RED = {"manual/red.png": as_png(Image.new("RGB", (400, 400), "#ff0000"))}


def main_of(game):
    """The web page's markup, without the attributes that every paragraph has."""
    main = re.search("<main>(.*)</main>", game.web.source, re.DOTALL)[1]
    return main.replace(' dir="auto"', "").replace("\n", "")


def red_box(game):
    red, green, _ = page_images(game.file())[0].split()
    left, top, right, bottom = ImageChops.subtract(red, green).point(lambda level: level > 180).getbbox()
    return right - left, bottom - top


TAGS = """\
<h1 align="center">Title</h1>

<div align="center">

  Centred *words*.

</div>

## Basics

<B>bold</B> <i>slanted</i> <u>lined</u> <del>struck</del> <kbd>key</kbd> 2<sup>nd</sup> H<sub>2</sub>
<font color="navy">blue</font> <span class="x">plain</span> <a href="https://example.com/?a=1&amp;b=2">site</a>

<details><summary>More</summary>
Hidden **no longer**.
</details>

<ol start="3">
  <li>third
    <ul><li>inner</li></ul>
  <li>fourth</li>
</ol>

<table>
  <tr><th>Name<th>Cost
  <tr><td>**Axe**</td><td align="right">3</td></tr>
</table>

| List |
|---|
| <ol><li>one</li><li>two</li></ol> |

<pre>
a   &lt;b&gt;
</pre>

<div style="page-break-after: always;"></div>

Overleaf.
"""


def test_a_tag_with_a_plain_meaning_is_set(market):
    game = market(TAGS)
    assert game.check() == []
    main, pages = main_of(game.build()), game.pages()
    wanted = [
        '<p class="center">Centred <em>words</em>.</p>',
        "<strong>bold</strong> <em>slanted</em> <u>lined</u> <s>struck</s> <code>key</code> 2<sup>nd</sup> H<sub>2</sub>",
        '--own:#000080">blue</span> plain <a href="https://example.com/?a=1&amp;b=2" class="short">site</a>',
        "<p><strong>More</strong></p><p>Hidden <strong>no longer</strong>.</p>",
        "<strong>Axe</strong></td>",
        'right whole">3</td>',
        "1.\xa0one<br>2.\xa0two</td>",
        "a   &lt;b&gt;</pre>",
    ]
    assert [it for it in wanted if it not in main] == []
    assert "3. third inner 4. fourth Name Cost Axe 3" in pages[0]
    assert [("Overleaf" in page, "Centred" in page) for page in pages] == [(False, True), (True, False)]


def test_any_other_tag_keeps_its_words_with_one_warning_a_kind(market):
    game = market(
        '<marquee onclick="x()">one</marquee> <font face="Courier">two</font>\n\n'
        "<marquee>three</marquee> for <Player Name> in [four](a.md) and [five](b.md)\n\n"
        '<script>\nif (a < b) alert("six")\n\nalert()\n</script>\n\n'
        '<div onclick="x()"><span style="color:red;background:url(x)">seven</span></div>'
    )
    assert [(it["code"], it["line"]) for it in game.check()] == [
        ("ignored-markup", n) for n in (1, 1, 3, 3, 5)
    ]
    for text in (game.build().text, game.web.text):
        assert "one two three for <Player Name> in four and five seven" in text
    assert not re.search("onclick|alert|marquee|url|<script|<player", main_of(game), re.IGNORECASE)


def test_a_merged_cell_is_repeated(market):
    game = market('<table><tr><td rowspan="2">Both</td><td>a</td></tr><tr><td>b</td></tr></table>')
    assert [it["code"] for it in game.check()] == ["ignored-markup"]
    assert "Both a Both b" in game.build().text


def test_a_fault_within_an_element_has_its_own_line(market):
    found = market("<div>\n\n<ul>\n<li>fine</li>\n<li>\n\n[a](#gone)\n</li></ul></div> [b](#lost)").check()
    assert [it["line"] for it in found] == [7, 8]


def test_elements_may_not_nest_without_end(market):
    assert [it["code"] for it in market("<div>" * 500 + "x" + "</div>" * 500).check()] == ["limit"]


def test_footnotes_are_numbered_and_end_their_sections(market):
    game = market(
        "## One\n\nFirst[^b] and again[^B].\n\n## Two\n\nSecond[^a].\n\n"
        "[^a]: Note *a*,\ncarried on.\n\n    And on.\n[^b]: Note b.\n[^c]: Unused.\n\nLast."
    )
    assert game.check() == []
    assert (
        "One First1 and again1. 1 Note b. Two Second2. Last. 2 Note a, carried on. And on. 3 Unused."
        in game.build().web.text
    )
    assert "1 Note b. Two" in game.text
    assert '<a href="#-note-a"><sup>2</sup></a>' in game.web.source and "-note-a" in game.web.values("id")


@pytest.mark.parametrize(
    ("source", "size"),
    [
        ("- ![](red.png) 3 gems\n- ![](red.png) 2 rubies", (282, 53)),
        ("Pay ![a gem](red.png) now.", (11, 11)),
        ('<img src="red.png" width="16"> is a gem.', (11, 11)),
        ('<img src="red.png" width="96"> is a gem.', (72, 72)),
        ("![a gem](red.png) is a gem.", (132, 132)),
        ('![a gem](red.png "a tooltip")\nA gem.', (300, 300)),
        (
            '<p align="center"><img src="/red.png?raw=true" height=96> <img src="red.png" height="96px"/></p>',
            (150, 72),
        ),
        ('[![a gem][gem]](https://example.com)\n\n[gem]: red.png "1in"', (72, 72)),
        ('| A |\n|---|\n| <img src="red.png" width="96"><br>a gem |', (72, 72)),
    ],
)
def test_a_picture_among_words_has_a_fitting_size(market, source, size):
    game = market(source, files=RED).build()
    assert red_box(game) == pytest.approx(size, abs=2)
    assert "<svg class=" in main_of(game)


def test_jekylls_marks_are_left_out(market):
    game = market(
        "---\nlayout: page\ntitle: My Rules\n---\n* TOC\n{:toc}\n\n## Parts {:.wide}\n\n- a *die*{:.small}\n- a cup\n"
        "{:.parts}\n\n| A |\n|---|\n| b |\n{: .grid #x }\n\n`{:.kept}`"
    )
    assert [(it["code"], it["line"]) for it in game.check()] == [("ignored-markup", 2)]
    assert re.search(r"My Rules .*Parts 1 Parts a die a cup A b \{:.kept\} 1$", game.build().text)


def test_links_may_use_githubs_ids_and_anchors(market):
    game = market(
        "[a](#1-ties--draws) [b](#Old) [c](#whats-next-1) [d](#-dice) https://example.com/a--b.\n\n"
        "## 1. Ties & draws\n\n<a name=\"old\"></a>\n\n## What's next\n\n## What's next\n\n##Tight\n\n## 🎲 Dice"
    ).build()
    links = ["#1-ties-draws", "#what-s-next", "#what-s-next-2", "#dice", "https://example.com/a--b"]
    assert re.findall('href="(.*?)"', main_of(game)) == links
    assert '<h2 id="tight">' in main_of(game)


def test_emoji_tasks_and_drawings_print(market):
    game = market("- [x] roll :game_die: at 1:100:5,\tthen ⚡\n\n```\n┌──┐\n│a │\n└──┘\n```").build()
    assert "☑ roll 🎲 at 1:100:5, then ⚡" in game.text
    assert "┌──┐" in game.text and 'class="drawing"' in main_of(game)


def test_an_icon_named_x_is_no_ticked_box(market):
    swap = {"icons: {": "icons: {x: market/coin.svg, "}
    main = main_of(market("- [x] is what you paid", swap=swap).build())
    assert 'aria-label="x"' in main and "☑" not in main


def test_words_in_angle_brackets_print_though_the_first_names_a_tag(market):
    game = market('Post the <big blind> on the <table edge>, <a name="here">then <b>deal.')
    assert [finding["code"] for finding in game.check()] == ["ignored-markup"] * 2
    assert "Post the <big blind> on the <table edge>, then deal." in game.build().text


def test_an_icon_within_preformatted_text_is_refused_and_not_dropped(market):
    (finding,) = market("<pre>Pay 1 {{ icon('coin') }}</pre>").check()
    assert finding["code"] == "bad-markdown"
