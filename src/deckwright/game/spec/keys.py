"""The keys of a game file, as models. Free fields and cards are read by `fields` and `cards.deck`."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator

from deckwright import limits
from deckwright.findings import suggest
from deckwright.game.scalars import PastLimit, Scalar, as_text, as_whole, is_number, read_range
from deckwright.game.selectors import Selector
from deckwright.game.spec.trims import ComponentShape, Orientation, TileShape, trim_of
from deckwright.units import CARD_SIZES, DPI, INCH, PAPERS, Size, parse_length, parse_size

FORMAT = 1
PLAY_KEYS = ("setup", "claims", "questions", "balance", "map", "waive")
STYLE_KEYS = ("style", "design")

# Each reader raises ValueError("what is wrong; the remedy").


def _text(value: Any) -> str:
    if not isinstance(value, Scalar):
        raise ValueError('this must be text; if it starts with `[` or `{`, put it in quotes ("...")')
    return as_text(value)


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list) else [value]))


def _whole(value: Any) -> int:
    if (number := as_whole(value)) is None or number < 0:
        raise ValueError(f"`{as_text(value)}` is not a number of copies; write a whole number, 0 or more")
    return number


def _supply(value: Any) -> int | str:
    if isinstance(value, str) and as_whole(value) is None:
        return value
    if _whole(value) > limits.COPIES:
        raise PastLimit(f"this count is above the limit of {limits.COPIES:,}; use fewer")
    return _whole(value)


def _within_limits(text: str, *sides: float) -> None:
    if not all(INCH / 4 <= side <= limits.SIDE_INCHES * INCH for side in sides):
        fault = PastLimit if max(sides) > limits.SIDE_INCHES * INCH else ValueError
        raise fault(f"`{text}` is not between 0.25 and {limits.SIDE_INCHES} inches; check its unit")


def _size(value: Any) -> Size:
    text = as_text(value)
    if preset := CARD_SIZES.get(text.lower()):
        return preset
    if not re.search(r"\d", text):
        hint = suggest(text, CARD_SIZES, f"choose from {', '.join(CARD_SIZES)}, or write one such as 63x88mm")
        raise ValueError(f"there is no size `{text}`; {hint}")
    size = parse_size(text)
    _within_limits(text, *size)
    return size


def _piece_size(value: Any) -> Size | float:
    """Two sides, or one length."""
    text = _text(value)
    if paper := PAPERS.get(text.lower()):
        return paper
    if re.search(r"[x×]", text.lower()) or not re.search(r"\d", text):
        return _size(text)
    length = parse_length(text)
    _within_limits(text, length)
    return length


def _players(value: Any) -> tuple[int, ...]:
    counts: set[int] = set()
    for item in value if isinstance(value, list) and value else [value]:
        if span := read_range(item):
            counts.update(span)
        elif (number := as_whole(item)) is not None:
            counts.add(number)
        else:
            raise ValueError(f"`{as_text(item)}` is not a number of players; write 4, 2..5 or [2, 4, 6]")
    if min(counts) < 1 or max(counts) > limits.PLAYERS:
        fault = PastLimit if max(counts) > limits.PLAYERS else ValueError
        raise fault(f"a game has from 1 player to the limit of {limits.PLAYERS}; correct the numbers")
    return tuple(sorted(counts))


def _rgb(value: Any) -> tuple[int, ...]:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise ValueError(f'`{value}` is not a colour; write one such as "#c33" or "#cc3333"')
    digits = value[1:] if len(value) == 7 else "".join(digit * 2 for digit in value[1:])
    return tuple(bytes.fromhex(digits))


def _colour(value: Any) -> str:
    from tinycss2 import color4

    parsed = color4.parse_color(_text(value))
    if parsed is None or isinstance(parsed, str) or parsed.space not in ("srgb", "hsl", "hwb"):
        raise ValueError(f'`{as_text(value)}` is not a colour; write one such as "#b3261e" or crimson')
    channels = (min(max(channel or 0, 0), 1) for channel in parsed.to("srgb").coordinates)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


def _weight(value: Any) -> int:
    weight = {"normal": 400, "bold": 700}.get(_text(value).lower()) or as_whole(value)
    if not weight or not 100 <= weight <= 1000:
        raise ValueError(f"`{as_text(value)}` is not a weight; write bold, normal or a number such as 500")
    return weight


def _cmyk(value: Any) -> tuple[float, ...]:
    inks = value if isinstance(value, list) else []
    if len(inks) != 4 or not all(is_number(ink) and 0 <= ink <= 100 for ink in inks):
        raise ValueError("inks are four percentages; write cyan, magenta, yellow, black as [0, 90, 80, 0]")
    return tuple(ink / 100 for ink in value)


def _field(value: Any) -> str:
    name = _text(value)
    if not name.isidentifier() or name.startswith("_"):
        raise ValueError(
            f"`{name}` cannot name a field; start with a letter, and use letters, digits and `_`"
        )
    return name


def _header_row(value: Any) -> int | str:
    if value == "none":
        return "none"
    if (row := as_whole(value)) is None or row < 1:
        raise ValueError(
            f"`{as_text(value)}` is not a row; write its number, or `none` if there is no header"
        )
    return row


def json_type(*types: str, **more: Any) -> WithJsonSchema:
    return WithJsonSchema({"type": list(types) if len(types) > 1 else types[0], **more})


Text = Annotated[str, PlainValidator(_text), json_type("string", "number", "boolean")]
Texts = Annotated[tuple[str, ...], PlainValidator(_texts), json_type("string", "array")]
Whole = Annotated[int, PlainValidator(_whole), json_type("integer", minimum=0)]
Supply = Annotated[int | str, PlainValidator(_supply), json_type("integer", "string")]
CardSize = Annotated[Size, PlainValidator(_size), json_type("string", examples=[*CARD_SIZES, "63x88mm"])]
PieceSize = Annotated[
    Size | float, PlainValidator(_piece_size), json_type("string", examples=["20mm", "8x10in", *CARD_SIZES])
]
Players = Annotated[tuple[int, ...], PlainValidator(_players), json_type("integer", "string", "array")]
Rgb = Annotated[tuple[int, int, int], PlainValidator(_rgb), json_type("string")]
AnyColour = Annotated[str, PlainValidator(_colour), json_type("string", examples=["#b3261e", "crimson"])]
Weight = Annotated[int, PlainValidator(_weight), json_type("string", "integer", examples=["bold", "normal"])]
Cmyk = Annotated[tuple[float, float, float, float], PlainValidator(_cmyk), json_type("array", maxItems=4)]
FieldName = Annotated[str, PlainValidator(_field), json_type("string")]
HeaderRow = Annotated[int | Literal["none"], PlainValidator(_header_row), json_type("integer", "string")]
Free = dict[str, Any]


class FixedKeys(BaseModel):
    """A mapping that may have only the keys declared for it."""

    # A model is built on first use, and most games use few of them.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class FreeKeys(FixedKeys):
    """A mapping whose further keys are the designer's own fields."""

    model_config = ConfigDict(extra="allow")


