"""Turns the setup's steps, at one player count, into piles and a ledger."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NoReturn

from deckwright.findings import Finding, Location, Problem, Subject, counted, error, suggest, warning
from deckwright.game.nodes import shortened
from deckwright.game.play import Step
from deckwright.game.selectors import Selector
from deckwright.game.templates import Record
from deckwright.rules import maps
from deckwright.rules.census import members
from deckwright.rules.expressions import Calculator, Scope, as_amount
from deckwright.rules.lots import Effort, Lot, bounds, cut, merged, size_of
from deckwright.rules.piles import WHOLE, Part, Pile
from deckwright.rules.proofs import Prover
from deckwright.rules.values import Rulebook

if TYPE_CHECKING:
    from random import Random


@dataclass(frozen=True)
class Row:
    """A step that applied, and the piles after it."""

    index: int  # in `game.play.setup`
    shares: tuple[int, ...]  # the cards or components that each recipient got
    per: str | None
    piles: Mapping[str, int]


@dataclass
class Ledger:
    players: int
    rows: list[Row] = field(default_factory=list)
    piles: dict[str, int] = field(default_factory=dict)  # after the last step that could be done
    given: dict[str, int] = field(default_factory=dict)  # components handed out
    complete: bool = False


class Stuck(Exception):
    """A step cannot be done. Unlike a Problem's, this finding's words differ from count to count."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass
