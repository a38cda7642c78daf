"""The keys of a game file that say how it is played: `setup`, `claims`, `questions` and the like."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from deckwright.findings import listing
from deckwright.game.scalars import Scalar, as_text, as_whole, is_number, read_scalar
from deckwright.game.selectors import Selector, parse_selector
from deckwright.game.spec.keys import FixedKeys, FreeKeys, Players, Text, Texts, Whole, json_type

# For each kind of step: the keys that it needs, and those that it may have.
_KINDS = {
    "gather": ({"into"}, {"from", "count", "at", "face", "under"}),
    "shuffle": (set(), set()),
    "deal": ({"from", "to"}, {"per", "at", "face", "under"}),
    "give": (set(), {"count", "per", "at"}),
    "expect": (set[str](), set[str]()),
}
_COMMON = {"say", "players", "when"}


def _pile(value: Any) -> str:
    if isinstance(value, list):
        raise ValueError("this names one pile; write a step for each")
    if not isinstance(value, str) or not value.isidentifier():
        hint = "use letters, digits and `_`, as in draw_pile"
        raise ValueError(f"`{as_text(value)}` cannot name a pile; {hint}")
    return value


def _piles(value: Any) -> tuple[str, ...]:
    return tuple(map(_pile, value if isinstance(value, list) and value else [value]))


def _expression(value: Any) -> str:
    if not isinstance(value, Scalar):
        raise ValueError("this must be a number or an expression; write it without {{ }}, as in rules.hand")
    return repr(value + 0) if is_number(value) else as_text(value)  # type: ignore[operator]


def _amount(value: Any) -> int | str:
    number = as_whole(value)
    if number is None and not isinstance(value, float | bool):
        return _expression(value)
    if number is None or number < 0:
        raise ValueError(f"`{as_text(value)}` is not an amount; write a whole number, 0 or more")
    return number


def _places(value: Any) -> Selector:
    named = all(isinstance(item, Scalar) for item in (value if isinstance(value, list) else [value]))
    return parse_selector({"id": value} if named and value != "all" else value)


def _position(value: Any) -> float:
    if not is_number(value) or abs(value) > 1000:
        raise ValueError(f"`{as_text(value)}` is not a position; write a number of cards, such as -1 or 2.5")
    return float(value)


def _chance(value: Any) -> Fraction:
    in_percent = isinstance(value, str) and value.endswith("%")
    number: Any = read_scalar(value[:-1].strip()) if in_percent else value
    if not is_number(number) or not 0 < number <= (100 if in_percent else 1):
        raise ValueError(f"`{as_text(value)}` is not a chance; write a share of deals, such as 0.9 or 90%")
    return Fraction(repr(number + 0)) / (100 if in_percent else 1)


def _pair(value: Any) -> tuple[str, str]:
    if not isinstance(value, list) or len(value) != 2 or not all(isinstance(one, str) for one in value):
        raise ValueError("a plot is a pair of fields; write them like `plots: [[cost, attack]]`")
    return value[0], value[1]


def _as_question(value: Any) -> Any:
    return {"ask": value} if isinstance(value, Scalar) else value


def _as_claim(value: Any) -> Any:
    return {"expect": value} if isinstance(value, Scalar) else value


PileName = Annotated[str, PlainValidator(_pile), json_type("string")]
PileNames = Annotated[tuple[str, ...], PlainValidator(_piles), json_type("string", "array")]
Amount = Annotated[int | str, PlainValidator(_amount), json_type("integer", "string")]
Predicate = Annotated[str, PlainValidator(_expression), json_type("string", "boolean")]
Places = Annotated[Selector, PlainValidator(_places), json_type("string", "array", "object")]
Chance = Annotated[Fraction, PlainValidator(_chance), json_type("number", "string")]
FieldPair = Annotated[tuple[str, str], PlainValidator(_pair), json_type("array")]
Position = Annotated[float, PlainValidator(_position), json_type("number")]


class Step(FixedKeys):
    """One step of the setup: `gather`, `shuffle`, `deal`, `give`, `expect`, or `say` alone."""

    gather: Selector | None = Field(None, description="Cards to take from the box, or from a pile.")
    shuffle: PileNames = Field((), description="A pile to shuffle, or several to shuffle apart.")
    deal: Amount | None = Field(None, description="How many cards: a number, an expression or `rest`.")
    give: Text | None = Field(None, description="A component to hand out.")
    expect: Predicate | None = Field(None, description="An expression that must be true here.")
    source: PileName | None = Field(None, alias="from", description="The pile to deal from, or to search.")
    into: PileName | None = Field(None, description="The pile that gathered cards join.")
    to: PileName | None = Field(None, description="The pile that dealt cards join.")
    per: Amount | None = Field(None, description="Once for each `player`, `place`, or card of a pile.")
    at: Places | None = Field(None, description="Places of the map: names, or a selector.")
    count: Amount | None = Field(None, description="How many to gather or give.")
    face: Literal["up", "down"] | None = Field(None, description="How the pile lies.")
    under: bool = Field(False, description="Puts the cards beneath the pile, not on top.")
    players: Players = Field((), description="The player counts at which the step applies.")
    when: Predicate | None = Field(None, description="The step applies only if this is true.")
    say: Text | None = Field(None, description='Its wording in the manual, as a template. "" hides it.')

    @property
    def kind(self) -> str:
        return next((kind for kind in _KINDS if kind in self.model_fields_set), "say")

    @property
    def target(self) -> str:
        """The pile that the step adds to, if any."""
        return self.into or self.to or ""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Step:
        given = {"from" if key == "source" else key: getattr(self, key) for key in self.model_fields_set}
        kinds = [f"`{kind}`" for kind in _KINDS if kind in given]
        if len(kinds) > 1:
            raise ValueError(f"this step has {listing(kinds)}; write a step for each, with its own dash")
        if not kinds and ("say" not in given or given.keys() - _COMMON):
            choices = listing([f"`{kind}`" for kind in _KINDS], last="or")
            raise ValueError(f"this step does nothing; start it with {choices}")
        needed, optional = _KINDS.get(self.kind, (set(), set()))
        for key in sorted(given.keys() - needed - optional - _COMMON - {self.kind}):
            meant = {"to": "into", "into": "to"}.get(key)
            hint = f"write `{meant}`" if meant in needed else "delete it"
            if (self.kind, key) == ("gather", "per"):
                hint = "gather the cards into a pile, and `deal` from that"
            raise ValueError(f"a `{self.kind}` step takes no `{key}`; {hint}")
        for key in sorted(needed | {self.kind}):
            if given.get(key) is None:
                raise ValueError(f"this `{self.kind}` step needs `{key}`; add `{key}:` and its value")
        if self.at and self.per not in (None, "place"):
            raise ValueError(f"`at` names places, and this step is per `{self.per}`; delete one of them")
        return self


class Claim(FixedKeys):
    """Something that must be true of the cards, the rules or the finished setup."""

    expect: Predicate = Field(description="The expression that must be true.")
    chance: Chance | None = Field(None, description="It need hold in only this share of deals.")
    cards: Selector | None = Field(None, description="Tests it for each of these, as `card`.")
    players: Players = Field((), description="The player counts at which it is claimed.")
    say: Text | None = Field(None, description="The claim in words, for its finding.")
    hint: Text | None = Field(None, description="What to do if it fails.")
    severity: Literal["error", "warning"] = Field("error", description="Only a warning can be waived.")


ClaimOrExpression = Annotated[Claim, BeforeValidator(_as_claim, json_schema_input_type=Claim | str)]


class Question(FixedKeys):
    """Something to know of the finished setup, which `odds` and the balance report answer."""

    ask: Predicate = Field(description="A comparison, for its chance, or a number, for its spread.")
    say: Text | None = Field(None, description="The question in words.")
    players: Players = Field((), description="The player counts at which it is asked.")


QuestionOrExpression = Annotated[
    Question, BeforeValidator(_as_question, json_schema_input_type=Question | str)
]


class Balance(FixedKeys):
    """What the balance report shows."""

    against: Text | None = Field(None, description="Another game, to show beside this one.")
    by: Text | None = Field(None, description="The field whose values colour the charts.")
    plots: list[FieldPair] = Field([], description="Pairs of fields, to plot the second against the first.")


class Place(FreeKeys):
    """A spot on the map. Further keys are fields, by which `at` can select it."""

    x: Position = Field(description="Its column, counted in cards to the right.")
    y: Position = Field(description="Its row, counted in cards downwards.")
    name: Text | None = Field(None, description="Its label in pictures. It may be a template.")
    holds: Whole = Field(1, description="How many cards setup must deal onto it.")


class Map(FixedKeys):
    """Named places, and the paths between them."""

    places: dict[str, Place] = Field(min_length=1, description="The places, by name.")
    paths: list[Texts] = Field([], description="Lists of places. Each is joined to the next.")

    @property
    def links(self) -> tuple[tuple[str, str], ...]:
        """Each pair of joined places, once."""
        pairs = (pair for path in self.paths for pair in pairwise(path))
        valid = (pair for pair in pairs if pair[0] != pair[1] and all(end in self.places for end in pair))
        return tuple({frozenset(pair): pair for pair in valid}.values())


class Waiver(FixedKeys):
    """Accepts a warning."""

    code: Text = Field(description="The warning's code.")
    reason: Text = Field(description="Why it is acceptable.")
    about: Texts = Field((), description="Only where it names one of these cards, claims, piles or roles.")
    players: Players = Field((), description="Only at these player counts.")

    @model_validator(mode="after")
    def _has_reason(self) -> Waiver:
        if not self.reason.strip():
            raise ValueError("a waiver needs a reason; say why the warning is acceptable")
        return self


class Play(FixedKeys):
    """How a game is set up, and what must be true of it."""

    setup: list[Step] = Field([], description="The steps that lay the game out, in order.")
    claims: dict[str, ClaimOrExpression] = Field({}, description="Named expressions that must be true.")
    questions: dict[str, QuestionOrExpression] = Field({}, description="Named questions about the odds.")
    balance: Balance | None = Field(None, description="What the balance report shows.")
    map: Map | None = Field(None, description="Places that cards are dealt onto, and their paths.")
    waive: list[Waiver] = Field([], description="Warnings that are accepted, each with a reason.")
