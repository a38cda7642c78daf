"""What each printer and tabletop asks for, as data.

Lengths are points unless a name says pixels, which are at 300 dpi. Each printer's page in `docs/`
says where its figures come from.
"""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from deckwright.units import BLEED, CARD_SIZES, DPI, INCH, MM, Size

PIXEL = INCH / DPI
Pixels = tuple[int, int]
_TOLERANCE = 0.25 * MM  # admits a size typed in rounded millimetres, but not 63 x 88 mm for poker


class Product(NamedTuple):
    """A card, page, tile or board that a printer offers, the way up that its image is."""

    name: str
    size: Size  # the trim
    pixels: Pixels | None = None  # of its image, with bleed
    per_sheet: int | None = None
    shape: str = "rect"
    sides: int = 2  # that are printed

    def __str__(self) -> str:
        return f"{self.name} ({self.size})"


def product_for(size: Size, products: Iterable[Product], shape: str | None = None) -> Product | None:
    """The product with this trim, whichever way up it is, and with this shape if one is given."""
    alike = (product for product in products if shape in (None, product.shape))
    return next((product for product in alike if _miss(size, product) <= _TOLERANCE), None)


def nearest_product(size: Size, products: Iterable[Product], shape: str) -> Product | None:
    """The product of this shape that is closest in size."""
    alike = (product for product in products if product.shape == shape)
    return min(alike, key=lambda product: math.dist(size.upright(), product.size.upright()), default=None)


def _miss(size: Size, product: Product) -> float:
    return max(abs(ours - its) for ours, its in zip(size.upright(), product.size.upright(), strict=True))


def _regular(name: str, shape: str, across: float, pixels: Pixels) -> Product:
    """A product that one length describes, in inches."""
    rise = math.sqrt(3) / 2 if shape in ("hex", "triangle") else 1
    return Product(name, _inches(across, across * rise), pixels, shape=shape)


