import json

import pytest
from fontmaker import bar_font

from deckwright.project import Project
from deckwright.text.font_library import FontLibrary
from deckwright.text.fragments import Icon, TextSpan, TextStyle
from deckwright.text.typesetter import ShapedText

DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0h10v10H0z" fill="red"/></svg>'


@pytest.fixture
def shaped(tmp_path):
    """Sets text in a font whose characters are all one unit wide. `@` is an icon as wide as they are."""

    def shaped(text):
        (tmp_path / "fonts").mkdir(exist_ok=True)
        (tmp_path / "fonts/even.ttf").write_bytes(bar_font("Even", dict.fromkeys(text, 500)))
        style = TextStyle(FontLibrary(Project(tmp_path)).chain(["Even"]), 1.0, 1.0)
        parts = [it for part in text.split("@") for it in (Icon("dot", 0.92 / 0.95), part)][1:]
        return ShapedText([TextSpan(part, style) for part in parts if part])

    return shaped


@pytest.fixture
def draw_fields(draw):
    """Draws a card with these fields, in a game that has the icon `dot`."""

    def draw_fields(content, attributes='width="140" height="100"', **fields):
        body = f'<text x="20" y="40" font-size="10" {attributes}>{content}</text>'
        game = f"icons: {{dot: dot.svg}}\ncards: [{json.dumps({'name': 'One', **fields})}]"
        return draw(body, game, {"layouts/dot.svg": DOT})

    return draw_fields
