"""One pack: its levels in order with their briefings, and the drafts that could join them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from game.app.routes import ToPack
from game.assets import palette as ink
from game.audio.cues import Ui
from game.editor.canvas import figures
from game.editor.model.drafts import Entry, library
from game.editor.model.packs import Member, PackDraft, read_pack_draft, write_pack_draft
from game.editor.model.script import script_text
from game.editor.model.settings import AUTHOR, BRIEFING, TITLE, is_blank
from game.editor.open_level import Opener
from game.editor.panels.cards import HEIGHT, NARROWEST, Cards
from game.editor.panels.panel import Panel, grid
from game.editor.share.handover import Handover, maker, note_author
from game.editor.share.pack_contents import PackContents
from game.editor.share.sharing import share_pack
from game.editor.tools.typing_in import OK, ask_for
from game.editor.tools.workbench import Workbench
from game.formats.errors import StageError
from game.formats.fields import as_time
from game.formats.pack import MAX_LEVELS, UNTITLED, Pack, check_pack
from game.host.dialog import Action, Text
from game.host.events import StorageChanged
from game.host.protocol import Frame, Plain
from game.render import font
from game.ui import style
from game.ui.keypad import Keycap
from game.ui.sheet import question

ORDER, CHOOSE = "Order", "Choose"  # its pages
ROW = 44
PICTURE = 60  # pixels across
WORDY = 400  # pixels: a narrower row has its buttons below it
PACK_TITLE = TITLE._replace(path=("pack", "title"))
NO_DRAFTS = "You have no drafts yet. Make a level, or change an example, and it will be here."
BORROWED = "This began as somebody else's pack. Give your version its own name."


class PackPanel(Panel):
    name = "pack draft"

    def __init__(
        self, bench: Workbench, opener: Opener, handover: Handover, key: str, pack: PackDraft
    ) -> None:
        super().__init__(bench, "Pack")
        self._opener, self._handover, self._key, self._pack = opener, handover, key, pack
        self.page = ORDER if pack.members else CHOOSE
        self._cards, self._contents = Cards(), PackContents()
        self._entries: dict[str, Entry] = {}
        self._waiting: Callable[[Pack], object] | None = None  # for the runs to be checked
        self._catch_up()

    def update(self, frame: Frame) -> None:
        if any(isinstance(event, StorageChanged) for event in frame.events):
            self._catch_up()
        if self._contents.work(self._members):
            self.refresh()
        else:
            self._cards.may_paint = True
        if self._waiting and not self._checking:
            self._hand_over(self._waiting)
        else:
            super().update(frame)

    def state(self) -> Mapping[str, Plain]:
        titles = [entry.title for entry in self._members]
        pack: Plain = {"title": self._pack.title, "levels": titles, "checking": self._checking}
        return {**super().state(), "pack": pack}

    def head(self, row: Rect) -> Iterator[Keycap]:
        wordy, right, ready = row.width >= WORDY, row.right - 4, bool(self._pack.members)
        if self.page == CHOOSE:
            done = Rect(right - 60, row.top, 60, row.height)
            yield Keycap("Done", done, partial(self.turn_to, ORDER), label="Done", lit=ready)
            return
        for name, tip, act in (
            ("Share", "Get one link to all of these levels", self._share),
            ("Play", "Play the pack as others will", partial(self._when_checked, self._play)),
        ):
            width = font.width(name) + 30 if wordy else row.height
            box = Rect(right := right - width, row.top, width, row.height)
            icon = figures.button_icon(name.lower())
            yield Keycap(name, box, act if ready else None, icon, name * wordy, tip)
        box, icon = row.move_to(width=right - row.left), figures.button_icon("brush")
        yield Keycap("Name", box, self._ask_for_names, icon, self._pack.title, "Title and author")

    def draw_head(self, surface: Surface, row: Rect) -> None:
        if self.page == CHOOSE:
            count = len(self._pack.members)
            words = f"{count} chosen" if count else "Choose levels, in order"
            font.draw(surface, words, (row.left + 2, row.centery), anchor="midleft")

    def body(self, width: int) -> Iterator[Keycap]:
        return self._choices(width) if self.page == CHOOSE else self._rows(width)

    def draw_body(self, surface: Surface, left: int, top: int) -> None:
        if self.page == CHOOSE and not self._entries:
            box = Rect(left + 2, top + 4, self.box.width - 16, 60)
            font.draw_wrapped(surface, NO_DRAFTS, box, ink.SILVER)

    @property
    def _members(self) -> list[Entry]:
        found = (self._entries.get(member.draft) for member in self._pack.members)
        return [*filter(None, found)]

    @property
    def _checking(self) -> bool:
        return any(map(self._contents.is_pending, self._members))

    def _choices(self, width: int) -> Iterator[Keycap]:
        places = {member.draft: n for n, member in enumerate(self._pack.members, 1)}
        cards = zip(self._entries.values(), grid(width, NARROWEST, HEIGHT), strict=False)
        for number, (entry, box) in enumerate(cards, 1):
            place, press = places.get(entry.key, 0), partial(self._toggle, entry.key)
            face = partial(self._draw_choice, entry, place)
            yield Keycap(f"Draft {number}", box, press, lit=bool(place), face=face)

    def _rows(self, width: int) -> Iterator[Keycap]:
        members, wordy, top = self._pack.members, width >= WORDY, 0
        for number, member in enumerate(members, 1):
            entry, draft = self._entries.get(member.draft), member.draft
            earlier, later = (partial(self._move, draft, way) for way in (-1, 1))
            buttons = (
                ("Earlier", "up", earlier if number > 1 else None),
                ("Later", "down", later if number < len(members) else None),
                ("Briefing", "speech", partial(self._ask_for_briefing, member)),
                ("Take out", "close", partial(self._toggle, draft)),
            )
            across = self.pitch + 4 if wordy else width // len(buttons)
            card = Rect(0, top, width - wordy * across * len(buttons), ROW)
            press = partial(self._opener.resume, entry) if entry else None
            face = partial(self._draw_row, number, member, entry)
            yield Keycap(f"Level {number}", card, press, face=face)
            box = Rect(card.right, top, across, ROW)
            if not wordy:
                box = Rect(0, card.bottom - 1, across, self.pitch)
            for place, (name, icon, act) in enumerate(buttons):
                at = box.move(place * across, 0)
                yield Keycap(f"{name} {number}", at, act, figures.button_icon(icon), tip=name)
            top = box.bottom + 4 * (not wordy)
        add, plus = Rect(0, top, width, self.pitch), figures.button_icon("new")
        yield Keycap("Add levels", add, partial(self.turn_to, CHOOSE), plus, "Add levels")

    def _draw_choice(self, entry: Entry, place: int, surface: Surface, box: Rect) -> None:
        self._cards.draw(entry, [entry.title], surface, box)
        if place:
            badge = Rect(box.left + 5, box.top + 5, 30, 26)
            style.plate(surface, badge, ink.PINE, ink.LIME)
            font.draw(surface, str(place), badge.center, anchor="center", scale=2)

    def _draw_row(
        self, number: int, member: Member, entry: Entry | None, surface: Surface, box: Rect
    ) -> None:
        window = Rect(box.left + 3, box.top + 3, PICTURE, box.height - 6)
        self._cards.draw_picture(entry, surface, window)
        if not entry:
            proof = "Its draft has been deleted", ink.PINK
        elif self._contents.is_pending(entry):
            proof = "Checking its run…", ink.SILVER
        elif run := self._contents.run(entry):
            proof = f"✓ {as_time(run.ticks)} to beat", ink.LIME
        else:
            proof = "No ghost: open it and clear it", ink.AMBER
        briefing = " ".join(script_text(member.briefing).split()) or "No briefing"
        heading = f"{number}  {entry.title if entry else 'Gone'}", ink.WHITE
        for line, (text, colour) in enumerate((heading, proof, (briefing, ink.SILVER))):
            at = window.right + 5, box.top + 3 + line * font.LINE
            font.draw(surface, font.fit(text, box.right - at[0] - 3), at, colour)

    def _catch_up(self) -> None:
        """With what another tab may have stored."""
        storage = self.app.host.storage
        self._pack = read_pack_draft(storage, self._key) or self._pack
        self._entries = {entry.key: entry for entry in library(storage) if entry.envelope}
        self.refresh()

    def _keep(self, pack: PackDraft) -> None:
        self._pack, self._waiting = pack, None
        write_pack_draft(self.app.host.storage, self._key, pack)
        self.refresh()

    def _toggle(self, draft: str) -> None:
        pack = self._pack.toggled(draft)
        if len(pack.members) > MAX_LEVELS:
            self.bench.sound(Ui.DENIED)
            self.app.notify(f"A pack holds {MAX_LEVELS} levels at most.", warning=True)
        elif any(one.draft == draft and one.briefing for one in self._pack.members):
            answers = {"Keep it": None, "Take it out": partial(self._keep, pack)}
            question(self.app, "Take it out?", "Its draft stays, but its briefing goes.", answers)
        else:
            self.bench.sound(Ui.TOGGLE)
            self._keep(pack)

    def _move(self, draft: str, way: int) -> None:
        self.bench.sound(Ui.MOVE)
        self._keep(self._pack.moved(draft, way))
        order = [member.draft for member in self._pack.members]
        self.follow(f"{'Later' if way > 0 else 'Earlier'} {order.index(draft) + 1}")

    def _ask_for_briefing(self, member: Member) -> None:
        fields = {"value": (BRIEFING, script_text(member.briefing))}
        ask_for(
            self.app,
            "Before this level",
            fields,
            lambda briefing: self._keep(self._pack.briefed(member.draft, briefing)),
        )

    def _ask_for_names(self, ok: Action = OK, then: Callable[[], object] = lambda: None) -> None:
        def named(title: str, author: str) -> None:
            note_author(self.app, offered, author)
            title = UNTITLED if is_blank(title) else title
            self._keep(replace(self._pack, title=title, author=author, borrowed=False))
            then()

        pack = self._pack
        offered = maker(self.app) if pack.borrowed or not pack.author else pack.author
        fields = {"Title": (PACK_TITLE, pack.title), "Author": (AUTHOR, offered)}
        ask_for(self.app, "Name your pack", fields, named, *[Text(BORROWED)] * pack.borrowed, ok=ok)

    def _share(self) -> None:
        share = partial(self._when_checked, partial(share_pack, self.app))
        if self._pack.borrowed or self._pack.title == UNTITLED:
            self._ask_for_names(Action("share", "Share"), share)
        else:
            share()

    def _when_checked(self, then: Callable[[Pack], object]) -> None:
        self._waiting = then
        if self._checking:
            self.app.notify("Checking that the recorded runs clear their levels…")

    def _hand_over(self, then: Callable[[Pack], object]) -> None:
        self._waiting = None
        try:
            then(self._contents.pack(self._pack, self._entries))
        except StageError as error:
            self.bench.sound(Ui.DENIED)
            question(self.app, "The pack is not ready", str(error), {"OK": None})

    def _play(self, pack: Pack) -> None:
        check_pack(pack)
        self._handover.quit_to(ToPack(pack, self._key))
