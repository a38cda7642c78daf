"""What the functions of a manual work with: the game, its template sandbox, and its Markdown reader."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import unquote

from jinja2 import Undefined

from deckwright.display.face import Face
from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.model import Card
from deckwright.game.template_data import Records
from deckwright.geometry import Box
from deckwright.manual.layout.theme import ManualAssets, Theme
from deckwright.manual.source import source_map
from deckwright.manual.source.blocks import Reader
from deckwright.manual.source.inline import Inlines
from deckwright.manual.source.template import Templates
from deckwright.manual.spans import Text, plain
from deckwright.manual.tree import Block, Figure
from deckwright.rules import Analysis
from deckwright.rules.expressions.findings_by_players import counts
from deckwright.templating.records import Record
from deckwright.units import Size, parse_length

T = TypeVar("T")


class ManualContext:
    def __init__(self, assets: ManualAssets, analysis: Analysis) -> None:
        self.game = game = assets.renderer.game
        self.assets, self.analysis, self.word = assets, analysis, assets.settings.word
        self.records = Records(game)
        self.templates = Templates(game.project)
        self.marks = self.templates.marks
        self.inlines = Inlines(self.marks, game.icons, assets.findings)
        self.reader = Reader(self.marks, self.inlines, self._image, assets.findings)
        self.text = self.inlines.text
        self.open_rulings: list[str] = []
        self.pile_names = list(dict.fromkeys(step.target for step in game.play.setup if step.target))
        self._cards = {card.id: card for card in game.cards}

    def card(self, given: Any) -> Card:
        """A card from its id or its record."""
        id = str(id_of(given))
        if id in self._cards:
            return self._cards[id]
        if any(card.id == id for card in self.game.omitted):
            summary = f"the card `{id}` has no role, so it is not in this game"
            raise Problem(error("unknown-card", summary, None, "name another card, or give this one a role"))
        named = [card.id for card in self.game.cards if card.name.casefold() == id.casefold()]
        hint = f"name it by its id, `{named[0]}`" if named else suggest(id, self._cards)
        raise Problem(error("unknown-card", f"there is no card `{id}`", None, hint))

    def players(self, given: Any) -> int:
        """A player count at which the setup runs: that given, or else a middling one."""
        ledgers = self.analysis.ledgers
        if not ledgers:
            raise Problem(
                error("missing-key", "the game has no `setup`", None, "add its steps to the game file")
            )
        if given is None:
            return list(ledgers)[(len(ledgers) - 1) // 2]
        if given not in ledgers:
            hint = (
                f"it is for {counts(self.game.players)} players" if self.game.players else "give it `players`"
            )
            raise Problem(error("bad-value", f"the game cannot be set up for {given} players", None, hint))
        return int(given)

    def by_count(self, name: str, piles: bool = False) -> dict[int, Any]:
        """A rule, or else a pile's final size, at each player count."""
        known(name, dict.fromkeys([*self.game.rules, *self.pile_names]), "rule or pile")
        if name in self.game.rules and not piles:
            return self.analysis.rules.by_players(name)
        return {players: ledger.piles.get(name, 0) for players, ledger in self.analysis.ledgers.items()}

    def markdown(self, text: str, where: Location) -> list[Block]:
        """Markdown that is no template."""
        return self.reader.read(self.marks.markdown(self.marks.source(source_map.cleaned(text)), where))

    def part(self, make: Callable[..., list[Block]]) -> Callable[..., str]:
        """A function for templates, which calls `make(self, line, ...)` once its line is known."""

        @wraps(make)
        def function(*arguments: Any, **options: Any) -> str:
            arguments, options = _settled(arguments), _settled(options)
            return self.marks.hold(lambda where: make(self, where, *arguments, **options))

        return function

    def _image(self, name: str, width: str, caption: Text, where: Location) -> Figure:
        project = self.game.project
        if "://" in name or name.startswith("data:"):
            hint = "save the picture in `manual/`, and name that file"
            raise Problem(error("outside-project", "a manual cannot fetch a picture", where, hint))
        folders = (project.path_of(where.file).parent, "manual", "layouts")
        found = (project.lookup(folder, it, where) for it in (name, unquote(name)) for folder in folders)
        path = next(filter(None, found), None) or project.find("manual", name, where, "picture")
        share, length = _width(width, where)

        def draw(theme: Theme, most_wide: float, most_high: float) -> Face:
            art = theme.renderer.art(path, theme.ink)
            aspect = art.size.width / art.size.height
            wide = min(share * most_wide or length or art.size.width, most_wide, most_high * aspect)
            size = Size(wide, wide / aspect)
            return Face(size, (theme.fitted(art, Box(0.0, 0.0, *size)),))

        return Figure(draw, plain(caption) or path.stem, caption, where)


def known(name: Any, choices: Mapping[Any, T], kind: str) -> T:
    """What `name` names among the choices, which are each a `kind`."""
    if name not in choices:
        hint = suggest(name, choices) or f"add a {kind} to the game file"
        raise Problem(error("unknown-reference", f"there is no {kind} `{name}`", None, hint))
    return choices[name]


def id_of(given: Any) -> Any:
    """A card, suit or rank may be given as its record or as its id."""
    return given["id"] if isinstance(given, Record) and "id" in given else given


def flattened(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list | tuple | range | Iterator):
            yield from flattened(value)
        else:
            yield value


def _settled(value: Any) -> Any:
    """A value that will read the same later. An unknown name fails here, while its line is at hand."""
    if isinstance(value, Undefined):
        str(value)
    if isinstance(value, dict):
        return {key: _settled(entry) for key, entry in value.items()}
    return [_settled(entry) for entry in value] if isinstance(value, list | tuple | Iterator) else value


def _width(text: str, where: Location) -> tuple[float, float]:
    """As a share of the page's text, or else as a length. Neither is given if both are 0."""
    try:
        share, length = (
            (float(text[:-1]) / 100, 0.0) if text.endswith("%") else (0.0, parse_length(text or "0"))
        )
    except ValueError:
        share = length = -1.0
    if text and not (0.01 <= share <= 1 or length >= 1):
        hint = 'write a width such as "60%" or "40mm" there; the caption goes between the square brackets'
        raise Problem(error("bad-value", f"`{text}` is not a picture's width", where, hint))
    return share, length
