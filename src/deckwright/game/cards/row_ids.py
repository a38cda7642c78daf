"""Tells apart the rows of tables that would have one id, and gives every card a name for its files."""

from __future__ import annotations

from collections.abc import Iterable

from deckwright.findings import Location, shortened, warning
from deckwright.game.cards.draft import Draft
from deckwright.game.ids import file_key, numbered, safe_name, unsafe
from deckwright.game.selectors import Selector
from deckwright.game.yaml.nodes import Loading


def has_repeats(drafts: list[Draft]) -> bool:
    return len({draft.id for draft in drafts}) < len(drafts)


def number_repeats(loading: Loading, drafts: list[Draft]) -> None:
    """The second row called Elm becomes `elm-2`. A repeat in the game file is left to be refused."""
    taken = {draft.id for draft in drafts}
    spare = numbered(lambda id: id in taken, "-")
    written = {draft.id for draft in drafts if draft.id_from == "game file"}
    rows = [draft for draft in drafts if draft.id_from != "game file"]
    rows.sort(key=lambda draft: ("cell", "name", "place").index(draft.id_from))
    alike: dict[str, dict[str, Draft]] = {}  # by id, and then by all that the row holds
    for draft in rows:
        id, content = draft.id, repr(sorted((key, str(value)) for key, value in draft.own.fields.items()))
        earlier = alike.setdefault(id, {})
        if earlier or (draft.id_from == "place" and id in written):
            draft.own.fields["id"] = draft.fields["id"] = spare(id)
            taken.add(draft.id)
            if draft.id_from != "place":
                _report_repeat(loading, draft, next(iter(earlier.values())), earlier.get(content))
            draft.id_from = "place"
        earlier.setdefault(content, draft)


def _report_repeat(loading: Loading, draft: Draft, first: Draft, same: Draft | None) -> None:
    assert draft.table, "only rows are numbered"
    columns = draft.table.fields
    if same:
        summary = f"this row is the same as {_row_of(same, draft)}, and both are printed"
        hint = "if it is a slip, delete one; for copies of a card, one row with a count is enough"
        loading.report(draft.table.placed(warning("repeated-row", summary, draft.where, hint)))
    if draft.id_from == "cell":
        summary = f"{columns.label('id')} repeats the id of {_row_of(first, draft)}, "
        summary += f"so this card's id is `{shortened(draft.id)}`"
        line = columns.line(columns.column_of("id"), "code")
        hint = f"to print the column as it was typed, add {line} to the game file, and print `card.code`"
        loading.report(draft.table.placed(warning("repeated-id", summary, draft.where, hint)))


def _row_of(draft: Draft, seen_from: Draft) -> str:
    if draft.table is seen_from.table or not draft.table:
        return f"row {draft.where.line}"
    return f"row {draft.where.line} of `{draft.table.fields.settings.sheet or draft.where.file}`"


def check_chosen(loading: Loading, selector: Selector, chosen: list[Draft], where: Location) -> None:
    """Warn if a selector picks a card by an id that does not stay with it."""
    by_id = [clause for clause in selector.clauses if any(condition.field == "id" for condition in clause)]
    if by_id:
        picked = [draft for draft in chosen if Selector(tuple(by_id)).matches(draft.fields)]
        check_place_ids(loading, picked, where)
        if has_repeats([draft for draft in picked if draft.id_from != "game file"]):
            summary = "several rows have this id, and all of them are picked"
            hint = "to pick one of them, name another of its columns as well"
            loading.report(warning("repeated-id", summary, where, hint))


def check_place_ids(loading: Loading, drafts: Iterable[Draft], where: Location) -> None:
    for draft in drafts:
        if draft.id_from == "place":
            summary = (
                "its id comes from its row's place, and passes to another card if rows are added or sorted"
            )
            hint = "pick the card by what its columns hold, or give the table a column `id`"
            loading.report(warning("place-id", summary, where, hint, card=draft))


def name_files(drafts: list[Draft]) -> None:
    """A card's files are named by its id, unless that could not name a file of its own."""
    taken: set[str] = set()
    unnamed = []
    for draft in sorted(drafts, key=lambda draft: draft.id_from != "game file"):
        if unsafe(draft.id) or file_key(draft.id) in taken:
            unnamed.append(draft)
        else:
            draft.file_name = draft.id
            taken.add(file_key(draft.id))
    spare = numbered(lambda name: file_key(name) in taken, "-")
    for draft in unnamed:
        draft.file_name = spare(safe_name(draft.id))
        taken.add(file_key(draft.file_name))
