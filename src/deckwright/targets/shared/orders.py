"""What the targets for a shop share: finding its product, both sides of a card, and the order list."""

from collections.abc import Iterable, Sequence

from deckwright.display.face import Face
from deckwright.findings import listing
from deckwright.pieces.inventory import Piece, Side
from deckwright.printers import Product, product_for
from deckwright.targets.shared.job import Job, NotApplicable
from deckwright.units import CARD_SIZES, INCH

PROOF_ADVICE = "Order one proof copy before you order more."


def offered(job: Job, shop: str, products: Sequence[Product]) -> Product:
    size = job.renderer.inventory.card_cut.size
    if product := product_for(size, products):
        return product
    hint = f"set `size` to one that it offers: {listing([_as_typed(it) for it in products], last='or')}"
    raise NotApplicable(f"{shop} has no card of the size {size}", hint, "size")


def _as_typed(product: Product) -> str:
    """A shop's `mini` need not be ours, so its name is offered only where `size` reads it the same."""
    if CARD_SIZES.get(product.name) == product.size:
        return f"`{product.name}` ({product.size})"
    if product.name[0].isdigit():
        return f"`{product.name}`"
    width, height = (f"{side / INCH:g}" for side in product.size)
    return f"`{width}x{height}in` (its {product.name})"


def backs_of(job: Job) -> dict[Piece, Face]:
    """Each card's back in colour. Those that have none share a blank one."""
    blank = Face(job.cards[0].cut.size, ())
    return {card: job.renderer.back(card, "colour") or blank for card in job.cards}


def upright_sides(job: Job) -> dict[Piece, tuple[Face, Face]]:
    """Each card's face and back, as a printer's upright template takes them."""
    if not any(card.back for card in job.game.cards):
        job.warn_of_no_back(f"the game has no back, so `{job.target}` has a blank one")
    backs = backs_of(job)
    turned = {back: upright(back, "back") for back in set(backs.values())}
    return {
        card: (upright(job.renderer.face(card, "colour"), "face"), turned[backs[card]]) for card in job.cards
    }


def upright(face: Face, side: Side) -> Face:
    """Opposite turns put the top of both sides along the same edge of the card."""
    return face.turned(90 if side == "face" else 270) if face.size.landscape else face


def table(rows: Iterable[Sequence[object]]) -> list[str]:
    """Lines of aligned columns."""
    cells = [[" ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [f"  {'  '.join(map(str.ljust, row, widths))}".rstrip() for row in cells]


def write_order(job: Job, shop: str, sections: Iterable[Sequence[str]]) -> None:
    heading = [f"{job.game.title}: order list for {shop}"]
    if job.partial:
        heading.append("This is only a part of the game.")
    parts = ["\n".join(lines) for lines in (heading, *sections, [PROOF_ADVICE]) if lines]
    job.write("order.txt", ("\n\n".join(parts) + "\n").encode())
