"""Turns two releases into what differs besides the cards: rules, setup, odds, pieces and the manual."""

import difflib
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from deckwright.game.design.pictures import PICTURE_SUFFIXES
from deckwright.releases.card_differences import field_changes, value_words
from deckwright.releases.facts import Facts
from deckwright.releases.marked_words import (
    Marked,
    MarkedRun,
    abridged,
    as_plain,
    became,
    changed_lines,
    marked,
)
from deckwright.releases.pairing import renamed
from deckwright.releases.record import Release
from deckwright.rules.expressions.findings_by_players import with_players
from deckwright.rules.odds.answer import decimal, percent

Topic = Literal["game", "rules", "odds", "manual", "pieces"]

_HASHED = ("manual", "token", "box", "map", "box size")
_CALLED = {
    "box": "the box",
    "map": "the map",
    "box size": "the size of the box",
    "outline": "the shape and size of",
    "copies": "copies of",
}
_PIECES = ("token", "box", "box size", "outline", "copies")
_CODE = re.compile(r"\{[{%].*?[%}]\}")
_SAY = re.compile(r"(, |(?<=^\{))say: .*?(?=, (shuffle|to|under|when): |\}$)")  # a step's keys are sorted


class RuleDifference(NamedTuple):
    """One thing that differs, and how."""

    topic: Topic
    subject: str  # as in `rule "hand"`
    words: Marked

    def __str__(self) -> str:
        return f"{self.subject}: {as_plain(abridged(self.words))}"


def rule_differences(old: Release, new: Release) -> list[RuleDifference]:
    """Values as they work out and words as they print, if both records have them; or else as written."""
    if not (old.facts and new.facts):
        return [*_as_written(old, new, set()), *_setup(old, new)]
    printed = list(_manual(old.facts, new.facts))
    told = {key for key in {**old.rules, **new.rules} if key[0] in ("rule", "component")}
    if printed:
        told |= {*_in_the_manuals_words(old), *_in_the_manuals_words(new)}
    return [
        *_entries(old.facts, new.facts),
        *_by_players("rule", old.facts, new.facts),
        *_as_written(old, new, told),
        *_setup(old, new, wording=not printed),
        *_by_players("pile", old.facts, new.facts),
        *_odds(old.facts, new.facts),
        *printed,
    ]


def _said(text: str) -> Marked:
    return (MarkedRun(text),)


def _of_kind(kind: str, facts: Facts) -> dict[str, Mapping[str, Any]]:
    return {id: fact for (its, id), fact in facts.items() if its == kind}


def _entries(old: Facts, new: Facts) -> Iterator[RuleDifference]:
    for change in field_changes(old.get(("game", ""), {}), new.get(("game", ""), {})):
        if not change.field.endswith("_players"):
            field = "cards" if change.field == "copies" else change.field
            yield RuleDifference("game", "the game", change._replace(field=field).words)
    kinds = ("suit", "rank", "role", "keyword", "place", "component")
    old, new = ({key: fact for key, fact in facts.items() if key[0] in kinds} for facts in (old, new))
    former = {now: before for before, now in renamed(old, new).items()}
    for kind, id in {**new, **old}:
        topic: Topic = "rules" if kind in ("component", "keyword") else "game"
        key, subject = (kind, id), f'{kind} "{id}"'
        if key not in new:
            yield from [RuleDifference(topic, subject, _said("removed"))] * (key not in former.values())
        elif (before := old.get(former.get(key, key))) is None:
            yield RuleDifference(topic, subject, _said("new"))
        else:
            yield from (RuleDifference(topic, subject, it.words) for it in field_changes(before, new[key]))


def _by_players(kind: str, old: Facts, new: Facts) -> Iterator[RuleDifference]:
    before, now = _of_kind(kind, old), _of_kind(kind, new)
    for id in {**now, **before}:
        subject = f'{kind} "{id}"'
        if id in before and id in now:
            if words := _moves(before[id], now[id], _values):
                yield RuleDifference("rules" if kind == "rule" else "game", subject, words)
        elif kind == "rule":  # the steps tell of a new pile
            values = " or ".join(dict.fromkeys(map(value_words, now.get(id, {}).values())))
            yield RuleDifference("rules", subject, _said(f"new, {values}" if id in now else "removed"))


def _values(old: Any, new: Any) -> tuple[str, str] | None:
    return None if old == new else (value_words(old), value_words(new))


def _moves(
    old: Mapping[str, Any], new: Mapping[str, Any], differ: Callable[[Any, Any], tuple[str, str] | None]
) -> Marked:
    """`5 → 6 with 2 or 3 players; 4 → 5 with 4 players`, at the player counts that both have."""
    pairs = {seats: (old[seats], new[seats]) for seats in new if seats in old}
    if not pairs and old and new:
        pairs = {"any": (next(iter(old.values())), next(iter(new.values())))}
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for seats, pair in pairs.items():
        if words := differ(*pair):
            groups[words].append(seats)
    runs: list[MarkedRun] = []
    for words, some in groups.items():
        runs += [MarkedRun(";\n")] * bool(runs) + list(became(*words))
        if len(some) < len(pairs):
            runs.append(MarkedRun(f" {with_players([int(seats) for seats in some if seats.isdecimal()])}"))
    return tuple(runs)