class Dealer:
    """With `random`, it follows one real deal as well as all possible ones."""

    book: Rulebook
    supply: Mapping[str, int]
    players: int
    calculator: Calculator = field(default_factory=Calculator)
    effort: Effort = field(default_factory=Effort)
    random: Random | None = None
    last_good: int | None = None  # the count up to which the setup always works, for hints

    def __post_init__(self) -> None:
        self.game, self.census = self.book.game, self.book.census
        self.piles: dict[str, Pile] = {}
        self.ledger = Ledger(self.players, given=dict.fromkeys(self.game.components, 0))
        self.prover = Prover(self.piles, self.ledger.given, self.census, self.effort)
        own = {"supply": lambda: Record("supply", self.supply)}
        self.scope: Scope = ChainMap(self.book.scope(self.players), own)  # type: ignore[arg-type]
        self.findings: list[Finding] = []  # those whose figures differ by count, at most one a line and code
        self.shuffles: list[tuple[int, str, int]] = []  # step, pile, and the copies that may be mixed
        self.used = 0  # copies that may have left the box
        self._gathered: dict[int, int] = {}  # by step, copies that certainly have
        self._index = 0
        self._box = Pile("the box")
        if copies := self.game.copies if self.game.play.setup else 0:
            cards = tuple(range(copies)) if self.random else ()
            self._box.put(WHOLE, [Lot(copies, (1 << copies) - 1, (), cards)], "in the box", under=False)

    def run(self) -> Ledger:
        """Stops at the first step that cannot be done. Raises Problem for a step that is wrongly written."""
        for index, step in enumerate(self.game.play.setup):
            self._index = index
            try:
                self.effort.spend(1 + len(self.piles))
                self._do(step)
            except Stuck as stuck:
                self.findings.append(stuck.finding)
                return self.ledger
            except Problem as problem:
                raise Problem(*problem.located(self._where())) from None
        self.ledger.complete = True
        return self.ledger

    def _where(self, *keys: str) -> Location:
        return self.game.where("setup", self._index, *keys)

    def _do(self, step: Step) -> None:
        applies = not step.players or self.players in step.players
        if applies and step.when is not None:
            where = self._where("when")
            applies = bool(self.prover.certain(self.calculator.parse(step.when, where), self.scope, where))
        parts: Sequence[Part] = [WHOLE]
        shares: list[int] = []
        if applies:
            match step.kind:
                case "gather":
                    parts = self._recipients(step)
                    shares = self._gather(step, parts)
                case "deal":
                    parts = self._recipients(step)
                    shares = self._deal(step, parts)
                case "give":
                    parts = self._recipients(step)
                    shares = self._give(step, parts)
                case "shuffle":
                    self._shuffle(step)
                case "expect":
                    self._expect(step)
        if step.target:  # even if the step is skipped, so that every count has the same piles
            pile = self._target(step)
            pile.face_up = step.face == "up" if step.face and applies else pile.face_up
        self.ledger.piles = {name: pile.size for name, pile in self.piles.items()}
        if applies:
            self.ledger.rows.append(
                Row(self._index, tuple(shares), parts[0].per if parts else None, self.ledger.piles)
            )

    def _target(self, step: Step) -> Pile:
        return self.piles.setdefault(step.target, Pile(step.target))

    def _pile(self, name: str, key: str) -> Pile:
        if name not in self.piles:
            later = any(step.target == name for step in self.game.play.setup[self._index + 1 :])
            hint = "a later step makes it: put this one after that" if later else suggest(name, self.piles)
            summary = f"there is no pile `{name}`" + " yet" * later
            raise Problem(
                error("unknown-pile", summary, self._where(key), hint or "`gather` cards into it first")
            )
        self.effort.spend(len(self.piles[name].lots))
        return self.piles[name]

    def _amount(self, given: int | str, key: str, part: int = 1) -> int:
        where, value = self._where(key), given
        if isinstance(given, str):
            scope = ChainMap({"part": lambda: part}, self.scope)  # type: ignore[arg-type]
            value = self.prover.certain(self.calculator.parse(given, where), scope, where)
        return as_amount(value, given, where)

    def _amounts(self, given: int | str, key: str, recipients: int) -> list[int]:
        if isinstance(given, str) and "part" in self.calculator.parse(given, self._where(key)).names:
            return [self._amount(given, key, part) for part in range(1, recipients + 1)]
        return [self._amount(given, key)] * recipients

    def _recipients(self, step: Step) -> list[Part]:
        per, plan = step.per, self.game.play.map
        if plan and (step.at or per == "place" or (per is None and step.target == maps.PILE)):
            self.effort.spend(len(plan.places))
            return [Part("place", id) for id in maps.places(plan, step.at)]
        if per is None:
            return [WHOLE]
        if per == "player" or (per == "players" and per not in self.piles):
            per, number = "player", self.book.players(self.players)
        elif per in self.piles:
            number = self.piles[str(per)].size
        elif isinstance(per, str) and per.isidentifier() and per not in self.game.rules:
            hint = suggest(per, ["player", *self.piles], "`per` takes `player`, an earlier pile or a number")
            raise Problem(error("unknown-pile", f"there is no pile `{per}`", self._where("per"), hint))
        else:
            per, number = "part", self._amount(per, "per")
        self.effort.spend(number)
        return [Part(str(per), key) for key in range(1, number + 1)]

    def _gather(self, step: Step, parts: list[Part]) -> list[int]:
        assert step.gather is not None
        wanted = self.census.matching(step.gather)
        source = self._pile(step.source, "from") if step.source else self._box
        count = None if step.count is None else self._amount(step.count, "count")
        if not step.source and count is None:
            self._refuse_twice(wanted)
            self._gathered[self._index] = wanted
        found, rest = self._search(source, step.gather, count)
        if len(parts) != 1 and found.size != len(parts):
            summary = f"this step lays {counted(found.size, 'card')} on {counted(len(parts), 'place')}"
            hint = "gather one card for each place, or gather them into a pile and `deal` from that"
            raise Stuck(error("map-unfilled", summary, self._where(), hint))
        source.leave(WHOLE, [rest] if rest.size else [], step.target)
        self.used |= found.may
        shares = [found.size // len(parts)] * len(parts)
        self._share(step, found, parts, shares, f"from {step.source}" if step.source else "gathered")
        return shares

    def _refuse_twice(self, wanted: int) -> None:
        self.effort.spend(len(self._gathered))
        for index, earlier in self._gathered.items():
            if twice := wanted & earlier:
                pile = self.game.play.setup[index].target
                summary = f"gathered twice, first into `{pile}` at {self.game.where('setup', index)}"
                hint = (
                    f"narrow one of the selectors, or add `from: {pile}` to take the cards out of that pile"
                )
                cards = tuple(Subject(card.id, card.name) for card in self.census.cards(twice))
                raise Stuck(replace(error("gathered-twice", summary, self._where(), hint), cards=cards))

    def _search(self, pile: Pile, selector: Selector, count: int | None) -> tuple[Lot, Lot]:
        """The cards that a search finds, and those that it leaves, in no known order."""
        wanted, whole = self.census.matching(selector), merged(pile.pooled())
        fewest, most = bounds([whole], wanted, self.effort)
        name = pile.name if pile is self._box else f"`{pile.name}`"
        if count is not None and most < count:
            held = f"at most {most}" if fewest < most else most
            summary = f"{name} has {held} of `{selector}` left, and this step takes {count}"
            hint = f"add {counted(count - most, 'such card')}, or take fewer"
            raise Stuck(error("pile-runs-out", summary, self._where(), hint + self._or_fewer_players()))
        if count is None and not most:
            hint = "an earlier step took those cards, or never put them there; check `from`"
            raise Stuck(
                error("empty-selector", f"no card in {name} matches `{selector}`", self._where(), hint)
            )
        if fewest < (most if count is None else count):
            summary = "what this step finds depends on the shuffle: "
            summary += f"{name} can have {fewest} to {most} of `{selector}`"
            hint = "take these cards out before any are dealt"
            raise Stuck(error("depends-on-shuffle", summary, self._where(), hint))
        size, bits = most if count is None else count, set(members(wanted)) if self.random else ()
        chosen = dict.fromkeys([card for card in whole.cards if card in bits][:size])
        others = tuple(card for card in whole.cards if card not in chosen)
        found = Lot(size, whole.may & wanted if size else 0, (whole,), tuple(chosen))
        return found, Lot(
            whole.size - size, whole.may & ~wanted if size == most else whole.may, (whole,), others
        )

    def _deal(self, step: Step, parts: list[Part]) -> list[int]:
        assert step.deal is not None
        source = self._pile(str(step.source), "from")
        rest = step.deal == "rest"
        shares = [] if rest else self._amounts(step.deal, "deal", len(parts))
        if parts and parts[0].per and any(part.per == parts[0].per for part in source.parts):
            shares = [size_of(source.parts.get(part, ())) for part in parts] if rest else shares
            for part, share in zip(parts, shares, strict=True):
                self._move(step, source, part, part, share)
            return shares
        if not parts:
            if rest and source.size:
                summary = f"the rest of `{source.name}` has nowhere to go: `{step.per}` comes to 0"
                raise Stuck(error("bad-amount", summary, self._where("per"), "deal it without `per`"))
            return []
        stack = source.pooled()
        shares = self._evenly(source, len(parts)) if rest else shares
        if len(parts) == 1:
            self._move(step, source, WHOLE, parts[0], shares[0])
            return shares
        if sum(shares) > source.size:
            self._run_out(source, sum(shares))
        top, left = cut(stack, sum(shares))
        source.leave(WHOLE, left, step.target)
        self._share(step, merged(top), parts, shares, f"from {source.name}")
        return shares

    def _evenly(self, source: Pile, recipients: int) -> list[int]:
        each, odd = divmod(source.size, recipients)
        if odd:
            summary = f"the rest of `{source.name}` does not share out evenly"
            hint = f"to leave the odd cards, deal `piles.{source.name} // {recipients}`; or waive this"
            hint = hint.replace(f"// {recipients}", "// players") if recipients == self.players else hint
            detail = f"{source.size} = {odd} x {each + 1} + {recipients - odd} x {each}"
            self.findings.append(warning("uneven-deal", summary, self._where(), hint, detail=detail))
        return [each + (number < odd) for number in range(recipients)]

    def _move(self, step: Step, source: Pile, origin: Part, part: Part, share: int) -> None:
        """Lift cards off one stack as a packet, which keeps their order."""
        stack = source.parts.get(origin, [])
        if share > (held := size_of(stack)):
            if origin == WHOLE:
                self._run_out(source, share)
            summary = f"`{source.name}` has {counted(held, 'card')} for {origin}, and this step deals {share}"
            hint = f"each part is dealt from its own cards: put {share - held} more in it, or deal fewer"
            raise Stuck(error("pile-runs-out", summary, self._where(), hint, detail=source.arithmetic))
        top, left = cut(stack, share)
        source.leave(origin, left, step.target)
        self._target(step).put(part, top, f"from {source.name}", step.under)

    def _share(self, step: Step, lot: Lot, parts: list[Part], shares: list[int], origin: str) -> None:
        start, target = 0, self._target(step)
        for part, share in zip(parts, shares, strict=True):
            target.put(part, [lot.slice(start, start + share)] if share else [], origin, step.under)
            start += share

    def _run_out(self, pile: Pile, needed: int) -> NoReturn:
        short = needed - pile.size
        summary = f"`{pile.name}` has {counted(pile.size, 'card')} left, and this step deals {needed}"
        summary += f" ({pile.received + short} needed in all, {pile.received} held)"
        roles = {card.role for card in self.census.cards(pile.seen)}
        home = (roles.pop() if len(roles) == 1 else None) or pile.name
        hint = f"add {counted(short, 'card')} to `{home}`{self._or_fewer_players() or ', or deal fewer'}"
        detail = f"{pile.arithmetic}, for a deal of {needed}"
        raise Stuck(error("pile-runs-out", summary, self._where(), hint, detail=detail))

    def _or_fewer_players(self) -> str:
        return f", or end `players` at {self.last_good}" if self.last_good else ""

    def _give(self, step: Step, parts: list[Part]) -> list[int]:
        name = str(step.give)
        shares = self._amounts(1 if step.count is None else step.count, "count", len(parts))
        needed, held = self.ledger.given[name] + sum(shares), self.supply.get(name)
        if held is not None and needed > held >= self.ledger.given[name]:
            summary = f"setup hands out {needed} of `{name}`, and the box holds {held}"
            hint = f"raise its `count` to {needed}{self._or_fewer_players()}"
            terms = [str(self.ledger.given[name])] * bool(self.ledger.given[name])
            terms += [f"{len(shares)} x {shares[0]}"] if len(set(shares)) == 1 else map(str, shares)
            detail = f"{shortened(' + '.join(terms))} = {needed}"
            self.findings.append(error("supply-runs-out", summary, self._where(), hint, detail=detail))
        self.ledger.given[name] = needed
        return shares

    def _shuffle(self, step: Step) -> None:
        for name in step.shuffle:
            pile = self._pile(name, "shuffle")
            mixed = set()
            for part, stack in pile.parts.items():
                if size_of(stack) > 1:
                    lot = merged(stack)
                    if self.random:
                        lot = replace(lot, cards=tuple(self.random.sample(lot.cards, lot.size)))
                    pile.parts[part] = [lot]
                    mixed.add(lot.may)
            self.shuffles += [(self._index, name, copies) for copies in sorted(mixed)]

    def _expect(self, step: Step) -> None:
        where, text = self._where("expect"), str(step.expect)
        proof = self.prover.prove(self.calculator.parse(text, where), self.scope, where)
        if proof.verdict == "false":
            summary, hint = f"`{shortened(text, 80)}` is false", "change the steps above it, or expect less"
            self.findings.append(error("expect-fails", summary, where, hint, detail=proof.detail))
        elif proof.verdict == "depends":
            summary = f"whether `{shortened(text, 80)}` holds depends on the shuffle"
            self.findings.append(error("depends-on-shuffle", summary, where, proof.hint, detail=proof.detail))
