"""The JSON Schema of a stage, derived from the structs."""

import inspect
from typing import Any

import msgspec

from game.formats.model import Stage
from game.formats.reader import RUN_KEY
from game.formats.run import Run


def stage_schema() -> bytes:
    (_, run), definitions = msgspec.json.schema_components((Stage, Run))
    for definition in definitions.values():
        # Python 3.13 dedents docstrings and earlier ones do not.
        definition["description"] = inspect.cleandoc(definition.get("description", ""))
    stage: dict[str, Any] = definitions.pop("Stage")
    stage["properties"] = {"$schema": {"type": "string"}, **stage["properties"], RUN_KEY: run}
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **stage}
    schema |= {"title": "Null Route stage", "$defs": definitions}
    return msgspec.json.format(msgspec.json.encode(schema), indent=2) + b"\n"
