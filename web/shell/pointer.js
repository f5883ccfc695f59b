import { framed } from "./dom.js";
import { modifiersOf } from "./inbox.js";

/** One notch of a wheel, by `WheelEvent.deltaMode`: in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/**
 * @param {import("./display.js").Display} display
 * @param {import("./inbox.js").Inbox} inbox
 * @param {import("./attention.js").Attention} attention
 * @param {boolean} embedded an embed leaves the wheel to the page around it
 * @returns {() => void} cancels every drag
 */
export function listenToPointers(display, inbox, attention, embedded) {
  const { canvas } = display;
  /** @type {Map<number, import("./inbox.js").HostEvent>} the latest event of each drag */
  const drags = new Map();

  /**
   * @param {PointerEvent} event
   * @param {"down" | "move" | "up"} phase
   */
  function send(event, phase) {
    const touch = event.pointerType === "touch";
    const message = {
      type: "Pointer",
      phase,
      ...display.locate(event),
      id: touch ? event.pointerId : 0,
      button: phase === "down" ? event.button : (drags.get(event.pointerId)?.button ?? 0),
      touch,
      modifiers: modifiersOf(event),
    };
    if (phase === "up") drags.delete(event.pointerId);
    else if (phase === "down" || drags.has(event.pointerId)) drags.set(event.pointerId, message);
    inbox.push(message);
  }

  /** @param {number} pointerId */
  function cancel(pointerId) {
    const latest = drags.get(pointerId);
    if (latest) inbox.push({ ...latest, phase: "cancel" });
    drags.delete(pointerId);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 2 || !attention.takesPress(event)) return;
    canvas.setPointerCapture(event.pointerId);
    send(event, "down");
  });
  canvas.addEventListener("pointermove", (event) => attention.elsewhere || send(event, "move"));
  canvas.addEventListener("pointerup", (event) => drags.has(event.pointerId) && send(event, "up"));
  canvas.addEventListener("pointercancel", (event) => cancel(event.pointerId));
  // The click that follows a tap would land on whatever dialog the tap has just opened.
  canvas.addEventListener("touchend", (event) => {
    if (event.cancelable && !embedded) event.preventDefault();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (embedded || (framed && !document.hasFocus())) return;
      event.preventDefault();
      const notch = NOTCH[event.deltaMode] ?? 1;
      inbox.push({
        type: "Wheel",
        ...display.locate(event),
        right: event.deltaX / notch,
        down: event.deltaY / notch,
        modifiers: modifiersOf(event),
      });
    },
    { passive: false },
  );
  return () => [...drags.keys()].forEach(cancel);
}
