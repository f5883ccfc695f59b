"""A level from a link, a file or an embedding page. It leaves the campaign's saves alone."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import inf

from pygame import Surface

from game.app.app import App
from game.app.play.autosave import Autosave
from game.app.play.medals import best_time
from game.app.play.play import Play
from game.app.play.result import Result, figures_of, ghost_of, result_of
from game.app.play.tally import Tally
from game.app.routes import ToEditor, ToSharing
from game.app.shared.logbook import Log, Logbook
from game.assets import palette as ink
from game.engine.events import Event, Happened
from game.engine.replay import RunCheck
from game.formats.fields import SECOND, as_lead
from game.formats.reader import Opened
from game.formats.run import Run
from game.host.events import Command
from game.host.protocol import Frame, Plain
from game.render import font
from game.saves.model import Best
from game.ui.menu import Item


class SharedPlay(Play):
    in_pack = False

    def __init__(self, app: App, opened: Opened, level: str = "", code: str = "") -> None:
        """`level` is a campaign id, if it has one, and `code` the link that it came from."""
        super().__init__(app, opened.stage, level or "shared")
        self._opened, self._code, self._is_shared = opened, code, not level
        self._logbook: Log | None = None
        self._autosave: Autosave | None = None
        self._given = self._check_of(opened.run)
        self._earlier: RunCheck | None = None  # from an earlier link, should the given one fail
        self._own: RunCheck | None = None  # the player's best
        self._bests: dict[int, Best | None] = {}  # by the number of players
        self._beaten: Best | None = None
        self._frame_is_spent = self._briefed = False
        author = f"by {self.stage.author}" if self.stage.author else ""
        self.banner.show(self.stage.title, author)
        needs = ". It needs two players" * (self.stage.players > self.players)
        app.host.announce(f"{self.stage.title} {author}{needs}")
        self._start()
        if opened.notes:
            app.notify(f"Opened, but {'; '.join(opened.notes)}.", warning=True)

    def obey(self, command: Command) -> None:
        if command.name == "restart":
            self.play_again()
        elif command.name == "resume" and not self.attempt.cleared:
            self.app.return_to(self)
        elif command.name == "pause" and self.app.top is self and not self.attempt.cleared:
            self.pause()

    def details(self) -> Mapping[str, Plain]:
        """What an embedding page is told of the level."""
        return {"level": self.level}

    def enter(self) -> None:
        super().enter()
        if self._is_shared and not self.app.host.embedded and not self._logbook:
            self._look_up()
        if not self._briefed:
            self._briefed = True
            self.brief(seen=any(self._bests.values()))

    def pause(self) -> None:
        self._keep_attempt()
        super().pause()

    def leave(self) -> None:
        self._keep_attempt()
        super().leave()

    def tend(self, frame: Frame) -> None:
        # The level is shown first, and the checks follow.
        check = self._pending if self.scene.frame else None
        if check and check.work():
            self._conclude(check)
        self._frame_is_spent = bool(check and check.overran)

    def update(self, frame: Frame) -> None:
        super().update(frame._replace(seconds=0) if self._frame_is_spent else frame)
        if self._autosave:
            self._autosave.update(frame.seconds)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        at = 4, surface.height - 3
        if rival := self._rival:
            text = f"✓ clear-checked {best_time(rival.run)}{' by two' * (rival.run.players > 1)}"
            font.draw(surface, text, at, ink.LIME, anchor="bottomleft", outline=True)
        elif (check := self._pending) and check is not self._own:
            text = f"Checking its run: {check.percent}%"
            font.draw(surface, text, at, ink.SILVER, anchor="bottomleft", outline=True)
        if self.waiting and not (self.world.building or self.world.status.played):
            at = surface.width - 4, surface.height - 3
            font.draw(surface, "Move to start", at, ink.MIST, anchor="bottomright", outline=True)

    def state(self) -> Mapping[str, Plain]:
        return {**super().state(), "verified": bool(self._rival), "checking": bool(self._pending)}

    def restart(self) -> None:
        super().restart()
        self._start()

    def notice(self, event: Event) -> None:
        if event.what is Happened.CHECKPOINT:
            self._keep_attempt()
        elif event.what is Happened.CLEAR:
            self._record(result_of(self.attempt))

    def finish(self, result: Result) -> None:
        verdict = ""
        if (rival := self._rival) and rival.run.players == result.players:
            verdict = as_lead(rival.run.ticks - result.ticks, "the ghost")
            verdict += ", assisted" * result.assisted
        *rows, last = self.tally_rows()
        rows += *self.watch_rows(), last
        self.app.push(Tally(self.app, self.stage, result, self._beaten, lambda: rows, verdict))

    def tally_rows(self) -> list[Item]:
        return [Item("Play again", self.play_again), *self.pause_rows()]

    def runs_to_watch(self) -> Mapping[str, Run | None]:
        rival = self._rival.run if self._rival else None
        own = _unrefuted(self._own)
        return {"the ghost's run": rival, "your best run": own if own != rival else None}

    def pause_rows(self) -> Sequence[Item]:
        app, host = self.app, self.app.host
        if host.embedded:
            return [Item("Play the full game", partial(host.open_link, host.share_address))]
        label = "Send a challenge" if _unrefuted(self._own) else "Share"
        return [
            Item(label, lambda: app.open(ToSharing(self.stage, self._run_to_pass_on()))),
            Item("Remix", lambda: app.open(ToEditor(self.stage, self._run_to_pass_on()))),
            Item("Quit to title", partial(app.open, "title")),
        ]

    @property
    def _rival(self) -> RunCheck | None:
        return next((one for one in (self._given, self._earlier) if one and one.track), None)

    @property
    def _pending(self) -> RunCheck | None:
        checks = (self._own,) if self._rival else (self._given, self._earlier, self._own)
        return next((one for one in checks if one and one.verdict == "checking"), None)

    def _run_to_pass_on(self) -> Run | None:
        """Whoever gets it checks it again, so it need not wait for the verdict here."""
        return _unrefuted(self._own, self._rival, self._given, self._earlier)

    def _check_of(self, run: Run | None) -> RunCheck | None:
        return RunCheck(self.stage, run) if run else None

    def _start(self) -> None:
        """A race starts when the player does."""
        self.waiting = inf if self._is_shared else 0.0
        self.app.host.report("start", {**self.details(), "title": self.stage.title})

    def open_log(self) -> Log:
        return Logbook(self.app, self._opened, self._code, self.in_pack)

    def _look_up(self) -> None:
        self._logbook = logbook = self.open_log()
        self._earlier = self._check_of(logbook.earlier_run)
        self._own = self._check_of(logbook.entry.run or logbook.entry.together_run)
        self._bests = {players: logbook.entry.record(players)[0] for players in (1, 2)}
        self.line_up()
        self._autosave = Autosave(self.app, self.attempt, logbook.store_attempt)
        if self._autosave.resume(logbook.left):
            self._briefed = True
            self.scene.cut(self.world)
            self.show_waiting()

    def _keep_attempt(self) -> None:
        if not self._autosave:
            return
        if self.attempt.dead and self.world.building:  # a lost mission is over
            self._autosave.discard()
        else:
            self._autosave.save_if_played()

    def _record(self, result: Result) -> None:
        self._beaten = self._bests.get(result.players)
        if result.best.beats(self._beaten):
            self._bests[result.players], proof = result.best, self.attempt.proof()
            self._own = self._check_of(proof) or self._own
            if self._logbook:
                self._logbook.record(result.players, result.best, proof)
            self.line_up()
        if self._logbook and (self.in_pack or self.world.building):
            self._logbook.earn(result.marks)
        if self._autosave:
            self._autosave.discard()
        figures = {"seconds": result.ticks / SECOND, "ticks": result.ticks, "deaths": result.deaths}
        marks: dict[str, Plain] = {"marks": result.marks, "assisted": result.assisted}
        self.app.host.report("clear", {**self.details(), **figures, **marks})

    def _conclude(self, check: RunCheck) -> None:
        if check is self._rival:
            self.line_up()
            self.app.host.announce(f"Clear-checked. The time to beat is {best_time(check.run)}.")
            if self._logbook and check is self._given:
                self._logbook.prefer_given_run()
        elif check is self._given:
            self.app.notify(f"The run that came with it {check.trouble}, so it gives no ghost.")

    def line_up(self) -> None:
        rival = self._rival.track if self._rival else None
        self.ghosts = figures_of(rival, ghost_of(self._bests.get(self.players)))


def _unrefuted(*checks: RunCheck | None) -> Run | None:
    """The first run that has not been seen to fail."""
    return next((check.run for check in checks if check and check.verdict != "failed"), None)
