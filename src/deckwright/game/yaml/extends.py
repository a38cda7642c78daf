"""Turns a game file, and the files that it extends, into one tree."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from deckwright import limits
from deckwright.findings import Location, Problem, error, nearest, shortened, suggest, warning
from deckwright.game.model import KeyPath
from deckwright.game.scalars import as_whole
from deckwright.game.spec.keys import FORMAT, KEYS, SECTIONS
from deckwright.game.yaml.lookalikes import check_entries
from deckwright.game.yaml.nodes import Loading, Node, range_of
from deckwright.game.yaml.reader import read_yaml
from deckwright.project import BUNDLED, Project

SUFFIXES = (".yaml", ".yml")
_LISTED = ("suits", "ranks")
_SYNONYMS = {"title": "name", "deck": "cards", "template": "layout", "front": "layout", "base": "extends"}


class MergedFiles(NamedTuple):
    """The merged tree, and the files whose edits may be about cards that a later file took away."""

    root: Node
    superseded: set[str]


def read_source(loading: Loading, path: Path) -> MergedFiles:
    """Raises Problem if any file of the chain cannot be read."""
    root = Node({}, Location(loading.project.label(path), 1))
    merged: set[str] = set()
    superseded: set[str] = set()
    for file in reversed(_read_chain(loading, path)):
        before = {key: set(root.section(key).mapping) for key in _LISTED}
        parent_cards = root.mapping.get("cards")
        _merge_file(loading, root, file, extending=bool(merged))
        lost = any(keys - root.section(key).mapping.keys() for key, keys in before.items())
        if lost or root.mapping.get("cards") is not parent_cards:
            superseded |= merged
        merged.add(file.where.file)
    return MergedFiles(root, superseded)


def game_names(*folders: Path) -> list[str]:
    paths = (path for folder in folders for path in sorted(folder.glob("*")) if path.suffix in SUFFIXES)
    return list(dict.fromkeys(path.stem for path in paths if os.path.isfile(path)))


def spellings(name: str) -> list[str]:
    """The file names that a game's name or path may stand for."""
    return [name] if name.lower().endswith(SUFFIXES) else [name + suffix for suffix in SUFFIXES]


def _read_chain(loading: Loading, path: Path) -> list[Node]:
    """The tree of each file, from `path` up to the one that extends nothing."""
    project, paths, files = loading.project, [path], [_read_file(loading, path)]
    while (extends := files[-1].mapping.pop("extends", None)) and extends.value is not None:
        parent = _find_parent(project, paths[-1], extends)
        if os.path.realpath(parent) in map(os.path.realpath, paths):
            circle = " -> ".join(project.label(step) for step in (*paths, parent))
            summary = f"`extends` goes in a circle: {circle}"
            raise Problem(error("extends-cycle", summary, extends.where, "remove `extends` from one of them"))
        if len(paths) >= limits.NESTING:
            summary = f"`extends` passes the limit of {limits.NESTING} files"
            raise Problem(error("limit", summary, extends.where, "extend the first game directly"))
        paths.append(parent)
        loading.extended.append(project.label(parent))
        files.append(_read_file(loading, parent))
    if extends and extends.blank:
        raise Problem(error("no-value", "`extends` has no value", extends.where, "name a game, or delete it"))
    return files


def _find_parent(project: Project, child: Path, extends: Node) -> Path:
    if not extends.text:
        summary = f"`extends` must be the name or path of one game, and is {extends.kind}"
        raise Problem(error("bad-value", summary, extends.where, "write `extends: other-game`"))
    found: list[Path] = []
    for name in spellings(extends.text):
        if beside := project.lookup(child.parent, name, extends.where):
            found.append(beside)
        if ".." not in name:
            elsewhere = (project.root / "cards" / name, project.root / name, BUNDLED / "cards" / name)
            found += [path for path in elsewhere if os.path.isfile(path) and project.holds(path)]
    if found:  # a game may have the same name as the bundled one that it extends
        return min(found, key=lambda path: (path == child, not path.is_relative_to(project.root)))
    names = game_names(child.parent, project.root / "cards", BUNDLED / "cards")
    hint = suggest(Path(extends.text).stem, [name for name in names if name != child.stem])
    raise Problem(error("missing-file", f"there is no game `{extends.text}` to extend", extends.where, hint))


