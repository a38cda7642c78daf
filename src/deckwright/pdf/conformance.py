"""Turns a PDF file into the rules of PDF/X-1a:2003 that it breaks.

It shares no code with the writer. The rules come from application notes, not from the ISO text.
"""

import hashlib
import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from PIL import Image, ImageChops, ImageMath
from pypdf import PdfReader
from pypdf.errors import DependencyError, PyPdfError
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NameObject, StreamObject

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.geometry import Box

VERSION = "PDF/X-1a:2003"
REGISTRY = "http://www.color.org"
REGISTERED = re.compile(r"FOGRA\d\d|CGATS ?TR ?00\d|CGATS21[-_]\S+|JC[NSW]?20\d+|IFRA\d\d")

_PRESS_SPACES = ("/DeviceCMYK", "/DeviceGray", "/Pattern")
_SLACK = 0.002  # of ink, for numbers written to three places
_PICTURE_KEYS = ("/Width", "/Height", "/Filter", "/DecodeParms")
_STRING = re.compile(rb"\((?:\\.|[^\\()])*\)", re.DOTALL)
_RGB = re.compile(rb"\s(?:rg|RG)\b|/DeviceRGB\b|/RGB\b")
_INKS = re.compile(rb"\s[kK]\b")


class Fault(NamedTuple):
    """A rule that a file breaks, and how."""

    rule: str
    text: str


def faults(file: BinaryIO, ink_limit: float = 4.0, cache: Cache | None = None) -> list[Fault]:
    """`ink_limit` is the printer's own rule: the most of all four inks together, each from 0 to 1."""
    cache = cache or Cache()
    file.seek(0)
    try:
        pdf = PdfReader(file, strict=True)
        if pdf.is_encrypted:
            return [Fault("encryption", "the file is encrypted")]
        root = pdf.root_object
        found = [*_file(pdf, file), *_info(pdf), *_intent(root)]
        for number, page in enumerate(pdf.pages, 1):
            found += _page(page, number)
            contents = _get(page, "/Contents", ArrayObject())
            for stream in contents if isinstance(contents, ArrayObject) else [contents]:
                found += _content(stream.get_object(), ink_limit)
        for entry in _dictionaries(pdf):
            for rules in (_transparency, _fonts, _banned, _colour):
                found += rules(entry)
            found += _ink(entry, ink_limit, cache)
            if _get(entry, "/Subtype") == "/Form" or _get(entry, "/PatternType") == 1:
                found += _content(entry, ink_limit)
    except DependencyError:  # only decrypting needs a further library
        return [Fault("encryption", "the file is encrypted")]
    except (PyPdfError, ValueError, OSError) as fault:
        return [Fault("syntax", f"the file cannot be read: {fault}")]
    return list(dict.fromkeys(found))


Entry = Any  # a PDF dictionary, or a stream


def _get(entry: Entry, key: str, default: Any = None) -> Any:
    """The value itself, where the entry only refers to it."""
    return entry[key] if key in entry else default  # noqa: SIM401


def _dictionaries(pdf: PdfReader) -> Iterator[Entry]:
    """Every dictionary in the file, wherever it hangs."""
    numbers = [(number, generation) for generation, table in pdf.xref.items() for number in table if number]
    for number, generation in [*numbers, *((number, 0) for number in pdf.xref_objStm)]:
        waiting: list[Any] = [IndirectObject(number, generation, pdf).get_object()]
        if isinstance(waiting[0], StreamObject):  # or the reader would come to hold every picture
            pdf.resolved_objects.pop((generation, number), None)
        while waiting:
            item = waiting.pop()
            if isinstance(item, DictionaryObject):
                yield item
                waiting += item.values()
            elif isinstance(item, ArrayObject):
                waiting += item


def _file(pdf: Any, file: BinaryIO) -> Iterator[Fault]:
    if max(pdf.pdf_header.removeprefix("%PDF-"), _get(pdf.root_object, "/Version", "/")[1:]) > "1.4":
        yield Fault("version", "the file is of a version later than PDF 1.4")
    file.seek(max(file.seek(0, os.SEEK_END) - 100, 0))
    start = re.search(rb"startxref\s+(\d+)\s+%%EOF\s*$", file.read())
    file.seek(int(start[1]) if start else 0)
    if file.read(4) != b"xref":
        yield Fault("xref", "the file has no classic cross-reference table")
    if len(_get(pdf.trailer, "/ID", ())) != 2:
        yield Fault("id", "the trailer has no /ID")


