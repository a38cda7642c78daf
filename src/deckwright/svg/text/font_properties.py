"""Turns a style's font properties into the typesetter's style."""

import re
from collections.abc import Sequence

from deckwright.findings import Finding, listing, warning
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle
from deckwright.svg.text.font_families import FontRequest, available
from deckwright.text.font import Font
from deckwright.text.font_library import FontLibrary
from deckwright.text.fragments import TextStyle
from deckwright.text.hyphenation import LANGUAGES, Hyphenators
from deckwright.text.runs import Run
from deckwright.text.typesetter import LINING_FIGURES

LINE_HEIGHT = 1.2

_WEIGHTS = {"normal": "400", "bold": "700", "bolder": "700", "lighter": "300"}
_WIDTHS = {"extra-condensed": "62.5", "condensed": "75", "semi-condensed": "87.5", "normal": "100"}
_WIDTHS |= {"ultra-condensed": "50", "semi-expanded": "112.5", "expanded": "125", "extra-expanded": "150"}
_WIDTHS |= {"ultra-expanded": "200"}
_VARIANTS = {
    "small-caps": {"smcp": 1},
    "all-small-caps": {"smcp": 1, "c2sc": 1},
    "oldstyle-nums": {"onum": 1, "lnum": 0},
    "tabular-nums": {"tnum": 1},
    "proportional-nums": {"pnum": 1},
    "diagonal-fractions": {"frac": 1},
    "slashed-zero": {"zero": 1},
    "no-common-ligatures": {"liga": 0, "clig": 0},
    "discretionary-ligatures": {"dlig": 1},
}
_SETTING = re.compile(rf"""["']?(\w{{4}})["']?\s*({values.NUMBER}|on|off)?""", re.ASCII)


def text_style(
    style: InheritedStyle, library: FontLibrary, fallbacks: Sequence[str], hyphenators: Hyphenators
) -> tuple[TextStyle, list[Finding]]:
    """The style, and warnings of what its font cannot do."""
    weight, italic = _weight_and_slant(style)
    axes = {tag: float(value) for tag, value in _settings(style, "font-variation-settings").items()}
    width = _keyword_or_number(style, "font-stretch", _WIDTHS)
    wanted = FontRequest(style.get("font-family", "serif"), weight, italic, width, axes)
    requests, warnings = available(wanted, library)
    spares = [requests[0]._replace(family=family) for family in fallbacks]
    fonts = tuple(dict.fromkeys(request.font(library) for request in (*requests, *spares)))

    size = style.font_size
    if size < 1 / values.LARGEST:
        raise values.bad("font-size", f"{size:g}", "a size above zero")
    spacing, word_spacing = (_relative(style, name) for name in ("letter-spacing", "word-spacing"))
    rise = {"super": 0.35 * size, "sub": -0.2 * size, "baseline": 0.0}.get(_first(style, "baseline-shift"))
    features = _features(style, spaced=spacing != 0)
    type_ = TextStyle(
        fonts,
        size,
        max(_line_height(style), _line_height(style.least_line or style)),
        spacing,
        word_spacing,
        _relative(style, "baseline-shift") if rise is None else rise,
        tuple(features.items()),
        style.language,
        paint=style,
    )
    if style.get("hyphens") == "auto":
        type_.hyphenator = hyphenators.of(style.language or "en")
        warnings = warnings if type_.hyphenator else [*warnings, _no_patterns(style.language)]
    lacking = [library.lacks(requests[0].family, requests[0].weight, requests[0].italic)]
    lacking.append("small capitals" if features.get("smcp") and not fonts[0].supports("smcp") else "")
    return type_, warnings + [_lacking(fonts[0], missing) for missing in lacking if missing]


def check_fallback(run: Run, library: FontLibrary) -> list[Finding]:
    """Warns of words in a fallback font that lacks their style. A sign such as ♥ needs no bold."""
    if not any(text.isalpha() for word in run.words for text in word.texts):
        return []
    missing = library.lacks(run.font.family, *_weight_and_slant(run.type.paint))
    return [_lacking(run.font, missing)] if missing else []


