/** A table through wrong clocks, dead links, lost replies, restarts and restores. */
import { cp, rm } from "node:fs/promises";
import { expect, test } from "./support/fixtures.js";
import { confirm, OPEN } from "./support/guests.js";
import { DOLLS } from "./support/records.js";
import { button, deck, expectTable, heading, takeSeat } from "./support/table.js";

const THREE = { players: ["Aki", "Ben", "Chie"], first: 0 };

/** How far the ring of the page's clock is from the server's deadline, in seconds. */
async function clockError(page, server, id) {
  const { deadline, turn_seconds } = await server.api(`/games/${id}`);
  const [share, now] = await page
    .getByRole("timer")
    .evaluate((clock) => [clock.style.getPropertyValue("--left"), (window.trueNow ?? Date.now)()]);
  return Math.abs(share * turn_seconds - (Date.parse(deadline) - now) / 1000);
}

/** Lets the page load its game once, and hear nothing of it after that. */
async function deafen(page) {
  let asked = 0;
  await page.route(/\/events\?/, (route) => (asked++ === 0 ? route.continue() : route.abort()));
}

test("the clock shows the server's deadline on a slow phone, and after a restart", async ({ server, host }) => {
  const { page, id } = await host({ ...THREE, turn_seconds: 600 });
  await page.addInitScript(() => {
    window.trueNow = Date.now;
    Date.now = () => window.trueNow() - 1900;
  });
  await page.reload();
  await expect.poll(() => clockError(page, server, id)).toBeLessThan(0.5);

  const before = await server.api(`/games/${id}`);
  await server.restart(() => page.waitForTimeout(1500));
  const after = await server.api(`/games/${id}`);
  expect(Date.parse(after.deadline) - Date.parse(before.deadline)).toBeGreaterThan(1500);
  await expect.poll(() => clockError(page, server, id)).toBeLessThan(0.5);
});

test("a poll that a stopping server cuts short is followed by one that does not wait", async ({ server, visit }) => {
  const { game } = await server.api("/games", { ...THREE, turn_seconds: 600 });
  const page = await visit("/v1/rules");
  const json = await server.api(`/games/${game.id}/events?after=2&steps=true`);
  let next;
  const cutShort = (route) => ((next = page.waitForRequest(/\/events\?/)), route.fulfill({ json }));
  await page.route(/wait=[1-9]/, cutShort, { times: 1 });
  await page.goto(`/games/${game.id}`);
  await expect.poll(() => Boolean(next)).toBe(true);
  expect((await next).url()).toContain("wait=0");
});

test("a move link, an audit and a tally all outlast a blip", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", { players: DOLLS, rules: "quick" });
  const second = await server.api(`/games/${game.id}/rematch`, {}, token);
  const page = await visit("/v1/rules");
  const busy = { status: 429, headers: { "Retry-After": "1" }, json: { code: "rate_limited" } };
  await page.route(/\/me$/, (route) => route.fulfill(busy), { times: 1 });
  for (const path of [/\/audit\?/, /\/v1\/standings/]) await page.route(path, (route) => route.abort(), { times: 1 });
  await page.goto(`/games/${second.game.id}#host=${second.token}`);
  await expect.soft(button(page, "Play again")).toBeVisible();
  await expect.soft(page.getByText("Verified").first()).toBeVisible();
  await expect(page.getByRole("heading", { name: "The tally after 2 games" })).toBeVisible();
  await expect(page).toHaveURL(`/games/${second.game.id}`);
});

test("a join whose replies are all lost takes one seat, even if the name is typed again", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: ["Aki", OPEN, OPEN] });
  const page = await visit("/poems");
  await deafen(page);
  await page.route(/\/join$/, (route) => route.fetch().then(() => route.abort()));
  await page.goto(`/games/${game.id}`);
  await page.getByLabel("Your name").fill("Ben");
  await button(page, "Take a seat").click();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();

  await page.unroute(/\/join$/);
  await page.getByLabel("Your name").fill(" ");
  await Promise.all([page.waitForResponse(/\/join$/), button(page, "Take a seat").click()]);
  await expect(page.locator("#seat-problem")).not.toBeEmpty();
  await page.getByLabel("Your name").fill("Benjamin");
  const admitted = page.waitForResponse((reply) => reply.url().endsWith("/join") && reply.ok());
  await button(page, "Take a seat").click();
  await admitted;
  await page.unrouteAll();
  await expect(page.locator(".seat-list li", { hasText: "this screen" })).toContainText("Ben");
  expect((await server.api(`/games/${game.id}`)).seats.map(({ name }) => name)).toEqual(["Aki", "Ben", null]);
});

