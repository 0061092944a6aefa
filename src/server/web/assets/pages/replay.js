/** `/replay?game=…` or `/replay?seed=…`, with `at=…` for a moment; a record file can be dropped on either. */
/** @import { Child } from "../lib/dom.js" */
/** @import { Film } from "../replay/film.js" */
import { isProblem } from "../api/client.js";
import { lostGameView } from "../game/evidence.js";
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { latestOnly } from "../lib/latest.js";
import { explain } from "../lib/problems.js";
import { momentIn } from "../replay/address.js";
import { chooser } from "../replay/chooser.js";
import { filmOfFile, filmOfQuery } from "../replay/film.js";
import { filmLabel } from "../replay/label.js";
import { createViewer } from "../replay/viewer.js";
import { loadShelf, ruleList } from "../setup/rule-sets.js";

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

/**
 * The file's bytes are kept with the page's entry in the history, so that a reload audits them again.
 * @param {File} file
 */
async function auditAndRead(file) {
  return { film: await filmOfFile(file), kept: { name: file.name, bytes: await file.arrayBuffer() } };
}

/** @param {HTMLElement} main */
export async function open(main) {
  const query = new URLSearchParams(location.search);
  const forms = chooser(await loadShelf(), query, openFile);
  const latest = latestOnly();

  /** @param {Child} [news] of what was last tried */
  function showChooser(news) {
    const title = h("h1", { tabindex: -1 }, t("replay.title"));
    const heading = h("header", { class: "page-heading" }, title, h("p", {}, t("replay.intro")));
    fill(main, h("div", { class: "page" }, heading, news, forms));
    if (news) title.focus();
  }

  /**
   * @param {unknown} error
   * @param {string} [name] of the file
   */
  function showRefusal(error, name) {
    showChooser(
      h("p", { class: "problem", role: "alert" }, name && h("bdi", { class: "culprit" }, name), explain(error)),
    );
  }

  /**
   * @param {Film} film
   * @param {number} [moment]
   */
  function showFilm(film, moment) {
    if (!film.reel) return showChooser(filmLabel({ ...film, notes: [t("replay.noTable")] }));
    const viewer = createViewer(film, film.reel, moment);
    const { title, sentences } = film.reel.rules;
    const another = h("a", { class: "button", href: served("/replay") }, t("replay.another"));
    fill(
      main,
      filmLabel(film, viewer.faultButton),
      viewer.element,
      h(
        "div",
        { class: "page" },
        h("div", { class: "columns share" }, viewer.link, h("div", { class: "actions" }, another)),
        h("section", { class: "stack" }, h("h2", {}, t("home.rules", { title })), ruleList(sentences)),
      ),
    );
    scrollTo(0, 0);
    viewer.focus();
  }

  /**
   * Whatever was on view goes at once, so that no verdict outlasts the file that it judged.
   * @param {File} file
   * @param {number} [moment]
   */
  async function openFile(file, moment) {
    showChooser(h("p", { class: "note", role: "status" }, t("replay.auditing", { name: file.name })));
    try {
      const { film, kept } = await latest(auditAndRead(file));
      history.replaceState(kept, "", served("/replay"));
      showFilm(film, moment);
    } catch (error) {
      history.replaceState(null, "", served("/replay"));
      showRefusal(error, file.name);
    }
  }

  setTitle(t("replay.title"));
  acceptDrops(openFile);
  if (history.state?.bytes) return openFile(new File([history.state.bytes], history.state.name), momentIn(query));
  if (!query.has("game") && !query.has("seed")) return showChooser();
  try {
    showFilm(await latest(filmOfQuery(query)), momentIn(query));
  } catch (error) {
    const lost = isProblem(error, "not_found") && lostGameView(query.get("game") ?? "");
    if (lost) showChooser(lost);
    else showRefusal(error);
  }
}
