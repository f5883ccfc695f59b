"""An exploit of the campaign: briefed, saved as it is played, and counted toward the ending."""

import time
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from math import inf

import msgspec

from game.audio.cues import Ui
from game.host.protocol import Frame
from game.saves.model import Save
from game.saves.progress import cleared, progress, uncleared, with_clear, with_intel, with_progress
from game.screens import routes
from game.screens.app import App
from game.screens.dialogue import Briefing
from game.screens.play import Play
from game.screens.result import Result, ghost_of, result_of
from game.screens.tally import Tally
from game.sim.attempt import SavedAttempt
from game.sim.events import Event, Happened
from game.sim.snapshot import StaleSnapshotError
from game.ui.menu import Item

AUTOSAVE = 10.0  # seconds of play; pausing, looking away and checkpoints save too
GETTING_READY = 1.0  # seconds for which an attempt resumed from its address holds still
RECALL, RECALL_AT_REST = 0.001, 0.008  # seconds of each frame spent on a resumed attempt's past


def begin_mission(app: App, level: str, brief: bool) -> None:
    app.close_all()  # first, so that an attempt at this very exploit is saved before it is read
    app.profile.slot().refresh()
    mission = Mission(app, level)
    app.go(mission)
    done = progress(app.save, level)
    if mission.resume():
        mission.waiting = inf if brief else GETTING_READY
    elif brief and not (done.briefed or done.marks):
        mission.change(lambda save: with_progress(save, level, briefed=True))
        mission.brief()


class Mission(Play):
    def __init__(self, app: App, level: str) -> None:
        super().__init__(app, app.catalogue.stage(level), level)
        self._exploit = app.catalogue.exploits[level]
        self._slot = app.profile.slot()
        self._before = progress(self._slot.value, level)
        self._debriefed = "clear" in self._before.marks
        self._saved = self._moment()
        self._unsaved_for = 0.0
        self._touched = False  # an attempt that nobody has played is not worth resuming
        self._race_best()
        self.banner.show(self.stage.title, f"Exploit {level}")
        app.director.ui(Ui.START)
        app.host.announce(f"{level}, {self.stage.title}")

    def change(self, edit: Callable[[Save], Save]) -> bool:
        return self._slot.change(edit)

    def brief(self) -> None:
        if self._exploit.briefing:
            self.app.push(Briefing(self.app, self._exploit.briefing))

    def resume(self) -> bool:
        if not self._before.attempt:
            return False
        try:
            self.attempt.resume(msgspec.msgpack.decode(self._before.attempt, type=SavedAttempt))
        except (msgspec.DecodeError, StaleSnapshotError, zlib.error):
            self.attempt.restart()
            self.app.notify("This exploit has changed since you left it, so it starts over.")
            self.change(lambda save: with_progress(save, self.level, attempt=b""))
            return False
        self._saved, self._touched = self._moment(), True
        self.scene.cut(self.world)
        self.banner.show(self.stage.title, "Where you left off. Move to go on.", seconds=5)
        return True

    def update(self, frame: Frame) -> None:
        self._touched |= any(action != "pause" for action in self.app.controls.pressed)
        super().update(frame)
        self._touched |= bool(self.world.status.buttons or self.world.status.hacks)
        self._recall()
        self._unsaved_for += frame.seconds
        if self._unsaved_for > AUTOSAVE:
            self._autosave()

    def notice(self, event: Event) -> None:
        if event.what is Happened.INTEL:
            number = self.world.intel_rows.index(event.row)
            self.change(lambda save: with_intel(save, self.level, [number]))
        elif event.what is Happened.CHECKPOINT:
            self._autosave()
        elif event.what is Happened.CLEAR:
            self._record(result_of(self.attempt))

    def pause(self) -> None:
        self._autosave()
        super().pause()

    def leave(self) -> None:
        self._autosave()

    def documents(self) -> list[tuple[str, str | None]]:
        return list(self.app.catalogue.found(self._slot.value))

    def pause_rows(self) -> Sequence[Item]:
        app = self.app
        rows = [Item("Save", self._save_now)]
        if self._exploit.briefing:
            rows.append(Item("Briefing", self._brief_again))
        rows.append(Item("Remix", partial(routes.edit, app, self.stage)))
        lift = Item("Back to the lift", partial(routes.lift, app, self.level))
        return [*rows, lift, Item("Quit to title", partial(routes.title, app))]

    def finish(self, result: Result) -> None:
        self.app.push(Tally(self.app, self.stage, result, self._before.best, self._tally_rows))

    def _recall(self) -> None:
        at_rest = self.waiting or self.app.controls.held("rollback")
        deadline = time.perf_counter() + (RECALL_AT_REST if at_rest else RECALL)
        while self.attempt.recalling:
            self.attempt.recall()
            if time.perf_counter() > deadline:
                break

    def _moment(self) -> tuple[int, int]:
        return self.world.status.tick, self.attempt.elapsed

    def _autosave(self) -> None:
        self._unsaved_for = 0.0
        if self._touched and self._saved != self._moment() and not self.attempt.cleared:
            self._save()

    def _save(self) -> bool:
        self._saved = self._moment()
        data = msgspec.msgpack.encode(self.attempt.save())
        return self.change(lambda save: with_progress(save, self.level, attempt=data))

    def _save_now(self) -> None:
        if self._save():
            self.app.host.storage.persist()
            self.app.director.ui(Ui.SAVED)
            self.app.notify(f"Saved to slot {self.app.profile.slot_number}")
        else:
            self.app.notify("That could not be saved.", warning=True)

    def _record(self, result: Result) -> None:
        self._before = progress(self._slot.value, self.level)
        best, level = result.best, self.level
        self.change(lambda save: with_clear(save, level, best, result.marks, result.deaths))
        self.app.host.storage.persist()
        self._race_best()

    def _race_best(self) -> None:
        ghost = ghost_of(progress(self._slot.value, self.level).best)
        self.ghosts = [ghost] if ghost else []

    def _brief_again(self) -> None:
        self.app.pop()
        self.brief()

    def _retry(self) -> None:
        self.app.pop()
        self.restart()
        self._touched = False

    def _tally_rows(self) -> list[Item]:
        app, order = self.app, self.app.catalogue.order
        ahead = order[order.index(self.level) + 1 :]
        following = next(iter(uncleared(self._slot.value, ahead)), "")
        lift = partial(routes.lift, app, following or self.level)
        rows = [Item("Retry", self._retry), Item("Back to the lift", partial(self._debrief, lift))]
        if not ahead:
            return [Item("Continue", partial(self._debrief, partial(routes.ending, app))), *rows]
        if following and not cleared(self._slot.value, ahead[0]):
            onward = partial(self._debrief, partial(routes.exploit, app, following))
            return [Item("Next exploit", onward, following), *rows]
        return rows[::-1]

    def _debrief(self, then: Callable[[], object]) -> None:
        if self._exploit.debriefing and not self._debriefed:
            self.app.push(Briefing(self.app, self._exploit.debriefing, then))
        else:
            then()
