"""Proposes, for one line of a game file, each way in which it may have been meant."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

_OPENING, _CLOSING = "\"'“‘„", "\"'”’“"
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""
_WHOLE_QUOTED = re.compile(rf"(?<![^\s\[{{,]){_QUOTED}(?= *(?:[,:\]}}]|$| #))")
_COMMENT = re.compile(r"(?: +# |  +#(?![0-9a-fA-F]{3})).*| +$")
_LEAD = re.compile(r" *(?:- +)*(?:[^\s:\[{\"'][^:\[{]*: +)?")  # the dashes and the key before a value
_VALUE_END = re.compile(r"(?=, +(\w+): |[\]}]+(?:,|$))")  # inside { }
_ITEM_END = re.compile(r"(?=[,\]])")
_KEY_PLACE = r"(^ *(?:- +)*|[{,] *)"


class Likelihood(IntEnum):
    """Where several mends give a sound game, the first of these wins."""

    SURE = 0
    LIKELY = 1
    POSSIBLE = 2
    UNLIKELY = 3


class Mend(NamedTuple):
    """A line as it may have been meant, and what is then wrong with it as typed."""

    odds: Likelihood
    line: str
    summary: str


def punctuation_mends(line: str, keys: set[str]) -> Iterator[Mend]:
    """Mends of quotes, brackets, colons and commas. `keys` are the words that are keys elsewhere."""
    masked = _WHOLE_QUOTED.sub(lambda quoted: '"' + "x" * (len(quoted[0]) - 2) + '"', line)
    masked = _COMMENT.sub("", masked)
    yield from _quotes(line, masked, keys)
    yield from _brackets(line, masked)
    yield from _separators(line, masked, keys)


def _quotes(line: str, masked: str, keys: set[str]) -> Iterator[Mend]:
    for start, end, in_brackets in _values(masked, keys):
        if mended := _requoted(line[start:end], in_brackets):
            odds, value, summary = mended
            yield Mend(odds, line[:start] + value + line[end:], summary)


def _values(masked: str, keys: set[str]) -> Iterator[tuple[int, int, bool]]:
    """Where each value may start and end, and whether it lies in brackets."""
    lead = _LEAD.match(masked)
    assert lead
    if masked.startswith(("{", "["), lead.end()):
        for before in re.finditer(r"(: +|\[ *|, +)(?=\S)", masked[lead.end() :]):
            start = lead.end() + before.end()
            if before[0].startswith(":"):
                yield from ((start, end, True) for end in _value_ends(masked, start, keys))
            elif (end := _ITEM_END.search(masked, start + 1)) and ": " not in masked[start : end.start()]:
                yield start, end.start(), True
    if lead[0].strip() and lead.end() < len(masked):
        yield lead.end(), len(masked), False


def _value_ends(masked: str, start: int, keys: set[str]) -> Iterator[int]:
    """Inside `{ }`. A value never runs past a known key, or the mend would swallow it."""
    for end in _VALUE_END.finditer(masked, start + 1):
        yield end.start()
        if end[1] in keys:
            return


def _requoted(typed: str, in_brackets: bool) -> tuple[Likelihood, str, str] | None:
    """The value in proper quotes, if it has broken ones or needs some."""
    if re.fullmatch(_QUOTED, typed):
        return None
    first, last = typed[0], typed[-1]
    opens, closes = first in _OPENING, last in _CLOSING and len(typed) > 1
    if opens and closes:
        if first == last:
            sign = "an apostrophe" if first == "'" else "a quote"
            return Likelihood.LIKELY, _quoted(typed[1:-1]), f"{sign} inside this text closes its quotes"
        if first in "\"'":
            return (
                Likelihood.SURE,
                _quoted(typed[1:-1]),
                f"this quote is never closed, since {last} is not {first}",
            )
        return Likelihood.SURE, _quoted(typed[1:-1]), "curly quotes do not quote text"
    if first in "\"'":
        if re.match(_QUOTED + r"(?!\w)", typed):
            return Likelihood.UNLIKELY, _quoted(typed), "text goes on after its closing quote"
        return Likelihood.SURE, _quoted(typed[1:]), "this quote is never closed"
    if last in "\"'" and typed.count(last) % 2:
        return Likelihood.SURE, _quoted(typed[:-1]), "this quote is never opened"
    if first == "#":
        return Likelihood.SURE, _quoted(typed), "a `#` outside quotes starts a comment"
    if found := re.match(r"[\[{]+|[*@`%!&]|[>|?-](?= +\S)", typed):
        return Likelihood.UNLIKELY, _quoted(typed), f"text that starts with `{found[0][:2]}` needs quotes"
    if in_brackets and re.search(r", +\w+: ", typed):  # a misspelt key, which quotes would only hide
        return None
    if found := re.search(r": |:$| #|[,\[\]{}]" if in_brackets else ": |:$| #", typed):
        return Likelihood.POSSIBLE, _quoted(typed), f"text with `{found[0]}` in it needs quotes"
    return None


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'" if '"' in text else f'"{text}"'


def _brackets(line: str, masked: str) -> Iterator[Mend]:
    for opening, closing in ("[]", "{}"):
        unclosed = masked.count(opening) - masked.count(closing)
        if unclosed == 1:
            for end in reversed(list(re.finditer(r"(?=[,\]}])|$", masked))):
                mended = _inserted(line, end.start(), closing)
                yield Mend(Likelihood.SURE, mended, f"a `{opening}` on this line is never closed")
        elif unclosed == -1:
            for start in re.finditer(r"[:,-] +|\[", masked):
                mended = _inserted(line, start.end(), opening)
                yield Mend(Likelihood.SURE, mended, f"a `{closing}` on this line is never opened")


def _separators(line: str, masked: str, keys: set[str]) -> Iterator[Mend]:
    for key in re.finditer(_KEY_PLACE + r"[\w.]+:(?=[^\s/])", masked):
        yield Mend(Likelihood.SURE, _inserted(line, key.end(), " "), "a colon needs a space after it")
    for key in re.finditer(_KEY_PLACE + r"([\w.]+)(?= +\S|$)", masked):
        if key[2] in keys or "{" in key[1]:
            odds = Likelihood.LIKELY
        else:  # in `{text: Pay 1, gain 2}` it is the quotes that are missing
            odds = Likelihood.UNLIKELY if "," in key[1] else Likelihood.POSSIBLE
        yield Mend(odds, _inserted(line, key.end(), ":"), f"`{key[2]}` has no colon after it")
    if "{" in masked:
        for gap in re.finditer(r"(?<=[^\s:,{-])(?= +(\w+): )", masked):
            odds = (
                Likelihood.LIKELY
                if gap[1] in keys or not masked[gap.start() - 1].isalpha()
                else Likelihood.UNLIKELY
            )
            yield Mend(odds, _inserted(line, gap.start(), ","), f"a comma is missing before `{gap[1]}`")
    for gap in re.finditer(r'(?<=[\]}"])(?= +[\[{"])', masked):
        yield Mend(
            Likelihood.LIKELY, _inserted(line, gap.start(), ","), "a comma is missing between two items"
        )
    if dash := re.match(r" *-(?=[^\s-])", masked):
        yield Mend(Likelihood.SURE, _inserted(line, dash.end(), " "), "a dash needs a space after it")


def _inserted(line: str, at: int, sign: str) -> str:
    return line[:at] + sign + line[at:]
