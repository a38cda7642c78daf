"""Turns findings and a game's `waive` list into those that stand and those that are accepted."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from deckwright.findings import Finding, nearest, warning
from deckwright.game.model import Game
from deckwright.game.spec.play import Waiver

_OF_TARGETS = ("no-back",)  # only some builds give these, so their absence proves nothing


def apply(
    game: Game, findings: Iterable[Finding], complete: bool = True
) -> tuple[list[Finding], list[Finding]]:
    """The findings kept, and those waived. Unless every check has run (`complete`), no waiver is idle."""
    found = list(findings)
    kept, waived, used = [], [], set()
    for finding in found:
        rest: Finding | None = finding
        for number, waiver in enumerate(game.play.waive):
            if finding.severity != "error" and _split(game, waiver, finding)[0]:
                used.add(number)
                part, rest = _split(game, waiver, rest) if rest else (None, None)
                waived += [replace(part, hint=f"waived: {waiver.reason}")] if part else []
        kept += [rest] if rest else []
    failed = any(finding.severity == "error" for finding in found)
    for number, waiver in enumerate(game.play.waive):
        refused = any(one.severity == "error" and _split(game, waiver, one)[0] for one in found)
        # An error may have cut short the check that would have given the warning.
        idle = complete and not failed and waiver.code not in _OF_TARGETS
        where = game.where("waive", number)
        # A variant that mends what its parent waives has nothing to delete.
        if number not in used and (refused or (idle and where.file == game.project.label(game.path))):
            summary = f"this waiver of `{waiver.code}` matches no warning"
            hint = "an error cannot be waived" if refused else _hint(waiver, found)
            kept.append(warning("unused-waiver", summary, where, hint))
    return kept, waived


def _split(game: Game, waiver: Waiver, finding: Finding) -> tuple[Finding | None, Finding | None]:
    """The part of a finding that a waiver covers, and the part that it does not."""
    if finding.code != waiver.code:
        return None, finding
    named = not waiver.about or any(f"`{name}`" in finding.summary for name in waiver.about)
    cards = tuple(card for card in finding.cards if named or card.id in waiver.about)
    holds = finding.players or game.players
    players = tuple(count for count in holds if not waiver.players or count in waiver.players)
    if not (named or cards) or (waiver.players and not players):
        return None, finding
    if cards == finding.cards and players == holds:
        return finding, None
    if players == holds:
        others = tuple(card for card in finding.cards if card not in cards)
        return replace(finding, cards=cards), replace(finding, cards=others)
    if cards == finding.cards:
        rest = tuple(count for count in holds if count not in players)
        return replace(finding, players=players), replace(finding, players=rest)
    return replace(finding, cards=cards, players=players), finding


def _hint(waiver: Waiver, found: list[Finding]) -> str:
    match = nearest(waiver.code, {finding.code: None for finding in found})
    if match and match != waiver.code:
        return f"did you mean `{match}`?"
    return "check its `about` and `players`" if match else "delete it"
