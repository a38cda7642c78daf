"""Turns a game's cards into counts by kind, the spread of each number, and the keywords and icons in use."""

import re
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from deckwright.balance.trends import FEWEST_CARDS, Point, Relation, correlation, relate
from deckwright.findings import Finding, error, suggest
from deckwright.game.model import Card, Game
from deckwright.game.scalars import as_text, is_number
from deckwright.game.spec.play import Balance
from deckwright.text import rich_text

_NO_FIGURES = frozenset(("id", "name", "count", "layout", "back", "symbol"))
_PLACING = re.compile(r"(^|_)(id|no|index|x|y|offset|scale|zoom)$|^(card|collector)_number$")
_FILE = re.compile(r"\.(svg|png|jpe?g|webp|gif|bmp|tiff?)$", re.IGNORECASE)
_NO_KIND = re.compile(rf"^#[0-9a-f]{{3,8}}$|{_FILE.pattern}|[*\[\n]|[.!?]$", re.IGNORECASE)
_NO_RULES = re.compile(r"flavou?r|lore|^title$|^notes?$|artist")  # fields in which a keyword is just a word
_NO_WORD = re.compile(r"^[\W\d]+|[\W\d]+$")
_COST = re.compile(r"cost|price")
# These come first, and the first colours the charts.
_KIND_FIELDS = ("suit", "kind", "type", "role", "deck", "rank")
_MOST_KINDS, _MOST_COLOURS, _MOST_RELATIONS, _MOST_PAIRED = 24, 12, 6, 12
_LONGEST_KIND, _LONGEST_KEYWORD = 40, 3  # characters; words
_TOGETHER = 0.3  # the weakest correlation that is worth a chart

Groups = Mapping[str, Sequence[Card]]  # the different cards that have each value, keyword or icon


@dataclass(frozen=True)
class Spread:
    """The numbers in one field."""

    values: Mapping[Card, float]
    others: Mapping[str, int]  # copies with something else there, such as X

    @cached_property
    def copies(self) -> dict[float, int]:
        """With each value, from the lowest up."""
        copies = Counter[float]()
        for card, value in self.values.items():
            copies[value] += card.count
        return dict(sorted(copies.items()))

    @property
    def groups(self) -> Groups:
        groups: dict[str, list[Card]] = {}
        for card, value in self.values.items():
            groups.setdefault(str(value), []).append(card)
        return groups

    @property
    def mean(self) -> float:
        return statistics.fmean(self.copies, list(self.copies.values()))

    @property
    def median(self) -> float:
        return statistics.median(Counter(self.copies).elements())

    def to_json(self) -> dict[str, Any]:
        ends = {"min": min(self.copies), "max": max(self.copies)}
        counts = {str(value): copies for value, copies in self.copies.items()} | dict(self.others)
        return {
            "cards": sum(self.copies.values()),
            **ends,
            "mean": self.mean,
            "median": self.median,
            "counts": counts,
        }


