/** Short games, forfeits, and one game after another. */
import { expect, test } from "./support/fixtures.js";
import { confirm, doll, OPEN, seatGuest, seedOpening } from "./support/guests.js";
import { button, deck, expectTable, heading, takeSeat } from "./support/table.js";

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
  const { rematch } = await server.api(`/games/${id}`);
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

test("the ending gives all that a replay needs, the first seat included", async ({ server, host }) => {
  const players = ["A", "B", "C"];
  const { page, id } = await host({ players: players.map(doll), first: 2, rules: "quick" });
  await expect(page.getByRole("definition")).toHaveCount(4);
  const [, seed, first, draws] = await page.getByRole("definition").allTextContents();
  const replay = await server.api("/replays", { seed, players, rules: "quick", first: Number(first), draws });
  expect([first, replay.result]).toEqual(["2", (await server.api(`/games/${id}`)).result]);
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
