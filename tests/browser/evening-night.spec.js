/** What goes wrong in the room. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  card,
  changePeople,
  confirm,
  download,
  finishRound,
  kept,
  lookNow,
  news,
  playOut,
  saveEvening,
  setUp,
  startRound,
  tableLinks,
} from "./support/evening.js";
import { expect, test } from "./support/fixtures.js";
import { BINARY } from "./support/server.js";
import { button, heading } from "./support/table.js";

const SIX = ["Aki", "Ben", "Chie", "Dai", "Emi", "Fumi"];
const SMALL_PROJECTOR = { width: 1024, height: 768 };

test("a screen follows its table through a failed request, and from the replay", async ({ server, visit }) => {
  const page = await visit("/evening");
  const requests = [/\/events\?after=0/, /\/pages\/game\.js/, /\/lib\/dom\.js/];
  await setUp(page, SIX.slice(0, 3), { size: 3, rounds: requests.length + 1 });
  const screen = await visit((await tableLinks(page))[0]);
  await expect(screen.getByText("This screen is ready")).toBeVisible();

  for (const [index, request] of requests.entries()) {
    let failures = 0;
    await screen.route(request, (route) => (failures++ === 0 ? route.abort() : route.continue()));
    await startRound(page, index + 1, 1);
    await expect(button(screen, "We are all here")).toBeVisible();
    expect(failures).toBeGreaterThan(1);
    await finishRound(server, page);
    await screen.reload();
    await expect(screen.getByText("Leave this screen at table 1")).toBeVisible();
  }

  await screen.getByRole("link", { name: "Watch the replay" }).click();
  await screen.waitForURL(/replay/);
  await startRound(page, requests.length + 1, 1);
  await expect(button(screen, "We are all here")).toBeVisible();
});

test("a round can be taken back until a table has finished", async ({ server, visit }) => {
  const page = await visit("/evening");
  await setUp(page, SIX, { size: 3, rounds: 2 });
  const screen = await visit((await tableLinks(page))[0]);
  await startRound(page, 1, 2);
  await button(screen, "We are all here").click();
  await expect(card(page, 1)).toContainText("cards left");
  await button(page, "Take the round back").click();
  await expect(page.getByText("Table 1 has begun")).toBeVisible();
  await confirm(page, "Take the round back");
  await startRound(page, 1, 2);
  await expect(button(screen, "We are all here")).toBeVisible();

  await button(page, "Take the round back").click();
  await playOut(server, (await kept(page)).tables[1].latest);
  await confirm(page, "Take the round back");
  await expect(page.getByText("A table has just finished")).toBeVisible();
  await expect(button(page, "Take the round back")).toBeHidden();
});

test("a new table asks for a screen, and one that is left out is told", async ({ server, visit }) => {
  const page = await visit("/evening");
  await setUp(page, SIX.slice(0, 3), { size: 3, rounds: 3 });
  await tableLinks(page);
  await changePeople(page, () => page.getByLabel("Latecomers").fill("Dai"));
  await startRound(page, 1, 2);
  await expect(news(page)).toHaveText("People are taking their seats at tables 1 and 2.");
  const needsScreen = (number) => card(page, number).getByText("needs a screen");
  await expect(needsScreen(2)).toBeVisible();
  await expect(needsScreen(1)).toBeHidden();
  await card(page, 2).getByRole("button", { name: "Code" }).click();
  const screen = await visit(await page.getByLabel("Link for table 2").inputValue());
  await page.keyboard.press("Escape");
  await expect(needsScreen(2)).toBeHidden();
  await finishRound(server, page);

  const dai = page.getByRole("checkbox", { name: "Dai" });
  await changePeople(page, () => dai.uncheck());
  await startRound(page, 2, 1);
  await expect(screen.getByText("This table is not needed in this round")).toBeVisible();
  await finishRound(server, page);
  await changePeople(page, () => dai.check());
  await startRound(page, 3, 2);
  await expect(button(screen, "We are all here")).toBeVisible();
});

/** Runs in the page. */
function countWakeLocks() {
  window.wakeLocks = 0;
  navigator.wakeLock.request = async () => window.wakeLocks++;
}

for (const [locale, name] of [
  ["en-GB", (number) => `Hanako Mori ${number}`],
  ["ja-JP", (number) => `長谷川 花子${number}`],
])
  test(`a class of thirty fits a small projector, which stays awake (${locale})`, async ({ server, visit }) => {
    const page = await visit("/evening", { viewport: SMALL_PROJECTOR });
    await setUp(
      page,
      Array.from({ length: 30 }, (_, index) => name(index + 1)),
      { size: 5, rounds: 2 },
    );
    await tableLinks(page);
    await page.addInitScript(countWakeLocks);
    await (locale === "ja-JP" ? button(page, "日本語").click() : page.reload());
    async function expectFit(rows) {
      await lookNow(page);
      await expect(page.locator(".ranking tbody tr")).toHaveCount(rows);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(SMALL_PROJECTOR.height);
    }
    async function start(label) {
      await page.getByRole("button", { name: label }).click();
      await expect(page.locator(".table-card[data-status=waiting]")).toHaveCount(6);
    }

    await start(/Start round 1|1回戦をはじめる/);
    await expectFit(0);
    await expect(page.locator("#ranking")).toBeHidden();
    await finishRound(server, page);
    await start(/Start round 2|2回戦をはじめる/);
    await playOut(server, (await kept(page)).tables[0].latest);
    await expect(page.locator(".uneven")).toBeVisible();
    await expectFit(30);
    expect(await page.evaluate(() => window.wakeLocks)).toBe(1);
  });

test("an evening on plain HTTP saves files that Chrome allows and the commands read", async ({ server, relay, visit }, {
  outputDir,
}) => {
  const page = await visit("/evening", { origin: relay.url });
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await setUp(page, SIX, { size: 3, rounds: 1 });
  const screen = await visit((await tableLinks(page))[0], { origin: relay.url });
  await startRound(page, 1, 2);
  await button(screen, "We are all here").click();
  await expect(screen.getByRole("button", { name: /^Deck/ }).first()).toBeVisible();
  await finishRound(server, page);
  await expect(heading(page)).toHaveText("Final ranking");

  const { path } = await download(button(page, "Download the records"), outputDir);
  expect(path).toMatch(/\.json$/);
  await saveEvening(page, outputDir);
  const [{ key }] = (await server.api("/keys")).keys;
  const { stdout } = await promisify(execFile)(BINARY, ["verify", outputDir, "--key", key]);
  expect(stdout).toContain("2 of 2 records verified");
});
