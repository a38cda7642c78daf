"""Turns a bitmap into an image XObject, without loss."""

import io
import struct
from weakref import WeakKeyDictionary

from PIL import Image

from deckwright.display.bitmaps import Bitmap
from deckwright.pdf.objects import ObjectTable, stream

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}

PackedImages = WeakKeyDictionary[Bitmap, tuple[bytes, bytes | None]]  # colours, and any alpha


def add_image(objects: ObjectTable, bitmap: Bitmap, packed: PackedImages) -> int:
    mode = bitmap.mode.removesuffix("A")
    if bitmap.jpeg:
        return objects.add(stream(_entries(bitmap, mode), bitmap.jpeg, "/Filter/DCTDecode"))
    if bitmap not in packed:
        image = bitmap.image
        alpha = _pack(image.getchannel("A")) if bitmap.transparent else None
        packed[bitmap] = _pack(image.convert(mode) if alpha else image), alpha
    colours, alpha = packed[bitmap]
    mask = f"/SMask {objects.add(_image(bitmap, 'L', alpha))} 0 R" if alpha else ""
    return objects.add(_image(bitmap, mode, colours, mask))


def _entries(bitmap: Bitmap, mode: str) -> str:
    width, height = bitmap.size
    return f"/Subtype/Image/Width {width}/Height {height}/BitsPerComponent 8/ColorSpace{_SPACES[mode]}"


def _image(bitmap: Bitmap, mode: str, data: bytes, mask: str = "") -> bytes:
    encoding = f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {len(mode)}/Columns {bitmap.size[0]}>>"
    return stream(_entries(bitmap, mode) + mask, data, encoding)


def _pack(image: Image.Image) -> bytes:
    """The pixel data of a PNG file, which is also a PDF stream with predictors."""
    if image.mode == "CMYK":  # PNG has no CMYK, but packs any four channels alike
        image = Image.frombytes("RGBA", image.size, image.tobytes())
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    png, position, chunks = file.getbuffer(), 8, []
    while position < len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == b"IDAT":
            chunks.append(png[position + 8 : position + 8 + length])
        position += length + 12
    return b"".join(chunks)
