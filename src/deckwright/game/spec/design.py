"""The keys of `design`, which says where a stock style puts each field, and in what colours."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator

from deckwright.game.scalars import Scalar, as_text
from deckwright.game.spec.keys import FixedKeys, Text, Texts, json_type


def _labelled(value: Any) -> tuple[tuple[str, str | None], ...]:
    pairs: list[tuple[str, str | None]] = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and all(isinstance(label, Scalar) for label in item.values()):
            pairs += [(field, as_text(label)) for field, label in item.items()]
        elif isinstance(item, str):
            pairs += [(item, None)] if item != "none" else []
        else:
            raise ValueError(
                "this takes fields, with or without labels; "
                'write `attack`, `[attack, health]` or `{attack: "[sword] Attack"}`'
            )
    return tuple(pairs)


def _hex(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise ValueError(f'`{as_text(value)}` is not a colour; write one such as "#c33" or "#cc3333"')
    return value


Labelled = Annotated[
    tuple[tuple[str, str | None], ...], PlainValidator(_labelled), json_type("string", "array", "object")
]
Hex = Annotated[str, PlainValidator(_hex), json_type("string", examples=["#1f5673"])]


class KindSpec(FixedKeys):
    """How one kind of card looks."""

    name: Text | None = Field(None, description="What to print for it, as in a translation.")
    colour: Hex | None = Field(None, description="The colour of its frame and its generated pictures.")
    symbol: Text | None = Field(None, description="The name of an icon.")


class DesignSpec(FixedKeys):
    """Where a stock style puts each field, and its colours and fonts."""

    title: Text | None = Field(None, description="The field at the head of the card, or `none`.")
    kind: Text | None = Field(None, description="The field that gives a card its colour and symbol.")
    subtitle: Labelled | None = Field(None, description="Fields that follow the kind.")
    cost: Labelled | None = Field(None, description="Short fields for the top corner.")
    stats: Labelled | None = Field(None, description="Numbers, each in a badge.")
    text: Labelled | None = Field(None, description="The paragraphs of the rules text.")
    flavour: Labelled | None = Field(None, description="Paragraphs in italics, under the rules text.")
    footer: Labelled | None = Field(None, description="Small print.")
    picture: Text | None = Field(None, description="The field that names a card's picture.")
    focus: Text | None = Field(None, description="A field that holds the point of a picture to keep in view.")
    zoom: Text | None = Field(None, description="A field that says how far to enlarge a picture.")
    colour: Text | None = Field(None, description="A field that holds each card's own colour.")
    left_off: Texts = Field((), description="Fields that are meant not to print.")
    read_as: dict[str, Text] = Field({}, description="Marks in the text, and what each stands for.")
    kinds: dict[str, KindSpec] = Field({}, description="The colour and symbol of each kind of card.")
    art: Text = Field("art", description="The pictures' folder under layouts/, or `none` for text alone.")
    fit: Literal["fill", "whole"] = Field("fill", description="Whether pictures are cropped to their frame.")
    same_size: bool = Field(False, description="Gives the rules text one size on every card.")
    numbered: bool = Field(False, description="Prints each card's place in the deck, as 012/110.")
    emblem: Text = Field("sparkle", description="The icon on the back and the box.")
    accent: Hex = Field("#24466b", description="The colour of the back, the box and cards of no kind.")
    paper: Hex | None = Field(None, description="The pale colour under the text.")
    metal: Hex | None = Field(None, description="The colour of borders and ornaments.")
    title_font: Text | None = Field(None, description="The family for titles and numbers.")
    text_font: Text | None = Field(None, description="The family for rules text.")
    label_font: Text | None = Field(None, description="The family for labels and small print.")


class Styling(FixedKeys):
    """The keys of a game that has no layouts of its own."""

    style: Text | None = Field(None, description="A stock style: classic, full-art, modern or prototype.")
    design: DesignSpec | None = Field(None, description="Where the style puts each field, and its colours.")
