"""Works out from headers and values where on a card each column belongs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from deckwright.findings import shortened
from deckwright.game.design.motifs import colour_in, icon_for
from deckwright.game.design.parts import NO, NOTHING, YES, kind_of
from deckwright.game.design.pictures import PictureIndex, is_picture
from deckwright.game.design.stock import stock_icons
from deckwright.game.spreadsheets.grid import column_name
from deckwright.importing.headers import is_plain_rules, meaning_of
from deckwright.importing.worksheets import Worksheet

SHEET_FIELD = "sheet_name"  # holds the name of a card's worksheet, where there are several
_MOST_KINDS = 16
_MOST_ON_A_CARD = {"cost": 2, "stats": 8, "subtitle": 3, "footer": 2, "text": 12}
_NUMBER = re.compile(r"[-+−$€£]?(\d[\d.,/–-]{0,6}|[Xx*?∞])[+%*]?|\d*[dD]\d+([-+]\d+)?")
# Such as `Action 2 cost`, or `Bonus num` and `Bonus type`: each makes sense only beside its neighbour.
_OF_A_PAIR = re.compile(r"\d_?(cost|type)$|cost_?\d$|._num$")
_MEMBER = re.compile(r" ?\d?( (num|amount|type|name|ability|text))?$", re.IGNORECASE)
_LONGEST_PHRASE = 30
# The number in `Level 2` or `Answer 3` is part of the game, and must print.
_NUMBERED = re.compile(
    r"\b(level|lvl|tier|rank|player|round|turn|phase|stage|step|age|era|day|die|dice|roll|result|option|choice"
    r"|answer|clue|column)s?$",
    re.IGNORECASE,
)
_FOR_PROGRAMS = re.compile(r"https?://\S+|\S*[0-9a-f]{8}-[0-9a-f]{4}-\S+|\{.*:.*\},?|\S+\.(eps|ai|psd|pdf)")


@dataclass
class TableColumn:
    """One field, over all the worksheets that have it."""

    field: str
    header: str
    called: str  # in a message
    cells: dict[int, str]  # those that are filled, by the card's place
    place: str = ""  # a key of `design`, or `count` or `id`; empty for a column that is empty
    label: str = ""
    reason: str = ""  # why it is left off

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(self.cells.values()))

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.distinct), default=0)

    @cached_property
    def meaning(self) -> str:
        return meaning_of(self.field) or meaning_of(self.header)  # which still shows the words of `GameIcon`

    @property
    def heading(self) -> str:
        """The header as a card would print it: `Card MaxHealth` as `Max Health`."""
        text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.header).strip("@?:* ")
        text = re.sub(r"^card +", "", text, flags=re.IGNORECASE)
        text = text.capitalize() if text.islower() or (text.isupper() and len(text) > 3) else text
        return text if len(text) <= 24 else text[:23].rpartition(" ")[0] or text[:12]

    @property
    def family(self) -> str:
        """The heading less what tells it from its kin: `Bonus` of `Bonus2 type`."""
        return _MEMBER.sub("", self.heading)

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.fullmatch(cell)) for cell in self.cells.values()) >= 0.8 * len(self.cells)

    def leave_off(self, reason: str) -> None:
        self.place, self.reason = "left_off", reason


def place_columns(sheets: Sequence[Worksheet], pictures: PictureIndex) -> list[TableColumn]:
    """Every column, in the table's order."""
    columns, cards = _columns_of(sheets), sum(len(sheet.table.rows) for sheet in sheets)
    for column in columns:
        _place_by_itself(column, pictures)
    _keep_first(columns, "picture", "a card has one picture")
    _keep_first(columns, "colour", "a card has one colour")
    has_kind = _choose_kind(columns, cards, len(sheets) > 1)
    if len(sheets) > 1:
        names = {place: sheet.name for place, sheet in enumerate(it for it in sheets for _ in it.table.rows)}
        columns.append(TableColumn(SHEET_FIELD, "", "the worksheet", names, "footer" if has_kind else "kind"))
    _place_families(columns)
    for column in columns:
        if column.cells and not column.place:
            column.place = _place_by_values(column, cards)
    _make_room(columns)
    for column in columns:
        column.label = column.label or _label(column, columns)
    return columns


def _columns_of(sheets: Sequence[Worksheet]) -> list[TableColumn]:
    columns: dict[str, TableColumn] = {}
    start = 0
    for sheet in sheets:
        for name in sheet.table.fields.columns:
            header, letter = sheet.header_of(name), column_name(sheet.table.fields.column_of(name))
            column = columns.setdefault(
                name, TableColumn(name, header, shortened(header) or f"column {letter}", {})
            )
            cells = enumerate((str(fields.get(name, "")).strip() for fields, _ in sheet.table.rows), start)
            column.cells |= {place: cell for place, cell in cells if cell not in NOTHING}
        start += len(sheet.table.rows)
    return list(columns.values())


