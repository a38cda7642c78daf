"""Turns a bitmap into an image XObject: a painting as JPEG, and all else without loss."""

from __future__ import annotations

import io
import struct
from typing import NamedTuple

from PIL import Image

from deckwright.colour.ink_limit import jpeg_within_limit
from deckwright.display import jpeg_encoder
from deckwright.display.bitmaps import Bitmap

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}
_JPEG = "/Filter/DCTDecode"


class PdfImage(NamedTuple):
    """An image XObject."""

    entries: str
    data: bytes
    encoding: str
    mask: PdfImage | None = None


def pdf_image(bitmap: Bitmap) -> PdfImage:
    """The result follows from the bitmap's digest alone."""
    mode = bitmap.mode.removesuffix("A")
    if bitmap.jpeg:
        return PdfImage(_entries(bitmap.size, mode), bitmap.jpeg(), _JPEG)
    image, mask = bitmap.image, None
    if bitmap.transparent:
        mask = _lossless(image.getchannel("A"))
        image = (_filled(image) if bitmap.painting else image).convert(mode)
    pack = jpeg_within_limit if mode == "CMYK" else jpeg_encoder.encode
    if bitmap.lossy and max(image.size) <= jpeg_encoder.LONGEST and (data := pack(image)):
        return PdfImage(_entries(image.size, mode), data, _JPEG, mask)
    return _lossless(image)._replace(mask=mask)


def _entries(size: tuple[int, int], mode: str) -> str:
    return f"/Subtype/Image/Width {size[0]}/Height {size[1]}/BitsPerComponent 8/ColorSpace{_SPACES[mode]}"


def _lossless(image: Image.Image) -> PdfImage:
    layout = f"/Predictor 15/Colors {len(image.mode)}/Columns {image.width}"
    encoding = f"/Filter/FlateDecode/DecodeParms<<{layout}>>"
    return PdfImage(_entries(image.size, image.mode), _pack(image), encoding)


def _filled(image: Image.Image) -> Image.Image:
    """Clear pixels take the colour of those near them, or JPEG and viewers would smear black inwards."""
    block = jpeg_encoder.BLOCK
    means = image.reduce(block)
    near = means.resize((means.width * block, means.height * block), Image.Resampling.NEAREST)
    filled = near.crop((0, 0, *image.size))
    filled.paste(image, mask=image.getchannel("A").point([0] + [255] * 255))
    return filled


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
