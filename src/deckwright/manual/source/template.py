"""Turns a manual's template into marked Markdown, in the sandbox."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from jinja2 import BaseLoader, Environment, nodes
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from deckwright.findings import Location, Problem
from deckwright.manual.settings import split_settings
from deckwright.manual.source import macro_output, source_map
from deckwright.manual.source.macro_output import MacroOutput, marked
from deckwright.manual.source.source_map import MarkdownSource, SourceMap
from deckwright.project import Project
from deckwright.templating.decimals import DecimalSandbox
from deckwright.templating.hints import explain

_ID = re.compile(r"\{#(?=(?:[\w-]|\{\{[^{}\n]*\}\})+(?: +\.[\w-]+)* *\})")
_HASH = "\ufdef"  # stands in `{#id}` while Jinja, which would take that for a comment, reads it
_KEEPING_MARKDOWN: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("join", "string"), macro_output.joining),
    **dict.fromkeys(("upper", "lower", "title", "capitalize"), macro_output.recasing),
    "format": macro_output.formatting,
    "indent": macro_output.indenting,
    "replace": macro_output.replacing,
    "trim": macro_output.cutting,
}


class ManualSandbox(DecimalSandbox):
    """Names each template by its place in the project, so that findings can point at it."""

    def __init__(self, project: Project) -> None:
        super().__init__(
            loader=_ManualLoader(project),
            extensions=[_MarkSource],
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self.project = project
        self.marks = SourceMap()
        joined = self.concat
        self.concat = lambda parts: MacroOutput(joined(map(marked, parts)))  # type: ignore[method-assign]
        self.filters |= {name: keep(self.filters[name]) for name, keep in _KEEPING_MARKDOWN.items()}

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        keep = macro_output.formatting if operator == "%" else macro_output.joining
        return keep(partial(super().call_binop, context, operator))(*map(self.budget.walked, (left, right)))

    def print_value(self, value: Any) -> str:
        return super().print_value(marked(self.budget.walked(value)))

    def prepare(self, tree: nodes.Template, name: str | None) -> nodes.Template:
        return super().prepare(_TildeAsJoin().visit(tree).set_environment(self), name)

    def join_path(self, template: str, parent: str) -> str:
        project = self.project
        beside = project.lookup(project.path_of(parent).parent, template) if parent else None
        return project.label(beside or project.find("manual", template, None, "file"))

    def run_file(self, label: str) -> MarkdownSource:
        return self._run(lambda: self.get_template(label).render(), Location(label, 1))

    def run_text(self, text: str, where: Location, names: Mapping[str, Any] | None = None) -> MarkdownSource:
        """A template that the game file holds. All of it counts as lying at `where`."""
        return self._run(lambda: self.from_string(_prepared(text)).render(names or {}), where)

    def _run(self, render: Callable[[], str], where: Location) -> MarkdownSource:
        try:
            return self.marks.markdown(marked(render()), where)
        except Exception as fault:  # whatever a template raises is a fault of the template
            raise Problem(*explain(fault, where, self.globals)) from fault


class _ManualLoader(BaseLoader):
    def __init__(self, project: Project) -> None:
        self._project = project

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        _, body = split_settings(self._project.read_text(self._project.path_of(template)))
        return _prepared(body), template, None


def _prepared(text: str) -> str:
    return _ID.sub("{" + _HASH, source_map.cleaned(text))


class _MarkSource(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        assert isinstance(self.environment, ManualSandbox)
        mark = self.environment.marks.source
        for token in stream:
            where = Location(stream.name, token.lineno) if stream.name else None
            if token.type in ("data", "string"):
                token = token._replace(value=token.value.replace(_HASH, "#"))
            if token.type == "data":
                token = token._replace(value=mark(token.value, where))
            elif token.type == "variable_begin" and where:
                yield Token(token.lineno, "data", mark("", where))
            yield token


class _TildeAsJoin(NodeTransformer):
    """`a ~ b` has no hook of its own, so it becomes `[a, b] | join`."""

    def visit_Concat(self, node: nodes.Concat) -> nodes.Filter:
        parts = nodes.List([self.visit(part) for part in node.nodes], lineno=node.lineno)
        return nodes.Filter(parts, "join", [], [], None, None, lineno=node.lineno)
