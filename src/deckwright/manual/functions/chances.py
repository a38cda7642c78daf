"""Prints the odds of a question in a manual."""

from typing import Any

from deckwright.findings import Problem, error
from deckwright.manual.source.context import ManualContext
from deckwright.rules.expressions.findings_by_players import with_players
from deckwright.rules.setup import instructions

_MOST_PLACES = 8


def chance(context: ManualContext, /, question: Any, players: Any = None, places: int = 0) -> str:
    return _printed(context, question, players, places, is_chance=True)


def average(context: ManualContext, /, question: Any, players: Any = None, places: int = 1) -> str:
    return _printed(context, question, players, places, is_chance=False)


def _printed(context: ManualContext, question: Any, players: Any, places: int, is_chance: bool) -> str:
    if not isinstance(question, str):
        hint = """put the question in quotes, as in chance("count('hands.1', suit='sun') >= 1")"""
        raise Problem(error("bad-template", "this needs a question's name or its text", None, hint))
    answered = context.analysis.odds.ask(question, None if players is None else context.players(players))
    if answered.findings:
        raise Problem(*answered.findings)
    if not answered.odds:
        summary = f"`{question}` is asked at none of the game's player counts"
        raise Problem(error("bad-template", summary, None, "name a count with `players`"))
    figures = {}
    for count, odds in answered.odds.items():
        if odds.is_chance != is_chance:
            right, kind = ("chance", "a comparison") if odds.is_chance else ("average", "a number")
            raise Problem(error("bad-template", f"`{question}` is {kind}", None, f"use `{right}`"))
        figure = odds.figure(max(0, min(int(places), _MOST_PLACES)))
        figures[count] = figure if odds.exact else f"{context.word('about')} {figure}"
    words = instructions.by_players(figures, context.word)
    partly = players is None and len(figures) < len(context.analysis.rules.counts)
    if partly and words in figures.values():
        return f"{words} {with_players(figures, context.word)}"
    return words
