"""Turns `rules:` into a value for each rule at each player count, and into the `rules` of templates."""

from functools import partial
from typing import Any

from deckwright.findings import Finding, Findings, Problem, error, listing, shortened
from deckwright.game.model import Game
from deckwright.rules.expressions.calculator import Calculator, Expression, Scope, shown
from deckwright.rules.expressions.card_sets import CardSets
from deckwright.rules.expressions.findings_by_players import ANY, FindingsByPlayers, counts
from deckwright.templating.records import Record


class _Interrupted(BaseException):
    """A rule has read one that is not yet worked out. This is no fault, so nothing may catch it as one."""


class RuleValues:
    """Each rule at each player count, worked out at once so that reading one later changes nothing."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.counts = game.players or (ANY,)
        self.card_sets = CardSets(game)
        self.reads = 0  # of `rules`, by which a caller can tell whether its template used any
        self._calculator = Calculator()
        self.computed: dict[tuple[str, int], Any] = {}
        self._faults: dict[tuple[str, int], Problem] = {}
        self._pending: dict[tuple[str, int], Expression] = {}  # each waits for the next
        self._scopes: dict[int | None, Scope] = {}
        faults = FindingsByPlayers(self.counts)
        for players in self.counts:
            for name in game.rules:
                with faults.catching(players):
                    self.value(name, players)
        self.findings: list[Finding] = list(Findings([*faults.findings(), *self._calculator.warnings]))
        for name in ("at", "players"):
            if name in game.rules:
                summary = f"a rule cannot be called `{name}`, which has a meaning of its own"
                hint = "rename it" if name == "at" else "give `players:` at the top of the file, unindented"
                self.findings.append(error("bad-name", summary, game.where("rules", name), hint))

    def value(self, name: str, players: int | None = None) -> Any:
        """A rule at one count or, with None, at all of them. Raises Problem."""
        given = self.game.rules[name]
        if not isinstance(given, str):
            return int(given) if isinstance(given, float) and given.is_integer() else given
        if players is None:
            return self._constant(name)
        expression = self._calculator.parse(given, self.game.where("rules", name))
        fixed = not any(one in ("players", "rules") or one in self.game.rules for one in expression.names)
        key = (name, self.counts[0] if fixed else players)
        if key not in self.computed and key not in self._faults:
            self._refuse_circle(key)
            nested = bool(self._pending)
            self._pending[key] = expression
            if nested:
                raise _Interrupted
            self._work_out_pending()
        if key in self._faults:
            raise Problem(*self._faults[key].findings)
        return self.computed[key]

    def _work_out_pending(self) -> None:
        """A rule that needs another starts again once that is known, so a long chain takes no stack."""
        while self._pending:
            key = name, players = next(reversed(self._pending))
            try:
                self.computed[key] = self._pending[key].value(
                    self.scope(players), self.game.where("rules", name)
                )
            except _Interrupted:
                continue
            except Problem as problem:
                self._faults[key] = problem
            self._pending.popitem()

    def by_players(self, name: str) -> dict[int, Any]:
        return {players: self.value(name, players) for players in self.counts}

    def view(self, players: int | None = None) -> Record:
        return _RulesRecord(self, players)

    def scope(self, players: int | None) -> Scope:
        """What any expression may read. A rule hides a function of the same name."""
        if players not in self._scopes:
            rules = {name: partial(self.value, name, players) for name in self.game.rules}
            own: Scope = {"rules": partial(self.view, players), "players": partial(self.players, players)}
            self._scopes[players] = {**self.card_sets.scope, **rules, **own}
        return self._scopes[players]

    def players(self, players: int | None) -> int:
        if not players:
            summary = "this needs the number of players, and none is given"
            hint = "add a line such as `players: 2..4` at the top of the file"
            raise Problem(error("missing-key", summary, None, hint))
        return players

    def _constant(self, name: str) -> Any:
        first, *others = self.by_players(name).values()
        if any(other != first for other in others):
            values = listing(list(dict.fromkeys(map(shown, [first, *others]))), 6, "or")
            summary = f"the rule `{name}` varies with the number of players: it is {values}"
            hint = f"name a count, as in `rules.at({self.counts[-1]}).{name}`"
            raise Problem(error("varying-rule", summary, None, hint))
        return first

    def _refuse_circle(self, key: tuple[str, int]) -> None:
        if key in self._pending:
            chain, name = list(self._pending), key[0]
            circle = " -> ".join(name for name, _ in (*chain[chain.index(key) :], key))
            summary = f"the rule `{name}` depends on itself: {shortened(circle, 200)}"
            where = self.game.where("rules", name)
            raise Problem(error("rule-cycle", summary, where, "give one of these rules a plain number"))


class _RulesRecord(Record):
    """`rules` in a template or an expression."""

    def __init__(self, rules: RuleValues, players: int | None) -> None:
        super().__init__("rules", rules.game.rules)
        self._rules, self._players = rules, players

    def __getitem__(self, key: Any) -> Any:
        self._rules.reads += 1
        if key == "at":
            return self._at
        value = self._rules.value(key, self._players)
        return "" if value is None else value

    def __repr__(self) -> str:
        """Every value, so that two versions of a game can be told apart."""
        return repr((self._rules.game.rules, self._rules.computed))

    def __str__(self) -> str:
        return str(Record("rules", {}))

    def _at(self, players: Any) -> Record:
        known = self._rules.game.players
        if players not in known:
            summary = f"`rules.at({shown(players)})` names a player count that the game does not have"
            hint = f"it is for {counts(known)} players" if known else "give the game `players`, such as 2..4"
            raise Problem(error("bad-value", summary, None, hint))
        return self._rules.view(int(players))
