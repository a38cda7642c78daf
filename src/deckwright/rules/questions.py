"""Turns a question about a game's setup, or one that the game names, into odds at each player count."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from deckwright.findings import Finding, Findings, Location, Problem, error, slip_of
from deckwright.game.entries import default_name
from deckwright.game.spec.play import Question
from deckwright.rules.expressions.findings_by_players import ANY, FindingsByPlayers, counts
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.odds.answer import Odds
from deckwright.rules.setup import setup_lint
from deckwright.rules.setup.dealer import Dealer
from deckwright.rules.setup.instructions import StepWording
from deckwright.templating.records import Record

_NOWHERE = Location("")


@dataclass(frozen=True)
class Answered:
    """A question, and its odds at each player count at which it can be asked."""

    name: str  # empty if the game does not name it
    expression: str
    words: str
    odds: Mapping[int, Odds]  # by player count; ANY if the game gives none
    findings: list[Finding] = field(default_factory=list)  # why other counts have none
    least: Fraction | None = None  # the chance that a claim asks for

    def to_json(self) -> dict[str, object]:
        odds = {"any" if players == ANY else str(players): it.to_json() for players, it in self.odds.items()}
        return {"ask": self.expression, "say": self.words, "odds": odds}


class GameOdds:
    """The odds of one game. Each setup is run, and each question answered, only when it is first needed."""

    def __init__(self, rules: RuleValues, supply: Mapping[str, int]) -> None:
        self._rules, self._game, self._supply = rules, rules.game, supply
        self._wording = StepWording(rules, supply)
        self._dealers: dict[int, Dealer] = {}
        self._too_hard: dict[str, tuple[int, ...]] = {}
        self._answers: dict[tuple[str, int], Odds] = {}

    def dealer(self, players: int) -> Dealer:
        """One that has finished the setup. Raises Problem if it cannot."""
        if players not in self._rules.counts:
            known = self._game.players
            hint = f"it is for {counts(known)} players" if known else "give it `players`"
            raise Problem(error("bad-value", f"the game has no setup for {players} players", None, hint))
        if players not in self._dealers:
            dealer = Dealer(self._rules, self._supply, players, explains=False)
            if (faults := Findings(setup_lint.check_steps(self._game, dealer.calculator))).failed:
                raise Problem(*faults)
            if not dealer.run().complete:
                raise Problem(dealer.findings[-1])
            dealer.table.too_hard = self._too_hard
            self._dealers[players] = dealer
        return self._dealers[players]

    def _at(self, players: int, text: str, where: Location) -> Odds:
        """Raises Problem."""
        if (text, players) not in self._answers:
            dealer = self.dealer(players)
            expression = dealer.calculator.parse(text, where)
            self._answers[text, players] = dealer.table.odds(expression, dealer.scope, where)
        return self._answers[text, players]

    def ask(self, text: str, players: int | None = None) -> Answered:
        """An expression, or the name of one of the game's questions or claims; at one count or at all.

        The findings about an expression have no place: only the caller knows where it was written.
        """
        game, name = self._game, text.strip()
        if question := game.play.questions.get(name):
            return self._answered(name, question, game.where("questions", name, "ask"), players, None)
        claim = game.play.claims.get(name)
        # A rule's name is an expression too. Only a claim of a chance comes before that.
        if claim and not claim.cards and (claim.chance is not None or name not in game.rules):
            question = Question.model_construct(ask=claim.expect, say=claim.say, players=claim.players)
            return self._answered(name, question, game.where("claims", name, "expect"), players, claim.chance)
        answered = self._answered("", Question.model_construct(ask=text), _NOWHERE, players, None)
        faults = [replace(it, where=None) if it.where == _NOWHERE else it for it in answered.findings]
        if faults and (meant := slip_of(name, game.play.questions)):
            faults = [replace(faults[0], hint=f"did you mean `{meant}`?")]
        return replace(answered, findings=faults)

    def named(self, players: int | None = None) -> Iterator[Answered]:
        """The game's `questions`, and its claims of a chance, each with its answers.

        One that the game inherits may not fit its cards or setup. It then has neither odds nor findings.
        """
        play = self._game.play
        claims = (name for name, claim in play.claims.items() if claim.chance is not None and not claim.cards)
        for name in dict.fromkeys([*play.questions, *claims]):
            answered = self.ask(name, players)
            if name in play.questions and self._game.inherits("questions", name, "ask"):
                answered.findings.clear()
            yield answered

    def _answered(
        self, name: str, question: Question, where: Location, only: int | None, least: Fraction | None
    ) -> Answered:
        asked = [only] if only else [it for it in self._rules.counts if it in (question.players or [it])]
        odds, faults = {}, FindingsByPlayers(asked)
        words = default_name(name) if name else question.ask
        for players in asked:
            with faults.catching(players):
                odds[players] = self._at(players, question.ask, where)
                if question.say and len(odds) == 1:
                    values = {"piles": Record("piles", self.dealer(players).ledger.piles)}
                    words = self._wording.plain(question.say, players, where, values)
        return Answered(name, question.ask, words, odds, faults.findings(), least)
