/** The home page in a family's hands. */
import { expect, PHONE, test } from "./support/fixtures.js";
import { button, gameId, heading } from "./support/table.js";

const nameAt = (page, seat) => page.getByLabel(`Name at seat ${seat}`);
const values = (controls) => controls.evaluateAll((all) => all.map((control) => control.value));
const roles = (page) => values(page.getByLabel("Who plays seat"));

async function openJanken(visit, options) {
  const page = await visit("/", options);
  if (options?.viewport) await page.getByText("Players and rules").click();
  for (const seat of [2, 3]) await page.getByLabel(`Who plays seat ${seat}`).selectOption("player");
  await page.getByLabel("Who is first").selectOption("janken");
  await button(page, "Start the game").dblclick();
  return { page, dialog: page.getByRole("dialog") };
}

test("rock-paper-scissors keeps the last player's hand secret", async ({ visit }) => {
  const { dialog } = await openJanken(visit);
  await button(dialog, "Paper").click();
  await expect(dialog).toContainText("Player 2, choose");
  const looks = await dialog
    .locator(".janken-hands button")
    .evaluateAll((hands) => hands.map((hand) => `${getComputedStyle(hand).backgroundColor} ${hand.matches(":focus")}`));
  await expect(dialog.locator("button:hover")).toHaveCount(1);
  expect(new Set(looks).size).toBe(1);
});

test("rock-paper-scissors outlasts double clicks and stray taps", async ({ server, visit }) => {
  const { page, dialog } = await openJanken(visit, { viewport: PHONE });
  await page.mouse.click(3, 3);
  for (const hand of ["Rock", "Rock", "Rock"]) await button(dialog, hand).dblclick();
  await expect(dialog).toContainText("It is a tie");
  await button(dialog, "Next round").dblclick();
  await expect(dialog).toContainText("Player 1, choose");
  for (const hand of ["Rock", "Paper", "Rock"]) await button(dialog, hand).click();
  await button(dialog, "Start the game").dblclick();
  expect((await server.api(`/games/${await gameId(page)}/record`)).events[0].first).toBe(1);
});

test("names typed into the boxes are people, and Enter only moves on", async ({ server, visit }) => {
  const page = await visit("/");
  await nameAt(page, 1).click();
  await page.keyboard.type("Mum\nDad\nHana\n\nTaro\n");
  await expect(button(page, "Add player")).toBeFocused();
  await button(page, "Add doll").click();
  await nameAt(page, 5).fill("Teddy");
  await button(page, "Start the game").click();
  expect((await server.api(`/games/${await gameId(page)}`)).seats).toEqual([
    ...["Mum", "Dad", "Hana", "Taro"].map((name) => ({ name, role: "player" })),
    { name: "Teddy", role: "doll" },
  ]);
});

test("a Japanese keyboard's Enter settles a word, and a name with nothing to see is no name", async ({
  server,
  visit,
}) => {
  const page = await visit("/");
  const keyboard = await page.context().newCDPSession(page);
  await nameAt(page, 2).click();
  for (const text of ["は", "はな"]) {
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await keyboard.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await keyboard.send("Input.insertText", { text: "花" });
  await expect(nameAt(page, 2)).toBeFocused();
  await nameAt(page, 3).fill("\u3000\u200b\u3164");
  await button(page, "Start the game").click();
  expect((await server.api(`/games/${await gameId(page)}`)).seats.slice(1)).toEqual([
    { name: "花", role: "player" },
    { name: "Daruma", role: "doll" },
  ]);
});

test("the form outlasts a change of language and a game, except for its seed", async ({ visit }) => {
  const page = await visit("/");
  await nameAt(page, 2).fill("Dad");
  await button(page, "Add doll").click();
  await page.getByLabel("Length").selectOption("30");
  await page.getByText("Time limit and seed").click();
  await page.getByLabel("Seed").fill("once");
  const fields = page.locator("form").locator("input:not([type=radio]), select");
  const typed = await values(fields);
  await button(page, "日本語").click();
  await expect(button(page, "はじめる")).toBeVisible();
  expect(await values(fields)).toEqual(typed);
  await button(page, "はじめる").click();
  await gameId(page);
  await page.getByRole("link", { name: "あそぶ" }).click();
  await expect(button(page, "はじめる")).toBeVisible();
  expect(await values(fields)).toEqual([...typed.slice(0, -1), ""]);
});

test("going between one screen and guests changes no role", async ({ visit }) => {
  const page = await visit("/");
  await button(page, "Add player").click();
  await page.getByLabel("Who plays seat 3").selectOption("doll");
  await nameAt(page, 3).fill("Teddy");
  await page.getByLabel("Invite guests").check();
  await page.getByLabel("Who plays seat 2").selectOption("doll");
  await page.getByLabel("One screen").check();
  expect(await roles(page)).toEqual(["player", "doll", "doll", "player"]);
  await page.getByLabel("Invite guests").check();
  expect(await roles(page)).toEqual(["player", "doll", "open", "open"]);
});

test("what the first release kept gives a name and the way back to a game in progress", async ({ server, visit }) => {
  const [playing, ended] = await Promise.all(
    [
      ["Aki", "Ben", "Chie"],
      ["Dai", "Emi", "Fumi"],
    ].map((players) => server.api("/games", { players, first: 0 })),
  );
  await server.api(`/games/${ended.game.id}/abandon`, {}, ended.token);
  const kept = [playing, ended, { game: { id: "0".repeat(20) }, token: "of an erased game" }];
  const games = Object.fromEntries(kept.map(({ game, token }) => [`game:${game.id}`, { host: token }]));
  const page = await visit("/", { storage: { name: "Aki", ...games } });
  await expect(nameAt(page, 1)).toHaveValue("Aki");
  await expect(page.locator(".resume a")).toHaveText([/^Aki, Ben,? and Chie/]);
  await page.locator(".resume a").click();
  await expect(heading(page)).toHaveText("Aki, pick a deck");
});

test("an invitation opens however it was pasted, and a wrong address is told so", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: ["Aki", "Ben", { role: "open" }] });
  const page = await visit("/");
  for (const ending of ["/", ".", ")", "。", "?fbclid=x"]) {
    await page.goto(`/games/${game.id}${ending}`);
    await expect(page.getByLabel("Your name"), ending).toBeVisible();
  }
  await page.goto("/game/nowhere");
  await expect(page.getByRole("alert")).toContainText("There is no page at this address.");
  await page.getByRole("link", { name: "New game" }).click();
  await expect(button(page, "Start the game")).toBeVisible();
});

test("only a browser that lacks what the page needs is told that it is too old", async ({ visit }) => {
  const page = await visit("/");
  const warning = page.getByText("This browser is too old");
  await expect(heading(page)).toBeVisible();
  await expect(warning).toBeHidden();
  await page.route("**/*.css", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll(":has(", ":not-yet-known(") });
  });
  await page.reload();
  await expect(warning).toBeInViewport();
});

test("Enter on a choice does not start the game", async ({ visit }) => {
  const page = await visit("/");
  await page.evaluate(() => addEventListener("submit", () => (document.title = "started")));
  await page.getByLabel("Invite guests").press("Enter");
  await page.getByLabel("One screen").press("Enter");
  await expect(page.getByLabel("One screen")).toBeChecked();
  expect(await page.title()).toBe("Obou-san Mekuri");
});
