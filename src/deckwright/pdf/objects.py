"""Turns operators and their resources into the numbered objects of one file, each stored once."""

import hashlib
import re
from collections.abc import Iterable
from functools import partial
from typing import BinaryIO

from deckwright.pdf.fonts import RUN, EmbeddedFont
from deckwright.pdf.images import PdfImage
from deckwright.pdf.reportlab_internals import OpenCanvas, RawObject
from deckwright.pdf.resources import NAME, Form, PdfResources, PlainObject
from deckwright.pdf.spool import Spool
from deckwright.pdf.syntax import numbers, stream

_SHORT_NAME = re.compile(r"/[A-Z]\d+")


class ObjectTable:
    """In a file, operators call a resource by a letter and its object's number."""

    def __init__(self, canvas: OpenCanvas, resources: PdfResources) -> None:
        self._canvas, self._resources, self._spool = canvas, resources, Spool()
        self._numbers: dict[bytes, int] = {}  # by the digest of the object
        self._short_names: dict[str, str] = {}
        self._kinds: dict[str, str] = {}
        self._fonts: dict[str, tuple[EmbeddedFont, int]] = {}
        self._dictionaries: dict[frozenset[str], int] = {}

    def add(self, body: bytes | str) -> int:
        body = body.encode() if isinstance(body, str) else body
        digest = hashlib.sha256(body).digest()
        if digest not in self._numbers:
            self._numbers[digest] = self._canvas.reserve(RawObject(b"null"))
            self._spool.add(self._numbers[digest], body)
        return self._numbers[digest]

    def linked(self, operators: str) -> str:
        """The operators as this file has them, with all that they call put into it. Raises ResourceLost."""
        known = self._short_names
        operators = NAME.sub(lambda name: known.get(name[0]) or self._link(name[0]), operators)
        return RUN.sub(lambda run: self._fonts[run[1]][0].array(run[2]), operators)

    def name(self, kind: str, index: int, letter: str = "") -> str:
        """What linked operators call an object, of a kind such as `Font` or `XObject`."""
        name = f"/{letter or kind[0]}{index}"
        self._kinds[name] = kind
        return name

    def form(self, linked: str, box: Iterable[float]) -> int:
        return self._form(linked, f"/BBox[{numbers(box)}]")

    def save(self, file: BinaryIO) -> None:
        for font, index in self._fonts.values():
            self._spool.add(index, font.embedded(self.add).encode())
        self._spool.merge(self._canvas.finish(partial(stream, ""), self._numbers), file)

    def _link(self, name: str) -> str:
        resource = self._resources.get(name)
        if isinstance(resource, Form):
            short = self.name(
                "XObject", self._form(self.linked(resource.operators), resource.entries), name[1]
            )
        elif isinstance(resource, PlainObject):
            short = self.name(resource.kind, self.add(resource.body), name[1])
        elif isinstance(resource, PdfImage):
            short = self.name("XObject", self._image(resource))
        else:
            index = self._canvas.reserve(RawObject(b"null"))
            short = self.name("Font", index)
            self._fonts[short] = EmbeddedFont(resource), index
        self._short_names[name] = short
        return short

    def _image(self, image: PdfImage) -> int:
        mask = f"/SMask {self._image(image.mask)} 0 R" if image.mask else ""
        return self.add(stream(image.entries + mask, image.data, image.encoding))

    def _form(self, linked: str, entries: str) -> int:
        names = frozenset(_SHORT_NAME.findall(linked))
        if names not in self._dictionaries:
            self._dictionaries[names] = self.add(self._dictionary(names))
        return self.add(
            stream(f"/Subtype/Form{entries}/Resources {self._dictionaries[names]} 0 R", linked.encode())
        )

    def _dictionary(self, names: Iterable[str]) -> str:
        kinds: dict[str, str] = {}
        for name in sorted(names):
            kind = self._kinds[name]
            kinds[kind] = f"{kinds.get(kind, '')}{name} {name[2:]} 0 R"
        return "<<" + "".join(f"/{kind}<<{entries}>>" for kind, entries in kinds.items()) + ">>"
