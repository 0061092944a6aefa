/** The list of seats in the new-game form. */
/** @import { Chair, NewRole, Seating } from "./chairs.js" */
import { t } from "../i18n/language.js";
import { button, chips, iconButton, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/sprites.js";
import { defaultName, hasGuests, newChair, roleOf, setInviting, setRole } from "./chairs.js";

const ROLES = /** @type {const} */ (["player", "doll", "open"]);
const MOST_SEATS = 50;
/** The code of a key that an input method took. Safari gives no other sign when Enter settles a word. */
const KEY_OF_INPUT_METHOD = 229;

/**
 * @param {Seating} seating edited in place
 * @param {() => void} onChange
 */
export function createSeatEditor(seating, onChange) {
  const { chairs } = seating;
  let fewest = 1;
  /** @type {ReturnType<typeof createRow>[]} */
  let rows = [];
  const list = h("ol", { class: "chairs" });
  const adders = ROLES.map((role) => button([icon(role), t(`setup.add.${role}`)], () => add(role), "small"));
  const mode = chips(
    t("setup.mode"),
    [
      ["shared", [icon("player"), t("setup.shared")]],
      ["invite", [icon("guest"), t("setup.invite")]],
    ],
    (chosen) => {
      setInviting(seating, chosen === "invite");
      show();
    },
  );

  /** @param {NewRole} role */
  function add(role) {
    const chair = newChair("", "player");
    chairs.push(chair);
    setRole(seating, chair, role);
    rebuild();
    if (role === "player") rows.at(-1)?.name.focus();
  }

  /**
   * Enter after a name means "next", and must not start the game.
   * @param {KeyboardEvent} key
   * @param {number} seat
   */
  function moveOnAtEnter(key, seat) {
    if (key.key !== "Enter" || key.isComposing || key.keyCode === KEY_OF_INPUT_METHOD) return;
    key.preventDefault();
    (rows.slice(seat + 1).find(({ name }) => !name.disabled)?.name ?? adders[0]).focus();
  }

  /**
   * @param {Chair} chair
   * @param {number} seat
   */
  function createRow(chair, seat) {
    const number = seat + 1;
    const name = h("input", {
      maxlength: 64,
      autocomplete: "off",
      enterkeyhint: "next",
      "aria-label": t("setup.nameOf", { number }),
      onkeydown: (key) => moveOnAtEnter(key, seat),
    });
    name.addEventListener("input", () => {
      chair.name = name.value;
      show();
    });
    const role = select(
      ROLES.map((each) => [each, t(`role.${each}`)]),
      undefined,
      { "aria-label": t("setup.roleOf", { number }) },
    );
    role.addEventListener("change", () => {
      setRole(seating, chair, ROLES[role.selectedIndex]);
      show();
    });
    const remove = iconButton("close", t("setup.remove", { number }), () => {
      chairs.splice(seat, 1);
      rebuild();
      rows[Math.min(seat, rows.length - 1)].role.focus();
    });
    return {
      element: h("li", {}, name, role, remove),
      name,
      role,
      show() {
        role.value = roleOf(seating, chair);
        name.disabled = role.value === "open";
        name.placeholder = name.disabled ? t("setup.guestNames") : defaultName(seating, seat);
        const text = name.disabled ? "" : chair.name;
        // Setting it, even to the same text, would break off a word that is being composed.
        if (name.value !== text) name.value = text;
        remove.disabled = chairs.length <= fewest;
      },
    };
  }

  function show() {
    for (const row of rows) row.show();
    mode.show(hasGuests(seating) ? "invite" : "shared");
    for (const adder of adders) adder.disabled = chairs.length >= MOST_SEATS;
    onChange();
  }

  function rebuild() {
    rows = chairs.map(createRow);
    fill(
      list,
      rows.map((row) => row.element),
    );
    show();
  }

  return {
    element: h("div", { class: "stack" }, mode.element, list, h("div", { class: "actions" }, adders)),
    /**
     * @param {number} seat
     * @param {HTMLElement} error in its name
     */
    point(seat, error) {
      rows[seat].element.append(error);
      rows[seat].name.focus();
    },
    /**
     * Dolls fill the seats that the rules need.
     * @param {number} count
     */
    requireAtLeast(count) {
      fewest = count;
      while (chairs.length < fewest) chairs.push(newChair());
      rebuild();
    },
  };
}
