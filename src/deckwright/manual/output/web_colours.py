"""Turns a manual's colours into CSS, for a light page and for a dark one."""

from deckwright.display.face import BLACK, WHITE, Colour
from deckwright.display.shapes import mix
from deckwright.display.to_svg import hex_colour
from deckwright.manual.figures import cover, sketches
from deckwright.manual.theme import Colours

_INK, _NIGHT, _PALE_INK = Colour(0.106, 0.098, 0.09), Colour(0.094, 0.086, 0.078), Colour(0.92, 0.9, 0.86)


def rules(colours: Colours) -> str:
    light = {**colours._asdict(), **cover.cover_colours(colours)._asdict()}
    light |= {"paper": WHITE, "ink": _INK, "head": colours.accent, "shade": mix(BLACK, WHITE, 0.73)}
    grey = colours.accent.grey().red
    accent = mix(colours.accent, WHITE, (0.72 - grey) / (1 - grey))
    dark = {
        "paper": _NIGHT,
        "ink": _PALE_INK,
        "accent": accent,
        "tint": mix(_NIGHT, accent, 0.1),
        "hairline": mix(_NIGHT, accent, 0.4),
        "muted": mix(_NIGHT, _PALE_INK, 0.75),
        "edge": mix(_NIGHT, _PALE_INK, 0.55),
        "shade": mix(_NIGHT, _PALE_INK, 0.4),
    }
    # A picture's own lines and labels change too. Cards and art are defined apart, and keep their colours.
    drawn = {light[name]: dark[name] for name in ("accent", "tint", "hairline", "muted", "edge", "paper")}
    drawn |= {BLACK: _PALE_INK, sketches.SHADOW: BLACK}
    pictures = "".join(
        f'main .picture [{use}="{hex_colour(old)}"]{{{use}:{hex_colour(new)}}}'
        for old, new in drawn.items()
        for use in ("fill", "stroke")
    )
    return (
        f"{_variables(light)}\n@media screen and (prefers-color-scheme:dark){{{_variables(dark)}{pictures}}}"
    )


def _variables(colours: dict[str, Colour]) -> str:
    return f":root{{{';'.join(f'--{name}:{hex_colour(colour)}' for name, colour in colours.items())}}}"
