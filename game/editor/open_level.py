"""Levels coming into the editor, each as a draft of its own."""

from collections.abc import Callable

from msgspec.structs import replace

from game.app.app import App
from game.audio.cues import Ui
from game.editor.autosave import Autosave
from game.editor.model import sources
from game.editor.model.credit import Original
from game.editor.model.drafts import PREFIX, Draft, Entry, library
from game.editor.model.level import Level
from game.editor.share.handover import maker
from game.formats.documents import text_of
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.opening import Found
from game.formats.reader import Opened
from game.formats.run import Run
from game.ui.screen import Screen
from game.ui.sheet import question

OPEN_KEY = "editor.open"  # holds the key of a draft, or the name of an example


class Opener:
    def __init__(
        self, app: App, editor: "Callable[[Opener, Level, Autosave, str], Screen]"
    ) -> None:
        self.app, self._editor = app, editor

    def edit(self, stage: Stage | None = None, run: Run | None = None) -> None:
        """Remix a stage, or go on with what this tab had open, or any tab, or the latest draft."""
        if stage:
            self._show(stage, run)
            return
        storage = self.app.host.storage
        places = [self.app.host.fragment.removeprefix("edit=")]
        self.app.close_all()  # an editor that is open saves as it closes
        places.append((storage.read(OPEN_KEY) or b"").decode(errors="replace"))
        entries = {entry.key: entry for entry in library(storage) if entry.envelope}
        examples = sources.STARTER, *sources.example_names()
        known = *entries, *examples
        place = next(one for one in (*places, *known) if one in known)
        if place in examples:
            self.open_example(place)
        elif not self.resume(entries[place]):
            self.open_example(sources.STARTER)

    def bookmark(self, place: str) -> None:
        """Have a reload come back to a draft, or to an example that has not become one."""
        storage = self.app.host.storage
        self.app.host.set_fragment(f"edit={place}" if place.startswith(PREFIX) else "edit")
        if storage.read(OPEN_KEY) != place.encode():
            storage.write(OPEN_KEY, place.encode())

    def open_example(self, name: str) -> None:
        stage = sources.example(name)
        if name == sources.STARTER:
            stage = replace(stage, author=maker(self.app))
        self._show(stage, example=name)

    def resume(self, entry: Entry) -> bool:
        try:
            stage, run, _ = entry.open()
        except StageError as error:
            self.app.notify(f"A draft does not open, and was left as it is: {error}", warning=True)
            return False
        self._show(stage, run, entry)
        return True

    def open_found(self, found: Found) -> None:
        """As a new draft, or else say what it is."""
        try:
            if found.kind == "id":
                stage, run, notes = Opened(self.app.catalogue.stage(text_of(found.content)))
            else:
                stage, run, notes = sources.open_for_editing(found)
        except StageError as error:
            self.app.director.ui(Ui.DENIED)
            question(self.app, "This does not open", str(error), {"OK": None})
            return
        self._show(stage, run)
        if notes:
            self.app.notify(f"Opened, but {'; '.join(notes)}.", warning=True)

    def _show(
        self, stage: Stage, run: Run | None = None, entry: Entry | None = None, example: str = ""
    ) -> None:
        """An example becomes a draft with its first edit, and anything else at once."""
        level, borrowed = Level(stage), not entry and example != sources.STARTER
        original = Original.of(level.stage()) if borrowed else None
        autosave = Autosave(self.app, level, run, Draft(self.app.host.storage, entry, original))
        self.app.go(self._editor(self, level, autosave, example))
        autosave.retry(search=True)  # the last editor may have failed to save
        if not entry and not example:
            autosave.save(unchanged_too=True)
