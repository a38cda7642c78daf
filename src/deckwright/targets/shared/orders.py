"""What the targets for a shop share: finding its product, both sides of a card, and the order list."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from deckwright.display.face import Face
from deckwright.findings import listing, note
from deckwright.game.model import Deck
from deckwright.pieces.inventory import Piece, Side, by_deck
from deckwright.printers import Product, nearest_product, product_for
from deckwright.targets.shared.job import Job, NotApplicable
from deckwright.units import CARD_SIZES, INCH

PROOF_ADVICE = "Order one proof copy before you order more."


class OfferedDeck(NamedTuple):
    """A deck that a shop can print."""

    deck: Deck | None
    cards: list[Piece]
    product: Product

    @property
    def heading(self) -> str:
        return f"Deck: {self.deck.name}" if self.deck else "Deck"

    @property
    def folder(self) -> str:
        return f"decks/{self.deck.id}/" if self.deck else ""


def offered_decks(
    job: Job, shop: str, catalogue: Callable[[Piece], Sequence[Product]], has_more: bool = False
) -> list[OfferedDeck]:
    """Any other deck gets a note. Raises NotApplicable if there is none, unless the order `has_more`."""
    offered, lacking = [], []
    for deck, cards in by_deck(job.cards).items():
        cut, products = cards[0].cut, catalogue(cards[0])
        if product := product_for(cut.size, products, cut.shape):
            offered.append(OfferedDeck(deck, cards, product))
        else:
            lacking.append((deck, f"{shop} has no {described(cards[0])}", remedy(cards[0], products)))
    if not (offered or has_more):
        lacking.sort(key=lambda it: bool(it[0] and it[0].shape != "rect"))  # cards are the likelier to mend
        deck, reason, hint = lacking[0] if lacking else (None, "there are no cards to print", "")
        raise NotApplicable(reason, hint, *(("decks", deck.id, "size") if deck else ("size",)))
    for deck, reason, hint in lacking:
        which = f"the deck `{deck.id}`" if deck else "the main deck"
        where = deck.where if deck else job.game.where("size")
        job.findings.add(note("deck-skipped", f"`{job.target}` leaves out {which}: {reason}", where, hint))
    return offered


def described(piece: Piece) -> str:
    """`hex tile of the size 50.8 x 44 mm`."""
    shape = "" if piece.cut.shape in ("rect", "standee") else f"{piece.cut.shape} "
    return f"{shape}{piece.form} of the size {piece.cut.size}"


def remedy(piece: Piece, products: Sequence[Product]) -> str:
    """For a piece that is not among these products."""
    nearest = nearest_product(piece.cut.size, products, piece.cut.shape)
    if not nearest:
        return "print it with `-t home`"
    hint = f"its nearest is {_as_typed(nearest)}"
    if piece.form != "card":
        return f"{hint}: set `size` to that, or print it with `-t home`"
    sizes = [_as_typed(product) for product in products if product.shape == "rect"]
    return f"{hint}; set `size` to one that it offers: {listing(sizes, last='or')}"


def _as_typed(product: Product) -> str:
    """A shop's `mini` need not be ours, so its name is offered only where `size` reads it the same."""
    if CARD_SIZES.get(product.name) == product.size:
        return f"`{product.name}` ({product.size})"
    if product.name.endswith("mm"):
        return f"`{product.name}`"
    width, height = (f"{side / INCH:g}" for side in product.size)
    one_length = product.shape in ("round", "hex", "triangle") or product.sides == 6
    return f"`{width if one_length else f'{width}x{height}'}in` (its {product.name})"


def backs_of(job: Job, cards: Sequence[Piece]) -> dict[Piece, Face]:
    """The back of each of one deck's cards, in colour. Those that have none share a blank one."""
    blank = Face(cards[0].cut.size, ())
    return {card: job.renderer.back(card, "colour") or blank for card in cards}


def sides_for(job: Job, offered: OfferedDeck) -> dict[Piece, tuple[Face, Face]]:
    """Each card's face and back, the way up that the product's template takes them."""
    deck, cards, product = offered
    if not any(card.back for card in job.game.cards if card.deck == deck):
        what = f"the deck `{deck.id}`" if deck else "the game"
        job.warn_of_no_back(f"{what} has no back, so `{job.target}` has a blank one", deck)
    backs = backs_of(job, cards)
    turned = {back: fitted(back, "back", product) for back in set(backs.values())}
    return {
        card: (fitted(job.renderer.face(card, "colour"), "face", product), turned[backs[card]])
        for card in cards
    }


def fitted(face: Face, side: Side, product: Product) -> Face:
    """Opposite turns put the top of both sides along the same edge of the card."""
    return (
        face.turned(90 if side == "face" else 270) if face.size.landscape != product.size.landscape else face
    )


def table(rows: Iterable[Sequence[object]]) -> list[str]:
    """Lines of aligned columns."""
    cells = [[" ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [f"  {'  '.join(map(str.ljust, row, widths))}".rstrip() for row in cells]


def elsewhere(job: Job, decks: Iterable[OfferedDeck], components: Iterable[str] = ()) -> list[str]:
    """All that has no image here, so that the order does not go out without it."""
    have, made = {it.deck for it in decks}, set(components)
    rows = [
        (sum(card.copies for card in cards), deck.name if deck else "Cards of the main deck")
        for deck, cards in by_deck(job.cards).items()
        if deck not in have
    ]
    wanted = job.game.components.values() if not job.partial else (it.component for it in job.tokens)
    parts = {part.id: part.name for part in wanted if part and part.id not in made}
    rows += [(count, name) for id, name in parts.items() if (count := job.analysis.supply[id])]
    return ["Not among these files", *table(rows)] if rows else []


def write_order(job: Job, shop: str, sections: Iterable[Sequence[str]]) -> None:
    heading = [f"{job.game.title}: order list for {shop}"]
    if job.partial:
        heading.append("This is only a part of the game.")
    parts = ["\n".join(lines) for lines in (heading, *sections, [PROOF_ADVICE]) if lines]
    job.write("order.txt", ("\n\n".join(parts) + "\n").encode())
