"""The two things that Jinja2 knows and has no public name for."""

from collections.abc import Callable
from typing import Any

from deckwright.findings import Location


def hidden_arguments(function: Callable[..., Any]) -> int:
    """How many arguments Jinja2 passes a filter before the filter's value."""
    return int(hasattr(function, "jinja_pass_arg"))


def template_line(fault: BaseException) -> Location | None:
    """The innermost line of a template's file in a traceback."""
    where, trace = None, fault.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if "__jinja_exception__" in trace.tb_frame.f_globals and not file.startswith(("<temp", "<unk")):
            where = Location(file, trace.tb_lineno)
        trace = trace.tb_next
    return where
