"""Pictures as cameras and painting programs save them."""

import struct
import zlib

import pytest
from pictures import BLUE, GREEN, PLACE, RED, WHITE, halves, near, saved
from PIL import Image, ImageCms
from pytest import approx
from support import as_png

from deckwright.cache.store import Cache
from deckwright.display.picture_files import BitmapReader
from deckwright.display.pictures.recent import PixelStore
from deckwright.findings import Problem
from deckwright.printers import PRESS_PROFILE

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF"])
def test_a_photograph_fits_or_fills_its_frame(draw, format):
    files = {"layouts/a.pic": saved(halves(), format)}
    fitted = draw(PLACE.format("a.pic", ""), files=files)
    filled = draw(PLACE.format("a.pic", 'preserveAspectRatio="xMinYMid slice"'), files=files)
    assert fitted.pdf.box(RED) == approx((40, 65, 90, 115), abs=0.6)
    assert filled.pdf.box(RED) == approx((40, 40, 140, 140), abs=0.6)
    assert filled.pdf.at(145, 90) == WHITE


def test_a_photograph_stands_as_its_orientation_tag_says(draw):
    exif = Image.Exif()
    exif[0x0112] = 6
    drawn = draw(PLACE.format("a.jpg", ""), files={"layouts/a.jpg": saved(halves(), "JPEG", exif=exif)})
    assert drawn.pdf.box(RED) == approx((65, 40, 115, 90), abs=0.6)


def test_a_colour_profile_is_honoured(draw):
    # sRGB with its red and green primaries exchanged.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"....").replace(b"gXYZ", b"rXYZ").replace(b"....", b"gXYZ")
    drawn = draw(
        PLACE.format("a.jpg", ""), files={"layouts/a.jpg": saved(halves(), "JPEG", icc_profile=profile)}
    )
    assert drawn.pdf.at(60, 90) == near(GREEN, 25)


@pytest.mark.parametrize("profile", [None, PRESS_PROFILE.read_bytes()], ids=["untagged", "tagged"])
def test_a_cmyk_photograph_has_the_colours_of_ink(draw, profile):
    cyan = saved(Image.new("CMYK", (500, 500), (255, 0, 0, 0)), "JPEG", icc_profile=profile)
    assert draw(PLACE.format("a.jpg", ""), files={"layouts/a.jpg": cyan}).pdf.at(90, 90) == near(
        (0, 160, 227)
    )


def test_transparency_and_sixteen_bit_grey(draw):
    files = {
        "layouts/a.png": as_png(Image.new("RGBA", (500, 500), (255, 0, 0, 128))),
        "layouts/b.png": as_png(Image.new("I;16", (500, 500), 32768)),
    }
    drawn = draw(
        PLACE.format("b.png", 'transform="translate(0 50)"') + PLACE.format("a.png", ""), files=files
    )
    assert drawn.pdf.at(90, 60) == near((255, 127, 127), 3)
    assert drawn.pdf.at(90, 120) == near((191, 64, 64), 3)


@pytest.mark.parametrize("content", [b"", b"not a picture", as_png(halves())[:200]])
def test_a_damaged_picture_is_an_error(draw, content):
    assert draw(PLACE.format("a.png", ""), files={"layouts/a.png": content}).codes == ["bad-image"]


def read(data):
    bitmap, warnings = BitmapReader(PixelStore(), Cache()).read(data, "a.pic", None, lambda: data)
    return bitmap, [warning.code for warning in warnings]


def middle(bitmap):
    return bitmap.image.convert("RGBA").getpixel((8, 8))


def linear_profile(space):
    """Named as Krita names its own."""
    curve = b"curv" + bytes(8)
    name = b"desc" + bytes(4) + struct.pack(">I", 17) + b"sRGB-elle-V2-g10\0" + bytes(79)
    entries = [struct.unpack_from(">4sII", SRGB, 132 + 12 * index) for index in range(SRGB[131])]
    own = {tag: SRGB[start : start + size] for tag, start, size in entries}
    tags = {b"desc": name, b"wtpt": own[b"wtpt"]}
    if space == b"GRAY":
        tags[b"kTRC"] = curve
    else:
        for channel in (b"r", b"g", b"b"):
            tags |= {channel + b"XYZ": own[channel + b"XYZ"], channel + b"TRC": curve}
    table, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for tag, data in tags.items():
        table += struct.pack(">4sII", tag, start + len(body), len(data))
        body += data
    return struct.pack(">I", start + len(body)) + SRGB[4:16] + space + SRGB[20:128] + table + body


