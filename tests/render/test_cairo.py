"""cairocffi is loaded in part. That must cover all drawing, and cost other callers nothing."""

from PIL import Image
from support import as_png, make_game, page_texts, python, svg

EVERYTHING = """
<linearGradient id="a"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
<radialGradient id="b" href="#a"/>
<clipPath id="c"><circle cx="90" cy="90" r="40"/></clipPath>
<rect x="30" y="30" width="50" height="50" fill="url(#a)" stroke="url(#b)" stroke-dasharray="2 3"/>
<g clip-path="url(#c)" opacity="0.5" style="mix-blend-mode: multiply" transform="rotate(5)">
  <rect x="60" y="60" width="50" height="50"/><image href="dot.png" x="80" y="80" width="9" height="9"/>
</g>
<text x="30" y="200" font-size="12">Two words</text>
"""


def test_drawing_needs_no_function_that_was_put_off(tmp_path):
    dot = as_png(Image.new("RGB", (60, 60), "green"))
    make_game(tmp_path, layout=svg(EVERYTHING), files={"layouts/dot.png": dot})
    code = (
        "import deckwright; assert deckwright.build(targets='png').ok\n"
        "from deckwright.render import cairo; print(len(cairo._put_off))"
    )
    done = python(tmp_path, code)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 300


def test_another_caller_still_has_all_of_cairo(tmp_path):
    done = python(
        tmp_path,
        "import deckwright.render.raster, cairocffi\n"
        "surface = cairocffi.PDFSurface('own.pdf', 100, 100); context = cairocffi.Context(surface)\n"
        "context.move_to(10, 50); context.show_text('Hello'); surface.finish()\n"
        "assert not hasattr(cairocffi.cairo, 'cairo_unheard_of')",
    )
    assert done.returncode == 0, done.stderr
    assert page_texts(tmp_path / "own.pdf")[0].strip() == "Hello"
