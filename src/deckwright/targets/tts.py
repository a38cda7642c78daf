"""Turns a deck into a saved object and its sheets for Tabletop Simulator."""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from PIL import Image

from deckwright import printers
from deckwright.cache.keys import key_of
from deckwright.display import png_encoder
from deckwright.display.face import Face
from deckwright.display.raster import Rasteriser
from deckwright.findings import Problem, error, note
from deckwright.targets.shared.image_files import on_threads
from deckwright.targets.shared.job import Job
from deckwright.targets.shared.orders import backs_of
from deckwright.units import DPI, INCH, Size

_FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
_TRANSFORM = _FACE_DOWN | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}


class _Grid(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]  # pixels


def write(job: Job) -> None:
    base = job.options.base_url
    if base is not None and not base.lower().startswith(("http://", "https://")):
        hint = "give the address of the folder that will hold the sheets, such as https://example.org/my-game"
        raise Problem(error("bad-url", f"--base-url: `{base}` is not a web address", hint=hint))

    most = math.prod(printers.TTS_LARGEST_GRID)
    per_sheet = math.ceil(len(job.cards) / math.ceil(len(job.cards) / most))  # even sheets have larger cells
    backs, size = backs_of(job), job.cards[0].cut.size
    images: dict[str, tuple[_Grid, list[Face]]] = {}
    sheets: dict[str, dict[str, Any]] = {}
    cards: list[dict[str, Any]] = []
    shared: dict[Face, str] = {}
    for number, start in enumerate(range(0, len(job.cards), per_sheet), 1):
        batch = job.cards[start : start + per_sheet]
        grid = _grid(len(batch), size)
        images[f"faces-{number}"] = grid, [job.renderer.face(card, "colour") for card in batch]
        own = [backs[card] for card in batch]
        if unique := len(set(own)) > 1:
            images[back := f"backs-{number}"] = grid, own
        else:
            back = shared.setdefault(own[0], f"back-{number}")
            images[back] = _Grid(1, 1, _cell(1, 1, size)), own[:1]
        sheet = sheets[str(number)] = {
            "FaceURL": f"faces-{number}",
            "BackURL": back,
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": True,  # or else the last slot would be taken for the hidden card
            "UniqueBack": unique,
        }
        for slot, card in enumerate(batch):
            entry = _object("Card", card.name) | {"CardID": printers.TTS_IDS_PER_SHEET * number + slot}
            cards += [entry | {"CustomDeck": {str(number): sheet}}] * card.copies

    addresses = _write_images(job, images)
    for sheet in sheets.values():
        sheet.update({key: addresses[sheet[key]] for key in ("FaceURL", "BackURL")})
    contents = {
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }
    # A deck has at least two cards there.
    saved = _object("DeckCustom", job.game.title) | contents if len(cards) > 1 else cards[0]
    text = json.dumps({"ObjectStates": [saved]}, indent=2, ensure_ascii=False)
    job.write(f"{job.game.id}.json", f"{text}\n".encode())
    if base is None:
        hint = "to play with others, put them on the web and build again with `--base-url`"
        job.findings.add(note("local-sheets", "`tts` points to sheets on this computer only", hint=hint))


def _object(kind: str, nickname: str) -> dict[str, Any]:
    return {"Name": kind, "Transform": _TRANSFORM, "Nickname": nickname}


def _write_images(job: Job, images: dict[str, tuple[_Grid, list[Face]]]) -> dict[str, str]:
    """Each image's address."""
    addresses: dict[str, str] = {}
    rasteriser = Rasteriser()

    def save(stem: str) -> None:
        grid, faces = images[stem]
        key = key_of([job.renderer.key(face, grid) for face in faces])
        data = job.renderer.cache.get(key, lambda: png_encoder.encode(_sheet(grid, faces, rasteriser)))
        # The simulator keeps an image for as long as its address is the same.
        name = f"{job.game.id}-{stem}-{hashlib.sha256(data).hexdigest()[:8]}.png"
        job.write(name, data)
        base = job.options.base_url
        addresses[stem] = f"{base.rstrip('/')}/{quote(name)}" if base else str(job.destination / name)

    on_threads(job, list(images), save)
    return addresses


def _sheet(grid: _Grid, faces: Sequence[Face], rasteriser: Rasteriser) -> Image.Image:
    width, height = grid.cell
    sheet = Image.new("RGB", (grid.columns * width, grid.rows * height), "white")
    for slot, face in enumerate(faces):
        row, column = divmod(slot, grid.columns)
        sheet.paste(rasteriser.face(face, pixels=grid.cell), (column * width, row * height))
    return sheet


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
