/** What an organiser and the tables do at an evening. */
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { button, gameId, heading } from "./table.js";

export const card = (page, number) => page.getByRole("region", { name: `Table ${number}`, exact: true });
export const confirm = (page, name) => page.getByRole("alertdialog").getByRole("button", { name }).click();
export const kept = (page) => page.evaluate(() => JSON.parse(localStorage["mekuri:evening"]));

export async function setUp(page, names, { size, rounds }) {
  await page.getByLabel("Names, one on each line").fill(names.join("\n"));
  await page.getByLabel("Length").selectOption("10");
  await page.getByLabel("Most people at a table").selectOption(String(size));
  await page.getByLabel("Rounds").selectOption(String(rounds));
  await button(page, "Set up the evening").click();
  await expect(heading(page)).toHaveText("Ready for round 1");
}

export async function startRound(page, round, tables) {
  await button(page, `Start round ${round}`).click();
  await expect(page.locator(".table-card[data-status=waiting]")).toHaveCount(tables);
}

/** Plays the round's games, and has the organiser's page look at once. */
export async function finishRound(server, organiser) {
  await playRound(server, organiser);
  await lookNow(organiser);
}

export const lookNow = (organiser) => organiser.evaluate(() => dispatchEvent(new Event("online")));

/** Plays a game to its end through the API, from wherever it stands. */
export async function playOut(server, { id, token }) {
  let game = await server.api(`/games/${id}`);
  if (game.status === "waiting") ({ game } = await server.api(`/games/${id}/start`, {}, token));
  while (game.status === "playing") ({ game } = await server.api(`/games/${id}/draws`, {}, token));
}

export async function playRound(server, organiser) {
  for (const { latest } of (await kept(organiser)).tables) await playOut(server, latest);
}

/** The game that a table's screen is at, with the token that the screen holds for it. */
export async function gameAt(screen) {
  const id = await gameId(screen);
  return { id, token: await screen.evaluate((key) => JSON.parse(localStorage[key]).host, `mekuri:game:${id}`) };
}

/** Presses a button, and saves the file that comes of it. */
export async function download(control, folder) {
  const [file] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  const path = `${folder}/${file.suggestedFilename()}`;
  await file.saveAs(path);
  return { path, text: await readFile(path, "utf8") };
}

export const news = (page) => page.locator(".overview > header [role=status]");

export async function saveEvening(page, folder) {
  await button(page, "Save or close").click();
  const { text } = await download(button(page, "Save the evening"), folder);
  await page.keyboard.press("Escape");
  return Buffer.from(text);
}

export async function changePeople(page, change) {
  await button(page, "People and rounds").click();
  await change();
  await button(page, "Save the changes").click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

export async function takeBack(page) {
  await button(page, "Take the round back").click();
  await confirm(page, "Take the round back");
}

export async function tableLinks(page) {
  await button(page, "Table codes").click();
  await expect(page.getByLabel("Link for table 1")).toBeVisible();
  const links = await page.getByLabel("Link for table").evaluateAll((inputs) => inputs.map(({ value }) => value));
  await button(page, "Back to the evening").click();
  return links;
}

export function openFile(page, buffer) {
  return page.locator("input[type=file]").setInputFiles({ name: "evening.json", mimeType: "application/json", buffer });
}

/** Each row of the ranking on the page: rank, name, wins, cards and games. */
export function shownRanking(page) {
  return page
    .locator(".ranking tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}
