"""Turns a step that goes wrong at the table into a finding, with its arithmetic and a remedy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckwright.findings import Finding, Location, Subject, counted, error, shortened, suggest, warning
from deckwright.game.model import Card, Game
from deckwright.game.spec.play import Step
from deckwright.rules.proof.piles import Pile, PilePart


def source_of(step: Step) -> str:
    return f"`{step.source}`" if step.source else "the box"


def as_product(shares: Sequence[int]) -> str | None:
    """`4 x 5`, if there are several shares and all are equal."""
    return f"{len(shares)} x {shares[0]}" if len(shares) > 1 and len(set(shares)) == 1 else None


@dataclass(frozen=True)
class StepErrors:
    """The findings that one step can have at one player count."""

    game: Game
    index: int
    players: int
    last_good: int | None  # the count up to which the setup always works

    @property
    def step(self) -> Step:
        return self.game.play.setup[self.index]

    def where(self, *keys: str) -> Location:
        return self.game.where("setup", self.index, *keys)

    def _steps(self, start: int, stop: int | None = None) -> list[Step]:
        steps = self.game.play.setup[start:stop]
        return [step for step in steps if not step.players or self.players in step.players]

    def _or_fewer(self, verb: str) -> str:
        return f", or end `players` at {self.last_good}" if self.last_good else f", or {verb} fewer"

    def unknown_pile(self, name: str, key: str, known: Sequence[str]) -> Finding:
        later = any(step.target == name for step in self.game.play.setup[self.index + 1 :])
        if later:
            hint = "a later step makes it: put this one after that"
        elif key != "per":
            hint = suggest(name, known) or "`gather` cards into it first"
        elif name == "place":
            hint = "`per: place` needs a `map:`"
        else:
            hint = suggest(name, ["player", *known], "`per` takes `player`, an earlier pile or a number")
        summary = f"there is no pile `{name}` yet" if later else f"there is no pile `{name}`"
        return error("unknown-pile", summary, self.where(key), hint)

    def short_pile(self, pile: Pile, needed: int, cards: Sequence[Card]) -> Finding:
        """`cards` are those that may have been in the pile."""
        short = needed - pile.size
        earlier, later = self._steps(0, self.index), self._steps(self.index + 1)
        more = any(step.source == pile.name and step.deal != "rest" for step in later)
        summary = f"`{pile.name}` has {counted(pile.size, 'card')} left, and this step deals {needed}"
        if not pile.size and any(step.source == pile.name and step.deal == "rest" for step in earlier):
            hint = f"an earlier step deals the `rest` of `{pile.name}`: put this one before that"
        else:
            extent, add = ("so far", "add at least") if more else ("in all", "add")
            summary += f" ({pile.received + short} needed {extent}, {pile.received} held)"
            # A larger role makes a larger pile only if the pile takes all that matches.
            whole = all(step.gather and step.count is None for step in earlier if step.target == pile.name)
            roles = {card.role for card in cards}
            home = roles.pop() if whole and len(roles) == 1 and None not in roles else pile.name
            hint = f"{add} {counted(short, 'card')} to `{home}`{self._or_fewer('deal')}"
        detail = f"{pile.arithmetic}, for a deal of {needed}"
        return error("pile-runs-out", summary, self.where(), hint, detail=detail)

    def short_part(self, pile: Pile, part: PilePart, held: int, needed: int) -> Finding:
        summary = f"`{pile.name}` has {counted(held, 'card')} for {part}, and this step deals {needed}"
        hint = f"each part is dealt from its own cards: put {needed - held} more in it, or deal fewer"
        return error("pile-runs-out", summary, self.where(), hint, detail=pile.arithmetic)

    def short_search(self, fewest: int, most: int, count: int) -> Finding:
        held = f"at most {most}" if fewest < most else most
        step = self.step
        summary = f"{source_of(step)} has {held} of `{step.gather}` left, and this step takes {count}"
        hint = f"add {counted(count - most, 'such card')}{self._or_fewer('take')}"
        return error("pile-runs-out", summary, self.where(), hint)

    def unsure_search(self, fewest: int, most: int, count: int | None) -> Finding:
        if self.step.source:
            cause, hint = "the shuffle", "take these cards out before any are dealt"
        else:
            cause, hint = "which cards an earlier `count` took", "put this step before that one"
        summary = f"what this step finds depends on {cause}: "
        summary += f"{source_of(self.step)} can have {fewest} to {most} of `{self.step.gather}`"
        summary += f", and it takes {count}" if count else ""
        return error("depends-on-shuffle", summary, self.where(), hint)

    def gathered_twice(self, first: int, cards: Sequence[Card]) -> Finding:
        pile = self.game.play.setup[first].target
        summary = f"gathered twice, first into `{pile}` at {self.game.where('setup', first)}"
        hint = f"narrow one of the selectors, or add `from: {pile}` to take the cards out of that pile"
        if self.step.gather and self.step.gather.everything:
            hint = f"gather `all` first, and take the cards for `{pile}` out with `from: {self.step.target}`"
        subjects = tuple(Subject(card.id, card.name) for card in cards)
        return replace(error("gathered-twice", summary, self.where(), hint), cards=subjects)

    def wrong_number(self, cards: int, places: int) -> Finding:
        summary = f"this step lays {counted(cards, 'card')} on {counted(places, 'place')}"
        hint = "gather one card for each place, or gather them into a pile and `deal` from that"
        return error("map-unfilled", summary, self.where(), hint)

    def no_recipient(self) -> Finding:
        summary = f"the rest of `{self.step.source}` has nowhere to go: `{self.step.per}` comes to 0"
        return error("bad-amount", summary, self.where("per"), "deal it without `per`")

    def uneven(self, pile: Pile, recipients: int) -> Finding:
        each, odd = divmod(pile.size, recipients)
        divisor = self.step.per if str(self.step.per).startswith("rules.") else recipients
        if self.step.per == "player":
            divisor = "players"
        summary = f"the rest of `{pile.name}` does not share out evenly"
        hint = f"to leave the odd cards, deal `piles.{pile.name} // {divisor}`; or waive this"
        detail = f"{pile.size} = {odd} x {each + 1} + {recipients - odd} x {each}"
        return warning("uneven-deal", summary, self.where(), hint, detail=detail)

    def unshuffled(self) -> Finding:
        summary = f"this step deals the players cards from `{self.step.source}` that were never shuffled"
        hint = f"put `{{shuffle: {self.step.source}}}` before it, or waive this if they are chosen"
        return warning("never-shuffled", summary, self.where(), hint)

    def mixed_parts(self, before: str | None, now: str | None) -> Finding:
        def manner(per: str | None) -> str:
            return {None: "in one stack", "part": "in numbered parts"}.get(per, f"per `{per}`")

        pile = self.step.target
        summary = f"`{pile}` lies {manner(before)}, and this step adds cards {manner(now)}, which stay apart"
        hint = f"give every step that adds to `{pile}` the same `per`"
        if before is None:
            hint = f"to mix them in, deal them to a new pile, then deal the `rest` of that to `{pile}`"
        return warning("mixed-parts", summary, self.where(), hint)

    def short_supply(self, gifts: Sequence[Sequence[int]], held: int) -> Finding:
        """`gifts` are the shares of every step that hands the component out, this one's among them."""
        needed = sum(map(sum, gifts))
        terms = [as_product(shares) or " + ".join(map(str, shares)) for shares in gifts if shares]
        summary = f"setup hands out {needed} of `{self.step.give}`, and the box holds {held}"
        hint = f"raise its `count` to {needed}{self._or_fewer('give')}"
        detail = f"{shortened(' + '.join(terms))} = {needed}" if terms != [str(needed)] else ""
        return error("supply-runs-out", summary, self.where(), hint, detail=detail)
