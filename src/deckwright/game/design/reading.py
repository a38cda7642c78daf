"""Turns `style` and `design` into a Design, and finds fields that would silently not print."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from deckwright.findings import Location, Problem, error, nearest, shortened, slip_of, suggest, warning
from deckwright.game.design.motifs import KindLook, choose_looks, colour_in, darkened
from deckwright.game.design.parts import PLACES, SINGLE_PLACES, Design, PlacedField, kind_of
from deckwright.game.design.pictures import PictureIndex, is_wide, near_misses
from deckwright.game.design.stock import SIDES, STYLES, stock_icons
from deckwright.game.entries import default_name
from deckwright.game.model import Game, Reference
from deckwright.game.spec.design import DesignSpec, Styling
from deckwright.game.yaml.nodes import Loading, Node
from deckwright.game.yaml.validation import validate

# The fields that a place takes when `design` does not mention it.
_USUAL = {
    "title": ("name",),
    "kind": ("kind", "suit", "type"),
    "cost": ("cost", "rank"),
    "text": ("text", "rules_text"),
    "flavour": ("flavour", "flavor"),
    "picture": ("picture", "image"),
    "colour": ("colour", "color"),
}
_NEED_NO_PLACE = ("id", "name", "count", "copies", "layout", "back", "symbol", "role")
_AS_WRITTEN = (
    "fit", "same_size", "numbered", "accent", "paper", "metal", "title_font", "text_font", "label_font",
)  # fmt: skip


def use_style(loading: Loading, root: Node, styling: Node) -> DesignSpec:
    """Give `root` the style's layouts, where it names none of its own."""
    keys, damaged = validate(loading, Styling, styling)
    loading.broken |= bool(damaged)
    where = styling.section("style").where
    if keys.style in STYLES:
        for key, file in SIDES.items():
            path = f"stock/{loading.project.style or keys.style}/{file}"
            root.mapping.setdefault(key, Node(path, where, path))
    elif keys.style is not None:
        summary = f"there is no style `{shortened(keys.style)}`"
        loading.fail(error("bad-value", summary, where, suggest(keys.style, STYLES)))
    return keys.design or DesignSpec.model_construct()


def with_design(loading: Loading, game: Game, styling: Node, spec: DesignSpec) -> Game:
    """The game with its design, and with the stock icons beneath its own."""
    where = next(iter(styling.mapping.values())).where
    stock = {name: loading.refer(file, where, "icon") for name, file in stock_icons().items()}
    icons = {name: reference for name, reference in stock.items() if reference} | dict(game.icons)
    game = replace(game, icons=icons)
    return replace(game, design=_DesignReader(loading, game, styling, spec).read())


