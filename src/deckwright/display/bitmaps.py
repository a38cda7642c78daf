"""Pixels as a face holds them."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import cached_property

from PIL import Image


class Bitmap:
    """A picture that is decoded when it is needed, so that a deck of photographs fits in memory."""

    def __init__(
        self,
        decode: Callable[[], Image.Image],
        size: tuple[int, int],
        mode: str,
        digest: str,
        label: str = "",
        jpeg: bytes | None = None,
    ) -> None:
        self._decode = decode
        self.size, self.mode, self.digest = size, mode, digest
        self.label = label  # its file; empty if it was drawn from vector art
        self.jpeg = jpeg  # the file itself, where a PDF can hold it unchanged

    @classmethod
    def from_image(cls, image: Image.Image, label: str = "") -> Bitmap:
        image = simplified(image)
        digest = hashlib.sha256(f"{image.mode}{image.size}".encode() + image.tobytes()).hexdigest()
        return cls(lambda: image, image.size, image.mode, digest, label)

    @property
    def image(self) -> Image.Image:
        """In the mode RGB, RGBA, L or LA. It is shared: do not change it."""
        return self._decode()

    @property
    def transparent(self) -> bool:
        return self.mode.endswith("A")

    def grey(self) -> Bitmap:
        return self if self.mode.startswith("L") else self._grey

    @cached_property
    def _grey(self) -> Bitmap:
        mode = "LA" if self.transparent else "L"
        return Bitmap(lambda: self.image.convert(mode), self.size, mode, f"{self.digest}-grey", self.label)


def simplified(image: Image.Image) -> Image.Image:
    """Without metadata, and without an alpha channel that hides nothing and would need flattening."""
    if image.mode.endswith("A") and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert(image.mode[:-1])
    image.info = {}
    return image
