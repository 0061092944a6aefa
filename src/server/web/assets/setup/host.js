/** Makes a game and takes this browser to it as the host. */
/** @import { GameNow, NewGame } from "../api/types.js" */
/** @import * as Api from "../client/schema.js" */
import { client, isProblem, Problem } from "../api/client.js";
import { createGame } from "../api/routes.js";
import { keepTokens } from "../game/tokens.js";
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { field, form, openDialog, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/**
 * Asks for the token that an operator can require of whoever makes a game.
 * @param {boolean} refused whether one was tried already
 * @returns {Promise<string | null>} `null` if the person gives up
 */
function askForToken(refused) {
  const input = h("input", { type: "password", required: true, autocomplete: "off", pattern: "[ -~]+" });
  const dialog = openDialog(
    t("token.title"),
    "stack",
    h("h2", {}, t("token.title")),
    h("p", { class: refused && "problem" }, t(refused ? "token.refused" : "token.why")),
    form(
      { class: "joined" },
      () => dialog.close("given"),
      field(t("token.label"), input),
      submitButton(t("common.continue")),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? input.value.trim() : null)),
  );
}

/**
 * @template T
 * @param {(createToken: string | null) => Promise<T>} create
 * @param {string | null} [createToken]
 * @returns {Promise<T | null>} `null` if the person has no token that will do
 */
async function withCreateToken(create, createToken = recall("create-token")) {
  try {
    const made = await create(createToken);
    remember("create-token", createToken);
    return made;
  } catch (error) {
    if (!isProblem(error, "unauthorized")) throw error;
    const typed = await askForToken(createToken !== null);
    return typed === null ? null : withCreateToken(create, typed);
  }
}

/**
 * Makes a game whose token the caller keeps.
 * @param {NewGame} settings
 */
export async function createAsHost(settings) {
  client.tokens.requireStorage();
  return withCreateToken((createToken) => createGame(settings, createToken));
}

/**
 * Starts a game that expects no guest.
 * @param {GameNow} game that this browser hosts
 */
export async function startAtOneScreen({ id, status, seats }) {
  if (status !== "waiting" || seats.some(({ role }) => role === "open" || role === "guest")) return;
  try {
    const room = await client.watch(id);
    await room.start();
  } catch (error) {
    // The game is made, and its lobby has a button to start it.
    if (!(error instanceof Problem)) throw error;
  }
}

/**
 * @param {NewGame & {players: Api.NewSeat[]}} settings
 * @param {(id: string) => void} [onMade]
 * @returns {Promise<void>} pending for as long as the next page takes to come
 */
export async function hostGame(settings, onMade) {
  const hasGuests = settings.players.some(({ role }) => role === "open");
  const wanted = /** @type {Api.NewGame} */ ({ ...settings, auto_start: hasGuests, listed: false });
  const game = await withCreateToken((createToken) => client.create(wanted, createToken));
  if (!game) return;
  keepTokens(game.id, { unseen: true });
  onMade?.(game.id);
  await startAtOneScreen(game);
  location.assign(served(`/games/${game.id}`));
  // A second click in that time must not make a second game. The Back button ends the wait.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
