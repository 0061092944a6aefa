/** Each table's QR code. Its token is in the link's fragment, which no server sees. */
/** @import { Table } from "./saved.js" */
import { drawQr } from "../api/routes.js";
import { privateLink } from "../game/moving.js";
import { localhostNote } from "../game/seating.js";
import { t } from "../i18n/language.js";
import { button, linkField, openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { keptEvening } from "./saved.js";

/**
 * @param {Table} table
 * @param {number} index
 */
function codeCard({ first }, index) {
  const number = index + 1;
  const link = linkField(t("codes.link", { number }));
  link.input.value = privateLink(first.id, new URLSearchParams({ host: first.token, table: String(number) }));
  const code = h("div", { class: "qr", role: "img", "aria-label": t("codes.qr", { number }) });
  const problem = problemLine();
  problem.load(async () => fill(code, await drawQr(link.input.value)));
  return h(
    "section",
    { class: "invitation table-code" },
    h("h2", {}, t("evening.table", { number })),
    code,
    h("p", { class: "hint" }, t("codes.scan")),
    problem.element,
    link.element,
  );
}

/** @param {number} index of a table that needs a screen */
export function openCode(index) {
  openDialog(t("evening.table", { number: index + 1 }), "stack", codeCard(keptEvening().tables[index], index));
}

/** @param {() => void} onDone */
export function codesView(onDone) {
  return h(
    "div",
    { class: "page codes" },
    h("header", { class: "page-heading" }, h("h1", { tabindex: -1 }, t("codes.title")), h("p", {}, t("codes.hint"))),
    localhostNote(),
    h(
      "div",
      { class: "actions" },
      button(t("codes.done"), onDone, "primary"),
      button(t("codes.print"), () => print()),
    ),
    h("div", { class: "table-codes" }, keptEvening().tables.map(codeCard)),
  );
}
