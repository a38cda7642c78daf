"""Whatever is done to a project's files, the result is a build or a located error."""

import random
import re
import shutil

import pytest
from support import REPOSITORY

import deckwright

EXTRA = """
<style>.a { fill: url(#g); stroke: #123; stroke-dasharray: 2 1 } text { font: italic 9px/1.1 serif }</style>
<defs><linearGradient id="g" x2="1" gradientTransform="rotate(20)"><stop offset="0" stop-color="red"/>
<stop offset="1" stop-color="blue"/></linearGradient><clipPath id="c"><circle cx="90" cy="90" r="20"/></clipPath>
<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><symbol id="s" viewBox="0 0 9 9"><path d="M0 0a4 4 0 1 0 8 8q1 2 3 4z"/></symbol></defs>
<g transform="translate(3 4) scale(0.9)" clip-path="url(#c)" opacity="0.8"><rect class="a" x="70" y="70" width="40" height="40" rx="3"/></g>
<use href="#s" x="30" y="180" width="9" height="9" filter="url(#f)"/><polygon points="40 200 50 200 45 210" stroke="red" stroke-width="2"/>
<text x="40" y="220" letter-spacing="1" font-weight="700">a<tspan dx="2" dy="1" font-size="80%">{{ rules.at(2).hand }}</tspan></text>
</svg>"""
MANUAL = """
## More {#more}

A [link](#more), `code`, **bold** and [coin].

1. One
   - Two

| A | B |
|---|--:|
| {{ game.name }} | {{ game.copies }} |

> A callout.

![A sun](../layouts/market/sun.svg)
"""
WORDS = [
    "",
    " ",
    "0",
    "-1",
    "1e-9",
    "9999999",
    "1e400",
    "nan",
    "50%",
    "0.0001",
    "none",
    "inherit",
    "auto",
    "é",
    "\0",
]
WORDS += [
    "<",
    ">",
    "&",
    '"',
    "{{",
    "}}",
    "{%",
    "#",
    "|",
    "\n",
    "*",
    "[",
    "(",
    "url(#g)",
    "g",
    "c",
    "s",
    "f",
    "龍",
]
FILES = ["layouts/market/face.svg"] * 4 + ["manual/market.md"] * 3
FILES += ["layouts/market/coin.svg", "layouts/market/back.svg", "cards/market.yaml", "cards/events.csv"]


def mutated(text, dice):
    parts = re.split(r"([\w.%-]+)", text)
    for _ in range(dice.randint(1, 3)):
        parts[dice.randrange(dice.random() < 0.85, len(parts), 2)] = dice.choice(
            dice.choice([WORDS, parts[1::2]])
        )
    return "".join(parts)


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_project_builds_or_has_a_located_error(tmp_path, seed):
    root, dice = shutil.copytree(REPOSITORY / "tests/example", tmp_path / "p"), random.Random(seed)
    clean = {name: (root / name).read_text(encoding="utf-8") for name in FILES}
    clean["layouts/market/face.svg"] = clean["layouts/market/face.svg"].replace("</svg>", EXTRA)
    clean["manual/market.md"] += MANUAL
    options = deckwright.Options(papers=("a4",), only=("id=sun-1",))
    for turn in range(25):
        name = dice.choice(FILES)
        files = clean | ({name: mutated(clean[name], dice)} if turn else {})
        for file, text in files.items():
            (root / file).write_bytes(text.encode())
        targets = (
            ["manual"] if name.startswith("manual") else ["home", "svg", dice.choice(["png", "drivethru"])]
        )
        report = deckwright.build(root=root, targets=targets, options=options)
        assert report.ok or turn, report.findings
        assert bool(report.files) == report.ok, files[name]
        errors = [f for f in report.findings if f.severity == "error" and "--only" not in f.message]
        assert all(finding.where and finding.where.line for finding in errors), (errors, files[name])
