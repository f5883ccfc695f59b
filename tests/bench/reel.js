// Runs before the page's scripts, and takes over its animation frames. So a frame can be timed
// whole, from reading the input to putting the pixels on the canvas, at once or in real time.

const animationFrame = window.requestAnimationFrame.bind(window);
const FRAME = 1000 / 60;
let waiting = [];
let held = false;
let clock = 0;

function step() {
  const callbacks = waiting;
  waiting = [];
  clock += FRAME;
  const began = performance.now();
  for (const callback of callbacks) callback(clock);
  return performance.now() - began;
}

function runFreely() {
  if (!held) step();
  animationFrame(runFreely);
}

window.requestAnimationFrame = (callback) => waiting.push(callback);
runFreely();

window.reel = {
  hold() {
    held = true;
  },

  /** How long each of so many frames takes, one straight after another. */
  timed: (count) => Array.from({ length: count }, step),

  /** Plays so many frames in real time, and counts the screen's refreshes that got none. */
  async dropped(count) {
    const refresh = () => new Promise(animationFrame);
    await refresh();
    const began = await refresh();
    let now = began;
    for (let frame = 0; frame < count; frame++) {
      step();
      now = await refresh();
    }
    return Math.max(0, Math.round((now - began) / FRAME) - count);
  },
};
