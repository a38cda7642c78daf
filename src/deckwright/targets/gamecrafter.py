"""Turns a game into images for The Game Crafter (cards, chits, booklet and box) and an order list."""

import math
from collections import Counter
from typing import NamedTuple

from deckwright import printers
from deckwright.findings import counted, listing, note
from deckwright.pieces import box_nets
from deckwright.pieces.inventory import SIDES, Piece
from deckwright.printers import GAMECRAFTER_BLEED, Product
from deckwright.targets.shared import orders
from deckwright.targets.shared.image_files import FaceImage, write_pngs
from deckwright.targets.shared.job import Job
from deckwright.units import CARD_SIZES

_SHOP = "The Game Crafter"


class _OrderItem(NamedTuple):
    """One product of the order."""

    lines: tuple[str, ...] = ()
    files: tuple[tuple[str, FaceImage], ...] = ()
    thickness: int = 0  # in cards, of what it adds to the tuck box


def write(job: Job) -> None:
    parts = [_deck(job)]
    if not job.partial:
        parts += [_chits(job, token) for token in job.tokens]
        parts.append(_booklet(job))
        parts.append(_box(job, sum(part.thickness for part in parts)))
    write_pngs(job, (file for part in parts for file in part.files))
    orders.write_order(job, _SHOP, [*(part.lines for part in parts), _elsewhere(job)])


def _deck(job: Job) -> _OrderItem:
    product = orders.offered(job, _SHOP, printers.GAMECRAFTER_CARDS[:5])
    assert product.per_sheet
    sides = orders.upright_sides(job)
    backs = Counter(back for _, back in sides.values())
    files = [("back.png", backs.most_common(1)[0][0])]
    for card, (face, back) in sides.items():
        files.append((f"cards/{card.file_name}[face,{card.copies}].png", face))
        if len(backs) > 1:
            files.append((f"cards/{card.file_name}[back,{card.copies}].png", back))
    copies = sum(card.copies for card in job.cards)
    sheets, free = math.ceil(copies / product.per_sheet), -copies % product.per_sheet
    facts = [
        ("Product:", f"{product} deck"),
        ("Cards:", f"{copies}, from {counted(len(sides), 'face')}"),
        (
            "Sheets:",
            f"{sheets}, at {product.per_sheet} cards each, with {counted(free, 'free slot')} on the last",
        ),
        ("Back:", "back.png" + "; each card's own back is beside its face" * (len(backs) > 1)),
        ("Upload:", "all of cards/ at once; the names give each side and quantity"),
    ]
    rows = [("Copies", "Id", "Name"), *((card.copies, card.id, card.name) for card in job.cards)]
    return _OrderItem(
        ("Deck", *orders.table(facts), "", *orders.table(rows)),
        tuple((name, FaceImage(face, GAMECRAFTER_BLEED, product.pixels)) for name, face in files),
        copies,
    )


def _chit_for(token: Piece) -> Product | None:
    chit = printers.product_for(token.cut.size, printers.GAMECRAFTER_TILES, "round")
    return chit if token.cut.shape == "round" else None


def _chits(job: Job, token: Piece) -> _OrderItem:
    count, product = token.copies, _chit_for(token)
    if not count:
        return _OrderItem()
    if not product:
        summary = f"`gamecrafter` leaves out `{token.id}`: it has no chit of that shape and size"
        chits = listing([chit.name for chit in printers.GAMECRAFTER_TILES[:4]], last="or")
        hint = f"print it with `-t home`, or make it a {chits}"
        job.findings.add(note("token-skipped", summary, token.where, hint))
        return _OrderItem()
    faces = {side: job.renderer.drawn(token, side, "colour").face for side in SIDES}
    files = tuple(
        (f"chits/{token.id}[{side},{count}].png", FaceImage(face, GAMECRAFTER_BLEED, product.pixels))
        for side, face in faces.items()
    )
    facts = [
        ("Product:", product.name),
        ("Quantity:", count),
        ("Upload:", listing([name for name, _ in files])),
    ]
    return _OrderItem((f"Chits: {token.name}", *orders.table(facts)), files)


def _booklet(job: Job) -> _OrderItem:
    if not job.game.manual:
        return _OrderItem()
    from deckwright.manual.book import read_book
    from deckwright.manual.output.editions import gamecrafter_booklet

    product, pages = gamecrafter_booklet(read_book(job.analysis, job.renderer))
    files = tuple(
        (f"booklet/page-{number:02}.png", FaceImage(page, GAMECRAFTER_BLEED, product.pixels))
        for number, page in enumerate(pages, 1)
    )
    facts = [
        ("Product:", f"{product} booklet"),
        ("Pages:", str(len(pages))),
        ("Upload:", "booklet/, in the order of the names; page 1 is the cover"),
    ]
    boxed = product.size == CARD_SIZES["poker"]
    if job.game.box and not boxed:
        facts.append(("Note:", "only the small booklet fits in a tuck box"))
    thickness = box_nets.booklet_thickness(len(pages)) if boxed else 0
    return _OrderItem(("Booklet", *orders.table(facts)), files, thickness)


def _box(job: Job, cards: int) -> _OrderItem:
    game, size = job.game, job.cards[0].cut.size
    if not game.box:
        return _OrderItem()
    template = box_nets.template_for(size, cards)
    if template is None:
        most = printers.GAMECRAFTER_BOXES[-1].cards
        held = f"{cards} cards" if cards == game.copies else f"{game.copies} cards and the booklet"
        reason = f"{held} do not fit the largest, which holds {most}"
        if not box_nets.template_for(size, 1):
            reason = "its templates are for poker cards"
        summary = f"`gamecrafter` has no tuck box: {reason}"
        job.findings.add(
            note("box-skipped", summary, game.where("box"), "choose another kind of box on its site")
        )
        return _OrderItem()
    from deckwright.sheets.tuck_box import outside

    image = FaceImage(outside(box_nets.template_net(template), job.renderer, "colour"), 0.0, template.pixels)
    booklet = f", and a booklet as thick as {cards - game.copies} more" * (cards > game.copies)
    facts = [
        ("Product:", f"poker tuck box for {template.cards} cards"),
        ("Holds:", counted(game.copies, "card") + booklet),
        ("Upload:", "box.png, as the outside"),
    ]
    return _OrderItem(("Box", *orders.table(facts)), (("box.png", image),))


def _elsewhere(job: Job) -> list[str]:
    """The components that have no image here, so that the order does not go out without them."""
    chits = {token.id for token in job.tokens if _chit_for(token)}
    rows = [
        (count, part.name)
        for part in job.game.components.values()
        if (count := job.analysis.supply[part.id]) and part.id not in chits
    ]
    return ["Not among these files", *orders.table(rows)] if rows and not job.partial else []
