"""Turns a box into home sheets: one for each of its nets, or several for a net that is too large."""

from collections.abc import Callable

from deckwright.display.face import Face, Group
from deckwright.findings import counted
from deckwright.geometry import translation
from deckwright.pieces import tuck_nets
from deckwright.pieces.nets import Net
from deckwright.pieces.packaging import HomeBox
from deckwright.sheets.folded_things import guides, outside
from deckwright.sheets.labels import Labels
from deckwright.sheets.runs import HomePrinter, SheetCanvas, SheetRun, Track
from deckwright.sheets.split_sheets import SplitSheets
from deckwright.units import BLEED, MM, Size

_TYPE = 7.0
_CUT_AND_FOLD = "Cut the solid line, score and fold the dashed ones, then glue"


def box_runs(box: HomeBox, settings: HomePrinter) -> list[SheetRun]:
    runs: list[SheetRun] = []
    last = f"{_CUT_AND_FOLD} {'the tabs and the rims inside' if box.room else 'the side and the base'}."
    for name, net in box.nets.items():
        if sheet := tuck_nets.sheet_for(net.size, settings.paper):
            runs.append(_NetSheet(settings, net, sheet, (_caption(name, net, settings), last)))
        else:
            art = outside(net, settings.renderer, settings.ink)
            face = Face(net.size, (*art.items, *guides(net, Labels(settings.renderer))))
            title = "Box" if name == "box" else f"Box {name}"
            runs.append(SplitSheets(settings, title, [(title.lower(), face)], None, last))
    return runs


def _caption(name: str, net: Net, settings: HomePrinter) -> str:
    game = settings.renderer.game
    main = next(panel for panel in reversed(net.panels) if panel.name in ("front", "back"))
    what = (
        f"Box {name}" if name != "box" else f"Box for {counted(game.copies, 'card')}" if game.cards else "Box"
    )
    return f"{what}. Print on card at 100%: the {main.name} is {main.box.width / MM:.1f} mm wide."


class _NetSheet(SheetRun):
    sheets = 1

    def __init__(self, settings: HomePrinter, net: Net, sheet: Size, captions: tuple[str, str]) -> None:
        self._settings, self._net, self._sheet, self._captions = settings, net, sheet, captions

    def draw(self, document: SheetCanvas, end_page: Callable[[], object], track: Track = iter) -> None:
        net, sheet, renderer = self._net, self._sheet, self._settings.renderer
        labels = Labels(renderer)
        left, top = (
            (sheet.width - net.size.width) / 2,
            (sheet.height - net.size.height - tuck_nets.CAPTION) / 2,
        )
        document.resize(sheet)
        art = outside(net, renderer, self._settings.ink)
        document.put(art, translation(left, top), art.trim.grown(BLEED / 2))
        document.draw([Group(tuple(guides(net, labels)), translation(left, top))])
        base = top + net.size.height + tuck_nets.CAPTION - 1
        document.draw(
            labels.line(text, sheet.width / 2, base - (1 - row) * _TYPE * 1.1, _TYPE, anchor=0.5)
            for row, text in enumerate(self._captions)
        )
        end_page()
