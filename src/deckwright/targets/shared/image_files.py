"""What the targets that write an image a side share: names for backs, and PNG files made on threads."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

from PIL import Image

from deckwright.display import png_encoder
from deckwright.display.face import Face
from deckwright.display.raster import Rasteriser
from deckwright.game.ids import file_key, slug, unsafe
from deckwright.geometry import Box, Point, compose, inverse, scaling, translation
from deckwright.printers import PIXEL
from deckwright.render.renderer import Renderer
from deckwright.targets.shared.job import Job
from deckwright.units import BLEED, DPI

T = TypeVar("T")
_SHORT_OF_BLEED = 0.8  # points; art that has a metric bleed ends a little before ours
_MOST_THREADS = 4  # more would only wait for the interpreter


class FaceImage(NamedTuple):
    """A face as one image holds it."""

    face: Face
    bleed: float = BLEED
    pixels: tuple[int, int] | None = None  # by default, what 300 dpi gives
    origin: Point | None = None  # the trim's top left, in pixels, where it is not just a bleed from the edge

    def key(self, renderer: Renderer) -> str:
        return renderer.key(self.face, ("png", self.bleed, self.pixels, self.origin))

    def png(self, rasteriser: Rasteriser) -> bytes:
        if not (self.origin and self.pixels):
            return png_encoder.encode(rasteriser.face(self.face, DPI, self.bleed, self.pixels))
        (x, y), (width, height) = self.origin, self.pixels
        to_points = compose(scaling(PIXEL), translation(-x, -y))
        image = rasteriser.items(
            self.face.items, Box(0, 0, width, height).transformed(to_points), self.pixels
        )
        inked = self.face.trim.grown(self.bleed - _SHORT_OF_BLEED).transformed(inverse(to_points))
        return png_encoder.encode(_spread(image, inked))


def _spread(image: Image.Image, inked: Box) -> Image.Image:
    """Where a shop's image is larger than the bleed, the bleed's edge is carried out to fill it."""
    width, height = image.size
    left, top, right, bottom = map(round, inked)
    for source, target in (
        ((left, 0, left + 1, height), (0, 0, left, height)),
        ((right - 1, 0, right, height), (right, 0, width, height)),
        ((0, top, width, top + 1), (0, 0, width, top)),
        ((0, bottom - 1, width, bottom), (0, bottom, width, height)),
    ):
        size = target[2] - target[0], target[3] - target[1]
        if min(size) > 0:
            image.paste(image.crop(source).resize(size, Image.Resampling.NEAREST), target)
    return image


def prepare_pngs(renderer: Renderer, images: Iterable[FaceImage]) -> None:
    for image in images:
        renderer.cache.fill(image.key(renderer), partial(image.png, renderer.rasteriser))


def write_pngs(job: Job, files: Iterable[tuple[str, FaceImage]]) -> None:
    """An image that several files hold is drawn and encoded once."""
    names: dict[FaceImage, list[str]] = {}
    for name, image in files:
        names.setdefault(image, []).append(name)

    def save(image: FaceImage) -> None:
        data = job.renderer.cache.get(image.key(job.renderer), partial(image.png, job.renderer.rasteriser))
        for name in names[image]:
            job.write(name, data)

    on_threads(job, list(names), save)


def on_threads(job: Job, items: Sequence[T], work: Callable[[T], None]) -> None:
    """Filling and encoding free the interpreter, so images are made side by side."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        for future in job.track([pool.submit(work, item) for item in items]):
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def loose_sides(job: Job) -> Iterator[tuple[str, Face]]:
    """Every face, back and token in colour, each with its file's name before the suffix."""
    renderer = job.renderer
    for card in job.cards:
        yield card.file_name, renderer.face(card, "colour")
    wanted = {card.file_name for card in job.cards}
    yield from ((f"backs/{name}", back) for name, back, users in _backs(job) if not wanted.isdisjoint(users))
    for token in job.tokens:
        yield f"tokens/{token.id}", (face := renderer.face(token, "colour"))
        if (back := renderer.back(token, "colour")) and back is not face:
            yield f"tokens/backs/{token.id}", back


def _backs(job: Job) -> Iterator[tuple[str, Face, Sequence[str]]]:
    """A layout that gives a deck one back names it; any other back goes by each card that has it.

    Names come from the whole game, so that `--only` does not change them.
    """
    users: dict[tuple[str, Face], list[str]] = {}
    for card in job.renderer.inventory.cards.values():
        if card.back and (back := job.renderer.back(card, "colour")):
            stem = slug(card.back.path.stem) + (f"-{card.deck.id}" if card.deck else "")
            users.setdefault((stem, back), []).append(card.file_name)
    kinds = Counter(stem for stem, _ in users)
    ids = {file_key(id) for (stem, _), cards in users.items() for id in cards} if len(users) > 1 else set()
    for (stem, back), cards in users.items():
        if kinds[stem] == 1 and stem and not unsafe(stem) and file_key(stem) not in ids:
            yield stem, back, cards
        else:
            yield from ((id, back, [id]) for id in cards)
