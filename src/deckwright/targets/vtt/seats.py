"""The players' own parts of the table: a mat that all see, and a hand that only its player sees."""

import math
import re

from deckwright.display.to_svg import hex_colour
from deckwright.rules.proof.piles import PilePart
from deckwright.targets.shared.stand_ins import colour_of
from deckwright.targets.vtt import furniture
from deckwright.targets.vtt.furniture import CREAM, RIM
from deckwright.targets.vtt.piles import PilePlaces
from deckwright.targets.vtt.routines import ITSELF, Routine, ask, assign, id_of, if_equal, select
from deckwright.targets.vtt.zones import Zone, flowed, one_under_another, side_by_side, together
from deckwright.units import Size

PAD = 8  # pixels
_HEAD, _SCORE = 32, 46
_WIDEST_MAT, _MOST_ACROSS = 440, 8
_HAND = re.compile(r"(^|[_ -])hands?($|[_ -])", re.IGNORECASE)

_LEAVE = assign(ITSELF, "player", "")
_SIT_OR_LEAVE: Routine = [
    if_equal(
        "${PROPERTY player}",
        "",
        [
            select("player", "${playerName}"),
            assign("DEFAULT", "player", ""),
            assign(ITSELF, "player", "${playerName}"),
        ],
        [
            if_equal(
                "${PROPERTY player}",
                "${playerName}",
                [_LEAVE],
                [ask("Take this seat from ${PROPERTY player}?", "Free the seat"), _LEAVE],
            )
        ],
    )
]


class Seating:
    """The seats for one player count."""

    def __init__(self, places: PilePlaces, seats: int) -> None:
        self._places, self._seats, self._lettering = places, range(1, seats + 1), places.lettering
        piles = places.outcome.piles
        own = [name for name, parts in piles.items() if any(part.per == "player" for part in parts)]
        hidden = [name for name in own if not places.is_face_up(name)]
        hands = [name for name in hidden if _HAND.search(name)]
        singles = [name for name in hidden if max(len(it.slots) for it in piles[name].values()) == 1]
        self._hand = next(iter(hands), "")
        self._secrets = [name for name in dict.fromkeys([*singles, *hands]) if name != self._hand]
        self._open = [name for name in own if name not in (*hands, *singles)]

    def mats(self, width: float, spare: float) -> Zone:
        """Along the top, with room for the cards that a player lays down. They share `spare` height."""
        lines = math.ceil(len(self._seats) / _MOST_ACROSS)
        across = math.ceil(len(self._seats) / lines)
        each: float = min(math.floor((width + PAD) / across) - PAD, _WIDEST_MAT)
        held = [self._held(seat, each - 2 * PAD) for seat in self._seats]
        inner = together(held)
        free = self._places.card.height if lines == 1 and self._places.contents.cards else 0
        height = _HEAD + max(inner.height + 2 * PAD, free) + math.floor(spare / lines)
        each = max(each, inner.width + 2 * PAD)
        mats = [self._mat(seat, each, height, zone) for seat, zone in zip(self._seats, held, strict=True)]
        rows = [side_by_side(mats[start : start + across], PAD) for start in range(0, len(mats), across)]
        return one_under_another(rows, PAD)

    def hands(self, width: float) -> Zone:
        """All in one place at the foot of the table, where each player sees only their own."""
        if not self._places.contents.cards:
            return Zone()
        hands = together(self._hand_of(seat, width) for seat in self._seats)
        hint = self._lettering.words(
            "hands/hint", "Take a seat, and your hand will be here.", width, layer=-5
        )
        return together([hint.centred(width, hands.height), hands])

    def _mat(self, seat: int, width: float, height: float, held: Zone) -> Zone:
        colour = hex_colour(colour_of(seat))
        css = f"background: {colour}26; box-shadow: inset 0 0 0 1px {colour}99"
        mat = {"id": id_of("mat", seat), "css": css, "borderRadius": 8, "layer": -5, "movable": False}
        chair = {
            "id": id_of("seat", seat),
            "type": "seat",
            "index": seat,
            "hand": self._hand_id(seat),
            "displayEmpty": "Sit as player seatIndex",
            "color": colour,
            "borderRadius": "8px 0 0 0",
            "css": f"background: {colour}; border: 0; color: #fff; font-size: 17px; overflow: hidden; "
            "white-space: nowrap; text-shadow: 0 1px 2px #000a; cursor: pointer",
            "clickRoutine": _SIT_OR_LEAVE,
        }
        score = {"id": id_of("score", seat), "type": "label", "editable": True, "placeholderText": "score"}
        score |= {"css": f"background: {CREAM}; color: #222; font-size: 14px; line-height: {_HEAD}px"}
        score |= {"borderRadius": "0 8px 0 0"}
        head = side_by_side([Zone.of(chair, width - _SCORE, _HEAD), Zone.of(score, _SCORE, _HEAD)], 0)
        return together([Zone.of(mat, width, height), head, held.centred(width, 0).at(0, _HEAD + PAD)])

    def _held(self, seat: int, width: float) -> Zone:
        places, part = self._places, PilePart("player", seat)
        zones = []
        for name in self._open:
            spread = places.is_spread(name, part)
            zone = places.row(name, part, width) if spread else places.stack(name, part)
            zones.append(self._lettering.labelled(zone, places.name(name)))
        for id, shares in places.shares.items():
            name = places.name(id, len(shares.get(part, ())))
            zones.append(self._lettering.labelled(places.given(id, part), name))
        count = self._lettering.words(id_of("count", seat), "", width) if places.contents.cards else Zone()
        return one_under_another([count, flowed(zones, PAD, width)], PAD)

    def _hand_id(self, seat: int) -> str:
        return id_of("row", self._hand, "player", seat)

    def _hand_of(self, seat: int, width: float) -> Zone:
        others = side_by_side([self._private(name, seat, 0) for name in self._secrets], PAD)
        hand = self._private(self._hand, seat, width - others.width - PAD * bool(self._secrets))
        return side_by_side([hand, others], PAD)

    def _private(self, pile: str, seat: int, width: float) -> Zone:
        """Its cards lie face down, and are shown face up to one seat. So none is bared as it leaves."""
        places, chair = self._places, id_of("seat", seat)
        heap = places.heap(pile, PilePart("player", seat))
        size = places.size(heap.cards)
        if pile == self._hand:  # any card of the main deck may come into it
            size = Size(max(size.width, places.card.width), max(size.height, places.card.height))
        width = width or min(len(heap.slots), 3) * (size.width + 2 * RIM)
        count = [assign([id_of("count", seat)], "text", "${number} in hand")] if pile == self._hand else []
        about = {
            "pile": pile or None,
            "part": seat,
            "slots": heap.slots,
            "onlyVisibleForSeat": chair,
            "showInactiveFaceToSeat": chair,
            "hidePlayerCursors": True,
            "css": "background: #1c332e; border: 1px solid #fff4",
            "onEnter": {"activeFace": 0, "rotation": 0},
        }
        zone = furniture.row(id_of(pile, "player", seat), size, False, width, count, **about)
        name = places.name(pile) if pile and (pile != "hands" or pile in places.plan.labels) else "Hand"
        return self._lettering.labelled(zone, name, onlyVisibleForSeat=chair)
