"""Turns an ICC profile into conversions between sRGB and CMYK that keep within the ink limit."""

from __future__ import annotations

import hashlib
import io
import math
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import product

from PIL import Image, ImageChops, ImageCms, ImageFilter

from deckwright.findings import Problem, error
from deckwright.game.model import Game
from deckwright.printers import DRIVETHRU_INK_LIMIT, DRIVETHRU_RICH_BLACK, PRESS_PROFILE

Pixel = tuple[int, ...]

ONLY_ZERO = [255] + [0] * 255  # turns a `distance` into a mask of the pixels that are the same

_LIMIT = math.floor(255 * DRIVETHRU_INK_LIMIT) - 5  # each ink may yet be rounded up, here and by the press
_TABLE_SIDE = 33
_GREYISH = 40  # of 255 between channels; from here to a true grey, K takes over from the three colours
_ROUNDS = 6  # of correcting the three colours for that K
_BUNDLED_CONDITION = "FOGRA39"


def profile_of(game: Game) -> Profile:
    """The profile that the game names, or else the one that ships."""
    if not game.press.profile:
        return Profile(PRESS_PROFILE.read_bytes())
    path, where = game.press.profile
    try:
        return Profile(game.project.read_bytes(path, where))
    except (OSError, ValueError, ImageCms.PyCMSError) as fault:
        summary = f"`{game.project.label(path)}` is not an ICC profile of a CMYK press"
        hint = "ask the printer for its CMYK output profile, or remove `profile` to use FOGRA39"
        raise Problem(error("bad-profile", summary, where, hint)) from fault


class Profile:
    """Relative colorimetric with black point compensation, as layout programs convert by default."""

    def __init__(self, data: bytes) -> None:
        if data[12:20] != b"prtrCMYK":
            raise ValueError("not the output profile of a CMYK device")
        self.data, self.version, self.digest = data, data[8], hashlib.sha256(data).hexdigest()
        press, screen = ImageCms.ImageCmsProfile(io.BytesIO(data)), ImageCms.createProfile("sRGB")
        self.description = (press.profile.profile_description or "").strip() or "Custom"
        self.condition = _BUNDLED_CONDITION if data == PRESS_PROFILE.read_bytes() else None
        intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
        self._to_inks = ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags)
        self._to_screen = ImageCms.buildTransform(press, screen, "CMYK", "RGB", intent, flags)
        self._known: dict[Pixel, tuple[float, ...]] = {}

    def inks(self, rgb: Pixel) -> tuple[float, ...]:
        """Each from 0 to 1, for channels from 0 to 255."""
        return self.inks_of_each([rgb])[0]

    def inks_of_each(self, colours: Sequence[Pixel]) -> list[tuple[float, ...]]:
        """Quicker than one by one, since Pillow copies the whole profile for every conversion."""
        if new := [rgb for rgb in colours if rgb not in self._known]:
            for rgb, mix in zip(new, self._mixes(new), strict=True):
                self._known[rgb] = tuple(ink / 255 for ink in mix)
        return [self._known[rgb] for rgb in colours]

    def grey(self, level: int, rich: bool) -> tuple[float, ...]:
        """K alone. A grey darker than solid K can be `rich`, with other inks under it."""
        ramp = self._black_ramp
        if level >= 255 or level > ramp[-1]:
            return (0.0, 0.0, 0.0, min(range(256), key=lambda black: abs(ramp[black] - level)) / 255)
        depth = (1 - level / max(ramp[-1], 1)) * rich
        return (*(ink * depth for ink in DRIVETHRU_RICH_BLACK[:3]), 1.0)

    def seen(self, inks: Sequence[float]) -> tuple[float, ...]:
        """How inks look, in sRGB."""
        pixel = tuple(round(255 * ink) for ink in inks)
        return tuple(channel / 255 for channel in _through(self._to_screen, [pixel])[0])

    def separate(self, image: Image.Image) -> Image.Image:
        """An RGB or grey picture in CMYK."""
        if image.mode == "L":
            return Image.merge("CMYK", [image.point(curve) for curve in self._grey_curves])
        inks = image.filter(self._table)
        # The table blends a trace of colour into the greys that lie between its entries.
        grey = image.convert("L")
        inks.paste(self.separate(grey), mask=distance(image, grey.convert("RGB")).point(ONLY_ZERO))
        return inks

    def proof(self, image: Image.Image) -> Image.Image:
        return self._to_screen.apply(image)

    @cached_property
    def _black_ramp(self) -> list[float]:
        """The grey level that each amount of K gives."""
        return [sum(rgb) / 3 for rgb in _through(self._to_screen, [(0, 0, 0, black) for black in range(256)])]

    @cached_property
    def _grey_curves(self) -> list[Pixel]:
        """For each ink, how much of it each grey level takes."""
        return list(zip(*(as_pixel(self.grey(level, True)) for level in range(256)), strict=True))

    @cached_property
    def _own_greys(self) -> list[Pixel]:
        """The profile's mix for each grey level."""
        return self._limited(_through(self._to_inks, [(level,) * 3 for level in range(256)]))

    @cached_property
    def _table(self) -> ImageFilter.Color3DLUT:
        """Every blend of entries that keep the limit keeps it too."""
        levels = [round(255 * step / (_TABLE_SIDE - 1)) for step in range(_TABLE_SIDE)]
        nodes = self._mixes([(red, green, blue) for blue, green, red in product(levels, repeat=3)])
        table = [ink / 255 for node in nodes for ink in node]
        return ImageFilter.Color3DLUT(_TABLE_SIDE, table, channels=4, target_mode="CMYK")

    def _mixes(self, colours: Sequence[Pixel]) -> list[Pixel]:
        inks = self._limited(_through(self._to_inks, colours))
        greyish = [index for index, rgb in enumerate(colours) if max(rgb) - min(rgb) < _GREYISH]
        if greyish:
            mixes = self._greyed([colours[index] for index in greyish], [inks[index] for index in greyish])
            for index, mix in zip(greyish, self._limited(mixes), strict=True):
                inks[index] = mix
        return inks

    def _greyed(self, colours: Sequence[Pixel], inks: Sequence[Pixel]) -> list[Pixel]:
        """Mixes that look the same, but come nearer to `grey` as their colour does.

        The profile's own greys have all four inks. Beside K alone, as where a glow fades into a grey
        ground, they would show as an edge on any press that is a little off balance.
        """
        mixes = []
        for rgb, mix in zip(colours, inks, strict=True):
            level, share = max(rgb), 1 - (max(rgb) - min(rgb)) / _GREYISH
            parts = zip(mix, self._grey_curves, self._own_greys[level], strict=True)
            mixes.append(tuple(_byte(ink + share * (curve[level] - own)) for ink, curve, own in parts))
        wanted = _through(self._to_screen, inks)
        for _ in range(_ROUNDS):
            for index, look in enumerate(_through(self._to_screen, mixes)):
                if len(set(colours[index])) > 1:
                    mixes[index] = _corrected(mixes[index], look, wanted[index])
        return mixes

    def _limited(self, inks: list[Pixel]) -> list[Pixel]:
        """Where there is too much ink, take the lighter mix that looks most like it."""
        heavy = [index for index, pixel in enumerate(inks) if sum(pixel) > _LIMIT]
        if not heavy:
            return inks
        options = [list(_lighter(inks[index])) for index in heavy]
        looks = iter(_through(self._to_screen, [option for group in options for option in group]))
        wanted = _through(self._to_screen, [inks[index] for index in heavy])
        for index, group, target in zip(heavy, options, wanted, strict=True):
            inks[index] = min(group, key=lambda _: math.dist(next(looks), target))
        return inks


