"""Writes the playtest kit's own pages: how to print and cut, a score sheet, and a feedback form."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.manual.figures import cover
from deckwright.manual.layout.pages import Page, PageFormat, Paginator
from deckwright.manual.spans import Span, Text
from deckwright.manual.theme import ManualAssets
from deckwright.manual.tree import (
    Block,
    Container,
    Heading,
    ItemList,
    ListItem,
    ManualText,
    Marker,
    Paragraph,
    Table,
    Target,
)
from deckwright.text import rich_text

_MOST_COLUMNS = 8  # of players, on the score sheet
_GUIDE_SCALES = (1.0, 0.92, 0.84)  # of its type: the largest is taken that needs the fewest pages
_PRINTING = {
    "none": "Print on **one side** of the paper.",
    "long-edge": "Print on **both sides**, flipping on the **long** edge.",
    "short-edge": "Print on **both sides**, flipping on the **short** edge.",
    "fold": "Print on **one side** of the paper. Each card's back lies beside its face.",
}
_SCALES = (
    ("The rules were", "confusing", "clear"),
    ("Setup was", "a chore", "quick"),
    ("The game felt", "too short", "too long"),
    ("The winner was decided by", "luck", "skill"),
    ("I would play again", "never", "gladly"),
)
_QUESTIONS = (
    "What was the best moment, and what was the dullest?",
    "Which rules did you look up, argue over or get wrong?",
    "Did any card or plan seem too strong, or never worth using?",
    "If you could change one thing, what would it be?",
)


class KitPart(NamedTuple):
    """A run of the kit's pages."""

    name: str
    first: int
    last: int
    advice: str

    @property
    def anchor(self) -> str:
        return f"-kit-{self.first}"


def guide(
    assets: ManualAssets, page_format: PageFormat, parts: Sequence[KitPart], backs: str, bring: Sequence[str]
) -> list[Page]:
    game, word = assets.renderer.game, assets.settings.word
    rows = [
        [(Span(part.name, bold=True, link=f"#{part.anchor}"),), _text(_page_range(part)), _text(part.advice)]
        for part in parts
    ]
    size = str(assets.renderer.inventory.card_cut.size).replace(" x ", " × ").replace(" ", "\xa0")
    cut = word("Cut from mark to mark, with a knife and a steel ruler or with scissors.")
    if backs == "fold":
        cut = f"{word('Fold each sheet on its dashed line, glue it, and let it dry under a book.')} {cut}"
    elif backs == "none":
        cut += " " + word("If you have sleeves, put each card in one, in front of a spare playing card.")
    steps = [
        word("Print at **100%** or **Actual size**, never *Fit to page*. Only black ink is needed."),
        f"{word(_PRINTING[backs])} {word('Card stock is best for the cards, but plain paper will do.')}",
        word(
            "Check the ruler on a sheet of cards against a real one. A card should measure **{size}**.",
            size=size,
        )
        if game.cards and not game.decks
        else word("Check the ruler on a sheet against a real one."),
        cut,
        word("Learn the game from these pages alone, and note whatever they leave unclear.")
        if game.manual
        else word("The rules are not in this file: ask the designer for them."),
        word(
            "Play, fill in the feedback form while it is fresh, "
            "and send back a photo of it and of your scores."
        ),
    ]
    blocks: list[Block] = [
        cover.title_block((Span(game.name),)),
        _heading(word("Playtest kit")),
        Paragraph(
            _text(word("Thank you for testing this game. Here is what to print, and what to do with it."))
        ),
        Table(
            [_text(word("Part")), _text(word("Pages")), _text(word("Notes"))], rows, ["left", "left", "left"]
        ),
        _heading(word("Print, cut and play"), 2),
        ItemList([ListItem([Paragraph(_text(step))], str(n)) for n, step in enumerate(steps, 1)], "steps"),
    ]
    if bring:
        needed = Paragraph((Span(", ".join(bring) + "."),))
        blocks.append(Container("note", [needed], _text(word("You will also need"))))
    anchors, tries = [part.anchor for part in parts], []
    for scale in _GUIDE_SCALES:
        tries.append(_pages(assets, page_format._replace(em=page_format.em * scale), 0, blocks, anchors))
        if len(tries[-1]) == 1:
            break
    return min(tries, key=len)


def score_sheet(assets: ManualAssets, page_format: PageFormat, before: int) -> list[Page]:
    word = assets.settings.word
    players = min(max(assets.renderer.game.players, default=4), _MOST_COLUMNS)
    names = [word("Name"), *map(str, range(1, 11)), word("Total")]
    rows = [[_text(f"**{name}**"), *[()] * players] for name in names]
    header = [
        _text(word("Round")),
        *(_text(f"{word('Player')} {number}") for number in range(1, players + 1)),
    ]
    blocks: list[Block] = [
        _heading(word("Scores and notes"), page=True),
        _blanks(word("Date"), word("Started"), word("Finished"), word("Winner")),
        Table(header, rows, ["center"] * (players + 1), fill_in=True),
        _heading(word("Notes and rules questions"), 2),
        Marker("lines", 9),
    ]
    return _pages(assets, page_format, before, blocks)


def feedback_form(assets: ManualAssets, page_format: PageFormat, before: int, stamp: str) -> list[Page]:
    word = assets.settings.word
    numbers = [_text(str(number)) for number in range(1, 6)]
    rows = [
        [_text(f"**{word(what)}**"), _text(f"*{word(low)}*"), *numbers, _text(f"*{word(high)}*")]
        for what, low, high in _SCALES
    ]
    before_stamp, _, after_stamp = word("This form is for {game}.", game="\n").partition("\n")
    blocks: list[Block] = [
        _heading(word("Feedback"), page=True),
        Paragraph((Span(before_stamp), Span(stamp, bold=True), Span(after_stamp))),
        _blanks(word("Your name"), word("Date"), word("Players"), word("Minutes played")),
        _heading(word("Circle a number"), 2),
        Table([], rows, ["left", "right", "center", "center", "center", "center", "center", "left"]),
    ]
    for question in _QUESTIONS:
        blocks += [_heading(word(question), 4), Marker("lines", 3)]
    return _pages(assets, page_format, before, blocks)


def _pages(
    assets: ManualAssets, page_format: PageFormat, before: int, blocks: list[Block], ids: Sequence[str] = ()
) -> list[Page]:
    manual = ManualText((Span(assets.renderer.game.title),), blocks, {id: Target(id, ()) for id in ids})
    return Paginator(assets, manual, page_format).pages(before)


def _heading(words: str, level: int = 1, page: bool = False) -> Heading:
    return Heading(level, (Span(words),), marks=frozenset(["page"] * page))


def _blanks(*names: str) -> Table:
    return Table([_text(name) for name in names], [[() for _ in names]], ["left"] * len(names), fill_in=True)


def _page_range(part: KitPart) -> str:
    return f"{part.first}–{part.last}" if part.last > part.first else str(part.first)


def _text(words: str) -> Text:
    return tuple(Span(it.text, bold=it.bold, italic=it.italic) for it in rich_text.parse(words, ()))
