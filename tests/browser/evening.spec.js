import { execFile } from "node:child_process";
import { copyFile, mkdir, readFile, rm } from "node:fs/promises";
import { promisify } from "node:util";
import AxeBuilder from "@axe-core/playwright";
import {
  card,
  confirm,
  download,
  gameAt,
  kept,
  news,
  openFile,
  playOut,
  playRound,
  setUp,
  shownRanking,
  startRound,
} from "./support/evening.js";
import { CLASSROOM, expect, PHONE, test } from "./support/fixtures.js";
import { BINARY, startServer } from "./support/server.js";
import { button, heading } from "./support/table.js";

const CHILDREN = [
  ..."Aki Ben Chie Dai Emi Fumi Gen Hina Isamu Jun Kei Lena Mio Nao Osamu Pia Ren Sora Taro Umi".split(" "),
  ...["山田 太郎", "さくら", "ハルト", "José", "O'Neil", "=A1", "May 2", "Zoë", "Yui", "Yui K"],
];
const FEW = CHILDREN.slice(0, 6);

/** The default rate limit leaves this machine alone, but not what a proxy on it passes on. */
const SCHOOL = { extraHTTPHeaders: { "X-Forwarded-For": "192.0.2.7" } };

const mekuri = async (...words) => (await promisify(execFile)(BINARY, words)).stdout;

async function expectSound(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
}

/** The ranking, worked out afresh from the logs. */
function rankingFrom(records) {
  const totals = new Map();
  for (const { events } of records) {
    const { scores, winners } = events.at(-1);
    events[0].seats.forEach(({ name }, seat) => {
      const { wins = 0, cards = 0, games = 0 } = totals.get(name) ?? {};
      totals.set(name, { name, wins: wins + winners.includes(seat), cards: cards + scores[seat], games: games + 1 });
    });
  }
  const rows = [...totals.values()];
  const beats = (a, b) => a.wins > b.wins || (a.wins === b.wins && a.cards > b.cards);
  return rows.map((row) => ({ ...row, rank: 1 + rows.filter((other) => beats(other, row)).length }));
}

const asCells = ({ rank, name, wins, cards, games }) => [rank, name, wins, cards, games].map(String);

