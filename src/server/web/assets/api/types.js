/** The page's names for the API's shapes, which are generated from the OpenAPI document. */
/** @import * as Api from "../client/schema.js" */

/** @typedef {Api.Anthology} Anthology */
/** @typedef {Api.Audit} Audit */
/** @typedef {Api.Card} Card */
/** @typedef {Api.Colour} Colour */
/** @typedef {Api.CreatedEvent} Created */
/** @typedef {Api.Description} Description */
/** @typedef {Api.ReceiptFinding} Finding */
/** @typedef {Api.Event} GameEvent */
/** @typedef {Api.Game} GameNow */
/** @typedef {Api.Kind} Kind */
/** @typedef {Api.Network} Network */
/** @typedef {Api.Part} Part */
/** @typedef {Api.Replay} Replay */
/** @typedef {Api.Outcome} Result */
/** @typedef {Api.Role} Role */
/** @typedef {Api.RubyRun} RubyRun */
/** @typedef {Api.RulesList} RuleBook */
/** @typedef {Api.Rules} Rules */
/** @typedef {Api.Chair} Seat */
/** @typedef {Api.Section} Section */
/** @typedef {Api.Standing} Standing */
/** @typedef {Api.Step} Step */
/** @typedef {Api.Transfer} Transfer */
/** @typedef {Omit<Api.Table, "drawn" | "owed">} Table */

// The page passes on names that people typed or the server listed, and leaves it to the server to judge them.
/** @typedef {string | (Omit<Api.RulesSpec, "base" | "pack"> & {base?: string | null, pack?: string | Api.Pack | null})} WantedRules */
/** @typedef {Omit<Api.NewGame, "rules"> & {rules?: WantedRules}} NewGame */
/** @typedef {Omit<Partial<Api.ScriptRequest>, "rules"> & Pick<NewGame, "players" | "rules">} Script */

export {};