def as_pixel(inks: Sequence[float]) -> Pixel:
    """Rounded down, so that it keeps the limit."""
    return tuple(int(255 * ink + 1e-6) for ink in inks)


def distance(first: Image.Image, second: Image.Image) -> Image.Image:
    """For each pixel of two RGB pictures, the largest difference in any channel."""
    return reduce(ImageChops.lighter, ImageChops.difference(first, second).split())


def _byte(value: float) -> int:
    return min(max(round(value), 0), 255)


def _corrected(inks: Pixel, look: Pixel, wanted: Pixel) -> Pixel:
    """Cyan, magenta and yellow each take a share of the red, green and blue that K lets through."""
    gain = 200 / max(*wanted, 64)
    parts = zip(inks[:3], look, wanted, strict=True)
    return (*(_byte(ink + gain * (seen - meant)) for ink, seen, meant in parts), inks[3])


def _lighter(inks: Pixel) -> Iterator[Pixel]:
    """Mixes at the limit, with ever more black in place of the three colours."""
    cyan, magenta, yellow, least = inks
    total = cyan + magenta + yellow
    for black in range(least, 256 + 7, 8):
        black = min(black, 255)
        room = _LIMIT - black
        yield cyan * room // total, magenta * room // total, yellow * room // total, black
        cut = -((room - total) // 3)
        if min(cyan, magenta, yellow) >= cut:
            yield cyan - cut, magenta - cut, yellow - cut, black


def _through(transform: ImageCms.ImageCmsTransform, pixels: Sequence[Pixel]) -> list[Pixel]:
    row = Image.frombytes(transform.input_mode, (len(pixels), 1), b"".join(map(bytes, pixels)))
    data, step = transform.apply(row).tobytes(), len(transform.output_mode)
    return list(zip(*(data[channel::step] for channel in range(step)), strict=True))
