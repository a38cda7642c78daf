"""Pixels as a face holds them: not the pixels themselves, but how to get them."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from PIL import Image

from deckwright.display.pictures.recent import PixelStore


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A picture that is decoded when it is needed, so that a deck of photographs fits in memory."""

    load: Callable[[], Image.Image]
    size: tuple[int, int]
    mode: str
    digest: str  # two bitmaps with one digest have the same pixels, and are stored alike
    label: str = ""  # its file; empty if it was drawn from vector art
    jpeg: Callable[[], bytes] | None = None  # reads the file itself, where an output can hold it unchanged
    painting: bool = False  # or a photograph; otherwise it is line art or flat colour
    lossy: bool = False  # whether an output stores it as JPEG
    store: PixelStore = field(default_factory=PixelStore)

    @classmethod
    def from_image(cls, image: Image.Image, label: str = "") -> Bitmap:
        image = simplified(image)
        digest = hashlib.sha256(f"{image.mode}{image.size}".encode() + image.tobytes()).hexdigest()
        return cls(lambda: image, image.size, image.mode, digest, label)

    @property
    def image(self) -> Image.Image:
        """In the mode RGB, RGBA, L or LA, or CMYK for a press. It is shared: do not change it."""
        return self.load()

    @property
    def transparent(self) -> bool:
        return self.mode.endswith("A")

    def derived(
        self,
        recipe: object,
        change: Callable[[Image.Image], Image.Image],
        size: tuple[int, int] | None = None,
        mode: str = "",
    ) -> Bitmap:
        """What `change` makes of these pixels. The text of `recipe` must tell it from any other change."""
        digest = recipe_digest(self.digest, recipe)
        load = partial(self.store.derived.get, digest, lambda: change(self.image))
        return replace(
            self, load=load, size=size or self.size, mode=mode or self.mode, digest=digest, jpeg=None
        )

    def as_lossy(self) -> Bitmap:
        return self if self.lossy else replace(self, digest=f"{self.digest}-lossy", lossy=True)

    def grey(self) -> Bitmap:
        if self.mode.startswith("L"):
            return self
        mode = "LA" if self.transparent else "L"
        grey = self.derived("grey", lambda image: image.convert(mode), mode=mode)
        return replace(grey, digest=f"{self.digest}-grey")  # as release records have it


def recipe_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def simplified(image: Image.Image) -> Image.Image:
    """Without metadata, and without an alpha channel that hides nothing and would need flattening."""
    if image.mode.endswith("A") and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert(image.mode[:-1])
    image.info = {}
    return image
