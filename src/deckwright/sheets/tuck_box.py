"""Turns a net and the game's `box` layout into the outside of a tuck box, and that into a home sheet."""

from collections.abc import Iterator

from deckwright.display.face import BLACK, WHITE, Clip, Face, Group, Item, Shape, Stroke
from deckwright.findings import counted
from deckwright.geometry import Box, Outline, compose, rotation, translation
from deckwright.pdf.factory import PdfFactory
from deckwright.pieces import box_nets
from deckwright.render.renderer import Renderer
from deckwright.sheets.cut_marks import HALO
from deckwright.sheets.labels import Labels
from deckwright.units import BLEED, MM, Ink, Size

_OVERLAP = 0.3  # neighbours that only met would let a hairline of paper show between them
_LINE = 0.4
_DASHES = (3.0, 3.0)
_TYPE = 7.0


def outside(net: box_nets.Net, renderer: Renderer, ink: Ink) -> Face:
    """Every panel in its place. A panel's bleed shows only where no other panel lies."""

    def panels(reach: float) -> Iterator[Item]:
        for panel in net.panels:
            face = renderer.face(renderer.inventory.panel(panel.name, panel.size), ink)
            matrix = translation(panel.box.left, panel.box.top)
            if panel.inverted:
                matrix = compose(matrix, rotation(180, face.size.width / 2, face.size.height / 2))
            yield Group(face.items, matrix, Clip(face.trim.grown(reach).outline()))

    boxes = (Box(0.0, 0.0, *net.size).grown(BLEED), *(panel.box.grown(-_OVERLAP) for panel in net.panels))
    around = Clip(tuple(segment for box in boxes for segment in box.outline()), even_odd=True)
    return Face(net.size, (Group(tuple(panels(BLEED)), clip=around), *panels(_OVERLAP)))


def home_box(renderer: Renderer, pdfs: PdfFactory, ink: Ink, paper: Size) -> bytes | None:
    """A PDF of one page, or None if the box is too large for this paper."""
    game, net, labels = renderer.game, renderer.inventory.home_net, Labels(renderer)
    sheet = box_nets.sheet_for(net, paper)
    if sheet is None:
        return None
    left, top = (sheet.width - net.size.width) / 2, (sheet.height - net.size.height - box_nets.CAPTION) / 2
    document = pdfs.document(sheet, f"{game.name}: box", "grey" if ink == "bw" else "rgb")
    art = outside(net, renderer, ink)
    document.put(art, translation(left, top), art.trim.grown(BLEED / 2))
    document.draw([Group((*_glue(net, labels), *_lines(net)), translation(left, top))])
    front = next(panel.box.width for panel in net.panels if panel.name == "front") / MM
    captions = (
        f"Box for {counted(game.copies, 'card')}. Print on card at 100%: the front is {front:.1f} mm wide.",
        "Cut the solid line, score and fold the dashed ones, then glue the side and the base.",
    )
    base = top + net.size.height + box_nets.CAPTION - 1
    document.draw(
        labels.line(text, sheet.width / 2, base - (1 - row) * _TYPE * 1.1, _TYPE, anchor=0.5)
        for row, text in enumerate(captions)
    )
    return document.finish()


def _glue(net: box_nets.Net, labels: Labels) -> Iterator[Item]:
    for box in net.glued:
        # Bare from a little past the fold, so that a fold slightly off still shows art.
        yield Shape(box.grown(-1 * MM).outline(), WHITE)
        yield labels.line("glue", box.left + box.width / 2, box.top + box.height / 2 + 2, _TYPE, anchor=0.5)


def _lines(net: box_nets.Net) -> Iterator[Item]:
    def line(outline: Outline, dashes: tuple[float, ...], halo: float) -> Iterator[Item]:
        yield Shape(outline, stroke=Stroke(WHITE, halo, dashes=dashes))  # so that it shows on dark art
        yield Shape(outline, stroke=Stroke(BLACK, _LINE, dashes=dashes))

    yield from line(net.folds, _DASHES, 2.5 * _LINE)  # narrow, since it stays on the box
    yield from line(net.cuts, (), HALO)
