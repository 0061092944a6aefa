/** Taking, losing, keeping and moving seats. */
import { expect, test } from "./support/fixtures.js";
import { confirm, doll, freeSeat, OPEN, seatGuest } from "./support/guests.js";
import { button, deck, heading, takeSeat } from "./support/table.js";

const ONLINE = { players: ["Aki", OPEN, OPEN], first: 2, keep_seats: true };
const AMONG_DOLLS = { players: [OPEN, doll("Daruma"), doll("Hina")], first: 0, seed: "a" };
const names = async (server, id) => (await server.api(`/games/${id}`)).seats.map(({ name }) => name);

async function privateLink(page) {
  await button(page, "Seats").click();
  await button(page, "Move to another device").click();
  await expect(page.getByRole("img", { name: "QR code of the private link" }).locator("svg")).toBeVisible();
  return page.getByLabel("Private link to your seat").inputValue();
}

test("a guest picks a seat, is told why it was lost, and is offered it again", async ({ server, host, visit }) => {
  const { page, id } = await host(ONLINE);
  const ben = await visit(`/games/${id}`);
  await ben.getByLabel("Which seat").selectOption("Seat 3");
  await takeSeat(ben, "Ben");
  const chie = await seatGuest(visit, id, "Chie");
  expect(await names(server, id)).toEqual(["Aki", "Chie", "Ben"]);

  await button(chie, "Seats").click();
  await confirm(chie, "Give up my seat");
  await freeSeat(page, "Ben");
  await expect(chie.locator(".seatless")).toContainText("You gave up your seat.");
  await ben.reload();
  await expect(ben.locator(".seatless")).toContainText("The host freed your seat.");
  await button(ben, "Take a seat").click();
  await expect(ben.getByLabel("Which seat").locator(":checked")).toHaveText("Seat 3: the one that you had");
  await takeSeat(ben, "Benjamin");
  await expect(heading(ben)).toHaveText("Benjamin, pick a deck");
  await expect(page.locator(".seats")).toContainText("Benjamin");
});

test("a guest in a new browser is told so, and finds their hand by name", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", ONLINE);
  for (const name of ["Chie", "Ben"]) await server.api(`/games/${game.id}/join`, { name });
  for (const seat of [1, 2]) await server.api(`/games/${game.id}/leave`, { seat }, token);
  const ben = await visit(`/games/${game.id}`);
  await expect(ben.locator(".seatless")).toContainText("This browser has no seat at this table.");
  await button(ben, "Take a seat").click();
  await expect(ben.getByLabel("Which seat")).toHaveValue("");
  await takeSeat(ben, "Ben");
  await expect(heading(ben)).toHaveText("Ben, pick a deck");
});

test("a guest who loses the race for the last seat is told so", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: ["Aki", "Ben", OPEN] });
  const page = await visit(`/games/${game.id}`);
  await page.route(/\/join$/, (route) =>
    server.api(`/games/${game.id}/join`, { name: "Quick" }).then(() => route.continue()),
  );
  await takeSeat(page, "Slow");
  await expect(page.locator(".seatless")).toContainText("Someone else took that seat just before you.");
});

test("a game cannot be started with nobody in it, or without a question", async ({ server, host, visit }) => {
  const { page, id } = await host({ players: [OPEN, OPEN, doll("Hina")], first: 0, keep_seats: true });
  await expect(button(page, "Start now")).toBeDisabled();
  await seatGuest(visit, id, "Ben");
  await confirm(page, "Start now", "Cancel");
  expect((await server.api(`/games/${id}`)).status).toBe("waiting");
  await confirm(page, "Start now", "Start");
  await expect(heading(page)).toHaveText("Ben’s turn");
});

test("the only guest's seat waits when it is freed, and the host may draw for it", async ({ server, host, visit }) => {
  const { page, id } = await host({ ...AMONG_DOLLS, keep_seats: true });
  const ben = await seatGuest(visit, id, "Ben");
  await freeSeat(page, "Ben");
  await expect(heading(ben)).toHaveText("Waiting for Ben");
  await expect(heading(page)).toHaveText("Wait, or draw for Ben");
  await expect(page.locator(".seat").first()).toContainText("away");
  expect((await server.api(`/games/${id}`)).table.drawn).toBe(0);
  await deck(page, 0).click();
  await expect(ben.getByRole("log")).toContainText("Ben turns");
});