def _bled(name: str, width: float, height: float, bleed: int, sides: int = 2) -> Product:
    """A product whose image is its trim, in inches, with so many pixels more."""
    pixels = round(width * DPI) + bleed, round(height * DPI) + bleed
    return Product(name, _inches(width, height), pixels, sides=sides)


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
    Product("euro poker", _inches(2.48, 3.46), (825, 1125)),
    Product("US game", _inches(2.2, 3.43), (750, 1125)),
    Product("mint tin", _inches(2.05, 3.43), (750, 1125)),
    _bled("jumbo", 3.5, 5.5, 75),
    _bled("domino", 1.75, 3.5, 75),
    _bled("business", 2, 3.5, 75),
    _bled("micro", 1.25, 1.75, 75),
    _bled("small square", 2.5, 2.5, 75),
    _regular("euro square", "rect", 2.76, (900, 900)),
    _regular("circle", "round", 3.5, (1125, 1125)),
    _regular("hex", "hex", 3.75, (1200, 1050)),
)
GAMECRAFTER_TILES = (
    _regular("0.5 in round chit", "round", 0.5, (225, 225)),
    _regular("0.75 in round chit", "round", 0.75, (300, 300)),
    _regular("1 in round chit", "round", 1, (375, 375)),
    _regular("1.25 in round tile", "round", 1.25, (450, 450)),
    *(_bled(f"{side:g} in square chit", side, side, 75) for side in (0.5, 0.75, 1)),
    *(_bled(f"{side:g} in square tile", side, side, 75) for side in (1.25, 2, 2.5, 3.5)),
    _regular("1.25 in hex tile", "hex", 1.25, (450, 450)),
    _regular("2 in hex tile", "hex", 2, (675, 600)),
    _regular("2.5 in hex tile", "hex", 2.5, (825, 750)),
    _regular("3.75 in hex tile", "hex", 3.75, (1200, 1050)),
    _regular("2 in triangle tile", "triangle", 2, (675, 600)),
    _bled("1 x 2 in domino tile", 1, 2, 75),
    _bled("2 x 4 in domino tile", 2, 4, 75),
)
GAMECRAFTER_MATS = (
    *(
        _bled(f"{width} x {height} in mat or flat board", width, height, 75)
        for width, height in ((4, 4), (5, 5), (4, 8), (4, 10), (5, 10), (8, 8), (10, 10))
    ),
    _bled("6 x 4 in mat", 6, 4, 75),
    _bled("10 x 16 in mat", 10, 16, 75),
)
GAMECRAFTER_BOARDS = tuple(
    _bled(f"{width} x {height} in folding board", width, height, 75, sides=1)
    for width, height in ((9, 18), (16, 16), (18, 18), (27, 18))
)
GAMECRAFTER_PADS = tuple(
    _bled(f"{width:g} x {height:g} in score pad", width, height, 75, sides=1)
    for width, height in ((3.5, 5.5), (4.5, 8), (8, 10))
)
# Under the figure, each image has its base.
GAMECRAFTER_STANDEES = (
    Product("small standee", _inches(0.5, 1.12), (225, 525), shape="standee"),
    Product("medium standee", _inches(0.75, 1.68), (300, 750), shape="standee"),
    Product("large standee", _inches(1, 2.25), (375, 975), shape="standee"),
)
GAMECRAFTER_STANDEE_TOPS = {"small standee": 37, "medium standee": 29, "large standee": 37}  # pixels
GAMECRAFTER_STANDEE_SLOT = 19 * PIXEL  # wide, and a quarter of the standee's width deep
GAMECRAFTER_DICE = (
    Product("printed six-sided die", _inches(0.63, 0.63), (180, 180), sides=6),
    Product("dice stickers", _inches(0.5, 0.5), (188, 188), sides=6),
)
GAMECRAFTER_BOOKLETS = (
    Product("small", _inches(2.5, 3.5), (825, 1125)),
    Product("tarot", _inches(2.75, 4.75), (900, 1500)),
    Product("medium", _inches(3.5, 5), (1125, 1575)),
    Product("tall", _inches(4.5, 8), (1425, 2475)),
    Product("large", _inches(5, 8), (1575, 2475)),
    Product("jumbo", _inches(8, 10), (2475, 3075)),
)
GAMECRAFTER_BOOKLET_MOST_PAGES = 40
GAMECRAFTER_BOOKLET_THICK_ABOVE = 20  # pages; a thicker booklet needs the wider safe inset
GAMECRAFTER_BOOKLET_THICK_SAFE = 150 * PIXEL - GAMECRAFTER_BLEED  # inside the trim, left and right
GAMECRAFTER_PAGES_PER_CARD = 5  # this many small pages are as thick as one card


class TuckBox(NamedTuple):
    """A template for the outside of a tuck box, in pixels from its top left."""

    cards: int
    pixels: Pixels
    folds: tuple[int, int, int, int, int, int]  # around the side, back, side, front and glue flap
    body: tuple[int, int]  # top and bottom
    lid: int  # the fold between the lid and its tuck flap, above the back
    name: str = "poker"
    card: Size = CARD_SIZES["poker"]


class TwoPieceBox(NamedTuple):
    """Templates for the outsides of a lid and a base, in pixels from the top left of each."""

    name: str
    pixels: Pixels
    lid: tuple[int, int, int, int]  # the folds around its top: left, top, right and bottom
    base: tuple[int, int, int, int]
    wall: int  # from those folds to the rim


