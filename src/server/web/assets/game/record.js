/** An ended game's audit and all that it takes to play it through again, folded away unless something is wrong. */
/** @import { Game } from "./state.js" */
import { auditGame, recordUrl, transcriptUrl } from "../api/routes.js";
import { language, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { seatName } from "../table/scene.js";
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
      ),
      h(
        "div",
        { class: "actions" },
        h("a", { class: "button", href: recordUrl(id), download: `mekuri-${id}.json` }, t("ending.download")),
        h("a", { class: "button", href: transcriptUrl(id, language) }, t("ending.transcript")),
      ),
    ),
  );
  audit.load(async () => {
    // With the head that this browser saw, the audit also proves that the log is the one we watched.
    const found = await auditGame(id, head);
    audit.element.replaceWith(verdictView(found));
    summary.append(h("small", { "data-verdict": found.verdict }, t(`verdict.${found.verdict}`)));
    if (found.verdict !== "verified") record.open = true;
  });
  return record;
}
