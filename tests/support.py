"""What the tests share: small projects on disk, the command line, and PDFs read back."""

import contextlib
import io
import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pypdfium2
from click.testing import CliRunner

REPOSITORY = Path(__file__).resolve().parents[1]


def svg(body, root=""):
    """A poker layout in points. `body` starts on line 2."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="2.5in" height="3.5in" viewBox="0 0 180 252" {root}>\n'
        f"{body}\n</svg>\n"
    )


NAME_LAYOUT = svg('<text x="90" y="126" font-size="14" text-anchor="middle">{{ card.name }}</text>')


def write(root, files):
    """Write files, given as a mapping of relative paths to text or bytes."""
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
    return Path(root)


def make_game(root, body="cards: [{name: One}]", layout=NAME_LAYOUT, files=None):
    """A project with the game `game`. `body` starts on line 4 of cards/game.yaml."""
    game = "format: 1\nname: Test Game\nlayout: face.svg\n" + textwrap.dedent(body).lstrip("\n")
    return write(root, {"cards/game.yaml": game, "layouts/face.svg": layout, **(files or {})})


def run(root, *arguments):
    """Run the command line in a project. A traceback fails the test."""
    from deckwright.cli import main

    with contextlib.chdir(root):
        return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def python(root, code, **options):
    """Run code in a process of its own."""
    return subprocess.run(
        [sys.executable, "-c", code], cwd=root, capture_output=True, encoding="utf-8", **options
    )


def check(root, *arguments):
    """The result of `check --json`."""
    return json.loads(run(root, "check", "--json", *arguments).stdout)


def build(root, *arguments):
    """Run `build`, which must succeed, and give the output folder."""
    result = run(root, "build", *arguments)
    assert result.exit_code == 0, result.output
    return Path(root, "build")


def _pages(pdf):
    with contextlib.closing(pypdfium2.PdfDocument(pdf if isinstance(pdf, bytes) else str(pdf))) as document:
        yield from document


def page_images(pdf, dpi=72):
    """Each page of a PDF, given as a path or bytes, as an RGB picture."""
    return [page.render(scale=dpi / 72).to_pil().convert("RGB") for page in _pages(pdf)]


def page_texts(pdf):
    return [page.get_textpage().get_text_range() for page in _pages(pdf)]


def as_png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
