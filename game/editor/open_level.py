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
from game.editor.model.packs import read_pack_draft, unpack
from game.editor.share.handover import maker
from game.formats.documents import text_of
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.opening import Found
from game.formats.pack import OpenedPack, Pack
from game.formats.reader import Opened
from game.formats.run import Run
from game.ui.screen import Screen
from game.ui.sheet import question

OPEN_KEY = "editor.open"  # holds the key of a draft, or the name of an example


class EditorScreen(Screen):
    def open_pack(self, key: str) -> None:
        raise NotImplementedError


class Opener:
    def __init__(
        self, app: App, editor: "Callable[[Opener, Level, Autosave, str], EditorScreen]"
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

    def edit_pack(self, pack: Pack | str, *, borrowed: bool = True) -> None:
        """A pack becomes drafts, and a key names one that is. It is shown over its first level."""
        storage = self.app.host.storage
        self.app.close_all()
        key = pack if isinstance(pack, str) else unpack(storage, pack, borrowed=borrowed)
        draft = read_pack_draft(storage, key)
        if draft and draft.members and not isinstance(pack, str):
            self.bookmark(draft.members[0].draft)
            storage.persist()
        self.edit()
        if isinstance(editor := self.app.top, EditorScreen):
            editor.open_pack(key)

    def open_imported(self, opened: Opened | OpenedPack) -> None:
        """It is the maker's own work, and no remix."""
        if isinstance(opened, Opened):
            self._show(opened.stage, own=True)
        else:
            self.edit_pack(opened.pack, borrowed=False)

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
            if found.is_pack:
                pack, notes = found.pack()
            elif found.kind == "id":
                stage, run, notes = Opened(self.app.catalogue.stage(text_of(found.content)))
            else:
                stage, run, notes = sources.open_for_editing(found)
        except StageError as error:
            self.app.director.ui(Ui.DENIED)
            question(self.app, "This does not open", str(error), {"OK": None})
            return
        if found.is_pack:
            self.edit_pack(pack)
        else:
            self._show(stage, run)
        if notes:
            self.app.notify(f"Opened, but {'; '.join(notes)}.", warning=True)

    def _show(
        self,
        stage: Stage,
        run: Run | None = None,
        entry: Entry | None = None,
        example: str = "",
        *,
        own: bool = False,
    ) -> None:
        """An example becomes a draft with its first edit, and anything else at once."""
        level, borrowed = Level(stage), not (entry or own) and example != sources.STARTER
        original = Original.of(level.stage()) if borrowed else None
        autosave = Autosave(self.app, level, run, Draft(self.app.host.storage, entry, original))
        self.app.go(self._editor(self, level, autosave, example))
        autosave.retry(search=True)  # the last editor may have failed to save
        if not entry and not example:
            autosave.save(unchanged_too=True)
