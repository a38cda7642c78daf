"""Draws one card, and reads it back from its PNG and its PDF."""

from functools import cached_property

import numpy as np
from PIL import Image
from support import build, check, page_images, page_texts

SCALE = 300 / 72


class Picture:
    """A card's pixels at 300 dpi, asked about in points from the trim's corner."""

    def __init__(self, image, left, top):
        self.pixels, self.origin = np.asarray(image.convert("RGB"), dtype=int), (left, top)

    def at(self, x, y):
        return tuple(self.pixels[int((y + self.origin[1]) * SCALE), int((x + self.origin[0]) * SCALE)])

    def where(self, colour=(0, 0, 0), within=100):
        """A mask of this colour, cut to a little inside the trim."""
        left, top = (round(at * SCALE) for at in self.origin)
        mask = np.abs(self.pixels - colour).max(axis=2)[top : top + 1050, left : left + 750] < within
        mask[:20] = mask[-20:] = mask[:, :20] = mask[:, -20:] = False
        return mask

    def box(self, colour=(0, 0, 0), within=100):
        rows, columns = np.nonzero(self.where(colour, within))
        return tuple(np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / SCALE)

    def bands(self, colour=(0, 0, 0)):
        """The top and bottom of each line of ink."""
        return [(start / SCALE, end / SCALE) for start, end in _runs(self.where(colour).any(axis=1))]

    def bars(self):
        """The left, width and height of each upright stroke, from left to right."""
        heights = self.where().sum(axis=0)
        return [(a / SCALE, (b - a) / SCALE, heights[a:b].max() / SCALE) for a, b in _runs(heights > 0)]


def _runs(flags):
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]])))
    return list(zip(edges[::2], edges[1::2], strict=True))


class DrawnCard:
    def __init__(self, root):
        self.root = root

    @cached_property
    def findings(self):
        return check(self.root)["findings"]

    @property
    def codes(self):
        return [finding["code"] for finding in self.findings]

    @cached_property
    def png(self):
        (file,) = (build(self.root, "-t", "png") / "game/png").glob("*.png")
        with Image.open(file) as image:
            return Picture(image, 9, 9)

    def sheet(self, target="home"):
        out = build(self.root, "-t", target, "--paper", "letter", "--backs", "none")
        return out / f"game/{target}/game-{target}-letter.pdf"

    @cached_property
    def pdf(self):
        """The first slot of a Letter sheet."""
        return Picture(page_images(self.sheet(), 300)[0], 36, 18)

    @cached_property
    def bw(self):
        return Picture(page_images(self.sheet("bw"), 300)[0], 36, 18)

    @property
    def text(self):
        return page_texts(self.sheet())[0]
