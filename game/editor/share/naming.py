"""Puts its own maker's name to a level before it leaves the editor."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.app.app import App
from game.editor.model.drafts import Draft
from game.editor.model.settings import is_blank, stage_setting
from game.editor.tools.typing_in import ask_for
from game.editor.tools.workbench import Workbench
from game.formats.model import Stage
from game.formats.plain import defaults_of
from game.host.dialog import Action, Text

AUTHOR_KEY = "editor.author"


def maker(app: App) -> str:
    """The name that was last typed as a level's author. One that came with a level is not it."""
    name = (app.host.storage.read(AUTHOR_KEY) or b"").decode(errors="replace")
    return name[: stage_setting("author").high]


def note_author(app: App, before: str, typed: str) -> None:
    if typed != before:
        app.host.storage.write(AUTHOR_KEY, typed.encode())


def is_untitled(stage: Stage) -> bool:
    return is_blank(stage.title) or stage.title == defaults_of(Stage)["title"]


def is_borrowed(bench: Workbench, draft: Draft) -> bool:
    original = draft.original
    return original is not None and original.is_named_by(bench.level.stage(), maker(bench.app))


def ask_for_names(
    bench: Workbench, draft: Draft, action: Action, then: Callable[[], object]
) -> None:
    app, level, original = bench.app, bench.level, draft.original
    author, notes = level.header.author, []
    if original and original.checksum is None:
        notes = [Text("If this began as somebody else's level, give it your own title and name.")]
    elif original and is_borrowed(bench, draft):
        author = maker(app) if author == original.author else author
        by = f" by {original.author}" * bool(original.author)
        began_as = f"“{original.title}”" if original.title else "a level"
        notes = [Text(f"It began as {began_as}{by}. Give your version its own name.")]

    def named(title: str, author: str) -> None:
        note_author(app, level.header.author, author)
        bench.edit(partial(level.describe, replace(level.header, title=title, author=author)))
        draft.original = original and original.less_names_of(level.header)
        then()

    fields = {
        "Title": (stage_setting("title"), level.header.title),
        "Author": (stage_setting("author"), author),
    }
    ask_for(app, "Name your level", fields, named, *notes, action=action)
