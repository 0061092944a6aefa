/** A file that is opened elsewhere, after the evening has gone on without it. */
import {
  card,
  changePeople,
  confirm,
  finishRound,
  kept,
  news,
  openFile,
  saveEvening,
  setUp,
  shownRanking,
  startRound,
  tableLinks,
  takeBack,
} from "./support/evening.js";
import { expect, test } from "./support/fixtures.js";
import { button, heading } from "./support/table.js";

const SIX = ["Aki", "Ben", "Chie", "Dai", "Emi", "Fumi"];

async function begin(visit, rounds) {
  const page = await visit("/evening");
  await setUp(page, SIX, { size: 3, rounds });
  await startRound(page, 1, 2);
  return page;
}

async function reopen(visit, file) {
  const page = await visit("/evening");
  await openFile(page, file);
  return page;
}

test("a table that was added after the save is asked for, and then counts", async ({ server, visit }, {
  outputDir,
}) => {
  const first = await begin(visit, 2);
  await finishRound(server, first);
  const file = await saveEvening(first, outputDir);
  await changePeople(first, () => first.getByLabel("Latecomers").fill("Gen"));
  await startRound(first, 2, 3);
  await finishRound(server, first);
  const links = await tableLinks(first);
  await expect(heading(first)).toHaveText("Final ranking");
  const { id, players } = (await kept(first)).matches.at(-1);
  const child = players.find(({ name }) => SIX.includes(name)).name;

  for (const pasted of [links[2], `${server.url}/games/${id}`]) {
    const second = await reopen(visit, file);
    const gap = second.getByText("No game was found in round 2");
    await expect(gap).toContainText(child);
    const isLink = pasted === links[2];
    if (isLink) {
      await second.getByLabel("This copy knows 2 tables").fill(links[0]);
      await button(second, "Add that table").click();
      await expect(second.getByText("already has that table")).toBeVisible();
    } else {
      await button(second, "This is right").click();
      await expect(second.getByText("different numbers of games, from 1 to 2")).toBeVisible();
      await button(second, "Look for missing games").click();
    }
    await second.getByLabel("This copy knows 2 tables").fill(pasted);
    await button(second, "Add that table").click();
    await expect(second.getByLabel("Table 3,")).toHaveValue("2");
    await expect(gap).toBeHidden();
    await button(second, "This is right").click();
    await expect(card(second, 3)).toContainText("Finished");
    expect(await shownRanking(second)).toEqual(await shownRanking(first));
    expect((await tableLinks(second))[2] === links[2]).toBe(isLink);
  }
});

test("a game that was dealt again, or a round that was taken back, is no further round", async ({ server, visit }, {
  outputDir,
}) => {
  const first = await begin(visit, 3);
  const file = await saveEvening(first, outputDir);
  await card(first, 2).getByRole("button", { name: "Abandon" }).click();
  await confirm(first, "Abandon");
  await button(first, "Deal again").click();
  await expect(card(first, 2)).toContainText("Taking seats");
  await finishRound(server, first);
  await startRound(first, 2, 2);
  await takeBack(first);
  await startRound(first, 2, 2);
  await finishRound(server, first);
  await startRound(first, 3, 2);
  const tooSoon = await saveEvening(first, outputDir);
  await takeBack(first);
  await expect(news(first)).toHaveText("Round 2 is over.");

  const second = await reopen(visit, file);
  const redealt = second.getByLabel("Table 2,").first();
  await redealt.selectOption("Round 2");
  await button(second, "This is right").click();
  await expect(second.getByText("has two games in one round")).toBeVisible();
  await redealt.selectOption("Round 1");
  await button(second, "This is right").click();
  await expect(news(second)).toHaveText("Round 2 is over.");
  await expect(heading(second)).toHaveText("Round 2 of 3");
  expect(await shownRanking(second)).toEqual(await shownRanking(first));

  const third = await reopen(visit, tooSoon);
  await button(third, "This is right").click();
  await expect(news(third)).toContainText("No game of round 3 was finished");
  await expect(heading(third)).toHaveText("Round 3 of 3");
  await takeBack(third);
  await startRound(third, 3, 2);
});

test("a child who left after the save gets no seat", async ({ server, visit }, { outputDir }) => {
  const first = await begin(visit, 3);
  await finishRound(server, first);
  const file = await saveEvening(first, outputDir);
  await changePeople(first, () => first.getByRole("checkbox", { name: "Ben" }).uncheck());
  await startRound(first, 2, 2);
  await finishRound(server, first);

  const second = await reopen(visit, file);
  await expect(second.getByRole("checkbox", { name: "Ben" })).not.toBeChecked();
  await second.getByRole("checkbox", { name: "Emi" }).uncheck();
  await button(second, "This is right").click();
  await startRound(second, 3, 2);
  const seated = await second.locator(".table-card bdi").allTextContents();
  expect(SIX.filter((name) => !seated.includes(name))).toEqual(["Ben", "Emi"]);
});
