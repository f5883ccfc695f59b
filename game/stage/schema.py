"""The JSON Schema of a stage, derived from the structs."""

import inspect
from typing import Any

import msgspec

from game.stage.model import Stage


def stage_schema() -> bytes:
    (_,), definitions = msgspec.json.schema_components([Stage], ref_template="#/$defs/{name}")
    for definition in definitions.values():
        # Python 3.13 dedents docstrings and earlier ones do not.
        definition["description"] = inspect.cleandoc(definition.get("description", ""))
    stage: dict[str, Any] = definitions.pop("Stage")
    stage["properties"] = {"$schema": {"type": "string"}, **stage["properties"]}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **stage,
        "title": "Null Route stage",
        "$defs": definitions,
    }
    return msgspec.json.format(msgspec.json.encode(schema), indent=2) + b"\n"