def _place_by_itself(column: TableColumn, pictures: PictureIndex) -> None:
    """Settles the columns whose place does not depend on any other."""
    cells = column.distinct
    names_files = 2 * sum(map(is_picture, cells)) > len(cells)
    if column.field in ("name", "count", "id"):
        column.place = "title" if column.field == "name" else column.field
    elif not cells:
        return
    elif names_files or (column.meaning == "picture" and not column.mostly(_NUMBER)):
        if any(map(pictures.named, cells)) or set(cells) <= stock_icons().keys():
            column.place = "picture"
        else:
            column.leave_off("none of its pictures was found")
    elif column.meaning == "picture" and any(map(pictures.named, cells)):
        column.place = "picture"
    elif column.meaning == "back":
        column.leave_off("all cards share one back")
    elif column.mostly(_FOR_PROGRAMS) or re.search("^id_|_id$", column.field):
        column.leave_off("it seems meant for a program")
    elif column.meaning == "notes":
        column.leave_off("it seems to hold your own notes")
    elif all(cell.startswith("#") and colour_in(cell) for cell in cells):
        column.place = "colour"


def _keep_first(columns: list[TableColumn], place: str, reason: str) -> None:
    for column in sorted((it for it in columns if it.place == place), key=lambda it: -len(it.cells))[1:]:
        column.leave_off(reason)


def _choose_kind(columns: list[TableColumn], cards: int, several_sheets: bool) -> bool:
    """False if the worksheets' names are the better kinds."""

    def kinds(column: TableColumn) -> int:
        return len({kind_of(cell).casefold() for cell in column.distinct})

    free = [it for it in columns if not it.place and it.cells and it.longest <= 40 and not it.mostly(_NUMBER)]
    cards = next((len(it.cells) for it in columns if it.place == "title"), cards)
    free = [it for it in free if len(it.cells) >= 0.7 * cards and not _OF_A_PAIR.search(it.field)]
    headed = [it for it in free if it.meaning in ("kind", "colour") and 1 < kinds(it) <= _MOST_KINDS]
    headed.sort(key=lambda it: (it.field not in ("kind", "suit"), it.meaning == "colour", kinds(it) > 10))
    if several_sheets and not (headed and kinds(headed[0]) <= 10):
        return False
    repeating = [
        column
        for column in free
        if 1 < kinds(column) <= min(12, cards / 3)
        and column.longest <= 24
        and column.meaning in ("", "subtitle")
        and not _is_yes_or_no(column)
    ]
    for column in [*headed, *repeating, *(it for it in free if it.meaning == "kind" and kinds(it) == 1)][:1]:
        column.place = "kind"
    return True


def _place_families(columns: list[TableColumn]) -> None:
    """Neighbours such as `Needs 1` and `Needs 2`, or `Bonus num` and `Bonus type`, get one label."""
    for family, group in groupby(columns, lambda column: column.family):
        kin = [column for column in group if column.cells and not column.place]
        named = len(family) > 2 and not meaning_of(family) and not _NUMBERED.search(family)
        phrases = all(column.longest <= _LONGEST_PHRASE for column in kin[:-1])
        if len(kin) > 1 and named and phrases and not all(column.mostly(_NUMBER) for column in kin):
            for column in kin:
                column.place, column.label = "text", family


def _place_by_values(column: TableColumn, cards: int) -> str:
    numbers = column.mostly(_NUMBER) and column.longest <= 9
    if column.field == "rank" and column.longest <= 8:
        return "cost"
    if column.meaning == "flavour" and not numbers:
        return "flavour"
    if _OF_A_PAIR.search(column.field):
        return "text"
    if column.meaning == "cost" and column.longest <= 6:
        return "cost"
    serial = column.field in ("num", "number", "no") and len(column.distinct) == len(column.cells) > 1
    if serial or (column.meaning in ("credit", "small print") and not numbers and column.longest <= 30):
        return "footer"
    if numbers:
        return "stats"
    if _is_yes_or_no(column) and column.header:
        return "subtitle"
    repeats = len(column.distinct) <= max(2, 0.6 * len(column.cells))
    if column.meaning in ("kind", "subtitle", "colour") and column.longest <= 40:
        return "subtitle"
    return "subtitle" if repeats and column.longest <= 14 and column.meaning != "rules" else "text"


def _is_yes_or_no(column: TableColumn) -> bool:
    return all(cell.lower() in (*YES, *NO) for cell in column.distinct)


def _make_room(columns: list[TableColumn]) -> None:
    """What would overfill a place on any one card moves to the next place that can hold it."""
    onward = {"cost": "stats", "stats": "left_off", "subtitle": "text", "footer": "text", "text": "left_off"}
    for place, most in _MOST_ON_A_CARD.items():
        taken = Counter[int]()
        own = [column for column in columns if column.place == place]
        for column in sorted(own, key=lambda column: column.meaning != "rules"):
            if all(taken[card] < most for card in column.cells):
                taken.update(column.cells.keys())
            elif onward[place] == "left_off":
                column.leave_off("there is no room")
            else:
                column.place = onward[place]


def _label(column: TableColumn, columns: list[TableColumn]) -> str:
    alongside = [it for it in columns if it.place == column.place and it.cells.keys() & column.cells.keys()]
    heading, alone = column.heading, len(alongside) == 1
    if column.place in ("stats", "cost"):
        icon = icon_for(re.sub("(?i)cost", "", heading), last=False)
        if column.place == "cost" and alone:
            return f"[{icon}]" if icon else ""
        return f"[{icon}] {heading}" if icon else heading
    if column.place == "text":
        return "" if is_plain_rules(column.field) or (alone and column.longest > 25) else heading
    if column.place in ("subtitle", "footer"):
        speaks_for_itself = column.meaning in ("kind", "subtitle", "colour", "small print", "credit")
        return "" if speaks_for_itself and column.longest > 2 and not _is_yes_or_no(column) else heading
    return ""
