"""Each rule of the PDF/X checker catches a file that breaks only that rule."""

import io

import pikepdf
import pytest
from pdfs import opened, saved, streams
from PIL import Image
from support import as_png, build, make_game, svg

from deckwright.pdf.conformance import faults

parse = pikepdf.Object.parse


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    layout = svg(
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>'
        '<rect width="50" height="50" fill="url(#g)"/><text x="20" y="90">Words</text>'
        '<image href="art.png" x="99" y="99" width="1" height="1"/>'
    )
    files = {"layouts/art.png": as_png(Image.new("RGB", (8, 8), "navy"))}
    out = build(make_game(tmp_path_factory.mktemp("good"), layout=layout, files=files), "-t", "drivethru")
    return (out / "game/drivethru/game-drivethru.pdf").read_bytes()


def having(pdf, key):
    return next(o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and key in o)


PARTS = {
    "root": lambda pdf: pdf.Root,
    "info": lambda pdf: pdf.docinfo,
    "intent": lambda pdf: pdf.Root.OutputIntents[0],
    "profile": lambda pdf: pdf.Root.OutputIntents[0].DestOutputProfile,
    "page": lambda pdf: pdf.pages[1].obj,
    "contents": lambda pdf: pdf.pages[1].Contents,
    "resources": lambda pdf: pdf.pages[1].Resources,
    "form": lambda pdf: streams(pdf, "/Form")[-1],
    "image": lambda pdf: streams(pdf, "/Image")[0],
    "shading": lambda pdf: having(pdf, "/ShadingType"),
    "function": lambda pdf: having(pdf, "/ShadingType").Function.Functions[0],
    "descriptor": lambda pdf: having(pdf, "/FontFile2"),
}

# The rule, the part of the file, and a key with its new value; or else None and the part's new data.
BREAKS = [
    ("version", "root", "/Version", b"/1.6"),
    ("info", "info", "/GTS_PDFXVersion", b"(PDF/X-4)"),
    ("info", "info", "/Title", b"()"),
    ("info", "info", "/CreationDate", None),
    ("info", "info", "/ModDate", None),
    ("info", "info", "/Trapped", b"(False)"),
    ("info", "info", "/Trapped", b"/Unknown"),
    ("intent", "root", "/OutputIntents", None),
    ("intent", "root", "/OutputIntents", b"[<</S/GTS_PDFX>><</S/GTS_PDFX>>]"),
    ("intent", "root", "/OutputIntents", b"[<</S/GTS_PDFX/Info(a)/OutputConditionIdentifier(FOGRA39)>>]"),
    ("intent", "intent", "/OutputConditionIdentifier", None),
    ("intent", "intent", "/Info", None),
    ("intent", "profile", None, bytes(8) + b"\4\0\0\0prtrCMYK"),
    ("intent", "profile", None, bytes(8) + b"\2\0\0\0mntrRGB "),
    ("boxes", "page", "/TrimBox", None),
    ("boxes", "page", "/ArtBox", b"[9 9 189 261]"),
    ("boxes", "page", "/BleedBox", b"[10 10 180 250]"),
    ("boxes", "page", "/BleedBox", b"[0 0 200 270]"),
    ("colour", "contents", None, b"1 0 0 rg"),
    ("colour", "form", None, b"1 0 0 RG"),
    ("colour", "form", None, b"/DeviceRGB cs"),
    ("colour", "form", None, b"BI /W 1 /H 1 /BPC 8 /CS /RGB ID abc EI "),
    ("colour", "image", "/ColorSpace", b"/DeviceRGB"),
    ("colour", "image", "/ColorSpace", b"[/Indexed/DeviceRGB 0<000000>]"),
    ("colour", "shading", "/ColorSpace", b"[/Lab<<>>]"),
    ("colour", "resources", "/ColorSpace", b"<</C[/ICCBased<</N 4>>]>>"),
    ("colour", "resources", "/ColorSpace", b"<</C[/Separation/Gold/DeviceRGB<<>>]>>"),
    ("colour", "resources", "/Pattern", b"<</P<</PatternType 2/Shading<</ColorSpace/DeviceRGB>>>>>>"),
    ("transparency", "image", "/SMask", b"<<>>"),
    ("transparency", "resources", "/ExtGState", b"<</G<</ca 0.99>>>>"),
    ("transparency", "resources", "/ExtGState", b"<</G<</CA 0>>>>"),
    ("transparency", "resources", "/ExtGState", b"<</G<</BM/Multiply>>>>"),
    ("transparency", "page", "/Group", b"<</S/Transparency>>"),
    ("transparency", "form", "/Group", b"<</S/Transparency>>"),
    ("fonts", "descriptor", "/FontFile2", None),
    ("fonts", "resources", "/Font", b"<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"),
    ("annotation", "page", "/Annots", b"[<</Subtype/Text/Rect[20 20 40 40]>>]"),
    ("action", "root", "/OpenAction", b"<</S/Named/N/Print>>"),
    ("action", "root", "/Names", b"<</JavaScript<</Names[]>>>>"),
    ("attachment", "root", "/Names", b"<</EmbeddedFiles<</Names[]>>>>"),
    ("compression", "image", "/Filter", b"/JPXDecode"),
    ("compression", "image", "/Filter", b"[/LZWDecode]"),
    ("depth", "image", "/BitsPerComponent", b"16"),
    ("ink", "form", None, b".6 .4 .41 1 k"),
    ("ink", "function", "/C1", b"[1 1 .5 0]"),
    ("ink", "image", None, bytes(252) + bytes([153, 103, 102, 255])),
    ("syntax", "image", None, b"too short"),
    ("syntax", "page", "/Contents", b"7"),
]


