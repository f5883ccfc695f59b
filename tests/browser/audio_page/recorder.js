// Runs on the audio thread, so it hears what the speakers would, even while the page is stalled.
registerProcessor(
  "recorder",
  class extends AudioWorkletProcessor {
    process([channels]) {
      const silence = new Float32Array(128);
      this.port.postMessage([currentFrame, channels[0] ?? silence, channels[1] ?? silence]);
      return true;
    }
  },
);
