/** Where the picture goes and how large its pixels are. Lengths are CSS pixels unless named. */

const WIDE = { columns: 480, rows: 270 };
const UPRIGHT = { columns: 270, fewestRows: 270, mostRows: 480 };

/** Room for the touch controls, which must agree with their sizes in the style sheet. */
const ROOM = {
  beside: { left: 136, right: 104, bottom: 0 },
  below: { left: 0, right: 0, bottom: 200 },
  over: { left: 0, right: 0, bottom: 0 },
};
/** Rather than shrink the picture further than this, the controls lie over it. */
const SMALLEST_SHARE = 0.6;
/** A whole scale is worth a border this thin. */
const WHOLE_SCALE_SHARE = 0.92;

/**
 * @param {number} width of the area that is clear of notches
 * @param {number} height
 * @param {number} pixelRatio
 * @param {boolean} controls whether the touch controls are showing
 */
export function layOut(width, height, pixelRatio, controls) {
  /** @param {keyof typeof ROOM} place */
  function fit(place) {
    const { left, right, bottom } = ROOM[place];
    const [across, down] = [Math.max(width - left - right, 1), Math.max(height - bottom, 1)];
    const { columns, rows } = height > width * 1.1 ? upright(across, down) : WIDE;
    const most = Math.min(across / columns, down / rows) * pixelRatio;
    const whole = Math.floor(most + 1e-6);
    const scale = whole >= most * WHOLE_SCALE_SHARE && columns === WIDE.columns ? whole : most;
    const size = { width: (columns * scale) / pixelRatio, height: (rows * scale) / pixelRatio };
    /** @param {number} length */
    const snap = (length) => Math.floor(length * pixelRatio + 1e-6) / pixelRatio;
    const corner = {
      left: snap(left + (across - size.width) / 2),
      top: snap((down - size.height) / 2),
    };
    return { place, columns, rows, scale, ...size, ...corner };
  }

  const full = fit("over");
  if (!controls) return full;
  const [beside, below] = [fit("beside"), fit("below")];
  const clear = below.scale >= beside.scale ? below : beside;
  return clear.scale >= full.scale * SMALLEST_SHARE ? clear : full;
}

/**
 * @param {number} width
 * @param {number} height
 */
function upright(width, height) {
  const { columns, fewestRows, mostRows } = UPRIGHT;
  const rows = Math.floor((height * columns) / width);
  return { columns, rows: Math.min(Math.max(rows, fewestRows), mostRows) };
}
