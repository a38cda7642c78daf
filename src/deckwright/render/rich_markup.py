"""Turns rich text into the SVG that a `<text>` holds."""

import re
from collections.abc import Collection

from markupsafe import Markup, escape

from deckwright.findings import nearest, warning
from deckwright.svg.draw.draw_log import DrawLog
from deckwright.svg.text.content import ALWAYS, BETWEEN_TEXTS, BETWEEN_WORDS, BREAK, ICON
from deckwright.text import rich_text

_LINE_END = re.compile(r"\r\n?")


def rich_markup(text: str, icons: Collection[str], log: DrawLog) -> Markup:
    text = _LINE_END.sub("\n", text)
    from_first_word = text.lstrip("\n")
    markup = [_break(BETWEEN_TEXTS)] * (len(text) - len(from_first_word))
    for piece in rich_text.parse(from_first_word, icons):
        if piece.kind == "icon":
            markup.append(f'<tspan {ICON}="{escape(piece.text)}"/>')
        elif piece.kind == "break":
            markup.append(_break(ALWAYS))
        elif piece.bold or piece.italic:
            style = ' font-weight="bold"' * piece.bold + ' font-style="italic"' * piece.italic
            markup.append(f"<tspan{style}>{escape(piece.text)}</tspan>")
        else:
            markup.append(escape(piece.text))
        if piece.kind == "brackets" and (meant := nearest(piece.text[1:-1].strip(), icons)):
            summary = f"`{piece.text}` names no icon, and prints as text"
            hint = f"did you mean `[{meant}]`? To keep the brackets, write `\\{piece.text}`"
            log.findings.append(warning("unknown-icon", summary, None, hint))
    if from_first_word.endswith("\n"):
        markup.append(_break(BETWEEN_WORDS))
    return Markup("".join(markup))


def _break(kind: str) -> str:
    return f'<tspan {BREAK}="{kind}"/>'
