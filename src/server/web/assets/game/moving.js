/**
 * Taking a seat, or the host's part, to another device. The tokens travel in a link's fragment,
 * which browsers never send, so they reach no server's log.
 */
import { client, persist, Problem } from "../api/client.js";
import { drawQr } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { linkField, openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { shareable } from "../network/address.js";
import { keepTokens, tokensFor } from "./tokens.js";

/** @type {(id: string, secrets: URLSearchParams) => string} */
export const privateLink = (id, secrets) => shareable(`/games/${id}#${secrets}`);

/**
 * @param {string} id
 * @param {boolean} seated whether the guest's token still holds
 */
export function openMove(id, seated) {
  const { host, guest, table } = tokensFor(id);
  const secrets = new URLSearchParams(host ? { host } : {});
  if (table) secrets.set("table", String(table));
  if (seated && guest) secrets.set("guest", [guest.seat, guest.since, guest.token].join("."));
  const link = linkField(t("move.link"));
  link.input.value = privateLink(id, secrets);
  const code = h("div", { class: "qr", role: "img", "aria-label": t("move.qr") });
  const problem = problemLine();
  problem.load(async () => fill(code, await drawQr(link.input.value)));
  openDialog(
    t("move.title"),
    "invitation",
    h("h2", {}, t("move.title")),
    h("p", { class: "note" }, t("move.hint")),
    code,
    problem.element,
    link.element,
  );
}

/** @param {string | null} text */
function readGuest(text) {
  const [, seat, since, token] = text?.match(/^(\d+)\.(\d+)\.(.+)$/) ?? [];
  return token ? { seat: Number(seat), since: Number(since), token } : undefined;
}

/**
 * Keeps the tokens in the address, if it has any and the server honours them. They stay in the address until the
 * server has answered.
 * @param {string} id
 * @param {number | undefined} heldSeat this browser's, which a guest's token would replace
 * @param {(trouble: Problem | null) => void} onTrouble
 */
export async function acceptMove(id, heldSeat, onTrouble) {
  const secrets = new URLSearchParams(location.hash.slice(1));
  if (!secrets.has("host") && !secrets.has("guest")) return;
  client.tokens.requireStorage();
  const [host, guest] = [secrets.get("host"), readGuest(secrets.get("guest"))];
  /** @param {string | null | undefined} token */
  const roleOf = async (token) => (token && /^[!-~]+$/.test(token) ? (await client.partOf(id, token)).role : "none");
  const [hostRole, guestRole] = await persist(() => Promise.all([roleOf(host), roleOf(guest?.token)]), onTrouble);
  const asHost = hostRole === "host";
  const asGuest = guestRole === "guest" || guestRole === "reserved";
  onTrouble(null);
  history.replaceState(null, "", location.pathname);
  if (!asHost && !asGuest) throw new Problem("stale_move");
  if (asHost && host) keepTokens(id, { host, table: Number(secrets.get("table")) || tokensFor(id).table });
  const words = { question: t("move.swap"), consequence: t("move.swap.why"), action: t("move.swap.yes") };
  if (asGuest && (heldSeat === undefined || heldSeat === guest?.seat || (await askToConfirm(words))))
    keepTokens(id, { guest });
}
