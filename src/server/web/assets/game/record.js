/** An ended game's audit and all that it takes to play it through again, folded away unless something is wrong. */
/** @import { Game } from "./state.js" */
import { auditGame, transcriptUrl } from "../api/routes.js";
import { language, t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { shortKey } from "../lib/short-key.js";
import { seatName } from "../table/scene.js";
import { contradictionView, downloadLink, gatherEvidence, warnIfContradicted } from "./evidence.js";
import { verdictView } from "./verdict.js";

/** @param {Game} game */
export function recordOf({ id, head, seed, scene, events }) {
  const names = scene.seats.map((_, seat) => seatName(scene, seat));
  const first = events.find((event) => event.type === "started")?.first;
  const draws = scene.draws.map((draw) => draw.deck).join("");
  const facts = [
    [t("ending.id"), id],
    [t("setup.seed"), seed],
    [t("ending.players"), names.join(", ")],
    [t("setup.first"), first !== undefined && names[first]],
    [t("ending.draws"), draws],
  ].filter(([, value]) => value);
  const audit = problemLine();
  const key = h("code");
  const transcript = h("a", { class: "button", href: transcriptUrl(id, language) }, t("ending.transcript"));
  const actions = h("div", { class: "actions" }, transcript);
  const summary = h("summary", {}, h("span", {}, t("ending.record")));
  const record = h(
    "details",
    { class: "panel record" },
    summary,
    h(
      "div",
      { class: "stack" },
      audit.element,
      h(
        "dl",
        { class: "facts" },
        facts.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))]),
        h("dt", {}, t("ending.key")),
        h("dd", {}, key),
      ),
      h("p", { class: "hint" }, t("ending.checker")),
      actions,
    ),
  );

  /**
   * @param {HTMLElement} view
   * @param {string} words for while the record is folded
   */
  function showVerdict(view, words) {
    const { verdict } = view.dataset;
    audit.element.replaceWith(view);
    summary.append(h("small", { "data-verdict": verdict }, words));
    if (verdict !== "verified") record.open = true;
  }

  audit.load(async () => {
    const evidence = await gatherEvidence(id);
    fill(key, shortKey(evidence.key));
    fill(actions, downloadLink(evidence), transcript);
    warnIfContradicted(evidence);
    if (evidence.isContradicted) return showVerdict(contradictionView(), t("verdict.contradicted"));
    // With the head that this browser saw, the audit also says whether the log is the one we watched.
    const found = await auditGame(id, head);
    showVerdict(verdictView(found), t("verdict.byServer", { verdict: t(`verdict.${found.verdict}`) }));
  });
  return record;
}
