"""Finds the marks that other card tools read in a table's text, and says what each stands for here."""

import re
from collections.abc import Sequence

from deckwright.game.design.motifs import icon_named
from deckwright.game.design.stock import stock_icons

_TAGS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_OTHER_ICONS = re.compile(r":([a-z]+):|(?<![{\]])\{([a-z]+)\}")
# With a capital, as in `[Guard]`, it is more likely a keyword.
_BRACKETS = re.compile(r"(?<!\\)\[([a-z]+)\]")


def marks_in(texts: Sequence[str]) -> dict[str, str]:
    """Such as `<b>` for `**`, and `:gold:` for `[coin]`."""
    marks: dict[str, str] = {}
    icons = stock_icons()
    for tag, stars in _TAGS.items():
        if sum(bool(re.search(f"<{tag}>.*</{tag}>", text, re.DOTALL)) for text in texts) > 1:
            marks |= {f"<{tag}>": stars, f"</{tag}>": stars}
    if sum("%n" in text for text in texts) > 1:
        marks["%n"] = "\n"
    for match in (match for text in texts for match in _OTHER_ICONS.finditer(text)):
        word = match[1] or match[2]
        if icon := word if word in icons else icon_named(word):
            marks[match[0]] = f"[{icon}]"
    return marks


def icons_in(texts: Sequence[str]) -> dict[str, str]:
    """The file of a stock icon for each word in brackets, such as `[gold]`, that is not its own name."""
    icons = stock_icons()
    words = dict.fromkeys(word for text in texts for word in _BRACKETS.findall(text) if word not in icons)
    return {word: icons[icon] for word in words if (icon := icon_named(word))}
