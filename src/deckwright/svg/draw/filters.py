"""Turns a `<filter>` into one that resvg draws as editors do."""

import math
from xml.etree.ElementTree import Element

from deckwright import limits
from deckwright.findings import Location, Problem, error
from deckwright.geometry import Matrix, magnification, scaling
from deckwright.svg.parse import values

_LIGHTS = ("feDiffuseLighting", "feSpecularLighting")
_UNREAD = ("BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint")
_INKSCAPE = ("{http://www.inkscape.org/", "{http://sodipodi.sourceforge.net/")
_MAP = "deckwright-map"
_OCTAVES = 12  # of noise. Each is half as strong as the last, so more would change no colour
_SMALL_RADIUS = 10  # pixels
_STEP_WORK = 20
_LARGE_CARD = 1000  # pixels along an element whose size is not known


def from_inkscape(*elements: Element) -> bool:
    return any(name.startswith(_INKSCAPE) for element in elements for name in element.attrib)


def mend(filter_: Element, matrix: Matrix, inkscape: bool, where: Location | None) -> None:
    """`matrix` leads from the space of the filtered element to pixels."""
    results: set[str] = set()
    previous = "SourceGraphic"
    steps = []
    for number, step in enumerate(one for one in filter_ if one.tag.startswith("fe")):
        inputs = {part.get(name) for part in step.iter() for name in ("in", "in2")}
        for name in _UNREAD:
            if name in inputs and name not in results:
                hint = "use a blend mode in place of the filter, or export that part as a PNG"
                raise Problem(error("unsupported-svg", f"a filter cannot read `{name}`", where, hint))
        if filter_.get("primitiveUnits") != "objectBoundingBox":
            _turn(step, matrix)
        if step.tag in _LIGHTS:
            # resvg measures slopes by the pixel, so a relief would flatten as the resolution rises.
            height = values.length("surfaceScale", step.get("surfaceScale", "1"))
            step.set("surfaceScale", f"{height * magnification(matrix):.6g}")
        elif step.tag == "feDisplacementMap":
            if filter_.get("primitiveUnits") == "objectBoundingBox":
                summary = "a displacement cannot be measured in `objectBoundingBox` units"
                raise Problem(error("unsupported-svg", summary, where, "export that part as a PNG"))
            for name in ("in", "in2"):
                if step.get(name) not in (*results, "SourceGraphic", "SourceAlpha"):
                    step.set(name, previous)
            steps.append(_displacement(step))
        elif step.tag == "feTurbulence":
            octaves = values.length("numOctaves", step.get("numOctaves", "1"))
            step.set("numOctaves", str(min(int(octaves), _OCTAVES)))
        elif step.tag == "feMorphology" and filter_.get("primitiveUnits") != "objectBoundingBox":
            steps += _sideways_first(step, matrix)
        previous = step.attrib.setdefault("result", f"deckwright-{number}")
        results.add(previous)
        steps.append(step)
        if inkscape and step.tag == "feSpecularLighting":
            steps += _dimmed(step)
    filter_[:] = steps
    relative = filter_.get("primitiveUnits") == "objectBoundingBox"
    if sum(_work(step, scaling(_LARGE_CARD) if relative else matrix) for step in steps) > limits.FILTER_WORK:
        summary = f"this filter reads more than {limits.FILTER_WORK:,} pixels for each one that it draws"
        hint = "give it a smaller radius or fewer steps, or export that part as a PNG"
        raise Problem(error("limit", summary, where, hint))


def _radii(step: Element, matrix: Matrix) -> tuple[float, float]:
    """Of a morphology, in pixels."""
    radii = [values.length("radius", text) for text in values.split(step.get("radius", ""))] or [0.0]
    return abs(radii[0]) * math.hypot(matrix[0], matrix[2]), abs(radii[-1]) * math.hypot(matrix[1], matrix[3])


