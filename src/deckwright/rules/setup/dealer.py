"""Turns the setup's steps, at one player count, into piles and a ledger."""

from collections import ChainMap, Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from deckwright.findings import Finding, Problem, error, shortened
from deckwright.game.model import Card
from deckwright.game.spec.play import Step
from deckwright.rules.expressions.calculator import Calculator, Scope, as_amount, as_truth
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.odds.script import Script
from deckwright.rules.odds.table_odds import TableOdds
from deckwright.rules.proof import card_flow
from deckwright.rules.proof.card_flow import Packet, WorkLimit, may_hold, merged, size_of
from deckwright.rules.proof.piles import WHOLE, Pile, PilePart
from deckwright.rules.proof.prover import Prover
from deckwright.rules.setup import maps
from deckwright.rules.setup.step_errors import StepErrors
from deckwright.templating.records import Record


class StepFailed(Problem):
    """A step cannot be done. Unlike other problems, its words differ from count to count."""


@dataclass(frozen=True)
class LedgerRow:
    """A step that applied, and the piles after it."""

    index: int  # in `game.play.setup`
    shares: tuple[int, ...]  # the cards or components that each recipient got
    per: str | None
    piles: Mapping[str, int]
    restacks: bool  # it first made one stack of its source's numbered parts

    @property
    def even(self) -> bool:
        return len(set(self.shares)) == 1


@dataclass
class Ledger:
    """The sizes of the piles after each step, at one player count."""

    players: int
    rows: list[LedgerRow] = field(default_factory=list)
    piles: dict[str, int] = field(default_factory=dict)  # after the last step that could be done
    given: dict[str, int] = field(default_factory=dict)  # components handed out
    complete: bool = False


