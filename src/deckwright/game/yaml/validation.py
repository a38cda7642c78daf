"""Validates a tree against a model, and turns pydantic's errors into findings with their lines."""

from collections.abc import Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from deckwright.findings import Finding, error, nearest, shortened, suggest
from deckwright.game.model import KeyPath
from deckwright.game.scalars import PastLimit
from deckwright.game.yaml.nodes import Loading, Node

Model = TypeVar("Model", bound=BaseModel)

# By pydantic's name for the type. Text and numbers have validators of their own, which bring their words.
_WANTED = {
    "dict": ("a mapping", "write `{key: value}`, or indented `key: value` lines without dashes"),
    "list": ("a list", "put `- ` before each item, or write `[one, two]`"),
    "bool": ("`true` or `false`", "write one of those"),
}


def validate(loading: Loading, model: type[Model], root: Node) -> tuple[Model, set[str]]:
    """The model of `root`, and the top-level keys under which faulty parts had to be cut away.

    Every field of `model` must have a default, so that cutting always ends in a valid tree.
    """
    damaged: set[str] = set()
    while True:
        try:
            return model.model_validate(root.plain()), damaged
        except ValidationError as fault:
            faults = [(_path(root, details["loc"]), details) for details in fault.errors(include_url=False)]
        # A misspelt key also makes one missing, so mend all spellings before looking at the rest.
        if unknown := [path for path, details in faults if details["type"] == "extra_forbidden"]:
            for path in unknown:
                _respell(loading, model, root, path)
            continue
        firsts = dict(reversed(faults))  # one value may have several faults, and the first is enough
        loading.report(*(_explain(root, path, details) for path, details in reversed(firsts.items())))
        if () in firsts:
            damaged |= set(root.mapping)
            root.mapping.clear()
        damaged |= {str(path[0]) for path in firsts if path}
        _cut(root, {path[:2] for path in firsts if path})


def _cut(root: Node, paths: set[KeyPath]) -> None:
    for key, section in list(root.mapping.items()):
        if (key,) in paths or (key in ("map", "press") and any(path[0] == key for path in paths)):
            del root.mapping[key]
            continue
        for inner, _ in reversed(list(section.children())):
            if (key, inner) in paths:
                del section.value[inner]


def _path(root: Node, loc: KeyPath) -> KeyPath:
    """Those of pydantic's steps that are in the tree: a missing key is not."""
    path, node = [], root
    for step in loc:
        if step in node.mapping or (isinstance(step, int) and step < len(node.sequence)):
            path.append(step)
            node = node.value[step]
    return tuple(path)


def _at(root: Node, path: KeyPath) -> Node:
    for step in path:
        root = root.value[step]
    return root


def _respell(loading: Loading, model: type[BaseModel], root: Node, path: KeyPath) -> None:
    """Report an unknown key, and give its value to the key that it most likely misspells."""
    owner, key = _at(root, path[:-1]).mapping, str(path[-1])
    node = owner.pop(key)
    for step in path[:-1]:
        if field := model.model_fields.get(str(step)):
            model = next(_models_in(field.annotation), model)
    known = (field.alias or name for name, field in model.model_fields.items())
    free = [name for name in known if name not in owner]
    summary = f"there is no key `{shortened(key)}` in `{path[0]}`"
    loading.report(error("unknown-key", summary, node.where, suggest(key, free) or "delete it"))
    if match := nearest(key, free):
        owner[match] = node


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _explain(root: Node, path: KeyPath, details: ErrorDetails) -> Finding:
    node, kind, context = _at(root, path), details["type"], details.get("ctx", {})
    name = next((f"`{step}`" for step in reversed(path) if isinstance(step, str)), "this")
    name = f"an item of {name}" if path and isinstance(path[-1], int) else name
    if kind == "missing":
        key = details["loc"][-1]
        return error("missing-key", f"{name} needs `{key}`", node.where, f"add `{key}`")
    if kind == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return error("bad-value", f"{name} cannot be {node.kind}", node.where, suggest(node.text, choices))
    type_name = "dict" if kind == "model_type" else kind.partition("_")[0]
    if type_name in _WANTED:
        wanted, hint = _WANTED[type_name]
        if path[:1] == ("cards",) and node.text:
            key = "table" if node.text.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")) else "name"
            hint = f"under `cards:`, write `- {key}: {shortened(node.text)}`"
        return error("bad-value", f"{name} must be {wanted}, and is {node.kind}", node.where, hint)
    summary, hint = str(context.get("error", details["msg"])), ""
    if "; " in summary:
        summary, hint = summary.rsplit("; ", 1)
    if not hint:
        summary, _, example = summary.partition(" such as ")
        hint = f"write one such as {example}" if example else "correct it"
    if isinstance(context.get("error"), PastLimit):
        return error("limit", f"in {name}: {summary}", node.where, hint)
    return error("bad-value", f"in {name}: {summary}", node.where, hint)
