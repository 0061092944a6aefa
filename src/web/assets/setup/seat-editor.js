/** The list of seats in the new-game form. */
/** @import { Role } from "../api/types.js" */
import { t } from "../i18n/language.js";
import { button, chips, iconButton, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/sprites.js";
import { recall } from "../lib/storage.js";

/** @typedef {{role: Exclude<Role, "guest">, name: string}} Chair */

const ROLES = /** @type {const} */ (["player", "doll", "open"]);
const MOST_SEATS = 50;

/** @param {() => void} onChange */
export function createSeatEditor(onChange) {
  /** @type {Chair[]} */
  const chairs = [{ role: "player", name: recall("name") ?? "" }];
  let fewest = 1;
  const list = h("ol", { class: "chairs" });
  const adders = ROLES.map((role) => button([icon(role), t(`setup.add.${role}`)], () => add(role), "small"));
  const mode = chips(
    t("setup.mode"),
    [
      ["shared", [icon("player"), t("setup.shared")]],
      ["invite", [icon("guest"), t("setup.invite")]],
    ],
    switchMode,
  );

  const hasGuests = () => chairs.some(({ role }) => role === "open");

  /** @param {number} seat */
  function defaultName(seat) {
    const dollNames = t("setup.dollNames").split(" ");
    if (chairs[seat].role !== "doll") return t("seat.numbered", { number: seat + 1 });
    const doll = chairs.slice(0, seat).filter(({ role }) => role === "doll").length;
    const lap = Math.floor(doll / dollNames.length);
    return dollNames[doll % dollNames.length] + (lap > 0 ? ` ${lap + 1}` : "");
  }

  /**
   * The two modes are short cuts: any seat can be given any role afterwards.
   * @param {string} chosen
   */
  function switchMode(chosen) {
    chairs.forEach((chair, seat) => {
      if (chosen === "invite" && seat > 0) chair.role = "open";
      if (chosen === "shared" && chair.role === "open") chair.role = chair.name ? "player" : "doll";
    });
    render();
  }

  /** @param {Chair["role"]} role */
  function add(role) {
    chairs.push({ role, name: "" });
    render();
    if (role === "player") focusOn(chairs.length - 1, "input");
  }

  /** @type {(seat: number, control: "input" | "select") => void} */
  const focusOn = (seat, control) => list.children[seat].querySelector(control)?.focus();

  /**
   * @param {Chair} chair
   * @param {number} seat
   */
  function row(chair, seat) {
    const number = seat + 1;
    const open = chair.role === "open";
    const name = h("input", {
      value: open ? "" : chair.name,
      placeholder: open ? t("setup.guestNames") : defaultName(seat),
      disabled: open,
      maxlength: 64,
      autocomplete: "off",
      "aria-label": t("setup.nameOf", { number }),
    });
    name.addEventListener("input", () => (chair.name = name.value));
    const role = select(
      ROLES.map((each) => [each, t(`role.${each}`)]),
      chair.role,
      { "aria-label": t("setup.roleOf", { number }) },
    );
    role.addEventListener("change", () => {
      chair.role = ROLES[role.selectedIndex];
      render();
      focusOn(seat, "select");
    });
    const remove = iconButton("close", t("setup.remove", { number }), () => {
      chairs.splice(seat, 1);
      render();
      focusOn(Math.min(seat, chairs.length - 1), "select");
    });
    remove.disabled = chairs.length <= fewest;
    return h("li", {}, name, role, remove);
  }

  function render() {
    fill(list, chairs.map(row));
    mode.show(hasGuests() ? "invite" : "shared");
    for (const adder of adders) adder.disabled = chairs.length >= MOST_SEATS;
    onChange();
  }

  return {
    element: h("div", { class: "stack" }, mode.element, list, h("div", { class: "actions" }, adders)),
    hasGuests,
    /** The name typed for the first seat, if a person sits there. */
    ownName: () => (chairs[0].role === "player" && chairs[0].name) || null,
    /**
     * Dolls fill the seats that the rules need.
     * @param {number} count
     */
    requireAtLeast(count) {
      fewest = count;
      while (chairs.length < fewest) chairs.push({ role: "doll", name: "" });
      render();
    },
    /** @returns {{role: Role, name?: string}[]} */
    players: () =>
      chairs.map(({ role, name }, seat) =>
        role === "open" ? { role } : { role, name: name.trim() || defaultName(seat) },
      ),
  };
}
