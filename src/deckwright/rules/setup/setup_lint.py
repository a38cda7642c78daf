"""Finds the faults of a setup that show without dealing, and the steps and cards that it never uses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from deckwright.findings import Finding, Location, Problem, Subject, error, suggest, warning
from deckwright.game.model import Card, Game
from deckwright.game.selectors import Selector, check_selector
from deckwright.rules.expressions.calculator import Calculator
from deckwright.rules.expressions.card_sets import CardSets
from deckwright.rules.expressions.findings_by_players import counts
from deckwright.rules.setup import maps
from deckwright.rules.setup.dealer import Ledger
from deckwright.rules.setup.step_errors import source_of


def check_steps(game: Game, calculator: Calculator) -> Iterator[Finding]:
    for index, step in enumerate(game.play.setup):
        where = partial(game.where, "setup", index)
        if step.gather:
            yield from check_cards(game, step.gather, where("gather"))
        if step.give is not None and step.give not in game.components:
            hint = suggest(step.give, game.components) or "list it under `components:`"
            yield error("unknown-component", f"there is no component `{step.give}`", where("give"), hint)
        if step.at and game.play.map:
            yield from maps.check_places(game.play.map, step.at, where("at"))
        elif step.at:
            summary = "`at` names places, and the game has no map"
            yield error("unknown-place", summary, where("at"), "add a `map:`")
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
    if faults := check_selector(selector, (*game.cards, *game.omitted), where):
        return faults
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


def check_idle(game: Game, ledgers: Sequence[Ledger], calculator: Calculator) -> Iterator[Finding]:
    """Steps that do nothing at any player count. At some counts only, that is as it should be."""
    moved = Counter[int]()
    for row in (row for ledger in ledgers for row in ledger.rows):
        moved[row.index] += sum(row.shares)
    ends = [ledger.rows[-1].index + 1 if ledger.rows else 0 for ledger in ledgers if not ledger.complete]
    for index, step in enumerate(game.play.setup[: min(ends, default=None)]):
        where = game.where("setup", index)
        if step.gather and step.count is None and moved.get(index) == 0:
            summary = f"no card in {source_of(step)} matches `{step.gather}`"
            hint = "an earlier step took those cards, or never put them there; check `from`"
            yield error("empty-selector", summary, where, hint)
        # A test of a rule may be a switch for variants, and an inherited step is not this file's to delete.
        never = step.when and index not in moved and where.file == game.project.label(game.path)
        if never and calculator.parse(str(step.when), where).names == ("players",):
            summary = f"`{step.when}` is never true here: the game is for {counts(game.players)} players"
            where = game.where("setup", index, "when")
            yield warning("never-applies", summary, where, "correct one of the two")


def check_unused(card_sets: CardSets, used: int, spare: Sequence[Mapping[Card, int]]) -> Iterator[Finding]:
    """`used` are the copies that may leave the box, and `spare` those that stay at each player count."""
    game = card_sets.game
    in_play = card_sets.cards(used)
    roles = {card.role for card in in_play}
    idle = card_sets.cards(~used & ((1 << game.copies) - 1))
    for id in dict.fromkeys(card.role for card in idle if card.role and card.role not in roles):
        hint = f"add a step such as `{{gather: {{role: {id}}}, into: reserve}}`, or waive this"
        yield warning("unused-role", f"setup never uses the role `{id}`", game.roles[id].where, hint)
    # Beside roles, a card with none is a spare that `unassigned: keep` has asked for.
    where, hint = game.where("setup"), "gather them into a pile, even one that is set aside, or waive this"
    if lost := [card for card in idle if not game.roles or (card.role and card.role in roles)]:
        finding = warning("cards-vanish", "printed, but in no pile at any player count", where, hint)
        yield replace(finding, cards=tuple(Subject(card.id, card.name) for card in lost))
    for card in in_play:
        if number := min(left.get(card, 0) for left in spare):
            summary = f"{card.count} are printed, and setup never takes more than {card.count - number}"
            yield warning("cards-vanish", summary, where, f"print fewer, or {hint}", card=card)
