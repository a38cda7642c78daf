"""Turns the expressions of an edit's `compute` into fields for each of its cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from deckwright.findings import Finding, Problem, error
from deckwright.game.model import Card, Game
from deckwright.game.yaml.nodes import Node
from deckwright.rules.expressions.calculator import Calculator, Expression, scope_of
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.templating.records import Record


def compute_fields(game: Game, cards: Sequence[Card], nodes: Mapping[str, Node]) -> Iterator[dict[str, Any]]:
    """The new fields of each card. `game` has the deck as it is before the edit. Raises Problem."""
    for name, node in nodes.items():
        if isinstance(node.value, list | dict):  # `[card.cost, 1]` would print the words `card.cost`
            summary = f"`{name}` is read as {node.kind}, so nothing in it is worked out"
            hint = 'put the whole expression in quotes ("..."), or move it to `set`'
            raise Problem(error("bad-value", summary, node.where, hint))
    rules, calculator = RuleValues(game), Calculator()
    expressions = {
        name: calculator.parse(node.value, node.where)
        for name, node in nodes.items()
        if isinstance(node.value, str)
    }
    constants = {name: node.as_field() for name, node in nodes.items() if name not in expressions}
    faults = []
    for card in cards:
        own = scope_of(rules.card_sets.about(card))
        fields = dict(constants)
        for name, expression in expressions.items():
            where = nodes[name].where
            try:
                fields[name] = _as_field(expression.value({**rules.scope(None), **own}, where))
            except Problem as problem:
                found = problem.located(where)
                if any(finding.code == "limit" for finding in found):
                    raise Problem(*found) from None
                faults += [_with_field_hint(finding, expression, card).about(card) for finding in found]
        yield fields
    if faults:
        raise Problem(*faults)


def _with_field_hint(finding: Finding, expression: Expression, card: Card) -> Finding:
    """For `cost - 1`, where `card.cost - 1` was meant."""
    for name in expression.names:
        if name in card.fields and f"`{name}`" in finding.summary:
            return replace(finding, hint=f"a card's own field is read as `card.{name}`")
    return finding


def _as_field(value: Any) -> Any:
    if isinstance(value, Record):
        summary = "this is a whole card, suit or game, which a field cannot hold"
        raise Problem(error("bad-value", summary, None, "name one of its fields, as in `suit.name`"))
    if isinstance(value, Mapping):
        return {key: _as_field(item) for key, item in value.items()}
    return tuple(map(_as_field, value)) if isinstance(value, list | tuple) else value
