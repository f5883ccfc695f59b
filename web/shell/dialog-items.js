/** The DOM for each kind of item in game/host/dialog.py. */

import { button, element, isWebAddress } from "./dom.js";
import { bytesOf, download } from "./files.js";
import { installer } from "./install.js";

const SMALL_PICTURE = 200;

/**
 * @typedef {{type: "Text", text: string, warning?: boolean}
 *   | {type: "Picture", label: string, width: number, height: number, rgba: string,
 *      filename: string}
 *   | {type: "Copyable", label: string, text: string, share?: boolean}
 *   | {type: "Download", label: string, filename: string, data: string}
 *   | {type: "OpenFile", label: string, purpose: string}
 *   | {type: "Install", label: string}
 *   | {type: "Link", label: string, url: string}
 *   | {type: "TextField", name: string, label: string, value: string, max_length: number | null,
 *      multiline: boolean}} Item
 * @typedef {{node: HTMLElement, field?: HTMLInputElement | HTMLTextAreaElement}} Built
 */

/**
 * @param {Item} item
 * @param {(files: Promise<File[]>, purpose: string) => void} chosen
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
      const picker = element("input", { type: "file", hidden: true, multiple: true });
      picker.onchange = () =>
        picker.files?.length && chosen(Promise.resolve([...picker.files]), item.purpose);
      const opener = button(item.label, () => picker.click());
      return { node: element("span", {}, opener, picker) };
    }
    case "Install":
      return { node: installer(item.label) };
    case "Link": // the page's own, for a tab that it was not allowed to open
      return {
        node: element("a", { href: item.url, target: "_blank", rel: "noopener" }, item.label),
      };
    case "TextField":
      return textField(item);
  }
}

/**
 * @param {Item & {type: "TextField"}} item
 * @returns {Built}
 */
function textField({ name, label, value, max_length, multiline }) {
  const input = multiline
    ? element("textarea", { name, value, rows: 5 })
    : element("input", { name, value, type: "text", autocomplete: "off" });
  if (max_length !== null) input.maxLength = max_length;
  return { node: element("label", {}, element("span", {}, label), input), field: input };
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
