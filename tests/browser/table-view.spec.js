/** What the table shows, on small screens and to the keyboard. */
import { expect, test } from "./support/fixtures.js";
import { confirm, seedOpening } from "./support/guests.js";
import { button, deck, heading } from "./support/table.js";

const THREE = { players: ["Aki", "Ben", "Chie"], first: 0 };
const FAMILY = ["おばあちゃん", "おじいちゃん", "Christopher"];

for (const viewport of [
  { width: 360, height: 560 },
  { width: 640, height: 360 },
]) {
  for (const [locale, seats] of [
    ["ja-JP", 4],
    ["en-GB", 12],
    ["ja-JP", 30],
  ]) {
    test(`at ${viewport.width} x ${viewport.height}, ${seats} players see the decks, the card and its story`, async ({
      server,
      host,
    }) => {
      const players = Array.from({ length: seats }, (_, seat) => FAMILY[seat] ?? `P${seat}`);
      const lang = locale.slice(0, 2);
      const { steps } = await server.api("/replays", { seed: "fit", players, lang });
      const longest = steps.slice(0, -1).reduce((best, step) => (step.text.length > best.text.length ? step : best));
      const draws = steps.slice(0, steps.indexOf(longest) + 1).map((step) => step.deck);
      const { page } = await host({ seed: "fit", players, draws, turn_seconds: 600 }, { viewport, locale });
      await expect(page.locator(".story")).toHaveText(longest.text);
      for (const part of await page.locator(".deck, .turned, .story, h1, .seat[aria-current=true]").all())
        await expect(part).toBeInViewport({ ratio: 0.99 });
      const cut = await page
        .locator(".seat bdi")
        .evaluateAll((names) =>
          names.filter((name) => name.scrollHeight > name.clientHeight + 4 || name.scrollWidth > name.clientWidth),
        );
      expect(cut).toEqual([]);
    });
  }
}

test("the table names its house rule, and shows play turning round", async ({ server, host }) => {
  const { title } = (await server.api("/rules")).house_rules.find(({ id }) => id === "archers-reverse");
  const script = { ...THREE, seed: "turn", rules: "archers-reverse" };
  const { steps } = await server.api("/replays", script);
  const turning = steps.findIndex((step) => step.reversed);
  const { page } = await host({ ...script, draws: steps.slice(0, turning).map((step) => step.deck) });
  await expect(page.locator(".turn small")).toContainText(title.en);
  await expect(page.getByRole("img", { name: "Play goes clockwise" })).toBeVisible();
  await deck(page, steps[turning].deck).click();
  await expect(page.getByRole("img", { name: "Play goes anticlockwise" })).toBeVisible();
  await expect(page.locator(".story")).toHaveText(steps[turning].text);
  await confirm(page, "Abandon the game");
  await expect(heading(page)).toHaveText("The game was abandoned");
});

test("a seat that will miss a turn is marked", async ({ server, host }) => {
  const rules = { effects: { priest: [{ do: "miss_turn" }] } };
  const { page } = await host({ ...THREE, rules, seed: await seedOpening(server, ["priest"], rules), draws: [0] });
  await expect(page.locator(".seat-tags")).toHaveText(["misses a turn", "", ""]);
});

for (const locale of ["en-GB", "ja-JP"]) {
  test(`two seats of one name are labelled as the story calls them, in ${locale}`, async ({ host }) => {
    const { page } = await host({ players: ["Aki", "Ben", "Aki"], first: 2, seed: "twins", draws: [0] }, { locale });
    const [first, , third] = [0, 1, 2].map((seat) => page.locator(".seat bdi").nth(seat));
    await expect(first).not.toHaveText(await third.textContent());
    await expect(page.locator(".story")).toContainText(await third.textContent());
  });
}

test("an earlier card shows what it did, and gives the focus back though play went on", async ({ server, host }) => {
  const script = { ...THREE, seed: "earlier", draws: "000" };
  const { page, id, token } = await host(script);
  const { steps } = await server.api("/replays", script);
  const opener = await page.locator(".earlier button").first().elementHandle();
  await opener.press("Enter");
  await expect(page.getByRole("dialog")).toContainText(steps[1].text);
  await server.api(`/games/${id}/draws`, {}, token);
  await expect(page.locator(".earlier button")).toHaveCount(3);
  await page.keyboard.press("Escape");
  await expect.poll(() => opener.evaluate((element) => element === document.activeElement)).toBe(true);
});

test("the focus keeps to decks that have cards", async ({ host }) => {
  const { page } = await host({ ...THREE, seed: "empty", draws: "0".repeat(21) + "1".repeat(19) });
  await expect(deck(page, 1)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(deck(page, 2)).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await expect(deck(page, 4)).toBeFocused();
  await expect(button(page, "Go on")).toBeHidden();
});
