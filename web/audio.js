// Plays the rendered audio through Web Audio. The game decides what is heard, and when.
// Music is queued seconds ahead, so a stalled page does not break it. Sound is never worth an
// error: whatever fails here leaves silence, and the game plays on.

/**
 * @typedef {object} Index  The mirror of game/host/sound_index.py.
 * @property {Record<string, {seconds: number, layers: string[]}>} tracks
 * @property {Record<string, [start: number, seconds: number]>} effects
 * @property {Record<string, number[]>} cuts
 *
 * @typedef {(() => Promise<AudioBuffer>)[]} Pieces  Of a file. Each is decoded when first asked for.
 *
 * @typedef {{name: string, stop?: () => void}} Track  It has no `stop` while it is on its way.
 *
 * @typedef {object} Sound
 * @property {() => void} load  Nothing is fetched before this is called.
 * @property {(name: string, volume: number, pan: number, rate: number) => void} play
 * @property {(name?: string | null) => void} music
 * @property {(music: number, effects: number, tension: number, muffle: number) => void} mix
 */

// Browsers disagree on which of these may start audio: iOS takes only the end of a touch.
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "click"];
const FADE_SECONDS = 0.5;
const LEAD_SECONDS = 0.1; // for a start to reach the audio thread
const QUEUED_SECONDS = 3;
const POLL_MILLISECONDS = 250;
const MUFFLED_HZ = 500;
const CLEAR_HZ = 16000;

/**
 * @param {string | URL} folder  Holds index.json and the files that it names.
 * @returns {Sound}
 */
export function createSound(folder) {
  /** @type {ReturnType<typeof createMixer> | undefined} */
  let mixer;
  /** @type {Index | undefined} */
  let index;
  /** @type {AudioBuffer | undefined} */
  let effects;
  /** @type {Track | undefined} */
  let track;
  /** @type {string | null | undefined} */
  let wanted;
  let levels = { music: 1, effects: 1, tension: 0, muffle: 0 };
  let formats = ["ogg", "mp3"];

  /** @param {string} file */
  async function download(file) {
    const response = await fetch(`${String(folder).replace(/\/$/, "")}/${file}`);
    if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
    return response;
  }

  /**
   * All in one format, because layers stay in step only if their decoder delays are the same.
   * @param {AudioContext} context
   * @param {Index} index
   * @param {string[]} names
   * @returns {Promise<Pieces[]>}  The first piece of each is decoded already.
   */
  async function open(context, { cuts }, names) {
    /** @param {string} file */
    const openFile = async (file) => {
      const bytes = await (await download(file)).arrayBuffer();
      const pieces = cuts[file].slice(1).map((end, n) => {
        /** @type {Promise<AudioBuffer> | undefined} */
        let decoded;
        return () => (decoded ??= context.decodeAudioData(bytes.slice(cuts[file][n], end)));
      });
      await pieces[0]();
      return pieces;
    };
    /** @param {string} format */
    const openAs = (format) => Promise.all(names.map((name) => openFile(`${name}.${format}`)));
    const [first, second] = formats;
    // Safari decodes Ogg only from 18.4, and `canPlayType` speaks for <audio>, not for this.
    return openAs(first).catch(async () => {
      const files = await openAs(second);
      formats = [second, first];
      return files;
    });
  }

  const load = harmless(async () => {
    mixer ??= createMixer();
    mixer.set(levels);
    index ??= /** @type {Index} */ (await (await download("index.json")).json());
    followMusic();
    effects ??= await (await open(mixer.context, index, ["effects"]))[0][0]();
  });

  // Only the current track is kept decoded: a minute of it takes about 35 MB.
  const followMusic = harmless(async () => {
    if (!mixer || !index || track?.name === wanted) return;
    track?.stop?.();
    track = undefined;
    if (!wanted || levels.music === 0) return;
    const { seconds, layers } = index.tracks[wanted];
    /** @type {Track} */
    const request = { name: wanted };
    track = request;
    const files = await open(mixer.context, index, layers);
    if (track === request) request.stop = mixer.loop(files, seconds);
  });

  // Not once but every time: a call, an alarm or a locked screen stops the context again.
  const wake = harmless(async () => {
    if (mixer && mixer.context.state !== "running" && !document.hidden) {
      await mixer.context.resume();
    }
  });
  const doze = harmless(async () => mixer?.context.suspend());

  for (const gesture of GESTURES) addEventListener(gesture, wake, { capture: true, passive: true });
  document.addEventListener("visibilitychange", () => (document.hidden ? doze() : wake()));
  addEventListener("online", () => {
    if (!track?.stop) track = undefined;
    if (mixer) load();
  });

  return {
    load,
    play: harmless(async (name, volume, pan, rate) => {
      // Dropped, not queued, or they would all sound at once on resuming. A gamepad sends no
      // gesture events, so its presses wake the context here.
      if (mixer?.context.state !== "running") wake();
      else if (index && effects) mixer.play(effects, index.effects[name], volume, pan, rate);
    }),
    music(name) {
      wanted = name;
      followMusic();
    },
    mix: harmless(async (music, effects, tension, muffle) => {
      levels = { music, effects, tension, muffle };
      mixer?.set(levels);
      followMusic();
      // An iPhone's silent switch mutes all but "playback", which in turn stops other apps' music.
      const session = Reflect.get(navigator, "audioSession");
      const type = music || effects ? "playback" : "ambient";
      if (session && session.type !== type) session.type = type;
    }),
  };
}

