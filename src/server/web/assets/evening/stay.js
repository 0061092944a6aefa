/** Keeps a table's screen with its table, whichever page it is on and whatever fails to load. */
import { client } from "../api/client.js";
import { isTransient, Problem } from "../client/index.js";
import { tokensFor } from "../game/tokens.js";
import { t } from "../i18n/language.js";
import { currentPath, served } from "../lib/addresses.js";
import { fill, h } from "../lib/dom.js";
import { pause } from "../lib/time.js";
import { recallInTab, rememberInTab } from "./session.js";
import { stayAwake } from "./wake.js";

/** The id of the table's game that this tab last showed. */
const KEY = "table-game";
const RELOAD_MS = 1500;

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
 * Nobody at a table knows what to do with an error, so a table's screen loads its page again once the server answers.
 * @param {HTMLElement} main
 * @param {unknown} error that kept the page from opening; a module that did not arrive is no `Problem`
 * @returns {boolean} whether it has taken charge
 */
export function retryAtTable(main, error) {
  const isScreen = recallInTab(KEY) || new URLSearchParams(location.hash.slice(1)).has("table");
  if (!isScreen || (error instanceof Problem && !isTransient(error))) return false;
  fill(main, h("div", { class: "page failure" }, h("h1", { role: "status" }, t("play.reconnecting"))));
  void reloadSoon();
  return true;
}

async function reloadSoon() {
  for (;;) {
    await pause(RELOAD_MS);
    const reply = await fetch(location.pathname, { cache: "no-store" }).catch(() => undefined);
    if (reply?.ok) return location.reload();
  }
}
