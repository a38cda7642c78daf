"""Turns a template's `setup_picture` and `map_picture` into figures of one real deal."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from deckwright.findings import Problem, error
from deckwright.game.entries import default_name
from deckwright.game.model import Card
from deckwright.manual.figures import sketches
from deckwright.manual.figures.map_diagram import diagram
from deckwright.manual.figures.sketches import CardSide
from deckwright.manual.figures.tabletop import Spot, Tabletop
from deckwright.manual.source.context import ManualContext, flattened, known
from deckwright.manual.spans import Text, plain
from deckwright.manual.theme import Sketch, Theme
from deckwright.manual.tree import Block, Figure, TablePlan
from deckwright.rules.report.sample_deal import Deal, DealtPile, sample
from deckwright.rules.setup import maps
from deckwright.templating.records import Record
from deckwright.wording import Wording


def setup_picture(
    context: ManualContext,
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
    on_top: Any = (),
    at: Any = None,
    pips: Any = 5,
) -> list[Block]:
    game = context.game
    deal = sample(game, context.players(players), int(seed))
    if pips not in sketches.PIPS:
        raise Problem(error("bad-value", f"a die cannot show `{pips}`", None, "give `pips` from 1 to 6"))

    def piles(names: Any) -> set[str]:
        return {known(name, deal.piles, "pile").name for name in flattened([names])}

    places = {id: id for id in game.play.map.places} if game.play.map else {}
    texts = {it.id: context.text(it.name, it.where) for it in game.cards if it.id not in game.components}
    texts |= {id: context.text(_pile_name(pile, context.word)) for id, pile in deal.piles.items()}
    texts |= _labels(context, labels, [*texts, *game.components], "pile, component or card")
    table = Tabletop(
        context,
        deal,
        texts,
        _place_names(context),
        rows=None if rows is None else _arranged(context, deal, rows),
        face_up=piles(face_up) | {pile.name for pile in deal.piles.values() if pile.face_up},
        spread=piles(spread),
        crosswise=piles(crosswise),
        on_top=piles(on_top),
        at={
            known(id, game.components, "component").id: known(place, places, "place")
            for id, place in _mapping(at, "at", "{'pawn': 'home'}").items()
        },
        pips=pips,
    )
    return [Figure(table.draw, table.description(), context.caption(caption), _plan(table))]


def map_picture(
    context: ManualContext,
    /,
    *,
    seed: int = 1,
    caption: Any = "",
    route: Any = (),
    labels: Any = None,
    cards: Any = True,
) -> list[Block]:
    if not (map_ := context.game.play.map):
        hint = "add its places and paths to the game file"
        raise Problem(error("missing-key", "the game has no `map`", None, hint))
    ids = {id: id for id in map_.places}
    steps = [known(id, ids, "place") for id in flattened([route])]
    for one, other in pairwise(steps):
        if (one, other) not in map_.links and (other, one) not in map_.links:
            hint = "list every place that the route passes through"
            raise Problem(error("bad-value", f"no path joins `{one}` to `{other}`", None, hint))
    texts = _place_names(context) | _labels(context, labels, ids, "place")
    shown: dict[str, Card] = {}
    if isinstance(cards, Mapping):
        shown = {known(id, ids, "place"): context.card(card) for id, card in cards.items()}
    elif cards and context.game.play.setup:
        dealt = sample(context.game, context.players(None), int(seed)).piles.get("map")
        shown = {str(id): held[0] for id, held in dealt.parts.items() if held} if dealt else {}

    like = next(iter(shown.values()), None)

    def draw(theme: Theme, width: float, height: float) -> Sketch:
        theme = theme.for_diagram(width)

        def content(id: str, card: float) -> Sketch:
            if id in shown:
                return sketches.draw(theme, CardSide(shown[id]), card)
            return sketches.space(theme, card, dashed=False, card=like)

        words = {id: context.manual.resolved(text) for id, text in texts.items()}
        largest = (5.0 if 2 * len(shown) > len(ids) else 2.1) * theme.em  # mostly empty, it is a diagram
        return diagram(theme, map_, content, words, steps, (width, height), largest, like=like).within(
            width, height
        )

    def name(id: str) -> str:
        return plain(texts.get(id, ())) or (shown[id].name if id in shown else default_name(id))

    paths = "; ".join(context.word.listing(map(name, link)) for link in map_.links)
    return [Figure(draw, context.word("The map. Paths join {paths}", paths=paths), context.caption(caption))]


def _pile_name(pile: DealtPile, word: Wording) -> str:
    """One player's part of `hands` is a hand."""
    name = default_name(pile.name)
    if pile.per == "player" and pile.name == "hands":
        return word("Hand")
    if pile.per == "player" and all(len(part) == 1 for part in pile.parts.values()):
        return name if name.endswith(("ss", "us", "ies")) else name.removesuffix("s")
    return word("{name} pile", name=name) if pile.name in ("draw", "discard") else name


def _plan(table: Tabletop) -> TablePlan:
    def layers(spot: Spot) -> list[str | Card]:
        return [thing if isinstance(thing, str) else thing.card for thing in spot]

    rows = None if table.rows is None else [[layers(spot) for spot in row] for row in table.rows]
    labels = {id: plain(text) for id, text in table.labels.items()}
    return TablePlan(rows, labels, table.face_up, table.spread, table.crosswise, table.at, table.pips)


def _place_names(context: ManualContext) -> dict[str, Text]:
    names = maps.names(context.analysis.rules)
    return {id: context.text(name, context.game.where("map", "places", id)) for id, name in names.items()}


def _mapping(given: Any, option: str, example: str) -> Mapping[str, Any]:
    if not isinstance(given or {}, Mapping):
        hint = f"write it as in `{option}={example}`"
        raise Problem(error("bad-value", f"`{option}` must be a mapping", None, hint))
    return given or {}


def _labels(context: ManualContext, given: Any, names: Iterable[str], kind: str) -> dict[str, Text]:
    labels, choices = _mapping(given, "labels", "{'draw': 'Draw pile'}"), {name: name for name in names}
    return {known(name, choices, kind): context.label(text) for name, text in labels.items()}


def _arranged(context: ManualContext, deal: Deal, rows: Any) -> list[list[Spot]]:
    """A name is that of a pile, or else a component, or else a card."""
    others = {**{card.id: card for card in context.game.cards}, **context.game.components, **deal.piles}

    def thing(given: Any) -> str | CardSide:
        if isinstance(given, CardSide | Record):
            return given if isinstance(given, CardSide) else CardSide(context.card(given))
        known(given, others, "pile, component or card")
        pile = deal.piles.get(given)
        if pile and pile.per == "player":
            hint = "leave it out: what a player holds is always shown at that player's place"
            raise Problem(error("bad-value", f"`{given}` is dealt to the players", None, hint))
        return str(given) if pile or given in context.game.components else CardSide(context.card(given))

    nested = isinstance(rows, list) and any(isinstance(row, list) for row in rows)
    lines = [row if isinstance(row, list) else [row] for row in (rows if nested else [rows])]
    spots = [[tuple(map(thing, flattened([spot]))) for spot in line] for line in lines]
    return [[spot for spot in line if spot] for line in spots]


PARTS = (setup_picture, map_picture)
