"""The operations of VirtualTabletop's routines, and the ids by which they name widgets.

A routine fills in every `${...}` of its text. So the game's own words never enter one, and ids are quoted.
"""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

Widget = dict[str, Any]
Operation = dict[str, Any] | str
Routine = list[Operation]
Chosen = str | Sequence[str]  # a collection's name, or ids

ITSELF = "thisButton"  # the collection of the widget whose routine is running


def id_of(*parts: object) -> str:
    return "/".join(quote(str(part), safe="") for part in parts if part is not None)


def assign(widgets: Chosen, name: str, value: object, relation: str = "=") -> Operation:
    return {"func": "SET", "collection": widgets, "property": name, "relation": relation, "value": value}


def select(name: str, value: object) -> Operation:
    """The widgets that have this value become the collection `DEFAULT`."""
    return {"func": "SELECT", "property": name, "value": value}


def move(widgets: Chosen, holder: str) -> Operation:
    return {"func": "MOVE", "collection": widgets, "to": holder}


def variables(**values: object) -> Operation:
    return {"func": "VAR", "variables": values}


def for_each(items: object, *routine: Operation) -> Operation:
    """The routine reads `${key}` and `${value}`."""
    return {"func": "FOREACH", "in": items, "loopRoutine": list(routine)}


def if_equal(one: object, other: object, then: Routine, otherwise: Sequence[Operation] = ()) -> Operation:
    branches = {"thenRoutine": then, "elseRoutine": list(otherwise)}
    return {"func": "IF", "operand1": one, "operand2": other, **branches}


def ask(title: str, button: str, *fields: dict[str, Any]) -> Operation:
    """The routine ends here if the player cancels."""
    return {"func": "INPUT", "header": title, "confirmButtonText": button, "fields": list(fields)}
