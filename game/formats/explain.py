"""Turns msgspec's refusals into an author's words. Imported only once something is wrong."""

import json
import re
from typing import Any

import msgspec
from msgspec import inspect as shapes

from game.formats.errors import StageError, printable, quoted, suggestion

_EMPTY: tuple[object, ...] = "", []


def syntax_error(text: str, error: msgspec.DecodeError) -> StageError:
    if not text.strip():
        return StageError("the file is empty")
    try:
        json.loads(text)  # unlike msgspec, it knows the line
    except json.JSONDecodeError as located:
        place = f"line {located.lineno}, column {located.colno}"
        return StageError(f"not valid JSON: {_slip(text, located)}", place)
    except (ValueError, RecursionError):
        pass
    if "invalid character" in str(error):  # the only such thing that json reads
        return StageError("not valid JSON: NaN and Infinity are not numbers")
    return StageError(f"not valid JSON: {error}")


def _slip(text: str, error: json.JSONDecodeError) -> str:
    """The usual slips of the hand, by name."""
    before, here = text[: error.pos].rstrip(), text[error.pos : error.pos + 20]
    if here.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if (before.endswith(",") and here.startswith(("]", "}"))) or "trailing comma" in error.msg:
        return "remove the comma before the closing bracket"
    if not here:
        return "the text ends too soon"
    return f"{error.msg.removesuffix(' at')} at {quoted(here.splitlines()[0])}"


def refuse_repeated_keys(text: str) -> None:
    def visit(value: Any, place: str) -> None:
        if isinstance(value, list):
            for index, item in enumerate(value):
                if item and isinstance(item, list | tuple):
                    visit(item, f"{place}[{index}]")
        elif isinstance(value, tuple):
            seen = set()
            for key, item in value:
                if key in seen:
                    raise StageError(f"the key {quoted(key)} is given twice", place)
                seen.add(key)
                if isinstance(item, list | tuple):
                    visit(item, _child(place, printable(key[:40])))

    visit(json.loads(text, object_pairs_hook=tuple), "")


def shape_error(tree: Any, kind: type, error: msgspec.ValidationError) -> StageError:
    """Follows the error's path through the data and its type together, and compares the two."""
    message, _, path = str(error).partition(" - at `$")
    value, shape, place = tree, shapes.type_info(kind), ""
    steps = re.findall(r"\.(\w+)|\[([\d.]+)\]", path)
    while True:
        if isinstance(value, dict):
            shape = _struct_for(value, shape, place)
            if isinstance(shape, shapes.StructType) and (cause := _key_problem(value, shape)):
                return StageError(cause, place)
        elif isinstance(value, list) and isinstance(shape, shapes.UnionType):
            lists = shapes.CollectionType | shapes.TupleType
            shape = next((one for one in map(bare, shape.types) if isinstance(one, lists)), shape)
        if not steps:
            break
        name, index = steps.pop(0)
        if isinstance(shape, shapes.StructType):
            shape = next(field.type for field in shape.fields if field.encode_name == name)
            value, place = value[name], _child(place, name)
        elif isinstance(shape, shapes.CollectionType):
            value, shape, place = value[int(index)], shape.item_type, f"{place}[{index}]"
        elif isinstance(shape, shapes.TupleType):
            value, shape = value[int(index)], shape.item_types[int(index)]
            place = f"{place}[{index}]"
        elif isinstance(shape, shapes.DictType):  # msgspec does not say which key
            shape = shape.value_type
            name = next(key for key, item in value.items() if not _fits(item, shape))
            value, place = value[name], _child(place, name)
        shape = bare(shape)
    if isinstance(shape, shapes.StructType) and isinstance(value, dict):
        return StageError(message, place)  # the struct's own __post_init__ spoke
    return StageError(_value_problem(value, shape), place)


def bare(shape: shapes.Type) -> shapes.Type:
    """A type without its description."""
    return shape.type if isinstance(shape, shapes.Metadata) else shape


def _fits(value: Any, shape: shapes.Type) -> bool:
    try:
        msgspec.convert(value, getattr(shape, "cls", None), strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _child(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


def _struct_for(value: dict[str, Any], shape: shapes.Type, place: str) -> shapes.Type:
    """The member of a union that an object's tag names."""
    if not isinstance(shape, shapes.UnionType):
        return shape
    structs = {str(one.tag): one for one in shape.types if isinstance(one, shapes.StructType)}
    first = next(iter(structs.values()), None)
    if first is None or first.tag_field is None:
        return first or shape
    if first.tag_field not in value:
        raise StageError(f"the key {quoted(first.tag_field)} is missing", place)
    tag = value[first.tag_field]
    if not isinstance(tag, str) or tag not in structs:
        cause = f"there is no {first.tag_field} {_shown(tag)}{suggestion(str(tag), structs)}"
        raise StageError(cause, _child(place, first.tag_field))
    return structs[tag]


def _key_problem(value: dict[str, Any], shape: shapes.StructType) -> str:
    known = [field.encode_name for field in shape.fields]
    for key in value:
        if shape.forbid_unknown_fields and key not in known and key != shape.tag_field:
            return f"unknown key {quoted(key)}{suggestion(key, known)}"
    for field in shape.fields:
        if field.required and field.encode_name not in value:
            return f"the key {quoted(field.encode_name)} is missing"
    return ""


def _value_problem(value: Any, shape: shapes.Type) -> str:
    match shape:
        case shapes.UnionType(types=options):
            return _value_problem(value, bare(options[0]))
        case shapes.LiteralType(values=choices):
            return f"{_shown(value)} is not a choice{suggestion(str(value), map(str, choices))}"
        case shapes.StrType(min_length=1) | shapes.CollectionType(min_length=1) if value in _EMPTY:
            return "it cannot be empty"
        case shapes.StrType(max_length=int(most)) if isinstance(value, str):
            return f"{len(value):,} characters is too long; the limit is {most:,}"
        case shapes.CollectionType(max_length=int(most)) if isinstance(value, list):
            return f"{len(value):,} entries are too many; the limit is {most:,}"
        case shapes.TupleType() if isinstance(value, list):
            return f"expected {_expectation(shape)}, not of {len(value):,}"
    return f"expected {_expectation(shape)}, not {_shown(value)}"


def _expectation(shape: shapes.Type) -> str:
    match shape:
        case shapes.IntType(ge=ge, gt=gt, le=le, lt=lt):
            low, high = ge if gt is None else gt + 1, le if lt is None else lt - 1
            bounded = low is not None and high is not None
            return f"a whole number from {low:,} to {high:,}" if bounded else "a whole number"
        case shapes.FloatType(ge=ge, le=le):
            return "a number" if ge is None or le is None else f"a number from {ge:,} to {le:,}"
        case shapes.BoolType():
            return "true or false"
        case shapes.StrType():
            return "text in quotes"
        case shapes.TupleType(item_types=items):
            return f"a list of {len(items)}"
        case shapes.CollectionType():
            return "a list in [square brackets]"
    return "an object in {braces}"


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return json.dumps(value)[:40]
