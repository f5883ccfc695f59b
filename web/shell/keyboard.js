import { modifiersOf } from "./inbox.js";

/** Tab must be able to leave the game, and these reload, go fullscreen and open the tools. */
const BROWSER_KEYS = new Set(["Tab", "F5", "F11", "F12"]);
/** With Ctrl or Command, the game takes only these. V stays out, or no paste event would follow. */
const EDITING_SHORTCUTS = new Set([..."acdosxyz"]);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./inbox.js").Inbox} inbox
 * @param {import("./attention.js").Attention} attention
 * @returns {Map<string, string>} what the layout prints on each physical key, as far as known
 */
export function listenToKeyboard(canvas, inbox, attention) {
  /** @type {Map<string, string>} */
  const labels = new Map();
  /** @param {Event} event */
  const forGame = ({ target }) =>
    (target === canvas || target === document.body) && !document.querySelector("dialog[open]");

  addEventListener("keydown", (event) => {
    const { code, repeat } = event;
    if (!forGame(event) || !code || BROWSER_KEYS.has(code) || attention.unseen) return;
    const label = labelOf(event);
    const modifiers = modifiersOf(event);
    if (label.length === 1 && !modifiers) labels.set(code, label);
    if (!isBrowserShortcut(event, label)) event.preventDefault();
    // macOS sends no keyup while Command is down: neither before the next press, nor ever.
    if (!repeat) inbox.release(code, modifiers);
    inbox.press(code, { modifiers, label, repeat });
  });
  addEventListener("keyup", (event) => {
    // Or letting go of Alt would move the focus to the browser's menu.
    if (event.key === "Alt" && inbox.held.has(event.code)) event.preventDefault();
    inbox.release(event.code, modifiersOf(event));
    if (event.key === "Meta") inbox.releaseAll();
  });
  addEventListener("paste", (event) => {
    // Pasting aims at the caret, which may still be in a dialog that has closed.
    if (document.activeElement !== canvas && !forGame(event)) return;
    const text = event.clipboardData?.getData("text/plain");
    if (text) inbox.push({ type: "Pasted", text });
  });

  // Only Chromium tells the layout, and not to frames. Elsewhere it is learnt from key presses.
  Reflect.get(navigator, "keyboard")
    ?.getLayoutMap?.()
    .then((/** @type {Map<string, string>} */ layout) => {
      for (const [code, label] of layout) if (!labels.has(code)) labels.set(code, label);
    })
    .catch(() => {});
  return labels;
}

/**
 * On a layout without Latin letters, shortcuts go by position, as they do in other programs.
 * @param {KeyboardEvent} event
 */
function labelOf({ key, code, ctrlKey, metaKey }) {
  const byPosition = (ctrlKey || metaKey) && code.startsWith("Key") && /[^ -~]/.test(key);
  return (byPosition ? code.slice(3) : key).toLowerCase();
}

/**
 * @param {KeyboardEvent} event
 * @param {string} label
 */
function isBrowserShortcut(event, label) {
  // Ctrl or Alt may be bound to Jump, and Alt with Left would leave the page.
  if (/^(Arrow|Space|Alt)/.test(event.code)) return false;
  return event.ctrlKey || event.metaKey ? !EDITING_SHORTCUTS.has(label) : event.altKey;
}
