/** Behind nginx, under a path. `visit` fails a test that asks for anything outside that path. */
import { playRound, setUp, shownRanking, startRound } from "./support/evening.js";
import { test as base, expect } from "./support/fixtures.js";
import { startNginx } from "./support/nginx.js";
import { button, deck, heading, takeSeat } from "./support/table.js";

const test = base.extend({
  /** At `bare`, the proxy tells the server nothing. At `told`, it says what docs/operating.md asks for. */
  site: async ({ server }, use) => {
    const nginx = await startNginx(`
      location /games/mekuri/ { proxy_pass ${server.url}/; }
      location /locked/ { proxy_pass ${server.url}/; auth_basic club; auth_basic_user_file passwords; }
      location /told/ {
        proxy_pass ${server.url}/;
        proxy_set_header Host $http_host;
        proxy_set_header X-Forwarded-Proto $scheme;
        proxy_set_header X-Forwarded-Prefix /told;
      }`);
    await use({ bare: `${nginx.url}/games/mekuri`, told: `${nginx.url}/told`, locked: `${nginx.url}/locked` });
    await nginx.stop();
  },
});

/** Every link stays under the prefix, and every picture has come. */
async function expectWhole(page, root) {
  await expect(heading(page)).toBeVisible();
  const links = await page.locator("a[href]").evaluateAll((all) => all.map((link) => link.href));
  expect(links.filter((link) => !link.startsWith(`${root}/`))).toEqual([]);
  const missing = () => [...document.images].filter((image) => !image.naturalWidth).map((image) => image.src);
  await expect.poll(() => page.evaluate(missing)).toEqual([]);
}

test("a game is made, joined, played and replayed under a prefix", async ({ site: { bare: origin }, visit }) => {
  const aki = await visit(origin, { origin });
  await expectWhole(aki, origin);
  await aki.getByLabel("Invite guests").check();
  await button(aki, "Open the table").click();
  const invitation = await aki.getByLabel("Invitation link", { exact: true }).inputValue();
  expect(invitation).toMatch(new RegExp(`^${origin}/games/\\w{20}$`));
  await expectWhole(aki, origin);

  const guests = [await visit(`${invitation}/`, { origin }), await visit(invitation, { origin })];
  for (const [seat, guest] of guests.entries()) await takeSeat(guest, `Guest ${seat}`);
  const { table } = await (await fetch(invitation.replace(/games\/\w+$/, "v1/$&"))).json();
  await deck([aki, ...guests][table.turn], 0).click();
  await expect(aki.locator(".turned .card img")).toHaveAttribute("src", /face\.svg$/);
  await expectWhole(aki, origin);

  await aki.getByRole("link", { name: "Replay" }).click();
  await aki.getByLabel("Game id or link").fill(invitation);
  await button(aki, "Replay the game").click();
  await expect(heading(aki)).toHaveText("Draw 0 of 1");
  await expectWhole(aki, origin);

  for (const path of ["/poems?q=9", "/no/such/page"]) {
    await aki.goto(origin + path);
    await expectWhole(aki, origin);
  }
});

test("an evening leads a table's screen from round to round under a prefix", async ({ site, server, visit }) => {
  const origin = site.bare;
  const organiser = await visit(origin, { origin });
  await organiser.getByRole("link", { name: "Run an evening" }).click();
  await setUp(organiser, ["Aki", "Ben", "Chie"], { size: 3, rounds: 2 });
  await button(organiser, "Table codes").click();
  await expect(organiser.locator(".qr svg")).toHaveCount(1);
  const screen = await visit(await organiser.getByLabel("Link for table 1").inputValue(), { origin });
  await button(organiser, "Back to the evening").click();
  for (const round of [1, 2]) {
    await startRound(organiser, round, 1);
    await button(screen, "We are all here").click();
    await expect(deck(screen, 0)).toBeVisible();
    await playRound(server, organiser);
  }
  await expect(heading(organiser)).toHaveText("Final ranking");
  expect((await shownRanking(organiser)).map((cells) => cells[4])).toEqual(["2", "2", "2"]);
  await expectWhole(organiser, origin);
});

test("the docs try their requests under the prefix", async ({ site: { bare }, page }) => {
  await page.goto(`${bare}/docs#/Operations/getHealth`);
  await button(page, "Try it out").click();
  const answered = page.waitForResponse(/health$/);
  await button(page, "Execute").click();
  expect([(await answered).url(), (await answered).status()]).toEqual([`${bare}/health`, 200]);
});

test("programs are given addresses that work through the proxy", async ({ site: { told } }) => {
  const { servers } = await (await fetch(`${told}/openapi.json`)).json();
  expect(servers).toEqual([{ url: told }]);

  const made = await fetch(`${told}/v1/games`, { method: "POST", body: '{"players": 3}' });
  const { game } = await made.json();
  expect(new URL(made.headers.get("Location"), told).href).toBe(`${told}/v1/games/${game.id}`);

  const invitation = await (await fetch(`${told}/games/${game.id}`)).text();
  expect(invitation).toContain(`property="og:image" content="${told}/preview.png"`);
  const { images } = await (await fetch(`${told}/v1/cards/1`)).json();
  expect((await fetch(told + images.face)).headers.get("Content-Type")).toBe("image/svg+xml");
});

test("a proxy's password, which a token replaces, is named as the cause", async ({
  site: { locked: origin },
  visit,
}) => {
  const page = await visit(`${origin}/`, { origin, httpCredentials: { username: "club", password: "plum" } });
  await button(page, "Start the game").click();
  await expect(page.getByRole("alert")).toContainText("A proxy in front of the server asks for a password");
});
