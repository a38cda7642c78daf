"""Turns each deck of cards or tiles into one of the simulator's, and into its sheets of images."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from PIL import Image

from deckwright import printers
from deckwright.cache.keys import key_of
from deckwright.display import png_encoder
from deckwright.display.face import Clip, Colour, Face, Group, Shape
from deckwright.display.raster import Rasteriser
from deckwright.pieces.cuts import Cut
from deckwright.pieces.inventory import Piece, by_deck
from deckwright.targets.shared.image_files import on_threads
from deckwright.targets.shared.job import Job
from deckwright.targets.tts.objects import LinkedFiles, SavedPiece, State, thing, unit
from deckwright.units import DPI, INCH, Size

_BEYOND_THE_CUT = Colour(0.15, 0.15, 0.15)


class _Grid(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]  # pixels


class _Sheet(NamedTuple):
    grid: _Grid
    faces: tuple[Face, ...]


def decks(job: Job, files: LinkedFiles) -> list[SavedPiece]:
    numbers, saved = count(1), []  # no two sheets of a save may have one number
    for deck, cards in by_deck(job.cards).items():
        sheets, states = {}, []
        size = as_shaped(Face(cards[0].cut.size, ()), cards[0].cut).size
        scale = size.height * unit(job) / printers.TTS_CARD_HEIGHT
        for batch in _batches(cards):
            number = next(numbers)
            sheet = sheets[str(number)] = _written(job, files, batch, number)
            for slot, card in enumerate(batch):
                own = {
                    "CardID": printers.TTS_IDS_PER_SHEET * number + slot,
                    "CustomDeck": {str(number): sheet},
                }
                states += [thing("Card", card.name, scale, True) | own] * card.copies
        whole: State = thing("DeckCustom", deck.name if deck else job.game.title, scale, True)
        whole |= {
            "DeckIDs": [it["CardID"] for it in states],
            "CustomDeck": sheets,
            "ContainedObjects": states,
        }
        # A deck has at least two cards there.
        saved.append(
            SavedPiece(whole if len(states) > 1 else states[0], *(side * unit(job) for side in size))
        )
    return saved


def as_shaped(face: Face, cut: Cut) -> Face:
    """The simulator's hexagons have a flat top, and it has no triangular card."""
    if cut.shape == "hex" and not cut.size.landscape:
        return face.turned(90)
    if cut.shape == "triangle":
        paper = (Shape(cut.outline(), Colour(1.0, 1.0, 1.0)), *face.items)
        items = Shape(face.trim.outline(), _BEYOND_THE_CUT), Group(paper, clip=Clip(cut.outline()))
        return Face(face.size, items, where=face.where)
    return face


def _batches(cards: Sequence[Piece]) -> list[Sequence[Piece]]:
    """Even sheets have larger cells."""
    each = math.ceil(len(cards) / math.ceil(len(cards) / math.prod(printers.TTS_LARGEST_GRID)))
    return [cards[start : start + each] for start in range(0, len(cards), each)]


def _written(job: Job, files: LinkedFiles, cards: Sequence[Piece], number: int) -> State:
    """A sheet of faces, and one of backs if those differ."""
    renderer, cut = job.renderer, cards[0].cut
    blank = Face(cut.size, ())
    faces = tuple(as_shaped(renderer.face(card, "colour"), cut) for card in cards)
    backs = [renderer.back(card, "colour") or blank for card in cards]
    grid, unique = _grid(len(cards), faces[0].size), len(set(backs)) > 1
    back_grid = grid if unique else _Grid(1, 1, _cell(1, 1, faces[0].size))
    back_faces = tuple(as_shaped(back, cut) for back in (backs if unique else backs[:1]))
    images = dict.fromkeys([_Sheet(grid, faces), _Sheet(back_grid, back_faces)], b"")

    def draw(sheet: _Sheet) -> None:
        key = key_of([renderer.key(face, sheet.grid) for face in sheet.faces])
        images[sheet] = renderer.cache.get(key, partial(_png, sheet, renderer.rasteriser))

    on_threads(job, list(images), draw)
    return {
        "FaceURL": files.add(f"faces-{number}", images[_Sheet(grid, faces)]),
        "BackURL": files.add(f"back{'s' * unique}-{number}", images[_Sheet(back_grid, back_faces)]),
        "NumWidth": grid.columns,
        "NumHeight": grid.rows,
        "BackIsHidden": True,  # or else the last slot would be taken for the hidden card
        "UniqueBack": unique,
        "Type": printers.TTS_CARD_SHAPES.get(cut.shape, 0),
    }


def _png(sheet: _Sheet, rasteriser: Rasteriser) -> bytes:
    columns, rows, (width, height) = sheet.grid
    image = Image.new("RGB", (columns * width, rows * height), "white")
    for slot, face in enumerate(sheet.faces):
        row, column = divmod(slot, columns)
        image.paste(rasteriser.face(face, pixels=(width, height)), (column * width, row * height))
    return png_encoder.encode(image)


def _grid(cards: int, size: Size) -> _Grid:
    """The grid that shows these cards largest, and then with the fewest empty slots."""
    return max(_grids(cards, size), key=lambda grid: (grid.cell, -grid.columns * grid.rows))


def _grids(cards: int, size: Size) -> Iterator[_Grid]:
    (narrowest, lowest), (widest, highest) = printers.TTS_SMALLEST_GRID, printers.TTS_LARGEST_GRID
    for columns in range(narrowest, widest + 1):
        if (rows := max(lowest, math.ceil(cards / columns))) <= highest:
            yield _Grid(columns, rows, _cell(columns, rows, size))


def _cell(columns: int, rows: int, size: Size) -> tuple[int, int]:
    most = printers.TTS_MOST_PIXELS
    scale = min(DPI / INCH, most // columns / size.width, most // rows / size.height)
    return max(1, round(size.width * scale)), max(1, round(size.height * scale))