class TableOptions(FreeKeys):
    """How to read a table. Further keys are fields of each of its cards."""

    table: Text | None = Field(None, description="A CSV, TSV, XLSX or ODS file beside this game file.")
    sheet: Text | None = Field(None, description="The worksheet to read.")
    decimal: Literal["point", "comma"] | None = Field(None, description="Settles what 1,234 or 1.234 means.")
    as_text: Texts = Field((), description="Columns that are never read as numbers.")


class SheetSpec(FixedKeys):
    """Settings for one worksheet."""

    columns: dict[str, FieldName] = Field({}, description="Headers, and the fields that they become.")
    header: HeaderRow | None = Field(None, description="The number of the header's row, or `none`.")


class TableSpec(SheetSpec):
    """Settings for a table's file."""

    sheets: dict[str, SheetSpec] = Field({}, description="Settings for only one worksheet, by its name.")
    source: Text | None = Field(None, description="A link from which `deckwright pull` fetches the file.")


class SuitSpec(FreeKeys):
    """A suit. Further keys are fields that its cards inherit."""

    name: Text | None = Field(None, description="The name to print. It is never inherited.")
    count: Whole = Field(1, description="Copies of each card.")
    layout: Text | None = Field(None, description="The layout of the face, under layouts/.")
    back: Text | None = Field(None, description="The layout of the back, or `none`.")
    symbol: Text | None = Field(None, description="Art under layouts/. A suit's is also an icon.")


