/** A client of an Obou-san Mekuri server, for browsers and Node. */
export { createClient } from "./client.js";
export { isProblem, isTransient, persist, Problem } from "./problem.js";
export { hasEnded } from "./series.js";

/** @typedef {ReturnType<typeof import("./client.js").createClient>} Client */
/** @typedef {import("./room.js").Room} Room */
/** @typedef {import("./room.js").Listeners} Listeners */
/** @typedef {import("./schema.js").components["schemas"]} Schemas Every schema of the OpenAPI document, by name. */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["Event"]} GameEvent */
/** @typedef {Schemas["Part"]} Part */
