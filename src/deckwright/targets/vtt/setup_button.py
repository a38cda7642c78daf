"""Turns the table of each player count into one set of widgets, and the button that chooses among them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckwright.findings import counted
from deckwright.targets.vtt.contents import BOX
from deckwright.targets.vtt.dealing import IN_SLOT, Outcome
from deckwright.targets.vtt.routines import (
    ITSELF,
    Routine,
    Widget,
    ask,
    assign,
    for_each,
    if_equal,
    move,
    select,
)

_CONTENTS = ("slots", "holds", "shuffled")  # what the button reads of a holder, and the table does not
_MEASURES = ("x", "y", "width", "height", "rotation")
_AWAY = 5000  # pixels; a seat that is not wanted is moved off the table


class LaidTable(NamedTuple):
    """The table for one player count."""

    outcome: Outcome
    widgets: Sequence[Widget]


def merged(tables: Sequence[LaidTable]) -> tuple[list[Widget], Widget]:
    """The widgets as the last table has them, and the button's routines."""
    fixed = [{it["id"]: _cleaned(it) for it in table.widgets if not it.get("loose")} for table in tables]
    every = {id: widget for widgets in fixed for id, widget in widgets.items()}
    states = [{id: widgets.get(id) or _hidden(widget) for id, widget in every.items()} for widgets in fixed]
    varying = {id: _varying([state[id] for state in states]) for id in every}

    routines: Widget = {}
    choice: Routine = []
    for table, state in zip(tables, states, strict=True):
        players, name = table.outcome.players, f"deal{table.outcome.players}Routine"
        routines[name] = [
            *_clear(),
            *_rearrange(state, varying),
            *table.outcome.routine,
            *_fill(table.widgets),
        ]
        routines[name].append(assign(ITSELF, "players", str(players)))
        choice.append(if_equal("${players}", str(players), [{"func": "CALL", "routine": name}]))

    warning = {"type": "text", "text": "Everything on the table is put away, and then dealt afresh."}
    options = [{"value": str(n), "text": counted(n, "player")} for n in (it.outcome.players for it in tables)]
    menu = {"type": "select", "label": "Players", "variable": "players", "options": options}
    last = {"func": "CALL", "routine": name}
    if len(tables) > 1:
        routines["clickRoutine"] = [ask("Set up", "Deal", menu | {"value": "${PROPERTY players}"}, warning)]
        routines["clickRoutine"] += choice
    else:
        routines["clickRoutine"] = [ask("Set up", "Deal", warning), last]
    # A game that was saved half way through is not dealt again as it is loaded.
    routines["gameStartRoutine"] = [if_equal("${PROPERTY players}", None, [last])]
    return list(states[-1].values()), routines


def _cleaned(widget: Widget) -> Widget:
    kept = {key: value for key, value in widget.items() if key not in _CONTENTS and value is not None}
    return kept | {key: round(kept[key]) for key in _MEASURES if key in kept}


def _hidden(widget: Widget) -> Widget:
    """To a seat, `display` is the text that it shows."""
    return widget | ({"x": _AWAY, "player": ""} if widget.get("type") == "seat" else {"display": False})


def _varying(versions: Sequence[Widget]) -> list[str]:
    keys = dict.fromkeys(key for version in versions for key in version)
    return [key for key in keys if any(it.get(key) != versions[0].get(key) for it in versions)]


def _clear() -> Routine:
    return [select("boxed", True), move("DEFAULT", BOX)]


def _rearrange(state: Mapping[str, Widget], varying: Mapping[str, Sequence[str]]) -> Routine:
    """A loop for each property. Players keep the seats that are still at the table."""
    values: dict[str, dict[str, object]] = {}
    for id, keys in varying.items():
        for key in keys:
            if key != "player" or key in state[id]:
                values.setdefault(key, {})[id] = state[id].get(key)
    routine = [for_each(by_id, assign(["${key}"], key, "${value}")) for key, by_id in values.items()]
    counts = [id for id in state if id.startswith("count/")]
    return [*routine, assign(counts, "text", "")]


def _fill(widgets: Sequence[Widget]) -> Routine:
    routine: Routine = []
    for widget in widgets:
        id = widget["id"]
        if widget.get("slots"):
            routine.append(for_each(widget["slots"], move([IN_SLOT], id)))
        if widget.get("holds"):
            routine.append(move(widget["holds"], id))
        if widget.get("shuffled"):
            routine.append({"func": "SHUFFLE", "holder": id})
        if widget.get("loose"):
            place = {"x": round(widget["x"]), "y": round(widget["y"]), "activeFace": widget.get("activeFace")}
            routine += [assign([id], key, value) for key, value in (place | {"parent": None}).items()]
    return routine
