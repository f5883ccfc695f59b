"""The steps before a level, or its maker, leaves the editor: saving, naming and checking it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.app.app import App
from game.app.routes import Route
from game.editor.autosave import NOT_SAVED, Autosave
from game.editor.model.settings import AUTHOR, TITLE, is_blank
from game.editor.share.sharing import file_name, share
from game.editor.tools.typing_in import ask_for
from game.editor.tools.workbench import Workbench
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.plain import defaults_of
from game.formats.reader import write_stage
from game.formats.run import Run
from game.host.dialog import Action, Text
from game.ui.sheet import question

AUTHOR_KEY = "editor.author"
UNSURE = "If this began as somebody else's level, give it your own title and name."


def maker(app: App) -> str:
    """The name that was last typed as a level's author. One that came with a level is not it."""
    return (app.host.storage.read(AUTHOR_KEY) or b"").decode(errors="replace")[: AUTHOR.high]


def note_author(app: App, before: str, typed: str) -> None:
    if typed != before:
        app.host.storage.write(AUTHOR_KEY, typed.encode())


class Handover:
    def __init__(self, bench: Workbench, autosave: Autosave, settle: Callable[[], None]) -> None:
        self.waiting_at: int | None = None  # the step at which a share waits for the run's check
        self._bench, self._level, self._host = bench, bench.level, bench.app.host
        self.autosave, self._prover, self._settle = autosave, autosave.prover, settle

    def share(self) -> None:
        self._settle()
        title = self._level.header.title
        if is_blank(title) or title == defaults_of(Stage)["title"] or self._is_borrowed():
            self._ask_for_names(Action("share", "Share"), self.share_once_checked)
        else:
            self.share_once_checked()

    def share_once_checked(self) -> None:
        self._prover.work()
        self.waiting_at = self._level.steps if self._prover.checking else None
        if self._prover.checking:
            self._bench.say("Checking that the recorded run clears it…")
        else:
            share(self._bench.app, self._level.stage(), self._prover.proof, checked=True)

    def download(self) -> None:
        def named() -> None:
            run = self._prover.likeliest() if self._prover.checking else self._prover.proof
            self._write(self._level.stage(), run)

        self._settle()
        if self._is_borrowed():
            self._ask_for_names(Action("download", "Download"), named)
        else:
            named()

    def download_unsaved(self) -> None:
        self._settle()
        for entry in self.autosave.unsaved:
            try:
                self._write(*entry.open()[:2])
            except StageError:
                self._host.download(f"{entry.key}.json", entry.data)

    def at_risk(self) -> bool:
        """Whether a draft is only in memory, after one more try at storing it."""
        self._settle()
        return bool(self.autosave.unsaved)

    def quit_to(self, route: Route) -> None:
        leave: Callable[[], None] = partial(self._bench.app.open, route)
        if self.at_risk():
            ways = {"Download it": self.download_unsaved, "Quit anyway": leave}
            question(self._bench.app, "Not saved", NOT_SAVED, {**ways, "Back": None})
        else:
            leave()

    def _is_borrowed(self) -> bool:
        original, app = self.autosave.draft.original, self._bench.app
        return original is not None and original.is_named_by(self._level.stage(), maker(app))

    def _ask_for_names(self, action: Action, then: Callable[[], None]) -> None:
        app, level, original = self._bench.app, self._level, self.autosave.draft.original
        author, notes = level.header.author, []
        if original and original.checksum is None:
            notes = [Text(UNSURE)]
        elif original and self._is_borrowed():
            author = maker(app) if author == original.author else author
            by = f" by {original.author}" * bool(original.author)
            began_as = f"“{original.title}”" if original.title else "a level"
            notes = [Text(f"It began as {began_as}{by}. Give your version its own name.")]

        def named(title: str, author: str) -> None:
            note_author(app, level.header.author, author)
            header = replace(level.header, title=title, author=author)
            self._bench.edit(partial(level.describe, header))
            self.autosave.draft.original = original and original.less_names_of(level.header)
            then()

        fields = {"Title": (TITLE, level.header.title), "Author": (AUTHOR, author)}
        ask_for(app, "Name your level", fields, named, *notes, ok=action)

    def _write(self, stage: Stage, run: Run | None) -> None:
        self._host.download(file_name(stage.title, "json"), write_stage(stage, run))
