"""Turns a game's cards, tokens and box panels into faces, each drawn once."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.display.face import BLACK, Colour, Face, Group
from deckwright.display.to_svg import hex_colour
from deckwright.findings import Finding, Findings, Location, Named, Problem, error, located, warning
from deckwright.game.model import Card, Component, Game, Reference
from deckwright.game.template_data import Records
from deckwright.geometry import IDENTITY, Box, Matrix, translation
from deckwright.render.assets import Assets
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.svg.draw.elements import Drawing, DrawingTooLarge
from deckwright.svg.parse import values
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.parse.values import BadValue
from deckwright.templating.records import Record, absent
from deckwright.units import BLEED, INCH, Ink, Size

_POINTS_PER_PIXEL = INCH / 96
_ART_SIDE = 5 * INCH  # art drawn by itself has the resolution for this size
_NO_CARD = {kind: absent(kind) for kind in ("suit", "rank", "role")}


class _Drawn(NamedTuple):
    face: Face
    findings: tuple[Finding, ...]


class Renderer:
    """A face always comes back, and whatever went wrong on it goes to `findings`.

    Given the `previous` renderer of a game whose layouts, art and fonts have not changed since, it
    redraws only the cards that did.
    """

    def __init__(self, game: Game, findings: Findings, previous: Renderer | None = None) -> None:
        self.game, self.findings = game, findings
        # A layout that was named and not found is reported already.
        self._files_lost = any(finding.code in ("missing-file", "outside-project") for finding in findings)
        self._records = Records(game)
        self._context = self._records.of_game() | {"rules": RuleValues(game).view()}
        icons = {name: reference.path for name, reference in game.icons.items()}
        self._needs = (icons, game.fallback_fonts)
        if previous and previous._needs == self._needs:
            self._assets: Assets = previous._assets
        else:
            self._assets, previous = Assets(game.project, game.icons, game.fallback_fonts), None
        self.fonts = self._assets.fonts
        self._faces: dict[tuple[object, Path | None, Ink], Face] = {}
        self._by_text: dict[tuple[bytes, Path, Size, Ink], _Drawn] = {}
        self._runaways: dict[Path, _Drawn] = {}
        self._by_card: dict[tuple[str, Path, Ink], tuple[Card, _Drawn]] = {}
        self._setting = (self._records.setting(), repr(self._context["rules"]))  # a rule may count cards
        self._earlier = previous._by_card if previous and previous._setting == self._setting else {}
        self._proofread = 0  # templates
        self._proofread_new()
        for family in game.fallback_fonts:
            try:
                self.fonts.select([family], where=game.where("fallback_fonts"))
            except Problem as problem:
                findings.add(*problem.findings)
                self._assets.fallback_fonts = ()

    def face(self, card: Card, ink: Ink) -> Face:
        if card.layout is None:
            hint = "add `layout: face.svg` to the game file, naming a file under `layouts/`"
            fault = error("no-layout", "there is no layout", self.game.where("layout"), hint, card=card)
            if not self._files_lost:
                self.findings.add(fault)
            return Face(self.game.size, ())
        return self._side(card, card.layout, ink)

    def back(self, card: Card, ink: Ink) -> Face | None:
        """Backs that look alike are the same object."""
        return self._side(card, card.back, ink) if card.back else None

    @property
    def minds_ink(self) -> bool:
        """If false, every face drawn so far is in one ink only a grey copy of itself."""
        return self._assets.minds_ink

    def token(self, component: Component, ink: Ink, back: bool = False) -> Face:
        layout = (component.back if back else None) or component.layout
        assert layout and component.size, "only a component with a layout is a token"
        key = ((component.id, back), layout.path, ink)
        if key not in self._faces:
            token = Record("token", component.fields)
            context = {"token": token, "card": token, "side": "back" if back else "face"}
            size = Size(component.size, component.size)
            self._faces[key] = self._report(
                self._draw(layout, size, ink, context, component.fields), component
            )
        return self._faces[key]

    def panel(self, name: str, size: Size, ink: Ink) -> Face:
        """One panel of the box."""
        assert self.game.box, "only a game with a box has panels"
        key = ((name, size), None, ink)
        if key not in self._faces:
            panel = Record("panel", {"name": name, "width": size.width, "height": size.height})
            self._faces[key] = self._report(self._draw(self.game.box, size, ink, {"panel": panel}), None)
        return self._faces[key]

    def page(self, layout: Reference, size: Size, ink: Ink, **context: Any) -> Face:
        """Any other layout, such as a manual's cover. It reads its size as `page.width` and `page.height`."""
        page = Record("page", {"width": size.width, "height": size.height})
        return self._report(self._draw(layout, size, ink, {"page": page, **context}), None)

    def icon(self, name: str, ink: Ink, colour: Colour = BLACK) -> Face:
        return self.art(self.game.icons[name].path, ink, colour)

    def art(self, path: Path, ink: Ink, colour: Colour = BLACK) -> Face:
        """A picture file at its own size. `colour` is its `currentColor`, unless it has one of its own."""
        key = (colour, path, ink)
        if key not in self._faces:
            where = Location(self.game.project.label(path))
            findings: list[Finding] = []
            try:
                art = self._assets.art(path, where, ink)
                size = Size(*(side * _POINTS_PER_PIXEL for side in art.size))
                scale = _ART_SIDE / max(size)
                ctm = (scale, 0.0, 0.0, scale, 0.0, 0.0)
                tint = art.colour or hex_colour(colour)
                items = (art.placed(Box(0.0, 0.0, *size), "none", ctm, tint, findings, where),)
                face = Face(size, self._assets.greys.items(items) if ink == "bw" else items, where=where)
            except (Problem, BadValue) as fault:
                findings += _findings_of(fault, where)
                face = Face(Size(INCH, INCH), (), where=where)
            self._faces[key] = self._report(_Drawn(face, tuple(findings)), None)
        return self._faces[key]

    def _side(self, card: Card, layout: Reference, ink: Ink) -> Face:
        key = (card.id, layout.path, ink)
        if key not in self._faces:
            before, drawn = self._earlier.get(key, (None, None))
            reads = self._records.deck_reads
            if not (before and drawn and repr(before.fields) == repr(card.fields)):
                drawn = self._draw(layout, self.game.size, ink, self._records.of_card(card), card.fields)
            if reads == self._records.deck_reads:  # one that read other cards may change when they do
                self._by_card[key] = card, drawn
            self._faces[key] = self._report(drawn, card, card.where)
        return self._faces[key]

    def _report(self, drawn: _Drawn, subject: Named | None, where: Location | None = None) -> Face:
        for finding in located(drawn.findings, where or drawn.face.where or self.game.where()):
            self.findings.add(finding.about(subject) if subject else finding)
        return drawn.face

    def _draw(
        self,
        layout: Reference,
        size: Size,
        ink: Ink,
        context: Mapping[str, Any],
        fields: Mapping[str, Any] | None = None,
    ) -> _Drawn:
        path = self._assets.for_ink(layout.path, ink)
        # Reaching a limit is slow, so a layout that has is not tried again for each card.
        drawn = self._runaways.get(path) or self._run(path, size, ink, context, fields)
        self._proofread_new()
        if any(finding.code == "limit" for finding in drawn.findings):
            self._runaways[path] = drawn
        return drawn

    def _proofread_new(self) -> None:
        if (proofs := self._assets.layouts.proofs).templates > self._proofread:
            self._proofread = proofs.templates
            self.findings.add(*proofs.findings(self.game))

    def _run(
        self, path: Path, size: Size, ink: Ink, context: Mapping[str, Any], fields: Mapping[str, Any] | None
    ) -> _Drawn:
        findings: list[Finding] = []
        try:
            text = self._assets.layouts.run(
                path, {**_NO_CARD, **self._context, **context, "ink": ink}, findings
            )
        except Problem as problem:
            return _Drawn(Face(size, ()), problem.findings)
        key = (hashlib.blake2b(text.encode(), digest_size=16).digest(), path, size, ink)
        if key not in self._by_text:
            self._by_text[key] = self._interpret(text, path, size, ink, fields)
        face, found = self._by_text[key]
        return _Drawn(face, (*findings, *found))

    def _interpret(
        self, text: str, path: Path, size: Size, ink: Ink, fields: Mapping[str, Any] | None
    ) -> _Drawn:
        where = Location(self._assets.label(path), 1)
        try:
            document = SvgDocument(text, path, where.file)
            root = self._assets.style.node(document.root)
            where = root.where or where
            if size not in root.drawn:
                root.drawn[size] = _centred(root.attributes, size, where)
            view, matrix, misfits = root.drawn[size]
            misfits = misfits if size == self.game.size else []  # a box or a cover has many sizes
            drawing = Drawing(self._assets, document, ink, Box(0.0, 0.0, *size).grown(BLEED), fields)
            items = drawing.root(root, view, matrix)
        except (Problem, BadValue, DrawingTooLarge, RecursionError) as fault:
            return _Drawn(Face(size, (), where=where), tuple(_findings_of(fault, where)))
        items = self._assets.greys.items(items) if ink == "bw" else items
        items = items if matrix == IDENTITY else (Group(items, matrix),)
        return _Drawn(Face(size, items, tuple(drawing.texts), where), (*misfits, *drawing.findings))