@dataclass
class Dealer:
    """One run of the setup, through all possible deals."""

    rules: RuleValues
    supply: Mapping[str, int]
    players: int
    calculator: Calculator = field(default_factory=Calculator)
    work: WorkLimit = field(default_factory=WorkLimit)
    last_good: int | None = None  # the count up to which the setup always works, for hints
    explains: bool = True  # whether an `expect` that depends on the shuffle is given its odds

    def __post_init__(self) -> None:
        self.game, self.card_sets = self.rules.game, self.rules.card_sets
        self.piles: dict[str, Pile] = {}
        self.ledger = Ledger(self.players, given=dict.fromkeys(self.game.components, 0))
        self.prover = Prover(self.piles, self.ledger.given, self.card_sets, self.work)
        self.script = Script(self.game.copies)
        self.table = TableOdds(self.script, self.prover, self.calculator)
        own = {"supply": lambda: Record("supply", self.supply)}
        self.scope: Scope = ChainMap(self.rules.scope(self.players), own)  # type: ignore[arg-type]
        self.findings: list[Finding] = []  # those whose figures differ by count, at most one a line and code
        self.shuffles: dict[int, tuple[int, str]] = {}  # by the copies mixed, the first step and pile
        self.used = 0  # copies that may have left the box
        self._gathered: dict[int, int] = {}  # by step, copies that certainly have
        self._shuffled = 0  # copies that may have been shuffled
        self._box = Pile("the box")
        if self.game.play.setup and (copies := self.game.copies):
            self._box.put(WHOLE, [Packet(copies, (1 << copies) - 1)], "in the box", under=False)

    def run(self) -> Ledger:
        """Stops at the first step that cannot be done. Raises Problem for a step that is wrongly written."""
        for index, step in enumerate(self.game.play.setup):
            self._errors = StepErrors(self.game, index, self.players, self.last_good)
            try:
                self.work.spend(1 + len(self.piles))
                self._do(step)
            except StepFailed as failure:
                self._check_supply()
                self.findings += failure.findings
                return self.ledger
            except Problem as problem:
                raise Problem(*problem.located(self._errors.where())) from None
        self._check_supply()
        self.ledger.complete = True
        return self.ledger

    def spare(self) -> Counter[Card]:
        """How many copies of each card certainly stay in the box."""
        spare = Counter[Card]()
        for piece in card_flow.pieces(merged(self._box.packets), self.work):
            copies = self.card_sets.each_copy(piece.may)
            if piece.known or len(set(copies)) == 1:
                spare.update(copies[: piece.size])
        return spare

    def with_seed(self, hint: str, seed: int | None) -> str:
        """A hint, with the command that lists the deal of a seed."""
        name = self.game.project.label(self.game.path).removeprefix("cards/").removesuffix(".yaml")
        options = f"--players {self.players} --seed {seed}" if self.players else f"--seed {seed}"
        command = f"""deckwright setup {f'"{name}"' if " " in name else name} {options}"""
        return f"{hint}; `{command}` lists a deal that fails" if seed else hint

    def _do(self, step: Step) -> None:
        if not self._applies(step):
            self._tally(step)
            return
        parts, source = self._recipients(step), self.piles.get(step.source or "")
        restacks = bool(step.deal and parts and source and source.numbered and not source.has_own(parts))
        shares = self._perform(step, parts)
        if step.face:
            self._target(step).face_up = step.face == "up"
        per = parts[0].per if parts else None
        row = LedgerRow(self._errors.index, tuple(shares), per, self._tally(step), restacks)
        self.ledger.rows.append(row)

    def _tally(self, step: Step) -> dict[str, int]:
        if step.target:  # even if the step is skipped, so that every count has the same piles
            self._target(step)
        self.ledger.piles = {name: pile.size for name, pile in self.piles.items()}
        return self.ledger.piles

    def _applies(self, step: Step) -> bool:
        if step.players and self.players not in step.players:
            return False
        if step.when is None:
            return True
        where = self._errors.where("when")
        value = self.table.certain(self.calculator.parse(step.when, where), self.scope, where)
        return as_truth(value, where)

    def _perform(self, step: Step, parts: list[PilePart]) -> list[int]:
        """Gives what each recipient got."""
        match step.kind:
            case "gather":
                return self._gather(step, parts)
            case "deal":
                return self._deal(step, parts)
            case "give":
                return self._give(step, parts)
            case "shuffle":
                self._shuffle(step)
            case "expect":
                self._expect(step)
        return []

    def _target(self, step: Step) -> Pile:
        return self.piles.setdefault(step.target, Pile(step.target))

    def _pile(self, name: str, key: str) -> Pile:
        if name not in self.piles:
            raise Problem(self._errors.unknown_pile(name, key, list(self.piles)))
        self.work.spend(len(self.piles[name].packets))
        return self.piles[name]

    def _amount(self, given: int | str, key: str, part: int = 1) -> int:
        where, value = self._errors.where(key), given
        if isinstance(given, str):
            scope = ChainMap({"part": lambda: part}, self.scope)  # type: ignore[arg-type]
            value = self.table.certain(self.calculator.parse(given, where), scope, where)
        return as_amount(value, given, where)

    def _amounts(self, given: int | str, key: str, recipients: int) -> list[int]:
        if isinstance(given, str) and "part" in self.calculator.parse(given, self._errors.where(key)).names:
            return [self._amount(given, key, part) for part in range(1, recipients + 1)]
        return [self._amount(given, key)] * recipients

    def _recipients(self, step: Step) -> list[PilePart]:
        per, plan, rules = step.per, self.game.play.map, self.game.rules
        if plan and (step.at or per == "place" or (per is None and step.target == maps.PILE)):
            self.work.spend(len(plan.places))
            return [PilePart("place", id) for id in maps.places(plan, step.at)]
        if per is None:
            return [WHOLE]
        if per == "player" or (per == "players" and per not in self.piles):
            per, number = "player", self.rules.players(self.players)
        elif isinstance(per, str) and per.isidentifier() and (per in self.piles or per not in rules):
            number = self._pile(per, "per").size
        else:
            per, number = "part", self._amount(per, "per")
        self.work.spend(number)
        return [PilePart(str(per), key) for key in range(1, number + 1)]

    def _gather(self, step: Step, parts: list[PilePart]) -> list[int]:
        assert step.gather is not None
        wanted = self.card_sets.matching(step.gather)
        source = self._pile(step.source, "from") if step.source else self._box
        count = None if step.count is None else self._amount(step.count, "count")
        if not step.source and count is None:
            self._refuse_twice(wanted)
        whole = merged(searched := source.pooled(self._merge))
        fewest, most = card_flow.bounds([whole], wanted, self.work)
        size = most if count is None else count
        if most < size:
            raise StepFailed(self._errors.short_search(fewest, most, size))
        if fewest < size:
            raise StepFailed(self._errors.unsure_search(fewest, most, count))
        if len(parts) != 1 and size != len(parts):
            raise StepFailed(self._errors.wrong_number(size, len(parts)))
        halves = card_flow.search(whole, wanted, size, size == most, self.work)
        found, rest = self.script.search(self._errors.index, searched, wanted, size < most, *halves)
        source.leave(WHOLE, [rest] if rest.size else [], step.target)
        self.used |= found.may
        shares = [size // len(parts)] * len(parts)
        origin = f"from {step.source}" if step.source else "gathered"
        self._put(step, parts, _divided(found, shares), origin)
        return shares

    def _refuse_twice(self, wanted: int) -> None:
        self.work.spend(len(self._gathered))
        for index, earlier in self._gathered.items():
            if twice := wanted & earlier:
                raise StepFailed(self._errors.gathered_twice(index, self.card_sets.cards(twice)))
        self._gathered[self._errors.index] = wanted

    def _deal(self, step: Step, parts: list[PilePart]) -> list[int]:
        assert step.deal is not None
        source = self._pile(str(step.source), "from")
        shares = None if step.deal == "rest" else self._amounts(step.deal, "deal", len(parts))
        if not parts:
            if shares is None and source.size:
                raise StepFailed(self._errors.no_recipient())
            return []
        if source.has_own(parts):
            shares = shares or [size_of(source.parts.get(part, ())) for part in parts]
            stacks = [self._take_top(step, source, *share) for share in zip(parts, shares, strict=True)]
        else:
            source.pooled(self._merge)
            shares = shares or self._evenly(source, len(parts))
            top = self._take_top(step, source, WHOLE, sum(shares))
            # One share keeps its order; cards that go round the table may fall in any.
            stacks = [top] if len(parts) == 1 else _divided(self._merge(top), shares)
            if parts[0].per == "player" and len(self.card_sets.cards(may_hold(top) & ~self._shuffled)) > 1:
                self.findings.append(self._errors.unshuffled())
        self._put(step, parts, stacks, f"from {source.name}")
        return shares

    def _merge(self, packets: Sequence[Packet]) -> Packet:
        return self.script.mix("merge", self._errors.index, packets)

    def _evenly(self, source: Pile, recipients: int) -> list[int]:
        each, odd = divmod(source.size, recipients)
        if odd:
            self.findings.append(self._errors.uneven(source, recipients))
        return [each + 1] * odd + [each] * (recipients - odd)

    def _take_top(self, step: Step, source: Pile, part: PilePart, size: int) -> list[Packet]:
        """Take cards off the top of one stack."""
        stack = source.parts.get(part, [])
        if size > (held := size_of(stack)):
            if part == WHOLE:
                raise StepFailed(self._errors.short_pile(source, size, self.card_sets.cards(source.seen)))
            raise StepFailed(self._errors.short_part(source, part, held, size))
        top, left = card_flow.cut(stack, size)
        source.leave(part, left, step.target)
        return top

    def _put(self, step: Step, parts: list[PilePart], stacks: Sequence[list[Packet]], origin: str) -> None:
        target, per = self._target(step), parts[0].per
        target.reset_if_empty(per)
        kinds = [part.per for part, stack in target.parts.items() if stack]
        if kinds and per not in kinds:
            if not any(stacks):
                return
            self.findings.append(self._errors.mixed_parts(kinds[0], per))
        for part, stack in zip(parts, stacks, strict=True):
            target.put(part, stack, origin, step.under)

    def _give(self, step: Step, parts: list[PilePart]) -> list[int]:
        shares = self._amounts(1 if step.count is None else step.count, "count", len(parts))
        self.ledger.given[str(step.give)] += sum(shares)
        return shares

    def _check_supply(self) -> None:
        """A shortage is located at the step that empties the box, and counts the later steps too."""
        for name, given in self.ledger.given.items():
            if given > (held := self.supply.get(name, given)):
                rows = [row for row in self.ledger.rows if self.game.play.setup[row.index].give == name]
                totals = accumulate(sum(row.shares) for row in rows)
                index = next(row.index for row, total in zip(rows, totals, strict=True) if total > held)
                errors = replace(self._errors, index=index)
                self.findings.append(errors.short_supply([row.shares for row in rows], held))

    def _shuffle(self, step: Step) -> None:
        for name in step.shuffle:
            pile = self._pile(name, "shuffle")
            mixed = set()
            for part, stack in pile.parts.items():
                if size_of(stack) > 1:
                    packet = self.script.mix("shuffle", self._errors.index, stack)
                    pile.parts[part] = [packet]
                    mixed.add(packet.may)
                    self._shuffled |= packet.may
            for copies in sorted(mixed):
                self.shuffles.setdefault(copies, (self._errors.index, name))

    def _expect(self, step: Step) -> None:
        where, text = self._errors.where("expect"), str(step.expect)
        proof = self.table.prove(self.calculator.parse(text, where), self.scope, where, self.explains)
        if proof.verdict == "false":
            summary, hint = f"`{shortened(text, 80)}` is false", "change the steps above it, or expect less"
            self.findings.append(error("expect-fails", summary, where, hint, detail=proof.detail))
        elif proof.verdict == "depends":
            summary = f"whether `{shortened(text, 80)}` holds depends on the shuffle"
            hint = self.with_seed(proof.hint, proof.seed)
            self.findings.append(error("depends-on-shuffle", summary, where, hint, detail=proof.detail))


def _divided(packet: Packet, shares: list[int]) -> list[list[Packet]]:
    """A stack for each share."""
    edges = pairwise([0, *accumulate(shares)])
    return [[packet.slice(start, stop)] if start < stop else [] for start, stop in edges]