def _info(pdf: Any) -> Iterator[Fault]:
    info = _get(pdf.trailer, "/Info", {})
    if str(_get(info, "/GTS_PDFXVersion")) != VERSION:
        yield Fault("info", f"/GTS_PDFXVersion is not {VERSION}")
    for key in ("/Title", "/CreationDate", "/ModDate"):
        if not str(_get(info, key, "")):
            yield Fault("info", f"there is no {key}")
    trapped = _get(info, "/Trapped")
    if not isinstance(trapped, NameObject) or str(trapped) not in ("/True", "/False"):
        yield Fault("info", "/Trapped is not the name /True or /False")


def _intent(root: Any) -> Iterator[Fault]:
    intents = [it.get_object() for it in _get(root, "/OutputIntents", ())]
    intents = [intent for intent in intents if _get(intent, "/S") == "/GTS_PDFX"]
    if len(intents) != 1:
        yield Fault("intent", f"there are {len(intents)} PDF/X output intents, not one")
        return
    intent = intents[0]
    for key in ("/OutputConditionIdentifier", "/Info"):
        if not str(_get(intent, key, "")):
            yield Fault("intent", f"the output intent has no {key}")
    if "/DestOutputProfile" in intent:
        header = (profile := intent["/DestOutputProfile"]).get_data()[:20]
        if header[8:9] != b"\2" or header[12:] != b"prtrCMYK" or _get(profile, "/N") != 4:
            yield Fault("intent", "the profile is not a CMYK output profile of ICC version 2")
    elif _get(intent, "/RegistryName") != REGISTRY or not REGISTERED.fullmatch(
        str(_get(intent, "/OutputConditionIdentifier"))
    ):
        yield Fault("intent", "the output intent has neither a profile nor a registered condition")


def _page(page: Any, number: int) -> Iterator[Fault]:
    if "/TrimBox" not in page or "/ArtBox" in page:
        yield Fault("boxes", f"page {number} must have a TrimBox and no ArtBox")
        return
    trim = _box(page["/TrimBox"])
    bleed = _box(_get(page, "/BleedBox", trim))
    if not (_box(page["/MediaBox"]).contains(bleed) and bleed.contains(trim)):
        yield Fault("boxes", f"page {number} does not have its trim within its bleed within its media")
    for annotation in _get(page, "/Annots", ()):
        if _box(annotation.get_object()["/Rect"]).overlap(bleed):
            yield Fault("annotation", f"page {number} has an annotation on the printed area")


def _box(numbers: Iterable[Any]) -> Box:
    return Box(*map(float, numbers))


def _content(stream: Any, ink_limit: float) -> Iterator[Fault]:
    """Only colours are looked for, which is far quicker than parsing every operator."""
    if not isinstance(stream, StreamObject):
        raise ValueError("a page's content is not a stream")
    operators = _STRING.sub(b" ", stream.get_data())
    if _RGB.search(operators):
        yield Fault("colour", "something is painted in RGB")
    for operator in _INKS.finditer(operators):
        inks = operators[max(operator.start() - 80, 0) : operator.start()].split()[-4:]
        yield from _too_heavy(sum(map(float, inks)), ink_limit, "a colour")


def _colour(entry: Entry) -> Iterator[Fault]:
    given = _get(entry, "/ColorSpace")
    if given is not None:
        spaces = given.values() if isinstance(given, DictionaryObject) else [given]
        for space in spaces:
            if (family := _base(space)) not in _PRESS_SPACES:
                yield Fault("colour", f"the colour space {family} is not CMYK, grey or spot")


def _base(space: Any) -> str:
    """The family in which a colour space's colours end up."""
    if not isinstance(space := space.get_object(), ArrayObject):
        return str(space)
    inner = {"/Indexed": 1, "/Pattern": 1, "/Separation": 2, "/DeviceN": 2}.get(str(space[0]), len(space))
    return _base(space[inner]) if inner < len(space) else str(space[0])


