"""Turns a game's pieces and downloads into the front page of its site."""

import re
from collections.abc import Mapping, Sequence
from html import unescape
from importlib import resources
from typing import Literal, NamedTuple

from jinja2 import Environment, StrictUndefined

from deckwright.display.to_svg import hex_colour
from deckwright.manual.figures import cover
from deckwright.manual.output import webfonts
from deckwright.manual.theme import Colours, ManualAssets

_FONTS = "/* fonts */"


class Exhibit(NamedTuple):
    """A card or other piece in the gallery."""

    anchor: str
    name: str
    copies: int
    kinds: Mapping[str, str]  # its suit and role
    texts: Sequence[str]  # all that is printed on its face
    images: Sequence[str]  # its face, and its back if that differs
    pixels: tuple[int, int]


class Download(NamedTuple):
    """A file beside the page."""

    kind: Literal["kit", "table"]
    label: str
    name: str
    size: int  # bytes


class FrontPage(NamedTuple):
    """All that the front page shows or links to."""

    sections: Mapping[str, Sequence[Exhibit]]
    rules: str
    downloads: Sequence[Download]
    picture: str
    icon: str


def gallery_page(assets: ManualAssets, gallery: FrontPage) -> str:
    files = resources.files(__package__)
    template, sheet, script = (
        files.joinpath(name).read_text(encoding="utf-8") for name in ("page.html", "site.css", "site.js")
    )
    colours = Colours.of(assets.settings.accent, "colour")
    palette = colours._asdict() | cover.cover_colours(colours)._asdict()
    filters: dict[str, dict[str, None]] = {}
    for exhibit in (exhibit for section in gallery.sections.values() for exhibit in section):
        for field, value in exhibit.kinds.items():
            filters.setdefault(field, {})[value] = None
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.from_string(template).render(
        gallery._asdict(),
        game=assets.renderer.game,
        language=assets.settings.language,
        subtitle=cover.subtitle(assets),
        facts=cover.facts(assets),
        filters={field: values for field, values in filters.items() if len(values) > 1},
        colours={name: hex_colour(colour) for name, colour in palette.items()},
        sheet=sheet + _FONTS,
        script=script,
    )
    characters = set(unescape(re.sub("<[^>]*>", "", page.partition("<body>")[2]))) | set("0123456789")
    return page.replace(sheet + _FONTS, sheet + webfonts.font_rules(assets, characters, set()), 1)
