/** Records, and the ways to hand one to the page. */
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { heading } from "./table.js";

export const vector = (name) => readFileSync(new URL(`../../vectors/${name}`, import.meta.url), "utf8");
export const DOLLS = ["Aki", "Ben", "Chie"].map((name) => ({ name, role: "doll" }));

export function chooseFile(page, buffer) {
  return page.locator("input[type=file]").setInputFiles({ name: "record.json", mimeType: "application/json", buffer });
}

/** Drops a record on the page, as from a file manager. */
export async function drop(page, record, name = "record.json") {
  await expect(heading(page)).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { text: JSON.stringify(record), name },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Unfolds the record of a game that has ended. */
export async function openRecord(page) {
  const panel = page.locator("details.record");
  await panel.evaluate((details) => (details.open = true));
  return panel;
}

/** The text of the file that "Download the record" saves. */
export async function download(scope) {
  const started = (scope.page?.() ?? scope).waitForEvent("download");
  await scope.getByRole("link", { name: "Download the record" }).click();
  return readFileSync(await (await started).path(), "utf8");
}