def _centred(root: Mapping[str, str], size: Size, where: Location) -> tuple[Box, Matrix, list[Finding]]:
    """A layout's viewBox, the matrix that centres it on the card, and a warning if it is for another size."""
    sides = [root.get(name, "100%") for name in ("width", "height")]
    width, height = (values.length("width", side) * _POINTS_PER_PIXEL for side in sides)
    # Pixels have no one size in print; they pass only where 96 to the inch gives the card.
    physical = all(values.quantity("width", side)[1] in ("mm", "cm", "in", "pt", "pc") for side in sides)
    margins = (width - size.width, height - size.height)
    example = f'width="{size.width / INCH:.4g}in" height="{size.height / INCH:.4g}in"'
    if min(width, height) <= 0 or not (
        physical or any(max(abs(m - b) for m in margins) < 2 for b in (0, 2 * BLEED))
    ):
        raise BadValue(
            "a layout must give its size in print", f"write {example} on its <svg>, with a `viewBox`"
        )
    view = values.view_box(
        root.get("viewBox", f"0 0 {width / _POINTS_PER_PIXEL:f} {height / _POINTS_PER_PIXEL:f}")
    )
    port = Box(0.0, 0.0, width, height).transformed(translation(*(-margin / 2 for margin in margins)))
    matrix = values.fit(view, port, root.get("preserveAspectRatio", "xMidYMid"))
    if all(-2 * BLEED <= margin <= 4 * BLEED + 1 for margin in margins):
        return view, matrix, []
    summary = f"this layout is {Size(width, height)}, and is centred unscaled on {size}"
    hint = f"write {example} on its <svg>, or change the game's `size` or `orientation`"
    return view, matrix, [warning("layout-size", summary, where, hint)]


def _findings_of(fault: Exception, where: Location) -> list[Finding]:
    if isinstance(fault, Problem):
        return fault.located(where)
    if isinstance(fault, BadValue):
        return [error("bad-svg", str(fault), where, fault.hint)]
    cause = fault if isinstance(fault, DrawingTooLarge) else "it is nested too deeply"
    return [error("limit", f"this layout is too large to draw: {cause}", where, "look for a runaway loop")]
