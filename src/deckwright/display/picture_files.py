"""Turns a picture file into upright sRGB pixels."""

import hashlib
import io
import itertools
import struct
import threading
import warnings
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PIL import ExifTags, Image, ImageChops, ImageOps, UnidentifiedImageError

from deckwright import limits
from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.display.bitmaps import Bitmap, simplified
from deckwright.display.pictures.paintings import is_painting
from deckwright.display.pictures.recent import PixelStore
from deckwright.findings import Finding, Location, Problem, error, out_of_memory, warning
from deckwright.printers import PRESS_PROFILE

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

# Pillow hands these to another program, or only recognises them. An IPTC file may hold an EPS.
_NOT_READ = ("EPS", "IPTC", "WMF", "BUFR", "GRIB", "HDF5", "MPEG")
_DECODING_FAULTS = (OSError, ValueError, SyntaxError, EOFError, LookupError, RuntimeError, struct.error)
_ROUNDING = 2  # levels by which two makers' sRGB profiles differ
_one_thread = threading.Lock()  # warning filters belong to the whole process


class _Decoded(NamedTuple):
    image: Image.Image
    plain_jpeg: bool  # the file is a JPEG that needed neither turning nor converting
    bad_profile: bool


class _Facts(NamedTuple):
    """All that a face needs to know of a picture file. With them in the cache, drawing decodes nothing."""

    size: tuple[int, int]
    mode: str
    painting: bool
    plain_jpeg: bool
    bad_profile: bool


class BitmapReader:
    """Reads picture files. Its bitmaps hold neither pixels nor bytes, and `store` only the last few."""

    def __init__(self, store: PixelStore, cache: Cache) -> None:
        self._store, self._cache = store, cache

    def read(
        self, data: bytes, label: str, where: Location | None, again: Callable[[], bytes]
    ) -> tuple[Bitmap, list[Finding]]:
        """The picture, and a warning if its colours had to be guessed. `again` reads `data` once more."""
        digest, store = hashlib.sha256(data).hexdigest(), self._store
        try:
            facts = self._cache.get(key_of("picture", digest), partial(self._facts, data, digest))
        except Image.DecompressionBombError:
            summary = f"`{label}` has more than {limits.IMAGE_PIXELS:,} pixels"
            raise Problem(error("limit", summary, where, "scale it down: 300 dpi is enough")) from None
        except MemoryError:
            raise Problem(out_of_memory(label, where)) from None
        except _DECODING_FAULTS as fault:
            unknown = isinstance(fault, UnidentifiedImageError)
            summary = f"`{label}` is {'not a kind of picture that can be read' if unknown else 'damaged'}"
            hint = "export it again as PNG, JPEG or uncompressed SVG"
            raise Problem(error("bad-image", summary, where, hint)) from fault
        file = partial(_unchanged, again, digest, label, where)
        load = partial(store.decoded.get, digest, lambda: _decode(file()).image)
        jpeg = file if facts.plain_jpeg else None
        bitmap = Bitmap(load, facts.size, facts.mode, digest, label, jpeg, facts.painting, store=store)
        if not facts.bad_profile:
            return bitmap, []
        summary = f"the colour profile in `{label}` is damaged or does not fit the picture, so it is ignored"
        return bitmap, [warning("bad-profile", summary, where, "check its colours, or export it as sRGB")]

    def _facts(self, data: bytes, digest: str) -> _Facts:
        image, plain_jpeg, bad_profile = _decode(data)
        self._store.decoded.get(digest, lambda: image)
        return _Facts(image.size, image.mode, is_painting(image), plain_jpeg, bad_profile)


def _unchanged(read: Callable[[], bytes], digest: str, label: str, where: Location | None) -> bytes:
    """What was checked is what prints."""
    data = read()
    if hashlib.sha256(data).hexdigest() != digest:
        summary = f"`{label}` changed while the game was being built"
        raise Problem(error("file-changed", summary, where, "let it finish saving, and build again"))
    return data


