"""Turns the parts of a game that are not cards (icons, components, rulings, inks) into the model's."""

import re

from deckwright.findings import Problem, error, slip_of, warning
from deckwright.game.entries import Entries, default_name
from deckwright.game.fields import check_name, read_fields
from deckwright.game.ids import file_key, unsafe
from deckwright.game.model import Component, PressSettings, Reference, Ruling
from deckwright.game.spec.keys import GameFile
from deckwright.game.spec.trims import trim_of
from deckwright.game.vocabulary import Keyword, Vocabulary, WordStyle
from deckwright.game.yaml.nodes import Loading, Node

_PLAIN_BOX = "plain-box.svg"


def file_at(loading: Loading, node: Node, kind: str, folder: str = "layouts") -> Reference | None:
    return loading.refer(node.text, node.where, kind, folder)


def read_box(loading: Loading, root: Node) -> Reference | None:
    """A game that asks for `packaging`, and has no layout for it, gets a plain one."""
    if "packaging" in root.mapping and "box" not in root.mapping:
        return loading.refer(_PLAIN_BOX, root.mapping["packaging"].where, "layout")
    return file_at(loading, root.section("box"), "layout")


def read_icons(loading: Loading, section: Node, suits: Entries) -> dict[str, Reference]:
    icons = {id: suit.files.get("symbol") for id, suit in suits.field_sets.items()}
    for name, node in section.mapping.items():
        if not name or set(name) & set("[]\n"):
            hint = "give the name alone; it is put in brackets only in a card's text"
            loading.report(error("bad-name", f"`{name}` cannot name an icon", node.where, hint))
        icons[name] = file_at(loading, node, "icon")
    return {name: reference for name, reference in icons.items() if reference}


def read_components(loading: Loading, section: Node, file: GameFile) -> dict[str, Component]:
    components: dict[str, Component] = {}
    files: set[str] = set()
    for id, spec in file.components.items():
        node = section.mapping[id]
        where = node.where
        reason = "another differs from it only by case" if file_key(id) in files else unsafe(id)
        if check_name(loading, id, where, "component") and reason:
            summary = f"the id `{id}` cannot name a file: {reason}"
            loading.report(error("bad-id", summary, where, "choose another; its `name` can stay"))
        files.add(file_key(id))
        for key, child in node.mapping.items():
            if meant := slip_of(key, [name for name in ("shape", "size") if name not in node.mapping]):
                summary = f"`{key}` is read as a field of your own, and does not set `{meant}`"
                loading.report(warning("misspelt-field", summary, child.where, f"did you mean `{meant}`?"))
        _check_not_cards(loading, id, node)
        fields = {"id": id, "name": default_name(id), "count": spec.count, "shape": spec.meant_shape}
        fields |= read_fields(loading, node.mapping, ["id"])
        layout, back = (file_at(loading, node.section(key), "layout") for key in ("layout", "back"))
        name = str(fields["name"])
        trim = trim_of(spec.meant_shape, spec.size) if spec.size else None
        about = trim.width if trim else None, layout, back, fields, where, trim
        components[id] = Component(id, name, spec.count, spec.meant_shape, *about)
    return components


def _check_not_cards(loading: Loading, id: str, component: Node) -> None:
    """A component is one design, so a table or a product under it makes nothing."""
    table, each = component.section("table"), component.section("each")
    if table.text.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")):
        key, node, item = "table", table, f"table: {table.text}"
    elif each.mapping:
        key, node, item = "each", each, "each: ..."
    else:
        return
    summary = f"`{key}` under a component is a field of your own, and makes no pieces"
    hint = (
        f"pieces that differ are a deck: add `{{{item}, deck: {id}}}` to `cards`, "
        f"and `decks: {{{id}: {{cards: {{deck: {id}}}, size: 1in, shape: round}}}}`"
    )
    loading.report(warning("ignored-field", summary, node.where, hint))


def read_rulings(section: Node, file: GameFile) -> dict[str, Ruling]:
    rulings = {}
    for id, spec in file.rulings.items():
        where = section.mapping[id].section("text").where
        rulings[id] = Ruling(id, spec.topic or default_name(id), spec.text, where)
    return rulings


def read_vocabulary(loading: Loading, root: Node, file: GameFile) -> Vocabulary:
    keywords, styles = {}, {}
    for name, spec in file.styles.items():
        if not re.fullmatch(r"[^{}\s]+", name):
            where, hint = root.section("styles").section(name).where, "use one word, without braces"
            loading.report(error("bad-name", f"`{name}` cannot name a style", where, hint))
        styles[name] = WordStyle(spec.colour, spec.weight, spec.italic)
    for name, keyword in file.keywords.items():
        forms = [form.strip() for form in (name, *keyword.forms)]
        if not all(forms) or set("".join(forms)) & set("*[]\n"):
            where, hint = root.section("keywords").section(name).where, "give its plain words alone"
            loading.report(error("bad-name", f"`{name}` cannot be found as a keyword", where, hint))
            continue
        style = WordStyle(keyword.colour, keyword.weight or 700, keyword.italic)
        keywords[forms[0]] = Keyword(forms[0], tuple(forms[1:]), keyword.reminder, style)
    return Vocabulary(keywords, styles)


def read_press(loading: Loading, section: Node, file: GameFile) -> PressSettings:
    if not file.press:
        return PressSettings()
    profile, project = None, loading.project
    if name := file.press.profile:
        where = section.section("profile").where
        try:
            beside = loading.folder_of(where)
            path = project.lookup(beside, name, where) or project.lookup(project.root, name, where)
            profile = Reference(path or project.find(beside, name, where, "colour profile"), where)
        except Problem as problem:
            loading.report(*problem.findings)
    return PressSettings(profile, file.press.condition, file.press.cmyk, file.press.pictures, file.press.dpi)
