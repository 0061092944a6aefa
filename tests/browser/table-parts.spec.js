/** What each person is told of their part in a series, on any device, and of a draw that went astray. */
import { expect, test } from "./support/fixtures.js";
import { confirm, OPEN, seatGuest, seatThrough, seriesOf } from "./support/guests.js";
import { button, deck, heading } from "./support/table.js";

const THREE = { players: ["Aki", "Ben", "Chie"], first: 0, rules: { base: "classic", pack: [3, 4, 5, 6] } };
const ownSeat = (page) => page.locator(".seat-list li", { hasText: "this screen" });

/** Seats Ben in a series' first game, and has him claim his seat in the second from another device. */
async function benOnTwoDevices(server) {
  const series = await seriesOf(server);
  const first = series.id();
  const storage = await seatThrough(server, first, "Ben");
  await series.next();
  const { token } = await server.api(`/games/${series.id()}/join`, {}, storage[`game:${first}`].guest.token);
  return { series, first, storage, token };
}

test("a guest who gave up their seat is sent to the host, and to no game", async ({ server, visit }) => {
  const series = await seriesOf(server);
  const first = series.id();
  const storage = await seatThrough(server, first, "Ben");
  await series.next();
  const ben = await visit(`/games/${first}`, { storage });
  await button(ben, "Join the next game").click();
  await confirm(ben, "Give up my seat");
  await expect(ben.getByText("You gave up your seat.")).toBeVisible();
  await series.next();
  await series.next();
  for (const path of [ben.url(), `/games/${first}`]) {
    await ben.goto(path);
    await expect(ben.locator(".series-news")).toHaveText(/You gave up your seat.*ask the host for a new invitation/);
    await expect(ben.getByText("See the latest game")).toBeHidden();
  }
});

test("both confirmations say that the guest leaves the series", async ({ host, visit }) => {
  const { page, id } = await host({ players: ["Aki", OPEN, OPEN] });
  const ben = await seatGuest(visit, id, "Ben");
  await button(ben, "Give up my seat").click();
  await expect(ben.getByRole("alertdialog")).toContainText("You also leave the series");
  await button(page, "Free the seat").click();
  await expect(page.getByRole("alertdialog")).toContainText("Ben also leaves the series");
});

test("a guest's first device takes their seat after a game on another", async ({ server, visit }) => {
  const { series, first, storage } = await benOnTwoDevices(server);
  await series.next();
  const ben = await visit(`/games/${first}`, { storage });
  await button(ben, "Join the next game").click();
  await expect(ownSeat(ben)).toContainText("Ben");
  await expect(ben).toHaveURL(`/games/${series.id()}`);
});

test("an old browser is promised no seat that its guest has lost and taken anew", async ({ server, visit }) => {
  const { series, first, storage } = await benOnTwoDevices(server);
  await series.write("leave", { seat: 1 });
  await seatThrough(server, series.id(), "Ben");
  await series.next();
  const ben = await visit(`/games/${first}`, { storage });
  await expect(ben.locator(".series-news")).toHaveText(/The host freed your seat.*new invitation/);
  await expect(ben.getByRole("button", { name: /next game/ })).toBeHidden();
});

test("a claim that the last release stored still leads to the seat", async ({ server, visit }) => {
  const series = await seriesOf(server);
  const { guest } = Object.values(await seatThrough(server, series.id(), "Ben"))[0];
  await series.next();
  const storage = { [`game:${series.id()}`]: { claim: { seat: 1, name: "Ben", token: guest.token } } };
  const ben = await visit("/", { storage });
  await ben.locator(".resume a").click();
  await expect(ownSeat(ben)).toContainText("Ben");
});

test("a host's old device is the host two games later", async ({ server, visit }) => {
  const series = await seriesOf(server);
  const storage = { [`game:${series.id()}`]: { host: series.token() } };
  await series.next();
  await series.next();
  const aki = await visit(`/games/${series.id()}`, { storage });
  await confirm(aki, "Abandon the game");
  await expect(button(aki, "Play again")).toBeVisible();
});

test("starting with a seat that was given up warns that the game will wait for it", async ({ server, host }) => {
  const { page, id } = await host({ players: ["Aki", "Ben", OPEN, OPEN], auto_start: false });
  await server.api(`/games/${id}/join`, { name: "Chie" });
  const dan = await server.api(`/games/${id}/join`, { name: "Dan" });
  await expect(page.locator(".seat-list")).toContainText("Dan");
  await server.api(`/games/${id}/leave`, {}, dan.token);
  await expect(page.locator(".seat-list")).not.toContainText("Dan");
  await button(page, "Start now").click();
  await expect(page.getByRole("alertdialog")).toContainText("The game waits at each of its turns");
});

test("a guest who is late for a game is named on the board, and told of their seat", async ({ server, visit }) => {
  const series = await seriesOf(server, { players: ["Aki", OPEN], rules: "classic" });
  const storage = await seatThrough(server, series.id(), "Chie");
  await series.next();
  await series.write("start");
  const chie = await visit(`/games/${series.id()}`, { storage });
  await expect(chie.locator(".seatless")).toContainText("Your seat is kept for you.");
  await expect(chie.locator(".seat bdi")).toHaveText(["Aki", "Chie"]);
  while ((await series.write("draws")).steps.every(({ seat }) => seat !== 1));
  await expect(chie.locator(".story")).toContainText("Chie turns");
  await button(chie, "Take a seat").click();
  await button(chie, "Take my seat as Chie").click();
  await expect(chie.locator(".seatless")).toBeHidden();
});

test("whoever is still reading the last card is told of the next game", async ({ server, visit }) => {
  const settings = { players: ["Aki", OPEN], first: 0, rules: { base: "classic", pack: [3, 4] } };
  const { game, token } = await server.api("/games", settings);
  const storage = { ...(await seatThrough(server, game.id, "Ben")), "wait-for-me": true };
  await server.api(`/games/${game.id}/draws`, { deck: 0 }, token);
  const ben = await visit(`/games/${game.id}`, { storage });
  await ben.locator(".deck[aria-disabled=false]").click();
  await expect(button(ben, "Go on")).toBeVisible();
  await server.api(`/games/${game.id}/rematch`, {}, token);
  await expect(ben.getByText("The next game is ready, and your seat is kept for you.")).toBeVisible();
  await button(ben, "Go on").click();
  await expect(button(ben, "Join the next game")).toBeVisible();
});

test("a draw that landed is no failure, though its replies were all lost", async ({ server, host }) => {
  const { page, id } = await host(THREE);
  let lost = 0;
  await page.route(/\/draws$/, async (route) => {
    await route.fetch();
    await route.abort();
    lost++;
  });
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Ben, pick a deck");
  await expect.poll(() => lost).toBe(3);
  // The page has dealt with the last failure by the time that it has made another request.
  await page.evaluate(() => fetch("/health"));
  await expect(page.locator(".play > .problem")).toBeEmpty();
  expect((await server.api(`/games/${id}`)).table.drawn).toBe(1);
});

test("a tap that arrives after a time-out is told that the card was turned", async ({ server, host }) => {
  const { page, id } = await host({ players: 3, turn_seconds: 2 });
  await page.route(/\/draws$/, async (route) => {
    await server.api(`/games/${id}/events?after=${route.request().postDataJSON().expected_version}&wait=10`);
    await route.continue();
  });
  await page.locator(".deck[aria-disabled=false]").first().click();
  await expect(page.locator(".play > .problem")).toHaveText(/^Time ran out just before your tap/);
});