test("thirty children play three rounds at six tables, and the ranking agrees with the records", async ({
  server,
  visit,
}, { outputDir }) => {
  test.slow();
  const organiser = await visit("/", { ...SCHOOL, viewport: CLASSROOM });
  const refusals = [];
  const watch = (page) => page.on("response", (reply) => reply.status() === 429 && refusals.push(reply.url()));
  watch(organiser);
  await organiser.getByRole("link", { name: "Run an evening" }).click();

  const pasted = CHILDREN.with(-1, "ｙｕｉ").map((name, index) => `${index + 1}\t${name}\t`);
  await organiser
    .getByLabel("Names, one on each line")
    .fill(["Class 3B", "No.\tName\tNotes", "", ...pasted].join("\r\n"));
  await organiser.getByLabel("Poems").selectOption("blue");
  await expect(organiser.getByText("30 people will play at 6 tables of 5.")).toBeVisible();
  await button(organiser, "Set up the evening").click();
  await expect(organiser.getByText("Some names still look alike")).toBeVisible();
  await organiser.getByLabel("Another name for ｙｕｉ").fill("Yui K");
  await button(organiser, "Set up the evening").click();

  await button(organiser, "Table codes").click();
  await expect(organiser.locator(".qr svg")).toHaveCount(6);
  const links = await organiser.getByLabel("Link for table").evaluateAll((inputs) => inputs.map(({ value }) => value));
  await organiser.emulateMedia({ media: "print" });
  await expect(organiser.getByRole("button")).toHaveCount(0);
  await expect(organiser.getByRole("img", { name: "QR code" })).toHaveCount(6);
  await organiser.emulateMedia({ media: null });
  await button(organiser, "Back to the evening").click();
  const scan = async (link) => watch(await visit(link, { ...SCHOOL, viewport: PHONE }));
  const screens = [];
  for (const link of links) screens.push(await scan(link));
  await expect(screens[5].getByText("This screen is ready")).toBeVisible();

  for (const round of [1, 2, 3]) {
    await startRound(organiser, round, 6);
    await expect(heading(organiser)).toHaveText(`Round ${round} of 3`);
    if (round === 2) {
      // A page cannot finish loading from a server that is down.
      for (const screen of screens) await expect(button(screen, "We are all here")).toBeVisible();
      await server.restart();
      await organiser.reload();
    }
    for (const [index, screen] of screens.entries()) {
      await expect(button(screen, "We are all here")).toBeVisible();
      await expect(heading(screen)).toHaveText(`Table ${index + 1}`);
      await expect(card(organiser, index + 1).locator("bdi")).toHaveText(
        await screen.locator("li bdi").allTextContents(),
      );
      await button(screen, "We are all here").click();
      await screen.getByRole("button", { name: /^Deck/, disabled: false }).first().click();
      await expect(screen.getByRole("log")).toContainText("turns");
    }
    await expect(card(organiser, 6)).toContainText("cards left");
    if (round === 3) {
      const { id } = await gameAt(screens[0]);
      await screens[0].close();
      screens[0] = await scan(links[0]);
      await screens[0].waitForURL(new RegExp(id));
    }
    for (const screen of screens.slice(0, 4)) await playOut(server, await gameAt(screen));
    await expect(news(organiser)).toHaveText("Tables 5 and 6 have yet to finish.");
    await expect(organiser.locator(".ranking tbody tr")).toHaveCount(round === 1 ? 20 : 30);
    await expect(organiser.getByRole("button", { name: "Start round" })).toBeHidden();
    for (const screen of screens.slice(4)) await playOut(server, await gameAt(screen));
  }

  await expect(heading(organiser)).toHaveText("Final ranking");
  await expect(screens[0].getByText("Leave this screen at table 1.")).toBeVisible();
  await expect(button(screens[0], "Play again")).toBeHidden();
  expect(await organiser.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(CLASSROOM.height);

  const file = await download(button(organiser, "Download the records"), outputDir);
  const records = file.text.trim().split("\n").map(JSON.parse);
  const expected = rankingFrom(records);
  expect(expected.map(({ name, games }) => [name, games]).sort()).toEqual(CHILDREN.map((name) => [name, 3]).sort());
  const shown = await shownRanking(organiser);
  expect(shown.toSorted()).toEqual(expected.map(asCells).sort());
  expect(shown).toEqual(shown.toSorted((a, b) => a[0] - b[0]));

  const pairs = records.flatMap(({ events: [{ seats }] }) =>
    seats.flatMap((one) => seats.filter((other) => one.name < other.name).map((other) => `${one.name}|${other.name}`)),
  );
  expect(new Set(pairs).size).toBe(18 * 10);

  const [{ key }] = (await server.api("/keys")).keys;
  expect(await mekuri("verify", file.path, "--key", key)).toContain("18 of 18 records verified");
  expect(JSON.parse(await mekuri("standings", file.path, "--json")).standings.map(asCells)).toEqual(shown);

  const csv = (await download(button(organiser, "Download the ranking"), outputDir)).text;
  const theirs = (await mekuri("standings", file.path, "--csv")).trim().split("\r\n").slice(1);
  const reordered = theirs
    .map((line) => line.split(","))
    .map(([name, games, wins, cards, rank]) => [rank, name, wins, cards, games]);
  expect(csv).toBe(`\ufeff"Rank","Name","Wins","Cards","Games"\r\n${reordered.join("\r\n")}\r\n`);
  expect(csv).toContain(`"'=A1"`);

  expect((await server.api("/games")).games.filter(({ id }) => file.text.includes(id))).toEqual([]);
  expect(refusals).toEqual([]);
});

test("people come and go, a doll fills a seat, and a stuck game is dealt again", async ({ server, visit }) => {
  const page = await visit("/evening");
  await setUp(page, FEW, { size: 3, rounds: 2 });
  await startRound(page, 1, 2);
  await button(page, "Take the round back").click();
  await confirm(page, "Take the round back");
  await startRound(page, 1, 2);

  await card(page, 2).getByRole("button", { name: "Abandon" }).click();
  await confirm(page, "Abandon");
  await expect(news(page)).toContainText("1 game was abandoned");
  const stuck = await card(page, 2).locator("bdi").allTextContents();
  await button(page, "Deal again").click();
  await expect(card(page, 2)).toContainText("Taking seats");
  await expect(card(page, 2).locator("bdi")).toHaveText(stuck);
  await playRound(server, page);
  await expect(news(page)).toHaveText("Round 1 is over.");

  await button(page, "People and rounds").click();
  await page.getByLabel("Ben plays").uncheck();
  await page.getByLabel("Latecomers").fill("aki\nDaruma");
  await button(page, "Save the changes").click();
  await page.getByLabel("Another name for aki", { exact: true }).fill("Aki S");
  await expect(page.getByText("7 people will play at 3 tables of 3.")).toBeVisible();
  await button(page, "Save the changes").click();
  await startRound(page, 2, 3);

  await card(page, 3).getByRole("button", { name: "Code" }).click();
  const screen = await visit(await page.getByLabel("Link for table 3").inputValue());
  await page.keyboard.press("Escape");
  await expect(screen.locator("li bdi").last()).toHaveText("Kokeshi");
  await playRound(server, page);
  await expect(heading(page)).toHaveText("Final ranking");
  const games = Object.fromEntries((await shownRanking(page)).map((cells) => [cells[1], Number(cells[4])]));
  expect(games).toEqual({ Aki: 2, Ben: 1, Chie: 2, Dai: 2, Emi: 2, Fumi: 2, "Aki S": 1, Daruma: 1 });
});

test("a file that was saved earlier opens in another browser, and catches up", async ({ server, visit }, {
  outputDir,
}) => {
  const first = await visit("/evening");
  await setUp(first, FEW, { size: 3, rounds: 2 });
  await startRound(first, 1, 2);
  await button(first, "Save or close").click();
  const saved = await download(button(first, "Save the evening"), outputDir);
  await first.keyboard.press("Escape");
  await playRound(server, first);
  await startRound(first, 2, 2);
  await playRound(server, first);
  await expect(heading(first)).toHaveText("Final ranking");

  const second = await visit("/evening");
  await openFile(second, Buffer.from(`\ufeff${saved.text.replaceAll("\n", "\r\n")}`, "utf16le"));
  await button(second, "This is right").click();
  await expect(heading(second)).toHaveText("Final ranking");
  expect((await kept(second)).matches).toEqual((await kept(first)).matches);
  expect(await shownRanking(second)).toEqual(await shownRanking(first));

  await button(second, "Save or close").click();
  await button(second, "Close the evening").click();
  await confirm(second, "Close the evening");
  await expect(button(second, "Set up the evening")).toBeVisible();
  for (const [text, why] of [
    [saved.text.slice(0, 400), "cut short"],
    [saved.text.replace('"size": 3', '"size": 0'), "cut short or changed"],
    [saved.text.replace("evening/2", "evening/3"), "later version"],
    ['{"events": []}', "not a saved evening"],
    [saved.text.replace(/"id": "\w+/g, `"id": "${"a".repeat(20)}`), "not on this server"],
  ]) {
    await second.reload();
    await openFile(second, Buffer.from(text));
    await expect(second.getByText(why)).toBeVisible();
  }
});

test("a round that is cut off is taken up again, and a game that a table made itself is left out", async ({
  server,
  visit,
}) => {
  const page = await visit("/evening");
  await setUp(page, FEW, { size: 3, rounds: 2 });
  let asked = 0;
  await page.route("**/rematch", (route) => (asked++ === 0 ? route.continue() : route.abort()));
  await button(page, "Start round 1").click();
  await expect(page.getByText("The server cannot be reached")).toBeVisible();
  await page.unroute("**/rematch");
  await page.reload();
  await expect(card(page, 2)).toContainText("Not dealt yet");
  await startRound(page, 1, 2);
  await playRound(server, page);

  const { latest } = (await kept(page)).tables[0];
  await server.api(`/games/${latest.id}/rematch`, {}, latest.token);
  await page.reload();
  await expect(page.getByText("Table 1 has gone on")).toBeVisible();
  await expect(button(page, "Start round 2")).toBeHidden();
  await button(page, "Check those games").click();
  await page.getByLabel("Table 1,").selectOption("Leave it out");
  await button(page, "This is right").click();
  await startRound(page, 2, 2);
  await playRound(server, page);
  await expect(heading(page)).toHaveText("Final ranking");
  expect((await shownRanking(page)).map((cells) => cells[4])).toEqual(FEW.map(() => "2"));
});

for (const format of [1, 2])
  test(`an evening of format ${format} opens from a file and from the browser's storage`, async ({ visit }) => {
    const fixture = (name) => new URL(`../fixtures/mekuri-evening-${format}/${name}`, import.meta.url).pathname;
    const [text, known] = await Promise.all(["evening.json", "known.json"].map((name) => readFile(fixture(name))));
    const own = await startServer();
    try {
      await own.restart(async (data) => {
        await rm(data, { recursive: true });
        await mkdir(data);
        await copyFile(fixture("keys.json"), `${data}/keys.json`);
        await mekuri("import", "--data", data, fixture("export.jsonl"));
      });
      const stored = await visit("/evening", { origin: own.url, storage: { evening: JSON.parse(text) } });
      const opened = await visit("/evening", { origin: own.url });
      await openFile(opened, Buffer.from(String(text).normalize("NFD")));
      await button(opened, "This is right").click();
      for (const page of [stored, opened]) {
        await expect(news(page)).toHaveText("Round 1 is over.");
        expect(await shownRanking(page)).toEqual(JSON.parse(known).ranking);
      }
      await startRound(opened, 2, 2);
    } finally {
      await own.stop();
    }
  });

test("a server that has lost the games is told of, and nothing is forgotten unasked", async ({ visit }) => {
  const evening = JSON.parse(await readFile(new URL("../fixtures/mekuri-evening-1/evening.json", import.meta.url)));
  const page = await visit("/evening", { storage: { evening } });
  await expect(card(page, 1)).toContainText("Not on this server");
  await expect(news(page)).toContainText("2 games were abandoned, interrupted or lost");
  await button(page, "Start round 2").click();
  await confirm(page, "Cancel");
  await expect(page.getByText("Check its address and its data folder")).toBeVisible();
  expect((await kept(page)).tables).toMatchObject(evening.tables);

  await button(page, "Start round 2").click();
  for (const number of [1, 2]) {
    await expect(page.getByText(`Give table ${number} a new code?`)).toBeVisible();
    await confirm(page, "Make a new code");
  }
  await expect(page.locator(".table-card[data-status=waiting]")).toHaveCount(2);
});

test("every view fits a phone in Japanese, and passes axe", async ({ server, visit }) => {
  const page = await visit("/evening", { locale: "ja-JP", viewport: PHONE });
  await page.getByRole("textbox").fill("1,山田,太郎\n2,佐藤,ゆい\n3,佐藤,ユイ\n4,鈴木,花子");
  await expectSound(page);
  await page.getByLabel("佐藤 ユイが参加").uncheck();
  await page.getByLabel("めくる枚数").selectOption("10");
  await button(page, "大会を作る").click();
  await button(page, "テーブルのコード").click();
  await expect(page.locator(".qr svg")).toHaveCount(1);
  await expectSound(page);
  const screen = await visit(await page.getByRole("textbox").inputValue(), { locale: "ja-JP", viewport: PHONE });
  await button(page, "大会に戻る").click();
  await button(page, "1回戦をはじめる").click();
  await expect(button(screen, "みんなそろった")).toBeVisible();
  await expectSound(screen);
  await playRound(server, page);
  await expect(page.locator(".ranking tbody tr")).toHaveCount(3);
  await expectSound(page);
  await button(page, "参加者と回数").click();
  await expectSound(page);
});
