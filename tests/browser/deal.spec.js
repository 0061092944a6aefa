/** Who could have picked the deal, as the page tells it and as it sees to it. */
import { expect, test } from "./support/fixtures.js";
import { OPEN } from "./support/guests.js";
import { DOLLS, openRecord } from "./support/records.js";
import { button, gameId, takeSeat } from "./support/table.js";

const PICKED = "picked the deal, and could know every card";
const SHORT_PHONE = { width: 360, height: 640 };

test("a guest is told of a chosen seed before sitting down, at the table and at the end", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", { players: ["Aki", "Ben", OPEN], seed: "2027/25", first: 0 });
  const page = await visit(`/games/${game.id}`, { viewport: SHORT_PHONE });
  await expect(page.getByText(PICKED)).toBeInViewport({ ratio: 1 });
  await takeSeat(page, "Chie");
  await expect(page.locator(".turn-bar").getByText(PICKED)).toBeInViewport({ ratio: 1 });
  await button(page, "Close").click();
  await expect(page.locator(".turn small")).toContainText("Chosen deal");

  await server.api(`/games/${game.id}/abandon`, {}, token);
  await expect(page.getByRole("region", { name: "Scores" }).getByText(PICKED)).toBeVisible();
  await expect(page.locator(".record summary")).toContainText("but the deal was chosen");
  await page.goto(`/replay?game=${game.id}`);
  await expect(page.locator(".verdict")).toHaveAttribute("data-verdict", "chosen");
  await expect(page.locator(".verdict")).toContainText(PICKED);
});

test("a sealed game names the guest who added the last chance", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", { players: ["Aki", "Ben", OPEN] });
  const page = await visit(`/games/${game.id}`);
  await expect(page.getByLabel("Your name")).toBeVisible();
  await expect(page.getByText(PICKED)).toHaveCount(0);
  await takeSeat(page, "Chie");
  await server.api(`/games/${game.id}/abandon`, {}, token);
  const verdict = (await openRecord(page)).locator(".verdict");
  await expect(verdict).toHaveAttribute("data-verdict", "verified");
  await expect(verdict).toContainText("Nobody picked the deal, if you trust Chie (3rd seat)");
});

test("a sealed game at one screen sends entropy, and so does the rematch of any", async ({ server, visit }) => {
  const dealOf = async (id) => (await server.api(`/games/${id}/audit`)).deal;
  for (const seed of ["", "new-year"]) {
    const page = await visit("/");
    await page.getByText("Time limit and seed").click();
    await page.getByLabel("Seed").fill(seed);
    await button(page, "Start the game").click();
    const id = await gameId(page);
    expect(await dealOf(id)).toBe(seed ? "chosen" : "players");
    const { host } = await page.evaluate((key) => JSON.parse(localStorage[key]), `mekuri:game:${id}`);
    await server.api(`/games/${id}/abandon`, {}, host);
    await button(page, "Play again").click();
    await page.waitForURL((url) => !url.pathname.includes(id));
    const next = await gameId(page);
    expect((await server.api(`/games/${next}`)).status).toBe("playing");
    expect(await dealOf(next)).toBe("players");
  }
});

test("the form takes no seed for a game with guests", async ({ server, visit }) => {
  const page = await visit("/");
  await page.getByText("Time limit and seed").click();
  await page.getByLabel("Seed").fill("2027/25");
  await page.getByLabel("Invite guests").check();
  await expect(page.getByLabel("Seed")).toBeHidden();
  await button(page, "Open the table").click();
  expect((await server.api(`/games/${await gameId(page)}/audit`)).deal).toBe("server");
});

test("a tally says how many of its games had a chosen deal", async ({ host }) => {
  const { page } = await host({ players: DOLLS, seed: "a", rules: { length: 10 } });
  await button(page, "Play again").click();
  await button(page, "Skip to the end").click();
  await expect(page.getByText("In 1 of these games, whoever made it picked the deal.")).toBeVisible();
});

test("the record gives all that it takes to replay a seed", async ({ host }) => {
  const factsOf = async (rules) => (await openRecord((await host({ players: DOLLS, rules })).page)).locator(".facts");
  const ready = await factsOf({ base: "fewest-wins", pack: "blue", length: 10 });
  await expect(ready).toContainText(/RulesFewest cards wins.*The twenty blue poems.*10 cards/);
  await expect(ready).not.toContainText("/replay?");

  const custom = await factsOf({ winner: "fewest", decks: 2, length: 10 });
  const page = custom.page();
  const link = await custom.getByText("/replay?").textContent();
  const headline = await page.getByRole("heading", { level: 1 }).textContent();
  await page.goto(`${link}&at=10`);
  await expect(page.locator(".turn small")).toContainText(headline);
});

test("a chosen seed finds its unlisted game with a player's name", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: DOLLS, seed: "found by name" });
  const page = await visit("/replay?seed=found by name&players=aki,Ben,Chie");
  await expect(page.locator(`.film-label a[href$="${game.id}"]`)).toBeVisible();
});
