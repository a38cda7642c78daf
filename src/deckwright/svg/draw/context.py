"""What the drawing of one document works with."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Protocol
from xml.etree.ElementTree import Element

from PIL import Image

from deckwright import limits
from deckwright.cache.store import Cache
from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Clip, Item, Picture, PrintedText, leaves
from deckwright.display.pictures.paintings import is_painting
from deckwright.display.pictures.recent import PixelStore
from deckwright.display.pictures.spool import PixelSpool
from deckwright.findings import Finding, Location
from deckwright.game.vocabulary import Vocabulary
from deckwright.geometry import Box
from deckwright.project import Project
from deckwright.svg.draw.art import Art
from deckwright.svg.draw.draw_log import DrawLog
from deckwright.svg.draw.paints import Paints
from deckwright.svg.parse.cascade import Cascade, InheritedStyle, StyledElement
from deckwright.svg.parse.outlines import Outlines
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.text.laid_out import LaidOutText
from deckwright.text.font_library import FontLibrary
from deckwright.text.fragments import TextStyle
from deckwright.text.hyphenation import Hyphenators
from deckwright.units import Ink

TOO_DEEP = f"its elements are nested more than {limits.NESTING} deep, or use themselves"
TOO_MANY = f"it draws more than {limits.SVG_ELEMENTS:,} elements"


class DrawingTooLarge(Exception):
    """The document is past a limit, and nothing more of it is drawn."""


class SharedParts:
    """The parts that faces have in common, each under a key that holds all that it depends on.

    Cards repeat most of their elements. With this, equal elements become the same item, so a large deck
    draws quickly and a PDF stores them once. A face is the same whatever this already holds.
    """

    def __init__(self) -> None:
        self.cascade = Cascade()
        self.outlines = Outlines()
        self.paints: dict[InheritedStyle, Paints] = {}
        self.shapes: dict[tuple[StyledElement, Paints], tuple[Item, ...]] = {}
        self.whole_shapes: dict[StyledElement, tuple[Item, ...]] = {}  # that refer to nothing else
        self.groups: dict[object, tuple[Item, ...]] = {}
        self.clips: dict[object, Clip] = {}
        self.text_styles: dict[InheritedStyle, tuple[TextStyle, list[Finding]]] = {}
        self.hyphenators = Hyphenators()
        self.texts: dict[object, LaidOutText] = {}
        self.letters: dict[LaidOutText, tuple[Item, ...]] = {}  # of texts that refer to nothing else
        self.bitmaps: dict[str, tuple[Bitmap, Box] | None] = {}  # by the digest of their SVG
        self.tilings: dict[object, str] = {}  # pictures of repeated patterns, as links
        self.pixels, self._spool = PixelStore(), PixelSpool()

    def bitmap(self, image: Image.Image, sources: tuple[Item, ...]) -> Bitmap:
        """An image that was drawn here, parked until it is needed. `sources` are the images in it."""
        drawn = Bitmap.from_image(image)
        load = partial(self.pixels.decoded.get, drawn.digest, self._spool.park(drawn.image))
        # A soft shadow has a painting's pixels, but is drawn exactly and packs well.
        painted = any(isinstance(item, Picture) and item.bitmap.painting for item, _ in leaves(sources))
        return replace(drawn, load=load, painting=painted and is_painting(drawn.image), store=self.pixels)


class Resources(Protocol):
    """The fonts and art that a document may use."""

    project: Project
    fonts: FontLibrary
    fallback_fonts: tuple[str, ...]
    vocabulary: Vocabulary
    shared: SharedParts
    cache: Cache

    @property
    def icons(self) -> Container[str]: ...

    def icon(self, name: str, ink: Ink, log: DrawLog) -> Art: ...

    def linked(self, link: str, document: SvgDocument, where: Location, ink: Ink, log: DrawLog) -> Art: ...


@dataclass
class DrawContext:
    """One pass over one document.

    In a layout, an element that cannot stay vector is drawn as a bitmap, and faults are logged. Art raises
    them, and is then drawn whole in another way.
    """

    resources: Resources
    document: SvgDocument
    ink: Ink
    log: DrawLog
    window: Box  # all that can show, in points
    in_layout: bool = False
    colour: str | None = None  # that art takes from the element that places it
    fields: Mapping[str, Any] = field(default_factory=dict)  # to name the one that holds a fault
    texts: list[PrintedText] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.shared = self.resources.shared
        self.cascade = self.shared.cascade

    def outermost_style(self, viewport: tuple[float, float]) -> InheritedStyle:
        """What the root inherits."""
        style = self.cascade.derive(self.cascade.initial, {"color": self.colour} if self.colour else {})
        return self.cascade.in_viewport(style, viewport)

    def style_around(self, definition: Element, user: InheritedStyle) -> InheritedStyle:
        return self.document.style_around(definition, self.outermost_style(user.viewport))
