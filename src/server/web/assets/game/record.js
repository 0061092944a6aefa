/** An ended game's audit and all that it takes to play it through again, folded away unless something is wrong. */
/** @import { Game } from "./state.js" */
import { auditGame, transcriptUrl } from "../api/routes.js";
import { language, t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { shortKey } from "../lib/short-key.js";
import { scriptQuery } from "../replay/address.js";
import { shareable } from "../network/address.js";
import { describeRules } from "../setup/rule-sets.js";
import { seatName } from "../table/scene.js";
import { contradictionView, downloadLink, gatherEvidence, warnIfContradicted } from "./evidence.js";
import { stampOf, verdictView } from "./verdict.js";

/** @typedef {[name: string, value: string | false | null]} Fact */

/** @param {Fact[]} facts */
function factList(facts) {
  const known = facts.filter(([, value]) => value);
  return known.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))]);
}

/**
 * All that the checker asks for to replay a seed, in its order.
 * @param {Game} game
 * @returns {Promise<Fact[]>}
 */
async function scriptFacts({ seed, scene, events }) {
  const { rules } = scene;
  // A reservation is not in the record.
  const seats = scene.seats.map(({ name, role }) => ({ name, role }));
  const players = seats.map((_, seat) => seatName({ seats }, seat));
  const first = events.find((event) => event.type === "started")?.first ?? null;
  const draws = scene.draws.map((draw) => draw.deck).join("");
  const { titles } = await describeRules(rules);
  // Rules that are not on the checker's list can reach it only in a link.
  const query = !titles.isReady && draws !== "" && scriptQuery({ seed, players, rules, first, draws });
  return [
    [t("setup.seed"), seed],
    [t("ending.players"), players.join(", ")],
    [t("setup.first"), first !== null && players[first]],
    [t("setup.rules"), titles.rules],
    [t("setup.pack"), titles.pack ?? t("setup.allPoems")],
    [t("setup.length"), titles.length ?? t("setup.allCards")],
    [t("ending.draws"), draws],
    [t("ending.script"), query && shareable(`/replay?${query}`)],
  ];
}

/** @param {Game} game */
export function recordOf(game) {
  const { id, head } = game;
  const audit = problemLine();
  const facts = h("dl", { class: "facts" });
  const transcript = h("a", { class: "button", href: transcriptUrl(id, language) }, t("ending.transcript"));
  const actions = h("div", { class: "actions" }, transcript);
  const summary = h("summary", {}, h("span", {}, t("ending.record")));
  const record = h(
    "details",
    { class: "panel record" },
    summary,
    h("div", { class: "stack" }, audit.element, facts, h("p", { class: "hint" }, t("ending.checker")), actions),
  );

  /**
   * @param {HTMLElement} view
   * @param {string} words for while the record is folded
   */
  function showVerdict(view, words) {
    const { verdict } = view.dataset;
    audit.element.replaceWith(view);
    summary.append(h("small", { "data-verdict": verdict }, words));
    if (verdict !== "verified" && verdict !== "chosen") record.open = true;
  }

  audit.load(async () => {
    const evidence = await gatherEvidence(id);
    fill(actions, downloadLink(evidence), transcript);
    warnIfContradicted(evidence);
    const script = await scriptFacts(game);
    fill(facts, factList([[t("ending.id"), id], ...script, [t("ending.key"), shortKey(evidence.key)]]));
    if (evidence.isContradicted) return showVerdict(contradictionView(), t("verdict.contradicted"));
    // With the head that this browser saw, the audit also says whether the log is the one we watched.
    const found = await auditGame(id, head);
    showVerdict(verdictView(found), t("verdict.byServer", { verdict: t(`verdict.${stampOf(found)}`) }));
  });
  return record;
}
