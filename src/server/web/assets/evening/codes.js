/** Each table's QR code. Its token is in the link's fragment, which no server sees. */
/** @import { Table } from "./saved.js" */
import { drawQr } from "../api/routes.js";
import { privateLink } from "../game/moving.js";
import { t } from "../i18n/language.js";
import { button, linkField, openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { recall, remember } from "../lib/storage.js";
import { shareable } from "../network/address.js";
import { followNetwork, networkPanel } from "../network/panel.js";
import { changeEvening, keptEvening } from "./saved.js";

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

/** The address in the codes that the tables were given, if this evening has given any. */
function addressGiven() {
  const given = recall("evening-codes");
  return given && given.game === keptEvening().tables[0]?.first.id ? given.address : null;
}

function noteAddressGiven() {
  remember("evening-codes", { game: keptEvening().tables[0]?.first.id, address: shareable("") });
}

/** Shows itself while the codes that were given lead to an address that this computer no longer has. */
export function staleCodesNote() {
  const note = h("p", { class: "note", role: "alert" }, t("codes.stale"));
  const show = () => (note.hidden = [null, shareable("")].includes(addressGiven()));
  show();
  void followNetwork(note, show);
  return note;
}

/** @param {number} index of a table that needs a screen */
export function openCode(index) {
  if (!addressGiven()) noteAddressGiven();
  changeEvening(({ tables }) => (tables[index].screen = true));
  openDialog(t("evening.table", { number: index + 1 }), "stack", codeCard(keptEvening().tables[index], index));
}

/** @param {() => void} onDone */
export function codesView(onDone) {
  const cards = h("div", { class: "table-codes" });
  const showCards = () => fill(cards, keptEvening().tables.map(codeCard));
  showCards();
  changeEvening(({ tables }) => tables.forEach((table) => (table.screen = true)));
  if (!addressGiven()) noteAddressGiven();

  /** @param {() => void} action with which the organiser is done with the codes as they are now */
  const givingThem = (action) => () => {
    noteAddressGiven();
    action();
  };
  return h(
    "div",
    { class: "page codes" },
    h("header", { class: "page-heading" }, h("h1", { tabindex: -1 }, t("codes.title")), h("p", {}, t("codes.hint"))),
    networkPanel(showCards),
    h(
      "div",
      { class: "actions" },
      button(t("codes.done"), givingThem(onDone), "primary"),
      button(t("codes.print"), givingThem(print)),
    ),
    cards,
  );
}
