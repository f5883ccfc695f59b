/** The DOM for each kind of item in game/host/dialog.py. */

import { button, element, isWebAddress } from "./dom.js";
import { bytesOf, download } from "./files.js";

const SMALL_PICTURE = 200;

/**
 * @typedef {{name: string, label: string}} Named
 * @typedef {{type: "Text", text: string, warning?: boolean}
 *   | {type: "Picture", label: string, width: number, height: number, rgba: string,
 *      filename: string}
 *   | {type: "Copyable", label: string, text: string, share?: boolean}
 *   | {type: "Download", label: string, filename: string, data: string}
 *   | {type: "OpenFile", label: string, purpose: string}
 *   | {type: "Link", label: string, url: string}
 *   | Named & {type: "TextField", value: string, max_length: number | null, multiline: boolean}
 *   | Named & {type: "NumberField", value: number, low: number, high: number}
 *   | Named & {type: "Toggle", value: boolean}
 *   | Named & {type: "Choice", value: string, options: string[]}} Item
 * @typedef {{node: HTMLElement, field?: [string, () => string | number | boolean]}} Built
 */

/**
 * @param {Item} item
 * @param {(file: File, purpose: string) => void} chosen
 * @returns {Built}
 */
export function buildItem(item, chosen) {
  switch (item.type) {
    case "Text":
      return { node: element("p", { className: item.warning ? "warning" : "" }, item.text) };
    case "Picture":
      return { node: picture(item) };
    case "Copyable":
      return { node: copyable(item) };
    case "Download":
      return {
        node: button(item.label, () => download(item.filename, new Blob([bytesOf(item.data)]))),
      };
    case "OpenFile": {
      const picker = element("input", { type: "file", hidden: true });
      picker.onchange = () => picker.files?.[0] && chosen(picker.files[0], item.purpose);
      const opener = button(item.label, () => picker.click());
      return { node: element("span", {}, opener, picker) };
    }
    case "Link": {
      const address = isWebAddress(item.url) ? { href: item.url } : {};
      return { node: element("a", { ...address, target: "_blank", rel: "noopener" }, item.label) };
    }
    case "TextField": {
      const input = item.multiline
        ? element("textarea", { rows: 5 })
        : element("input", { type: "text", autocomplete: "off" });
      input.value = item.value;
      if (item.max_length !== null) input.maxLength = item.max_length;
      return labelled(item, input, () => input.value);
    }
    case "NumberField": {
      const range = { min: `${item.low}`, max: `${item.high}`, value: `${item.value}` };
      const input = element("input", { type: "number", required: true, ...range });
      return labelled(item, input, () => (input.validity.valid ? input.valueAsNumber : item.value));
    }
    case "Toggle": {
      const input = element("input", { type: "checkbox", checked: item.value });
      return labelled(item, input, () => input.checked);
    }
    case "Choice": {
      const options = item.options.map(
        (text) => new Option(text, text, false, text === item.value),
      );
      const select = element("select", {}, ...options);
      return labelled(item, select, () => select.value);
    }
  }
}

/**
 * @param {Item & Named} item
 * @param {HTMLElement} control
 * @param {() => string | number | boolean} value
 * @returns {Built}
 */
function labelled({ type, name, label }, control, value) {
  control.setAttribute("name", name);
  const node = element("label", { className: type }, element("span", {}, label), control);
  return { node, field: [name, value] };
}

/** @param {Item & {type: "Picture"}} item */
function picture({ label, width, height, rgba, filename }) {
  const canvas = element("canvas", { width, height, role: "img", ariaLabel: label });
  const pixels = new Uint8ClampedArray(bytesOf(rgba).buffer);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  const caption = element("figcaption", {}, label);
  if (filename) {
    const save = () => canvas.toBlob((blob) => blob && download(filename, blob));
    caption.append(button("Save picture", save));
  }
  const figure = element("figure", {}, canvas, caption);
  figure.style.setProperty("--aspect", `${width / height}`);
  // A small picture is enlarged with hard pixels, far enough for a phone to scan a QR code.
  const small = width <= SMALL_PICTURE;
  figure.style.setProperty("--legible", `${small ? width * 2.5 : 0}px`);
  canvas.style.imageRendering = small ? "pixelated" : "auto";
  return figure;
}

/** @param {Item & {type: "Copyable"}} item */
function copyable({ label, text, share }) {
  const rows = Math.min(text.split("\n").length + 1, 7);
  const box = element("textarea", { value: text, readOnly: true, rows, spellcheck: false });
  box.onfocus = () => box.select();
  const status = element("span", { role: "status" });
  const blocked = () => {
    box.focus();
    box.select();
    status.textContent = "This page may not use the clipboard. The text is selected for you.";
  };
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      blocked();
    }
  });
  const buttons = element("div", { className: "buttons" }, copy);
  if (share && "share" in navigator) {
    const send = () =>
      navigator.share(isWebAddress(text) ? { url: text } : { text }).catch((error) => {
        if (error.name !== "AbortError") copy.click();
      });
    buttons.append(button("Share…", send));
  }
  const field = element("label", {}, element("span", {}, label), box);
  return element("div", { className: "Copyable" }, field, buttons, status);
}
