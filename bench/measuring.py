"""What the benchmarks share: a deck of any length, and the cost of a command. It needs Linux."""

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

BUILD = (sys.executable, "-m", "deckwright", "build", "--out", "out", "--paper", "letter")
DECK = Path(__file__).resolve().parent / "deck"
SUITS = ("sun", "moon", "leaf", "wave", "flame", "gear")
SYLLABLES = "al bro cin dar eth fol gar hin is kor lum mar nel os pra ren sul tar ven wyn"
WORDS = """take give trade keep show hide place pass a the one two all every that another card cards coin
    hand pile row turn round neighbour leader score cost first last if when then or and to from for with"""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    mebibytes: float  # of the largest process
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


def write_project(root: Path, cards: int) -> Path:
    shutil.copytree(DECK, root)
    (root / "cards/deck.csv").write_text(table(cards), encoding="utf-8")
    for name in ("fonts", "out"):
        (root / name).mkdir()
    for font in ("DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"):
        shutil.copy(next(Path("/usr/share/fonts").rglob(font)), root / "fonts")
    return root


def measure(command: Sequence[str], root: Path) -> Cost:
    """The cache lies in the project, so the first run there is cold."""
    environment = {**os.environ, "XDG_CACHE_HOME": str(root / "cache")}
    with (log := root / "log.txt").open("wb") as output:
        began = time.perf_counter()
        child = subprocess.Popen(command, cwd=root, env=environment, stdout=output, stderr=output)
        _, failed, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
    written = sum(file.stat().st_size for file in root.glob("out/**/*.p[dn][fg]"))
    if failed or not written:
        sys.exit(f"{log.read_text(encoding='utf-8')}\nthe build failed")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, written / 1e6)


def report(names: tuple[str, str], pairs: Sequence[tuple[Cost, Cost]]) -> None:
    """Each side's medians, and then the median ratio of wall times: the second over the first."""
    for name, costs in zip(names, zip(*pairs, strict=True), strict=True):
        seconds, processor, memory, written = map(statistics.median, zip(*costs, strict=True))
        print(f"{name:<11}{seconds:7.2f} s{processor:7.2f} s of processor{memory:6.0f} MiB{written:8.2f} MB")
    print(f"{statistics.median(second.seconds / first.seconds for first, second in pairs):.2f}")
