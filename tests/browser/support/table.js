/** Things that people do at a table, and what they see there. */
import { expect } from "@playwright/test";

export const heading = (page) => page.getByRole("heading", { level: 1 });
export const story = (page) => page.locator(".story");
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

/**
 * Taps twice as an iPhone reports it, with no count of clicks, while a new button appears under the finger.
 * @returns the names of the buttons that were pressed
 */
export async function doubleTap(target) {
  const page = target.page();
  const { x, y, width, height } = await target.boundingBox();
  await page.evaluate(() => {
    window.pressed = [];
    document.body.onclick = (click) => window.pressed.push(click.target.closest("button")?.textContent);
    const trap = Object.assign(document.createElement("button"), { id: "trap", textContent: "Another button" });
    trap.style.cssText = "position: fixed; inset: 0; z-index: 9; width: 100%; height: 100%";
    document.body.addEventListener("click", () => document.body.append(trap), { once: true });
  });
  // The taps carry their own times, so a slow machine does not part them.
  const input = await page.context().newCDPSession(page);
  const [point, now] = [{ x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1 }, Date.now() / 1000];
  for (const timestamp of [now + 1, now + 1.2])
    for (const type of ["mousePressed", "mouseReleased"])
      await input.send("Input.dispatchMouseEvent", { ...point, type, timestamp, pointerType: "pen" });
  return page.evaluate(() => (document.getElementById("trap").remove(), window.pressed));
}
