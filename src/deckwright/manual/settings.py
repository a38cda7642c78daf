"""Turns the lines between `---` at the top of a manual into its settings."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

from deckwright import printers
from deckwright.display.face import Colour
from deckwright.findings import Finding, Problem, error, listing, nearest, suggest, warning
from deckwright.game.model import Game, Reference
from deckwright.game.yaml.nodes import Node
from deckwright.game.yaml.reader import read_yaml
from deckwright.svg.parse import values
from deckwright.text.font_library import FontLibrary
from deckwright.units import INCH, MM, Size, parse_size
from deckwright.wording import GAP, Wording

BOOKLETS = {"a5": Size(148 * MM, 210 * MM), "half-letter": Size(5.5 * INCH, 8.5 * INCH)}

_FRONT = re.compile(r"\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*(?:[\w-]+ *:|---))(.*?)^---[ \t]*$", re.M | re.S)


@dataclass(frozen=True)
class Settings:
    """What the top of a manual's file may set."""

    font: str = "serif"
    heading_font: str = ""
    label_font: str = "sans-serif"
    font_size: float = 12.0
    accent: Colour = Colour(0x7A / 255, 0x2E / 255, 0x2E / 255)  # noqa: RUF009
    title: str = ""
    subtitle: str | None = None
    cover: str | Reference = "auto"
    cover_cards: tuple[str, ...] = ()
    contents: bool | None = None
    booklet: Size = BOOKLETS["a5"]
    gamecrafter: str = "large"
    language: str = "en"
    hyphenate: bool = False
    words: Mapping[str, str] = field(default_factory=dict)

    @property
    def word(self) -> Wording:
        return Wording(self.words)


def split_settings(text: str) -> tuple[str, str]:
    """The settings and the rest, each on the lines that it had."""
    text = re.sub(r"\r\n?", "\n", text)
    if not (front := _FRONT.match(text)):
        return "", text
    before = "\n" * text.count("\n", 0, front.start(1))
    return before + front[1], "\n" * front[0].count("\n") + text[front.end() :]


def read_settings(text: str, file: str, game: Game, fonts: FontLibrary, findings: list[Finding]) -> Settings:
    """A setting that cannot be read is reported, and keeps its default."""
    front, _ = split_settings(text)
    english = len(re.findall(r"\bthe\b", text)) >= 0.02 * len(text.split())
    if not re.search(r"^\w", front, re.M):
        return Settings(hyphenate=english)
    readers = _readers(game, fonts, findings)
    given: dict[str, Any] = {}
    nodes = read_yaml(front, file, findings).mapping
    # A site's generator may have keys of its own here.
    if foreign := [key for key in nodes if key not in readers and not nearest(key, readers)]:
        summary = f"a manual has no setting {listing([f'`{key}`' for key in foreign], most=4, last='or')}"
        hint = f"it is passed over; the settings are {listing([f'`{key}`' for key in readers])}"
        findings.append(warning("ignored-markup", summary, nodes[foreign[0]].where, hint))
    for key, node in nodes.items():
        if key in foreign:
            continue
        if key not in readers:
            summary = f"`{key}` is not a setting of a manual"
            findings.append(error("unknown-key", summary, node.where, suggest(key, readers)))
            continue
        try:
            given[key] = readers[key](node)
        except Problem as problem:
            findings += problem.located(node.where)
        except (ValueError, values.BadValue) as fault:
            hint = getattr(fault, "hint", str(fault))
            findings.append(error("bad-value", f"`{key}` cannot be read", node.where, hint))
    # English patterns would break the words of another language wrongly.
    given.setdefault("hyphenate", english or "language" in given)
    return Settings(**given)


