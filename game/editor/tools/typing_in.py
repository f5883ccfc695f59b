"""The dialog in which settings are typed. It comes back until what is typed will do."""

from collections.abc import Callable, Mapping

from game.app.app import App
from game.editor.model import script
from game.editor.model.settings import Setting
from game.host.dialog import Action, Dialog, Item, Text, TextField
from game.host.events import Answer

LONGEST_LINE = 80  # characters: a longer text gets a box of several lines
OK = Action("set", "OK")

Fields = Mapping[str, tuple[Setting, str]]  # each setting with its text, by name


def ask_for(
    app: App, title: str, fields: Fields, then: Callable[..., None], *notes: Text, ok: Action = OK
) -> None:
    """`then` gets their values, in order."""

    def answered(answer: Answer) -> None:
        typed = {name: (setting, answer.values[name]) for name, (setting, _) in fields.items()}
        try:
            values = [setting.parsed(text) for setting, text in typed.values()]
        except ValueError as error:
            show(typed, Text(str(error), warning=True))
        else:
            then(*values)

    def show(texts: Fields, *faults: Text) -> None:
        boxes: list[Item] = [_box(name, *field) for name, field in texts.items()]
        if any(setting.kind == "script" for setting, _ in texts.values()):
            boxes.append(Text(script.HELP))
        actions = ok, Action("", "Cancel")
        app.ask(Dialog("setting", title, (*faults, *boxes, *notes), actions), answered)

    show(fields)


def _box(name: str, setting: Setting, text: str) -> TextField:
    if setting.kind == "number":
        return TextField(name, f"{setting.label}, {setting.span}", text)
    if setting.kind == "script":
        return TextField(name, setting.label, text, multiline=True)
    return TextField(name, setting.label, text, setting.high, setting.high > LONGEST_LINE)
