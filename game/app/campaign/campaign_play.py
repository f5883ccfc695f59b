"""A level of the campaign: briefed, saved as it is played, and counted toward the ending."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf

from msgspec.structs import replace
from pygame import Surface

from game.app.app import App
from game.app.backups import AT_RISK, backup_offer
from game.app.campaign.layouts import is_earlier, layout_to_play
from game.app.campaign.onward import onward_rows
from game.app.campaign.par_ghost import Par
from game.app.campaign.scenes import tell_untold
from game.app.catalogue import ROLES
from game.app.play.autosave import Autosave, Edit
from game.app.play.play import Play
from game.app.play.result import Result, figures_of, ghost_of, result_of
from game.app.play.tally import Tally
from game.app.routes import ToEditor, ToLevel, ToLevelSelect
from game.audio.cues import Ui
from game.engine.events import Event, Happened
from game.engine.ways import ways_taken
from game.formats.run import Run, fingerprint
from game.host.protocol import Frame
from game.saves.intel import papers
from game.saves.model import Progress, Save
from game.saves.progress import (
    progress,
    with_clear,
    with_feats,
    with_intel,
    with_level,
    with_progress,
)
from game.ui.menu import Item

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


class CampaignPlay(Play):
    def __init__(self, app: App, level: str) -> None:
        self._listing = app.catalogue.levels[level]
        app.profile.slot().refresh()
        # An address can lead to any level. One not yet reached must not become the story so far.
        self.guest = not app.catalogue.is_open(app.save, level)
        self._slot = app.profile.guest if self.guest else app.profile.slot()
        self._slot.refresh()
        left = progress(self._slot.value, level).attempt
        super().__init__(app, layout_to_play(app.catalogue, level, left), level)
        self.briefing = self._listing.briefing or self.briefing
        self._papers = papers(self.stage)
        self._game = ((self._slot.trouble and self._slot.last_good()) or self._slot.value).game
        self._before = self._progress(self._slot.value)
        self._found: list[str] = []  # the names of the ways that the last clear was first to find
        self.autosave = Autosave(app, self.attempt, self._store_attempt)
        self._par = Par(app.catalogue, level, self.attempt)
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
        if not self.autosave.resume(self._before.attempt):
            return False
        self.scene.cut(self.world)
        self.show_waiting()
        return True

    def tend(self, frame: Frame) -> None:
        if self._slot.value.game != self._game and not self._slot.trouble:
            self.app.open("title")
            news = "Another tab has erased or replaced this slot. To go on, bring it back in Saves."
            self.app.notify(news, warning=True)

    def update(self, frame: Frame) -> None:
        super().update(frame)
        self.autosave.update(frame.seconds)
        racing = self.app.settings.ghosts and self.scene.frame
        self.pacer = self._par.pace(self._slot.value) if racing else None

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        if self.pacer and self._par.ghost and self.scene.frame:
            self._par.ghost.draw_name(self.scene.frame)

    def runs_to_watch(self) -> Mapping[str, Run | None]:
        return {"the par run": self._par.earned_run(self._slot.value)}

    def notice(self, event: Event) -> None:
        if event.what is Happened.INTEL:
            paper = self._papers[self.world.intel_rows.index(event.row)]
            self.change(lambda save: with_intel(save, self.level, paper.keys))
        elif event.what is Happened.CHECKPOINT:
            self.autosave.save_soon()
        elif event.what is Happened.CLEAR:
            self._record(result_of(self.attempt))

    def line_up(self) -> None:
        self.ghosts = figures_of(ghost_of(self._progress(self._slot.value).best_for(self.players)))

    def pause(self) -> None:
        self.autosave.save_if_played()
        self.app.patiently(super().pause)  # its menu asks every level for its Intel

    def leave(self) -> None:
        self.autosave.save_if_played()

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
            *first, last = onward_rows(self.app, self._slot, self.level, Item("Retry", self._retry))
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
        return is_earlier(self.app.catalogue, self.level, self.stage)

    def _progress(self, save: Save) -> Progress:
        return self.app.catalogue.progress(save, self.level, self.stage)

    def _start_afresh(self) -> None:
        self.autosave.discard()
        self.app.open(ToLevel(self.level))

    def _store_attempt(self, edit: Edit) -> bool:
        level = self.level
        return self.change(
            lambda save: with_progress(save, level, attempt=edit(progress(save, level).attempt))
        )

    def _save_now(self) -> None:
        if self.autosave.save():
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
            save = with_level(save, level, self._progress(save))
            save = with_clear(save, level, best, result.marks, result.deaths)
            triggers = (way.trigger for way in ways)
            return with_feats(save, level, result.trinkets[0], result.hacks, triggers)

        self.change(edit)
        self.app.host.storage.persist()
        self.line_up()

    def _retry(self) -> None:
        if self._on_earlier_layout:
            self._start_afresh()
        else:
            self.play_again()
            self.autosave.start_over()
