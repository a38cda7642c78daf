"""Turns a game into images for The Game Crafter (decks, components, booklet and box) and an order list."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckwright import printers
from deckwright.display.face import Face
from deckwright.findings import counted, listing, note
from deckwright.pieces.inventory import SIDES, Piece
from deckwright.pieces.packaging import booklet_thickness
from deckwright.printers import GAMECRAFTER_BLEED, PIXEL, Product, TuckBox
from deckwright.sheets.folded_things import outside
from deckwright.targets.shared import orders
from deckwright.targets.shared.image_files import FaceImage, write_pngs
from deckwright.targets.shared.job import Job

_SHOP = "The Game Crafter"
_FOLDERS = {"token": "chits", "board": "boards", "standee": "standees", "die": "dice"}
_PAD = re.compile(r"(?<![a-z])(score)?pads?(?![a-z])")


class _OrderItem(NamedTuple):
    """One product of the order."""

    lines: tuple[str, ...] = ()
    files: tuple[tuple[str, FaceImage], ...] = ()


class _Booklet(NamedTuple):
    product: Product
    pages: list[Face]


def write(job: Job) -> None:
    components: dict[str, list[Piece]] = {}
    for piece in job.tokens:
        if piece.component and piece.copies:
            components.setdefault(piece.component.id, []).append(piece)
    has_more = not job.renderer.inventory.is_one_deck and bool(components or job.wants_box)
    decks = orders.offered_decks(job, _SHOP, _catalogue, has_more)
    made = {id: item for id, pieces in components.items() if (item := _component(job, pieces))}
    parts = [*(_deck(job, deck) for deck in decks), *made.values()]
    booklet = _booklet(job) if job.game.manual and (job.wants_box or not job.partial) else None
    if booklet and not job.partial:
        parts.append(_booklet_item(booklet))
    if job.wants_box:
        parts.append(_box(job, booklet))
    write_pngs(job, (file for part in parts for file in part.files))
    orders.write_order(job, _SHOP, [*(part.lines for part in parts), orders.elsewhere(job, decks, made)])


def _catalogue(piece: Piece) -> Sequence[Product]:
    """What the piece could be made as, the likeliest first."""
    flat = (*printers.GAMECRAFTER_TILES, *printers.GAMECRAFTER_MATS)
    if piece.form == "card":
        as_flat = printers.product_for(piece.cut.size, flat, "rect")
        return (*printers.GAMECRAFTER_CARDS, *([as_flat] if as_flat else []))
    if piece.form in ("standee", "die"):
        return printers.GAMECRAFTER_DICE if piece.form == "die" else printers.GAMECRAFTER_STANDEES
    pads = (
        printers.GAMECRAFTER_PADS
        if _PAD.search(f"{piece.id} {piece.name}".lower()) and not piece.deck
        else ()
    )
    return (*pads, *flat, *printers.GAMECRAFTER_BOARDS, *printers.GAMECRAFTER_CARDS)


def _image(face: Face, product: Product) -> FaceImage:
    """The trim lies in the middle at its true size, but for a standee, which has its base below it."""
    assert product.pixels
    width, height = product.pixels
    margins = ((pixels * PIXEL - side) / 2 for pixels, side in zip(product.pixels, product.size, strict=True))
    if all(abs(margin - GAMECRAFTER_BLEED) < PIXEL / 2 for margin in margins):
        return FaceImage(face, GAMECRAFTER_BLEED, product.pixels)
    top = printers.GAMECRAFTER_STANDEE_TOPS.get(product.name, (height - face.size.height / PIXEL) / 2)
    return FaceImage(face, GAMECRAFTER_BLEED, product.pixels, ((width - face.size.width / PIXEL) / 2, top))


def _deck(job: Job, offered: orders.OfferedDeck) -> _OrderItem:
    deck, cards, product = offered
    sides = orders.sides_for(job, offered)
    backs = Counter(back for _, back in sides.values())
    as_cards, folder = product in printers.GAMECRAFTER_CARDS, offered.folder or "cards/"
    usual = f"{offered.folder}back.png"
    files = [(usual, backs.most_common(1)[0][0])] if as_cards else []
    for card, (face, back) in sides.items():
        files.append((f"{folder}{card.file_name}[face,{card.copies}].png", face))
        if product.sides > 1 and (len(backs) > 1 or not as_cards):
            files.append((f"{folder}{card.file_name}[back,{card.copies}].png", back))
    copies = sum(card.copies for card in cards)
    facts = [
        ("Product:", f"{product}{' deck' * as_cards}"),
        ("Cards:" if as_cards else "Quantity:", f"{copies}, from {counted(len(sides), 'face')}"),
    ]
    if product.per_sheet:
        sheets, free = (
            math.ceil(copies / product.per_sheet),
            counted(-copies % product.per_sheet, "free slot"),
        )
        facts.append(("Sheets:", f"{sheets}, at {product.per_sheet} cards each, with {free} on the last"))
    if as_cards:
        facts.append(("Back:", usual + "; each card's own back is beside its face" * (len(backs) > 1)))
    but = " but back.png" if deck and as_cards else ""
    facts.append(("Upload:", f"all of {folder}{but} at once; the names give each side and quantity"))
    rows = [("Copies", "Id", "Name"), *((card.copies, card.id, card.name) for card in cards)]
    return _OrderItem(
        (offered.heading, *orders.table(facts), "", *orders.table(rows)),
        tuple((name, _image(face, product)) for name, face in files),
    )


def _component(job: Job, pieces: Sequence[Piece]) -> _OrderItem | None:
    """A die has six pieces, and anything else one."""
    piece, renderer = pieces[0], job.renderer
    assert piece.component
    id, folder, products = piece.component.id, _FOLDERS[piece.form], _catalogue(piece)
    product = printers.product_for(piece.cut.size, products, piece.cut.shape)
    if not product or (piece.form == "standee" and piece.cut.size.landscape):
        summary = f"`gamecrafter` leaves out `{id}`: it has no {orders.described(piece)}"
        job.findings.add(note("token-skipped", summary, piece.where, orders.remedy(piece, products)))
        return None
    facts: list[tuple[str, object]] = [("Product:", product.name), ("Quantity:", piece.copies)]
    if piece.form == "die":
        faces = {f"{folder}/{one.id}.png": renderer.face(one, "colour") for one in pieces}
        facts.append(("Upload:", f"{folder}/{id}-1.png to {id}-6.png, one for each side"))
    else:
        drawn = renderer.face(piece, "colour"), orders.backs_of(job, pieces)[piece]
        faces = {
            f"{folder}/{id}[{side},{piece.copies}].png": orders.fitted(face, side, product)
            for side, face in zip(SIDES[: product.sides], drawn, strict=False)
        }
        facts.append(("Upload:", listing(list(faces))))
    if piece.back and product.sides == 1:
        summary = f"`gamecrafter` leaves out the back of `{id}`: its {product.name} is printed on one side"
        job.findings.add(note("token-skipped", summary, piece.where, "order the back as a second one"))
        facts.append(("Note:", "it is printed on one side, so its back is left out"))
    files = tuple((name, _image(face, product)) for name, face in faces.items())
    return _OrderItem((f"{folder.title()}: {piece.name}", *orders.table(facts)), files)


def _booklet(job: Job) -> _Booklet:
    from deckwright.manual.book import read_book
    from deckwright.manual.output.editions import gamecrafter_booklet

    return _Booklet(*gamecrafter_booklet(read_book(job.analysis, job.renderer)))


def _booklet_item(booklet: _Booklet) -> _OrderItem:
    product, pages = booklet
    files = tuple(
        (f"booklet/page-{number:02}.png", FaceImage(page, GAMECRAFTER_BLEED, product.pixels))
        for number, page in enumerate(pages, 1)
    )
    facts = [
        ("Product:", f"{product} booklet"),
        ("Pages:", str(len(pages))),
        ("Upload:", "booklet/, in the order of the names; page 1 is the cover"),
    ]
    return _OrderItem(("Booklet", *orders.table(facts)), files)


def _box(job: Job, booklet: _Booklet | None) -> _OrderItem:
    game, inventory = job.game, job.renderer.inventory
    box = inventory.packaging.at_shop(*((booklet.product.size, len(booklet.pages)) if booklet else (None, 0)))
    if not box:
        tuck = game.packaging == "tuck"
        summary = f"`gamecrafter` has no {'tuck ' * tuck}box that holds the game"
        hint = "write `packaging: {kind: two-piece}`" if tuck else "choose another kind of box on its site"
        job.findings.add(
            note(
                "box-skipped",
                summary,
                game.where("packaging") if game.packaging or not game.box else game.box.where,
                hint,
            )
        )
        return _OrderItem()
    job.check_box(box.nets.values())
    template, files = box.template, []
    for name, net in box.nets.items():
        face = outside(net, job.renderer, "colour")
        face = face.turned(90) if face.size.landscape != (template.pixels[0] > template.pixels[1]) else face
        files.append((f"{name}.png", FaceImage(face, 0.0, template.pixels)))
    holds = counted(game.copies, "card") if inventory.is_one_deck else "the whole game"
    if isinstance(template, TuckBox):
        product, upload = f"{template.name} tuck box for {template.cards} cards", "box.png, as the outside"
    else:
        product, upload = f"{template.name} box", "box-top.png and box-bottom.png, as the outsides"
        holds = "the whole game"
    if booklet and box.holds_booklet:
        holds += f", and a booklet as thick as {counted(booklet_thickness(len(booklet.pages)), 'card')}"
    facts = [("Product:", product), ("Holds:", holds), ("Upload:", upload)]
    if booklet and not box.holds_booklet:
        facts.append(("Note:", f"the {booklet.product.name} booklet does not fit in it"))
    return _OrderItem(("Box", *orders.table(facts)), tuple(files))
