"""Turns sRGB colours, gradients and bitmaps into inks for a press, and back for a proof."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PIL import Image

from deckwright.colour.flatten import Flattener
from deckwright.colour.palette import Components, Palette
from deckwright.colour.patches import Patch
from deckwright.colour.profile import ONLY_ZERO, Profile, as_pixel, distance
from deckwright.colour.rich_black import fills_broadly, strokes_broadly
from deckwright.display.bitmaps import Bitmap, recipe_digest
from deckwright.display.face import Colour, Face, Gradient, Item, Shape, Stroke
from deckwright.display.pictures.fitting import picture_needs
from deckwright.display.raster import Rasteriser
from deckwright.findings import Problem, error
from deckwright.game.model import Game
from deckwright.printers import DRIVETHRU_INK_LIMIT

Rgb = tuple[int, int, int]

_NEARLY_GREY = 6  # of 255; takes in the #231f20 that drawing programs export for black
# By a pixel's distance from an exact colour, how much of that colour's inks it takes.
_FADE = [max(255 - 8 * step, 0) for step in range(256)]
_GRADIENT_STEPS = 12  # between two stops, since a straight blend of inks is not a straight blend of light


class CmykPalette(Palette):
    """The inks of a game's press."""

    space = "/DeviceCMYK"
    operator = "k"
    minds_size = True
    _mode = "CMYK"  # of its bitmaps

    def __init__(self, game: Game, profile: Profile) -> None:
        super().__init__(game.press)
        self.profile, self._rasteriser = profile, Rasteriser()
        self.flattener = Flattener(self._rasteriser, picture_needs(game.press))
        self._exact: dict[Rgb, Components] = dict(game.press.cmyk)
        for rgb, inks in self._exact.items():
            if sum(inks) > DRIVETHRU_INK_LIMIT + 1e-9:
                summary = f"the inks for #{bytes(rgb).hex()} add up to {sum(inks):.0%}"
                hint = f"the press takes at most {DRIVETHRU_INK_LIMIT:.0%}: lower cyan, magenta and yellow"
                raise Problem(error("ink-limit", summary, game.where("press", "cmyk"), hint))
        self._recipe = recipe_digest(self.space, profile.digest, sorted(self._exact.items()))

    def colour(self, colour: Colour, broad: bool = False) -> Components:
        return self._inks(colour, broad)

    def is_broad(self, shape: Shape, scale: float) -> bool:
        fill = shape.fill
        minds = isinstance(fill, Colour) and self._inks(fill, True) != self._inks(fill, False)
        return minds and fills_broadly(shape, scale, self._rasteriser)

    def is_broad_line(self, stroke: Stroke, scale: float) -> bool:
        return strokes_broadly(stroke, scale)

    def stops(self, gradient: Gradient) -> list[tuple[float, Components]]:
        stops = gradient.stops
        converted = [(stops[0][0], self._inks(stops[0][1], True))]
        for (start, first), (end, last) in pairwise(stops):
            # Each end may differ from the profile's inks, as an exact colour or a grey does: fade that out.
            ends = [(self._inks(colour, True), self.profile.inks(_rgb(colour))) for colour in (first, last)]
            shifts = [[ours - its for ours, its in zip(*pair, strict=True)] for pair in ends]
            shares = [step / _GRADIENT_STEPS for step in range(1, _GRADIENT_STEPS)]
            between = [_rgb(Colour(*_mixed(first, last, share))) for share in shares]
            if _is_grey(_rgb(first)) and _is_grey(_rgb(last)):
                steps = [self.profile.grey(_level(rgb), True) for rgb in between]
            else:
                steps = []
                for share, inks in zip(shares, self.profile.inks_of_each(between), strict=True):
                    mix = zip(inks, _mixed(shifts[0], shifts[1], share), strict=True)
                    steps.append(_within_limit([ink + shift for ink, shift in mix]))
            converted += zip((start + (end - start) * share for share in shares), steps, strict=True)
            converted.append((end, ends[1][0]))
        return converted

    def bitmap(self, bitmap: Bitmap) -> Bitmap:
        digest, load = recipe_digest(bitmap.digest, self._recipe), partial(self._separated, bitmap)
        return Bitmap(load, bitmap.size, self._mode, digest, bitmap.label, lossy=bitmap.lossy)

    def items(self, face: Face, scale: float = 1.0) -> tuple[Item, ...]:
        return self.flattener.items(face, super().items(face, scale))

    def flattened(self, face: Face) -> bool | None:
        return self.flattener.flattened.get(face)

    def _inks(self, colour: Colour, broad: bool) -> Components:
        """Grey type and lines are K alone, where a second ink would show the least slip of the press."""
        rgb = _rgb(colour)
        exact, grey = self._exact.get(rgb), _is_grey(rgb)
        if exact and (broad or not grey or not any(exact[:3])):
            return exact
        if grey and not (broad and len(set(rgb)) > 1):
            return self.profile.grey(_level(rgb), broad)
        return self.profile.inks(rgb)

    def _separated(self, bitmap: Bitmap) -> Image.Image:
        source = bitmap.image
        image = self.profile.separate(source)
        if isinstance(bitmap, Patch):
            self._match_flats(bitmap, source, image)
        return image

    def _match_flats(self, patch: Patch, source: Image.Image, image: Image.Image) -> None:
        """A flat colour must have the same inks inside a flattened patch as beside it."""
        flats: dict[Rgb, Components] = {}
        rim = _rim_colours(source)
        for colour, broad in patch.colours(self):
            if (rgb := _rgb(colour)) in rim or rgb in self._exact or _is_grey(rgb):
                flats[rgb] = self._inks(colour, broad)

        def paint(rgb: Rgb, inks: Components, strength: list[int]) -> None:
            mask = distance(source, Image.new("RGB", source.size, rgb)).point(strength)
            image.paste(as_pixel(inks), mask=mask)

        for rgb, inks in flats.items():
            if inks == self._exact.get(rgb):  # or else the faint end of a shadow would have an edge
                paint(rgb, _within_limit(inks), _FADE)
        for rgb, inks in flats.items():
            paint(rgb, inks, ONLY_ZERO)