def _sideways_first(step: Element, matrix: Matrix) -> list[Element]:
    """resvg searches a whole square around each pixel. A row and then a column find the same far sooner."""
    if min(_radii(step, matrix)) <= _SMALL_RADIUS:
        return []
    radii, thin = values.split(step.attrib["radius"]), f"{0.1 / magnification(matrix):.6g}"
    given = {name: value for name, value in step.items() if name in ("in", "operator")}
    first = _beside(step, step.tag, given | {"radius": f"{radii[0]} {thin}", "result": _MAP})
    step.attrib.update({"in": _MAP, "radius": f"{thin} {radii[-1]}"})
    return [first]


def _work(step: Element, matrix: Matrix) -> float:
    """How many pixels a step reads for each that it draws, or as much other work."""
    if step.tag == "feMorphology":
        return math.prod(2 * max(math.ceil(radius), 1) for radius in _radii(step, matrix))
    if step.tag == "feConvolveMatrix":
        return _STEP_WORK + 2 * len(values.split(step.get("kernelMatrix", "")))
    return _STEP_WORK * (max(int(step.attrib["numOctaves"]), 1) if step.tag == "feTurbulence" else 1)


def _turn(step: Element, matrix: Matrix) -> None:
    """resvg filters along the page, so a shadow or a light would not turn or flip with its element."""
    a, b, c, d = matrix[:4]
    across, down = math.hypot(a, c), math.hypot(b, d)
    if (not b and not c and min(a, d) > 0) or not (across and down):
        return
    if step.tag in ("feOffset", "feDropShadow"):
        usual = "0" if step.tag == "feOffset" else "2"
        x, y = (values.length(name, step.get(name, usual)) for name in ("dx", "dy"))
        step.attrib.update(dx=f"{(a * x + c * y) / across:.6g}", dy=f"{(b * x + d * y) / down:.6g}")
    for name in ("stdDeviation", "radius"):
        if len(pair := values.split(step.get(name, ""))) == 2:
            x, y = (values.length(name, text) for text in pair)
            step.set(name, f"{math.hypot(a * x, c * y) / across:.6g} {math.hypot(b * x, d * y) / down:.6g}")
    for light in step.iter("feDistantLight"):
        angle = math.radians(values.length("azimuth", light.get("azimuth", "0")))
        x, y = math.cos(angle), math.sin(angle)
        light.set("azimuth", f"{math.degrees(math.atan2(b * x + d * y, a * x + c * y)):.6g}")


def _displacement(step: Element) -> Element:
    """resvg squares the scale, and reads a translucent map too dark. Gives the opaque map to read instead."""
    scale = values.length("scale", step.get("scale", "0"))
    sign, offset = (-1, 1) if scale < 0 else (1, 0)
    rows = [
        " ".join([*(str(sign * (channel == step.get(axis, "A"))) for channel in "RGBA"), str(offset)])
        for axis in ("xChannelSelector", "yChannelSelector")
    ]
    opaque = _opaque(step, step.attrib["in2"], [*rows, "0 0 0 0 0"])
    step.attrib.update(
        in2=_MAP, xChannelSelector="R", yChannelSelector="G", scale=f"{math.sqrt(abs(scale)):.6g}"
    )
    return opaque


def _dimmed(light: Element) -> list[Element]:
    """Inkscape multiplies a highlight's colour by its opacity once more than browsers and resvg do."""
    name = light.attrib["result"]
    product = {"in": name, "in2": _MAP, "operator": "arithmetic", "k1": "1", "result": name}
    return [_opaque(light, name, ["0 0 0 1 0"] * 3), _beside(light, "feComposite", product)]


def _opaque(step: Element, source: str, rows: list[str]) -> Element:
    matrix = " ".join([*rows, "0 0 0 0 1"])
    return _beside(step, "feColorMatrix", {"in": source, "values": matrix, "result": _MAP})


def _beside(step: Element, tag: str, attributes: dict[str, str]) -> Element:
    """A new step in the colour space of another."""
    space = {name: value for name, value in step.items() if name == "color-interpolation-filters"}
    return Element(tag, space | attributes)