def rules_broken(data):
    return {fault.rule for fault in faults(io.BytesIO(data), 2.4)}


def test_the_written_file_passes_and_so_does_a_copy(good):
    with opened(good) as pdf:
        assert faults(io.BytesIO(good), 2.4) == faults(io.BytesIO(saved(pdf)), 2.4) == []


@pytest.mark.parametrize(
    ("rule", "part", "key", "value"), BREAKS, ids=[f"{b[0]} {b[1]}{b[2] or ''}" for b in BREAKS]
)
def test_a_broken_part(good, rule, part, key, value):
    with opened(good) as pdf:
        target = PARTS[part](pdf)
        if key is None:
            target.write(value)
        elif value is None:
            del target[key]
        else:
            target[key] = parse(value)
        assert rules_broken(
            saved(pdf, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
        ) == {rule}


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"force_version": "1.5"}, {"version"}),
        ({"object_stream_mode": pikepdf.ObjectStreamMode.generate}, {"version", "xref"}),
        ({"encryption": pikepdf.Encryption(owner="a", R=3, aes=False, metadata=False)}, {"encryption"}),
        ({"encryption": pikepdf.Encryption(owner="a", user="b")}, {"encryption"}),
    ],
)
def test_a_file_saved_the_wrong_way(good, options, rules):
    with opened(good) as pdf:
        assert rules_broken(saved(pdf, **options)) == rules


def test_a_file_without_an_id_or_an_end(good):
    assert rules_broken(good.replace(b"/ID \n", b"/XY \n")) == {"id"}
    assert rules_broken(good[:-400]) == {"syntax"}


@pytest.mark.parametrize(("ink", "rules"), [(140, set()), (170, {"ink"})])
def test_the_inks_of_a_jpeg_are_read_as_a_press_reads_them(good, ink, rules):
    Image.new("CMYK", (8, 8), (255 - ink,) * 4).save(
        file := io.BytesIO(), "JPEG"
    )  # Pillow stores the inverse
    with opened(good) as pdf:
        PARTS["image"](pdf).write(file.getvalue(), filter=pikepdf.Name.DCTDecode)
        assert PARTS["image"](pdf).read_bytes(pikepdf.StreamDecodeLevel.all)[0] == ink
        assert rules_broken(saved(pdf)) == rules
