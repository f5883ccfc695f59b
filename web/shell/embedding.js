/** The game's side of an embed: the poster, and messages to and from the page around it. */

import { element, framed, icon } from "./dom.js";

/** Far above the longest link that opens; a bound only so that nothing absurd is parsed. */
const MAX_LEVEL_LENGTH = 4_000_000;
const PLAY =
  "..#...... ..##..... ..###.... ..####... ..#####.. ..####... ..###.... ..##..... ..#......";

export const options = new URLSearchParams(location.search);
/** A frame that names a level is an embed. One that does not, as on itch.io, is the full game. */
export const embedded = options.has("embed") || (framed && /^#(play|level)=/.test(location.hash));

/**
 * The address at which a tab of its own shows what this frame shows.
 * @param {string} [level] that a command has loaded since
 */
export function addressOf(level) {
  const address = new URL(location.href);
  if (embedded) address.search = "embed&autostart";
  if (level) address.hash = `level=${encodeURIComponent(level.toWellFormed())}`;
  return address.href;
}

/**
 * @param {string} name
 * @param {unknown} [detail]
 * @param {number} [id] of the `state` command that this answers
 */
export function tellParent(name, detail = {}, id = undefined) {
  // Anyone may embed the game, so anyone may listen. Nothing from storage is ever sent.
  if (embedded && framed) parent.postMessage({ nullroute: name, detail, id }, "*");
}

/**
 * @param {import("./orders.js").Orders} orders
 * @param {() => unknown} state
 */
export function listenToParent(orders, state) {
  if (!embedded) return;
  addEventListener("message", ({ source, data }) => {
    if (!framed || source !== parent || typeof data?.nullroute !== "string") return;
    const { nullroute: name, level, muted = true, id } = data;
    if (name === "state") {
      tellParent("state", state(), Number.isFinite(id) ? id : undefined);
    } else if (name === "pause" || name === "resume" || name === "restart") {
      orders.give({ name });
    } else if (name === "mute") {
      if (typeof muted === "boolean") orders.give({ name, muted });
      else tellParent("error", { message: "mute: `muted` must be true or false" });
    } else if (name === "load") {
      if (typeof level === "string" && level && level.length <= MAX_LEVEL_LENGTH) {
        orders.give({ name, level });
      } else tellParent("error", { message: "load: `level` must be an id, a code or a link" });
    } else {
      tellParent("error", { message: `there is no command "${name.slice(0, 40)}"` });
    }
  });
  tellParent("listening");
}

/**
 * @param {string} title
 * @param {HTMLElement} behind out of Tab's reach meanwhile
 * @returns {Promise<void>} settled by the click
 */
export function showPoster(title, behind) {
  const plate = element("span", {}, icon(PLAY), "Play");
  const poster = element("button", { id: "poster", ariaLabel: `Play ${title}` }, plate);
  document.body.append(poster);
  behind.inert = true;
  return new Promise((resolve) => {
    poster.onclick = () => {
      poster.remove();
      behind.inert = false;
      resolve();
    };
  });
}
