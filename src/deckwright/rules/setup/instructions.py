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
from deckwright.wording import ENGLISH, Wording

_MARKUP = re.compile(r"([\\`*_\[\]<>&~|#{}!])")
_NUMBER = re.compile(r"(\b\d+\b)")
_PLURAL_NOUN = re.compile(r"(?: (?!(?:of|to|as)\b)\w+){0,2}? \w{2,}s\b")
_SENTENCE_END = re.compile(r"[.!?]\**(?=\s|$)|$")


class Instruction(NamedTuple):
    """A step, or steps worded as one, as Markdown. `cases` are lines to list beneath it."""

    text: str
    cases: tuple[str, ...]
    where: Location


def by_players(values: Mapping[int, Any], word: Wording = ENGLISH) -> str:
    """`5 with 2 or 3 players, 4 with 4`, or just `5` if all agree."""
    groups = grouped({players: shown(value) for players, value in values.items()})
    if len(groups) < 2:
        return "".join(groups)
    (first, some), *others = groups.items()
    rest = ", ".join(
        word("{value} with {counts}", value=value, counts=counts(more, word)) for value, more in others
    )
    return f"{first} {with_players(some, word)}, {rest}"


def instructions(
    rules: RuleValues,
    supply: Mapping[str, int],
    ledgers: Mapping[int, Ledger],
    players: int | None = None,
    word: Wording = ENGLISH,
) -> list[Instruction]:
    """For one player count, or for all. Raises Problem if a `say` is faulty."""
    wording = StepWording(rules, supply, word)
    chosen = [count for count in ledgers if players in (None, count)]
    texts: dict[int, dict[int, str]] = {}
    for count in chosen:
        for row in ledgers[count].rows:
            said = wording.said(row, count)
            if text := (wording.default(row) if said is None else said):
                texts.setdefault(row.index, {})[count] = text
    return [
        Instruction(*_combined(texts[index], len(chosen), word), rules.game.where("setup", index, "say"))
        for index in sorted(texts)
    ]


def _combined(texts: dict[int, str], all_counts: int, word: Wording) -> tuple[str, tuple[str, ...]]:
    groups = grouped(texts)
    text = next(iter(groups)) if len(groups) == 1 else _with_figures(texts, word)
    if text is None:
        cases = (f"{_opening(with_players(some, word))}: {text}" for text, some in groups.items())
        return word("This step depends on the number of players."), tuple(cases)
    only = word("Only {when}:", when=with_players(texts, word))
    return text if len(texts) == all_counts else f"*{only}* {text}", ()


def _opening(words: str) -> str:
    return words[:1].upper() + words[1:]


def _with_figures(texts: dict[int, str], word: Wording) -> str | None:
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
            noun = (
                None if word.translates("with {counts} players") else _PLURAL_NOUN.match(first[position + 1])
            )
            if note or (not noun and len(first) > 3):  # it would be unclear which number is meant
                return None
            note = _instead([(some, figure + (noun[0] if noun else "")) for figure, some in others], word)
        elif note and (end := _SENTENCE_END.search(piece)) and (end[0] or position == len(first) - 1):
            piece, note = f"{piece[: end.start()]}{end[0] or '.'} {note}{piece[end.end() :]}", ""
        text += piece
    return text


def _instead(amounts: list[tuple[list[int], str]], word: Wording) -> str:
    """`With 4 players, make that 5 cards; with 5 players, 4 cards.`"""
    (some, amount), *others = amounts
    rest = "".join(f"; {with_players(more, word)}, {other}" for more, other in others)
    return _opening(word("{when}, make that {amount}.", when=with_players(some, word), amount=amount + rest))


def _escaped(value: object) -> str:
    return _MARKUP.sub(r"\\\1", str(value))


