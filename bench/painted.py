"""Times a deck with a painting on every card, beside what a designer could use instead.

Usage: python bench/painted.py sheets|png|press|again CARDS [RUNS]

Each card has its own 1500 x 2100 JPEG, a blurred shadow and a see-through panel.

  sheets  Letter sheets at 300 dpi, beside Typst and then Ghostscript
  png     an image a card, beside Typst
  press   the DriveThruCards file, beside Typst and then Ghostscript (flat CMYK, with no ink limit)
  again   all three targets after one card's text changes, beside the first such build

It needs what compare.py needs, and Ghostscript. The last line is the second row's time over the first's.
"""

import random
import shutil
import sys
import tempfile
from pathlib import Path

from measuring import BUILD, Cost, measure, report, write_project
from PIL import Image, ImageChops

SIZE = (1500, 2100)
TARGETS = {"sheets": ["home"], "png": ["png"], "press": ["drivethru"], "again": ["home", "drivethru", "png"]}
GHOSTSCRIPT = {
    "sheets": ["-sColorConversionStrategy=LeaveColorUnchanged"],
    "png": [],
    "press": ["-dCompatibilityLevel=1.3", "-r300", "-sColorConversionStrategy=CMYK"],
}
PEER = """
import subprocess, sys, typst
job, *options = sys.argv[1:]
typst.compile(
    "layouts/painted.typ", output="out/{0p}.png" if job == "png" else "cards.pdf", ppi=300,
    sys_inputs={"job": job, "csv": open("cards/deck.csv").read()},
    font_paths=["fonts"], ignore_system_fonts=True,
)
if options:
    common = "-q -o out/cards.pdf -sDEVICE=pdfwrite -dPDFSETTINGS=/prepress -dColorImageDownsampleThreshold=1"
    subprocess.run(["gs", *common.split(), *options, "cards.pdf"], check=True)
"""


def painting(seed: int) -> Image.Image:
    """Clouds of colour with detail at every scale, so that they pack about as a painting does."""
    chance = random.Random(seed)
    picture = Image.frombytes("RGB", (3, 4), chance.randbytes(36))
    for across, contrast in ((12, 70), (50, 40), (190, 24), (750, 12)):
        size = (across, across * 7 // 5)
        noise = Image.frombytes("L", size, chance.randbytes(size[0] * size[1]))
        detail = noise.point([level * contrast // 255 for level in range(256)]).convert("RGB")
        picture = ImageChops.add(
            picture.resize(size, Image.Resampling.BICUBIC), detail, offset=-contrast // 2
        )
    return picture.resize(SIZE, Image.Resampling.BICUBIC)


def write_painted(root: Path, cards: int) -> Path:
    layouts = write_project(root, cards) / "layouts"
    (layouts / "painted.svg").replace(layouts / "face.svg")
    (layouts / "art").mkdir()
    for number in range(cards):
        painting(number + 1).save(layouts / f"art/c{number}.jpg", quality=92)
    return root


def one_pair(job: str, project: Path) -> tuple[Cost, Cost]:
    build = [*BUILD, *(f"--target={target}" for target in TARGETS[job])]
    with tempfile.TemporaryDirectory() as folder:
        ours = shutil.copytree(project, Path(folder, "deck"))
        if job == "again":
            first, table = measure(build, ours), ours / "cards/deck.csv"
            table.write_bytes(table.read_bytes().replace(b"**", b"**twice ", 1))
        else:
            theirs = shutil.copytree(project, Path(folder, "peer"))
            first = measure([sys.executable, "-c", PEER, job, *GHOSTSCRIPT[job]], theirs)
        return first, measure(build, ours)


def compare(job: str, cards: int, runs: int = 1) -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = write_painted(Path(folder, "deck"), cards)
        pairs = [one_pair(job, project) for _ in range(runs)]
    report(("First", "Second") if job == "again" else ("Peer", "Deckwright"), pairs)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    compare(sys.argv[1], *map(int, sys.argv[2:]))
