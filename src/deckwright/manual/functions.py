"""Gives a manual's template its names: the game, and the functions that read and picture it."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from deckwright.findings import Problem, error, suggest
from deckwright.game.selectors import check_selector, parse_selector
from deckwright.game.templates import Record
from deckwright.manual import figures, parts, phrases, scenes, tables
from deckwright.manual.desk import Desk, flattened, id_of, known
from deckwright.manual.output import Output, joining, printed
from deckwright.manual.tree import Span
from deckwright.rules import wording
from deckwright.rules.values import rule_view

_SHORT_SUM = 5  # terms; it keeps to one line


def install(desk: Desk) -> None:
    game, templates = desk.game, desk.templates
    values = (card, select, copies, total, addition, by_players, piles, icon, see, require)
    names: dict[str, Any] = {f.__name__: _checked(f, partial(f, desk), 1) for f in (*values, *figures.PIECES)}
    for make in (*figures.PARTS, *parts.PARTS, *tables.PARTS, *scenes.PARTS):
        names[make.__name__] = _checked(make, desk.part(make), 2)
    names |= {"rules": rule_view(game), "supply": Record("supply", desk.analysis.supply)}
    templates.globals |= desk.records.of_game() | names
    templates.filters |= {
        "words": phrases.words,
        "plural": joining(phrases.plural),
        "listing": joining(lambda items, last="": phrases.listing(items, last or desk.word("and"))),
        "spans": phrases.spans,
        "rich": lambda text: desk.marks.hold(desk.inlines.rich(text)),
        "markdown": lambda text: Output(desk.marks.source(printed(text))),
    }


def _checked(function: Callable[..., Any], call: Callable[..., Any], given: int) -> Callable[..., Any]:
    """`call`, with a wrong argument explained. The first `given` of the function's are not the author's."""
    signature = inspect.signature(function)
    own = list(signature.parameters.values())[given:]
    options = [it.name for it in own if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)]

    def checked(*arguments: Any, **keywords: Any) -> Any:
        try:
            signature.bind(*[None] * given, *arguments, **keywords)
        except TypeError as fault:
            stray = next((name for name in keywords if name not in options), None)
            summary = f"`{function.__name__}` " + (
                f"has no option `{stray}`" if stray else f"was given {fault}"
            )
            takes = f"it takes {phrases.listing([f'`{name}`' for name in options]) or 'nothing'}"
            summary = summary.replace("was given missing", "is missing")
            raise Problem(error("bad-template", summary, None, suggest(stray, options, takes))) from None
        return call(*arguments, **keywords)

    return checked


def card(desk: Desk, /, id: Any) -> Record:
    return desk.records.card(desk.card(id))


def select(desk: Desk, /, **fields: Any) -> list[Record]:
    selector = parse_selector({name: list(map(id_of, flattened([given]))) for name, given in fields.items()})
    slips = check_selector(selector, (*desk.game.cards, *desk.game.omitted), None)
    # Values that exist may well match nothing together, and a manual may want to say so.
    if slips := [slip for slip in slips if slip.code != "empty-selector"]:
        raise Problem(*slips)
    return [desk.records.card(card) for card in desk.game.cards if selector.matches(card.fields)]


def copies(desk: Desk, /, **fields: Any) -> int:
    return sum(desk.card(record).count for record in select(desk, **fields))


def total(desk: Desk, /, cards: Any, field: str = "value") -> float:
    return sum(_terms(desk, cards, field))


def addition(desk: Desk, /, cards: Any, field: str = "value") -> str:
    terms = _terms(desk, cards, field)
    if len(terms) < 2:
        return printed(sum(terms))
    space = "\xa0" if len(terms) <= _SHORT_SUM else " "
    rest = (f"{space}{'−' if term < 0 else '+'}\xa0{printed(abs(term))}" for term in terms[1:])
    return f"{printed(terms[0])}{''.join(rest)}{space}=\xa0{printed(sum(terms))}".replace("-", "−")


def _terms(desk: Desk, cards: Any, field: str) -> list[float]:
    terms = []
    for given in flattened([cards]):
        term = given if isinstance(given, int | float) else desk.card(given).fields.get(field)
        if not isinstance(term, int | float):
            found = desk.card(given)
            hint = "give it a number there" if field in found.fields else suggest(field, found.fields)
            raise Problem(
                error("unknown-field", f"the card `{found.id}` has no number `{field}`", None, hint)
            )
        terms.append(term)
    return terms


def by_players(desk: Desk, /, name: str) -> str:
    return wording.by_players(desk.by_count(name))


def piles(desk: Desk, /, players: Any = None) -> Record:
    if players is None and len(desk.analysis.ledgers) > 1:
        hint = f"name a count, as in `piles({max(desk.analysis.ledgers)})`"
        raise Problem(error("bad-template", "`piles` needs the number of players", None, hint))
    ledger = desk.analysis.ledgers[desk.players(players)]
    return Record("piles", dict.fromkeys(desk.pile_names, 0) | dict(ledger.piles))


def icon(desk: Desk, /, name: Any) -> str:
    name = str(id_of(name))
    known(name, desk.game.icons, "icon")
    return desk.marks.hold((Span(name, "icon"),))


def see(desk: Desk, /, id: Any, page: bool = False) -> str:
    name = str(id).removeprefix("#")
    link = Span(name, "name", link=f"#{name}")
    return desk.marks.hold((link, link._replace(kind="page")) if page else (link,))


def require(desk: Desk, /, test: Any, message: str = "this is no longer true") -> str:
    if not test:
        hint = "bring the manual into line with the game file"
        raise Problem(error("manual-out-of-date", str(message), None, hint))
    return ""
