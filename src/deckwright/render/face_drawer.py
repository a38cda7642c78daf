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
from deckwright.game.model import Deck, Game
from deckwright.game.template_data import Records
from deckwright.geometry import IDENTITY, Box, Matrix, scaling
from deckwright.pieces.inventory import Inventory, Piece, Side
from deckwright.project import Project
from deckwright.render.assets import Assets
from deckwright.render.board_functions import game_map, piece_record
from deckwright.render.card_numbers import CardNumbers
from deckwright.render.deck_sizes import DeckSizes, deck_sizes
from deckwright.render.layout_size import POINTS_PER_PIXEL, centred
from deckwright.render.template_lint import TemplateLint
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.setup import maps
from deckwright.svg.arrange.arranger import SAME_SIZE, arrange, needs_arranging
from deckwright.svg.draw.context import DrawContext, DrawingTooLarge
from deckwright.svg.draw.draw_log import DrawLog, LoggedResults, digest_of
from deckwright.svg.draw.elements import Drawing
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.parse.values import BadValue
from deckwright.templating.records import Record, absent
from deckwright.units import INCH, Ink, Size

_ART_SIDE = 5 * INCH  # art drawn by itself has the resolution for this size
_FAULTS = (Problem, BadValue, DrawingTooLarge, RecursionError)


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


class _MeasuredDeck(NamedTuple):
    """The deck's sizes of type, and what was read to find them: each face that takes one depends on that."""

    sizes: DeckSizes
    log: DrawLog
    read_rules: bool