class RankSpec(SuitSpec):
    """A rank. Further keys are fields that its cards inherit."""

    value: Any = Field(None, description="What it is worth. A numeric rank's defaults to its number.")


class CardSpec(RankSpec, TableOptions):
    """A card, a product (`each`) or a table. Further keys are fields."""

    id: Text | None = Field(None, description="Names its files. Without one, it is made from the name.")
    suit: Text | None = Field(None, description="Its suit.")
    rank: Text | None = Field(None, description="Its rank.")
    role: Text | None = Field(None, description="Its role.")
    each: Free | None = Field(None, description="Makes a card of each combination of these fields' values.")
    naming: Text | None = Field(None, description="The template for the names of this product's cards.")


class Edit(TableOptions):
    """Amends cards, before roles are given."""

    model_config = ConfigDict(extra="forbid")

    cards: Selector | None = Field(None, description="The cards to amend.")
    set: Free | None = Field(None, description="Fields to give them. `null` takes one away.")
    compute: Free | None = Field(None, description="Fields to work out for each, as in `card.cost - 1`.")
    remove: bool = Field(False, description="Takes them out of the game.")

    @model_validator(mode="after")
    def _does_one_thing(self) -> Edit:
        given = {"set", "compute", "remove", "table"} & self.model_fields_set
        if len(given) != 1 and given != {"set", "compute"}:
            choices = "`set`, `compute`, `remove: true` and `table`"
            raise ValueError(f"an edit does one thing; give it one of {choices}")
        for field in self.set or ():
            if field in (self.compute or ()):
                raise ValueError(f"`{field}` is in both `set` and `compute`; keep one of them")
        if self.cards is None and self.table is None:
            raise ValueError("this edit names no cards; add a selector such as `cards: {id: sun-3}`")
        return self


class RoleSpec(FreeKeys):
    """A part that cards play in the game. Further keys are fields that its cards inherit."""

    cards: Selector | None = Field(None, description="The cards that have this role.")
    total: Whole | None = Field(None, description="How many copies there should be. It is checked.")


class DeckSpec(FixedKeys):
    """Cards or tiles that are printed apart from the main deck."""

    cards: Selector | None = Field(None, description="Its cards. Default: those whose field `deck` names it.")
    name: Text | None = Field(None, description="The name to print.")
    size: PieceSize | None = Field(None, description="As the game's, or how far across a tile is.")
    orientation: Orientation | None = Field(None, description="Turns the size.")
    shape: TileShape = Field("rect", description="The outline of each.")
    layout: Text | None = Field(None, description="The layout of their faces, under layouts/.")
    back: Text | None = Field(None, description="The layout of their backs, or `none`.")

    @model_validator(mode="after")
    def _size_suits_shape(self) -> DeckSpec:
        if self.size:
            trim_of(self.shape, self.size, self.orientation)
        elif self.shape != "rect":
            raise ValueError(f"a deck of the shape `{self.shape}` needs a size; add one such as `size: 2in`")
        return self


class ComponentSpec(FreeKeys):
    """Something in the box that is not a card. Further keys are fields."""

    count: Supply = Field(1, description="How many the box holds: a number or an expression.")
    shape: ComponentShape = Field("round", description="Its outline, or `standee` or `die`.")
    size: PieceSize | None = Field(None, description="How far across it is, or its width and height.")
    layout: Text | None = Field(None, description="Makes it a printed piece. A file under layouts/.")
    back: Text | None = Field(None, description="The layout of its other side.")

    @property
    def meant_shape(self) -> ComponentShape:
        """Two sides and no shape make a rectangle."""
        return "rect" if isinstance(self.size, Size) and "shape" not in self.model_fields_set else self.shape

    @model_validator(mode="after")
    def _size_suits_shape(self) -> ComponentSpec:
        if self.size:
            trim_of(self.meant_shape, self.size)
        elif self.layout not in (None, "none"):
            raise ValueError("a token needs a size; add one such as `size: 0.75in`")
        if self.shape == "die" and self.back not in (None, "none"):
            raise ValueError("a die has no `back`; its one layout draws each `side`, from 1 to 6")
        return self


class PackagingSpec(FixedKeys):
    """What kind of box holds the game."""

    kind: Literal["tuck", "two-piece"] | None = Field(None, description="Default: the simplest that does.")


