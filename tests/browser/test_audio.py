"""Drives web/audio.js on a page that records its output. Steady tones make any flaw plain."""

import json
from pathlib import Path

import numpy as np
import pytest

from game.audio.render import MARGIN, PIECE, rendered_audio
from tests.support.browser import open_game, serving, state, under, wait_for_state
from tests.support.listening import (
    BEEP,
    BOOP,
    HUM,
    TENSE,
    TONES,
    WHINE,
    assert_unbroken_hum,
    strength,
)

HERE = Path(__file__).parent
RATE = 44_100
AUDIBLE = 0.03

REFUSE_OGG = """{
  const decode = BaseAudioContext.prototype.decodeAudioData;
  BaseAudioContext.prototype.decodeAudioData = function (bytes) {
    const isOgg = new TextDecoder().decode(bytes.slice(0, 4)) === "OggS";
    return isOgg ? Promise.reject(new DOMException("", "EncodingError")) : decode.call(this, bytes);
  };
}"""
REFUSE_EVERY_CALL = """{
  const refusal = () => new DOMException("Refused by the test", "NotAllowedError");
  for (const name of ["resume", "suspend", "decodeAudioData"]) {
    AudioContext.prototype[name] = () => Promise.reject(refusal());
  }
  AudioBufferSourceNode.prototype.start = AudioParam.prototype.setTargetAtTime = () => {
    throw refusal();
  };
}"""
REFUSE_DECODING = """
  BaseAudioContext.prototype.decodeAudioData = () => Promise.reject(new Error("Undecodable"))"""
REFUSE_A_CONTEXT = """
  window.AudioContext = class { constructor() { throw new Error("No audio device"); } }"""
NOTE_WHAT_STARTS = """{
  window.started = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...timing) {
    started.push({ offset: timing[1] });
    start.apply(this, timing);
  };
}"""
REFUSALS = {"calls": REFUSE_EVERY_CALL, "decoding": REFUSE_DECODING, "context": REFUSE_A_CONTEXT}


@pytest.fixture(scope="module")
def studio_url(tmp_path_factory):
    files = {"audio.js": (HERE.parents[1] / "web" / "audio.js").read_bytes()}
    files |= contents(HERE / "audio_page")
    files |= under("tones", contents(rendered_audio(TONES, tmp_path_factory.mktemp("tones"))))
    files |= under("soundtrack", contents(rendered_audio()))
    with serving(files) as server:
        yield server.url


@pytest.fixture
def tab(new_page):
    """A page on which an uncaught error or rejection fails the test."""
    page, errors = new_page(has_touch=True), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert not errors


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def start(tab, url, track, folder="tones"):
    tab.goto(f"{url}?folder={folder}")
    tab.evaluate("track => { sound.music(track); sound.load(); }", track)
    tab.keyboard.press("Space")


def record(tab, seconds, meanwhile=""):
    return np.array(json.loads(tab.evaluate(f"record({seconds}, () => {{ {meanwhile} }})")))


def listen_until(tab, audible, silent=(), meanwhile=""):
    for _ in range(200):
        left = record(tab, 0.1, meanwhile)[0]
        heard = {hz for hz in (*audible, *silent) if strength(left, RATE, hz) > AUDIBLE}
        if heard == set(audible):
            return
    pytest.fail(f"heard {heard}, but wanted {audible} without {silent}")


