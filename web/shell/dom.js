/** Small helpers for building the page. Text only ever enters it as text nodes. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {...(Node | string)} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

/**
 * A pixel-art icon in the current text colour.
 * @param {string} art rows of "#" and ".", apart by white space
 */
export function icon(art) {
  const namespace = "http://www.w3.org/2000/svg";
  const rows = art.trim().split(/\s+/);
  const squares = rows.flatMap((row, y) =>
    [...row].map((pixel, x) => (pixel === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", `0 0 ${rows[0]?.length} ${rows.length}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", squares.join(""));
  return svg;
}

export const framed = window.parent !== window;
export const touchScreen = matchMedia("(pointer: coarse)").matches;

/** @param {string} url */
export const isWebAddress = (url) => /^https?:\/\//i.test(url);
