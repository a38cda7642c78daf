"""Turns a game into one file for VirtualTabletop: its pieces, seats, rules and a button that sets it up."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from deckwright import printers
from deckwright.manual.book import Book, read_book
from deckwright.manual.figures import cover
from deckwright.manual.settings import Settings
from deckwright.manual.theme import ManualAssets
from deckwright.manual.tree import Figure, TablePlan, walk
from deckwright.rules.setup import maps
from deckwright.targets.shared.job import Job, NotApplicable
from deckwright.targets.shared.screen_images import ScreenImage, files_of, thumbnail
from deckwright.targets.vtt import controls, dealing, setup_button
from deckwright.targets.vtt.arrangement import arranged
from deckwright.targets.vtt.contents import Contents, card_ids
from deckwright.targets.vtt.dealing import Outcome
from deckwright.targets.vtt.piles import PilePlaces
from deckwright.targets.vtt.setup_button import LaidTable

_USUAL_SEATS = 6  # for a game that does not say how many play
_LARGEST_CARD, _SMALLEST_CARD = 164, 36  # pixels, on the longer side of the main deck's
_SHRINK = 0.97
_WORTH_REARRANGING = 1.15  # how much larger the pieces must become, for piles to leave the manual's rows


def write(job: Job) -> None:
    book = read_book(job.analysis, job.renderer) if job.game.manual else None
    assets = book.assets if book else ManualAssets(job.renderer, Settings(), [])
    outcomes = _outcomes(job)
    contents = Contents(job, assets, outcomes)
    scale, tables = _laid_out(job, contents, _plan(book), outcomes)
    furniture, setup = setup_button.merged(tables)
    pieces = contents.widgets(scale)
    pages, picture = controls.rule_pages(book) if book else [], thumbnail(assets, 600)

    files = files_of(job, [*_images(pieces), *pages, picture])
    addresses = {image: f"/{_asset_name(data)}" for image, data in files.items()}
    rules = controls.rules_html([addresses[page] for page in pages])
    help = controls.help_html(job.analysis, assets.settings.word)
    widgets = [*controls.controls(job.game.title, setup, rules, help), *furniture, *pieces]
    info = {
        "name": job.game.title,
        "image": picture,
        "description": cover.subtitle(assets),
        "players": ",".join(map(str, job.game.players)),
        "ruleText": rules,
        "helpText": help,
    }
    state = {widget["id"]: widget for widget in widgets}
    state["_meta"] = {"version": printers.VTT_FILE_VERSION, "info": info}
    text = json.dumps(_with_addresses(state, addresses), separators=(",", ":")).encode()
    if len(text) >= printers.VTT_MOST_BYTES:
        raise NotApplicable("the table is more than VirtualTabletop opens", "choose some cards with `--only`")
    with job.create(f"{job.game.id}.vtt") as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("0.json"), text, zipfile.ZIP_DEFLATED)
        for name, data in {_asset_name(data): data for data in files.values()}.items():
            archive.writestr(zipfile.ZipInfo(name), data)


def _outcomes(job: Job) -> list[Outcome]:
    """A part of the deck cannot be dealt as the whole is."""
    if job.partial or not job.game.play.setup:
        return [Outcome(players) for players in job.game.players or [0]]
    return [dealing.outcome(job.analysis, players, list(card_ids(job))) for players in job.analysis.ledgers]


def _plan(book: Book | None) -> TablePlan:
    """That of the manual's first picture of the table."""
    figures = (block for block in walk(book.manual.blocks) if isinstance(block, Figure)) if book else ()
    return next((figure.plan for figure in figures if figure.plan), TablePlan())


def _laid_out(
    job: Job, contents: Contents, plan: TablePlan, outcomes: Sequence[Outcome]
) -> tuple[float, list[LaidTable]]:
    """At the largest scale, in pixels to the point, at which every player count fits."""
    inventory, names = job.renderer.inventory, maps.names(job.analysis.rules)
    longest = max(inventory.card_cut.size)

    def tables(scale: float, strict: bool) -> list[LaidTable]:
        laid = []
        for outcome in reversed(outcomes):
            places = PilePlaces(inventory, contents, plan, outcome, scale)
            if not (zone := arranged(places, outcome.players or _USUAL_SEATS, names, strict)):
                return []
            laid.append(LaidTable(outcome, zone.widgets))
        return laid[::-1]

    scale, best = _LARGEST_CARD / longest, None
    while scale * longest >= _SMALLEST_CARD and not (best and best[0] > scale * _WORTH_REARRANGING):
        if laid := tables(scale, strict=True):
            return scale, laid
        if not best and (laid := tables(scale, strict=False)):
            best = scale, laid
        scale *= _SHRINK
    if best:
        return best
    hint = "it needs fewer seats, piles or boards, or a smaller map"
    raise NotApplicable("the game does not fit on VirtualTabletop's table", hint, "setup")


def _asset_name(data: bytes) -> str:
    """The server names a file by its checksum, read as a signed number, and its size."""
    checksum = int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)
    return f"assets/{checksum}_{len(data)}"


def _images(value: Any) -> Iterator[ScreenImage]:
    if isinstance(value, ScreenImage):
        yield value
    elif isinstance(value, dict | list):
        for entry in value.values() if isinstance(value, dict) else value:
            yield from _images(entry)


def _with_addresses(value: Any, addresses: Mapping[ScreenImage, str]) -> Any:
    if isinstance(value, ScreenImage):
        return addresses[value]
    if isinstance(value, dict):
        return {key: _with_addresses(entry, addresses) for key, entry in value.items()}
    return [_with_addresses(entry, addresses) for entry in value] if isinstance(value, list) else value