class StepWording:
    """The words for steps and claims: their own `say`, or a default sentence."""

    def __init__(self, rules: RuleValues, supply: Mapping[str, int], word: Wording = ENGLISH) -> None:
        self._word = word
        self._rules, self._game, self._supply = rules, rules.game, supply
        self._templates: dict[str, Template] = {}

    @cached_property
    def _sandbox(self) -> CopiesSandbox:
        sandbox = CopiesSandbox(finalize=_escaped)
        sandbox.filters["plural"] = counted
        sandbox.filters["listing"] = lambda items, last="": listing(
            list(items), None, last or self._word("and")
        )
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
        step, word = self._game.play.setup[row.index], self._word
        if step.kind == "shuffle":
            piles = word.listing(map(self._pile, step.shuffle))
            if len(step.shuffle) > 1:
                return word("Shuffle {piles} separately.", piles=piles)
            return word("Shuffle {pile}.", pile=piles)
        if not sum(row.shares):
            return ""
        text = {"give": self._giving, "gather": self._gathering, "deal": self._dealing}[step.kind](step, row)
        if row.restacks:
            first = word("Stack the parts of {pile}, the first on top.", pile=self._pile(step.source))
            return f"{first} {text}"
        return text

    def _giving(self, step: Step, row: LedgerRow) -> str:
        component = self._game.components[str(step.give)]
        many = component.fields.get("plural", component.name.removesuffix("s") + "s")
        things = f"{self._shares(row)} {_escaped(component.name if max(row.shares) == 1 else many)}"
        if row.per == "player" and row.even:
            return self._word("Give each player {things}.", things=things)
        return self._word("Set out {things} {each}.", things=things, each=self._each(step, row))

    def _gathering(self, step: Step, row: LedgerRow) -> str:
        assert step.gather is not None
        word, number, face, pile = self._word, sum(row.shares), self._face(step), self._pile(step.target)
        cards = self._cards(step.gather, number, some=step.count is not None)
        if step.source:
            cards = word("{cards} from {pile}", cards=cards, pile=self._pile(step.source))
        them = word("it") if number == 1 else word("them")
        if row.per:
            given = {"them": word("one") if len(row.shares) > 1 else them, "each": self._each(step, row)}
            return word("Take {cards}, and lay {them} {face} {each}.", cards=cards, face=face, **given)
        if row.piles[step.target] == number and face:
            return word("Take {cards} to form {pile}, {face}.", cards=cards, pile=pile, face=face)
        if row.piles[step.target] == number:
            return word("Take {cards} to form {pile}.", cards=cards, pile=pile)
        where = word("under {pile}", pile=pile) if step.under else word("on {pile}", pile=pile)
        return word(
            "Take {cards}, and put {them} {face} {where}.", cards=cards, them=them, face=face, where=where
        )

    def _dealing(self, step: Step, row: LedgerRow) -> str:
        word, face = self._word, self._face(step)
        source, pile = self._pile(step.source), self._pile(step.target)
        noun = word("card") if max(row.shares) == 1 else word("cards")
        cards = word("{cards} from {pile}", cards=f"{self._shares(row)} {noun}", pile=source)
        cards = word("the rest of {pile}", pile=source) if step.deal == "rest" else cards
        if row.per in ("player", "place") and step.target in ("hands", "hand", maps.PILE):
            where = self._each(step, row, handed=True)
        elif step.deal == "rest" and not row.per and row.piles[step.target] == sum(row.shares):
            return word("Use {cards} {face} as {pile}.", cards=cards, face=face, pile=pile)
        else:
            where = word("under {pile}", pile=pile) if step.under else word("to {pile}", pile=pile)
            where = ", ".join(filter(None, (where, self._each(step, row))))
        return word("Deal {cards} {face} {where}.", cards=cards, face=face, where=where)

    def _face(self, step: Step) -> str:
        return {"up": self._word("face up"), "down": self._word("face down")}.get(step.face or "", "")

    def _each(self, step: Step, row: LedgerRow, handed: bool = False) -> str:
        word = self._word
        if row.per == "place" and (plan := self._game.play.map):
            ids, labels = maps.places(plan, step.at), maps.names(self._rules)
            names = word.listing(_escaped(labels[id] or id.replace("_", " ")) for id in ids)
            if len(ids) == 1:
                return word("at {place}", place=names)
            if len(ids) == len(plan.places):
                return word("at each place on the map")
            return word("at each of {places}", places=names)
        if not row.per:
            return ""
        if row.per == "player":
            each = word("to each player") if handed else word("for each player")
        elif row.per == "part":
            each = word("for each of {number} piles", number=len(row.shares))
        else:
            each = word("for each card in {pile}", pile=self._pile(row.per))
        return word("{each} in turn", each=each) if not row.even and step.deal != "rest" else each

    def _cards(self, selector: Selector, number: int, some: bool) -> str:
        """`the 24 Goods cards`."""
        word, card_sets = self._word, self._rules.card_sets
        noun = word("card") if number == 1 else word("cards")
        cards = f"{number} {noun}"
        if selector.everything:
            return cards if some else word("all {cards}", cards=cards)
        fields = {tuple(one.field for one in clause) for clause in selector.clauses}
        if fields <= {("id",)}:
            names = word.listing(_escaped(it.name) for it in card_sets.cards(card_sets.matching(selector)))
            return names if number == 1 else f"{names} ({cards})"
        decks = self._game.decks
        if fields == {("deck",)} and all(it in decks for (one,) in selector.clauses for it in one.values):
            named = [decks[str(it)] for (one,) in selector.clauses for it in one.values]
            if all(deck.shape != "rect" for deck in named):
                noun = word("tile") if number == 1 else word("tiles")
            kinds = word.listing(_escaped(deck.name) for deck in named)
            cards = f"{number} {word('{kind} {cards}', kind=kinds, cards=noun)}"
        elif fields <= {("role",), ("suit",)}:
            kinds = word.listing(name for (one,) in selector.clauses for name in self._values(one))
            cards = f"{number} {word('{kind} {cards}', kind=kinds, cards=noun)}"
        else:
            clauses = (f" {word('and')} ".join(map(self._condition, clause)) for clause in selector.clauses)
            cards += " " + f", {word('or')} ".join(word("with {fields}", fields=it) for it in clauses)
        return cards if some else word("the {cards}", cards=cards)

    def _condition(self, condition: Condition) -> str:
        name = _words(condition.field)
        name = self._word(name) if name in ("suit", "rank", "role") else name
        return f"{name} {self._word.listing(self._values(condition), 'or')}"

    def _values(self, condition: Condition) -> list[str]:
        game = self._game
        kinds: Mapping[str, Mapping[Any, Any]] = {"role": game.roles, "suit": game.suits, "rank": game.ranks}
        entries = kinds.get(condition.field, {})
        return [_escaped(entries[it].name if it in entries else self._value(it)) for it in condition.values]

    def _value(self, value: Any) -> str:
        word = self._word
        if isinstance(value, FieldTest):
            names = {"at_least": word("at least"), "at_most": word("at most"), "has": word("that says")}
            return f" {word('and')} ".join(
                f"{names.get(it) or word(it)} {shown(given)}" for it, given in value.tests
            )
        return (
            word("{first} to {last}", first=value[0], last=value[-1])
            if isinstance(value, range)
            else shown(value)
        )

    def _shares(self, row: LedgerRow) -> str:
        if row.even:
            return str(row.shares[0])
        if len(row.shares) <= 10:
            return self._word.listing(row.shares)
        return self._word("{first} to {last}", first=min(row.shares), last=max(row.shares))

    def _pile(self, name: object) -> str:
        """`the **deck**`, but `the **draw** pile`."""
        bold = f"**{_words(str(name))}**"
        if name in ("draw", "discard", "burn"):
            return self._word("the {name} pile", name=bold)
        return self._word("the {name}", name=bold)


def _words(name: str) -> str:
    return _escaped(name.replace("_", " ").strip())