class _DesignReader:
    def __init__(self, loading: Loading, game: Game, styling: Node, spec: DesignSpec) -> None:
        self.loading, self.game, self.spec = loading, game, spec
        self.style, self.section = styling.section("style"), styling.section("design")
        self.fields = dict.fromkeys(field for card in (*game.cards, *game.omitted) for field in card.fields)
        self.placed = set(spec.left_off)
        for place in (*SINGLE_PLACES, *PLACES):
            self.placed |= {field for field, _ in self._written(place) or ()}

    def read(self) -> Design:
        spec, game = self.spec, self.game
        single = {place: next((it.field for it in self._placed(place)), "") for place in SINGLE_PLACES}
        names = {id: suit.name for id, suit in game.suits.items() if single["kind"] == "suit"}
        names |= {kind: look.name for kind, look in spec.kinds.items() if look.name}
        design = Design(
            style=self.style.text,
            **single,
            places={place: tuple(self._placed(place)) for place in PLACES},
            read_as={mark: meaning for mark, meaning in spec.read_as.items() if mark},
            kinds={},
            kind_names={kind.casefold(): name for kind, name in names.items()},
            icons={name: _from_layouts(game, icon) for name, icon in game.icons.items()},
            pictures={},
            wide_pictures=(),
            settings={},
        )
        emblem = self._icon(spec.emblem, self._at("emblem")) or "sparkle"
        settings = {key: getattr(spec, key) for key in _AS_WRITTEN} | {
            "deep": darkened(spec.accent),
            "emblem": design.icons[emblem],
            "emblem_name": emblem,
            "pictures": spec.art != "none",
            "titled": bool(design.title),
            "stats": bool(design.places["stats"]),
            "labelled_text": any(placed.label for placed in design.places["text"]),
            "text_length": self._usual_length(design),
        }
        self._check_unplaced(design)
        pictures = self._pictures(design)
        wide = tuple(name for name in pictures.values() if is_wide(game.project.root / "layouts" / name))
        design = replace(design, kinds=self._kinds(design), settings=settings)
        return replace(design, pictures=pictures, wide_pictures=wide)

    def _at(self, *keys: str) -> Location:
        return self.game.where("design", *keys) if self.section.mapping else self.style.where

    def _written(self, place: str) -> Sequence[tuple[str, str | None]] | None:
        value: str | Sequence[tuple[str, str | None]] | None = getattr(self.spec, place)
        if isinstance(value, str):
            return [] if value == "none" else [(value, None)]
        return value

    def _placed(self, place: str) -> Iterator[PlacedField]:
        pairs = self._written(place)
        if pairs is None:
            free = [it for it in _USUAL.get(place, ()) if it in self.fields and it not in self.placed]
            pairs = [(field, None) for field in free[:1]]
            self.placed.update(free[:1])
        for field, label in pairs:
            if field not in self.fields:
                summary = f"no card has the field `{shortened(field)}`"
                otherwise = (
                    "delete it here if its column is gone or has another use now; "
                    "`deckwright check --columns` lists the fields"
                )
                hint = suggest(field, self.fields, otherwise)
                self.placed.add(nearest(field, self.fields) or "")
                self.loading.report(error("unknown-field", summary, self._at(place, field), hint))
            if label is None:
                label = default_name(field) if place == "stats" else ""
            lead = re.match(r"\[([^\[\]]+)\] *", label)
            icon = self._icon(lead[1], self._at(place, field)) if lead else ""
            yield PlacedField(field, label[lead.end() :] if lead else label, icon)

    def _icon(self, name: str, where: Location) -> str:
        if name and name not in self.game.icons:
            hint = suggest(name, self.game.icons, "add it under `icons`, or choose one of the stock icons")
            self.loading.report(error("bad-value", f"there is no icon `{shortened(name)}`", where, hint))
            return ""
        return name

    def _kinds(self, design: Design) -> dict[str, KindLook]:
        cards = (*self.game.cards, *self.game.omitted)
        found = dict.fromkeys(filter(None, (kind_of(design.value(it.fields, design.kind)) for it in cards)))
        given = {}
        for kind, look in self.spec.kinds.items():
            symbol = self._icon(look.symbol or "", self._at("kinds", kind, "symbol"))
            given[kind.casefold()] = KindLook(look.colour or "", symbol)
        self._check_kinds(list(found))
        for kind in found:  # a suit that has a symbol is an icon
            given.setdefault(kind.casefold(), KindLook(symbol=kind if kind in self.game.icons else ""))
        looks = choose_looks(dict.fromkeys(kind.casefold() for kind in found), given)
        return {kind: looks[kind.casefold()] for kind in found}

    def _check_kinds(self, found: list[str]) -> None:
        """A kind may be listed before it has cards, so only a near miss is a fault."""
        listed, real = ({kind.casefold() for kind in kinds} for kinds in (self.spec.kinds, found))
        unlisted = [kind for kind in found if kind.casefold() not in listed]
        for kind in self.spec.kinds:
            if kind.casefold() not in real and len(kind) > 2 and (meant := slip_of(kind, unlisted)):
                summary = f"no card is of the kind `{shortened(kind)}`, so this changes nothing"
                where, hint = self._at("kinds", kind), f"did you mean `{meant}`?"
                self.loading.report(warning("misspelt-value", summary, where, hint))

    def _pictures(self, design: Design) -> dict[str, str]:
        project, art = self.game.project, self.spec.art
        if art == "none":
            return {}
        try:
            folder = next(project.candidates("layouts", art, self._at("art")))
        except Problem as problem:
            self.loading.report(*problem.findings)
            return {}
        files = [it for it in project.files(str(folder)) if it.is_relative_to(folder)]
        names = [name for card in (*self.game.cards, *self.game.omitted) for name in (card.name, card.id)]
        index = PictureIndex((path.relative_to(folder).as_posix() for path in files), names)
        cells, found = {}, {}
        for card in (*self.game.omitted, *self.game.cards):
            filled = design.value(card.fields, design.picture)
            cell = cells[card.id] = str(card.fields[design.picture]) if filled else ""
            found[card.id] = index.named(cell) if cell else index.for_card(card.name, card.id)
        without = [card for card in self.game.cards if not found[card.id]]
        used = {PurePosixPath(file).stem for file in found.values()}
        unused = [file for file in index.files if PurePosixPath(file).stem not in used]
        near = near_misses(unused, (card.name for card in without))
        for card in without:
            if (cell := cells[card.id]) and cell not in design.icons:
                summary = f"there is no picture `{shortened(cell)}`, so it gets a generated one"
                hint = f"put the file in `{project.label(folder)}/`, or empty the cell"
                self.loading.report(warning("no-picture", summary, card.where, hint, card=card))
            elif not cell and card.name in near:
                summary = f"it gets a generated picture, and no card uses `{shortened(near[card.name], 60)}`"
                hint = "if that file is meant for it, give the file the card's name"
                self.loading.report(warning("no-picture", summary, card.where, hint, card=card))
        return {card.id: f"{art.rstrip('/')}/{found[card.id]}" for card in self.game.cards if found[card.id]}

    def _usual_length(self, design: Design) -> int:
        """The characters that four cards in five stay within, coarsely, since every face depends on it."""
        fields = [placed.field for place in ("text", "flavour") for placed in design.places[place]]
        texts = ([design.value(card.fields, field) for field in fields] for card in self.game.cards)
        lengths = sorted(sum(len(text) + 25 for text in card if text) for card in texts)
        usual = lengths[len(lengths) * 4 // 5] if lengths else 0
        return next((step for step in (0, 70, 130, 200) if usual <= step), 280)

    def _check_unplaced(self, design: Design) -> None:
        told = {*self.placed, *_NEED_NO_PLACE}
        for card in self.game.cards:
            if not card.layout or not _from_layouts(self.game, card.layout).startswith("stock/"):
                continue
            own = design.value(card.fields, design.colour)
            if own and not colour_in(own):
                summary = f"`{shortened(own)}` is not a colour, so it has that of its kind"
                hint = f"write `{design.colour}` as `#cc3333`, or as a plain word such as `red`"
                self.loading.report(warning("not-a-colour", summary, card.where, hint, card=card))
            for field in [field for field in card.fields if field not in told]:
                value = design.value(card.fields, field)
                if value and not field.startswith("_") and (field, value) != ("value", str(card.rank)):
                    told.add(field)
                    summary = f"the field `{field}` has no place in `design`, so it does not print"
                    hint = "add it to `text`, `stats` or another place; or to `left_off`, if that is meant"
                    self.loading.report(warning("unplaced-field", summary, self._at(), hint))


def _from_layouts(game: Game, file: Reference) -> str:
    label = game.project.label(file.path).removeprefix("<deckwright>/")
    return label.removeprefix("layouts/") if label.startswith("layouts/") else f"../../../{label}"
