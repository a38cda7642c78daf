"""Chooses the charts of a game, alone or beside another, and sets them in rows: on pages, or as HTML."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from deckwright.balance import deck_charts
from deckwright.balance.figures import DeckFigures, Groups, copies_in
from deckwright.balance.odds_charts import question_chart
from deckwright.balance.panel import (
    BOTH,
    GAME_COLOURS,
    GUTTER,
    HALF,
    INK,
    KIND_COLOURS,
    MUTED,
    WIDTH,
    ChartType,
    Panel,
)
from deckwright.balance.scatter import relation_words, scatter
from deckwright.display.face import Colour, Face, Item
from deckwright.display.shapes import moved
from deckwright.display.to_svg import to_svg
from deckwright.findings import Findings, Problem, listing, warning
from deckwright.game.entries import default_name
from deckwright.game.model import Game
from deckwright.loading import find_game, load_game
from deckwright.render.renderer import Renderer
from deckwright.rules.analysis import Analysis, odds_of
from deckwright.rules.expressions.findings_by_players import counts
from deckwright.rules.questions import Answered
from deckwright.units import Size

_TOP, _FOOT, _GAP = 44.0, 52.0, 20.0  # a page's margins, and the space between rows
_SAME = "The same in both"


class ChartSection(NamedTuple):
    """Rows of charts, of which the first has the heading."""

    title: str
    rows: list[Panel]


class BalanceReport:
    """The charts of a game. What goes wrong in making them is added to `findings`."""

    def __init__(self, analysis: Analysis, renderer: Renderer, findings: Findings) -> None:
        self._game, self._renderer = renderer.game, renderer
        self._lettering = ChartType(renderer.fonts, self._game.fallback_fonts)
        other = _other_game(self._game, findings)
        self._decks = [DeckFigures(game) for game in (self._game, other) if game]
        self._answers = [{it.name: it for it in analysis.odds.named()}]
        if other:
            self._answers.append({it.name: it for it in odds_of(other).named()})
        findings.add(
            *self._decks[0].findings, *(one for it in self._answers[0].values() for one in it.findings)
        )
        self._names = _names([deck.game for deck in self._decks])
        self._colours = _colours(self._decks)
        charts = (
            ("The deal", "Each figure is exact, unless it says “about”.", self._questions()),
            ("The deck", "Every copy is counted.", self._kinds()),
            ("Curves", "The cards with each number. The pointer marks the mean.", self._curves()),
            (
                "One against another",
                "A dot for each card, and a dashed line for the trend.",
                self._relations(),
            ),
            ("Keywords and icons", "The cards whose text has each.", self._words()),
        )
        self.sections = [ChartSection("", [self._masthead()])]
        for title, note, panels in charts:
            if rows := list(_rows(panels)):
                self.sections.append(ChartSection(title, [self._headed(title, note, rows[0]), *rows[1:]]))

    def pages(self, paper: Size) -> list[tuple[list[Item], list[str]]]:
        """The items of each page, and the titles of the sections that start on it."""
        pages: list[tuple[list[Item], list[str]]] = [([], [])]
        left, y = (paper.width - WIDTH) / 2, _TOP
        for section in self.sections:
            for row in section.rows:
                if y + row.y > paper.height - _FOOT and y > _TOP:
                    pages.append(([], []))
                    y = _TOP
                pages[-1][0].append(moved(row.items, left, y))
                if section.title and row is section.rows[0]:
                    pages[-1][1].append(section.title)
                y += row.y + _GAP
        for number, (items, _) in enumerate(pages, 1):
            foot = Panel(self._lettering, WIDTH)
            if len(self._decks) > 1:
                foot.key(list(zip(self._names, GAME_COLOURS, strict=True)))
            else:
                foot.text(self._game.title, 0.0, 4.8, 8.0, MUTED, width=WIDTH - 60)
            foot.text(f"{number} of {len(pages)}", WIDTH, 4.8, 8.0, MUTED, 1.0)
            items.append(moved(foot.items, left, paper.height - 38))
        return pages

    def html(self) -> str:
        """A figure for each row, as SVG that needs no font or script."""
        figures = []
        for number, row in enumerate(row for section in self.sections for row in section.rows):
            picture = to_svg(Face(Size(WIDTH, row.y), tuple(row.items)), _GAP / 2, f"balance{number}")
            figures.append(f'<figure role="img" aria-label="{escape(row.title)}">{picture}</figure>')
        return "\n".join(figures)

    def _masthead(self) -> Panel:
        panel, game = Panel(self._lettering, WIDTH), self._game
        panel.title = f"{game.name}: balance"
        panel.paragraph("Balance report" + (f" · version {game.version}" if game.version else ""), 10.0)
        panel.paragraph(game.name, 30.0, INK, bold=True, serif=True)
        panel.y += 4
        for deck, name, colour in zip(self._decks, self._names, GAME_COLOURS, strict=False):
            facts = [f"{deck.game.copies:,} cards", f"{len(deck.game.cards):,} different"]
            facts += [f"for {counts(deck.game.players)} players"] if deck.game.players else []
            x, middle = 0.0, panel.y + 7
            if len(self._decks) > 1:
                panel.dot(4.0, middle, 4.0, colour)
                x = 22 + panel.text(name, 13.0, middle, 11.0, bold=True, width=HALF)
            panel.text(" · ".join(facts), x, middle, 11.0, MUTED, width=WIDTH - x)
            panel.y += 15
        panel.y -= 4
        return panel

    def _headed(self, title: str, note: str, row: Panel) -> Panel:
        panel = Panel(self._lettering, WIDTH)
        panel.rule(0.0, WIDTH, 0.0, INK, 0.9)
        panel.text(note, WIDTH, 17.5, 8.5, MUTED, 1.0)
        panel.y, panel.title = 6, title
        panel.paragraph(title, 16.0, INK, bold=True, serif=True)
        panel.add(row, 0.0, panel.y + 8)
        return panel

    def _questions(self) -> Iterator[Panel]:
        unanswered = []
        for name in dict.fromkeys(name for answers in self._answers for name in answers):
            pair = [answers.get(name) or Answered(name, "", "", {}) for answers in self._answers]
            if any(answered.odds for answered in pair):
                yield question_chart(self._lettering, pair)
            else:
                unanswered.append(name)
        if unanswered:
            panel = Panel(self._lettering)
            panel.heading(
                "Not answered", f"These do not fit this game's cards or setup: {listing(unanswered)}."
            )
            yield panel

    def _kinds(self) -> Iterator[Panel]:
        """The field that colours the others comes first, and so is their key."""
        decks, by = self._decks, self._decks[0].by
        # Unless that chart has a bar for each game, in the games' colours.
        paired = len({str(copies_in(deck.having(by or ""))) for deck in decks}) > 1
        for field in sorted(self._charted(lambda deck: deck.kinds), key=lambda name: name != by):
            groups = [deck.having(field) for deck in decks]
            labels = {it: deck.label(field, it) for deck in decks for it in deck.having(field)}
            if len(labels) > 1:
                yield self._bars(
                    f"By {default_name(field).lower()}", groups, labels, {}, keyed=paired and field != by
                )

    def _words(self) -> Iterator[Panel]:
        if any(keywords := [deck.keywords for deck in self._decks]):
            yield self._bars("Keywords", keywords, {}, {}, keyed=True)
        if any(icons := [deck.icons for deck in self._decks]):
            art = {name: self._renderer.art(self._game.icons[name].path, "colour") for name in icons[0]}
            yield self._bars("Icons", icons, {}, art, keyed=True)

    def _bars(
        self,
        title: str,
        groups: Sequence[Groups],
        labels: Mapping[str, str],
        art: Mapping[str, Face],
        keyed: bool,
    ) -> Panel:
        """Two games that agree are drawn once."""
        panel, colours = Panel(self._lettering), self._colours[0]
        games = [_stacks(deck, some) for deck, some in zip(self._decks, groups, strict=True)]
        same = len(games) > 1 and games[0] == games[1]
        panel.heading(title, game=_SAME * same)
        deck_charts.count_bars(panel, games[:1] if same else games, labels, colours, art)
        if keyed and (same or len(games) == 1):
            kinds = {kind for stack in games[0].values() for kind in stack}
            deck_charts.kinds_key(panel, self._decks[0], colours, kinds)
        return panel

    def _curves(self) -> Iterator[Panel]:
        for field in self._charted(lambda deck: deck.numbers):
            spreads = {at: it.numbers[field] for at, it in enumerate(self._decks) if field in it.numbers}
            looks = {at: (_stacks(self._decks[at], it.groups), it.others) for at, it in spreads.items()}
            panels = []
            for at, game in self._charted_games(looks):
                panels.append(panel := Panel(self._lettering))
                panel.heading(default_name(field), deck_charts.spread_words(spreads[at]), game)
                deck_charts.curve(panel, self._decks[at], spreads[at], [*spreads.values()], self._colours[at])
            yield from _rows(panels) if len(panels) > 1 else panels

    def _relations(self) -> Iterator[Panel]:
        by_pair = [{(it.x, it.y): it for it in deck.relations if it.points} for deck in self._decks]
        for x, y in dict.fromkeys(pair for relations in by_pair for pair in relations):
            found = {at: relations[x, y] for at, relations in enumerate(by_pair) if (x, y) in relations}
            looks = {at: [(it.card.name, it.x, it.y) for it in one.points] for at, one in found.items()}
            games, panels = self._charted_games(looks), []
            for at, game in games:
                panels.append(panel := Panel(self._lettering, WIDTH if len(games) == 1 else HALF))
                title = f"{default_name(y)} against {default_name(x).lower()}"
                panel.heading(title, relation_words(found[at]), game)
                scatter(panel, self._decks[at], found[at], [*found.values()], self._colours[at])
            yield from _rows(panels)

    def _charted_games(self, looks: Mapping[int, object]) -> list[tuple[int, str]]:
        """Which games get a chart, and what to call each. `looks` has what each one's chart would show."""
        if len(self._decks) == 1:
            return [(0, "")]
        return [(0, _SAME)] if looks.get(0) == looks.get(1) else [(at, self._names[at]) for at in looks]

    def _charted(self, fields: Callable[[DeckFigures], Iterable[str]]) -> list[str]:
        names = (name for deck in self._decks for name in fields(deck) if not deck.repeats_another(name))
        return list(dict.fromkeys(names))


