import { expect, test } from "./support/fixtures.js";
import { confirm, doll } from "./support/guests.js";
import { LAN_HOST } from "./support/server.js";
import { button, deck, expectTable, heading, seedWithTopCard, takeSeat } from "./support/table.js";

const THREE = { players: ["Aki", "Ben", "Chie"], first: 0 };
const WITH_A_GUEST = { players: ["Aki", { role: "open" }, "Chie"], first: 1 };

test("a double click draws once, even on a shared screen", async ({ server, host }) => {
  const { page, id } = await host({ ...THREE, seed: await seedWithTopCard(server, "gentleman") });
  await deck(page, 0).dblclick();
  await expect(heading(page)).toHaveText("Ben, pick a deck");
  await expect(deck(page, 0)).toBeEnabled();
  // A slow double click: its second half comes when the next player is free to draw.
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await deck(page, 1).click();
  await expect(deck(page, 1)).toHaveAccessibleName("Deck 2, 19 cards");
  expect((await server.api(`/games/${id}`)).table.decks).toEqual([20, 19, 20, 20, 20]);
});

test("a draw whose reply is lost is made once", async ({ server, host }) => {
  const { page, id } = await host(THREE);
  await page.route(/\/draws$/, async (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const repeated = page.waitForResponse(/\/draws$/);
  await deck(page, 0).click();
  expect((await repeated).status()).toBe(200);
  expect((await server.api(`/games/${id}`)).table.drawn).toBe(1);
});

for (const [reducedMotion, travels] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`a priest's card ${travels ? "travels" : "does not travel, with reduced motion,"} and the draw is told`, async ({
    server,
    host,
  }) => {
    const seed = await seedWithTopCard(server, "priest");
    const card = await server.api(`/cards/${(await server.api(`/deals?seed=${seed}`)).decks[0][0]}`);
    const { page, id } = await host({ ...THREE, seed }, { reducedMotion });
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      window.moved = 0;
      Element.prototype.animate = function (...parameters) {
        window.moved += 1;
        return animate.apply(this, parameters);
      };
    });
    await deck(page, 0).click();
    await expect(page.getByRole("log")).toContainText(card.poet_romaji);
    const story = (await server.api(`/games/${id}/replay`)).steps[0].text;
    await expect(page.getByRole("log")).toHaveText(`${story} It is Ben’s turn.`);
    await expect(page.locator(".story")).toHaveText(story);
    await expect(page.locator(".reading")).toContainText(card.english);
    await expectTable(page, { decks: [20, 20, 20, 20, 20], hands: [[], [], []], pot: [card.number] });
    // From the deck to the spotlight, to the hand, to the pot.
    expect(await page.evaluate(() => window.moved)).toBe(travels ? 3 : 0);
  });
}

test("dolls' draws are shown one at a time, and can be skipped", async ({ server, host }) => {
  const dolls = Array.from({ length: 11 }, (_, index) => doll(`Doll ${index}`));
  const settings = { players: ["Aki", ...dolls], first: 0, seed: await seedWithTopCard(server, "gentleman") };
  const { page, id } = await host(settings, { storage: { pace: "slow" } });
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Doll 0’s turn");
  await expect(page.getByRole("log")).toContainText("Doll 0 turns");
  await expect(deck(page, 0)).toBeDisabled();
  await button(page, "Skip ahead").click();
  await expectTable(page, (await server.api(`/games/${id}`)).table);
  await expect(deck(page, 0)).toBeEnabled();
});

test("a spectator sees draws live, time-outs included, and cannot draw", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", { ...THREE, turn_seconds: 2 });
  const page = await visit(`/games/${game.id}`);
  await expect(page.getByText("Watching")).toBeVisible();
  await expect(page.getByRole("log")).toContainText("Time ran out.");
  await expect(deck(page, 0)).toBeDisabled();
  await server.api(`/games/${game.id}/abandon`, {}, token);
  await expect(heading(page)).toHaveText("The game was abandoned");
});

test("the invitation has a QR code, and warns only a host whom phones cannot reach", async ({ server, host }) => {
  const { page: local } = await host(WITH_A_GUEST);
  await expect(local.getByText("mekuri host")).toBeVisible();
  const { page } = await host(WITH_A_GUEST, { origin: server.url.replace("127.0.0.1", LAN_HOST) });
  await expect.poll(() => page.getByAltText("QR code").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(page.getByText("mekuri host")).toBeHidden();
  const copied = page.evaluate(
    () => new Promise((resolve) => addEventListener("copy", () => resolve(String(getSelection())))),
  );
  await button(page, "Copy").click();
  expect(await copied).toBe(page.url());
  await confirm(page, "Start now", "Start");
  await expect(heading(page)).toHaveText("Chie, pick a deck");
});

test("a name that looks like markup is only ever text", async ({ host, visit }) => {
  const name = "<img src=x onerror=alert(1)>";
  const { page, id } = await host(WITH_A_GUEST);
  const expectOnlyText = async (locator) => {
    await expect(locator).toContainText(name);
    await expect(locator.page().locator("img[src=x]")).toHaveCount(0);
  };
  const guest = await visit(`/games/${id}`);
  await takeSeat(guest, name);
  await deck(guest, 0).click();
  await expectOnlyText(page.locator(".story"));
  await expectOnlyText(page.locator(".seats"));
  await button(page, "Seats").click();
  await expectOnlyText(page.getByRole("dialog"));
  await page.keyboard.press("Escape");
  await confirm(page, "Abandon the game");
  await expectOnlyText(page.getByRole("table"));
  const response = await page.goto(`/replay?game=${id}`);
  await expectOnlyText(page.locator(".chart"));
  const policy = response.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toContain("unsafe");
});
