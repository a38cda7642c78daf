"""What each printer and tabletop asks for, as data.

Lengths are points unless a name says pixels, which are at 300 dpi. Each printer's page in `docs/`
says where its figures come from.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from deckwright.units import BLEED, CARD_SIZES, DPI, INCH, MM, Size

PIXEL = INCH / DPI
Pixels = tuple[int, int]
_TOLERANCE = 0.25 * MM  # admits a size typed in rounded millimetres, but not 63 x 88 mm for poker


class Product(NamedTuple):
    """A card, page or chit that a printer offers, upright."""

    name: str
    size: Size  # the trim
    pixels: Pixels | None = None  # of its image, with bleed
    per_sheet: int | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.size})"


def product_for(size: Size, products: Iterable[Product]) -> Product | None:
    """The product with this trim, whichever way up it is."""
    for product in products:
        if all(abs(ours - its) <= _TOLERANCE for ours, its in zip(size.upright(), product.size, strict=True)):
            return product
    return None


def _inches(width: float, height: float) -> Size:
    return Size(width * INCH, height * INCH)


# DriveThruCards

PRESS_PROFILE = Path(__file__).parent / "colour/profiles/FOGRA39L_coated.icc"  # unless a game names one
DRIVETHRU_BLEED = BLEED
DRIVETHRU_INK_LIMIT = 2.4  # the four inks together, each from 0 to 1
DRIVETHRU_MOST_BYTES = 1_000_000_000  # in an upload
DRIVETHRU_RICH_BLACK = (0.6, 0.4, 0.4, 1.0)
DRIVETHRU_CARDS = (
    Product("poker", CARD_SIZES["poker"]),
    Product("euro poker", _inches(2.48, 3.46)),
    Product("mini", _inches(1.625, 2.5)),
)


# The Game Crafter

GAMECRAFTER_BLEED = 37.5 * PIXEL
GAMECRAFTER_CARDS = (
    Product("poker", CARD_SIZES["poker"], (825, 1125), 18),
    Product("bridge", CARD_SIZES["bridge"], (750, 1125), 18),
    Product("tarot", CARD_SIZES["tarot"], (900, 1500), 10),
    Product("mini", CARD_SIZES["mini"], (600, 825), 32),
    Product("square", CARD_SIZES["square"], (1125, 1125), 12),
)
GAMECRAFTER_CHITS = (
    Product("0.5 in round chit", _inches(0.5, 0.5), (225, 225)),
    Product("0.75 in round chit", _inches(0.75, 0.75), (300, 300)),
    Product("1 in round chit", _inches(1, 1), (375, 375)),
)
GAMECRAFTER_BOOKLETS = (
    Product("small", _inches(2.5, 3.5), (825, 1125)),
    Product("tarot", _inches(2.75, 4.75), (900, 1500)),
    Product("medium", _inches(3.5, 5), (1125, 1575)),
    Product("large", _inches(5, 8), (1575, 2475)),
    Product("jumbo", _inches(8, 10), (2475, 3075)),
)
GAMECRAFTER_BOOKLET_MOST_PAGES = 40
GAMECRAFTER_BOOKLET_THICK_ABOVE = 20  # pages; a thicker booklet needs the wider safe inset
GAMECRAFTER_BOOKLET_THICK_SAFE = 150 * PIXEL - GAMECRAFTER_BLEED  # inside the trim, left and right
GAMECRAFTER_PAGES_PER_CARD = 5  # this many small pages are as thick as one card


class TuckBox(NamedTuple):
    """A template for the outside of a poker tuck box, in pixels from its top left."""

    cards: int
    pixels: Pixels
    folds: tuple[int, int, int, int, int, int]  # around the side, back, side, front and glue flap
    body: tuple[int, int]  # top and bottom
    lid: int  # the fold between the lid and its tuck flap, above the back


GAMECRAFTER_BOXES = (
    TuckBox(36, (2100, 1800), (37, 202, 961, 1126, 1884, 2019), (351, 1409), 186),
    TuckBox(54, (2325, 1950), (36, 279, 1038, 1281, 2039, 2252), (429, 1488), 186),
    TuckBox(72, (2550, 1950), (37, 361, 1120, 1444, 2202, 2496), (513, 1571), 189),
    TuckBox(90, (2775, 2100), (37, 442, 1200, 1605, 2363, 2738), (596, 1654), 191),
    TuckBox(108, (3075, 2250), (75, 556, 1314, 1793, 2552, 3002), (672, 1730), 191),
)


# MakePlayingCards

MPC_BLEED = 36 * PIXEL
MPC_CARDS = (
    Product("poker", CARD_SIZES["poker"], (822, 1122)),
    Product("63x88mm", Size(63 * MM, 88 * MM), (816, 1110)),
    Product("bridge", CARD_SIZES["bridge"], (747, 1122)),
    Product("tarot", CARD_SIZES["tarot"], (897, 1497)),
    Product("mini", CARD_SIZES["mini"], (597, 822)),
)
MPC_DECK_SIZES = (18, 36, 55, 72, 90, 108, 126, 144, 162, 180, 198, 216, 234, 396, 504, 612)


# Booklet printers: single pages in reading order, with bleed and no marks

BOOKLET_PAGE_MULTIPLE = 4  # The Game Crafter's too


class BookletPrinter(NamedTuple):
    """What a shop asks of a printed manual."""

    name: str
    space: Literal["rgb", "cmyk"]
    margin: float
    bleed: float = BLEED


LULU = BookletPrinter("Lulu", "rgb", INCH / 2)
MIXAM = BookletPrinter("Mixam", "cmyk", INCH / 4)


# Tabletop Simulator

TTS_MOST_PIXELS = 4096  # on a side of a sheet
TTS_SMALLEST_GRID = (2, 2)  # columns and rows
TTS_LARGEST_GRID = (10, 7)
TTS_IDS_PER_SHEET = 100


# Home printers

HOME_MARGIN = 6 * MM  # the band around the paper that a printer may not reach
