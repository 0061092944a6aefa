import { expect, test } from "./support/fixtures.js";
import { startServer } from "./support/server.js";
import { tickRules } from "./support/rules.js";
import { button, deck, gameId, heading } from "./support/table.js";

const firstEvent = async (server, page) => (await server.api(`/games/${await gameId(page)}/record`)).events[0];

test("one click starts an unlisted game against two dolls", async ({ server, visit }) => {
  const page = await visit("/");
  await button(page, "Start the game").click();
  await expect(deck(page, 0)).toBeEnabled();
  const { game, seats } = await firstEvent(server, page);
  expect(seats.map((seat) => seat.role)).toEqual(["player", "doll", "doll"]);
  expect((await server.api("/games")).games.map(({ id }) => id)).not.toContain(game);
});

test("a house rule, a seed and a time limit reach the game", async ({ server, visit }) => {
  const [house] = (await server.api("/rules")).house_rules;
  const page = await visit("/");
  await tickRules(page, house.title.en);
  await expect(page.locator(".rule-list li")).toHaveText(house.description.en);
  await page.getByText("Time limit and seed").click();
  await page.getByLabel("Time for a turn").selectOption("60");
  await page.getByLabel("Seed").fill("初春");
  await button(page, "Start the game").click();
  expect(await firstEvent(server, page)).toMatchObject({ rules: house.rules, seed: "初春", turn_seconds: 60 });
  await expect(page.getByRole("timer")).toHaveText(/^\d\d$/);
});

test("the poems and the length combine with a house rule", async ({ server, visit }) => {
  const page = await visit("/");
  await tickRules(page, "The archers reverse play");
  await page.getByLabel("Length").selectOption("30");
  await page.getByRole("combobox", { name: "Poems" }).selectOption("blue");
  await expect(page.getByLabel("Length"), "twenty poems cannot give thirty cards").toHaveValue("");
  await page.getByLabel("Length").selectOption("15");
  const { rules, description } = await server.api("/rules", {
    rules: { base: "archers-reverse", pack: "blue", length: 15 },
  });
  await expect(page.locator(".rule-list li")).toHaveText(description.en);
  await expect(page.getByRole("heading", { name: /^How to play: .*archer.* · .*blue.* · 15 cards$/i })).toBeVisible();
  await button(page, "Start the game").click();
  expect((await firstEvent(server, page)).rules).toEqual(rules);
});

test("several house rules are ticked, kept for the next visit, and named in the game", async ({ server, visit }) => {
  const page = await visit("/");
  await tickRules(page, "The archers reverse play", "Semimaru takes everything");
  await expect(page.getByRole("checkbox", { name: "Semimaru misses a turn" })).toBeDisabled();
  await expect(page.getByText("Not with “Semimaru takes everything”")).toHaveCount(3);
  await page.reload();
  const title = "Semimaru takes everything · The archers reverse play";
  await expect(page.getByRole("heading", { name: `How to play: ${title}` })).toBeVisible();
  await button(page, "Start the game").click();
  const game = await server.api(`/games/${await gameId(page)}`);
  expect(game.house_rules).toEqual(["semimaru-takes-all", "archers-reverse"]);
});

test("a preset keeps the house rules that go with it", async ({ server, visit }) => {
  const page = await visit("/");
  await tickRules(page, "An emperor draws again", "Fewest cards wins");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("classic");
  await expect(page.getByRole("checkbox", { name: "An emperor draws again" })).not.toBeChecked();
  await button(page, "Start the game").click();
  expect((await server.api(`/games/${await gameId(page)}`)).house_rules).toEqual(["classic", "fewest-wins"]);
});

test("a rule that does nothing with the chosen poems is pointed out", async ({ visit }) => {
  const page = await visit("/");
  await tickRules(page, "The archers reverse play", "Fewest cards wins");
  await page.getByRole("combobox", { name: "Poems" }).selectOption("pink");
  await expect(page.locator(".idle-rules p")).toHaveText([/^“The archers reverse play” does nothing with these/]);
  await page.getByRole("combobox", { name: "Poems" }).selectOption("blue");
  await expect(page.locator(".idle-rules")).toBeEmpty();
});

