"""Checks the finished drafts as a whole: their ids, their number, and fields that look misspelt."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import chain

from deckwright import limits
from deckwright.findings import Location, error, shortened, slip_of, warning
from deckwright.game.cards.draft import Draft
from deckwright.game.fields import TOOL_FIELDS
from deckwright.game.ids import file_key, unsafe
from deckwright.game.yaml.nodes import Loading

_MOST_VALUES = 50  # a field with more values than this holds prose, not kinds


def check_ids(loading: Loading, drafts: list[Draft]) -> None:
    """A faulty id is reported and replaced, so that no later stage meets one."""
    exact: dict[str, Draft] = {}
    taken: dict[str, Draft] = {}  # by file name; a row's files can be named apart from its id
    faulty = []
    for draft in drafts:
        id, written = draft.id, draft.id_from == "game file"
        if not id:
            loading.report(error("missing-id", "an edit empties an `id`", draft.id_where, "give it a value"))
        elif written and (reason := unsafe(id)):
            summary = f"the id `{shortened(id)}` cannot name a file: {reason}"
            hint = "give the card a short `id` of letters, digits and hyphens; its name can stay"
            loading.report(error("bad-id", summary, draft.id_where, hint))
        elif (first := exact.setdefault(id, draft)) is not draft or (
            written and (first := taken.setdefault(file_key(id), draft)) is not draft
        ):
            summary = f"the id `{id}` is already used at {first.id_where}"
            if first.id != id:
                summary += f" as `{first.id}`, and file names ignore case on many systems"
            hint = "give one of them another `id`; for copies of one card, use `count`"
            if not written or first.id_from != "game file":
                hint = "a row and a card of the game file cannot share one: rename either, or delete it"
            loading.report(error("repeated-id", summary, draft.id_where, hint))
        else:
            continue
        faulty.append(draft)
    spare = (f"card-{number}" for number in range(1, 2 * len(drafts) + 1) if f"card-{number}" not in exact)
    for draft, id in zip(faulty, spare, strict=False):
        draft.own.fields["id"] = draft.fields["id"] = id


def check_number(loading: Loading, drafts: list[Draft], printed: list[Draft], where: Location) -> None:
    if not printed and not loading.broken:
        hint = "every card is left out by `count: 0` or `unassigned: omit`; keep at least one"
        hint = hint if drafts else "add some under `cards:`, such as `- {name: My First Card}`"
        loading.fail(error("no-cards", "this game has no cards to print", where, hint))
    if (copies := sum(draft.fields["count"] for draft in printed)) > limits.COPIES:
        most = max(printed, key=lambda draft: draft.fields["count"])
        summary = f"the game has {copies:,} copies, and the limit is {limits.COPIES:,}"
        loading.fail(error("limit", summary, most.where, "lower the count of its cards"))


def check_fields(loading: Loading, drafts: list[Draft]) -> None:
    """A layout reads a field that a card lacks as empty, so a slip in one card would print a blank."""
    examples = {tuple(draft.own.fields): draft for draft in reversed(drafts)}
    key_sets = Counter(tuple(draft.fields) for draft in drafts)
    uses = Counter[str]()
    for keys, cards in key_sets.items():
        uses.update({key: cards for key in keys if key not in TOOL_FIELDS})
    common = [key for key, _ in uses.most_common(100)]
    meanings = {key: slip_of(key, common[:number]) for number, key in enumerate(common)}
    together = {key for keys in key_sets for key in keys if meanings.get(key) in keys}
    for keys, draft in examples.items():
        for key in keys:
            meant = meanings.get(key)
            if meant and draft.table and all(map(draft.table.fields.has, (key, meant))):
                continue  # two columns of one table are not one field
            if meant and key not in together and key not in loading.misspelt:
                loading.misspelt.add(key)
                summary = f"it has the field `{key}`, where other cards have `{meant}`"
                hint = "if they are one field, spell them alike"
                if draft.table and draft.table.fields.has(key):
                    columns = draft.table.fields
                    summary = f"{columns.label(key)} is read as `{key}`, where other cards have `{meant}`"
                    hint = (
                        f"if they are one, add {columns.line(columns.column_of(key), meant)} to the game file"
                    )
                loading.report(warning("misspelt-field", summary, draft.where, hint, card=draft))


def check_lists(loading: Loading, drafts: list[Draft], icons: Collection[str]) -> None:
    """Without quotes, `text: [sun]` is a list, where an icon was meant."""
    lists = [(draft, key) for draft in drafts for key, value in draft.fields.items() if type(value) is tuple]
    texts = {key for key in {key for _, key in lists} if any(type(d.fields.get(key)) is str for d in drafts)}
    for draft, key in lists:
        items = draft.fields[key]
        icon = len(items) == 1 and isinstance(items[0], str) and items[0] in icons
        if (icon and key in {"text", *texts}) or (key == "text" and key in texts):
            typed = f"[{shortened(', '.join(map(str, items)))}]"
            summary = f"`{key}: {typed}` is read as a list, not as text"
            hint = f'write it in quotes: "{typed}"'
            loading.report(warning("list-as-text", summary, draft.where, hint, card=draft))


def check_values(loading: Loading, drafts: list[Draft]) -> None:
    """`Event` among many of `event` would be passed over by every selector, and by a layout's tests."""
    keys = dict.fromkeys(chain.from_iterable(draft.fields for draft in drafts))
    for key in [key for key in keys if key not in ("id", "name", "layout", "back", "symbol")][:_MOST_VALUES]:
        uses = Counter(value for draft in drafts if type(value := draft.fields.get(key)) is str)
        if len(uses) > _MOST_VALUES:
            continue
        spellings: dict[str, str] = {}
        for word, _ in uses.most_common():
            usual = spellings.setdefault(unicodedata.normalize("NFKC", word).casefold().strip(". "), word)
            if usual != word and 2 < len(word) < 20 and word.count(" ") < 2:
                draft = next(draft for draft in drafts if draft.fields.get(key) == word)
                summary = f"it has `{key}: {word}`, where other cards have `{usual}`"
                if draft.table and draft.table.fields.has(key):
                    summary = (
                        f"it has `{word}` in {draft.table.fields.label(key)}, where others have `{usual}`"
                    )
                hint = "if they mean the same, spell them alike: selectors and layouts tell them apart"
                if ("\xa0" in word) != ("\xa0" in usual):
                    hint = f"one of them has a non-breaking space; {hint}"
                loading.report(warning("misspelt-value", summary, draft.where, hint, card=draft))