def _odds(old: Facts, new: Facts) -> Iterator[RuleDifference]:
    before = _of_kind("question", old)
    for id, now in _of_kind("question", new).items():
        if id in before and (words := _moves(before[id].get("odds", {}), now["odds"], _moved)):
            asked = _said(" (the question has changed too)") if before[id].get("ask") != now["ask"] else ()
            yield RuleDifference("odds", now["say"], words + asked)


def _moved(old: Mapping[str, Any], new: Mapping[str, Any]) -> tuple[str, str] | None:
    """Two estimates differ only if their margins cannot account for it."""
    before, now = (odds.get("chance", odds.get("mean", 0)) for odds in (old, new))
    if abs(before - now) <= math.hypot(old.get("margin", 0), new.get("margin", 0)) + 1e-12:
        return None
    for places in range(1, 7):
        if len({_figure({**odds, "exact": True}, places) for odds in (old, new)}) > 1:
            return _figure(old, places), _figure(new, places)
    return None


def _figure(odds: Mapping[str, Any], places: int) -> str:
    figure = percent(odds["chance"], places) if "chance" in odds else decimal(odds.get("mean", 0), places + 1)
    return figure if odds.get("exact") else f"about {figure}"


def _manual(old: Facts, new: Facts) -> Iterator[RuleDifference]:
    before, now = ({id: str(it.get("text")) for id, it in _of_kind("section", f).items()} for f in (old, new))
    if not (before and now):
        return
    gone = [title for title in before if title not in now]
    for title, text in now.items():
        subject, former = f'manual "{title}"', title if title in before else _most_like(text, gone, before)
        if former is None:
            yield RuleDifference("manual", subject, _said("new"))
            continue
        if former != title:
            gone.remove(former)
            yield RuleDifference("manual", subject, (MarkedRun("title "), *became(former, title)))
        yield from (RuleDifference("manual", subject, line) for line in changed_lines(before[former], text))
    yield from (RuleDifference("manual", f'manual "{title}"', _said("removed")) for title in gone)


def _most_like(text: str, titles: list[str], texts: Mapping[str, str]) -> str | None:
    def likeness(title: str) -> float:
        return difflib.SequenceMatcher(None, texts[title].split(), text.split()).quick_ratio()

    return next((title for title in sorted(titles, key=likeness)[-1:] if likeness(title) > 0.6), None)


def _in_the_manuals_words(release: Release) -> Iterator[tuple[str, str]]:
    """The sources whose changes show in the manual's text: all but its pictures and unprinted rulings."""
    text = " ".join(str(section.get("text")) for section in _of_kind("section", release.facts).values())
    printed = _letters(text)
    for (kind, name), source in release.rules.items():
        is_text = kind == "manual" and not name.lower().endswith(PICTURE_SUFFIXES)
        if is_text or (kind == "ruling" and _letters(max(_CODE.split(source), key=len)) in printed):
            yield kind, name


def _letters(text: str) -> str:
    """Without the marks, quotes and spaces that typesetting changes."""
    return "".join(filter(str.isalnum, text))


def _as_written(old: Release, new: Release, told: set[tuple[str, str]]) -> Iterator[RuleDifference]:
    for kind, name in {**new.rules, **old.rules}:
        before, now = old.rules.get((kind, name)), new.rules.get((kind, name))
        if before == now or kind in ("setup", "card outline") or (kind, name) in told:
            continue
        if kind in ("outline", "copies", "box size") and None in (before, now):
            continue  # another line says that
        if kind in _HASHED:
            words = _said("new" if before is None else "removed" if now is None else "changed")
        elif before is None or now is None:
            words = _said(f"new, {now}" if now is not None else f"was {before}; now removed")
        else:
            words = _reworded(before, now) if kind in ("ruling", "role") else became(before, now)
        called = _CALLED.get(kind, kind)
        subject = f'{called} "{name}"' if name else called
        yield RuleDifference("pieces" if kind in _PIECES else "rules", subject, words)


def _reworded(old: str, new: str) -> Marked:
    """A change to a template's code would mean nothing to a playtester."""
    return marked(old, new) if _CODE.findall(old) == _CODE.findall(new) else _said("reworded")


def _restep(old: str, new: str) -> Marked:
    bare = _SAY.sub("", old), _SAY.sub("", new)
    return _reworded(old, new) if bare[0] == bare[1] else marked(*bare)


def _setup(old: Release, new: Release, wording: bool = True) -> Iterator[RuleDifference]:
    """Steps are matched by content: one put in at the top does not change all that follow."""
    before, now = ([step for (kind, _), step in it.rules.items() if kind == "setup"] for it in (old, new))
    if not wording:  # the manual's differences have it
        before, now = ([_SAY.sub("", step) for step in steps] for steps in (before, now))

    def step(number: int, words: Marked) -> RuleDifference:
        return RuleDifference("rules", f"setup step {number + 1}", words)

    for tag, i, j, k, m in difflib.SequenceMatcher(None, before, now, autojunk=False).get_opcodes():
        if tag == "replace" and j - i == m - k:
            yield from (step(n, _restep(before[i + n - k], now[n])) for n in range(k, m))
        elif tag != "equal":
            yield from (step(n, _said(f"was {before[n]}; now removed")) for n in range(i, j))
            yield from (step(n, _said(f"new, {now[n]}")) for n in range(k, m))
