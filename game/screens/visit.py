"""A level from a link, a file or an embedding page. It leaves the campaign's saves alone."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from pygame import Surface

from game.assets import palette as ink
from game.host.events import Command
from game.host.protocol import Frame, Plain
from game.saves.model import Best, PlayedLink
from game.saves.progress import played, with_link
from game.screens import routes
from game.screens.app import App
from game.screens.play import Play
from game.screens.result import Result, ghost_of, result_of
from game.screens.tally import Tally
from game.sim.events import Event, Happened
from game.sim.replay import Replay
from game.sim.track import Track
from game.stage.errors import StageError
from game.stage.fields import SECOND, as_time
from game.stage.link import encode
from game.stage.reader import Opened
from game.stage.run import Run, stage_hash
from game.ui.menu import Item
from game.view import font

SPARE = 0.005  # seconds of each frame spent checking the run that came with the level


class Visit(Play):
    def __init__(self, app: App, opened: Opened, level: str = "", code: str = "") -> None:
        """`level` is a campaign id, if it has one, and `code` the link that it came from."""
        super().__init__(app, opened.stage, level or "shared")
        self._code = code
        self._remembers = not app.host.embedded and not level
        self._unchecked = opened.run
        self._replay: Replay | None = None
        self._rival: Track | None = None
        self._rival_assisted = bool(opened.run and opened.run.assisted)
        self._hash = stage_hash(self.stage)
        known = played(app.profile.links.value, self._hash) if self._remembers else None
        self._best: Best | None = known.best if known else None
        self._best_run: Run | None = known.run if known else None
        self._beaten = self._best
        self._frames = 0
        self._line_up()
        author = f"by {self.stage.author}" if self.stage.author else ""
        self.banner.show(self.stage.title, author)
        app.host.announce(f"{self.stage.title} {author}")
        app.host.report("start", {"level": self.level, "title": self.stage.title})
        if opened.notes:
            app.notify(f"Opened, but {'; '.join(opened.notes)}.", warning=True)

    def obey(self, command: Command) -> None:
        app = self.app
        if command.name == "pause":
            if app.top is self and not self.attempt.cleared:
                self.pause()
        elif command.name == "restart" or not self.attempt.cleared:
            while app.top is not self:
                app.pop()
            if command.name == "restart":
                self.restart()

    def update(self, frame: Frame) -> None:
        self._frames += 1
        # The level opens first, and the rest follows.
        if self._frames == 2:
            self._remember()
        elif self._frames > 2 and self._unchecked:
            self._check(self._unchecked)
        super().update(frame)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        at = 4, surface.height - 3
        if self._rival:
            text = f"✓ clear-checked {self._rival_time()}"
            font.draw(surface, text, at, ink.LIME, anchor="bottomleft", outline=True)
        elif self._unchecked and self._replay:
            text = f"Checking its run: {100 * self._replay.world.status.tick // self._length}%"
            font.draw(surface, text, at, ink.SILVER, anchor="bottomleft", outline=True)

    def state(self) -> Mapping[str, Plain]:
        return {**super().state(), "verified": bool(self._rival), "checking": bool(self._unchecked)}

    def restart(self) -> None:
        super().restart()
        self.app.host.report("start", {"level": self.level, "title": self.stage.title})

    def notice(self, event: Event) -> None:
        if event.what is not Happened.CLEAR:
            return
        result = result_of(self.attempt)
        self._beaten = self._best
        if result.best.beats(self._best):
            self._best, self._best_run = result.best, self.attempt.proof() or self._best_run
            self._remember()
            self._line_up()
        figures = {"seconds": result.ticks / SECOND, "ticks": result.ticks, "deaths": result.deaths}
        marks: dict[str, Plain] = {"marks": result.marks, "assisted": result.assisted}
        self.app.host.report("clear", {"level": self.level, **figures, **marks})

    def finish(self, result: Result) -> None:
        verdict = ""
        if self._rival:
            lead = len(self._rival) - 1 - result.ticks
            side = "ahead of" if lead > 0 else "behind"
            verdict = f"{abs(lead) / SECOND:.2f} s {side} the ghost" if lead else "A dead heat"
            verdict += ", assisted" * result.assisted
        rows = [Item("Play again", partial(self.obey, Command("restart"))), *self.pause_rows()]
        self.app.push(Tally(self.app, self.stage, result, self._beaten, lambda: rows, verdict))

    def pause_rows(self) -> Sequence[Item]:
        app, host = self.app, self.app.host
        if host.embedded:
            return [Item("Play the full game", partial(host.open_link, host.share_address))]
        share = partial(app.workshop.share, app, self.stage, self._best_run)
        return [
            Item("Send a challenge" if self._best_run else "Share", share),
            Item("Remix", partial(routes.edit, app, self.stage)),
            Item("Quit to title", partial(routes.title, app)),
        ]

    @cached_property
    def _length(self) -> int:
        return max(1, self._unchecked.ticks if self._unchecked else 1)

    def _check(self, run: Run) -> None:
        if self._replay is None:
            self._replay = Replay(self.stage, run)
            return
        replay, deadline = self._replay, time.perf_counter() + SPARE
        while not replay.finished and time.perf_counter() < deadline:
            replay.advance(1)
        if replay.finished:
            self._unchecked = self._replay = None
            if replay.cleared:
                self._rival = replay.track
                self._line_up()
                self.app.host.announce(f"Clear-checked. The time to beat is {self._rival_time()}.")
            else:
                self.app.notify("The run in this link does not clear it, so there is no ghost.")

    def _rival_time(self) -> str:
        return as_time(len(self._rival or "?") - 1) + " (assisted)" * self._rival_assisted

    def _line_up(self) -> None:
        self.ghosts = list(filter(None, (self._rival, ghost_of(self._best))))

    def _remember(self) -> None:
        if not self._remembers:
            return
        with suppress(StageError):  # a stage from a file may be too large for a link
            self._code = self._code or encode(self.stage)
        self.app.host.set_fragment(self._code and f"level={self._code}")
        names = self.stage.title, self.stage.author
        link = PlayedLink(self._hash, *names, self._code, self._best, self._best_run)
        self.app.profile.links.change(lambda history: with_link(history, link))
