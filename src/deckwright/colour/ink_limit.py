"""Turns a painting's inks into a JPEG file that still keeps the ink limit once it is decoded.

JPEG moves each ink by a few levels, most where there is detail. So the darkest detail first gives up a
little cyan, magenta and yellow. A block that passes the limit even so gives up more, and is tried again.
"""

import math

from PIL import Image, ImageChops

from deckwright.display import jpeg_encoder
from deckwright.display.jpeg_encoder import BLOCK
from deckwright.printers import DRIVETHRU_INK_LIMIT

# These are of a pixel's load: the mean of its four inks, from 0 to 255.
_MOST = math.floor(255 * DRIVETHRU_INK_LIMIT / 4) - 1  # decoders differ in how they round
_ROOM = 3  # left in a block with detail; a flat one needs none, and must match the fill beside it
_TRIES = 12
_TRAY = 32  # blocks in a row, while they are mended
_ANY = [0] + [255] * 255


def jpeg_within_limit(inks: Image.Image) -> bytes | None:
    """None if it cannot be done."""
    inks = _with_room(inks)
    data = jpeg_encoder.encode(inks)
    if not (corners := _heavy_blocks(data)):
        return data
    mended = _mended(inks, corners)
    return jpeg_encoder.encode(mended) if mended else None


def _with_room(inks: Image.Image) -> Image.Image:
    load = _load(inks)
    spare = _above(load, _MOST - _ROOM)
    if not spare.getbbox():
        return inks
    beside = ImageChops.difference(load, ImageChops.offset(load, 1, 1))
    detail = _spread(_blocks_with(beside), inks.size)
    return _lightened(inks, ImageChops.lighter(ImageChops.darker(spare, detail), _above(load, _MOST)))


def _heavy_blocks(data: bytes) -> list[tuple[int, int]]:
    """The top left corner of each block that has too much ink."""
    excess = _excess(data)
    if not excess.getbbox():
        return []
    blocks = _blocks_with(excess)
    places = (divmod(index, blocks.width) for index, heavy in enumerate(blocks.tobytes()) if heavy)
    return [(BLOCK * column, BLOCK * row) for row, column in places]


def _mended(inks: Image.Image, corners: list[tuple[int, int]]) -> Image.Image | None:
    """A block packs alike wherever it lies, so these are tried by themselves, which is quick."""
    tray = Image.new("CMYK", (BLOCK * _TRAY, BLOCK * math.ceil(len(corners) / _TRAY)))
    places = [(BLOCK * (index % _TRAY), BLOCK * (index // _TRAY)) for index in range(len(corners))]
    padded = _padded(inks)
    for corner, place in zip(corners, places, strict=True):
        tray.paste(_block(padded, corner), place)
    for attempt in range(_TRIES):
        excess = _excess(jpeg_encoder.encode(tray))
        if not excess.getbbox():
            break
        # Each try lowers the ceiling of the blocks that still fail. Their lighter pixels stay.
        spare = _above(_load(tray), _MOST - _ROOM - 1 - attempt * (attempt + 3) // 4)
        tray = _lightened(tray, ImageChops.darker(spare, _spread(_blocks_with(excess), tray.size)))
    else:
        return None
    mended = inks.copy()
    for corner, place in zip(corners, places, strict=True):
        mended.paste(_block(tray, place), corner)
    return mended


def _block(image: Image.Image, corner: tuple[int, int]) -> Image.Image:
    return image.crop((*corner, corner[0] + BLOCK, corner[1] + BLOCK))


def _padded(image: Image.Image) -> Image.Image:
    """To whole blocks, by repeating the last column and row, as the encoder does."""
    width, height = image.size
    padded = image.crop((0, 0, width + BLOCK, height + BLOCK))
    for box, size in (
        ((width - 1, 0, width, height), (BLOCK, height)),
        ((0, height - 1, width + BLOCK, height), (width + BLOCK, BLOCK)),
    ):
        padded.paste(padded.crop(box).resize(size, Image.Resampling.NEAREST), box[:2])
    return padded


def _load(inks: Image.Image) -> Image.Image:
    return Image.frombuffer("L", (4 * inks.width, inks.height), inks.tobytes(), "raw", "L", 0, 1).reduce(
        (4, 1)
    )


def _excess(data: bytes) -> Image.Image:
    return _above(_load(jpeg_encoder.decode(data)), _MOST)


def _above(load: Image.Image, most: int) -> Image.Image:
    return load.point([max(level - most, 0) for level in range(256)])


def _blocks_with(marks: Image.Image) -> Image.Image:
    """A pixel for each block: white if any of its pixels is not black."""
    return marks.point(_ANY).reduce(BLOCK).point(_ANY)


def _spread(blocks: Image.Image, size: tuple[int, int]) -> Image.Image:
    return blocks.resize(size, Image.Resampling.NEAREST, (0, 0, size[0] / BLOCK, size[1] / BLOCK))


def _lightened(inks: Image.Image, load: Image.Image) -> Image.Image:
    """Cyan, magenta and yellow give up this much between them. Black holds the detail, and stays."""
    cut = load.point([min(math.ceil(level * 4 / 3), 255) for level in range(256)])
    return ImageChops.subtract(inks, Image.merge("CMYK", (cut, cut, cut, Image.new("L", inks.size))))
