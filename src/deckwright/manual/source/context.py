"""What the functions of a manual work with: the game, its template sandbox, and its Markdown reader."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from typing import Any, TypeVar

from jinja2 import Undefined

from deckwright.findings import Location, Problem, error, suggest
from deckwright.game.model import Card
from deckwright.game.template_data import Records
from deckwright.manual.source import source_map
from deckwright.manual.source.blocks import BlockReader
from deckwright.manual.source.inline import InlineReader
from deckwright.manual.source.pictures import PictureReader
from deckwright.manual.source.template import ManualSandbox
from deckwright.manual.spans import Span, Text, curled
from deckwright.manual.theme import ManualAssets
from deckwright.manual.tree import Block, ManualText
from deckwright.rules import Analysis
from deckwright.rules.expressions.findings_by_players import counts
from deckwright.templating.records import Record

T = TypeVar("T")


class ManualContext:
    """The first argument of every function that a manual may call."""

    def __init__(self, assets: ManualAssets, analysis: Analysis) -> None:
        self.game = game = assets.renderer.game
        self.assets, self.analysis, self.word = assets, analysis, assets.settings.word
        self.language = assets.settings.language
        self.records = Records(game)
        self.templates = ManualSandbox(game.project)
        self.marks = self.templates.marks
        self.inlines = InlineReader(
            self.marks, game.icons, game.vocabulary, PictureReader(assets.renderer), assets.findings
        )
        self.reader = BlockReader(self.inlines)
        self.where: Location | None = None  # the line that a part stands on
        self.labels: list[Text] = []  # those within pictures, whose references are checked too
        self.manual = ManualText((Span(game.name),), [])  # filled in once all is read
        self.open_rulings: list[str] = []
        self.pile_names = list(dict.fromkeys(step.target for step in game.play.setup if step.target))
        self._cards = {card.id: card for card in game.cards}

    def text(self, value: object, where: Location | None = None) -> Text:
        """A value as spans, from the part's line unless it has a place of its own."""
        return self.inlines.text(value, where or self.where)

    def caption(self, value: object) -> Text:
        """Its quotes are curled, as those of the text around it are."""
        return curled(self.text(value))

    def label(self, value: object) -> Text:
        """A text that is drawn within a picture."""
        self.labels.append(self.caption(value))
        return self.labels[-1]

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
            hint = "add its steps to the game file"
            raise Problem(error("missing-key", "the game has no `setup`", None, hint))
        if given is None:
            return list(ledgers)[(len(ledgers) - 1) // 2]
        if given not in ledgers:
            players = self.game.players
            hint = f"it is for {counts(players)} players" if players else "give it `players`"
            raise Problem(error("bad-value", f"the game cannot be set up for {given} players", None, hint))
        return int(given)

    def by_count(self, name: str, piles: bool = False) -> dict[int, Any]:
        """A rule, or else a pile's final size, at each player count."""
        known(name, dict.fromkeys([*self.game.rules, *self.pile_names]), "rule or pile")
        if name in self.game.rules and not piles:
            return self.analysis.rules.by_players(name)
        return {players: ledger.piles.get(name, 0) for players, ledger in self.analysis.ledgers.items()}

    def markdown(self, text: str, where: Location | None) -> list[Block]:
        """Markdown that is no template."""
        assert where
        return self.reader.read(self.marks.markdown(self.marks.source(source_map.cleaned(text)), where))

    def deferred(self, make: Callable[..., list[Block]], /, *arguments: Any, **options: Any) -> str:
        """A placeholder for a part. `make` is called once the part's line is known."""
        arguments, options = _settled(arguments), _settled(options)

        def blocks(where: Location) -> list[Block]:
            context = copy(self)
            context.where = where
            return make(context, *arguments, **options)

        return self.marks.placeholder(blocks)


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
