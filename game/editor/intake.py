"""Levels coming into the editor, each as a draft of its own, and going out as files."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.audio.cues import Ui
from game.editor.model import sources
from game.editor.model.drafts import Draft, Entry, library
from game.screens import routes
from game.screens.app import App
from game.stage.errors import StageError
from game.stage.model import Stage
from game.stage.reader import write_stage
from game.stage.run import Run
from game.ui.sheet import question


def edit(app: App, stage: Stage | None = None) -> None:
    """Remix a stage, or else go on with the latest draft."""
    if stage:
        _show(app, stage)
        return
    app.close_all()  # an editor that is open saves as it closes
    latest = next((entry for entry in library(app.host.storage) if entry.envelope), None)
    if latest is None or not resume(app, latest):
        start_new(app)


def start_new(app: App) -> None:
    """The starter level, under the name that its author last gave."""
    envelopes = (entry.envelope for entry in library(app.host.storage))
    author = next((one.author for one in envelopes if one), "")
    _show(app, replace(sources.example(sources.STARTER), author=author))


def resume(app: App, entry: Entry) -> bool:
    try:
        stage, proof, _ = entry.open()
    except StageError as error:
        app.notify(f"A draft does not open, and was left as it is: {error}", warning=True)
        return False
    _show(app, stage, proof, entry)
    return True


def open_file(app: App, data: bytes | str) -> None:
    try:
        stage, _, notes = sources.open_for_editing(data)
    except StageError as error:
        app.director.ui(Ui.DENIED)
        question(app, "This level does not open", str(error), {"OK": None})
        return
    _show(app, stage)
    if notes:
        app.notify(f"Opened, but {'; '.join(notes)}.", warning=True)


def open_pasted(app: App, text: str) -> bool:
    """Whether it was meant as a level."""
    from game.stage.link import looks_like_link

    if not looks_like_link(text) and '"regions"' not in text:
        return False
    answers: dict[str, Callable[[], object] | None] = {
        "Play it": partial(routes.open_text, app, text),
        "Remix it": partial(open_file, app, text),
        "Cancel": None,
    }
    question(app, "You pasted a level", "Your own draft stays in the library.", answers)
    return True


def file_name(title: str, extension: str) -> str:
    words = re.findall(r"[^\W_]+", title.lower())
    return f"{'-'.join(words) or 'level'}.{extension}"


def download(app: App, stage: Stage) -> None:
    app.host.download(file_name(stage.title, "json"), write_stage(stage))


def _show(app: App, stage: Stage, proof: Run | None = None, entry: Entry | None = None) -> None:
    from game.editor.screen import Editor

    app.go(Editor(app, stage, proof, Draft(app.host.storage, entry)))
