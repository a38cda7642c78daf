"""Turns a piece that is larger than the paper into a key, and the sheets that are joined to make it."""

from collections.abc import Callable, Iterator, Sequence

from deckwright.display.face import BLACK, WHITE, Clip, Face, Group, Item, Shape, Stroke
from deckwright.display.shapes import disc
from deckwright.geometry import Box, LineEnds, apply, compose, inverse, polygon, scaling, translation
from deckwright.pieces.cuts import Cut
from deckwright.printers import HOME_MARGIN
from deckwright.sheets import cut_marks
from deckwright.sheets.labels import Labels
from deckwright.sheets.runs import HomePrinter, SheetCanvas, SheetRun, Track
from deckwright.sheets.splitting import WASTE, Leaf, split
from deckwright.units import MM

_STEPS = (
    "Print every sheet at 100%, on one side of the paper, and check its ruler.",
    "Cut each along its solid lines at the left and top, as the picture stands.",
    "Lay A1 down. Glue each next sheet on the strip beyond the dotted line.",
    "Its small ticks must meet the points of the triangles.",
)
_TICK = 1 * MM
_TRIANGLE = 2.5 * MM


class SplitSheets(SheetRun):
    """`sides` has each face to print, with its name. Without a `cut`, they draw their own lines."""

    def __init__(
        self,
        settings: HomePrinter,
        title: str,
        sides: Sequence[tuple[str, Face]],
        cut: Cut | None,
        last: str,
    ) -> None:
        self._paper, self._labels = settings.paper, Labels(settings.renderer)
        self._title, self._sides, self._cut, self._last = title, sides, cut, last
        self._word = settings.word
        self._leaves = {face: split(face.size, self._paper) for _, face in sides}
        self.sheets = 1 + sum(len(self._leaves[face]) for _, face in sides)

    def draw(self, document: SheetCanvas, end_page: Callable[[], object], track: Track = iter) -> None:
        paper, labels, word = self._paper, self._labels, self._word
        document.resize(paper)
        self._draw_key(document)
        end_page()
        rulers = cut_marks.rulers(labels, paper.width / 2, HOME_MARGIN + 6, word)
        every = [(name, face, leaf) for name, face in self._sides for leaf in self._leaves[face]]
        for name, face, leaf in track(every):
            document.put(face, leaf.matrix, leaf.printed)
            edge = [cut_marks.outlines([(self._cut, translation(0, 0))])] if self._cut else []
            marks = Group(
                (*edge, *_joins(leaf, face)), leaf.matrix, Clip(leaf.printed.grown(2 * MM).outline())
            )
            sheet = f"{word('sheet')} {leaf.label}"
            sheet = sheet if leaf.matrix[0] else word("{sheet}, with its top to the right", sheet=sheet)
            words = f"{name} · {sheet} · {word('print at 100%')}"
            document.draw(
                [marks, *rulers, labels.caption(words, paper.width / 2, paper.height - HOME_MARGIN - 1.5)]
            )
            end_page()

    def _draw_key(self, document: SheetCanvas) -> None:
        paper, labels, (_, face) = self._paper, self._labels, self._sides[0]
        unit = min(1.0, paper.width / (200 * MM))  # small paper has a smaller key
        left, top = 20 * MM * unit, 26 * MM * unit
        leaves, width = self._leaves[face], paper.width - 2 * left
        word = self._word
        steps = [*map(word, _STEPS), self._last]
        size = word(
            "{things} on {sheets}", things=face.size, sheets=word.counted(len(leaves), "sheet", "sheets")
        )
        items = [
            labels.line(f"{self._title}: {word('key')}", left, top, 18 * unit, bold=True, width=width),
            labels.line(size, left, top + 20 * unit, 11 * unit),
            *(
                labels.line(
                    f"{row}. {step}", left, top + (31 + 15 * row) * unit, 11 * unit, width=width + left / 2
                )
                for row, step in enumerate(steps, 1)
            ),
            labels.caption(word("key"), paper.width / 2, paper.height - HOME_MARGIN - 1.5),
        ]
        top += 130 * unit
        scale = min(width / face.size.width, (paper.height - top - left) / face.size.height)
        matrix = compose(translation((paper.width - scale * face.size.width) / 2, top), scaling(scale))
        document.put(face, matrix, self._cut.outline() if self._cut else face.trim)
        frames = [leaf.part.transformed(matrix) for leaf in leaves]
        grid = tuple(segment for frame in frames for segment in frame.outline())
        items += [Shape(grid, stroke=Stroke(WHITE, 2.5)), Shape(grid, stroke=Stroke(BLACK, 0.8))]
        for leaf, frame in zip(leaves, frames, strict=True):
            x, y = frame.left + frame.width / 2, frame.top + frame.height / 2
            radius = min(15.0, frame.width / 3, frame.height / 3)
            ring = disc(x, y, radius, WHITE, Stroke(BLACK, 0.8))
            items += [ring, labels.line(leaf.label, x, y + 0.3 * radius, 0.95 * radius, 0.5, bold=True)]
        document.draw(items)


def _joins(leaf: Leaf, face: Face) -> Iterator[Item]:
    """The lines and marks at each edge that meets another sheet. All but the ticks are cut off or covered."""
    part, reach = leaf.part, leaf.printed.grown(2 * MM)
    swap = (0.0, 1.0, 1.0, 0.0, 0.0, 0.0)
    for matrix in (translation(0, 0), swap):  # the upright joins, and then the level ones
        own, whole, span = (
            Box(*apply(matrix, *it[:2]), *apply(matrix, *it[2:])) for it in (part, face.trim, reach)
        )
        items: list[Item] = []
        for x, outwards in ((own.left, -1), (own.right, 1)):
            if not whole.left + WASTE < x < whole.right - WASTE:
                continue
            dashes = (0.6, 1.8) if outwards > 0 else ()
            for aside, width, colour in ((cut_marks.HALO / 2, cut_marks.HALO, WHITE), (0.2, 0.4, BLACK)):
                line: LineEnds = (x + outwards * aside, span.top, x + outwards * aside, span.bottom)
                items.append(cut_marks.lines([line], width, colour, dashes))
            for y in (own.top + share * own.height for share in (0.2, 0.8)):
                base = x + outwards * _TRIANGLE
                corners = (x, y), (base, y - _TRIANGLE * 0.6), (base, y + _TRIANGLE * 0.6)
                items.append(Shape(polygon(corners), BLACK, Stroke(WHITE, 0.4, join="bevel")))
                if outwards < 0:
                    tick = [(x, y, x + _TICK, y)]
                    items += [cut_marks.lines(tick, 0.9, WHITE), cut_marks.lines(tick)]
        yield Group(tuple(items), inverse(matrix))
