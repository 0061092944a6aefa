/** The three files that an organiser can take away. */
import { isProblem, Problem } from "../api/client.js";
import { getRecord } from "../api/routes.js";
import { h } from "../lib/dom.js";
import { csv } from "./csv.js";
import { HEADINGS, RESULTS } from "./ranking.js";
import { keptEvening } from "./saved.js";
import { gameIds } from "./schedule.js";
import { rankingOf } from "./survey.js";

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
function download(name, type, text) {
  h("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

export async function saveEvening() {
  download("mekuri-evening.json", "application/json", `${JSON.stringify(keptEvening(), null, 2)}\n`);
}

export async function saveRanking() {
  const { people } = await rankingOf(keptEvening());
  const rows = people.map((row) => [row.rank ?? 0, row.name, ...RESULTS.map((result) => row[result])]);
  download("mekuri-ranking.csv", "text/csv", csv([HEADINGS, ...rows]));
}

/** One record to a line. If the server lacks some, the rest are saved, and the organiser is told. */
export async function saveRecords() {
  const ids = gameIds(keptEvening().matches);
  const lines = [];
  for (const id of ids) {
    const record = await getRecord(id).catch((error) => (isProblem(error, "not_found") ? null : Promise.reject(error)));
    if (record) lines.push(`${JSON.stringify(record)}\n`);
  }
  if (lines.length > 0) download("mekuri-records.jsonl", "application/jsonl", lines.join(""));
  if (lines.length < ids.length) throw new Problem("evening_records_missing");
}