def _read_file(loading: Loading, path: Path) -> Node:
    label = loading.project.label(path)
    if label not in loading.texts:
        loading.texts[label] = loading.project.read_text(path)
    root = read_yaml(loading.texts[label], label, loading.findings)
    if not isinstance(root.value, dict):
        summary = f"a game file is a mapping of keys, and this one is {root.kind}"
        raise Problem(error("bad-value", summary, root.where, "start with `format: 1`, `name:` and `cards:`"))
    _check_format(loading, root.mapping.pop("format", None))
    for key in [key for key in root.mapping if key not in KEYS]:
        node = root.mapping.pop(key)
        match = _SYNONYMS.get(key) or nearest(key, KEYS)
        hint = f"did you mean `{match}`?" if match else "facts of your own go under `about:` or `rules:`"
        if key in ("table", "each"):
            match, hint = None, f"it goes in the list of cards, as in `cards: [{{{key}: ...}}]`"
        loading.report(error("unknown-key", f"a game file has no key `{shortened(key)}`", node.where, hint))
        # Reading on as if it were spelt rightly spares the author the errors that would follow.
        if match and match != "format" and isinstance(node.value, dict | list) == (match in SECTIONS):
            root.mapping.setdefault(match, node)
    return root


def _check_format(loading: Loading, node: Node | None) -> None:
    if node and (number := as_whole(node.value)) != FORMAT:
        if number and number > FORMAT:
            summary = f"this file is in format {number}, and this Deckwright reads format {FORMAT}"
            raise Problem(error("newer-format", summary, node.where, "install a newer Deckwright"))
        hint = f"write `format: {FORMAT}`; the game's own version goes in `version`"
        loading.report(error("bad-value", f"`format` cannot be {node.kind}", node.where, hint))


def _merge_file(loading: Loading, root: Node, file: Node, extending: bool) -> None:
    if replace := file.mapping.pop("replace", None):
        for item in replace.value if isinstance(replace.value, list) else [replace]:
            if item.text in KEYS:
                root.mapping.pop(item.text, None)
            else:
                summary = f"`replace` lists sections, and {item.kind} is not one"
                loading.fail(error("unknown-key", summary, item.where, suggest(item.text, SECTIONS)))
    for key in _LISTED:
        if (section := file.mapping.get(key)) and section.value is not None:
            if not isinstance(section.value, dict):  # a list is replaced whole
                root.mapping.pop(key, None)
            check_entries(loading, key, section)
            section.value = _expand_ranges(loading, key, section, root.section(key))
    own_edits, edits = file.section("edit"), root.section("edit").sequence
    _Merger(loading, extending).merge(root, file, ())
    if isinstance(own_edits.value, list):
        own_edits.value = edits + own_edits.value


def _expand_ranges(loading: Loading, name: str, section: Node, parent: Node) -> dict[str, Node]:
    """The section `suits` or `ranks` as a mapping, with a key for each one."""
    entries: dict[str, Node] = {}
    singles: set[str] = set()  # named on their own, and not only by a range
    budget = limits.YAML_NODES
    for key, node in _keyed_entries(loading, name, section):
        try:
            span = range_of(key, node.where)
        except Problem as problem:
            loading.fail(*problem.findings)
            continue
        ids = [str(number) for number in span] if span else [key]
        budget -= len(ids) * (10 + sum(1 for _ in node.locations()))
        if budget < 0:
            summary = f"with their ranges, the {name} pass the limit of {limits.YAML_NODES:,} values"
            raise Problem(error("limit", summary, node.where, "use fewer or shorter ranges"))
        if not span:
            singles.add(key)
        elif node.value is None and not node.blank:  # removing a range needs only some of it there
            ids = [id for id in ids if id in parent.mapping or id in entries] or ids
        for id in ids:
            entry, earlier = node.copy(), entries.get(id)
            if earlier and not isinstance(section.value, dict):
                summary = f"`{id}` is listed twice in `{name}`"
                loading.report(error("repeated-key", summary, node.where, "for copies, give it a `count`"))
            elif earlier:  # a single rank wins over a range, wherever it stands
                entry = _overlaid(entry, earlier) if span and id in singles else _overlaid(earlier, entry)
            entries[id] = entry
    return entries


