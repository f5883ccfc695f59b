"""Plays the built game with real input events, on frames that the test hands out.

With the clock in the test's hands, a recorded run comes out the same however busy the machine is.
"""

from itertools import groupby

from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP
from tests.support.browser import assert_not_failed, open_game, state

BUTTONS = {LEFT: "Left", RIGHT: "Right", UP: "Up", DOWN: "Down", JUMP: "Jump"}
SECOND = " 2"  # after the name of a control, makes it the second player's
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

FILM = """(() => {
    const real = requestAnimationFrame.bind(window), waiting = [];
    let now = 0, held = false;
    window.requestAnimationFrame = (frame) =>
        real((time) => (held ? waiting.push(frame) : frame((now = time))));
    window.pads = [null, { buttons: [], axes: [] }, { buttons: [], axes: [] }];
    navigator.getGamepads = () => pads;
    window.film = {
        async hold() {
            held = true;
            await new Promise((done) => real(() => real(done)));
            window.requestAnimationFrame = (frame) => waiting.push(frame);
        },
        step(ms, frames = 1) {
            while (frames--) {
                now += ms;
                for (const frame of waiting.splice(0)) frame(now);
            }
        },
        until(condition, ms) {
            for (let frames = 0; frames < 5000; frames++) {
                const s = nullroute.state();
                if (s.screen === "failure" || condition(s)) return s;
                this.step(ms(s));
            }
            throw new Error(`it never happened: ${JSON.stringify(nullroute.state())}`);
        },
    };
})()"""


class Hands:
    """Subclasses say how a control is pressed. A press takes a frame, but no time."""

    def __init__(self, page, url):
        self.page = page
        self.held = set()
        page.add_init_script(FILM)
        self.open(url)

    def __getitem__(self, name):
        return state(self.page)[name]

    def open(self, url):
        self.page.goto("about:blank")
        open_game(self.page, url).evaluate("film.hold()")

    def step(self, ms=0, frames=1):
        self.page.evaluate(f"film.step({ms}, {frames})")

    def until(self, condition, ms="70"):
        reached = self.page.evaluate(f"film.until((s) => {condition}, (s) => {ms})")
        assert_not_failed(self.page)
        return reached

    def hold(self, names):
        for name in self.held - names:
            self.set(name, False)
        for name in sorted(names - self.held):
            self.set(name, True)
        self.held = set(names)

    def tap(self, name):
        before = self.held
        for names in (before - {name}, before | {name}, before):
            self.hold(names)
            self.step()

    def look(self):
        """A new screen ignores what may still be the gesture that opened it."""
        self.step(100, 6)

    def choose(self, *labels):
        for label in labels:
            self.look()
            for _ in self["menu"]:
                if not self["focus"].startswith(label):
                    self.tap("Down")
            assert self["focus"].startswith(label)
            self.tap("Jump")

    def play(self, stretches):
        """From the present tick, until the stretches or the hero's life are over."""
        self.play_turns((held,) for ticks, *held in stretches for _ in range(ticks))

    def play_turns(self, turns):
        tick = self["tick"]
        for turn, same in groupby(turns):
            ticks, names, targets = len(list(same)), set(), {}
            for seat, (buttons, target) in enumerate(turn):
                names |= {name + SECOND * seat for bit, name in BUTTONS.items() if buttons & bit}
                targets |= {seat: target} if target else {}
            for length in [1] * ticks if targets else [ticks]:
                for seat, target in targets.items():
                    self._aim(names, target, seat)
                self.hold(names)
                tick += length
                # In as few frames as can be, because drawing one costs more than its ticks.
                ms = f"Math.min({tick} - s.tick, 5) * 16.5"
                self.until(f"s.tick >= {tick} || s.cleared", ms)
        self.hold(set())

    def _aim(self, names, target, seat):
        chosen = "second_target" if seat else "target"
        self.hold(names | {"Hack" + SECOND * seat})
        self.step()
        for way in ("Right", "Left"):
            before = None
            while (now := self[chosen]) not in (target, before):
                before = now
                self.tap(way + SECOND * seat)
        assert self[chosen] == target


class Keyboard(Hands):
    def set(self, name, down):
        keys = {"Jump": "Space", "Hack": "KeyX", "Pause": "Escape"}
        key = f"Arrow{name}" if name in ("Left", "Right", "Up", "Down") else keys.get(name, name)
        (self.page.keyboard.down if down else self.page.keyboard.up)(key)


class SharedKeyboard(Keyboard):
    def set(self, name, down):
        first = {"Left": "KeyA", "Right": "KeyD", "Up": "KeyW", "Down": "KeyS"}
        second = {"Jump" + SECOND: "KeyL", "Hack" + SECOND: "KeyK"}
        super().set((first | second).get(name, name.removesuffix(SECOND)), down)


class Gamepad(Hands):
    def set(self, name, down):
        indices = {"Jump": 0, "Hack": 2, "Pause": 9, "Up": 12, "Down": 13, "Left": 14, "Right": 15}
        self.page.evaluate(
            "([pad, n, pressed]) => (pads[pad].buttons[n] = { pressed })",
            [1 + name.endswith(SECOND), indices[name.removesuffix(SECOND)], down],
        )


class Fingers(Hands):
    def __init__(self, page, url):
        super().__init__(page, url)
        self._session = page.context.new_cdp_session(page)
        self._points = {}

    def set(self, name, down):
        if down:
            box = self.page.evaluate(BOX, f"[data-key={name}]")
            assert box["width"] >= 48
            finger = [*BUTTONS.values(), "Hack", "Pause"].index(name)
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self._points[name] = {"x": x, "y": y, "id": finger}
            self._touch("touchStart", *self._points.values())
        else:
            self._touch("touchEnd", self._points.pop(name))

    def choose(self, *labels):
        for label in labels:
            self.look()
            self.poke(*next(at for row, at in self["menu"].items() if row.startswith(label)))

    def poke(self, x, y):
        """Tap a pixel of the game's surface."""
        box = self.page.evaluate(BOX, "#canvas")
        scale = box["width"] / int(self.page.evaluate("canvas.dataset.surface").split("x")[0])
        point = {"x": box["x"] + x * scale, "y": box["y"] + y * scale, "id": 9}
        for phase in ("touchStart", "touchEnd"):
            self._touch(phase, point)
            self.step()

    def _touch(self, phase, *points):
        self._session.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})


BOX = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
