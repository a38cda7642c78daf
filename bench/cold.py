"""Times a build from cold beside Typst, which sets the same cards.

Usage: python bench/cold.py sheets|png CARDS [RUNS]
It needs Linux, the `bench` extra, and the DejaVu fonts.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

DECK = Path(__file__).resolve().parent / "deck"
SUITS = ("sun", "moon", "leaf", "wave", "flame", "gear")
SYLLABLES = "al bro cin dar eth fol gar hin is kor lum mar nel os pra ren sul tar ven wyn"
WORDS = """take give trade keep show hide place pass a the one two all every that another card cards coin
    hand pile row turn round neighbour leader score cost first last if when then or and to from for with"""
TYPST = """
import sys, typst
sheets = sys.argv[1] == "sheets"
typst.compile(
    "layouts/cards.typ", output="out/cards.pdf" if sheets else "out/{0p}.png", ppi=300,
    sys_inputs={"job": "A" if sheets else "B", "csv": open("cards/deck.csv").read()},
    font_paths=["fonts"], ignore_system_fonts=True,
)
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    megabytes_written: float


def table(cards: int) -> str:
    """Cards that all differ, each with 20 to 45 words, of which one is bold."""
    chance = random.Random(0)
    rows = ["id,name,suit,value,text"]
    for number in range(cards):
        name = " ".join("".join(chance.sample(SYLLABLES.split(), 2)).title() for _ in range(2))
        words = chance.choices(WORDS.split(), k=chance.randint(19, 44))
        words.insert(chance.randrange(len(words)), f"**{chance.choice(WORDS.split())}**")
        rows.append(f"c{number},{name},{chance.choice(SUITS)},{chance.randint(1, 9)},{' '.join(words)}.")
    return "\n".join(rows) + "\n"


def measure(command: list[str], cards: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(DECK, Path(folder, "deck"))
        (root / "cards/deck.csv").write_text(table(cards), encoding="utf-8")
        for name in ("fonts", "out"):
            (root / name).mkdir()
        for font in ("DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"):
            shutil.copy(next(Path("/usr/share/fonts").rglob(font)), root / "fonts")
        began = time.perf_counter()
        _, failed, usage = os.wait4(subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL).pid, 0)
        seconds = time.perf_counter() - began
        if failed:
            sys.exit("the build failed")
        written = sum(file.stat().st_size for file in root.glob("out/**/*.p[dn][fg]"))
        return Cost(seconds, usage.ru_maxrss / 1024, written / 1e6)


def compare(job: str, cards: int, runs: int = 5) -> None:
    target = ["home", "--paper", "letter"] if job == "sheets" else ["png"]
    ours, typst = [], []
    for _ in range(runs):
        typst.append(measure([sys.executable, "-c", TYPST, job], cards))
        ours.append(measure([sys.executable, "-m", "deckwright", "build", "-o", "out", "-t", *target], cards))
    for name, costs in (("Typst", typst), ("Deckwright", ours)):
        seconds, memory, written = (statistics.median(column) for column in zip(*costs, strict=True))
        print(f"{name:<11}{seconds:6.2f} s{memory:6.0f} MiB{written:7.2f} MB")
    ratios = [mine.seconds / theirs.seconds for mine, theirs in zip(ours, typst, strict=True)]
    print(f"Deckwright takes {statistics.median(ratios):.2f} times as long")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in ("sheets", "png"):
        sys.exit(__doc__)
    compare(sys.argv[1], *map(int, sys.argv[2:]))
