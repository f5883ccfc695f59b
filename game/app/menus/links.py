"""Shared levels: a box to paste a link into, and those played before."""

from collections.abc import Iterator
from functools import partial

from game.app.app import App
from game.app.menus.submenu import submenu
from game.formats.fields import as_time
from game.host.dialog import Action, Dialog, OpenFile, TextField
from game.ui.menu import Item


def show_links(app: App) -> None:
    submenu(app, "links", "Shared levels", lambda app: (link_row(app), *played_rows(app)))


def _play(app: App, text: str) -> None:
    app.open(app.catalogue.identify(text))


def link_row(app: App) -> Item:
    items = TextField("code", "Link or code", multiline=True), OpenFile("Open a file")
    actions = Action("play", "Play"), Action("", "Cancel")
    dialog = Dialog("paste", "Play a shared level", items, actions)
    ask = partial(app.ask, dialog, lambda answer: _play(app, answer.values["code"]))
    note = "You can also paste a link, or drop a level, a pack or a map, anywhere in the game."
    return Item("Open a link, code or file", ask, note=note)


def played_rows(app: App) -> Iterator[Item]:
    for link in (link for link in app.profile.links.value.links if link.code and not link.in_pack):
        bests = (link.best, ""), (link.together, "2P ")
        times = (f"{by}{as_time(one.ticks)}{'*' * one.assisted}" for one, by in bests if one)
        best = ", ".join(times) or ("{}/{}".format(*link.levels) if link.levels else "—")
        play = partial(_play, app, link.code)
        yield Item(link.title, play, best, link.author and f"By {link.author}")
