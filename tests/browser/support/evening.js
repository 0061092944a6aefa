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

export function openFile(page, buffer) {
  return page.locator("input[type=file]").setInputFiles({ name: "evening.json", mimeType: "application/json", buffer });
}

/** Each row of the ranking on the page: rank, name, wins, cards and games. */
export function shownRanking(page) {
  return page
    .locator(".ranking tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}
