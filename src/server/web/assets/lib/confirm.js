import { t } from "../i18n/language.js";
import { button, isRepeat, openDialog } from "./controls.js";
import { h } from "./dom.js";

/**
 * Asks before something that cannot be undone. The focus starts on Cancel, and the second click of
 * the double click that opened it answers nothing.
 * @param {object} words
 * @param {string} words.question
 * @param {string} words.consequence
 * @param {string} words.action the label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function askToConfirm({ question, consequence, action }) {
  /** @type {(answer: string) => (click: MouseEvent) => unknown} */
  const answering = (answer) => (click) => isRepeat(click) || dialog.close(answer);
  const cancel = button(t("common.cancel"), answering(""));
  const dialog = openDialog(
    question,
    "stack",
    h("h2", {}, question),
    h("p", { id: "consequence" }, consequence),
    h("div", { class: "actions" }, cancel, button(action, answering("yes"), "primary")),
  );
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-describedby", "consequence");
  cancel.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
