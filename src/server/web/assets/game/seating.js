/** Who sits where, the invitation, and the ways in and out: the lobby, and a dialog during play. */
/** @import { Feed } from "./feed.js" */
/** @import { Visitor } from "./visitor.js" */
import { qrUrl } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { button, linkField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { icon } from "../lib/sprites.js";
import { shareable } from "../network/address.js";
import { networkPanel } from "../network/panel.js";
import { seatName } from "../table/scene.js";
import { openMove } from "./moving.js";
import { hasEnded } from "./state.js";
import { say } from "./status.js";
import { createSeatForm, mayJoin } from "./seat-form.js";
import { chosenNote } from "./terms.js";
import { abandonButton, confirmFreeing, confirmStart, peopleAt } from "./warnings.js";

/** @param {string} id */
function createInvitation(id) {
  const link = linkField(t("invite.link"));
  const code = h("img", { class: "qr", loading: "lazy", alt: t("invite.qr") });
  function showLink() {
    link.input.value = shareable(`/games/${id}`);
    code.src = qrUrl(link.input.value);
  }
  showLink();
  const hint = h("p", { class: "hint" });
  return {
    element: h(
      "section",
      { class: "invitation" },
      h("h2", {}, t("invite.title")),
      code,
      hint,
      link.element,
      networkPanel(showLink),
    ),
    /** @param {boolean} hasOpenSeat */
    show(hasOpenSeat) {
      code.hidden = !hasOpenSeat;
      say(hint, t(hasOpenSeat ? "invite.hint" : "invite.full"));
    },
  };
}

/**
 * Why this browser has no seat. Someone who has just been invited to a free one needs no telling.
 * @param {Feed} feed
 * @param {Visitor} visitor
 */
export function seatlessNote(feed, visitor) {
  const why = visitor.whyNoSeat();
  const invited =
    (why === "stranger" || why === "reserved") && feed.latest().status === "waiting" && mayJoin(feed, visitor);
  return why && !invited ? t(`seatless.${why}`) : "";
}

/**
 * @param {Feed} feed
 * @param {Visitor} visitor
 */
export function createSeating(feed, visitor) {
  const problem = problemLine();
  const seatForm = createSeatForm(feed, visitor);
  const invitation = createInvitation(feed.latest().id);
  const why = h("p", { class: "note", role: "status" });
  const list = h("ol", { class: "seat-list" });
  const hint = h("p", { class: "hint", role: "status" });
  /** @type {(confirmed: Promise<boolean>, action: () => Promise<void>) => Promise<unknown>} */
  const once = async (confirmed, action) => (await confirmed) && problem.attempt(action);
  const start = button(t("seating.start"), () => once(confirmStart(feed.latest()), visitor.start), "primary");
  const leave = button(t("seating.leave"), () => once(confirmFreeing(feed.latest()), visitor.leave));
  const move = button(t("move.title"), () => openMove(feed.latest().id, visitor.guestSeat() !== undefined));
  const abandon = abandonButton(() => problem.attempt(visitor.abandon));
  let listed = "";

  function rows() {
    const game = feed.latest();
    return game.scene.seats.map(({ name, role, kept }, seat) => {
      const held = feed.now().reserved.find((reservation) => reservation.seat === seat);
      const state = held ? "reserved" : kept ? "kept" : role;
      return {
        role,
        name: held?.name ?? (name === null ? t("seating.empty") : seatName(game.scene, seat)),
        state: visitor.seatsIn(game).includes(seat) ? t("seating.here") : (held || name) && t(`seated.${state}`),
        mayFree: visitor.isHost() && !hasEnded(game) && (role === "guest" || Boolean(held)),
      };
    });
  }

  /** @type {(row: ReturnType<typeof rows>[number], seat: number) => HTMLElement} */
  function seatItem({ role, name, state, mayFree }, seat) {
    function free() {
      const game = feed.latest();
      return once(confirmFreeing(game, { seat, name }), () => visitor.free(seat, game.version));
    }
    return h(
      "li",
      { "data-role": role },
      icon(role),
      h("bdi", {}, name),
      h("small", {}, state),
      mayFree && button(t("seating.free"), free, "small"),
    );
  }

  function hintText() {
    const game = feed.latest();
    const count = game.scene.seats.filter(({ role }) => role === "open").length;
    if (game.status === "waiting" && count > 0 && (!visitor.whyNoSeat() || mayJoin(feed, visitor)))
      return t("seating.waits", { count });
    return visitor.whyNoSeat() && !visitor.reservation() ? t("seatless.remedy") : "";
  }

  const seats = h(
    "section",
    { class: "stack" },
    why,
    chosenNote(feed.latest()),
    seatForm.elements,
    h("h2", {}, t("board.seats")),
    list,
    hint,
    problem.element,
    h("div", { class: "actions" }, start, leave, move, abandon),
  );
  return {
    element: h("div", { class: "seating" }, seats, invitation.element),
    show() {
      const [game, now] = [feed.latest(), rows()];
      const waiting = game.status === "waiting";
      // Rebuilding the list at every draw would take the focus from its buttons.
      if (JSON.stringify(now) !== listed) fill(list, now.map(seatItem));
      listed = JSON.stringify(now);
      seatForm.show();
      invitation.show(now.some(({ role }) => role === "open"));
      say(why, seatlessNote(feed, visitor));
      say(hint, hintText());
      // Dolls alone would play every card at once.
      start.disabled = peopleAt(game).length === 0;
      start.hidden = abandon.hidden = !(visitor.isHost() && waiting);
      leave.hidden = visitor.guestSeat() === undefined || hasEnded(game);
      move.hidden = Boolean(visitor.whyNoSeat());
    },
  };
}
