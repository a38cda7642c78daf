"""Holds a tree against a model, and turns what pydantic objects to into located findings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from deckwright.findings import Finding, error, nearest, shortened, suggest
from deckwright.game.model import KeyPath
from deckwright.game.yaml.nodes import Loading, Node

Model = TypeVar("Model", bound=BaseModel)

_WANTED = {
    "dict": ("a mapping", "write `{key: value}`, or indented `key: value` lines without dashes"),
    "list": ("a list", "put `- ` before each item, or write `[one, two]`"),
    "string": ("text", 'put it in quotes ("...")'),
    "int": ("a whole number", "write it in digits"),
    "float": ("a number", "write it in digits, with a point for decimals"),
    "bool": ("`true` or `false`", "write one of those"),
}
_WANTED |= {"model": _WANTED["dict"], "mapping": _WANTED["dict"], "tuple": _WANTED["list"]}


def conform(loading: Loading, model: type[Model], root: Node) -> tuple[Model, set[str]]:
    """The model of `root`, and the top-level keys under which faulty parts had to be cut away.

    Every field of `model` must have a default, so that cutting always ends in a valid tree.
    """
    damaged: set[str] = set()
    while True:
        try:
            return model.model_validate(root.plain()), damaged
        except ValidationError as fault:
            slips = [(_path(root, slip["loc"]), slip) for slip in fault.errors(include_url=False)]
        # A misspelt key also makes one missing, so mend all spellings before looking at the rest.
        unknown = [(path, slip) for path, slip in slips if slip["type"] == "extra_forbidden"]
        if [path for path, slip in unknown if path and _respell(loading, model, root, path, slip["loc"])]:
            continue
        firsts = dict(reversed(slips))  # each branch of a union has its own objection
        loading.report(*(_explain(root, path, slip) for path, slip in reversed(firsts.items())))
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
    """The keys among pydantic's steps, which also name branches of unions."""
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


def _respell(loading: Loading, model: type[BaseModel], root: Node, path: KeyPath, loc: KeyPath) -> bool:
    try:
        owner, key = _at(root, path[:-1]), str(path[-1])
        node = owner.mapping.pop(key)
    except KeyError:  # two branches of a union objected to it
        return False
    known = _known_keys(model, loc[:-1])
    free = [name for name in known if name not in owner.mapping]
    summary = f"there is no key `{shortened(key)}` in `{path[0]}`"
    loading.report(error("unknown-key", summary, node.where, suggest(key, free) or "delete it"))
    if match := nearest(key, free):
        owner.mapping[match] = node
    return True


def _known_keys(model: type[BaseModel], loc: KeyPath) -> list[str]:
    models: list[tuple[str | None, type[BaseModel]]] = [(None, model)]
    for step in loc:
        tagged = [(None, one) for tag, one in models if step in (tag, one.__name__)]
        fields = [
            field
            for _, one in models
            for name, field in one.model_fields.items()
            if step == (field.alias or name)
        ]
        inner = [found for field in fields for found in _models(field.annotation)]
        models = [*tagged] or inner or models
    keys = (field.alias or name for _, one in models for name, field in one.model_fields.items())
    return list(dict.fromkeys(keys))


def _models(annotation: Any, tag: str | None = None) -> Iterator[tuple[str | None, type[BaseModel]]]:
    """The models within an annotation, each with its tag in a union."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield tag, annotation
    elif get_origin(annotation) is not Literal:
        arguments = get_args(annotation)
        tag = next((one.tag for one in arguments if hasattr(one, "tag")), tag)
        for argument in arguments:
            yield from _models(argument, tag)


def _explain(root: Node, path: KeyPath, slip: ErrorDetails) -> Finding:
    node, kind, context = _at(root, path), slip["type"], slip.get("ctx", {})
    name = next((f"`{step}`" for step in reversed(path) if isinstance(step, str)), "this")
    name = f"an item of {name}" if path and isinstance(path[-1], int) else name
    if kind == "missing":
        key = slip["loc"][-1]
        what = f"`{key}`" if isinstance(key, str) else "another value"
        return error("missing-key", f"{name} needs {what}", node.where, f"add {what}")
    if kind == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return error("bad-value", f"{name} cannot be {node.kind}", node.where, suggest(node.text, choices))
    if kind.endswith(("_type", "_parsing", "_float")) and (wanted := _WANTED.get(kind.partition("_")[0])):
        hint = _as_cards(node) if path[:1] == ("cards",) and node.text else wanted[1]
        return error("bad-value", f"{name} must be {wanted[0]}, and is {node.kind}", node.where, hint)
    words = str(context.get("error", slip["msg"]))
    summary, _, hint = words.rpartition("; ") if "; " in words else (words, "", "")
    if not hint:
        summary, _, example = summary.partition(" such as ")
        hint = f"write one such as {example}" if example else "correct it"
    return error("bad-value", f"in {name}: {summary}", node.where, hint)


def _as_cards(node: Node) -> str:
    key = "table" if node.text.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")) else "name"
    return f"under `cards:`, write `- {key}: {shortened(node.text)}`"
