"""Turns the expressions of an edit's `compute` into fields for each of its cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from deckwright.findings import Problem, error
from deckwright.game.model import Card, Game
from deckwright.game.yaml.nodes import Node
from deckwright.rules.expressions.calculator import Calculator
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.templating.records import Record


def compute_fields(game: Game, cards: Sequence[Card], nodes: Mapping[str, Node]) -> Iterator[dict[str, Any]]:
    """The new fields of each card. `game` has the deck as it is before the edit. Raises Problem."""
    rules, calculator = RuleValues(game), Calculator()
    expressions = {
        name: calculator.parse(node.value, node.where)
        for name, node in nodes.items()
        if isinstance(node.value, str)
    }
    constants = {name: node.as_field() for name, node in nodes.items() if name not in expressions}
    faults = []
    for card in cards:
        own = {name: partial(_same, value) for name, value in rules.card_sets.about(card).items()}
        fields = dict(constants)
        for name, expression in expressions.items():
            where = nodes[name].where
            try:
                fields[name] = _as_field(expression.value({**rules.scope(None), **own}, where))
            except Problem as problem:
                found = problem.located(where)
                if any(finding.code == "limit" for finding in found):
                    raise Problem(*found) from None
                for finding in found:
                    if bare := [word for word in expression.names if word in card.fields]:
                        hint = f"a card's own field is read as `card.{bare[0]}`"
                        finding = (
                            replace(finding, hint=hint) if f"`{bare[0]}`" in finding.summary else finding
                        )
                    faults.append(finding.about(card))
        yield fields
    if faults:
        raise Problem(*faults)


def _same(value: Any) -> Any:
    return value


def _as_field(value: Any) -> Any:
    if isinstance(value, Record):
        summary = "this is a whole card, suit or game, which a field cannot hold"
        raise Problem(error("bad-value", summary, None, "name one of its fields, as in `suit.name`"))
    if isinstance(value, Mapping):
        return {key: _as_field(item) for key, item in value.items()}
    return tuple(map(_as_field, value)) if isinstance(value, list | tuple) else value
