"""Turns a PDF file into the rules of PDF/X-1a:2003 that it breaks.

It shares no code with the writer. The rules come from application notes, not from the ISO text.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, BinaryIO, NamedTuple

import pikepdf
from PIL import Image, ImageChops, ImageMath

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache

VERSION = "PDF/X-1a:2003"
REGISTRY = "http://www.color.org"
REGISTERED = re.compile(r"FOGRA\d\d|CGATS ?TR ?00\d|CGATS21[-_]\S+|JC[NSW]?20\d+|IFRA\d\d")

_PRESS_SPACES = ("/DeviceCMYK", "/DeviceGray", "/Pattern")
_SLACK = 0.002  # of ink, for numbers written to three places


class Fault(NamedTuple):
    """A rule that a file breaks, and how."""

    rule: str
    text: str


def faults(file: BinaryIO, ink_limit: float = 4.0, cache: Cache | None = None) -> list[Fault]:
    """`ink_limit` is the printer's own rule: the most of all four inks together, each from 0 to 1."""
    cache = cache or Cache()
    file.seek(0)
    try:
        with pikepdf.open(file, attempt_recovery=False) as pdf:
            found = [*_file(pdf, file), *_info(pdf), *_intent(pdf.Root)]
            for number, page in enumerate(pdf.pages, 1):
                found += _page(page.obj, number)
                found += _content(page, ink_limit)
            for entry in _dictionaries(pdf.objects):
                for rules in (_transparency, _fonts, _banned, _colour):
                    found += rules(entry)
                found += _ink(entry, ink_limit, cache)
                if entry.get("/Subtype") == "/Form" or entry.get("/PatternType") == 1:
                    found += _content(entry["stream"], ink_limit)
            found += [Fault("syntax", str(warning)) for warning in pdf.get_warnings()]
    except pikepdf.PasswordError:
        return [Fault("encryption", "the file is encrypted")]
    except (pikepdf.PdfError, ValueError) as fault:
        return [Fault("syntax", f"the file cannot be read: {fault}")]
    return list(dict.fromkeys(found))


Entry = dict[str, Any]  # a PDF dictionary; a stream's has the stream itself under "stream"


def _dictionaries(objects: Iterable[Any]) -> Iterator[Entry]:
    """Every dictionary in the file, wherever it hangs."""
    waiting = list(objects)
    while waiting:
        item = waiting.pop()
        if isinstance(item, pikepdf.Array):
            children = list(item)
        elif isinstance(item, pikepdf.Dictionary | pikepdf.Stream):
            entry = dict(item.items())
            children = list(entry.values())
            yield entry | {"stream": item} if isinstance(item, pikepdf.Stream) else entry
        else:
            continue
        waiting += [
            child for child in children if isinstance(child, pikepdf.Object) and not child.is_indirect
        ]


def _file(pdf: Any, file: BinaryIO) -> Iterator[Fault]:
    if max(pdf.pdf_version, str(pdf.Root.get("/Version", "/"))[1:]) > "1.4":
        yield Fault("version", "the file is of a version later than PDF 1.4")
    file.seek(max(file.seek(0, os.SEEK_END) - 100, 0))
    start = re.search(rb"startxref\s+(\d+)\s+%%EOF\s*$", file.read())
    file.seek(int(start[1]) if start else 0)
    if file.read(4) != b"xref":
        yield Fault("xref", "the file has no classic cross-reference table")
    if len(pdf.trailer.get("/ID", ())) != 2:
        yield Fault("id", "the trailer has no /ID")
    if pdf.is_encrypted:
        yield Fault("encryption", "the file is encrypted")


def _info(pdf: Any) -> Iterator[Fault]:
    info = pdf.trailer.get("/Info", {})
    if str(info.get("/GTS_PDFXVersion")) != VERSION:
        yield Fault("info", f"/GTS_PDFXVersion is not {VERSION}")
    for key in ("/Title", "/CreationDate", "/ModDate"):
        if not str(info.get(key, "")):
            yield Fault("info", f"there is no {key}")
    trapped = info.get("/Trapped")
    if not isinstance(trapped, pikepdf.Name) or str(trapped) not in ("/True", "/False"):
        yield Fault("info", "/Trapped is not the name /True or /False")


def _intent(root: Any) -> Iterator[Fault]:
    intents = [intent for intent in root.get("/OutputIntents", ()) if intent.get("/S") == "/GTS_PDFX"]
    if len(intents) != 1:
        yield Fault("intent", f"there are {len(intents)} PDF/X output intents, not one")
        return
    intent = intents[0]
    for key in ("/OutputConditionIdentifier", "/Info"):
        if not str(intent.get(key, "")):
            yield Fault("intent", f"the output intent has no {key}")
    if "/DestOutputProfile" in intent:
        header = intent.DestOutputProfile.read_bytes()[:20]
        if header[8:9] != b"\2" or header[12:] != b"prtrCMYK" or intent.DestOutputProfile.get("/N") != 4:
            yield Fault("intent", "the profile is not a CMYK output profile of ICC version 2")
    elif intent.get("/RegistryName") != REGISTRY or not REGISTERED.fullmatch(
        str(intent.get("/OutputConditionIdentifier"))
    ):
        yield Fault("intent", "the output intent has neither a profile nor a registered condition")


