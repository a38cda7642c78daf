"""Turns a game's name into its file, and the file into a Game with all that is wrong in it."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from deckwright.findings import Finding, Findings, Problem, counted, error, suggest
from deckwright.game import sections
from deckwright.game.cards import braces, card_lint
from deckwright.game.cards.deck import read_cards
from deckwright.game.cards.decks import give_decks
from deckwright.game.cards.draft import Draft, Inheritance
from deckwright.game.cards.edits import apply_edits
from deckwright.game.cards.roles import give_roles
from deckwright.game.cards.row_ids import name_files
from deckwright.game.design.reading import use_style, with_design
from deckwright.game.fields import check_name
from deckwright.game.model import Game, Role
from deckwright.game.selectors import Selector
from deckwright.game.spec.keys import PLAY_KEYS, STYLE_KEYS, GameFile
from deckwright.game.spec.play import Play
from deckwright.game.spec.trims import trim_of
from deckwright.game.spreadsheets.card_table import TableReader
from deckwright.game.spreadsheets.settings import TableSettings
from deckwright.game.yaml.extends import SUFFIXES, game_names, read_source, spellings
from deckwright.game.yaml.lookalikes import check_indent
from deckwright.game.yaml.nodes import Loading, Node
from deckwright.game.yaml.slips import trace_slip
from deckwright.game.yaml.validation import validate
from deckwright.project import BUNDLED, Project
from deckwright.rules.expressions.computed_fields import compute_fields
from deckwright.units import CARD_SIZES, Size

# With a part of these cut away, every later stage would report what is missing as a fault of its own.
_ESSENTIAL = {"suits", "ranks", "cards", "edit", "roles", "unassigned", "rules", "components", "players"}
_ESSENTIAL |= {"size", "orientation", "about", "rulings", "tables", "decks"}
_MOST_ALIKE = 20  # findings with one code in one file


def find_game(project: Project, name_or_path: str | os.PathLike[str]) -> Path:
    """The file of a game given by name (under `cards/`) or by path (from the project's folder)."""
    name = os.fspath(name_or_path)
    folder = project.root / "cards"
    for spelling in spellings(name):
        bases = (project.root, folder) if name.lower().endswith(SUFFIXES) else (folder, project.root)
        for path in (base / spelling for base in bases):
            if os.path.isfile(path):
                path = Path(os.path.realpath(path.parent), path.name)
                if not project.holds(path):
                    hint = "run Deckwright in the folder that holds the game's `cards/`"
                    raise Problem(error("outside-project", f"`{name}` lies outside the project", None, hint))
                return path
    names = game_names(folder)
    hint = suggest(Path(name).stem, names) or "run Deckwright in a folder with a game file in `cards/`"
    if name in game_names(BUNDLED / "cards"):
        hint = f"`deckwright new DIR --from {name}` copies the bundled game of that name"
    raise Problem(error("missing-file", f"there is no game `{name}`", None, hint))


def load_game(project: Project, path: Path, columns: bool = False) -> tuple[Game | None, list[Finding]]:
    """A game with errors still comes back, unless so much is lost that checking it would mislead.

    With `columns`, a note for each table lists its headers and their fields.
    """
    loading = Loading(project)
    game, findings = _load(loading, path, columns)

    def reload(texts: dict[str, str]) -> list[Finding]:
        return _load(Loading(project, texts=loading.texts | texts), path, columns)[1]

    if traced := trace_slip(loading.texts, findings, reload):
        return None, _sorted_and_capped(traced)
    return game, findings


def _load(loading: Loading, path: Path, columns: bool) -> tuple[Game | None, list[Finding]]:
    game = None
    try:
        game = _assemble(loading, loading.project.root / path, columns)
    except Problem as problem:
        loading.fail(*problem.findings)
    return None if loading.broken else game, _sorted_and_capped(loading.findings)


def _assemble(loading: Loading, path: Path, columns: bool) -> Game:
    root, superseded = read_source(loading, path)
    rest = root.without(*PLAY_KEYS, *STYLE_KEYS)
    styling = root.only(*STYLE_KEYS)
    design = use_style(loading, rest, styling) if styling.mapping else None
    play = _read_play(loading, root.only(*PLAY_KEYS))
    file, damaged = validate(loading, GameFile, rest)
    loading.broken |= bool(damaged & _ESSENTIAL)
    rules = {}
    check_indent(loading, rest.section("rules").mapping)
    for name, node in rest.section("rules").mapping.items():
        check_name(loading, name, node.where, "rule")
        rules[name] = node.value if isinstance(node.value, bool) else node.as_field()

    inheritance = Inheritance(loading, rest)
    for kind, entries in inheritance.kinds.items():  # with entries cut away, an unknown one is no news
        entries.lenient = kind + "s" in damaged
    settings = TableSettings(loading, rest.section("tables"), file.tables)
    tables = TableReader(loading, settings, copies_count=not _keeps_copies_free(play))
    drafts = read_cards(loading, rest, inheritance, tables)
    edits = list(zip(file.edit, rest.section("edit").sequence, strict=True))
    braces.check_cards(loading, drafts)
    outline = Game(
        project=loading.project,
        path=path,
        id=path.stem,
        name=rest.section("name").text or path.stem,
        version=rest.section("version").text,
        about={key: node.as_field() for key, node in rest.section("about").mapping.items()},
        size=_size(file),
        players=file.players,
        suits=inheritance.kinds["suit"].entries,
        ranks=inheritance.kinds["rank"].entries,
        roles={},
        cards=(),
        omitted=(),
        icons={},
        fallback_fonts=file.fallback_fonts,
        rules=rules,
        components={},
        play=play,
        rulings=sections.read_rulings(rest.section("rulings"), file),
        manual=sections.file_at(loading, rest.section("manual"), "manual", "manual"),
        box=sections.read_box(loading, rest),
        press=sections.read_press(loading, rest.section("press"), file),
        vocabulary=sections.read_vocabulary(loading, rest, file),
        locations=dict(root.locations()),
        extends=tuple(loading.extended),
        packaging=file.packaging.kind if file.packaging else None,
    )
    compute = partial(_compute, outline, inheritance)
    drafts = apply_edits(loading, inheritance, tables, drafts, edits, superseded, compute)
    settings.check_used(loading.project.label(path))
    if columns:
        loading.report(*tables.listings())
    roles, unassigned = give_roles(loading, inheritance, drafts, file, rest)
    decks = give_decks(loading, inheritance, drafts, file, rest.section("decks"), outline.size)
    components = sections.read_components(loading, rest.section("components"), file)
    prints = {draft: draft.fields["count"] > 0 and draft not in unassigned for draft in drafts}
    icons = sections.read_icons(loading, rest.section("icons"), inheritance.kinds["suit"])
    card_lint.check_ids(loading, drafts)
    name_files(drafts)
    printed = [draft for draft in drafts if prints[draft]]
    if printed or not any(it.layout not in (None, "none") and it.count for it in file.components.values()):
        card_lint.check_number(loading, drafts, printed, rest.section("cards").where)
    card_lint.check_fields(loading, drafts)
    card_lint.check_lists(loading, drafts, icons)
    card_lint.check_values(loading, drafts)
    if drafts:  # so that a layout may read them, as it may any field that some card has
        drafts[0].fields |= {name: "" for name in loading.blank_fields if name not in drafts[0].fields}

    game = replace(
        outline,
        roles=roles,
        cards=tuple(draft.freeze() for draft in printed),
        omitted=tuple(draft.freeze() for draft in drafts if not prints[draft]),
        icons=icons,
        components=components,
        decks=decks,
    )
    return with_design(loading, game, styling, design) if design and not loading.broken else game


def _compute(
    outline: Game,
    inheritance: Inheritance,
    deck: Sequence[Draft],
    chosen: Sequence[Draft],
    nodes: Mapping[str, Node],
) -> Iterator[dict[str, Any]]:
    """An edit's expressions read the game as it stands, in which no role has picked its cards yet."""
    roles = {
        id: Role(id, entry.name, entry.fields, entry.where, Selector.of("role", id), None)
        for id, entry in inheritance.kinds["role"].entries.items()
    }
    cards = {draft: draft.freeze() for draft in deck}
    printed = tuple(card for card in cards.values() if card.count)
    omitted = tuple(card for card in cards.values() if not card.count)
    game = replace(outline, roles=roles, cards=printed, omitted=omitted)
    return compute_fields(game, [cards[draft] for draft in chosen], nodes)


def _read_play(loading: Loading, tree: Node) -> Play:
    if not tree.mapping:  # building the validator takes longer than loading a small deck
        return Play.model_construct()
    play, damaged = validate(loading, Play, tree)
    if not damaged:
        return play
    # Steps build on each other and on the map, and claims on both, so none is run without the rest.
    if damaged & {"setup", "map"}:
        damaged |= {"setup", "claims", "questions", "map"}
    return Play.model_validate(tree.without(*damaged).plain())


def _keeps_copies_free(play: Play) -> bool:
    """Whether the game waives the warning that `copies` is not the count, and so means it not to be."""
    waived = (waiver.about for waiver in play.waive if waiver.code == "misspelt-field")
    return any(not about or "copies" in about or "count" in about for about in waived)


def _size(file: GameFile) -> Size:
    return trim_of("rect", file.size or CARD_SIZES["poker"], file.orientation)


def _sorted_and_capped(findings: list[Finding]) -> list[Finding]:
    """In the order of each file's lines, without repeats, and with only the first few of each kind."""
    by_file: dict[str | None, list[Finding]] = {}
    for finding in Findings(findings):
        by_file.setdefault(finding.where.file if finding.where else None, []).append(finding)
    kept = []
    for group in by_file.values():
        totals, seen = Counter((finding.code, finding.severity) for finding in group), Counter[object]()
        for finding in sorted(group, key=lambda one: (one.where and one.where.line) or 0):
            kind = finding.code, finding.severity
            seen[kind] += 1
            if seen[kind] == _MOST_ALIKE and totals[kind] > _MOST_ALIKE:
                more = counted(totals[kind] - _MOST_ALIKE, "more finding")
                finding = replace(finding, detail=f"and {more} of this kind further down")
            if seen[kind] <= _MOST_ALIKE:
                kept.append(finding)
    return kept
