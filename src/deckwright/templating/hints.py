"""Turns what a template raised into a finding, for an author who knows neither Jinja2 nor Python."""

import re
from collections.abc import Iterable, Mapping

from jinja2 import TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError, UndefinedError

from deckwright.findings import Finding, Location, Problem, error, out_of_memory, slip_of, suggest
from deckwright.templating.budget import OverBudget, TooDeep
from deckwright.templating.jinja_internals import template_line
from deckwright.templating.records import UnknownName

_FILTERS = "rich upper lower title capitalize default join length round int abs replace format sort sum"
_SYNTAX = (
    (r"char '[“”‘’„]", "use straight quotes"),
    (r"char '&'", "within a tag, write <, > and `and` plainly, not as &lt;, &gt; and &&"),
    (r"char '\\xa0'", "retype the spaces in this tag: one is a non-breaking space"),
    (r"got '='", "to compare two values, write `==`"),
    (
        r"statement block', got 'if'|tag 'els",
        "write {% if ... %}, {% elif ... %}, {% else %} and {% endif %}",
    ),
    (r"expected token ':', got '}'", "within a tag, name a value without {{ }}: {% if card.cost > 2 %}"),
    (r"print statement', got '\w", "a field's name has `_` in place of spaces, and a filter follows a `|`"),
    (r"needs to be closed is '(\w+)'", "close it with {% end\\1 %}"),
    (r"end of comment", "`{#` starts a comment, and `#}` ends it"),
)
_WORKING = (
    (r"'(int|float|Written\w+)' object is not iterable", "to repeat something, write `range(card.cost)`"),
    (r"by zero", "test the divisor first, with {% if ... %}"),
    (
        r"without its \( \)",
        "add the brackets; a card's suit and rank are read as `suit.name` and `rank.name`",
    ),
    (r"^macro |argument", "compare the call with what the macro or function takes"),
)


def _syntax_hint(message: str) -> str:
    otherwise = "check that each {{ }}, {% %}, bracket and quote is closed, and each name spelt rightly"
    return _first(_SYNTAX, message) or otherwise


def _value_hint(message: str) -> str:
    otherwise = "check the values that it works on: an empty field is text, not 0, until `| default(0)`"
    return _first(_WORKING, message) or otherwise


def _name_hint(name: str, given: Iterable[str]) -> str:
    """For a variable that a template does not have. `given` may map the names to their values."""
    if name in given:
        return "an imported file sees it only if its {% import %} or {% from %} tag ends in `with context`"
    records = given if isinstance(given, Mapping) else {}
    for kind in ("card", "game"):
        if isinstance(fields := records.get(kind), Mapping) and name in fields:
            return f"did you mean `{kind}.{name}`?"
    if match := slip_of(name, given):
        return f"did you mean `{match}`?"
    guess = suggest(name, given, "check its spelling.")
    return f'{guess} If it is text, write "{name}" in quotes'


def _first(remedies: Iterable[tuple[str, str]], message: str) -> str:
    if unknown := re.search(r"No filter named '(\w+)'", message):
        return suggest(unknown[1], _FILTERS.split())
    found = ((re.search(pattern, message), remedy) for pattern, remedy in remedies)
    return next((match.expand(remedy) for match, remedy in found if match), "")


def _limit(fault: Exception, where: Location) -> Finding:
    summary, hint = str(fault), "look for a loop or a number that is far too large"
    if isinstance(fault, TooDeep):
        hint = "work out a part of it first, and give that a name"
    elif isinstance(fault, RecursionError):
        summary = "macros, files or lists lie too deep within one another here"
        hint = "look for a macro that calls itself, or a file that includes itself"
    elif isinstance(fault, OverflowError) and not summary.startswith("this"):
        summary = "this makes a number or a range that is too large"
    return error("limit", summary, where, hint)


def explain(fault: Exception, where: Location, names: Iterable[str] = ()) -> list[Finding]:
    """Whatever a template raised, as findings at the template's own line.

    A template loaded with a `filename` (its project label) is located by its traceback; one made
    from a string is located at `where`. `names` are the variables that it was given.
    """
    if isinstance(fault, TemplateSyntaxError) and fault.filename:
        where = Location(fault.filename, fault.lineno)
    where = template_line(fault) or where
    match fault:
        case Problem():
            return fault.located(where)
        case UnknownName():
            return [error("unknown-field", str(fault), where, fault.hint or _name_hint(fault.name, names))]
        case UndefinedError():
            hint = "give the card that field, or test for it with {% if ... %}"
            return [error("unknown-field", str(fault), where, hint)]
        case TemplateNotFound():
            return [error("missing-file", f"there is no file `{fault.name}`", where, "check its name")]
        case TemplateSyntaxError():
            return [error("bad-template", str(fault.message), where, _syntax_hint(str(fault.message)))]
        case SecurityError():
            return [error("bad-template", str(fault), where, "a template may only read the game's data")]
        case MemoryError():
            return [out_of_memory(where=where)]
        case OverBudget() | RecursionError() | OverflowError():
            return [_limit(fault, where)]
    return [error("bad-template", f"this cannot be worked out: {fault}", where, _value_hint(str(fault)))]
