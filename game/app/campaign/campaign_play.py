"""A level of the campaign: briefed, saved as it is played, and counted toward the ending."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from math import inf

import msgspec
from msgspec.structs import replace
from pygame import Surface

from game.app.app import App
from game.app.backups import AT_RISK, backup_offer
from game.app.campaign.ending import show_ending
from game.app.campaign.par_ghost import ParGhost, par_run
from game.app.campaign.scenes import tell_untold
from game.app.catalogue import ROLES, Catalogue, label_of
from game.app.play.play import Play
from game.app.play.result import Result, figures_of, ghost_of, result_of
from game.app.play.tally import Tally
from game.app.routes import ToEditor, ToLevel, ToLevelSelect
from game.audio.cues import Ui
from game.engine.attempt import UNUSABLE, SavedAttempt
from game.engine.events import Event, Happened
from game.engine.ways import ways_taken
from game.formats.campaign import load_earlier
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.run import Run, belongs_to, fingerprint
from game.host.protocol import Frame
from game.parts import NotHereYet
from game.saves.intel import papers
from game.saves.model import Progress, Save
from game.saves.progress import (
    amended,
    cleared,
    progress,
    uncleared,
    with_clear,
    with_feats,
    with_intel,
    with_progress,
)
from game.ui.menu import Item

AUTOSAVE = 10.0  # seconds of play; pausing, looking away and checkpoints save too
GETTING_READY = 1.0  # seconds for which an attempt resumed from its address holds still


def begin_level(app: App, level: str, brief: bool) -> None:
    app.close_all()  # first, so that an attempt at this very level is saved before it is read
    play = CampaignPlay(app, level)
    # A reload leads back here if the title would not, and never to some earlier level.
    app.host.set_fragment(f"play={level}" if play.guest or not brief else "")
    app.go(play)
    if play.resume():
        play.waiting = inf if brief else GETTING_READY
        if not brief:
            play.banner.show(play.stage.title, "Where you left off. Get ready!")
    elif brief:
        tell_untold(app, app.profile.slot(), play.brief_once)


def _layout_to_play(catalogue: Catalogue, level: str, left: bytes) -> Stage:
    """Today's, unless an attempt was left on the earlier one."""
    today = catalogue.stage(level)
    with suppress(*UNUSABLE):
        stored = msgspec.msgpack.decode(left, type=SavedAttempt).present.stage
        earlier = None if belongs_to(stored, today) else load_earlier(level, catalogue.folder)
        if earlier and belongs_to(stored, earlier):
            return earlier
    return today


