"""Turns a manual's fonts into `@font-face` rules that hold only the characters that it uses."""

import base64
import io
from itertools import product
from typing import get_args

from fontTools.ttLib import TTFont

from deckwright.manual.theme import Family, ManualAssets
from deckwright.text.font import Font

_GENERIC = {"label": "sans-serif", "drawing": "monospace"}


def font_rules(assets: ManualAssets, characters: set[str], drawn: set[str]) -> str:
    """CSS that defines a variable for each family, such as `--text`. Drawings use only `drawn`."""
    names: dict[tuple[Font, ...], str] = {}
    wanted: dict[Font, set[str]] = {}
    variables = []
    styles = list(product((False, True), repeat=2))
    for family in get_args(Family):
        chains = [assets.fonts(family, *style) for style in styles]
        left, used = set(drawn if family == "drawing" else characters), []
        for fonts in zip(*chains, strict=False):  # the four styles of each family in turn
            if own := {character for character in left if fonts[0].glyph(character)}:
                used.append(names.setdefault(fonts, f"f{len(names)}"))
                left -= own
                for font in fonts:
                    wanted.setdefault(font, set()).update(own)
        variables.append(f"--{family}:{','.join([*used, _GENERIC.get(family, 'serif')])}")

    rules = []
    for fonts, name in names.items():
        for index, (font, (bold, italic)) in enumerate(zip(fonts, styles, strict=True)):
            if font not in fonts[:index]:
                style = f"font-weight:{700 if bold else 400};font-style:{'italic' if italic else 'normal'}"
                source = _address(font, wanted[font])
                rules.append(f"@font-face{{font-family:{name};{style};src:url({source})}}")
    return "\n".join([*rules, f":root{{{';'.join(variables)}}}"])


def _address(font: Font, characters: set[str]) -> str:
    packed, file = TTFont(io.BytesIO(font.for_web(characters)), recalcTimestamp=False), io.BytesIO()
    packed.flavor = "woff"
    packed.save(file)
    return f"data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()}"
