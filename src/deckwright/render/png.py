"""Turns pixels into a PNG file."""

from __future__ import annotations

import io

from PIL import Image

from deckwright.units import DPI


def encode(image: Image.Image, dpi: float = DPI) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi), compress_level=2)
    return file.getvalue()
