"""Names for keys, as a player would say them."""

_PREFIXES = ("Key", "Digit", "Arrow")
_SPOKEN = {
    "Escape": "Esc",
    **{f"{key}{side}": f"{side} {key}" for key in ("Shift", "Alt") for side in ("Left", "Right")},
    "ControlLeft": "Left Ctrl",
    "ControlRight": "Right Ctrl",
}


def key_name(code: str, printed: str = "") -> str:
    """`printed` is the character on the physical key `code`, if the layout is known."""
    if printed.strip() and not code.startswith("Numpad"):
        return printed.upper() if len(printed.upper()) == 1 else printed
    for prefix in _PREFIXES:
        code = code.removeprefix(prefix)
    return _SPOKEN.get(code, code.replace("Numpad", "Num "))
