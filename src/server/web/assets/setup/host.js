/** Makes a game and takes this browser to it as the host. */
/** @import { GameNow, NewGame, Role } from "../api/types.js" */
import { isProblem, Problem } from "../api/client.js";
import { act, createGame } from "../api/routes.js";
import { keepTokens, requireStorage } from "../game/tokens.js";
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { field, form, openDialog, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { randomHex } from "../lib/random.js";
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
 * @param {NewGame} settings
 * @param {string | null} [createToken]
 * @returns {Promise<Awaited<ReturnType<typeof createGame>> | null>} `null` if the person has no token that will do
 */
export async function createAsHost(settings, createToken = recall("create-token")) {
  requireStorage();
  try {
    const made = await createGame(settings, createToken);
    remember("create-token", createToken);
    return made;
  } catch (error) {
    if (!isProblem(error, "unauthorized")) throw error;
    const typed = await askForToken(createToken !== null);
    return typed === null ? null : createAsHost(settings, typed);
  }
}

/**
 * Starts a game that expects no guest. A sealed one gets chance of our own, so that the server cannot have picked it.
 * @param {GameNow} game
 * @param {string} [token] the host's
 */
export async function startAtOneScreen({ id, status, seats, commitment }, token) {
  if (status !== "waiting" || seats.some(({ role }) => role === "open" || role === "guest")) return;
  try {
    await act(id, "start", { entropy: commitment ? randomHex() : undefined }, token);
  } catch (error) {
    // The game is made, and its lobby has a button to start it.
    if (!(error instanceof Problem)) throw error;
  }
}

/**
 * @param {NewGame & {players: {name?: string, role: Role}[]}} settings
 * @param {(id: string) => void} [onMade]
 * @returns {Promise<void>} pending for as long as the next page takes to come
 */
export async function hostGame(settings, onMade) {
  const hasGuests = settings.players.some(({ role }) => role === "open");
  const made = await createAsHost({ ...settings, auto_start: hasGuests });
  if (!made) return;
  const { game, token } = made;
  keepTokens(game.id, { host: token, unseen: true });
  onMade?.(game.id);
  await startAtOneScreen(game, token);
  location.assign(served(`/games/${game.id}`));
  // A second click in that time must not make a second game. The Back button ends the wait.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