class FaceDrawer:
    """Draws a game's faces. What it returns does not depend on what it has drawn before."""

    def __init__(self, game: Game, assets: Assets) -> None:
        self._assets, self._project = assets, game.project
        self._game, self._records, self._rules = game, Records(game), RuleValues(game)
        self._no_card = {kind: absent(kind) for kind in ("suit", "rank", "role")}
        places = maps.names(self._rules)
        self._outline_record, plan = cache(piece_record), game.play.map
        self._game_map = partial(game_map, plan, places) if plan else absent("`map` in its game file")
        self._fonts_folder = game.project.root / "fonts"
        self._by_svg = LoggedResults[Face]()  # many backs are the same
        self._numbers = CardNumbers(game.cards)
        self._measured: dict[tuple[Deck | None, Side, Ink], _MeasuredDeck] = {}
        self._file_digests: dict[Path, str | None] = {}
        icons = [(name, str(icon.path)) for name, icon in game.icons.items()]
        self._assets_key = key_of(str(game.project.root), game.project.draft, icons, assets.fallback_fonts)
        # All that any face may read of the game. What only some read is among their inputs.
        self.setting = key_of(
            self._assets_key, self._records.setting(), repr(game.play.map), places, list(game.rules)
        )

    def side(self, piece: Piece, side: Side, ink: Ink) -> DrawnFace:
        """A face always comes back: a blank one, if its layout fails."""
        log, reads = DrawLog(self._project), self._rules.reads
        names = self._names(piece, side, ink)
        read_deck = read_rules = False
        try:
            path, text = self._run(piece, side, ink, names, log)
        except Problem as problem:
            face, log.findings = Face(piece.cut.size, ()), list(problem.findings)
        else:
            shares_size = piece.kind == "card" and SAME_SIZE in text
            deck = self._deck_sizes(piece.deck, side, ink) if shares_size else None
            sizes = deck.sizes.sizes if deck else {}
            key = (digest_of(text.encode()), str(path), piece.cut, piece.form, ink, *sizes.items())
            draw = partial(self._from_svg, text, path, piece, ink, sizes)
            face = self._by_svg.get(key, log, lambda log: self._keyed(draw(log), key, log))
            if deck:
                log.include(deck.log, findings=False)
                log.findings += deck.sizes.notes.get(piece.id, ())
                read_deck, read_rules = True, deck.read_rules
        read_deck |= names["game"].read_deck
        return self._result(face, log, read_deck, read_rules or self._rules.reads > reads)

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
        cards = [
            (dict(card.fields), card.deck and (card.deck.id, card.deck.shape, card.deck.size))
            for card in self._game.cards
        ]
        layouts = [it and str(it.path) for card in self._game.cards for it in (card.layout, card.back)]
        return key_of(cards, layouts, self._game.copies)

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

    def _names(self, piece: Piece, side: Side, ink: Ink) -> dict[str, Any]:
        """What a layout reads."""
        names = self._records.of_game(piece.cut.size if piece.deck else None)
        names |= {"rules": self._rules.view(), "ink": ink, "game_map": self._game_map}
        names |= {"piece": self._outline_record(piece.cut)}
        if piece.kind == "card":
            number = partial(self._numbers.text, piece.id, names["game"])
            return names | self._records.of_card(piece.fields) | {"card_number": number}
        record = Record(piece.kind, piece.fields)
        which = piece.fields["side"] if piece.form == "die" else side
        as_card = {"card": record, "side": which} if piece.kind == "token" else {}
        return names | {**self._no_card, piece.kind: record, **as_card}

    def _run(
        self, piece: Piece, side: Side, ink: Ink, names: dict[str, Any], log: DrawLog
    ) -> tuple[Path, str]:
        layout = piece.layout(side)
        assert layout, "only a side that has a layout is drawn"
        path = self._assets.for_ink(layout.path, ink, log)
        return path, self._assets.layouts.run(path, names, log)

    def _deck_sizes(self, deck: Deck | None, side: Side, ink: Ink) -> _MeasuredDeck:
        """Measures this side of every card, without drawing it. A card's faults show when it is drawn."""
        if (deck, side, ink) not in self._measured:
            log, reads, fitted = DrawLog(self._project), self._rules.reads, {}
            cards = Inventory(self._game, {}).cards.values()
            for card in (card for card in cards if card.deck == deck and card.layout(side)):
                try:
                    path, text = self._run(card, side, ink, self._names(card, side, ink), log)
                    if SAME_SIZE in text:
                        context, root, view, matrix = self._opened(text, path, card, ink, log)
                        fitted[card.id] = arrange(context, root, view, matrix, {})
                except _FAULTS as fault:
                    if any(it.code == "limit" for it in _findings_of(fault, card.where)):
                        break  # reaching a limit is slow
            self._measured[deck, side, ink] = _MeasuredDeck(
                deck_sizes(fitted), log, self._rules.reads > reads
            )
        return self._measured[deck, side, ink]

    def _opened(
        self, text: str, path: Path, piece: Piece, ink: Ink, log: DrawLog
    ) -> tuple[DrawContext, StyledElement, Box, Matrix]:
        """A layout that is ready to draw, with its root, its viewBox and the matrix that centres it."""
        cascade = self._assets.shared.cascade
        document = SvgDocument(text, path, self._project.label(path), cascade)
        root = cascade.styled(document.root, cascade.initial)
        try:
            view, matrix, misfits = centred(root.attributes, piece.cut.size, root.where or document.where)
        except BadValue as fault:
            raise Problem(*_findings_of(fault, root.where or document.where)) from fault
        # One layout serves a box's panels, a cover's many sizes, or tokens large and small.
        if piece.form not in ("panel", "page", "token"):
            log.findings += misfits
        area = piece.cut.box.grown(piece.cut.bleed)
        context = DrawContext(self._assets, document, ink, log, area, in_layout=True, fields=piece.fields)
        return context, root, view, matrix

    def _from_svg(
        self, text: str, path: Path, piece: Piece, ink: Ink, sizes: Mapping[str, float], log: DrawLog
    ) -> Face:
        size, where = piece.cut.size, Location(self._project.label(path), 1)
        try:
            context, root, view, matrix = self._opened(text, path, piece, ink, log)
            where = root.where or where
            if needs_arranging(text):
                arrange(context, root, view, matrix, sizes)
            items = Drawing(context).root(root, view, matrix)
        except _FAULTS as fault:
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