def _page(page: Any, number: int) -> Iterator[Fault]:
    if "/TrimBox" not in page or "/ArtBox" in page:
        yield Fault("boxes", f"page {number} must have a TrimBox and no ArtBox")
        return
    media = pikepdf.Rectangle(pikepdf.Page(page).mediabox)
    trim = pikepdf.Rectangle(page.TrimBox)
    bleed = pikepdf.Rectangle(page.BleedBox) if "/BleedBox" in page else trim
    if not (trim <= bleed <= media):
        yield Fault("boxes", f"page {number} does not have its trim within its bleed within its media")
    for annotation in page.get("/Annots", ()):
        box = pikepdf.Rectangle(annotation.Rect)
        if box.llx < bleed.urx and box.urx > bleed.llx and box.lly < bleed.ury and box.ury > bleed.lly:
            yield Fault("annotation", f"page {number} has an annotation on the printed area")


def _content(stream: Any, ink_limit: float) -> Iterator[Fault]:
    for instruction in pikepdf.parse_content_stream(stream, "rg RG k K cs CS BI ID EI"):
        operator = str(instruction.operator)
        operands: Any = instruction.operands
        if isinstance(instruction, pikepdf.ContentStreamInlineImage):
            entry = dict(instruction.iimage.obj.items())
            yield from (*_colour(entry), *_banned(entry))
        elif operator in ("k", "K"):
            yield from _too_heavy(float(sum(operands)), ink_limit, "a colour")
        elif operator in ("rg", "RG") or operands[0] == "/DeviceRGB":
            yield Fault("colour", "something is painted in RGB")


def _colour(entry: Entry) -> Iterator[Fault]:
    given = entry.get("/ColorSpace")
    if given is not None:
        spaces = [space for _, space in given.items()] if isinstance(given, pikepdf.Dictionary) else [given]
        for space in spaces:
            if (family := _base(space)) not in _PRESS_SPACES:
                yield Fault("colour", f"the colour space {family} is not CMYK, grey or spot")


def _base(space: Any) -> str:
    """The family in which a colour space's colours end up."""
    if not isinstance(space, pikepdf.Array):
        return str(space)
    inner = {"/Indexed": 1, "/Pattern": 1, "/Separation": 2, "/DeviceN": 2}.get(str(space[0]), len(space))
    return _base(space[inner]) if inner < len(space) else str(space[0])


def _transparency(entry: Entry) -> Iterator[Fault]:
    if entry.get("/SMask", "/None") != "/None":
        yield Fault("transparency", "there is a soft mask")
    if any(entry.get(key, 1) != 1 for key in ("/ca", "/CA")):
        yield Fault("transparency", "there is an alpha below 1")
    if entry.get("/BM", "/Normal") not in ("/Normal", "/Compatible"):
        yield Fault("transparency", "there is a blend mode")
    if entry.get("/S") == "/Transparency":
        yield Fault("transparency", "there is a transparency group")


def _fonts(entry: Entry) -> Iterator[Fault]:
    if entry.get("/Type") == "/Font" and entry.get("/Subtype") not in ("/Type0", "/Type3"):
        descriptor = entry.get("/FontDescriptor", {})
        if not any(key in descriptor for key in ("/FontFile", "/FontFile2", "/FontFile3")):
            yield Fault("fonts", f"the font {entry.get('/BaseFont')} is not embedded")


def _banned(entry: Entry) -> Iterator[Fault]:
    if any(key in entry for key in ("/OpenAction", "/AA", "/A", "/JS", "/JavaScript")):
        yield Fault("action", "there is an action or a script")
    if "/EF" in entry or "/EmbeddedFiles" in entry:
        yield Fault("attachment", "there is an embedded file")
    if entry.get("/Type") == "/ObjStm":
        yield Fault("xref", "there is an object stream")
    filters = entry.get("/Filter")
    for name in filters if isinstance(filters, pikepdf.Array) else [filters]:
        if str(name) in ("/LZWDecode", "/JPXDecode", "/JBIG2Decode"):
            yield Fault("compression", f"a stream is packed with {name}")
    if entry.get("/BitsPerComponent", 8) > 8 and "/Width" in entry:
        yield Fault("depth", "an image has more than 8 bits a channel")


def _ink(entry: Entry, limit: float, cache: Cache) -> Iterator[Fault]:
    for end in (entry.get("/C0"), entry.get("/C1")):
        if isinstance(end, pikepdf.Array) and len(end) == 4:
            yield from _too_heavy(sum(float(ink) for ink in end), limit, "a gradient")
    if (
        entry.get("/Subtype") == "/Image"
        and entry.get("/ColorSpace") == "/DeviceCMYK"
        and not any(_banned(entry))
    ):
        image = entry["stream"]
        key = key_of(
            "most ink", limit, image.stream_dict.unparse(), hashlib.sha256(image.read_raw_bytes()).digest()
        )
        yield from _too_heavy(cache.get(key, partial(_most_ink, image, limit)), limit, "an image")


def _most_ink(image: Any, limit: float) -> float:
    """Exact where it passes the limit."""
    size, pixels = (int(image.Width), int(image.Height)), image.read_bytes(pikepdf.StreamDecodeLevel.all)
    plates = dict(
        zip("cmyk", Image.frombuffer("CMYK", size, pixels, "raw", "CMYK", 0, 1).split(), strict=True)
    )
    first, second = (ImageChops.add(plates[one], plates[other], 2) for one, other in ("cm", "yk"))
    mean: Any = ImageChops.add(first, second, 2)  # quick, and at most one level low
    if (bound := 4 * (int(mean.getextrema()[1]) + 1) / 255) <= limit:
        return bound
    total = ImageMath.lambda_eval(lambda inks: inks["c"] + inks["m"] + inks["y"] + inks["k"], **plates)
    return float(total.getextrema()[1] / 255)


def _too_heavy(total: float, limit: float, what: str) -> Iterator[Fault]:
    if total > limit + _SLACK:
        yield Fault("ink", f"{what} has {total:.0%} ink, above {limit:.0%}")
