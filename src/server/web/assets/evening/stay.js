/** Keeps a table's screen with its table, whichever page it is on and whatever fails to load. */
import { client } from "../api/client.js";
import { isTransient, Problem } from "../client/index.js";
import { tokensFor } from "../game/tokens.js";
import { t } from "../i18n/language.js";
import { currentPath, served } from "../lib/addresses.js";
import { fill, h } from "../lib/dom.js";
import { recallInTab, rememberInTab } from "./session.js";
import { stayAwake } from "./wake.js";

/** The id of the table's game that this tab last showed. */
const KEY = "table-game";

const gameInAddress = () => currentPath().match(/^\/games\/([^/]+)$/)?.[1];

/**
 * Goes to the table's next game when there is one.
 * @param {string} id
 */
export async function goOnFrom(id) {
  for await (const { game } of client.series(id))
    if (game.id !== id) return location.replace(served(`/games/${game.id}`));
}

/** For every page, once it has opened. A game's own page goes on by itself. */
export function stayAtTable() {
  const shown = gameInAddress();
  if (shown) rememberInTab(KEY, tokensFor(shown).table ? shown : null);
  const id = recallInTab(KEY);
  if (!id || currentPath() === "/evening") return;
  stayAwake();
  // The server no longer has the table, so there is nothing to follow.
  if (!shown) goOnFrom(id).catch(() => rememberInTab(KEY, null));
}

/**
 * Hands a table's screen to rescue.js.
 * @param {HTMLElement} main
 * @param {unknown} error that kept the page from opening; a module that did not arrive is no `Problem`
 * @returns {boolean} whether the page will be loaded again
 */
export function retryAtTable(main, error) {
  if (error instanceof Problem && !isTransient(error)) return false;
  const stranded = new Event("stranded", { cancelable: true });
  dispatchEvent(stranded);
  if (!stranded.defaultPrevented) return false;
  fill(main, h("div", { class: "page failure" }, h("h1", { role: "status" }, t("play.reconnecting"))));
  return true;
}