def _transparency(entry: Entry) -> Iterator[Fault]:
    if _get(entry, "/SMask", "/None") != "/None":
        yield Fault("transparency", "there is a soft mask")
    if any(_get(entry, key, 1) != 1 for key in ("/ca", "/CA")):
        yield Fault("transparency", "there is an alpha below 1")
    if _get(entry, "/BM", "/Normal") not in ("/Normal", "/Compatible"):
        yield Fault("transparency", "there is a blend mode")
    if _get(entry, "/S") == "/Transparency":
        yield Fault("transparency", "there is a transparency group")


def _fonts(entry: Entry) -> Iterator[Fault]:
    if _get(entry, "/Type") == "/Font" and _get(entry, "/Subtype") not in ("/Type0", "/Type3"):
        descriptor = _get(entry, "/FontDescriptor", {})
        if not any(key in descriptor for key in ("/FontFile", "/FontFile2", "/FontFile3")):
            yield Fault("fonts", f"the font {_get(entry, '/BaseFont')} is not embedded")


def _banned(entry: Entry) -> Iterator[Fault]:
    if any(key in entry for key in ("/OpenAction", "/AA", "/A", "/JS", "/JavaScript")):
        yield Fault("action", "there is an action or a script")
    if "/EF" in entry or "/EmbeddedFiles" in entry:
        yield Fault("attachment", "there is an embedded file")
    if _get(entry, "/Type") == "/ObjStm":
        yield Fault("xref", "there is an object stream")
    filters = _get(entry, "/Filter")
    for name in filters if isinstance(filters, ArrayObject) else [filters]:
        if str(name) in ("/LZWDecode", "/JPXDecode", "/JBIG2Decode"):
            yield Fault("compression", f"a stream is packed with {name}")
    if _get(entry, "/BitsPerComponent", 8) > 8 and "/Width" in entry:
        yield Fault("depth", "an image has more than 8 bits a channel")


def _ink(entry: Entry, limit: float, cache: Cache) -> Iterator[Fault]:
    for end in (_get(entry, "/C0"), _get(entry, "/C1")):
        if isinstance(end, ArrayObject) and len(end) == 4:
            yield from _too_heavy(sum(float(ink) for ink in end), limit, "a gradient")
    if (
        _get(entry, "/Subtype") == "/Image"
        and _get(entry, "/ColorSpace") == "/DeviceCMYK"
        and not any(_banned(entry))
    ):
        packed = StreamObject.get_data(entry)  # as it lies in the file
        key = key_of(
            "most ink", limit, hashlib.sha256(packed).digest(), *(_get(entry, it) for it in _PICTURE_KEYS)
        )
        yield from _too_heavy(
            cache.get(key, lambda: _most_ink(_inks(entry, packed), limit)), limit, "an image"
        )


def _inks(image: Entry, packed: bytes) -> Image.Image:
    """Pillow unpacks them where it can, since pypdf is slow at it."""
    size = int(image["/Width"]), int(image["/Height"])
    if _get(image, "/Filter") == "/DCTDecode":  # Pillow takes any such file for Photoshop's, which inverts
        return ImageChops.invert(Image.open(io.BytesIO(packed)))
    if (
        _get(image, "/Filter") == "/FlateDecode"
        and _get(image, "/DecodeParms", {}).get("/Predictor", 1) >= 10
    ):
        return Image.frombytes("CMYK", size, packed, "zip", "CMYK")
    return Image.frombytes("CMYK", size, image.get_data())


def _most_ink(inks: Image.Image, limit: float) -> float:
    """Exact where it passes the limit."""
    plates = dict(zip("cmyk", inks.split(), strict=True))
    first, second = (ImageChops.add(plates[one], plates[other], 2) for one, other in ("cm", "yk"))
    mean: Any = ImageChops.add(first, second, 2)  # quick, and at most one level low
    if (bound := 4 * (int(mean.getextrema()[1]) + 1) / 255) <= limit:
        return bound
    total = ImageMath.lambda_eval(lambda of: of["c"] + of["m"] + of["y"] + of["k"], **plates)
    return float(total.getextrema()[1] / 255)


def _too_heavy(total: float, limit: float, what: str) -> Iterator[Fault]:
    if total > limit + _SLACK:
        yield Fault("ink", f"{what} has {total:.0%} ink, above {limit:.0%}")