def _stacks(deck: DeckFigures, groups: Groups) -> deck_charts.Stacks:
    return {name: deck.by_kind(cards) for name, cards in groups.items()}


def _rows(panels: Iterable[Panel]) -> Iterator[Panel]:
    """Whole rows come first. Halves go side by side, and short ones stack up beside a tall one."""
    panels = list(panels)
    yield from (panel for panel in panels if panel.width > HALF)
    halves = [panel for panel in panels if panel.width <= HALF]
    while halves:
        row, tops = Panel(halves[0].lettering, WIDTH), [0.0, 0.0]
        while halves and (not min(tops) or min(tops) + halves[0].y <= row.y + _GAP):
            side = tops.index(min(tops))
            row.add(panel := halves.pop(0), side * (HALF + GUTTER), tops[side])
            tops[side] += panel.y + _GAP
        yield row


def _names(games: Sequence[Game]) -> list[str]:
    """The first kind of name that tells them apart."""
    choices = [it.name for it in games], [it.title for it in games], [it.id for it in games]
    return next((names for names in choices if len(set(names)) == len(games)), choices[-1])


def _colours(decks: Sequence[DeckFigures]) -> list[dict[str, Colour]]:
    """Of each deck's kinds. A kind that is in both has one colour."""
    plain = {"": BOTH if decks[1:] else GAME_COLOURS[0]}  # for a deck that has no kinds
    first, *others = (deck_charts.kind_colours(deck) or plain for deck in decks)
    if not others or decks[0].by != decks[1].by:
        return [first, *others]
    spare = (colour for colour in KIND_COLOURS if colour not in first.values())
    return [first, first | dict(zip((kind for kind in others[0] if kind not in first), spare, strict=False))]


def _other_game(game: Game, findings: Findings) -> Game | None:
    """The one named by `against`. A variant that inherits its own name gets the game that gave it."""
    if not (game.play.balance and (name := game.play.balance.against)):
        return None
    where, inherited = game.where("balance", "against"), game.inherits("balance", "against")
    try:
        path = find_game(game.project, name)
        names_itself = path == game.path
        if names_itself != inherited:  # a game beside itself, or a variant beside some other variant
            return None
        other, found = load_game(game.project, game.project.path_of(where.file) if inherited else path)
        if Findings(found).failed:
            raise Problem(*(finding for finding in found if finding.severity == "error"))
    except Problem as problem:
        if not inherited:
            hint = "mend that game, or delete `against`"
            summary = f"the balance report leaves out `{name}`: {problem.findings[0].message}"
            findings.add(warning("no-comparison", summary, where, hint))
        return None
    return other