class CampaignPlay(Play):
    def __init__(self, app: App, level: str) -> None:
        self._listing = app.catalogue.levels[level]
        app.profile.slot().refresh()
        # An address can lead to any level. One not yet reached must not become the story so far.
        self.guest = not app.catalogue.is_open(app.save, level)
        self._slot = app.profile.guest if self.guest else app.profile.slot()
        self._slot.refresh()
        left = progress(self._slot.value, level).attempt
        super().__init__(app, _layout_to_play(app.catalogue, level, left), level)
        self.briefing = self._listing.briefing or self.briefing
        self._papers = papers(self.stage)
        self._game = ((self._slot.trouble and self._slot.last_good()) or self._slot.value).game
        self._before = self._progress(self._slot.value)
        self._found: list[str] = []  # the names of the ways that the last clear was first to find
        self._known = {hash(self._before.attempt)}  # the attempts that this tab read or wrote
        self._saved = self._moment()
        self._unsaved_for = 0.0
        self._touched = False  # an attempt that nobody has played is not worth resuming
        self._par_ghost: ParGhost | None = None
        self.line_up()
        self.banner.show(self.stage.title, ROLES.get(self._listing.role, f"Level {level}"))
        app.director.ui(Ui.START)
        app.host.announce(f"{level}, {self.stage.title}")

    def change(self, edit: Callable[[Save], Save]) -> bool:
        profile, upgraded = self.app.profile, self.app.catalogue.upgraded
        return profile.change_game(self._slot, self._game, lambda save: edit(upgraded(save)))

    def brief_once(self) -> None:
        if not (self._before.briefed or self._before.marks):
            self.change(lambda save: with_progress(save, self.level, briefed=True))
            self.brief(seen=False)

    def resume(self) -> bool:
        if not self._before.attempt:
            return False
        try:
            self.attempt.resume(msgspec.msgpack.decode(self._before.attempt, type=SavedAttempt))
        except UNUSABLE:
            self.app.notify("This level has changed since you left it, so it starts over.")
            self.change(lambda save: with_progress(save, self.level, attempt=b""))
            return False
        self._saved, self._touched = self._moment(), True
        self.scene.cut(self.world)
        self.show_waiting()
        return True

    def tend(self, frame: Frame) -> None:
        if self._slot.value.game != self._game and not self._slot.trouble:
            self.app.open("title")
            news = "Another tab has erased or replaced this slot. To go on, bring it back in Saves."
            self.app.notify(news, warning=True)

    def update(self, frame: Frame) -> None:
        self._touched |= any(action != "pause" for action in self.app.controls.pressed)
        super().update(frame)
        self._touched |= bool(self.world.buttons.any() or self.world.status.hacks)
        self._pace()
        self._unsaved_for += frame.seconds
        if self._unsaved_for > AUTOSAVE:
            self._autosave()

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        if self.pacer and self._par_ghost and self.scene.frame:
            self._par_ghost.draw_name(self.scene.frame)

    def runs_to_watch(self) -> Mapping[str, Run | None]:
        return {"the par run": self._earned_par_run()}

    def notice(self, event: Event) -> None:
        if event.what is Happened.INTEL:
            paper = self._papers[self.world.intel_rows.index(event.row)]
            self.change(lambda save: with_intel(save, self.level, paper.keys))
        elif event.what is Happened.CHECKPOINT:
            self._autosave()
        elif event.what is Happened.CLEAR:
            self._record(result_of(self.attempt))

    def line_up(self) -> None:
        self.ghosts = figures_of(ghost_of(self._progress(self._slot.value).best_for(self.players)))

    def pause(self) -> None:
        self._autosave()
        self.app.patiently(super().pause)  # its menu asks every level for its Intel

    def leave(self) -> None:
        self._autosave()

    def documents(self) -> list[tuple[str, str | None]]:
        return list(self.app.catalogue.found(self._slot.value))

    def pause_rows(self) -> Sequence[Item]:
        app = self.app
        rows = [Item("Save", self._save_now)]
        if self._on_earlier_layout:
            rows.append(Item("Start the new layout", self._start_afresh))
        rows.append(Item("Remix", partial(app.open, ToEditor(self.stage))))
        if not self.guest:
            rows.append(Item("Back to the lift", partial(app.open, ToLevelSelect(self.level))))
        return [*rows, Item("Quit to title", partial(app.open, "title"))]

    def finish(self, result: Result) -> None:
        def rows() -> list[Item]:
            *first, last = self._tally_rows()
            return [*first, *self.watch_rows(), *backup_offer(self.app), last]

        first = sum(bool(done.marks) for done in self._slot.value.exploits.values()) == 1
        if first and not self._before.marks and backup_offer(self.app):
            self.app.notify(AT_RISK)
        verdict = f"New way found: {self._found[0]}" if self._found else ""
        self.app.push(
            Tally(
                self.app, self.stage, result, self._before.best_for(result.players), rows, verdict
            )
        )

    @property
    def _on_earlier_layout(self) -> bool:
        return self.stage is not self.app.catalogue.stage(self.level)

    @cached_property
    def _par_run(self) -> Run | None:
        with suppress(StageError):
            if not self._on_earlier_layout:
                return par_run(self.level, self.stage, self.app.catalogue.folder)
        return None

    def _earned_par_run(self) -> Run | None:
        """Only a clear shows it, so that nothing is spoilt."""
        with suppress(NotHereYet):
            if cleared(self._slot.value, self.level):
                return self._par_run
        return None

    def _pace(self) -> None:
        """A first clear is not the moment for the par ghost to turn up: the next attempt is."""
        wanted = self.app.settings.ghosts and self.scene.frame
        if (
            wanted
            and not (self._par_ghost or self.attempt.cleared)
            and (run := self._earned_par_run())
        ):
            self._par_ghost = ParGhost(self.stage, run)
        ghost = self._par_ghost if wanted else None
        self.pacer = (
            ghost.track if ghost and ghost.keep_ahead_of(self.world.status.played) else None
        )

    def _progress(self, save: Save) -> Progress:
        return self.app.catalogue.progress(save, self.level, self.stage)

    def _start_afresh(self) -> None:
        self._touched = False
        self.change(lambda save: with_progress(save, self.level, attempt=b""))
        self.app.open(ToLevel(self.level))

    def _moment(self) -> tuple[int, int]:
        return self.world.status.played, self.attempt.elapsed

    def _autosave(self) -> None:
        self._unsaved_for = 0.0
        if self._touched and self._saved != self._moment() and not self.attempt.cleared:
            self._save()

    def _save(self) -> bool:
        self._saved = self._moment()
        saved = self.attempt.save()

        def edit(save: Save) -> Save:
            self._keep_unknown(progress(save, self.level).attempt)
            data = msgspec.msgpack.encode(replace(saved, abandoned=self.attempt.abandoned))
            self._known.add(hash(data))
            return with_progress(save, self.level, attempt=data)

        return self.change(edit)

    def _keep_unknown(self, stored: bytes) -> None:
        if stored and hash(stored) not in self._known:
            self._known.add(hash(stored))
            with suppress(*UNUSABLE):
                self.attempt.keep(msgspec.msgpack.decode(stored, type=SavedAttempt))
                self.app.notify("Another tab's attempt is kept. Hold Rollback to reach it.")

    def _save_now(self) -> None:
        if self._save():
            self.app.host.storage.persist()
            self.app.director.ui(Ui.SAVED)
            where = "for this link" if self.guest else f"to slot {self.app.profile.slot_number}"
            self.app.notify(f"Saved {where}")
        else:
            self.app.notify("That could not be saved.", warning=True)

    def _record(self, result: Result) -> None:
        self._before = self._progress(self._slot.value)
        best, level = replace(result.best, layout=fingerprint(self.stage)), self.level
        ways = ways_taken(self._listing, self.world)
        self._found = [way.name for way in ways if way.trigger not in self._before.ways]

        def edit(save: Save) -> Save:
            done = self._progress(save)
            save = amended(
                save, level, best=done.best, earlier=done.earlier, together=done.together
            )
            save = with_clear(save, level, best, result.marks, result.deaths)
            triggers = (way.trigger for way in ways)
            return with_feats(save, level, result.trinkets[0], result.hacks, triggers)

        self.change(edit)
        self.app.host.storage.persist()
        self.line_up()

    def _retry(self) -> None:
        self.play_again()
        self._touched = False

    def _tally_rows(self) -> list[Item]:
        app, order, save = self.app, self.app.catalogue.order, self._slot.value

        def way(label: str, then: Callable[[], object], value: str = "") -> Item:
            return Item(label, partial(tell_untold, app, self._slot, then), value)

        ahead = [
            each for each in order[order.index(self.level) + 1 :] if each in app.catalogue.story
        ]
        following = next(iter(uncleared(save, ahead)), "")
        retry = Item("Retry", self._start_afresh if self._on_earlier_layout else self._retry)
        out = way("Back to the lift", partial(app.open, ToLevelSelect(following or self.level)))
        if self.guest:
            out = way("Quit to title", partial(app.open, "title"))
        if self._listing.role == "side":
            return [out, retry]
        if not ahead:
            return [way("Continue", partial(show_ending, app, self._slot)), retry, out]
        if following == ahead[0] and (self.guest or app.catalogue.is_open(save, following)):
            onward = partial(app.open, ToLevel(following))
            return [
                way("Next level", onward, label_of(app.catalogue.levels[following])),
                retry,
                out,
            ]
        return [out, retry]
