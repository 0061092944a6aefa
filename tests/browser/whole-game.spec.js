import { readFile } from "node:fs/promises";
import { expect, PHONE, test } from "./support/fixtures.js";
import { button, deck, expectTable, gameId, heading, takeSeat } from "./support/table.js";

test("three browsers and a doll play a whole game, through a reload and a lost connection", async ({
  server,
  relay,
  visit,
}) => {
  test.setTimeout(400_000);
  const aki = await visit("/");
  await aki.getByLabel("Name at seat 1").fill("Aki");
  await aki.getByLabel("Invite guests").check();
  await button(aki, "Add doll").click();
  await button(aki, "Open the table").click();
  const id = await gameId(aki);
  await expect(aki.getByLabel("Invitation link", { exact: true })).toHaveValue(`${server.url}/games/${id}`);

  const ben = await visit(`/games/${id}`, { viewport: PHONE });
  await takeSeat(ben, "Ben");
  const chie = await visit(`/games/${id}`, { viewport: PHONE, origin: relay.url });
  expect(await chie.evaluate(() => isSecureContext)).toBe(false);
  await takeSeat(chie, "Chie");
  const pages = [aki, ben, chie];

  const game = () => server.api(`/games/${id}`);
  /** Whoever's turn it is draws from the first deck with cards, until told to stop. */
  async function playUntil(stop) {
    let now = await game();
    while (now.status === "playing" && !stop(now.table)) {
      const page = pages[now.table.turn];
      // A click would wait too, but in steps of half a second, which add up over a game.
      await page.waitForFunction(() => document.querySelector(".deck[aria-disabled=false]"));
      const replied = page.waitForResponse(/\/draws$/);
      await deck(
        page,
        now.table.decks.findIndex((size) => size > 0),
      ).click();
      expect((await replied).status()).toBe(200);
      now = await game();
    }
    return now;
  }

  await test.step("Ben reloads", async () => {
    const { table } = await playUntil(({ drawn, turn }) => drawn >= 20 && turn === 1);
    await ben.reload();
    await expectTable(ben, table);
    await expect(heading(ben)).toHaveText("Ben, pick a deck");
    await expect(deck(chie, 4)).toBeDisabled();
  });

  await test.step("Chie loses her connection while the others play on", async () => {
    await playUntil(({ drawn, turn }) => drawn >= 40 && turn === 0);
    relay.cut();
    await expect(chie.getByText("The connection is lost")).toBeVisible();
    const { table } = await playUntil(({ turn }) => turn === 2);
    await expect(heading(chie)).not.toHaveText("Chie, pick a deck");
    relay.mend();
    await expectTable(chie, table);
    await expect(heading(chie)).toHaveText("Chie, pick a deck");
    await expect(chie.getByText("The connection is lost")).toBeHidden();
  });

  const { result, seats, seed } = await playUntil(() => false);
  const { events, signature } = await server.api(`/games/${id}/record`);
  const draws = events.filter((event) => event.type === "drew");
  expect(new Set(draws.map(({ seat, by }) => `${seat} ${by}`))).toEqual(
    new Set(["0 host", "1 guest", "2 guest", "3 doll"]),
  );
  expect(events.filter((event) => event.type === "joined").map((event) => event.entropy)).toEqual([
    expect.any(String),
    expect.any(String),
  ]);

  await test.step("everyone sees the same ending", async () => {
    for (const [seat, page] of pages.entries()) {
      for (const winner of result.winners)
        await expect(page.locator(".winner", { hasText: seats[winner].name })).toBeVisible();
      await expect(page.locator(".scores td")).toHaveText(result.scores.toSorted((a, b) => b - a).map(String));
      await expect(page.locator(".record summary")).toContainText("Verified");
      await page.locator(".record summary").click();
      await expect(page.getByRole("definition")).toHaveText([
        id,
        seed,
        seats.map(({ name }) => name).join(", "),
        seats[draws[0].seat].name,
        "Obou-san Mekuri",
        "All hundred",
        "All cards",
        draws.map((draw) => draw.deck).join(""),
        signature.key.match(/.{4}/g).slice(0, 5).join(" "),
      ]);
      const met = draws.filter((draw) => draw.seat === seat && draw.kind !== "tengu");
      await expect(page.locator(".gallery-poet b")).toHaveText(met.map((draw) => String(draw.card)));
    }
    const download = aki.waitForEvent("download");
    await aki.getByRole("link", { name: "Download the record" }).click();
    expect(JSON.parse(await readFile(await (await download).path(), "utf8")).events).toEqual(events);
  });
});
