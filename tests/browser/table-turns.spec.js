/** The heading, the decks and the buttons agree, and a double tap is one tap. */
import { expect, SMALL_PHONE, test } from "./support/fixtures.js";
import { doll, OPEN, seatThrough, seedOpening } from "./support/guests.js";
import { button, deck, doubleTap, heading, story } from "./support/table.js";

const WAITING = { "wait-for-me": true };
const TOUCH = { viewport: SMALL_PHONE, hasTouch: true };

test("only the decks look like decks, and they take a tap whenever the heading asks for one", async ({
  server,
  host,
}) => {
  const seed = await seedOpening(server, ["gentleman", "gentleman"]);
  const { page } = await host({ players: ["Aki", "Hana", doll("Daruma")], first: 0, seed, turn_seconds: 600 });
  await expect(story(page)).toContainText("The cards are dealt.");
  await expect.soft(page.locator(".card-back")).toHaveCount(5);
  await page.evaluate(() => {
    window.states = new Set();
    new MutationObserver(() => {
      const open = document.querySelector(".deck").getAttribute("aria-disabled") === "false";
      const lit = document.querySelector(".seat[aria-current=true] bdi").textContent;
      const clock = document.querySelector(".countdown").hidden ? "no clock" : "clock";
      window.states.add(`${document.querySelector("h1").textContent}: ${lit}, ${open ? "open" : "shut"}, ${clock}`);
    }).observe(document.querySelector("main"), { subtree: true, childList: true, attributes: true });
  });
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Hana, pick a deck");
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Aki, pick a deck");
  await expect(deck(page, 0)).toBeEnabled();
  const states = await page.evaluate(() => [...window.states]);
  expect(states.filter((state) => /pick|open/.test(state)).sort()).toEqual([
    "Aki, pick a deck: Aki, open, clock",
    "Hana, pick a deck: Hana, open, clock",
  ]);
  expect(states).toContain("Aki turns a card: Aki, shut, no clock");
});

test("a guest who has not gone on, or has paused, is told when the others wait", async ({ server, visit }) => {
  const seed = await seedOpening(server, Array(3).fill("gentleman"), "classic");
  const { game, token } = await server.api("/games", { players: ["Aki", OPEN], first: 1, rules: "classic", seed });
  const storage = { ...WAITING, ...(await seatThrough(server, game.id, "Ben")) };
  const ben = await visit(`/games/${game.id}`, { storage });
  await deck(ben, 0).click();
  await expect(button(ben, "Go on")).toBeVisible();
  await server.api(`/games/${game.id}/draws`, {}, token);
  await expect(ben).toHaveTitle(/^Ben, pick a deck/);
  await expect(story(ben)).toContainText("Aki turns");

  await deck(ben, 0).click();
  await expect(story(ben)).toContainText("Ben turns");
  await button(ben, "Pause").click();
  await server.api(`/games/${game.id}/draws`, {}, token);
  await expect(ben).toHaveTitle(/^Ben, the others are waiting/);
  await expect(story(ben)).toContainText("Ben turns");
});

test("the second tap of a double tap presses nothing that the first put under the finger", async ({ server, host }) => {
  const dolls = Array.from({ length: 6 }, (_, index) => doll(`Doll ${index}`));
  const rules = { base: "classic", pack: [3, 4, 5, 6, 7, 11, 14, 16] };
  const { page, id, token } = await host(
    { players: ["Aki", ...dolls], first: 0, rules },
    { ...TOUCH, storage: WAITING },
  );
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Go on when you have read it");
  expect(await doubleTap(button(page, "Go on"))).toEqual(["Go on"]);
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Go on when you have read it");
  expect(await doubleTap(button(page, "Go on"))).toEqual(["Go on"]);
  await expect(heading(page)).toHaveText("Aki wins");
  expect((await server.api(`/games/${id}`, undefined, token)).rematch).toBeNull();
});

test("once dolls have played to the end, the host is offered the ending in place of Abandon", async ({ host }) => {
  const players = ["Aki", doll("Daruma"), doll("Hina")];
  const { page } = await host({ players, first: 0, rules: { base: "classic", pack: [3, 4, 6] } }, { storage: WAITING });
  await deck(page, 0).click();
  await expect(button(page, "Abandon the game")).toBeHidden();
  await button(page, "Skip to the end").click();
  await expect(heading(page)).toHaveText("Everyone ties");
});