def _readers(game: Game, fonts: FontLibrary, findings: list[Finding]) -> dict[str, Callable[[Node], object]]:
    def family(node: Node) -> str:
        fonts.select([_text(node)], where=node.where)
        return _text(node)

    def cover(node: Node) -> str | Reference:
        if "." not in _text(node):
            return _choice(node, ["auto", "cards", "none"])
        return Reference(game.project.find("layouts", _text(node), node.where, "layout"), node.where)

    def words(node: Node) -> dict[str, str]:
        if not node.text:
            return _words(node, findings)
        path = game.project.find("manual", node.text, node.where, "file")
        return _words(read_yaml(game.project.read_text(path), game.project.label(path), findings), findings)

    def cover_cards(node: Node) -> tuple[str, ...]:
        known = dict.fromkeys(card.id for card in game.cards)
        ids = tuple(_text(child) for child in node.sequence)
        if not 0 < len(ids) <= 12:
            raise ValueError("list from 1 to 12 ids, as in `[sun-1, moon-7]`")
        for id in ids:
            if id not in known:
                raise Problem(error("unknown-card", f"there is no card `{id}`", None, suggest(id, known)))
        return ids

    return {
        "font": family,
        "heading_font": family,
        "label_font": family,
        "font_size": _font_size,
        "accent": lambda node: values.colour("accent", _text(node))._replace(alpha=1.0),
        "title": _text,
        "subtitle": lambda node: node.text,
        "cover": cover,
        "cover_cards": cover_cards,
        "contents": lambda node: _choice(node, ["true", "false"]) == "true",
        "booklet": _booklet,
        "gamecrafter": lambda node: _choice(node, [size.name for size in printers.GAMECRAFTER_BOOKLETS]),
        "language": _language,
        "hyphenate": lambda node: _choice(node, ["true", "false"]) == "true",
        "words": words,
    }


def _text(node: Node) -> str:
    if not node.text:
        raise ValueError('give it one value; a colour goes in quotes, as in "#7a2e2e"')
    return node.text


def _choice(node: Node, choices: list[str]) -> str:
    if _text(node).lower() not in choices:
        raise ValueError(suggest(node.text, choices))
    return node.text.lower()


def _font_size(node: Node) -> float:
    text = _text(node).removesuffix("pt").strip()
    if not re.fullmatch(r"\d+(\.\d+)?", text) or not 7 <= float(text) <= 24:
        raise ValueError("write a size in points, from 7 to 24")
    return float(text)


def _booklet(node: Node) -> Size:
    if not re.match(r"[\d.]", _text(node)):
        return BOOKLETS[_choice(node, list(BOOKLETS))]
    size = parse_size(node.text)
    if not 2.5 * INCH <= min(size) <= max(size) <= 17 * INCH:
        raise ValueError("each side of a booklet is from 2.5 to 17 in")
    return size


def _language(node: Node) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", _text(node)):
        raise ValueError("write a code such as `en`, `de` or `pt-BR`")
    return node.text


def fixed_words() -> list[str]:
    """The English of every phrase that a manual may translate."""
    text = resources.files(__package__).joinpath("words.yaml").read_text(encoding="utf-8")
    return list(read_yaml(text, "words.yaml", []).mapping)


def _words(node: Node, findings: list[Finding]) -> dict[str, str]:
    if not node.mapping:
        raise ValueError("write a mapping, as in `{Contents: Inhalt}`, or name a file that holds one")
    known, words = fixed_words(), {}
    for english, child in node.mapping.items():
        wanted, given = ({f"`{{{name}}}`" for _, name in GAP.findall(it)} for it in (english, child.text))
        if english not in known:
            summary = f"`{english}` is not one of a manual's fixed words"
            hint = suggest(english, known, "docs/manuals.md links to the list of them")
            findings.append(error("unknown-key", summary, child.where, hint))
        elif given != wanted or not child.text:
            gaps = listing(sorted(wanted)) or "nothing in braces"
            summary = f"the translation of `{english}` must be text with {gaps}"
            hint = "put it in quotes, and leave the names within braces as they are in the English"
            findings.append(error("bad-value", summary, child.where, hint))
        else:
            words[english] = child.text
    return words
