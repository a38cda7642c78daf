"""Draws the two-sided page that measures how far a printer's backs drift from its fronts.

The front has evenly spaced lines. On the back each is displaced by the amount written beside it, so
the pair that coincides against the light names the offset.
"""

from deckwright.display.face import Group, Item
from deckwright.geometry import LineEnds
from deckwright.pdf.factory import PdfFactory
from deckwright.render.renderer import Renderer
from deckwright.sheets import cut_marks
from deckwright.sheets.imposition import Backs, mirror
from deckwright.sheets.labels import Labels
from deckwright.units import MM, Size

SMALLEST_PAPER = Size(200 * MM, 260 * MM)  # that holds the scales and their words

_STEPS = range(-8, 9)
_STEP = 0.5  # millimetres
_PITCH, _REACH = 9 * MM, 5 * MM
_LEFT = 25 * MM
_ON_FRONT = (
    "Print both pages on one sheet, at 100%, two-sided, flipped on the {edge} edge.",
    "Use the printer, tray and paper that you will use for the cards. Then turn the sheet over.",
)
_ON_BACK = (
    "Hold this side towards you, against a light. On each scale, find the line that lies exactly on",
    "the line behind it. If they are 1.5 across and -0.5 down, build with --back-offset 1.5mm,-0.5mm",
    "This page never moves with --back-offset, so its readings are always the whole offset.",
)


def calibration(renderer: Renderer, pdfs: PdfFactory, paper: Size, backs: Backs) -> bytes:
    document = pdfs.document(paper, f"{renderer.game.name}: calibration", "grey")
    labels = Labels(renderer)
    x, y = paper.width / 2, paper.height / 2
    edge = backs.removesuffix("-edge")

    def words(title: str, lines: tuple[str, ...]) -> list[Item]:
        return [
            labels.line(title, _LEFT, 22 * MM, 16, bold=True),
            *(
                labels.line(line.format(edge=edge), _LEFT, 30 * MM + 13 * row, 10)
                for row, line in enumerate(lines)
            ),
            labels.caption(f"calibration · flip on {edge} edge", x, paper.height - 12 * MM),
        ]

    row, column = _scales(x, y, 0.0)
    scales = Group(
        (cut_marks.lines(row + column, 0.8),), mirror(paper, "level" if edge == "short" else "upright")
    )
    document.draw(
        [
            *words("Calibration: front", _ON_FRONT),
            scales,
            *cut_marks.rulers(labels, x, paper.height - 22 * MM),
        ]
    )
    document.end_page()

    row, column = _scales(x, y, _STEP * MM)
    items = [*words("Calibration: back", _ON_BACK), cut_marks.lines(row + column, 0.8)]
    for step, (left, top, _, _), (_, level, right, _) in zip(_STEPS, row, column, strict=True):
        reading = f"{step * _STEP:g}"
        items += [
            labels.line(reading, left, top - 5, 9, 0.5),
            labels.line(reading, right + 6, level + 3, 9),
        ]
    middle = column[len(column) // 2]
    items += [
        labels.line("Across, in mm: the first number", x, row[0][1] - 20, 11, 0.5, bold=True),
        labels.line("Down, in mm: the second number", middle[2] + 30, middle[1] + 3, 11, bold=True),
    ]
    document.draw(items)
    return document.finish()


def _scales(x: float, y: float, drift: float) -> tuple[list[LineEnds], list[LineEnds]]:
    """A row of upright lines and a column of level ones, as seen from the back."""
    above, below, pitch = y - 75 * MM, y + 22 * MM, _PITCH + drift
    row = [(x + step * pitch, above - _REACH, x + step * pitch, above + _REACH) for step in _STEPS]
    column = [(x - _REACH, below + step * pitch, x + _REACH, below + step * pitch) for step in _STEPS]
    return row, column
