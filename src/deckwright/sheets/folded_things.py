"""Turns a net and its panels into one face: the outside of a box, a die or a standee."""

from collections.abc import Callable, Iterator, Sequence

from deckwright.display.face import BLACK, WHITE, Clip, Colour, Face, Group, Item, Shape, Stroke
from deckwright.display.raster import Rasteriser
from deckwright.geometry import Box, Outline
from deckwright.pieces.inventory import Piece
from deckwright.pieces.nets import Net, NetPanel, die_net, standee_net
from deckwright.render.renderer import Renderer
from deckwright.sheets.cut_marks import HALO
from deckwright.sheets.imposition import OWN_BLEED
from deckwright.sheets.labels import Labels
from deckwright.units import BLEED, MM, Ink

_OVERLAP = 0.3  # neighbours that only met would let a hairline of paper show between them
_LINE = 0.4
_DASHES = (3.0, 3.0)
_TYPE = 7.0


def outside(net: Net, renderer: Renderer, ink: Ink) -> Face:
    """A box, without lines."""
    return _joined(net, lambda panel: renderer.face(renderer.inventory.panel(panel), ink))


def guides(net: Net, labels: Labels) -> list[Item]:
    """Where to cut, fold and glue."""
    items: list[Item] = []
    for box in net.glued:
        # Bare from a little past the fold, so that a fold slightly off still shows art.
        items.append(Shape(box.grown(-1 * MM).outline(), WHITE))
        x, y = box.left + box.width / 2, box.top + box.height / 2 + 2
        items.append(labels.line("glue", x, y, _TYPE, anchor=0.5))
    # The halo of a fold is narrow, since it stays on the box.
    return [*items, *_line(net.folds, _DASHES, 2.5 * _LINE), *_line(net.cuts, (), HALO)]


def paper_die(faces: Sequence[Piece], renderer: Renderer, ink: Ink) -> Face:
    """Its folds are faint, since they stay on its edges."""
    net = die_net(faces[0].cut.size.width)
    art = _joined(net, lambda panel: renderer.face(faces[int(panel.name) - 1], ink))
    folds = Shape(net.folds, stroke=Stroke(Colour(0.55, 0.55, 0.55), _LINE, dashes=(1.5, 1.5)))
    return Face(net.size, (*art.items, folds, *_line(net.cuts, (), 2.5 * _LINE)))


def paper_standee(piece: Piece, renderer: Renderer, ink: Ink) -> Face:
    """Its base takes the colour of the figure's foot."""
    net, (width, height) = standee_net(piece.cut), piece.cut.size
    face, back = renderer.face(piece, ink), renderer.drawn(piece, "back", ink).face

    def foot_colour() -> Colour:
        foot = Rasteriser().items(face.items, Box(0.0, height - 2, width, height), (16, 1)).resize((1, 1))
        return Colour(*(level / 255 for level in foot.tobytes()))

    base = Box(-OWN_BLEED, height, width + OWN_BLEED, net.size.height - height)
    window = Clip(piece.cut.outline(OWN_BLEED))
    items: list[Item] = [
        Group(side.items, panel.matrix, window) for side, panel in zip((face, back), net.panels, strict=True)
    ]
    items.append(Shape(base.outline(), renderer.kept(face, "foot", foot_colour)))
    return Face(
        net.size, (*items, *_line(net.folds, _DASHES, 2.5 * _LINE), *_line(net.cuts, (), 2.5 * _LINE))
    )


def _joined(net: Net, face_of: Callable[[NetPanel], Face]) -> Face:
    """Every panel in its place. A panel's bleed shows only where no other panel lies."""

    def panels(reach: float) -> Iterator[Item]:
        for panel in net.panels:
            face = face_of(panel)
            yield Group(face.items, panel.matrix, Clip(face.trim.grown(reach).outline()))

    boxes = (Box(0.0, 0.0, *net.size).grown(BLEED), *(panel.box.grown(-_OVERLAP) for panel in net.panels))
    around = Clip(tuple(segment for box in boxes for segment in box.outline()), even_odd=True)
    return Face(net.size, (Group(tuple(panels(BLEED)), clip=around), *panels(_OVERLAP)))


def _line(outline: Outline, dashes: tuple[float, ...], halo: float) -> Iterator[Item]:
    yield Shape(outline, stroke=Stroke(WHITE, halo, dashes=dashes))  # so that it shows on dark art
    yield Shape(outline, stroke=Stroke(BLACK, _LINE, dashes=dashes))
