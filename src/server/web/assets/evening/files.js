/** The dialog for saving an evening's files, and for closing it. */
import { t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { button, openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { saveEvening, saveRanking, saveRecords } from "./downloads.js";
import { keepEvening, keptEvening } from "./saved.js";
import { gameIds } from "./schedule.js";

/** @param {string} name which a shell is to take as text */
const quoted = (name) => `'${name.replaceAll("'", "'\\''")}'`;

/** @param {() => void} onClosed */
export function closeButton(onClosed) {
  const words = { question: t("files.close.ask"), consequence: t("files.close.why"), action: t("files.close") };
  return button(t("files.close"), async () => {
    if (!(await askToConfirm(words))) return;
    keepEvening(null);
    onClosed();
  });
}

/** @param {() => void} onClosed */
export function openFiles(onClosed) {
  const problem = problemLine();
  /** @type {(file: "evening" | "ranking" | "records", save: () => Promise<void>) => HTMLElement[]} */
  const offer = (file, save) => [
    button(t(`files.${file}`), () => problem.attempt(save)),
    h("p", { class: "hint" }, t(`files.${file}.hint`)),
  ];
  const hasGames = gameIds(keptEvening().matches).length > 0;
  const corrections = keptEvening().people.flatMap(({ name, formerly }) =>
    formerly.map((old) => `--rename ${quoted(old)} ${quoted(name)}`),
  );
  const dialog = openDialog(
    t("files.title"),
    "stack",
    h("h2", {}, t("files.title")),
    offer("evening", saveEvening),
    hasGames && [...offer("ranking", saveRanking), ...offer("records", saveRecords)],
    corrections.length > 0 && h("p", { class: "note" }, t("files.corrected"), h("code", {}, corrections.join(" "))),
    problem.element,
    closeButton(() => {
      dialog.close();
      onClosed();
    }),
  );
}
