"""Turns a style's `fill` and `stroke` into paints, and an outline into painted shapes."""

from collections.abc import Callable
from typing import Literal, NamedTuple, cast
from xml.etree.ElementTree import Element

from deckwright.display.face import Colour, Gradient, Paint, Shape, Stroke
from deckwright.findings import Location, Problem, error
from deckwright.geometry import Box, Matrix, Outline, compose, inverse, magnification
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import Cascade, InheritedStyle
from deckwright.svg.parse.line_marks import AT, location
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.parse.values import BadValue, NeedsBitmap

_GRADIENTS = ("linearGradient", "radialGradient")
_EDITORS_OWN = {"meshgradient": "a mesh gradient", "meshGradient": "a mesh gradient", "hatch": "a hatch"}


class Paints(NamedTuple):
    """How an element is filled and stroked."""

    fill: Paint | None
    stroke: Stroke | None
    even_odd: bool
    stroke_first: bool

    def shapes(self, outline: Outline) -> tuple[Shape, ...]:
        if not outline or not (self.fill or self.stroke):
            return ()
        # Where a translucent stroke overlaps the fill both must show, which one PDF operator cannot do.
        if self.fill and self.stroke and (self.stroke_first or self.stroke.paint.alpha < 1):
            both = (Shape(outline, self.fill, None, self.even_odd), Shape(outline, None, self.stroke))
            return both[::-1] if self.stroke_first else both
        return (Shape(outline, self.fill, self.stroke, self.even_odd),)

    def under(self, matrix: Matrix) -> "Paints":
        """For an item that `matrix` moves, while its gradients stay where they are."""

        def held(paint: Paint) -> Paint:
            if isinstance(paint, Colour):
                return paint
            return paint._replace(matrix=compose(inverse(matrix), paint.matrix))

        stroke = self.stroke and self.stroke._replace(paint=held(self.stroke.paint))
        return self._replace(fill=self.fill and held(self.fill), stroke=stroke)


def paints(
    style: InheritedStyle,
    document: SvgDocument,
    extent: Callable[[], Box | None],
    known: dict[InheritedStyle, Paints],
) -> Paints:
    """`extent` gives the box of what is painted, which only a gradient needs. Other paints stay `known`."""
    if style in known:
        return known[style]
    order = [part for part in style.get("paint-order", "").split() if part in ("fill", "stroke")]
    result = Paints(
        _paint("fill", style, document, extent),
        _stroke(style, _paint("stroke", style, document, extent)),
        even_odd(style, "fill-rule"),
        order[:1] == ["stroke"],
    )
    return result if style.refers else known.setdefault(style, result)


def even_odd(style: InheritedStyle, name: str) -> bool:
    return values.choice(name, style.get(name, "nonzero"), ("nonzero", "evenodd")) == "evenodd"


def _stroke(style: InheritedStyle, paint: Paint | None) -> Stroke | None:
    width = style.length("stroke-width", style.get("stroke-width", "1")) if paint else 0.0
    if not paint or width <= 0:
        return None
    pattern = values.split(style.get("stroke-dasharray", "none").replace("none", ""))
    dashes = tuple(style.length("stroke-dasharray", dash) for dash in pattern)
    if dashes and (min(dashes) < 0 or 0 < sum(dashes) < max(style.viewport) / 20_000):
        raise values.bad("stroke-dasharray", " ".join(pattern), "lengths that are long enough to print")
    cap = values.choice("stroke-linecap", style.get("stroke-linecap", "butt"), ("butt", "round", "square"))
    join = values.choice(
        "stroke-linejoin", style.get("stroke-linejoin", "miter"), ("miter", "round", "bevel")
    )
    offset = style.length("stroke-dashoffset", style.get("stroke-dashoffset", "0"))
    return Stroke(
        paint,
        width,
        cast(Literal["butt", "round", "square"], cap),
        cast(Literal["miter", "round", "bevel"], join),
        max(values.length("stroke-miterlimit", style.get("stroke-miterlimit", "4")), 1.0),
        dashes if any(dashes) else (),
        offset % (2 * sum(dashes)) if any(dashes) else 0.0,  # PDF allows no offset below zero
    )


