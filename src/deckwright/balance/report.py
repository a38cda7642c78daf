"""Chooses the charts of a game, alone or beside another, and sets them in rows: on pages, or as HTML."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from deckwright.balance import deck_charts
from deckwright.balance.figures import DeckFigures
from deckwright.balance.odds_charts import question_chart
from deckwright.balance.panel import GAME_COLOURS, HALF, INK, KIND_COLOURS, MUTED, WIDTH, Lettering, Panel
from deckwright.balance.scatter import relation_words, scatter
from deckwright.display.face import Face, Item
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


class ChartSection(NamedTuple):
    """Rows of charts, of which the first has the heading."""

    title: str
    rows: list[Panel]


class BalanceReport:
    """The charts of a game. What goes wrong in making them is added to `findings`."""

    def __init__(self, analysis: Analysis, renderer: Renderer, findings: Findings) -> None:
        self._game, self._renderer = renderer.game, renderer
        self._lettering = Lettering(renderer.fonts, self._game.fallback_fonts)
        other = _other_game(self._game, findings)
        self._decks = [DeckFigures(game) for game in (self._game, other) if game]
        self._answers = [{it.name: it for it in analysis.odds.named()}]
        if other:
            self._answers.append({it.name: it for it in odds_of(other).named()})
        findings.add(
            *self._decks[0].findings, *(one for it in self._answers[0].values() for one in it.findings)
        )
        games = [deck.game for deck in self._decks]
        alike = len({game.title for game in games}) < len(games)
        self._names = [
            game.id if alike else game.name if games[0].name != games[-1].name else game.title
            for game in games
        ]
        self._colours = [deck_charts.kind_colours(deck) for deck in self._decks]
        if other and self._decks[0].by == self._decks[1].by:  # a kind has one colour throughout
            spare = (it for it in KIND_COLOURS if it not in self._colours[0].values())
            new = zip(
                (kind for kind in self._colours[1] if kind not in self._colours[0]), spare, strict=False
            )
            self._colours[1] = self._colours[0] | dict(new)
        charts = {
            "The deal": self._questions(),
            "The deck": sorted(self._kinds(), key=lambda panel: panel.y),
            "Curves": self._curves(),
            "One against another": self._relations(),
            "Keywords and icons": self._words(),
        }
        self.sections = [ChartSection("", [self._masthead()])]
        for title, panels in charts.items():
            if rows := list(_rows(panels)):
                self.sections.append(ChartSection(title, [self._headed(title, rows[0]), *rows[1:]]))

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

    def _headed(self, title: str, row: Panel) -> Panel:
        panel = Panel(self._lettering, WIDTH)
        panel.rule(0.0, WIDTH, 0.0, INK, 0.9)
        panel.y = 6
        panel.paragraph(title, 16.0, INK, bold=True, serif=True)
        panel.items.append(moved(row.items, 0.0, panel.y + 7))
        panel.y, panel.title = panel.y + 7 + row.y, f"{title}: {row.title}"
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
        first = self._decks[0]
        for field in self._charted(lambda deck: deck.kinds):
            copies = [deck.kinds.get(field, {}) for deck in self._decks]
            if len({kind for game in copies for kind in game}) > 1:
                labels = {
                    kind: deck.label(field, kind)
                    for deck in self._decks
                    for kind in deck.kinds.get(field, ())
                }
                colours = self._colours[0] if field == first.by else {}
                panel, shown = self._counting(f"By {default_name(field).lower()}", copies)
                deck_charts.count_bars(panel, shown, labels, colours, {})
                yield panel

    def _words(self) -> Iterator[Panel]:
        if any(keywords := [deck.keywords for deck in self._decks]):
            panel, shown = self._counting("Cards with each keyword", keywords)
            deck_charts.count_bars(panel, shown, {}, {}, {})
            yield panel
        if any(icons := [deck.icons for deck in self._decks]):
            art = {name: self._renderer.art(self._game.icons[name].path, "colour") for name in icons[0]}
            panel, shown = self._counting("Cards with each icon in their text", icons)
            deck_charts.count_bars(panel, shown, {}, {}, art)
            yield panel

    def _counting(
        self, title: str, copies: Sequence[Mapping[str, int]]
    ) -> tuple[Panel, Sequence[Mapping[str, int]]]:
        """A panel with its heading, and the counts to draw: only once, if the games agree."""
        panel, same = Panel(self._lettering), len(copies) > 1 and copies[0] == copies[1]
        panel.heading(title, "The same in both" if same else "")
        return panel, copies[:1] if same else copies

    def _curves(self) -> Iterator[Panel]:
        for field in self._charted(lambda deck: deck.numbers):
            spreads = {
                at: deck.numbers[field] for at, deck in enumerate(self._decks) if field in deck.numbers
            }
            looks = [
                sorted(
                    (value, self._decks[at].kind_of.get(card, ""), card.count)
                    for card, value in it.values.items()
                )
                for at, it in spreads.items()
            ]
            panels = []
            for at, title in self._titles(default_name(field), dict(zip(spreads, looks, strict=True))):
                panels.append(panel := Panel(self._lettering))
                panel.heading(title, deck_charts.spread_words(spreads[at]))
                deck_charts.curve(
                    panel, self._decks[at], spreads[at], list(spreads.values()), self._colours[at]
                )
            yield from _rows(panels) if len(panels) > 1 else panels

    def _relations(self) -> Iterator[Panel]:
        by_pair = [{(it.x, it.y): it for it in deck.relations if it.points} for deck in self._decks]
        for x, y in dict.fromkeys(pair for relations in by_pair for pair in relations):
            found = {at: relations[x, y] for at, relations in enumerate(by_pair) if (x, y) in relations}
            looks = {at: [(it.card.name, it.x, it.y) for it in one.points] for at, one in found.items()}
            panels = []
            for at, title in self._titles(f"{default_name(y)} against {default_name(x).lower()}", looks):
                panels.append(panel := Panel(self._lettering))
                panel.heading(title, relation_words(found[at]))
                scatter(panel, self._decks[at], found[at], list(found.values()), self._colours[at])
            yield from _rows(panels) if len(panels) > 1 else panels

    def _titles(self, title: str, looks: Mapping[int, object]) -> list[tuple[int, str]]:
        """Which games get a chart, and its title. `looks` has what each one's chart would show."""
        if len(self._decks) == 1:
            return [(0, title)]
        if looks.get(0) == looks.get(1):
            return [(0, f"{title}: the same in both")]
        return [(at, f"{title}: {self._names[at]}") for at in looks]

    def _charted(self, fields: Callable[[DeckFigures], Iterable[str]]) -> list[str]:
        names = (name for deck in self._decks for name in fields(deck) if not deck.repeats_another(name))
        return list(dict.fromkeys(names))


def _rows(panels: Iterable[Panel]) -> Iterator[Panel]:
    """Halves go two to a row. Rows that are already whole come first."""
    panels = list(panels)
    yield from (panel for panel in panels if panel.width > HALF)
    halves = [panel for panel in panels if panel.width <= HALF]
    for at in range(0, len(halves), 2):
        yield halves[at].beside(halves[at + 1]) if at + 1 < len(halves) else halves[at]


def _other_game(game: Game, findings: Findings) -> Game | None:
    """The one named by `against`. A variant that inherits its own name gets the game that gave it."""
    if not (game.play.balance and (name := game.play.balance.against)):
        return None
    where, inherited = game.where("balance", "against"), game.inherits("balance", "against")
    try:
        path = find_game(game.project, name)
        if inherited != (path == game.path):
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
