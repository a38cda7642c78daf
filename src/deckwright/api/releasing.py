"""Turns a checked game into a release record, and a record into the part of a build that is new."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckwright.api.checking import PathOrName, each_game, examine
from deckwright.api.game_tools import GameTools
from deckwright.api.report import Report, fails
from deckwright.findings import Findings, Problem, error, note
from deckwright.game.ids import unsafe
from deckwright.pieces.inventory import Inventory, Piece
from deckwright.units import INKS, Ink
from deckwright.workers import Progress, no_progress

if TYPE_CHECKING:
    from deckwright.releases.changes import Changes
    from deckwright.releases.record import Release

_NO_CARDS = ("manual", "balance")
_ONE_INK = ("bw", "kit")
_MOST_LINES = 40  # of a note on the screen; its file has all


class Reprint(NamedTuple):
    """What `--since` leaves for one target."""

    pieces: tuple[Piece, ...]  # each with the number of copies still to print
    note: str


def release(game: PathOrName, *, root: PathOrName = ".", progress: Progress = no_progress) -> Report:
    """Check a game, and record what its version prints in `releases/GAME/VERSION.txt`.

    A game with an error is not recorded, and a record is never overwritten.
    """
    report = Report()
    for project, path in each_game([game], root, report):
        examined = examine(project, path, progress)
        if examined.tools and not fails(examined.verdict()[0], strict=False):
            try:
                report.files += _record(examined.tools, examined.findings)
            except Problem as problem:
                examined.findings.add(*problem.findings)
        examined.report_to(report)
    return report


def release_of(tools: GameTools, version: str) -> Release:
    """The game as a record of it would be, were it stamped with `version`."""
    from deckwright.manual.output.plain_text import section_texts
    from deckwright.releases.facts import facts_of
    from deckwright.releases.snapshot import snapshot

    facts = facts_of(tools.analysis)
    facts |= {("question", it.name): it.to_json() for it in tools.analysis.odds.named() if it.odds}
    if tools.game.manual:
        with suppress(Problem):  # `diff` does without a manual that cannot be run
            tools.check_manual()  # which reads its pictures, so that the snapshot has them
            sections = section_texts(tools.analysis, tools.renderer, version)
            facts |= {("section", title): {"text": text} for title, text in sections.items()}
    release = snapshot(tools.renderer, version)
    return replace(release, facts={**facts, **release.facts})


def _record(tools: GameTools, findings: Findings) -> list[Path]:
    from deckwright.releases import pictures, record
    from deckwright.releases.changes import compare

    game = tools.game
    where = game.where("version")
    if not game.version:
        hint = 'add a line such as `version: "0.1"` to the game file'
        raise Problem(error("bad-version", f"`{game.id}` has no version to release", where, hint))
    if why := unsafe(game.version):
        summary = f"the version `{game.version}` cannot name a file: {why}"
        raise Problem(error("bad-version", summary, where, "write it as in `0.3` or `1.0-beta`"))
    path = record.place(game, game.version)
    old, new = record.read(game, game.version), release_of(tools, game.version)
    if old is None:
        new = replace(new, serial=max(record.serials(game).values(), default=0) + 1)
        pictures.keep(tools.renderer, new)
        record.write(game.project, path, record.to_text(new).encode())
        return [path]
    # What was written decides: a later Deckwright may word a manual differently, or estimate otherwise.
    written = replace(old, facts={})
    if differing := [ink for ink in INKS if compare(written, new, ink).lines()]:
        lines = compare(old, new, differing[0]).lines() or compare(written, new, differing[0]).lines()
        summary = f"version `{game.version}` is already released, with other content"
        hint = f"raise `version`; or, if nobody has printed it, delete `{game.project.label(path)}`"
        raise Problem(error("already-released", summary, where, hint, detail=_cut(lines, "")))
    findings.add(
        note("release-unchanged", f"version `{game.version}` is already released, just as it is now")
    )
    return []


def reprints(
    tools: GameTools, version: str, targets: Iterable[str], cards: tuple[Piece, ...], findings: Findings
) -> dict[str, Reprint]:
    """For each target that prints cards, those of `cards` that differ in its ink from that release."""
    from deckwright.releases import record
    from deckwright.releases.changes import compare

    game, inventory = tools.game, tools.renderer.inventory
    old = record.require(game, version)
    new = release_of(tools, version)
    inks: dict[str, Ink] = {t: "bw" if t in _ONE_INK else "colour" for t in targets if t not in _NO_CARDS}
    changes = {
        ink: compare(old, new, ink, not inventory.is_one_deck)
        for ink in dict.fromkeys(inks.values() or INKS[:1])
    }
    chosen = {card.id for card in cards}
    by_ink = {}
    for ink, change in changes.items():
        copies = {move.id: move.copies for move in change.add}
        lines = change.lines()
        if left_out := [move for move in change.add if move.id not in chosen]:
            lines += ["Of those to add, --only left these off the sheets:", *(f"  {m}" for m in left_out)]
        which = (
            "" if len(set(changes.values())) == 1 else {"colour": ", in colour", "bw": ", in one ink"}[ink]
        )
        summary = f"since version {version}{which}: {change.summary()}"
        detail = _cut(lines, ", listed in the note beside the sheets")
        findings.add(note("changes-since", f"`{game.id}` {summary}", detail=detail))
        others = _other_pieces(inventory, change) if len(cards) == len(inventory.cards) else []
        by_ink[ink] = Reprint(
            (*(replace(card, copies=copies[card.id]) for card in cards if card.id in copies), *others),
            "\n".join(
                [f"{game.title}, {summary}.", *(ln if ln[0] == " " else f"\n{ln}" for ln in lines), ""]
            ),
        )
    return {target: by_ink[ink] for target, ink in inks.items()}


def _other_pieces(inventory: Inventory, change: Changes) -> list[Piece]:
    """A die is made whole, so one changed face brings all six."""
    copies, pieces = dict(change.tokens), []
    for faces in inventory.components.values():
        if count := max(copies.get(face.id, 0) for face in faces):
            pieces += [replace(face, copies=count) for face in faces]
    return [*pieces, *(inventory.panels if change.box else ())]


def _cut(lines: list[str], rest: str) -> str:
    more = len(lines) - _MOST_LINES
    return "\n".join([*lines[:_MOST_LINES], f"and {more} more lines{rest}"] if more > 1 else lines)
