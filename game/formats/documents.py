"""JSON as people save it, turned into structs, or into an error that says where and why."""

from typing import Any, TypeVar

import msgspec

from game.formats.errors import StageError

T = TypeVar("T")


def text_of(data: bytes | str) -> str:
    """UTF-8, with or without a byte-order mark."""
    try:
        return (data.encode() if isinstance(data, str) else data).decode("utf-8-sig")
    except UnicodeError:
        raise StageError("this is not UTF-8 text; if it is a level, save it as UTF-8") from None


def parse(data: bytes | str) -> Any:
    """JSON as dicts and lists. A key given twice is refused."""
    text = text_of(data)
    try:
        tree = msgspec.json.decode(text)
        # A repeated key hides the first, and takes its colon with it.
        colons = text.count(":") + text.count("\\u003a") + text.count("\\u003A")
        if colons != msgspec.json.encode(tree).count(b":"):
            from game.formats.explain import refuse_repeated_keys

            refuse_repeated_keys(text)
    except RecursionError:
        raise StageError("the JSON is nested too deeply") from None
    except msgspec.DecodeError as error:
        from game.formats.explain import syntax_error

        raise syntax_error(text, error) from None
    return tree


def convert(tree: Any, kind: type[T]) -> T:
    """Dicts and lists as a struct. `15.0` passes for `15`."""
    try:
        return msgspec.convert(tree, kind, strict=False)
    except msgspec.ValidationError as error:
        from game.formats.explain import shape_error

        raise shape_error(tree, kind, error) from None