@pytest.mark.parametrize("browser_quirk", ["", REFUSE_OGG], ids=["ogg", "mp3"])
def test_a_loop_has_no_gap_or_click(tab, studio_url, browser_quirk):
    tab.add_init_script(browser_quirk)
    start(tab, studio_url, "hum")
    listen_until(tab, [HUM])
    assert_unbroken_hum(record(tab, 2.2)[0][RATE // 10 :], RATE)


@pytest.mark.parametrize("browser_quirk", ["", REFUSE_OGG], ids=["ogg", "mp3"])
def test_a_real_track_is_decoded_piece_by_piece_in_step_with_its_tense_layer(
    tab, studio_url, browser_quirk
):
    tab.add_init_script(browser_quirk)
    start(tab, studio_url, "streets", folder="soundtrack")
    tab.wait_for_function("sources.length >= 4")
    starts, lengths = tab.evaluate("""[
      sources.map(({ when }) => when[0]), sources.map(({ buffer }) => buffer.deref().duration),
    ]""")
    assert starts[0] == starts[1] < starts[2] == starts[3]
    assert lengths[0] == pytest.approx(starts[2] - starts[0] + 2 * MARGIN, abs=MARGIN)
    assert max(lengths) < PIECE + 3 * MARGIN


def test_a_stall_of_the_main_thread_leaves_the_music_unbroken(tab, studio_url):
    start(tab, studio_url, "hum")
    listen_until(tab, [HUM])
    # Longer than the loop, so that the stall covers its seam.
    stall = "for (const end = performance.now() + 1200; performance.now() < end; );"
    assert_unbroken_hum(record(tab, 1.5, stall)[0][RATE // 10 :], RATE)


def test_after_a_stall_longer_than_its_queue_the_music_goes_on(tab, studio_url):
    start(tab, studio_url, "hum")
    listen_until(tab, [HUM])
    tab.evaluate("for (const end = performance.now() + 4500; performance.now() < end; );")
    listen_until(tab, [HUM])
    assert_unbroken_hum(record(tab, 1.5)[0][RATE // 10 :], RATE)


def test_without_ogg_there_is_still_music_and_effects(tab, studio_url):
    tab.add_init_script(REFUSE_OGG)
    start(tab, studio_url, "hum")
    listen_until(tab, [HUM, BEEP], [BOOP], meanwhile="sound.play('beep', 1, 0, 1)")
    with tab.expect_request("**/whine.*") as request:
        tab.evaluate("sound.music('whine')")
    assert request.value.url.endswith(".mp3")


def test_a_track_that_cannot_be_decoded_spoils_nothing_else(tab, studio_url):
    tab.route("**/hum*", lambda route: route.fulfill(body="not audio"))
    with tab.expect_console_message(lambda message: "No sound" in message.text):
        start(tab, studio_url, "hum")
    tab.evaluate("sound.music('whine')")
    listen_until(tab, [WHINE, BOOP], meanwhile="sound.play('boop', 1, 0, 1)")


def test_music_that_failed_to_download_starts_when_the_network_returns(tab, studio_url):
    tab.route("**/hum*", lambda route: route.abort())
    with tab.expect_console_message(lambda message: "No sound" in message.text):
        start(tab, studio_url, "hum")
    tab.unroute("**/hum*")
    tab.evaluate("dispatchEvent(new Event('online'))")
    listen_until(tab, [HUM])


@pytest.mark.parametrize("stopped", ["suspended", "interrupted"])
def test_every_gesture_resumes_audio_every_time(tab, studio_url, stopped):
    start(tab, studio_url, "hum")
    listen_until(tab, [HUM])
    tab.evaluate(  # only Safari can really be "interrupted"
        """stopped => Object.defineProperty(context, "state", { get() {
          const state = Reflect.get(BaseAudioContext.prototype, "state", this);
          return state === "running" ? state : stopped;
        } })""",
        stopped,
    )
    gestures = [
        lambda: tab.keyboard.press("a"),
        lambda: tab.mouse.click(9, 9),
        lambda: tab.touchscreen.tap(9, 9),
    ]
    for gesture in gestures * 2:
        assert tab.evaluate("context.suspend().then(() => context.state)") == stopped
        gesture()
        tab.wait_for_function("context.state === 'running'")
    listen_until(tab, [HUM])


def test_the_tense_layer_volumes_and_tracks_follow_the_game(tab, studio_url):
    beep = "sound.play('beep', 1, 0, 1)"
    start(tab, studio_url, "hum")
    listen_until(tab, [HUM], [TENSE])
    tab.evaluate("sound.mix(1, 0, 1, 0)")
    listen_until(tab, [HUM, TENSE], [BEEP], meanwhile=beep)
    tab.evaluate("sound.mix(1, 0, 1, 1)")
    listen_until(tab, [HUM], [TENSE])
    tab.evaluate("sound.mix(0, 1, 1, 0)")
    listen_until(tab, [BEEP], [HUM, TENSE], meanwhile=beep)
    tab.evaluate("sound.music('whine'); sound.mix(1, 1, 0, 0)")
    listen_until(tab, [WHINE], [HUM, TENSE])


def test_an_effect_is_panned_and_pitched(tab, studio_url):
    start(tab, studio_url, None)
    listen_until(tab, [BOOP], meanwhile="sound.play('boop', 1, 0, 1)")
    left, right = record(tab, 1, "sound.play('beep', 1, -0.8, 0.5)")
    assert strength(left, RATE, BEEP / 2) > 4 * strength(right, RATE, BEEP / 2) > 0.001


def test_the_loudest_effects_all_at_once_do_not_clip(tab, studio_url):
    start(tab, studio_url, None, folder="soundtrack")
    tab.wait_for_function("() => { sound.play('move', 1, 0, 1); return sources.length; }")
    uproar = "for (const name of ['death', 'boss_hurt', 'alert', 'destroyed'])"
    output = record(tab, 1.5, uproar + "sound.play(name, 1, 0.8, 1)")
    assert 0.5 < np.abs(output).max() < 1


def test_only_what_will_be_heard_is_fetched_and_kept(tab, studio_url):
    fetched = []
    tab.on("request", lambda request: fetched.append(request.url.partition("/tones/")[2]))
    tab.goto(f"{studio_url}?folder=tones")
    tab.evaluate("sound.music('whine'); sound.mix(0, 1, 0, 0); sound.play('beep', 1, 0, 1)")
    tab.keyboard.press("Space")
    assert not any(fetched)
    with tab.expect_request("**/effects.ogg"):
        tab.evaluate("sound.load()")
    tab.evaluate("sound.music('hum'); sound.mix(1, 1, 0, 0)")
    listen_until(tab, [HUM])
    assert set(fetched) == {"", "index.json", "effects.ogg", "hum.ogg", "hum-tense.ogg"}

    tab.evaluate("sound.music('whine')")
    kept = "new Set(sources.map(({ buffer }) => buffer.deref()).filter(Boolean)).size"
    for _ in range(50):
        listen_until(tab, [WHINE], [HUM])
        tab.request_gc()
        if tab.evaluate(kept) == 1:
            return
    pytest.fail("the last track is still in memory")


@pytest.mark.parametrize("refusal", REFUSALS.values(), ids=REFUSALS)
def test_when_audio_is_refused_no_call_throws(tab, studio_url, refusal):
    tab.add_init_script(refusal)
    with tab.expect_console_message(lambda message: "No sound" in message.text):
        start(tab, studio_url, "hum")
    calls = "[sound.play('beep', 1, 0, 1), sound.music('whine'), sound.mix(1, 1, 1, 1)]"
    assert tab.evaluate(calls) == [None] * 3


@pytest.mark.parametrize("refusal", ["calls", "context"])
def test_with_every_audio_call_rejected_the_game_starts_and_plays(tab, site_url, refusal):
    tab.add_init_script(REFUSALS[refusal])
    with tab.expect_console_message(lambda message: "No sound" in message.text):
        open_game(tab, f"{site_url}#play=1-1")
    before = wait_for_state(tab, "s.tick > 0")
    tab.keyboard.down("ArrowRight")
    tab.keyboard.press("Space")
    assert wait_for_state(tab, f"s.x > {before['x']} + 16")["level"] == "1-1"


def test_the_game_loads_its_audio_once_playable_and_sounds_a_jump(tab, site_url):
    tab.add_init_script(NOTE_WHAT_STARTS)
    open_game(tab, f"{site_url}#play=1-1")
    tab.keyboard.press("Shift")
    tab.wait_for_function("() => started.some(({ offset }) => offset === undefined)")
    jump = json.loads((rendered_audio() / "index.json").read_bytes())["effects"]["jump"][0]
    for _ in range(20):  # effects are dropped until their file has been decoded
        tab.keyboard.press("Space")
        wait_for_state(tab, f"s.tick > {state(tab)['tick']} + 30")
        if jump in tab.evaluate("() => started.map(({ offset }) => offset)"):
            break
    else:
        pytest.fail("no jump was heard")
    playable, fetches = tab.evaluate("""() => [
      performance.getEntriesByName("nullroute:playable")[0].startTime,
      performance.getEntriesByType("resource")
        .filter(({ name }) => name.endsWith(".ogg")).map(({ startTime }) => startTime),
    ]""")
    assert min(fetches) > playable