class DeckFigures:
    """What can be counted in a deck. Every count is of printed copies."""

    def __init__(self, game: Game) -> None:
        self.game, self._settings = game, game.play.balance or Balance.model_construct()
        self._columns: dict[str, dict[Card, Any]] = {}
        for card in game.cards:
            for name, value in card.fields.items():
                if name not in _NO_FIGURES and value not in (None, "", ()) and not isinstance(value, Mapping):
                    self._columns.setdefault(name, {})[card] = value
        if game.decks and "deck" not in self._columns:
            self._columns["deck"] = {card: card.deck.id if card.deck else "main" for card in game.cards}
        self._columns = dict(sorted(self._columns.items(), key=lambda column: _precedence(column[0])))
        self._plots = [pair for pair in self._settings.plots if all(map(self._numbers_in, pair))]
        self.numbers = {name: self._spread(name) for name in self._columns if self._is_numeric(name)}
        self.kinds = {name: self._groups(name) for name in self._columns if self._is_kind(name)}

    @property
    def findings(self) -> Iterator[Finding]:
        """About the game's own `balance`. What it inherits is passed over where it does not fit."""
        game, by = self.game, self._settings.by
        if by and by not in self._columns and not game.inherits("balance", "by"):
            where, hint = game.where("balance", "by"), suggest(by, self.kinds, "name a field such as `suit`")
            yield error("unknown-field", f"the charts cannot be coloured by `{by}`", where, hint)
        for index, pair in enumerate(self._settings.plots if not game.inherits("balance", "plots") else ()):
            for name in (name for name in pair if not self._numbers_in(name)):
                where, hint = game.where("balance", "plots", index), suggest(name, self.numbers, "delete it")
                yield error("unknown-field", f"no card has a number as its `{name}`", where, hint)

    @cached_property
    def by(self) -> str | None:
        """The field that colours the charts."""
        if self._settings.by in self._columns:
            return self._settings.by
        fitting = [
            name for name in self.kinds if 1 < len(self.kinds[name]) <= _MOST_COLOURS and name != "rank"
        ]
        common = (name for name in fitting if len(self._columns[name]) >= 0.9 * len(self.game.cards))
        return next(common, next(iter(fitting), None))

    @cached_property
    def kind_of(self) -> dict[Card, str]:
        return {card: _items(value)[0] for card, value in self._columns.get(self.by or "", {}).items()}

    def having(self, field: str) -> Groups:
        """The cards with each value of a field, even one that is a kind only in the deck beside this."""
        if field in self.kinds:
            return self.kinds[field]
        return self._groups(field) if field in self._columns else {}

    def label(self, field: str, value: str) -> str:
        """The name of a suit, rank or role, or else the value itself."""
        return next((it.name for id, it in self._entries(field).items() if str(id) == value), value)

    def repeats_another(self, field: str) -> bool:
        """Whether an earlier field says the same, so that this one needs no chart."""
        own = self._columns[field]
        for name in self.numbers if field in self.numbers else self.kinds:
            if name == field:
                break
            if (other := self._columns[name]).keys() >= own.keys():
                pairs = {(str(own[card]), str(other[card])) for card in own}
                if field in self.numbers:
                    if own == other:
                        return True
                elif len(pairs) == len(dict(pairs)) == len({second for _, second in pairs}):
                    return True
        return False

    @cached_property
    def relations(self) -> list[Relation]:
        return [relate(x, y, self._points(x, y), self.kind_of) for x, y in self._plots or self._pairs()]

    def _pairs(self) -> list[tuple[str, str]]:
        """A cost against each other number, and then any others that go together."""
        names = [name for name in self.numbers if not self.repeats_another(name)]
        ranked = []
        for x, y in combinations(sorted(names, key=lambda name: not _COST.search(name))[:_MOST_PAIRED], 2):
            points, of_cost = self._points(x, y), bool(_COST.search(x))
            strength = correlation(points) if len(points) >= FEWEST_CARDS else None
            varied = min(len({it.x for it in points}), len({it.y for it in points})) > 2
            if strength is not None and (of_cost or (varied and abs(strength) >= _TOGETHER)):
                ranked.append((not of_cost, -abs(strength), x, y))
        return [(x, y) for _, _, x, y in sorted(ranked)[:_MOST_RELATIONS]]

    @cached_property
    def keywords(self) -> Groups:
        """The game's own, even those that no card uses; or if it has none, its phrases in bold."""
        if not (declared := self.game.vocabulary.keywords):
            return self._bold_phrases()
        groups: dict[str, list[Card]] = {name: [] for name in declared}
        for card, tokens in self._tokens.items():
            for name in {token.keyword.name for token in tokens if token.keyword}:
                groups[name].append(card)
        return _commonest_first(groups)

    def _bold_phrases(self) -> Groups:
        """Short ones. One with a small first letter may be mere emphasis, unless it recurs."""
        groups, spellings = dict[str, list[Card]](), dict[str, str]()
        for card, tokens in self._tokens.items():
            bold = (_NO_WORD.sub("", token.text) for token in tokens if token.bold and token.kind == "text")
            phrases = (it for it in bold if len(it) > 1 and len(it.split()) <= _LONGEST_KEYWORD)
            for keyword in dict.fromkeys(spellings.setdefault(it.casefold(), it) for it in phrases):
                groups.setdefault(keyword, []).append(card)
        return _commonest_first(
            {it: cards for it, cards in groups.items() if cards[1:] or not it[0].islower()}
        )

    @cached_property
    def icons(self) -> Groups:
        groups: dict[str, list[Card]] = {}
        for card, tokens in self._tokens.items():
            for name in dict.fromkeys(token.text for token in tokens if token.kind == "icon"):
                groups.setdefault(name, []).append(card)
        return _commonest_first(groups)

    def by_kind(self, cards: Iterable[Card]) -> Counter[str]:
        """The copies of these cards that are of each kind."""
        copies = Counter[str]()
        for card in cards:
            copies[self.kind_of.get(card, "")] += card.count
        return copies

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": self.game.copies,
            "different": len(self.game.cards),
            "kinds": {name: copies_in(groups) for name, groups in self.kinds.items()},
            "numbers": {name: spread.to_json() for name, spread in self.numbers.items()},
            "relations": [relation.to_json() for relation in self.relations],
            "keywords": copies_in(self.keywords),
            "icons": copies_in(self.icons),
        }

    @cached_property
    def _tokens(self) -> dict[Card, list[rich_text.RichToken]]:
        tokens: dict[Card, list[rich_text.RichToken]] = {}
        icons, vocabulary = self.game.icons, self.game.vocabulary
        for column in (column for name, column in self._columns.items() if not _NO_RULES.search(name)):
            for card, text in ((card, text) for card, value in column.items() for text in _items(value)):
                if "*" in text or "[" in text or (vocabulary.keywords and not _FILE.search(text)):
                    tokens.setdefault(card, []).extend(rich_text.parse(text, icons, vocabulary))
        return tokens

    def _entries(self, field: str) -> Mapping[Any, Any]:
        game = self.game
        entries: dict[str, Mapping[Any, Any]] = {"suit": game.suits, "rank": game.ranks, "role": game.roles}
        return entries.get(field, {})

    def _numbers_in(self, field: str) -> dict[Card, float]:
        numbers = {card: value for card, value in self._columns.get(field, {}).items() if is_number(value)}
        return {card: int(value) if value == int(value) else float(value) for card, value in numbers.items()}

    def _points(self, x: str, y: str) -> list[Point]:
        xs, ys = self._numbers_in(x), self._numbers_in(y)
        return [Point(card, value, ys[card]) for card, value in xs.items() if card in ys]

    def _is_numeric(self, field: str) -> bool:
        values = list(self._numbers_in(field).values())
        if len(values) > _MOST_KINDS and field not in ("rank", "value") and values == sorted(set(values)):
            return False  # it only numbers the rows
        share = len(values) / len(self._columns[field])
        return share >= (1.0 if field in ("suit", "rank") else 0.6) and not _PLACING.search(field)

    def _is_kind(self, field: str) -> bool:
        if field == self._settings.by or (self._entries(field) and field not in self.numbers):
            return True
        if field in self.numbers or _PLACING.search(field):
            return False
        texts = [text for value in self._columns[field].values() for text in _items(value)]
        different = set(texts)
        repeated = len(different) <= min(_MOST_KINDS, 0.7 * len(texts)) or field in _KIND_FIELDS
        return repeated and not any(len(text) > _LONGEST_KIND or _NO_KIND.search(text) for text in different)

    def _spread(self, field: str) -> Spread:
        values, others = self._numbers_in(field), Counter[str]()
        for card, value in self._columns[field].items():
            if card not in values:
                others[", ".join(_items(value))] += card.count
        return Spread(values, dict(others.most_common()))

    def _groups(self, field: str) -> Groups:
        """In the game's own order, or else the commonest first."""
        groups: dict[str, list[Card]] = {}
        for card, value in self._columns[field].items():
            for item in dict.fromkeys(_items(value)):
                groups.setdefault(item, []).append(card)
        listed = {str(id): groups[str(id)] for id in self._entries(field) if str(id) in groups}
        return {**listed, **_commonest_first(groups)}


def _precedence(field: str) -> int:
    return (
        _KIND_FIELDS.index(field) if field in _KIND_FIELDS else len(_KIND_FIELDS) + (not _COST.search(field))
    )


def copies_in(groups: Groups) -> dict[str, int]:
    return {name: sum(card.count for card in cards) for name, cards in groups.items()}


def _commonest_first(groups: Groups) -> dict[str, Sequence[Card]]:
    return {name: groups[name] for name, _ in Counter(copies_in(groups)).most_common()}


def _items(value: Any) -> Sequence[str]:
    items = value if isinstance(value, tuple) else [value]
    return [as_text(item) for item in items if not isinstance(item, Mapping | tuple)] or [""]
