"""Turns findings and a game's `waive` list into those that stand and those that are accepted."""

from collections.abc import Iterable
from dataclasses import replace

from deckwright.findings import Finding, nearest, warning
from deckwright.game.model import Game
from deckwright.game.spec.play import Waiver

_OF_TARGETS = ("no-back", "no-comparison")  # only some builds give these, so their absence proves nothing


def apply(
    game: Game, findings: Iterable[Finding], complete: bool = True
) -> tuple[list[Finding], list[Finding]]:
    """The findings kept, and those waived. Unless every check has run (`complete`), no waiver is idle."""
    found = list(findings)
    kept, waived, used = [], [], set()
    for finding in found:
        rest: Finding | None = finding
        for number, waiver in enumerate(game.play.waive):
            if finding.severity != "error" and _covered(game, waiver, finding):
                used.add(number)
                if rest and (part := _covered(game, waiver, rest)):
                    waived.append(replace(part, hint=f"waived: {waiver.reason}"))
                    rest = _without(game, rest, part)
        if rest:
            kept.append(rest)
    errors = [finding for finding in found if finding.severity == "error"]
    for number, waiver in enumerate(game.play.waive):
        refused = any(_covered(game, waiver, one) for one in errors)
        # An error may have cut short the check that would have given the warning.
        idle = complete and not errors and waiver.code not in _OF_TARGETS
        where = game.where("waive", number)
        # A variant that mends what its parent waives has nothing to delete.
        if number not in used and (refused or (idle and where.file == game.project.label(game.path))):
            summary = f"this waiver of `{waiver.code}` matches no warning"
            hint = "an error cannot be waived" if refused else _hint(waiver, found)
            kept.append(warning("unused-waiver", summary, where, hint))
    return kept, waived


def _covered(game: Game, waiver: Waiver, finding: Finding) -> Finding | None:
    """The part of a finding that a waiver covers."""
    if finding.code != waiver.code:
        return None
    named = not waiver.about or any(f"`{name}`" in finding.summary for name in waiver.about)
    cards = tuple(card for card in finding.cards if named or card.id in waiver.about)
    holds = finding.players or game.players
    players = tuple(count for count in holds if not waiver.players or count in waiver.players)
    if not (named or cards) or (waiver.players and not players):
        return None
    return replace(finding, cards=cards, players=finding.players if players == holds else players)


def _without(game: Game, finding: Finding, part: Finding) -> Finding | None:
    if part == finding:
        return None
    if part.players == finding.players:
        return replace(finding, cards=tuple(card for card in finding.cards if card not in part.cards))
    if part.cards == finding.cards:
        holds = finding.players or game.players
        return replace(finding, players=tuple(count for count in holds if count not in part.players))
    return finding  # one finding cannot leave out some cards at only some counts


def _hint(waiver: Waiver, found: list[Finding]) -> str:
    match = nearest(waiver.code, {finding.code: None for finding in found})
    if match and match != waiver.code:
        return f"did you mean `{match}`?"
    return "check its `about` and `players`" if match else "delete it"
