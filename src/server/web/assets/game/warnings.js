/** The questions that come before what cannot be undone. */
/** @import { Game } from "./state.js" */
import { paragraph, t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { button } from "../lib/controls.js";

/**
 * The seats that people hold.
 * @param {Game} game
 */
export function peopleAt({ scene }) {
  return scene.seats.flatMap(({ role }, seat) => (role === "player" || role === "guest" ? [seat] : []));
}

/** @param {Game} game */
export async function confirmStart({ scene }) {
  const open = scene.seats.filter(({ role }) => role === "open");
  if (open.length === 0) return true;
  const waiting = open.filter(({ kept }) => kept).length;
  const dolls = open.length - waiting;
  const consequences = [];
  if (dolls > 0) consequences.push(t("warn.start.dolls", { count: dolls }));
  if (waiting > 0) consequences.push(t("warn.start.kept", { count: waiting }));
  return askToConfirm({ question: t("warn.start"), consequence: paragraph(consequences), action: t("warn.start.yes") });
}

/**
 * @param {Game} game
 * @param {{seat: number, name: string}} [whose] without it, this browser's own
 */
export function confirmFreeing(game, whose) {
  const isLast = peopleAt(game).every((seat, _, all) => all.length === 1 && seat === (whose?.seat ?? seat));
  const isHeld = whose && game.scene.seats[whose.seat].role === "open";
  const fate =
    game.status === "waiting" || isHeld ? "open" : game.created.keep_seats ? "kept" : isLast ? "ends" : "doll";
  return askToConfirm({
    question: whose ? t("warn.free", whose) : t("warn.leave"),
    consequence: paragraph([t(`warn.seat.${fate}`), whose ? t("warn.free.series", whose) : t("warn.leave.series")]),
    action: t(whose ? "seating.free" : "seating.leave"),
  });
}

/**
 * @param {() => unknown} abandon
 * @param {string} [variant]
 */
export function abandonButton(abandon, variant) {
  const words = { question: t("warn.abandon"), consequence: t("warn.abandon.why"), action: t("seating.abandon") };
  return button(t("seating.abandon"), async () => (await askToConfirm(words)) && abandon(), variant);
}
