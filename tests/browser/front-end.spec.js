/** The front end in the docs, as a plain HTML file on another origin. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "./support/fixtures.js";
import { button } from "./support/table.js";

const DOCS = readFileSync(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
const [, HTML] = DOCS.match(/^```html\n(.*?)\n```$/ms);

test("the front end of sixty lines plays through a restart, and plays again", async ({ server, browser }) => {
  expect(HTML.split("\n").length).toBeLessThanOrEqual(60);
  const site = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(HTML.replaceAll("http://127.0.0.1:8080", server.url)),
  );
  await once(site.listen(0, "127.0.0.1").unref(), "listening");
  const [aki, ben] = [await browser.newPage(), await browser.newPage()];
  const faults = [];
  const idAt = (page) => new URL(page.url()).searchParams.get("game");

  async function enter(page, address, name) {
    page.on("pageerror", (error) => faults.push(error.stack));
    await page.goto(address);
    await page.getByLabel("Your name").fill(name);
    await button(page, "Play").click();
    await expect(page.getByRole("listitem").filter({ hasText: name })).toBeVisible();
  }

  /** Takes that many turns, or as many as the game has left. */
  async function play(turns) {
    const id = idAt(aki);
    for (let game = await server.api(`/games/${id}`); turns-- > 0 && game.status === "playing";) {
      const { turn, decks } = game.table;
      const deck = decks.findIndex((size) => size > 0);
      const buttons = [aki, ben][turn].locator("#decks button");
      await expect(buttons).toHaveText(decks.map((size) => `${size} cards`));
      await buttons.nth(deck).click();
      ({ game } = await server.api(`/games/${id}/events?after=${game.version}&wait=10&steps=true`));
    }
  }

  await enter(aki, `http://127.0.0.1:${site.address().port}/`, "Aki");
  await enter(ben, aki.url(), "Ben");
  await play(3);
  await expect.poll(() => ben.locator("#card").evaluate((picture) => picture.naturalWidth)).toBeGreaterThan(0);
  await server.restart(() => expect(ben.getByRole("status")).toHaveText("the server cannot be reached"));
  await expect(ben.getByRole("status")).toBeEmpty();
  await play(Infinity);
  const first = idAt(aki);
  const { steps } = await server.api(`/games/${first}/replay`);
  for (const page of [aki, ben]) {
    await expect(page.getByRole("log")).toHaveText(steps.at(-1).text);
    await expect(page.getByRole("list")).toContainText("and wins");
  }

  await expect(button(ben, "Play again")).toBeHidden();
  await button(aki, "Play again").click();
  for (const page of [aki, ben]) await expect(page.getByRole("list")).toContainText("and is next");
  expect(idAt(ben)).not.toBe(first);
  await play(3);
  expect((await server.api(`/games/${idAt(ben)}`)).table.drawn).toBeGreaterThanOrEqual(3);
  expect(faults).toEqual([]);
  for (const page of [aki, ben]) await page.close();
  site.close();
});
