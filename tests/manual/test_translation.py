"""A manual in another language."""

import ast
import json
import re

from pdfs import opened
from support import REPOSITORY

from deckwright.manual.settings import fixed_words

PARTS = """\
## 1 {.rules}

1. {#a} {{ see('a', page=true) }} {{ by_players('hand') }} {{ 3 | words }} {{ 40 | words }}

{{ components() }}

{{ setup() }}

{{ setup_picture(3) }}

{{ setup_table() }}

{{ cards(back('sun-1')) }}

::: tip
1
:::
"""


def test_the_list_holds_every_phrase_in_the_source():
    trees = (ast.parse(path.read_text("utf-8")) for path in REPOSITORY.glob("src/**/*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args)
    said = (call.args[0] for call in calls if re.search(r"(^|\.)_?word$", ast.unparse(call.func)))
    phrases = {node.value for node in said if isinstance(node, ast.Constant)}
    assert len(phrases) > 100 and phrases - set(fixed_words()) == set()


def test_no_english_is_left_in_the_manual_or_the_kit(market):
    hidden = {it: re.sub(r"(\{\w+\})|[A-Za-z]+", lambda found: found[1] or "жж", it) for it in fixed_words()}
    words = "".join(f"{json.dumps(english)}: {json.dumps(it)}\n" for english, it in hidden.items())
    manual = f"---\nlanguage: ru\nwords: ru.yaml\ncontents: true\n---\n{PARTS}"
    game = market(manual, files={"manual/ru.yaml": words}).build("-t", "manual", "-t", "kit", "--paper", "a4")
    files = [path for path in game.root.rglob("*") if path.suffix in (".yaml", ".csv", ".svg")]
    own = " ".join(path.read_text("utf-8") for path in files if "manual" not in path.parts[-2:]).lower()
    page = game.web.text + " ".join(game.web.values("aria-label"))
    printed = set(re.findall("[a-z]+", f"{game.text} {page} {' '.join(game.pages('kit-a4.pdf'))}".lower()))
    assert {word for word in printed if word not in own} <= {"mm", "cm", "in"}
    assert not re.search("Deal|Shuffle|forty|players", game.text)


def test_a_translation_may_change_the_order(market):
    settings = """\
---
language: de
contents: true
words:
  Contents: Inhalt
  rule: Regel
  cards: Karten
  "{kind} {cards}": "{cards} der Art {kind}"
  "the {name}": "{name}"
  "Shuffle {pile}.": "{pile} mischen."
---
"""
    game = market(settings + PARTS).build()
    for text in (game.text, game.web.text):
        assert [
            it for it in ("Inhalt", "Regel 1.1", "24 Karten der Art Goods", "deck mischen.") if it not in text
        ] == []
    assert game.web.values("lang") == ["de"]
    with opened(game.file()) as pdf:
        assert pdf.Root.Lang == "de"