def deep_grey_png(level, alpha, profile):
    """16-bit grey with alpha, which Pillow cannot write."""
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", 16, 16, 16, 4, 0, 0, 0),
        b"iCCP": b"grey\0\0" + zlib.compress(profile),
        b"IDAT": zlib.compress((b"\0" + struct.pack(">HH", level * 257, alpha * 257) * 16) * 16),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))
        for tag, data in chunks.items()
    )


@pytest.mark.parametrize("format", ["AVIF", "DDS", "ICO", "JPEG2000", "PCX", "PPM", "QOI", "SGI", "TGA"])
def test_a_rarer_format_is_read(format):
    bitmap, codes = read(saved(Image.new("RGB", (16, 16), (200, 40, 90)), format))
    assert (middle(bitmap), codes) == (near((200, 40, 90, 255), 3), [])


@pytest.mark.parametrize(
    ("mode", "value", "colour"),
    [
        ("1", 1, (255, 255, 255, 255)),
        ("LA", (90, 128), (90, 90, 90, 128)),
        ("I;16", 32896, (128, 128, 128, 255)),
        ("I;16B", 32896, (128, 128, 128, 255)),
        ("I", 32896, (128, 128, 128, 255)),
        ("I", 2**30, (128, 128, 128, 255)),
        ("F", 0.5, (128, 128, 128, 255)),
        ("LAB", (137, 128, 128), (128, 128, 128, 255)),
        ("RGBX", (200, 40, 90, 0), (200, 40, 90, 255)),
    ],
)
def test_every_mode_keeps_its_colour(mode, value, colour):
    bitmap, codes = read(saved(Image.new(mode, (16, 16), value), "TIFF"))
    assert (middle(bitmap), codes) == (near(colour, 2), [])


@pytest.mark.parametrize(("mode", "format"), [("P", "GIF"), ("P", "PNG"), ("L", "PNG"), ("I;16", "PNG")])
def test_a_colour_that_is_marked_clear_is_clear(mode, format):
    bitmap, _ = read(saved(Image.new(mode, (16, 16), 0), format, transparency=0))
    assert middle(bitmap)[3] == 0


def test_postscript_is_never_run():
    with pytest.raises(Problem, match="not a kind of picture"):
        read(saved(halves(), "EPS"))


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
@pytest.mark.parametrize("space", [b"RGB ", b"GRAY"])
@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_a_profile_is_judged_by_what_it_does_and_not_by_its_name(draw, mode, space, format):
    grey = Image.new("L", (500, 500), 55).convert(mode)
    card = draw(
        PLACE.format("a.pic", ""),
        files={"layouts/a.pic": saved(grey, format, icc_profile=linear_profile(space))},
    )
    assert (card.pdf.at(90, 90), card.codes) == (near((128, 128, 128), 2), [])


def test_a_jpeg_in_srgb_under_any_name_is_stored_as_it_is():
    data = saved(
        halves(), "JPEG", icc_profile=SRGB.replace("sRGB".encode("utf-16-be"), "Mine".encode("utf-16-be"))
    )
    assert read(data)[0].jpeg() == data


def test_deep_grey_with_alpha_follows_its_profile():
    bitmap, codes = read(deep_grey_png(55, 128, linear_profile(b"GRAY")))
    assert (middle(bitmap), codes) == (near((128, 128, 128, 128), 2), [])


@pytest.mark.parametrize(
    "profile",
    [b"junk" * 99, SRGB[:200], linear_profile(b"GRAY"), PRESS_PROFILE.read_bytes()],
    ids=["junk", "cut short", "grey", "CMYK"],
)
def test_a_profile_that_cannot_be_used_warns(draw, profile):
    card = draw(
        PLACE.format("a.jpg", ""), files={"layouts/a.jpg": saved(halves(), "JPEG", icc_profile=profile)}
    )
    (finding,) = card.findings
    assert (finding["severity"], finding["code"]) == ("warning", "bad-profile")
    assert "layouts/a.jpg" in finding["message"]
    assert (card.pdf.at(60, 90), card.pdf.at(120, 90)) == (near(RED), near(BLUE))
