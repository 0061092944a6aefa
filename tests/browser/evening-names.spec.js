/** The list of names, and what can be put right after it has been pasted. */
import {
  changePeople,
  confirm,
  finishRound,
  kept,
  setUp,
  shownRanking,
  startRound,
  tableLinks,
} from "./support/evening.js";
import { expect, test } from "./support/fixtures.js";
import { button, heading } from "./support/table.js";

const namesKept = async (page) => (await kept(page)).people.map(({ name }) => name);

test("a paste is a table to correct, which neither Enter nor a change of language loses", async ({ visit }) => {
  const page = await visit("/evening");
  await page
    .getByLabel("Names, one on each")
    .fill("Name\tClan\nAki\tMori\nBen\tIto\nTeacher\tSato\nBen\tIto\nChei\tOta");
  await page.getByLabel("Column 2").check();
  await page.getByLabel("Teacher Sato plays").uncheck();
  await page.getByLabel("Another name for Chei Ota").fill("Chie Ota");
  await page.getByLabel("Length").selectOption("10");
  await page.getByLabel("Another name for Ben Ito").last().fill("Ben Ito B");
  await page.keyboard.press("Enter");
  await expect(page.getByText("4 names, and 2 not ticked")).toBeVisible();

  await button(page, "日本語").click();
  await button(page, "大会を作る").click();
  await expect(heading(page)).toHaveText("1回戦の準備ができました");
  expect(await namesKept(page)).toEqual(["Aki Mori", "Ben Ito", "Ben Ito B", "Chie Ota"]);
  expect((await kept(page)).rules.length).toBe(10);
});

test("the rules are shown, and can be changed until the first round", async ({ server, visit }) => {
  const page = await visit("/evening");
  await setUp(page, ["Aki", "Ben", "Chie"], { size: 3, rounds: 1 });
  await expect(page.locator(".headline")).toContainText("10 cards");
  const before = await tableLinks(page);
  await button(page, "Rules").click();
  await expect(page.getByLabel("Length")).toHaveValue("10");
  await page.getByLabel("Length").selectOption("15");
  await button(page, "Change the rules").click();
  await confirm(page, "Change the rules");
  await expect(page.locator(".headline")).toContainText("15 cards");
  expect(await tableLinks(page)).not.toEqual(before);

  await startRound(page, 1, 1);
  const { events } = await server.api(`/games/${(await kept(page)).matches[0].id}/record`);
  expect(events[0].rules.length).toBe(15);
  await button(page, "Rules").click();
  await expect(page.getByText("these rules hold for the whole evening")).toBeVisible();
  await expect(button(page, "Change the rules")).toBeHidden();
});

test("a name that is corrected keeps its results, and two entries can be made one", async ({ server, visit }) => {
  const page = await visit("/evening");
  await setUp(page, ["Aik", "Ben", "Chie"], { size: 3, rounds: 2 });
  await startRound(page, 1, 1);
  await finishRound(server, page);
  await changePeople(page, async () => {
    await page.getByLabel("Another name for Aik").fill("Ben");
    await button(page, "Save the changes").click();
    await expect(page.getByText("Some names still look alike")).toBeVisible();
    await page.getByLabel("Another name for Aik").fill("Aki");
    await page.getByLabel("Ben plays").uncheck();
    await page.getByLabel("Latecomers").fill("Benjamin");
  });
  await startRound(page, 2, 1);
  await finishRound(server, page);
  await expect(heading(page)).toHaveText("Final ranking");
  await expect(page.getByText("different numbers of games, from 1 to 2")).toBeVisible();

  await button(page, "People and rounds").click();
  await page.getByLabel("Another name for Ben", { exact: true }).fill("Benjamin");
  await button(page, "Save the changes").click();
  await confirm(page, "They are one person");
  await expect(page.getByText("different numbers of games")).toBeHidden();

  const { standings } = await server.api("/standings", { games: (await kept(page)).matches.map(({ id }) => id) });
  const sum = (member, names) =>
    String(standings.reduce((total, row) => total + (names.includes(row.name) ? row[member] : 0), 0));
  const people = [["Aki", "Aik"], ["Benjamin", "Ben"], ["Chie"]];
  const expected = people.map((names) => [names[0], sum("wins", names), sum("cards", names), "2"]);
  expect((await shownRanking(page)).map((cells) => cells.slice(1)).sort()).toEqual(expected);
  await button(page, "Save or close").click();
  await expect(page.getByText("--rename 'Aik' 'Aki' --rename 'Ben' 'Benjamin'")).toBeVisible();
});
