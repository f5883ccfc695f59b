import { Dialog } from "./dialog.js";
import { framed } from "./dom.js";
import { embedded } from "./embedding.js";

const INTACT = "Your saves and drafts are as they were last stored.";

export const FAILURES = {
  unsupported: {
    title: "This browser cannot run the game",
    text: `It needs WebAssembly, which is missing, switched off or too old here.
      Open this page in a current Chrome, Edge, Firefox or Safari.`,
  },
  download: {
    title: "The download did not finish",
    text: `Check your connection and try again. ${INTACT}`,
  },
  crash: {
    title: "The game hit a bug",
    text: `This is our fault, and the details below will help to fix it. ${INTACT}`,
  },
};

/** @typedef {keyof typeof FAILURES} Failure */

/** A module with a function type that takes a reference and a vector, which old engines refuse. */
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 2, 111, 123, 0];

/** What the browser lacks, or "". */
export function missingFeature() {
  if (typeof WebAssembly !== "object") return "WebAssembly";
  if (!("Tag" in WebAssembly)) return "WebAssembly exception handling";
  if (!WebAssembly.validate(new Uint8Array(PROBE))) return "WebAssembly SIMD or references";
  return "toWellFormed" in String.prototype ? "" : "JavaScript of 2024";
}

/**
 * @param {Failure} kind
 * @param {unknown} error
 * @param {() => void} retry
 */
export function showFailure(kind, error, retry) {
  const message = (error instanceof Error ? error.message : String(error)).trim();
  // A traceback names its cause last, where the box would hide it.
  const cause = message.includes("Traceback")
    ? `${message.split("\n").at(-1)}\n\n${message}`
    : message;
  const { title, text } = FAILURES[kind];
  const actions = [{ name: "retry", label: "Try again" }];
  // The level in the address may be what fails, and then reloading alone would never get out.
  if (kind === "crash" && location.hash && !embedded && !framed) {
    actions.push({ name: "title", label: "Go to the title" });
  }
  /** @type {import("./dialog-items.js").Item[]} */
  const items = [
    { type: "Text", text: text.replace(/\s+/g, " ") },
    { type: "Copyable", label: "Details", text: `${cause}\n\n${navigator.userAgent}` },
  ];
  return new Dialog({ name: "failure", title, items, actions, final: true }, (action) => {
    if (action === "title") history.replaceState(null, "", location.pathname + location.search);
    retry();
  });
}
