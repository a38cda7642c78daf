"""Turns each deck into images for MakePlayingCards, a file a slot, and an order list."""

from itertools import groupby

from deckwright import printers
from deckwright.findings import counted
from deckwright.targets.shared import orders
from deckwright.targets.shared.image_files import FaceImage, write_pngs
from deckwright.targets.shared.job import Job

_SHOP = "MakePlayingCards"


def write(job: Job) -> None:
    offered = orders.offered_decks(job, _SHOP, lambda card: printers.MPC_CARDS)
    sections = [section for deck in offered for section in _write_deck(job, deck)]
    others = [] if job.renderer.inventory.is_one_deck else orders.elsewhere(job, offered)
    orders.write_order(job, _SHOP, [*sections, others])


def _write_deck(job: Job, offered: orders.OfferedDeck) -> list[list[str]]:
    """Its sections of the order: several, if it is larger than the shop's largest deck."""
    product, sides = offered.product, orders.sides_for(job, offered)
    copies = [card for card in offered.cards for _ in range(card.copies)]
    most = printers.MPC_DECK_SIZES[-1]
    decks = [copies[start : start + most] for start in range(0, len(copies), most)]
    files, sections = [], []
    for number, deck in enumerate(decks, 1):
        folder = offered.folder + (f"deck-{number}/" if len(decks) > 1 else "")
        names = [f"{slot:03}-{card.file_name}.png" for slot, card in enumerate(deck, 1)]
        files += [(f"{folder}faces/{name}", sides[card][0]) for name, card in zip(names, deck, strict=True)]
        if len({sides[card][1] for card in deck}) == 1:
            files.append((f"{folder}backs/back.png", sides[deck[0]][1]))
            backs = f"{folder}backs/back.png, the same image for every card"
        else:
            files += [
                (f"{folder}backs/{name}", sides[card][1]) for name, card in zip(names, deck, strict=True)
            ]
            backs = f"{folder}backs/, a different image for each slot, in the order of their names"
        size = next(size for size in printers.MPC_DECK_SIZES if size >= len(deck))
        facts = [
            ("Product:", f"{product} cards, deck size {size}"),
            ("Cards:", f"{len(deck)}, which leaves {counted(size - len(deck), 'free slot')}"),
            ("Faces:", f"{folder}faces/, a different image for each slot, in the order of their names"),
            ("Backs:", backs),
        ]
        rows: list[tuple[object, ...]] = [("Slots", "Copies", "Id", "Name")]
        for card, run in groupby(enumerate(deck, 1), key=lambda pair: pair[1]):
            slots = [slot for slot, _ in run]
            rows.append(
                (f"{slots[0]}-{slots[-1]}" if slots[1:] else slots[0], len(slots), card.id, card.name)
            )
        heading = offered.heading + (f" {number} of {len(decks)}" if len(decks) > 1 else "")
        sections.append([heading, *orders.table(facts), "", *orders.table(rows)])
    write_pngs(job, ((name, FaceImage(face, printers.MPC_BLEED, product.pixels)) for name, face in files))
    return sections
