"""Turns a value into one line of YAML that reads back the same."""

import json
import re
from collections.abc import Mapping


def as_yaml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_yaml(key)}: {as_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_yaml, value)) + "]"
    if not isinstance(value, str):
        return str(value)
    if re.fullmatch(r"[^\W\d][\w.-]*( [\w.-]+)*", value) and value.lower() not in ("true", "false", "null"):
        return value
    letters = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in letters)
