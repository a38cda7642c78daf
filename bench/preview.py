"""Times the preview from saving one card's change to its new pixels in Chromium, with 320 cards.

Usage: python bench/preview.py [SAVES]
It needs Linux, the `dev` extra, the DejaVu fonts, and `chromium` and `chromedriver` on PATH.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from measuring import DECK, table, write_project
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-proxy-server --window-size=1440,900"""
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SETTLED = """
const images = [...document.querySelectorAll("#cards img")];
const waiting = (image) => !image.complete && Math.abs(image.getBoundingClientRect().top) < innerHeight;
return document.body.ariaBusy === "false" && !images.some(waiting);
"""
# Notes the time of the first frame after the card's new picture has been decoded.
WATCH = """
const image = document.querySelector(arguments[0]);
window.shown = new Promise((done) => image.addEventListener("load", async () => {
  await image.decode();
  requestAnimationFrame(() => setTimeout(() => done(Date.now())));
}, { once: true }));
"""


class Job(NamedTuple):
    game: str
    card: str
    file: Path
    edited: Callable[[int], str]  # the file's text, different for each number


def spreadsheet(root: Path) -> Job:
    """The text-heavy deck of compare.py. A row in the middle of its table is changed."""
    write_project(root, 320)
    text = table(320)
    return Job("deck", "c160", root / "cards/deck.csv", lambda n: text.replace(".\nc161,", f" {n}.\nc161,"))


def illustrated(root: Path) -> Job:
    """The Badger Deck. A court card is renamed in its game file."""
    for folder in ("cards", "layouts", "fonts", "manual"):
        shutil.copytree(DECK.parents[1] / folder, root / folder)
    file = root / "cards/badger.yaml"
    text, old = file.read_text(encoding="utf-8"), "creature: serpent"
    return Job("badger", "hearts-monster", file, lambda n: text.replace(old, f"{old}, name: Wyrm {n}"))


def chromium() -> webdriver.Chrome:
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        sys.exit(__doc__)
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in [*FLAGS.split(), OFFLINE] + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def cpu_milliseconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def measure(browser: webdriver.Chrome, job: Job, saves: int) -> None:
    """Saves come first after the checks have ended, and then at moments spread across the checks."""
    job.file.write_text(job.edited(0), encoding="utf-8")
    command = [sys.executable, "-m", "deckwright", "preview", job.game, "--port", "0", "--no-open"]
    image = f'[data-id="{job.card}"] img'

    def settle() -> None:
        time.sleep(0.5)
        WebDriverWait(browser, 300, 0.1).until(lambda _: browser.execute_script(SETTLED))

    def save(number: int) -> tuple[float, float]:
        browser.execute_script(WATCH, image)
        cpu, start = cpu_milliseconds(server.pid), time.time()
        job.file.write_text(job.edited(number), encoding="utf-8")
        shown = browser.execute_script("return window.shown")
        return shown - start * 1000, cpu_milliseconds(server.pid) - cpu

    with subprocess.Popen(command, cwd=job.file.parents[1], stdout=subprocess.PIPE, text=True) as server:
        try:
            browser.get(server.stdout.readline().split()[-1])
            settle()
            browser.execute_script("document.querySelector(arguments[0]).scrollIntoView()", image)
            settle()
            for when, first, wait in (
                ("at rest", 1, lambda n: settle()),
                ("while checking", 1 + saves, lambda n: time.sleep(0.1 + 0.3 * n / saves)),
            ):
                costs = []
                for n in range(saves):
                    wait(n)
                    costs.append(save(first + n))
                wall, cpu = zip(*costs, strict=True)
                print(
                    f"{job.game:<7}{when:<15} median {statistics.median(wall):4.0f} ms, "
                    f"slowest {max(wall):4.0f} ms, the server's CPU {statistics.mean(cpu):4.0f} ms"
                )
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for make in (spreadsheet, illustrated):
            measure(browser, make(Path(folder, make.__name__)), int(sys.argv[1]) if sys.argv[1:] else 15)
