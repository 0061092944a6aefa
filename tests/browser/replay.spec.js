import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { button, expectTable, heading, seedWithTopCard } from "./support/table.js";

const vector = (name) => readFileSync(new URL(`../vectors/${name}`, import.meta.url), "utf8");
const DOLLS = ["Aki", "Ben", "Chie"].map((name) => ({ name, role: "doll" }));

function chooseFile(page, buffer) {
  return page.locator("input[type=file]").setInputFiles({ name: "record.json", mimeType: "application/json", buffer });
}

/** Drops a record on the page, as from a file manager. */
async function drop(page, record, name = "record.json") {
  await expect(heading(page)).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { text: JSON.stringify(record), name },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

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
  const house = (await server.api("/rules")).house_rules.at(-1);
  const script = { seed: "new-year", players: 4, rules: house.rules, first: 1, draws: "04132221" };
  const page = await visit("/replay");
  await page.getByLabel("Seed", { exact: true }).fill(script.seed);
  await page.getByLabel("Players").fill("4");
  await page.getByLabel("First seat").fill("2");
  await page.getByLabel("Rules").selectOption(house.id);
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

test("a forged record opens at the draw at fault, and shows what it claims", async ({ visit }) => {
  const record = JSON.parse(vector("record.json"));
  record.events.filter((event) => event.type === "drew")[29].card = 101;
  record.events.at(-2).transfers = "anything at all";
  const page = await visit("/replay");
  await drop(page, record);
  await expect(heading(page)).toHaveText("Draw 30 of 100");
  await expect(page.locator(".story")).toContainText("turns the Tengu");
  await expect(page.locator(".fault-note")).toContainText("something was changed");
  await button(page, "Step back").click();
  await expect(page.locator(".fault-note")).toBeEmpty();
  await button(page, "Go to the fault").click();
  await expect(heading(page)).toHaveText("Draw 30 of 100");
});

test("every audit vector gets its fault, or none, on the page", async ({ visit }) => {
  const cases = vector("audits.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const page = await visit("/replay");
  for (const { about, record, audit } of cases.filter(({ head }) => head === null)) {
    await drop(page, record, about);
    await expect(page.locator(".turn small")).toHaveText(about);
    const verdict = audit.fault ? `fault is in event ${audit.fault.seq}.` : "Not signed by this server";
    await expect(page.locator(".page .verdict")).toContainText(verdict);
  }
});

test("a file that is no record is refused in words", async ({ visit }) => {
  const page = await visit("/replay");
  await chooseFile(page, Buffer.from('{"events": []}'));
  await expect(page.getByRole("alert")).toContainText("That file is not a record of a game.");
});

test("each effect of the rules has its sentence", async ({ server, visit }) => {
  const seed = await seedWithTopCard(server, "lady");
  const outcomes = [
    [[{ do: "draw_again", if: "pot_empty" }], "The pot was empty, so Player 1 draws again."],
    [[{ do: "reverse" }, { do: "miss_turn" }], "Play now goes the other way round. Player 1 misses a turn."],
    [[{ do: "move", from: "self", to: "left" }], "Player 2 takes 1 card from Player 1."],
    [[{ do: "move", from: "others", to: "self" }], "There is nothing to take, so only this card joins the hand."],
  ];
  const page = await visit("/replay");
  for (const [lady, outcome] of outcomes) {
    const rules = JSON.stringify({ effects: { lady } });
    await page.goto(`/replay?${new URLSearchParams({ seed, rules, first: "0", draws: "0", at: "1" })}`);
    await expect(page.locator(".story span")).toHaveText(outcome);
  }
});

test("a draw is told of whoever sat in the seat then", async ({ server, visit }) => {
  const settings = { players: ["Aki", "Ben", { role: "open" }], seed: "a", first: 2, auto_dolls: false };
  const { game } = await server.api("/games", settings);
  const { token } = await server.api(`/games/${game.id}/join`, { name: "Chie" });
  await server.api(`/games/${game.id}/draws`, {}, token);
  await server.api(`/games/${game.id}/leave`, {}, token);
  await server.api(`/games/${game.id}/join`, { name: "Dai" });
  const page = await visit(`/replay?game=${game.id}&at=1`);
  await expect(page.locator(".spotlight strong").first()).toContainText("Chie");
  await expect(page.locator(".chart-names")).toContainText("Dai");
  await button(page, "Step back").click();
  await expect(page.locator(".chart-names")).toContainText("Chie");
});
