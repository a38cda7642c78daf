"""Turns a card's fields into the parts that a stock layout draws: title, kind, cost, text and the rest."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from deckwright.game.design.motifs import KindLook, colour_in, darkened, icon_for, icon_for_rules
from deckwright.templating.printing import printed
from deckwright.templating.records import Record

SINGLE_PLACES = ("title", "kind", "picture", "focus", "zoom", "colour")
PLACES = ("subtitle", "cost", "stats", "text", "flavour", "footer")  # those that take several fields
NOTHING = ("", "-", "--", "–", "—", "~")  # what people type in a cell that does not apply
YES, NO = ("yes", "y", "true", "x", "✓", "✔"), ("no", "n", "false")


class PlacedField(NamedTuple):
    """A field in one of the places, with the label and the name of the icon that go with its value."""

    field: str
    label: str
    icon: str


@dataclass(frozen=True)
class Design:
    """All that `style` and `design` say. Files are named from `layouts/`."""

    style: str
    title: str  # a field, or empty, as are the next five
    kind: str
    picture: str
    focus: str
    zoom: str
    colour: str
    places: Mapping[str, tuple[PlacedField, ...]]
    read_as: Mapping[str, str]
    kinds: Mapping[str, KindLook]  # by `kind_of`
    kind_names: Mapping[str, str]  # what a kind prints as, by its value in lower case
    icons: Mapping[str, str]
    pictures: Mapping[str, str]  # by a card's id
    wide_pictures: tuple[str, ...]
    settings: Mapping[str, Any]  # what a layout reads as `design`

    def record(self) -> Record:
        kinds = [
            Record(
                "kind", {"name": self._kind_name(name), "icon": look.symbol, **self._colours_and_symbol(look)}
            )
            for name, look in self.kinds.items()
        ]
        return Record("design", {**self.settings, "kinds": kinds})

    def parts(self, fields: Mapping[str, Any]) -> Record:
        title, kind = " ".join(self.value(fields, self.title).split()), self.value(fields, self.kind)
        look = self.kinds.get(kind_of(kind)) or KindLook(
            self.settings["accent"], self.settings["emblem_name"]
        )
        look = look._replace(colour=colour_in(self.value(fields, self.colour)) or look.colour)
        kind = self._kind_name(kind)
        parts: dict[str, Any] = {"title": title, "kind": kind, **self._colours_and_symbol(look)}
        parts["symbol"] = self.icons.get(look.symbol) if not fields.get("symbol") else fields["symbol"]
        parts |= {place: list(self._entries(fields, place)) for place in ("cost", "stats", "flavour")}
        parts["text"] = list(self._paragraphs(fields))
        parts |= {place: list(self._phrases(fields, place)) for place in ("subtitle", "footer")}
        parts["subtitle"] = [it for it in parts["subtitle"] if it.casefold() != kind.casefold()]
        rules = " ".join(entry["value"] for entry in parts["text"])
        named = self.value(fields, self.picture)
        motif = (named if named in self.icons else "") or icon_for(title)
        motif = motif or icon_for(" ".join(parts["subtitle"])) or icon_for_rules(rules[:200])
        parts["motif"] = self.icons.get(motif) or parts["symbol"]
        parts["picture"] = self.pictures.get(fields["id"], "")
        parts["wide_picture"] = parts["picture"] in self.wide_pictures
        parts |= {"focus": self.value(fields, self.focus), "zoom": self.value(fields, self.zoom)}
        return Record("parts", parts)

    def value(self, fields: Mapping[str, Any], field: str) -> str:
        """A field as it prints."""
        value = fields.get(field)
        text = (
            ", ".join(f"{key} {printed(it)}" for key, it in value.items()) if isinstance(value, dict) else ""
        )
        text = (text or printed(value)).strip()
        if text in NOTHING:
            return ""
        if self.read_as:
            marks = "|".join(map(re.escape, sorted(self.read_as, key=len, reverse=True)))
            return re.sub(marks, lambda mark: self.read_as[mark[0]], text)
        return text

    def _kind_name(self, value: str) -> str:
        kind = kind_of(value)
        return self.kind_names.get(kind.casefold(), kind.replace("_", " ")) + value.removeprefix(kind)

    def _colours_and_symbol(self, look: KindLook) -> dict[str, Any]:
        return {"colour": look.colour, "deep": darkened(look.colour), "symbol": self.icons.get(look.symbol)}

    def _entries(self, fields: Mapping[str, Any], place: str) -> Iterator[Record]:
        for placed in self.places[place]:
            if value := self.value(fields, placed.field):
                yield self._entry(placed, value)

    def _paragraphs(self, fields: Mapping[str, Any]) -> Iterator[Record]:
        """Neighbours with the same label share a paragraph."""
        for _, group in groupby(self.places["text"], lambda it: (it.label or it.field, it.icon)):
            placed = list(group)
            if text := _joined([self.value(fields, it.field) for it in placed]):
                yield self._entry(placed[0], text)

    def _entry(self, placed: PlacedField, value: str) -> Record:
        icon = {"icon": self.icons.get(placed.icon, ""), "icon_name": placed.icon}
        return Record("entry", {"value": value, "label": placed.label, **icon})

    def _phrases(self, fields: Mapping[str, Any], place: str) -> Iterator[str]:
        """`Level 3`; and of a column of yes and no, its label or nothing."""
        for field, label, icon in self.places[place]:
            value, lead = self.value(fields, field), f"[{icon}] {label}" if icon else label
            if lead and value.lower() in YES:
                yield lead
            elif value and not (lead and value.lower() in NO):
                yield " ".join(f"{lead} {value}".split())


def _joined(values: list[str]) -> str:
    """`2 wood · 1 stone`. A number counts only the value in the very next field."""
    text = ""
    for before, value in pairwise(["", *values]):
        if value and text:
            leads_on = before.endswith(":") or (before.isdecimal() and not value[0].isdecimal())
            text += " " if leads_on else " · "
        text += value
    return text


def kind_of(value: str) -> str:
    """`Creature - Elf` is of the kind `Creature`."""
    return re.split(r" [-–—] ", value)[0].strip()
