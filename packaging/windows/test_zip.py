"""Takes the Windows zip through a designer's first evening. On Linux it runs under Wine."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import urllib.request
from pathlib import Path

import pypdfium2
import pytest

ZIP = Path(__file__).resolve().parents[2] / "dist/Deckwright-windows.zip"
WINE = [] if os.name == "nt" else ["wine"]
# Extensions written in Rust ask for random bytes by a name that Wine 8 lacks.
RANDOM_BYTES = """
int __stdcall SystemFunction036(void *, unsigned long);
__declspec(dllexport) int __stdcall ProcessPrng(void *data, unsigned long long size) {
    return SystemFunction036(data, size) & 1;
}
"""
# Holds a file as PDF viewers do, so that others may only read it, and runs a command meanwhile.
VIEWER = (
    "import _winapi as w, subprocess, sys; w.CreateFile({!r}, w.GENERIC_READ, 1, 0, w.OPEN_EXISTING, 0, 0);"
    "sys.exit(subprocess.call(sys.argv[1:]))"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Mes jeux d'été & co")
    shutil.unpack_archive(ZIP, folder)
    with pytest.MonkeyPatch.context() as patch:
        if WINE:
            start_wine(tmp_path_factory.mktemp("wine"), folder, patch)
        yield folder
        stop_all()


def start_wine(prefix, folder, patch):
    """Two gaps in Wine 8 are mended, in this copy only."""
    patch.setenv("WINEPREFIX", str(prefix))
    patch.setenv("WINEDEBUG", "-all")
    patch.setenv("WINEDLLOVERRIDES", "mscoree=;mshtml=;winedbg.exe=d;winebrowser.exe=d;winemenubuilder.exe=d")
    patch.setenv("LC_ALL", "C.UTF-8")
    subprocess.run(
        ["wine", "winecfg", "-v", "win10"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-o", library, "-x", "c", "-", "-ladvapi32"]
    subprocess.run(compiler, input=RANDOM_BYTES.encode(), check=True)
    (folder / "Deckwright/python/DLLs/_wmi.pyd").unlink()


def stop_all():
    if WINE:
        subprocess.run(["wineserver", "--kill"])
        subprocess.run(["wineserver", "--wait"])


@contextlib.contextmanager
def started(folder, program, *arguments):
    command = [*WINE, folder / "Deckwright" / program, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, encoding="utf-8", errors="replace", **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None and not WINE:
                subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)])
            stop_all()


def run(folder, *arguments, program="deckwright.exe", status=0):
    with started(folder, program, *arguments) as process:
        output, _ = process.communicate(timeout=900)
    assert process.returncode == status, output
    return output


def fetch(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=120) as reply:
        return reply.read()


def address_of(preview):
    said = ""
    for line in preview.stdout:
        said += line
        if address := re.search(r"http://127\.0\.0\.1:\d+/", line):
            return address[0]
    pytest.fail(said)


def assert_shows_cards(address):
    """Gives all that the page was told."""
    view = {"revision": "", "busy": True}
    while view["busy"] or not (view["pieces"] or view["broken"]):
        view = json.loads(fetch(f"{address}view?after={view['revision']}")) or view
    assert not view["broken"], view["findings"]
    picture = next(iter(view["pieces"][0]["sides"].values()))
    assert fetch(f"{address}pictures/{picture}-400.png").startswith(b"\x89PNG")
    return json.dumps(view, ensure_ascii=False)


def test_a_new_game_builds_every_target(folder):
    run(folder, "new", "Jeu à moi")
    run(folder, "build", "Jeu à moi/cards/game.yaml", "-t", "all", "--strict", "--out", "Prêt à tirer")
    out = folder / "Prêt à tirer/game"
    assert {"home", "bw", "drivethru", "manual", "png", "tts"} <= {path.name for path in out.iterdir()}
    with pypdfium2.PdfDocument(out / "home/game-home-a4.pdf") as sheets:
        assert "sheet 1 of" in sheets[0].get_textpage().get_text_range()


def test_a_large_game_builds_in_two_processes(folder):
    run(folder, "new", "Renommée", "--from", "renown")
    run(folder, "build", "Renommée/cards/renown.yaml", "--jobs", "2", "--paper", "a4", "--out", "Grand")
    assert (folder / "Grand/renown/drivethru/renown-drivethru.pdf").stat().st_size > 100_000


def test_a_file_that_a_viewer_holds_open_is_named(folder):
    run(folder, "new", "Tenu")
    build = ("build", "Tenu/cards/game.yaml", "-t", "bw", "--paper", "a4", "--out", "Tenu/build")
    run(folder, *build)
    sheets = "Tenu/build/game/bw/game-bw-a4.pdf"
    before = (folder / sheets).read_bytes()
    viewer = VIEWER.format(sheets)
    output = run(
        folder, "-c", viewer, r"Deckwright\deckwright.exe", *build, program="python/python.exe", status=1
    )
    assert re.search(r"game-bw-a4\.pdf` could not be written.*close any program", output, re.DOTALL)
    assert (folder / sheets).read_bytes() == before


def test_every_part_has_its_licence(folder):
    licences = folder / "Deckwright/Licences"
    names = {path.name.lower() for path in licences.iterdir() if path.is_dir() and any(path.iterdir())}
    packages = (folder / "Deckwright/python/Lib/site-packages").glob("*.dist-info")
    assert {"python", "cairo", *(path.name.split("-")[0].lower() for path in packages)} <= names


def test_a_double_click_opens_the_starter_in_the_preview(folder):
    with started(folder, "Open Deckwright.exe") as preview:
        assert_shows_cards(address_of(preview))
    assert (folder / "Deckwright/My first game/cards/game.yaml").is_file()


def test_a_dropped_spreadsheet_becomes_a_project_in_the_preview(folder):
    table = "Nom;Coût;Texte\r\nÉlan;2;Piochez une carte.\r\nChêne;3;Gagnez 1 point.\r\n"
    (folder / "Cartes d'été.csv").write_bytes(table.encode("utf-8-sig"))
    with started(folder, "Open Deckwright.exe", "Cartes d'été.csv") as preview:
        assert "Chêne" in assert_shows_cards(address_of(preview))


def test_the_window_waits_after_an_error(folder):
    output = run(folder, "Pas là.xlsx", program="Open Deckwright.exe", status=1)
    assert "Pas là.xlsx" in output
    assert "Press Enter" in output
