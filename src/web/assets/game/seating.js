/** Who sits where, the invitation, and the ways in and out: the lobby, and a dialog during play. */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { qrUrl } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { button, field, form, linkField, submitButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { icon } from "../lib/sprites.js";
import { recall, remember } from "../lib/storage.js";
import { requireStorage } from "./tokens.js";

const ONLY_THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @param {string} id */
function invitation(id) {
  const url = `${location.origin}/games/${id}`;
  const link = linkField(t("invite.link"));
  link.input.value = url;
  return h(
    "section",
    { class: "invitation" },
    h("h2", {}, t("invite.title")),
    h("img", { loading: "lazy", src: qrUrl(url), alt: t("invite.qr") }),
    h("p", { class: "hint" }, t("invite.hint")),
    link.element,
    ONLY_THIS_MACHINE.test(location.hostname) &&
      h("p", { class: "note" }, t("invite.localhost"), " ", h("code", {}, "mekuri serve --listen 0.0.0.0:8080")),
  );
}

/**
 * Whether this browser could take a seat.
 * @param {Game} game
 * @param {Visitor} visitor
 */
export function mayJoin(game, visitor) {
  return !visitor.isHost && visitor.guestSeat() === undefined && game.scene.seats.some(({ role }) => role === "open");
}

/**
 * @param {Game} game
 * @param {Visitor} visitor
 */
export function createSeating(game, visitor) {
  const problem = problemLine();
  const name = h("input", { required: true, maxlength: 64, autocomplete: "nickname", value: recall("name") });
  const join = async () => {
    requireStorage();
    remember("name", name.value);
    await visitor.join(game, name.value);
  };
  const joinForm = form(
    { class: "joined" },
    () => problem.attempt(join),
    field(t("seating.yourName"), name),
    submitButton(t("seating.join")),
  );
  const list = h("ol", { class: "seat-list" });
  const start = button(t("seating.start"), () => problem.attempt(() => visitor.start(game)), "primary");
  const leave = button(t("seating.leave"), () => problem.attempt(visitor.leave));
  const abandon = button(
    t("seating.abandon"),
    () => confirm(t("seating.confirmAbandon")) && problem.attempt(visitor.abandon),
  );
  const hint = h("p", { class: "hint", role: "status" });
  /** @type {Game["scene"]["seats"] | undefined} */
  let listed;

  function seatItems() {
    const own = visitor.seatsIn(game);
    return game.scene.seats.map(({ name: occupant, role }, seat) =>
      h(
        "li",
        { "data-role": role },
        icon(role),
        h("bdi", {}, occupant ?? t("seating.empty")),
        h("small", {}, own.includes(seat) ? t("seating.here") : occupant && t(`seated.${role}`)),
        visitor.isHost &&
          role === "guest" &&
          button(t("seating.free"), () => problem.attempt(() => visitor.free(seat)), "small"),
      ),
    );
  }

  const seats = h(
    "section",
    { class: "stack" },
    joinForm,
    h("h2", {}, t("board.seats")),
    list,
    hint,
    problem.element,
    h("div", { class: "actions" }, start, leave, abandon),
  );
  return {
    element: h("div", { class: "seating" }, seats, invitation(game.id)),
    /** @param {Game} now */
    show(now) {
      game = now;
      const waiting = game.status === "waiting";
      // Rebuilding the list at every draw would take the focus from its buttons.
      if (listed !== game.scene.seats) fill(list, seatItems());
      listed = game.scene.seats;
      joinForm.hidden = !mayJoin(game, visitor);
      start.hidden = !(visitor.isHost && waiting);
      leave.hidden = visitor.guestSeat() === undefined;
      abandon.hidden = !visitor.isHost;
      const count = game.scene.seats.filter(({ role }) => role === "open").length;
      hint.textContent =
        waiting && count > 0 ? t(visitor.isHost ? "seating.hostWaits" : "seating.guestWaits", { count }) : "";
    },
  };
}
