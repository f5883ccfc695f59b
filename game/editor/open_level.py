"""Levels coming into the editor, each as a draft of its own, and going out as files."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.app.app import App
from game.audio.cues import Ui
from game.editor.model import sources
from game.editor.model.credit import Original
from game.editor.model.drafts import PREFIX, Draft, Entry, library
from game.editor.model.level import Level
from game.editor.share import naming
from game.formats.documents import text_of
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.opening import Found
from game.formats.reader import Opened, write_stage
from game.formats.run import Run
from game.ui.sheet import question

OPEN_KEY = "editor.open"  # holds the key of a draft, or the name of an example


def edit(app: App, stage: Stage | None = None, run: Run | None = None) -> None:
    """Remix a stage, or else go on with what this tab had open, or any tab, or the latest draft."""
    if stage:
        _show(app, stage, run)
        return
    storage = app.host.storage
    places = [app.host.fragment.removeprefix("edit=")]
    app.close_all()  # an editor that is open saves as it closes
    places.append((storage.read(OPEN_KEY) or b"").decode(errors="replace"))
    entries = {entry.key: entry for entry in library(storage) if entry.envelope}
    examples = sources.STARTER, *sources.example_names()
    place = next(one for one in (*places, *entries, *examples) if one in entries or one in examples)
    if place in examples:
        open_example(app, place)
    elif not resume(app, entries[place]):
        open_example(app, sources.STARTER)


def bookmark(app: App, place: str) -> None:
    """Have a reload come back to a draft, or to an example that has not become one."""
    storage = app.host.storage
    app.host.set_fragment(f"edit={place}" if place.startswith(PREFIX) else "edit")
    if storage.read(OPEN_KEY) != place.encode():
        storage.write(OPEN_KEY, place.encode())


def open_example(app: App, name: str) -> None:
    stage = sources.example(name)
    if name == sources.STARTER:
        stage = replace(stage, author=naming.maker(app))
    _show(app, stage, example=name)


def resume(app: App, entry: Entry) -> bool:
    try:
        stage, run, _ = entry.open()
    except StageError as error:
        app.notify(f"A draft does not open, and was left as it is: {error}", warning=True)
        return False
    _show(app, stage, run, entry)
    return True


def open_found(app: App, found: Found) -> None:
    """As a new draft, or else say what it is."""
    try:
        if found.kind == "id":
            stage, run, notes = Opened(app.catalogue.stage(text_of(found.content)))
        else:
            stage, run, notes = sources.open_for_editing(found)
    except StageError as error:
        app.director.ui(Ui.DENIED)
        question(app, "This does not open", str(error), {"OK": None})
        return
    _show(app, stage, run)
    if notes:
        app.notify(f"Opened, but {'; '.join(notes)}.", warning=True)


def offer_pasted(app: App, found: Found, instead: Callable[[], object] | None) -> None:
    """`instead` pastes the parts that were copied in the editor."""
    answers: dict[str, Callable[[], object] | None] = {
        **({"Paste the parts I copied": instead} if instead else {}),
        "Play it": partial(app.open, found),
        "Remix it": partial(open_found, app, found),
        "Cancel": None,
    }
    question(app, "You pasted a level", "Your own draft stays in the library.", answers)


def file_name(title: str, extension: str) -> str:
    words = re.findall(r"[^\W_]+", title.lower())
    return f"{'-'.join(words) or 'level'}.{extension}"


def download(app: App, stage: Stage, run: Run | None) -> None:
    app.host.download(file_name(stage.title, "json"), write_stage(stage, run))


def _show(
    app: App, stage: Stage, run: Run | None = None, entry: Entry | None = None, example: str = ""
) -> None:
    """An example becomes a draft with its first edit, and anything else at once."""
    from game.editor.screen import Editor

    level, borrowed = Level(stage), not entry and example != sources.STARTER
    draft = Draft(app.host.storage, entry, Original.of(level.stage()) if borrowed else None)
    editor = Editor(app, level, run, draft, example)
    app.go(editor)
    editor.keeper.retry(search=True)  # the last editor may have failed to save
    if not entry and not example:
        editor.keeper.save(unchanged_too=True)