def _keyed_entries(loading: Loading, name: str, section: Node) -> list[tuple[str, Node]]:
    """Suits or ranks may be written as a mapping, as a list of names, or as one name."""
    if isinstance(section.value, dict):
        return list(section.value.items())
    items = section.value if isinstance(section.value, list) else [section]
    for item in items:
        if not item.text:
            summary = f"a list of {name} holds only their names, and this is {item.kind}"
            hint = "to give them fields, drop the dashes and write `name: {field: value}`"
            loading.fail(error("bad-value", summary, item.where, hint))
    return [(item.text, Node({}, item.where)) for item in items if item.text]


def _overlaid(under: Node, over: Node) -> Node:
    if isinstance(over.value, dict):
        return Node(under.mapping | over.mapping, over.where)
    return under if over.blank else over


@dataclass
class _Merger:
    loading: Loading
    extending: bool

    def merge(self, parent: Node, child: Node, path: KeyPath) -> None:
        """Merge the mapping `child` into `parent`, and deal with every key that has no value."""
        for key, node in child.mapping.items():
            here = (*path, key)
            if node.value is None:
                self.merge_null(parent, key, node, here)
            elif isinstance(node.value, dict) and not _is_selector(here):
                base = Node(parent.section(key).mapping, node.where)
                self.merge(base, node, here)
                parent.mapping[key] = base
            else:
                self.drop_blanks(node, here)
                parent.mapping[key] = node

    def merge_null(self, parent: Node, key: str, node: Node, path: KeyPath) -> None:
        is_entry = len(path) == 2 and path[0] in (*_LISTED, "roles", "components", "decks", "keywords")
        may_be_empty = is_entry or (len(path) == 1 and key in SECTIONS)
        if node.blank and not may_be_empty:
            self.report_blank(key, node, path)
        elif key in parent.mapping:
            if node.blank:
                summary = f"`{key}` has no value, and the game that this one extends has one"
                hint = "write `null` to remove it, or delete the key to keep it"
                self.loading.report(error("no-value", summary, node.where, hint))
            else:
                del parent.mapping[key]
        elif self.extending and not node.blank:
            summary = f"`{key}: null` removes nothing: the game that this one extends has no such key"
            hint = suggest(key, parent.mapping, "delete it")
            self.loading.report(warning("nothing-removed", summary, node.where, hint))
        elif is_entry:
            parent.mapping[key] = Node({}, node.where)

    def drop_blanks(self, node: Node, path: KeyPath) -> None:
        for key, child in list(node.children())[::-1]:
            if child.blank:
                self.report_blank(key, child, (*path, key))
                del node.value[key]
            elif isinstance(child.value, dict | list):
                self.drop_blanks(child, (*path, key))

    def report_blank(self, key: str | int, node: Node, path: KeyPath) -> None:
        summary = f"`{shortened(str(key))}` has no value"
        if isinstance(key, int):
            summary, hint = "this item of the list is empty", "fill it in, or delete its dash"
        elif ":" in key:
            hint = "a colon needs a space after it"
        else:
            hint = 'inside `{ }`, text with a comma in it needs quotes; for empty text, write ""'
        self.loading.report(error("no-value", summary, node.where, hint))
        # Without this key a selector, step or rule would mean something else.
        if path[0] in ("rules", "setup", "claims", "questions", "map") or {"cards", "each"} & set(path[1:]):
            self.loading.broken = True


def _is_selector(path: KeyPath) -> bool:
    return len(path) == 3 and path[0] in ("roles", "claims", "decks") and path[2] == "cards"
