"""Gives a manual's template its names: the game, and the functions that read and picture it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from deckwright import limits
from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.selectors import check_selector, parse_selector
from deckwright.game.templates import Record
from deckwright.manual import marks, parts, phrases, pieces, scenes, tables
from deckwright.manual.desk import Desk, flattened, known
from deckwright.manual.look import Look
from deckwright.manual.pieces import Fan, Piece, Pile, Side, Sign, Tokens
from deckwright.manual.template import printed
from deckwright.manual.tree import Block, Figure, Span, Text, plain
from deckwright.render.face import Face
from deckwright.rules import wording
from deckwright.rules.values import rule_view
from deckwright.units import parse_length

_SIZES = {"tiny": 2.9, "small": 4.3, "medium": 6.2, "large": 9.0}  # a card's width, in ems
_SHORT_SUM = 5  # terms; it keeps to one line


def install(desk: Desk) -> None:
    game, templates = desk.game, desk.templates
    values = (card, select, copies, total, addition, by_players, piles, icon, see, require)
    shapes = (back, hand, pile, turned, marked, token)
    names: dict[str, Any] = {f.__name__: _checked(f, partial(f, desk), 1) for f in (*values, *shapes)}
    for make in (cards, fan, *parts.PARTS, *tables.PARTS, *scenes.PARTS):
        names[make.__name__] = _checked(make, desk.part(make), 2)
    names |= {"rules": rule_view(game), "supply": Record("supply", desk.analysis.supply)}
    templates.globals |= desk.records.of_game() | names
    templates.filters |= {
        "words": phrases.words,
        "plural": phrases.plural,
        "listing": lambda items, last="": phrases.listing(items, last or desk.word("and")),
        "spans": phrases.spans,
        "rich": lambda text: desk.marks.hold(desk.inlines.rich(text)),
        "markdown": lambda text: desk.marks.source(marks.unmarked(printed(text))),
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
    def value(given: Any) -> Any:
        return (
            given["id"]
            if isinstance(given, Record)
            else marks.unmarked(given)
            if type(given) is str
            else given
        )

    selector = parse_selector({name: list(map(value, flattened([given]))) for name, given in fields.items()})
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
    return wording.by_players(tables.by_count(desk, name))


def piles(desk: Desk, /, players: Any = None) -> Record:
    if players is None and len(desk.analysis.ledgers) > 1:
        hint = f"name a count, as in `piles({max(desk.analysis.ledgers)})`"
        raise Problem(error("bad-template", "`piles` needs the number of players", None, hint))
    return Record(
        "piles", dict.fromkeys(tables.pile_names(desk), 0) | dict(tables.ledger(desk, players).piles)
    )


def icon(desk: Desk, /, name: Any) -> str:
    name = marks.unmarked(name["id"] if isinstance(name, Record) else name)
    known(name, desk.game.icons, "icon")
    return desk.marks.hold((Span(name, "icon"),))


def see(desk: Desk, /, id: Any, page: bool = False) -> str:
    name = marks.unmarked(id).removeprefix("#")
    link = Span(name, "name", link=f"#{name}")
    return desk.marks.hold((link, link._replace(kind="page")) if page else (link,))


def require(desk: Desk, /, test: Any, message: str = "this is no longer true") -> str:
    if not test:
        hint = "bring the manual into line with the game file"
        raise Problem(error("manual-out-of-date", marks.unmarked(message), None, hint))
    return ""


def back(desk: Desk, /, card: Any) -> Side:
    return replace(_side(desk, card), back=True)


def turned(desk: Desk, /, card: Any) -> Side:
    return replace(_side(desk, card), turned=True)


def marked(desk: Desk, /, card: Any) -> Side:
    return replace(_side(desk, card), marked=True)


def hand(desk: Desk, /, *cards: Any) -> Fan:
    return Fan(tuple(_side(desk, card) for card in _some(cards)))


def pile(desk: Desk, /, top: Any, count: int = 10) -> Pile:
    return Pile(_side(desk, top), _count(count, limits.COPIES))


def token(desk: Desk, /, id: Any, count: int = 1, back: bool = False) -> Tokens:
    component = known(id, desk.game.components, "component")
    if not component.layout:
        summary = f"the component `{component.id}` has no layout, so there is no picture of it"
        raise Problem(error("missing-key", summary, None, "give it a `layout` and a `size` in the game file"))
    return Tokens(component, _count(count, limits.FIGURE_PIECES), bool(back))


def cards(
    desk: Desk, where: Location, /, *given: Any, caption: Any = "", labels: Any = None, size: Any = "medium"
) -> list[Block]:
    shown = [_piece(desk, piece) for piece in _some(given)]
    things = [piece for piece in shown if not isinstance(piece, Sign)]
    names = list(map(_name, things))
    texts = names if labels is True else list(flattened([labels])) if labels else [""] * len(things)
    if len(texts) != len(things):
        summary = f"`labels` has {len(texts)} texts for {len(things)} pieces"
        raise Problem(
            error("bad-value", summary, None, "give one for each, with '' for none; a sign takes none")
        )
    each = (desk.text(text, where) for text in texts)
    under: list[Text] = [() if isinstance(piece, Sign) else next(each) for piece in shown]
    for text in under:
        desk.stock.drawn_texts.append(text)
    ems, length = _size(desk, marks.unmarked(size))

    def draw(look: Look, width: float, height: float) -> Face:
        words = [desk.stock.outline.resolved(text) for text in under]
        return pieces.row(look, shown, words, length or ems * look.em, width, height)

    notes = [plain(text) for text, piece in zip(under, shown, strict=True) if not isinstance(piece, Sign)]
    says = "; ".join(
        f"{name} ({note})" if note not in ("", name) else name
        for name, note in zip(names, notes, strict=True)
    )
    return [Figure(draw, says, desk.text(caption, where), where)]


def fan(
    desk: Desk, where: Location, /, *given: Any, caption: Any = "", labels: Any = None, size: Any = "medium"
) -> list[Block]:
    return cards(desk, where, hand(desk, *given), caption=caption, labels=labels, size=size)


def _some(given: Any) -> list[Any]:
    values = list(flattened(given))
    if not values:
        raise Problem(error("empty-selector", "there is no card to show", None, "name at least one card"))
    _count(len(values), limits.FIGURE_PIECES)
    return values


def _count(count: Any, most: int) -> int:
    if not isinstance(count, int | float) or count not in range(1, most + 1):
        summary = f"a picture cannot show `{count}` pieces"
        raise Problem(error("bad-value", summary, None, f"show from 1 to {most:,} at a time"))
    return int(count)


def _side(desk: Desk, given: Any) -> Side:
    return given if isinstance(given, Side) else Side(desk.card(given))


def _piece(desk: Desk, given: Any) -> Piece:
    if isinstance(given, Piece):
        return given
    return (
        Sign(pieces.SIGNS[given]) if isinstance(given, str) and given in pieces.SIGNS else _side(desk, given)
    )


def _name(piece: Piece) -> str:
    match piece:
        case Side():
            return "A card face down" if piece.back else piece.card.name
        case Fan():
            return ", ".join(dict.fromkeys(map(_name, piece.sides)))
        case Pile():
            return "A pile face down" if piece.top.back else _name(piece.top)
        case Tokens():
            return piece.component.name
    return piece.sign


def _size(desk: Desk, size: str) -> tuple[float, float]:
    """In ems, or else in points."""
    sizes: Mapping[str, tuple[float, float]] = {name: (ems, 0.0) for name, ems in _SIZES.items()}
    if size == "actual":
        return 0.0, min(desk.game.size)
    if size[:1].isdigit() and size[-1:].isalpha() and (length := parse_length(size)) >= 5:
        return 0.0, length
    if size not in sizes:
        hint = suggest(
            size, [*sizes, "actual"], "write tiny, small, medium, large, actual, or a length such as 30mm"
        )
        raise Problem(error("bad-value", f"`{size}` is not a size for cards", None, hint))
    return sizes[size]
