/** A replay says how far it can be believed, and forgives what people type. */
import { expect, PHONE, test } from "./support/fixtures.js";
import { DOLLS, drop, vector } from "./support/records.js";
import { button, expectTable, heading } from "./support/table.js";

const UNSIGNED = JSON.parse(vector("record.json"));
const label = (page) => page.locator(".film-label");

async function playedRecord(server, settings) {
  const { game } = await server.api("/games", { players: DOLLS, ...settings });
  return { id: game.id, record: await server.api(`/games/${game.id}/record`) };
}

test("a verdict goes when the next file is refused, and stays gone", async ({ server, visit }) => {
  const page = await visit("/replay");
  await drop(page, (await playedRecord(server)).record, "true.json");
  await expect(label(page)).toContainText("Verified");
  await drop(page, { events: [] }, "junk.json");
  await expect(page.getByRole("alert").first()).toContainText("junk.json");
  await expect(page.locator(".verdict")).toHaveCount(0);
  await page.reload();
  await expect(page.getByLabel("Game id or link")).toBeVisible();
  await expect(page.locator("main")).not.toContainText("true.json");
});

test("a file dropped during an audit takes the first one's place", async ({ server, visit }) => {
  const page = await visit("/replay");
  let held;
  await page.route("**/v1/replays?*", (route) => (held = route), { times: 1 });
  await drop(page, (await playedRecord(server)).record, "true.json");
  await expect.poll(() => Boolean(held)).toBe(true);
  await drop(page, UNSIGNED, "unsigned.json");
  await expect(label(page)).toContainText("unsigned.json");
  const lastOfFirst = page.waitForResponse("**/v1/games?seed=*");
  await held.continue();
  await (await lastOfFirst).finished();
  await button(page, "To the end").click();
  await expect(label(page)).toContainText(/unsigned\.json.*Not signed/);
});

test("a file's verdict is on a phone's first screen, through a reload and a change of language", async ({ visit }) => {
  const page = await visit("/replay", { viewport: PHONE });
  await drop(page, UNSIGNED, "unsigned.json");
  await expect(label(page)).toContainText("Not signed by this server");
  await expect(label(page)).toBeInViewport({ ratio: 1 });
  await page.getByRole("slider").fill("7");
  await expect(page).toHaveURL(/at=7/);
  const link = page.url();
  await button(page, "日本語").click();
  await expect(heading(page)).toHaveText(/ 7枚目/);
  await expect(label(page)).toContainText(/unsigned\.json.*このサーバーの署名がありません/);

  const friend = await visit(link, { viewport: PHONE });
  await expect(label(friend)).toContainText("it proves nothing about a real game");
  await expect(label(friend)).toBeInViewport({ ratio: 1 });
});

test("the link from this server's own record keeps its verdict", async ({ server, visit }) => {
  const { id, record } = await playedRecord(server);
  const page = await visit("/replay");
  await drop(page, record);
  const friend = await visit(await page.getByLabel("Link to this moment").inputValue());
  await expect(label(friend)).toContainText(new RegExp(`${id}.*Verified`));
});

test("a seed alone says that its draws are made up, and offers the real game", async ({ server, visit }) => {
  const { id, record } = await playedRecord(server, { listed: false });
  const { seed, scores } = record.events.at(-1);
  const page = await visit(`/replay?seed=${seed}&players=Aki,Ben,Chie`);
  await expect(label(page)).toContainText("No draws were given, so they are made up");
  await expect(page.locator(".chart-names bdi")).toHaveText(["Aki", "Ben", "Chie", "Pot"]);
  await label(page)
    .getByRole("link", { name: scores.join("/") })
    .click();
  await expect(label(page)).toContainText(id);
  await expect(label(page)).not.toContainText("made up");
});

test("the seed's form takes what a Japanese keyboard types", async ({ server, visit }) => {
  const script = { seed: "４２", players: ["あき", "べん", "ちえ", "だい"], first: 2, draws: "0413" };
  const { table, notes } = await server.api("/replays", script);
  const page = await visit("/replay");
  await page.getByLabel("Seed", { exact: true }).fill("４２");
  await page.getByLabel("Players").fill("あき,べん、ちえ，　だい");
  await page.getByLabel("Who is first").selectOption("ちえ");
  await page.getByRole("textbox", { name: "Draws" }).fill("０４１３");
  await button(page, "Replay the seed").click();
  await button(page, "To the end").click();
  await expectTable(page, table);
  await expect(page.locator(".chart-names bdi")).toHaveText([...script.players, "Pot"]);
  await expect(label(page)).toContainText(notes[0]);
});

test("a replay ends with its winner and its rules, or says why there is none", async ({ server, visit }) => {
  const { id, record } = await playedRecord(server, { rules: "fewest-wins", seed: "new-year" });
  const { title } = (await server.api("/rules")).house_rules.find((house) => house.id === "fewest-wins");
  const [winner] = record.events.at(-1).winners;
  const page = await visit(`/replay?game=${id}&at=101`, { viewport: PHONE });
  const caption = page.locator(".turn small");
  await expect(caption).toHaveText(`${DOLLS[winner].name} wins · ${title.en}`);
  await expect(page.locator(".end-note")).toContainText("Fewest cards wins");
  await button(page, "Step back").click();
  await expect(caption).toHaveText(title.en);

  const { game, token } = await server.api("/games", { players: 3, seed: "a", draws: "012" });
  await page.goto(`/replay?game=${game.id}&at=3`);
  await expect(caption).toContainText("It stops here");
  await server.api(`/games/${game.id}/abandon`, {}, token);
  await page.reload();
  await expect(caption).toContainText("The game was abandoned");
});

test("a mistake leaves the form as it was, and is told as the page counts", async ({ visit }) => {
  const page = await visit("/replay");
  const alert = page.getByRole("alert").filter({ hasText: /./ });
  await page.getByLabel("Seed", { exact: true }).fill("new-year");
  await page.getByRole("textbox", { name: "Draws" }).fill("019");
  await button(page, "Replay the seed").click();
  await expect(alert).toHaveText(/^Draw 3 cannot happen\./);

  await page.goto("/replay?seed=new-year&players=Aki,Ben,Chie&first=3");
  await expect(alert).toHaveText("The first seat must be one of the players’ seats.");
  await expect(page.getByLabel("Players")).toHaveValue("Aki,Ben,Chie");
});

test("the page's own links open when pasted, at their moment", async ({ server, visit }) => {
  const { id } = await playedRecord(server);
  const page = await visit("/replay");
  const sent = [];
  page.on("request", (request) => sent.push(request.url() + request.postData()));
  for (const [pasted, moment] of [
    [`Game #1 was ${server.url}/games/${id}#host=secret, I think`, 0],
    [id.replaceAll("1", "l").replaceAll("0", "O"), 0],
    [`${server.url}/replay?game=${id}&at=30`, 30],
    [`見て！${server.url}/replay?seed=a&name=Aki&name=Ben&name=Chie&at=12。`, 12],
    [`(${server.url}/games/${id}/)`, 0],
    [` ${id.toUpperCase().replace(/\w/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0))} `, 0],
  ]) {
    await page.getByLabel("Game id or link").fill(pasted);
    await button(page, "Replay the game").click();
    await expect(heading(page), pasted).toHaveText(`Draw ${moment} of 101`);
    await page.getByRole("link", { name: "Replay another game" }).click();
  }
  expect(sent.filter((request) => request.includes("secret"))).toEqual([]);
});