def _decode(data: bytes) -> _Decoded:
    Image.init()
    with _one_thread, warnings.catch_warnings(action="ignore"):  # of its size, and of damaged metadata
        source = Image.open(io.BytesIO(data), formats=[name for name in Image.ID if name not in _NOT_READ])
        if source.width * source.height > limits.IMAGE_PIXELS:
            raise Image.DecompressionBombError
        tags = dict(source.getexif())
        ImageOps.exif_transpose(source, in_place=True)
        image = _eight_bits(source, tags)
    # Lab says what its colours are by itself. Pillow gives None for a profile that is cut short.
    tagged = "icc_profile" in source.info and source.mode != "LAB"
    flat = image.convert(image.mode[:-1]) if image.mode.endswith("A") else image
    converted = _in_srgb(flat, source.info["icc_profile"] or b"") if tagged else None
    bad_profile = tagged and converted is None
    if converted is None and flat.mode == "CMYK":
        converted = _in_srgb(flat, PRESS_PROFILE.read_bytes())
    if converted is None or converted is flat:
        plain_jpeg = source.format == "JPEG" and tags.get(ExifTags.Base.Orientation, 1) == 1
        return _Decoded(simplified(image), plain_jpeg, bad_profile)
    if image.mode.endswith("A"):
        converted.putalpha(image.getchannel("A"))
    return _Decoded(simplified(converted), False, bad_profile)


def _eight_bits(image: Image.Image, tags: dict[int, object]) -> Image.Image:
    """In the mode L, LA, RGB, RGBA or CMYK."""
    if image.mode.startswith(("I", "F")):
        return _deep_grey(image, tags)
    if image.mode == "CMYK":
        return image
    mode = ("L" if image.mode in ("1", "L", "LA") else "RGB") + "A" * image.has_transparency_data
    return image if image.mode == mode else image.convert(mode)


def _deep_grey(image: Image.Image, tags: dict[int, object]) -> Image.Image:
    """A plain conversion would clip all but the darkest greys to white."""
    levels, bits = image.convert("F"), tags.get(ExifTags.Base.BitsPerSample)
    white = 1 if image.mode == "F" else 4095 if bits == 12 else 65535
    if image.mode == "I" and bits == 32:
        if tags.get(ExifTags.Base.SampleFormat) != 2:  # unsigned, which Pillow reads as signed
            return Image.frombytes("L", image.size, image.tobytes("raw", "I;32S")[3::4])
        white = white if max(levels.getextrema()) <= white else 2**31 - 1  # type: ignore[operator]
    grey = levels.point(lambda level: level * (255 / white)).convert("L")
    if isinstance(clear := image.info.get("transparency"), int):
        grey.putalpha(image.convert("I").point([255 * (level != clear) for level in range(65536)], "L"))
    return grey


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image | None:
    """The same image if the profile changes no colour, and None if it cannot be used."""
    grey = image.mode == "L"
    mode = {b"GRAY": "L", b"RGB ": "RGB", b"CMYK": "CMYK"}.get(profile[16:20])
    if mode == "L" and image.mode == "RGB":  # as Pillow reads 16-bit grey with alpha
        grey = _difference(image, image.convert("L").convert("RGB")) == 0
    if mode is None or not (mode == image.mode or (grey and mode != "CMYK")):
        return None
    if not (transform := _transform(profile, mode)):
        return None
    if mode != "CMYK" and _changes_nothing(transform, mode):
        return image
    converted = transform.apply(image.convert(mode))
    return converted.convert("L") if grey else converted


def _transform(profile: bytes, mode: str) -> "ImageCmsTransform | None":
    from PIL import ImageCms

    try:
        return ImageCms.buildTransform(
            ImageCms.ImageCmsProfile(io.BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except (ImageCms.PyCMSError, OSError):
        return None


def _changes_nothing(transform: "ImageCmsTransform", mode: str) -> bool:
    colours = [*itertools.product(range(0, 256, 51), repeat=3), *((level,) * 3 for level in range(256))]
    chart = Image.frombytes("RGB", (len(colours), 1), bytes(itertools.chain(*colours))).convert(mode)
    return _difference(transform.apply(chart), chart.convert("RGB")) <= _ROUNDING


def _difference(one: Image.Image, other: Image.Image) -> int:
    """The most that a channel of any pixel differs."""
    counts = ImageChops.difference(one, other).histogram()
    return max(index % 256 for index, count in enumerate(counts) if count)
