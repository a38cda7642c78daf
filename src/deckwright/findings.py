"""One record for every problem, whichever stage meets it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Protocol

Severity = Literal["error", "warning", "note"]


class Location(NamedTuple):
    """A file as the user knows it (relative to the project, with `/`), and a line or row in it."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Named(Protocol):
    """A card or piece, as far as a finding needs to know it."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


class Subject(NamedTuple):
    """The card or token that a finding is about."""

    id: str
    name: str

    def __str__(self) -> str:
        return f"`{self.id}`" if self.name in ("", self.id) else f"`{self.id}` ({self.name})"


@dataclass(frozen=True, slots=True)
class Finding:
    """An error, warning or note, with its place and its remedy."""

    severity: Severity
    code: str
    summary: str
    where: Location | None = None
    hint: str = ""
    detail: str = ""  # the arithmetic behind it, a line a case
    players: tuple[int, ...] = ()  # set where it holds at only some counts
    cards: tuple[Subject, ...] = ()
    field: str = ""  # of those cards, where the fault lies in what one holds

    @property
    def message(self) -> str:
        """The summary, led by the cards that it is about."""
        if not self.cards:
            return self.summary
        noun = "card" if len(self.cards) == 1 else "cards"
        return f"{noun} {listing(self.cards, most=4)}: {self.summary}"

    def as_warning(self) -> Finding:
        """For an error that a draft marks on the card."""
        return replace(self, severity="warning")

    def about(self, card: Named) -> Finding:
        return replace(self, cards=(Subject(card.id, card.name),))

    def to_json(self) -> dict[str, object]:
        file, line = self.where or (None, None)
        optional = {
            "detail": self.detail,
            "players": list(self.players),
            "cards": [card.id for card in self.cards],
        }
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "file": file,
            "line": line,
        } | {key: value for key, value in optional.items() if value}


@dataclass(frozen=True)
class _Maker:
    severity: Severity

    def __call__(
        self,
        code: str,
        summary: str,
        where: Location | None = None,
        hint: str = "",
        *,
        detail: str = "",
        players: Iterable[int] = (),
        card: Named | None = None,
    ) -> Finding:
        finding = Finding(self.severity, code, summary, where, hint, detail, tuple(players))
        return finding.about(card) if card else finding


# Always call these with a literal code: a test holds the codes against docs/findings.md.
error, warning, note = _Maker("error"), _Maker("warning"), _Maker("note")


class Problem(Exception):
    """Raised where work cannot go on. It carries the findings that say why."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def located(self, where: Location) -> list[Finding]:
        return located(self.findings, where)

    def __str__(self) -> str:
        return "\n".join(f"{f.where}: {f.message}" if f.where else f.message for f in self.findings)


class Findings:
    """Collects findings in order. One fault that many cards share becomes one finding."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._cards: dict[Finding, dict[Subject, None]] = {}
        self.add(*findings)

    def add(self, *findings: Finding) -> None:
        for finding in findings:
            self._cards.setdefault(replace(finding, cards=()), {}).update(dict.fromkeys(finding.cards))

    def __iter__(self) -> Iterator[Finding]:
        return (replace(finding, cards=tuple(cards)) for finding, cards in self._cards.items())

    @property
    def failed(self) -> bool:
        return any(finding.severity == "error" for finding in self._cards)


def located(findings: Iterable[Finding], where: Location) -> list[Finding]:
    """The findings, with `where` for any that has no place of its own."""
    return [finding if finding.where else replace(finding, where=where) for finding in findings]


def out_of_memory(file: str = "", where: Location | None = None) -> Finding:
    summary = "there is not enough memory" + (f" for `{file}`" if file else "")
    hint = "close other programs, or make the largest pictures smaller"
    return error("out-of-memory", summary, where, hint)


def nearest(word: object, known: Iterable[object]) -> str | None:
    """The known name that `word` most likely misspells."""
    names = {str(name).casefold(): str(name) for name in known}
    matches = difflib.get_close_matches(str(word).casefold(), names, n=1)
    return names[matches[0]] if matches else None


def suggest(word: object, known: Iterable[object], otherwise: str = "") -> str:
    """A hint for an unknown name: its near match, or else `otherwise`, or else the choices."""
    names = [str(name) for name in known]
    if match := nearest(word, names):
        return f"did you mean `{match}`?"
    if otherwise or not names:
        return otherwise
    return "choose from " + listing([f"`{name}`" for name in names], most=12, last="or")


def listing(items: Sequence[object], most: int | None = None, last: str = "and") -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [str(item) for item in items[:most]]
    if len(items) > len(words):
        words.append(f"{len(items) - len(words)} more")
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int = 40) -> str:
    """One short line of a user's text, for a message."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def slip_of(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` is but for case, or for one letter dropped, added or swapped with the next.

    A wrong letter counts only in a long name, since `rule` is no slip for `role`.
    """
    typed = word.lower()
    for name in names:
        meant = name.lower()
        if name == word or abs(len(typed) - len(meant)) > 1:
            continue
        short, long = sorted((typed, meant), key=len)
        at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
        if len(short) < len(long):
            slipped = long[at].isalpha() and short[at:] == long[at + 1 :]
        else:
            swapped = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
            wrong = len(long) > 5 and long[at:].isalpha() and short[at + 1 :] == long[at + 1 :]
            slipped = swapped or (wrong and "_" not in long[at - 1 : at])
        if slipped:
            return name
    return None