_BRIDGE, _TAROT, _SQUARE = ((name, CARD_SIZES[name]) for name in ("bridge", "tarot", "square"))
GAMECRAFTER_TUCK_BOXES = (
    TuckBox(36, (2100, 1800), (37, 202, 961, 1126, 1884, 2019), (351, 1409), 186),
    TuckBox(54, (2325, 1950), (36, 279, 1038, 1281, 2039, 2252), (429, 1488), 186),
    TuckBox(72, (2550, 1950), (37, 361, 1120, 1444, 2202, 2496), (513, 1571), 189),
    TuckBox(90, (2775, 2100), (37, 442, 1200, 1605, 2363, 2738), (596, 1654), 191),
    TuckBox(108, (3075, 2250), (75, 556, 1314, 1793, 2552, 3002), (672, 1730), 191),
    TuckBox(54, (2175, 1800), (54, 296, 981, 1224, 1907, 2120), (448, 1506), 205, *_BRIDGE),
    TuckBox(108, (2925, 2250), (65, 551, 1234, 1720, 2404, 2859), (672, 1731), 187, *_BRIDGE),
    TuckBox(40, (2325, 2025), (74, 254, 1087, 1267, 2101, 2250), (373, 1806), 193, *_TAROT),
    TuckBox(90, (3000, 2475), (74, 479, 1312, 1717, 2550, 2925), (595, 2029), 190, *_TAROT),
    TuckBox(48, (2850, 1800), (57, 273, 1332, 1548, 2606, 2792), (409, 1542), 193, *_SQUARE),
    TuckBox(96, (3525, 2250), (71, 503, 1561, 1993, 3052, 3453), (633, 1767), 202, *_SQUARE),
    TuckBox(
        90, (3450, 2700), (74, 479, 1537, 1942, 3001, 3375), (598, 2256), 193, "jumbo", _inches(3.5, 5.5)
    ),
)
GAMECRAFTER_NOTCH = Size(154 * PIXEL, 72 * PIXEL)  # for a thumb, at the top of a tuck box's front
GAMECRAFTER_NOTCH_MARGIN = Size(192 * PIXEL, 110 * PIXEL)  # that text must stay out of
GAMECRAFTER_TWO_PIECE_BOXES = (  # the smallest first
    TwoPieceBox("small pro", (3450, 2700), (856, 821, 2593, 1966), (874, 768, 2575, 1878), 310),
    TwoPieceBox("small stout", (3600, 3000), (894, 906, 2706, 2094), (937, 940, 2663, 2060), 612),
    TwoPieceBox("medium pro", (3300, 4350), (907, 908, 2392, 3445), (928, 930, 2372, 3422), 435),
    TwoPieceBox("medium stout", (3675, 4575), (941, 937, 2733, 3637), (978, 978, 2696, 3596), 620),
    TwoPieceBox("large stout", (5925, 5925), (1294, 1294, 4629, 4629), (1329, 1329, 4596, 4596), 921),
)
GAMECRAFTER_BOX_BOARD = 2 * MM  # what is allowed for the thickness of each wall


# MakePlayingCards

MPC_BLEED = 36 * PIXEL
MPC_CARDS = (
    Product("poker", CARD_SIZES["poker"], (822, 1122)),
    Product("63x88mm", Size(63 * MM, 88 * MM), (816, 1110)),
    Product("bridge", CARD_SIZES["bridge"], (747, 1122)),
    Product("tarot", CARD_SIZES["tarot"], (897, 1497)),
    Product("mini", CARD_SIZES["mini"], (597, 822)),
    _bled("large", 3.5, 5.75, 72),
    _bled("micro", 1.25, 1.75, 72),
    _bled("domino", 1.75, 3.5, 72),
    _bled("business", 2, 3.5, 72),
    _bled("small square", 2, 2, 72),
    _bled("square", 3.5, 3.5, 72),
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
TTS_CARD_SHAPES = {"square": 1, "triangle": 1, "hex": 3, "round": 4}  # 0 is a rectangle with round corners
TTS_TILE_SHAPES = {"hex": 1, "round": 2}  # 0 is a box
TTS_CARD_HEIGHT, TTS_TILE_HEIGHT = 3.06, 2.0  # estimates, in the simulator's units at a scale of 1
TTS_DIE_CELLS = ((0, 2), (0, 1), (1, 2), (1, 1), (2, 1), (2, 2))  # the column and row of each face, of 3 x 3


# VirtualTabletop

VTT_FILE_VERSION = 16  # later servers upgrade a file as they open it
VTT_TABLE = (1600, 1000)  # pixels
VTT_MOST_BYTES = 20 * 2**20  # of the file that lists the widgets


# Home printers

HOME_MARGIN = 6 * MM  # the band around the paper that a printer may not reach