class ProofPalette(CmykPalette):
    """RGB that has been through the press's inks."""

    space = Palette.space
    operator = Palette.operator
    _mode = "RGB"

    def colour(self, colour: Colour, broad: bool = False) -> Components:
        return self.profile.seen(self._inks(colour, broad))

    def stops(self, gradient: Gradient) -> list[tuple[float, Components]]:
        return [(offset, self.profile.seen(inks)) for offset, inks in super().stops(gradient)]

    def _separated(self, bitmap: Bitmap) -> Image.Image:
        return self.profile.proof(super()._separated(bitmap))


def _rim_colours(image: Image.Image) -> set[object]:
    width, height = image.size
    sides = (
        (0, 0, width, 1),
        (0, height - 1, width, height),
        (0, 0, 1, height),
        (width - 1, 0, width, height),
    )
    return {colour for side in sides for _, colour in image.crop(side).getcolors(width + height) or ()}


def _rgb(colour: Colour) -> Rgb:
    return round(255 * colour.red), round(255 * colour.green), round(255 * colour.blue)


def _is_grey(rgb: Rgb) -> bool:
    return max(rgb) - min(rgb) <= (_NEARLY_GREY if max(rgb) < 160 else 0)  # a pale tint is meant


def _level(rgb: Rgb) -> int:
    return round(sum(rgb) / 3)


def _mixed(first: Sequence[float], last: Sequence[float], share: float) -> list[float]:
    return [a + (b - a) * share for a, b in zip(first, last, strict=True)]


def _within_limit(inks: Sequence[float]) -> Components:
    """With room to spare for rounding."""
    *colours, black = (min(max(ink, 0.0), 1.0) for ink in inks)
    room = DRIVETHRU_INK_LIMIT - 0.02 - black
    return (*(ink * room / max(sum(colours), room) for ink in colours), black)
