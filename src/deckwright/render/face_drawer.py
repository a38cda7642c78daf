"""Turns one side of a piece into its face, its findings and its inputs."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.cache.keys import key_of
from deckwright.display.face import Colour, Face, Group, KeyedItems
from deckwright.display.to_svg import hex_colour
from deckwright.findings import Finding, Location, Problem, error
from deckwright.game.model import Game
from deckwright.game.template_data import Records
from deckwright.geometry import IDENTITY, Box, scaling
from deckwright.pieces.inventory import Piece, Side
from deckwright.project import Project
from deckwright.render.assets import Assets
from deckwright.render.board_functions import game_map, piece_record
from deckwright.render.layout_size import POINTS_PER_PIXEL, centred
from deckwright.render.template_lint import TemplateLint
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.svg.draw.context import DrawContext, DrawingTooLarge
from deckwright.svg.draw.draw_log import DrawLog, LoggedResults, digest_of
from deckwright.svg.draw.elements import Drawing
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.parse.values import BadValue
from deckwright.templating.records import Record, absent
from deckwright.units import INCH, Ink, Size

_ART_SIDE = 5 * INCH  # art drawn by itself has the resolution for this size


class Inputs(NamedTuple):
    """What a face depends on, besides its piece and the game's own values."""

    files: Mapping[Path, str | None]  # digests; None where there was no file. All fonts count as `fonts/`
    ink: bool  # whether one ink could change it, other than by making it grey
    deck: str  # a key of all the cards, if it read others or their number
    rules: str  # a key of the rules, if it read any
    lints: Mapping[Path, TemplateLint]  # of those files that are templates

    def key(self) -> str:
        return key_of("inputs", _listed(self.files), self.ink, self.deck, self.rules, [*map(str, self.lints)])


class DrawnFace(NamedTuple):
    """All that comes of drawing one side."""

    face: Face
    findings: tuple[Finding, ...]
    inputs: Inputs


