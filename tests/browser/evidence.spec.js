/** What the page keeps of a game without being asked, and the file that it saves. */
import { cp, rm } from "node:fs/promises";
import { savedFile } from "./support/checker.js";
import * as evening from "./support/evening.js";
import { expect, test } from "./support/fixtures.js";
import { OPEN, seatGuest } from "./support/guests.js";
import { download, drop, openRecord } from "./support/records.js";
import { button, deck, expectTable } from "./support/table.js";

const THREE = { players: ["Aki", "Ben", "Chie"], first: 0, rules: { length: 10 } };
const NOT_SEEN = "not the game that this browser saw";

const kept = (page, id) => page.evaluate((key) => JSON.parse(localStorage[key]), `mekuri:receipts:${id}`);
const receipt = ({ id, version, head, signature }) => ({ id, version, head, signature });

test("a host, a guest and a spectator each save the record with their first and latest reply", async ({
  server,
  host,
  visit,
}) => {
  const { page, id, token } = await host({ ...THREE, players: ["Aki", "Ben", OPEN] });
  const now = async () => receipt(await server.api(`/games/${id}`));
  const spectator = await visit(`/games/${id}`);
  const first = await now();
  for (const each of [page, spectator]) await expect(each.getByText("Aki").first()).toBeVisible();
  const guest = await seatGuest(visit, id, "Chie");
  await server.api(`/games/${id}/draws`, {}, token);
  await server.api(`/games/${id}/abandon`, {}, token);

  const record = await server.api(`/games/${id}/record`);
  const expected = { format: "mekuri-receipts/1", game: await now(), earlier: [first] };
  for (const each of [page, guest, spectator]) {
    const panel = await openRecord(each);
    expect(JSON.parse(await download(panel))).toEqual({ ...record, receipt: expected });
    expect(await kept(each, id)).toEqual(expected);
    await expect(panel).toContainText(record.signature.key.match(/.{4}/g).slice(0, 5).join(" "));
    await expect(panel).toContainText("the server’s own check");
    await expect(each.getByRole("dialog")).toHaveCount(0);
  }
});

test("a history that changed while the page was closed is told of, and its receipts outlast it", async ({
  server,
  host,
}, { outputDir }) => {
  const { page, id, token } = await host(THREE);
  await expect(deck(page, 0)).toBeEnabled();
  await server.restart((data) => cp(data, outputDir, { recursive: true }));
  const { game: seen } = await server.api(`/games/${id}/draws`, { deck: 0 }, token);
  await expectTable(page, seen.table);
  await page.goto("/poems");
  await server.restart(async (data) => {
    await rm(data, { recursive: true });
    await cp(outputDir, data, { recursive: true });
  });
  await server.api(`/games/${id}/draws`, { deck: 1 }, token);

  await page.goto(`/games/${id}`);
  await expect(page.getByRole("dialog")).toContainText(NOT_SEEN);
  await page.keyboard.press("Escape");
  await server.api(`/games/${id}/abandon`, {}, token);
  await expect(page.locator(".verdict")).toContainText(NOT_SEEN);
  expect((await kept(page, id)).earlier).toContainEqual(receipt(seen));
  const audit = await server.api("/audits", JSON.parse(await download(page)));
  expect(audit.receipt).toMatchObject({ finding: "two_histories", version: seen.version });

  await page.goto(`/replay?game=${id}`);
  await expect(page.locator(".verdict")).toContainText(NOT_SEEN);
  expect(JSON.parse(await download(page)).receipt.earlier).toContainEqual(receipt(seen));
});

test("a reply that the final record disowns is kept, though no poll gave it away", async ({ server, host }) => {
  const { page, id, token } = await host(THREE);
  const { game: seen } = await server.api(`/games/${id}/draws`, { deck: 0 }, token);
  await expectTable(page, seen.table);
  const { game: later } = await server.api(`/games/${id}/draws`, { deck: 0 }, token);
  await expectTable(page, later.table);
  expect((await kept(page, id)).game).toEqual(receipt(later));
  await page.route("**/record", async (route) => {
    const record = await server.api(`/games/${id}/record`);
    record.events[later.version - 1].hash = "0".repeat(64);
    await route.fulfill({ json: record });
  });
  await server.api(`/games/${id}/abandon`, {}, token);
  await expect(page.getByRole("dialog")).toContainText(NOT_SEEN);
  expect((await kept(page, id)).earlier).toContainEqual(receipt(later));
});

test("receipts that a release kept are still read", async ({ visit }) => {
  const { receipt: stored, ...record } = JSON.parse(savedFile("both-histories"));
  const { id } = stored.game;
  const page = await visit("/replay");
  await page.evaluate((texts) => void Object.assign(localStorage, texts), JSON.parse(savedFile("local-storage")));
  await page.route(`**/v1/games/${id}/record`, (route) => route.fulfill({ json: record }));
  await page.route(`**/v1/games/${id}/audit?*`, (route) => route.fulfill({ json: { verdict: "invalid", fault: {} } }));
  await page.route(`**/v1/games/${id}`, (route) => route.fulfill({ json: { id } }));
  await page.goto(`/replay?game=${id}`);
  await expect(page.locator(".verdict")).toContainText(NOT_SEEN);
  expect(JSON.parse(await download(page))).toEqual({ ...record, receipt: stored });
});

test("an evening's records come with the results that its organiser saw", async ({ server, visit }, { outputDir }) => {
  const page = await visit("/evening");
  await evening.setUp(page, THREE.players, { size: 4, rounds: 1 });
  await evening.startRound(page, 1, 1);
  await server.restart((data) => cp(data, outputDir, { recursive: true }));
  await evening.playRound(server, page);
  const save = async () => JSON.parse((await evening.download(button(page, "Download the records"), outputDir)).text);
  await expect(page.getByRole("heading", { name: "Final ranking" })).toBeVisible();
  expect((await server.api("/audits", await save())).receipt.finding).toBe("agrees");

  await server.restart(async (data) => {
    await rm(data, { recursive: true });
    await cp(outputDir, data, { recursive: true });
  });
  await evening.playRound(server, page);
  expect((await server.api("/audits", await save())).receipt.finding).toBe("two_histories");
  await expect(page.getByText("differently from what it signed before")).toBeVisible();
});

test("the replay of a saved file says when its receipts do not confirm it", async ({ visit }) => {
  const file = JSON.parse(savedFile("first-history"));
  const page = await visit("/replay");
  await drop(page, file);
  await expect(page.locator(".verdict")).toContainText("the server’s own check");
  await expect(page.locator(".verdict")).not.toContainText("does not confirm");
  file.receipt.earlier[0].version += 1;
  await drop(page, file);
  await expect(page.locator(".verdict")).toContainText("does not confirm");
});

test("a browser that can store nothing still saves what it saw", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", THREE);
  const page = await visit(`/games/${game.id}`);
  await page.addInitScript(() => {
    localStorage.clear();
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.reload();
  await expectTable(page, game.table);
  await server.api(`/games/${game.id}/abandon`, {}, token);
  expect(JSON.parse(await download(await openRecord(page))).receipt.earlier).toEqual([receipt(game)]);
});
