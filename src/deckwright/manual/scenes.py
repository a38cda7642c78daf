"""Turns a template's `setup_picture` and `map_picture` into figures of one real deal."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from deckwright.findings import Location, Problem, error
from deckwright.game.entries import default_name
from deckwright.game.model import Card
from deckwright.game.templates import Record
from deckwright.manual import pieces
from deckwright.manual.chart import chart
from deckwright.manual.desk import Desk, flattened, known
from deckwright.manual.look import Look
from deckwright.manual.pieces import Drawn, Side
from deckwright.manual.tabletop import Spot, Tabletop
from deckwright.manual.tree import Block, Figure, Text, plain
from deckwright.render.face import Face
from deckwright.rules.deal import Deal, DealtPile, sample


def setup_picture(
    desk: Desk,
    where: Location,
    /,
    players: Any = None,
    *,
    seed: int = 1,
    caption: Any = "",
    rows: Any = None,
    labels: Any = None,
    face_up: Any = (),
    spread: Any = (),
    crosswise: Any = (),
    at: Any = None,
    pips: Any = 5,
) -> list[Block]:
    game = desk.game
    deal = sample(game, desk.players(players), int(seed))
    if pips not in pieces.PIPS:
        raise Problem(error("bad-value", f"a die cannot show `{pips}`", None, "give `pips` from 1 to 6"))

    def piles(names: Any) -> set[str]:
        return {known(name, deal.piles, "pile").name for name in flattened([names])}

    places = {id: id for id in game.play.map.places} if game.play.map else {}
    texts = {
        card.id: desk.text(card.name, card.where) for card in game.cards if card.id not in game.components
    }
    texts |= {id: desk.text(_pile_name(pile), where) for id, pile in deal.piles.items()}
    names = {**texts, **game.components}
    texts |= _labels(desk, where, labels, names, "pile, component or card")
    table = Tabletop(
        desk,
        deal,
        texts,
        _place_names(desk),
        rows=None if rows is None else _arranged(desk, deal, rows),
        face_up=piles(face_up) | {pile.name for pile in deal.piles.values() if pile.face_up},
        spread=piles(spread),
        crosswise=piles(crosswise),
        at={
            known(id, game.components, "component").id: known(place, places, "place")
            for id, place in _mapping(at, "at", "{'pawn': 'home'}").items()
        },
        pips=pips,
    )
    sizes = (f"{default_name(id)}: {len(pile.cards)}" for id, pile in deal.piles.items() if pile.cards)
    return [
        Figure(table.draw, f"The table after setup. {'; '.join(sizes)}", desk.text(caption, where), where)
    ]


def map_picture(
    desk: Desk,
    where: Location,
    /,
    *,
    seed: int = 1,
    caption: Any = "",
    route: Any = (),
    labels: Any = None,
    cards: Any = True,
) -> list[Block]:
    if not (map_ := desk.game.play.map):
        hint = "add its places and paths to the game file"
        raise Problem(error("missing-key", "the game has no `map`", None, hint))
    ids = {id: id for id in map_.places}
    steps = [known(id, ids, "place") for id in flattened([route])]
    for one, other in pairwise(steps):
        if (one, other) not in map_.links and (other, one) not in map_.links:
            hint = "list every place that the route passes through"
            raise Problem(error("bad-value", f"no path joins `{one}` to `{other}`", None, hint))
    texts = _place_names(desk) | _labels(desk, where, labels, ids, "place")
    shown: dict[str, Card] = {}
    if isinstance(cards, Mapping):
        shown = {known(id, ids, "place"): desk.card(card) for id, card in cards.items()}
    elif cards and desk.game.play.setup:
        dealt = sample(desk.game, desk.players(None), int(seed)).piles.get("map")
        shown = {str(id): held[0] for id, held in dealt.parts.items() if held} if dealt else {}

    def draw(look: Look, width: float, height: float) -> Face:
        look = look.for_diagram(width)

        def content(id: str, card: float) -> Drawn:
            return (
                pieces.draw(look, Side(shown[id]), card)
                if id in shown
                else pieces.space(look, card, dashed=False)
            )

        words = {id: desk.stock.outline.resolved(text) for id, text in texts.items()}
        largest = (5.0 if 2 * len(shown) > len(ids) else 2.1) * look.em  # mostly empty, it is a diagram
        return chart(look, map_, content, words, steps, (width, height), largest).within(width, height)

    def name(id: str) -> str:
        return plain(texts.get(id, ())) or default_name(id)

    says = "The map. Paths join " + "; ".join(f"{name(one)} and {name(other)}" for one, other in map_.links)
    return [Figure(draw, says, desk.text(caption, where), where)]


def _pile_name(pile: DealtPile) -> str:
    """One player's part of `hands` is a hand."""
    name = default_name(pile.name)
    if pile.per == "player" and (pile.name == "hands" or all(len(part) == 1 for part in pile.parts.values())):
        return name if name.endswith(("ss", "us", "ies")) else name.removesuffix("s")
    return f"{name} pile" if pile.name in ("draw", "discard") else name


def _place_names(desk: Desk) -> dict[str, Text]:
    places = desk.game.play.map.places if desk.game.play.map else {}
    return {id: desk.text(place.name, desk.game.where("map", "places", id)) for id, place in places.items()}


def _mapping(given: Any, option: str, example: str) -> Mapping[str, Any]:
    if not isinstance(given or {}, Mapping):
        hint = f"write it as in `{option}={example}`"
        raise Problem(error("bad-value", f"`{option}` must be a mapping", None, hint))
    return given or {}


def _labels(
    desk: Desk, where: Location, given: Any, names: Mapping[str, object], kind: str
) -> dict[str, Text]:
    texts = {}
    for name, text in _mapping(given, "labels", "{'draw': 'Draw pile'}").items():
        known(name, names, kind)
        texts[name] = desk.text(text, where)
    desk.stock.drawn_texts += texts.values()
    return texts


def _arranged(desk: Desk, deal: Deal, rows: Any) -> list[list[Spot]]:
    """A name is that of a pile, or else a component, or else a card."""
    others = {**{card.id: card for card in desk.game.cards}, **desk.game.components, **deal.piles}

    def thing(given: Any) -> str | Side:
        if isinstance(given, Side | Record):
            return given if isinstance(given, Side) else Side(desk.card(given))
        known(given, others, "pile, component or card")
        pile = deal.piles.get(given)
        if pile and pile.per == "player":
            hint = "leave it out: what a player holds is always shown at that player's place"
            raise Problem(error("bad-value", f"`{given}` is dealt to the players", None, hint))
        return str(given) if pile or given in desk.game.components else Side(desk.card(given))

    nested = isinstance(rows, list) and any(isinstance(row, list) for row in rows)
    lines = [row if isinstance(row, list) else [row] for row in (rows if nested else [rows])]
    spots = [[tuple(map(thing, flattened([spot]))) for spot in line] for line in lines]
    return [[spot for spot in line if spot] for line in spots]


PARTS = (setup_picture, map_picture)
