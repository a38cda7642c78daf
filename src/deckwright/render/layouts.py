"""Turns a layout and a card's data into SVG text, with Jinja2."""

from __future__ import annotations

import html
import math
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from markupsafe import Markup, escape

from deckwright.display.face import Colour
from deckwright.display.to_svg import hex_colour
from deckwright.findings import Finding, Location, Problem, error, nearest, warning
from deckwright.project import Project
from deckwright.render.template_lint import TemplateLint
from deckwright.svg.parse import values
from deckwright.svg.parse.editor_import import as_typed
from deckwright.svg.parse.svg_document import mark_lines
from deckwright.svg.text.content import BREAK, ICON
from deckwright.templating.hints import explain
from deckwright.templating.printing import printed
from deckwright.templating.sandbox import Sandbox
from deckwright.text import rich_text

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_BREAKS = re.compile("[\v\x85\u2028\u2029]")  # as word processors end a line
_DECLARATION = re.compile(r"\A<\?xml .*?\?>")  # which XML forbids in a file that another includes
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".pdf", ".psd", ".ai")


class Layouts:
    def __init__(self, project: Project, icons: Mapping[str, object]) -> None:
        self._project, self._icons = project, icons
        self._findings: list[Finding] = []
        self._templates: dict[Path, Template] = {}
        self._environment = _Environment(
            project,
            loader=_Loader(project),
            autoescape=True,
            finalize=_finalize,
            extensions=[_MarkLines],
            auto_reload=False,
        )
        self._environment.filters["rich"] = self._rich
        self._environment.globals |= _HELPERS
        self.proofs = self._environment.proofs

    @property
    def read_ink(self) -> bool:
        """Whether any layout run so far could have told one ink from colour."""
        return "ink" in self._environment.names

    def run(self, path: Path, context: Mapping[str, Any], findings: list[Finding]) -> str:
        self._findings = []
        self._environment.restart()
        try:
            if path not in self._templates:
                template = self._templates[path] = self._environment.get_template(self._project.label(path))
                template.globals = dict(template.globals)  # each run copies them, and a ChainMap is slow
            text = self._templates[path].render(context)
        except Exception as fault:  # whatever a template raises is a fault of the template
            where = Location(self._project.label(path), 1)
            raise Problem(*explain(fault, where, {**context, **_HELPERS})) from fault
        findings += self._findings
        return text

    def _rich(self, value: object) -> Markup:
        text = printed(value)
        text = text if text.isprintable() else _CONTROLS.sub(" ", _BREAKS.sub("\n", text))
        markup = []
        for piece in rich_text.parse(html.unescape(text) if isinstance(value, Markup) else text, self._icons):
            if piece.kind == "icon":
                markup.append(f'<tspan {ICON}="{escape(piece.text)}"/>')
            elif piece.kind == "break":
                markup.append(f'<tspan {BREAK}="1"/>')
            elif piece.bold or piece.italic:
                style = ' font-weight="bold"' * piece.bold + ' font-style="italic"' * piece.italic
                markup.append(f"<tspan{style}>{escape(piece.text)}</tspan>")
            else:
                markup.append(escape(piece.text))
            if piece.kind == "brackets" and (meant := nearest(piece.text[1:-1].strip(), self._icons)):
                summary = f"`{piece.text}` names no icon, and prints as text"
                hint = f"did you mean `[{meant}]`? To keep the brackets, write `\\{piece.text}`"
                self._findings.append(warning("unknown-icon", summary, None, hint))
        return Markup("".join(markup))


class _Generator(CodeGenerator):
    """Writes each `{{ value }}` as one call. Jinja2's way takes three, and is a tenth of a large build."""

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        plain = frame.eval_ctx.autoescape and not frame.eval_ctx.volatile
        self.write("environment.written(" if plain else "environment.written_as_set(context, ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class _Environment(Sandbox):
    """Names templates by their place in the project, so that findings can point at them."""

    code_generator_class = _Generator
    weighs_output = True

    def __init__(self, project: Project, **options: Any) -> None:
        super().__init__(**options)
        self._project = project
        self._joined: dict[tuple[str, str], str] = {}
        self.names: set[str] = set()  # that the templates loaded so far read
        self.proofs = TemplateLint()

    def written(self, value: object) -> str:
        """What `{{ value }}` writes. Most values are short, and recur from card to card."""
        kind = type(value)
        if kind is int or kind is float or (kind is str and len(value) < 100):  # type: ignore[arg-type]
            return _escaped(value)
        return escape(_finalize(self._budget.weighed(value)))

    def written_as_set(self, context: Context, value: object) -> str:
        """The same within `{% autoescape ... %}`."""
        return self.written(value) if context.eval_ctx.autoescape else _finalize(self._budget.weighed(value))

    def _generate(self, source: nodes.Template, name: str | None, *args: Any, **kwargs: Any) -> str:
        self.names.update(variable.name for variable in source.find_all(nodes.Name))
        self.proofs.read(source, name or "")
        return super()._generate(source, name, *args, **kwargs)

    def join_path(self, template: str, parent: str) -> str:
        if (template, parent) not in self._joined:
            project = self._project
            path = project.lookup(project.path_of(parent).parent, template)
            self._joined[template, parent] = project.label(
                path or project.find("layouts", template, None, "layout")
            )
        return self._joined[template, parent]


class _Loader(BaseLoader):
    def __init__(self, project: Project) -> None:
        self._project = project

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        if not template.lower().endswith(_PICTURES):
            source = as_typed(self._project.read_text(self._project.path_of(template)))
            return _DECLARATION.sub("", source), template, None
        hint = f'make a layout that places it, with <image href="{Path(template).name}" .../>'
        raise Problem(error("bad-svg", f"`{template}` is a picture, and a layout is an SVG file", hint=hint))


class _MarkLines(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                token = Token(token.lineno, "data", mark_lines(token.value, stream.name or "", token.lineno))
            yield token


@lru_cache(maxsize=4096, typed=True)
def _escaped(value: str | float) -> Markup:
    return escape(_finalize(value))


def _finalize(value: object) -> str:
    text = printed(value)
    if type(text) is str and not text.isprintable():
        return _CONTROLS.sub(" ", text)  # spreadsheets let them in, and XML does not
    return text


def _noise(*keys: object) -> float:
    """A number from 0 to 1 that looks random, and is always the same for the same keys."""
    first = zlib.crc32("/".join(map(str, keys)).encode())
    return zlib.crc32(str(first * 2654435761).encode()) / 2**32


def _mix(first: str, second: str, share: float = 0.5) -> str:
    """The first colour, moved `share` of the way to the second."""
    try:
        pairs = zip(values.colour("colour", str(first)), values.colour("colour", str(second)), strict=True)
    except values.BadValue as fault:
        raise ValueError(f"`mix` takes two colours, not `{first}` and `{second}`") from fault
    return hex_colour(Colour(*(min(max(a + (b - a) * share, 0.0), 1.0) for a, b in pairs)))


_HELPERS: dict[str, Any] = {
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "tan": lambda degrees: math.tan(math.radians(degrees)),
    "atan2": lambda y, x: math.degrees(math.atan2(y, x)),
    "sqrt": math.sqrt,
    "pi": math.pi,
    "noise": _noise,
    "mix": _mix,
}