class RulingSpec(FixedKeys):
    """A decision of this edition, for the manual."""

    topic: Text | None = Field(None, description="Its heading.")
    text: Text = Field(description="The decision, as Markdown and a template.")


class StyleSpec(FixedKeys):
    """How some words of rich text are set off."""

    colour: AnyColour = Field("", description="Their colour.")
    weight: Weight | None = Field(None, description="`bold`, `normal` or a number.")
    italic: bool | None = Field(None, description="Whether they slant.")


class KeywordSpec(StyleSpec):
    """A word that is set off wherever rich text has it. It is bold, unless it is given a weight."""

    reminder: Text = Field("", description="What it means, for cards and for the manual's glossary.")
    forms: Texts = Field((), description="Its other spellings, such as its plural.")


class PressSpec(FixedKeys):
    """Settings for CMYK output, and for paintings."""

    profile: Text | None = Field(None, description="An ICC profile beside this game file.")
    condition: Text | None = Field(None, description="The name of the profile's printing condition.")
    cmyk: dict[Rgb, Cmyk] = Field({}, description="Exact inks, in percent, for colours of the layouts.")
    pictures: Literal["jpeg", "lossless"] = Field(
        "jpeg", description="How paintings and photographs are stored."
    )
    dpi: int = Field(DPI, ge=72, le=2400, description="The most dots per inch that a painting keeps.")


class GameFile(FixedKeys):
    """A Deckwright game."""

    format: Literal[1] = Field(1, description="The version of this file format.")
    name: Text | None = Field(None, description="The game's name.")
    version: Text = Field("", description="The game's version, printed on its sheets.")
    extends: Text | None = Field(None, description="The name or path of a game to build on.")
    replace: Texts = Field((), description="Sections of the extended game to discard first.")
    about: Free = Field({}, description="Free fields, read as game.about.")
    size: CardSize | None = Field(None, description="A preset, or a size such as 63x88mm.")
    orientation: Orientation | None = Field(None, description="Turns the size.")
    layout: Text | None = Field(None, description="The cards' layout, under layouts/.")
    back: Text | None = Field(None, description="The layout of their backs, or `none`.")
    box: Text | None = Field(None, description="The layout of the box's panels.")
    packaging: PackagingSpec | None = Field(None, description="What kind of box holds the game.")
    manual: Text | None = Field(None, description="A Markdown file under manual/.")
    players: Players = Field((), description="The player counts, such as 2..4.")
    fallback_fonts: Texts = Field((), description="Families to try for characters that a font lacks.")
    icons: dict[str, Text] = Field({}, description="Art under layouts/, written [name] in rich text.")
    keywords: dict[str, KeywordSpec] = Field({}, description="Words that are set off in rich text.")
    styles: dict[str, StyleSpec] = Field({}, description="Styles, written [words]{name} in rich text.")
    suits: dict[str, Free] = Field({}, description="Suits, and the fields that their cards inherit.")
    ranks: dict[str, Free] = Field({}, description="Ranks in order, and the fields that their cards inherit.")
    cards: list[Free] = Field([], description="Single cards, products (`each`) and tables.")
    tables: dict[str, TableSpec] = Field({}, description="Settings for a table, by its file's name.")
    naming: Text | None = Field(None, description="The template for the names of a product's cards.")
    edit: list[Edit] = Field([], description="Amendments to cards, in order.")
    roles: dict[str, RoleSpec] = Field({}, description="The parts that cards play. A card has one.")
    decks: dict[str, DeckSpec] = Field({}, description="Further decks and tiles, each of its own size.")
    unassigned: Literal["omit", "keep"] | None = Field(None, description="What to do with cards of no role.")
    rules: Free = Field({}, description="Named constants, and expressions of `players` and each other.")
    components: dict[str, ComponentSpec] = Field({}, description="Tokens, boards, dice and the like.")
    rulings: dict[str, RulingSpec] = Field({}, description="House rulings, for the manual.")
    press: PressSpec | None = Field(None, description="Settings for CMYK output, and for paintings.")


KEYS = (*GameFile.model_fields, *PLAY_KEYS, *STYLE_KEYS)
SECTIONS = (
    "about", "icons", "suits", "ranks", "cards", "edit", "roles", "rules", "components", "rulings", "press",
    "decks", "packaging", "tables", "keywords", "styles", "fallback_fonts", "replace", "design", *PLAY_KEYS,
)  # fmt: skip
