"""The share dialog: a link, and every other way to hand a level or a pack over."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Surface

from game.app.app import App
from game.editor.model.selection import Clipboard
from game.editor.share import card
from game.formats.errors import StageError
from game.formats.fields import as_time
from game.formats.link import CHAT_LIMIT, share_url
from game.formats.link.packs import pack_url
from game.formats.model import Stage
from game.formats.pack import Pack, levels_numbered, write_pack
from game.formats.reader import write_stage
from game.formats.run import Run
from game.host.dialog import Action, Copyable, Dialog, Download, Item, Picture, Text
from game.host.events import Answer

NO_RUN = "No ghost yet. Clear the level from its start, and the link will carry your run as proof."
SEND_THE_CODE = "Send the code or the file instead: either opens in any copy of the game."
_OWN = r"localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]"
_NEARBY = (
    r"(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))"
    r"(\.\d+){2}|\[f[cde][^]]*\]|[^.\[]+|.*\.(local|lan|internal|home\.arpa|test)"
)


class Offer(NamedTuple):
    """A level or a pack, as the dialog needs it."""

    noun: str
    title: str
    file: bytes
    link: Callable[[str, bool], str]  # from the game's address, and whether with runs
    words: str  # about its ghosts
    card: Callable[[], Surface]


def share(app: App, stage: Stage, run: Run | None, *, checked: bool = False) -> None:
    def link(address: str, with_run: bool) -> str:
        return share_url(address, stage, run if with_run else None)

    ghost = f"It carries a run of {as_time(run.ticks)}, to race as a ghost." if run else NO_RUN
    ghost += " It needs two players, and its link says so." * (stage.players > 1)
    picture = partial(card.card, stage, run, checked=checked)
    _show(app, Offer("level", stage.title, write_stage(stage, run), link, ghost, picture))


def share_pack(app: App, pack: Pack) -> None:
    def link(address: str, with_runs: bool) -> str:
        return pack_url(address, pack if with_runs else pack.without_runs())

    bare = [number for number, level in enumerate(pack.levels, 1) if not level.run]
    ghosts = "Every level carries a run, to race as a ghost."
    if bare:
        which = levels_numbered(bare)
        ghosts = f"No ghost for {which}. A level that you clear in the editor carries your run."
    _show(
        app,
        Offer("pack", pack.title, write_pack(pack), link, ghosts, partial(card.pack_card, pack)),
    )


def _show(app: App, offer: Offer) -> None:
    address = app.host.share_address.partition("#")[0]
    file = Download("Download the file", file_name(offer.title, "json"), offer.file)
    try:
        url = offer.link(address, True)
    except StageError as error:
        refusal = Text(f"A link to this {offer.noun} would not open: {error}", warning=True)
        app.ask(Dialog("share", "Not ready to share", (refusal, file)))
        return
    code = url.rpartition("=")[2]
    Clipboard.known.add(code)
    items: list[Item] = []
    if why := out_of_reach(address):
        items += Text(f"{why} {SEND_THE_CODE}", warning=True), Copyable("Code", code, True), file
    if address:
        items.append(Copyable(f"Link: {len(url):,} characters", url, share=True))
    if len(url) > CHAT_LIMIT:
        items += _too_long(offer.link(address, False))
        items += [file] * (not why)
    picture = pygame.transform.scale_by(offer.card(), 2)
    items += Text(offer.words), _picture("Picture card", picture, file_name(offer.title, "png"))
    items += [file] * (file not in items)
    actions = [Action("", "Close")]
    if address:
        actions += Action("qr", "QR code"), Action("embed", "Embed")

    def more(answer: Answer) -> None:
        if answer.action == "qr":
            title, extra = "Scan to play", _qr(url, offer.link(address, False), offer.noun)
        else:
            title, extra = "Put it on a page", _embed(address, code)
        warning = (Text(why, warning=True),) if why else ()
        dialog = Dialog(answer.action, title, (*extra, *warning), (Action("back", "Back"),))
        app.ask(dialog, lambda _: app.ask(main, more))

    main = Dialog("share", f"Share “{offer.title}”", tuple(items), tuple(actions))
    app.ask(main, more)


def out_of_reach(address: str) -> str:
    """Why others cannot open a link to it, or "" if they can."""
    found = re.match(r"https?://(?:[^/@]*@)?(\[[^]]*\]|[^/:?#]+)", address.lower())
    if found is None:
        return "This copy of the game has no web address, so it cannot make a link for others."
    if re.fullmatch(_OWN, found[1]):
        return f"This game runs at {found[1]}, so its links open only on this computer."
    if re.fullmatch(_NEARBY, found[1]):
        return f"This game runs at {found[1]}, so its links open only on this network."
    return ""


def file_name(title: str, extension: str) -> str:
    words = re.findall(r"[^\W_]+", title.lower())
    return f"{'-'.join(words) or 'level'}.{extension}"


def _too_long(bare_url: str) -> list[Item]:
    warning = f"Some chats, such as Discord, take only {CHAT_LIMIT:,} characters."
    if len(bare_url) > CHAT_LIMIT:
        return [Text(f"{warning} Send the file there.", warning=True)]
    shorter = Copyable(f"Without the run: {len(bare_url):,} characters", bare_url, share=True)
    return [Text(f"{warning} Send this link or the file there.", warning=True), shorter]


def _qr(url: str, bare_url: str, noun: str) -> list[Item]:
    for text, label in (url, "QR code"), (bare_url, "QR code, without the run"):
        if code := card.qr_code(text):
            return [_picture(label, code)]
    return [Text(f"This {noun} is more than a QR code can hold. Send the link or the file.", True)]


def _embed(address: str, code: str) -> list[Item]:
    page = "".join(f"%{ord(c):02X}" if c in "\"'<>& " else c for c in address.partition("?")[0])
    folder = page[: page.rfind("/") + 1]
    script = f'<script src="{folder}embed.js"></script>'
    element = f'{script}\n<null-route level="{code}"></null-route>'
    frame = (
        f'<iframe src="{page}#level={code}" title="Null Route"'
        ' style="width: 100%; aspect-ratio: 16/9; min-height: min(85vh, 900px - 100vw); border: 0"'
        ' allow="autoplay; fullscreen; gamepad"></iframe>'
    )
    return [Copyable("Embed code", element), Copyable("Where scripts are not allowed", frame)]


def _picture(label: str, surface: Surface, filename: str = "") -> Picture:
    return Picture(label, *surface.size, pygame.image.tobytes(surface, "RGBA"), filename)
