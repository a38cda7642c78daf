"""Turns the setup's steps into sentences for the manual, with what differs by player count."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from jinja2 import Template

from deckwright.findings import Location, Problem, counted, listing
from deckwright.game.selectors import Condition, FieldTest, Selector
from deckwright.game.spec.play import Step
from deckwright.rules.expressions.calculator import shown
from deckwright.rules.expressions.every_copy import CopiesSandbox
from deckwright.rules.expressions.findings_by_players import counts, grouped, with_players
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.setup import maps
from deckwright.rules.setup.dealer import Ledger, LedgerRow
from deckwright.templating.hints import explain
from deckwright.templating.records import Record

_MARKUP = re.compile(r"([\\`*_\[\]<>&~|#{}!])")
_NUMBER = re.compile(r"(\b\d+\b)")
_PLURAL_NOUN = re.compile(r"(?: (?!(?:of|to|as)\b)\w+){0,2}? \w{2,}s\b")
_SENTENCE_END = re.compile(r"[.!?]\**(?=\s|$)|$")


class Instruction(NamedTuple):
    """A step, or steps worded as one, as Markdown. `cases` are lines to list beneath it."""

    text: str
    cases: tuple[str, ...]
    where: Location


def by_players(values: Mapping[int, Any]) -> str:
    """`5 with 2 or 3 players, 4 with 4`, or just `5` if all agree."""
    groups = grouped({players: shown(value) for players, value in values.items()})
    if len(groups) < 2:
        return "".join(groups)
    (first, some), *others = groups.items()
    rest = ", ".join(f"{value} with {counts(more)}" for value, more in others)
    return f"{first} {with_players(some)}, {rest}"


def instructions(
    rules: RuleValues, supply: Mapping[str, int], ledgers: Mapping[int, Ledger], players: int | None = None
) -> list[Instruction]:
    """For one player count, or for all. Raises Problem if a `say` is faulty."""
    wording = StepWording(rules, supply)
    chosen = [count for count in ledgers if players in (None, count)]
    texts: dict[int, dict[int, str]] = {}
    for count in chosen:
        for row in ledgers[count].rows:
            said = wording.said(row, count)
            if text := (wording.default(row) if said is None else said):
                texts.setdefault(row.index, {})[count] = text
    return [
        Instruction(*_combined(texts[index], len(chosen)), rules.game.where("setup", index, "say"))
        for index in sorted(texts)
    ]


def _combined(texts: dict[int, str], all_counts: int) -> tuple[str, tuple[str, ...]]:
    groups = grouped(texts)
    text = next(iter(groups)) if len(groups) == 1 else _with_figures(texts)
    if text is None:
        cases = (f"{with_players(some).capitalize()}: {text}" for text, some in groups.items())
        return "This step depends on the number of players.", tuple(cases)
    return text if len(texts) == all_counts else f"*Only {with_players(texts)}:* {text}", ()


def _with_figures(texts: dict[int, str]) -> str | None:
    """One text for several that differ only in a number, at most one in each sentence.

    It reads as for the fewest players, and a sentence follows with the number for each larger table.
    """
    pieces = {players: _NUMBER.split(text) for players, text in texts.items()}
    first = next(iter(pieces.values()))
    if any(other[::2] != first[::2] for other in pieces.values()):
        return None
    text, note = "", ""
    for position, piece in enumerate(first):
        _, *others = grouped({players: other[position] for players, other in pieces.items()}).items()
        if others:
            noun = _PLURAL_NOUN.match(first[position + 1])
            if note or (not noun and len(first) > 3):  # it would be unclear which number is meant
                return None
            note = _instead([(some, figure + (noun[0] if noun else "")) for figure, some in others])
        elif note and (end := _SENTENCE_END.search(piece)) and (end[0] or position == len(first) - 1):
            piece, note = f"{piece[: end.start()]}{end[0] or '.'} {note}{piece[end.end() :]}", ""
        text += piece
    return text


def _instead(amounts: list[tuple[list[int], str]]) -> str:
    """`With 4 players, make that 5 cards; with 5 players, 4 cards.`"""
    (some, amount), *others = amounts
    rest = "".join(f"; {with_players(more)}, {other}" for more, other in others)
    return f"{with_players(some).capitalize()}, make that {amount}{rest}."


def _escaped(value: object) -> str:
    return _MARKUP.sub(r"\\\1", str(value))


class StepWording:
    """The words for steps and claims: their own `say`, or a default sentence."""

    def __init__(self, rules: RuleValues, supply: Mapping[str, int]) -> None:
        self._rules, self._game, self._supply = rules, rules.game, supply
        self._templates: dict[str, Template] = {}

    @cached_property
    def _sandbox(self) -> CopiesSandbox:
        sandbox = CopiesSandbox(finalize=_escaped)
        sandbox.filters["plural"] = counted
        sandbox.filters["listing"] = lambda items, last="and": listing(list(items), None, last)
        return sandbox

    def said(self, row: LedgerRow, players: int) -> str | None:
        """A step's `say`, if it has one. Raises Problem."""
        if (say := self._game.play.setup[row.index].say) is None:
            return None
        extra = {"piles": Record("piles", row.piles)} | ({"n": max(row.shares)} if row.shares else {})
        return self._render(say, players, self._game.where("setup", row.index, "say"), extra)

    def plain(self, say: str, players: int, where: Location, extra: dict[str, Any]) -> str:
        """A template's result for a message, which is not Markdown."""
        return re.sub(r"\\" + _MARKUP.pattern, r"\1", self._render(say, players, where, extra))

    def _render(self, text: str, players: int, where: Location, extra: dict[str, Any]) -> str:
        if "{" in text:
            context = {name: make() for name, make in self._rules.card_sets.scope.items() if name in text}
            context |= {"rules": self._rules.view(players), "supply": Record("supply", self._supply), **extra}
            context |= {"players": players} if players else {}
            try:
                if text not in self._templates:
                    self._templates[text] = self._sandbox.from_string(text)
                text = self._templates[text].render(context)
            except Exception as fault:  # a template can raise whatever Python can
                raise Problem(*explain(fault, where, context)) from None
        return " ".join(text.split())

    def default(self, row: LedgerRow) -> str:
        """The wording of a step with no `say`. An `expect` has none: it asks nothing of the players."""
        step = self._game.play.setup[row.index]
        if step.kind == "shuffle":
            apart = " separately" if len(step.shuffle) > 1 else ""
            return f"Shuffle {listing([_pile(name) for name in step.shuffle])}{apart}."
        if not sum(row.shares):
            return ""
        text = {"give": self._giving, "gather": self._gathering, "deal": self._dealing}[step.kind](step, row)
        if row.restacks:
            return f"Stack the parts of {_pile(str(step.source))}, the first on top. {text}"
        return text

    def _giving(self, step: Step, row: LedgerRow) -> str:
        component = self._game.components[str(step.give)]
        many = component.fields.get("plural", component.name.removesuffix("s") + "s")
        things = f"{_shares(row)} {_escaped(component.name if max(row.shares) == 1 else many)}"
        if row.per == "player" and row.even:
            return f"Give each player {things}."
        return f"Set out {things}{self._each(step, row)}."

    def _gathering(self, step: Step, row: LedgerRow) -> str:
        assert step.gather is not None
        number = sum(row.shares)
        cards = self._cards(step.gather, number, some=step.count is not None)
        cards += f" from {_pile(step.source)}" if step.source else ""
        them, face = "it" if number == 1 else "them", f" face {step.face}" if step.face else ""
        if row.per:
            them = "one" if len(row.shares) > 1 else them
            return f"Take {cards}, and lay {them}{face}{self._each(step, row)}."
        if row.piles[step.target] == number:
            return f"Take {cards} to form {_pile(step.target)}{',' if face else ''}{face}."
        return f"Take {cards}, and put {them}{face} {'under' if step.under else 'on'} {_pile(step.target)}."

    def _dealing(self, step: Step, row: LedgerRow) -> str:
        source, target, each = _pile(str(step.source)), _pile(step.target), self._each(step, row)
        noun = "card" if max(row.shares) == 1 else "cards"
        cards = f"the rest of {source}" if step.deal == "rest" else f"{_shares(row)} {noun} from {source}"
        cards += f" face {step.face}" if step.face else ""
        if row.per in ("player", "place") and step.target in ("hands", "hand", maps.PILE):
            return f"Deal {cards}{each.replace(' for each', ' to each', 1)}."
        if step.deal == "rest" and not row.per and row.piles[step.target] == sum(row.shares):
            return f"Use {cards} as {target}."
        return f"Deal {cards} {'under' if step.under else 'to'} {target}{',' if each else ''}{each}."

    def _each(self, step: Step, row: LedgerRow) -> str:
        if row.per == "place" and (plan := self._game.play.map):
            ids = maps.places(plan, step.at)
            labels = maps.names(self._rules)
            names = [_escaped(labels[id] or id.replace("_", " ")) for id in ids]
            if len(ids) > 1 and len(ids) == len(plan.places):
                return " at each place on the map"
            return f" at each of {listing(names)}" if len(ids) > 1 else f" at {listing(names)}"
        if not row.per:
            return ""
        whom = {"player": "player", "part": f"of {len(row.shares)} piles"}.get(row.per)
        in_turn = " in turn" if not row.even and step.deal != "rest" else ""
        return f" for each {whom or 'card in ' + _pile(row.per)}{in_turn}"

    def _cards(self, selector: Selector, number: int, some: bool) -> str:
        """`the 24 Goods cards`."""
        card_sets = self._rules.card_sets
        lead, noun = "" if some else "the ", "card" if number == 1 else "cards"
        if selector.everything:
            return f"{'' if some else 'all '}{number} {noun}"
        fields = {tuple(one.field for one in clause) for clause in selector.clauses}
        if fields <= {("id",)}:
            names = listing([_escaped(card.name) for card in card_sets.cards(card_sets.matching(selector))])
            return names if number == 1 else f"{names} ({number} {noun})"
        if fields <= {("role",), ("suit",)}:
            kinds = listing([name for (one,) in selector.clauses for name in self._values(one)])
            return f"{lead}{number} {kinds} {noun}"
        clauses = (
            " and ".join(f"{_words(one.field)} {listing(self._values(one), last='or')}" for one in clause)
            for clause in selector.clauses
        )
        return f"{lead}{number} {noun} with {', or with '.join(clauses)}"

    def _values(self, condition: Condition) -> list[str]:
        game = self._game
        kinds: Mapping[str, Mapping[Any, Any]] = {"role": game.roles, "suit": game.suits, "rank": game.ranks}
        entries = kinds.get(condition.field, {})
        return [_escaped(entries[it].name if it in entries else _value(it)) for it in condition.values]


def _value(value: Any) -> str:
    if isinstance(value, FieldTest):
        names = {"at_least": "at least", "at_most": "at most", "has": "that says"}
        return " and ".join(f"{names.get(name, name)} {shown(given)}" for name, given in value.tests)
    return f"{value[0]} to {value[-1]}" if isinstance(value, range) else shown(value)


def _shares(row: LedgerRow) -> str:
    if row.even:
        return str(row.shares[0])
    return listing(row.shares) if len(row.shares) <= 10 else f"{min(row.shares)} to {max(row.shares)}"


def _words(name: str) -> str:
    return _escaped(name.replace("_", " ").strip())


def _pile(name: str) -> str:
    """`the **deck**`, but `the **draw** pile`."""
    text = f"the **{_words(name)}**"
    return f"{text} pile" if name in ("draw", "discard", "burn") else text
