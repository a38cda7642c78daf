"""Runs a game's targets as steps that any process can take."""

import importlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from types import ModuleType

from deckwright.api.game_tools import GameTools
from deckwright.cache.store import Cache
from deckwright.findings import Finding, Problem, error, note
from deckwright.game.selectors import parse_selector_text
from deckwright.pieces.inventory import Piece
from deckwright.targets import SHOP_TARGETS
from deckwright.targets.shared.job import Job, NotApplicable, Options, Part
from deckwright.workers import Progress, no_progress


@dataclass
class TargetRun:
    """Each step writes a target, or a part of one, and gives its findings."""

    tools: GameTools
    options: Options
    pieces: Mapping[str, tuple[Piece, ...]]  # for each target: its cards, and what else `--since` leaves
    named: Sequence[str]  # the targets that were asked for by name
    staging: Path
    destination: Path

    @property
    def cache(self) -> Cache:
        return self.tools.cache

    def steps(self) -> list[Callable[[Progress], list[Finding]]]:
        return [partial(self._run, job, part) for job in self._jobs() for part in _parts(job)]

    def _jobs(self) -> Iterator[Job]:
        tools = self.tools
        for name, pieces in self.pieces.items():
            cards = tuple(piece for piece in pieces if piece.kind == "card")
            others = tuple(piece for piece in pieces if piece.kind != "card")
            renderer, places = tools.renderer.aside(), (self.staging / name, self.destination / name)
            what = renderer, tools.pdfs, lambda: tools.book, self.options, name, cards, renderer.findings
            yield Job(tools.game, tools.analysis, *what, *places, no_progress, others)

    def _run(self, job: Job, part: Part, progress: Progress) -> list[Finding]:
        try:
            part(replace(job, progress=progress))
        except Problem as problem:
            job.findings.add(*problem.located(job.game.where()))
        except NotApplicable as why:
            where = job.game.where(*why.keys)
            if job.target in self.named:
                found = error("target-unavailable", f"no `{job.target}`: {why.reason}", where, why.hint)
            else:
                found = note("target-skipped", f"`{job.target}` skipped: {why.reason}", where, why.hint)
            job.findings.add(found)
        return list(job.findings)


def prepare(targets: Sequence[str], options: Options, tools: GameTools, cards: Sequence[Piece]) -> None:
    """Put into the cache what these targets will want for some cards."""
    cards, renderer = only(cards, options), tools.renderer.aside()
    for name in targets:
        if hasattr(target := _module(name), "prepare"):
            target.prepare(cards, renderer, tools.pdfs, options)


def only(cards: Sequence[Piece], options: Options) -> tuple[Piece, ...]:
    """Those that `--only` leaves."""
    selectors = [parse_selector_text(text) for text in options.only]
    return tuple(card for card in cards if not selectors or any(it.matches(card.fields) for it in selectors))


def _parts(job: Job) -> Sequence[Part]:
    if job.options.draft and job.target in SHOP_TARGETS:
        return [_refuse_draft]
    target = _module(job.target)
    parts: Sequence[Part] = target.parts(job) if hasattr(target, "parts") else [target.write]
    return parts


def _refuse_draft(job: Job) -> None:
    raise NotApplicable(
        "a draft is not for a shop", "mend what `deckwright check` lists, and leave out `--draft`"
    )


def _module(target: str) -> ModuleType:
    return importlib.import_module(f"deckwright.targets.{target}")
