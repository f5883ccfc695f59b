"""Decides what is heard: turns events and the state of play into calls on the host's `Sound`."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from game.arithmetic import clamped
from game.audio.cues import CUES, Ui
from game.engine.events import Event, Happened, Happening
from game.host.protocol import Sound

if TYPE_CHECKING:
    from game.formats.model import Room, Stage

MAX_PER_FRAME = 4
NEAR = 64  # pixels within which a sound is at full volume
PAN_WIDTH = 240  # pixels to one side at which the pan is widest
WIDEST_PAN = 0.8  # never one ear alone
HARD_LANDING = 320  # pixels a second

PATIENCE = 0.04  # seconds after which an effect no longer waits for its turn
REPEAT_GAP = 0.04  # seconds; the same effect twice within it would only be louder
REWIND_GAP = 0.11
TENSION_HOLD = 2.0  # so that the tense layer does not flutter as enemies lose and regain sight
STREAK_GAP = 1.5

_DETUNES = (1.0, 0.94, 1.05, 0.97, 1.08, 0.92, 1.02)
_STREAK = (1.0, 9 / 8, 5 / 4, 3 / 2, 5 / 3, 2.0)
_NEVER = float("-inf")


class Director:
    """One for the whole app. Every method is cheap enough to call on every frame."""

    def __init__(self, sound: Sound, clock: Callable[[], float]) -> None:
        self._sound = sound
        self._clock = clock
        self._music_gain = self._effects_gain = 1.0
        self._track: str | None = None
        self._tense = self._hacking = False
        self._muffle = 0.0
        self._sent_mix: tuple[float, float, float, float] | None = None
        self._hunted_at = _NEVER
        self._played_at: dict[str, float] = {}
        self._waiting: list[tuple[str, float, float, float]] = []
        self._started_at = _NEVER
        self._detune = self._streak = 0
        self._send_mix()

    def set_volumes(self, music: float, effects: float, muted: bool = False) -> None:
        """Takes slider positions from 0 to 1."""
        # Squared, because the ear hears a slider's linear gain as all change at the quiet end.
        self._music_gain, self._effects_gain = (0.0, 0.0) if muted else (music**2, effects**2)
        self._send_mix()

    def music(self, track: str | None) -> None:
        """Fades to a track, or to silence, in a calm mood. The current track plays on."""
        if track != self._track:
            self._track = track
            self._sound.music(track)
        self._hunted_at = _NEVER
        self._hacking = False
        self.update()

    def stage_music(self, stage: "Stage", room: "Room | None" = None) -> None:
        theme, music = (room and room.theme) or stage.theme, (room and room.music) or stage.music
        track = theme if music == "theme" else music
        self.music(None if track == "none" else track)

    def update(
        self,
        *,
        hunted: bool = False,
        hacking: bool = False,
        rewinding: bool = False,
        paused: bool = False,
    ) -> None:
        """Follows the state of play: the tense layer, muffled music, and the modes' own sounds."""
        now = self._clock()
        if hunted:
            self._hunted_at = now
        self._tense = now - self._hunted_at < TENSION_HOLD
        if hacking != self._hacking:
            self._hacking = hacking
            self.ui(Ui.HACK_IN if hacking else Ui.HACK_OUT)
        if rewinding and self._since("rewind") >= REWIND_GAP:
            self.ui(Ui.REWIND, self._next_detune())
        self._muffle = 1.0 if rewinding else 0.75 if hacking else 0.55 if paused else 0.0
        self._send_mix()

    def ui(self, action: Ui, rate: float = 1.0) -> None:
        """Plays an interface sound; `rate` 2 is an octave up."""
        self._play(action.name.lower(), 1.0, 0.0, rate)

    def hear(self, events: Iterable[Event], x: float, y: float) -> None:
        """Plays a frame's events as heard from (x, y), in world pixels: the hero's position."""
        nearest: dict[Happening, tuple[int, float, Event]] = {}
        for event in events:
            cue = CUES[event.what]
            if event.what is Happened.HACK and event.cause:
                continue  # a move, which has a sound of its own
            distance = ((event.x - x) ** 2 + (event.y - y) ** 2) ** 0.5
            volume = min(1.0, (cue.reach - distance) / (cue.reach - NEAR))
            if volume > (nearest[event.what][1] if event.what in nearest else 0.0):
                nearest[event.what] = cue.priority, volume, event
        ranked = sorted(nearest.values(), key=lambda heard: heard[:2], reverse=True)
        for _, volume, event in ranked[:MAX_PER_FRAME]:
            pan = WIDEST_PAN * clamped((event.x - x) / PAN_WIDTH, -1.0, 1.0)
            gain = volume * volume
            if event.what is Happened.LAND:
                gain *= clamped(event.value / HARD_LANDING, 0.3, 1.0)
            self._play(event.what.name.lower(), gain, pan, self._rate(event))

    def catch_up(self) -> None:
        """Starts effects in turn. Each is costly in a browser, so a frame gets one if it can."""
        while self._waiting and (
            self._clock() != self._started_at or self._since(self._waiting[0][0]) > PATIENCE
        ):
            self._started_at = self._clock()
            self._sound.play(*self._waiting.pop(0))

    def _rate(self, event: Event) -> float:
        if CUES[event.what].climbs:
            soon = self._since(event.what.name.lower()) < STREAK_GAP
            self._streak = self._streak + 1 if soon else 0
            return _STREAK[min(self._streak, len(_STREAK) - 1)]
        if CUES[event.what].counts:
            return _STREAK[min(event.value, len(_STREAK)) - 1]
        if event.what is Happened.COUNTDOWN:
            return 1.0 + max(0, 4 - event.value) / 8
        return self._next_detune() if CUES[event.what].varies else 1.0

    def _next_detune(self) -> float:
        self._detune += 1
        return _DETUNES[self._detune % len(_DETUNES)]

    def _since(self, effect: str) -> float:
        return self._clock() - self._played_at.get(effect, _NEVER)

    def _play(self, effect: str, volume: float, pan: float, rate: float) -> None:
        if self._effects_gain and self._since(effect) >= REPEAT_GAP:
            self._played_at[effect] = self._clock()
            self._waiting.append((effect, volume, pan, rate))
            self.catch_up()

    def _send_mix(self) -> None:
        mix = self._music_gain, self._effects_gain, float(self._tense), self._muffle
        if mix != self._sent_mix:
            self._sent_mix = mix
            self._sound.mix(*mix)