class FaceDrawer:
    """Draws a game's faces. What it returns does not depend on what it has drawn before."""

    def __init__(self, game: Game, assets: Assets) -> None:
        self._assets, self._project = assets, game.project
        self._game, self._records, self._rules = game, Records(game), RuleValues(game)
        self._no_card = {kind: absent(kind) for kind in ("suit", "rank", "role")}
        self._outline_record, self._game_map = cache(piece_record), partial(game_map, game.play.map)
        self._fonts_folder = game.project.root / "fonts"
        self._by_svg = LoggedResults[Face]()  # many backs are the same
        self._file_digests: dict[Path, str | None] = {}
        icons = [(name, str(icon.path)) for name, icon in game.icons.items()]
        self._assets_key = key_of(str(game.project.root), game.project.draft, icons, assets.fallback_fonts)
        # All that any face may read of the game. What only some read is among their inputs.
        self.setting = key_of(
            self._assets_key, self._records.setting(), repr(game.play.map), list(game.rules)
        )

    def side(self, piece: Piece, side: Side, ink: Ink) -> DrawnFace:
        """A face always comes back: a blank one, if its layout fails."""
        layout, log = piece.layout(side), DrawLog(self._project)
        assert layout, "only a side that has a layout is drawn"
        path = self._assets.for_ink(layout.path, ink, log)
        names = self._records.of_game(piece.cut.size if piece.deck else None)
        names |= {"rules": self._rules.view(), "ink": ink, "game_map": self._game_map}
        names |= {"piece": self._outline_record(piece.cut), **self._names(piece, side)}
        reads = self._rules.reads
        try:
            text = self._assets.layouts.run(path, names, log)
        except Problem as problem:
            face, log.findings = Face(piece.cut.size, ()), list(problem.findings)
        else:
            key = (digest_of(text.encode()), str(path), piece.cut, piece.form, ink)
            face = self._by_svg.get(
                key, log, lambda log: self._keyed(self._from_svg(text, path, piece, ink, log), key, log)
            )
        return self._result(face, log, names["game"].read_deck, self._rules.reads > reads)

    def art(self, path: Path, ink: Ink, colour: Colour) -> DrawnFace:
        """A picture file at its own size. `colour` is its `currentColor`, unless it has one of its own."""
        where, log = Location(self._project.label(path)), DrawLog(self._project)
        try:
            art = self._assets.art(path, where, ink, log)
            size = Size(*(side * POINTS_PER_PIXEL for side in art.size))
            ctm, tint = scaling(_ART_SIDE / max(size)), art.colour or hex_colour(colour)
            items = (art.placed(Box(0.0, 0.0, *size), "none", ctm, tint, log, where),)
            face = Face(size, self._assets.greys.items(items) if ink == "bw" else items, where=where)
        except (Problem, BadValue) as fault:
            log.findings += _findings_of(fault, where)
            face = Face(Size(INCH, INCH), (), where=where)
        return self._result(self._keyed(face, (str(path), ink, colour), log), log, False, False)

    def still_has(self, inputs: Inputs, read_files: bool = True) -> bool:
        """Whether the inputs of a face that was drawn earlier are still as they were."""
        if (inputs.deck and inputs.deck != self._deck_key) or (
            inputs.rules and inputs.rules != self._rules_key
        ):
            return False
        if read_files and any(self._digest_now(path) != was for path, was in inputs.files.items()):
            return False
        # They count as read, just as if the face had been drawn.
        self._project.files_read |= {
            it for it, was in inputs.files.items() if was and it != self._fonts_folder
        }
        return True

    @cached_property
    def _deck_key(self) -> str:
        return key_of([dict(card.fields) for card in self._game.cards], self._game.copies)

    @cached_property
    def _rules_key(self) -> str:
        return key_of(self._rules.view())

    def _keyed(self, face: Face, source: object, log: DrawLog) -> Face:
        key = key_of(source, _listed(log.files), self._assets.fonts.digest, self._assets_key)
        return replace(face, items=KeyedItems(key, len(face.items), lambda: face.items))

    def _digest_now(self, path: Path) -> str | None:
        if path == self._fonts_folder:
            return self._assets.fonts.digest
        if path not in self._file_digests:
            try:
                self._file_digests[path] = digest_of(Project(self._project.root).read_bytes(path))
            except Problem:
                self._file_digests[path] = "unreadable" if os.path.lexists(path) else None
        return self._file_digests[path]

    def _result(self, face: Face, log: DrawLog, read_deck: bool, read_rules: bool) -> DrawnFace:
        log.files[self._fonts_folder] = self._assets.fonts.digest
        lints = self._assets.layouts.lints
        inputs = Inputs(
            log.files,
            log.minds_ink,
            self._deck_key if read_deck else "",
            self._rules_key if read_rules else "",
            {path: lints[path] for path in log.files if path in lints},
        )
        return DrawnFace(face, tuple(log.findings), inputs)

    def _names(self, piece: Piece, side: Side) -> dict[str, Any]:
        """What a layout reads of its piece."""
        if piece.kind == "card":
            return self._records.of_card(piece.fields)
        record = Record(piece.kind, piece.fields)
        which = piece.fields["side"] if piece.form == "die" else side
        as_card = {"card": record, "side": which} if piece.kind == "token" else {}
        return {**self._no_card, piece.kind: record, **as_card}

    def _from_svg(self, text: str, path: Path, piece: Piece, ink: Ink, log: DrawLog) -> Face:
        size, cascade = piece.cut.size, self._assets.shared.cascade
        where = Location(self._project.label(path), 1)
        try:
            document = SvgDocument(text, path, where.file, cascade)
            root = cascade.styled(document.root, cascade.initial)
            where = root.where or where
            view, matrix, misfits = centred(root.attributes, size, where)
            # One layout serves a box's panels, a cover's many sizes, or tokens large and small.
            if piece.form not in ("panel", "page", "token"):
                log.findings += misfits
            area = piece.cut.box.grown(piece.cut.bleed)
            context = DrawContext(self._assets, document, ink, log, area, in_layout=True, fields=piece.fields)
            items = Drawing(context).root(root, view, matrix)
        except (Problem, BadValue, DrawingTooLarge, RecursionError) as fault:
            log.findings = _findings_of(fault, where)
            return Face(size, (), where=where)
        items = self._assets.greys.items(items) if ink == "bw" else items
        items = items if matrix == IDENTITY else (Group(items, matrix),)
        return Face(size, items, tuple(context.texts), where)


def _listed(files: Mapping[Path, str | None]) -> str:
    return "\0".join(sorted([f"{path} {digest}" for path, digest in files.items()]))


def _findings_of(fault: Exception, where: Location) -> list[Finding]:
    if isinstance(fault, Problem):
        return fault.located(where)
    if isinstance(fault, BadValue):
        return [error("bad-svg", str(fault), where, fault.hint)]
    cause = fault if isinstance(fault, DrawingTooLarge) else "it is nested too deeply"
    return [error("limit", f"this layout is too large to draw: {cause}", where, "look for a runaway loop")]
