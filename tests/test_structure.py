"""The source keeps its shape, and the docs keep up with it."""

import ast
import graphlib
import re
from collections import Counter

import click
import pytest
from support import REPOSITORY

from deckwright import limits
from deckwright.cli import main
from deckwright.targets import TARGETS

PACKAGE = REPOSITORY / "src/deckwright"
TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md"))
}


def page(name):
    return PAGES[REPOSITORY / "docs" / name]


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_a_stage_imports_only_those_above_it_in_the_architecture_page():
    rows = re.findall(r"^\| ((?:`\w+`(?:, )?)+) \|", page("architecture.md"), re.MULTILINE)
    place = {name: row for row, names in enumerate(rows) for name in re.findall(r"\w+", names)}
    place |= dict.fromkeys(("__init__", "__main__"), len(rows))
    for path, tree in TREES.items():
        stage = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        used = {name.split(".")[1] for name in imported(tree) if name.startswith("deckwright.")}
        assert [name for name in used if place[name] > place[stage]] == [], path


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    modules = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): tree
        for path, tree in TREES.items()
    }
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imported(tree)}
        for module, tree in modules.items()
    }
    assert "deckwright.findings" in graph["deckwright.project"]
    graphlib.TopologicalSorter(graph).prepare()  # raises, and names the circle


def test_a_folder_holds_about_a_dozen_files():
    sizes = Counter(path.parent for path in TREES if path.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > 14} == {}


def test_every_inner_folder_is_on_the_architecture_page():
    folders = {path.parent.relative_to(PACKAGE).as_posix() for path in TREES}
    listed = re.findall(r"^\| `(\w+/\w+)/` \|", page("architecture.md"), re.MULTILINE)
    assert set(listed) == {folder for folder in folders if "/" in folder}


def test_each_public_class_has_a_name_of_its_own_and_says_what_it_is():
    classes = [
        node
        for tree in TREES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    ]
    assert [name for name, uses in Counter(node.name for node in classes).items() if uses > 1] == []
    assert [node.name for node in classes if not ast.get_docstring(node)] == []


def caches_in(tree):
    nodes = list(ast.walk(tree))
    for decorator in (it for node in nodes for it in getattr(node, "decorator_list", [])):
        if re.match(r"(functools\.)?(lru_)?cache\b", ast.unparse(decorator)):
            yield decorator
    for node in nodes:
        if isinstance(node, ast.Global) or (isinstance(node, ast.Call) and ast.unparse(node.func) == "id"):
            yield node
    for value in (it.value for it in tree.body if isinstance(it, ast.Assign | ast.AnnAssign) and it.value):
        if re.fullmatch(r"\{\}|\[\]|set\(\)|Weak\w+\(\)|lru_cache.*", ast.unparse(value)):
            yield value


def test_no_module_holds_a_cache_or_keys_one_by_id():
    assert [f"{path}:{node.lineno}" for path, tree in TREES.items() for node in caches_in(tree)] == []


def test_the_engine_knows_none_of_the_bundled_games():
    games = "|".join(path.stem for path in REPOSITORY.glob("cards/*.yaml"))
    assert [path for path in TREES if re.search(games, path.read_text(encoding="utf-8"), re.IGNORECASE)] == []


def test_every_finding_is_listed_with_its_severities():
    made = set()
    for node in (node for tree in TREES.values() for node in ast.walk(tree)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("error", "warning", "note"):
            made.add((node.args[0].value, node.func.id))
    rows = re.findall(r"^\| `([\w-]+)` \| ([\w, ]+) \|", page("findings.md"), re.MULTILINE)
    assert {(code, severity) for code, severities in rows for severity in severities.split(", ")} == made


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_option_is_listed_under_its_command(name):
    section = re.search(rf"^## `{name}\b.*?(?=^## |\Z)", page("commands.md"), re.MULTILINE | re.DOTALL)[0]
    listed = set(
        re.findall(
            r"(?<![\w-])--?[a-z][\w-]*", " ".join(re.findall(r"^\| (`-.*?) \|", section, re.MULTILINE))
        )
    )
    options = [option for option in main.get_command(None, name).params if isinstance(option, click.Option)]
    assert listed == {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


def test_every_target_is_listed():
    assert tuple(re.findall(r"^\| `(\w+)` \|", page("commands.md"), re.MULTILINE)) == TARGETS


def test_every_limit_is_stated():
    stated = {
        name: int(number.replace(",", ""))
        for number, name in re.findall(r"\| ([\d,]+) \| `(\w+)` \|", page("limits.md"))
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[path], flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = (path.parent / file).resolve() if file else path
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings
        ]
