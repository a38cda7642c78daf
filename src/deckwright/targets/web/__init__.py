"""Turns a game into a small site that needs no server: a gallery, the rules, and files to play with."""

import contextlib
import hashlib
from collections.abc import Iterator
from typing import Any

from deckwright.game.entries import default_name
from deckwright.manual.book import read_book
from deckwright.manual.output import html
from deckwright.manual.settings import Settings
from deckwright.manual.theme import ManualAssets
from deckwright.pieces.inventory import SIDES, Piece, by_deck
from deckwright.targets import kit, vtt
from deckwright.targets.shared.job import Job, NotApplicable
from deckwright.targets.shared.screen_images import ScreenImage, cut_out, fanned, files_of, side_of, thumbnail
from deckwright.targets.web.gallery import Download, Exhibit, FrontPage, gallery_page

_RULES = "rules.html"


def write(job: Job) -> None:
    book = read_book(job.analysis, job.renderer) if job.game.manual else None
    assets = book.assets if book else ManualAssets(job.renderer, Settings(), [])
    if book:
        job.write(_RULES, html.page(book, home="index.html").encode())
    sections = {deck.name if deck else "Cards": cards for deck, cards in by_deck(job.cards).items()}
    if job.tokens:
        sections["Other pieces"] = [*sections.get("Other pieces", ()), *job.tokens]
    sides = {piece: _sides(job, piece) for pieces in sections.values() for piece in pieces}
    hand, icon = fanned(assets, 900), thumbnail(assets, 128)
    files = files_of(job, [*(image for images in sides.values() for image in images), hand, icon])
    # A browser never shows an old copy of a picture that is named after its content.
    names = {image: f"images/{hashlib.sha256(data).hexdigest()[:16]}.webp" for image, data in files.items()}
    for name, data in {names[image]: data for image, data in files.items()}.items():
        job.write(name, data)

    def exhibit(piece: Piece) -> Exhibit:
        images = sides[piece]
        texts = [" ".join(it.text.split()) for image in images[:1] for it in image.face.texts]
        about = piece.name, piece.copies, _kinds(job, piece), [*dict.fromkeys(filter(None, texts))]
        return Exhibit(
            f"{piece.kind}-{piece.id}", *about, [names[image] for image in images], images[0].pixels
        )

    exhibits = {title: [exhibit(piece) for piece in pieces] for title, pieces in sections.items()}
    gallery = FrontPage(exhibits, _RULES if book else "", list(_downloads(job)), names[hand], names[icon])
    job.write("index.html", gallery_page(assets, gallery).encode())


def _sides(job: Job, piece: Piece) -> list[ScreenImage]:
    faces = dict.fromkeys(side_of(job.renderer, piece, side) for side in SIDES if piece.layout(side))
    return [cut_out(face, piece.cut) for face in faces]


def _kinds(job: Job, piece: Piece) -> dict[str, str]:
    """What it can be filtered by. Fields that are not printed stay private."""
    game, kinds = job.game, {}
    entries: dict[str, Any] = {"suit": game.suits, "role": game.roles} if piece.kind == "card" else {}
    for field, known in entries.items():
        if value := piece.fields.get(field):
            kinds[field] = known[value].name if value in known else default_name(value)
    return kinds


def _downloads(job: Job) -> Iterator[Download]:
    kit.write(job)
    for paper in job.options.papers:
        name = f"{job.game.id}-kit-{paper}.pdf"
        yield Download("kit", default_name(paper), name, (job.staging / name).stat().st_size)
    with contextlib.suppress(NotApplicable):  # a game that is too large for that table still has a site
        vtt.write(job)
        name = f"{job.game.id}.vtt"
        yield Download("table", "The table", name, (job.staging / name).stat().st_size)
