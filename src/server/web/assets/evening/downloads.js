/** The three files that an organiser can take away. */
import { isProblem, Problem } from "../api/client.js";
import { gatherEvidence } from "../game/evidence.js";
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

/** One record to a line, with its receipts. If the server lacks some, the rest are saved, and the organiser is told. */
export async function saveRecords() {
  const ids = gameIds(keptEvening().matches);
  const games = [];
  for (const id of ids) {
    try {
      games.push(await gatherEvidence(id));
    } catch (error) {
      if (!isProblem(error, "not_found")) throw error;
    }
  }
  const lines = games.map(({ text }) => `${text}\n`);
  // On plain HTTP, Chrome blocks a download that is called `.jsonl`.
  if (lines.length > 0) download("mekuri-records.json", "application/json", lines.join(""));
  if (games.some((game) => game.isContradicted)) throw new Problem("evening_records_contradicted");
  if (games.length < ids.length) throw new Problem("evening_records_missing");
}
