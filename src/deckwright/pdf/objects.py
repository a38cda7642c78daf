"""Turns PDF syntax into numbered objects of a ReportLab document, each stored once."""

import re
import zlib
from collections.abc import Iterable
from functools import partial

from deckwright.pdf.reportlab_internals import OpenCanvas, RawObject

_NAME = re.compile(r"/[A-Z]\d+")


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def precise(values: Iterable[float]) -> str:
    """For matrices and whatever else a later scale may magnify."""
    return " ".join([f"{value:.7f}".rstrip("0").rstrip(".") for value in values])


def stream(entries: str, data: bytes, encoding: str = "") -> bytes:
    """A stream object. `data` is deflated, unless `encoding` says how it is already packed."""
    if not encoding:  # most streams are short, and setting up a full window would take longer than using it
        window = min(max(len(data).bit_length(), 9), zlib.MAX_WBITS)
        packer = zlib.compressobj(4, wbits=window, memLevel=window - 7)
        data = packer.compress(data) + packer.flush()
    head = f"<<{entries}{encoding or '/Filter/FlateDecode'}/Length {len(data)}>>stream\n"
    return b"%b%b\nendstream" % (head.encode(), data)


class ObjectTable:
    """Operators call a resource by a letter and its object's number, so they tell what they need."""

    def __init__(self, canvas: OpenCanvas) -> None:
        self._canvas = canvas
        self._numbers: dict[bytes, int] = {}
        self._kinds: dict[str, str] = {}
        self._resources: dict[frozenset[str], int] = {}

    def add(self, body: bytes | str) -> int:
        body = body.encode() if isinstance(body, str) else body
        return self._numbers.get(body) or self._numbers.setdefault(body, self.reserve(RawObject(body)))

    def reserve(self, raw: RawObject) -> int:
        return self._canvas.reserve(raw)

    def name(self, kind: str, index: int, letter: str = "") -> str:
        """What operators call an object, of a kind such as `Font` or `XObject`."""
        name = f"/{letter or kind[0]}{index}"
        self._kinds[name] = kind
        return name

    def form(self, operators: str, box: tuple[float, ...], entries: str = "") -> int:
        names = frozenset(_NAME.findall(operators))
        if names not in self._resources:
            self._resources[names] = self.add(self._dictionary(names))
        head = f"/Subtype/Form/BBox[{numbers(box)}]/Resources {self._resources[names]} 0 R{entries}"
        return self.add(stream(head, operators.encode()))

    def finish(self) -> bytes:
        return self._canvas.finish(partial(stream, ""), self._numbers)

    def _dictionary(self, names: Iterable[str]) -> str:
        kinds: dict[str, str] = {}
        for name in sorted(names):
            kind = self._kinds[name]
            kinds[kind] = f"{kinds.get(kind, '')}{name} {name[2:]} 0 R"
        return "<<" + "".join(f"/{kind}<<{entries}>>" for kind, entries in kinds.items()) + ">>"
