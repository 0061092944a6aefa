/** Short games, forfeits, and one game after another. */
import { expect, test } from "./support/fixtures.js";
import { confirm, OPEN, seatGuest, seatThrough, seedOpening, seriesOf } from "./support/guests.js";
import { button, deck, expectTable, gameId, heading, takeSeat } from "./support/table.js";

/** Aki and a guest turn one gentleman each, so both win every game. */
const TWO_CARDS = { base: "classic", pack: [3, 4] };

test("a guest follows the host to the next game with one tap, and the tally runs", async ({ server, host, visit }) => {
  const settings = { players: ["Aki", OPEN], rules: TWO_CARDS, first: 1, keep_seats: true };
  const { page: aki, id } = await host(settings);
  const ben = await seatGuest(visit, id, "Ben");
  async function play() {
    await expect(heading(ben)).toHaveText("Ben, pick a deck");
    for (const page of [ben, aki]) await deck(page, 0).click();
    await expect(heading(ben)).toHaveText("Everyone ties");
  }

  await play();
  await expect(button(ben, "Join the next game")).toBeHidden();
  await button(aki, "Play again").click();
  await expect(aki.locator(".seat-list li").last()).toContainText("Benreserved");
  await button(ben, "Join the next game").click();
  await play();
  for (const page of [aki, ben]) {
    await expect(page.getByRole("heading", { name: "The tally after 2 games" })).toBeVisible();
    await expect(page.locator(".tally tbody tr")).toHaveText(["Aki222", "Ben222"]);
  }
  const rematch = await gameId(ben);
  expect((await server.api(`/games/${rematch}/record`)).events[0]).toMatchObject({ first: 1, keep_seats: true });
});

test("a reserved seat is its guest's by the new invitation, and a stranger's once released", async ({
  host,
  visit,
}) => {
  const { page: aki, id } = await host({ players: ["Aki", OPEN, OPEN] });
  const ben = await seatGuest(visit, id, "Ben");
  await seatGuest(visit, id, "Chie");
  await confirm(aki, "Abandon the game");
  await button(aki, "Play again").click();
  await expect(heading(aki)).toHaveText("The table is set");

  await ben.goto(aki.url());
  await button(ben, "Take my seat as Ben").click();
  await expect(ben.locator(".seat-list li", { hasText: "this screen" })).toContainText("Ben");
  const emi = await visit(aki.url());
  await expect(emi.getByText("This browser has no seat at this table.")).toBeVisible();
  await expect(emi.getByLabel("Your name")).toBeHidden();
  await confirm(aki.locator(".seat-list li", { hasText: "Chie" }), "Free the seat");
  await takeSeat(emi, "Emi");
  await expect(aki.locator(".seat-name")).toHaveText(["Aki", "Ben", "Emi"]);
});

test("a guest who sat a game out reaches the current one in a step, from home or an old link", async ({
  server,
  visit,
}) => {
  const series = await seriesOf(server);
  const first = series.id();
  const storage = await seatThrough(server, first, "Ben");
  await series.next();
  await series.next();
  const ben = await visit(`/games/${series.id()}`, { storage });
  await expect.soft(button(ben, "Take my seat as Ben")).toBeVisible();

  await series.next();
  await ben.goto("/");
  await expect.soft(ben.locator(".resume a")).toHaveAttribute("href", `/games/${series.id()}`);
  await ben.goto(`/games/${first}`);
  await button(ben, "Join the next game").click();
  await expect(ben).toHaveURL(`/games/${series.id()}`);
  await expect(ben.locator(".seat-list li", { hasText: "this screen" })).toContainText("Ben");
});

test("a guest whose seat went to Dan gets the form, and a spectator no next game", async ({ server, visit }) => {
  const series = await seriesOf(server);
  const first = series.id();
  const storage = await seatThrough(server, first, "Ben");
  await series.write("leave", { seat: 1 });
  await seatThrough(server, first, "Dan");
  await series.next();
  const ben = await visit(`/games/${first}`, { storage });
  await expect(ben.getByText("Verified").first()).toBeVisible();
  await expect.soft(ben.getByRole("button", { name: /next game/ })).toBeHidden();
  await ben.goto(`/games/${series.id()}`);
  await expect(ben.getByLabel("Your name")).toBeVisible();
  await expect(ben.getByRole("button", { name: /Take my seat/ })).toBeHidden();
  await takeSeat(ben, "Ben");
  expect((await server.api(`/games/${series.id()}`)).seats[2].name).toBe("Ben");
});

test("an ending promises a seat only while the server holds it", async ({ server, visit }) => {
  const series = await seriesOf(server);
  const first = series.id();
  const storage = await seatThrough(server, first, "Ben");
  await series.next();
  const ben = await visit(`/games/${first}`, { storage });
  const news = ben.locator(".series-news");
  await expect(ben.getByText("The next game is ready, and your seat is kept for you.")).toBeVisible();
  await series.write("abandon");
  await expect(ben.getByText("The next game is ready")).toBeHidden();
  await expect(news).toHaveText("A later game has ended too. If the host plays again, you can join from here.");
  await series.again();
  await expect(button(ben, "Join the next game")).toBeVisible();
  await series.write("leave", { seat: 1 });
  await expect(news).toContainText("The host freed your seat, so none is kept for you.");
});

test("the Japanese table and tally have no English in their names", async ({ server, host }) => {
  const settings = { players: ["ゆき", "ゆき", { role: "doll" }], first: 2, rules: { base: "classic", pack: [3, 4] } };
  const { page, id, token } = await host(settings, { locale: "ja-JP" });
  await expect.soft(page.locator(".seat bdi").last()).toHaveText("3番さん");
  await expect.soft(page.locator(".story")).toContainText("3番さんがめくったのは");
  await server.api(`/games/${id}/draws`, {}, token);
  await page.getByText("もう一度あそぶ", { exact: true }).click();
  await expect(page).not.toHaveURL(`/games/${id}`);
  await page.locator(".deck[aria-disabled=false]").click();
  const names = ["3番さん （人形）", "ゆき（1番目の席）", "ゆき（2番目の席）"];
  await expect(page.locator(".tally tbody th")).toHaveText(names);
});

test("a short game of one colour is dealt and named as such", async ({ server, host }) => {
  const { page, id } = await host({ players: 3, rules: { pack: "blue", length: 12 } });
  await expectTable(page, (await server.api(`/games/${id}`)).table);
  await expect(page.locator(".turn small")).toContainText(/12 cards left.*blue/i);
});

test("a seat that forfeits is marked, and comes last with the most cards", async ({ server, host }) => {
  const rules = { base: "classic", pack: [3, 4, 10], effects: { semimaru: [{ do: "forfeit" }, { do: "draw_again" }] } };
  const seed = await seedOpening(server, ["semimaru"], rules);
  const { page } = await host({ players: ["Aki", "Ben"], first: 0, rules, seed });
  await deck(page, 0).click();
  await expect(page.locator(".seat-tags")).toHaveText(["forfeited", ""]);
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Ben, pick a deck");
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Ben wins");
  await expect(page.locator(".scores tr")).toHaveText(["Benwinner1", "Akiforfeited2"]);
});
