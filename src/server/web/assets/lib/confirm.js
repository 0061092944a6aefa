import { t } from "../i18n/language.js";
import { button, openDialog } from "./controls.js";
import { h } from "./dom.js";

/**
 * Asks before something that cannot be undone. The focus starts on Cancel.
 * @param {object} words
 * @param {string} words.question
 * @param {string} words.consequence
 * @param {string} words.action the label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function askToConfirm({ question, consequence, action }) {
  const cancel = button(t("common.cancel"), () => dialog.close());
  const goAhead = button(action, () => dialog.close("yes"), "primary");
  const dialog = openDialog(
    question,
    "stack",
    h("h2", {}, question),
    h("p", { id: "consequence" }, consequence),
    h("div", { class: "actions" }, cancel, goAhead),
  );
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-describedby", "consequence");
  cancel.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
