"""Tells a painting or a photograph from line art, by its pixels.

Small tiles are sampled all over the picture. In a painting most are shaded. In line art, flat colour,
pixel art and lettering, a tile is either plain or holds a hard edge between two tones. A picture that has
both, such as a finished card, counts as line art, since that loses nothing.
"""

from collections import Counter
from typing import Literal

from PIL import Image

_TILE = 16  # pixels a side
_TILES = 16  # along each side of the picture
_SMALLEST = 64  # pixels a side; so few say little, and cost little
_FEW_COLOURS = 48
_SOLID = 128  # of 255; a fainter glow or grain only tints what lies under it
_PLAIN = 5  # of 255; the most between a plain tile's lightest and darkest
_HARD = 40  # of 255; the least between the two tones of an edge
_SHADED_PER_EDGE = 6  # a painting has at least this many shaded tiles for each with an edge
_LEAST_SHADED = 0.1  # and at least this share of all that show


def is_painting(image: Image.Image) -> bool:
    if min(image.size) < _SMALLEST:
        return False
    sample = _mosaic(image)
    if sample.getcolors(_FEW_COLOURS):
        return False
    kinds = _kinds(sample)
    return kinds["shaded"] > max(_SHADED_PER_EDGE * kinds["edge"], _LEAST_SHADED * kinds.total())


def _kinds(sample: Image.Image) -> Counter[str]:
    """How many of the tiles that show are of each kind."""
    tiles = _tiles(sample.convert("L"))
    if sample.mode.endswith("A"):
        alphas = _tiles(sample.getchannel("A"))
        tiles = [tile for tile, alpha in zip(tiles, alphas, strict=True) if min(alpha) >= _SOLID]
    return Counter(_kind(sorted(tile)) for tile in tiles)


def _tiles(channel: Image.Image) -> list[bytes]:
    lefts, length = range(0, channel.width, _TILE), _TILE * _TILE
    levels = b"".join(channel.crop((left, 0, left + _TILE, channel.height)).tobytes() for left in lefts)
    return [levels[start : start + length] for start in range(0, len(levels), length)]


def _mosaic(image: Image.Image) -> Image.Image:
    """Tiles from all over the picture, side by side."""
    for _ in range(2):  # rows, and then columns
        count = min(_TILES, image.height // _TILE)
        strips = Image.new(image.mode, (image.width, count * _TILE))
        for index in range(count):
            top = (image.height * (2 * index + 1) // count - _TILE) // 2
            strips.paste(image.crop((0, top, image.width, top + _TILE)), (0, index * _TILE))
        image = strips.transpose(Image.Transpose.TRANSPOSE)
    return image


def _kind(levels: list[int]) -> Literal["plain", "edge", "shaded"]:
    """`levels` are a tile's, in order."""
    spread = levels[-1] - levels[0]
    if spread <= _PLAIN:
        return "plain"
    if len(set(levels)) <= min(spread // 4, 12):
        return "edge"
    # Beside a drawn line lies a ground of one tone, but for the noise of a scanner or of JPEG.
    run = len(levels) * 2 // 5
    ground = min(levels[start + run] - levels[start] for start in range(0, len(levels) - run, 8))
    return "edge" if ground * _HARD <= spread * 1.5 and spread >= _HARD // 2 else "shaded"
