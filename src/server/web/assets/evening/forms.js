/** Controls for the evening's long forms. */
import { h } from "../lib/dom.js";

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {() => void} onchange
 */
export function tickBox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, onchange });
  return { box, element: h("label", { class: "tick" }, box, h("bdi", {}, label)) };
}

/**
 * Enter in one of many fields means "this one is done", and must not send the whole form.
 * @param {HTMLFormElement} form
 */
export function sentOnlyByButton(form) {
  form.addEventListener("keydown", (key) => {
    if (key.key === "Enter" && !key.isComposing && key.target instanceof HTMLInputElement) key.preventDefault();
  });
  return form;
}
