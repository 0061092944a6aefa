/** The ending, and what a small child needs. */
import { expect, SMALL_PHONE, test } from "./support/fixtures.js";
import { doll } from "./support/guests.js";
import { DOLLS } from "./support/records.js";
import { button, deck, gameId, heading, story } from "./support/table.js";

test("the winner has a picture, and the folded record leads to the same game's replay", async ({ server, host }) => {
  const { page, id } = await host(
    { players: DOLLS, first: 2, rules: { length: 30 }, seed: "end" },
    { viewport: SMALL_PHONE },
  );
  const { result } = await server.api(`/games/${id}`);
  const winner = `${DOLLS[result.winners[0]].name} wins`;
  await expect(heading(page)).toHaveText(winner);
  for (const part of [page.locator(".trophy .card").first(), button(page, "Play again")])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByText(id)).toBeHidden();

  await page.getByText("The record", { exact: true }).click();
  await expect(page.getByRole("link", { name: "Watch the replay" })).toHaveAttribute("href", `/replay?game=${id}`);
  const facts = page.getByRole("definition");
  await expect(facts).toHaveCount(9);
  const [, seed, players, first, , , length, draws] = await facts.allTextContents();
  expect(first).toBe("Chie");
  await page.goto("/replay");
  await page.getByLabel("Seed", { exact: true }).fill(seed);
  await page.getByLabel("Players").fill(players);
  await page.getByLabel("Who is first").selectOption({ label: first });
  await page.getByLabel("Length").selectOption({ label: length });
  await page.getByRole("textbox", { name: "Draws" }).fill(draws);
  await button(page, "Replay the seed").click();
  await button(page, "To the end").click();
  await expect(page.locator(".turn small")).toContainText(winner);
  await expect(page.locator(".seat .count")).toHaveText(result.scores.map(String));
});

test("the ending says who is first again, and offers a new round with hands", async ({ server, host }) => {
  const { page, id, token } = await host({ players: ["Aki", "Ben"], first: 0, rules: { base: "classic", pack: [3] } });
  await server.api(`/games/${id}/draws`, {}, token);
  await expect(page.getByText("If you play again, Aki draws first.")).toBeVisible();
  await button(page, "New rock-paper-scissors").click();
  const pictures = page.getByRole("dialog").locator("img");
  await expect.poll(() => pictures.evaluateAll((all) => all.filter((each) => each.naturalWidth).length)).toBe(3);
  for (const name of ["Rock", "Paper", "Start the game"]) await button(page.getByRole("dialog"), name).click();
  await expect(heading(page)).toHaveText("Ben, pick a deck");
  const next = await gameId(page);
  await deck(page, 0).click();
  await expect(page.locator(".tally tbody tr")).toHaveText(["Aki112", "Ben112"]);
  await page.goto(`/games/${id}`);
  await expect(page.getByRole("link", { name: "See the latest game" })).toHaveAttribute("href", `/games/${next}`);
});

test("a child is told what a doll is, and every kanji of the game has furigana", async ({ server, host }) => {
  const { page } = await host({ players: ["山田", doll("一郎"), doll("ひな")], first: 0 }, { locale: "ja-JP" });
  await expect(page.locator(".spotlight")).toContainText("人形は、コンピューターのプレイヤーです");
  const readings = (locator) => locator.locator("rt").evaluateAll((all) => all.map((rt) => rt.dataset.reading));
  expect(await readings(heading(page)), "a name is left as it is").toEqual(["やま", "えら"]);
  await page.locator(".deck").first().click();
  await expect(story(page).locator("rt").first()).toBeVisible();

  const { descriptions, house_rules } = await server.api("/rules");
  const scripts = ["obousan", ...house_rules.map((house) => house.id)].map((rules) => ({ rules, players: 6 }));
  const games = await Promise.all(scripts.map((each) => server.api("/replays", { ...each, seed: "a", lang: "ja" })));
  const rules = [...Object.values(descriptions), ...house_rules.map((house) => house.description)];
  const bare = await page.evaluate(
    async ([steps, sentences]) => {
      const { withFurigana } = await import("/assets/i18n/furigana.js");
      const { table } = await import("/assets/i18n/ja/table.js");
      const { storyOf } = await import("/assets/table/story.js");
      const prompts = Object.keys(table).filter((key) => /^(play|spotlight)\./.test(key));
      const parts = [
        ...steps.flatMap((step) => storyOf({ seats: [] }, step)),
        ...[...sentences, ...prompts.map((key) => table[key])].flatMap(withFurigana),
      ];
      return [...new Set(parts.filter((part) => typeof part === "string" && /\p{Script=Han}/u.test(part)))];
    },
    [games.flatMap((game) => game.steps), rules.flatMap((each) => each.ja)],
  );
  expect(bare).toEqual([]);
});

test("a player named as one of the game's words takes no furigana from it, and gets none", async ({
  server,
  visit,
}) => {
  const page = await visit("/replay", { locale: "ja-JP" });
  const [seats, text] = [[{ name: "一" }, { name: "姫" }], "姫がめくったのは姫！一がもう一枚めくります。"];
  const { number } = await server.api("/cards/9");
  const glossed = await page.evaluate(
    async ([scene, step]) => {
      await (await import("/assets/cards/catalogue.js")).loadCatalogue();
      const { storyOf } = await import("/assets/table/story.js");
      return storyOf(scene, step).map((part) => (typeof part === "string" ? part : `[${part.textContent}]`));
    },
    [{ seats }, { text, card: number }],
  );
  expect(glossed.join("")).toBe("姫がめくったのは[姫]！一がもう[一枚]めくります。");
});

test("an abandoned game names no way to win, and its host can move to another device", async ({
  server,
  host,
  visit,
}) => {
  const { page, id, token } = await host({ players: ["Aki", "Ben", "Chie"] });
  await server.api(`/games/${id}/abandon`, {}, token);
  await expect(page.locator(".scores caption")).toHaveText("Left in the pot: 0.");
  await button(page, "Move to another device").click();
  const other = await visit(await page.getByRole("dialog").getByRole("textbox").inputValue());
  await expect(button(other, "Play again")).toBeVisible();
});
