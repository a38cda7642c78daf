"""Builds the press file of a one-card game, and reads its inks back."""

import numpy
from pdfs import plates
from PIL import Image, ImageCms
from support import build, make_game, svg

from deckwright.printers import PRESS_PROFILE

ONE_CARD = "back: back.svg\ncards: [{name: One}]\n"
FULL = 'x="-9" y="-9" width="198" height="270"'
WORDS = '<text x="20" y="140" font-size="60" font-weight="bold" {}>HI</text>'


def project(root, drawing, more="", files=None):
    return make_game(root, ONE_CARD + more, svg(drawing), {"layouts/back.svg": svg(""), **(files or {})})


def press_file(root):
    return build(root, "-t", "drivethru") / "game/drivethru/game-drivethru.pdf"


def face_inks(pdf):
    """A row and a column a point, from the trim's corner."""
    return plates(pdf, 72)[1][9:, 9:]


def as_seen(inks):
    image = Image.fromarray((inks * 2.55).round().astype(numpy.uint8), "CMYK")
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
    seen = ImageCms.profileToProfile(
        image, str(PRESS_PROFILE), ImageCms.createProfile("sRGB"), 1, "RGB", flags=flags
    )
    return numpy.asarray(seen).astype(int)
