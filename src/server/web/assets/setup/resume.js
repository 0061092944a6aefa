/** The way back to the games that this browser has a part in. */
/** @import { Part } from "../api/types.js" */
import { client } from "../api/client.js";
import { gamesInProgress } from "../game/ongoing.js";
import { language, listOf, t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { fill, h } from "../lib/dom.js";

const MOST_SHOWN = 3;

/** @param {Part} part */
function gameLink({ game, role }) {
  const { id, status, seats, reserved, created_at } = game;
  const names = seats.map(({ name }, seat) => name ?? reserved.find((held) => held.seat === seat)?.name);
  const state = role === "reserved" ? "reserved" : status === "waiting" ? "waiting" : "playing";
  const began = new Date(created_at).toLocaleString(language, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return h(
    "li",
    {},
    h(
      "a",
      { href: served(`/games/${id}`), onclick: () => role === "reserved" && client.planClaim(game) },
      h("bdi", {}, listOf(names.map((name) => name ?? t("role.open")))),
      h("small", {}, t(`resume.${state}`, { began })),
    ),
  );
}

/** @param {HTMLElement} section */
async function showGames(section) {
  const links = (await gamesInProgress()).map(gameLink);
  const older = links.splice(MOST_SHOWN);
  section.hidden = links.length === 0;
  fill(
    section,
    h("h2", {}, t("resume.title")),
    h("ul", {}, links),
    older.length > 0 &&
      h("details", {}, h("summary", {}, t("resume.older", { count: older.length })), h("ul", {}, older)),
  );
}

export async function resumeSection() {
  const section = h("section", { class: "panel resume" });
  // The Back button may bring the page back as it was before a game.
  addEventListener("pageshow", ({ persisted }) => persisted && showGames(section));
  await showGames(section);
  return section;
}
