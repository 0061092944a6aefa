/** Things that hosts and guests do at an online table. */
import { expect } from "@playwright/test";
import { button, takeSeat } from "./table.js";

export const OPEN = { role: "open" };
export const doll = (name) => ({ name, role: "doll" });

/** Opens the invitation in a browser of its own, and sits down. */
export async function seatGuest(visit, id, name, options) {
  const page = await visit(`/games/${id}`, options);
  await takeSeat(page, name);
  return page;
}

/** Presses a button, and goes ahead when it asks. */
export async function confirm(scope, name, answer = name) {
  await button(scope, name).click();
  await button((scope.page?.() ?? scope).getByRole("alertdialog"), answer).click();
}

/** Frees a guest's seat from the host's page, during play. */
export async function freeSeat(page, name) {
  await button(page, "Seats").click();
  await confirm(page.locator(".seat-list li", { hasText: name }), "Free the seat");
  await expect(page.locator(".seat-list li", { hasText: name })).toContainText("left");
  await page.keyboard.press("Escape");
}

/** A seed whose first deck begins with cards of these kinds. */
export async function seedOpening(server, kinds, rules = "obousan") {
  const { cards } = await server.api("/cards");
  for (let seed = 0; ; seed++) {
    const query = new URLSearchParams({ seed, rules: typeof rules === "string" ? rules : JSON.stringify(rules) });
    const [top] = (await server.api(`/deals?${query}`)).decks;
    if (kinds.every((kind, index) => cards[top[index] - 1].kind === kind)) return String(seed);
  }
}

/** Seats a guest through the API, and gives what their browser would have stored. */
export async function seatThrough(server, id, name) {
  const { seat, token, game } = await server.api(`/games/${id}/join`, { name });
  return { [`game:${id}`]: { guest: { seat, token, since: game.version } } };
}

/** Aki's table, by default with two guests, played through the API. Each game is abandoned, which keeps its seats. */
export async function seriesOf(server, settings) {
  let { game, token } = await server.api("/games", {
    players: ["Aki", OPEN, OPEN],
    first: 0,
    keep_seats: true,
    ...settings,
  });
  const write = (action, body = {}) => server.api(`/games/${game.id}/${action}`, body, token);
  const again = async () => ({ game, token } = await write("rematch"));
  return { id: () => game.id, token: () => token, write, again, next: () => write("abandon").then(again) };
}
