/** `/replay?game=…` or `/replay?seed=…`, with `at=…` for a moment; a record file can be dropped on either. */
/** @import { Film } from "../replay/film.js" */
import { verdictView } from "../game/verdict.js";
import { t } from "../i18n/language.js";
import { setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { scriptFrom } from "../replay/address.js";
import { chooser } from "../replay/chooser.js";
import { filmOfFile, filmOfGame, filmOfScript } from "../replay/film.js";
import { createViewer } from "../replay/viewer.js";
import { loadRuleSets } from "../setup/rule-sets.js";

/** @param {(file: File) => void} onFile */
function acceptDrops(onFile) {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file);
  });
}

/** @param {HTMLElement} main */
export async function open(main) {
  const problem = problemLine();
  const ruleSets = await loadRuleSets();

  /** @param {HTMLElement} [verdict] on a record too broken to show */
  function showChooser(verdict) {
    const heading = h(
      "header",
      { class: "page-heading" },
      h("h1", {}, t("replay.title")),
      h("p", {}, t("replay.intro")),
    );
    fill(main, h("div", { class: "page" }, heading, problem.element, verdict, chooser(ruleSets, openFile)));
  }

  /**
   * @param {Film} film
   * @param {number} [moment]
   */
  function showFilm(film, moment = film.faultAt ?? 0) {
    const verdict = film.audit && verdictView(film.audit);
    if (film.scenes.length === 0) return showChooser(verdict);
    const viewer = createViewer(film, moment);
    const another = h("a", { class: "button", href: "/replay" }, t("replay.another"));
    const about = h(
      "div",
      { class: "stack" },
      viewer.link,
      h("div", { class: "actions" }, viewer.faultButton, another),
    );
    fill(
      main,
      problem.element,
      viewer.element,
      h("div", { class: "page" }, h("div", { class: "columns" }, about, verdict)),
    );
    viewer.focus();
  }

  /** @param {File} file */
  function openFile(file) {
    return problem.attempt(async () => {
      const film = await filmOfFile(file);
      history.replaceState(null, "", "/replay");
      showFilm(film);
    });
  }

  setTitle(t("replay.title"));
  acceptDrops(openFile);
  const query = new URLSearchParams(location.search);
  const id = query.get("game");
  const moment = query.has("at") ? Math.trunc(Number(query.get("at"))) || 0 : undefined;
  if (id || query.has("seed")) {
    await problem.attempt(async () =>
      showFilm(await (id ? filmOfGame(id) : filmOfScript(scriptFrom(query), query)), moment),
    );
  }
  if (!main.firstChild) showChooser();
}
