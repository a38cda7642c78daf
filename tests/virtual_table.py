"""Plays a `.vtt` file: as much of VirtualTabletop's routines as our buttons use. Anything else fails."""

import io
import json
import operator
import random
import re
import zipfile
from urllib.parse import unquote

from PIL import Image

OPERATORS = {
    "slice": lambda items, start, stop: items[start:stop],
    "concatArray": operator.add,
    "includes": operator.contains,
    "indexOf": lambda items, item: items.index(item) if item in items else -1,
    "length": len,
    "&&": lambda one, other: one and other,
    "<": operator.lt,
    "-": operator.sub,
    "/": operator.truediv,
    "min": min,
    "max": max,
}


class VirtualTable:
    def __init__(self, path, seed=1):
        self.archive, self.random = zipfile.ZipFile(path), random.Random(seed)
        self.widgets = json.loads(self.archive.read("0.json"))
        self.meta = self.widgets.pop("_meta")
        self.answers, self.player, self._top = {}, "Ann", 0

    def click(self, id, player="Ann", **answers):
        self.answers, self.player = answers, player
        self.run(self.widgets[id], "clickRoutine")

    def set_up(self, players=0):
        self.click("Set up", players=str(players))

    def run(self, widget, name):
        scope = {"thisID": widget["id"], "playerName": self.player}
        self._routine(self.get(widget, name), widget, scope, {"thisButton": [widget]})

    def get(self, widget, name):
        if name not in widget and widget.get("type") == "card":
            return self.widgets[widget["deck"]]["cardDefaults"].get(name)
        return widget.get(name, "" if (name, widget.get("type")) == ("player", "seat") else None)

    def shown(self):
        """The widgets that lie directly on the table."""
        on_table = (it for it in self.widgets.values() if not it.get("parent") and it.get("owner") != [])
        return [it for it in on_table if it.get("display", True) and it["x"] < 1600]

    def held(self, holder):
        """A stack from the top, and a row from the left."""
        cards = (it for it in self.widgets.values() if it.get("parent") == holder["id"])
        return sorted(cards, key=lambda card: card["z"], reverse=not holder.get("stackOffsetX"))

    def piles(self):
        """The ids of the cards in each part of each pile."""
        piles = {}
        for holder in self.shown():
            if "pile" in holder:
                cards = [unquote(card["cardType"]) for card in self.held(holder)]
                piles.setdefault(holder["pile"], {}).setdefault(holder.get("part"), []).extend(cards)
        return piles

    def faces_seen_from(self, seat):
        seen = set()
        for holder in self.shown():
            if holder.get("onlyVisibleForSeat", seat) == seat:
                turned = holder.get("showInactiveFaceToSeat") == seat
                seen |= {it["id"] for it in self.held(holder) if bool(it.get("activeFace")) != turned}
        return seen

    def picture(self, address):
        return Image.open(io.BytesIO(self.archive.read(address.removeprefix("/")))).convert("RGBA")

    def side(self, id, number):
        deck = self.widgets[self.widgets[id]["deck"]]
        (picture,) = deck["faceTemplates"][number]["objects"]
        return self.picture(
            deck["cardTypes"][self.widgets[id]["cardType"]][picture["dynamicProperties"]["value"]]
        )

    def _filled(self, value, widget, scope):
        if isinstance(value, list):
            return [self._filled(it, widget, scope) for it in value]
        if isinstance(value, dict):
            return {
                k: v if k.endswith("Routine") else self._filled(v, widget, scope) for k, v in value.items()
            }
        if not isinstance(value, str):
            return value
        if match := re.fullmatch(r"\$\{PROPERTY (\w+)\}", value):
            return json.loads(json.dumps(self.get(widget, match[1])))
        if match := re.fullmatch(r"\$\{(\w+)(?:\.\$(\w+))?\}", value):
            return scope[match[1]][scope[match[2]]] if match[2] else scope[match[1]]
        return re.sub(r"\$\{(PROPERTY )?\w+\}", lambda it: str(self._filled(it[0], widget, scope)), value)

    def _variable(self, line, widget, scope):
        _, name, _, *words = re.findall(r"\$\{.*?\}|\S+", line)
        (operation,) = [word for word in words if not re.match(r"\$|\d", word)]
        words.remove(operation)
        values = [int(word) if word.isdigit() else self._filled(word, widget, scope) for word in words]
        if operation == "push":
            scope[name] = [*scope[name], *values]
        elif operation == "remove":
            del scope[name][values[0] : values[0] + values[1]]
        elif operation == "shuffle":
            scope[name] = self.random.sample(values[0], len(values[0]))
        else:
            scope[name] = OPERATORS[operation](*values)

    def _move(self, card, holder):
        old, self._top = self.widgets.get(card.get("parent")), self._top + 1
        card.update(parent=holder["id"], z=self._top, **holder.get("onEnter", {}))
        for widget, name in ((old or {}, "leaveRoutine"), (holder, "enterRoutine")):
            if name in widget:
                self.run(widget, name)

    def _routine(self, routine, widget, scope, collections):
        for step in routine:
            if isinstance(step, str):
                self._variable(step, widget, scope)
                continue
            step = self._filled(step, widget, scope)
            named = step.get("collection", "DEFAULT")
            chosen = collections.get(named) if isinstance(named, str) else [self.widgets[id] for id in named]
            match step["func"]:
                case "VAR":
                    scope |= step["variables"]
                case "INPUT":
                    for field in (it for it in step["fields"] if it["type"] == "select"):
                        assert self.answers[field["variable"]] in [it["value"] for it in field["options"]]
                    scope |= self.answers
                case "IF":
                    branch = "thenRoutine" if step["operand1"] == step["operand2"] else "elseRoutine"
                    self._routine(step[branch], widget, scope, collections)
                case "CALL":
                    self.run(widget, step["routine"])
                case "FOREACH":
                    items = step["in"]
                    for key, value in items.items() if isinstance(items, dict) else enumerate(items):
                        scope |= {"key": key, "value": value}
                        self._routine(step["loopRoutine"], widget, scope, collections)
                case "SELECT":
                    among = collections[step["source"]] if "source" in step else self.widgets.values()
                    test = {"==": operator.eq, "!=": operator.ne}[step.get("relation", "==")]
                    collections[named] = [
                        it for it in among if test(self.get(it, step["property"]), step["value"])
                    ]
                case "SET":
                    for it in chosen:
                        added = step["relation"] == "+"
                        it[step["property"]] = (
                            it.get(step["property"], 0) + step["value"] if added else step["value"]
                        )
                        if step["value"] is None:
                            del it[step["property"]]
                case "GET":
                    values = [self.get(it, step["property"]) for it in chosen]
                    scope[step["variable"]] = (
                        sum(values) if step.get("aggregation") == "sum" else list(values[0])
                    )
                case "COUNT":
                    counted = self.held(self.widgets[step["holder"]]) if "holder" in step else chosen
                    scope[step["variable"]] = len(counted)
                case "MOVE":
                    for card in chosen:
                        self._move(card, self.widgets[step["to"]])
                case "FLIP":
                    for it in chosen:
                        it["activeFace"] = 1 - it.get("activeFace", 0)
                case "SHUFFLE":
                    cards = self.held(holder := self.widgets[step["holder"]])
                    for card in self.random.sample(cards, len(cards)):
                        self._move(card, holder)
                case unknown:
                    raise AssertionError(unknown)
