"""Gives each pile and component of a finished setup its holders, as the manual's picture has them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from deckwright.game.entries import default_name
from deckwright.game.model import Card, Game
from deckwright.manual import phrases
from deckwright.manual.tree import TablePlan
from deckwright.pieces.inventory import Inventory, Piece
from deckwright.rules.proof.piles import WHOLE, PilePart
from deckwright.targets.vtt import furniture
from deckwright.targets.vtt.contents import Contents, Supply, scaled
from deckwright.targets.vtt.dealing import Heap, Outcome
from deckwright.targets.vtt.furniture import RIM, TableWords
from deckwright.targets.vtt.routines import id_of
from deckwright.targets.vtt.zones import Zone, flowed, side_by_side, together
from deckwright.units import Size

_LONGEST_ROW = 14  # cards; a larger pile is stacked, unless the manual spreads it
_LARGEST_ON_A_MAT, _ALL_MATS = Size(420, 200), 1580  # pixels
_NOTHING = Heap((), ())


class PilePlaces:
    """The zones for one player count and scale.

    A holder's `slots` and `holds` tell the setup button what to put there: cards of the deal, or given ids.
    """

    def __init__(
        self, inventory: Inventory, contents: Contents, plan: TablePlan, outcome: Outcome, scale: float
    ) -> None:
        self.game: Game = inventory.game
        self.contents, self.plan, self.outcome, self.scale = contents, plan, outcome, scale
        self.lettering, self._inventory = TableWords(scale), inventory
        self.card = scaled(inventory.card_cut.size, scale)
        self.gap = 8 + 0.12 * min(self.card)

    def size(self, cards: Iterable[Card]) -> Size:
        """That holds any of these."""
        sizes = {self._inventory.cards[card.id].cut.size for card in cards}
        return scaled(Size(*map(max, zip(*sizes, strict=True))), self.scale) if sizes else self.card

    def name(self, id: str, count: int = 2) -> str:
        if id in self.plan.labels:
            return self.plan.labels[id]
        if id in self.outcome.piles or id not in self.game.components:
            return default_name(id)
        thing = self.game.components[id]
        return phrases.plural(count, thing.name, str(thing.fields.get("plural") or "")).partition("\xa0")[2]

    def heap(self, pile: str, part: PilePart) -> Heap:
        return self.outcome.piles.get(pile, {}).get(part, _NOTHING)

    def is_face_up(self, pile: str) -> bool:
        return pile in self.outcome.face_up or pile in self.plan.face_up

    def is_spread(self, pile: str, part: PilePart) -> bool:
        heap = self.heap(pile, part)
        if len(heap.slots) < 2:
            return False
        if pile in self.plan.spread or (part == WHOLE and self._beneath(PilePart(pile, 1))):
            return True
        shown = self.is_face_up(pile) and part.per in (None, "player")
        return shown and len(heap.cards) > 1 and len(heap.slots) <= _LONGEST_ROW

    def is_tucked(self, part: PilePart) -> bool:
        """Whether it was dealt to a card that still lies where it did."""
        parent = self.heap(part.per, WHOLE) if part.per not in (None, "player", "place", "part") else _NOTHING
        return isinstance(part.key, int) and len(parent.slots) > 1 and part.key <= len(parent.slots)

    def stack(self, pile: str, part: PilePart, only: int | None = None) -> Zone:
        """With `only`, the card at that position has it to itself."""
        heap = self.heap(pile, part)
        slots = heap.slots if only is None else heap.slots[only - 1 : only]
        about = {"pile": pile, "part": part.key, "slots": slots[::-1]}
        id = id_of(pile, *part, only)
        return furniture.stack(id, self.size(heap.cards), self.is_face_up(pile), **about)

    def row(self, pile: str, part: PilePart, most: float) -> Zone:
        heap = self.heap(pile, part)
        size, about = self.size(heap.cards), {"pile": pile, "part": part.key, "slots": heap.slots}
        width = min(min(len(heap.slots), _LONGEST_ROW) * (size.width + 2 * RIM), most)
        return furniture.row(id_of(pile, *part), size, self.is_face_up(pile), width, None, **about)

    def shared(self, pile: str, width: float) -> Zone:
        """Those parts of a pile that are not a player's, on the map or under a card."""
        zones = []
        for part in self.outcome.piles[pile] or [WHOLE]:
            if part.per in ("player", "place") or self.is_tucked(part):
                continue
            if not self.is_spread(pile, part):
                zones.append(self.stack(pile, part))
            elif self._is_dealt(pile) and not self._beneath(PilePart(pile, 1)):
                zones.append(self.row(pile, part, width))
            else:  # cards that mark places, on or under which others will lie
                for number in range(1, len(self.heap(pile, part).slots) + 1):
                    zones.append(self.covering(self.stack(pile, part, number), PilePart(pile, number)))
        return flowed(zones, self.gap / 2, width)

    def covering(self, top: Zone, part: PilePart, but: str = "") -> Zone:
        """A stack with all that was dealt or given to it."""
        layers, unit = [top], min(top.width, top.height)
        piles = [name for name, parts in self.outcome.piles.items() if part in parts and name != but]
        for depth, pile in enumerate(piles, 1):
            under = furniture.tucked(self.stack(pile, part), depth, crosswise := pile in self.plan.crosswise)
            if crosswise:
                x, y = (top.width - under.width) / 2, top.height - under.height + 0.28 * unit * depth
            else:
                x, y = top.width - under.width + 0.36 * unit * depth, 0.12 * unit * depth
            layers.append(under.at(x, y))
        things = [self.given(id, part) for id in self.contents.supplies]
        if part.per == "place":
            things += [self._standing(id) for id, at in self.plan.at.items() if at == part.key]
        on_top = flowed([it for zone in things for it in _apart(zone)], 6, top.width + 12)
        on_top = on_top.at((top.width - on_top.width) / 2, max(top.height - on_top.height, 0) / 2)
        return together([*layers, on_top])

    def given(self, id: str, part: PilePart) -> Zone:
        """The copies of a component that one recipient gets, unless they lie elsewhere."""
        supply = self.contents.supplies[id]
        if id in self.plan.at or (supply.kind == "board" and not self._fits_on_mat(supply, part)):
            return Zone()
        return self._things(supply, id_of(id, *part), self.shares[id].get(part, ()), part)

    def set_out(self, id: str) -> list[Zone]:
        """The copies that were set out for all, and those that were not handed out."""
        supply = self.contents.supplies[id]
        if supply.kind == "board":
            return self._boards(supply)
        parts = [part for part in self.shares[id] if part and part.per not in ("player", "place")]
        out = side_by_side([self.given(id, part) for part in parts if not self.is_tucked(part)], 6)
        spare = self._things(supply, id_of(id, "spare"), self.shares[id][None], None)
        name, spare_name = self.name(id, len(supply.ids)), self.name(id, len(self.shares[id][None]))
        spare_name += " (spare)" if self.outcome.given.get(id) else ""
        return [self.lettering.labelled(out, name), self.lettering.labelled(spare, spare_name)]

    def boards(self) -> dict[str, list[Zone]]:
        """The copies of each large board that lie in the middle, for all the players."""
        return {
            id: self.set_out(id)
            for id, supply in self.contents.supplies.items()
            if supply.kind == "board" and not supply.set_aside and not self._are_players(id)
        }

    def left_in_box(self) -> list[Zone]:
        """A shuffled stack for each deck and back."""
        groups: dict[object, dict[str, Piece]] = {}
        for id, card in self.contents.cards.items():
            if id not in self.outcome.taken:
                groups.setdefault((card.deck, card.back and card.back.path), {})[id] = card
        zones = []
        for number, cards in enumerate(groups.values(), 1):
            first = next(iter(cards.values()))
            name = first.deck.name if first.deck else "Cards" if self.outcome.piles else "Deck"
            name = first.name if len(set(cards.values())) == 1 and not first.deck else name
            size = scaled(first.cut.size, self.scale)
            zone = furniture.stack(id_of("", number), size, False, holds=tuple(cards), shuffled=True)
            zones.append(self.lettering.labelled(zone, f"{name} (spare)" if self.outcome.piles else name))
        return zones

    def discards(self) -> Zone:
        if any("discard" in name.lower() for name in self.outcome.piles) or not self.contents.cards:
            return Zone()
        return self.lettering.labelled(furniture.stack(id_of("", "discards"), self.card, True), "Discards")

    @cached_property
    def shares(self) -> dict[str, dict[PilePart | None, Sequence[str]]]:
        """Each recipient's copies of each component. The players' come first, and None has the rest."""
        shares: dict[str, dict[PilePart | None, Sequence[str]]] = {}
        for id, supply in self.contents.supplies.items():
            ids, given = iter(supply.ids), self.outcome.given.get(id, {})
            parts = sorted(given, key=lambda part: part.per != "player")
            shares[id] = {part: tuple(islice(ids, given[part])) for part in parts}
            # The pawns of empty seats stay in the box.
            rest = supply.ids[max(self.game.players) :] if id in self.contents.pawns else tuple(ids)
            shares[id][None] = rest
        return shares

    def _boards(self, supply: Supply) -> list[Zone]:
        """Where some copies were handed out, the others stay in the box."""
        id, zones = supply.component.id, []
        for part, ids in self.shares[id].items():
            if (part is None and len(self.shares[id]) > 1) or (part and self._fits_on_mat(supply, part)):
                continue
            name = f"{self.name(id, 1)} (spare)" if supply.set_aside else ""
            name = f"Player {part.key}" if part and part.per == "player" else name
            zones += [self.lettering.labelled(self._loose(supply, copy), name) for copy in ids]
        return zones

    def _are_players(self, id: str) -> bool:
        return any(part and part.per == "player" for part in self.shares[id])

    def _fits_on_mat(self, supply: Supply, part: PilePart) -> bool:
        width, height = supply.size(self.scale)
        widest = min(_LARGEST_ON_A_MAT.width, _ALL_MATS / max(self.outcome.players, 1) - 24)
        return part.per == "player" and width <= widest and height <= _LARGEST_ON_A_MAT.height

    def _standing(self, id: str) -> Zone:
        """Those that were handed out, which the manual stands on a place."""
        if (supply := self.contents.supplies.get(id)) is None or supply.kind == "board":
            return Zone()
        shares = [ids for part, ids in self.shares[id].items() if part]
        return together(self._loose(supply, copy) for ids in shares for copy in ids)

    def _things(self, supply: Supply, id: str, ids: Sequence[str], part: PilePart | None) -> Zone:
        size = supply.size(self.scale)
        if supply.kind != "token" or (len(ids) == 1 and part and part.per):
            return flowed([self._loose(supply, copy) for copy in ids], 10, 5 * (size.width + 10))
        if not ids:
            return Zone()
        about = {"holds": ids, "component": supply.component.id, "part": part and part.key, "z": 1}
        return furniture.bowl(f"tokens/{id}", id_of("tokens", supply.component.id), size, **about)

    def _loose(self, supply: Supply, id: str) -> Zone:
        face = {"die": self.plan.pips - 1, "token": 1, "board": 0}[supply.kind]
        return Zone.of({"id": id, "loose": True, "activeFace": face}, *supply.size(self.scale))

    def _beneath(self, part: PilePart) -> bool:
        owners = (*self.outcome.piles.values(), *self.outcome.given.values())
        return any(part in parts for parts in owners)

    def _is_dealt(self, pile: str) -> bool:
        return any(step.kind == "deal" and step.target == pile for step in self.game.play.setup)


def _apart(zone: Zone) -> list[Zone]:
    return [Zone.of(widget, widget["width"], widget["height"]) for widget in zone.widgets]
