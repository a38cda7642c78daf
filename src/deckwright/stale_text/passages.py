"""Gathers the prose that an author typed: in the manual, the game file, the cards and the layouts."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from deckwright.findings import Location, Problem
from deckwright.game.model import Card, Component, Entry, Game
from deckwright.project import Project
from deckwright.releases.facts import FactKey, step_ids
from deckwright.stale_text import typed_text
from deckwright.stale_text.words import ProseWord, sentences, split, stem

PassageKind = Literal["manual", "say", "layout", "field"]  # which decides what it can compute

_NO_PROSE = ("id", "name", "plural", "suit", "rank", "role", "layout", "back", "symbol")
_FILE_OR_ID = re.compile(r".*\.[A-Za-z]\w{1,3}|[a-z0-9_#/-]*")
_INCLUDED = re.compile(r"""\{%[-+]?\s*(?:include|import|from|extends)\s+["']([^"']+)["']""")
_SETTINGS = re.compile(r"\A\s*---[ \t]*\r?\n(?=\s*(#|[\w-]+ *:)).*?^---", re.DOTALL | re.MULTILINE)
_SUBTITLE = re.compile(r"^subtitle:(.*)", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    """A paragraph, or the like."""

    text: str  # with all but the typed words blanked
    source: str  # the same stretch as it was written
    where: Location  # of its start or, for a value in a game file, of what holds it
    kind: PassageKind
    key: str = ""  # in a game file, the key of which it is the value
    about: FactKey | None = None  # the card, suit or step that it belongs to
    card: Card | None = None

    @cached_property
    def sentences(self) -> list[list[ProseWord]]:
        return list(sentences(self.text))

    @cached_property
    def stems(self) -> list[str]:
        return [stem(word.text) for sentence in self.sentences for word in sentence]

    def place_of(self, word: ProseWord, project: Project) -> Location:
        """The line on which one of its words stands."""
        file, line = self.where
        if line is None or (self.key and not file.lower().endswith((".yaml", ".yml"))):
            return self.where
        if not self.key:
            return Location(file, line + self.text.count("\n", 0, word.start))
        # YAML folds and unquotes its values, so the word is sought again in the file.
        rest = "\n".join(project.read_text(project.path_of(file)).split("\n")[line - 1 :])
        key = re.search(rf"\b{re.escape(self.key)}[\"']?\s*:", rest)
        typed, begin = re.compile(rf"(?<![^\W_]){re.escape(word.text)}(?![^\W_])"), key.end() if key else 0
        earlier = len(typed.findall(self.source, 0, word.start))
        found = list(typed.finditer(rest, begin, begin + 2 * len(self.source) + 80))
        if not key or earlier >= len(found):
            return self.where
        return Location(file, line + rest.count("\n", 0, found[earlier].start()))


class Prose:
    """A game's typed text. `layouts` are the templates that its pieces are drawn with."""

    def __init__(self, game: Game, layouts: Iterable[Path]) -> None:
        self._game = game
        self.project = Project(game.project.root)  # what is read here is no further input of the build
        self._manuals = self._manual_files()
        self._layouts = self._read(layouts)

    def code(self, file: str) -> str:
        """The templates of a file, with those that it imports: all that it prints from the game file."""
        if file not in self._manuals and file not in self._layouts:
            return "\n".join(it.source for it in self._of_game_file() if it.where.file == file)
        sources = {**self._manuals, **self._layouts}
        names = tuple(name.rpartition("/")[2] for name in _INCLUDED.findall(sources[file]))
        return "\n".join(
            source for other, source in sources.items() if other == file or other.endswith(names)
        )

    def passages(self, may_matter: Callable[[set[str]], bool]) -> Iterator[Passage]:
        """A file or a value is skipped unless `may_matter` is true of its words."""
        for file, source in self._manuals.items():
            if may_matter(set(split(source))):
                yield from _of_manual(file, source)
        for passage in (*self._of_game_file(), *self._of_fields()):
            if may_matter(set(split(passage.text))):
                yield passage
        for file, source in self._layouts.items():
            if may_matter(set(split(source))):
                yield from _of_file(file, source, typed_text.of_svg(source), "layout")

    def _read(self, paths: Iterable[Path]) -> dict[str, str]:
        texts = {}
        for path in paths:
            with suppress(Problem):  # whatever draws it reports that
                texts[self.project.label(path)] = self.project.read_text(path).replace("\r\n", "\n")
        return texts

    def _manual_files(self) -> dict[str, str]:
        project, texts = self.project, dict[str, str]()
        waiting = [self._game.manual.path] if self._game.manual else []
        for path in waiting:
            texts |= self._read([path])
            for name in _INCLUDED.findall(texts.get(project.label(path), "")):
                with suppress(Problem):
                    found = project.lookup(path.parent, name) or project.lookup("manual", name)
                    waiting += [found] if found and found not in waiting else []
        return texts

    def _of_game_file(self) -> Iterator[Passage]:
        game = self._game
        for id, ruling in game.rulings.items():
            yield from _of_template(ruling.text, game.where("rulings", id, "text"), "manual", "text")
            if (where := game.locations.get(("rulings", id, "topic"))) is not None:
                yield Passage(ruling.topic, ruling.topic, where, "field", "topic")
        for index, (step, id) in enumerate(zip(game.play.setup, step_ids(game), strict=True)):
            where = game.where("setup", index, "say")
            yield from _of_template(step.say or "", where, "say", "say", ("step", id))
        for id, question in game.play.questions.items():
            yield from _of_template(question.say or "", game.where("questions", id, "say"), "say", "say")
        for id, place in game.play.map.places.items() if game.play.map else ():
            where = game.where("map", "places", id, "name")
            yield from _of_template(place.name or "", where, "say", "name", ("place", id))

    def _of_fields(self) -> Iterator[Passage]:
        game = self._game
        for key, text in _texts(game.about):
            yield Passage(text, text, game.where("about", key), "field", key)
        for name, keyword in game.vocabulary.keywords.items():
            where = game.where("keywords", name)
            yield Passage(keyword.reminder, keyword.reminder, where, "field", "reminder")
        entries: dict[str, Mapping[Any, Entry]] = {"suit": game.suits, "rank": game.ranks, "role": game.roles}
        owners: dict[str, Mapping[Any, Entry | Component]] = {**entries, "component": game.components}
        for kind, of_kind in owners.items():
            for id, entry in of_kind.items():
                for key, text in _texts(entry.fields):
                    where = game.locations.get((f"{kind}s", str(id), key), entry.where)
                    yield Passage(text, text, where, "field", key, (kind, str(id)))
        for card in game.cards:
            sources = [of_kind.get(card.fields.get(kind)) for kind, of_kind in entries.items()]
            for key, text in _texts(card.fields):
                if not any(entry and entry.fields.get(key) == card.fields[key] for entry in sources):
                    where = card.typed.get(key, card.where)
                    yield Passage(text, text, where, "field", key, ("card", card.id), card)


def _texts(fields: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in fields.items():
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, str) and key not in _NO_PROSE and not _FILE_OR_ID.fullmatch(item):
                yield key, item


def _of_manual(file: str, source: str) -> Iterator[Passage]:
    if settings := _SETTINGS.match(source):
        subtitles = [(it.start(1), it[1]) for it in _SUBTITLE.finditer(settings[0])]
        yield from _of_file(file, source, subtitles, "field")
        source = re.sub(r"[^\n]", " ", settings[0]) + source[settings.end() :]
    yield from _of_file(file, source, typed_text.of_markdown(source), "manual")


def _of_file(
    file: str, source: str, stretches: Iterable[typed_text.Stretch], kind: PassageKind
) -> Iterator[Passage]:
    for start, text in stretches:
        if text.strip():
            where = Location(file, 1 + source.count("\n", 0, start))
            yield Passage(text, source[start : start + len(text)], where, kind)


def _of_template(
    source: str, where: Location, kind: PassageKind, key: str, about: FactKey | None = None
) -> Iterator[Passage]:
    text = [" "] * len(source)
    for start, stretch in typed_text.of_markdown(source):
        text[start : start + len(stretch)] = stretch
    yield Passage("".join(text), source, where, kind, key, about)
