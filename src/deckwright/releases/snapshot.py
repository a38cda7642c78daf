"""Turns a game into a release: hashes of its faces, and its rules as text.

What is written here is compared with records made by earlier versions of Deckwright, so a change
of wording would show as a changed rule.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from deckwright.display.digest import Digests
from deckwright.display.face import Face
from deckwright.findings import Findings
from deckwright.game.model import Game
from deckwright.game.yaml.extends import read_source
from deckwright.game.yaml.nodes import Loading
from deckwright.geometry import Box
from deckwright.pieces.inventory import Inventory, Piece
from deckwright.pieces.nets import NetPanel
from deckwright.releases.record import Release, ReleasedCard, SideHashes
from deckwright.render.renderer import Renderer
from deckwright.units import INKS, Ink

_PANELS = ("front", "back", "side", "top", "bottom", "flap")
_HEADING = re.compile(r"^#{1,6}[ \t]+(.+?)[ \t#]*$", re.MULTILINE)
_ATTRIBUTES = re.compile(r" \{[.#][^{}]*\}$")


def snapshot(renderer: Renderer, version: str) -> Release:
    """The game as it is now, stamped with `version`, so that a new stamp alone is no difference."""
    game = renderer.game
    # The box is drawn here at a size that it never has; what that finds is of no interest.
    inventory = Inventory(replace(game, version=version), renderer.inventory.supply)
    renderer, digests = Renderer(inventory, Findings(), renderer), Digests()

    def short(face: Face | None) -> str:
        return digests.of(face)[:12] if face else ""

    def hashes(piece: Piece, ink: Ink) -> SideHashes:
        return SideHashes(short(renderer.face(piece, ink)), short(renderer.back(piece, ink)))

    cards = {
        id: ReleasedCard(card.name, card.copies, {ink: hashes(card, ink) for ink in INKS})
        for id, card in inventory.cards.items()
    }
    rules = dict(_rules(game))
    facts = {}
    for id, token in inventory.tokens.items():
        facts["token", id] = hashes(token, "colour")._asdict()
        rules["token", id] = _hash(*(side for ink in INKS for side in hashes(token, ink)))
    if game.box:
        panels = (inventory.panel(NetPanel(name, Box(0.0, 0.0, *game.size))) for name in _PANELS)
        rules["box", ""] = _hash(*(hashes(panel, "colour").face for panel in panels))
    if not inventory.is_one_deck:
        rules |= {("outline", id): str(it.cut) for id, it in inventory.tokens.items()}
        rules |= {("copies", id): str(it.copies) for id, it in inventory.tokens.items()}
        rules |= {("card outline", id): str(it.cut) for id, it in inventory.cards.items() if it.deck}
        if game.box:
            rules["box size", ""] = _hash(*(str(panel.cut.size) for panel in inventory.panels))
    return Release(version, cards, rules, facts)


def _rules(game: Game) -> Iterator[tuple[tuple[str, str], str]]:
    if game.players:
        yield ("players", ""), ", ".join(map(str, game.players))
    for name, value in game.rules.items():
        yield ("rule", name), _text(value)
    # As the author wrote it: the loaded steps may gain keys in a later Deckwright.
    written = read_source(Loading(game.project), game.path).root
    for number, step in enumerate(written.section("setup").sequence, 1):
        yield ("setup", str(number)), _text(step.plain())
    for name, role in written.section("roles").mapping.items():
        yield ("role", name), _text(role.section("cards").plain())
    if "map" in written.mapping:
        yield ("map", ""), _hash(_text(written.section("map").plain()))
    for component in game.components.values():
        yield ("component", component.id), _text(component.count)
    for ruling in game.rulings.values():
        yield ("ruling", ruling.id), _text(ruling.text)
    if game.manual:
        source = game.project.read_text(game.manual.path).replace("\r\n", "\n")
        pieces = ["", *_HEADING.split(source)]
        seen = Counter[str]()
        for heading, body in zip(pieces[::2], pieces[1::2], strict=True):
            heading = _ATTRIBUTES.sub("", heading).replace("{{ game.name }}", game.name)
            seen[heading] += 1
            name = heading if seen[heading] == 1 else f"{heading} ({seen[heading]})"
            if heading or body.strip():
                yield ("manual", name), _hash(*body.split())
        # Checking the manual has read all that it includes. Git may change the line ends of any of it.
        project = game.project
        for path in sorted(project.files_read - {game.manual.path}, key=project.label):
            if path.is_relative_to(project.root / "manual"):
                words = b" ".join(project.read_bytes(path).split())
                yield ("manual", project.label(path)), hashlib.sha256(words).hexdigest()[:12]


def _text(value: object) -> str:
    """The same whatever the order of keys or the wrapping of lines."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(sorted(f"{key}: {_text(item)}" for key, item in value.items())) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_text, value)) + "]"
    return json.dumps(value) if isinstance(value, bool) else " ".join(str(value).split())


def _hash(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:12]
