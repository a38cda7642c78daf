"""Finds the slips in a setup that show without dealing a card, and the cards that it never uses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from deckwright.findings import Finding, Location, Problem, Subject, error, suggest, warning
from deckwright.game.model import Game
from deckwright.game.play import Step
from deckwright.game.selectors import Selector, check_selector
from deckwright.rules import maps
from deckwright.rules.census import Census
from deckwright.rules.expressions import Calculator
from deckwright.rules.verdicts import counts


def check_step(game: Game, index: int, step: Step, calculator: Calculator) -> Iterator[Finding]:
    def where(key: str) -> Location:
        return game.where("setup", index, key)

    if step.gather:
        yield from check_cards(game, step.gather, where("gather"))
    if step.give is not None and step.give not in game.components:
        hint = suggest(step.give, game.components) or "list it under `components:`"
        yield error("unknown-component", f"there is no component `{step.give}`", where("give"), hint)
    if step.at and game.play.map:
        yield from maps.check_places(game.play.map, step.at, where("at"))
    elif step.at:
        yield error(
            "unknown-place", "`at` names places, and the game has no map", where("at"), "add a `map:`"
        )
    yield from check_counts(game, step.players, where("players"))
    for key in ("deal", "count", "when", "expect"):
        if isinstance(text := getattr(step, key), str):
            try:
                calculator.parse(text, where(key))
            except Problem as problem:
                yield from problem.findings


def check_counts(game: Game, players: tuple[int, ...], where: Location) -> Iterator[Finding]:
    # A variant for fewer players inherits steps that it has no use for.
    if players and not set(players) & set(game.players) and where.file == game.project.label(game.path):
        known = f"the game is for {counts(game.players)}" if game.players else "the game gives no `players`"
        summary = f"this applies only with {counts(players)} players, and {known}"
        yield warning("never-applies", summary, where, "correct one of the two")


def check_cards(game: Game, selector: Selector, where: Location) -> list[Finding]:
    if slips := check_selector(selector, (*game.cards, *game.omitted), where):
        return slips
    if not any(selector.matches(card.fields) for card in game.cards):
        hint = "they have `count: 0`, or no role under `unassigned: omit`"
        return [error("empty-selector", f"every card that matches `{selector}` is left out", where, hint)]
    return []


def check_pile_names(game: Game) -> Iterator[Finding]:
    """Cards dealt to `hand` when `hands` was meant would vanish into a pile of their own."""
    seen: dict[str, str] = {}
    for index, step in enumerate(game.play.setup):
        stem = step.target.casefold().removesuffix("s")
        if not stem or step.target in seen.values():
            continue
        swaps = (stem[:at] + stem[at + 1] + stem[at] + stem[at + 2 :] for at in range(min(len(stem), 40) - 1))
        alike = [stem, *(swaps if stem.isalpha() else ())]
        if other := next((seen[one] for one in alike if one in seen), None):
            summary = f"this step starts a new pile, `{step.target}`, beside `{other}`"
            yield warning("misspelt-pile", summary, game.where("setup", index), f"did you mean `{other}`?")
        seen.setdefault(stem, step.target)


def check_unused(census: Census, used: int) -> Iterator[Finding]:
    game = census.game
    in_play = census.cards(used)
    roles = {card.role for card in in_play}
    idle = census.cards(~used & ((1 << game.copies) - 1))
    for id in dict.fromkeys(card.role for card in idle if card.role and card.role not in roles):
        hint = f"add a step such as `{{gather: {{role: {id}}}, into: reserve}}`, or waive this"
        yield warning("unused-role", f"setup never uses the role `{id}`", game.roles[id].where, hint)
    # Beside roles, a card with none is a spare that `unassigned: keep` has asked for.
    if lost := [card for card in idle if (card.role in roles and card.role) or not game.roles]:
        hint = "gather them into a pile, even one that is set aside, or waive this"
        finding = warning(
            "cards-vanish", "printed, but in no pile at any player count", game.where("setup"), hint
        )
        yield replace(finding, cards=tuple(Subject(card.id, card.name) for card in lost))
