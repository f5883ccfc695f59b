import { element } from "./dom.js";
import { layOut } from "./layout.js";

/** From this many device pixels to a game pixel, the eye cannot tell that some are one wider. */
const FINE_SCALE = 4;

/** Shows Python's surface on the canvas, at any size and pixel ratio. */
export class Display {
  canvas = element("canvas", {
    id: "canvas",
    tabIndex: 0,
    role: "application",
    ariaLabel: "The game",
  });
  columns = 0;
  rows = 0;
  #area;
  #controls = false;
  #multiple = 1;
  #context = contextOf(this.canvas);
  #source = contextOf(element("canvas"));

  /** @param {HTMLElement} area the part of the page that is clear of notches */
  constructor(area) {
    this.#area = area;
    area.append(this.canvas);
    new ResizeObserver(() => this.#fit()).observe(area);
    this.#followPixelRatio();
  }

  /** @param {boolean} showing */
  makeRoomForControls(showing) {
    this.#controls = showing;
    this.#fit();
  }

  /** @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - box.x) / box.width) * this.columns) || 0,
      y: Math.floor(((clientY - box.y) / box.height) * this.rows) || 0,
    };
  }

  /** @param {ImageData} image */
  show(image) {
    // Resizing clears a canvas, so it waits until here, where there is a picture to put back.
    const { canvas } = this;
    resize(canvas, image.width * this.#multiple, image.height * this.#multiple);
    if (this.#multiple === 1) {
      this.#context.putImageData(image, 0, 0);
    } else {
      resize(this.#source.canvas, image.width, image.height);
      this.#source.putImageData(image, 0, 0);
      this.#context.imageSmoothingEnabled = false;
      this.#context.drawImage(this.#source.canvas, 0, 0, canvas.width, canvas.height);
    }
  }

  #fit() {
    const area = this.#area.getBoundingClientRect();
    const layout = layOut(area.width, area.height, devicePixelRatio, this.#controls);
    this.columns = layout.columns;
    this.rows = layout.rows;
    // At a coarse, fractional scale, hard pixels come out uneven and shimmer as the view scrolls.
    // So they are enlarged to the next whole multiple, which the browser smooths down to size.
    const hard = Number.isInteger(layout.scale) || layout.scale >= FINE_SCALE;
    this.#multiple = hard ? 1 : Math.ceil(layout.scale);
    Object.assign(this.canvas.style, {
      imageRendering: hard ? "pixelated" : "auto",
      left: `${layout.left}px`,
      top: `${layout.top}px`,
      width: `${layout.width}px`,
      height: `${layout.height}px`,
    });
    this.canvas.dataset.surface = `${layout.columns}x${layout.rows}`;
    this.#area.dataset.controls = layout.place;
  }

  /** Dragging a window to another monitor changes the ratio without resizing anything. */
  #followPixelRatio() {
    this.#fit();
    const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    current.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}