def _paint(
    use: str, style: InheritedStyle, document: SvgDocument, extent: Callable[[], Box | None]
) -> Paint | None:
    text = style.get(use, "black" if use == "fill" else "none")
    reference = values.url(text)
    if reference and reference[1] and document.get(reference[0]) is None:
        text, reference = reference[1], None
    paint: Paint | None
    if reference:
        paint = _server(document.find(reference[0], use), style, document, extent())
    else:
        paint = None if text.strip().lower() == "none" else style.colour(use, text)
    alpha = paint.alpha * values.fraction(f"{use}-opacity", style.get(f"{use}-opacity", "1")) if paint else 0
    return paint._replace(alpha=alpha) if paint and alpha else None


def check_server(element: Element | None, where: Location | None) -> None:
    """Refuse the paints that Inkscape shows, and that a renderer would leave blank."""
    if element is not None and element.tag in _EDITORS_OWN:
        hint = "paint with a gradient or a pattern; in Inkscape, Edit > Make a Bitmap Copy keeps the look"
        summary = f"{_EDITORS_OWN[element.tag]} cannot be drawn"
        raise Problem(error("unsupported-svg", summary, where or location(element.get(AT)), hint))


def _server(element: Element, style: InheritedStyle, document: SvgDocument, box: Box | None) -> Paint | None:
    check_server(element, None)
    if element.tag == "pattern":
        raise NeedsBitmap("a pattern")
    if element.tag not in _GRADIENTS:
        raise BadValue(f"`{element.get('id')}` is not a gradient or a pattern", "paint with one, or a colour")
    chain = document.chain(element)
    given = {name: value for link_ in reversed(chain) for name, value in link_.items()}
    holder = next((link_ for link_ in chain if link_.find("stop") is not None), element)
    stops = _stops(holder, style, document.cascade)
    if len(stops) < 2:
        return stops[0][1] if stops else None
    if given.get("spreadMethod", "pad") != "pad":
        raise NeedsBitmap("a repeating gradient")
    if len({colour.alpha for _, colour in stops}) > 1:
        raise NeedsBitmap("a gradient that fades out")

    matrix = values.transform("gradientTransform", given.get("gradientTransform", ""))
    relative = given.get("gradientUnits") != "userSpaceOnUse"
    if relative and box:
        matrix = compose(values.unit_square(box), matrix)
    if magnification(matrix) < 1e-9:
        return None

    def at(name: str, default: str) -> float:
        text = given.get(name, default)
        return values.length(name, text, whole=1.0) if relative else style.length(name, text)

    points: tuple[float, ...]
    if element.tag == "linearGradient":
        points = (at("x1", "0%"), at("y1", "0%"), at("x2", "100%"), at("y2", "0%"))
        flat = points[:2] == points[2:]
    else:
        focus = (at("fx", given.get("cx", "50%")), at("fy", given.get("cy", "50%")), max(at("fr", "0%"), 0.0))
        points = (*focus, at("cx", "50%"), at("cy", "50%"), at("r", "50%"))
        flat = points[5] <= 0
    if flat:
        return stops[-1][1]
    # Every stop from 0 to 1 is given, so that no output has to pad the ends.
    if stops[0][0] > 0:
        stops.insert(0, (0.0, stops[0][1]))
    if stops[-1][0] < 1:
        stops.append((1.0, stops[-1][1]))
    opaque = tuple((offset, colour._replace(alpha=1.0)) for offset, colour in stops)
    return Gradient(points, opaque, matrix, stops[0][1].alpha)


def _stops(gradient: Element, around: InheritedStyle, cascade: Cascade) -> list[tuple[float, Colour]]:
    style = cascade.styled(gradient, around).style
    stops, reached = [], 0.0
    for element in gradient.findall("stop"):
        offset, colour = cascade.styled(element, style).stop
        reached = max(reached, offset)
        stops.append((reached, colour))
    return stops
