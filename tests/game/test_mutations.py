"""Whatever is done to a game file or table, the result is a game or a located error."""

import random
import re

import pytest
from support import REPOSITORY

CARDS = REPOSITORY / "tests/example/cards"
GAME = re.sub(r"market/\w+\.svg", "face.svg", (CARDS / "market.yaml").read_text(encoding="utf-8"))
GAME += """\
edit: [{cards: {id: sun-1}, set: {name: First, count: 2}}, {cards: {rank: 2}, remove: true}]
naming: "{{ suit.name }} {{ rank.name }}"
components: {coin: {count: 5, size: 1in, layout: face.svg}}
rulings: {ties: {text: Share the win.}}
press: {cmyk: {"#c33": [0, 90, 80, 0]}}
"""
WORDS = [
    "null",
    "[]",
    "{}",
    "[[a]]",
    "{a: {b: 1}}",
    "[null]",
    '""',
    "-1",
    "0",
    "1.5",
    "true",
    "all",
    "1..3",
    "3..1",
]
WORDS += ["id", "name", "suit", "rank", "role", "count", "cards", "each", "table", "back", "value", "extends"]
WORDS += ["", ",", ";", '"', "\n", "\t", ": ", "#", "*a", "&a", "<<", "é", "\0", "9" * 400, "../x", "1,5"]


def mutated(text, dice):
    parts = re.split(r"(\{[^{}]*\}|\[[^\[\]]*\])" if dice.random() < 0.3 else r"([\w./]+)", text)
    for _ in range(dice.randint(1, 3)):
        parts[dice.randrange(dice.random() < 0.9, len(parts), 2)] = dice.choice(WORDS)
    return "".join(parts)


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_game_loads_or_has_a_located_error(load, seed):
    dice, table = random.Random(seed), (CARDS / "events.csv").read_text(encoding="utf-8")
    for _ in range(100):
        files = {"cards/game.yaml": GAME, "cards/events.csv": table, "manual/market.md": ""}
        name = dice.choice(["cards/game.yaml", "cards/game.yaml", "cards/events.csv"])
        files[name] = mutated(files[name], dice)
        game, findings = load("", files)
        assert game or any(finding.severity == "error" for finding in findings), files[name]
        assert all(finding.where and finding.where.line for finding in findings), files[name]
