"""The cloth of the table, its buttons, and the rules and help that each player can open."""

from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt

from deckwright.manual.book import Book
from deckwright.manual.layout.pages import PageFormat
from deckwright.manual.settings import BOOKLETS
from deckwright.rules import Analysis
from deckwright.rules.setup.instructions import instructions
from deckwright.targets.shared.screen_images import ScreenImage, pixels_for
from deckwright.targets.vtt.arrangement import CONTROLS, HEIGHT, WIDTH
from deckwright.targets.vtt.furniture import CREAM
from deckwright.targets.vtt.routines import Routine, Widget, assign, if_equal, select
from deckwright.targets.vtt.seats import PAD
from deckwright.targets.vtt.zones import Zone, one_under_another, side_by_side
from deckwright.wording import Wording

_CLOTH = "background: radial-gradient(ellipse at 50% 45%, #37655a, #23423b 85%)"
_PANEL = 700  # pixels across
_PAGE_PIXELS = 1600
_SHEET = "background: #fff; color: #222; overflow-y: auto; white-space: normal; box-shadow: 0 0 30px #000"
_HELP = """
<h2>At this table</h2>
<ol><li>Click a seat at the top. Your hand is at the foot of the table, and only you can see it.</li>
<li>One player presses <b>Set up</b> and chooses the number of players.
That shuffles and deals afresh.</li></ol>
<ul><li><b>Read</b> a card by pointing at it, or by a long touch.</li>
<li><b>Move</b> it by dragging. A card leaves your hand face down.</li>
<li><b>Flip</b> it with a click.</li>
<li><b>Turn</b> turns the piece that you moved last.</li>
<li>A pile's <b>number</b> is its handle. Drag that to move the pile, or click it to shuffle or split.</li>
<li>Click a <b>die</b> to roll it. Its <b>+</b> turns it to the next face.</li>
<li>Type your <b>score</b> beside your name.</li></ul>
"""
_ABOUT_THE_SETUP = "<h2>The setup</h2><p>The button shuffles and deals. Anything else is for you to do.</p>"
_TURN: Routine = [
    select("movedBy", "${playerName}"),
    {"func": "GET", "property": "turnsBy", "aggregation": "sum", "variable": "angle"},
    assign("DEFAULT", "rotation", "${angle}", "+"),
]


def rule_pages(book: Book) -> list[ScreenImage]:
    size = BOOKLETS["a5"]
    pages = book.pages(PageFormat.booklet(size, book.assets.settings.font_size)._replace(bound=False))
    return [ScreenImage(page.face, pixels_for(size, _PAGE_PIXELS)) for page in pages]


def rules_html(addresses: Sequence[str]) -> str:
    style = "display: block; width: 100%; border-bottom: 1px solid #bbb"
    return "".join(f'<img src="{it}" alt="Page {n}" style="{style}">' for n, it in enumerate(addresses, 1))


def help_html(analysis: Analysis, word: Wording) -> str:
    """With the setup in words, since those may ask for more than dealing."""
    markdown = MarkdownIt("zero").enable(["emphasis", "escape", "backticks"])
    steps = instructions(analysis.rules, analysis.supply, analysis.ledgers, word=word)
    texts = (markdown.renderInline(" ".join((step.text, *step.cases))) for step in steps)
    items = "".join(f"<li>{text}</li>" for text in texts).replace("$", "&#36;")
    return _HELP + (f"{_ABOUT_THE_SETUP}<ol>{items}</ol>" if items else "")


def controls(title: str, setup: Widget, rules: str, help: str) -> list[Widget]:
    """`setup` has that button's routines. `rules` and `help` are HTML, and there may be no rules."""
    width = CONTROLS[0] - 2 * PAD
    panels = {
        "Rules": rules,
        "Help": f'<div style="padding: 24px 40px; font: 21px/1.5 Roboto, sans-serif">{help}</div>',
    }
    panels = {name: html for name, html in panels.items() if html}
    routines = {name: _toggle(name, list(panels)) for name in panels} | {"Turn": _TURN}
    each = (width + PAD) / len(routines) - PAD
    small = [Zone.of(_button(name, 17) | {"clickRoutine": it}, each, 36) for name, it in routines.items()]
    size = min(22, max(12, round(1.7 * width / max(len(title), 1))))
    css = f"color: {CREAM}; font: bold {size}px/1.1 Roboto, sans-serif; text-align: center; overflow: hidden"
    name = {"id": "title", "html": escape(title).replace("$", "&#36;"), "css": css, "movable": False}
    gold = {"backgroundColor": "#e9c46a", "borderColor": "#c9a23f", "textColor": "#2a2410"}
    column = [Zone.of(name, width, 28), Zone.of(_button("Set up", 22) | gold | setup, width, 48)]
    zone = one_under_another([*column, side_by_side(small, PAD)], PAD)
    cloth = Zone.of({"id": "cloth", "css": _CLOTH, "layer": -9, "movable": False}, WIDTH, HEIGHT)
    opened = [it for name, html in panels.items() for it in _panel(name, html, routines[name])]
    return [*cloth.widgets, *zone.at(PAD, HEIGHT - zone.height - 2 * PAD).widgets, *opened]


def _button(text: str, size: int) -> Widget:
    colours = {"backgroundColor": "#1c332e", "borderColor": "#5d857b", "textColor": CREAM}
    css = f"font-size: {size}px; font-weight: bold; border-width: 1px; cursor: pointer"
    return {"id": text, "type": "button", "text": text, "borderRadius": 8, "css": css, **colours}


def _panel(name: str, html: str, toggle: Routine) -> list[Widget]:
    """Only those in its `owner` see it."""
    frame = {"id": f"{name}/panel", "owner": [], "layer": 9, "movable": False}
    frame |= {"x": WIDTH - _PANEL, "y": 0, "width": _PANEL, "height": HEIGHT}
    inside = {"parent": frame["id"], "movable": False}
    text = {"id": f"{name}/text", "html": html, "css": _SHEET, "width": _PANEL, "height": HEIGHT}
    close = _button("Close", 17) | {"id": f"{name}/close", "clickRoutine": toggle, "layer": 2}
    return [frame, text | inside, close | inside | {"x": -80 - PAD, "y": PAD, "width": 80, "height": 36}]


def _toggle(name: str, panels: Sequence[str]) -> Routine:
    """Opens or closes a panel for the player alone, and closes the others."""
    routine: Routine = []
    for other in panels:
        id = f"{other}/panel"
        absent = ["var readers = push ${playerName}"] if other == name else []
        routine += [
            {"func": "GET", "collection": [id], "property": "owner", "variable": "readers"},
            "var at = ${readers} indexOf ${playerName}",
            if_equal("${at}", -1, [*absent], ["var readers = remove ${at} 1"]),
            assign([id], "owner", "${readers}"),
        ]
    return routine
