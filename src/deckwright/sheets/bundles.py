"""Sorts a game's pieces into what is printed together at home, and plans the sheets of each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckwright.display.face import Face, Group
from deckwright.findings import Problem, error, shortened
from deckwright.geometry import translation
from deckwright.pieces.cuts import Cut, PolygonCut, RectangularCut
from deckwright.pieces.inventory import Piece, by_deck
from deckwright.sheets.folded_things import paper_die, paper_standee
from deckwright.sheets.home_sheets import TOKENS, Guides, HomeSheets
from deckwright.sheets.imposition import OWN_BLEED, DoesNotFit, impose, pack
from deckwright.sheets.runs import HomePrinter, Printable, SheetRun
from deckwright.sheets.split_sheets import SplitSheets
from deckwright.sheets.tessellation import tessellate
from deckwright.units import Size

_FEWEST_TESSELLATED = 6  # fewer tokens of one shape share a sheet with the others
_STANDEE_STEPS = "fold into an upturned T, with the figures back to back, and glue"
_DIE_STEPS = "cut, fold, and glue the tabs inside"


class Bundle(NamedTuple):
    """One file of home sheets, or one part of a kit."""

    key: str  # in its file's name; empty for the main deck
    title: str
    noun: str
    copies: int
    runs: Sequence[SheetRun]

    @property
    def sheets(self) -> int:
        return sum(run.sheets for run in self.runs)


def bundles(pieces: Sequence[Piece], settings: HomePrinter) -> Iterator[Bundle]:
    """Each deck, the tokens, each board, the standees, and the dice as nets and as stickers."""
    pieces = [piece for piece in pieces if piece.copies]
    cards = [piece for piece in pieces if piece.kind == "card"]
    for deck, members in by_deck(cards).items():
        key, title = (f"deck-{deck.id}", deck.name) if deck else ("", settings.word("Cards"))
        runs = _alike(members, _with_backs(settings, members), title if deck else "")
        yield Bundle(key, title, members[0].form, _copies(members), runs)

    boards = [piece for piece in pieces if piece.form == "board"]
    tokens = [piece for piece in pieces if piece.form == "token"]
    token_settings = _with_backs(settings, [*tokens, *cards])
    boards += [token for token in tokens if not _fits(token.cut.size, token_settings)]
    if tokens := [token for token in tokens if token not in boards]:
        yield Bundle(
            "tokens", settings.word("Tokens"), "token", _copies(tokens), list(_tokens(tokens, token_settings))
        )
    for board in boards:
        runs = _alike([board], _with_backs(settings, [board]), board.name)
        yield Bundle(f"board-{board.id}", board.name, "piece", board.copies, runs)
    yield from _folded(pieces, replace(settings, backs="none"))


def _folded(pieces: Sequence[Piece], settings: HomePrinter) -> Iterator[Bundle]:
    renderer, ink, word = settings.renderer, settings.ink, settings.word
    if standees := [piece for piece in pieces if piece.form == "standee"]:
        nets = [(piece, paper_standee(piece, renderer, ink)) for piece in standees]
        runs = list(_nets(nets, settings, word("Standees"), _STANDEE_STEPS))
        yield Bundle("standees", word("Standees"), "standee", _copies(standees), runs)
    dice: dict[str, list[Piece]] = {}
    for piece in pieces:
        if piece.component and piece.form == "die":
            dice.setdefault(piece.component.id, []).append(piece)
    if dice:
        nets = [(faces[0], paper_die(faces, renderer, ink)) for faces in dice.values()]
        count = sum(faces[0].copies for faces in dice.values())
        yield Bundle(
            "dice", word("Dice"), "die", count, list(_nets(nets, settings, word("Dice"), _DIE_STEPS))
        )
    stickers = [
        _sticker(renderer.face(face, ink), face.cut)
        for faces in dice.values()
        if _fits(faces[0].cut.size, settings)
        for _ in range(faces[0].copies)
        for face in faces
    ]
    if stickers:
        run = _packed(stickers, settings, "Stickers", "outlines", "one for each face of a blank die")
        yield Bundle("stickers", "Dice stickers", "sticker", len(stickers), [run])


def _alike(pieces: Sequence[Piece], settings: HomePrinter, name: str) -> list[SheetRun]:
    """Pieces of one cut."""
    cut, copies = pieces[0].cut, _printables(pieces, settings)
    try:
        if cut.fills_box:
            sheets = impose(len(copies), cut.size, settings.paper, settings.backs, settings.gap)
        else:
            sheets = tessellate(len(copies), cut, settings.paper, settings.backs, settings.gap)
    except DoesNotFit as fault:
        if pieces[0].kind == "card" and not pieces[0].deck:
            raise _too_large(cut.size, settings, fault) from None
        return [_split(piece, settings) for piece in pieces]
    guides: Guides = "corners" if cut.fills_box else "lines" if isinstance(cut, PolygonCut) else "outlines"
    return [HomeSheets(settings, copies, sheets, name, guides)]


def _split(piece: Piece, settings: HomePrinter) -> SheetRun:
    """No printer could keep a back in step across the joins, so it is made apart."""
    word, one, sides = settings.word, _printables([piece], settings)[0], []
    for number in range(1, piece.copies + 1):
        name = f"{shortened(piece.name)} {number}" if piece.copies > 1 else shortened(piece.name)
        sides += [(name, one.face), *([(word("{piece}, back", piece=name), one.back)] if one.back else [])]
    last = word("Cut round the outer line.") + f" {word('Glue the face to the back.')}" * bool(one.back)
    return SplitSheets(settings, piece.name, sides, piece.cut, last)


def _tokens(tokens: Sequence[Piece], settings: HomePrinter) -> Iterator[SheetRun]:
    groups: dict[Cut, list[Piece]] = {}
    for token in tokens:
        groups.setdefault(token.cut, []).append(token)
    alone = [
        cut
        for cut, group in groups.items()
        if isinstance(cut, PolygonCut) and _copies(group) >= _FEWEST_TESSELLATED
    ]
    if mixed := [token for token in tokens if token.cut not in alone]:
        yield _packed(_printables(mixed, settings), settings, TOKENS, "outlines")
    for cut in alone:
        yield from _alike(groups[cut], settings, ", ".join(token.name for token in groups[cut]))


def _nets(
    nets: Sequence[tuple[Piece, Face]], settings: HomePrinter, name: str, steps: str
) -> Iterator[SheetRun]:
    copies = []
    for piece, face in nets:
        if _fits(face.size, settings):
            copies += [Printable(face, None, RectangularCut(face.size))] * piece.copies
        else:
            last = settings.word("Then {steps}.", steps=settings.word(steps))
            yield SplitSheets(settings, piece.name, [(piece.name, face)] * piece.copies, None, last)
    if copies:
        yield _packed(copies, settings, name, "none", steps)


def _packed(
    copies: Sequence[Printable], settings: HomePrinter, name: str, guides: Guides, steps: str = ""
) -> SheetRun:
    ordered = sorted(copies, key=lambda copy: -copy.cut.size.height)
    cuts = [copy.cut for copy in ordered]
    sheets = pack(cuts, max(OWN_BLEED, settings.gap / 2), settings.paper, settings.backs)
    return HomeSheets(settings, ordered, sheets, name, guides, steps)


def _sticker(face: Face, cut: Cut) -> Printable:
    """A little smaller than the die's face, to lie within its rounded edges."""
    inset = cut.safe_inset / 2
    size = Size(face.size.width - 2 * inset, face.size.height - 2 * inset)
    return Printable(
        Face(size, (Group(face.items, translation(-inset, -inset)),)), None, RectangularCut(size)
    )


