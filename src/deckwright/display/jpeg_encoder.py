"""Turns the pixels of a painting into a JPEG file."""

import io

from PIL import Image, ImageChops

BLOCK = 8  # pixels a side; no block's pixels affect another's
LONGEST = 65_500  # pixels a side
_QUALITY = 92


def encode(image: Image.Image) -> bytes:
    """Colour keeps its full resolution. Inks are stored as they are, so a PDF needs no /Decode."""
    file = io.BytesIO()
    _as_pillow_has_it(image).save(file, "JPEG", quality=_QUALITY, subsampling=0)
    return file.getvalue()


def decode(data: bytes) -> Image.Image:
    """The pixels that a reader gets from a file of `encode`."""
    from PIL.JpegImagePlugin import JpegImageFile

    return _as_pillow_has_it(JpegImageFile(io.BytesIO(data)))


def _as_pillow_has_it(image: Image.Image) -> Image.Image:
    """Pillow inverts inks on their way into and out of a file, as Photoshop does."""
    return ImageChops.invert(image) if image.mode == "CMYK" else image
