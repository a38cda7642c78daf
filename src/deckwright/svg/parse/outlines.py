"""Turns SVG shapes into outlines, with CairoSVG. All knowledge of CairoSVG's internals is here."""

import math
import re
from types import SimpleNamespace

import deckwright.display.cairo  # noqa: F401  (says how to get cairo, before CairoSVG fails without it)

# isort: split
from cairosvg.surface import TAGS

from deckwright.geometry import IDENTITY, Outline, Segment, apply, compose, rotation, scaling, translation
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.parse.values import LARGEST, NUMBER, bad, split

_BY_DATA = ("path", "polygon", "polyline")
_LENGTHS = {
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
}
_ARITY = {"m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4}
_GAP = r"[\s,]*"
_ARC = re.compile(rf"{_GAP}((?>{NUMBER}))" * 3 + rf"{_GAP}([01])" * 2 + rf"{_GAP}((?>{NUMBER}))" * 2)
_NUMBER = re.compile(NUMBER)
_COMMAND = re.compile(r"([mlthvcsqaz])", re.IGNORECASE)


class Outlines:
    """Gives each shape's outline. Paths with the same data share one."""

    def __init__(self) -> None:
        self._known: dict[object, Outline] = {}

    def of(self, node: StyledElement) -> Outline:
        key = (node.tag, node.get("d"), node.get("points")) if node.tag in _BY_DATA else node
        if key not in self._known:
            self._known[key] = _outline(node)
        return self._known[key]


def _outline(node: StyledElement) -> Outline:
    if node.tag == "path":
        return _path("d", node.get("d", ""))
    if node.tag in _BY_DATA:
        points = node.get("points", "").strip()
        return _path("points", points and f"M{points}{'z' if node.tag == 'polygon' else ''}")
    radii = {"rx": node.length("rx", node.length("ry")), "ry": node.length("ry", node.length("rx"))}
    if node.tag == "rect":
        # CairoSVG's own corners are lopsided: their control points are not on a circle's.
        box = node.box()
        rx, ry = min(abs(radii["rx"]), box.width / 2), min(abs(radii["ry"]), box.height / 2)
        return box.outline(rx, ry) if box.width and box.height else ()
    lengths = {name: radii.get(name, node.length(name)) for name in _LENGTHS[node.tag]}
    for name in ("r", "rx", "ry"):
        if lengths.get(name, 0) < 0:
            raise bad(name, node.get(name, ""), "a radius of 0 or more")
    return _draw(node.tag, {name: repr(value) for name, value in lengths.items()})


def _path(name: str, data: str) -> Outline:
    """Checked and respelt first: CairoSVG reads `1+2` as 0, and stops at a fault without a word."""
    before, *parts = _COMMAND.split(data)
    fault = bad(name, data, "path data that starts with M, with the right count of numbers after each letter")
    if before.strip() not in ("", "none") or (parts and parts[0] not in "mM"):
        raise fault
    commands = []
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        if letter in "aA":
            groups = [(rx.lstrip("-"), ry.lstrip("-"), *rest) for rx, ry, *rest in _ARC.findall(text)]
            whole = groups and not split(_ARC.sub("", text))
        elif letter in "zZ":
            groups, whole = [()], not split(text)
        else:
            numbers, arity = _NUMBER.findall(text), _ARITY[letter.lower()]
            groups = [tuple(numbers[start : start + arity]) for start in range(0, len(numbers), arity)]
            whole = numbers and len(numbers) % arity == 0 and not split(_NUMBER.sub("", text))
        if not whole or any(abs(float(number)) > LARGEST for group in groups for number in group):
            raise fault
        for group in groups:
            commands.append(letter + " ".join(group))
            letter = {"M": "L", "m": "l"}.get(letter, letter)
    return _draw("path", {"d": "".join(commands)}) if commands else ()


class _Element(dict[str, str]):
    """CairoSVG notes a shape's corners on its element."""


def _draw(tag: str, attributes: dict[str, str]) -> Outline:
    context = _PathRecorder()
    TAGS[tag](SimpleNamespace(context=context), _Element(attributes))
    segments = context.segments
    return tuple(segments[:-1] if segments and segments[-1][0] == "M" else segments)


class _PathRecorder:
    """The part of a cairo context that CairoSVG's shapes use. It keeps their paths at full precision."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []
        self._matrix = self._saved = IDENTITY
        self._start = self._point = (0.0, 0.0)

    def has_current_point(self) -> bool:
        return False

    def new_sub_path(self) -> None:
        """Each shape has a context of its own, so there is never a path to end."""

    def set_tolerance(self, _: float) -> None:
        """Arcs are always drawn in quarter turns, true to three parts in ten thousand."""

    def save(self) -> None:
        self._saved = self._matrix

    def restore(self) -> None:
        self._matrix = self._saved

    def translate(self, x: float, y: float) -> None:
        self._matrix = compose(self._matrix, translation(x, y))

    def rotate(self, radians: float) -> None:
        self._matrix = compose(self._matrix, rotation(math.degrees(radians)))

    def scale(self, x: float, y: float) -> None:
        self._matrix = compose(self._matrix, scaling(x, y))

    def move_to(self, x: float, y: float) -> None:
        if self.segments and self.segments[-1][0] == "M":
            self.segments.pop()
        self._start = self._point = (x, y)
        self.segments.append(("M", (x, y)))

    def line_to(self, x: float, y: float) -> None:
        self._add("L", (x, y))

    def curve_to(self, *points: float) -> None:
        self._add("C", points)

    def rel_move_to(self, x: float, y: float) -> None:
        self.move_to(*self._absolute((x, y)))

    def rel_line_to(self, x: float, y: float) -> None:
        self._add("L", self._absolute((x, y)))

    def rel_curve_to(self, *points: float) -> None:
        self._add("C", self._absolute(points))

    def close_path(self) -> None:
        self.segments.append(("Z", ()))
        self._point = self._start

    def arc(self, x: float, y: float, radius: float, start: float, end: float) -> None:
        self._arc(x, y, radius, start, end - start + math.tau * (end < start))

    def arc_negative(self, x: float, y: float, radius: float, start: float, end: float) -> None:
        self._arc(x, y, radius, start, end - start - math.tau * (end > start))

    def _arc(self, x: float, y: float, radius: float, start: float, sweep: float) -> None:
        def at(angle: float, ahead: float = 0.0) -> tuple[float, float]:
            cos, sin = math.cos(angle) * radius, math.sin(angle) * radius
            return apply(self._matrix, x + cos - ahead * sin, y + sin + ahead * cos)

        if not self.segments:
            self.move_to(*at(start))
        pieces = math.ceil(abs(sweep) / (math.tau / 4) - 1e-9)
        for piece in range(pieces):
            step = sweep / pieces
            begin, reach = start + piece * step, 4 / 3 * math.tan(step / 4)
            self._add("C", (*at(begin, reach), *at(begin + step, -reach), *at(begin + step)))

    def _absolute(self, points: tuple[float, ...]) -> tuple[float, ...]:
        return tuple([value + self._point[index % 2] for index, value in enumerate(points)])

    def _add(self, verb: str, points: tuple[float, ...]) -> None:
        if self.segments[-1][0] == "Z":
            self.move_to(*self._start)
        self.segments.append((verb, points))
        self._point = (points[-2], points[-1])
