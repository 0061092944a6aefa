/** What players see, and keep, when the server is restored from a backup. */
import { savedFile } from "./support/checker.js";
import * as evening from "./support/evening.js";
import { expect, test } from "./support/fixtures.js";
import { OPEN, seatGuest } from "./support/guests.js";
import { download, drop } from "./support/records.js";
import { button, deck, heading } from "./support/table.js";

const THREE = { players: ["Aki", "Ben", "Chie"], first: 0, rules: { length: 10 } };

/** Draws from these decks, and then from the fullest to the end. Gives the record. */
async function playOut(server, id, token, decks) {
  for (let game, draw = 0; game?.status !== "finished"; draw++)
    ({ game } = await server.api(`/games/${id}/draws`, { deck: decks[draw] }, token));
  return server.api(`/games/${id}/record`);
}

test("an ending that a restore undoes can still be saved, with its draws and result", async ({ server, host }) => {
  const { page, id, token } = await host(THREE);
  await expect(deck(page, 0)).toBeEnabled();
  const restore = await server.backUp();
  const first = await playOut(server, id, token, []);
  await expect(page.locator(".record summary")).toContainText("Verified");
  await restore();
  await expect(page.getByRole("dialog")).toContainText("not the game that this browser saw");
  const file = JSON.parse(await download(page.getByRole("dialog")));
  expect(file).toMatchObject(first);
  expect(await server.api("/audits", file)).toMatchObject({ verdict: "verified", receipt: { finding: "agrees" } });
});

for (const [how, playAgain] of [
  ["as long", (server, id, token) => playOut(server, id, token, [0, 2])],
  [
    "shorter",
    async (server, id, token) => {
      for (const index of [0, 2]) await server.api(`/games/${id}/draws`, { deck: index }, token);
      return server.api(`/games/${id}/record`);
    },
  ],
]) {
  test(`one file has both histories where the second is ${how}, and names the draw`, async ({ server, host }) => {
    const { page, id, token } = await host(THREE);
    await expect(deck(page, 0)).toBeEnabled();
    const restore = await server.backUp();
    const first = await playOut(server, id, token, [0, 1]);
    await expect(page.locator(".record summary")).toContainText("Verified");
    await page.goto("/poems");
    await restore("--resume");
    const second = await playAgain(server, id, token);
    await page.goto(`/games/${id}`);
    const file = JSON.parse(await download(page.getByRole("dialog")));
    const { receipt, ...record } = file;
    expect([record, receipt.record]).toEqual(expect.arrayContaining([first, second]));

    await page.goto("/replay");
    await drop(page, file);
    const verdict = page.locator(".verdict");
    await expect(verdict).toContainText(/Two different histories were signed.*part at draw 2\..*Keep the file/);
    await expect(verdict).not.toContainText(/[0-9a-f]{64}|is wrong/);
  });
}

test("another server's two histories are no proof here", async ({ visit }) => {
  const page = await visit("/replay");
  await drop(page, JSON.parse(savedFile("both-histories")));
  await expect(page.locator(".verdict")).toContainText(/Not signed by this server.*two histories/);
  await expect(page.locator(".verdict")).not.toContainText("proof");
});

test("a game that a restore has lost is saved as far as it was seen", async ({ server, host }) => {
  const restore = await server.backUp();
  const { page, id, token } = await host(THREE);
  await server.api(`/games/${id}/draws`, { deck: 0 }, token);
  await expect(deck(page, 0)).toHaveAccessibleName("Deck 1, 1 card");
  const record = await server.api(`/games/${id}/record`);
  await restore();
  await expect(page.getByRole("dialog")).toContainText("no longer has this game");
  expect(JSON.parse(await download(page))).toMatchObject(record);
  for (const path of [`/replay?game=${id}`, `/games/${id}`]) {
    await page.goto(path);
    await expect(page.locator(".verdict")).toContainText("no longer has this game");
    expect(JSON.parse(await download(page))).toMatchObject(record);
  }

  // An earlier release kept receipts alone.
  await page.evaluate((key) => localStorage.removeItem(key), `mekuri:record:${id}`);
  await page.reload();
  expect(JSON.parse(await download(page)).game.signature).toEqual(record.signature);
});

test("a browser keeps the logs of its last ten games", async ({ server, visit }) => {
  const page = await visit("/poems");
  const keys = [];
  for (let count = 0; count < 11; count++) {
    const { game } = await server.api("/games", THREE);
    await page.goto(`/games/${game.id}`);
    await expect(deck(page, 0)).toBeVisible();
    keys.push(`mekuri:record:${game.id}`);
  }
  const kept = await page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("mekuri:record:")));
  expect(kept.sort()).toEqual(keys.slice(1).sort());
});

test("an interrupted game is explained and left alone, and its host plays again", async ({ server, host, visit }) => {
  const { page, id } = await host({ ...THREE, players: ["Aki", "Ben", OPEN] });
  const guest = await seatGuest(visit, id, "Chie");
  for (const each of [page, guest]) await expect(deck(each, 0)).toBeVisible();
  const restore = await server.backUp();
  await restore();
  for (const each of [page, guest]) {
    await expect(heading(each)).toHaveText("The game was interrupted");
    await expect(each.getByText("restored from a backup")).toBeVisible();
  }
  await expect(guest.getByText("ask the host for a new invitation")).toBeVisible();

  const polls = [];
  guest.on("request", (request) => request.url().includes("/events?") && polls.push(request.url()));
  await button(page, "Play again").click();
  await expect(heading(page)).toHaveText("The table is set");
  await expect(page.getByText("Free seat", { exact: true })).toBeVisible();
  expect(polls).toEqual([]);
  await guest.goto("/");
  await expect(button(guest, "Start the game")).toBeVisible();
  await expect(guest.locator(".resume")).toBeHidden();
  await guest.goto(page.url());
  await expect(guest.getByLabel("Your name")).toBeVisible();
});

test("an evening deals an interrupted table again", async ({ server, visit }) => {
  const page = await visit("/evening");
  await evening.setUp(page, THREE.players, { size: 4, rounds: 1 });
  await evening.startRound(page, 1, 1);
  const restore = await server.backUp();
  await restore();
  await expect(page.locator(".table-card")).toContainText("Interrupted by a restore");
  await expect(page.getByText("1 game was abandoned, interrupted or lost")).toBeVisible();
  await page.locator(".table-card").getByRole("button", { name: /again/i }).click();
  await expect(page.locator(".table-card")).toContainText("Taking seats");
});