test("an evening takes several house rules", async ({ server, visit }) => {
  const page = await visit("/evening");
  await page.locator("textarea").fill("Aki\nBen\nChie\nDai");
  await tickRules(page, "The archers reverse play", "Fewest cards wins");
  const asked = page.waitForResponse((reply) => reply.request().method() === "POST" && reply.url().endsWith("/rules"));
  await page.locator("form .primary").click();
  expect((await (await asked).json()).rules).toEqual(await server.api("/rules/fewest-wins,archers-reverse"));
});

test("a child's Japanese has no programmer's words", async ({ visit }) => {
  const page = await visit("/", { locale: "ja-JP" });
  await expect(page.locator(".rule-list")).toContainText("場に札がなかったときは、もう一枚めくります。");
  const phrases = await page.evaluate(async () => {
    const main = document.getElementById("page").src;
    const files = ["common", "setup", "table", "replay"].map((name) => import(new URL(`i18n/ja/${name}.js`, main)));
    return JSON.stringify(await Promise.all(files));
  });
  expect(phrases).toContain("合言葉");
  expect(phrases).not.toMatch(/シード|0から数え/);
});

test("a table with guests keeps their seats", async ({ server, visit }) => {
  const page = await visit("/");
  await page.getByLabel("Invite guests").check();
  await button(page, "Open the table").click();
  expect((await firstEvent(server, page)).keep_seats).toBe(true);
});

test("rock-paper-scissors settles who is first", async ({ server, visit }) => {
  const page = await visit("/");
  for (const seat of [2, 3]) await page.getByLabel(`Who plays seat ${seat}`).selectOption("player");
  await page.getByLabel("Who is first").selectOption("janken");
  await button(page, "Start the game").click();
  const dialog = page.getByRole("dialog");
  const rounds = [
    [["Rock", "Paper", "Scissors"], "It is a tie", "Next round"],
    [["Rock", "Paper", "Paper"], "Player 2 and Player 3 go through", "Next round"],
    [["Scissors", "Rock"], "Player 3 draws first", "Start the game"],
  ];
  for (const [hands, outcome, onward] of rounds) {
    for (const hand of hands) await button(dialog, hand).click();
    await expect(dialog).toContainText(outcome);
    await button(dialog, onward).click();
  }
  expect((await firstEvent(server, page)).first).toBe(2);
});

test("the operator's token is asked for until it is right", async ({ visit }) => {
  const token = "an-operator-token-for-this-test";
  const guarded = await startServer("--create-token", token);
  try {
    const page = await visit("/", { origin: guarded.url });
    const field = page.getByRole("dialog").getByLabel("Token", { exact: true });
    await button(page, "Start the game").click();
    await field.fill("not-the-right-one");
    await field.press("Enter");
    await expect(page.getByText("The server did not accept that token.")).toBeVisible();
    await field.fill(token);
    await field.press("Enter");
    await expect(heading(page)).toHaveText("Player 1, pick a deck");
  } finally {
    await guarded.stop();
  }
});

test("the page follows the browser's language until another is chosen", async ({ visit }) => {
  const page = await visit("/", { locale: "ja-JP" });
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
  await button(page, "はじめる").click();
  await expect(heading(page)).toHaveText("1番さん、山を選んでください");
  await button(page, "English").click();
  await expect(heading(page)).toHaveText("1番さん, pick a deck");
});

test("errors from the API appear as sentences", async ({ visit }) => {
  const page = await visit("/");
  await page.getByLabel("Name at seat 1").fill("bell\u0007");
  await button(page, "Start the game").click();
  await expect(page.getByRole("alert")).toHaveText("The name at seat 1 needs 1 to 64 characters that can be seen.");
  await page.goto("/games/nowhere");
  await expect(page.getByRole("alert")).toHaveText("There is no such game on this server. Check the link.");
  await button(page, "日本語").click();
  await expect(page.getByRole("alert")).toContainText("そのゲームは、このサーバーにありません。");
});
