/** Things that people do at a table, and what they see there. */
import { expect } from "@playwright/test";

export const heading = (page) => page.getByRole("heading", { level: 1 });
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** A deck by the API's number; the page counts from 1. */
export const deck = (page, index) => page.getByRole("button", { name: `Deck ${index + 1},` });

/** The id of the game that the page is at, or is on its way to. */
export async function gameId(page) {
  await page.waitForURL(/\/games\//);
  return new URL(page.url()).pathname.split("/")[2];
}

export async function takeSeat(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
  await expect(page.getByLabel("Your name")).toBeHidden();
}

/** Waits until the page shows the table that the API reports. */
export async function expectTable(page, { hands, decks, pot }) {
  await expect(page.locator(".deck .count")).toHaveText(decks.map(String));
  await expect(page.locator(".seat .count")).toHaveText(hands.map((hand) => String(hand.length)));
  await expect(page.locator(".pot .count")).toHaveText(String(pot.length));
}

/** A seed whose first deck has a card of this kind on top. */
export async function seedWithTopCard(server, kind) {
  const numbers = (await server.api(`/cards?kind=${kind}`)).cards.map((card) => card.number);
  for (let seed = 0; ; seed++) {
    if (numbers.includes((await server.api(`/deals?seed=${seed}`)).decks[0][0])) return String(seed);
  }
}
