/** The form by which a guest takes a seat, and picks which. */
/** @import { Feed } from "./feed.js" */
/** @import { Visitor } from "./visitor.js" */
import { t } from "../i18n/language.js";
import { button, field, form, submitButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { recall, remember } from "../lib/storage.js";
import { hasEnded } from "./state.js";

/**
 * The open seats that are held for nobody.
 * @param {Feed} feed
 */
function freeSeats(feed) {
  const held = feed.now().reserved.map(({ seat }) => seat);
  return feed.latest().scene.seats.flatMap(({ role }, seat) => (role === "open" && !held.includes(seat) ? [seat] : []));
}

/**
 * Whether this browser could take a seat.
 * @param {Feed} feed
 * @param {Visitor} visitor
 */
export function mayJoin(feed, visitor) {
  if (hasEnded(feed.latest())) return false;
  return Boolean(visitor.whyNoSeat() && (visitor.reservation() || freeSeats(feed).length > 0));
}

/**
 * @param {Feed} feed
 * @param {Visitor} visitor
 */
export function createSeatForm(feed, visitor) {
  const { element: problem, attempt } = problemLine();
  problem.id = "seat-problem";
  const name = h("input", { required: true, maxlength: 64, autocomplete: "nickname", value: recall("name") });
  name.setAttribute("aria-describedby", problem.id);
  const choice = h("select", { required: true });
  const choiceField = field(t("seating.which"), choice);
  const claim = button("", () => attempt(() => visitor.join({})), "primary");
  const asking = form(
    { class: "stack" },
    () => attempt(join),
    choiceField,
    h("div", { class: "joined" }, field(t("seating.yourName"), name), submitButton(t("seating.join"))),
  );
  /** @type {string | undefined} */
  let picked;
  let offered = "";

  function join() {
    remember("name", name.value);
    return visitor.join({ name: name.value, seat: choice.value === "any" ? undefined : Number(choice.value) });
  }

  /** @param {number} seat */
  function label(seat) {
    const { status, scene } = feed.latest();
    const values = { number: seat + 1, name: scene.seats[seat].name ?? "", count: scene.hands[seat].length };
    if (seat === visitor.lastSeat()) return t("seating.optionOwn", values);
    if (status === "waiting") return t("seating.option", values);
    return t(values.name ? "seating.optionLeft" : "seating.optionDoll", values);
  }

  /**
   * A seat that has been someone else's is never suggested while there is a choice.
   * @param {number[]} free
   */
  function suggestion(free) {
    const { status, scene } = feed.latest();
    const own = free.find((seat) => seat === visitor.lastSeat());
    if (status === "waiting") return own ?? "any";
    const [named, unnamed] = [name.value.trim(), null].map((who) =>
      free.find((seat) => scene.seats[seat].name === who),
    );
    return own ?? named ?? unnamed ?? (free.length === 1 ? free[0] : "");
  }

  function show() {
    const [free, reservation] = [freeSeats(feed), visitor.reservation()];
    const waiting = feed.latest().status === "waiting";
    const options = [
      waiting ? ["any", t("seating.any")] : ["", t("seating.pick")],
      ...free.map((seat) => [String(seat), label(seat)]),
    ];
    // Refilling would close the list under someone's finger.
    if (String(options) !== offered)
      fill(
        choice,
        options.map(([value, text]) => h("option", { value }, text)),
      );
    offered = String(options);
    choice.value = options.find(([value]) => value === picked)?.[0] ?? String(suggestion(free));
    choiceField.hidden = waiting && free.length < 2;
    asking.hidden = !mayJoin(feed, visitor) || Boolean(reservation);
    claim.hidden = !mayJoin(feed, visitor) || !reservation;
    claim.textContent = t("seating.claim", { name: reservation?.name ?? "" });
  }

  choice.addEventListener("change", () => (picked = choice.value));
  name.addEventListener("input", show);
  return { elements: [asking, claim, problem], show };
}
