"""Turns a header into the name of a field, and knows the headers that card tables usually have."""

from __future__ import annotations

import re
import unicodedata

from deckwright.game.fields import TOOL_FIELDS
from deckwright.game.spreadsheets.grid import Cell

KEY_HEADERS = ("id", "name", "suit", "rank")  # each can give a card its id
COUNT_HEADERS = ("qty", "quantity")
FOREIGN_NAME_HEADERS = (
    "nom", "nombre", "nome", "naam", "namn", "navn", "nimi", "nazwa", "název", "név", "kartenname", "titel",
    "titre", "título", "titulo", "titolo", "название", "имя", "カード名", "名前", "名称", "名稱",
    "卡名", "이름",
)  # fmt: skip
# What a column of names is called where it is not `name`, with the likeliest first.
NAME_HEADERS = (
    "card_name", "cardname", "card_title", "cardtitle", "title", *FOREIGN_NAME_HEADERS, "card", "karte",
    "carte", "carta", "label",
)  # fmt: skip
# Headers that are not read as the count, though they say that it is, or may.
_COPIES_WORDS = frozenset((
    "copies", "duplication", "duplicates", "anzahl", "stück", "stückzahl", "menge", "quantité", "quantite",
    "qté", "qte", "exemplaires", "cantidad", "copias", "cópias", "quantità", "copie", "quantidade", "qtd",
    "aantal", "antal", "ilość", "počet", "количество", "枚数", "数量", "數量", "张数", "dupes", "dups",
    "qnty", "qt", "quant", "combien", "wie_viele", "cuántas", "cuantas", "print_run",
))  # fmt: skip
_COPIES_PHRASE = re.compile(
    r"(card|item|copy|deck|print|total)s?_?(count|qty|quantity)|(count|qty|quantity)_(?!down).+"
    r"|(.+_)?(copies|in_deck|per_deck|to_print)(_.+)?|(number_|num_?|no_|nb_)?of_cards|num_?(cards|copies)"
    r"|how_?many(_(cards|of_(each|these|this|them)))?|(number_|num_|no_)?of_each|.+_in_(the_)?(deck|box)"
)
AMOUNT_HEADERS = frozenset((
    "num", "number", "amount", "amt", "frequency", "freq", "nb", "copy", "repeat", "times", "cards",
))  # fmt: skip
USUAL_HEADERS = frozenset((
    *TOOL_FIELDS, *COUNT_HEADERS, *NAME_HEADERS, *_COPIES_WORDS, *AMOUNT_HEADERS, "text", "type", "kind",
    "cost", "effect", "description", "desc", "points", "image", "img", "art", "icon", "flavor", "flavour",
    "flavor_text", "flavour_text", "card_text", "rules", "rules_text", "ability", "category", "colour",
    "color", "level", "rarity", "faction", "power", "notes", "question", "answer", "prompt", "word", "front",
    "subtitle", "body", "content", "term", "definition", "bonus", "reward", "action", "class", "deck", "tags",
    "attack", "health", "price", "card_type", "card_count", "texte", "effet", "texto", "efecto", "tipo",
))  # fmt: skip

_PUNCTUATION = re.compile(r"[.?!:()\[\]/&%#*]")
_JOINERS = re.compile("[\u200c\u200d\ufe0e\ufe0f\u20e3]")  # the unseen parts of an emoji


def plain_name(header: Cell) -> str:
    """`Rules Text` as `rules_text`, `Rare?` as `rare`, `Cost (gold)` as `cost_gold` and `#` as `number`."""
    text = str(header).lower()
    if text in ("#", "№"):
        return "number"
    return re.sub(r"[\s\-]+", "_", _PUNCTUATION.sub(" ", re.sub("['’]", "", text)).strip() or text)


def field_name(header: Cell) -> str:
    """A name that a template can read: `@image` as `image`, `1-roll` as `column_1_roll`, `🔥` as `fire`."""
    name = plain_name(header)
    if name.isidentifier() or not name:
        return name
    text = _JOINERS.sub("", name)
    spelt = "".join(f" {_called(char)} " if unicodedata.category(char) == "So" else char for char in text)
    name = _joined(spelt) or _joined(" ".join(map(_called, text[:3])))
    return name if name.isidentifier() else f"column_{name}".rstrip("_")


def read_as(header: Cell) -> str:
    """The field of a column for which the game file says nothing."""
    return "count" if field_name(header) in COUNT_HEADERS else field_name(header)


def says_copies(field: str) -> bool:
    """Whether a header such as `Anzahl`, `item-count` or `# in deck` says that it holds the counts."""
    return field in _COPIES_WORDS or bool(_COPIES_PHRASE.fullmatch(field))


def _called(char: str) -> str:
    return unicodedata.name(char, "").lower()


def _joined(text: str) -> str:
    letters = (char if char != "_" and f"a{char}".isidentifier() else " " for char in text)
    return "_".join("".join(letters).split())