def _printables(pieces: Sequence[Piece], settings: HomePrinter) -> list[Printable]:
    renderer, ink, copies = settings.renderer, settings.ink, []
    for piece in pieces:
        back = None if settings.backs == "none" else renderer.back(piece, ink)
        copies += [Printable(renderer.face(piece, ink), back, piece.cut)] * piece.copies
    return copies


def _with_backs(settings: HomePrinter, pieces: Sequence[Piece]) -> HomePrinter:
    return settings if any(piece.back for piece in pieces) else replace(settings, backs="none")


def _fits(size: Size, settings: HomePrinter) -> bool:
    try:
        return bool(pack([RectangularCut(size)], OWN_BLEED, settings.paper, settings.backs))
    except DoesNotFit:
        return False


def _copies(pieces: Sequence[Piece]) -> int:
    return sum(piece.copies for piece in pieces)


def _too_large(size: Size, settings: HomePrinter, fault: DoesNotFit) -> Problem:
    """Cards of the main deck are never split: one so large is most likely a slip of its unit."""
    part = "beside the fold" if settings.backs == "fold" else "printable"
    summary = f"a card is {size}, and {settings.paper} paper has only {fault.room} {part}"
    other = "other `--backs`" if settings.backs == "fold" else "a larger `--paper`"
    hint = f"choose a smaller `size`, or try {other}; cards under `decks` are split across sheets"
    return Problem(error("too-large-for-paper", summary, settings.renderer.game.where("size"), hint))
