"""The private names of libraries that Deckwright uses. A failure here means that the library has changed."""

import io

import jinja2
import pikepdf
import pytest
from cairosvg.surface import TAGS

from deckwright.display.cairo import CairoPath, cairocffi
from deckwright.pdf.reportlab_internals import OpenCanvas, RawObject
from deckwright.templating.jinja_internals import hidden_arguments, template_line
from deckwright.units import Size


def test_jinja_marks_the_filters_that_it_passes_a_first_argument():
    filters = jinja2.Environment().filters
    assert [hidden_arguments(filters[name]) for name in ("join", "map", "sort", "upper")] == [1, 1, 1, 0]


def test_jinja_marks_the_frames_of_a_template(tmp_path):
    (tmp_path / "face.svg").write_text("one\n{{ 1 // zero }}\n")
    template = jinja2.Environment(loader=jinja2.FileSystemLoader(tmp_path)).get_template("face.svg")
    with pytest.raises(ZeroDivisionError) as fault:
        template.render(zero=0)
    where = template_line(fault.value)
    assert (where.file, where.line) == (str(tmp_path / "face.svg"), 2)


def test_cairo_reads_a_packed_path_as_it_was_meant():
    outline = (("M", (1.0, 2.0)), ("L", (3.0, 4.0)), ("C", (5.0, 6.0, 7.0, 8.0, 9.0, 1.0)), ("Z", ()))
    context = cairocffi.Context(cairocffi.ImageSurface(cairocffi.FORMAT_RGB24, 10, 10))
    CairoPath(outline).add_to(context)
    kinds = (
        cairocffi.PATH_MOVE_TO,
        cairocffi.PATH_LINE_TO,
        cairocffi.PATH_CURVE_TO,
        cairocffi.PATH_CLOSE_PATH,
    )
    assert context.copy_path()[:4] == [
        (kind, points) for kind, (_, points) in zip(kinds, outline, strict=True)
    ]


def test_cairosvg_has_a_function_for_each_shape_that_it_is_given():
    assert all(callable(TAGS[tag]) for tag in ("path", "circle", "ellipse", "line"))


def test_reportlab_takes_raw_objects_and_what_a_press_file_declares():
    def stream(content, keys=b""):
        return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (keys, len(content), content)

    canvas = OpenCanvas(Size(100, 200))
    form = RawObject(stream(b"0 0 5 5 re f", b"/Type/XObject/Subtype/Form/BBox[0 0 9 9]"))
    canvas.show_form(canvas.reserve(form))
    canvas.declare_pdfx("PDF/X-1:2001", "/S/GTS_PDFX")
    with pikepdf.open(io.BytesIO(canvas.finish(stream, [form.body]))) as pdf:
        (page,) = pdf.pages
        (shown,) = page.Resources.XObject.values()
        assert shown.read_bytes() == b"0 0 5 5 re f"
        assert b"Tf" not in page.Contents.read_bytes()
        assert not page.Resources.get("/Font", {}).keys()
        assert pdf.docinfo.GTS_PDFXVersion == "PDF/X-1:2001"
        assert pdf.Root.OutputIntents[0].S == "/GTS_PDFX"
