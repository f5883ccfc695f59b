import { createSound } from "./audio.js";

const listeners = new Set();

window.AudioContext = class extends AudioContext {
  #speakers = new GainNode(this);

  constructor() {
    super({ sampleRate: 44100 }); // not the files' rate, so that they are resampled
    window.context = this;
    window.recorderReady = this.audioWorklet.addModule("recorder.js").then(() => {
      const recorder = new AudioWorkletNode(this, "recorder");
      recorder.port.onmessage = ({ data }) => {
        for (const listener of listeners) listener(...data);
      };
      this.#speakers.connect(recorder).connect(super.destination);
    });
  }

  get destination() {
    return this.#speakers;
  }
};

window.sources = [];
window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
  start(...when) {
    window.sources.push({ node: new WeakRef(this), buffer: new WeakRef(this.buffer), when });
    super.start(...when);
  }
};

/** The next `seconds` of output, as [left, right]. `meanwhile` runs as the recording starts. */
window.record = async (seconds, meanwhile = () => {}) => {
  await window.recorderReady;
  const { currentTime, sampleRate } = window.context;
  const [left, right] = [[], []];
  return new Promise((resolve) => {
    listeners.add(function listener(frame, newLeft, newRight) {
      if (frame < currentTime * sampleRate) return;
      left.push(...newLeft);
      right.push(...newRight);
      if (left.length < seconds * sampleRate) return;
      listeners.delete(listener);
      resolve(JSON.stringify([left, right]));
    });
    meanwhile();
  });
};

window.sound = createSound(new URLSearchParams(location.search).get("folder"));
