"""Turns a layout and a card's data into SVG text, with Jinja2."""

import html
import marshal
import re
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from jinja2 import Template, nodes, pass_context
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.findings import Location, Problem, error
from deckwright.game.vocabulary import Vocabulary
from deckwright.project import Project
from deckwright.render.layout_functions import FUNCTIONS
from deckwright.render.rich_markup import RichMarkup
from deckwright.render.template_lint import TemplateLint
from deckwright.svg.draw.draw_log import DrawLog, LoggedResults
from deckwright.svg.parse.editor_import import as_typed
from deckwright.svg.parse.line_marks import mark_lines
from deckwright.templating.hints import explain
from deckwright.templating.printing import printed
from deckwright.templating.sandbox import Sandbox

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_BREAKS = re.compile("[\v\x85\u2028\u2029]")  # as word processors end a line
_DECLARATION = re.compile(r"\A<\?xml .*?\?>")  # which XML forbids in a file that another includes
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".pdf", ".psd", ".ai")
_COUNTERS = ("namespace", "cycler", "joiner")  # the only values that a template can change


class _Compiled(NamedTuple):
    """A template, as the cache holds it."""

    code: bytes
    lint: TemplateLint
    minds_ink: bool
    has_counter: bool  # outside its macros, where it would outlast a card if the file is imported


class _LayoutTemplate(Template):
    """Jinja2 runs an imported file only once, so what that run read is kept for its later importers."""

    import_log: DrawLog | None = None
    has_counter = False

    def make_module(self, vars: Any = None, shared: bool = False, locals: Any = None) -> Any:
        if vars is not None:  # imported `with context`, and so run every time
            return super().make_module(vars, shared, locals)
        layouts = cast(Layouts, self.environment)
        layouts.imported_counter |= self.has_counter
        outer, layouts.log = layouts.log, DrawLog(layouts.log.project)
        try:
            return super().make_module()
        finally:
            self.import_log, layouts.log = layouts.log, outer
            outer.include(self.import_log)


class Layouts(Sandbox):
    """Runs layouts. Templates are named by their place in the project, so that findings can point at them."""

    def __init__(
        self, project: Project, icons: Collection[str], vocabulary: Vocabulary, cache: Cache
    ) -> None:
        super().__init__(_without_controls, autoescape=True, extensions=[_MarkLines])
        self.filters |= {"rich": self._rich, "paragraphs": self._paragraphs}
        self.globals |= {**FUNCTIONS, "exists": self._exists}
        self.log = DrawLog(project)  # of the run in progress
        self.lints: dict[Path, TemplateLint] = {}
        self._project, self._icons, self._vocabulary, self._cache = project, icons, vocabulary, cache
        self.imported_counter = False
        self._compiled, self._loaded = LoggedResults[_Compiled](), LoggedResults[_LayoutTemplate]()
        self._existing = LoggedResults[bool]()

    def run(self, path: Path, context: Mapping[str, Any], log: DrawLog) -> str:
        self.log = log
        self.restart()
        if self.imported_counter:  # it must not carry on from the last card
            self.imported_counter, self._loaded = False, LoggedResults()
        try:
            return self._load(path, None).render(context)
        except Exception as fault:  # whatever a template raises is a fault of the template
            where = Location(self._project.label(path), 1)
            raise Problem(*explain(fault, where, {**context, **FUNCTIONS})) from fault

    def get_template(self, name: Any, parent: str | None = None, globals: Any = None) -> Template:
        return name if isinstance(name, Template) else self._load(name, parent)

    def select_template(self, names: Any, parent: str | None = None, globals: Any = None) -> Template:
        return self.get_template(next(iter(names)), parent)  # a missing file is an error, in a list too

    def _load(self, name: str | Path, parent: str | None) -> Template:
        def find(log: DrawLog) -> _LayoutTemplate:
            project, path = self._project, Path(name)
            if parent:
                beside = project.path_of(parent).parent
                found = log.lookup(beside, str(name)) or log.lookup("layouts", str(name))
                path = found or project.find("layouts", str(name), None, "layout")
            return self._loaded.get(path, log, partial(self._template, path))

        template = self._loaded.get((name, parent), self.log, find)
        if template.import_log:
            self.log.include(template.import_log)
        return template

    def _template(self, path: Path, log: DrawLog) -> _LayoutTemplate:
        compiled = self._compiled.get(path, log, partial(self._read, path))
        code = marshal.loads(compiled.code)
        template = cast(_LayoutTemplate, _LayoutTemplate.from_code(self, code, self.globals))
        template.has_counter = compiled.has_counter
        return template

    def _read(self, path: Path, log: DrawLog) -> _Compiled:
        label = self._project.label(path)
        if label.lower().endswith(_PICTURES):
            hint = f'make a layout that places it, with <image href="{path.name}" .../>'
            raise Problem(error("bad-svg", f"`{label}` is a picture, and a layout is an SVG file", hint=hint))
        text = log.read_text(path)
        key = key_of("template", label, log.files[path])
        compiled = self._cache.get(key, partial(self._translated, text, label))
        self.lints[path], log.minds_ink = compiled.lint, compiled.minds_ink
        return compiled

    def _translated(self, text: str, label: str) -> _Compiled:
        tree = self.parse(_DECLARATION.sub("", as_typed(text, label)), label, label)
        minds_ink = any(variable.name == "ink" for variable in tree.find_all(nodes.Name))
        outside = (node for node in tree.body if not isinstance(node, nodes.Macro))
        has_counter = any(it.name in _COUNTERS for node in outside for it in node.find_all(nodes.Name))
        lint = TemplateLint(tree, label)
        return _Compiled(marshal.dumps(self.compile(tree, label, label)), lint, minds_ink, has_counter)

    def _exists(self, name: object) -> bool:
        def look(log: DrawLog) -> bool:
            if path := log.lookup("layouts", str(name)):
                log.read_bytes(path, None)  # so that its going away is a change too
            return path is not None

        return self._existing.get(str(name), self.log, look)

    @pass_context  # or else Jinja2 would run it on a constant just once, and its warnings would be lost
    def _rich(self, context: object, value: object, reminders: bool = False, colours: bool = True) -> Markup:
        return RichMarkup(self._icons, self._vocabulary, self.log, reminders, colours).lines(_typed(value))

    @pass_context
    def _paragraphs(
        self, context: object, value: object, reminders: bool = False, colours: bool = True
    ) -> Markup:
        markup = RichMarkup(self._icons, self._vocabulary, self.log, reminders, colours)
        return markup.paragraphs(_typed(value))


class _MarkLines(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                token = Token(token.lineno, "data", mark_lines(token.value, stream.name or "", token.lineno))
            yield token


def _typed(value: object) -> str:
    """A value as rich text. What a macro has written is escaped already."""
    text = printed(value)
    text = text if text.isprintable() else _CONTROLS.sub(" ", _BREAKS.sub("\n", text))
    return html.unescape(text) if isinstance(value, Markup) else text


def _without_controls(text: str) -> str:
    """Spreadsheets let them in, and XML does not. Markup has none."""
    return _CONTROLS.sub(" ", text) if type(text) is str and not text.isprintable() else text
