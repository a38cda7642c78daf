"""Follows docs/tutorial.md from top to bottom."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
import urllib.request

from PIL import Image, ImageChops, ImageStat
from support import REPOSITORY, page_texts, run

FILES = REPOSITORY / "docs/tutorial"
PAGE = (REPOSITORY / "docs/tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)


def preview(folder):
    command = [sys.executable, "-m", "deckwright", "preview", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            address = next(
                filter(None, (re.search(rb"http://127.0.0.1:\d+/", line) for line in server.stdout))
            )
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address[0].decode(), timeout=30) as page:
                assert b"<html" in page.read()
        finally:
            server.terminate()


def follow(folder, line):
    """Carry out one command, and give the folder that it ends in."""
    program, *words = [word for word in shlex.split(line) if word != "-r"]
    paths = [folder / word for word in words]
    if program == "cd":
        return paths[0]
    if program == "cp":
        for path in paths[:-1]:
            (shutil.copytree if path.is_dir() else shutil.copy)(path, paths[-1] / path.name)
    elif program == "rm":
        for path in paths:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    elif line == "deckwright preview":
        preview(folder)
    else:
        result = run(folder, *words)
        assert (program, result.exit_code) == ("deckwright", 0), result.output
        assert "warning[" not in result.output
    return folder


def test_the_tutorial_works(tmp_path):
    shutil.copytree(FILES, tmp_path / "docs/tutorial")
    folder = tmp_path
    for kind, text in BLOCKS:
        if kind == "sh":
            for line in text.splitlines():
                folder = follow(folder, line)
        elif kind == "diff":
            old, new = ("".join(re.findall(rf"^\{sign}(.*\n)", text, re.MULTILINE)) for sign in "-+")
            game = folder / "cards/game.yaml"
            game.write_text(game.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        elif kind == "text":
            assert text in (folder / "build/game/home/game-changes.txt").read_text(encoding="utf-8")

    for name in re.findall(r"`((?:build|releases)/.*?)`", PAGE):
        assert (folder / name).is_file(), name
    reprint, french = (
        "".join(page_texts(folder / f"build/{g}/home/{g}-home-a4.pdf")) for g in ("game", "french")
    )
    assert ("Widow’s Wager" in reprint, "Herring Lass" in reprint) == (True, False)
    assert ("La Harengère" in french, "Herring Lass" in french) == (True, False)


def test_the_excerpts_are_in_the_files():
    sources = [*FILES.glob("cards/*.yaml"), FILES / "layouts/face.svg"]
    words = " ".join(" ".join(path.read_text(encoding="utf-8") for path in sources).split())
    for kind, text in BLOCKS:
        assert kind not in ("yaml", "xml") or " ".join(text.split()) in words


def test_the_script_paints_the_pictures():
    painted = runpy.run_path(str(FILES / "paint.py"))["picture"]("skerry-light", "lighthouse", "night")
    with Image.open(FILES / "layouts/art/skerry-light.jpg") as kept:
        assert max(ImageStat.Stat(ImageChops.difference(painted, kept)).mean) < 4