/** The graph: loops and effects each have a volume, and meet at a limiter. */
function createMixer() {
  const context = new AudioContext();
  const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 0, ratio: 20 });
  // The limiter adds make-up gain, which would let a burst overshoot full scale.
  const headroom = new GainNode(context, { gain: 0.8 });
  const effects = new GainNode(context, { gain: 0 });
  const music = new GainNode(context, { gain: 0 });
  const clear = Math.min(CLEAR_HZ, context.sampleRate / 2);
  const muffler = new BiquadFilterNode(context, { frequency: clear, Q: -3 });
  /** @type {GainNode | undefined} */
  let tense;
  let tension = 0;
  muffler.connect(music).connect(limiter);
  effects.connect(limiter).connect(headroom).connect(context.destination);

  /**
   * @param {AudioParam} parameter
   * @param {number} value
   * @param {number} seconds  By when it has all but arrived.
   */
  const ramp = (parameter, value, seconds) =>
    parameter.setTargetAtTime(value, context.currentTime, seconds / 6);

  return {
    context,

    /** @param {{music: number, effects: number, tension: number, muffle: number}} levels */
    set(levels) {
      tension = levels.tension;
      ramp(music.gain, levels.music, 0.1);
      ramp(effects.gain, levels.effects, 0.1);
      ramp(muffler.frequency, clear * (MUFFLED_HZ / clear) ** levels.muffle, 0.25);
      if (tense) ramp(tense.gain, tension, tension ? 0.6 : 4);
    },

    /**
     * @param {AudioBuffer} buffer
     * @param {[number, number]} place
     * @param {number} gain
     * @param {number} pan
     * @param {number} playbackRate
     */
    play(buffer, [start, seconds], gain, pan, playbackRate) {
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
      // Each node takes a fiftieth of a frame to make, and the hero's own sounds need the fewest.
      // A panner gives each speaker only 1/sqrt(2) of a centred mono sound.
      const volume = pan ? gain * Math.SQRT2 : gain;
      /** @type {AudioNode} */
      let last = source;
      if (volume !== 1) last = last.connect(new GainNode(context, { gain: volume }));
      if (pan) last = last.connect(new StereoPannerNode(context, { pan }));
      last.connect(effects);
      source.start(0, start, seconds);
    },

    /**
     * Starts a track's layers on the same sample, and returns the way to fade them out.
     * @param {Pieces[]} layers
     * @param {number} seconds
     */
    loop(layers, seconds) {
      const fader = new GainNode(context, { gain: 0 });
      const chase = new GainNode(context, { gain: tension });
      tense = chase;
      chase.connect(fader).connect(muffler);
      fader.gain.setTargetAtTime(1, context.currentTime + LEAD_SECONDS, 0.01);
      const playing = new AbortController();
      queue(context, layers, [fader, chase], seconds, playing.signal);
      return () => {
        playing.abort();
        fader.gain.cancelScheduledValues(0);
        ramp(fader.gain, 0, FADE_SECONDS);
        setTimeout(() => fader.disconnect(), 1000 * FADE_SECONDS);
      };
    },
  };
}

/** Plays pieces one after another, round and round. Their cross-fades are in the files. */
const queue = harmless(
  /**
   * @param {AudioContext} context
   * @param {Pieces[]} layers
   * @param {AudioNode[]} outputs  One for each layer.
   * @param {number} seconds  Of a whole turn.
   * @param {AbortSignal} signal
   */
  async (context, layers, outputs, seconds, signal) => {
    const count = layers[0].length;
    for (let n = 0, when = 0; !signal.aborted; n++, when += seconds / count) {
      const buffers = [];
      for (const pieces of layers) buffers.push(await pieces[n % count]());
      when = Math.max(when, context.currentTime + LEAD_SECONDS);
      for (const [layer, buffer] of buffers.entries()) {
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(outputs[layer]);
        // Between two samples, it would be interpolated and lose its treble.
        source.start(Math.round(when * context.sampleRate) / context.sampleRate);
      }
      while (!signal.aborted && when + seconds / count > context.currentTime + QUEUED_SECONDS) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      }
    }
  },
);

/**
 * Wraps an action so that it returns nothing, and its failure is only a warning in the console.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => Promise<unknown>} action
 * @returns {(...values: Arguments) => void}
 */
function harmless(action) {
  return (...values) => {
    action(...values).catch((error) => console.warn("No sound:", error));
  };
}
