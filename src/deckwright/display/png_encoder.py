"""Turns pixels into a PNG file.

Pillow's encoder tries every filter on every row, which is most of the time that a deck of images
takes. One filter for all rows, and a light deflate, give much the same size several times faster.
ISA-L deflates faster still, but gives other bytes from run to run.
"""

import struct

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

from deckwright.units import DPI

_COLOUR_TYPES = {"L": 0, "RGB": 2, "LA": 4, "RGBA": 6}
_UP = b"\x02"  # the filter that stores a row as its difference from the one above
_BAND = 64  # rows at a time, which stay in the processor's cache
_SAMPLE = 48  # pixels a side


def encode(image: Image.Image, dpi: float = DPI) -> bytes:
    width, height = image.size
    strategy = zlib_ng.Z_RLE if _is_shaded(image) else zlib_ng.Z_DEFAULT_STRATEGY
    deflate, data = zlib_ng.compressobj(2, strategy=strategy), []
    for top in range(0, height, _BAND):
        bottom = min(top + _BAND, height)
        band, above = (image.crop((0, top - up, width, bottom - up)) for up in (0, 1))
        pixels = memoryview(ImageChops.subtract_modulo(band, above).tobytes())
        stride = len(pixels) // (bottom - top)
        rows = [pixels[start : start + stride] for start in range(0, len(pixels), stride)]
        data.append(deflate.compress(_UP.join([b"", *rows])))
    per_metre = round(dpi / 0.0254)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", zlib_ng.crc32(kind + body))
        for kind, body in (
            (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[image.mode], 0, 0, 0)),
            (b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)),
            (b"IDAT", b"".join(data) + deflate.flush()),
            (b"IEND", b""),
        )
    )


def _is_shaded(image: Image.Image) -> bool:
    """Whether most pixels differ, as in a painting, where looking for repeats only wastes time."""
    sample = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST)
    return sample.getcolors(_SAMPLE * _SAMPLE // 2) is None
