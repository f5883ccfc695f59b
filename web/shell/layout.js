/** Where the picture goes and how large its pixels are. Lengths are CSS pixels unless named. */

const WIDE = { columns: 480, rows: 270 };
const UPRIGHT = { columns: 270, fewestRows: 270, mostRows: 480 };

/** Room for the touch controls, which must agree with their sizes in the style sheet. */
const BESIDE = { left: 136, right: 104, bottom: 0, height: 236 };
const BELOW = { left: 0, right: 0, bottom: 200 };
const NONE = { left: 0, right: 0, bottom: 0 };
/** At this scale, capitals are 8 pixels high. */
const LEGIBLE = 8 / 7;
/** A whole scale is worth a border this thin. */
const WHOLE_SCALE_SHARE = 0.92;

/**
 * @param {number} width of the area that is clear of notches
 * @param {number} height
 * @param {number} pixelRatio
 * @param {boolean} controls whether the touch controls are showing
 */
export function layOut(width, height, pixelRatio, controls) {
  /**
   * @param {string} place
   * @param {typeof NONE} room
   */
  function fit(place, { left, right, bottom }) {
    const [across, down] = [Math.max(width - left - right, 1), Math.max(height - bottom, 1)];
    const wide = controls ? narrowed(across, down) : WIDE;
    const { columns, rows } = height > width * 1.1 ? upright(across, down) : wide;
    const most = Math.min(across / columns, down / rows) * pixelRatio;
    const whole = Math.floor(most + 1e-6);
    const snaps = whole >= most * WHOLE_SCALE_SHARE && (!controls || whole >= LEGIBLE * pixelRatio);
    const scale = snaps && columns === WIDE.columns ? whole : most;
    const size = { width: (columns * scale) / pixelRatio, height: (rows * scale) / pixelRatio };
    /** @param {number} length */
    const snap = (length) => Math.floor(length * pixelRatio + 1e-6) / pixelRatio;
    const corner = {
      left: snap(left + (across - size.width) / 2),
      top: snap((down - size.height) / 2),
    };
    return { place, columns, rows, scale, ...size, ...corner };
  }

  if (!controls) return fit("none", NONE);
  const [beside, below] = [fit("beside", BESIDE), fit("below", BELOW)];
  const roomy = height >= BESIDE.height && beside.scale > below.scale ? beside : below;
  const key = Math.min(48, height / 4);
  const tight = fit("tight", { left: 2 * key, right: 1.25 * key, bottom: 0 });
  return roomy.scale >= Math.min(pixelRatio, tight.scale) ? roomy : tight;
}

/**
 * Beside the controls, the view gives up columns before its text gives up size.
 * @param {number} width
 * @param {number} height
 */
function narrowed(width, height) {
  const columns = Math.floor(width / Math.min(LEGIBLE, height / WIDE.rows));
  return { columns: Math.min(Math.max(columns, UPRIGHT.columns), WIDE.columns), rows: WIDE.rows };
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
