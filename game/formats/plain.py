"""Records as plain dicts and lists, in the one form that equal records share."""

from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct


@cache
def defaults_of(kind: type[Struct]) -> dict[str, Any]:
    """Every field in order, with its default, or `NODEFAULT` if it is required."""
    names, defaults = kind.__struct_fields__, kind.__struct_defaults__
    return dict(zip(names, (NODEFAULT,) * (len(names) - len(defaults)) + defaults, strict=True))


def plain(value: Any) -> Any:
    """Leaves out what *equals* its default; msgspec alone leaves out only what *is* it."""
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if not isinstance(value, Struct):
        return value
    config = value.__struct_config__
    fields = {config.tag_field: config.tag} if config.tag_field else {}
    for name, default in defaults_of(type(value)).items():
        if (field := getattr(value, name)) != default:
            fields[name] = field if isinstance(field, int | str) else plain(field)
    return fields
