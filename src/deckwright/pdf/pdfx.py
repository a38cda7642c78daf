"""Turns a CMYK document into PDF/X-1a:2003, or refuses to."""

import re
from collections.abc import Sequence
from typing import BinaryIO

from deckwright.cache.store import Cache
from deckwright.colour.cmyk import CmykPalette
from deckwright.colour.profile import Profile, profile_of
from deckwright.findings import Finding, Problem, error
from deckwright.game.model import Game
from deckwright.pdf.conformance import REGISTERED, REGISTRY, VERSION, faults
from deckwright.pdf.document import PdfDocument
from deckwright.pdf.syntax import stream
from deckwright.printers import DRIVETHRU_INK_LIMIT


def condition_of(game: Game, profile: Profile) -> str:
    """The name of the printing condition, which must be the one that the colours are converted for."""
    named, where = game.press.condition, game.where("press", "condition")
    if profile.condition:
        if named and re.sub(r"\W", "", named).upper() != profile.condition:
            summary = f"`condition` says {named}, but the colours are converted for {profile.condition}"
            hint = "name that condition's ICC file with `profile:`, or remove `condition`"
            raise Problem(error("bad-profile", summary, where, hint))
        return profile.condition
    if profile.version > 2 and not (named and REGISTERED.fullmatch(named)):
        summary = f"the profile is ICC version {profile.version}, and PDF/X-1a can hold only version 2"
        hint = "use a version 2 profile, or give its registered name, such as `condition: CGATS TR 001`"
        raise Problem(error("bad-profile", summary, game.where("press", "profile"), hint))
    return named or profile.description


def check_settings(game: Game) -> Sequence[Finding]:
    """The faults of a game's `press:` section."""
    try:
        condition_of(game, CmykPalette(game, profile_of(game)).profile)
    except Problem as problem:
        return problem.findings
    return ()


def save_as_pdfx(
    document: PdfDocument, profile: Profile, condition: str, file: BinaryIO, cache: Cache
) -> None:
    """Label the document and save it, then read it back. Raises Problem if it breaks a rule."""
    intent = f"/Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier{_text(condition)}"
    intent += f"/Info{_text(profile.description)}"
    if REGISTERED.fullmatch(condition):
        intent += f"/RegistryName({REGISTRY})"
    if profile.version <= 2:
        intent += f"/DestOutputProfile {document.objects.add(stream('/N 4', profile.data))} 0 R"
    document.canvas.declare_pdfx(VERSION, intent)
    document.save(file)
    if found := faults(file, DRIVETHRU_INK_LIMIT, cache):
        detail = "\n".join(f"{fault.rule}: {fault.text}" for fault in found[:10])
        hint = "this is a fault in Deckwright: please report it, with the layouts that cause it"
        raise Problem(
            error("not-pdfx", f"the file is not {VERSION}, so it was not written", hint=hint, detail=detail)
        )


def _text(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + re.sub(r"[\\()]", r"\\\g<0>", text) + ")"
    return f"<feff{text.encode('utf-16-be').hex()}>"
