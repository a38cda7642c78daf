"""Times the preview from saving one card's change to its new pixels in Chromium.

Usage: python bench/preview.py [CARDS]
It needs the `dev` extra, and `chromium` and `chromedriver` on PATH.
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

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

SAVES = 15
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1440,900"""
WORDS = "draw two cards then discard one from your hand and take a coin for each rival who passes"
LAYOUT = """\
<svg xmlns="http://www.w3.org/2000/svg" width="2.5in" height="3.5in"
     viewBox="0 0 180 252" font-family="serif">
  <rect x="-9" y="-9" width="198" height="270" fill="#2f6690"/>
  <rect x="9" y="9" width="162" height="234" rx="8" fill="white"/>
  <text x="18" y="18" width="144" height="24" font-size="15" min-font-size="8">{{ card.name }}</text>
  <circle cx="90" cy="86" r="34" fill="#d9a441"/>
  <text x="18" y="130" width="144" height="104" font-size="10" min-font-size="7">{{ card.text | rich }}</text>
</svg>
"""
# Notes the time of the first frame after the first card's new picture has been decoded.
WATCH = """
const image = document.querySelector("#cards img");
window.shown = new Promise((done) => image.addEventListener("load", async () => {
  await image.decode();
  requestAnimationFrame(() => setTimeout(() => done(Date.now())));
}, { once: true }));
"""


def write_project(root: Path, cards: int) -> Path:
    rng = random.Random(1)
    rows = [f"c{n},Card {n},**Play:** {' '.join(rng.choices(WORDS.split(), k=35))}." for n in range(cards)]
    for name, text in {
        "layouts/face.svg": LAYOUT,
        "cards/deck.yaml": "format: 1\nname: Bench\nlayout: face.svg\ncards: [{table: deck.csv}]\n",
        "cards/deck.csv": "\n".join(["id,name,text", *rows, ""]),
    }.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root / "cards/deck.csv"


def chromium() -> webdriver.Chrome:
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        sys.exit(__doc__)
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.name == "posix" and os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def measure(table: Path) -> list[float]:
    """Milliseconds for each save of a change to the last cell of the table's first card."""
    header, first, rest = table.read_text(encoding="utf-8").split("\n", 2)
    command = [sys.executable, "-m", "deckwright", "preview", "--port", "0", "--no-open"]
    times = []
    with subprocess.Popen(command, cwd=table.parents[1], stdout=subprocess.PIPE, text=True) as server:
        try:
            with chromium() as browser:
                browser.get(server.stdout.readline().split()[-1])
                for save in range(SAVES):
                    WebDriverWait(browser, 120).until(lambda b: b.find_elements("css selector", ".good"))
                    time.sleep(0.5)
                    browser.execute_script(WATCH)
                    start = time.time()
                    table.write_text(f"{header}\n{first} {save}\n{rest}", encoding="utf-8")
                    times.append(browser.execute_script("return window.shown") - start * 1000)
        finally:
            server.terminate()
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        times = measure(write_project(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 320))
    print(f"save to pixels: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
