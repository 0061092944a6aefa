/** What heads a replay: its name, and beside it how far it can be believed. */
/** @import { GameNow } from "../api/types.js" */
/** @import { Film } from "./film.js" */
import { contradictionView, downloadLink } from "../game/evidence.js";
import { stamped, verdictView } from "../game/verdict.js";
import { listOf, paragraph, t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { h } from "../lib/dom.js";

/** @param {GameNow} game */
function storedGameLink({ id, seats, result }) {
  const names = listOf(seats.map(({ name }) => name ?? t("role.open")));
  const scores = result && ` (${result.scores.join("/")})`;
  return h("li", {}, h("a", { href: served(`/replay?game=${id}`) }, h("bdi", {}, names), scores));
}

/**
 * @param {Film} film
 * @param {HTMLElement | false} [action] to offer beneath the name
 */
export function filmLabel({ title, audit, isForeign, evidence, notes = [], sameSeed = [] }, action) {
  const verdict = audit ? verdictView(audit, isForeign) : stamped("script", t("verdict.script.why"));
  return h(
    "section",
    { class: "film-label", "aria-label": title },
    h("div", { class: "film-name" }, h("bdi", {}, title), action),
    evidence?.isContradicted ? [contradictionView(), downloadLink(evidence)] : verdict,
    (notes.length > 0 || sameSeed.length > 0) &&
      h(
        "div",
        { class: "note" },
        h("p", {}, paragraph(sameSeed.length > 0 ? [...notes, t("replay.sameSeed")] : notes)),
        sameSeed.length > 0 && h("ul", {}, sameSeed.map(storedGameLink)),
      ),
  );
}
