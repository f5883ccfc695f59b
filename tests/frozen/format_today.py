"""Prints the `format.json` of the newest ruleset: every record, field and choice that there is."""

import json
from typing import Literal, get_args, get_origin

from msgspec import Struct

from game.formats.link.records import own_fields, owners
from game.formats.model import Stage
from game.formats.thing import Exit, Hero


def parts(hint):
    yield hint
    if get_origin(hint) is not Literal:
        for inner in get_args(hint):
            yield from parts(inner)


def format_today():
    fields, choices, waiting = {}, {}, [Stage, Hero, Exit]
    for kind in waiting:
        if kind.__name__ in fields:
            continue
        fields[kind.__name__] = [*own_fields(kind)]
        waiting += owners(kind)
        for field in own_fields(kind):
            inside = [*parts(kind.__annotations__[field])]
            waiting += [one for one in inside if isinstance(one, type(Struct))]
            listed = [c for one in inside if get_origin(one) is Literal for c in get_args(one)]
            if listed:
                choices[f"{kind.__name__}.{field}"] = [None] * (type(None) in inside) + listed
    return {"fields": fields, "choices": choices}


if __name__ == "__main__":
    sections = {
        name: ",\n".join(f'    "{key}": {json.dumps(values)}' for key, values in section.items())
        for name, section in format_today().items()
    }
    print("{", ",\n".join(f'  "{n}": {{\n{s}\n  }}' for n, s in sections.items()), "}", sep="\n")
