import AxeBuilder from "@axe-core/playwright";
import { CLASSROOM, expect, PHONE, test } from "./support/fixtures.js";
import { button, deck, heading } from "./support/table.js";

const NAMES = ["Aki", "Bartholomew Featherstonehaugh", "ちえ", ..."DEFGHIJKL"];

/** The screen fits its width, and axe has nothing to say about it. */
async function expectSound(page) {
  await expect(heading(page).or(page.getByRole("dialog")).first()).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  // Card faces are pictures, hidden from assistive technology, and a hundred of them slow axe down.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().exclude(".card").analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
}

/** Seats, decks and the pot are all on the screen, and none covers another. */
async function expectRoomForAll(page, viewport) {
  const boxes = await page
    .locator(".seat, .deck, .pot")
    .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.filter((box) => box.left < 0 || box.right > viewport.width || box.bottom > viewport.height)).toEqual([]);
  expect(boxes.filter((box) => boxes.some((other) => other !== box && overlap(box, other)))).toEqual([]);
}

for (const [screen, viewport, locale, mostSeats] of [
  ["a phone", PHONE, "ja-JP", 8],
  ["a classroom screen", CLASSROOM, "en-GB", 12],
]) {
  for (const seats of [3, mostSeats]) {
    test(`a table of ${seats} fits ${screen}`, async ({ host }) => {
      const settings = { players: NAMES.slice(0, seats), seed: "fit", draws: "01234".repeat(6), turn_seconds: 600 };
      const { page } = await host(settings, { viewport, locale });
      await expect(page.locator(".seat")).toHaveCount(seats);
      await expectRoomForAll(page, viewport);
      await expect(page.locator(".turned")).toBeInViewport({ ratio: 1 });
      await expectSound(page);
    });
  }

  test(`every other screen fits ${screen} and passes axe`, async ({ server, visit }) => {
    const waiting = await server.api("/games", { players: [...NAMES.slice(0, 2), { role: "open" }] });
    const ended = await server.api("/games", { players: NAMES, seed: "fit", draws: "0123401234" });
    await server.api(`/games/${ended.game.id}/abandon`, {}, ended.token);
    const paths = [
      `/games/${waiting.game.id}`,
      `/games/${ended.game.id}`,
      "/replay",
      `/replay?game=${ended.game.id}&at=5`,
      "/poems?kind=priest",
      "/poems?q=76&poem=76",
    ];
    const page = await visit("/", { viewport, locale });
    await expectSound(page);
    for (const path of paths) {
      await page.goto(path);
      await test.step(path, () => expectSound(page));
    }
  });
}

test("a crowded table and its dialogs pass axe", async ({ host }) => {
  const { page } = await host({ players: 13, seed: "fit", draws: "01234" }, { viewport: PHONE });
  await expectSound(page);
  await button(page, "Pace and sound").click();
  await expectSound(page);
  await page.keyboard.press("Escape");
  for (const name of ["Seats", "Move to another device"]) {
    await button(page, name).click();
    await expectSound(page);
  }
});

test("a game can be made and played by keyboard alone", async ({ visit }) => {
  const page = await visit("/");
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    while (!(await target.evaluate((element) => element === document.activeElement))) await page.keyboard.press("Tab");
  };
  await tabTo(page.getByLabel("Name at seat 1"));
  await page.keyboard.type("Aki");
  await tabTo(page.getByLabel("Who is first"));
  await page.keyboard.press("End");
  await tabTo(button(page, "Start the game"));
  await page.keyboard.press("Enter");

  await expect(deck(page, 0)).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  for (const [key, left] of [
    ["Enter", 19],
    ["Space", 18],
  ]) {
    await expect(deck(page, 4)).toBeEnabled();
    await expect(deck(page, 4)).toBeFocused();
    await page.keyboard.press(key);
    await expect(deck(page, 4)).toHaveAccessibleName(`Deck 5, ${left} cards`);
    await expect(page.getByRole("log")).toContainText("Aki turns");
  }
  await tabTo(button(page, "Rules"));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Rules")).toBeFocused();
});