def _no_patterns(language: str) -> Finding:
    summary = f"words in the language `{language}` cannot be hyphenated"
    hint = f"type soft hyphens into its long words; there are patterns for {listing(sorted(LANGUAGES))}"
    return warning("no-hyphenation", summary, hint=hint)


def _lacking(font: Font, missing: str) -> Finding:
    summary = f"`{font.family}` has no {missing}, so this text is set in its nearest style"
    hint = "put that style's file in `fonts/`, or choose another family"
    return warning("missing-font-style", summary, hint=hint)


def _weight_and_slant(style: InheritedStyle) -> tuple[float, bool]:
    slant = values.choice("font-style", _first(style, "font-style"), ("normal", "italic", "oblique"))
    return _keyword_or_number(style, "font-weight", _WEIGHTS), slant != "normal"


def baseline_drop(type_: TextStyle, alignment: str) -> float:
    """How far below `y` the baseline lies under a `dominant-baseline`."""
    font = type_.fonts[0]
    drops = dict.fromkeys(("auto", "alphabetic", "baseline", "no-change", "reset-size", "use-script"), 0.0)
    drops |= dict.fromkeys(("text-before-edge", "before-edge", "text-top"), font.ascent)
    drops |= dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "ideographic"), font.descent)
    drops |= {"middle": font.x_height / 2, "central": (font.ascent + font.descent) / 2}
    drops |= {"hanging": 0.8 * font.ascent, "mathematical": font.ascent / 2}
    return drops[values.choice("dominant-baseline", alignment, tuple(drops))] * type_.size / font.units


def _first(style: InheritedStyle, name: str) -> str:
    return (style.get(name, "").split() or ["normal"])[0]


def _keyword_or_number(style: InheritedStyle, name: str, keywords: dict[str, str]) -> float:
    text = _first(style, name).lower()
    if text not in keywords and text.replace("-", "").isalpha():
        raise values.bad(name, text, f"a number, or one of {', '.join(keywords)}")
    return values.quantity(name, keywords.get(text, text))[0]


def _relative(style: InheritedStyle, name: str) -> float:
    text = style.get(name, "normal")
    return 0.0 if text == "normal" else values.length(name, text, style.font_size, style.font_size)


def _line_height(style: InheritedStyle) -> float:
    text = style.get("line-height", "normal")
    number, unit = (LINE_HEIGHT, "") if text == "normal" else values.quantity("line-height", text)
    if number < 0:
        raise values.bad("line-height", text, "a multiple above zero, such as 1.2")
    return _relative(style, "line-height") if unit else number * style.font_size


def _settings(style: InheritedStyle, name: str) -> dict[str, str]:
    found = _SETTING.findall(style.get(name, "").replace("normal", ""))
    return {tag: {"": "1", "on": "1", "off": "0"}.get(value, value) for tag, value in found}


def _features(style: InheritedStyle, spaced: bool) -> dict[str, int]:
    features = dict(LINING_FIGURES)
    if spaced or style.get("font-variant-ligatures") == "none":
        features |= _VARIANTS["no-common-ligatures"]
    if style.get("font-kerning") == "none":
        features["kern"] = 0
    for name in ("font-variant", "font-variant-caps", "font-variant-numeric", "font-variant-ligatures"):
        for word in style.get(name, "").split():
            features |= _VARIANTS.get(word, {})
    asked = {}
    for tag, value in _settings(style, "font-feature-settings").items():
        if not 0 <= float(value) <= values.LARGEST:
            raise values.bad(
                "font-feature-settings", f"{tag} {value}", "1 to turn it on, or 0 to turn it off"
            )
        asked[tag] = int(float(value))
    return features | ({"lnum": 0} if asked.get("onum") else {}) | asked
