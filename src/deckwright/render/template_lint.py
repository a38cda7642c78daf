"""Finds what a layout's template says without error, yet surely does not mean."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from jinja2 import nodes

from deckwright.findings import Finding, Location, slip_of, warning
from deckwright.game.model import Game
from deckwright.game.scalars import is_number
from deckwright.units import INKS

_ONE_BRACE = re.compile(r"\{ *((?:card|suit|rank|role|game|rules)\.\w+) *\}")
_REWRITING = ("upper", "lower", "title", "capitalize", "truncate", "wordwrap", "rich", "paragraphs")


class TemplateLint:
    """The doubtful places of one template. Some are slips only beside a game's values."""

    def __init__(self, template: nodes.Template, file: str) -> None:
        self._slips: list[Finding] = []
        self._comparisons: list[tuple[str, Any, Location]] = []  # a card's field, and a constant
        self._conditions: list[tuple[str, Location]] = []  # a card's field that is tested by itself
        # Every word by which it could read a field.
        self.names = frozenset(node.attr for node in template.find_all(nodes.Getattr)).union(
            node.value for node in template.find_all(nodes.Const) if isinstance(node.value, str)
        )
        kinds = (nodes.TemplateData, nodes.Filter, nodes.Compare, nodes.If, nodes.CondExpr)
        for node in template.find_all(kinds):
            where = Location(file, node.lineno)
            match node:
                case nodes.TemplateData():
                    self._slips += _single_braces(node.data, file, node.lineno)
                case nodes.Filter(node=nodes.Filter(name="rich" | "paragraphs" as last)) if (
                    node.name in _REWRITING
                ):
                    summary = (
                        f"`{node.name}` comes after `{last}`, so it works on the markup that `{last}` wrote"
                    )
                    hint = f"end with one `| {last}`; for capitals, give the <text> a `text-transform`"
                    self._slips.append(warning("template-slip", summary, where, hint))
                case nodes.Compare(ops=[nodes.Operand(op="eq" | "ne", expr=nodes.Const() as constant)]):
                    self._compare(node.expr, constant.value, where)
                case nodes.Compare(ops=[nodes.Operand(op="in" | "notin", expr=nodes.List() | nodes.Tuple())]):
                    for item in node.ops[0].expr.iter_child_nodes():
                        if isinstance(item, nodes.Const):
                            self._compare(node.expr, item.value, where)
                case nodes.If() | nodes.CondExpr():
                    if field := _field(node.test.node if isinstance(node.test, nodes.Not) else node.test):
                        self._conditions.append((field, where))

    def findings(self, game: Game) -> Iterator[Finding]:
        yield from self._slips
        held = cache(partial(_values, game))
        for field, constant, where in self._comparisons:
            if (meant := _meant(constant, held(field))) is not None:
                summary = f"no card's `{field}` is {_spelt(constant)}, so this test never changes"
                yield warning("template-slip", summary, where, f"did you mean {_spelt(meant)}?")
        for field, where in self._conditions:
            for word in held(field):
                if isinstance(word, str) and word.lower() in ("no", "n", "false"):
                    summary = f"`{field}: {word}` is text, and any text counts as true here"
                    hint = "on the cards, write false without quotes, or leave the field empty"
                    yield warning("template-slip", summary, where, hint)

    def _compare(self, subject: nodes.Expr, constant: Any, where: Location) -> None:
        if field := _field(subject):
            self._comparisons.append((field, constant, where))
        elif isinstance(subject, nodes.Name) and subject.name == "ink" and isinstance(constant, str):
            meant = "colour" if constant.lower().startswith("col") else "bw"
            if constant not in INKS and constant.isalpha():
                summary = f'`ink` is "colour" or "bw", and never "{constant}"'
                self._slips.append(warning("template-slip", summary, where, f'did you mean "{meant}"?'))


def _single_braces(text: str, file: str, line: int) -> Iterator[Finding]:
    for match in _ONE_BRACE.finditer(text):
        where = Location(file, line + text.count("\n", 0, match.start()))
        yield warning("template-slip", f"`{match[0]}` prints as it is", where, f"write {{{{ {match[1]} }}}}")


def _field(expression: nodes.Node) -> str | None:
    """The field of a card that `card.cost` or `suit.id` reads."""
    match expression:
        case nodes.Getattr(node=nodes.Name(name="card")):
            return expression.attr
        case nodes.Getattr(node=nodes.Name(name="suit" | "rank" | "role" as kind), attr="id"):
            return kind
    return None


def _values(game: Game, field: str) -> dict[Any, None]:
    values = (card.fields.get(field) for card in (*game.cards, *game.omitted))
    return dict.fromkeys(value for value in values if isinstance(value, str | int | float))


def _meant(constant: Any, held: dict[Any, None]) -> Any:
    """The value that a constant narrowly misses. One that is far off may serve another game."""
    if constant in held or not (is_number(constant) or isinstance(constant, str)):
        return None
    texts = {str(value).casefold(): value for value in held}
    typed = str(constant).casefold()
    if typed in texts or len(typed) < 4 or not typed.isalpha():
        return texts.get(typed)
    return texts.get(slip_of(typed, texts) or typed)


def _spelt(value: Any) -> str:
    return f'"{value}"' if isinstance(value, str) else f"{value}, without quotes"
