"""Turns a manual's template into marked Markdown, in the sandbox."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from jinja2 import BaseLoader, Environment, Undefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from deckwright.findings import Location, Problem
from deckwright.game.templates import Sandbox, explain
from deckwright.manual import marks
from deckwright.manual.marks import Marks, Source
from deckwright.manual.settings import split_settings
from deckwright.project import Project

_ID = re.compile(r"\{#(?=(?:[\w-]|\{\{[^{}\n]*\}\})+(?: +\.[\w-]+)* *\})")


class Templates(Sandbox):
    """Names each template by its place in the project, so that findings can point at it."""

    def __init__(self, project: Project) -> None:
        super().__init__(
            loader=_Loader(project),
            finalize=printed,
            extensions=[_MarkSource],
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self.project = project
        self.marks = Marks()
        self.filters["trim"] = marks.trimmed

    def join_path(self, template: str, parent: str) -> str:
        project = self.project
        beside = project.lookup(project.path_of(parent).parent, template) if parent else None
        return project.label(beside or project.find("manual", template, None, "file"))

    def run_file(self, label: str) -> Source:
        return self._run(lambda: self.get_template(label).render(), Location(label, 1))

    def run_text(self, text: str, where: Location, names: Mapping[str, Any] | None = None) -> Source:
        """A template that the game file holds. All of it counts as lying at `where`."""
        return self._run(lambda: self.from_string(_prepared(text)).render(names or {}), where)

    def _run(self, render: Callable[[], str], where: Location) -> Source:
        try:
            return self.marks.markdown(render(), where)
        except Exception as fault:  # whatever a template raises is a fault of the template
            raise Problem(*explain(fault, where, self.globals)) from fault


class _Loader(BaseLoader):
    def __init__(self, project: Project) -> None:
        self._project = project

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        _, body = split_settings(self._project.read_text(self._project.path_of(template)))
        return _prepared(body), template, None


def _prepared(text: str) -> str:
    return _ID.sub("{" + marks.HASH, marks.cleaned(text))


class _MarkSource(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        assert isinstance(self.environment, Templates)
        mark = self.environment.marks.source
        for token in stream:
            where = Location(stream.name, token.lineno) if stream.name else None
            if token.type == "data":
                token = Token(token.lineno, "data", mark(token.value, where))
            elif token.type == "variable_begin" and where:
                yield Token(token.lineno, "data", mark("", where))
            yield token


def printed(value: object) -> str:
    """A value as a reader should see it."""
    if type(value) is float:
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple | range | Iterator):
        return ", ".join(map(printed, value))
    if callable(value) and not isinstance(value, Undefined):
        raise TypeError("a macro or function is named without its ( )")
    return "" if value is None else str(value)
