"""Turns the models of a game file into a JSON Schema, from which editors offer completion."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from deckwright.game.spec.design import Styling
from deckwright.game.spec.keys import CardSpec, GameFile, RankSpec, SuitSpec
from deckwright.game.spec.play import Play

Schema = dict[str, Any]
_NULL = {"type": "null"}


class _SchemaGenerator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Schema:
        # Editors would type a default such as `null` after each key that they complete.
        return self.generate_inner(schema["schema"])


def json_schema() -> Schema:
    """It accepts every game that loads. What only loading can tell, such as a missing file, it leaves."""
    schema, play, styling, *specs = (
        model.model_json_schema(schema_generator=_SchemaGenerator)
        for model in (GameFile, Play, Styling, CardSpec, SuitSpec, RankSpec)
    )
    keys = schema["properties"] | play["properties"] | styling["properties"]
    definitions = schema["$defs"] | play["$defs"] | styling["$defs"] | {spec["title"]: spec for spec in specs}
    keys["cards"]["items"] = {"$ref": "#/$defs/CardSpec"}
    for key, spec in (("suits", "SuitSpec"), ("ranks", "RankSpec")):
        mapping = {"type": "object", "additionalProperties": {"$ref": f"#/$defs/{spec}"}}
        names = {"type": ["array", "string", "integer"]}
        keys[key] = {"description": keys[key]["description"], "anyOf": [mapping, names]}
    # A game that extends another may give part of a mapping, or `null` for any key of one.
    for name in ("ComponentSpec", "RulingSpec"):
        definitions[name].pop("required", None)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Deckwright game file",
        "type": "object",
        "additionalProperties": False,
        "properties": {key: _removable(value, definitions) for key, value in keys.items()},
        "$defs": definitions,
    }


def schema_text() -> str:
    # Editors, and schemas that refer to this one, know the definitions as `CardShape` and so on.
    return json.dumps(json_schema(), indent=2).replace('Spec"', 'Shape"') + "\n"


def _removable(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    """`schema` with `null` allowed, in it and in the mappings under it."""
    if "$ref" in schema:
        target = definitions[schema["$ref"].rpartition("/")[2]]
        for key, value in target.get("properties", {}).items():
            target["properties"][key] = _removable(value, definitions)
    if isinstance(schema.get("additionalProperties"), dict):
        schema = schema | {"additionalProperties": _removable(schema["additionalProperties"], definitions)}
    words = {key: schema[key] for key in ("description",) if key in schema}
    if "anyOf" not in schema:
        return words | {"anyOf": [{key: schema[key] for key in schema if key not in words}, _NULL]}
    choices = [_removable(one, definitions)["anyOf"][0] for one in schema["anyOf"] if one != _NULL]
    return words | {"anyOf": [*choices, _NULL]}