test("without kept seats, freeing the only guest warns that it ends the game", async ({ host, visit }) => {
  const { page, id } = await host({ ...AMONG_DOLLS, keep_seats: false });
  await seatGuest(visit, id, "Ben");
  await button(page, "Seats").click();
  await button(page, "Free the seat").click();
  await expect(page.getByRole("alertdialog")).toContainText("They would turn all the cards at once");
});

test("freeing Chie's seat never puts out whoever has taken it since", async ({ server, host }) => {
  const { page, id, token } = await host(ONLINE);
  const write = (action, body, as) => server.api(`/games/${id}/${action}`, body, as);
  await write("join", { name: "Ben" });
  const chie = await write("join", { name: "Chie" });
  await expect(heading(page)).toHaveText("Chie’s turn");
  await button(page, "Seats").click();
  await expect.soft(page.getByAltText("QR code"), "no seat is free").toBeHidden();

  // The seat changes hands after the page has last looked, so only the server can refuse.
  const changeHands = () => write("leave", {}, chie.token).then(() => write("join", { name: "Eri" }));
  await page.route(/\/leave$/, (route) => changeHands().then(() => route.continue()), { times: 1 });
  await confirm(page.locator(".seat-list li", { hasText: "Chie" }), "Free the seat");
  await expect(page.getByText("That seat has just changed hands")).toBeVisible();
  expect((await server.api(`/games/${id}`)).seats[2]).toEqual({ name: "Eri", role: "guest" });

  // Any other change is no reason to refuse.
  const another = () => write("leave", { seat: 1 }, token);
  await page.route(/\/leave$/, (route) => another().then(() => route.continue()), { times: 1 });
  await confirm(page.locator(".seat-list li", { hasText: "Eri" }), "Free the seat");
  await expect(page.locator(".seat-list li", { hasText: "Eri" })).toContainText("left");
  await expect(page.getByAltText("QR code")).toBeVisible();
});

test("a host and a guest move to other devices by a private link", async ({ host, visit }) => {
  const { page, id } = await host({ players: ["Aki", OPEN, "Chie"], first: 1, keep_seats: true });
  const ben = await seatGuest(visit, id, "Ben");
  const [hostLink, guestLink] = [await privateLink(page), await privateLink(ben)];

  const phone = await visit(guestLink);
  await expect(heading(phone)).toHaveText("Ben, pick a deck");
  expect(phone.url()).toBe(ben.url());

  const laptop = await visit(hostLink.slice(0, -1));
  await expect(laptop.getByRole("dialog")).toContainText("This link does not lead to a seat.");
  await laptop.keyboard.press("Escape");
  await laptop.goto(hostLink);
  await freeSeat(laptop, "Ben");
  await expect(phone.locator(".seatless")).toContainText("The host freed your seat.");
});

test("a seat that the first release stored still holds", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: ["Aki", OPEN, "Chie"], first: 1 });
  const { seat, token, game: joined } = await server.api(`/games/${game.id}/join`, { name: "Ben" });
  const storage = { [`game:${game.id}`]: { guest: { seat, token, since: joined.version } } };
  const page = await visit("/", { storage });
  await page.locator(`a[href="/games/${game.id}"]`).click();
  await deck(page, 0).click();
  await expect(page.getByRole("log")).toContainText("Ben turns");
});

test("the lobby gives the rules and the time limit", async ({ server, visit }) => {
  const { game } = await server.api("/games", { ...ONLINE, rules: "fewest-wins", turn_seconds: 20 });
  const ready = (await server.api("/rules")).house_rules.find(({ id }) => id === "fewest-wins");
  const page = await visit(`/games/${game.id}`);
  await expect(page.locator(".banner p")).toHaveText(`${ready.title.en} · 20 s a turn`);
  await expect(page.locator(".rule-list li")).toHaveText(ready.description.en);
  await expect(page.getByText("Each turn has 20 seconds.")).toBeVisible();
});
