"""Turns a bitmap into an image XObject, without loss."""

from __future__ import annotations

import io
import struct
from typing import NamedTuple

from PIL import Image

from deckwright.display.bitmaps import Bitmap

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}


class PdfImage(NamedTuple):
    """An image XObject."""

    entries: str
    data: bytes
    encoding: str
    mask: PdfImage | None = None


def pdf_image(bitmap: Bitmap) -> PdfImage:
    mode = bitmap.mode.removesuffix("A")
    if bitmap.jpeg:
        return PdfImage(_entries(bitmap, mode), bitmap.jpeg, "/Filter/DCTDecode")
    image = bitmap.image
    alpha = _image(bitmap, "L", _pack(image.getchannel("A"))) if bitmap.transparent else None
    return _image(bitmap, mode, _pack(image.convert(mode) if alpha else image), alpha)


def _entries(bitmap: Bitmap, mode: str) -> str:
    width, height = bitmap.size
    return f"/Subtype/Image/Width {width}/Height {height}/BitsPerComponent 8/ColorSpace{_SPACES[mode]}"


def _image(bitmap: Bitmap, mode: str, data: bytes, mask: PdfImage | None = None) -> PdfImage:
    encoding = f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {len(mode)}/Columns {bitmap.size[0]}>>"
    return PdfImage(_entries(bitmap, mode), data, encoding, mask)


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
