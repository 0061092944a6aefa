/** The few controls that every page shares. */
/** @import { Attributes, Child } from "./dom.js" */
import { t } from "../i18n/language.js";
import { h } from "./dom.js";
import { icon } from "./sprites.js";
import { pause } from "../client/time.js";

const COPIED_FOR_MS = 2000;

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [variant] extra classes
 */
export function button(label, onclick, variant = "") {
  return h("button", { type: "button", class: `button ${variant}`, onclick }, label);
}

/**
 * @param {string} name the icon's
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h("button", { type: "button", class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));
}

/** @param {Child | Child[]} label */
export function submitButton(label) {
  return h("button", { class: "button primary" }, label);
}

/**
 * A form that runs `submit` in place of navigating.
 * @param {Attributes} attributes
 * @param {() => unknown} submit
 * @param {...(Child | Child[])} children
 */
export function form(attributes, submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  /** @param {KeyboardEvent & {target: HTMLElement}} key Enter on a choice means "this one", not "all done" */
  const onkeydown = (key) => {
    if (key.key !== "Enter" || !key.target.matches("[type=radio], [type=checkbox], select")) return;
    key.preventDefault();
    key.target.click();
  };
  return h("form", { ...attributes, onsubmit, onkeydown }, ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 * @param {Attributes} [attributes]
 */
export function select(options, chosen, attributes = {}) {
  return h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * The label of a menu's choice, unless that is its first.
 * @param {HTMLSelectElement} menu
 */
export const changed = (menu) => (menu.selectedIndex > 0 ? [menu.selectedOptions[0].text] : []);

/**
 * Radio buttons that look like a row of chips.
 * @param {string} legend
 * @param {[value: string, label: Child | Child[]][]} options
 * @param {(value: string) => void} onChoose
 */
export function chips(legend, options, onChoose) {
  const radios = options.map(([value]) =>
    h("input", { type: "radio", name: legend, value, onchange: () => onChoose(value) }),
  );
  const labels = options.map(([, label], index) => h("label", {}, radios[index], label));
  return {
    element: h("fieldset", { class: "chips" }, h("legend", { class: "unseen" }, legend), labels),
    /** @param {string} value */
    show(value) {
      for (const radio of radios) radio.checked = radio.value === value;
    },
  };
}

/**
 * Opens a modal dialog that removes itself when it closes. Its contents scroll under the close
 * button. A tap outside closes it too, unless its variant is `insistent`.
 * @param {string} label
 * @param {string} variant classes for its contents
 * @param {...(Child | Child[])} children
 */
export function openDialog(label, variant, ...children) {
  const contents = h("div", { class: `dialog-contents ${variant}` }, ...children);
  const close = iconButton("close", t("common.close"), () => dialog.close());
  const dialog = h("dialog", { "aria-label": label }, contents, close);
  // Not `closedby`, which Safari lacks.
  dialog.addEventListener("mousedown", (click) => {
    if (click.target !== dialog) return;
    click.preventDefault();
    if (!contents.classList.contains("insistent")) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A link to pass on, with a button that copies it.
 * @param {string} label
 */
export function linkField(label) {
  const input = h("input", { readonly: true, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const copy = button(t("common.copy"), async () => {
    input.select();
    // The clipboard API is missing over plain HTTP. If both ways fail, the link stays selected.
    const copied = await navigator.clipboard?.writeText(input.value).then(
      () => true,
      () => false,
    );
    if (!copied && !document.execCommand("copy")) return;
    copy.textContent = t("common.copied");
    await pause(COPIED_FOR_MS);
    copy.textContent = t("common.copy");
  });
  return { input, element: h("div", { class: "joined" }, input, copy) };
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · ${t("app.name")}`;
}
