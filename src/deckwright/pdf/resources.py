"""The parts that operators call on, in a form that belongs to no one file.

Each is named after its content, so operators can be made in any process, kept in the cache, and put into any
file. `ObjectTable` gives them their numbers there.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.pdf.images import PdfImage
from deckwright.text.font import Font

BLENDS = "/B"  # starts the name of each resource that blends with what lies under it
NAME = re.compile(r"/[A-Z][0-9a-f]{32}")


class Form(NamedTuple):
    """Operators that are stored once, and called by name."""

    entries: str
    operators: str


class PlainObject(NamedTuple):
    """A dictionary that refers to nothing else."""

    kind: str  # such as `Shading`
    body: str


Resource = Form | PlainObject | PdfImage | Font


class ResourceLost(Exception):
    """The cache had some operators, but no longer has a resource that they call."""


class PdfResources:
    """Those that were made in this process, and those that the cache holds."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._made: dict[str, Resource] = {}
        self._images: dict[str, Callable[[], PdfImage]] = {}  # too large to keep, so they are made again

    def add(self, resource: Form | PlainObject | Font, blends: bool = False) -> str:
        """Its name."""
        if isinstance(resource, Font):
            letter, key = "F", key_of(resource.digest)
        else:
            letter, key = "X" if isinstance(resource, Form) else resource.kind[0], key_of(resource)
        name = (BLENDS if blends else f"/{letter}") + key
        if name not in self._made:
            self._made[name] = resource
            self._cache.write(name, resource)
        return name

    def add_image(self, recipe: object, make: Callable[[], PdfImage]) -> str:
        """`recipe` holds all that `make` depends on."""
        name = "/X" + key_of("image", recipe)
        if name not in self._images:
            self._images[name] = make
            self._cache.fill(name, make)
        return name

    def get(self, name: str) -> Resource:
        if name in self._images:
            return self._cache.get(name, self._images[name])
        resource: Resource | None = self._made.get(name) or self._cache.read(name)
        if resource is None:
            raise ResourceLost
        return resource
