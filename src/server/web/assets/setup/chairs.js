/** The seats of a game that is being set up. */
/** @import { Role } from "../api/types.js" */
import { t } from "../i18n/language.js";

/**
 * @typedef {object} Chair
 * @property {string} name
 * @property {"player" | "doll" | null} role without a guest; `null` is a doll until it is given a name
 * @property {boolean} invited whether a guest has it, while the table has guests
 */

/** @typedef {{chairs: Chair[], inviting: boolean}} Seating */
/** @typedef {Exclude<Role, "guest">} NewRole */

const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}]/u;

/** @type {(chair: Chair) => string} */
const typedName = ({ name }) => (VISIBLE.test(name) ? name.trim() : "");

/** @type {(name?: string, role?: Chair["role"]) => Chair} */
export const newChair = (name = "", role = null) => ({ name, role, invited: false });

/** @type {(seating: Seating, chair: Chair) => NewRole} */
export const roleOf = ({ inviting }, chair) =>
  inviting && chair.invited ? "open" : (chair.role ?? (typedName(chair) ? "player" : "doll"));

/** @type {(seating: Seating) => boolean} */
export const hasGuests = ({ chairs, inviting }) => inviting && chairs.some((chair) => chair.invited);

/**
 * @param {Seating} seating
 * @param {Chair} chair
 * @param {NewRole} role
 */
export function setRole(seating, chair, role) {
  if (role !== "open") chair.role = role;
  else if (!seating.inviting) {
    for (const other of seating.chairs) other.invited = false;
    seating.inviting = true;
  }
  chair.invited = role === "open";
}

/**
 * Going to and fro changes no role.
 * @param {Seating} seating
 * @param {boolean} inviting
 */
export function setInviting(seating, inviting) {
  seating.inviting = inviting;
  if (inviting && !hasGuests(seating)) for (const chair of seating.chairs.slice(1)) chair.invited = true;
}

/**
 * What a seat is called if nothing is typed for it.
 * @param {Seating} seating
 * @param {number} seat
 */
export function defaultName(seating, seat) {
  const roles = seating.chairs.map((chair) => roleOf(seating, chair));
  if (roles[seat] !== "doll") return t("seat.numbered", { number: seat + 1 });
  const dollNames = t("setup.dollNames").split(" ");
  const doll = roles.slice(0, seat).filter((role) => role === "doll").length;
  const lap = Math.floor(doll / dollNames.length);
  return dollNames[doll % dollNames.length] + (lap > 0 ? ` ${lap + 1}` : "");
}

/**
 * @param {Seating} seating
 * @returns {{role: NewRole, name?: string}[]}
 */
export function playersOf(seating) {
  return seating.chairs.map((chair, seat) => {
    const role = roleOf(seating, chair);
    return role === "open" ? { role } : { role, name: typedName(chair) || defaultName(seating, seat) };
  });
}
