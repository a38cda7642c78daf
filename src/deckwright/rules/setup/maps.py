"""Selects a map's places, and checks that its paths join them all and that setup fills them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from deckwright.findings import Finding, Location, counted, error, listing, suggest, warning
from deckwright.game.model import Game
from deckwright.game.selectors import Selector, check_selector
from deckwright.game.spec.play import Map
from deckwright.rules.expressions.every_copy import CopiesSandbox
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.proof.card_flow import size_of
from deckwright.rules.proof.piles import Pile, PilePart
from deckwright.templating.hints import explain

PILE = "map"  # in a game with a map, the cards that make it


class _PlaceFields(NamedTuple):
    fields: Mapping[str, Any]


def _fields(plan: Map) -> dict[str, _PlaceFields]:
    return {
        id: _PlaceFields({key: value for key, value in place if value is not None} | {"id": id})
        for id, place in plan.places.items()
    }


def places(plan: Map, at: Selector | None) -> list[str]:
    return [id for id, place in _fields(plan).items() if at is None or at.matches(place.fields)]


def names(rules: RuleValues, faults: list[Finding] | None = None) -> dict[str, str]:
    """Each place's label, or "". It is a template, so that it can follow a card's name."""
    game = rules.game
    found = {id: place.name or "" for id, place in game.play.map.places.items()} if game.play.map else {}
    for id, name in found.items():
        if "{{" in name:
            context = {key: make() for key, make in rules.card_sets.scope.items() if key in name}
            try:
                found[id] = CopiesSandbox().from_string(name).render(context, rules=rules.view())
            except Exception as fault:  # a template can raise whatever Python can
                found[id] = ""
                if faults is not None:
                    faults += explain(fault, game.where("map", "places", id, "name"), context)
    return found


def check_places(plan: Map, at: Selector, where: Location) -> Iterator[Finding]:
    for fault in check_selector(at, _fields(plan).values(), where):
        summary = fault.summary.replace("no card", "no place", 1)
        yield error("unknown-place", summary, where, fault.hint.replace("a card", "a place"))


def check_map(rules: RuleValues) -> Iterator[Finding]:
    game, unnamed = rules.game, list[Finding]()
    if not (plan := game.play.map):
        return
    names(rules, unnamed)
    yield from unnamed
    faults = list(_check_paths(game, plan))
    yield from faults
    taken: dict[tuple[float, float], str] = {}
    for id, place in plan.places.items():
        if (first := taken.setdefault((place.x, place.y), id)) != id:
            summary = f"the places `{first}` and `{id}` are at the same position"
            yield warning("places-overlap", summary, game.where("map", "places", id), "change its `x` or `y`")
    largest, *others = sorted(_connected_groups(plan), key=len, reverse=True)
    if others and not faults:
        cut_off = [id for group in others for id in group]
        summary = f"no path leads from `{largest[0]}` to {_names(cut_off)}"
        where = game.where("map", "places", cut_off[0])
        yield error("map-disconnected", summary, where, f"add a path such as `[{largest[0]}, {cut_off[0]}]`")


def _check_paths(game: Game, plan: Map) -> Iterator[Finding]:
    for number, path in enumerate(plan.paths):
        where = game.where("map", "paths", number)
        if len(set(path)) < 2:
            yield error("bad-value", "a path joins two places or more", where, "write it as `- [mill, inn]`")
            continue
        for id in path:
            if id not in plan.places:
                yield error("unknown-place", f"the map has no place `{id}`", where, suggest(id, plan.places))


def _connected_groups(plan: Map) -> Iterator[list[str]]:
    neighbours: dict[str, list[str]] = {id: [] for id in plan.places}
    for one, other in plan.links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    for first in plan.places:
        group, waiting = [], [first]
        while waiting:
            if (id := waiting.pop()) in neighbours:
                group.append(id)
                waiting += neighbours.pop(id)
        if group:
            yield group


def check_filled(game: Game, piles: Mapping[str, Pile]) -> Iterator[Finding]:
    if not (plan := game.play.map) or not game.play.setup:
        return
    parts = piles[PILE].parts if PILE in piles else {}
    wrong: dict[tuple[int, int], list[str]] = {}
    for id, place in plan.places.items():
        if (held := size_of(parts.get(PilePart("place", id), ()))) != place.holds:
            wrong.setdefault((held, place.holds), []).append(id)
    for (held, holds), ids in wrong.items():
        summary = f"setup leaves {counted(held, 'card')} at {_names(ids)}, where the map holds {holds}"
        hint = f"check the steps with `to: {PILE}` and their `at`, or give the place `holds: {held}`"
        yield error("map-unfilled", summary, game.where("map", "places", ids[0]), hint)


def _names(ids: list[str]) -> str:
    return listing([f"`{id}`" for id in ids], most=6)