test("a guest whose lost join took the last seat has it after a reload", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: ["Aki", OPEN, "Chie"], first: 1 });
  const page = await visit(`/games/${game.id}`);
  await page.route(/\/join$/, (route) => route.fetch().then(() => route.abort()));
  await page.getByLabel("Your name").fill("Ben");
  await button(page, "Take a seat").click();
  await expect(heading(page)).toHaveText("Ben’s turn");
  await page.goto("/poems");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.goto(`/games/${game.id}`);
  await expect(heading(page)).toHaveText("Ben, pick a deck");
});

test("two tabs of one invitation share one seat", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: ["Aki", OPEN, OPEN] });
  const first = await visit(`/games/${game.id}`);
  const second = await first.context().newPage();
  // This tab hears nothing of the first one's join before its own button is pressed.
  await deafen(second);
  await second.goto(first.url());
  await second.getByLabel("Your name").fill("Ben again");
  await takeSeat(first, "Ben");
  const answered = second.waitForResponse(/\/me$/);
  await button(second, "Take a seat").click();
  await answered;
  await second.unrouteAll();
  await expect(second.locator(".seat-list li", { hasText: "this screen" })).toContainText("Ben");
  expect((await server.api(`/games/${game.id}`)).seats.map(({ name }) => name)).toEqual(["Aki", "Ben", null]);

  await confirm(second, "Give up my seat");
  await expect(first.getByText("You gave up your seat.")).toBeVisible();
});

test("a swallowed poll is given up within half of the shortest turn", async ({ server, host, relay }) => {
  const { page, id, token } = await host(THREE, { origin: relay.url });
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await Promise.all([page.reload(), page.waitForResponse(/\/events\?after=0/)]);
  await expect(page.locator(".turn small")).toContainText("Obou-san Mekuri");
  relay.swallow();
  const { game } = await server.api(`/games/${id}/draws`, {}, token);
  await page.clock.runFor(5000);
  await expect(page.getByText("The connection is lost")).toBeVisible();
  await page.clock.resume();
  await expectTable(page, game.table);
  await expect(page.getByText("The connection is lost")).toBeHidden();
});

test("a tap shows that it is being sent, and its failure is forgotten when the link is back", async ({
  host,
  relay,
}) => {
  const { page } = await host(THREE, { origin: relay.url });
  await expect(deck(page, 0)).toBeEnabled();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/\/draws$/, (route) => released.then(() => route.continue()));
  relay.cut();
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Sending…");
  await expect(deck(page, 0)).toHaveAttribute("aria-busy", "true");
  release();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  relay.mend();
  await expect(page.getByText("The server cannot be reached")).toBeHidden();
  await deck(page, 0).click();
  await expect(deck(page, 0)).toHaveAccessibleName("Deck 1, 20 cards");
});

for (const [how, drawsSince] of [
  ["is behind the page", 0],
  ["has played on past the page", 3],
]) {
  test(`a restored server that ${how} takes the page back with it`, async ({ server, host, relay }, { outputDir }) => {
    const { page, id, token } = await host(THREE, { origin: relay.url });
    await expect(deck(page, 0)).toBeEnabled();
    await server.restart((data) => cp(data, outputDir, { recursive: true }));
    await server.api(`/games/${id}/draws`, { deck: 0 }, token);
    await expect(deck(page, 0)).toHaveAccessibleName("Deck 1, 20 cards");

    relay.cut();
    await server.restart(async (data) => {
      await rm(data, { recursive: true });
      await cp(outputDir, data, { recursive: true });
    });
    for (let draw = 0; draw < drawsSince; draw++) await server.api(`/games/${id}/draws`, { deck: 1 }, token);
    relay.mend();
    await expect(page.getByRole("dialog")).toContainText("gone back to an earlier copy");
    await expectTable(page, (await server.api(`/games/${id}`)).table);
  });
}
