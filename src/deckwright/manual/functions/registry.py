"""Gives a manual's template its names: the game, and the functions that read and picture it."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from deckwright.findings import Problem, error, suggest
from deckwright.game.selectors import TESTS, as_test, check_selector, parse_selector
from deckwright.manual import phrases
from deckwright.manual.functions import card_figures, game_parts, game_tables, setup_figures
from deckwright.manual.functions.chances import average, chance
from deckwright.manual.source.context import ManualContext, flattened, id_of, known
from deckwright.manual.source.macro_output import MacroOutput, joining
from deckwright.manual.spans import Span
from deckwright.rules.setup import instructions
from deckwright.templating.decimals import exact_sum
from deckwright.templating.printing import printed
from deckwright.templating.records import Record

_SHORT_SUM = 5  # terms; it keeps to one line


def install(context: ManualContext) -> None:
    templates = context.templates
    values = (card, select, copies, total, addition, chance, average, by_players, piles, icon, see, require)
    names = {it.__name__: _checked(it, partial(it, context)) for it in (*values, *card_figures.PIECES)}
    for part in (*card_figures.PARTS, *game_parts.PARTS, *game_tables.PARTS, *setup_figures.PARTS):
        names[part.__name__] = _checked(part, partial(context.deferred, part))
    names |= {name: partial(as_test, name) for name in TESTS}
    data = {"rules": context.analysis.rules.view(), "supply": Record("supply", context.analysis.supply)}
    templates.globals |= context.records.of_game() | names | data
    templates.filters |= {
        "words": lambda number: phrases.words(number, context.word),
        "plural": joining(partial(phrases.plural, one=context.word("one"))),
        "listing": joining(lambda items, last="": phrases.listing(items, last or context.word("and"))),
        "spans": phrases.spans,
        "rich": lambda text: context.marks.placeholder(context.inlines.rich(text)),
        "markdown": lambda text: MacroOutput(context.marks.source(printed(text))),
    }


def _checked(function: Callable[..., Any], call: Callable[..., Any]) -> Callable[..., Any]:
    """`call`, with a wrong argument explained. The function's first parameter is the context."""
    signature = inspect.signature(function)
    own = list(signature.parameters.values())[1:]
    options = [it.name for it in own if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)]

    def checked(*arguments: Any, **keywords: Any) -> Any:
        try:
            signature.bind(None, *arguments, **keywords)
        except TypeError as fault:
            stray = next((name for name in keywords if name not in options), None)
            slip = f"has no option `{stray}`" if stray else f"was given {fault}"
            summary = f"`{function.__name__}` {slip}".replace("was given missing", "is missing")
            takes = f"it takes {phrases.listing([f'`{name}`' for name in options]) or 'nothing'}"
            raise Problem(error("bad-template", summary, None, suggest(stray, options, takes))) from None
        return call(*arguments, **keywords)

    return checked


def card(context: ManualContext, /, id: Any) -> Record:
    return context.records.card(context.card(id).fields)


def select(context: ManualContext, /, **fields: Any) -> list[Record]:
    selector = parse_selector({name: list(map(id_of, flattened([given]))) for name, given in fields.items()})
    slips = check_selector(selector, (*context.game.cards, *context.game.omitted), None)
    # Values that exist may well match nothing together, and a manual may want to say so.
    if slips := [slip for slip in slips if slip.code != "empty-selector"]:
        raise Problem(*slips)
    return [context.records.card(card.fields) for card in context.game.cards if selector.matches(card.fields)]


def copies(context: ManualContext, /, **fields: Any) -> int:
    return sum(context.card(record).count for record in select(context, **fields))


def total(context: ManualContext, /, cards: Any, field: str = "value") -> Any:
    return exact_sum(_terms(context, cards, field))


def addition(context: ManualContext, /, cards: Any, field: str = "value") -> str:
    terms = _terms(context, cards, field)
    if len(terms) < 2:
        return printed(exact_sum(terms))
    space = "\xa0" if len(terms) <= _SHORT_SUM else " "
    rest = (f"{space}{'−' if term < 0 else '+'}\xa0{printed(abs(term))}" for term in terms[1:])
    return f"{printed(terms[0])}{''.join(rest)}{space}=\xa0{printed(exact_sum(terms))}".replace("-", "−")


def _terms(context: ManualContext, cards: Any, field: str) -> list[float]:
    terms = []
    for given in flattened([cards]):
        term = given if isinstance(given, int | float) else context.card(given).fields.get(field)
        if not isinstance(term, int | float):
            found = context.card(given)
            hint = "give it a number there" if field in found.fields else suggest(field, found.fields)
            summary = f"the card `{found.id}` has no number `{field}`"
            raise Problem(error("unknown-field", summary, None, hint))
        terms.append(term)
    return terms


def by_players(context: ManualContext, /, name: str) -> str:
    return instructions.by_players(context.by_count(name), context.word)


def piles(context: ManualContext, /, players: Any = None) -> Record:
    if players is None and len(context.analysis.ledgers) > 1:
        hint = f"name a count, as in `piles({max(context.analysis.ledgers)})`"
        raise Problem(error("bad-template", "`piles` needs the number of players", None, hint))
    ledger = context.analysis.ledgers[context.players(players)]
    return Record("piles", dict.fromkeys(context.pile_names, 0) | dict(ledger.piles))


def icon(context: ManualContext, /, name: Any) -> str:
    name = str(id_of(name))
    known(name, context.game.icons, "icon")
    return context.marks.placeholder((Span(name, "icon"),))


def see(context: ManualContext, /, id: Any, page: bool = False) -> str:
    name = str(id).removeprefix("#")
    link = Span(name, "name", link=f"#{name}")
    return context.marks.placeholder((link, link._replace(kind="page")) if page else (link,))


def require(context: ManualContext, /, test: Any, message: str = "this is no longer true") -> str:
    if not test:
        hint = "bring the manual into line with the game file"
        raise Problem(error("manual-out-of-date", str(message), None, hint))
    return ""
