import { expect, PHONE, test } from "./support/fixtures.js";
import { chooseFile, DOLLS, drop, vector } from "./support/records.js";
import { tickRules } from "./support/rules.js";
import { button, expectTable, heading, seedWithTopCard } from "./support/table.js";

test("a stored game can be stepped, scrubbed, played and linked to", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: DOLLS });
  const page = await visit("/replay");
  const expectMoment = async (moment) => {
    await expect(heading(page)).toHaveText(`Draw ${moment} of 101`);
    const { table } = await server.api(`/games/${game.id}/replay?until=${moment}`);
    await expectTable(page, table);
    await expect(page.locator(".chart-names b")).toHaveText(
      [...table.hands, table.pot].map((pile) => String(pile.length)),
    );
  };
  await page.getByLabel("Game id or link").fill(`${server.url}/games/${game.id}`);
  await button(page, "Replay the game").click();
  await expectMoment(0);
  await expect(page.locator(".verdict")).toContainText("Verified");
  await button(page, "Step forward").click();
  await expectMoment(1);
  await page.getByRole("slider").fill("98");
  await button(page, "Step back").click();
  await expectMoment(97);
  await expect(page).toHaveURL(/at=97/);
  await page.goto(await page.getByLabel("Link to this moment").inputValue());
  await expectMoment(97);
  await button(page, "Play").click();
  await expectMoment(101);
});

test("a seed replays under a house rule, with the draws given", async ({ server, visit }) => {
  const house = (await server.api("/rules")).house_rules.find(({ id }) => id === "fewest-wins");
  const script = { seed: "new-year", players: 4, rules: house.rules, first: 1, draws: "04132221" };
  const page = await visit("/replay");
  await page.getByLabel("Seed", { exact: true }).fill(script.seed);
  await page.getByLabel("Players").fill("4");
  await page.getByLabel("Who is first").selectOption("Player 2");
  await tickRules(page, house.title.en);
  await page.getByRole("textbox", { name: "Draws" }).fill(script.draws);
  await button(page, "Replay the seed").click();
  await button(page, "To the end").click();
  await expect(heading(page)).toHaveText("Draw 8 of 8");
  await expectTable(page, (await server.api("/replays", script)).table);
});

test("another server's record opens from UTF-16, and its link gives the same game", async ({ visit }) => {
  const page = await visit("/replay");
  await chooseFile(page, Buffer.from(`\ufeff${vector("record.json")}`, "utf16le"));
  await expect(page.locator(".verdict")).toContainText("Not signed by this server");
  await button(page, "To the end").click();
  const scores = JSON.parse(vector("record.json")).events.at(-1).scores.map(String);
  await expect(page.locator(".seat .count")).toHaveText(scores);
  await page.goto(await page.getByLabel("Link to this moment").inputValue());
  await expect(page.locator(".seat .count")).toHaveText(scores);
});

for (const card of [101, 102]) {
  test(`a record whose draw 30 has card ${card} opens at that draw, which is flagged`, async ({ visit }) => {
    const record = JSON.parse(vector("record.json"));
    record.events.filter((event) => event.type === "drew")[29].card = card;
    record.events.at(-2).transfers = "anything at all";
    const page = await visit("/replay");
    await drop(page, record);
    await expect(heading(page)).toHaveText("Draw 30 of 101");
    await expect(page.locator(".fault-note")).toContainText(/draw 30/i);
    await expect(page.locator(".story"), "draw 29 is not shown in its place").toBeHidden();
    await button(page, "Step back").click();
    await expect(page.locator(".fault-note")).toBeEmpty();
    await expect(page.locator(".story")).toBeVisible();
    await button(page, "Go to the fault").click();
    await expect(heading(page)).toHaveText("Draw 30 of 101");
  });
}

for (const locale of ["en-GB", "ja-JP"]) {
  test(`${locale}: a fault's hashes do not widen a phone's page`, async ({ visit }) => {
    const record = JSON.parse(vector("record.json"));
    record.events[12].hash = "0".repeat(64);
    const page = await visit("/replay", { viewport: PHONE, locale });
    await drop(page, record);
    await expect(page.locator(".verdict")).toContainText("0".repeat(64));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  });
}

test("every audit vector gets its fault, or none, on the page", async ({ server, visit }) => {
  const cases = vector("audits.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const page = await visit("/replay");
  for (const { about, record, audit } of cases.filter(({ head }) => head === null)) {
    await drop(page, record, about);
    await expect(page.locator(".film-name bdi")).toHaveText(about);
    const verdict = audit.fault ? (await server.api("/audits", record)).fault.text : "Not signed by this server";
    await expect(page.locator(".verdict")).toContainText(verdict);
  }
});

test("a file that is no record is refused in words", async ({ visit }) => {
  const page = await visit("/replay");
  await chooseFile(page, Buffer.from('{"events": []}'));
  await expect(page.getByRole("alert").first()).toContainText("That file is not a record of a game.");
});

test("a draw is told in the server's words, in the page's language", async ({ server, visit }) => {
  const script = {
    seed: await seedWithTopCard(server, "lady"),
    players: ["あき", "べん", "ちえ"],
    rules: { effects: { lady: [{ do: "reverse" }, { do: "miss_turn" }] } },
    first: 0,
    draws: "0",
  };
  const { steps } = await server.api("/replays", { ...script, lang: "ja" });
  const query = new URLSearchParams({ ...script, rules: JSON.stringify(script.rules), at: 1 });
  const page = await visit(`/replay?${query}`, { locale: "ja-JP" });
  await expect(page.locator(".story")).toHaveText(steps[0].text);
});

test("a draw is told of whoever sat in the seat then", async ({ server, visit }) => {
  const settings = { players: ["Aki", "Ben", { role: "open" }], seed: "a", first: 2, auto_dolls: false };
  const { game } = await server.api("/games", settings);
  const { token } = await server.api(`/games/${game.id}/join`, { name: "Chie" });
  await server.api(`/games/${game.id}/draws`, {}, token);
  await server.api(`/games/${game.id}/leave`, {}, token);
  await server.api(`/games/${game.id}/join`, { name: "Dai" });
  const page = await visit(`/replay?game=${game.id}&at=1`);
  await expect(page.locator(".story")).toContainText("Chie");
  await expect(page.locator(".chart-names")).toContainText("Dai");
  await button(page, "Step back").click();
  await expect(page.locator(".chart-names")).toContainText("Chie");
});

test("a seed replays while the store is down", async ({ visit }) => {
  const page = await visit("/replay");
  await page.route("**/v1/games?*", (route) => route.fulfill({ status: 503, json: { code: "store_unavailable" } }));
  await page.goto("/replay?seed=a&at=3");
  await expect(heading(page)).toHaveText("Draw 3 of 101");
});
