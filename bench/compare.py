"""Times a build from cold beside Typst, which sets the same cards.

Usage: python bench/compare.py sheets|png CARDS [RUNS]
It needs Linux, the `bench` extra, and the DejaVu fonts. The last line is Deckwright's time over Typst's.
"""

import sys
import tempfile
from pathlib import Path

from measuring import BUILD, Cost, measure, report, write_project

TARGETS = {"sheets": "home", "png": "png"}
TYPST = """
import sys, typst
sheets = sys.argv[1] == "sheets"
typst.compile(
    "layouts/cards.typ", output="out/cards.pdf" if sheets else "out/{0p}.png", ppi=300,
    sys_inputs={"job": "A" if sheets else "B", "csv": open("cards/deck.csv").read()},
    font_paths=["fonts"], ignore_system_fonts=True,
)
"""


def one_pair(job: str, cards: int) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        theirs, ours = (write_project(Path(folder, name), cards) for name in ("typst", "deck"))
        return measure([sys.executable, "-c", TYPST, job], theirs), measure(
            [*BUILD, "-t", TARGETS[job]], ours
        )


def compare(job: str, cards: int, runs: int = 5) -> None:
    report(("Typst", "Deckwright"), [one_pair(job, cards) for _ in range(runs)])


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    compare(sys.argv[1], *map(int, sys.argv[2:]))
