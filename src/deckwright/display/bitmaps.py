"""Turns a picture file into upright sRGB pixels."""

from __future__ import annotations

import hashlib
import io
import struct
import threading
import warnings
from collections.abc import Callable
from functools import cached_property, lru_cache, partial

from PIL import ExifTags, Image, ImageOps

from deckwright import limits
from deckwright.findings import Location, Problem, error
from deckwright.printers import PRESS_PROFILE

Decoder = Callable[[bytes], Image.Image]
_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF")
_one_thread = threading.Lock()  # warning filters belong to the whole process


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
        image = _simplified(image)
        digest = hashlib.sha256(f"{image.mode}{image.size}".encode() + image.tobytes()).hexdigest()
        return cls(lambda: image, image.size, image.mode, digest, label)

    @classmethod
    def from_file(cls, data: bytes, label: str, where: Location | None, decode: Decoder) -> Bitmap:
        try:
            with warnings.catch_warnings(action="ignore"):  # of its size, and of damaged metadata
                source = Image.open(io.BytesIO(data), formats=_FORMATS)
                if source.width * source.height > limits.IMAGE_PIXELS:
                    raise Image.DecompressionBombError
                unchanged = (
                    source.format == "JPEG"
                    and source.mode in ("RGB", "L")
                    and source.getexif().get(ExifTags.Base.Orientation, 1) == 1
                    and b"sRGB" in source.info.get("icc_profile", b"sRGB")
                )
                image = decode(data)
        except Image.DecompressionBombError:
            summary = f"`{label}` has more than {limits.IMAGE_PIXELS:,} pixels"
            raise Problem(error("limit", summary, where, "scale it down: 300 dpi is enough")) from None
        except (OSError, ValueError, SyntaxError, EOFError, struct.error) as fault:
            summary = f"`{label}` is damaged, or is not an SVG, PNG, JPEG, WebP or TIFF picture"
            raise Problem(error("bad-image", summary, where, "export it again as PNG or JPEG")) from fault
        digest = hashlib.sha256(data).hexdigest()
        return cls(partial(decode, data), image.size, image.mode, digest, label, data if unchanged else None)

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


def recent_decoder() -> Decoder:
    """Decodes files, and keeps the last few."""
    return lru_cache(maxsize=6)(_decode)


def _decode(data: bytes) -> Image.Image:
    with _one_thread, warnings.catch_warnings(action="ignore"):
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=_FORMATS))
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):  # a plain conversion would clip 16-bit greys to white
        top = 1 if image.mode == "F" else 65535
        image = image.convert("F").point(lambda level: level * (255 / top)).convert("L")
    if image.mode != "CMYK":
        base = "L" if image.mode in ("1", "L", "LA") else "RGB"
        image = image.convert(base + "A" * image.has_transparency_data)
    if image.mode == "CMYK" or (profile and b"sRGB" not in profile):
        image = _to_srgb(image, profile)
    return _simplified(image)


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    from PIL import ImageCms

    flat = image.convert(image.mode.removesuffix("A"))
    source = io.BytesIO(profile or PRESS_PROFILE.read_bytes())
    try:
        converted = ImageCms.profileToProfile(
            flat,
            ImageCms.ImageCmsProfile(source),
            ImageCms.createProfile("sRGB"),
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            "RGB",
            flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except ImageCms.PyCMSError as fault:
        raise ValueError("the colour profile does not fit the picture") from fault
    assert converted
    converted = converted.convert("L") if flat.mode == "L" else converted
    if image.mode.endswith("A"):
        converted.putalpha(image.getchannel("A"))
    return converted


def _simplified(image: Image.Image) -> Image.Image:
    """Without metadata, and without an alpha channel that hides nothing and would need flattening."""
    if image.mode.endswith("A") and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert(image.mode[:-1])
    image.info = {}
    return image
